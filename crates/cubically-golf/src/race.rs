//! The one race, which shares the work among all that search for a goal.
//!
//! An entrant is a task that pauses by work done. The one that has had the least work for its
//! share goes next, so no answer depends on a clock or on the number of threads.
//!
//! A *rival* is one of several ways to build a program, which it does again and again with a wider
//! beam. Rivals race by successive halving: those that rank lower after the same number of rounds
//! get less of the work, and fewer go on from each round to the next.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::meter::{self, Meter, SLICE, Task};
use crate::spec::judge::Judge;

/// The share of the best rival of a stage. It gains more for its work than any other entrant.
const RIVAL_SHARE: u64 = 16;
/// How many rivals of a stage may start. That is halved after each round.
const FIRST_FIELD: usize = 32;
/// This many go on to the end, since a narrow beam says little about close rivals.
const FINALISTS: usize = 3;
/// How far a rival may lag the best answer: by its estimate, after one round, and so on.
const MAX_LAG_PERCENT: [usize; 8] = [100, 50, 25, 15, 10, 6, 4, 2];
/// A short program may lag by this many bytes more.
const MAX_LAG_BYTES: usize = 4;
/// On the way to that lag, a rival's share is halved this many times.
const HALVINGS: usize = 4;
/// A narrow beam keeps only one thread busy, so a second rival runs beside the first unless it has
/// had more than this many times the work for its share.
const NEARLY_DUE: u64 = 2;
/// A multiple of every share, so that a handicap is a whole number.
const UNIT: u64 = 16;

/// What one stage of a search has done.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct StageReport {
    /// Which stage it is.
    pub name: &'static str,
    /// Its work.
    pub states: u64,
    /// The length of the last program with which it took the lead.
    pub length: Option<usize>,
    /// Whether that is the answer.
    pub found_answer: bool,
}

/// The reports of all stages, in the order in which they first ran.
#[derive(Default)]
pub(crate) struct Report(Mutex<Vec<StageReport>>);

impl Report {
    pub(crate) fn stages(&self) -> Vec<StageReport> {
        lock(&self.0).clone()
    }

    /// Adds to a stage's work. `length` is that of a new best answer, if it has found one.
    pub(crate) fn add(&self, name: &'static str, states: u64, length: Option<usize>) {
        let mut stages = lock(&self.0);
        if stages.iter().all(|stage| stage.name != name) {
            stages.push(StageReport { name, states: 0, length: None, found_answer: false });
        }
        for stage in stages.iter_mut() {
            let is_it = stage.name == name;
            stage.found_answer = if length.is_some() { is_it } else { stage.found_answer };
            if is_it {
                (stage.states, stage.length) = (stage.states + states, length.or(stage.length));
            }
        }
    }
}

/// How an entrant's share of the work is set.
#[derive(Clone, Copy)]
pub(crate) enum Share {
    /// By its rank among the rivals of its stage. It has this estimate of its length.
    Rival(usize),
    /// It always has this share.
    Fixed(u64),
    /// It has no end of its own, and shares the race's budget. Once the best answer is longer than
    /// `reach`, its share falls with the square of the length.
    Open { share: u64, reach: usize },
}

pub(crate) struct Entrant<'a> {
    stage: &'static str,
    share: Share,
    judge: &'a Judge,
    task: Task<'a, ()>,
    status: Arc<Mutex<Status<'a>>>,
    work: Arc<AtomicU64>,
    /// The work that counts against its share.
    charged: u64,
    /// What that is multiplied by.
    handicap: u64,
}

/// What an entrant tells the race.
#[derive(Default)]
struct Status<'a> {
    /// A rival's estimate, and its shortest length after each round.
    lengths: Vec<usize>,
    /// Whether it is in the middle of a round, where it touches nothing that others do.
    is_apart: bool,
    /// What it waits for, if it has nothing to do.
    waits_for: Option<Event>,
    /// Work that counts against its share, though it has not been done.
    delay: u64,
    ends_race: bool,
    arrivals: Vec<Entrant<'a>>,
}

#[derive(Clone, Copy)]
enum Event {
    /// The best answer has another length than this.
    Change(Option<usize>),
    RunnerUp,
}

