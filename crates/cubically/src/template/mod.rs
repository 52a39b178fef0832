//! Templates: Cubically with literals.

mod scan;
#[cfg(test)]
mod tests;

use std::ops::Range;

use oddball_text::SyntaxError;
pub use scan::LiteralKind;

use crate::cube::Size;
use crate::language::{Argument, Kind};
use crate::program::Program;
use crate::program::literal::{Literal, Value};
use crate::warning::Warning;

/// Cubically in which `"text"` is a command that prints, `#100` is a location that holds a number,
/// and `…` is a hole for a search to fill. The golfer compiles it to plain Cubically.
///
/// ```
/// use oddball_cubically::{Io, Options, Stepper, Template};
///
/// let template = Template::parse(r#"$:*#9/#5+#32%" F""#)?;
/// let mut stepper = Stepper::new(&template.program()?, Options::default());
/// let mut output = Vec::new();
/// let _ = stepper.run(&mut Io::new(&mut &b"100"[..], &mut output), 100)?;
/// assert_eq!(output, b"212 F");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Template {
    /// A hole in it prints nothing.
    program: Program,
}

impl Template {
    /// The longest source, in bytes.
    pub const MAX_BYTES: usize = 64 << 10;
    /// The most holes.
    pub const MAX_HOLES: usize = 16;

    /// Parses a template.
    pub fn parse(source: &str) -> Result<Template, SyntaxError> {
        if source.len() > Template::MAX_BYTES {
            return Err(SyntaxError::new("the template is longer than the limit of 64 KiB", 0..0));
        }
        let literals = scan::spans(source).into_iter().map(|(span, kind)| {
            let value = scan::value(&source[span.clone()], kind);
            Ok(Literal { value: value.map_err(|error| error.shifted(span.start))?, span })
        });
        let literals = literals.collect::<Result<_, SyntaxError>>()?;
        let template = Template {
            program: Program::with_literals(source, Some(&scan::as_typed(source)), literals)?,
        };
        if let Some(span) = template.holes().nth(Template::MAX_HOLES) {
            let message = format!("a template has at most {} holes", Template::MAX_HOLES);
            return Err(SyntaxError::new(message, span));
        }
        template.check_arguments()?;
        Ok(template)
    }

    /// Where a text has literals and holes, for highlighting. It need not parse.
    pub fn spans(source: &str) -> Vec<(Range<usize>, LiteralKind)> {
        scan::spans(source)
    }

    /// An error at the first literal or hole, if a text that is meant as an answer is a template.
    /// The C interpreter would run it, but take its literals for other commands.
    pub fn check_is_compiled(source: &str) -> Result<(), SyntaxError> {
        let template = Template::parse(source).ok();
        match template.as_ref().and_then(|template| template.program.literals().first()) {
            None => Ok(()),
            Some(literal) => Err(SyntaxError::new(
                "this is a template, and Cubically itself has no literals",
                literal.span.clone(),
            )
            .with_help("compile it with `golf --template`, and post what that gives")),
        }
    }

    /// The text that was parsed.
    pub fn source(&self) -> &str {
        self.program.source()
    }

    /// Whether it has a hole. Then it cannot be run, and needs cases to be compiled.
    pub fn has_holes(&self) -> bool {
        self.holes().next().is_some()
    }

    /// A program that every engine runs as the template is written, with places in its text. An
    /// error points at a hole.
    pub fn program(&self) -> Result<Program, SyntaxError> {
        match self.holes().next() {
            None => Ok(self.program.clone()),
            Some(span) => Err(SyntaxError::new("a template with a hole cannot be run", span)
                .with_help("golf it with cases, which fills the hole")),
        }
    }

    /// As [`Program::check`]. It passes over holes.
    pub fn check(&self, size: Size) -> Vec<Warning> {
        self.program.check(size)
    }

    /// Its program, in which a hole prints nothing.
    pub fn with_holes(&self) -> &Program {
        &self.program
    }

    /// Where its holes are in its source.
    pub fn holes(&self) -> impl Iterator<Item = Range<usize>> {
        let holes = self.program.literals().iter().filter(|literal| literal.value == Value::Hole);
        holes.map(|hole| hole.span.clone())
    }

    /// Every number must belong to a command that reads locations, and no text has arguments.
    fn check_arguments(&self) -> Result<(), SyntaxError> {
        let program = &self.program;
        if program.literals().is_empty() {
            return Ok(());
        }
        let no_command = |span| {
            SyntaxError::new("this literal has no command", span)
                .with_help("a number is an argument, as in `:#5` or `+#5`")
        };
        if let Some(literal) = program.literal_before_commands() {
            return Err(no_command(literal.span.clone()));
        }
        for command in program.commands().filter(|command| !command.kind.takes_locations()) {
            let number = command.arguments().position(|argument| argument == Argument::Literal);
            let span = |index: usize| program.token_span(command.address + 1 + index as u32);
            match (command.kind, number) {
                (Kind::Text, Some(index)) => return Err(no_command(span(index))),
                (Kind::Text, None) if command.arguments().len() > 0 => {
                    return Err(SyntaxError::new("a text or a hole takes no arguments", span(0)));
                }
                (_, Some(index)) => {
                    let message = "this literal has no command that reads a location";
                    return Err(SyntaxError::new(message, span(index)).with_help(
                        "a number goes with arithmetic, `%`, `@`, `&`, a skip or a loop bracket",
                    ));
                }
                _ => {}
            }
        }
        Ok(())
    }
}

impl PartialEq for Template {
    fn eq(&self, other: &Template) -> bool {
        self.source() == other.source()
    }
}

impl Eq for Template {}
