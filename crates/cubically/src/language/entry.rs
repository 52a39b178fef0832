//! A row of the command table, and its characters.

use super::argument::DEFAULT;
use super::kind::Kind;

/// A part of the reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    /// Characters that belong to the command before them.
    Argument,
    /// Commands that move the cube.
    Turn,
    /// Commands that change the notepad.
    Arithmetic,
    /// Commands that read and print.
    InputOutput,
    /// Commands that use `ⓐ` to `ⓩ`.
    Variable,
    /// Conditions, loops and functions.
    Control,
    /// Commands that change how later turns behave.
    Mode,
    /// Repeats and comments, which are gone before the program runs.
    Syntax,
}

impl Group {
    /// The heading in the reference.
    pub fn title(self) -> &'static str {
        match self {
            Group::Argument => "Arguments",
            Group::Turn => "Turns",
            Group::Arithmetic => "Arithmetic",
            Group::InputOutput => "Input and output",
            Group::Variable => "Variables",
            Group::Control => "Control",
            Group::Mode => "Modes",
            Group::Syntax => "Syntax",
        }
    }
}

/// A small program for the 3×3×3 cube, and what it prints.
#[derive(Clone, Copy, Debug)]
pub struct Example {
    /// The program.
    pub code: &'static str,
    /// Its input.
    pub input: &'static str,
    /// Its output.
    pub output: &'static str,
}

/// A row of the command table: one character, or a family of them that work alike.
#[derive(Debug)]
pub struct Entry {
    pub(super) group: Group,
    pub(super) characters: &'static [char],
    pub(super) first_byte: Option<u8>,
    pub(super) name: &'static str,
    pub(super) suffixes: &'static str,
    pub(super) kind: Kind,
    pub(super) summary: &'static str,
    pub(super) example: Example,
}

impl Entry {
    /// The part of the reference that it is in.
    pub fn group(&self) -> Group {
        self.group
    }

    /// Its characters.
    pub fn symbols(&'static self) -> impl Iterator<Item = Symbol> {
        (0..self.characters.len()).map(move |index| Symbol { entry: self, index })
    }

    /// What it does, where n is the argument. Code is between backticks.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// The n of a command that has no argument, where it is a number.
    pub fn default_argument(&self) -> Option<i32> {
        Some(self.kind.default()).filter(|&default| default != DEFAULT)
    }

    /// A program that uses it.
    pub fn example(&self) -> Example {
        self.example
    }

    pub(super) const fn byte(&self, index: usize) -> u8 {
        match self.first_byte {
            Some(first) => first + index as u8,
            None => self.characters[index] as u8,
        }
    }
}

/// One character of the language.
#[derive(Clone, Copy, Debug)]
pub struct Symbol {
    entry: &'static Entry,
    index: usize,
}

impl Symbol {
    /// The character.
    pub fn character(self) -> char {
        self.entry.characters[self.index]
    }

    /// Its byte in the code page.
    pub fn byte(self) -> u8 {
        self.entry.byte(self.index)
    }

    /// A name that any keyboard can type, such as `xor` or `layer2`.
    pub fn name(self) -> String {
        let suffix = self.entry.suffixes.get(self.index..=self.index).unwrap_or_default();
        format!("{}{suffix}", self.entry.name)
    }

    /// Its row of the table.
    pub fn entry(self) -> &'static Entry {
        self.entry
    }
}
