//! A puzzle: cases that one program must pass at one moment.

use std::collections::HashMap;

use crate::{Case, LimitError, Program, Run, Tape, Time, limits};

/// One or more cases that do not contradict each other, and the moment at which they are judged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    at: Time,
    cases: Vec<Case>,
}

/// Why some cases do not make a puzzle. Cases count from 0 here, and from 1 in the messages.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PuzzleError {
    /// There are none.
    #[error("a puzzle needs at least one case")]
    NoCases,
    /// A case is too big to run.
    #[error("case {number}: {1}", number = .0 + 1)]
    TooBig(usize, LimitError),
    /// Two cases start alike and cannot both be met.
    #[error(
        "cases {} and {} contradict each other: they start alike, but ask for different ends",
        .0 + 1, .1 + 1
    )]
    Contradiction(usize, usize),
}

impl Puzzle {
    /// The puzzle of passing all of `cases` at the moment `at`. Their tapes may differ in length.
    pub fn new(at: Time, cases: Vec<Case>) -> Result<Puzzle, PuzzleError> {
        Puzzle::try_new(at, cases).map_err(|(error, _)| error)
    }

    /// Gives the cases back with the error, so that it can quote them.
    pub(crate) fn try_new(at: Time, cases: Vec<Case>) -> Result<Puzzle, (PuzzleError, Vec<Case>)> {
        match check_sizes(at, &cases).and_then(|()| check_agreement(&cases)) {
            Ok(()) => Ok(Puzzle { at, cases }),
            Err(error) => Err((error, cases)),
        }
    }

    /// The moment at which the cases are judged.
    pub fn at(&self) -> Time {
        self.at
    }

    /// The cases, in the order given.
    pub fn cases(&self) -> &[Case] {
        &self.cases
    }

    /// Each case with `program`'s run on it, whose end [`Case::mismatches`] judges.
    pub fn runs(&self, program: &Program) -> impl Iterator<Item = (&Case, Run)> {
        self.cases.iter().map(|case| (case, Run::within_limits(program, &case.start, self.at)))
    }

    /// The first case that `program` fails, with the tape that it leaves there.
    pub fn first_failure(&self, program: &Program) -> Option<(&Case, Tape)> {
        let mut ends = self.runs(program).map(|(case, run)| (case, run.finish()));
        ends.find(|(case, end)| !case.mismatches(end).is_empty())
    }
}

fn check_sizes(at: Time, cases: &[Case]) -> Result<(), PuzzleError> {
    if cases.is_empty() {
        return Err(PuzzleError::NoCases);
    }
    cases.iter().enumerate().try_for_each(|(index, case)| {
        limits::check_run(&case.start, at).map_err(|error| PuzzleError::TooBig(index, error))
    })
}

fn check_agreement(cases: &[Case]) -> Result<(), PuzzleError> {
    // For each start: what is asked of each cell and then of the pointer, and by which case.
    let mut demands = HashMap::new();
    for (index, case) in cases.iter().map(Case::turned).enumerate() {
        let known = demands.entry(case.start.cells).or_insert(vec![None; case.cells.len() + 1]);
        let asked = case.cells.into_iter().chain([case.pointer.map(|cell| cell as i64)]);
        for (known, asked) in known.iter_mut().zip(asked) {
            let Some(asked) = asked else { continue };
            let &mut (value, earlier) = known.get_or_insert((asked, index));
            if value != asked {
                return Err(PuzzleError::Contradiction(earlier, index));
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn puzzle(cases: &[&str]) -> Result<Puzzle, PuzzleError> {
        Puzzle::new(Time::new(5, 5), cases.iter().map(|case| Case::parse(case).unwrap()).collect())
    }

    #[test]
    fn cases_that_start_alike_must_agree() {
        assert!(puzzle(&["1 0 -> 2 *", "1 0 -> * [3]", "0 1 -> 4 *"]).is_ok());
        let clash = Err(PuzzleError::Contradiction(0, 2));
        assert_eq!(puzzle(&["1 0 -> 2 *", "1 0 -> * 3", "1 0 -> 4 *"]), clash);
        assert_eq!(puzzle(&["1 0 -> [*] *", "0 0 -> 1 1", "1 0 -> * [*]"]), clash);
        assert_eq!(puzzle(&["[1] 0 -> 2 *", "0 0 -> 1 1", "0 [1] -> * 3"]), clash);
    }
}
