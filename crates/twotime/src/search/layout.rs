//! How a shape's runs are laid out for the vector kernel: which half goes along the rows, and how
//! wide a lane has to be.

use super::fetch::Tables;
use super::shape::Shape;
use super::trial::Trial;
use crate::lanes::{Table, Width};
use crate::{Axis, Time};

/// One of a table's entries is for a half that has ended.
const MAX_HALF: usize = Table::LEN - 1;
/// A byte must hold twice this, and beyond it the scalar engine is about as fast.
const MAX_CELLS: usize = 120;
/// The most cells in all the columns of a row.
const MAX_ROW: usize = 1 << 16;
/// Rows run along the longer axis only if it is so short that any tape's row fits.
const MAX_LONG_ROW: u32 = (MAX_ROW / MAX_CELLS) as u32;

/// The *inner* half steps along each row, and the *outer* half from one row to the next.
#[derive(Debug)]
pub(super) struct Layout {
    pub(super) inner: Tables,
    pub(super) outer: Tables,
    /// With the inner half's axis as x.
    pub(super) at: Time,
    /// After this many steps of a row, the inner half has ended or the row has.
    pub(super) inner_steps: usize,
    /// After this many rows, the outer half has ended or the run has. If the run goes on, it is at
    /// least 1, so that the later rows can change their columns in place without disturbing a fork.
    pub(super) outer_steps: u32,
    /// The most that a run can add to a cell, or take from it.
    pub(super) reach: u64,
}

impl Layout {
    /// Gives nothing if a half is too long for vectors. `at` has the shorter axis as x.
    pub(super) fn new(shape: &Shape, at: Time) -> Option<Layout> {
        if shape.program.x.len().max(shape.program.y.len()) > MAX_HALF {
            return None;
        }
        let time = |axis: Axis| [at.x, at.y][axis as usize] as usize;
        let active_steps = |axis: Axis| match shape.has_loop(axis) {
            true => time(axis),
            false => time(axis).min(shape.program.half(axis).len()),
        };
        // Candidates share the rows before the outer half's farthest slot. In the others, each
        // step of either half costs about the same.
        let cost = |[inner, outer]: [Axis; 2]| {
            let shared_rows = shape.farthest[outer as usize];
            active_steps(outer).saturating_sub(shared_rows) * (time(inner) + 1)
                + (time(outer) + 1).saturating_sub(shared_rows) * active_steps(inner)
        };
        let (upright, turned) = ([Axis::X, Axis::Y], [Axis::Y, Axis::X]);
        let is_turned = at.y <= MAX_LONG_ROW && cost(turned) < cost(upright);
        let [inner, outer] = if is_turned { turned } else { upright };
        // A half with a loop spends a step on its `[`.
        let changes = |axis: Axis, other: Axis| {
            let steps = active_steps(axis).saturating_sub(shape.has_loop(axis).into());
            steps as u64 * (time(other) as u64 + 1)
        };
        Some(Layout {
            inner: Tables::new(shape, inner),
            outer: Tables::new(shape, outer),
            at: Time::new(time(inner) as u32, time(outer) as u32),
            inner_steps: active_steps(inner),
            outer_steps: active_steps(outer).max(1).min(time(outer)) as u32,
            reach: changes(inner, outer) + changes(outer, inner),
        })
    }

    /// The narrowest lanes that can neither take a cell for zero nor for its goal when it is not.
    pub(super) fn width(&self, trial: &Trial) -> Option<Width> {
        let cells = trial.start.len();
        if cells > MAX_CELLS || cells * self.at.x as usize > MAX_ROW {
            return None;
        }
        let span = trial.largest_value.min(self.reach + 1) + self.reach;
        let widths = [(Width::U8, 8), (Width::U16, 16), (Width::U32, 32)];
        widths.into_iter().find(|(_, bits)| span < 1 << bits).map(|(width, _)| width)
    }
}
