//! Removes jumps, by moving what follows one into the other branch, or else by a flag.
//!
//! A jump is kept at the very end of its path, where reaching its target is doing nothing.

use super::step::{Step, Target};
use crate::lower::code::Code;
use crate::lower::ranged::variable;
use crate::range::Range;
use crate::statements::VariableId;

/// Each early jump nests what follows it one deeper. After so many, a flag starts afresh.
const MOST_NESTED: usize = 16;

/// Runs the pieces one after another.
pub(super) fn sequence(code: &mut Code, pieces: Vec<Vec<Step>>) -> Vec<Step> {
    // Only a piece that may jump needs to be told what follows it.
    let mut runs = vec![Vec::new()];
    for piece in pieces {
        let (ends, may_jump) = (Step::never_finish(&piece), jumps(&piece));
        runs.last_mut().expect("there is a run").extend(piece);
        if ends {
            break;
        } else if may_jump {
            runs.push(Vec::new());
        }
    }
    let mut groups = Vec::new();
    while !runs.is_empty() {
        let group = runs.split_off(runs.len().saturating_sub(MOST_NESTED));
        groups.extend(group.into_iter().rev().reduce(|rest, first| then(code, first, rest)));
    }
    let joined = groups.into_iter().reduce(|rest, first| then_by_flags(code, first, rest));
    joined.unwrap_or_default()
}

/// Runs `rest` on the paths through `first` that do not jump.
pub(super) fn then(code: &mut Code, mut first: Vec<Step>, rest: Vec<Step>) -> Vec<Step> {
    let is_free_to_copy = match &rest[..] {
        [] | [Step::Jump(_) | Step::Stop] => true,
        [Step::Again(condition)] => condition.as_constant().is_some(),
        _ => false,
    };
    let mut open: Vec<_> =
        ends(&mut first).into_iter().filter(|end| !Step::never_finish(end)).collect();
    match &mut open[..] {
        [only] => only.extend(rest),
        all if all.is_empty() || is_free_to_copy => {
            all.iter_mut().for_each(|end| end.extend(rest.iter().cloned()));
        }
        _ => return then_by_flags(code, first, rest),
    }
    first
}

fn then_by_flags(code: &mut Code, mut first: Vec<Step>, rest: Vec<Step>) -> Vec<Step> {
    let flags = Flags::replacing_jumps(code, &mut first, &[]);
    flags.round(first, rest)
}

/// Makes the jumps to `target` do `instead`.
pub(super) fn resolve(steps: &mut Vec<Step>, target: Target, instead: &[Step]) {
    for end in ends(steps) {
        if end.pop_if(|last| matches!(last, Step::Jump(to) if *to == target)).is_some() {
            end.extend_from_slice(instead);
        }
    }
}

/// Whether some path through the steps ends in a jump.
pub(super) fn jumps(steps: &[Step]) -> bool {
    match steps.last() {
        Some(Step::If(_, then, otherwise)) => jumps(then) || jumps(otherwise),
        last => matches!(last, Some(Step::Jump(_))),
    }
}

/// The blocks in which the paths end. Paths that cannot jump are not told apart.
fn ends(steps: &mut Vec<Step>) -> Vec<&mut Vec<Step>> {
    if !(matches!(steps.last(), Some(Step::If(..))) && jumps(steps)) {
        return vec![steps];
    }
    let Some(Step::If(_, then, otherwise)) = steps.last_mut() else { unreachable!() };
    let mut all = ends(then);
    all.extend(ends(otherwise));
    all
}

/// Variables that say which jump is under way.
pub(super) struct Flags(Vec<(Target, VariableId)>);

impl Flags {
    /// Makes each jump set its target's flag, and then do `instead`.
    pub(super) fn replacing_jumps(
        code: &mut Code,
        steps: &mut Vec<Step>,
        instead: &[Step],
    ) -> Flags {
        let mut flags: Vec<(Target, VariableId)> = Vec::new();
        for end in ends(steps) {
            let Some(&Step::Jump(target)) = end.last() else { continue };
            let known = flags.iter().find(|flag| flag.0 == target).map(|flag| flag.1);
            let flag = known.unwrap_or_else(|| code.add_register(1));
            flags.extend(known.is_none().then_some((target, flag)));
            end.pop();
            end.push(Step::Assign(flag, 1.into()));
            end.extend_from_slice(instead);
        }
        Flags(flags)
    }

    /// Clears the flags, runs `steps`, and then makes the flagged jump or else runs `rest`.
    pub(super) fn round(&self, steps: Vec<Step>, rest: Vec<Step>) -> Vec<Step> {
        let dispatch = self.0.iter().fold(rest, |rest, &(target, flag)| {
            vec![Step::If(variable(flag, Range::BOOLEAN), vec![Step::Jump(target)], rest)]
        });
        let cleared = self.0.iter().map(|&(_, flag)| Step::Assign(flag, 0.into()));
        cleared.chain(steps).chain(dispatch).collect()
    }
}
