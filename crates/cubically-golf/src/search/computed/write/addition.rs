//! Adds the notepad to a variable. Arithmetic cannot read a variable, so this counts one down and
//! the other up.

use oddball_cubically::language::Operator::{Add, Greater};
use oddball_cubically_ir::commands::Variable;
use oddball_cubically_ir::range::Range;

use super::source::Source;
use crate::codegen::MAX_OPERAND;

/// The steps of one round of a counting loop that adds 1, of one that adds more, and of one that
/// takes long steps.
const PLAIN_STEPS: u64 = 5;
const SCALED_STEPS: u64 = 7;
const LONG_STEPS: u64 = 20;
/// One loop leaves this share of the steps, in percent, to the rest of the program.
const RESERVE: u64 = 5;
/// Numbers too large to count one by one are first counted down in steps of this size, which is quick to write.
const LONG_STEP: i32 = MAX_OPERAND * MAX_OPERAND;

/// Code that adds `factor` times the notepad to `total`, where the notepad will hold `values`. It
/// clobbers the notepad and `spare`, and takes its steps from `steps_left`.
pub(super) fn add(
    total: Variable,
    factor: i32,
    values: &[i32],
    spare: Variable,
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
    let lift = if least < 0 { 1i32.checked_sub(least)? } else { 0 };
    most.checked_add(lift)?;
    source.call(Add, lift);
    source.steps = each * sizes(lift).sum::<u64>();
    if source.steps <= allowed {
        source.append(&count(total, factor, 1));
    } else {
        let step = LONG_STEP as u64;
        source.steps = sizes(lift).map(|size| size / step * LONG_STEPS + step * each).sum();
        (source.steps <= allowed).then_some(())?;
        source.store(spare);
        let mut round = change(total, factor.wrapping_mul(LONG_STEP));
        round.append(&change(spare, -LONG_STEP));
        round.assume(Range::new(-LONG_STEP, most + lift));
        round.call(Greater, -1);
        source.until_zero(&round);
        // The VM runs a plain counting loop in one step, but not this one.
        source.is_slow = true;
        // That has gone past 0, so the rest is counted back.
        source.load(spare);
        source.append(&count(total, factor, -1));
    }
    *steps_left -= source.steps;
    if lift != 0 {
        source.append(&change(total, factor.wrapping_mul(lift).wrapping_neg()));
    }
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
