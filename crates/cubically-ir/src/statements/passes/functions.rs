//! Inlining, and removing the functions and parameters that are not needed.

use rustc_hash::FxHashMap;

use crate::statements::effects::{Effects, Place};
use crate::statements::{
    Block, Expression, FunctionId, Label, Program, Span, Statement, StatementKind, VariableId,
};

/// A body of at most this many nodes costs about as much as a call with its arguments.
const SMALL: usize = 8;
/// A body that is nested deeper is not inlined, so that a chain of calls cannot use up the stack.
const MAX_DEPTH: usize = 40;

pub(super) fn run(program: &mut Program) {
    let effects = Effects::new(program);
    let mut bodies =
        Vec::from_iter(program.functions.iter_mut().map(|f| std::mem::take(&mut f.body)));
    for &function in &effects.callees_first {
        program[function].body = std::mem::take(&mut bodies[function.index()]);
    }
    drop_unused_parameters(program, &effects);

    let mut calls = vec![0; program.functions.len()];
    program.walk(&mut |statement| {
        if let StatementKind::Call { function, .. } = statement.kind {
            calls[function.index()] += 1;
        }
    });
    let mut inliner = Inliner { program, effects: &effects, calls, caller: None };
    for &function in &effects.callees_first {
        inliner.caller = Some(function);
        let body = std::mem::take(&mut inliner.program[function].body);
        inliner.program[function].body = inliner.block(body);
    }
    inliner.caller = None;
    let main = std::mem::take(&mut inliner.program.main);
    inliner.program.main = inliner.block(main);
}

fn drop_unused_parameters(program: &mut Program, effects: &Effects) {
    let mut used = FxHashMap::default();
    for &id in &effects.callees_first {
        let function = &mut program[id];
        let effect = effects.of(&function.body);
        let is_read = |&parameter: &VariableId| effect.may_read(Place::Variable(parameter));
        used.insert(id, Vec::from_iter(function.parameters.iter().map(is_read)));
        function.parameters.retain(is_read);
    }
    program.walk_mut(&mut |statement| {
        if let StatementKind::Call { function, arguments, .. } = &mut statement.kind {
            let mut used = used[function].iter();
            arguments.retain(|_| used.next() == Some(&true));
        }
    });
}

/// Replaces each statement of a block, at any depth, with those that `rewrite` appends for it.
/// What it appends is not visited.
pub(super) fn rewrite(block: &mut Block, each: &mut impl FnMut(Statement, &mut Block)) {
    for mut statement in std::mem::take(block) {
        statement.blocks_mut().for_each(|inner| rewrite(inner, each));
        each(statement, block);
    }
}

/// Assigns some variables all at once, by way of new ones that `owner` owns.
pub(super) fn assign_together(
    program: &mut Program,
    owner: Option<FunctionId>,
    assignments: impl Iterator<Item = (VariableId, Expression)>,
    span: Span,
    block: &mut Block,
) {
    let mut copies = Vec::new();
    for (variable, value) in assignments {
        let temporary = program.add_variable(&program[variable].name.clone(), owner);
        let copy = Expression { range: value.range, ..temporary.into() };
        copies.push(StatementKind::Assign(variable, copy).at(span));
        block.push(StatementKind::Assign(temporary, value).at(span));
    }
    block.extend(copies);
}

fn size(block: &Block) -> usize {
    let mut nodes = 0;
    for statement in block {
        statement.walk(&mut |statement| {
            nodes += 1 + statement.expressions().map(Expression::size).sum::<usize>();
            if let StatementKind::PrintText(text) = &statement.kind {
                nodes += text.len();
            }
        });
    }
    nodes
}

fn depth(block: &Block) -> usize {
    block.iter().flat_map(Statement::blocks).map(|inner| 1 + depth(inner)).max().unwrap_or(0)
}

struct Inliner<'a> {
    program: &'a mut Program,
    effects: &'a Effects,
    /// How many calls of each function there are.
    calls: Vec<usize>,
    caller: Option<FunctionId>,
}

impl Inliner<'_> {
    fn block(&mut self, mut block: Block) -> Block {
        rewrite(&mut block, &mut |statement, block| match statement.kind {
            StatementKind::Call { function, arguments, results } if self.inlines(function) => {
                self.inline(function, arguments, &results, statement.span, block);
            }
            _ => block.push(statement),
        });
        block
    }

    fn inlines(&self, function: FunctionId) -> bool {
        let body = &self.program[function].body;
        if self.calls[function.index()] == 1 {
            return self.caller != Some(function) && depth(body) < MAX_DEPTH;
        }
        // A copy must add no calls, which have been counted, and no reads, which have ranges.
        let mut calls = |s: &Statement| matches!(s.kind, StatementKind::Call { .. });
        !self.effects.is_recursive(function)
            && !self.effects.of_call(function).takes_input
            && body.len() <= SMALL
            && size(body) <= SMALL
            && !body.iter().any(|statement| statement.any(&mut calls))
    }

    fn inline(
        &mut self,
        function: FunctionId,
        arguments: Vec<Expression>,
        results: &[VariableId],
        span: Span,
        block: &mut Block,
    ) {
        let is_moved = self.calls[function.index()] == 1;
        let callee = &mut self.program[function];
        let mut body =
            if is_moved { std::mem::take(&mut callee.body) } else { callee.body.clone() };
        let parameters = callee.parameters.iter().zip(arguments);
        let (mut parameters, arguments): (Vec<_>, Vec<_>) =
            parameters.map(|(&p, a)| (p, a)).unzip();

        let mut locals = FxHashMap::default();
        let mut adopt = |variable: &mut VariableId| {
            if self.program[*variable].owner != Some(function) {
            } else if is_moved {
                self.program[*variable].owner = self.caller;
            } else {
                *variable = *locals.entry(*variable).or_insert_with(|| {
                    self.program.add_variable(&self.program[*variable].name.clone(), self.caller)
                });
            }
        };
        parameters.iter_mut().for_each(&mut adopt);
        body.iter_mut().for_each(|statement| statement.rename(&mut adopt));
        if !is_moved {
            self.relabel(&mut body);
        }

        let label = self.program.add_label();
        rewrite(&mut body, &mut |statement, block| match statement.kind {
            StatementKind::Return(values) => {
                let assignments = results.iter().copied().zip(values);
                assign_together(self.program, self.caller, assignments, statement.span, block);
                block.push(StatementKind::Break(label).at(statement.span));
            }
            _ => block.push(statement),
        });
        if !results.is_empty() {
            body.push(StatementKind::Assert(0.into()).at(span));
        }
        let parameters = parameters.into_iter().zip(arguments);
        block.extend(parameters.map(|(to, value)| StatementKind::Assign(to, value).at(span)));
        block.push(StatementKind::Labelled { label, body }.at(span));
    }

    fn relabel(&mut self, body: &mut Block) {
        use StatementKind::*;
        let mut labels: FxHashMap<Label, Label> = FxHashMap::default();
        for statement in body {
            statement.walk_mut(&mut |statement| {
                if let While { label, .. }
                | For { label, .. }
                | Labelled { label, .. }
                | Break(label)
                | Continue(label) = &mut statement.kind
                {
                    *label = *labels.entry(*label).or_insert_with(|| self.program.add_label());
                }
            });
        }
    }
}
