//! The race between templates, by successive halving.
//!
//! Each round of the compiler is wider than the last, and takes about three times the work. Every
//! round gets the same work in all, so only the best third of the templates go on from each.

use super::write::{BYTE, Source};
use crate::Template;
use crate::golf::base::judge::Judge;
use crate::golf::base::start::Start;
use crate::golf::base::task::Meter;
use crate::golf::template::Compiler;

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
/// Once this many templates in a row have been given up after one round, no more are entered.
const MAX_FAILURES: usize = 4;

pub(super) struct Race<'a> {
    start: &'a Start,
    judge: &'a Judge,
    width: usize,
    /// The templates that have not been entered, the most promising last.
    waiting: Vec<Source>,
    field: Vec<Entrant>,
    /// The work that each round has taken in all.
    spent: Vec<u64>,
    failures: usize,
}

struct Entrant {
    compiler: Compiler,
    /// How many rounds it has done, and the work of the last.
    rounds: usize,
    work: u64,
}

impl<'a> Race<'a> {
    /// `drafts` has the most promising first.
    pub(super) fn new(
        mut drafts: Vec<Source>,
        start: &'a Start,
        width: usize,
        judge: &'a Judge,
    ) -> Race<'a> {
        drafts.reverse();
        let width = width.min(CHEAP_WIDTH + width / COST_OF_NODE);
        Race {
            start,
            judge,
            width,
            waiting: drafts,
            field: Vec::new(),
            spent: vec![0],
            failures: 0,
        }
    }

    /// Whether a template has given the best answer, and has done this many rounds.
    pub(super) fn leads_after(&self, rounds: usize) -> bool {
        let best = self.judge.best_length();
        self.field.iter().any(|it| it.rounds >= rounds && Some(it.compiler.best().len()) == best)
    }

    /// Takes one template through one round, or returns false if the race is over.
    pub(super) async fn step(&mut self, meter: &mut Meter) -> bool {
        let judge = self.judge;
        self.field.retain(|entrant| !lags(entrant.compiler.best().len(), entrant.rounds, judge));
        meter.open_account();
        let Some(mut entrant) = self.next(meter).await else { return false };
        let has_widened =
            entrant.compiler.widen(self.width, |code| offer(code, judge), meter).await;
        entrant.work = meter.spent().max(1);
        self.spent[entrant.rounds] += entrant.work;
        entrant.rounds += 1;
        self.spent.resize(self.spent.len().max(entrant.rounds + 1), 0);
        if entrant.rounds == 1 {
            let has_failed = lags(entrant.compiler.best().len(), 1, judge);
            self.failures = if has_failed { self.failures + 1 } else { 0 };
        }
        self.field.push(entrant);
        has_widened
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
            && let Some(compiler) = self.enter()
        {
            offer(compiler.best(), self.judge);
            meter.spend(FIRST_WORK * compiler.best().len() as u64).await;
            return Some(Entrant { compiler, rounds: 0, work: 0 });
        }
        Some(self.field.remove(next?.1))
    }

    /// The next template that is worth a try. One may be too long to parse, or have a literal that
    /// this size of cube cannot give.
    fn enter(&mut self) -> Option<Compiler> {
        while let Some(draft) = self.waiting.pop() {
            let estimate = (draft.shared_price() / BYTE) as usize;
            if self.failures >= MAX_FAILURES || lags(estimate, 0, self.judge) {
                break;
            }
            if let Ok(compiler) =
                Template::parse(&draft.text).and_then(|it| Compiler::new(&it, self.start))
            {
                return Some(compiler);
            }
        }
        self.waiting.clear();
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
