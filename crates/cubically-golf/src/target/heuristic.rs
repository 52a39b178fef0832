//! Guesses how well a state will serve the text that is to come.
//!
//! Cost alone leaves thousands of ties. Among them this prefers sums that the next few bytes need,
//! sums that are far apart, and a large notepad, whose quotients give more bytes to choose from.

use oddball_cubically::Location;

use crate::target::cube::{CubeModel, Values};
use crate::target::state::State;

/// Ranks count in this fraction of a byte.
pub(crate) const BYTE: i32 = 32;
/// A face's worth counts in this fraction of a rank.
const FINE: i32 = 16;
/// How many bytes of the text are looked at.
const HORIZON: usize = 10;
/// What a sum is worth if the byte after next needs it. Each later byte's need is [`weaker`].
const NEED: i32 = 14 * FINE;
/// What the lowest or the highest sum is worth for being so far from the others.
const SPREAD: i32 = 12 * FINE;

/// One turn often changes a sum by up to this much.
const NEAR: i8 = 4;
/// A needed sum gets this many shares of its weight. Those [`NEAR`] it get from one share up.
const SHARES: i32 = 16;

/// The weight of a need that is a byte later, or that is met less often.
fn weaker(weight: i32) -> i32 {
    weight * 2 / 3
}

pub(crate) struct Heuristic {
    /// What a face is worth, by the low byte of its sum.
    worth: [i16; 256],
}

impl Heuristic {
    /// The heuristic where `text` is still to be printed.
    pub(crate) fn new(text: &[u8], model: &CubeModel) -> Heuristic {
        let max_sum = model.max_sum;
        let mut heuristic = Heuristic { worth: [0; 256] };
        if max_sum < 256 {
            let (ahead, max_sum) =
                (text.len().min(HORIZON) as f32 / HORIZON as f32, max_sum as f32);
            for (sum, worth) in heuristic.worth.iter_mut().enumerate().take(max_sum as usize + 1) {
                let off_centre = 2.0 * sum as f32 / max_sum - 1.0;
                *worth = (off_centre * off_centre * SPREAD as f32 * ahead) as i16;
            }
        }
        // The next byte has no weight, since the next step finds out what it costs.
        let (mut weight, mut notepad) = (0, None);
        for &byte in text.iter().take(HORIZON) {
            if model.is_on_cube(byte.into()) {
                heuristic.favour(byte, weight);
            } else if let Some(last) = notepad.replace(byte).filter(|&last| last != byte) {
                heuristic.favour(byte.abs_diff(last), weight);
                heuristic.favour(byte ^ last, weaker(weight));
            }
            weight = if weight == 0 { NEED } else { weaker(weight) };
        }
        heuristic
    }

    /// Favours a sum, and a little those that one turn could make into it.
    fn favour(&mut self, sum: u8, weight: i32) {
        for offset in -NEAR..=NEAR {
            let share = if offset == 0 { SHARES } else { i32::from(NEAR + 1 - offset.abs()) };
            self.worth[usize::from(sum.wrapping_add_signed(offset))] +=
                (weight * share / SHARES) as i16;
        }
    }

    /// What a state that took `cost` bytes promises. Lower is better.
    #[inline]
    pub(crate) fn rank(&self, state: &State, values: &Values, cost: u32) -> i32 {
        let worth = values[..Location::FACES.len()]
            .iter()
            .map(|&sum| i32::from(self.worth[usize::from(sum as u8)]));
        let notepad_bits = (state.notepad.unsigned_abs() | 255).ilog2() as i32;
        (cost + state.detour.cost_home()) as i32 * BYTE - worth.sum::<i32>() / FINE - notepad_bits
    }
}
