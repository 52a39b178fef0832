//! Statements.

use super::{ArrayId, Expression, ExpressionKind, FunctionId, Label, Span, VariableId};
use crate::range::Range;

/// Statements that run one after another.
pub type Block = Vec<Statement>;

/// A statement, with its place in the source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    /// What it does.
    pub kind: StatementKind,
    /// The source that it came from.
    pub span: Span,
}

/// What a statement does. A condition holds if it is not 0.
///
/// Input comes at two levels. A front end writes `ReadLine`, `ForInput` and `ForLines`, which say
/// what form the input has. Optimising replaces them with `ReadNumber` and `ReadByte`, which are
/// the machine's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StatementKind {
    /// `variable = value`
    Assign(VariableId, Expression),
    /// `array[index] = value`. A negative index is outside the domain.
    Store {
        /// The array.
        array: ArrayId,
        /// Which cell.
        index: Expression,
        /// What it gets.
        value: Expression,
    },
    /// Runs one of two blocks.
    If {
        /// Chooses the block.
        condition: Expression,
        /// Runs if it holds.
        then: Block,
        /// Runs if it does not.
        otherwise: Block,
    },
    /// Repeats while a condition holds.
    While {
        /// Its name, for jumps.
        label: Label,
        /// Tested before each round.
        condition: Expression,
        /// What is repeated.
        body: Block,
    },
    /// `for variable in range(start, stop, step)`.
    For {
        /// Its name, for jumps.
        label: Label,
        /// The counter, which nothing else assigns and only the body reads.
        variable: VariableId,
        /// The first value, evaluated once.
        start: Expression,
        /// The value to stop before, evaluated once.
        stop: Expression,
        /// Not 0.
        step: i32,
        /// What is repeated.
        body: Block,
    },
    /// Runs its body once. A `Break` can leave it, as for a loop's `else` or an inlined `return`.
    Labelled {
        /// Its name, for `Break`.
        label: Label,
        /// What runs.
        body: Block,
    },
    /// Leaves the enclosing statement with this label, which need not be the innermost.
    Break(Label),
    /// Goes on to the next round of the enclosing loop with this label.
    Continue(Label),
    /// Puts the input outside the domain unless the condition holds. `Assert(0)` is an exception.
    Assert(Expression),
    /// Ends the program.
    Exit,
    /// Calls a function.
    Call {
        /// Which.
        function: FunctionId,
        /// One for each parameter.
        arguments: Vec<Expression>,
        /// A different variable for each result.
        results: Vec<VariableId>,
    },
    /// Leaves the function, with its results.
    Return(Vec<Expression>),
    /// Prints a value in decimal.
    PrintNumber(Expression),
    /// Prints a byte. A value that is not from 0 to 255 is outside the domain.
    PrintByte(Expression),
    /// Prints these bytes.
    PrintText(Vec<u8>),
    /// Reads a whole line of exactly this many numbers, at least one.
    ReadLine(Vec<VariableId>),
    /// Loops over items of input. However it is left, all the items are then used up.
    ForInput {
        /// Its name, for jumps.
        label: Label,
        /// The item, which nothing else assigns and only the body reads.
        variable: VariableId,
        /// Which items.
        items: Items,
        /// Runs for each item. It reads no input.
        body: Block,
    },
    /// `for line in sys.stdin`: repeats while any input is left.
    ForLines {
        /// Its name, for jumps.
        label: Label,
        /// The first input that it reads is the line, with a `ReadLine` or a `ForInput` that is
        /// directly in this block and that no jump comes before.
        body: Block,
    },
    /// `$`: skips white space, and reads a number but not what follows it; 0 at the end of input.
    /// The range holds whatever it gives in the domain.
    ReadNumber(VariableId, Range),
    /// `~`: reads a byte; −1 at the end of input. The range holds whatever it gives in the domain.
    ReadByte(VariableId, Range),
}

/// What a `ForInput` goes through. Reading a line at the end of input is an exception.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Items {
    /// `map(int, input().split())`: the numbers on the next line, which may have none.
    LineNumbers,
    /// `input()`: the bytes of the next line, without its newline.
    LineBytes,
    /// The bytes of the next line, and its newline if it has one.
    LineBytesAndEnd,
    /// `map(int, sys.stdin.read().split())`: all the numbers that are left.
    AllNumbers,
    /// `sys.stdin.read()`: all the bytes that are left.
    AllBytes,
}

impl Items {
    /// Whether they are numbers, not bytes.
    pub fn are_numbers(self) -> bool {
        matches!(self, Self::LineNumbers | Self::AllNumbers)
    }

    /// Whether they come from one line, not from all the input.
    pub fn is_one_line(self) -> bool {
        !matches!(self, Self::AllNumbers | Self::AllBytes)
    }
}

impl StatementKind {
    /// The statement that does this, and came from `span`.
    pub fn at(self, span: Span) -> Statement {
        Statement { kind: self, span }
    }
}

