//! Turns a description of the outputs into parts, and each of its columns into a hole.

use oddball_cubically_ir::statements::Binary;

use super::alignment::{Selection, Ties, copies};
use super::{Hole, HoleId, Part, Rounds};
use crate::describe::piece::{Case, Column, Loop, Piece, column, rows};
use crate::solve::Problem;
use crate::term::{Input, Slot, Term};

/// Every term that fits a few rows is run on them all, so a hole may have no more than this.
const MAX_ROWS: usize = 1 << 14;
/// A value is taken not to depend on a variable once so many rows that differ only in that agree.
const AGREEING_ROWS: usize = 6;

/// How the outermost loops run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// They count their rounds from this number, and so do the loops in them.
    Counted(i32),
    /// They go through a range, and print the numbers that pass a test.
    Chosen,
    /// They go through the input's items, and print for each or for those that pass a test.
    Items(Ties),
    /// They print each item several times.
    Copies,
    /// They print for each item what follows from it and from what they printed last.
    Running,
    /// They print from a value that follows from the last, until one fails a test.
    Iterated(Carried),
}

/// The value that goes from one round to the next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Carried {
    Printed,
    /// The product or the sum of all that is yet to be printed, as when a number is taken apart into
    /// its factors or into coins.
    Remainder(Binary),
}

impl Style {
    pub(super) const ALL: [Style; 10] = [
        Style::Items(Ties::Open),
        Style::Items(Ties::Earliest),
        Style::Counted(1),
        Style::Counted(0),
        Style::Chosen,
        Style::Running,
        Style::Copies,
        Style::Iterated(Carried::Printed),
        Style::Iterated(Carried::Remainder(Binary::Multiply)),
        Style::Iterated(Carried::Remainder(Binary::Add)),
    ];
}

/// What can be read at one place in a program.
struct Scope {
    /// For each round of a column, unless the place is not reached in it.
    rounds: Vec<Option<Input>>,
    variables: usize,
    is_in_loop: bool,
    /// The variable of a loop whose rounds were chosen so that it has the values that are printed.
    chosen: Option<usize>,
}

impl Scope {
    /// The same, but reached only where a condition has this value.
    fn where_is(&self, condition: &Column, value: i32) -> Scope {
        let rounds = self.rounds.iter().zip(condition);
        let rounds = rounds.map(|(input, holds)| input.clone().filter(|_| *holds == Some(value)));
        Scope { rounds: rounds.collect(), ..*self }
    }

    /// The values of a column in the rounds that are reached.
    fn rows(&self, column: &Column) -> impl Iterator<Item = (Input, i32)> {
        self.rounds.iter().zip(column).filter_map(|(input, value)| input.clone().zip(*value))
    }

    /// That of a loop's body, given the values of its `N` variables in each round of each row.
    fn inner<const N: usize>(&self, rows: &[Vec<[i32; N]>]) -> Option<Scope> {
        let variables = Some(self.variables + N).filter(|&it| it <= Slot::MAX_ARGUMENTS)?;
        let round = |outer: &Option<Input>, own: &[i32; N]| {
            let mut frame = outer.as_ref()?.frame;
            frame[self.variables..variables].copy_from_slice(own);
            // Input is read once, so no loop in a loop can go through it.
            Some(Input { frame, ..Input::default() })
        };
        let rounds = self
            .rounds
            .iter()
            .zip(rows)
            .flat_map(|(outer, row)| row.iter().map(|own| round(outer, own)));
        Some(Scope { rounds: rounds.collect(), variables, is_in_loop: true, chosen: None })
    }
}

pub(super) struct Builder<'a> {
    style: Style,
    /// What every hole has in common.
    like: &'a Problem,
    pub(super) holes: Vec<Hole>,
}

