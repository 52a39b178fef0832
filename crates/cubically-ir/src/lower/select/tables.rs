//! Looks up an entry of a constant table.

use super::Context;
use super::routines::{self, Routine};
use super::value::{kept, value};
use crate::lower::code::When;
use crate::lower::ranged::{less, minus, narrowed, plus, select, times};
use crate::range::Range;
use crate::statements::{Expression, TableId};

/// The formula for a progression takes as many bytes as the skips for about this many entries.
const ENTRIES_PER_PROGRESSION: usize = 3;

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
    let runs = progressions(entries);
    if runs.len() * ENTRIES_PER_PROGRESSION <= entries.len() && !cx.choices.tries("list", index) {
        let index = kept(cx, &minus(narrowed(index, used), used.low));
        return value(cx, &piecewise(&runs, &index));
    }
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

/// Entries that rise or fall evenly.
struct Progression {
    places: Range,
    first: i32,
    step: i32,
}

/// The entries cut into those, each as long as it can be.
fn progressions(entries: &[i32]) -> Vec<Progression> {
    let mut all = Vec::<Progression>::new();
    for (place, &entry) in (0..).zip(entries) {
        let gain = all.last().and_then(|_| entry.checked_sub(entries[place as usize - 1]));
        match (all.last_mut(), gain) {
            (Some(run), Some(gain)) if run.places.count() == 1 || gain == run.step => {
                (run.places.high, run.step) = (place, gain)
            }
            _ => all.push(Progression { places: Range::only(place), first: entry, step: 0 }),
        }
    }
    all
}

fn piecewise(runs: &[Progression], index: &Expression) -> Expression {
    if let [Progression { places, first, step }] = *runs {
        return plus(times(minus(narrowed(index, places), places.low), step), first);
    }
    // Halves keep the nesting shallow.
    let (before, after) = runs.split_at(runs.len() / 2);
    let places = Range::new(runs[0].places.low, runs[runs.len() - 1].places.high);
    let is_before = less(narrowed(index, places), after[0].places.low);
    select(is_before, piecewise(before, index), piecewise(after, index))
}
