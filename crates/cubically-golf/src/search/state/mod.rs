//! Golfs for values in memory, alone or after a text.
//!
//! Short answers are found and proved by trying all code. Beyond that, a beam of turns finds cubes
//! with the right sums, and on each the notepad's arithmetic is searched from both ends. Variables
//! are then stored one value at a time.

mod attempt;
mod counting;
mod levels;

use attempt::{Attempt, Best};
pub(crate) use counting::check;
pub(super) use levels::Path;
use oddball_cubically::Location;
use oddball_cubically::language::token;

use crate::meter::Meter;
use crate::race::Handle;
use crate::spec::judge::Scope;
use crate::spec::wanted::Wanted;
use crate::target::start::Start;

/// Each attempt has this many times the width of the last.
const GROWTH: usize = 8;

#[derive(Clone, Copy)]
pub(crate) struct StateSearch<'a> {
    pub(crate) start: &'a Start,
    pub(crate) wanted: &'a Wanted,
}

/// The widths of the attempts, up to the last.
pub(super) fn widths(last: usize) -> Vec<usize> {
    let narrower = |&width: &usize| (width >= GROWTH * GROWTH).then_some(width / GROWTH);
    let mut widths = Vec::from_iter(std::iter::successors(Some(last), narrower));
    widths.reverse();
    widths
}

impl StateSearch<'_> {
    /// Searches with wider and wider beams, until it has a proof.
    pub(crate) async fn run(self, last_width: usize, mut handle: Handle<'_>) {
        let judge = handle.judge;
        for width in widths(last_width) {
            let limit = judge.best_length().unwrap_or(usize::MAX);
            let offer = |code: &[u8]| drop(judge.offer(code));
            if self.attempt(&self.roots(), width, limit, &offer, &mut handle.meter).await {
                return judge.prove(self.scope());
            }
        }
    }

    /// The start as it is, and with its cube solved.
    pub(super) fn roots(&self) -> Vec<Path> {
        let solved = self.start.solved();
        let solved = solved.map(|state| Path { code: vec![const { token::of('▦') }], state });
        [Path { code: Vec::new(), state: self.start.state }].into_iter().chain(solved).collect()
    }

    /// One attempt. It offers ever shorter code that goes on from one of the roots, which have left
    /// the variables and location 7 as the start has them. It says whether it has ruled out all that
    /// is shorter than `limit` and than its offers.
    pub(super) async fn attempt(
        &self,
        roots: &[Path],
        width: usize,
        limit: usize,
        offer: &(impl Fn(&[u8]) + Sync),
        meter: &mut Meter,
    ) -> bool {
        let StateSearch { start, wanted } = *self;
        let read = self.last_read();
        let offer = |code: &[u8]| offer(&[code, read.as_slice()].concat());
        let mut best = Best::new(limit.saturating_sub(read.as_slice().len()), &offer);
        let attempt = Attempt { model: &start.context.model, width };
        attempt.search(wanted, &wanted.stores(&start.memory), roots, &mut best, meter).await
    }

    /// The shortest code found in one attempt that leaves all as wanted but the notepad and location 7.
    pub(super) async fn prepare(&self, width: usize, meter: &mut Meter) -> Option<Path> {
        let StateSearch { start, wanted } = *self;
        let (attempt, mut best) =
            (Attempt { model: &start.context.model, width }, Best::quiet(usize::MAX));
        let stores = wanted.stores(&start.memory);
        attempt.search(&wanted.of_cube(), &stores, &self.roots(), &mut best, meter).await;
        best.path
    }

    /// The command that puts location 7 right. With empty input, `$` reads 0 and `~` reads −1.
    pub(super) fn last_read(&self) -> Option<u8> {
        let value =
            self.wanted.at(Location::INPUT).filter(|&value| value != self.start.memory.input)?;
        Some(if value == 0 { b'$' } else { b'~' })
    }

    /// What an attempt tries before it says that nothing is shorter.
    fn scope(&self) -> Scope {
        let StateSearch { start, wanted } = *self;
        let turns = String::from_iter(start.context.model.letters().flat_map(|turn| [turn, ' ']));
        // Arithmetic changes nothing but the notepad, so it is ruled out even where it was not tried.
        let operators = "+ - * / _ ^ : = < > | ⊕ · « »";
        let mut commands = format!("{turns}{operators}, bare or with digits");
        if !wanted.stores(&start.memory).is_empty() {
            commands += ", and → with variables";
        }
        if self.last_read().is_some() {
            commands += ", and then $ or ~";
        }
        Scope { summary: "programs of plain turns and arithmetic".into(), commands }
    }
}
