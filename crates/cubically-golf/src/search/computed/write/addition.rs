//! Adds the notepad to a variable. Arithmetic cannot read a variable, so this counts one down and
//! the other up.

use oddball_cubically::language::Operator::Add;
use oddball_cubically_ir::commands::Variable;

use super::source::Source;

/// The steps of one round of a counting loop that adds 1, and of one that adds more.
const PLAIN_STEPS: u64 = 5;
const SCALED_STEPS: u64 = 7;
/// One loop leaves this share of the steps, in percent, to the rest of the program.
const RESERVE: u64 = 5;

/// Code that adds `factor` times the notepad to `total`, where the notepad will hold `values`. It
/// clobbers the notepad, and takes its steps from `steps_left`.
pub(super) fn add(
    total: Variable,
    factor: i32,
    values: &[i32],
    steps_left: &mut u64,
) -> Option<Source> {
    let allowed = *steps_left - *steps_left / 100 * RESERVE;
    let each = if factor.unsigned_abs() == 1 { PLAIN_STEPS } else { SCALED_STEPS };
    let (least, most) = (*values.iter().min()?, *values.iter().max()?);
    let sizes = |offset: i32| {
        values.iter().map(move |&value| (i64::from(value) + i64::from(offset)).unsigned_abs())
    };
    let mut source = Source::default();
    if (least >= 0 || most <= 0) && each * sizes(0).sum::<u64>() <= allowed {
        source.steps = each * sizes(0).sum::<u64>();
        *steps_left -= source.steps;
        let counting = count(total, factor, if least >= 0 { 1 } else { -1 });
        match values.contains(&0) {
            true => source.skip(true, &counting),
            false => source.append(&counting),
        }
        return Some(source);
    }
    // The count must run one way, so every value is lifted above 0, and the lift taken off again.
    let lift = 1i32.checked_sub(least).filter(|_| least < 0)?;
    most.checked_add(lift)?;
    source.call(Add, lift);
    source.steps = each * sizes(lift).sum::<u64>();
    (source.steps <= allowed).then_some(())?;
    source.append(&count(total, factor, 1));
    *steps_left -= source.steps;
    source.append(&change(total, factor.wrapping_mul(lift).wrapping_neg()));
    Some(source)
}

/// Code that adds a number to a variable, and leaves the sum in the notepad.
pub(super) fn change(name: Variable, by: i32) -> Source {
    let mut source = Source::default();
    source.load(name);
    source.call(Add, by);
    source.store(name);
    source
}

/// The loop for a notepad that has this sign.
fn count(total: Variable, factor: i32, sign: i32) -> Source {
    let (mut source, mut round) = (Source::default(), Source::default());
    round.swap(total);
    round.call(Add, factor.wrapping_mul(sign));
    round.swap(total);
    round.call(Add, -sign);
    source.until_zero(&round);
    source
}
