//! Liveness, and the rewrites that need it: removing dead code, substituting a value that is used
//! once, and coalescing a copy with its original.

use rustc_hash::FxHashMap;

use super::coalesce::Copies;
use super::fold::{take, within};
use crate::statements::effects::{Effects, Place};
use crate::statements::{Block, Expression, Label, Program, Statement, StatementKind, VariableId};

/// If the loops have not settled after this many scans, all is taken to be live in them.
const MAX_SCANS: usize = 12;
/// How many statements back a variable's assignment is looked for.
const REACH: usize = 24;

/// A set of variables and arrays.
#[derive(Clone, PartialEq, Eq)]
struct Live {
    words: Vec<u64>,
    variables: usize,
}

impl Live {
    fn bit(&self, place: Place) -> (usize, u64) {
        let slot = place.slot(self.variables);
        (slot / 64, 1 << (slot % 64))
    }

    fn has(&self, place: Place) -> bool {
        let (word, bit) = self.bit(place);
        self.words[word] & bit != 0
    }

    fn set(&mut self, place: Place, is_live: bool) {
        let (word, bit) = self.bit(place);
        self.words[word] = if is_live { self.words[word] | bit } else { self.words[word] & !bit };
    }

    fn add(&mut self, other: &Self) {
        self.words.iter_mut().zip(&other.words).for_each(|(mine, theirs)| *mine |= theirs);
    }

    fn add_reads(&mut self, statement: &Statement) {
        for expression in statement.expressions() {
            expression.walk(&mut |node| _ = Place::of(node).map(|place| self.set(place, true)));
        }
    }
}

struct Liveness {
    effects: Effects,
    nothing: Live,
    /// What a caller may read.
    globals: Live,
    /// What is live at the head of each loop, as far as the scans have found.
    heads: FxHashMap<Label, Live>,
    /// What is live after each open statement with a label.
    exits: FxHashMap<Label, Live>,
    copies: Copies,
    has_grown: bool,
    rewrites: bool,
}

pub(super) fn run(program: &mut Program) {
    let variables = program.variables.len();
    let words = (variables + program.arrays.len()) / 64 + 1;
    let [nothing, everything] =
        [0, u64::MAX].map(|word| Live { words: vec![word; words], variables });
    let mut globals = everything.clone();
    for (id, variable) in (0..).map(VariableId).zip(&program.variables) {
        globals.set(Place::Variable(id), variable.owner.is_none());
    }
    let effects = Effects::new(program);
    let mut pass = Liveness {
        copies: Copies::new(program, &effects),
        effects,
        nothing,
        globals,
        heads: FxHashMap::default(),
        exits: FxHashMap::default(),
        has_grown: true,
        rewrites: false,
    };
    for _ in 0..MAX_SCANS {
        if std::mem::take(&mut pass.has_grown) {
            pass.program(program);
        }
    }
    if pass.has_grown {
        pass.heads.values_mut().for_each(|head| head.add(&everything));
    }
    (pass.rewrites, pass.has_grown) = (true, false);
    pass.program(program);
    // A value that has moved past a loop keeps its operands live there, which one scan of the loop
    // does not see. Their interference is then only known in the next run.
    if !pass.has_grown {
        pass.copies.coalesce(program);
    }
}

impl Liveness {
    fn program(&mut self, program: &mut Program) {
        self.block(&mut program.main, self.nothing.clone());
        for function in &mut program.functions {
            self.block(&mut function.body, self.globals.clone());
        }
    }

    /// What is live before a block, from what is live after it.
    fn block(&mut self, block: &mut Block, mut live: Live) -> Live {
        let mut done = Vec::with_capacity(block.len());
        while let Some(mut statement) = block.pop() {
            if self.is_dead(&statement, &live) {
                done.extend((!self.rewrites).then_some(statement));
            } else {
                if self.rewrites {
                    self.copies.note(&statement, |variable| live.has(Place::Variable(variable)));
                }
                live = self.after_expressions(&mut statement, live);
                while self.rewrites && self.substitute(&mut statement, block, &live) {}
                live.add_reads(&statement);
                done.push(statement);
            }
        }
        block.extend(done.into_iter().rev());
        live
    }

