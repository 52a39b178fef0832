//! Runs one chain after another, and chooses where each starts.

use std::ops::RangeInclusive;
use std::sync::Arc;

use oddball_cubically::cases::Expected;

use super::beginnings;
use super::chain::{Chain, Settings, Tools};
use super::edits::HOLE;
use crate::spec::Spec;
use crate::spec::tester::usual_calls;

/// From nothing a chain hardly ever reaches a longer program than this.
const REACH: usize = 28;
/// A chain may wander this many bytes beyond the program that it has to beat.
const SLACK: usize = 7;
/// How many programs that pass, and how many that nearly do, a worker keeps to start from.
const KEPT: usize = 12;
/// A chain starts with some cases drawn at random, and some that have caught other programs. On
/// fewer, a constant does as well as a program that is half right.
const DRAWN_CASES: RangeInclusive<i32> = 4..=10;
const HARD_CASES: usize = 4;
/// Repeats may write out to as many tokens as a case usually needs calls, up to this many.
const MAX_USUAL_TOKENS: u64 = 1 << 16;

/// The percentage of chains that do not start at an answer once there is one, since the shortest
/// program is often of another shape, and the percentage of those that start at a near miss.
const FRESH_STARTS: usize = 50;
const NEAR_MISSES: usize = 30;
/// The percentage of those that start at two near misses, joined.
const CROSSINGS: usize = 30;
/// A candidate that is this much farther on the first cases hardly ever makes up for it.
const TOLERANCE: f32 = 0.2;
/// What a chain draws its slowness from. Few allow slow loops, as each endless one then costs more.
const SLOWNESS: [u64; 6] = [1, 1, 1, 1, 1, 8];

/// The ranges from which a chain's settings are drawn.
struct Ranges {
    bits_per_byte: RangeInclusive<f32>,
    /// How many bytes it is worth to be right.
    bytes_per_distance: RangeInclusive<f32>,
    patience: RangeInclusive<f32>,
}

/// For a chain that has yet to pass. It needs idle code to build on, and many fresh starts.
const EXPLORING: Ranges = Ranges {
    bits_per_byte: 0.5..=2.5,
    bytes_per_distance: 20.0..=200.0,
    patience: 10_000.0..=400_000.0,
};
/// For a chain that starts at a program that passes.
const SHRINKING: Ranges = Ranges {
    bits_per_byte: 0.8..=3.5,
    bytes_per_distance: 15.0..=200.0,
    patience: 50_000.0..=1_000_000.0,
};

/// What all workers know at the start of a round.
pub(super) struct Standing {
    /// The shortest answer, if the evaluator can run it.
    pub(super) best: Option<Vec<u8>>,
    /// The calls that it makes on each case.
    pub(super) calls: Arc<[u64]>,
    /// How many tokens a program like it may have, with its repeats written out.
    pub(super) max_tokens: usize,
    pub(super) to_beat: usize,
    /// A program with the marks of holes, if that is what there is to start from.
    pub(super) frame: Option<Vec<u8>>,
}

pub(super) struct Worker<'a> {
    tools: Tools<'a>,
    chain: Option<Chain>,
    /// The best programs of earlier chains that passed, and of those that did not, with distances.
    passing: Vec<Vec<u8>>,
    failing: Vec<(Vec<u8>, f32)>,
    /// The latest cases that have caught a program.
    counterexamples: Vec<usize>,
    /// The shortest answer that it has found, until that is taken.
    pub(super) answer: Option<Vec<u8>>,
    /// The work that it has done beyond what it was asked for.
    overrun: u64,
}

