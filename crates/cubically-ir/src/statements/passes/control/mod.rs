//! Simplifies control flow: known conditions, unreachable code, and jumps that structure can replace.

mod loops;

use super::fold::{known_truth, not, select, take};
use crate::statements::effects::Effects;
use crate::statements::{
    Block, Expression, ExpressionKind, Label, Program, Span, Statement, StatementKind,
};

/// The rest of a block goes into an `else` only at a depth below this, to spare the stack.
const MAX_DEPTH: usize = 60;

/// What the end of a block leads to.
#[derive(Clone, Default)]
struct End {
    /// The jumps that go to the same place, by their label and whether they leave it.
    jumps: Vec<(Label, bool)>,
    returns: bool,
    exits: bool,
}

impl End {
    fn with(&self, label: Label, leaves: bool) -> Self {
        Self { jumps: [&self.jumps[..], &[(label, leaves)]].concat(), ..*self }
    }

    /// Whether this statement only goes where the end of the block does.
    fn is_reached_by(&self, statement: &Statement) -> bool {
        match &statement.kind {
            StatementKind::Return(results) => self.returns && results.is_empty(),
            StatementKind::Exit => self.exits,
            _ => statement.jump().is_some_and(|jump| self.jumps.contains(&jump)),
        }
    }

    /// Whether a block never runs on, and would lose a jump if it came last.
    fn suits(&self, block: &Block) -> bool {
        !runs_on(block)
            && block.last().is_some_and(|last| match &last.kind {
                StatementKind::Return(_) => self.returns,
                StatementKind::If { then, otherwise, .. } => {
                    self.suits(then) || self.suits(otherwise)
                }
                _ => last.jump().is_some_and(|jump| self.jumps.contains(&jump)),
            })
    }
}

pub(super) fn run(program: &mut Program) {
    let control = Control { effects: Effects::new(program) };
    control.block(&mut program.main, &End { exits: true, ..End::default() }, 0);
    for function in &mut program.functions {
        control.block(&mut function.body, &End { returns: true, ..End::default() }, 0);
    }
}

/// Whether the statement after a block may be reached from its end.
pub(super) fn runs_on(block: &[Statement]) -> bool {
    use StatementKind::*;
    block.last().is_none_or(|last| match &last.kind {
        Break(_) | Continue(_) | Return(_) | Exit => false,
        If { then, otherwise, .. } => runs_on(then) || runs_on(otherwise),
        While { label, condition, body } if known_truth(condition) == Some(true) => {
            count_jumps(body, (*label, true)) > 0
        }
        _ => !is_failure(last),
    })
}

fn is_failure(statement: &Statement) -> bool {
    matches!(&statement.kind, StatementKind::Assert(test) if test.as_constant() == Some(0))
}

fn count_jumps(block: &[Statement], jump: (Label, bool)) -> usize {
    let mut count = 0;
    block.iter().for_each(|s| s.walk(&mut |s| count += usize::from(s.jump() == Some(jump))));
    count
}

struct Control {
    effects: Effects,
}

impl Control {
    fn block(&self, block: &mut Block, end: &End, depth: usize) {
        let mut rest = std::mem::take(block).into_iter();
        while let Some(mut statement) = rest.next() {
            if let StatementKind::If { then, otherwise, .. } = &mut statement.kind
                && depth < MAX_DEPTH
            {
                if end.suits(then) {
                    otherwise.extend(&mut rest);
                } else if end.suits(otherwise) {
                    then.extend(&mut rest);
                }
            }
            let own_end = match rest.as_slice().first() {
                None => end,
                Some(next) if end.is_reached_by(next) => end,
                Some(_) => &End::default(),
            };
            self.statement(statement, own_end, depth, block);
            if !runs_on(block) {
                break;
            }
        }
        if block.last().is_some_and(|last| end.is_reached_by(last)) {
            block.pop();
        }
    }

