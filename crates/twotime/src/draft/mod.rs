//! A puzzle as its author writes it, with families that have yet to be written out.

mod file;
#[cfg(test)]
mod tests;
mod values;

use file::File;
use oddball_text::SyntaxError;
use values::Values;

use crate::notation::without_comment;
use crate::{Case, Family, Puzzle, PuzzleError, Time, Variable};

const MAX_CASES: u128 = 100_000;
/// Keeps many long cases, and the results that list them, within a few hundred megabytes.
const MAX_TOTAL_CELLS: u128 = 2_000_000;
/// Working out so many numbers, names and operators takes about a second.
const MAX_TOTAL_TERMS: u128 = 100_000_000;

const CONTRADICTION: &str = "two cases start alike, but ask for different ends";

/// Families of cases, and the values of their names.
///
/// ```
/// use oddball_twotime::{Family, Program, PuzzleDraft, Time, Variable};
///
/// let mut draft = PuzzleDraft::default();
/// draft.families.push(Family::parse("[n] 0 0 -> 0 * *")?);
/// draft.variables.push(Variable::parse("n=0..1")?);
/// let (at, program) = (Time::new(5, 5), Program::parse("x: [-]  y: >")?);
/// assert_eq!(draft.puzzle(at)?.first_failure(&program), None);
///
/// let further = draft.further(at, &[Variable::parse("n=2..9")?])?.unwrap();
/// assert!(further.first_failure(&program).is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct PuzzleDraft {
    /// The moment that a puzzle file names.
    pub at: Option<Time>,
    /// Each makes a case for every combination of the values of the names that it uses.
    pub families: Vec<Family>,
    /// No two may have the same name.
    pub variables: Vec<Variable>,
}

/// Why a draft cannot be written out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{error}")]
pub struct DraftError {
    /// The family at fault, from 0, if one is.
    pub family: Option<usize>,
    /// What is wrong. With a family, its span is in the text from which that was read.
    pub error: SyntaxError,
}

impl DraftError {
    fn of(family: usize, error: SyntaxError) -> DraftError {
        DraftError { family: Some(family), error }
    }

    fn general(message: String) -> DraftError {
        DraftError { family: None, error: SyntaxError::new(message, 0..0) }
    }
}

impl Puzzle {
    /// Reads a puzzle file, which is TOML with the keys `at`, `cases` and, if wanted, `for` and
    /// `name`.
    pub fn parse(text: &str) -> Result<Puzzle, SyntaxError> {
        let file = File::parse(text)?;
        let draft = PuzzleDraft::from_file(&file, text)?;
        let no_time = || SyntaxError::new("missing field `at`", 0..0).with_help(file::FORM);
        draft.puzzle(draft.at.ok_or_else(no_time)?).map_err(|DraftError { family, mut error }| {
            if family.is_none() {
                error.span = file.span_of_cases();
            }
            error
        })
    }
}

/// For one family, the values of its names in each set of combinations that is to be written out.
type Sets = Vec<Vec<Values>>;

impl PuzzleDraft {
    /// Reads a puzzle file as [`Puzzle::parse`] does, but leaves it open to change. A text that is
    /// not TOML is a list with a family on each line.
    pub fn parse(text: &str) -> Result<PuzzleDraft, SyntaxError> {
        match PuzzleDraft::is_toml(text) {
            true => PuzzleDraft::from_file(&File::parse(text)?, text),
            false => Ok(PuzzleDraft { families: Family::parse_lines(text)?, ..Default::default() }),
        }
    }

    /// Whether a line sets a key. In a list, `=` can only be part of an arrow.
    pub fn is_toml(text: &str) -> bool {
        oddball_text::lines(text).any(|line| {
            let value = without_comment(line.text).split_once('=').map(|(_, value)| value);
            value.is_some_and(|value| !value.trim_start_matches('=').starts_with('>'))
        })
    }

    /// Gives names these ranges, in place of any that they had.
    pub fn set_variables(&mut self, given: Vec<Variable>) {
        self.variables.retain(|old| find(&given, old.name()).is_none());
        self.variables.extend(given);
    }

    fn from_file(file: &File, text: &str) -> Result<PuzzleDraft, SyntaxError> {
        Ok(PuzzleDraft {
            at: file.at()?,
            families: file.families(text)?,
            variables: file.variables()?,
        })
    }

    /// The puzzle at the moment `at`, with up to 100,000 cases written out, family by family.
    pub fn puzzle(&self, at: Time) -> Result<Puzzle, DraftError> {
        let cases = self.write_out(|variables| {
            vec![variables.iter().map(|variable| Values::of(variable.values())).collect()]
        })?;
        self.assemble(at, cases)
    }

    /// The cases that the puzzle would gain if its names took the values in `also` too, or nothing
    /// if it would gain none.
    pub fn further(&self, at: Time, also: &[Variable]) -> Result<Option<Puzzle>, DraftError> {
        check_distinct(also)?;
        if let Some(unused) = also.iter().find(|variable| !self.uses(variable.name())) {
            let name = unused.name();
            return Err(DraftError::general(format!("unknown name `{name}`: no case uses it")));
        }
        let cases = self.write_out(|variables| further_sets(variables, also))?;
        (!cases.is_empty()).then(|| self.assemble(at, cases)).transpose()
    }

