//! Warnings from reading a program, without running it.

mod commands;
mod reach;
mod structure;

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use crate::cube::Size;
use crate::differences::{Cause, written};
use crate::language::{self, Kind};
use crate::program::Program;
use crate::program::lex::{self, BLANK};
use crate::warning::Warning;

impl Program {
    /// The most warnings of one kind that [`Program::check`] gives. With a limit for each kind, a
    /// page of prose cannot hide the one warning that matters.
    pub const MAX_LIKE_WARNINGS: usize = 20;

    /// Looks for mistakes, and for what the C interpreter runs differently on a cube of this size.
    /// The warnings are in the order of the source.
    ///
    /// Differences that depend on values are found by [`Stepper::with_differences`](crate::Stepper::with_differences).
    ///
    /// ```
    /// use oddball_cubically::{Program, Size};
    ///
    /// let warnings = Program::parse("Rx%9")?.check(Size::THREE);
    /// assert_eq!(warnings[0].to_string(), "`x` is not a command, and does nothing");
    /// assert_eq!(warnings[1].difference.unwrap().number(), 7);
    /// # Ok::<(), oddball_text::SyntaxError>(())
    /// ```
    pub fn check(&self, size: Size) -> Vec<Warning> {
        let mut findings = Findings { program: self, warnings: Vec::new(), places: HashMap::new() };
        findings.in_text();
        structure::check(&mut findings);
        commands::check(&mut findings, size);
        findings.warnings.sort_by_key(|warning| warning.span.start);
        findings.warnings
    }
}

/// A kind of warning.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Remark {
    Mistake(&'static str),
    Differs(Cause),
}

impl Remark {
    fn at(self, span: Range<usize>) -> Warning {
        match self {
            Remark::Mistake(message) => Warning::new(message, span),
            Remark::Differs(cause) => cause.at(span),
        }
    }
}

struct Findings<'a> {
    program: &'a Program,
    warnings: Vec<Warning>,
    /// Where each remark has been made. A command in a repeat is met many times, but gets it once.
    places: HashMap<Remark, HashSet<usize>>,
}

impl Findings<'_> {
    fn is_news(&mut self, remark: Remark, offset: usize) -> bool {
        let places = self.places.entry(remark).or_default();
        places.len() < Program::MAX_LIKE_WARNINGS && places.insert(offset)
    }

    /// Makes a remark on the command at `address`.
    fn add(&mut self, address: u32, remark: Remark) {
        if self.is_news(remark, self.program.origin(address)) {
            self.warnings.push(remark.at(self.program.span(address)));
        }
    }

    /// What shows in single characters.
    fn in_text(&mut self) {
        let source = self.program.plain_source();
        written::in_text(source, &self.program.unexpanded(), |cause, span| {
            if self.is_news(Remark::Differs(cause), span.start) {
                self.warnings.push(cause.at(span));
            }
        });
        let is_unknown = |token: u8| token != BLANK && language::kind(token) == Kind::Nothing;
        let mut unknown = lex::tokens(source).filter(|(_, token)| is_unknown(*token)).peekable();
        for _ in 0..Program::MAX_LIKE_WARNINGS {
            let Some((mut span, _)) = unknown.next() else { break };
            while let Some((next, _)) = unknown.next_if(|(next, _)| next.start == span.end) {
                span.end = next.end;
            }
            self.warnings.push(Warning::new(unknown_commands(&source[span.clone()]), span));
        }
    }
}

fn unknown_commands(text: &str) -> String {
    match text.parse::<char>() {
        Ok(only) if only.is_ascii_graphic() => {
            format!("`{only}` is not a command, and does nothing")
        }
        Ok(only) => {
            let (shown, code) = (only.escape_debug(), u32::from(only));
            format!("`{shown}` (U+{code:04X}) is not a command, and does nothing")
        }
        Err(_) => "these are not commands, and do nothing".into(),
    }
}
