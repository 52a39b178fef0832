//! The arguments that state a puzzle, and the errors that point back into them.

use std::path::PathBuf;

use clap::{ArgGroup, Args};
use oddball_twotime::{DraftError, Family, Puzzle, PuzzleDraft, Time, Variable};

use super::arguments::DEFAULT_TIME;
use crate::excerpt;
use crate::failure::{Failure, Outcome, note};
use crate::input::Source;

/// Enough for the longest case. Parsing TOML can take over a hundred times the file's size.
const PUZZLE_LIMIT: usize = 4 << 20;

#[derive(Args)]
pub(super) struct CaseArguments {
    /// A starting tape and its goal, such as '[1] 0 0 -> 0 * *' or '[n] 0 0 -> * 2n *'; give it once for each case
    #[arg(long = "case", value_name = "CASE")]
    pub(super) cases: Vec<String>,
    /// Repeat the cases for each value of a name, such as n=0..2
    #[arg(long = "for", value_name = "NAME=A..B")]
    ranges: Vec<String>,
}

#[derive(Args)]
#[command(group(ArgGroup::new("statement").args(["puzzle", "cases"]).required(true).multiple(true)))]
pub(super) struct PuzzleArguments {
    /// A TOML file with `at` and `cases`, or a list of cases; - is stdin; --at and --for override it, and --case adds to it
    #[arg(long, value_name = "FILE")]
    puzzle: Option<PathBuf>,
    /// The moment at which the cases are judged [default: the file's, or 5,5]
    #[arg(long, value_name = "X,Y")]
    pub(super) at: Option<String>,
    #[command(flatten)]
    cases: CaseArguments,
}

impl PuzzleArguments {
    pub(super) fn read(&self) -> Outcome<Statement> {
        let file = self.puzzle.as_deref().map(|path| Source::read(Some(path), PUZZLE_LIMIT));
        self.cases.added_to(file.transpose()?)
    }

    /// The one moment that they name.
    pub(super) fn time(&self, statement: &Statement) -> Outcome<Time> {
        let toml = statement.file.as_ref().filter(|file| PuzzleDraft::is_toml(&file.text));
        match (&self.at, toml) {
            (Some(text), _) => Source::argument("--at", text).parse(Time::parse),
            (None, None) => Source::argument("--at", DEFAULT_TIME).parse(Time::parse),
            (None, Some(file)) => statement.draft.at.ok_or_else(|| {
                Failure::bad_input(format_args!(
                    "{} has no time: add a line such as `at = [5, 5]`, or give --at",
                    file.name
                ))
            }),
        }
    }
}

impl CaseArguments {
    pub(super) fn added_to(&self, file: Option<Source>) -> Outcome<Statement> {
        let draft = file.as_ref().map(|file| file.parse(PuzzleDraft::parse)).transpose()?;
        let mut draft = draft.unwrap_or_default();
        let added: Vec<Source> =
            self.cases.iter().map(|it| Source::argument("--case", it)).collect();
        for source in &added {
            draft.families.push(source.parse(Family::parse)?);
        }
        draft.set_variables(variables("--for", &self.ranges)?);
        draft.warnings().for_each(|warning| note(excerpt::warning(&warning)));
        Ok(Statement { draft, file, added })
    }
}

/// The ranges that were given as the values of `option`.
pub(super) fn variables(option: &str, values: &[String]) -> Outcome<Vec<Variable>> {
    values.iter().map(|text| Source::argument(option, text).parse(Variable::parse)).collect()
}

/// A draft, with the texts that its families came from.
pub(super) struct Statement {
    pub(super) draft: PuzzleDraft,
    file: Option<Source>,
    /// One for each of the last families.
    added: Vec<Source>,
}

impl Statement {
    pub(super) fn puzzle(&self, at: Time) -> Outcome<Puzzle> {
        self.draft.puzzle(at).map_err(|error| self.failure(&error))
    }

    pub(super) fn further(&self, at: Time, also: &[Variable]) -> Outcome<Option<Puzzle>> {
        self.draft.further(at, also).map_err(|error| self.failure(&error))
    }

    fn failure(&self, error: &DraftError) -> Failure {
        let in_file = self.draft.families.len() - self.added.len();
        let source = error.family.and_then(|family| match family.checked_sub(in_file) {
            Some(added) => self.added.get(added),
            None => self.file.as_ref(),
        });
        match source {
            Some(source) => Failure::bad_input_rendered(source.excerpt(&error.error).error()),
            None => Failure::bad_input(error),
        }
    }
}
