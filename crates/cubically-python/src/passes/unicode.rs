//! Characters beyond ASCII, which `chr` and literals can make. Input has none.

use oddball_cubically_ir::statements::{Binary, Expression, Program, StatementKind, find_ranges};
use oddball_text::SyntaxError;

use crate::syntax::tree::Refusal;
use crate::translate::Notes;

/// Refuses a method such as `upper` on a character that may be beyond ASCII.
pub(super) fn check(program: &Program, notes: &Notes) -> Result<(), SyntaxError> {
    let checked = |kind: &StatementKind| match kind {
        StatementKind::Assign(variable, code) if notes.ascii_only.contains(variable) => {
            Some(code.range)
        }
        _ => None,
    };
    if !notes.beyond_ascii || notes.ascii_only.is_empty() {
        return Ok(());
    }
    let (mut program, mut found) = (program.clone(), None);
    find_ranges(&mut program);
    program.walk(&mut |statement| {
        if checked(&statement.kind).is_some_and(|range| range.high > 127) {
            found.get_or_insert(statement.span);
        }
    });
    let Refusal(message, help) = Refusal::BEYOND_ASCII;
    found
        .map_or(Ok(()), |span| Err(SyntaxError::new(message, span.start..span.end).with_help(help)))
}

/// Prints each character as UTF-8. Range analysis later removes the lengths that cannot occur.
pub(super) fn encode(program: &mut Program) {
    use Binary::*;
    use StatementKind::*;
    super::replace(program, &mut |statement| {
        let PrintByte(code) = &statement.kind else { return None };
        let apply = |operator, left: &Expression, right: i32| {
            Expression::binary(operator, left.clone(), right)
        };
        let bytes = |count: i32, first: i32| -> Vec<_> {
            let byte = |place: i32| {
                let bits =
                    if place == 0 { code.clone() } else { apply(ShiftRight, code, 6 * place) };
                match place == count - 1 {
                    true => apply(BitOr, &bits, first),
                    false => apply(BitOr, &apply(BitAnd, &bits, 0x3F), 0x80),
                }
            };
            (0..count).rev().map(|place| PrintByte(byte(place)).at(statement.span)).collect()
        };
        // Printing a surrogate is an exception.
        let mut three = bytes(3, 0xE0);
        three.insert(
            0,
            Assert(apply(NotEqual, &apply(ShiftRight, code, 11), 0xD800 >> 11)).at(statement.span),
        );
        let choices = [(0x10000, three), (0x800, bytes(2, 0xC0)), (0x80, vec![statement.clone()])];
        Some(choices.into_iter().fold(bytes(4, 0xF0), |otherwise, (limit, then)| {
            vec![If { condition: apply(Less, code, limit), then, otherwise }.at(statement.span)]
        }))
    });
}
