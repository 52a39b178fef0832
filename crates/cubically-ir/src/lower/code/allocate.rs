//! Gives each register its variables, by greedy colouring.

use std::cmp::Reverse;

use super::interference::Interference;
use super::{Code, Crowded};
use crate::commands::Variable;

/// A few more variables than there are. Other choices may yet save that many.
const MOST_PLACES: usize = Variable::COUNT + 6;

#[derive(Clone)]
pub(in crate::lower) struct Allocation {
    /// For each register, the first of its variables.
    pub places: Vec<usize>,
    /// How many variables are taken, which may be more than there are.
    pub variables: usize,
    /// The live registers where they take the most.
    pub peak: Crowded,
}

pub(in crate::lower) fn allocate(code: &mut Code) -> Result<Allocation, Crowded> {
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
        let mut fitting = 0..(MOST_PLACES + 1).saturating_sub(width);
        let Some(place) = fitting.find(|&place| mask(place) & taken == 0) else {
            return Err(Crowded(peak));
        };
        (places[register], masks[register]) = (place, mask(place));
    }
    let variables =
        (u64::BITS - masks.iter().fold(0, |all, mask| all | mask).leading_zeros()) as usize;
    Ok(Allocation { places, variables, peak: Crowded(peak) })
}
