//! What the prompt prints: a line's output, then the net beside the nine locations, and the
//! variables that are in use.

use std::io::{self, Write};

use anstyle::{Ansi256Color, Style};
use oddball_cubically::{Cube, Memory};

use crate::cubically::display::{self, STICKER_COLOURS};

/// A larger net would push everything else off the screen.
const MAX_SIDE: usize = 14;
/// Up to this side, coloured stickers have room to be three columns wide.
const MAX_WIDE_SIDE: usize = 4;

/// What a line may have changed.
pub(super) struct Values {
    locations: [i32; Memory::LOCATIONS],
    variables: [i32; 26],
}

impl Values {
    pub(super) fn of(memory: &Memory) -> Values {
        Values { locations: memory.locations(), variables: memory.variables }
    }
}

/// The net and the values. Those that differ from `before` stand out if there is colour.
pub(super) fn memory(memory: &Memory, before: &Values, colour: bool) -> String {
    let side = memory.cube.size().get();
    let (net_rows, values) = (if side <= MAX_SIDE { 3 * side } else { 0 }, memory.locations());
    let width = values.iter().map(|value| value.to_string().len()).max().unwrap_or(0);
    let mut text = String::new();
    for row in 0..net_rows.max(Memory::LOCATIONS) {
        let mut line = String::new();
        if net_rows > 0 {
            line += &net_row(&memory.cube, row, colour);
            line += "    ";
        }
        if let (Some(name), Some(value)) = (Memory::NAMES.get(row), values.get(row)) {
            let style = emphasis(colour && *value != before.locations[row]);
            line += &format!("{style}{row} {name:<9}{value:>width$}{style:#}");
        }
        text += line.trim_end();
        text.push('\n');
    }
    text += &variables(memory, before, colour);
    if net_rows == 0 {
        text += "The net is too large to show each time: `\\net` prints it.\n";
    }
    text
}

/// A line with the variables that are not 0 or have just become 0, if there are any.
fn variables(memory: &Memory, before: &Values, colour: bool) -> String {
    let all = ('ⓐ'..='ⓩ').zip(memory.variables.into_iter().zip(before.variables));
    let in_use = all.filter(|&(_, values)| values != (0, 0)).map(|(name, (value, old))| {
        let style = emphasis(colour && value != old);
        format!("{style}{name} {value}{style:#}")
    });
    in_use.reduce(|line, next| line + "    " + &next).map_or(String::new(), |line| line + "\n")
}

fn emphasis(stands_out: bool) -> Style {
    if stands_out { Style::new().bold() } else { Style::new() }
}

/// Without colour it is as `■` prints it, padded to the full width.
fn net_row(cube: &Cube, row: usize, colour: bool) -> String {
    let side = cube.size().get();
    let width = if colour && side <= MAX_WIDE_SIDE { 3 } else { 1 };
    let cell = |column| match display::sticker(cube, row, column) {
        Some(digit) if colour => {
            let (background, ink) = STICKER_COLOURS[usize::from(digit)];
            let style = Ansi256Color(ink).on(Ansi256Color(background));
            format!("{style}{digit:^width$}{style:#}")
        }
        Some(digit) => digit.to_string(),
        None => " ".repeat(width),
    };
    let face = |face: usize| (face * side..(face + 1) * side).map(cell).collect::<String>();
    [0, 1, 2, 3].map(face).join(if colour { " " } else { "" })
}

/// A stream that a line writes to. On a terminal, control characters appear as text.
pub(super) struct Printed<W> {
    writer: W,
    is_terminal: bool,
    in_line: bool,
}

impl<W: Write> Printed<W> {
    pub(super) fn new(writer: W, is_terminal: bool) -> Printed<W> {
        Printed { writer, is_terminal, in_line: false }
    }

    /// Leaves the stream at the start of a line.
    pub(super) fn finish(mut self) -> io::Result<()> {
        if self.in_line { self.writer.write_all(b"\n") } else { Ok(()) }
    }
}

impl<W: Write> Write for Printed<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.in_line = bytes.last().map_or(self.in_line, |&last| last != b'\n');
        if !self.is_terminal {
            return self.writer.write_all(bytes).map(|()| bytes.len());
        }
        self.writer.write_all(display::escaped(bytes).as_bytes()).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
