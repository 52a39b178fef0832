//! Lets the search be written as plain nested loops and still be advanced by a budget.
//!
//! Its functions are `async`, and pause whenever they have done a slice of work. There is no
//! runtime: whoever advances the search polls it. Where a pause falls depends only on the work
//! done, never on a clock or on the number of threads.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::task::{Context, Poll, Waker};

/// The states between two pauses.
pub(crate) const SLICE: u64 = 20_000;
/// How many tasks [`Meter::all`] keeps going at once.
const AT_ONCE: usize = 16;

pub(crate) type Task<'a, T> = Pin<Box<dyn Future<Output = T> + Send + 'a>>;

/// Runs a task up to its next pause.
pub(crate) fn resume<T>(task: &mut Task<'_, T>) -> Option<T> {
    match task.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}

/// Runs a search to its end, without a pause.
pub(crate) fn finish<T>(search: impl AsyncFnOnce(&mut Meter) -> T) -> T {
    let mut meter = Meter::new(&Arc::default());
    let mut task = std::pin::pin!(search(&mut meter));
    loop {
        if let Poll::Ready(result) = task.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return result;
        }
    }
}

/// Counts one task's work, in states.
pub(crate) struct Meter {
    total: Arc<AtomicU64>,
    /// The work of this task and those that it has started.
    account: Arc<AtomicU64>,
    unreported: u64,
}

impl Meter {
    /// A meter that adds to `total`.
    pub(crate) fn new(total: &Arc<AtomicU64>) -> Meter {
        Meter { total: Arc::clone(total), account: Arc::default(), unreported: 0 }
    }

    /// Starts [`Meter::spent`] from 0.
    pub(crate) fn open_account(&mut self) {
        self.report();
        self.account = Arc::default();
    }

    pub(crate) fn spent(&self) -> u64 {
        self.account.load(Relaxed) + self.unreported
    }

    /// Counts some work, and pauses after each slice of it.
    pub(crate) async fn spend(&mut self, states: u64) {
        self.add(states);
        if self.unreported >= SLICE {
            self.pause().await;
        }
    }

    pub(crate) fn add(&mut self, states: u64) {
        self.unreported += states;
    }

    /// Lets other tasks have their turn.
    pub(crate) async fn pause(&mut self) {
        self.report();
        let mut has_paused = false;
        let poll = |_: &mut Context| match std::mem::replace(&mut has_paused, true) {
            true => Poll::Ready(()),
            false => Poll::Pending,
        };
        poll_fn(poll).await;
    }

    fn report(&mut self) {
        self.account.fetch_add(self.unreported, Relaxed);
        self.total.fetch_add(std::mem::take(&mut self.unreported), Relaxed);
    }

    /// Runs a task for each item, side by side, and gives their results in order.
    pub(crate) async fn all<'a, I, T: Send>(
        &mut self,
        items: impl IntoIterator<Item = I>,
        start: impl Fn(I, Meter) -> Task<'a, T>,
    ) -> Vec<T> {
        let mut waiting = items.into_iter().enumerate();
        let (mut running, mut results) = (Vec::new(), Vec::new());
        loop {
            for (index, item) in waiting.by_ref().take(AT_ONCE - running.len()) {
                let (total, account) = (Arc::clone(&self.total), Arc::clone(&self.account));
                running.push((index, start(item, Meter { total, account, unreported: 0 }), None));
            }
            if running.is_empty() {
                results.sort_by_key(|&(index, _)| index);
                return results.into_iter().map(|(_, result)| result).collect();
            }
            for_each(&mut running, |(_, task, result)| *result = resume(task));
            running.retain_mut(|(index, _, result)| {
                result.take().map(|result| results.push((*index, result))).is_none()
            });
            self.pause().await;
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.report();
    }
}

/// Works on every item, on several threads if there are any.
pub(crate) fn for_each<T: Send>(items: &mut [T], work: impl Fn(&mut T) + Send + Sync) {
    #[cfg(feature = "parallel")]
    if items.len() > 1 {
        use rayon::prelude::*;
        return items.par_iter_mut().with_max_len(1).for_each(work);
    }
    items.iter_mut().for_each(work);
}
