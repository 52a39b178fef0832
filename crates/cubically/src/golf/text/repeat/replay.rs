//! Runs the body of a repeat against the text, to learn how many rounds it gets right.
//!
//! A repeat is textual, so arguments at the start of its body belong to the command before it:
//! in the first round to the code that leads in, and after that to the body's own last command.

use crate::golf::base::code::{
    self, CALL, MAX_ARGUMENTS, Op, PRINT_BYTE, PRINT_NUMBER, RECALL, STORE, SWAP,
};
use crate::golf::base::cube::Values;
use crate::golf::base::detour::Detour;
use crate::golf::base::state::{Known, State};
use crate::golf::base::turn::LayerTurn;
use crate::golf::text::scope::Scope;
use crate::golf::text::variables::MAX_COUNTERS;

/// The C interpreter overflows a little beyond this many bytes of UTF-8 between two brackets.
const MAX_BODY: usize = 990;

/// `body` with its inner repeats written out, if the C interpreter has room for that.
pub(super) fn unroll(mut body: &[u8]) -> Option<Vec<u8>> {
    let (mut flat, mut starts) = (Vec::new(), Vec::new());
    while let [byte, rest @ ..] = body {
        body = rest;
        match byte {
            b'[' => starts.push(flat.len()),
            b']' => {
                let (count, rest) = code::split_number(rest);
                let inner = starts.pop()?..flat.len();
                (inner.len() * count <= MAX_BODY).then_some(())?;
                (1..count).for_each(|_| flat.extend_from_within(inner.clone()));
                body = rest;
            }
            &byte => flat.push(byte),
        }
    }
    let utf8: usize = flat.iter().map(|byte| if byte.is_ascii() { 1 } else { 3 }).sum();
    (utf8 <= MAX_BODY).then_some(flat)
}

#[derive(Clone, Copy)]
pub(super) struct Replay<'a> {
    scope: &'a Scope<'a>,
    /// The text that is still to be printed.
    pub(super) rest: &'a [u8],
    pub(super) state: State,
    values: Values,
    /// The variables that count for the progressions of a progression, by their names' last bits.
    counters: [(i32, Known); MAX_COUNTERS],
    /// The last command read, and how many arguments it has had.
    command: u8,
    arguments: u8,
}

impl<'a> Replay<'a> {
    pub(super) fn new(scope: &'a Scope<'a>, rest: &'a [u8], state: State) -> Replay<'a> {
        let values = scope.context.model.values(&state.cells);
        let counters = [(0, Known::Nothing); MAX_COUNTERS];
        Replay { scope, rest, state, values, counters, command: 0, arguments: 0 }.with(&state)
    }

    /// The same, in another state with the same cube.
    pub(super) fn with(&self, state: &State) -> Replay<'a> {
        Replay { state: *state, command: state.open, arguments: state.arguments.max(1), ..*self }
    }

    /// How many rounds of `flat` print the text after `command`, if two or more, and how they end.
    pub(super) fn rounds(
        mut self,
        command: Option<u8>,
        flat: &[u8],
    ) -> Option<(usize, Replay<'a>)> {
        self.run(command.as_slice())?;
        self.run(flat)?;
        let mut best = None;
        for count in 2.. {
            let before = self.rest.len();
            if self.run(flat).is_none() || self.rest.len() == before {
                break;
            }
            let mut end = self;
            if end.finish().is_some() {
                best = Some((count, end));
            }
        }
        best
    }

    /// Runs code without brackets, up to its last command, which may yet get arguments.
    pub(super) fn run(&mut self, mut code: &[u8]) -> Option<()> {
        while let [byte, rest @ ..] = code {
            code = rest;
            if byte.is_ascii_digit() {
                self.arguments += 1;
                (self.arguments <= MAX_ARGUMENTS).then_some(())?;
                self.call(Some(byte - b'0'))?;
                continue;
            }
            self.finish()?;
            match *byte {
                CALL => {
                    let (number, rest) = code::split_number(rest);
                    self.function(number)?;
                    code = rest;
                }
                STORE | RECALL | SWAP => {
                    self.variable(*byte, *rest.first()?)?;
                    code = &rest[1..];
                }
                command => (self.command, self.arguments) = (command, 0),
            }
        }
        Some(())
    }

    /// Ends the last command.
    fn finish(&mut self) -> Option<()> {
        if self.command != 0 && self.arguments == 0 {
            self.call(None)?;
        }
        (self.command, self.state.open) = (0, 0);
        Some(())
    }

    fn call(&mut self, argument: Option<u8>) -> Option<()> {
        if let Some(op) = Op::from_byte(self.command) {
            return self.state.compute(&self.values, op, argument);
        }
        if let PRINT_BYTE | PRINT_NUMBER = self.command {
            let (location, exact) = (argument.unwrap_or(6), self.command == PRINT_NUMBER);
            (location != 6 || self.state.knows_notepad(exact)).then_some(())?;
            let value = self.state.read(&self.values, location);
            return if exact {
                self.print(itoa::Buffer::new().format(value).as_bytes())
            } else {
                self.print(&[value as u8])
            };
        }
        let quarters = argument.unwrap_or(1);
        let turn =
            LayerTurn::of_letter(self.command, quarters).filter(|_| (1..4).contains(&quarters))?;
        let model = &self.scope.context.model;
        self.state = self.state.turned(model, turn)?;
        self.values = model.values(&self.state.cells);
        Some(())
    }

    fn function(&mut self, number: usize) -> Option<()> {
        let function = self.scope.library.numbered(number)?;
        (function.is_for_any_cube() || self.state.detour == Detour::HOME).then_some(())?;
        function.call(&mut self.state)?;
        self.print(&self.scope.text[function.place.clone()])
    }

    fn variable(&mut self, command: u8, name: u8) -> Option<()> {
        let counter = &mut self.counters[usize::from(name) % MAX_COUNTERS];
        let notepad = (self.state.notepad, self.state.known);
        match (command, self.scope.stock.named(name)) {
            (RECALL, variable) => {
                self.state.replace_notepad(i32::from(variable?.byte), Known::LowByte)?
            }
            (_, Some(variable)) => (self.state.notepad as u8 == variable.byte).then_some(())?,
            (STORE, None) => *counter = notepad,
            _ => (self.state.notepad, self.state.known) = std::mem::replace(counter, notepad),
        }
        Some(())
    }

    fn print(&mut self, bytes: &[u8]) -> Option<()> {
        // Most tries fail at their first byte, which is quicker to test by itself.
        self.rest =
            (self.rest.first() == bytes.first()).then(|| self.rest.strip_prefix(bytes))??;
        Some(())
    }
}