    /// A warning for each name that has values, but is in no family.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let unused = self.variables.iter().filter(|variable| !self.uses(variable.name()));
        unused.map(|variable| format!("no case uses the name in `{variable}`"))
    }

    fn uses(&self, name: char) -> bool {
        self.families.iter().any(|family| family.names().contains(&name))
    }

    /// Each case with the index of its family.
    fn write_out(
        &self,
        sets_of: impl Fn(&[&Variable]) -> Sets,
    ) -> Result<Vec<(usize, Case)>, DraftError> {
        check_distinct(&self.variables)?;
        let mut plan = Vec::new();
        for (index, family) in self.families.iter().enumerate() {
            let variable = |&name: &char| {
                find(&self.variables, name)
                    .ok_or_else(|| DraftError::of(index, family.unknown(name)))
            };
            let variables: Vec<_> =
                family.names().iter().map(variable).collect::<Result<_, _>>()?;
            plan.push(sets_of(&variables));
        }
        self.check_size(&plan)?;
        let mut cases = Vec::new();
        for (index, (family, sets)) in self.families.iter().zip(&plan).enumerate() {
            for values in sets.iter().flat_map(|set| values::combinations(set)) {
                cases.push((index, family.case(&values).map_err(|it| DraftError::of(index, it))?));
            }
        }
        Ok(cases)
    }

    /// Cases that were all given in full are bounded by their own text, and need no limit.
    fn check_size(&self, plan: &[Sets]) -> Result<(), DraftError> {
        let Some(named) = self.families.iter().rposition(|it| !it.names().is_empty()) else {
            return Ok(());
        };
        let (mut cases, mut cells, mut terms) = (0_u128, 0_u128, 0_u128);
        for (family, sets) in self.families.iter().zip(plan) {
            let count = sets.iter().map(|set| values::count(set)).fold(0, u128::saturating_add);
            cases = cases.saturating_add(count);
            cells = cells.saturating_add(count.saturating_mul(family.tape_length() as u128));
            terms = terms.saturating_add(count.saturating_mul(family.terms() as u128));
        }
        let message = if cases > MAX_CASES {
            let cases = if cases == u128::MAX { "over 10^38".into() } else { cases.to_string() };
            format!("too many cases: the ranges make {cases}, but the limit is {MAX_CASES}")
        } else if cells > MAX_TOTAL_CELLS {
            format!("too many cases: they have {cells} cells, but the limit is {MAX_TOTAL_CELLS}")
        } else if terms > MAX_TOTAL_TERMS {
            format!(
                "too many cases for such long expressions: they have {terms} numbers, names and \
                 operators, but the limit is {MAX_TOTAL_TERMS}"
            )
        } else {
            return Ok(());
        };
        Err(DraftError::of(named, SyntaxError::new(message, self.families[named].span())))
    }

    fn assemble(&self, at: Time, cases: Vec<(usize, Case)>) -> Result<Puzzle, DraftError> {
        let (families, cases): (Vec<usize>, Vec<Case>) = cases.into_iter().unzip();
        // Whoever wrote families has never seen the cases' numbers, so the cases are quoted.
        let blame = |case: usize, message: String| {
            let span = self.families[families[case]].span();
            DraftError::of(families[case], SyntaxError::new(message, span))
        };
        Puzzle::try_new(at, cases).map_err(|(cause, cases)| match cause {
            PuzzleError::NoCases => DraftError::general(cause.to_string()),
            PuzzleError::TooBig(case, error) => blame(case, error.to_string()),
            PuzzleError::Contradiction(first, second) => {
                let mut blamed = blame(second, CONTRADICTION.into());
                blamed.error.help =
                    Some(format!("they are `{}` and `{}`", cases[first], cases[second]));
                blamed
            }
        })
    }
}

fn find(variables: &[Variable], name: char) -> Option<&Variable> {
    variables.iter().find(|variable| variable.name() == name)
}

fn check_distinct(variables: &[Variable]) -> Result<(), DraftError> {
    for (index, variable) in variables.iter().enumerate() {
        if let Some(earlier) = find(&variables[..index], variable.name()) {
            let name = variable.name();
            let message = format!("`{name}` has two ranges: `{earlier}` and `{variable}`");
            return Err(DraftError::general(message));
        }
    }
    Ok(())
}

/// The combinations with some value from `also`: a set for each name that is the first to have one.
fn further_sets(variables: &[&Variable], also: &[Variable]) -> Sets {
    let old: Vec<Values> = variables.iter().map(|it| Values::of(it.values())).collect();
    let new_values = |variable: &&Variable| {
        let further = find(also, variable.name()).unwrap_or(variable);
        Values::beyond(further.values(), variable.values())
    };
    let new: Vec<Values> = variables.iter().map(new_values).collect();
    let all: Vec<Values> = old.iter().zip(&new).map(|(old, new)| old.and(new)).collect();
    (0..variables.len()).map(|at| [&old[..at], &new[at..=at], &all[at + 1..]].concat()).collect()
}
