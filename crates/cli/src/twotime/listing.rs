//! The formats with an entry for each moment. They are streamed, since there may be ten million.

use std::io::{self, Write};

use oddball_twotime::{Instruction, Moment, Moments, Program, Step, Time};
use serde::Serialize;

use super::explain::Explanation;
use crate::style::{BOLD, Brush};

/// The version of the JSON form.
const VERSION: u32 = 1;

pub(super) fn table(
    out: &mut impl Write,
    moments: Moments,
    end: Time,
    brush: Brush,
) -> io::Result<()> {
    let [x_width, y_width] = [end.x, end.y].map(|time| time.to_string().len());
    let widths = moments.clone().map(|moment| tape_width(moment.tape.cells()));
    let tape_width = widths.fold("tape".len(), usize::max);
    // `format!` cannot pad to the width of the longest tapes.
    let spaces = " ".repeat(tape_width);
    let header = format!(
        "{:>x_width$}  {:>y_width$}  tape{}  x-action  y-action  x-ip  y-ip",
        "x",
        "y",
        &spaces["tape".len()..]
    );
    writeln!(out, "{}", brush.paint(BOLD, header))?;
    for Moment { time, tape, x, y, .. } in moments {
        let padding = &spaces[self::tape_width(tape.cells())..];
        write!(out, "{:>x_width$}  {:>y_width$}  {tape}{padding}", time.x, time.y)?;
        for step in [x, y] {
            match step.instruction {
                Some(instruction) => write!(out, "  {}       ", instruction.symbol())?,
                None => out.write_all(b"  end     ")?,
            }
        }
        writeln!(out, "  {:>4}  {:>4}", x.position, y.position)?;
    }
    Ok(())
}

/// The length of a tape's text: its values, the spaces between them and two brackets.
fn tape_width(cells: &[i64]) -> usize {
    let digits = |value: &i64| value.unsigned_abs().checked_ilog10().unwrap_or(0) as usize + 1;
    cells.iter().map(|value| usize::from(*value < 0) + digits(value) + 1).sum::<usize>() + 1
}

#[derive(Serialize)]
struct MomentEntry<'a> {
    x: u32,
    y: u32,
    cells: &'a [i64],
    pointer: usize,
    x_action: Option<char>,
    y_action: Option<char>,
    x_ip: usize,
    y_ip: usize,
}

#[derive(Serialize)]
struct ActionEntry {
    x: u32,
    y: u32,
    half: String,
    action: char,
    cell: usize,
}

pub(super) fn json(
    out: &mut impl Write,
    program: &Program,
    moments: Moments,
    end: Time,
    explanation: Option<&Explanation>,
) -> io::Result<()> {
    // A half's text has nothing that JSON would escape.
    write!(out, r#"{{"version":{VERSION},"x":"{}","y":"{}","#, program.x, program.y)?;
    write!(out, r#""at":[{},{}],"moments":["#, end.x, end.y)?;
    let symbol = |step: Step| step.instruction.map(Instruction::symbol);
    for (index, moment) in moments.enumerate() {
        let entry = MomentEntry {
            x: moment.time.x,
            y: moment.time.y,
            cells: moment.tape.cells(),
            pointer: moment.tape.pointer(),
            x_action: symbol(moment.x),
            y_action: symbol(moment.y),
            x_ip: moment.x.position,
            y_ip: moment.y.position,
        };
        write_entry(out, index, &entry)?;
        if moment.time == end {
            write!(out, "\n],\"result\":\"{}\"", moment.tape)?;
        }
    }
    if let Some(explanation) = explanation {
        let Time { x, y } = explanation.time;
        write!(out, r#","explain":{{"at":[{x},{y}],"actions":["#)?;
        for (index, action) in explanation.actions().enumerate() {
            let (Time { x, y }, half) = (action.time, action.axis.to_string());
            let entry =
                ActionEntry { x, y, half, action: action.instruction.symbol(), cell: action.cell };
            write_entry(out, index, &entry)?;
        }
        write!(out, "\n]}}")?;
    }
    writeln!(out, "}}")
}

/// Writes an array's element on a line of its own.
fn write_entry(out: &mut impl Write, index: usize, entry: &impl Serialize) -> io::Result<()> {
    out.write_all(if index == 0 { b"\n" } else { b",\n" })?;
    Ok(serde_json::to_writer(out, entry)?)
}
