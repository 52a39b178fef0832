//! The inputs on which a program ends well, with what it prints for them.
//!
//! Inputs are made up while the program runs, each line as it is asked for and within the ranges
//! found for it. So they have the right form whatever that depends on, and the run itself is the
//! filter. An input ends with the last line that the program reads.

mod describe;
mod sample;
mod shrink;
mod style;
mod whole;

use super::interpreter::Request;
use super::ranges::{Effort, Inputs, narrow};
use super::{Interpreter, Items, Program, Stop};
use crate::range::Range;

/// An input of the domain, and what the program prints for it. Smaller inputs come first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Example {
    /// What is read.
    pub input: Vec<u8>,
    /// What is printed.
    pub output: Vec<u8>,
}

/// Shorter inputs are smaller, and an input with its last newline comes just before its twin.
fn rank(input: &[u8]) -> (usize, &[u8], bool) {
    let text = input.strip_suffix(b"\n").unwrap_or(input);
    (text.len(), text, text.len() == input.len())
}

impl Ord for Example {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        (rank(&self.input), &self.output).cmp(&(rank(&other.input), &other.output))
    }
}

impl PartialOrd for Example {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

/// The domain of a program. It displays as a description in words.
#[derive(Clone, Debug)]
pub struct Domain {
    interpreter: Interpreter,
    inputs: Inputs,
    /// The numbers and bytes that the program mentions, near which it is likely to change course.
    constants: Vec<i32>,
    /// The reads, in words.
    parts: Vec<String>,
}

impl Domain {
    /// The steps allowed on one input that is given. An answer takes several for each of them.
    pub const STEPS_FOR_A_RUN: u64 = 200_000_000;

    /// The domain of a program that still has its assertions, and reads by lines and items.
    pub fn new(program: &Program) -> Self {
        let (mut narrowed, mut inputs) = (program.clone(), Inputs::of(program));
        narrow(&mut narrowed, &mut inputs, Effort::Full);
        let mut constants = Vec::from_iter(program.tables.iter().flat_map(|t| &t.entries).copied());
        program.walk(&mut |statement| {
            for expression in statement.expressions() {
                expression.walk(&mut |node| constants.extend(node.as_constant()));
            }
        });
        constants.sort_unstable();
        constants.dedup();
        let parts = describe::reads(program, &inputs);
        Self { interpreter: Interpreter::new(program), inputs, constants, parts }
    }

    /// What the program prints for an input, or why that is not in the domain.
    pub fn run(&self, input: &[u8]) -> Result<Vec<u8>, Stop> {
        self.interpreter().run(input, Self::STEPS_FOR_A_RUN).map(<[u8]>::to_vec)
    }

    /// An interpreter of the program, for many runs.
    pub fn interpreter(&self) -> Interpreter {
        self.interpreter.clone()
    }

    /// How many items a request can be given, apart from a line's newline.
    fn lengths(&self, request: &Request) -> Range {
        match *request {
            Request::Line(ref variables) => Range::only(variables.len() as i32),
            Request::More(_) => Range::BOOLEAN,
            Request::Items(label, _, items) => {
                let (low, high) = self.inputs.count(label).ends();
                let newline = i64::from(items == Items::LineBytesAndEnd);
                Range::clamped((low - newline).max(0), high)
            }
        }
    }

    /// What the item at some place in a request can be.
    fn values(&self, request: &Request, place: usize) -> Range {
        match request {
            Request::Line(variables) => self.inputs.values(variables[place]),
            Request::Items(_, variable, _) => self.inputs.values(*variable),
            Request::More(_) => Range::only(1),
        }
    }
}

/// Whether a request can be given this item. No input has a carriage return.
fn allows(request: &Request, item: i32) -> bool {
    match *request {
        Request::Items(.., items) if !items.are_numbers() => {
            item != b'\r'.into() && !(items.is_one_line() && item == b'\n'.into())
        }
        _ => true,
    }
}

/// Writes items as the input that a request reads them from.
fn write(request: &Request, items: &[i32], separator: u8, text: &mut Vec<u8>) {
    let kind = match *request {
        Request::Items(.., kind) => kind,
        Request::Line(_) => Items::LineNumbers,
        Request::More(_) => return,
    };
    for (place, &item) in items.iter().enumerate() {
        if kind.are_numbers() {
            text.extend((place > 0).then_some(if kind.is_one_line() { b' ' } else { separator }));
            text.extend(itoa::Buffer::new().format(item).as_bytes());
        } else {
            text.push(item as u8);
        }
    }
    if kind.is_one_line() || (kind.are_numbers() && !items.is_empty()) {
        text.push(b'\n');
    }
}

/// The example for an input, if that is in the domain and the program reads all of it.
fn example(
    interpreter: &mut Interpreter,
    input: &[u8],
    budget: u64,
) -> Result<Option<Example>, Stop> {
    match interpreter.run(input, budget).map(<[u8]>::to_vec) {
        Ok(_) if interpreter.left_input() => Ok(None),
        Ok(output) => Ok(Some(Example { input: input.to_vec(), output })),
        Err(Stop::Outside(..)) => Ok(None),
        Err(stop) => Err(stop),
    }
}
