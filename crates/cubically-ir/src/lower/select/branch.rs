//! Runs one of two pieces of code.
//!
//! The machine's only `else` is a second skip, as in `?{…}!{…}`, so it matters what the first piece
//! leaves in the notepad.

use super::Context;
use super::truth::{natural, truth};
use crate::lower::code::{Op, When};
use crate::statements::Expression;

/// What is known of a piece of code.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Arm {
    /// It does nothing, and may leave anything.
    Empty,
    /// It does something, and may leave anything.
    Statements,
    /// It has only to leave a notepad that passes this test.
    Free(When),
    /// It leaves a result that passes this test.
    Leaves(When),
    /// It leaves a result.
    Unknown,
}

/// `write` writes arm 0, for when the condition holds, or arm 1.
pub(super) fn branch(
    cx: &mut Context<'_>,
    condition: &Expression,
    arms: [Arm; 2],
    write: &mut dyn FnMut(&mut Context<'_>, usize),
) {
    // Each way is an arm, and the test that the notepad passes when it is chosen.
    let when_true = natural(condition);
    let ways = [(0, when_true), (1, !when_true), (0, !when_true), (1, when_true)];
    let ways_with = |fits: fn(Arm, When) -> bool| -> Vec<(usize, When)> {
        ways.into_iter().filter(|&(arm, when)| fits(arms[arm], when)).collect()
    };
    let skipping = ways_with(|arm, when| arm == Arm::Empty || arm == Arm::Free(when));
    let leading = ways_with(|arm, when| arm == Arm::Statements || arm == Arm::Leaves(when));
    if skipping.is_empty() && leading.is_empty() {
        let result = cx.temporary();
        branch(cx, condition, [Arm::Statements; 2], &mut |cx, arm| {
            write(cx, arm);
            cx.store(result);
        });
        cx.load(result);
        return;
    }

    let ways = if skipping.is_empty() { &leading } else { &skipping };
    let (arm, when) = cx.choices.pick(("branch", ways.len()), condition, ways);
    truth(cx, condition, if arm == 0 { when } else { !when });
    if !skipping.is_empty() {
        cx.when(!when, |cx| write(cx, 1 - arm));
        return;
    }
    let then = cx.nested(|cx| {
        write(cx, arm);
        if arms[arm] == Arm::Statements {
            pass(cx, when);
        }
    });
    let otherwise = cx.nested(|cx| write(cx, 1 - arm));
    cx.push(Op::If { when, then, otherwise });
}

/// Sets the notepad to anything that passes the test.
pub(super) fn pass(cx: &mut Context<'_>, when: When) {
    match when {
        When::NonZero => cx.push(Op::SetNonZero),
        When::Zero => cx.set(0),
    };
}
