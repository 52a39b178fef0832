//! Finds the names that a loop assigns but need not carry from one round to the next.

use std::collections::BTreeSet;

use super::tree::{Function, Name, Stmt, StmtKind};

type Names = BTreeSet<Name>;

/// Fills in `dead` for each loop of the function.
pub(super) fn find_dead_names(function: &Function) {
    let none = Names::new();
    step_back(&function.body, &mut Names::new(), &none);
    restrict(&function.body, &function.locals.difference(&function.captured).cloned().collect());
}

/// Changes `live` from the names live after `block` to those live before it. It does not follow
/// the way back to the top of an enclosing loop; [`restrict`] makes up for that.
fn step_back(block: &[Stmt], live: &mut Names, after_jump: &Names) {
    for statement in block.iter().rev() {
        match &statement.kind {
            StmtKind::Assign(targets, _) => {
                for name in targets.iter().flat_map(|target| target.bound_names()) {
                    live.remove(name);
                }
            }
            StmtKind::If(branches, otherwise) => {
                let after = live.clone();
                step_back(otherwise, live, after_jump);
                for (_, body) in branches {
                    let mut before = after.clone();
                    step_back(body, &mut before, after_jump);
                    live.extend(before);
                }
            }
            StmtKind::Loop(source) => {
                let mut after = live.clone();
                step_back(&source.otherwise, &mut after, after_jump);
                after.append(live);
                *live = after.clone();
                step_back(&source.body, live, &after);
                for name in source.target.iter().flat_map(|target| target.bound_names()) {
                    live.remove(name);
                }
                live.extend(after);
                live.extend(statement.reads.iter().cloned());
                *source.dead.borrow_mut() = source.assigned.difference(live).cloned().collect();
            }
            StmtKind::Break | StmtKind::Continue => live.extend(after_jump.iter().cloned()),
            _ => {}
        }
        live.extend(statement.reads.iter().cloned());
    }
}

/// Keeps a name dead in a loop only if it is dead in every loop round that one.
fn restrict(block: &[Stmt], dead: &Names) {
    for statement in block {
        match &statement.kind {
            StmtKind::If(branches, otherwise) => {
                branches.iter().for_each(|(_, body)| restrict(body, dead));
                restrict(otherwise, dead);
            }
            StmtKind::Loop(source) => {
                source.dead.borrow_mut().retain(|name| dead.contains(name));
                restrict(&source.body, &source.dead.borrow());
                restrict(&source.otherwise, dead);
            }
            _ => {}
        }
    }
}
