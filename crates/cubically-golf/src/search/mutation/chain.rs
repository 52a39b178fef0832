//! One random walk through programs, measured on a few cases.
//!
//! A program's energy, in bits, is its length and its distance from passing, each with a weight. A
//! mutation that adds `n` bits is accepted once in 2ⁿ times. A program that passes the few cases is
//! checked on others, and a case that it fails joins the few.

use super::dice::Dice;
use super::distance::{Mistakes, Sample};
use super::mutator::{self, Mutator};
use crate::spec::tester::{Tester, ample_calls, usual_calls};

/// The most cases on which every candidate is measured.
const MAX_SAMPLES: usize = 16;

/// A case joins them only if it takes at most this many times their work.
const MAX_SLOWDOWN: u64 = 4;

/// The settings of one chain. No one choice suits all tasks, so each chain draws its own.
#[derive(Clone, Copy, Debug)]
pub(super) struct Settings {
    pub(super) bits_per_byte: f32,
    /// The energy of a program that is at distance 1 on every case.
    pub(super) bits_per_distance: f32,
    pub(super) max_length: usize,
    /// The chain ends after this many states without a new lowest energy.
    pub(super) patience: u64,
    /// How many times its usual calls a program may make on a case.
    pub(super) slowness: u64,
    /// A candidate is dropped once it is this much farther than the program on the cases so far.
    pub(super) tolerance: f32,
}

/// A program with what it does on the samples.
#[derive(Clone, Default)]
struct Measured {
    code: Vec<u8>,
    distances: Vec<f32>,
    total: f32,
    mistakes: Mistakes,
}

/// What a worker lends to its chain.
pub(super) struct Tools<'a> {
    pub(super) tester: Tester<'a>,
    pub(super) mutator: Mutator<'a>,
    pub(super) dice: Dice,
    /// Code without the marks of its holes.
    pub(super) plain: Vec<u8>,
}

impl Tools<'_> {
    pub(super) fn load(&mut self, code: &[u8]) -> bool {
        self.tester.load(mutator::without_marks(code, &mut self.plain))
    }
}

pub(super) struct Chain {
    pub(super) settings: Settings,
    samples: Vec<Sample>,
    current: Measured,
    candidate: Measured,
    /// The program of lowest energy so far, and the latest such.
    pub(super) best: Vec<u8>,
    best_energy: f32,
    /// Its mean distance.
    pub(super) best_distance: f32,
    /// The states since the lowest energy fell.
    pub(super) idle: u64,
    /// The cases that have joined the samples.
    pub(super) counterexamples: Vec<usize>,
}

impl Chain {
    /// A chain that starts at `code`, unless that can never be an answer.
    pub(super) fn new(
        code: Vec<u8>,
        cases: &[usize],
        settings: Settings,
        tools: &mut Tools,
    ) -> Option<Chain> {
        let mut chain = Chain {
            settings,
            samples: Vec::new(),
            current: Measured { code, ..Measured::default() },
            candidate: Measured::default(),
            best: Vec::new(),
            best_energy: f32::INFINITY,
            best_distance: f32::INFINITY,
            idle: 0,
            counterexamples: Vec::new(),
        };
        chain.samples = cases.iter().map(|&index| chain.sample(index, &tools.tester)).collect();
        chain.start_again(tools).map(|()| chain)
    }

    pub(super) fn is_over(&self) -> bool {
        self.idle >= self.settings.patience
    }

    /// The calls that a program may make on a case.
    fn limit(&self, index: usize, tester: &Tester) -> u64 {
        (self.settings.slowness * usual_calls(&tester.spec.cases[index]))
            .max(tester.allowance(index))
    }

    fn sample(&self, index: usize, tester: &Tester) -> Sample {
        Sample::new(tester.spec, index, self.limit(index, tester))
    }

