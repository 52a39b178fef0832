//! Turns a program that prints one number into a fragment, which leaves it in the notepad.

use crate::statements::StatementKind::*;
use crate::statements::{Program, Span, Statement, number};

/// There is none unless all that it reads is at most so many numbers, each in every run.
pub(super) fn of(program: &Program, arguments: usize) -> Option<Program> {
    let is_read = |it: &Statement| matches!(it.kind, ReadNumber(..));
    let mut reads = 0;
    program.walk(&mut |it| reads += usize::from(is_read(it)));
    let mut fits =
        reads <= arguments && program.main.iter().filter(|it| is_read(it)).count() == reads;
    // An array may rely on variables that start at 0, and only the main block can be left early.
    fits &= program.arrays.is_empty();
    let exits = |it: &Statement| it.any(&mut |it| it.kind == Exit);
    fits &= !program.functions.iter().flat_map(|it| &it.body).any(exits);

    let mut program = program.clone();
    let (result, label) = (program.add_variable("result", None), program.add_label());
    program.walk_mut(&mut |statement| match &statement.kind {
        PrintNumber(value) => statement.kind = Assign(result, value.clone()),
        PrintText(text) => match number(text) {
            Some(value) => statement.kind = Assign(result, value.into()),
            None => fits = false,
        },
        Exit => statement.kind = Break(label),
        PrintByte(_) | ReadByte(..) => fits = false,
        _ => {}
    });
    let body = std::mem::take(&mut program.main);
    // An assignment goes through the notepad.
    let main = [Labelled { label, body }, Assign(result, result.into())];
    program.main = main.map(|kind| kind.at(Span::default())).into();
    fits.then_some(program)
}
