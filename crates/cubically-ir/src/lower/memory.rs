//! Which arrays to pack, and the error for a program that does not fit even so.

use std::cmp::Reverse;

use oddball_text::SyntaxError;

use super::code::{Crowded, Register};
use super::select::{packed_width, plain_width};
use crate::commands::Variable;
use crate::statements::{Array, ArrayId, ExpressionKind, Program, Span, StatementKind};

/// Packing is tried on this many arrays one by one, and then on all.
const PACKED_SINGLY: usize = 3;
/// The most names that an error lists.
const NAMES: usize = 8;

/// Sets of arrays to pack, from none to all that would gain by it.
pub(super) fn packings(program: &Program) -> Vec<Vec<ArrayId>> {
    let mut arrays = Vec::new();
    program.walk(&mut |statement| {
        if let StatementKind::Store { array, .. } = statement.kind {
            arrays.push(array);
        }
        for expression in statement.expressions() {
            expression.walk(&mut |node| {
                if let ExpressionKind::Cell(array, _) = node.kind {
                    arrays.push(array);
                }
            });
        }
    });
    let gain = |&id: &ArrayId| plain_width(&program[id]) - packed_width(&program[id]);
    arrays.retain(|id| gain(id) > 0);
    arrays.sort_by_key(|id| (Reverse(gain(id)), *id));
    arrays.dedup();
    let counts = (0..arrays.len().min(PACKED_SINGLY + 1)).chain([arrays.len()]);
    counts.map(|count| arrays[..count].to_vec()).collect()
}

/// Says what takes the memory. `arrays` gives the register of each array.
pub(super) fn too_large(
    program: &Program,
    arrays: &[(ArrayId, Register)],
    crowded: &Crowded,
) -> SyntaxError {
    let live = arrays.iter().filter(|(_, register)| crowded.0.contains(register));
    let mut live: Vec<&Array> = live.map(|&(id, _)| &program[id]).collect();
    live.sort_by_key(|array| Reverse(packed_width(array)));
    let scalars = crowded.0.len() - live.len();
    let mut parts: Vec<String> = live.iter().take(NAMES).map(|array| describe(array)).collect();
    let own: Vec<_> = crowded.0.iter().filter(|r| r.index() < program.variables.len()).collect();
    if scalars > 0 {
        let named = own.iter().map(|&&v| &program[v].name).filter(|name| !name.is_empty());
        let mut names: Vec<_> = named.map(|name| format!("`{name}`")).collect();
        names.sort();
        names.dedup();
        names.truncate(NAMES);
        let among = if names.is_empty() {
            String::new()
        } else {
            format!(", among them {}", names.join(", "))
        };
        let how_many = if live.is_empty() { "all are taken by" } else { "some for" };
        parts.push(format!("{how_many} single numbers{among}"));
    }

    let mut span = live.first().map(|array| array.span);
    let mut last = Span::default();
    program.walk(&mut |statement| {
        if statement.targets().iter().any(|target| own.contains(&target))
            && statement.span.start >= last.start
        {
            last = statement.span;
        }
    });
    let Span { start, end } = *span.get_or_insert(last);
    let message = format!(
        "this needs more than Cubically's {} variables: {}",
        Variable::COUNT,
        parts.join("; ")
    );
    SyntaxError::new(message, start..end).with_help(match live.is_empty() {
        true => "keep fewer numbers at the same time",
        false => {
            "assert a shorter length or smaller items: several small items can share a variable"
        }
    })
}

fn describe(array: &Array) -> String {
    let items = if array.values.count() > 1 << 16 {
        String::new()
    } else {
        format!(" from {}", array.values)
    };
    format!(
        "{} for the {} items{items} of `{}`",
        packed_width(array),
        plain_width(array),
        array.name
    )
}
