//! Rewrites input as the machine's two reads. `$` skips white space, leaves what follows a number
//! unread, and gives 0 at the end. Only `~` can tell where a line ends, and the last newline may
//! be missing. So the way to read depends on the ranges, and on what is read next.

mod loops;

use super::fold::{binary, not, within};
use crate::range::Range;
use crate::statements::effects::Effects;
use crate::statements::ranges::Inputs;
use crate::statements::{
    Binary, Block, Expression, FunctionId, Items, Label, Program, Span, Statement, StatementKind,
    VariableId,
};

const END: i32 = -1;
const NEWLINE: i32 = b'\n' as i32;
const SPACE: i32 = b' ' as i32;
const MINUS: i32 = b'-' as i32;
const ZERO: i32 = b'0' as i32;
/// What `~` can give among numbers.
const AMONG_NUMBERS: Range = Range::new(END, b'9' as i32);

/// What may be read after some statement.
#[derive(Clone, Copy, Default)]
struct Later {
    anything: bool,
    /// The next read may start with `~`, so the newline before it must be gone.
    byte: bool,
    /// Another line is sure to be read, so this one has its newline.
    surely_a_line: bool,
}

impl Later {
    fn or(self, other: Self) -> Self {
        let (anything, byte) = (self.anything || other.anything, self.byte || other.byte);
        Self { anything, byte, surely_a_line: false }
    }
}

/// The start of a line, which `ForLines` has read to see that there is one.
#[derive(Clone, Copy)]
enum Ahead {
    Number(VariableId),
    Byte(VariableId),
}

struct Lowering<'a> {
    program: &'a mut Program,
    inputs: &'a Inputs,
    effects: Effects,
    /// What a call may read, and what may follow one.
    anywhere: Later,
    owner: Option<FunctionId>,
    span: Span,
}

pub(super) fn lower(program: &mut Program, inputs: &Inputs) {
    let (effects, anywhere) = (Effects::new(program), Later::default());
    let mut pass =
        Lowering { program, inputs, effects, anywhere, owner: None, span: Span::default() };
    pass.anywhere = pass.program.bodies().flatten().fold(anywhere, |all, s| all.or(pass.reads(s)));
    let main = std::mem::take(&mut pass.program.main);
    pass.program.main = pass.block(main, anywhere, true, None);
    for function in pass.effects.callees_first.clone() {
        pass.owner = Some(function);
        let body = std::mem::take(&mut pass.program[function].body);
        pass.program[function].body = pass.block(body, pass.anywhere, false, None);
    }
}

fn is_read(statement: &Statement) -> bool {
    matches!(statement.kind, StatementKind::ReadLine(_) | StatementKind::ForInput { .. })
}

/// A number on each line is read as any numbers are, if a 0 among them does not matter.
fn as_all_numbers(kind: StatementKind) -> StatementKind {
    if let StatementKind::ForLines { label, body } = &kind
        && let [Statement { kind: StatementKind::ReadLine(line), .. }, rest @ ..] = &body[..]
        && let [variable] = line[..]
        && loops::ignores_zero(rest, variable)
    {
        let (label, items, body) = (*label, Items::AllNumbers, rest.to_vec());
        return StatementKind::ForInput { label, variable, items, body };
    }
    kind
}

