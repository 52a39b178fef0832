//! Searches for the shortest code that prints a text, passes cases, or leaves given values in
//! memory.
//!
//! A [`Golfer`] is advanced by a budget of work, and can be asked for its best [`Answer`] at any
//! time. Every answer has been run on an engine, and is written to run unchanged on the
//! C interpreter.
//!
//! ```
//! use oddball_cubically_golf::{Goal, Golfer, Options};
//!
//! let mut options = Options::default();
//! options.width = 100;
//! let mut golfer = Golfer::new(Goal::Text(b"0123456789".to_vec()), &options)?;
//! while !golfer.is_finished() {
//!     golfer.advance(100_000);
//! }
//! assert_eq!(golfer.best().unwrap().code, "[%-]10");
//! # Ok::<(), oddball_cubically_golf::GolfError>(())
//! ```

mod codegen;
mod eval;
mod run;
mod search;
mod shard_result;
mod spec;
mod target;
#[cfg(test)]
mod testing;

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use codegen::TemplateSearch;
pub use oddball_shard::{Shard, ShardError};
use run::judge::Judge;
pub use run::judge::{Answer, Proof, RuledOut};
pub use run::options::{GolfError, Options, Stages};
use run::search::Search;
use run::task::{self, Meter, Task};
use search::cases::CasesSearch;
use search::computed::ComputedSearch;
use search::state::StateSearch;
pub use search::state::Wanted;
use search::text_and_state::TextAndStateSearch;
use search::text_goal::TextGoal;
pub use shard_result::{MergeError, ShardResult};

use oddball_cubically::Template;
use oddball_cubically::cases::Cases;

/// What the code must do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Print exactly these bytes, with empty input.
    Text(Vec<u8>),
    /// Leave these values in memory.
    State(Wanted),
    /// Print exactly these bytes, with empty input, and end with these values in memory.
    TextAndState(Vec<u8>, Wanted),
    /// Pass all these cases, on a cube of [`Options::size`].
    Cases(Cases),
    /// Print what this template does, on every input. With cases it is enough to pass those.
    Template {
        /// It may have holes only if there are cases.
        template: Template,
        /// The cases, if there are any.
        cases: Option<Cases>,
    },
}

impl Goal {
    /// The longest text.
    pub const MAX_TEXT_BYTES: usize = search::text::MAX_BYTES;

    /// The cases that an answer must pass, if there are any.
    pub fn cases(&self) -> Option<&Cases> {
        match self {
            Goal::Cases(cases) | Goal::Template { cases: Some(cases), .. } => Some(cases),
            _ => None,
        }
    }
}

/// A search in progress.
pub struct Golfer {
    task: Option<Task<'static, ()>>,
    judge: Arc<Judge>,
    states: Arc<AtomicU64>,
}

impl Golfer {
    /// Sets up a search. For a text it has a first answer at once.
    pub fn new(goal: Goal, options: &Options) -> Result<Golfer, GolfError> {
        options.check()?;
        match goal {
            Goal::Text(text) => {
                Golfer::of(TextGoal::new(text, options, ComputedSearch::new)?, options)
            }
            Goal::State(wanted) => Golfer::of(StateSearch::new(wanted, options)?, options),
            Goal::TextAndState(text, wanted) => {
                let search = |text, options: &_| TextAndStateSearch::new(text, &wanted, options);
                Golfer::of(TextGoal::new(text, options, search)?, options)
            }
            Goal::Cases(cases) => Golfer::of(CasesSearch::new(cases, options)?, options),
            Goal::Template { template, cases } => {
                Golfer::of(TemplateSearch::new(&template, cases, options)?, options)
            }
        }
    }

    fn of(search: impl Search, options: &Options) -> Result<Golfer, GolfError> {
        let search = Arc::new(search);
        let judge = Arc::new(Judge::of(&search).of_shard(options.shard));
        if options.from.as_ref().is_some_and(|code| !judge.consider(code)) {
            let reason = "it does not meet the goal, or would not on the C interpreter".into();
            return Err(GolfError::FromFails { case: None, reason });
        }
        if let Some(code) = search.first_answer() {
            judge.offer(&code);
        }
        let states = Arc::default();
        let mut meter = Meter::new(&states);
        let shared_judge = Arc::clone(&judge);
        let task = Box::pin(async move { search.run(&shared_judge, &mut meter).await });
        Ok(Golfer { task: Some(task), judge, states })
    }

    /// Searches on through about `states` states, or to the end. A core takes roughly ten million a
    /// second. How the work is divided between calls makes no difference to the answers.
    pub fn advance(&mut self, states: u64) {
        let until = self.states().saturating_add(states);
        while let Some(task) = self.task.as_mut().filter(|_| self.states.load(Relaxed) < until) {
            if task::resume(task).is_some() {
                self.task = None;
            }
        }
    }

    /// Offers a program that was found elsewhere, and says whether it is right and the shortest
    /// yet. A search for cases goes on from it.
    pub fn offer(&self, code: &str) -> bool {
        self.judge.consider(code)
    }

    /// How far the exhaustive stage has come, if it has finished any length.
    pub fn ruled_out(&self) -> Option<RuledOut> {
        self.judge.ruled_out()
    }

    /// Whether there is nothing more to try.
    pub fn is_finished(&self) -> bool {
        self.task.is_none()
    }

    /// The shortest answer so far.
    pub fn best(&self) -> Option<Answer> {
        self.judge.best()
    }

    /// The length of [`Golfer::best`], without a copy of its code.
    pub fn best_length(&self) -> Option<usize> {
        self.judge.best_length()
    }

    /// How many states have been searched.
    pub fn states(&self) -> u64 {
        self.states.load(Relaxed)
    }
}

impl fmt::Debug for Golfer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Golfer")
            .field("best_length", &self.best_length())
            .field("states", &self.states())
            .field("is_finished", &self.is_finished())
            .finish_non_exhaustive()
    }
}
