//! Gives a running `max` or `min` a first value that is cheap on the machine.

use std::collections::HashMap;

use oddball_cubically_ir::range::Range;
use oddball_cubically_ir::statements::{Program, StatementKind, find_ranges};

use crate::translate::Notes;

/// Replaces the ends of 32 bits by the ends of the items' ranges, or by 0 where that will do.
pub(super) fn narrow_first_values(program: &mut Program, notes: &Notes) {
    if notes.extremes.is_empty() {
        return;
    }
    let (mut analysed, mut ranges) = (program.clone(), HashMap::new());
    find_ranges(&mut analysed);
    analysed.walk(&mut |statement| {
        if let StatementKind::Assign(variable, value) = &statement.kind {
            let range = ranges.entry(*variable).or_insert(Range::EMPTY);
            *range = range.join(value.range);
        }
    });
    program.walk_mut(&mut |statement| {
        if let StatementKind::Assign(first, value) = &mut statement.kind
            && let Some(items) = notes.extremes.get(first)
        {
            let all = items
                .iter()
                .filter_map(|item| ranges.get(item))
                .fold(Range::EMPTY, |a, b| a.join(*b));
            *value =
                if *value == i32::MIN.into() { all.low.min(0) } else { all.high.max(0) }.into();
        }
    });
}
