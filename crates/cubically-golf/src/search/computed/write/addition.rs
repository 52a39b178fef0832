//! Adds the notepad to a variable. Arithmetic cannot read a variable, so this counts one down and
//! the other up.

use super::source::Source;
use crate::codegen::MAX_OPERAND;
use oddball_cubically::language::Operator::{Add, Greater};

/// The most rounds that one such loop may make in a whole run. The C interpreter takes about a
/// second for them.
const MAX_ROUNDS: i64 = 10_000_000;
/// Numbers too large for that are first counted down in steps of this size, which is quick to write.
const LONG_STEP: i32 = MAX_OPERAND * MAX_OPERAND;

/// Code that adds `factor` times the notepad to `total`, where the notepad will hold `values`. It
/// spoils the notepad and `spare`.
pub(super) fn add(total: char, factor: i32, values: &[i32], spare: char) -> Option<Source> {
    let (least, most) = (*values.iter().min()?, *values.iter().max()?);
    let sizes =
        |offset: i32| values.iter().map(move |&value| (i64::from(value) + i64::from(offset)).abs());
    let mut source = Source::default();
    if (least >= 0 || most <= 0) && sizes(0).sum::<i64>() <= MAX_ROUNDS {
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
    if sizes(lift).sum::<i64>() <= MAX_ROUNDS {
        source.append(&count(total, factor, 1));
    } else {
        let step = i64::from(LONG_STEP);
        (sizes(lift).map(|size| size / step + step).sum::<i64>() <= MAX_ROUNDS).then_some(())?;
        source.command(&format!("→{spare}"));
        let mut round = change(total, factor.wrapping_mul(LONG_STEP));
        round.append(&change(spare, -LONG_STEP));
        round.call(Greater, -1);
        source.until_zero(&round);
        // The VM runs a plain counting loop in one step, but not this one.
        source.is_slow = true;
        // That has gone past 0, so the rest is counted back.
        source.command(&format!("←{spare}"));
        source.append(&count(total, factor, -1));
    }
    if lift != 0 {
        source.append(&change(total, factor.wrapping_mul(lift).wrapping_neg()));
    }
    Some(source)
}

/// Code that adds a number to a variable, and leaves the sum in the notepad.
pub(super) fn change(name: char, by: i32) -> Source {
    let mut source = Source::default();
    source.command(&format!("←{name}"));
    source.call(Add, by);
    source.command(&format!("→{name}"));
    source
}

/// The loop for a notepad that has this sign.
fn count(total: char, factor: i32, sign: i32) -> Source {
    let (mut source, mut round) = (Source::default(), Source::default());
    round.command(&format!("↔{total}"));
    round.call(Add, factor.wrapping_mul(sign));
    round.command(&format!("↔{total}"));
    round.call(Add, -sign);
    source.until_zero(&round);
    source
}
