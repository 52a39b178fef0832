//! The race between plans.
//!
//! Each plan is attempted again and again with a wider beam. The further one lags behind the best,
//! the less of the work it gets, until it is given up.

use super::climb::Climber;
use super::contest::{Contest, Trial};

use super::plan::{Plan, Planner};
use super::runs;
use crate::run::judge::Judge;
use crate::run::task::Meter;
use crate::spec::start::Start;

/// Each attempt's beam is this many times as wide as the last.
const GROWTH: usize = 4;
/// Beams this wide keep the threads busy, and take enough memory, one at a time.
const WIDE: usize = 2048;
/// A plan that lags by more than this is given up.
const MAX_LAG: usize = 4;
/// How many plans, besides the plain one, go on beyond this width.
const FINALISTS: usize = 3;
const FINAL_WIDTH: usize = 32;
/// The climber may do this many times the work of the best plan's last attempt.
const CLIMBER_SHARE: u64 = 4;
/// Once this many batches of changes in a row have failed, the climber's share is halved.
const CLIMBER_PATIENCE: u64 = 24;
/// A first attempt is narrowed so that its width times the text's length stays below this.
const FIRST_ATTEMPT_NODES: usize = 10_000;
/// How many narrow attempts run at once, if none has this many times the work of the first.
const SIDE_BY_SIDE: usize = 2;
const SIMILAR_WORK: u64 = 2;
/// For each two units of its lag, a plan's share of the work is halved this many times.
const HALVINGS_PER_TWO_LAGS: usize = 3;

/// What one more widening tends to save: a part of the program, and a few bytes besides.
struct Gain {
    from_width: usize,
    per_mille: usize,
    bytes: usize,
}

const GAINS: [Gain; 4] = [
    Gain { from_width: 0, per_mille: 30, bytes: 6 },
    Gain { from_width: 10, per_mille: 12, bytes: 3 },
    Gain { from_width: 100, per_mille: 5, bytes: 2 },
    Gain { from_width: 1000, per_mille: 2, bytes: 1 },
];

struct Entrant {
    plan: Plan,
    /// The widths that are still to be tried, the next one last.
    widths: Vec<usize>,
    /// Its shortest program so far, and the width and the work of its last attempt.
    length: Option<usize>,
    width: usize,
    work: u64,
}

impl Entrant {
    fn new(plan: Plan, widths: Vec<usize>) -> Entrant {
        Entrant { plan, widths, length: None, width: 0, work: 0 }
    }

    /// How far it is behind `best`, in units of what one more widening tends to gain.
    fn lag(&self, best: usize) -> usize {
        let gains = GAINS.iter().rfind(|gain| self.width >= gain.from_width);
        let Gain { per_mille, bytes, .. } = gains.expect("the first gain is for any width");
        // One that has found nothing yet is given a few more chances.
        let misses = self.width.max(1).ilog2() as usize / 2;
        self.length
            .map_or(misses, |length| (length - best).div_ceil(best * per_mille / 1000 + bytes))
    }

    /// The work of its last attempt, made to look larger if it lags. The least goes next.
    fn priority(&self, best: usize) -> u64 {
        self.work << (HALVINGS_PER_TWO_LAGS * self.lag(best) / 2)
    }
}

struct Race<'a> {
    contest: Contest<'a>,
    field: Vec<Entrant>,
    /// Every plan that has been entered.
    entered: Vec<Plan>,
    climber: Option<Climber>,
}

/// Offers the judge every program that it finds for `text`, up to a beam of `last_width`.
pub(crate) async fn search(
    start: &Start,
    text: &[u8],
    last_width: usize,
    judge: &Judge,
    meter: &mut Meter,
) {
    if text.is_empty() {
        return;
    }
    let runs = runs::find(text);
    meter.spend(text.len() as u64).await;
    let planner = Planner { start, text, runs: &runs };
    let entered = planner.draw_up(meter).await;
    // A narrow beam says little about a plan, but on a long text it is all that there is time for.
    let first_width = (FIRST_ATTEMPT_NODES / text.len()).clamp(1, GROWTH);
    let narrower = |&width: &usize| (width / GROWTH >= first_width).then_some(width / GROWTH);
    let widths: Vec<_> = std::iter::successors(Some(last_width), narrower).collect();
    let field = entered.iter().map(|plan| Entrant::new(plan.clone(), widths.clone())).collect();
    let mut race = Race { contest: Contest { judge, planner }, field, entered, climber: None };
    while race.widen(meter).await {
        race.climb(meter).await;
    }
}

