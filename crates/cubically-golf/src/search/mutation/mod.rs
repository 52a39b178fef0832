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

use std::sync::Arc;

use chain::Tools;
use dice::Dice;
use edits::{Editor, HOLE};
use literals::Tuner;
use mutator::Mutator;
use oddball_cubically::language::token;
use vocabulary::Vocabulary;
use worker::{Standing, Worker};

use crate::meter;
use crate::race::Handle;
use crate::spec::tester::{self, MAX_TESTERS, Tester};
use crate::target::constants::NearCubes;

/// The states that each worker searches between two exchanges of answers: about a millisecond.
const ROUND: u64 = 10_000;

/// Searches without end, from nothing and from whatever the judge holds.
pub(crate) async fn search(mut handle: Handle<'_>) {
    let start = Arc::clone(&handle.judge.spec().start);
    let cubes = NearCubes::new(&start.context.model, &start.state.cells);
    for restart in 0.. {
        run(&cubes, restart, None, &mut handle).await;
    }
}

/// Searches for code to stand in place of each [`token::TEXT_LITERAL`], until the judge has an answer.
pub(crate) async fn fill(code: &[u8], mut handle: Handle<'_>) {
    let start = Arc::clone(&handle.judge.spec().start);
    let cubes = NearCubes::new(&start.context.model, &start.state.cells);
    let pieces: Vec<_> = code.split(|&token| token == token::TEXT_LITERAL).collect();
    run(&cubes, 0, Some(pieces.join(&HOLE[..])), &mut handle).await;
}

/// Goes on until the judge has another spec. Each restart makes other choices.
async fn run(cubes: &NearCubes, restart: u64, frame: Option<Vec<u8>>, handle: &mut Handle<'_>) {
    let (judge, spec) = (handle.judge, &*handle.judge.spec());
    let editor = Editor::new(Vocabulary::new(&spec.cases, &spec.start.context.model));
    let worker = |number| {
        Worker::new(Tools {
            tester: Tester::new(spec),
            mutator: Mutator::new(&editor, Tuner::new(&spec.start, cubes))
                .keeping(frame.as_deref()),
            dice: Dice::new(spec.start.context.seed, restart * MAX_TESTERS as u64 + number),
            plain: Vec::new(),
        })
    };
    let mut workers: Vec<_> = (0..MAX_TESTERS as u64).map(worker).collect();
    let max_tokens = frame.as_deref().map_or(0, tester::max_tokens);
    let mut standing =
        Standing { best: None, calls: Arc::default(), max_tokens, to_beat: usize::MAX, frame };
    let mut tester = Tester::new(spec);
    while judge.holds_to(spec) {
        if let Some(length) = judge.best_length().filter(|&length| length < standing.to_beat) {
            if standing.frame.is_some() {
                return;
            }
            standing.to_beat = length;
            if let Some(code) = judge.best_tokens()
                && let Some(calls) = tester.all_calls(&code)
            {
                standing.max_tokens = tester::max_tokens(&code);
                standing.best = Some(code);
                standing.calls = calls;
            }
        }
        let workers = &mut workers[..tester::testers_for(standing.max_tokens)];
        meter::for_each(workers, |worker| worker.work(ROUND, &standing));
        let mut answers: Vec<_> =
            workers.iter_mut().filter_map(|worker| worker.answer.take()).collect();
        answers.sort_by_key(Vec::len);
        for answer in answers {
            judge.consider(&answer);
        }
        handle.meter.spend(workers.len() as u64 * ROUND + tester.take_states()).await;
    }
}
