//! `--format grid`: the tapes in their places, with the actions between them.

use std::io::{self, Write};

use oddball_twotime::{Axis, Grid, Moment, Time};

use super::style;
use crate::style::{BOLD, Brush, DIM, GOOD};

/// What lies between two tapes of a row, such as `  +→  `.
const GAP: usize = 6;

pub(super) fn write(
    out: &mut impl Write,
    grid: &Grid,
    explained: Option<Time>,
    brush: Brush,
) -> io::Result<()> {
    let (end, painter) = (grid.end(), Painter { explained, brush });
    let mut widths: Vec<usize> = (0..=end.x).map(|x| format!("x={x}").len()).collect();
    for moment in grid.moments() {
        let width = &mut widths[moment.time.x as usize];
        *width = moment.tape.to_string().len().max(*width);
    }
    let margin = format!("y={}  ", end.y).len();
    // Each piece is its text and how many columns that takes, which its colour codes would hide.
    let mut line = |label: String, pieces: &mut dyn Iterator<Item = (String, usize)>| {
        let mut text = brush.paint(DIM, &label) + &" ".repeat(margin - label.len());
        for ((piece, length), width) in pieces.zip(&widths) {
            text += &(piece + &" ".repeat(width + GAP - length));
        }
        writeln!(out, "{}", text.trim_end())
    };
    for (y, row) in grid.moments().chunks(widths.len()).enumerate().rev() {
        if y < end.y as usize {
            line(String::new(), &mut row.iter().map(|moment| (painter.arrow(moment, Axis::Y), 2)))?;
        }
        let mut tapes = row.iter().zip(&widths).map(|(moment, width)| {
            let text = moment.tape.to_string();
            let padding = " ".repeat(width + 2 - text.len());
            let arrow =
                if moment.time.x < end.x { painter.arrow(moment, Axis::X) } else { String::new() };
            (painter.tape(moment, &text) + &padding + &arrow, width + 4)
        });
        line(format!("y={y}"), &mut tapes)?;
    }
    let labels = (0..=end.x).map(|x| format!("x={x}"));
    line(String::new(), &mut labels.map(|label| (brush.paint(DIM, &label), label.len())))
}

struct Painter {
    explained: Option<Time>,
    brush: Brush,
}

impl Painter {
    fn tape(&self, moment: &Moment, text: &str) -> String {
        match self.explained {
            Some(time) if time == moment.time => self.brush.paint(GOOD, text),
            Some(time) if !time.includes(moment.time) => self.brush.paint(DIM, text),
            _ => {
                let (before, rest) = text.split_at(text.find('[').unwrap_or(0));
                let (pointer, after) = rest.split_at(rest.find(']').map_or(0, |at| at + 1));
                format!("{before}{}{after}", self.brush.paint(BOLD, pointer))
            }
        }
    }

    /// Two columns wide.
    fn arrow(&self, moment: &Moment, axis: Axis) -> String {
        let action = moment.action(axis);
        let symbol = action.map_or(' ', |action| action.instruction.symbol());
        let is_lit =
            action.is_some_and(|action| self.explained.is_none_or(|time| action.feeds(time)));
        let style = if is_lit { style::of_half(axis) } else { DIM };
        match axis {
            Axis::X => self.brush.paint(style, format_args!("{symbol}→")),
            Axis::Y if action.is_none() => self.brush.paint(style, '↑') + " ",
            Axis::Y => self.brush.paint(style, format_args!("↑{symbol}")),
        }
    }
}
