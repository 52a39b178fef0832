//! The race between templates, by successive halving.
//!
//! Each round of the compiler is wider than the last, and takes about three times the work. Every
//! round gets the same work in all, so only the best third of the templates go on from each.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::write::{BYTE, Source};
use crate::codegen::Drafts;
use crate::run::judge::Judge;
use crate::run::task::{Meter, Stage};
use crate::spec::start::Start;
use oddball_cubically_ir::commands::Commands;

/// About how many times as much work a round takes as the one before.
const GROWTH: u64 = 3;
/// A node of a template's beam costs about this many times the work of a node of a text's. So from
/// the width that is a moment's work on, a template's grows that much more slowly.
const COST_OF_NODE: usize = 64;
const CHEAP_WIDTH: usize = 32;
/// About the work of a template's first pass, for each byte that it gives.
const FIRST_WORK: u64 = 200;
/// How far a template may lag the best answer, in percent: by its estimate, after one round, after
/// two, and from then on. A short program may lag by a few bytes more.
const MAX_LAGS: [usize; 4] = [100, 40, 20, 10];
const MAX_LAG_BYTES: usize = 4;
/// A template is given up, even within a round, if one waits whose estimate is below this percentage
/// of its own. The first to be written are often poor, and their rounds long.
const OUTCLASSED_PERCENT: usize = 75;
/// Once this many templates in a row have been given up after one round, only one with a lower
/// estimate than all before it is entered.
const MAX_FAILURES: usize = 4;

/// The templates that wait to be entered. More may come while the race is on.
#[derive(Default)]
pub(super) struct Entries(Mutex<Queue>);

#[derive(Default)]
struct Queue {
    /// Each template's estimate in bytes, and its commands.
    waiting: Vec<(usize, Commands)>,
    is_closed: bool,
}

impl Entries {
    pub(super) fn add(&self, draft: Source) {
        self.lock().waiting.push(((draft.shared_price() / BYTE) as usize, draft.commands));
    }

    /// Says that no more will come.
    pub(super) fn close(&self) {
        self.lock().is_closed = true;
    }

    fn is_open(&self) -> bool {
        !self.lock().is_closed
    }

    fn has_below(&self, estimate: usize) -> bool {
        self.lock().waiting.iter().any(|waiting| waiting.0 < estimate)
    }

    /// The first of those with the least estimate.
    fn take(&self) -> Option<(usize, Commands)> {
        let waiting = &mut self.lock().waiting;
        let cheapest = (0..waiting.len()).min_by_key(|&at| waiting[at].0)?;
        Some(waiting.remove(cheapest))
    }

    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) struct Race<'a> {
    start: &'a Start,
    judge: &'a Judge,
    width: usize,
    entries: &'a Entries,
    /// The least estimate of any template that has been entered.
    least_estimate: usize,
    field: Vec<Entrant>,
    /// The work that each round has taken in all.
    spent: Vec<u64>,
    failures: usize,
}

struct Entrant {
    compiler: Drafts,
    estimate: usize,
    /// How many rounds it has done, and the work of the last.
    rounds: usize,
    work: u64,
    /// Whether it was entered while more templates could come. Then it cannot end the race.
    is_early: bool,
}

impl<'a> Race<'a> {
    pub(super) fn new(
        entries: &'a Entries,
        start: &'a Start,
        width: usize,
        judge: &'a Judge,
    ) -> Race<'a> {
        let width = width.min(CHEAP_WIDTH + width / COST_OF_NODE);
        Race {
            start,
            judge,
            width,
            entries,
            least_estimate: usize::MAX,
            field: Vec::new(),
            spent: vec![0],
            failures: 0,
        }
    }

    /// Whether a template has given the best answer, and has done this many rounds.
    pub(super) fn leads_after(&self, rounds: usize) -> bool {
        // The judge's answer may be longer by a last `&`.
        let best = self.judge.best_length();
        self.field.iter().any(|it| it.rounds >= rounds && Some(it.compiler.best().len()) <= best)
    }

    /// Takes one template through one round, or returns false if the race is over.
    pub(super) async fn step(&mut self, meter: &mut Meter) -> bool {
        let judge = self.judge;
        self.field.retain(|entrant| !lags(entrant.compiler.best().len(), entrant.rounds, judge));
        let Some(mut entrant) = self.next(meter).await else {
            let is_open = self.entries.is_open();
            if is_open {
                meter.wait().await;
            }
            return is_open;
        };
        let (width, compiler, mut outcome) = (self.width, &mut entrant.compiler, None);
        let result = &mut outcome;
        let round = Stage::new(1, meter, |mut meter| async move {
            let has_widened = compiler.widen(width, |code| offer(code, judge), &mut meter).await;
            *result = Some((has_widened, meter.spent()));
        });
        let (entries, far_less) = (self.entries, entrant.estimate * OUTCLASSED_PERCENT / 100);
        meter.take_turns(vec![round], |_| entries.has_below(far_less)).await;
        let Some((has_widened, work)) = outcome else { return true };
        entrant.work = work.max(1);
        self.spent[entrant.rounds] += entrant.work;
        entrant.rounds += 1;
        self.spent.resize(self.spent.len().max(entrant.rounds + 1), 0);
        if entrant.rounds == 1 {
            let has_failed = lags(entrant.compiler.best().len(), 1, judge);
            self.failures = if has_failed { self.failures + 1 } else { 0 };
        }
        let goes_on = has_widened || entrant.is_early;
        self.field.extend(has_widened.then_some(entrant));
        goes_on
    }

    /// The shortest template that waits for the round which will have had the least work.
    async fn next(&mut self, meter: &mut Meter) -> Option<Entrant> {
        let waiting_for = |round: usize| {
            let entrants = self.field.iter().enumerate().filter(|(_, it)| it.rounds == round);
            let (index, best) = entrants.min_by_key(|(_, it)| it.compiler.best().len())?;
            Some((self.spent[round] + GROWTH * best.work, index))
        };
        let next = (1..self.spent.len()).filter_map(waiting_for).min();
        if next.is_none_or(|(work, _)| self.spent[0] < work)
            && let Some(entrant) = self.enter()
        {
            offer(entrant.compiler.best(), self.judge);
            let work = FIRST_WORK * entrant.compiler.best().len() as u64;
            self.spent[0] += work;
            meter.spend(work).await;
            return Some(entrant);
        }
        Some(self.field.remove(next?.1))
    }

    /// The next template that is worth a try. One may have a literal that this size
    /// of cube cannot give.
    fn enter(&mut self) -> Option<Entrant> {
        while let Some((estimate, commands)) = self.entries.take() {
            let is_hopeless = self.failures >= MAX_FAILURES && estimate >= self.least_estimate;
            if !is_hopeless
                && !lags(estimate, 0, self.judge)
                && let Ok(compiler) = Drafts::new(&commands, self.start)
            {
                self.least_estimate = self.least_estimate.min(estimate);
                let is_early = self.entries.is_open();
                return Some(Entrant { compiler, estimate, rounds: 0, work: 0, is_early });
            }
        }
        None
    }
}

/// A loop may run millions of rounds, so only a program that would be the best is run at all.
fn offer(code: &[u8], judge: &Judge) {
    if judge.best_length().is_none_or(|best| code.len() < best) {
        judge.offer(code);
    }
}

fn lags(length: usize, rounds: usize, judge: &Judge) -> bool {
    let percent = MAX_LAGS[rounds.min(MAX_LAGS.len() - 1)];
    judge.best_length().is_some_and(|best| length > best + best * percent / 100 + MAX_LAG_BYTES)
}
