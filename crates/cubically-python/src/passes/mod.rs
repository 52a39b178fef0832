//! What is done to the translated statements before they are handed on.

mod closures;
mod dead;
mod extremes;
mod fusion;
mod threading;
mod unicode;

use std::collections::HashMap;

use oddball_cubically_ir::statements::{Block, Function, Label, Program, Statement, StatementKind};
use oddball_text::SyntaxError;

use crate::Translation;
use crate::translate::Notes;

/// How deep statements may nest once calls are written out. Later stages recurse that deep.
const MAX_DEPTH: usize = 4 * crate::MAX_NESTING;

pub(crate) fn run(mut reference: Program, mut notes: Notes) -> Result<Translation, SyntaxError> {
    reference.bodies().try_for_each(|body| check_depth(body, 0))?;
    replace(&mut reference, &mut |statement| {
        let label = mark(statement).filter(|label| !notes.starts.contains_key(label))?;
        Some(notes.holes.remove(&label).unwrap_or_default())
    });
    remove_unused_functions(&mut reference);
    closures::pass_outer_locals(&mut reference);
    fusion::run(&mut reference, &notes, fusion::Goal::Assertions);
    unicode::check(&reference, &notes)?;

    let mut streamed = reference.clone();
    dead::remove(&mut streamed);
    fusion::run(&mut streamed, &notes, fusion::Goal::Streams);
    for program in [&mut reference, &mut streamed] {
        replace(program, &mut |statement| mark(statement).map(|_| Block::new()));
        // The prelude's names for arrays would mean nothing in an error.
        program.arrays.iter_mut().filter(|a| a.name.starts_with('_')).for_each(|a| a.name.clear());
        if notes.beyond_ascii {
            unicode::encode(program);
        }
    }
    dead::remove(&mut streamed);
    extremes::narrow_first_values(&mut streamed, &notes);
    threading::run(&mut streamed);
    Ok(Translation { reference, streamed })
}

/// Empties the functions that were made in an attempt that was given up.
fn remove_unused_functions(program: &mut Program) {
    let (mut used, mut pending) = (vec![false; program.functions.len()], vec![&program.main]);
    while let Some(body) = pending.pop() {
        for statement in body {
            statement.walk(&mut |statement| {
                if let StatementKind::Call { function, .. } = statement.kind
                    && !std::mem::replace(&mut used[function.index()], true)
                {
                    pending.push(&program[function].body);
                }
            });
        }
    }
    for (function, _) in program.functions.iter_mut().zip(used).filter(|(_, used)| !used) {
        *function = Function::default();
    }
}

fn check_depth(block: &Block, depth: usize) -> Result<(), SyntaxError> {
    block.iter().try_for_each(|statement| {
        if depth == MAX_DEPTH {
            let message = "this is nested too deeply once its calls are inlined";
            return Err(SyntaxError::new(message, statement.span.start..statement.span.end));
        }
        statement.blocks().try_for_each(|inner| check_depth(inner, depth + 1))
    })
}

/// The label of an empty labelled block, which marks a place.
fn mark(statement: &Statement) -> Option<Label> {
    match &statement.kind {
        StatementKind::Labelled { label, body } if body.is_empty() => Some(*label),
        _ => None,
    }
}

type Replacer<'a> = &'a mut dyn FnMut(&Statement) -> Option<Block>;

fn replace(program: &mut Program, f: Replacer) {
    program.bodies_mut().for_each(|body| replace_in(body, f));
}

/// Puts what `f` gives in place of each statement for which it gives anything.
fn replace_in(block: &mut Block, f: Replacer) {
    for mut statement in std::mem::take(block) {
        match f(&statement) {
            Some(replacement) => block.extend(replacement),
            None => {
                statement.blocks_mut().for_each(|inner| replace_in(inner, f));
                block.push(statement);
            }
        }
    }
}

/// How many statements there are, at any depth.
fn size(block: &[Statement]) -> usize {
    block.iter().map(|s| 1 + s.blocks().map(|inner| size(inner)).sum::<usize>()).sum()
}

/// A copy of `block` with labels and loop counters of its own.
fn duplicate(program: &mut Program, block: &[Statement]) -> Block {
    use StatementKind::*;
    let (mut copy, mut labels, mut counters) = (block.to_vec(), HashMap::new(), HashMap::new());
    for statement in &mut copy {
        statement.walk_mut(&mut |statement| {
            if let For { variable, .. } | ForInput { variable, .. } = statement.kind {
                let old = program[variable].clone();
                counters.insert(variable, program.add_variable(&old.name, old.owner));
            }
            match &mut statement.kind {
                While { label, .. }
                | For { label, .. }
                | Labelled { label, .. }
                | ForInput { label, .. }
                | ForLines { label, .. } => {
                    *label = *labels.entry(*label).or_insert_with(|| program.add_label());
                }
                Break(label) | Continue(label) => *label = *labels.get(label).unwrap_or(label),
                _ => {}
            }
        });
        statement.rename(&mut |variable| *variable = *counters.get(variable).unwrap_or(variable));
    }
    copy
}
