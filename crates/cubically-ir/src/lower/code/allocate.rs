//! Gives each register its variables, by greedy colouring.

use std::cmp::Reverse;

use super::interference::Interference;
use super::{Code, Crowded};
use crate::commands::Variable;

/// For each register, the first of its places among the variables.
pub(in crate::lower) fn allocate(code: &mut Code) -> Result<Vec<usize>, Crowded> {
    let Interference { neighbours, peak, .. } = Interference::of(code, false)?;
    let mut order = Vec::new();
    code.walk(&mut |op| order.extend(op.register()));
    // Arrays need neighbouring variables, so they choose first.
    order.sort_by_key(|register| Reverse(code.widths[register.index()]));

    let mut places = vec![0; code.widths.len()];
    let mut masks = vec![0u64; code.widths.len()];
    for register in order.into_iter().map(|register| register.index()) {
        if masks[register] != 0 {
            continue;
        }
        let width = code.widths[register] as usize;
        let taken =
            neighbours[register].iter().fold(0, |taken, other| taken | masks[other.index()]);
        let mask = |place: usize| ((1 << width) - 1) << place;
        let mut fitting = 0..(Variable::COUNT + 1).saturating_sub(width);
        let Some(place) = fitting.find(|&place| mask(place) & taken == 0) else {
            return Err(Crowded(peak));
        };
        (places[register], masks[register]) = (place, mask(place));
    }
    Ok(places)
}
