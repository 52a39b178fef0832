//! What the golfer asks of each search.

use std::sync::Arc;

use crate::run::judge::Judge;
use crate::run::task::Meter;

/// A search for one goal.
pub(crate) trait Search: Send + Sync + 'static {
    /// Whether `code` meets the goal. This runs it on an engine, and trusts nothing of the search.
    fn accepts(&self, code: &str) -> bool;

    /// Code, in the code page, that is found at once.
    fn first_answer(&self) -> Option<Vec<u8>> {
        None
    }

    /// Offers the judge what it finds, until there is nothing more to try.
    fn run(&self, judge: &Judge, meter: &mut Meter) -> impl Future<Output = ()> + Send;
}

impl Judge {
    /// A judge that keeps what `search` accepts.
    pub(crate) fn of(search: &Arc<impl Search>) -> Judge {
        let search = Arc::clone(search);
        Judge::new(move |code| search.accepts(code))
    }
}
