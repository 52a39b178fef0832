//! Rewrites `ForInput`.

use super::{AMONG_NUMBERS, Ahead, END, Later, Lowering, NEWLINE, SPACE};
use crate::range::Range;
use crate::statements::passes::fold::{at_zero, binary, known_truth};
use crate::statements::passes::functions::rewrite;
use crate::statements::{
    Binary, Block, Expression, Items, Label, Statement, StatementKind, VariableId,
};

/// The parts of a loop over input, around its body.
#[derive(Default)]
struct Frame {
    before: Block,
    top: Block,
    bottom: Block,
    /// Has the last byte that was read, if `~` read last.
    byte: Option<VariableId>,
}

fn above(variable: VariableId, value: i32) -> Expression {
    binary(Binary::Greater, variable.into(), value.into())
}

fn is_not(variable: VariableId, value: i32) -> Expression {
    binary(Binary::NotEqual, variable.into(), value.into())
}

fn is_within_line(byte: VariableId) -> Expression {
    binary(Binary::And, is_not(byte, NEWLINE), above(byte, END))
}

/// Whether a round changes nothing if its item is 0.
pub(super) fn ignores_zero(body: &[Statement], item: VariableId) -> bool {
    body.iter().all(|statement| match &statement.kind {
        StatementKind::Assign(target, value) => at_zero(value, item).as_variable() == Some(*target),
        StatementKind::If { condition, then, otherwise } => {
            let truth = known_truth(&at_zero(condition, item));
            (truth == Some(false) || ignores_zero(then, item))
                && (truth == Some(true) || ignores_zero(otherwise, item))
        }
        _ => false,
    })
}

