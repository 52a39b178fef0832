//! A report as JSON, which is also how a shard hands in its result.

use oddball_shard::Shard;
use oddball_text::SyntaxError;
use serde::{Deserialize, Serialize};

use super::options::SearchOptions;
use super::report::Report;
use crate::{Case, Half, Program, Puzzle, Time};

/// The version of the JSON form.
const VERSION: u32 = 1;
/// That of an unfinished search, which a reader of version 1 would take for a proof.
const UNFINISHED_VERSION: u32 = 2;

impl Report {
    /// One line of JSON, without a line end.
    pub fn to_json(&self) -> String {
        let Time { x, y } = self.puzzle.at();
        let pair = |program: &Program| Pair {
            x: program.x.to_string(),
            y: program.y.to_string(),
            also: self.further.as_ref().map(|further| further.first_failure(program).is_none()),
        };
        let cases = |puzzle: &Puzzle| puzzle.cases().iter().map(Case::to_string).collect();
        let stored = Stored {
            version: if self.stopped_at.is_some() { UNFINISHED_VERSION } else { VERSION },
            puzzle: StoredPuzzle { at: [x, y], cases: cases(&self.puzzle) },
            all: self.options.all,
            max_length: self.options.max_length,
            shard: self.options.shard.to_string(),
            split: self.split,
            stopped_at: self.stopped_at,
            length: self.length(),
            solutions: self.solutions.iter().map(pair).collect(),
            also_cases: self.further.as_ref().map(cases),
        };
        serde_json::to_string(&stored).expect("it is all strings, numbers and lists")
    }

    /// Reads one or more results of [`Report::to_json`] that follow each other.
    pub fn parse_all(text: &str) -> Result<Vec<Report>, SyntaxError> {
        let mut values = serde_json::Deserializer::from_str(text).into_iter::<Version>();
        let mut reports = Vec::new();
        loop {
            let start = text.len() - text[values.byte_offset()..].trim_start().len();
            let error = |message| {
                let first_character = text[start..].chars().next().map_or(0, char::len_utf8);
                SyntaxError::new(message, start..start + first_character)
            };
            match values.next() {
                Some(Ok(version)) => {
                    let json = &text[start..values.byte_offset()];
                    reports.push(version.check().and_then(|()| Stored::read(json)).map_err(error)?);
                }
                Some(Err(cause)) if cause.is_eof() => {
                    return Err(error("this result is cut short".into()).with_help(UNFINISHED));
                }
                Some(Err(cause)) => return Err(error(not_a_result(cause))),
                None if reports.is_empty() => {
                    return Err(error("there is no result here".into()).with_help(UNFINISHED));
                }
                None => return Ok(reports),
            }
        }
    }
}

const UNFINISHED: &str = "its shard may not have finished: run it again";

fn not_a_result(cause: impl std::fmt::Display) -> String {
    format!("this is not a search's result in JSON: {cause}")
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    puzzle: StoredPuzzle,
    all: bool,
    max_length: usize,
    shard: String,
    split: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    stopped_at: Option<usize>,
    length: Option<usize>,
    solutions: Vec<Pair>,
    #[serde(skip_serializing_if = "Option::is_none")]
    also_cases: Option<Vec<String>>,
}

#[derive(Serialize, Deserialize)]
struct StoredPuzzle {
    at: [u32; 2],
    cases: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Pair {
    x: String,
    y: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    also: Option<bool>,
}

/// This is read first, since under another version the rest may mean anything.
#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct Version {
    version: u32,
}

impl Version {
    fn check(self) -> Result<(), String> {
        match self.version {
            VERSION | UNFINISHED_VERSION => Ok(()),
            other => Err(format!(
                "this result has version {other} of the format, which this release cannot read"
            )),
        }
    }
}

impl Stored {
    fn read(json: &str) -> Result<Report, String> {
        let stored: Stored = serde_json::from_str(json).map_err(not_a_result)?;
        stored.report().map_err(|cause| format!("this result is damaged: {cause}"))
    }

    fn report(self) -> Result<Report, Box<dyn std::error::Error>> {
        let [x, y] = self.puzzle.at;
        let read_puzzle = |cases: Vec<String>| -> Result<_, Box<dyn std::error::Error>> {
            let cases = cases.iter().map(|case| Case::parse(case));
            Ok(Puzzle::new(Time::new(x, y), cases.collect::<Result<_, _>>()?)?)
        };
        let puzzle = read_puzzle(self.puzzle.cases)?;
        let further = self.also_cases.map(read_puzzle).transpose()?;
        let mut solutions = Vec::new();
        for Pair { x, y, .. } in &self.solutions {
            solutions.push(Program { x: Half::parse(x)?, y: Half::parse(y)? });
        }
        if solutions.iter().any(|solution| Some(solution.length()) != self.length)
            || solutions.is_empty() != self.length.is_none()
        {
            return Err("its length is not that of its solutions".into());
        }
        if self.stopped_at.is_some() != (self.version == UNFINISHED_VERSION) {
            return Err(format!("`stopped_at` goes with version {UNFINISHED_VERSION}").into());
        }
        let shard = Shard::parse(&self.shard)?;
        let options = SearchOptions { all: self.all, max_length: self.max_length, shard };
        Ok(Report {
            puzzle,
            options,
            solutions,
            split: self.split,
            further,
            stopped_at: self.stopped_at,
        })
    }
}