/// An entrant's end of the race.
pub(crate) struct Handle<'a> {
    pub(crate) meter: Meter,
    pub(crate) judge: &'a Judge,
    status: Arc<Mutex<Status<'a>>>,
}

/// Where an entrant lets others in, or ends the race.
pub(crate) struct Gate<'a>(Arc<Mutex<Status<'a>>>);

impl<'a> Gate<'a> {
    pub(crate) fn enter(&self, entrant: Entrant<'a>) {
        lock(&self.0).arrivals.push(entrant);
    }

    /// Stops every entrant, at the end of this one's turn.
    pub(crate) fn end_race(&self) {
        lock(&self.0).ends_race = true;
    }
}

impl<'a> Handle<'a> {
    pub(crate) fn gate(&self) -> Gate<'a> {
        Gate(Arc::clone(&self.status))
    }

    /// From here to [`Handle::end_round`] it may run beside another entrant.
    pub(crate) fn begin_round(&self) {
        lock(&self.status).is_apart = true;
    }

    /// Offers the judge the round's program, and says whether that may be an answer.
    pub(crate) async fn end_round(&mut self, program: &[u8]) -> bool {
        lock(&self.status).is_apart = false;
        self.meter.pause().await;
        let is_fit = self.judge.offer(program).is_none();
        let lengths = &mut lock(&self.status).lengths;
        let earlier = lengths[1..].last().copied().unwrap_or(usize::MAX);
        lengths.push(program.len().min(earlier));
        is_fit
    }

    /// Lets the others go on for as long as this much work of its own would.
    pub(crate) async fn defer(&mut self, states: u64) {
        lock(&self.status).delay += states;
        self.meter.pause().await;
    }

    /// Waits until the best answer has another length than this.
    pub(crate) async fn wait_for_change(&mut self, length: Option<usize>) {
        lock(&self.status).waits_for = Some(Event::Change(length));
        self.meter.pause().await;
    }

    /// Waits for a program that is built shorter than any before, but too late to take the lead.
    pub(crate) async fn runner_up(&mut self) -> Option<Vec<u8>> {
        lock(&self.status).waits_for = Some(Event::RunnerUp);
        self.meter.pause().await;
        self.judge.take_runner_up()
    }
}

impl<'a> Entrant<'a> {
    pub(crate) fn new<F: Future<Output = ()> + Send + 'a>(
        stage: &'static str,
        share: Share,
        judge: &'a Judge,
        start: impl FnOnce(Handle<'a>) -> F,
    ) -> Entrant<'a> {
        let lengths = if let Share::Rival(estimate) = share { vec![estimate] } else { Vec::new() };
        let status = Arc::new(Mutex::new(Status { lengths, ..Status::default() }));
        let work = Arc::default();
        let handle = Handle { meter: Meter::new(&work), judge, status: Arc::clone(&status) };
        let task = Box::pin(start(handle));
        Entrant { stage, share, judge, task, status, work, charged: SLICE, handicap: 1 }
    }

    /// The one with the least goes next.
    fn due(&self) -> u64 {
        self.charged.saturating_mul(self.handicap)
    }

    fn is_awake(&self) -> bool {
        lock(&self.status).waits_for.is_none_or(|event| match event {
            Event::Change(length) => self.judge.best_length() != length,
            Event::RunnerUp => self.judge.has_runner_up(),
        })
    }

    fn is_apart(&self) -> bool {
        lock(&self.status).is_apart
    }
}

/// The lengths of a rival, which count towards the ranks of others even once it has finished.
struct Record {
    stage: &'static str,
    lengths: Vec<usize>,
}

