//! Compiles statements, and chooses among their lowerings by the steps that they really take.

use std::sync::Arc;

use oddball_cubically::cases::{Case, quote};
use oddball_cubically::{FaultKind, Io, Options, Program, SyntaxError, Vm, codepage};
use oddball_cubically_ir::lower::{Lowered, lower};
use oddball_cubically_ir::statements::{self, Domain};
use rustc_hash::FxHashSet;

use super::Compiled;
use crate::codegen::Compiler;
use crate::error::GolfError;
use crate::search::domain::case;
use crate::spec::Spec;
use crate::spec::judge::Judge;

/// How many random inputs every answer is run on, besides the edges of the domain.
const SAMPLES: usize = 40;
/// How many more are chosen for their large numbers. Each may take all the steps that are allowed.
const LARGEST: usize = 2;
/// The steps of all those runs, which the first answer waits for: about a fifth of a second.
const MAX_STEPS_IN_ALL: u64 = 30_000_000;

pub(super) fn compile(
    program: &statements::Program,
    domain: &Arc<Domain>,
    mut spec: Spec,
) -> Result<(Spec, Compiled), GolfError> {
    let mut lowerings = lower(program, spec.max_steps).map_err(GolfError::TooLarge)?;
    // Code that counts is slowest on large numbers, so those come first.
    let edges = domain.edges().into_iter().rev();
    let examples =
        domain.largest(LARGEST).into_iter().chain(edges).chain(domain.samples(0, SAMPLES));
    let mut seen = FxHashSet::default();
    let samples = Vec::from_iter(examples.filter(|it| seen.insert(it.input.clone())).map(case));
    let quickest = lowerings.iter().min_by_key(|it| it.steps).expect("there is a lowering").clone();
    let mut refusal = None;
    spec.evidence.slow_input = domain.slower_than(spec.max_steps);
    while !lowerings.is_empty() && spec.evidence.slow_input.is_none() {
        let lowered = lowerings.remove(0);
        match attempt(&lowered, &spec, &samples, false) {
            Ok(Some((spec, first))) => {
                // Only a run shows that a recursion stays within the stacks, so no rival relies on that.
                let others = lowerings.into_iter().filter(|it| it.too_deep.is_none());
                let others = others.map(|it| (it.bytes as usize, it.commands)).collect();
                let domain = Some(Arc::clone(domain));
                return Ok((
                    spec,
                    Compiled {
                        first: Some(first),
                        lowering: Some(lowered.commands),
                        others,
                        domain,
                    },
                ));
            }
            Ok(None) => {}
            Err(error) => refusal = refusal.or(Some(error)),
        }
    }
    let last =
        attempt(&quickest, &spec, &samples, true).map_err(|error| refusal.unwrap_or(error))?;
    let (spec, first) = last.expect("slow inputs have been left out");
    Ok((
        spec,
        Compiled { first: Some(first), lowering: Some(quickest.commands), ..Compiled::default() },
    ))
}

/// Compiles a lowering, and adds to the spec the samples that there is time to run it on. There is
/// nothing if it is too slow on one, unless such inputs are to be left out.
fn attempt(
    lowered: &Lowered,
    spec: &Spec,
    samples: &[Case],
    leaves_out_slow: bool,
) -> Result<Option<(Spec, Compiler)>, GolfError> {
    let compiler = Compiler::new(&lowered.commands, &spec.start).map_err(GolfError::TooLarge)?;
    let code = codepage::decode(compiler.best()).expect("the compiler writes only the code page");
    let program = Program::parse(&code).map_err(GolfError::TooLarge)?;
    let mut spec = spec.clone();
    let (given, mut kept, mut steps) = (spec.cases.clone(), Vec::new(), 0);
    for (index, case) in given.iter().chain(samples).enumerate() {
        let is_sample = index >= given.len();
        if is_sample && steps > MAX_STEPS_IN_ALL || !is_sample && spec.evidence.cases == 0 {
            continue;
        }
        match count_steps(&spec, &program, &case.input) {
            None if !leaves_out_slow => return Ok(None),
            None => {
                steps += spec.max_steps / SAMPLES as u64;
                spec.leave_out_slow(index, case);
            }
            Some(taken) => {
                steps += taken;
                kept.extend(is_sample.then(|| case.clone()));
            }
        }
    }
    let mut spec = spec.sampling(&program, kept);
    spec.evidence.too_deep = lowered.too_deep;
    if lowered.too_deep.is_some()
        && let Err(rejection) = Judge::new(spec.clone()).examine(&code)
    {
        let input = rejection.into_case().map(|case| quote(&case.input)).unwrap_or_default();
        let message =
            format!("the recursion goes deeper than the machine's stacks on the input {input}");
        let help = "bound the input with `assert`, or write the recursion as a loop";
        return Err(GolfError::TooLarge(SyntaxError::new(message, 0..0).with_help(help)));
    }
    Ok(Some((spec, compiler)))
}

/// The steps that a program takes on an input, if the spec allows that many.
fn count_steps(spec: &Spec, program: &Program, mut input: &[u8]) -> Option<u64> {
    let options = Options { memory: spec.start.memory.clone(), ..Options::default() };
    let mut vm = Vm::new(program, Options { max_steps: Some(spec.max_steps), ..options });
    match vm.run(&mut Io::new(&mut input, &mut std::io::sink()), u64::MAX) {
        Err(fault) if matches!(fault.kind, FaultKind::StepLimit(_)) => None,
        _ => Some(vm.steps()),
    }
}

/// A golfer's own program is not right by the way that it was made, so it meets many more inputs.
pub(super) fn check_start(code: &str, domain: &Domain, spec: &Spec) -> Result<(), GolfError> {
    const START_SAMPLES: usize = 2000;
    let examples = domain.all().unwrap_or_else(|| domain.samples(1, START_SAMPLES));
    let judge = Judge::new(spec.clone().with_samples(examples.into_iter().map(case)));
    judge.examine(code).map(drop).map_err(GolfError::FromFails)
}
