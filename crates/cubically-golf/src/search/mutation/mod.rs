//! Finds and shrinks programs by mutation, in the manner of STOKE.
//!
//! | Module | Job |
//! |---|---|
//! | `worker` | Runs one chain after another, from nothing, from answers and from near misses |
//! | `beginnings` | Writes the programs at which a chain from nothing starts |
//! | `chain` | One random walk, measured on a few cases to which counterexamples are added |
//! | `distance` | How far a program's output is from passing |
//! | `mutator` | Chooses where and how to mutate: by `edits` from the `vocabulary`, or by `literals` |

mod beginnings;
mod chain;
mod dice;
mod distance;
mod edits;
mod literals;
mod mutator;
#[cfg(test)]
mod tests;
mod vocabulary;
mod worker;

use chain::Tools;
use dice::Dice;
use edits::Editor;
use literals::Tuner;
use mutator::{HOLE, Mutator};
use vocabulary::Vocabulary;
use worker::{Standing, Worker};

use crate::run::task::{self, Meter};
use crate::spec::Spec;
use crate::spec::judge::Judge;
use crate::spec::tester::{self, MAX_TESTERS, Tester};
use crate::target::constants::NearCubes;
use oddball_cubically::language::token;

/// The states that each worker searches between two exchanges of answers: about a millisecond.
const ROUND: u64 = 10_000;

/// Searches without end, from nothing and from whatever the judge holds.
pub(crate) async fn search(spec: &Spec, judge: &Judge, meter: &mut Meter) {
    run(spec, None, judge, meter).await;
}

/// Searches for code to stand in place of each [`token::TEXT_LITERAL`], until the judge has an answer.
pub(crate) async fn fill(spec: &Spec, code: &[u8], judge: &Judge, meter: &mut Meter) {
    let pieces: Vec<_> = code.split(|&token| token == token::TEXT_LITERAL).collect();
    run(spec, Some(pieces.join(&HOLE[..])), judge, meter).await;
}

async fn run(spec: &Spec, frame: Option<Vec<u8>>, judge: &Judge, meter: &mut Meter) {
    let model = &spec.start.context.model;
    let editor = Editor::new(Vocabulary::new(&spec.cases, model));
    let cubes = NearCubes::new(model, &spec.start.state.cells);
    let worker = |number| {
        Worker::new(Tools {
            tester: Tester::new(spec),
            mutator: Mutator::new(&editor, Tuner::new(&spec.start, &cubes)),
            dice: Dice::new(spec.start.context.seed, number),
            plain: Vec::new(),
        })
    };
    let mut workers: Vec<_> = (0..MAX_TESTERS as u64).map(worker).collect();
    let max_tokens = frame.as_deref().map_or(0, tester::max_tokens);
    let mut standing = Standing { best: None, calls: 0, max_tokens, to_beat: usize::MAX, frame };
    let mut tester = Tester::new(spec);
    loop {
        if let Some(length) = judge.best_length().filter(|&length| length < standing.to_beat) {
            if standing.frame.is_some() {
                return;
            }
            standing.to_beat = length;
            if let Some(code) = judge.best_tokens()
                && let Some(calls) = tester.most_calls(&code)
            {
                standing.max_tokens = tester::max_tokens(&code);
                standing.best = Some(code);
                standing.calls = calls;
            }
        }
        let workers = &mut workers[..tester::testers_for(standing.max_tokens)];
        task::for_each(workers, |worker| worker.work(ROUND, &standing));
        let mut answers: Vec<_> =
            workers.iter_mut().filter_map(|worker| worker.answer.take()).collect();
        answers.sort_by_key(Vec::len);
        for answer in answers {
            judge.consider(&answer);
        }
        meter.spend(workers.len() as u64 * ROUND + tester.take_states()).await;
    }
}