impl Lowering<'_> {
    /// Whether a `ForInput` can do without telling an item 0 from the 0 that `$` gives at the end.
    pub(super) fn may_read_to_end(&self, statement: &Statement, later: Later) -> bool {
        matches!(&statement.kind, StatementKind::ForInput { variable, items, body, .. }
            if items.are_numbers()
                && !(items.is_one_line() && later.anything)
                && (!self.inputs.values(*variable).contains(0) || ignores_zero(body, *variable)))
    }

    pub(super) fn items(
        &mut self,
        statement: Statement,
        later: Later,
        ahead: Option<Ahead>,
    ) -> Block {
        let may_read_to_end = self.may_read_to_end(&statement, later);
        let StatementKind::ForInput { label, variable: item, items, mut body } = statement.kind
        else {
            unreachable!("it was matched by the caller");
        };
        let (values, has_one) = (self.inputs.values(item), self.inputs.count(label).low > 0);
        let first = ahead.map(|(Ahead::Byte(first) | Ahead::Number(first))| first);
        let start = first.map(|first| self.assign(item, first));
        let frame = match items {
            _ if may_read_to_end && !values.contains(0) => {
                let read = self.read_number(item, values.join(Range::only(0)));
                self.tested(label, start, read, item.into(), has_one)
            }
            Items::LineNumbers if has_one && !matches!(ahead, Some(Ahead::Byte(_))) => {
                self.separated(label, item, items, start)
            }
            _ if may_read_to_end => {
                // The ranges in the body say nothing of a round that the input does not have.
                body = vec![self.when(item.into(), body)];
                self.separated(label, item, items, start)
            }
            Items::LineNumbers | Items::AllNumbers => self.parsed(label, item, items, first),
            _ => {
                let (ends, more) = match items {
                    Items::LineBytes if later.surely_a_line => (NEWLINE, is_not(item, NEWLINE)),
                    Items::LineBytes if values.low > NEWLINE => (END, above(item, NEWLINE)),
                    Items::LineBytes => (END, is_within_line(item)),
                    _ => (END, above(item, END)),
                };
                let range = values.join(Range::new(ends, NEWLINE));
                let mut frame =
                    self.tested(label, start, self.read_byte(item, range), more, has_one);
                if items == Items::LineBytesAndEnd {
                    frame.bottom.insert(0, self.leave_unless(is_not(item, NEWLINE), label));
                }
                Frame { byte: Some(item), ..frame }
            }
        };

        let (round, jumps) = (self.program.add_label(), self.effects.of(&body).jumps);
        rewrite(&mut body, &mut |mut statement, block| {
            if statement.kind == StatementKind::Continue(label) {
                statement.kind = StatementKind::Break(round);
            } else if later.anything
                && (matches!(statement.kind, StatementKind::Return(_))
                    || statement.jump().is_some_and(|jump| jumps.contains(&jump)))
            {
                block.extend(self.skip_rest(items, frame.byte));
            }
            block.push(statement);
        });
        let Frame { mut before, mut top, bottom, .. } = frame;
        top.push(StatementKind::Labelled { label: round, body }.at(self.span));
        top.extend(bottom);
        before.push(StatementKind::While { label, condition: 1.into(), body: top }.at(self.span));
        before
    }

    /// Each `read` gives an item, or shows that there is no more. `start` stands for the first.
    fn tested(
        &self,
        label: Label,
        start: Option<Statement>,
        read: Statement,
        more: Expression,
        has_one: bool,
    ) -> Frame {
        let test = self.leave_unless(more, label);
        let (before, top, bottom) = match start {
            _ if has_one => (vec![start.unwrap_or_else(|| read.clone())], vec![], vec![read, test]),
            Some(start) => (vec![start], vec![test], vec![read]),
            None => (vec![], vec![read, test], vec![]),
        };
        Frame { before, top, bottom, byte: None }
    }

    /// There is a number, and another after each space or, among all the numbers, each newline.
    fn separated(
        &mut self,
        label: Label,
        item: VariableId,
        items: Items,
        start: Option<Statement>,
    ) -> Frame {
        let (byte, read) =
            (self.variable("byte"), self.read_number(item, self.inputs.values(item)));
        let end = if items.is_one_line() { NEWLINE } else { END };
        let test = self.leave_unless(above(byte, end), label);
        let mut bottom = vec![self.read_byte(byte, Range::new(END, SPACE)), test];
        let mut top = Vec::new();
        if start.is_some() { &mut bottom } else { &mut top }.push(read);
        Frame { before: Vec::from_iter(start), top, bottom, byte: None }
    }

    /// `$` could not tell a last 0 from nothing, so the numbers are read byte by byte.
    fn parsed(
        &mut self,
        label: Label,
        item: VariableId,
        items: Items,
        first: Option<VariableId>,
    ) -> Frame {
        let byte = first.unwrap_or_else(|| self.variable("byte"));
        let read = self.read_byte(byte, AMONG_NUMBERS);
        let before = Vec::from_iter(first.is_none().then(|| read.clone()));
        let (mut top, mut bottom) = (Vec::new(), Vec::new());
        if items.is_one_line() {
            bottom.push(self.when(above(byte, NEWLINE), vec![read]));
        } else {
            let is_low = binary(Binary::LessOrEqual, byte.into(), SPACE.into());
            top.push(self.repeat(binary(Binary::And, is_low, above(byte, END)), vec![read]));
        }
        top.push(self.leave_unless(above(byte, NEWLINE), label));
        top.extend(self.parse(item, byte));
        Frame { before, top, bottom, byte: Some(byte) }
    }

    /// Passes over the items that a loop did not come to.
    fn skip_rest(&mut self, items: Items, last: Option<VariableId>) -> Block {
        let byte = self.variable("skipped");
        let more = if items.is_one_line() { is_within_line(byte) } else { above(byte, END) };
        let read = self.read_byte(byte, Range::new(END, Range::ASCII.high));
        let start = self.assign(byte, last.map_or(Expression::from(SPACE), Into::into));
        vec![start, self.repeat(more, vec![read])]
    }
}
