//! Copy propagation.

use crate::statements::effects::{Effects, Place};
use crate::statements::{Block, ExpressionKind, Program, StatementKind, VariableId};

/// Only the latest copies are remembered, which keeps the pass linear.
const MAX_COPIES: usize = 32;

/// Makes each use of a copy use its original, while both are unchanged.
pub(super) fn propagate(program: &mut Program) {
    let effects = Effects::new(program);
    program.bodies_mut().for_each(|body| block(body, Vec::new(), &effects));
}

/// `copies` has each copy with its original.
fn block(statements: &mut Block, mut copies: Vec<(VariableId, VariableId)>, effects: &Effects) {
    for statement in statements {
        let mut after = copies.clone();
        if !copies.is_empty() {
            let effect = effects.of_one(statement);
            let is_kept = |variable| !effect.may_write(Place::Variable(variable));
            after.retain(|&(copy, original)| is_kept(copy) && is_kept(original));
        }
        let tested_again = matches!(statement.kind, StatementKind::While { .. });
        let known = if tested_again { &after } else { &copies };
        for expression in statement.expressions_mut() {
            expression.walk_mut(&mut |node| {
                if let ExpressionKind::Variable(variable) = &mut node.kind
                    && let Some(&(_, original)) = known.iter().find(|pair| pair.0 == *variable)
                {
                    *variable = original;
                }
            });
        }
        let inside = if statement.is_loop() { &after } else { &copies };
        statement.blocks_mut().for_each(|inner| block(inner, inside.clone(), effects));
        copies = after;
        if let StatementKind::Assign(copy, value) = &statement.kind
            && let Some(original) = value.as_variable().filter(|original| original != copy)
        {
            copies.insert(0, (*copy, original));
            copies.truncate(MAX_COPIES);
        }
    }
}
