//! Brings the values that a piece needs into the notepad.

use std::cell::Cell;
use std::rc::Rc;

use oddball_cubically::language::Operator;
use oddball_cubically_ir::commands::Variable;
use oddball_cubically_rules::describe::piece::{Column, rows};
use oddball_cubically_rules::gcd;

use super::addition;
use super::source::Source;
use crate::search::computed::formula::{Demand, Formula};
use crate::target::cost::BYTE;

/// How many running totals may feed each other. Each adds one to the degree of a polynomial.
const MAX_TOTALS: usize = 5;
/// A running total fits any few numbers, so it needs a row with this many differences.
const MIN_DIFFERENCES: usize = 3;
/// No loop is worth more work than this, which is done without a pause.
const MAX_WORK: u64 = 1_000_000;
/// A load and a store each take two bytes.
const VARIABLE_PRICE: i32 = 2 * BYTE;
/// The work of one search for a formula, apart from its rounds, and how many of those make a state.
const FORMULA_WORK: u64 = 60;
const ROUNDS_IN_STATE: u64 = 3;

/// What the commands start with.
#[derive(Clone)]
pub(in crate::search::computed) struct Setting {
    /// The variables that it may use.
    pub(in crate::search::computed) names: Vec<Variable>,
    /// The notepad, if nothing has run before, so that those variables are 0 too.
    pub(in crate::search::computed) untouched: Option<i32>,
    /// Whether each byte can be printed without clobbering the notepad.
    pub(in crate::search::computed) keeps_notepad: [bool; 256],
    /// The steps that a run may take.
    pub(in crate::search::computed) max_steps: u64,
}

/// A variable, and what it holds in each round.
#[derive(Clone)]
pub(super) struct Stored {
    pub(super) name: Variable,
    pub(super) values: Rc<[i32]>,
    /// Until it is read, the store that it needs is not written.
    pub(super) is_read: bool,
}

/// Code for the rounds of one loop, and what is known after it. Outside any loop there is one round.
#[derive(Clone)]
pub(in crate::search::computed) struct Lowering<'a> {
    pub(in crate::search::computed) source: Source,
    pub(super) setting: &'a Setting,
    pub(super) work: &'a Cell<u64>,
    /// The rounds in each row.
    pub(super) counts: &'a [usize],
    pub(super) notepad: Option<Rc<[i32]>>,
    pub(super) stored: Vec<Stored>,
    /// Variables that must be set before the loop, with their values for each row.
    pub(super) firsts: Vec<(Variable, Column)>,
    /// How many of the setting's variables are taken.
    pub(super) taken: usize,
    /// Whether the code runs in every round, and not under a skip.
    pub(super) always_runs: bool,
    /// The steps that further counting loops may take.
    pub(super) steps_left: u64,
}