impl<'a> Worker<'a> {
    pub(super) fn new(tools: Tools<'a>) -> Worker<'a> {
        Worker {
            tools,
            chain: None,
            passing: Vec::new(),
            failing: Vec::new(),
            counterexamples: Vec::new(),
            answer: None,
            overrun: 0,
        }
    }

    /// Searches through this many states.
    pub(super) fn work(&mut self, states: u64, standing: &Standing) {
        self.tools.tester.best_calls = Arc::clone(&standing.calls);
        let mut to_beat = standing.to_beat;
        let mut spent = self.overrun;
        while spent < states {
            let Some(chain) = self.chain.as_mut().filter(|chain| !chain.is_over()) else {
                self.retire(standing);
                self.chain = self.start(standing);
                spent += 1 + self.tools.tester.take_states();
                continue;
            };
            if let Some(answer) = chain.step(to_beat, &mut self.tools) {
                to_beat = answer.len();
                self.answer = Some(answer);
            }
            let step = 1 + self.tools.tester.take_states();
            chain.idle += step;
            spent += step;
        }
        self.overrun = spent - states;
    }

    /// Keeps what the chain has learnt.
    fn retire(&mut self, standing: &Standing) {
        let Some(mut chain) = self.chain.take() else { return };
        if standing.frame.is_none() {
            chain.best.retain(|token| !HOLE.contains(token));
        }
        self.counterexamples.extend(chain.counterexamples);
        self.counterexamples.drain(..self.counterexamples.len().saturating_sub(KEPT));
        if chain.best_distance > 0.0 {
            keep(&mut self.failing, (chain.best, chain.best_distance), |(_, distance)| *distance);
        } else {
            keep(&mut self.passing, chain.best, |code| code.len() as f32);
        }
    }

    fn start(&mut self, standing: &Standing) -> Option<Chain> {
        let dice = &mut self.tools.dice;
        let explores = standing.to_beat <= REACH && dice.chance(FRESH_STARTS);
        let (code, ranges) = match &standing.best {
            Some(best) if !explores => {
                let kept = self.passing.get(dice.below(2 * self.passing.len()));
                (kept.unwrap_or(best).clone(), SHRINKING)
            }
            _ => (self.beginning(standing.frame.as_deref()), EXPLORING),
        };
        let cases = self.choose_cases();
        let settings = self.settings(&code, &cases, &ranges, standing);
        self.tools.mutator.holes = code.iter().filter(|&&token| token == HOLE[0]).count();
        Chain::new(code, &cases, settings, &mut self.tools)
    }

    fn beginning(&mut self, frame: Option<&[u8]>) -> Vec<u8> {
        let Tools { tester, mutator, dice, .. } = &mut self.tools;
        // The nearer ones are chosen more often.
        let count = self.failing.len();
        let [near_miss, other] =
            [(); 2].map(|()| self.failing.get(dice.below(count).min(dice.below(count))));
        match (near_miss.zip(other).filter(|_| dice.chance(NEAR_MISSES)), frame) {
            (Some(((first, _), (second, _))), None) if dice.chance(CROSSINGS) => {
                beginnings::crossed(first, second, dice)
            }
            (Some(((code, _), _)), _) => code.clone(),
            (None, Some(frame)) => frame.to_vec(),
            (None, None) => beginnings::fresh(&tester.spec.cases, mutator.editor, dice),
        }
    }

    /// A few cases that are quick to run and expect different things.
    fn choose_cases(&mut self) -> Vec<usize> {
        let Tools { tester, dice, .. } = &mut self.tools;
        let spec = tester.spec;
        let mut chosen = Vec::<usize>::new();
        for _ in 0..dice.within(DRAWN_CASES) {
            let drawn = [(); 2].map(|()| dice.below(spec.cases.len()));
            let expects_alike = |index: usize| {
                let expected = &spec.cases[index].expected;
                chosen.iter().filter(|&&other| spec.cases[other].expected == *expected).count()
            };
            let best = drawn.into_iter().min_by_key(|&index| {
                (expects_alike(index), usual_calls(&spec.cases[index]).max(tester.allowance(index)))
            });
            chosen.extend(best.filter(|index| !chosen.contains(index)));
        }
        for _ in 0..HARD_CASES.min(self.counterexamples.len()) {
            let index = dice.pick(&self.counterexamples);
            chosen.extend(Some(index).filter(|index| !chosen.contains(index)));
        }
        chosen
    }

    fn settings(
        &mut self,
        code: &[u8],
        cases: &[usize],
        ranges: &Ranges,
        standing: &Standing,
    ) -> Settings {
        let spec = self.tools.tester.spec;
        let usual = cases.iter().map(|&index| usual_calls(&spec.cases[index])).max().unwrap_or(0);
        let usual = (2 * usual).min(MAX_USUAL_TOKENS) as usize;
        self.tools.tester.limit_tokens(standing.max_tokens.max(usual));
        let slowness = self.tools.dice.pick(&SLOWNESS);
        let dice = &mut self.tools.dice;
        // The longer a program is, the more it could gain by being wrong, and the longer it takes.
        let size = (code.len() as f32 / REACH as f32).max(1.0);
        let bits_per_byte = dice.scale(&ranges.bits_per_byte) + super::dice::log2(size);
        let marks = code.iter().filter(|token| HOLE.contains(token)).count();
        let frame = standing.frame.as_ref().map_or(0, Vec::len);
        Settings {
            bits_per_byte,
            bits_per_distance: bits_per_byte * dice.scale(&ranges.bytes_per_distance) * size * size,
            max_length: code.len().max(standing.to_beat.min(frame + REACH) + marks) + SLACK,
            patience: (dice.scale(&ranges.patience) * size) as u64,
            slowness,
            tolerance: if is_all_or_nothing(spec, cases) { 1.0 } else { TOLERANCE },
        }
    }
}

/// Whether these cases expect so little that a program is either right or far off on each.
fn is_all_or_nothing(spec: &Spec, cases: &[usize]) -> bool {
    cases.iter().all(|&index| match &spec.cases[index].expected {
        whole @ (Expected::Output(_) | Expected::Any(_)) => {
            whole.texts().iter().all(|text| text.len() <= 1)
        }
        expected => matches!(expected, Expected::Truthy(_)),
    })
}

/// Adds an item to a list of the least few, in place of an older one that is no less.
fn keep<T: PartialEq>(list: &mut Vec<T>, item: T, rank: impl Fn(&T) -> f32) {
    if !list.contains(&item) {
        list.insert(list.partition_point(|other| rank(other) < rank(&item)), item);
        list.truncate(KEPT);
    }
}
