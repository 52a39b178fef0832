//! Cases to pass, and the check that every answer to them must meet.

use oddball_shard::Shard;

use crate::eval::Machine;
use crate::run::options::{GolfError, Options};
use oddball_cubically::cases::{Cases, Outcome};
use oddball_cubically::{Cube, Memory, Program, Size};

/// What the stages of a search for cases share.
#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub(crate) cases: Cases,
    pub(crate) size: Size,
    pub(crate) seed: u64,
    pub(crate) shard: Shard,
    /// The bytes that the search's tables may take.
    pub(crate) memory: usize,
    pub(crate) max_length: Option<usize>,
    pub(crate) characters: Option<String>,
}

impl Problem {
    pub(crate) fn new(cases: Cases, options: &Options) -> Result<Problem, GolfError> {
        if !options.after.is_empty() {
            return Err(GolfError::AfterWithCases);
        }
        let Options { size, seed, shard, memory, max_length, .. } = *options;
        let characters = options.characters.clone();
        Ok(Problem { cases, size, seed, shard, memory, max_length, characters })
    }

    /// The machine on which every case starts.
    pub(crate) fn machine(&self) -> Machine {
        Machine::new(&Memory::new(Cube::solved(self.size)))
    }

    /// Runs `code` on every case on the stepper. It must pass, and meet no difference from the C
    /// interpreter. The error is the one for a program to start from.
    pub(crate) fn check(&self, code: &str) -> Result<(), GolfError> {
        let program = Program::parse(code).map_err(GolfError::FromSyntax)?;
        let options = oddball_cubically::Options::new(Cube::solved(self.size));
        (0..self.cases.len()).try_for_each(|index| {
            let verdict = self.cases.trial(index, &program, options.clone()).finish();
            let reason = match (&verdict.outcome, verdict.differences.first()) {
                (Outcome::Passed, None) => return Ok(()),
                (Outcome::Passed, Some(difference)) => format!("it meets {difference}"),
                (outcome, _) => outcome.to_string(),
            };
            Err(GolfError::FromFails { case: Some(index), reason })
        })
    }
}