/// Runs entrants until all have finished or wait, one ends the race, or `judge` has a proof. The
/// open ones end once they have done `budget` between them.
pub(crate) async fn run<'a>(
    mut field: Vec<Entrant<'a>>,
    mut budget: u64,
    judge: &Judge,
    report: &Report,
    meter: &mut Meter,
) {
    let (mut finished, mut now) = (Vec::new(), 0);
    let (mut ranked, mut has_ended) = (None, false);
    while !judge.has_proof() && !has_ended {
        field.retain(|entrant| match entrant.share {
            Share::Fixed(_) => true,
            Share::Rival(_) => !entrant.judge.has_proof(),
            Share::Open { .. } => !entrant.judge.has_proof() && budget > 0,
        });
        let rounds =
            field.iter().map(|it| (lock(&it.status).lengths.len(), it.judge.best_length()));
        let standing = Some(Vec::from_iter(rounds));
        if ranked != standing {
            rank(&mut field, &finished);
            ranked = standing;
        }
        let mut turn = take_next(&mut field, &mut now);
        if turn.is_empty() {
            return;
        }
        let best = judge.best_length();
        meter::for_each(&mut turn, |(_, entrant, is_over)| {
            *is_over = meter::resume(&mut entrant.task).is_some();
        });
        let improved = judge.best_length().filter(|&length| Some(length) != best);
        let mut states = 0;
        for (place, mut entrant, is_over) in turn.into_iter().rev() {
            let work = entrant.work.swap(0, Relaxed);
            report.add(entrant.stage, work, improved);
            states += work;
            entrant.charged += work.max(1) + std::mem::take(&mut lock(&entrant.status).delay);
            if let Share::Open { .. } = entrant.share {
                budget = budget.saturating_sub(work);
            }
            has_ended |= lock(&entrant.status).ends_race;
            let arrivals = std::mem::take(&mut lock(&entrant.status).arrivals);
            match is_over {
                true => finished.push(record(&entrant)),
                false => field.insert(place.min(field.len()), entrant),
            }
            ranked.take_if(|_| !arrivals.is_empty());
            field.extend(arrivals);
        }
        meter.add(states);
        meter.pause().await;
    }
}

/// Takes out the entrants whose turn it is, each with its place and room for its result.
fn take_next<'a>(field: &mut Vec<Entrant<'a>>, now: &mut u64) -> Vec<(usize, Entrant<'a>, bool)> {
    let mut turn: Vec<(usize, Entrant, bool)> = Vec::new();
    loop {
        let may_run = |entrant: &Entrant| match &turn[..] {
            [] => entrant.is_awake(),
            [(_, first, _)] => {
                let is_due = entrant.due() <= first.due().saturating_mul(NEARLY_DUE);
                first.is_apart() && entrant.is_apart() && is_due
            }
            _ => false,
        };
        let ready = field.iter().enumerate().filter(|(_, entrant)| may_run(entrant));
        let Some((place, _)) = ready.min_by_key(|(_, entrant)| entrant.due()) else { return turn };
        let mut entrant = field.remove(place);
        // The time that it has waited is not made up to it.
        if lock(&entrant.status).waits_for.take().is_some() {
            entrant.charged = entrant.charged.max(*now / entrant.handicap);
        }
        *now = entrant.due();
        turn.push((place, entrant, false));
    }
}

fn record(entrant: &Entrant) -> Record {
    Record { stage: entrant.stage, lengths: lock(&entrant.status).lengths.clone() }
}

/// Sets every handicap, and drops the rivals that are too far behind.
fn rank(field: &mut Vec<Entrant>, finished: &[Record]) {
    let records = Vec::from_iter(field.iter().map(record));
    let mut places = 0..;
    field.retain_mut(|entrant| {
        let place = places.next().expect("the range has no end");
        let best = entrant.judge.best_length();
        let handicap = match entrant.share {
            Share::Fixed(share) => Some(UNIT / share),
            Share::Open { share, reach } => {
                let [length, reach] = [best.unwrap_or(0).max(reach), reach].map(|it| it as u64);
                Some(UNIT / share * length.pow(2) / reach.pow(2))
            }
            Share::Rival(_) => {
                let (earlier, rest) = records.split_at(place);
                rival_handicap(&rest[0], finished.iter().chain(earlier), &rest[1..], best)
            }
        };
        handicap.inspect(|&handicap| entrant.handicap = handicap).is_some()
    });
}

