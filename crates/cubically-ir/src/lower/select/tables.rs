//! Looks up an entry of a constant table.

use super::Context;
use super::routines::{self, Routine};
use super::value::value;
use crate::lower::code::When;
use crate::statements::{Expression, Range, TableId};

/// Counts the index down through one skip for each entry, as in `!+#7-#1!+#9-#1…`. The chosen entry
/// is counted down through the rest, so it starts that much higher, and must not pass through 0.
pub(super) fn load(cx: &mut Context<'_>, table: TableId, index: &Expression) {
    let all = &cx.source.program[table].entries;
    let used = index.range.meet(Range::clamped(0, all.len() as i64 - 1));
    if used.is_empty() {
        cx.set(0);
        return;
    }
    if routines::is_shared(cx, Routine::Entry(table)) {
        return routines::call(cx, Routine::Entry(table), &[index], Range::ALL);
    }
    let entries = &all[used.low as usize..=used.high as usize];
    let count = entries.len() as i32;
    let later = |at: usize| count - 1 - at as i32;
    let avoids_zero = |bias: &i32| {
        let mut raised = entries.iter().map(|entry| entry.wrapping_add(*bias)).enumerate();
        raised.all(|(at, entry)| entry.wrapping_neg() as u32 >= later(at) as u32)
    };
    let least = entries.iter().copied().min().unwrap_or(0);
    // An entry rules out only one multiple of the count.
    let biases =
        [0, 1i32.wrapping_sub(least)].into_iter().chain((1..).map(|n: i32| n.wrapping_mul(count)));
    let bias = { biases }.find(avoids_zero).unwrap_or(0);

    value(cx, index);
    cx.add(-used.low);
    for (at, entry) in entries.iter().enumerate() {
        cx.when(When::Zero, |cx| _ = cx.set(entry.wrapping_add(bias).wrapping_add(later(at))));
        cx.add(if later(at) > 0 { -1 } else { bias.wrapping_neg() });
    }
}
