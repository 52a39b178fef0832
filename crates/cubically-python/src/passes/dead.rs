//! Removes the assignments and stores that nothing depends on, so that they do not hinder fusion.
//! It ignores the order of statements, which loses little, as most variables are assigned once.

use std::collections::{HashMap, HashSet};

use oddball_cubically_ir::statements::{Block, Place, Program, Statement, StatementKind};

pub(super) fn remove(program: &mut Program) {
    let (mut pending, mut sources) = (Vec::new(), HashMap::<Place, Vec<Place>>::new());
    program.walk(&mut |statement| {
        let needs = match target(statement) {
            Some(place) => sources.entry(place).or_default(),
            None => &mut pending,
        };
        for expression in statement.expressions() {
            expression.walk(&mut |node| needs.extend(Place::of(node)));
        }
    });
    let mut needed = HashSet::new();
    while let Some(place) = pending.pop() {
        needed.insert(place);
        pending.extend(sources.remove(&place).unwrap_or_default());
    }
    super::replace(program, &mut |statement| {
        target(statement).filter(|place| !needed.contains(place)).map(|_| Block::new())
    });
}

fn target(statement: &Statement) -> Option<Place> {
    match statement.kind {
        StatementKind::Assign(variable, _) => Some(Place::Variable(variable)),
        StatementKind::Store { array, .. } => Some(Place::Array(array)),
        _ => None,
    }
}
