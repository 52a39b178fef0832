//! Enters the plans for a text in the race. Each is attempted again and again with a wider beam.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::attempt::Attempt;
use super::climb::Climber;
use super::plan::{Plan, Planner};
use crate::race::{Entrant, Handle, Share};
use crate::spec::judge::Judge;
use crate::target::arithmetic::notepad;
use crate::target::cube::CubeModel;
use crate::target::runs::{self, Run};
use crate::target::start::Start;
use crate::target::state::State;

/// Each attempt's beam is this many times as wide as the last.
const GROWTH: usize = 4;
/// A first attempt is narrowed so that its width times the text's length stays below this.
const FIRST_ATTEMPT_NODES: usize = 10_000;
/// A plan that has found nothing at this width is given up.
const LAST_CHANCE: usize = 256;
/// Drawing up plans and improving them gets as much of the work as the best plan.
const PLANNING_SHARE: u64 = 16;
/// The climber may do this many times the work of the attempts at the best plan. That is halved
/// each time that so many batches of changes in a row have failed.
const CLIMBER_ALLOWANCE: u64 = 4;
const CLIMBER_PATIENCE: u64 = 24;

/// Code that prints a text, which is found at once.
pub(crate) fn first_answer(start: &Start, text: &[u8]) -> Option<Vec<u8>> {
    let Start { context, state, memory, .. } = start;
    notepad::print_by_table(&context.model, *state, text).or_else(|| {
        // With even sums and 0 at location 7, nothing is odd. `~` brings back the −1.
        let (model, cells) = CubeModel::new(&memory.cube, -1, false, context.model.level);
        let code = notepad::print_by_table(&model, State { cells, ..*state }, text)?;
        Some([b"~".to_vec(), code].concat())
    })
}

/// What the plans for one text share.
struct Search<'a> {
    start: &'a Start,
    text: &'a [u8],
    runs: Vec<Run>,
    judge: &'a Judge,
    /// Those of the attempts at each plan.
    widths: Vec<usize>,
    standing: Mutex<Standing>,
}

#[derive(Default)]
struct Standing {
    /// Every plan that has been entered.
    entered: Vec<Plan>,
    /// The shortest program of any plan that has something to change.
    length: Option<usize>,
    /// It is taken out while it works.
    climber: Option<Climber>,
    has_climber: bool,
}

/// Draws up plans for a text, and enters them with beams up to `last_width`.
pub(crate) fn entrant<'a>(
    start: &'a Start,
    text: &'a [u8],
    last_width: usize,
    judge: &'a Judge,
) -> Entrant<'a> {
    Entrant::new("plan", Share::Fixed(PLANNING_SHARE), judge, async move |mut handle| {
        if text.is_empty() {
            return;
        }
        // A narrow beam says little about a plan, but on a long text it is all that there is time for.
        let first_width = (FIRST_ATTEMPT_NODES / text.len()).clamp(1, GROWTH);
        let narrower = |&width: &usize| (width / GROWTH >= first_width).then_some(width / GROWTH);
        let mut widths = Vec::from_iter(std::iter::successors(Some(last_width), narrower));
        widths.reverse();
        let (runs, standing) = (runs::find(text), Mutex::default());
        let search = Arc::new(Search { start, text, runs, judge, widths, standing });
        handle.meter.spend(text.len() as u64).await;
        for plan in search.planner().draw_up(&mut handle.meter).await {
            search.enter(plan, &handle);
        }
    })
}

impl<'a> Search<'a> {
    fn planner(&self) -> Planner<'_> {
        Planner { start: self.start, text: self.text, runs: &self.runs }
    }

    fn standing(&self) -> MutexGuard<'_, Standing> {
        self.standing.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn enter(self: &Arc<Self>, plan: Plan, handle: &Handle<'a>) {
        let entered = &mut self.standing().entered;
        if !entered.contains(&plan) {
            entered.push(plan.clone());
            // A narrow beam flatters variables and functions, so the plain plan is ranked by itself.
            let stage = if plan == Plan::default() { "spell" } else { "spell-with-phrases" };
            let search = Arc::clone(self);
            let follow = move |handle| search.follow(plan, handle);
            handle.gate().enter(Entrant::new(
                stage,
                Share::Rival(self.text.len()),
                self.judge,
                follow,
            ));
        }
    }

    async fn follow(self: Arc<Self>, plan: Plan, mut handle: Handle<'a>) {
        let Search { start, text, ref runs, .. } = *self;
        for (round, &width) in self.widths.iter().enumerate() {
            handle.begin_round();
            let attempt = Attempt { start, text, runs, plan: &plan };
            let Some(program) = attempt.run(width, &mut handle.meter).await else {
                if width >= LAST_CHANCE {
                    return;
                }
                continue;
            };
            if !handle.end_round(&program).await {
                return;
            }
            if plan == Plan::default()
                || self.standing().length.is_some_and(|it| it < program.len())
            {
                continue;
            }
            self.standing().length = Some(program.len());
            // After one narrow round, the plan that leads may be a poor one.
            if round > 0 || self.widths.len() == 1 {
                self.climb(&plan, CLIMBER_ALLOWANCE * handle.meter.spent(), &handle);
            }
        }
    }

    /// Lets the climber go on until it has done this much work, and enters what it finds.
    fn climb(self: &Arc<Self>, leader: &Plan, allowance: u64, handle: &Handle<'a>) {
        let mut standing = self.standing();
        if !std::mem::replace(&mut standing.has_climber, true) {
            standing.climber = Some(Climber::new(leader.clone(), self.start.context.seed));
        }
        let Some(mut climber) = standing.climber.take() else { return };
        let search = Arc::clone(self);
        let climb = async move |mut handle: Handle<'a>| {
            let before = climber.length;
            while climber.spent < allowance.unbounded_shr((climber.idle / CLIMBER_PATIENCE) as u32)
            {
                climber.step(&search.planner(), search.judge, &mut handle.meter).await;
            }
            if climber.length < before {
                search.enter(climber.plan.clone(), &handle);
            }
            search.standing().climber = Some(climber);
        };
        handle.gate().enter(Entrant::new("plan", Share::Fixed(PLANNING_SHARE), self.judge, climb));
    }
}