/// Lists the expressions of a statement, by shared or by mutable reference.
macro_rules! expressions {
    ($kind:expr, $none:expr) => {{
        use StatementKind::*;
        let (first, second, rest) = match $kind {
            Assign(_, e) | Assert(e) | PrintNumber(e) | PrintByte(e) => (Some(e), None, $none),
            If { condition, .. } | While { condition, .. } => (Some(condition), None, $none),
            Store { index, value, .. } => (Some(index), Some(value), $none),
            For { start, stop, .. } => (Some(start), Some(stop), $none),
            Call { arguments: all, .. } | Return(all) => (None, None, Some(all)),
            _ => (None, None, $none),
        };
        (first.into_iter().chain(second)).chain(rest.into_iter().flatten())
    }};
}

/// Lists the blocks of a statement, by shared or by mutable reference.
macro_rules! blocks {
    ($kind:expr) => {{
        use StatementKind::*;
        let blocks = match $kind {
            If { then, otherwise, .. } => [Some(then), Some(otherwise)],
            While { body, .. }
            | For { body, .. }
            | Labelled { body, .. }
            | ForInput { body, .. }
            | ForLines { body, .. } => [Some(body), None],
            _ => [None, None],
        };
        blocks.into_iter().flatten()
    }};
}

impl Statement {
    /// Its own expressions, not those in its blocks.
    pub fn expressions(&self) -> impl Iterator<Item = &Expression> {
        expressions!(&self.kind, None)
    }

    /// Its own expressions, to change.
    pub fn expressions_mut(&mut self) -> impl Iterator<Item = &mut Expression> {
        expressions!(&mut self.kind, None)
    }

    /// The blocks directly in it.
    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        blocks!(&self.kind)
    }

    /// The blocks directly in it, to change.
    pub fn blocks_mut(&mut self) -> impl Iterator<Item = &mut Block> {
        blocks!(&mut self.kind)
    }

    /// The variables that it assigns itself, not in its blocks or in a function that it calls.
    pub fn targets(&self) -> &[VariableId] {
        use StatementKind::*;
        match &self.kind {
            Assign(variable, _)
            | For { variable, .. }
            | ForInput { variable, .. }
            | ReadNumber(variable, _)
            | ReadByte(variable, _) => std::slice::from_ref(variable),
            Call { results: all, .. } | ReadLine(all) => all,
            _ => &[],
        }
    }

    /// The variables that it assigns itself, to change.
    pub fn targets_mut(&mut self) -> &mut [VariableId] {
        use StatementKind::*;
        match &mut self.kind {
            Assign(variable, _)
            | For { variable, .. }
            | ForInput { variable, .. }
            | ReadNumber(variable, _)
            | ReadByte(variable, _) => std::slice::from_mut(variable),
            Call { results: all, .. } | ReadLine(all) => all,
            _ => &mut [],
        }
    }

    /// Its label, if it is a loop or a labelled block.
    pub fn label(&self) -> Option<Label> {
        use StatementKind::*;
        match self.kind {
            While { label, .. }
            | For { label, .. }
            | Labelled { label, .. }
            | ForInput { label, .. }
            | ForLines { label, .. } => Some(label),
            _ => None,
        }
    }

    /// Whether it is a loop.
    pub fn is_loop(&self) -> bool {
        self.label().is_some() && !matches!(self.kind, StatementKind::Labelled { .. })
    }

    /// For a `Break` or a `Continue`, its label and whether it leaves what that names.
    pub fn jump(&self) -> Option<(Label, bool)> {
        match self.kind {
            StatementKind::Break(label) => Some((label, true)),
            StatementKind::Continue(label) => Some((label, false)),
            _ => None,
        }
    }

    /// Visits each mention of a variable, at any depth, to change it.
    pub fn rename(&mut self, visit: &mut impl FnMut(&mut VariableId)) {
        self.walk_mut(&mut |statement| {
            statement.targets_mut().iter_mut().for_each(&mut *visit);
            for expression in statement.expressions_mut() {
                expression.walk_mut(&mut |node| {
                    if let ExpressionKind::Variable(variable) = &mut node.kind {
                        visit(variable);
                    }
                });
            }
        });
    }

    /// Visits it, and then every statement within it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        self.blocks().flatten().for_each(|inner| inner.walk(visit));
    }

    /// Visits it, and then every statement within it, to change them.
    pub fn walk_mut(&mut self, visit: &mut impl FnMut(&mut Self)) {
        visit(self);
        (self.blocks_mut().flatten()).for_each(|inner| inner.walk_mut(visit));
    }

    /// Whether `test` holds for it or for any statement within it.
    pub fn any(&self, test: &mut impl FnMut(&Self) -> bool) -> bool {
        test(self) || self.blocks().flatten().any(|inner| inner.any(test))
    }
}