    /// Tries one mutation. It gives a program that passes every case and is shorter than `to_beat`.
    #[inline]
    pub(super) fn step(&mut self, to_beat: usize, tools: &mut Tools) -> Option<Vec<u8>> {
        let Chain { current, candidate, settings, .. } = self;
        tools.mutator.mutate(
            &current.code,
            &current.mistakes,
            &mut candidate.code,
            &mut tools.dice,
        )?;
        if candidate.code.len() > settings.max_length || candidate.code == current.code {
            return None;
        }
        let growth = candidate.code.len() as f32 - current.code.len() as f32;
        let spare_bits = tools.dice.luck() - growth * settings.bits_per_byte;
        let allowance = spare_bits * self.samples.len() as f32 / settings.bits_per_distance;
        self.measure(allowance, tools)?;
        let mut answer = None;
        if self.candidate.total == 0.0 {
            let code = mutator::without_marks(&self.candidate.code, &mut tools.plain);
            tools.tester.validates(code).then_some(())?;
            answer = (code.len() < to_beat).then(|| code.to_vec());
            if let Some(index) = self.counterexample(answer.is_some(), tools) {
                self.learn(index, tools);
                return None;
            }
        }
        self.accept();
        answer
    }

    /// Measures the candidate, unless it is farther than the current program by more than `allowance`.
    #[inline]
    fn measure(&mut self, allowance: f32, tools: &mut Tools) -> Option<()> {
        let Chain { current, candidate, samples, settings, .. } = self;
        let most = current.total + allowance;
        (most >= 0.0 && tools.load(&candidate.code)).then_some(())?;
        candidate.distances.clear();
        candidate.total = 0.0;
        candidate.mistakes = Mistakes::default();
        let mut pace = allowance.max(0.0) + settings.tolerance;
        for (sample, before) in samples.iter().zip(&current.distances) {
            let distance = sample.distance(&mut tools.tester, &mut candidate.mistakes)?;
            candidate.distances.push(distance);
            candidate.total += distance;
            pace += before;
            (candidate.total <= most.min(pace)).then_some(())?;
        }
        Some(())
    }

    /// A case that the candidate fails. One that would be no answer anyway is tried on one case.
    fn counterexample(&self, try_all: bool, tools: &mut Tools) -> Option<usize> {
        let spec = tools.tester.spec;
        let limit = |index: usize| ample_calls(&spec.cases[index]);
        if try_all {
            return tools.tester.counterexample(limit);
        }
        let index = tools.dice.below(spec.cases.len());
        let limit = limit(index).max(tools.tester.allowance(index));
        let is_new = !self.has_sample(index) && self.can_afford(index, &tools.tester);
        (is_new && !tools.tester.passes(index, limit)).then_some(index)
    }

    /// Whether the best answer is quick enough on a case for that to be run on many candidates.
    fn can_afford(&self, index: usize, tester: &Tester) -> bool {
        let limits = self.samples.iter().map(|sample| self.limit(sample.index, tester));
        tester.allowance(index) <= MAX_SLOWDOWN * limits.sum::<u64>()
    }

    fn has_sample(&self, index: usize) -> bool {
        self.samples.iter().any(|sample| sample.index == index)
    }

    /// Measures on one more case from now on. It goes first, as it is likely to catch others.
    fn learn(&mut self, index: usize, tools: &mut Tools) {
        if self.has_sample(index) || !self.can_afford(index, &tools.tester) {
            return;
        }
        self.samples.truncate(MAX_SAMPLES - 1);
        self.samples.insert(0, self.sample(index, &tools.tester));
        self.counterexamples.push(index);
        let idle = self.idle;
        // The lowest energy has to be measured again too, and the chain goes on from its program.
        self.current.code.clone_from(&self.best);
        let is_valid = self.start_again(tools).is_some();
        self.idle = if is_valid { idle } else { self.settings.patience };
    }

    /// Measures the current program from nothing, and takes it for the best.
    fn start_again(&mut self, tools: &mut Tools) -> Option<()> {
        self.candidate.code.clone_from(&self.current.code);
        self.current.distances = vec![0.0; self.samples.len()];
        self.measure(f32::INFINITY, tools)?;
        self.best_energy = f32::INFINITY;
        self.accept();
        Some(())
    }

    fn accept(&mut self) {
        std::mem::swap(&mut self.current, &mut self.candidate);
        let distance = self.current.total / self.samples.len() as f32;
        let energy = self.current.code.len() as f32 * self.settings.bits_per_byte
            + distance * self.settings.bits_per_distance;
        if energy < self.best_energy {
            self.idle = 0;
        }
        if energy <= self.best_energy {
            self.best.clone_from(&self.current.code);
            self.best_energy = energy;
            self.best_distance = distance;
        }
    }
}