    /// In the domain every loop and call ends, so one that changes nothing live can go.
    fn is_dead(&self, statement: &Statement, live: &Live) -> bool {
        match statement.kind {
            StatementKind::Assign(variable, _) => !live.has(Place::Variable(variable)),
            StatementKind::Store { array, .. } => !live.has(Place::Array(array)),
            StatementKind::Assert(_) => false,
            _ => {
                let effect = self.effects.of_one(statement);
                let is_seen = effect.prints || effect.takes_input || effect.asserts;
                !(is_seen
                    || effect.may_leave()
                    || effect.writes.iter().any(|&place| live.has(place)))
            }
        }
    }

    /// What is live just after a statement's own expressions are evaluated.
    fn after_expressions(&mut self, statement: &mut Statement, mut live: Live) -> Live {
        use StatementKind::*;
        if let Some(label) = statement.label() {
            self.exits.insert(label, live.clone());
            if statement.is_loop() {
                return self.repeat(statement, label, live);
            }
        }
        statement.targets().iter().for_each(|&target| live.set(Place::Variable(target), false));
        match &mut statement.kind {
            If { then, otherwise, .. } => {
                let then = self.block(then, live.clone());
                live = self.block(otherwise, live);
                live.add(&then);
            }
            Labelled { body, .. } => live = self.block(body, live),
            Break(label) => live = self.exits[label].clone(),
            Continue(label) => live = self.heads[label].clone(),
            Exit => live = self.nothing.clone(),
            Return(_) => live = self.globals.clone(),
            Call { function, .. } => {
                self.effects.of_call(*function).reads.iter().for_each(|&read| live.set(read, true));
            }
            _ => {}
        }
        live
    }

    fn repeat(&mut self, statement: &mut Statement, label: Label, mut head: Live) -> Live {
        if let StatementKind::While { condition, .. } = &statement.kind {
            if condition.as_constant().is_some_and(|truth| truth != 0) {
                head = self.nothing.clone();
            }
            head.add_reads(statement);
        }
        self.heads.get(&label).inspect(|known| head.add(known));
        self.heads.insert(label, head.clone());
        let body = statement.blocks_mut().next().expect("a loop has a body");
        let mut before = self.block(body, head.clone());
        statement.targets().iter().for_each(|&item| before.set(Place::Variable(item), false));
        before.add(&head);
        self.has_grown |= before != head;
        self.heads.insert(label, before.clone());
        before
    }

    /// Moves the value of a variable into a statement that is its one use. `live` is what is live
    /// after the statement's expressions.
    fn substitute(&self, statement: &mut Statement, before: &mut Block, live: &Live) -> bool {
        if matches!(statement.kind, StatementKind::While { .. }) {
            return false;
        }
        let mut uses = Vec::new();
        for expression in statement.expressions() {
            expression.walk(&mut |node| uses.extend(node.as_variable()));
        }
        let is_single = |&variable: &VariableId| {
            !live.has(Place::Variable(variable))
                && uses.iter().filter(|&&v| v == variable).count() == 1
        };
        if !statement.expressions().all(Expression::is_small) {
            return false;
        }
        let mut candidates = uses.iter().copied().filter(is_single);
        let Some(at) = candidates.find_map(|variable| self.movable(variable, before)) else {
            return false;
        };
        let StatementKind::Assign(variable, mut value) = before.remove(at).kind else {
            return false;
        };
        let mut is_done = false;
        for expression in statement.expressions_mut() {
            expression.walk_mut(&mut |node| {
                if !is_done && node.as_variable() == Some(variable) {
                    (*node, is_done) = (within(take(&mut value), node.range), true);
                }
            });
        }
        true
    }

    /// Where a variable is last given a value, if that may as well be computed after `before`.
    fn movable(&self, variable: VariableId, before: &[Statement]) -> Option<usize> {
        let at = definition(variable, before)?;
        let StatementKind::Assign(_, value) = &before[at].kind else { return None };
        let between = self.effects.of(&before[at + 1..]);
        // The last input is the cheapest operand, so what is made of it stays before the next.
        let is_blocked = between.takes_input || between.may_leave() || between.changes(value);
        (value.is_small() && !is_blocked && !between.touches(Place::Variable(variable)))
            .then_some(at)
    }
}

/// The nearest of some statements that always assigns a variable.
fn definition(variable: VariableId, before: &[Statement]) -> Option<usize> {
    let assigns = |&at: &usize| !before[at].is_loop() && before[at].targets().contains(&variable);
    (0..before.len()).rev().take(REACH).find(assigns)
}