impl Race<'_> {
    fn best(&self) -> usize {
        self.field.iter().filter_map(|entrant| entrant.length).min().unwrap_or(0)
    }

    /// Makes the next attempt or two, or returns false if none is left.
    async fn widen(&mut self, meter: &mut Meter) -> bool {
        let (best, field) = (self.best(), &mut self.field);
        field.sort_by_key(|entrant| entrant.length);
        let mut finalists = 0;
        field.retain(|entrant| {
            // Plans with variables or functions are much alike, and only the best few go far.
            let is_finalist = entrant.width >= FINAL_WIDTH && entrant.plan != Plan::default();
            finalists += usize::from(is_finalist);
            entrant.lag(best) <= MAX_LAG && !(is_finalist && finalists > FINALISTS)
        });
        field.sort_by_key(|entrant| (entrant.widths.is_empty(), entrant.priority(best)));
        let is_small = |entrant: &&Entrant| {
            entrant.widths.last().is_some_and(|&width| width < WIDE)
                && entrant.work <= SIMILAR_WORK * field[0].work
        };
        let count = field.iter().take(SIDE_BY_SIDE).take_while(is_small).count().max(1);
        for entrant in field.iter_mut().take(count) {
            let Some(width) = entrant.widths.pop() else { return false };
            entrant.width = width;
        }
        let plans =
            field.iter().take(count).map(|entrant| (&entrant.plan, entrant.width)).collect();
        let trials = self.contest.try_plans(plans, meter).await;
        for (index, Trial { outcome, work }) in trials.into_iter().enumerate() {
            let entrant = &mut self.field[index];
            entrant.work = work.max(entrant.work + 1);
            let Some((length, usage)) = outcome else { continue };
            entrant.length = Some(entrant.length.map_or(length, |old| old.min(length)));
            if let Some(plan) =
                self.contest.planner.trim(&entrant.plan, &usage).filter(|_| length <= best)
            {
                self.enter(plan, index);
            }
        }
        !self.field.is_empty()
    }

    /// Enters a new plan that comes from that of `field[parent]`, at the width that it has reached.
    fn enter(&mut self, plan: Plan, parent: usize) {
        if !self.entered.contains(&plan) {
            let Entrant { ref widths, width, work, .. } = self.field[parent];
            let widths = [widths, &[width][..]].concat();
            self.entered.push(plan.clone());
            self.field.push(Entrant { work: work / GROWTH as u64, ..Entrant::new(plan, widths) });
        }
    }

    /// Lets the climber catch up with the work of the best plan that has anything to change.
    async fn climb(&mut self, meter: &mut Meter) {
        let best = self.best();
        let tried = (0..self.field.len()).filter(|&index| {
            let Entrant { plan, length, .. } = &self.field[index];
            length.is_some() && *plan != Plan::default()
        });
        let Some(leader) = tried.min_by_key(|&index| self.field[index].length) else { return };
        // Until each plan has been tried once, the leader may be a poor one.
        if self.climber.is_none() && self.field.iter().any(|entrant| entrant.work == 0) {
            return;
        }
        let (entrant, seed) = (&self.field[leader], self.contest.planner.start.context.seed);
        let climber = self.climber.get_or_insert_with(|| Climber::new(entrant.plan.clone(), seed));
        let due = halved(CLIMBER_SHARE * entrant.work, entrant.lag(best) as u64);
        let before = climber.length;
        while climber.spent < halved(due, climber.idle / CLIMBER_PATIENCE) {
            climber.step(&self.contest, meter).await;
        }
        if climber.length < before {
            let plan = climber.plan.clone();
            self.enter(plan, leader);
        }
    }
}

/// `work`, halved any number of times.
fn halved(work: u64, times: u64) -> u64 {
    if times < u64::BITS.into() { work >> times } else { 0 }
}
