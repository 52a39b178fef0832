//! Warnings from reading a program, without running it.

mod commands;
mod findings;
mod habits;
pub(crate) mod last_newline;
mod reach;
mod structure;
mod text;

use self::findings::Findings;
use self::reach::Effects;
use crate::cube::{Cube, Size};
use crate::program::Program;
use crate::warning::Warning;

impl Program {
    /// The most warnings of one kind that [`Program::check`] gives. With a limit for each kind, a
    /// page of prose cannot hide the one warning that matters.
    pub const MAX_LIKE_WARNINGS: usize = 20;

    /// The longest program, with its repeats written out, of which [`Program::check`] reads the
    /// commands. That takes under two seconds and about 100 MB. Of a longer one it reads the text.
    pub const MAX_CHECKED_LENGTH: usize = 1 << 23;

    /// Looks for mistakes, and for what the C interpreter runs differently on a cube of this size.
    /// The warnings are in the order of the source.
    ///
    /// Differences that depend on values are found by
    /// [`Stepper::with_differences`](crate::Stepper::with_differences).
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
        self.check_after(size, Effects::default())
    }

    /// As [`Program::check`], for a program that starts from this cube.
    pub fn check_from(&self, cube: &Cube) -> Vec<Warning> {
        self.check_after(cube.size(), Effects::leading_to(cube))
    }

    fn check_after(&self, size: Size, start: Effects) -> Vec<Warning> {
        let mut findings = Findings::new(self);
        text::check(&mut findings);
        if self.tokens().len() - 1 > Program::MAX_CHECKED_LENGTH {
            let message = "only the text is checked: written out, the program is longer than the \
                           limit of 2^23 characters for checking its commands";
            findings.warnings.push(Warning::new(message, 0..0));
        } else {
            structure::check(&mut findings);
            commands::check(&mut findings, size, start);
            habits::check(&mut findings, size);
            findings.warnings.extend(last_newline::warning(self));
        }
        findings.warnings.sort_by_key(|warning| warning.span.start);
        findings.warnings
    }
}
