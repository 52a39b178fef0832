//! The code that an answer goes after: running it within bounds, and what to say of it.

use std::io::{self, BufRead, Read, Write};

use crate::run::options::{GolfError, Options};
use oddball_cubically::{Cube, FaultKind, Io, Program, Status, Stepper};

/// The work that the code before may take: under a second, and enough for ten million turns.
const MAX_WORK: u64 = 1 << 26;
/// The work of the code before and an answer together.
pub(crate) const MAX_WORK_IN_ALL: u64 = 16 * MAX_WORK;
/// More output than this is taken for an endless loop.
const MAX_OUTPUT: usize = 64 << 20;

/// Output that fails once it is longer than its limit.
pub(super) struct Printed {
    pub(super) bytes: Vec<u8>,
    limit: usize,
}

impl Printed {
    /// Has room for `MAX_OUTPUT` after what is known to come first.
    pub(super) fn after(known: &[u8]) -> Printed {
        Printed { bytes: Vec::new(), limit: known.len() + MAX_OUTPUT }
    }
}

impl Write for Printed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.bytes.len() + bytes.len() > self.limit {
            return Err(io::ErrorKind::StorageFull.into());
        }
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Empty input that notices a read.
#[derive(Default)]
struct NoInput {
    was_read: bool,
}

impl Read for NoInput {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.fill_buf().map(<[u8]>::len)
    }
}

impl BufRead for NoInput {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.was_read = true;
        Ok(&[])
    }

    fn consume(&mut self, _: usize) {}
}

/// Runs the code before to its end, and returns what it printed too.
pub(super) fn run(options: &Options) -> Result<(Stepper, Vec<u8>), GolfError> {
    let program = Program::parse(&options.after).map_err(GolfError::AfterSyntax)?;
    let start = oddball_cubically::Options::new(Cube::solved(options.size));
    let seed = start.seed;
    let mut stepper = Stepper::new(&program, start);
    let mut printed = Printed::after(&[]);
    match stepper.advance(&mut Io::new(&mut io::empty(), &mut printed), MAX_WORK) {
        _ if stepper.state.random.0 != seed => Err(GolfError::AfterRandom),
        Err(fault) if !matches!(fault.kind, FaultKind::Write(_)) => {
            Err(GolfError::AfterFault(fault))
        }
        Err(_) | Ok(Status::Paused) => Err(GolfError::AfterEndless(stepper.steps())),
        Ok(_) if stepper.call_depth() > 0 || stepper.loops().len() > 0 => Err(GolfError::AfterOpen),
        Ok(_) => Ok((stepper, printed.bytes)),
    }
}

/// Whether the code before reads by itself. An answer may read too, if its goal asks for that.
fn reads_input(options: &Options) -> bool {
    let Ok(program) = Program::parse(&options.after) else { return false };
    let mut stepper =
        Stepper::new(&program, oddball_cubically::Options::new(Cube::solved(options.size)));
    let mut input = NoInput::default();
    let _ = stepper.advance(&mut Io::new(&mut input, &mut io::sink()), MAX_WORK);
    input.was_read
}

impl Options {
    /// What the user of an answer should know about [`Options::after`]: that it reads input, and
    /// each difference from the C interpreter that it meets with the answer written after it.
    ///
    /// ```
    /// let mut options = oddball_cubically_golf::Options::default();
    /// options.after = "+1«".into();
    /// assert!(options.warnings("@")[0].starts_with("difference 6: "));
    /// ```
    pub fn warnings(&self, answer: &str) -> Vec<String> {
        if self.after.is_empty() {
            return Vec::new();
        }
        let Ok(program) = Program::parse(&format!("{}{answer}", self.after)) else {
            return Vec::new();
        };
        let start = oddball_cubically::Options::new(Cube::solved(self.size));
        let mut stepper = Stepper::with_differences(&program, start);
        // What was met before a fault or the end of the budget is worth telling all the same.
        let _ = stepper.advance(&mut Io::new(&mut io::empty(), &mut io::sink()), MAX_WORK_IN_ALL);
        let reads = reads_input(self).then(|| {
            "the code to go after reads input, so the answer and any proof hold only where there \
             is none: for code that reads, use a template"
                .into()
        });
        let differences = stepper.differences().map(|warning| {
            let place = oddball_text::Position::of(program.source(), warning.span.start);
            format!("{warning} (at {place} of the code to go after, with the answer)")
        });
        reads.into_iter().chain(differences).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::{GolfError, Options, run};
    use oddball_cubically::Size;

    fn after(code: &str, side: usize) -> Options {
        Options { after: code.into(), size: Size::new(side).unwrap(), ..Options::default() }
    }

    #[test]
    fn a_random_choice_is_refused() {
        for code in ["↬", "+↫", "⇒R↫\nf1", "(↬)"] {
            assert!(matches!(run(&after(code, 3)), Err(GolfError::AfterRandom)), "{code}");
        }
        assert!(run(&after("?0↬", 3)).is_ok());
    }

    #[test]
    fn work_and_output_are_bounded_whatever_the_steps() {
        for (code, side) in [("(R[1]999)", 30), ("R[1]9999999", 100), ("■[1]99999", 500)] {
            let result = run(&after(code, side));
            assert!(matches!(result, Err(GolfError::AfterEndless(..10_000))), "{code}");
        }
    }

    #[test]
    fn reading_and_differences_are_warned_of() {
        for code in ["$:", "~", "+𝕀", "¶"] {
            assert!(after(code, 3).warnings("@")[0].contains("template"), "{code}");
        }
        assert_eq!(after("RU", 3).warnings("$"), [""; 0]);
        assert_eq!(after("R₁", 4).warnings("R@"), [""; 0]);
        assert!(after("R₁", 4).warnings("U@")[0].starts_with("difference 2: "));
    }
}
