//! The candidates that wait for each stage, so that they can be run in full batches.

use super::job::MAX_BATCH;
use super::shape::Candidate;

#[derive(Debug, Default)]
pub(super) struct Queues {
    /// For each stage that any candidate has come to, a stack of those that wait for it.
    waiting: Vec<Vec<Candidate>>,
    count: usize,
    /// None wait for a stage before this one.
    front: usize,
    /// No stage beyond this one has a full batch.
    last_filled: usize,
}

impl Queues {
    pub(super) fn is_empty(&self) -> bool {
        self.count == 0
    }

    #[inline]
    pub(super) fn push(&mut self, stage: usize, candidate: Candidate) {
        if stage >= self.waiting.len() {
            self.waiting.resize_with(stage + 1, Vec::new);
        }
        self.waiting[stage].push(candidate);
        self.count += 1;
        self.front = self.front.min(stage);
        if self.waiting[stage].len() >= MAX_BATCH {
            self.last_filled = self.last_filled.max(stage);
        }
    }

    /// The stage to run next. Late ones go first once they have a full batch, which keeps every
    /// stack short.
    pub(super) fn due(&mut self) -> Option<usize> {
        if self.is_empty() {
            return None;
        }
        self.front += self.waiting[self.front..].iter().take_while(|it| it.is_empty()).count();
        let is_full = |&stage: &usize| self.waiting[stage].len() >= MAX_BATCH;
        self.last_filled = (self.front..=self.last_filled).rfind(is_full).unwrap_or(self.front);
        Some(self.last_filled)
    }

    /// Moves up to `size` of a stage's candidates into `batch`.
    pub(super) fn take(&mut self, stage: usize, size: usize, batch: &mut Vec<Candidate>) {
        let stack = &mut self.waiting[stage];
        batch.clear();
        batch.extend(stack.drain(stack.len().saturating_sub(size)..));
        self.count -= batch.len();
    }
}
