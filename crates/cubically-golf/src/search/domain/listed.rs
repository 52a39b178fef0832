//! Checks a program on a domain that is small enough to be listed.

use oddball_cubically::Program;
use oddball_cubically::cases::Case;
use oddball_cubically_ir::statements::Domain;

use super::{Refutation, case};
use crate::meter::{self, Meter};
use crate::spec::Spec;
use crate::spec::verifier::Verifier;

/// The most inputs, each with and without its last newline. They take about 250 MB.
const MAX_INPUTS: u64 = 1 << 20;
/// The source's steps on all of them: about two seconds.
const MAX_SOURCE_STEPS: u64 = 400_000_000;
/// The most work of one run through the domain, and how many inputs that is estimated from.
const MAX_STATES: u64 = 200_000_000;
const ESTIMATING_INPUTS: usize = 64;
/// How many inputs stand for the domain, if passing samples is enough.
const FITTING_SAMPLES: usize = 2000;
/// Each input of a spread is this fraction further on than the last.
const SPREAD: usize = 12;
/// The runs go side by side in this many parts, each of which then does about this much work.
const PARTS: usize = 8;
const PART_STATES: u64 = 20_000;

/// A spec of the whole domain, smallest input first, unless `program` would take too long on it.
pub(super) fn list(
    domain: &Domain,
    fit_cases: bool,
    spec: &Spec,
    program: &Program,
    meter: &mut Meter,
) -> Option<Spec> {
    let examples = match domain.all_within(MAX_INPUTS, MAX_SOURCE_STEPS) {
        None if fit_cases => domain.samples(1, FITTING_SAMPLES),
        all => all?,
    };
    let whole = spec.only(examples.into_iter().map(case))?;
    let (mut verifier, count) = (Verifier::new(&whole, program), whole.cases.len());
    let stride = count.div_ceil(ESTIMATING_INPUTS);
    (0..count).step_by(stride).for_each(|index| _ = verifier.run(index));
    let states = verifier.take_states();
    meter.add(states + count as u64);
    (states * stride as u64 <= MAX_STATES).then_some(whole)
}

/// Many of the first cases, and ever fewer of the rest.
pub(super) fn spread(cases: &[Case]) -> Vec<Case> {
    let indices = std::iter::successors(Some(0), |index| Some(index + 1 + index / SPREAD));
    indices.map_while(|index| cases.get(index).cloned()).collect()
}

/// Fails with the smallest input on which `code` does.
pub(super) async fn refute(whole: &Spec, code: &str, meter: &mut Meter) -> Result<(), Refutation> {
    let program = Program::parse(code).map_err(|_| None)?;
    let mut parts =
        Vec::from_iter((0..PARTS).map(|_| (Verifier::new(whole, &program), 0..0, None)));
    // A part holds whole pairs of inputs, which differ only in their last newline.
    let (mut next, mut length, count) = (0, 2, whole.cases.len());
    while next < count {
        for (_, indices, _) in &mut parts {
            *indices = next..count.min(next + length);
            next = indices.end;
        }
        meter::for_each(&mut parts, |(verifier, indices, failure)| {
            *failure = verifier.first_failure(indices.clone());
        });
        let states: u64 = parts.iter_mut().map(|(verifier, ..)| verifier.take_states()).sum();
        meter.spend(states).await;
        if let Some(index) = parts.iter().find_map(|(.., failure)| *failure) {
            return Err(Some(whole.cases[index].clone()));
        }
        length = if states < PARTS as u64 * PART_STATES { 2 * length } else { 2.max(length / 2) };
    }
    Ok(())
}