impl<'a> Lowering<'a> {
    /// A lowering outside any loop. It adds what it does to `work`.
    pub(in crate::search::computed) fn new(
        setting: &'a Setting,
        work: &'a Cell<u64>,
    ) -> Lowering<'a> {
        Lowering {
            source: Source::default(),
            setting,
            work,
            counts: &[1],
            notepad: setting.untouched.map(|notepad| [notepad].into()),
            stored: Vec::new(),
            firsts: Vec::new(),
            taken: 0,
            always_runs: true,
            steps_left: setting.max_steps,
        }
    }

    pub(super) fn has_work_left(&self) -> bool {
        self.work.get() < MAX_WORK
    }

    pub(super) fn new_variable(&mut self) -> Option<Variable> {
        self.taken += 1;
        self.setting.names.get(self.taken - 1).copied()
    }

    pub(in crate::search::computed) fn print(&mut self, text: &[u8]) {
        self.source.append(&Source::printing(text));
        // Relying on the notepad after such a text would only make the compiler save it.
        if text.iter().any(|&byte| !self.setting.keeps_notepad[usize::from(byte)]) {
            self.notepad = None;
        }
    }

    /// The cheapest formula for a column, from the notepad or from a variable.
    pub(super) fn cheapest(&self, wanted: &Column, demand: Demand) -> Option<Route> {
        let route = |variable, inputs: &Rc<[i32]>, price| {
            let formula = self.formula(inputs, wanted, demand)?;
            Some(Route {
                variable,
                inputs: inputs.clone(),
                price: price + formula.price(),
                formula,
            })
        };
        let mut best = match &self.notepad {
            Some(values) => route(None, values, 0),
            None => constant(wanted),
        };
        for (index, stored) in self.stored.iter().enumerate().rev() {
            let price = if stored.is_read { VARIABLE_PRICE } else { 2 * VARIABLE_PRICE };
            if best.as_ref().is_none_or(|best| best.price > price) {
                let routes = best.into_iter().chain(route(Some(index), &stored.values, price));
                best = routes.min_by_key(|route| route.price);
            }
        }
        best
    }

    pub(super) fn follow(&mut self, route: Route) {
        if let Some(stored) = route.variable.map(|index| &mut self.stored[index]) {
            stored.is_read = true;
            self.source.load(stored.name);
        }
        self.source.formula(&route.formula, &route.inputs);
        self.notepad = Some(route.inputs.iter().map(|&input| route.formula.apply(input)).collect());
    }

    /// Leaves a column's values in the notepad.
    pub(super) fn compute(&mut self, wanted: &Column) -> Option<()> {
        self.compute_within(wanted, if self.always_runs { MAX_TOTALS } else { 0 })
    }

    fn compute_within(&mut self, wanted: &Column, totals: usize) -> Option<()> {
        match self.cheapest(wanted, Demand::Equal) {
            Some(route) => self.follow(route),
            None => {
                let totals = totals.checked_sub(1)?;
                if self.prepare(wanted, Demand::Equal).is_none() {
                    return self.add_up(wanted, totals);
                }
                self.follow(self.cheapest(wanted, Demand::Equal)?);
            }
        }
        Some(())
    }

    pub(super) fn formula(
        &self,
        inputs: &[i32],
        wanted: &Column,
        demand: Demand,
    ) -> Option<Formula> {
        self.work.set(self.work.get() + FORMULA_WORK + inputs.len() as u64 / ROUNDS_IN_STATE);
        (self.has_work_left()).then(|| Formula::find(inputs, wanted, demand))?
    }

    /// Keeps a running total in a variable, and adds each round's difference to it.
    pub(super) fn add_up(&mut self, wanted: &Column, totals: usize) -> Option<()> {
        let mut differences = Column::new();
        for row in rows(self.counts, wanted).filter(|row| !row.is_empty()) {
            differences.push(None);
            differences.extend(row.windows(2).map(|pair| pair[1]?.checked_sub(pair[0]?)));
        }
        let is_long = |row: &[Option<i32>]| row.iter().flatten().count() >= MIN_DIFFERENCES;
        rows(self.counts, &differences).any(is_long).then_some(())?;
        let name = self.new_variable()?;
        let added: Vec<_> = if let Some(difference) = only_value(&differences) {
            self.source.append(&addition::change(name, difference));
            vec![difference; wanted.len()]
        } else {
            let common = differences.iter().flatten().fold(0, |all, &it| gcd(all, it.into()));
            let factor = i32::try_from(common).ok()?;
            self.compute_within(
                &differences.iter().map(|it| Some((*it)? / factor)).collect(),
                totals,
            )?;
            let values = self.notepad.clone()?;
            self.source.append(&addition::add(name, factor, &values, &mut self.steps_left)?);
            self.source.load(name);
            values.iter().map(|value| value.wrapping_mul(factor)).collect()
        };
        let (mut firsts, mut values) = (Column::new(), Vec::new());
        for (added, wanted) in rows(self.counts, &added).zip(rows(self.counts, wanted)) {
            let sums = added.iter().scan(0i32, |sum, &more| {
                *sum = sum.wrapping_add(more);
                Some(*sum)
            });
            let first =
                sums.clone().zip(wanted).find_map(|(sum, it)| Some((*it)?.wrapping_sub(sum)));
            values.extend(sums.map(|sum| sum.wrapping_add(first.unwrap_or(0))));
            firsts.push(first);
        }
        values
            .iter()
            .zip(wanted)
            .all(|(&value, it)| it.is_none_or(|it| it == value))
            .then_some(())?;
        self.firsts.push((name, firsts));
        self.stored.push(Stored { name, values: values[..].into(), is_read: true });
        self.notepad = Some(values.into());
        Some(())
    }
}

/// A way to get a column into the notepad.
pub(super) struct Route {
    /// The place in [`Lowering::stored`] of the variable that it loads first.
    variable: Option<usize>,
    inputs: Rc<[i32]>,
    formula: Formula,
    pub(super) price: i32,
}

/// The route that needs nothing to be known, for a column that does not change.
fn constant(wanted: &Column) -> Option<Route> {
    let formula = Formula::of(Operator::Set, only_value(wanted)?);
    Some(Route {
        variable: None,
        inputs: vec![0; wanted.len()].into(),
        price: formula.price(),
        formula,
    })
}

/// The value of a column that has no other.
pub(super) fn only_value(column: &Column) -> Option<i32> {
    let mut values = column.iter().flatten();
    values.next().copied().filter(|first| values.all(|value| value == first))
}
