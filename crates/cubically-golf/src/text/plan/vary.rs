//! Small random changes to a plan.

use memchr::memmem;
use oddball_cubically::interpreter::Random;

use super::{Phrase, Plan, Planner};

#[derive(Clone, Copy)]
enum Change {
    DropPhrase,
    DropVariable,
    AddVariable,
    /// A function that prints one variable, on any cube.
    AddRecallFunction,
    AddPhrase,
}

/// What is drawn from. The change that has the most ways to be made stands twice.
const CHANGES: [Change; 6] = [
    Change::DropPhrase,
    Change::DropVariable,
    Change::AddVariable,
    Change::AddRecallFunction,
    Change::AddPhrase,
    Change::AddPhrase,
];
/// A variable that is read less often than this does not pay for its store.
const MIN_RECALLS: usize = 3;
/// The lengths of a new phrase. Longer ones have been found by the grammar.
const NEW_LENGTHS: [usize; 4] = [2, 3, 4, 5];

/// `plan` with one change, or `None` if the change that it drew makes no sense.
pub(in crate::text) fn vary(
    planner: &Planner<'_>,
    plan: &Plan,
    random: &mut Random,
) -> Option<Plan> {
    let mut plan = plan.clone();
    let mut pick = |count: usize| Some(random.word().checked_rem(count as u64)? as usize);
    let text = &planner.text[..planner.text.len().min(super::SAMPLE)];
    match CHANGES[pick(CHANGES.len())?] {
        Change::DropPhrase => {
            plan.phrases.remove(pick(plan.phrases.len())?);
        }
        Change::DropVariable => {
            let byte = plan.variables.list.remove(pick(plan.variables.list.len())?).byte;
            plan.phrases
                .retain(|phrase| !phrase.is_for_any_cube || text[phrase.place.start] != byte);
        }
        Change::AddVariable => {
            let byte = text[pick(text.len())?];
            let mut bytes: Vec<_> =
                plan.variables.list.iter().map(|variable| variable.byte).collect();
            let is_frequent = memchr::memchr_iter(byte, text).nth(MIN_RECALLS - 1).is_some();
            (is_frequent && !bytes.contains(&byte)).then(|| bytes.push(byte))?;
            plan.variables = Some(planner.variables_for(&bytes))
                .filter(|variables| variables.list.len() == bytes.len())?;
        }
        Change::AddRecallFunction => {
            let variable = plan.variables.list[pick(plan.variables.list.len())?];
            insert(
                planner,
                &mut plan,
                planner.phrase(&[variable.byte], variable.stored_at + 1, true)?,
            )?;
        }
        Change::AddPhrase => {
            let (start, length) = (pick(text.len())?, NEW_LENGTHS[pick(NEW_LENGTHS.len())?]);
            insert(
                planner,
                &mut plan,
                planner.phrase(text.get(start..start + length)?, 0, false)?,
            )?;
        }
    }
    Some(plan)
}

/// Adds a new phrase that recurs, and numbers it before the first that is rarer.
fn insert(planner: &Planner<'_>, plan: &mut Plan, new: Phrase) -> Option<()> {
    let bytes = |phrase: &Phrase| &planner.text[phrase.place.clone()];
    let count = |phrase: &Phrase| memmem::find_iter(planner.text, bytes(phrase)).count();
    let uses = count(&new);
    if uses < 2
        || plan.phrases.len() >= planner.most_phrases()
        || plan.phrases.iter().any(|old| bytes(old) == bytes(&new))
    {
        return None;
    }
    let number =
        plan.phrases.iter().position(|old| count(old) < uses).unwrap_or(plan.phrases.len());
    plan.phrases.insert(number, new);
    Some(())
}
