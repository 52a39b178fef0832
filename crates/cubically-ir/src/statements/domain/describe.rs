//! A domain in words.

use std::fmt;

use super::Domain;
use crate::range::Range;
use crate::statements::effects::Effects;
use crate::statements::ranges::Inputs;
use crate::statements::{Block, Items, Program, StatementKind};

/// More reads than this are summed up as "and so on".
const MAX_PARTS: usize = 6;
/// An end this far out comes only from the need to fit in 32 bits, which is stated anyway.
const FAR: i32 = i32::MAX - (1 << 16);

impl fmt::Display for Domain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.parts.is_empty() {
            return f.write_str("no input");
        }
        let shown = self.parts[..self.parts.len().min(MAX_PARTS)].join(", then ");
        let rest = if self.parts.len() > MAX_PARTS { ", and so on" } else { "" };
        write!(
            f,
            "{shown}{rest}, if the Python raises no exception and its integers fit in 32 bits"
        )
    }
}

/// The reads of a program, in order.
pub(super) fn reads(program: &Program, inputs: &Inputs) -> Vec<String> {
    let mut parts = Vec::new();
    block(&program.main, "", inputs, &mut parts);
    for function in Effects::new(program).callees_first {
        block(&program[function].body, "perhaps ", inputs, &mut parts);
    }
    let runs = parts.chunk_by(|a, b| a == b);
    runs.map(|run| match run[0].strip_prefix("a number") {
        _ if run.len() == 1 => run[0].clone(),
        Some(range) => format!("{} lines with a number{range}", run.len()),
        None => format!("{} times {}", run.len(), run[0]),
    })
    .collect()
}

fn block(statements: &Block, how_often: &str, inputs: &Inputs, parts: &mut Vec<String>) {
    for statement in statements {
        let part = match &statement.kind {
            StatementKind::ReadLine(variables) => {
                let ranges = Vec::from_iter(variables.iter().map(|&v| bounds(inputs.values(v))));
                match ranges.len() {
                    1 => format!("a number{}", ranges[0]),
                    count if ranges.iter().all(|range| *range == ranges[0]) => {
                        format!("a line of {count} numbers{}", ranges[0])
                    }
                    _ => format!("a line of a number{}", ranges.join(" and a number")),
                }
            }
            &StatementKind::ForInput { label, variable, items, .. } => {
                list(items, inputs.count(label), inputs.values(variable))
            }
            kind => {
                let how_often = match kind {
                    _ if statement.is_loop() => "repeatedly ",
                    StatementKind::If { .. } if how_often.is_empty() => "perhaps ",
                    _ => how_often,
                };
                statement.blocks().for_each(|inner| block(inner, how_often, inputs, parts));
                continue;
            }
        };
        parts.push(format!("{how_often}{part}"));
    }
}

fn bounds(range: Range) -> String {
    match (range.low > -FAR, range.high < FAR) {
        _ if range.is_empty() => String::new(),
        _ if range.low == range.high => format!(" equal to {}", range.low),
        (true, true) => format!(" from {range}"),
        (true, false) => format!(" of at least {}", range.low),
        (false, true) => format!(" of at most {}", range.high),
        (false, false) => String::new(),
    }
}

fn list(items: Items, count: Range, values: Range) -> String {
    let how_many = match (count.low > 0, count.high < FAR) {
        _ if count.is_empty() => String::new(),
        _ if count.low == count.high => format!("{} ", count.low),
        (true, true) => format!("{count} "),
        (true, false) => format!("{} or more ", count.low),
        (false, true) => format!("up to {} ", count.high),
        (false, false) if items.is_one_line() => String::new(),
        (false, false) => "any number of ".to_owned(),
    };
    let plural = if count == Range::only(1) { "" } else { "s" };
    let what = match (values.low as u8, values.high as u8) {
        _ if items.are_numbers() => format!("number{plural}{}", bounds(values)),
        (low @ b' '.., high @ ..=b'~') if !values.is_empty() => {
            format!("character{plural} from {:?} to {:?}", char::from(low), char::from(high))
        }
        _ => format!("ASCII character{plural}"),
    };
    format!("{}{how_many}{what}", if items.is_one_line() { "a line of " } else { "" })
}
