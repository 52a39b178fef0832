//! Lets a program be changed freely where a change can be checked on every input that matters.
//!
//! The searches work for a judge of their own, which asks only for a few quick cases. Its best
//! program is checked in full before it becomes the answer, and an input that it fails joins the few.

mod automaton;
mod listed;

use std::sync::Arc;

use automaton::Automaton;
use oddball_cubically::Program;
use oddball_cubically::cases::Case;
use oddball_cubically_ir::statements::{Domain, Example};

use crate::codegen::Validator;
use crate::meter::Meter;
use crate::race::Handle;
use crate::spec::judge::Judge;
use crate::spec::tester::Tester;
use crate::spec::{Rejection, Spec};

/// Listing a domain takes up to two seconds in which nothing else runs. So the compilers first get
/// this much work, which brings most of what they gain.
const HEAD_START: u64 = 3_000_000;
/// The few are this many of the quickest cases, and all that take at most so many times as long.
const QUICKEST: usize = 32;
const SLOWER: u64 = 4;
/// No case that takes more calls than this is among them.
const MAX_CALLS: u64 = 200_000;

/// A way to check a program on every input that matters.
pub(crate) enum Check {
    /// Running it on each of these cases.
    Listed(Box<Spec>),
    Automaton(Automaton),
    /// Validating it against an answer. The searches do that too, as it gives them no case to learn from.
    Validation,
}

/// Why a program is no answer: a case that it fails, or none if it cannot be checked.
type Refutation = Option<Case>;

impl Check {
    /// Finds a check for the best answer of the entrant's judge, and gives `draft` the few cases.
    /// Without a domain every input matters.
    pub(crate) async fn find(
        domain: Option<&Domain>,
        fit_cases: bool,
        draft: &Judge,
        handle: &mut Handle<'_>,
    ) -> Option<Check> {
        handle.defer(HEAD_START).await;
        let (spec, best) = (handle.judge.spec(), handle.judge.best_tokens()?);
        let program = Program::parse(&handle.judge.best()?.code).ok()?;
        let meter = &mut handle.meter;
        let listed = domain.and_then(|it| listed::list(it, fit_cases, &spec, &program, meter));
        let (check, cases) = if let Some(whole) = listed {
            let spread = listed::spread(&whole.cases);
            (Check::Listed(Box::new(whole)), spread)
        } else if let Some(automaton) = Automaton::new(&spec, &best, domain.is_some(), meter).await
        {
            let cases = [automaton.single_bytes(), spec.samples().to_vec()].concat();
            (Check::Automaton(automaton), cases)
        } else {
            (Check::Validation, spec.samples().to_vec())
        };
        let few = quickest(spec.only(cases)?, &best, meter)?;
        draft.demand(if let Check::Validation = check { validating(few, &best)? } else { few });
        Some(check)
    }

    async fn refute(&self, draft: &Judge, code: &str, meter: &mut Meter) -> Result<(), Refutation> {
        let tokens = &draft.best_tokens().unwrap_or_default();
        match self {
            Check::Listed(whole) => listed::refute(whole, code, meter).await,
            Check::Automaton(automaton) => automaton.refute(tokens, meter).await,
            Check::Validation => {
                Tester::new(&draft.spec()).validates(tokens).then_some(()).ok_or(None)
            }
        }
    }
}

/// The same spec, but changed code must be shown to do what `reference` does.
fn validating(mut spec: Spec, reference: &[u8]) -> Option<Spec> {
    let validator = Validator::new(&spec.start, reference)?;
    spec.validation = Some(Arc::new(move |code| validator.accepts(code)));
    Some(spec)
}

/// The cases on which some code is quickest.
fn quickest(spec: Spec, tokens: &[u8], meter: &mut Meter) -> Option<Spec> {
    let mut tester = Tester::new(&spec);
    tester.load(tokens).then_some(())?;
    let timed = spec.cases.iter().enumerate();
    let mut timed = Vec::from_iter(
        timed.filter_map(|(index, case)| Some((tester.calls_on(index, MAX_CALLS)?, case))),
    );
    meter.add(tester.take_states());
    timed.sort_by_key(|&(calls, _)| calls);
    let most = SLOWER * timed.get(QUICKEST).or(timed.last())?.0;
    spec.only(timed.into_iter().filter(|&(calls, _)| calls <= most).map(|(_, case)| case.clone()))
}

pub(crate) fn case(Example { input, output }: Example) -> Case {
    Case::output(input, output)
}

/// Hands each answer of the entrant's judge to `draft`.
pub(crate) async fn relay(draft: &Judge, mut handle: Handle<'_>) {
    loop {
        let (tokens, spec) = (handle.judge.best_tokens().unwrap_or_default(), draft.spec());
        // Another lowering has other brackets than the last reference.
        if spec.validation.is_some() && draft.wants(tokens.len()) {
            validating(Spec::clone(&spec), &tokens).into_iter().for_each(|it| draft.demand(it));
        }
        draft.consider(&tokens);
        handle.wait_for_change(handle.judge.best_length()).await;
    }
}

/// Takes each best program of the entrant's judge that passes the check to `judge`.
pub(crate) async fn verify(check: Check, judge: &Judge, mut handle: Handle<'_>) {
    let draft = handle.judge;
    loop {
        let Some(best) = draft.best().filter(|best| judge.wants(best.length)) else {
            handle.wait_for_change(draft.best_length()).await;
            continue;
        };
        let outcome = check.refute(draft, &best.code, &mut handle.meter).await;
        match (
            outcome.and_then(|()| judge.submit(&best.code).map_err(Rejection::into_case)),
            &check,
        ) {
            (Ok(_), Check::Listed(whole)) => judge.note_inputs(&best.code, whole.cases.len()),
            (Ok(_), _) => {}
            (Err(case), _) => {
                draft.withdraw(&best.code);
                draft.demand(Spec::clone(&draft.spec()).with_samples(case));
            }
        }
        handle.meter.pause().await;
    }
}
