//! Writes a loop, in each of the ways in which it can count and end.

use std::rc::Rc;

use oddball_cubically::language::Operator;
use oddball_cubically_ir::commands::Variable;
use oddball_cubically_rules::describe::piece::{Column, Loop, Piece, column, rows};

use super::counter::{Counter, counters};
use super::lowering::{Lowering, Stored, only_value};
use super::source::Source;
use crate::target::cost::BYTE;

/// The dearest body of a repeat, with its inner repeats written out. It compiles to about the 1,000
/// bytes of UTF-8 that the C interpreter has room for.
const MAX_REPEATED_PRICE: i32 = 6500;
/// The C interpreter takes quadratic time to write a repeat out.
const MAX_REPEATS: usize = 10_000;
/// An inner loop that has been written stops at this much work, to leave some for the outer one.
const INNER_WORK: u64 = 400_000;
/// How many schemes for an inner loop are tried again under each scheme for the outer one.
const SHORTLIST: usize = 5;
/// A counter whose first scheme is this much dearer than another's is not tried further.
const MAX_LAG: i32 = 8 * BYTE;
/// The most places in a body at which the counter may move on.
const MAX_PLACES: usize = 5;

/// One way to write a loop.
#[derive(Clone)]
struct Scheme {
    counter: Option<Counter>,
    /// How many pieces come before the counter moves on.
    advances_after: usize,
    ending: Ending,
    separating: Separating,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    /// A second counter counts the rounds down: `(↔ⓐ…↔ⓐ-#1)6`.
    Countdown,
    /// The counter comes to 0: `(…)6`.
    AtZero,
    /// `[…]n`.
    Repeat,
}

/// How the separator is kept from the ends of a row.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Separating {
    /// It is printed if the loop's own test says to go on.
    WithEnding,
    /// A test of its own comes first in the round, or last.
    First,
    Last,
}

/// The schemes for one counter. If the first cannot be written, nor can the others.
struct Schemes(Vec<Scheme>);

/// The schemes for each counter.
fn schemes(the_loop: &Loop) -> Vec<Schemes> {
    use Separating::*;
    let body = &the_loop.body;
    let computed = (1..body.len()).filter(|&at| !matches!(body[at], Piece::Text(_)));
    let places: Vec<_> = [body.len(), 0].into_iter().chain(computed).take(MAX_PLACES).collect();
    let endings: &[_] = match the_loop.separator[..] {
        [] => &[
            (Ending::Countdown, WithEnding),
            (Ending::AtZero, WithEnding),
            (Ending::Repeat, WithEnding),
        ],
        _ => &[
            (Ending::Countdown, WithEnding),
            (Ending::AtZero, WithEnding),
            (Ending::Repeat, First),
            (Ending::Repeat, Last),
        ],
    };
    let of_counter = |counter: Counter| {
        let pairs =
            places.iter().flat_map(|&place| endings.iter().map(move |&ending| (place, ending)));
        let schemes = pairs.map(|(advances_after, (ending, separating))| Scheme {
            counter: Some(counter.clone()),
            advances_after,
            ending,
            separating,
        });
        Schemes(schemes.collect())
    };
    let uncounted =
        Scheme { counter: None, advances_after: 0, ending: Ending::Repeat, separating: First };
    let mut all: Vec<_> = counters(the_loop).into_iter().map(of_counter).collect();
    // An inner loop often needs no counter, and may run out of work before it has tried them all.
    all.insert(if the_loop.counts.len() > 1 { 0 } else { all.len() }, Schemes(vec![uncounted]));
    all
}

/// For each inner loop that has been met, the schemes that wrote it best.
type Shortlists<'a> = Vec<(&'a Loop, Vec<Scheme>)>;

impl<'a> Lowering<'a> {
    /// The sources that end with a loop. It stops once it has one and has done `budget` work.
    pub(in crate::search::computed) fn with_loop(
        &self,
        the_loop: &'a Loop,
        budget: u64,
    ) -> Vec<Source> {
        let written = self.try_counters(the_loop, budget, &mut Shortlists::new());
        written.into_iter().map(|(lowering, _)| lowering.source).collect()
    }

