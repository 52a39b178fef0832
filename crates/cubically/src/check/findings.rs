//! The warnings so far, with a limit on each kind.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::differences::Cause;
use crate::engine::code::Code;
use crate::language::Command;
use crate::program::Program;
use crate::warning::Warning;

/// A kind of warning.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Remark {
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

pub(super) struct Findings<'a> {
    pub(super) program: &'a Program,
    pub(super) warnings: Vec<Warning>,
    /// Where each remark has been made. A command in a repeat is met many times, but gets it once.
    places: FxHashMap<Remark, Vec<usize>>,
}

impl Findings<'_> {
    pub(super) fn new(program: &Program) -> Findings<'_> {
        Findings { program, warnings: Vec::new(), places: FxHashMap::default() }
    }

    /// A command as it is written, without blanks.
    pub(super) fn text(&self, command: &Command<'_>) -> String {
        Code::new(self.program).text(command)
    }

    fn is_news(&mut self, remark: Remark, offset: usize) -> bool {
        let places = self.places.entry(remark).or_default();
        let is_news = places.len() < Program::MAX_LIKE_WARNINGS && !places.contains(&offset);
        places.extend(is_news.then_some(offset));
        is_news
    }

    /// Whether [`Findings::add_worded`] would take another warning of this kind.
    pub(super) fn has_room(&self, kind: &'static str) -> bool {
        let places = self.places.get(&Remark::Mistake(kind));
        places.is_none_or(|places| places.len() < Program::MAX_LIKE_WARNINGS)
    }

    /// Makes a remark on the command at `address`.
    pub(super) fn add(&mut self, address: u32, remark: Remark) {
        if self.is_news(remark, self.program.origin(address)) {
            self.warnings.push(remark.at(self.program.span(address)));
        }
    }

    /// Makes a remark on some bytes of the source.
    pub(super) fn add_at(&mut self, span: Range<usize>, remark: Remark) {
        if self.is_news(remark, span.start) {
            self.warnings.push(remark.at(span));
        }
    }

    /// The same for a mistake, with advice.
    pub(super) fn add_with_help(
        &mut self,
        span: Range<usize>,
        mistake: &'static str,
        help: String,
    ) {
        if self.is_news(Remark::Mistake(mistake), span.start) {
            self.warnings.push(Warning::new(mistake, span).with_help(help));
        }
    }

    /// Adds a warning whose words depend on the command. Those of one `kind` share a limit.
    pub(super) fn add_worded(
        &mut self,
        address: u32,
        kind: &'static str,
        warning: impl FnOnce(Range<usize>) -> Warning,
    ) {
        if self.is_news(Remark::Mistake(kind), self.program.origin(address)) {
            self.warnings.push(warning(self.program.span(address)));
        }
    }

    /// The place among the warnings of a mistake that starts with the command at `address`, if any.
    pub(super) fn mistake_at(&self, address: u32) -> Option<usize> {
        let offset = self.program.origin(address);
        let is_it =
            |warning: &Warning| warning.span.start == offset && warning.difference.is_none();
        self.warnings.iter().position(is_it)
    }
}
