//! Simplifies loops.

use super::{Control, count_jumps, runs_on};
use crate::statements::effects::Place;
use crate::statements::passes::fold::{known_truth, not, take};
use crate::statements::{Binary, Block, Label, Statement, StatementKind};

impl Control {
    /// Appends a `While` or a `For`, or what it comes to.
    pub(super) fn repeat(&self, mut statement: Statement, block: &mut Block) {
        use StatementKind::*;
        let span = statement.span;
        match &mut statement.kind {
            // In the domain, a loop ends.
            While { body, .. } | For { body, .. } if body.is_empty() => {}
            While { condition, .. } if known_truth(condition) == Some(false) => {}
            While { label, condition, body }
                if !runs_on(body) && count_jumps(body, (*label, false)) == 0 =>
            {
                let then = vec![Labelled { label: *label, body: std::mem::take(body) }.at(span)];
                self.branch(
                    If { condition: take(condition), then, otherwise: vec![] }.at(span),
                    block,
                );
            }
            While { condition, .. } if known_truth(condition) == Some(true) => {
                let after = test_at_the_top(&mut statement).unwrap_or_default();
                self.push(statement, block);
                self.extend(after, block);
            }
            For { label, variable, start, stop, step, body } => {
                let (first, last) = if *step > 0 { (&*start, &*stop) } else { (&*stop, &*start) };
                let distance = Binary::Less.range(first.range, last.range);
                let most = i64::from(last.range.high) - i64::from(first.range.low);
                if distance.constant() == Some(1) && most <= i64::from(*step).abs() {
                    for inner in body.iter_mut() {
                        inner.walk_mut(&mut |inner| {
                            if inner.kind == Continue(*label) {
                                inner.kind = Break(*label);
                            }
                        });
                    }
                    self.push(Assign(*variable, take(start)).at(span), block);
                    self.labelled(*label, std::mem::take(body), span, block);
                } else if most > 0 {
                    self.push(statement, block);
                }
            }
            _ => self.push(statement, block),
        }
    }

    /// Where a loop either jumps out with a result or ends and gets a constant one, assigns the
    /// constant first. The jump then only has to leave the loop.
    pub(super) fn assume_loop_ends(&self, label: Label, body: &mut Block) {
        let [.., repeat, last] = &mut body[..] else { return };
        let StatementKind::Assign(result, value) = &last.kind else { return };
        let effect = self.effects.of_one(repeat);
        let (mut assignments, mut before_jumps, mut calls_write) = (0, 0, false);
        repeat.walk(&mut |statement| {
            assignments += usize::from(statement.targets().contains(result));
            if let StatementKind::Call { function, .. } = statement.kind {
                calls_write |= self.effects.of_call(function).may_write(Place::Variable(*result));
            }
            for pair in statement.blocks().flat_map(|block| block.windows(2)) {
                let jumps = pair[1].kind == StatementKind::Break(label);
                before_jumps += usize::from(jumps && pair[0].targets() == [*result]);
            }
        });
        if value.as_constant().is_some()
            && effect.jumps == [(label, true)]
            && !(effect.returns || calls_write || effect.may_read(Place::Variable(*result)))
            && assignments == before_jumps
            && before_jumps == count_jumps(std::slice::from_ref(repeat), (label, true))
        {
            std::mem::swap(repeat, last);
        }
    }
}

/// Gives an endless loop the condition of the `if` that starts it, where one branch of that leaves
/// the loop. Returns what that branch did first, which must now follow the loop.
fn test_at_the_top(statement: &mut Statement) -> Option<Block> {
    use StatementKind::*;
    let While { label, condition: always, body } = &mut statement.kind else { return None };
    let breaks = count_jumps(body, (*label, true));
    let leaves = |branch: &Block| {
        let own = usize::from(branch.last().is_some_and(|last| last.kind == Break(*label)));
        !runs_on(branch)
            && count_jumps(branch, (*label, false)) == 0
            && (breaks == own || (own, branch.len()) == (1, 1))
    };
    let If { condition, then, otherwise } = &mut body.first_mut()?.kind else { return None };
    let (mut after, inside) = if leaves(then) {
        *always = not(take(condition));
        (std::mem::take(then), std::mem::take(otherwise))
    } else if leaves(otherwise) {
        *always = take(condition);
        (std::mem::take(otherwise), std::mem::take(then))
    } else {
        return None;
    };
    body.splice(..1, inside);
    after.pop_if(|last| last.kind == Break(*label));
    Some(after)
}