    /// Writes a loop with one counter after another, until it has some code and has done `budget`
    /// work.
    fn try_counters(
        &self,
        the_loop: &'a Loop,
        budget: u64,
        shortlists: &mut Shortlists<'a>,
    ) -> Vec<(Lowering<'a>, Scheme)> {
        let (until, mut least, mut written) = (self.work.get() + budget, i32::MAX, Vec::new());
        for schemes in schemes(the_loop) {
            written.extend(self.try_schemes(the_loop, &schemes, &mut least, shortlists));
            if !written.is_empty() && self.work.get() >= until {
                break;
            }
        }
        written
    }

    /// `least` is the least price that any counter's first scheme has had.
    fn try_schemes(
        &self,
        the_loop: &'a Loop,
        schemes: &Schemes,
        least: &mut i32,
        shortlists: &mut Shortlists<'a>,
    ) -> Vec<(Lowering<'a>, Scheme)> {
        let mut written =
            schemes.0.iter().map(|it| Some((self.after(the_loop, it, shortlists)?, it.clone())));
        let Some(first) = written.next().flatten() else { return Vec::new() };
        *least = first.0.source.price.min(*least);
        if first.0.source.price > *least + MAX_LAG {
            return vec![first];
        }
        [first].into_iter().chain(written.flatten()).collect()
    }

    /// Writes an inner loop in the cheapest way.
    fn inner_loop(&mut self, inner: &'a Loop, shortlists: &mut Shortlists<'a>) -> Option<()> {
        let listed = shortlists.iter().find(|(other, _)| std::ptr::eq(*other, inner));
        let best = if let Some(list) = listed.map(|(_, list)| list.clone()) {
            let written = list.iter().filter_map(|scheme| self.after(inner, scheme, shortlists));
            written.min_by_key(|lowering| lowering.source.price)
        } else {
            let mut written = self.try_counters(inner, INNER_WORK, shortlists);
            written.sort_by_key(|(lowering, _)| lowering.source.price);
            let (writers, list): (Vec<_>, _) = written.into_iter().take(SHORTLIST).unzip();
            shortlists.push((inner, list));
            writers.into_iter().next()
        };
        *self = best?;
        Some(())
    }