impl<'a> Builder<'a> {
    pub(super) fn new(style: Style, like: &'a Problem) -> Builder<'a> {
        Builder { style, like, holes: Vec::new() }
    }

    /// The parts that print a round of `body` for each input, unless the style does not suit it.
    pub(super) fn program(
        &mut self,
        body: &[Piece],
        inputs: &[Input],
        variables: usize,
    ) -> Option<Vec<Part>> {
        let loops = body.iter().filter(|piece| matches!(piece, Piece::Loop(_))).count();
        let is_plain = |piece: &Piece| matches!(piece, Piece::Loop(_) | Piece::Text(_));
        let suits = match self.style {
            Style::Counted(first) => loops > 0 || first == 1,
            Style::Chosen => loops == 1,
            Style::Iterated(_) => loops == 1 && !self.like.is_whole,
            Style::Items(_) | Style::Copies | Style::Running => {
                loops == 1 && body.iter().all(is_plain)
            }
        };
        let rounds = inputs.iter().cloned().map(Some).collect();
        suits.then(|| {
            self.parts(body, &Scope { rounds, variables, is_in_loop: false, chosen: None })
        })?
    }

    fn parts(&mut self, mut pieces: &[Piece], scope: &Scope) -> Option<Vec<Part>> {
        let mut parts = Vec::new();
        while let Some(piece) = pieces.split_off_first() {
            match piece {
                Piece::Text(text) => parts.push(Part::Text(text.clone())),
                Piece::Number(column) => {
                    parts.push(Part::Number(self.hole(scope, column, self.like.is_truth)?))
                }
                Piece::Byte(column) => parts.push(Part::Byte(self.hole(scope, column, false)?)),
                Piece::When(case) => {
                    let holds = scope.where_is(&case.condition, 1);
                    let never_then = |other: &&Piece| matches!(other, Piece::When(other) if holds.rows(&other.condition).all(|row| row.1 == 0));
                    let otherwise =
                        pieces.split_off(..pieces.iter().take_while(never_then).count())?;
                    parts.extend(self.branch(case, otherwise, scope)?);
                }
                Piece::Choice(choice) => {
                    let (first, rest) =
                        choice.cases.split_first().filter(|_| choice.is_exclusive)?;
                    let rest = rest.iter().cloned().map(Piece::When);
                    let is_last = (0..scope.rounds.len()).map(|round| {
                        choice.cases.iter().all(|case| case.condition[round] != Some(1))
                    });
                    let last = Piece::When(Case::new(is_last, choice.otherwise.clone()));
                    parts.extend(self.branch(first, &Vec::from_iter(rest.chain([last])), scope)?);
                }
                Piece::Loop(the_loop) => parts.push(self.repeat(the_loop, scope)?),
            }
        }
        Some(parts)
    }

    fn branch(&mut self, case: &Case, otherwise: &[Piece], scope: &Scope) -> Option<Vec<Part>> {
        if scope.rows(&case.condition).all(|row| row.1 == 1) {
            return self.parts(&case.body, scope);
        }
        let test = self.hole(scope, &case.condition, true)?;
        let then = self.parts(&case.body, &scope.where_is(&case.condition, 1))?;
        let otherwise = self.parts(otherwise, &scope.where_is(&case.condition, 0))?;
        Some(vec![Part::If { test, then, otherwise }])
    }

    fn repeat(&mut self, the_loop: &Loop, scope: &Scope) -> Option<Part> {
        let (over, test, inner) = match (self.style, scope.is_in_loop) {
            (Style::Counted(first), _) => self.counted(first, the_loop, scope)?,
            (_, true) => self.counted(0, the_loop, scope)?,
            (Style::Chosen, false) => self.chosen(the_loop, scope)?,
            (Style::Items(ties), false) => self.over_items(ties, the_loop, scope)?,
            (Style::Running, false) => running(the_loop, scope)?,
            (Style::Copies, false) => return self.copies(the_loop, scope),
            (Style::Iterated(carried), false) => self.iterated(carried, the_loop, scope)?,
        };
        let body = self.parts(&the_loop.body, &inner)?;
        Some(Part::Loop { over, test, body, separator: the_loop.separator.clone() })
    }

    fn counted(&mut self, first: i32, the_loop: &Loop, scope: &Scope) -> Option<Heading> {
        let stops = the_loop.counts.iter().map(|&count| first + count as i32);
        let inner = scope.inner(&Vec::from_iter(
            stops.clone().map(|stop| (first..stop).map(|it| [it]).collect()),
        ))?;
        Some((Rounds::Counted(first, self.hole(scope, &column(stops), false)?), None, inner))
    }

    fn chosen(&mut self, the_loop: &Loop, scope: &Scope) -> Option<Heading> {
        let printed = first_column(the_loop)?;
        let values = || printed.iter().flatten().copied();
        let (least, after) = (values().min()?, values().max()?.checked_add(1)?);
        let start = if self.like.is_whole { least } else { least.min(1) };
        let arguments = (0..scope.variables).map(Slot::argument).flat_map(|it| [it.into(), it + 1]);
        let stops = |stop: &Term| {
            let stops = scope.rounds.iter().map(|input| stop.value(input.as_ref()?, 0, &mut 0));
            let stops = stops.collect::<Option<Vec<_>>>()?;
            let fits = stops.iter().zip(&printed).all(|(stop, row)| row.iter().all(|it| it < stop));
            (fits && stops.iter().map(|&stop| (start..stop).len()).sum::<usize>() <= MAX_ROWS)
                .then_some(stops)
        };
        let mut all = arguments.chain(self.like.is_whole.then_some(after.into()));
        let (stops, stop) = all.find_map(|stop: Term| Some((stops(&stop)?, stop)))?;
        let rounds =
            Vec::from_iter(stops.iter().map(|&stop| (start..stop).map(|it| [it]).collect()));
        let (test, inner) =
            self.filtered(&rounds, &Selection::of(&rounds, &printed, Ties::Earliest)?, scope)?;
        Some((Rounds::Below(start, stop), Some(test), inner))
    }

    fn over_items(&mut self, ties: Ties, the_loop: &Loop, scope: &Scope) -> Option<Heading> {
        let lists = scope.rounds.iter().flatten().map(|input| &input.items);
        let rounds = Vec::from_iter(lists.map(|items| numbered(items, items)));
        let lacks =
            |count| rounds.iter().zip(&the_loop.counts).all(|it| it.0.len() == it.1 + count);
        if lacks(0) {
            return Some((Rounds::Items, None, scope.inner(&rounds)?));
        }
        // Differences and their like come from each item but the first.
        let after_first = || column(rounds.iter().flatten().map(|&[_, at, _]| (at > 0).into()));
        let printed = first_column(the_loop).and_then(|it| Selection::of(&rounds, &it, ties));
        let is_kept = printed.or_else(|| lacks(1).then(|| Selection::exactly(after_first())))?;
        let (test, inner) = self.filtered(&rounds, &is_kept, scope)?;
        Some((Rounds::Items, Some(test), inner))
    }

    /// A loop over the items, with one in it over each item's copies.
    fn copies(&mut self, the_loop: &Loop, scope: &Scope) -> Option<Part> {
        let lists = || scope.rounds.iter().flatten().map(|input| &input.items);
        let counts = lists().zip(first_column(the_loop)?).map(|(items, row)| copies(items, &row));
        let counts = counts.collect::<Option<Vec<_>>>()?.concat();
        counts.iter().any(|&count| count > 1).then_some(())?;
        let inner = scope.inner(&Vec::from_iter(lists().map(|items| numbered(items, items))))?;
        let body = vec![self.repeat(&Loop { counts, ..the_loop.clone() }, &inner)?];
        Some(Part::Loop {
            over: Rounds::Items,
            test: None,
            body,
            separator: the_loop.separator.clone(),
        })
    }

    fn iterated(&mut self, carried: Carried, the_loop: &Loop, scope: &Scope) -> Option<Heading> {
        let mut values = first_column(the_loop)?;
        if let Carried::Remainder(operator) = carried {
            for (row, input) in values.iter_mut().zip(&scope.rounds) {
                for at in (1..row.len()).rev() {
                    row[at - 1] = operator.apply(row[at - 1], row[at])?;
                }
                input.as_ref()?.frame[..scope.variables].contains(row.first()?).then_some(())?;
            }
        }
        let firsts = values.iter().map(|row| row.first().copied()).collect::<Option<Vec<_>>>()?;
        let nexts = values.iter().flat_map(|row| row[1..].iter().copied().map(Some).chain([None]));
        let nexts = Column::from_iter(nexts);
        let rounds = values.iter().map(|row| row.iter().map(|&value| [value]).collect());
        let inner = scope.inner(&Vec::from_iter(rounds))?;
        let over = Rounds::Iterated {
            first: self.hole(scope, &column(firsts), false)?,
            goes_on: self.hole(
                &inner,
                &column(nexts.iter().map(|it| it.is_some().into())),
                true,
            )?,
            next: self.hole(&inner, &nexts, false)?,
        };
        Some((over, None, Scope { chosen: Some(scope.variables), ..inner }))
    }

    /// The test that keeps some rounds, and the scope of those.
    fn filtered<const N: usize>(
        &mut self,
        rounds: &[Vec<[i32; N]>],
        Selection { chosen: is_kept, certain }: &Selection,
        scope: &Scope,
    ) -> Option<(HoleId, Scope)> {
        let all = scope.inner(rounds)?;
        let test = self.hole(&all, certain, true).filter(|_| is_kept.contains(&Some(0)))?;
        let mut kept = Scope { chosen: Some(scope.variables), ..all.where_is(is_kept, 1) };
        kept.rounds.retain(Option::is_some);
        Some((test, kept))
    }

    /// There is none if the variables do not settle the value.
    fn hole(&mut self, scope: &Scope, column: &Column, is_truth: bool) -> Option<HoleId> {
        let rows = Some(Vec::from_iter(scope.rows(column))).filter(|it| it.len() <= MAX_ROWS)?;
        let is_implied =
            scope.chosen.is_some_and(|at| rows.iter().all(|row| row.0.frame[at] == row.1));
        let with = |arguments: Vec<usize>| {
            let row = |(input, value): &(Input, i32)| {
                let own = Input::of(&Vec::from_iter(arguments.iter().map(|&at| input.frame[at])));
                (Input { items: input.items.clone(), ..own }, *value)
            };
            let like = Problem { arguments: arguments.len(), is_truth, ..self.like.clone() };
            Some(Hole {
                problem: like.with_rows(rows.iter().map(row))?.with_likely_constants(),
                arguments,
                is_implied,
            })
        };
        let whole = with((0..scope.variables).collect())?;
        let variables = (0..scope.variables).rev().filter(|_| scope.is_in_loop);
        let pairs =
            variables.clone().flat_map(|last| (0..last).map(move |first| vec![first, last]));
        let mut fewer = variables.map(|only| vec![only]).chain(pairs).filter_map(with);
        let fewer = fewer.find(|hole| hole.problem.len() + AGREEING_ROWS <= whole.problem.len());
        self.holes.push(fewer.unwrap_or(whole));
        Some(self.holes.len() - 1)
    }
}

/// What a loop goes through, the test of each round, and the scope of its body.
type Heading = (Rounds, Option<HoleId>, Scope);

fn running(the_loop: &Loop, scope: &Scope) -> Option<Heading> {
    let lists = scope.rounds.iter().flatten().zip(first_column(the_loop)?);
    let rounds = lists.map(|(Input { items, .. }, printed)| {
        (items.len() == printed.len()).then(|| numbered(items, &printed))
    });
    Some((Rounds::Running, None, scope.inner(&rounds.collect::<Option<Vec<_>>>()?)?))
}

/// Each item with its place, and with what `values` has for the place before.
fn numbered(items: &[i32], values: &[i32]) -> Vec<[i32; 3]> {
    let before = [0].into_iter().chain(values.iter().copied());
    items.iter().zip(0..).zip(before).map(|((&item, at), last)| [item, at, last]).collect()
}

/// The first number or byte that each round prints, row by row.
fn first_column(the_loop: &Loop) -> Option<Vec<Vec<i32>>> {
    let first = the_loop.body.iter().find_map(|piece| match piece {
        Piece::Number(column) | Piece::Byte(column) => Some(column),
        _ => None,
    });
    rows(&the_loop.counts, first?).map(|row| row.iter().copied().collect()).collect()
}
