//! Decides where in the text each run is tried as a repeat.

use crate::target::runs::Run;

/// The runs that a walk has not yet left behind.
pub(super) struct Pending<'a> {
    /// Those that have begun, each with the place from which it is next to be tried.
    begun: Vec<(Run, usize)>,
    upcoming: &'a [Run],
}

impl<'a> Pending<'a> {
    pub(super) fn new(runs: &'a [Run]) -> Pending<'a> {
        Pending { begun: Vec::new(), upcoming: runs }
    }

    /// The runs to try at `at`, in a section that ends at `end`. Each is tried where the walk first
    /// meets it, and again from where a whole number of rounds is left.
    pub(super) fn take_due(&mut self, at: usize, end: usize) -> Vec<Run> {
        let (started, upcoming) =
            self.upcoming.split_at(self.upcoming.partition_point(|run| run.start <= at));
        self.upcoming = upcoming;
        self.begun.extend(started.iter().map(|&run| (run, at)));
        self.begun.retain(|(run, _)| run.is_worthwhile(run.end.min(end).saturating_sub(at)));
        let due = self.begun.iter_mut().filter(|(_, due)| *due <= at).map(|(run, due)| {
            let left_over = (run.end.min(end) - at) % run.period;
            *due = if left_over > 0 && !run.decimal { at + left_over } else { usize::MAX };
            *run
        });
        due.collect()
    }

    /// The runs of a period shorter than `period` that start before `end`.
    pub(super) fn inside(&self, period: usize, end: usize) -> Vec<Run> {
        let runs = self.begun.iter().map(|(run, _)| run).chain(self.upcoming);
        runs.take_while(|run| run.start < end).filter(|run| run.period < period).copied().collect()
    }
}