    /// Appends a statement, or what it comes to.
    fn statement(&self, mut statement: Statement, end: &End, depth: usize, block: &mut Block) {
        use StatementKind::*;
        let (span, label) = (statement.span, statement.label());
        let inner_end = match (&statement.kind, label) {
            (Labelled { .. }, Some(label)) => end.with(label, true),
            (_, Some(label)) => End::default().with(label, false),
            (_, None) => end.clone(),
        };
        if let Some(label) = label {
            // A jump to where this statement ends need only leave this statement.
            statement.blocks_mut().flatten().for_each(|inner| {
                inner.walk_mut(&mut |inner| {
                    if inner.jump().is_some_and(|jump| end.jumps.contains(&jump)) {
                        inner.kind = Break(label);
                    }
                });
            });
        }
        statement.blocks_mut().for_each(|inner| self.block(inner, &inner_end, depth + 1));
        match statement.kind {
            If { .. } => self.branch(statement, block),
            Labelled { label, body } => self.labelled(label, body, span, block),
            While { .. } | For { .. } => self.repeat(statement, block),
            _ => self.push(statement, block),
        }
    }

    /// Appends a statement that is already simplified within.
    fn push(&self, mut statement: Statement, block: &mut Block) {
        use StatementKind::*;
        match &statement.kind {
            PrintNumber(value) if value.as_constant().is_some() => {
                statement.kind = PrintText(value.range.low.to_string().into_bytes());
            }
            PrintByte(value) if value.as_constant().is_some() => {
                statement.kind = PrintText(vec![value.range.low as u8]);
            }
            _ => {}
        }
        match (&statement.kind, block.last_mut().map(|last| &mut last.kind)) {
            (PrintText(text), Some(PrintText(before))) => return before.extend(text),
            (PrintText(text), _) if text.is_empty() => return,
            (Assign(variable, value), _) if value.as_variable() == Some(*variable) => return,
            // A choice that may keep the old value is cheaper as an `if`.
            (
                &Assign(
                    to,
                    Expression { kind: ExpressionKind::Select(ref test, ref a, ref b), .. },
                ),
                _,
            ) if [a, b].iter().any(|value| value.as_variable() == Some(to)) => {
                let [mut then, mut otherwise] = [Block::new(), Block::new()];
                self.push(Assign(to, (**a).clone()).at(statement.span), &mut then);
                self.push(Assign(to, (**b).clone()).at(statement.span), &mut otherwise);
                statement.kind = If { condition: (**test).clone(), then, otherwise };
                return self.branch(statement, block);
            }
            _ => {}
        }
        // What can only lead to a failure is as good as one.
        while is_failure(&statement)
            && block.last().is_some_and(|last| !self.effects.of_one(last).may_leave())
        {
            block.pop();
        }
        block.push(statement);
    }

    fn extend(&self, statements: Block, block: &mut Block) {
        statements.into_iter().for_each(|statement| self.push(statement, block));
    }

    fn branch(&self, mut statement: Statement, block: &mut Block) {
        use StatementKind::*;
        let span = statement.span;
        let If { condition, then, otherwise } = &mut statement.kind else { return };
        if let Some(truth) = known_truth(condition) {
            return self.extend(std::mem::take(if truth { then } else { otherwise }), block);
        }
        let shared = common_ending(then, otherwise);
        if then.is_empty() || then.first().is_some_and(is_failure) {
            *condition = not(take(condition));
            std::mem::swap(then, otherwise);
        }
        match (&mut then[..], &mut otherwise[..]) {
            ([], []) => {}
            (_, [failure]) if is_failure(failure) => {
                self.push(Assert(take(condition)).at(span), block);
                self.extend(std::mem::take(then), block);
            }
            ([Statement { kind: Assign(x, a), .. }], [Statement { kind: Assign(y, b), .. }])
                if x == y && a.is_small() && b.is_small() =>
            {
                self.push(Assign(*x, select(take(condition), take(a), take(b))).at(span), block);
            }
            _ => self.push(statement, block),
        }
        self.push(PrintText(shared).at(span), block);
    }

    fn labelled(&self, label: Label, mut body: Block, span: Span, block: &mut Block) {
        if count_jumps(&body, (label, true)) == 0 {
            return self.extend(body, block);
        }
        self.assume_loop_ends(label, &mut body);
        self.push(StatementKind::Labelled { label, body }.at(span), block);
    }
}

/// Takes from two blocks the text that both print last.
fn common_ending(a: &mut Block, b: &mut Block) -> Vec<u8> {
    let ends = [a.last_mut(), b.last_mut()].map(|last| last.map(|last| &mut last.kind));
    let [Some(StatementKind::PrintText(a)), Some(StatementKind::PrintText(b))] = ends else {
        return Vec::new();
    };
    let length = a.iter().rev().zip(b.iter().rev()).take_while(|(x, y)| x == y).count();
    a.truncate(a.len() - length);
    b.split_off(b.len() - length)
}
