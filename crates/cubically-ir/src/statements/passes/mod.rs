//! The rewrites of statements, and their order. Each keeps what the program does in the domain,
//! and keeps the ranges true.

mod coalesce;
mod control;
mod copies;
mod fold;
mod functions;
mod input;
mod liveness;
mod recursion;
mod single;

use oddball_text::SyntaxError;

use super::ranges::{Effort, Inputs, narrow};
use super::{Program, StatementKind};

/// Each rewrite makes work for the others. Few programs change after this many rounds of all.
const MAX_ROUNDS: usize = 6;

/// A simpler program that does the same in the domain, and has a range for every expression.
///
/// It has no `Assert`, reads only by `ReadNumber` and `ReadByte`, and has a capacity for each array
/// that it uses. If no capacity can be found, the error asks for an `assert`.
pub fn optimise(source: &Program) -> Result<Program, SyntaxError> {
    let (mut program, mut inputs) = (source.clone(), Inputs::of(source));
    let mut settle = |program: &mut Program, effort| {
        narrow(program, &mut inputs, effort);
        // The rewrites do not keep the promise that goes with a length.
        program.arrays.iter_mut().for_each(|array| array.length = None);
        simplify(program);
    };
    settle(&mut program, Effort::Full);
    if recursion::to_loops(&mut program, simplify) {
        simplify(&mut program);
    }
    // Inlining has put the asserts beside more of the code that they bear on.
    settle(&mut program, Effort::Full);
    drop_assertions(&mut program);
    settle(&mut program, Effort::Light);

    input::lower(&mut program, &inputs);
    narrow(&mut program, &mut inputs, Effort::Light);
    simplify(&mut program);
    drop_assertions(&mut program);
    check_capacities(&program)?;
    Ok(program)
}

fn simplify(program: &mut Program) {
    for _ in 0..MAX_ROUNDS {
        let before = Vec::from_iter(program.bodies().cloned());
        fold::run(program);
        control::run(program);
        functions::run(program);
        copies::propagate(program);
        liveness::run(program);
        if program.bodies().eq(&before) {
            break;
        }
    }
}

fn drop_assertions(program: &mut Program) {
    let is_kept =
        |statement: &super::Statement| !matches!(statement.kind, StatementKind::Assert(_));
    program.bodies_mut().for_each(|body| body.retain(is_kept));
    program
        .walk_mut(&mut |statement| statement.blocks_mut().for_each(|block| block.retain(is_kept)));
}

fn check_capacities(program: &Program) -> Result<(), SyntaxError> {
    let mut unbounded = None;
    program.walk(&mut |statement| {
        if let StatementKind::Store { array, .. } = statement.kind
            && program[array].capacity.is_none()
        {
            unbounded.get_or_insert(&program[array]);
        }
    });
    let Some(array) = unbounded else { return Ok(()) };
    let is_named =
        array.name.chars().all(|c| c.is_alphanumeric() || c == '_') && !array.name.is_empty();
    let error = SyntaxError::new(
        "this must be stored, and nothing bounds its length",
        array.span.start..array.span.end,
    );
    Err(error.with_help(if is_named {
        format!(
            "assert its maximum length once it is built, as in `assert len({}) <= 20`",
            array.name
        )
    } else {
        "give it a name, and assert its maximum length, as in `assert len(items) <= 20`".to_owned()
    }))
}
