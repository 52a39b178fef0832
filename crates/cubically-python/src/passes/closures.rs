//! Lambda lifting, for a recursive function that is called from another.

use std::collections::BTreeMap;

use oddball_cubically_ir::statements::{FunctionId, Program, StatementKind};

/// Makes parameters of the variables that a function reads from the function round it.
pub(super) fn pass_outer_locals(program: &mut Program) {
    // An inner function comes later, and passing a variable to it makes its caller read that one.
    for id in (0..program.functions.len() as u32).rev().map(FunctionId) {
        let (mut body, mut parameters) = (std::mem::take(&mut program[id].body), BTreeMap::new());
        for statement in &mut body {
            statement.rename(&mut |variable| {
                if program[*variable].owner.is_some_and(|owner| owner != id) {
                    let name = program[*variable].name.clone();
                    let new = || program.add_variable(&name, Some(id));
                    *variable = *parameters.entry(*variable).or_insert_with(new);
                }
            });
        }
        if !parameters.is_empty() {
            let pass = |kind: &mut StatementKind, more: &mut dyn Iterator<Item = _>| {
                if let StatementKind::Call { function, arguments, .. } = kind
                    && *function == id
                {
                    arguments.extend(more);
                }
            };
            for statement in &mut body {
                statement.walk_mut(&mut |s| {
                    pass(&mut s.kind, &mut parameters.values().map(|&v| v.into()))
                });
            }
            program.walk_mut(&mut |s| pass(&mut s.kind, &mut parameters.keys().map(|&v| v.into())));
        }
        program[id].parameters.extend(parameters.values());
        program[id].body = body;
    }
}