impl Lowering<'_> {
    /// What a statement may read, at any depth.
    fn reads(&self, statement: &Statement) -> Later {
        let mut all = Later::default();
        statement.walk(&mut |statement| {
            let byte = match &statement.kind {
                StatementKind::ReadLine(_) => false,
                StatementKind::ForInput { label, items, .. } => {
                    *items != Items::LineNumbers || self.inputs.count(*label).low == 0
                }
                StatementKind::ForLines { body, .. } => !self.starts_with_number(body),
                StatementKind::Call { function, .. }
                    if self.effects.of_call(*function).takes_input =>
                {
                    self.anywhere.byte
                }
                _ => return,
            };
            all = all.or(Later { anything: true, byte, surely_a_line: false });
        });
        all
    }

    /// Whether `$` can tell a line of a `ForLines` from the end of input.
    fn starts_with_number(&self, body: &Block) -> bool {
        let is_not_zero = |variable| !self.inputs.values(variable).contains(0);
        match body.iter().find(|statement| is_read(statement)).map(|read| &read.kind) {
            Some(StatementKind::ReadLine(all)) => all.len() > 1 || is_not_zero(all[0]),
            Some(&StatementKind::ForInput {
                label, variable, items: Items::LineNumbers, ..
            }) => self.inputs.count(label).low > 0 && is_not_zero(variable),
            _ => false,
        }
    }

    /// Only in the main block itself is a read sure to be the next after those before it.
    fn block(
        &mut self,
        block: Block,
        mut later: Later,
        is_main: bool,
        ahead: Option<Ahead>,
    ) -> Block {
        let first_read = block.iter().position(is_read);
        let mut parts = Vec::new();
        for (index, mut statement) in block.into_iter().enumerate().rev() {
            statement.kind = as_all_numbers(statement.kind);
            let (own, ahead) =
                (self.reads(&statement), ahead.filter(|_| first_read == Some(index)));
            let before = match statement.kind {
                StatementKind::ReadLine(_) if is_main => Later { surely_a_line: true, ..own },
                StatementKind::ForInput { items, .. } if is_main => {
                    let byte = own.byte && !self.may_read_to_end(&statement, later);
                    Later { anything: true, byte, surely_a_line: items.is_one_line() }
                }
                _ if own.anything || self.effects.of_one(&statement).exits => later.or(own),
                _ => later,
            };
            self.span = statement.span;
            parts.push(match statement.kind {
                StatementKind::ReadLine(variables) => self.line(&variables, later, ahead),
                StatementKind::ForInput { .. } => self.items(statement, later, ahead),
                StatementKind::ForLines { label, body } => self.lines(label, body, before),
                _ if own.anything => {
                    let inside =
                        if statement.is_loop() { before } else { later.or(Later::default()) };
                    for inner in statement.blocks_mut() {
                        *inner = self.block(std::mem::take(inner), inside, false, None);
                    }
                    vec![statement]
                }
                _ => vec![statement],
            });
            later = before;
        }
        parts.into_iter().rev().flatten().collect()
    }

    fn variable(&mut self, name: &str) -> VariableId {
        self.program.add_variable(name, self.owner)
    }

    fn assign(&self, variable: VariableId, value: impl Into<Expression>) -> Statement {
        StatementKind::Assign(variable, value.into()).at(self.span)
    }

    fn read_byte(&self, variable: VariableId, range: Range) -> Statement {
        StatementKind::ReadByte(variable, range).at(self.span)
    }

    fn read_number(&self, variable: VariableId, range: Range) -> Statement {
        StatementKind::ReadNumber(variable, range).at(self.span)
    }

    fn when(&self, condition: Expression, then: Block) -> Statement {
        StatementKind::If { condition, then, otherwise: Vec::new() }.at(self.span)
    }

    fn leave_unless(&self, condition: Expression, label: Label) -> Statement {
        self.when(not(condition), vec![StatementKind::Break(label).at(self.span)])
    }

    fn repeat(&mut self, condition: Expression, body: Block) -> Statement {
        StatementKind::While { label: self.program.add_label(), condition, body }.at(self.span)
    }

    fn line(&mut self, variables: &[VariableId], later: Later, ahead: Option<Ahead>) -> Block {
        let mut block = match ahead {
            Some(Ahead::Byte(byte)) => return self.parse(variables[0], byte),
            Some(Ahead::Number(number)) => vec![self.assign(variables[0], number)],
            None => Vec::new(),
        };
        let rest = &variables[block.len()..];
        block.extend(rest.iter().map(|&to| self.read_number(to, self.inputs.values(to))));
        if later.byte {
            let newline = self.variable("newline");
            block.push(self.read_byte(newline, Range::new(END, NEWLINE)));
        }
        block
    }

    /// Reads a number whose first byte is in `byte`, and leaves there the byte after it.
    fn parse(&mut self, number: VariableId, byte: VariableId) -> Block {
        let range = self.inputs.values(number).join(Range::only(0));
        let digit = || within(binary(Binary::Subtract, byte.into(), ZERO.into()), Range::new(0, 9));
        let mut digits = |sign, range: Range| {
            let tens = within(binary(Binary::Multiply, number.into(), 10.into()), range);
            let next = self.assign(number, within(binary(sign, tens, digit()), range));
            let body = vec![next, self.read_byte(byte, AMONG_NUMBERS)];
            self.repeat(binary(Binary::Greater, byte.into(), SPACE.into()), body)
        };
        let otherwise = vec![digits(Binary::Add, range.meet(Range::NATURAL))];
        let below = digits(Binary::Subtract, range.meet(Range::new(i32::MIN, 0)));
        let then = vec![self.read_byte(byte, AMONG_NUMBERS), below];
        let condition = match range.low {
            0 => 0.into(),
            _ => binary(Binary::Equal, byte.into(), MINUS.into()),
        };
        vec![self.assign(number, 0), StatementKind::If { condition, then, otherwise }.at(self.span)]
    }

    fn lines(&mut self, label: Label, body: Block, inside: Later) -> Block {
        let (first, span) = (self.variable("first"), self.span);
        let read = body.iter().find(|statement| is_read(statement)).map(Statement::targets);
        let values = read.map_or(Range::ALL, |variables| self.inputs.values(variables[0]));
        let is_present = |byte: VariableId| binary(Binary::Greater, byte.into(), END.into());
        let (mut block, ahead) = if !self.starts_with_number(&body) {
            let read = self.read_byte(first, Range::new(END, Range::ASCII.high));
            (vec![read, self.leave_unless(is_present(first), label)], Ahead::Byte(first))
        } else if values.contains(0) {
            let space = self.variable("space");
            let reads =
                [self.read_number(first, values), self.read_byte(space, Range::new(END, SPACE))];
            let test = self.leave_unless(is_present(space), label);
            (reads.into_iter().chain([test]).collect(), Ahead::Number(first))
        } else {
            let read = self.read_number(first, values.join(Range::only(0)));
            (vec![read, self.leave_unless(first.into(), label)], Ahead::Number(first))
        };
        block.extend(self.block(body, inside, false, Some(ahead)));
        vec![StatementKind::While { label, condition: 1.into(), body: block }.at(span)]
    }
}
