//! Reads `--python FILE`, and holds it to the cases.

use std::path::Path;

use oddball_cubically::cases::Cases;
use oddball_cubically_ir::statements::{self, Domain, Program, Stop};
use oddball_cubically_python::MAX_SOURCE_BYTES;
use oddball_text::SyntaxError;

use super::cases::{comparison, name};
use crate::excerpt;
use crate::failure::{Failure, Outcome};
use crate::input::Source;
use crate::style::Brush;

/// A program of the subset.
pub(super) struct Python {
    pub(super) source: Source,
    pub(super) domain: Domain,
    streamed: Program,
}

impl Python {
    /// Reads a program, and refuses it if it fails a case or has no input on which it ends well.
    pub(super) fn load(path: &Path, cases: Option<&Cases>) -> Outcome<Python> {
        let source = Source::read(Some(path), MAX_SOURCE_BYTES)?;
        let translation = source.parse(oddball_cubically_python::read)?;
        let domain = Domain::new(&translation.reference);
        let python = Python { source, domain, streamed: translation.streamed };
        match cases {
            Some(cases) => python.check(cases)?,
            None => python.check_domain()?,
        }
        Ok(python)
    }

    /// The statements to compile.
    pub(super) fn optimised(&self) -> Outcome<Program> {
        statements::optimise(&self.streamed).map_err(|error| self.error(&error))
    }

    /// An error at a place in the Python.
    pub(super) fn error(&self, error: &SyntaxError) -> Failure {
        Failure::bad_input_rendered(self.source.excerpt(error).error())
    }

    /// An error at the statement that stopped a run, if one did.
    fn stopped(&self, message: String, stop: Stop, help: &str) -> Failure {
        match stop {
            Stop::Outside(_, span) if span.end > 0 => {
                self.error(&SyntaxError::new(message, span.start..span.end).with_help(help))
            }
            _ => Failure::bad_input(message),
        }
    }

    fn check_domain(&self) -> Outcome {
        let Some(stop) = self.domain.why_empty() else { return Ok(()) };
        let file = &self.source.name;
        let message = format!("{file} fails on every input that was tried: {stop}");
        Err(self.stopped(message, stop, "if it works on some input, give that as a case"))
    }

    fn check(&self, cases: &Cases) -> Outcome {
        let (file, mut interpreter) = (&self.source.name, self.domain.interpreter());
        for index in 0..cases.len() {
            let heading = format!("{file} fails {}", name(cases, index));
            let printed = match interpreter.run(&cases[index].input, Domain::STEPS_FOR_A_RUN) {
                Ok(printed) => printed,
                Err(stop) => {
                    let input = oddball_cubically::cases::Excerpt::around(&cases[index].input, 0);
                    let help = format!("its input is {input}");
                    return Err(self.stopped(format!("{heading}: {stop}"), stop, &help));
                }
            };
            let passes = |printed: &[u8]| {
                let mut matcher = cases.matcher(index);
                matcher.push_all(printed) && matcher.is_complete()
            };
            if !passes(printed) {
                let mut matcher = cases.matcher(index);
                let wrong = printed.iter().position(|&byte| !matcher.push(byte));
                let lines = comparison(&cases[index], printed, wrong, Brush { has_colour: true });
                let mut report = format!("{}\n{}", excerpt::headline(&heading), lines.trim_end());
                if printed.strip_suffix(b"\n").is_some_and(passes) {
                    report += "\nOnly its last newline is wrong. Write `print(…, end=\"\")`, \
                        or give `--trailing-newline optional`.";
                }
                return Err(Failure::bad_input_rendered(report));
            }
        }
        Ok(())
    }
}
