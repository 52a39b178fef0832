//! A search as its caller sees it.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use oddball_cubically::Program;
use oddball_cubically::cases::Case;
use oddball_cubically_rules::Rule;
use oddball_shard::Shard;

use crate::error::GolfError;
use crate::meter::{self, Meter, Task};
use crate::options::Options;
use crate::plan::Plan;
use crate::race::{Report, StageReport};
use crate::shard_result::ShardResult;
use crate::spec::goal::Goal;
use crate::spec::judge::{Answer, Judge, RuledOut};
use crate::spec::{Evidence, Rejection, coincidence};

/// A search in progress. It dereferences to its [`Standing`].
pub struct Golfer {
    task: Option<Task<'static, ()>>,
    standing: Standing,
}

/// What a search has found. A clone follows the same search, from any thread.
#[derive(Clone)]
pub struct Standing {
    judge: Arc<Judge>,
    report: Arc<Report>,
    states: Arc<AtomicU64>,
    shard: Shard,
}

impl Golfer {
    /// Sets up a search. For a text, a source or a program to start from, it has an answer at once.
    pub fn new(goal: Goal, options: &Options) -> Result<Golfer, GolfError> {
        let (report, states) = (Arc::<Report>::default(), Arc::default());
        let plan = Plan::new(goal, options, &report)?;
        let mut meter = Meter::new(&states);
        let judge = Arc::clone(&plan.judge);
        let standing =
            Standing { judge, report: Arc::clone(&report), states, shard: options.shard };
        let task = Box::pin(async move { plan.run(&report, &mut meter).await });
        Ok(Golfer { task: Some(task), standing })
    }

    /// Searches on through about `states` states, or to the end. A core takes roughly ten million a
    /// second. How the work is divided between calls makes no difference to the answers.
    pub fn advance(&mut self, states: u64) {
        let until = self.states().saturating_add(states);
        while let Some(task) = self.task.as_mut().filter(|_| self.standing.states() < until) {
            if meter::resume(task).is_some() {
                self.task = None;
            }
        }
    }

    /// Offers what another search for the same goal has found, and says whether it is right and the
    /// shortest yet. This one then goes on from it.
    pub fn offer(&self, code: &str) -> bool {
        self.judge.submit(code).unwrap_or(false)
    }

    /// Whether there is nothing more to try.
    pub fn is_finished(&self) -> bool {
        self.task.is_none()
    }
}

impl Standing {
    /// The shortest answer so far. A shard proves nothing by itself.
    pub fn best(&self) -> Option<Answer> {
        let best = self.judge.best()?;
        Some(Answer { proof: best.proof.filter(|_| self.shard == Shard::WHOLE), ..best })
    }

    /// The length of [`Standing::best`], without a copy of its code.
    pub fn best_length(&self) -> Option<usize> {
        self.judge.best_length()
    }

    /// Runs some code as it would an answer, but does not keep it.
    pub fn check(&self, code: &str) -> Result<Answer, Rejection> {
        self.judge.examine(code)
    }

    /// What every answer is run on.
    pub fn evidence(&self) -> Evidence {
        self.judge.spec().evidence.clone()
    }

    /// The simplest rule that has been found behind the cases or the text.
    pub fn rule(&self) -> Option<Rule> {
        self.judge.rule()
    }

    /// Whether the cases are too few to tell the answer from a coincidence.
    pub fn may_be_coincidence(&self) -> bool {
        coincidence::may_be_fitted(&self.judge)
    }

    /// If so, what it prints for a few inputs that no case has.
    pub fn guesses(&self) -> Option<Vec<Case>> {
        let best = self.judge.best().filter(|_| self.may_be_coincidence())?;
        Some(coincidence::outputs_elsewhere(&self.judge.spec(), &Program::parse(&best.code).ok()?))
    }

    /// How far an exhaustive search has come, if it has finished any length.
    pub fn ruled_out(&self) -> Option<RuledOut> {
        self.judge.ruled_out()
    }

    /// Whether the answer is proved shortest, as far as the shard can tell. That ends the search.
    pub fn is_settled(&self) -> bool {
        self.judge.has_proof()
    }

    /// Whether some code was passed over only for taking more than [`Goal::max_steps`].
    pub fn has_refused_slow_code(&self) -> bool {
        self.judge.has_refused_slow_code()
    }

    /// How many states have been searched.
    pub fn states(&self) -> u64 {
        self.states.load(Relaxed)
    }

    /// What each stage has done.
    pub fn stages(&self) -> Vec<StageReport> {
        self.report.stages()
    }

    /// The same in a form that can be stored, and merged with those of the other shards.
    pub fn result(&self) -> ShardResult {
        ShardResult::new(&self.judge, self.shard)
    }
}

impl Deref for Golfer {
    type Target = Standing;

    fn deref(&self) -> &Standing {
        &self.standing
    }
}

impl fmt::Debug for Standing {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Standing");
        fields.field("best_length", &self.best_length()).field("stages", &self.stages());
        fields.finish_non_exhaustive()
    }
}

impl fmt::Debug for Golfer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Golfer").field(&self.standing).finish()
    }
}
