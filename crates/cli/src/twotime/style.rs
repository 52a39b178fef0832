//! The colours of the two halves.

use anstyle::{AnsiColor, Style};
use oddball_twotime::Axis;

/// As near as a terminal comes to the halves' colours in the pictures.
pub(super) fn of_half(axis: Axis) -> Style {
    match axis {
        Axis::X => AnsiColor::Cyan.on_default().bold(),
        Axis::Y => AnsiColor::Yellow.on_default().bold(),
    }
}
