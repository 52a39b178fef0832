//! Runs what each lowering prints on the engine, against the statements' interpreter.

mod generator;
mod literals;
mod operators;

use oddball_cubically::{Io, Options, Status, Vm};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::choices::Choices;
use super::prepare::prepare;
use super::search::Attempt;
use super::select::Settings;
use super::{Source, memory, select};
use crate::commands::{Commands, Variable};
use crate::range::Range;
use crate::statements::{Interpreter, Program};

/// What the quickest lowering of any test must end within.
const MAX_STEPS: u64 = 10_000_000;

struct Random(TestRng);

impl Random {
    fn new(seed: u64) -> Random {
        Random(TestRng::from_seed(RngAlgorithm::ChaCha, &[seed.to_le_bytes(); 4].concat()))
    }

    fn below(&mut self, count: usize) -> usize {
        (self.0.next_u64() % count as u64) as usize
    }

    fn among<T: Clone>(&mut self, all: &[T]) -> T {
        all[self.below(all.len())].clone()
    }

    /// Often near an end of the range, or near 0.
    fn within(&mut self, range: Range) -> i32 {
        let (low, high) = range.ends();
        let spread = 1 << self.below(33);
        let near =
            self.among(&[low, high, 0]) + (self.0.next_u64() % spread) as i64 - spread as i64 / 2;
        near.clamp(low, high) as i32
    }
}

/// How many seeds a test tries: `usual`, or more for a long run.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("PROPTEST_CASES").map_or(usual, |cases| cases.parse().unwrap())
}

/// What the commands print, unless they take more than `steps`.
fn run(commands: &Commands, inputs: &[&[u8]], steps: u64) -> Vec<Option<Vec<u8>>> {
    let program = commands.template().unwrap().program().unwrap();
    let run = |mut input: &[u8]| {
        let mut output = Vec::new();
        let status =
            Vm::new(&program, Options::default()).run(&mut Io::new(&mut input, &mut output), steps);
        (status.unwrap() == Status::Finished).then_some(output)
    };
    inputs.iter().copied().map(run).collect()
}

/// Lowers a program with random settings and choices, and compares it on the inputs that are in
/// its domain. Returns how many runs were compared.
fn check(program: &Program, inputs: &[String], random: &mut Random) -> usize {
    let mut interpreter = Interpreter::checking_ranges(program);
    let outcome = |input: &String| Some(interpreter.run(input.as_bytes(), 2000).ok()?.to_vec());
    let expected = inputs.iter().map(outcome);
    let (inputs, expected): (Vec<_>, Vec<_>) = inputs
        .iter()
        .zip(expected)
        .filter_map(|(input, output)| Some((input.as_bytes(), output?)))
        .unzip();
    if inputs.is_empty() {
        return 0;
    }
    let prepared = prepare(program);
    let (source, program) = (Source::new(&prepared), &prepared.program);
    let mut compared = 0;
    for affordable in [0.0, 1e5, f64::INFINITY] {
        let packed = random.among(&memory::packings(program));
        let settings = Settings { affordable, shares: random.below(4) == 0, packed };
        let mut choices = Choices::new(program.variables.len());
        for _ in 0..random.below(3) {
            select::program(&source, &settings, &mut choices);
            for (key, options) in choices.asked.clone() {
                choices = choices.with(key, random.below(options));
            }
        }
        let code = select::program(&source, &settings, &mut choices).code;
        let Ok(attempt) = Attempt::finish(code, choices) else { continue };
        if attempt.cost.written_out > 1e5 || attempt.allocation.variables > Variable::COUNT {
            continue;
        }
        let commands = attempt.commands(&Vec::from_iter(Variable::all()));
        let outputs = run(&commands, &inputs, if affordable == 0.0 { MAX_STEPS } else { 100_000 });
        for ((input, expected), output) in inputs.iter().zip(&expected).zip(outputs) {
            if output.is_some() || affordable == 0.0 {
                let [input, expected] = [input, &expected[..]].map(String::from_utf8_lossy);
                let output = output.as_deref().map(String::from_utf8_lossy);
                assert_eq!(output, Some(expected), "on {input:?}\n{program}\n{commands}");
                compared += 1;
            }
        }
    }
    compared
}
