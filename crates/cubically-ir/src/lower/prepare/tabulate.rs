//! Follows every value of a small variable, such as a byte of input, through the code after it.
//!
//! That gives exact ranges where intervals cannot, and shows which values each condition holds for.

use rustc_hash::FxHashMap;

use super::tests_by_arithmetic::shortest_test;
use crate::lower::ranged::{holds, variable};
use crate::range::Range;
use crate::statements::{
    Block, Effects, Expression, ExpressionKind, Place, Program, Statement, StatementKind,
    VariableId,
};

/// Enough for a byte and the end of input.
const MOST_ROWS: u64 = 257;
/// The tests that are searched for in one program. Each takes about a millisecond.
const MOST_SEARCHES: u32 = 50;
/// The most variables that are followed at once.
const MOST_COLUMNS: usize = 8;

/// A value for each row, or none where that would be outside the domain.
type Column = Vec<Option<i32>>;

/// What some variables hold for each value of `base`.
#[derive(Clone, Default)]
struct Table {
    base: Option<(VariableId, Range)>,
    /// The rows that can be here.
    reached: Vec<bool>,
    columns: FxHashMap<VariableId, Column>,
}

pub(super) fn simplify(program: &mut Program) {
    let mut pass = Pass { effects: Effects::new(program), searches: MOST_SEARCHES };
    program.bodies_mut().for_each(|body| pass.block(body, &mut Table::default()));
}

impl Table {
    fn new(base: VariableId, range: Range) -> Table {
        if !(2..=MOST_ROWS).contains(&range.count()) {
            return Table::default();
        }
        let values: Column = (range.low..=range.high).map(Some).collect();
        let reached = vec![true; values.len()];
        Table {
            base: Some((base, range)),
            reached,
            columns: [(base, values)].into_iter().collect(),
        }
    }

    fn forget(&mut self, which: impl Fn(VariableId) -> bool) {
        self.columns.retain(|&variable, _| !which(variable));
        if self.base.is_some_and(|base| which(base.0)) {
            *self = Table::default();
        }
    }

    fn column(&self, expression: &Expression) -> Option<Column> {
        let mut is_known = self.base.is_some();
        expression.walk(&mut |node| match node.kind {
            ExpressionKind::Variable(variable) => is_known &= self.columns.contains_key(&variable),
            ExpressionKind::Cell(..) | ExpressionKind::Entry(..) => is_known = false,
            _ => {}
        });
        let value = |row: usize| {
            self.reached[row].then_some(())?;
            expression.evaluate(&|variable| self.columns[&variable][row])
        };
        is_known.then(|| (0..self.reached.len()).map(value).collect())
    }

    /// The table where a condition with this column holds, and where it does not.
    fn split(&self, condition: Option<&Column>) -> [Table; 2] {
        [true, false].map(|wanted| {
            let mut table = self.clone();
            for (reached, value) in table.reached.iter_mut().zip(condition.into_iter().flatten()) {
                *reached &= value.is_some_and(|value| (value != 0) == wanted);
            }
            table
        })
    }

    /// What is known where two paths meet.
    fn join(mut self, other: Table) -> Table {
        if self.base != other.base {
            return Table::default();
        }
        self.columns.retain(|variable, column| {
            let Some(theirs) = other.columns.get(variable) else { return false };
            (0..column.len()).filter(|&row| other.reached[row]).all(|row| {
                let mine = std::mem::replace(&mut column[row], theirs[row]);
                !self.reached[row] || mine == theirs[row]
            })
        });
        self.reached.iter_mut().zip(other.reached).for_each(|(mine, theirs)| *mine |= theirs);
        self
    }
}

struct Pass {
    effects: Effects,
    searches: u32,
}

impl Pass {
    fn block(&mut self, block: &mut Block, table: &mut Table) {
        block.iter_mut().for_each(|statement| self.statement(statement, table));
    }

    fn statement(&mut self, statement: &mut Statement, table: &mut Table) {
        use StatementKind::*;
        match &mut statement.kind {
            ReadNumber(variable, range) | ReadByte(variable, range) => {
                *table = Table::new(*variable, *range)
            }
            Assign(variable, value) => {
                let column = self.expression(value, table);
                table.forget(|other| other == *variable);
                match column {
                    _ if table.base.is_none() => *table = Table::new(*variable, value.range),
                    Some(column) if table.columns.len() < MOST_COLUMNS => {
                        _ = table.columns.insert(*variable, column)
                    }
                    _ => {}
                }
            }
            If { condition, then, otherwise } => {
                let [mut a, mut b] = table.split(self.expression(condition, table).as_ref());
                self.block(then, &mut a);
                self.block(otherwise, &mut b);
                let leaves = |block: &Block| {
                    matches!(
                        block.last().map(|last| &last.kind),
                        Some(Break(_) | Continue(_) | Return(_) | Exit)
                    )
                };
                *table = match (leaves(then), leaves(otherwise)) {
                    (true, _) => b,
                    (_, true) => a,
                    _ => a.join(b),
                };
            }
            _ => {
                if table.base.is_some() {
                    let effect = self.effects.of(std::slice::from_ref(statement));
                    table.forget(|variable| effect.may_write(Place::Variable(variable)));
                }
                statement
                    .expressions_mut()
                    .for_each(|expression| _ = self.expression(expression, table));
                statement.blocks_mut().for_each(|block| self.block(block, &mut table.clone()));
            }
        }
    }

    /// Narrows its ranges and shortens its tests. It gives the column, if that is known.
    fn expression(&mut self, expression: &mut Expression, table: &Table) -> Option<Column> {
        let (base, range) = table.base?;
        let column = table.column(expression);
        if let Some(column) = &column {
            let values = column.iter().flatten().map(|&value| Range::only(value));
            expression.range = expression.range.meet(values.fold(Range::EMPTY, Range::join));
            if expression.range == Range::BOOLEAN
                && self.searches > 0
                && is_involved(expression, base)
            {
                self.searches -= 1;
                let rows = (range.low..=range.high).zip(column);
                let rows: Vec<_> =
                    rows.filter_map(|(x, value)| Some((x, (*value)? != 0))).collect();
                let reached =
                    rows.iter().fold(Range::EMPTY, |all, row| all.join(Range::only(row.0)));
                if let Some(test) = shortest_test(&variable(base, reached), &rows) {
                    *expression = test;
                    return Some(column.clone());
                }
            }
        }
        if let ExpressionKind::Select(condition, a, b) = &mut expression.kind {
            let tables = table.split(self.expression(condition, table).as_ref());
            [&mut *a, &mut *b]
                .into_iter()
                .zip(&tables)
                .for_each(|(arm, table)| _ = self.expression(arm, table));
            if let Some(holds) = holds(condition) {
                *expression = (**if holds { a } else { b }).clone();
            }
        } else {
            expression.operands_mut().for_each(|operand| _ = self.expression(operand, table));
        }
        column
    }
}

/// Whether a condition has several comparisons, and so may be longer than a test by arithmetic.
fn is_involved(condition: &Expression, base: VariableId) -> bool {
    let (mut comparisons, mut is_derived) = (0, false);
    condition.walk(&mut |node| match node.kind {
        ExpressionKind::Binary(operator, ..) if operator.compares() => comparisons += 1,
        ExpressionKind::Variable(variable) => is_derived |= variable != base,
        _ => {}
    });
    comparisons + u32::from(is_derived) > 2
}
