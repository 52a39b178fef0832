//! Runs the search for a rule by the golfer's meter.

use oddball_cubically::cases::Cases;
use oddball_cubically_rules::{Rule, Search};

use crate::meter::Meter;

/// The first rule is often bettered at once, and compiling one takes far longer than that. So a rule
/// must last for this much work, and for half as much again as it took to find.
const SETTLING_WORK: u64 = 100_000;

pub(crate) struct Finder {
    cases: Cases,
    max_bytes: usize,
    /// It is set up in its first turn.
    search: Option<Search>,
    work: u64,
    max_work: u64,
    /// The work at which the best rule is given out, if it has not been.
    due: Option<u64>,
}

impl Finder {
    pub(crate) fn new(cases: Cases, max_work: u64, max_bytes: usize) -> Finder {
        Finder { cases, max_bytes, search: None, work: 0, max_work, due: None }
    }

    /// It will do no more than this much further work.
    pub(crate) fn limit(&mut self, further: u64) {
        self.max_work = self.max_work.min(self.work + further);
    }

    /// A simpler rule than any that it has given, or none once there is nothing more to try. It can
    /// be dropped at any pause, and called again.
    pub(crate) async fn next(&mut self, meter: &mut Meter) -> Option<Rule> {
        (self.max_work > 0).then_some(())?;
        let search = self.search.get_or_insert_with(|| Search::new(&self.cases, self.max_bytes));
        while !search.is_finished() && self.work < self.due.unwrap_or(u64::MAX).min(self.max_work) {
            let (work, is_better) = search.advance();
            self.work += work;
            if is_better {
                self.due = self.due.or(Some(self.work + self.work / 2 + SETTLING_WORK));
            }
            meter.spend(work).await;
        }
        let rule = self.due.take().and(search.best().cloned());
        if rule.is_none() {
            // Its tables are large.
            (self.search, self.max_work) = (None, 0);
        }
        rule
    }
}