    fn after(
        &self,
        the_loop: &'a Loop,
        scheme: &Scheme,
        shortlists: &mut Shortlists<'a>,
    ) -> Option<Lowering<'a>> {
        (self.has_work_left() && scheme.can_end(the_loop)).then_some(())?;
        let in_each_round = |stored: &Stored| {
            let values = the_loop.rounds().map(|(row, _)| stored.values[row]).collect();
            Stored { values, ..*stored }
        };
        let mut inner = Lowering {
            source: Source::default(),
            counts: &the_loop.counts,
            notepad: None,
            stored: self.stored.iter().map(in_each_round).collect(),
            firsts: Vec::new(),
            always_runs: true,
            ..*self
        };
        inner.round(the_loop, scheme, shortlists)?;
        let mut outer =
            Lowering { taken: inner.taken, steps_left: inner.steps_left, ..self.clone() };
        outer
            .stored
            .iter_mut()
            .zip(&inner.stored)
            .for_each(|(ours, its)| ours.is_read = its.is_read);
        for (name, firsts) in &inner.firsts {
            outer.set(*name, firsts)?;
        }
        outer.enclose(the_loop, scheme, inner.source)?;
        Some(outer)
    }

    /// Writes one round, from the counter in the notepad to the next.
    fn round(
        &mut self,
        the_loop: &'a Loop,
        scheme: &Scheme,
        shortlists: &mut Shortlists<'a>,
    ) -> Option<()> {
        let write_loop =
            &mut |lowering: &mut Lowering<'a>, inner| lowering.inner_loop(inner, shortlists);
        let separate = |lowering: &mut Lowering<'a>, side: Separating| {
            if scheme.separating != side || the_loop.separator.is_empty() {
                return Some(());
            }
            let end =
                |row: usize| if side == Separating::First { 0 } else { the_loop.counts[row] - 1 };
            let condition =
                column(the_loop.rounds().map(|(row, place)| i32::from(place != end(row))));
            lowering.when(&condition, |lowering| {
                lowering.print(&the_loop.separator);
                Some(())
            })
        };
        let Some(counter) = &scheme.counter else {
            separate(self, Separating::First)?;
            return self.pieces(&the_loop.body, write_loop);
        };
        let (name, next) = (self.new_variable()?, column(counter.after.iter().copied()));
        let (early, late) = the_loop.body.split_at(scheme.advances_after);
        self.with_counter(name, &counter.before, |lowering| {
            separate(lowering, Separating::First)?;
            lowering.pieces(early, write_loop)?;
            lowering.advance(counter, &next)
        })?;
        self.with_counter(name, &counter.after, |lowering| {
            lowering.pieces(late, write_loop)?;
            separate(lowering, Separating::Last)?;
            lowering.compute(&next)
        })
    }

    /// Writes code that starts with `values` in the notepad, and stores them first if it must.
    fn with_counter(
        &mut self,
        name: Variable,
        values: &Rc<[i32]>,
        code: impl FnOnce(&mut Self) -> Option<()>,
    ) -> Option<()> {
        let (before, index) = (std::mem::take(&mut self.source), self.stored.len());
        self.notepad = Some(values.clone());
        self.stored.push(Stored { name, values: values.clone(), is_read: false });
        code(self)?;
        let written = std::mem::replace(&mut self.source, before);
        if self.stored.remove(index).is_read {
            self.source.store(name);
        }
        self.source.append(&written);
        Some(())
    }

    fn advance(&mut self, counter: &Counter, next: &Column) -> Option<()> {
        let Some(recurrence) = &counter.recurrence else { return self.compute(next) };
        self.compute(&column(counter.before.iter().copied()))?;
        let mut earlier = Vec::new();
        for &term in recurrence.earlier_terms() {
            let name = self.new_variable()?;
            earlier.push(name);
            self.firsts.push((name, vec![Some(term)]));
        }
        let newest = self.new_variable()?;
        self.source.append(&recurrence.advance(&earlier, newest, &mut self.steps_left)?);
        Some(())
    }

    /// Gives a variable that has not been used before a value in each round.
    fn set(&mut self, name: Variable, values: &Column) -> Option<()> {
        let is_zero =
            self.setting.untouched.is_some() && self.counts == [1] && only_value(values) == Some(0);
        if !is_zero {
            self.compute(values)?;
            self.source.store(name);
        }
        Some(())
    }

    /// Starts the counter, and writes the loop round `body`.
    fn enclose(&mut self, the_loop: &Loop, scheme: &Scheme, mut body: Source) -> Option<()> {
        let (counts, counter) = (&the_loop.counts, scheme.counter.as_ref());
        let firsts = counter
            .map(|it| Vec::from_iter(rows(counts, &it.before).map(|row| row.first().copied())));
        match scheme.ending {
            Ending::Repeat => {
                (body.written_out <= MAX_REPEATED_PRICE).then_some(())?;
                if let Some(firsts) = firsts {
                    self.compute(&firsts)?;
                }
                self.source.repeat(&body, counts[0]);
                self.notepad = counter
                    .map(|it| rows(counts, &it.after).map(|row| row[row.len() - 1]).collect());
                return Some(());
            }
            Ending::AtZero => {
                self.compute(&column(firsts?.iter().map(|first| first.unwrap_or(0))))?
            }
            Ending::Countdown => {
                let name = self.new_variable()?;
                self.set(name, &firsts?)?;
                self.compute(&the_loop.count_column())?;
                let round = std::mem::take(&mut body);
                body.swap(name);
                body.append(&round);
                body.swap(name);
                body.call(Operator::Add, -1);
            }
        }
        if !the_loop.separator.is_empty() {
            body.skip(true, &Source::printing(&the_loop.separator));
        }
        let mut whole = Source::default();
        whole.until_zero(&body);
        match counts.contains(&0) {
            true => self.source.skip(true, &whole),
            false => self.source.append(&whole),
        }
        self.notepad = Some(vec![0; counts.len()].into());
        Some(())
    }
}

impl Scheme {
    fn can_end(&self, the_loop: &Loop) -> bool {
        let counts = &the_loop.counts;
        match self.ending {
            Ending::Countdown => true,
            Ending::AtZero => self.counter.as_ref().is_some_and(|counter| {
                let mut rounds = the_loop.rounds().zip(counter.before.iter().zip(&*counter.after));
                rounds.all(|((row, place), (&before, &after))| {
                    before != 0 && (after == 0) == (place + 1 == counts[row])
                })
            }),
            Ending::Repeat => {
                (1..=MAX_REPEATS).contains(&counts[0]) && counts.iter().all(|&it| it == counts[0])
            }
        }
    }
}
