//! Lets a program be changed freely where its whole domain can be run.
//!
//! The searches work for a judge of their own, which asks only for a few quick cases. Its best
//! program is run on the whole domain before it becomes the answer, and an input that it fails
//! joins the few.

use oddball_cubically::cases::Case;
use oddball_cubically_ir::statements::{Domain, Example};

use crate::race::Handle;
use crate::run::task::{self, Meter};
use crate::spec::judge::Judge;
use crate::spec::tester::Tester;
use crate::spec::{Rejection, Spec};

/// The most inputs, each with and without its last newline. They take about 250 MB.
const MAX_INPUTS: u64 = 1 << 20;
/// The source's steps on all of them: about two seconds, in which nothing else runs.
const MAX_SOURCE_STEPS: u64 = 400_000_000;
/// So the compilers first get this much work, which brings most of what they gain.
const HEAD_START: u64 = 3_000_000;
/// The most work of one run through the domain, and how many inputs that is estimated from.
const MAX_STATES: u64 = 200_000_000;
const ESTIMATING_INPUTS: usize = 64;
/// How many inputs stand for the domain, if passing samples is enough.
const FITTING_SAMPLES: usize = 2000;
/// The few are drawn from the smallest inputs up, each this fraction further on than the last.
const SPREAD: usize = 12;
/// Of those, this many of the quickest are kept, and all that take at most so many times as long.
const QUICKEST: usize = 32;
const SLOWER: u64 = 4;
/// The runs go side by side in this many parts, each of which then does about this much work.
const PARTS: usize = 8;
const PART_STATES: u64 = 20_000;

/// Lists the domain, and gives `draft` the few cases. There is no list if it is too large or too slow.
pub(crate) async fn list(
    domain: &Domain,
    fit_cases: bool,
    draft: &Judge,
    handle: &mut Handle<'_>,
) -> Option<Spec> {
    handle.defer(HEAD_START).await;
    let examples = match domain.all_within(MAX_INPUTS, MAX_SOURCE_STEPS) {
        None if fit_cases => domain.samples(1, FITTING_SAMPLES),
        all => all?,
    };
    let (spec, best) = (handle.judge.spec(), handle.judge.best_tokens()?);
    let whole = spec.only(examples.into_iter().map(case))?;
    let mut tester = Tester::new(&whole);
    tester.load(&best).then_some(())?;
    let count = whole.cases.len();
    let stride = count.div_ceil(ESTIMATING_INPUTS);
    (0..count).step_by(stride).try_for_each(|index| tester.calls_on(index, u64::MAX).map(drop))?;
    let states = tester.take_states();
    handle.meter.spend(states + count as u64).await;
    (states * stride as u64 <= MAX_STATES).then_some(())?;

    let spread = std::iter::successors(Some(0), |index| Some(index + 1 + index / SPREAD));
    let spread = spread.take_while(|&index| index < count);
    let timed =
        Vec::from_iter(spread.filter_map(|index| Some((tester.calls_on(index, u64::MAX)?, index))));
    let mut calls = Vec::from_iter(timed.iter().map(|&(calls, _)| calls));
    calls.sort_unstable();
    let most = SLOWER * calls.get(QUICKEST).or(calls.last())?;
    let few = timed.into_iter().filter(|&(calls, _)| calls <= most);
    draft.demand(spec.only(few.map(|(_, index)| whole.cases[index].clone()))?);
    handle.meter.spend(tester.take_states()).await;
    drop(tester);
    Some(whole)
}

pub(crate) fn case(Example { input, output }: Example) -> Case {
    Case::output(input, output)
}

/// Hands each answer of the entrant's judge to `draft`.
pub(crate) async fn relay(draft: &Judge, mut handle: Handle<'_>) {
    loop {
        draft.consider(&handle.judge.best_tokens().unwrap_or_default());
        handle.wait_for_change(handle.judge.best_length()).await;
    }
}

/// Takes each best program of the entrant's judge that passes the whole domain to `judge`.
pub(crate) async fn verify(whole: Spec, judge: &Judge, mut handle: Handle<'_>) {
    let draft = handle.judge;
    loop {
        let (length, tokens) = (draft.best_length(), draft.best_tokens().unwrap_or_default());
        let Some(best) = draft.best().filter(|best| judge.wants(best.length)) else {
            handle.wait_for_change(length).await;
            continue;
        };
        let outcome = match first_failure(&whole, &tokens, &mut handle.meter).await {
            Some(index) => Err(Some(whole.cases[index].clone())),
            None => judge.submit(&best.code).map_err(Rejection::into_case),
        };
        match outcome {
            Ok(_) => judge.note_inputs(&best.code, whole.cases.len()),
            Err(Some(case)) if !draft.spec().cases.contains(&case) => {
                draft.demand(Spec::clone(&draft.spec()).with_samples([case]));
                handle.meter.pause().await;
            }
            // The evaluator cannot run it, though the stepper has passed it.
            Err(_) => handle.wait_for_change(length).await,
        }
    }
}

/// The first of the smallest inputs on which some code fails.
async fn first_failure(whole: &Spec, tokens: &[u8], meter: &mut Meter) -> Option<usize> {
    let mut parts = Vec::from_iter((0..PARTS).map(|_| (Tester::new(whole), 0..0, None)));
    if !parts.iter_mut().all(|(tester, ..)| tester.load(tokens)) {
        return Some(0);
    }
    // A part holds whole pairs of inputs, which differ only in their last newline.
    let (mut next, mut length, count) = (0, 2, whole.cases.len());
    while next < count {
        for (_, indices, _) in &mut parts {
            *indices = next..count.min(next + length);
            next = indices.end;
        }
        task::for_each(&mut parts, |(tester, indices, failure)| {
            *failure = tester.first_failure(indices.clone());
        });
        let states: u64 = parts.iter_mut().map(|(tester, ..)| tester.take_states()).sum();
        meter.spend(states).await;
        if let Some(failure) = parts.iter().find_map(|(.., failure)| *failure) {
            return Some(failure);
        }
        length = if states < PARTS as u64 * PART_STATES { 2 * length } else { 2.max(length / 2) };
    }
    None
}
