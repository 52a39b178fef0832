//! What the work asks the golfer for.

use oddball_cubically::debugger::Debugger;
use oddball_cubically::{Cube, Size, debugger};
use oddball_cubically_golf::{Goal, Source};
use oddball_link::Cubically;

use super::work;
use crate::problem::{Outcome, Problem};

/// A program with no cases is run for this much work to learn its output, which is about a second.
const MAX_WORK: u64 = 100_000_000;

pub(super) fn read(work: &Cubically) -> Outcome<Goal> {
    let size = work::size(work)?;
    let tolerance = work::trailing_newline(work)?.unwrap_or_default().into();
    let has_cases = !work.cases.trim().is_empty();
    let cases = || work::cases(work).map(Goal::cases);
    let goal = match work.golf_goal.as_str() {
        "" if work.golf.is_empty() => return Err(Problem::general("type a text first")),
        "" => Goal::text_within(work.golf.clone(), tolerance),
        "cases" if !has_cases => return Err(Problem::general("paste some cases first")),
        "cases" => cases()?,
        "program" if work.code.is_empty() => return Err(Problem::general("write a program first")),
        "program" if work.template => {
            let source = Some(Source::Template(work::template(work)?));
            Goal { source, ..if has_cases { cases()? } else { Goal::default() } }
        }
        "program" if has_cases => Goal { from: Some(work.code.clone()), ..cases()? },
        "program" => {
            let text = output(work, size.unwrap_or_default())?;
            Goal { from: Some(work.code.clone()), ..Goal::text_within(text, tolerance) }
        }
        other => return Err(Problem::general(format_args!("there is no goal called {other:?}"))),
    };
    Ok(Goal { size: size.unwrap_or(goal.size), ..goal })
}

/// The widest beam that fits in so many bytes.
pub(super) fn width_within(bytes: usize) -> usize {
    /// What a search takes for each state of its beam.
    const BYTES_PER_STATE: usize = 400;
    /// A wider beam takes minutes on one core, and seldom saves a byte.
    const MAX_WIDTH: usize = 1 << 18;
    (bytes / BYTES_PER_STATE).min(MAX_WIDTH)
}

/// What a program prints, if that alone says what it does.
fn output(work: &Cubically, size: Size) -> Outcome<Vec<u8>> {
    let options = oddball_cubically::Options::new(Cube::solved(size));
    // Every command that reads would take this.
    let mut run = Debugger::new(&work::program(work)?, options, b"1");
    run.head_for(debugger::Goal::End);
    while run.stepper().work() < MAX_WORK && run.advance(MAX_WORK).is_none() {}
    let timeline = run.timeline();
    let refuse = |reason: &str| Err(Problem::general(reason));
    match timeline.fault() {
        _ if !timeline.input().0.is_empty() => refuse("the program reads input, so it needs cases"),
        Some(fault) => refuse(&format!("the program faults: {fault}")),
        None if run.rest().is_none() => refuse("the program does not end soon, so it needs cases"),
        None => Ok(timeline.output_start().into()),
    }
}
