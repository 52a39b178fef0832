//! Coalescing: a copy and its original become one variable, unless they interfere.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::statements::effects::{Effects, Place};
use crate::statements::{ExpressionKind, Program, Statement, StatementKind, VariableId};

/// A variable is tried with only so many others at once, which keeps the pass linear.
const MAX_PARTNERS: usize = 8;

/// The pairs of variables of which one is copied to the other.
pub(super) struct Copies {
    /// The one that would stay, and the one that would go.
    pairs: Vec<(VariableId, VariableId)>,
    partners: FxHashMap<VariableId, Vec<VariableId>>,
    /// The first is assigned while the second is live.
    interfering: FxHashSet<(VariableId, VariableId)>,
}

impl Copies {
    pub(super) fn new(program: &Program, effects: &Effects) -> Self {
        // A loop's own variable has one assignment, and calls use globals out of sight.
        let mut fixed = FxHashSet::default();
        // Parameters are listed elsewhere, and so is what is known of the input.
        let mut staying = FxHashSet::<VariableId>::default();
        for &function in &effects.callees_first {
            let effect = effects.of_call(function);
            fixed.extend(effect.reads.iter().chain(&effect.writes).copied());
            staying.extend(&program[function].parameters);
        }
        let mut all = Vec::new();
        program.walk(&mut |statement| match &statement.kind {
            StatementKind::Assign(copy, value) => {
                let sources = match &value.kind {
                    ExpressionKind::Select(_, then, otherwise) => vec![&**then, &**otherwise],
                    _ => vec![value],
                };
                all.extend(
                    sources.iter().filter_map(|source| Some((*copy, source.as_variable()?))),
                );
            }
            StatementKind::ReadLine(variables) => staying.extend(variables),
            _ if statement.is_loop() => {
                fixed.extend(statement.targets().iter().copied().map(Place::Variable));
            }
            _ => {}
        });

        let (mut pairs, mut partners) = (Vec::new(), FxHashMap::<_, Vec<_>>::default());
        for (a, b) in all {
            let (kept, gone) = if staying.contains(&b) { (b, a) } else { (a, b) };
            let is_free = |variable: VariableId| {
                !fixed.contains(&Place::Variable(variable))
                    && partners.get(&variable).is_none_or(|all| all.len() < MAX_PARTNERS)
            };
            if a != b
                && program[a].owner == program[b].owner
                && !staying.contains(&gone)
                && [a, b].into_iter().all(is_free)
            {
                pairs.push((kept, gone));
                partners.entry(a).or_default().push(b);
                partners.entry(b).or_default().push(a);
            }
        }
        Self { pairs, partners, interfering: FxHashSet::default() }
    }

    /// Notes the interference at a statement, from what is live after it.
    pub(super) fn note(&mut self, statement: &Statement, is_live: impl Fn(VariableId) -> bool) {
        let copied = match &statement.kind {
            StatementKind::Assign(_, value) => value.as_variable(),
            _ => None,
        };
        for &target in statement.targets() {
            for &other in self.partners.get(&target).into_iter().flatten() {
                if (is_live(other) && copied != Some(other)) || statement.targets().contains(&other)
                {
                    self.interfering.insert((target, other));
                }
            }
        }
    }

    /// Each variable joins one other at most, since only pairs were tested.
    pub(super) fn coalesce(self, program: &mut Program) {
        let mut names = FxHashMap::default();
        for (kept, gone) in self.pairs {
            let interferes = |pair| self.interfering.contains(&pair);
            let is_taken = names.contains_key(&kept) || names.contains_key(&gone);
            if !(is_taken || interferes((kept, gone)) || interferes((gone, kept))) {
                names.extend([(kept, kept), (gone, kept)]);
            }
        }
        for statement in program.bodies_mut().flatten() {
            statement.rename(&mut |variable| *variable = *names.get(variable).unwrap_or(variable));
        }
    }
}
