//! `¶` and `▦`, which replace themselves with other code.

use oddball_text::SyntaxError;

use super::fault::FaultKind;
use super::io::Io;
use super::observer::{Event, Observer};
use super::state::State;
use super::work;
use crate::language::Kind;
use crate::program::repeats::Problem;
use crate::program::{Program, Unexpanded};
use crate::solver;

/// Each splice costs some dozens of bytes however short it is. Without this, a `¶` that reads `¶`
/// for ever would take gigabytes before it met the limit on length.
const MAX_SPLICES: usize = 1 << 20;

impl State {
    /// Runs the `¶` at `next`, and gives the address at which the program goes on.
    pub(super) fn evaluate_line(
        &mut self,
        io: &mut Io<'_>,
        observer: &mut impl Observer,
        after: u32,
    ) -> Result<u32, FaultKind> {
        let mut bytes = Vec::new();
        io.read_line(&mut bytes, Program::MAX_SOURCE_BYTES + 1)?;
        if bytes.is_empty() {
            return Ok(after);
        }
        let line = bytes.strip_suffix(b"\n").unwrap_or(&bytes);
        let line = oddball_text::read(line, Program::MAX_SOURCE_BYTES)
            .map_err(|error| FaultKind::BadLine(error.to_string()))?;
        let code = Unexpanded::new(&line, self.code.room()).map_err(|bad| match bad.problem {
            Problem::TooLong => FaultKind::TooLong,
            _ => {
                let column = line[..bad.span.start].chars().count() + 1;
                FaultKind::BadLine(format!("{} (at column {column})", SyntaxError::from(bad)))
            }
        })?;
        let (tokens, _) = code.tokens();
        self.work += work::of_tokens(bytes.len() + tokens.len());
        observer.observe(
            self,
            Event::Line { bytes: &bytes, text: &line, code: &code, tokens: &tokens },
        );
        self.splice(&tokens)
    }

    /// The same for `▦`.
    pub(super) fn solve(&mut self, io: &mut Io<'_>) -> Result<u32, FaultKind> {
        // The first solve builds tables, and a loop of them is slow.
        io.flush()?;
        self.work += work::of_call(Kind::Solve, self.memory.cube.size());
        let solution = solver::solve(&self.memory.cube)?;
        let tokens: Vec<u8> = solution.iter().flat_map(|&turn| solver::notation(turn)).collect();
        self.splice(&tokens)
    }

    fn splice(&mut self, tokens: &[u8]) -> Result<u32, FaultKind> {
        if tokens.len() > self.code.room() {
            return Err(FaultKind::TooLong);
        } else if self.code.splices() == MAX_SPLICES {
            return Err(FaultKind::TooManySplices);
        }
        self.code.splice(self.next, tokens);
        Ok(self.next)
    }
}
