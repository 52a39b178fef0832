//! `test` with inputs alone, which shows what the program gives for each.

use oddball_cubically::cases::{Case, Cases, Inputs, Tolerance, Trial};
use oddball_cubically::{Options, Program};

use crate::failure::{Failure, Outcome};

/// The cases that the program's own outputs make, and a list of them. One on which it faults or does
/// not end is no case that it passes, so the list leaves it out.
pub(super) fn observe(
    inputs: &Inputs,
    program: &Program,
    options: &Options,
) -> Outcome<(Cases, String)> {
    let (mut cases, mut list, mut endless) = (Vec::new(), String::new(), 0);
    for input in &inputs.all {
        // The test that follows gives up at the same place, and says so.
        if endless == Trial::MAX_ENDLESS {
            cases.push(Case::starts(&input[..], ""));
            continue;
        }
        let verdict = Trial::observing(program, input, options.clone()).finish();
        let has_ended = verdict.passed();
        endless += usize::from(verdict.outcome.is_endless());
        let case = match has_ended && verdict.is_cut_short {
            true => Case::starts(&input[..], verdict.printed),
            false => Case::output(&input[..], verdict.printed),
        };
        if has_ended {
            list += &(case.to_line() + "\n");
        }
        cases.push(case);
    }
    Ok((Cases::new(cases, Tolerance::default()).map_err(Failure::bad_input)?, list))
}
