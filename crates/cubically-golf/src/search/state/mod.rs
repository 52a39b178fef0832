//! Golfs for values in memory, alone or after a text.
//!
//! Short answers are found and proved by trying all code. Beyond that, a beam of turns finds cubes
//! with the right sums, and on each the notepad's arithmetic is searched from both ends. Variables
//! are then stored one value at a time.

mod counting;
mod levels;
mod meet;
mod round;
mod wanted;

pub use wanted::Wanted;

use crate::run::judge::{Judge, Proof};
use crate::run::options::{GolfError, Options};
use crate::run::search::Search;
use crate::run::task::Meter;
use crate::spec::start::Start;
pub(super) use levels::Path;
use oddball_cubically::Location;
use oddball_cubically::language::token;
use round::{Best, Round};

/// Each round has this many times the width of the last.
const GROWTH: usize = 8;

pub(crate) struct StateSearch {
    start: Start,
    wanted: Wanted,
    width: usize,
}

impl StateSearch {
    pub(crate) fn new(wanted: Wanted, options: &Options) -> Result<StateSearch, GolfError> {
        wanted.check(options)?;
        Ok(StateSearch { start: Start::new(options)?, wanted, width: options.width })
    }
}

impl Search for StateSearch {
    fn accepts(&self, code: &str) -> bool {
        let run = self.start.run(code);
        run.is_some_and(|(printed, memory)| printed.is_empty() && self.wanted.is_met_by(&memory))
    }

    async fn run(&self, judge: &Judge, meter: &mut Meter) {
        let StateSearch { start, wanted, .. } = self;
        for width in widths(self.width) {
            let limit = judge.best_length().unwrap_or(usize::MAX);
            let offer = |code: &[u8]| judge.offer(code);
            if wanted.search(start, &roots(start), width, limit, &offer, meter).await {
                return judge.prove(wanted.proof(start));
            }
        }
    }
}

/// The widths of the rounds, up to the last.
pub(super) fn widths(last: usize) -> Vec<usize> {
    let narrower = |&width: &usize| (width >= GROWTH * GROWTH).then_some(width / GROWTH);
    let mut widths = Vec::from_iter(std::iter::successors(Some(last), narrower));
    widths.reverse();
    widths
}

/// The start as it is, and with its cube solved.
pub(super) fn roots(start: &Start) -> Vec<Path> {
    let solved = start.solved().map(|state| Path { code: vec![const { token::of('▦') }], state });
    [Path { code: Vec::new(), state: start.state }].into_iter().chain(solved).collect()
}

impl Wanted {
    /// Refuses what no cube of the size can hold.
    pub(super) fn check(&self, options: &Options) -> Result<(), GolfError> {
        counting::check(self, options.size).map_err(GolfError::Impossible)
    }

    /// One round. It offers ever shorter code that goes on from one of the roots, which have left
    /// the variables and location 7 as `start` has them. It says whether it has ruled out all that
    /// is shorter than `limit` and than its offers.
    pub(super) async fn search(
        &self,
        start: &Start,
        roots: &[Path],
        width: usize,
        limit: usize,
        offer: &(impl Fn(&[u8]) + Sync),
        meter: &mut Meter,
    ) -> bool {
        let read = self.last_read(start);
        let offer = |code: &[u8]| offer(&[code, read.as_slice()].concat());
        let mut best = Best::new(limit.saturating_sub(read.as_slice().len()), &offer);
        let round = Round { model: &start.context.model, width };
        round.search(self, &self.stores(&start.memory), roots, &mut best, meter).await
    }

    /// The shortest code found in one round that leaves all as wanted but the notepad and location 7.
    pub(super) async fn prepare(
        &self,
        start: &Start,
        width: usize,
        meter: &mut Meter,
    ) -> Option<Path> {
        let (round, mut best) =
            (Round { model: &start.context.model, width }, Best::quiet(usize::MAX));
        let stores = self.stores(&start.memory);
        round.search(&self.of_cube(), &stores, &roots(start), &mut best, meter).await;
        best.path
    }

    /// The command that puts location 7 right. With empty input, `$` reads 0 and `~` reads −1.
    pub(super) fn last_read(&self, start: &Start) -> Option<u8> {
        let value = self.at(Location::INPUT).filter(|&value| value != start.memory.input)?;
        Some(if value == 0 { b'$' } else { b'~' })
    }

    /// What a round tries before it says that nothing is shorter.
    fn proof(&self, start: &Start) -> Proof {
        let turns = String::from_iter(start.context.model.letters().flat_map(|turn| [turn, ' ']));
        // Arithmetic changes nothing but the notepad, so it is ruled out even where it was not tried.
        let operators = "+ - * / _ ^ : = < > | ⊕ · « »";
        let mut commands = format!("{turns}{operators}, bare or with digits");
        if !self.stores(&start.memory).is_empty() {
            commands += ", and → with variables";
        }
        if self.last_read(start).is_some() {
            commands += ", and then $ or ~";
        }
        Proof { commands }
    }
}
