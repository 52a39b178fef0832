//! Simplifies a choice between two blocks. The machine has no `else`, so one costs several bytes.

use super::jumps::jumps;
use super::step::Step;
use crate::lower::choices::Choices;
use crate::lower::ranged::select;
use crate::statements::Expression;

/// The steps of an `if`. The program ends after one that `is_last`.
pub(super) fn join(
    choices: &mut Choices,
    condition: &Expression,
    mut arms: [Vec<Step>; 2],
    is_last: bool,
) -> Vec<Step> {
    let has_else = arms.iter().all(|arm| !arm.is_empty());
    if has_else && is_last && !arms.iter().any(|arm| jumps(arm)) {
        let stopping = choices.pick("stop in a branch", condition, &[None, Some(0), Some(1)]);
        if let Some(arm) = stopping {
            arms[arm].push(Step::Stop);
        }
    }
    // What follows a branch that stops needs no test.
    if let Some(arm) = arms.iter().position(|arm| Step::never_finish(arm) && !jumps(arm)) {
        let rest = std::mem::take(&mut arms[1 - arm]);
        let [then, otherwise] = arms;
        return [Step::If(condition.clone(), then, otherwise)].into_iter().chain(rest).collect();
    }

    let [mut then, mut otherwise] = arms;
    let mut after = Vec::new();
    while let Some(shared) = shared_end(&mut then, &mut otherwise) {
        after.push(shared);
    }
    let either = |a: &Expression, b: &Expression| select(condition.clone(), a.clone(), b.clone());
    after.push(match (&then[..], &otherwise[..]) {
        ([Step::Assign(x, a)], [Step::Assign(y, b)]) if x == y => Step::Assign(*x, either(a, b)),
        ([Step::Print(x, a)], [Step::Print(y, b)]) if x == y => Step::Print(*x, either(a, b)),
        _ => Step::If(condition.clone(), then, otherwise),
    });
    after.reverse();
    after
}

/// Takes off the end of a text that both blocks finish by printing.
fn shared_end(a: &mut Vec<Step>, b: &mut Vec<Step>) -> Option<Step> {
    let (Some(Step::Text(x)), Some(Step::Text(y))) = (a.last().cloned(), b.last().cloned()) else {
        return None;
    };
    let length = x.iter().rev().zip(y.iter().rev()).take_while(|(x, y)| x == y).count();
    if length == 0 {
        return None;
    }
    for (block, text) in [(a, &x), (b, &y)] {
        block.pop();
        block.extend((text.len() > length).then(|| Step::Text(text[..text.len() - length].into())));
    }
    Some(Step::Text(x[x.len() - length..].into()))
}