/// There is none for a rival that is given up. Those that came earlier win ties.
fn rival_handicap<'r>(
    rival: &Record,
    earlier: impl Iterator<Item = &'r Record>,
    later: &'r [Record],
    best: Option<usize>,
) -> Option<u64> {
    let rounds = rival.lengths.len() - 1;
    let length = rival.lengths[rounds];
    let beats = |other: &Record, by: usize| {
        let theirs = other.lengths.get(rounds).filter(|_| other.stage == rival.stage);
        theirs.is_some_and(|&theirs| theirs + by <= length)
    };
    let ahead =
        earlier.filter(|it| beats(it, 0)).count() + later.iter().filter(|it| beats(it, 1)).count();
    let field = FIRST_FIELD.unbounded_shr(rounds as u32).max(FINALISTS);
    let best = best.unwrap_or(length);
    let lag = length.saturating_sub(best);
    let max_lag =
        MAX_LAG_BYTES + best * MAX_LAG_PERCENT[rounds.min(MAX_LAG_PERCENT.len() - 1)] / 100;
    // An estimate may be far out, so it only costs a rival its share.
    (ahead < field && (rounds == 0 || lag <= max_lag)).then(|| {
        (UNIT / RIVAL_SHARE * (1 + ahead as u64)) << (HALVINGS * lag.min(max_lag) / max_lag)
    })
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::{Entrant, Report, Share, StageReport};
    use crate::meter::finish;
    use crate::spec::Spec;
    use crate::spec::goal::Goal;
    use crate::spec::judge::Judge;

    /// Races entrants for a program that prints nothing.
    fn race(budget: u64, field: impl Fn(&Judge) -> Vec<Entrant>) -> Vec<StageReport> {
        let judge = Judge::new(Spec::new(&Goal::default(), Default::default()));
        let report = Report::default();
        finish(async |meter| super::run(field(&judge), budget, &judge, &report, meter).await);
        report.stages()
    }

    /// Its program has `first` bytes, and one fewer after each of eight rounds of growing work.
    fn rival<'a>(stage: &'static str, first: usize, judge: &'a Judge) -> Entrant<'a> {
        Entrant::new(stage, Share::Rival(0), judge, async move |mut handle| {
            for round in 0..8 {
                handle.begin_round();
                for _ in 0..1 << round {
                    handle.meter.spend(20_000).await;
                }
                handle.end_round(&b"R".repeat(first - round)).await;
            }
        })
    }

    fn endless<'a>(stage: &'static str, share: u64, judge: &'a Judge) -> Entrant<'a> {
        Entrant::new(stage, Share::Open { share, reach: 10 }, judge, async |mut handle| {
            loop {
                handle.meter.spend(20_000).await;
            }
        })
    }

    #[test]
    fn a_rival_that_lags_is_given_up_and_the_report_names_the_winner() {
        let stages = race(0, |judge| vec![rival("long", 130, judge), rival("short", 100, judge)]);
        let [long, short] = &stages[..] else { panic!("{stages:?}") };
        assert_eq!(
            (short.states, short.length, short.found_answer),
            (255 * 20_000, Some(93), true)
        );
        assert!(long.states <= 7 * 20_000 && !long.found_answer, "{long:?}");
    }

    #[test]
    fn only_the_finalists_of_a_stage_go_on_to_the_end() {
        let stages = race(0, |judge| Vec::from_iter((0..20).map(|_| rival("tied", 100, judge))));
        assert_eq!(stages[0].states / (255 * 20_000), super::FINALISTS as u64);
    }

    #[test]
    fn open_entrants_share_the_budget() {
        let stages =
            race(3_000_000, |judge| vec![endless("one", 1, judge), endless("two", 2, judge)]);
        let work = Vec::from_iter(stages.iter().map(|stage| (stage.name, stage.states)));
        assert_eq!(work, [("two", 2_000_000), ("one", 1_000_000)]);
    }

    #[test]
    fn the_race_ends_when_all_wait() {
        let stages = race(0, |judge| {
            vec![Entrant::new("idle", Share::Fixed(1), judge, async |mut handle| {
                handle.wait_for_change(None).await;
                handle.judge.offer(b"R");
            })]
        });
        assert_eq!(stages[0].length, None);
    }
}
