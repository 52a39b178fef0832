//! The full check of one program. It trusts nothing of the search that wrote it.

use std::fmt;

use oddball_cubically::cases::{Case, Excerpt, Expected, Outcome, Trial, Verdict};
use oddball_cubically::{Cube, Options, Program, SyntaxError, Warning};

use super::demands::{Origin, Spec};
use super::reads::Reads;
use super::verifier::{Run, Verifier};
use super::wanted::Wanted;

/// Why a program is no answer. It displays as the rest of a sentence about the program.
#[derive(Debug, thiserror::Error)]
pub enum Rejection {
    /// It cannot be parsed.
    #[error("cannot be read: {0}")]
    Syntax(SyntaxError),
    /// It fails a case, or meets a difference from the C interpreter there.
    #[error("{0}")]
    Fails(Box<Failure>),
    /// It is right on a case until it has taken all the steps that are allowed.
    #[error("{}it takes more than {max_steps} steps{}", heading(*origin, case), on_input(case))]
    Slow {
        /// The case.
        case: Case,
        /// Where that comes from.
        origin: Origin,
        /// The limit.
        max_steps: u64,
    },
    /// It reads input, and its source does not.
    #[error("reads input, but must print the same whatever the input is")]
    Reads,
    /// It reads in a repeat where a loop is needed.
    #[error("reads in a repeat, so it would fail on a longer input")]
    Repeats,
    /// It does not leave the wanted values.
    #[error("does not leave the wanted values in memory")]
    State,
}

/// A case, and how a program did on it.
#[derive(Debug)]
pub struct Failure {
    /// The case, with the output of any code before.
    pub case: Case,
    /// Where that comes from.
    pub origin: Origin,
    /// What the program did.
    pub verdict: Verdict,
}

fn heading(origin: Origin, case: &Case) -> String {
    match origin {
        Origin::Text => "fails: ".into(),
        Origin::Given(index) => format!("fails case {}: ", index + 1),
        Origin::OtherLineEnd if case.input.ends_with(b"\n") => {
            "fails a case once its input ends in a newline: ".into()
        }
        Origin::OtherLineEnd => "fails a case without its input's last newline: ".into(),
        Origin::Sample => "differs from the source: ".into(),
    }
}

fn on_input(case: &Case) -> String {
    if case.input.is_empty() {
        String::new()
    } else {
        format!(" on {}", Excerpt::around(&case.input, 0))
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&heading(self.origin, &self.case))?;
        match (&self.verdict.outcome, self.verdict.differences.first()) {
            (Outcome::Passed, Some(difference)) => write!(f, "it meets {difference}"),
            (outcome, _) => outcome.fmt(f),
        }
    }
}

impl Rejection {
    /// The run that failed, if it came to one.
    pub(crate) fn verdict(&self) -> Option<&Verdict> {
        if let Rejection::Fails(failure) = self { Some(&failure.verdict) } else { None }
    }

    /// Whether the program was right until it ran out of steps.
    pub fn is_slow(&self) -> bool {
        let is_endless = |verdict: &Verdict| verdict.outcome.is_endless();
        matches!(self, Rejection::Slow { .. }) || self.verdict().is_some_and(is_endless)
    }

    /// The case that it fails, if it came to one.
    pub(crate) fn into_case(self) -> Option<Case> {
        match self {
            Rejection::Fails(failure) => Some(failure.case),
            Rejection::Slow { case, .. } => Some(case),
            Rejection::Syntax(_) | Rejection::Reads | Rejection::Repeats | Rejection::State => None,
        }
    }
}

/// Runs `code` on the first `count` cases, and gives the most steps that it takes.
///
/// The goal's own cases run on the VM, which shares no code with the searches. The others may be many
/// thousands, and run on whichever engine is quicker. The stepper says what has gone wrong.
pub(crate) fn check(spec: &Spec, code: &str, count: usize) -> Result<u64, Rejection> {
    let before = &spec.start.before.code;
    let program = Program::parse(&format!("{before}{code}")).map_err(Rejection::Syntax)?;
    if !spec.reads.allow_text(code) {
        return Err(if spec.reads == Reads::None { Rejection::Reads } else { Rejection::Repeats });
    }
    let is_plain = before.is_empty() && spec.state == Wanted::default();
    let mut verifier = is_plain.then(|| Verifier::new(spec, &program));
    let (mut steps, mut slowest) = (0, None);
    for index in (0..count).filter(|index| !spec.left_out.contains(index)) {
        let (case, origin) = (&spec.cases[index], spec.origin(index));
        let is_given = matches!(origin, Origin::Text | Origin::Given(_));
        let must_end = !matches!(case.expected, Expected::Starts(_));
        let run = match &mut verifier {
            Some(verifier) if !is_given => verifier.run(index),
            Some(verifier) if must_end => verifier.run_on_vm(index),
            _ => Run::Failed,
        };
        match run {
            Run::Passed(exact) if is_given => steps = steps.max(exact),
            Run::Passed(most) => slowest = slowest.max(must_end.then_some((most, index))),
            Run::Slow => {
                return Err(Rejection::Slow {
                    case: case.clone(),
                    origin,
                    max_steps: spec.max_steps,
                });
            }
            Run::Failed => steps = steps.max(steps_on(spec, &program, index)?),
        }
    }
    match verifier.zip(slowest).map(|(mut verifier, (_, index))| verifier.run_on_vm(index)) {
        Some(Run::Passed(most)) => Ok(steps.max(most)),
        _ => Ok(steps),
    }
}

/// Runs a template's program on the goal's cases. Compiling may yet take its differences out.
pub(crate) fn check_source(spec: &Spec, template: &Program) -> Result<(), Rejection> {
    let count = if spec.evidence.cases == 0 { 0 } else { spec.cases.len() };
    let mut runs = (0..count).map(|index| run(spec, template, index).0);
    let failure = runs.find(|run| !matches!(run.verdict.outcome, Outcome::Passed));
    failure.map_or(Ok(()), |failure| Err(Rejection::Fails(Box::new(failure))))
}

/// The first difference from the C interpreter that `code` meets, if it meets one on every sample.
pub(crate) fn difference_on_every_sample(spec: &Spec, code: &str) -> Option<Warning> {
    let program = Program::parse(&format!("{}{code}", spec.start.before.code)).ok()?;
    let samples = (0..spec.cases.len()).filter(|&index| spec.origin(index) == Origin::Sample);
    let met =
        samples.map(|index| run(spec, &program, index).0.verdict.differences.into_iter().next());
    met.collect::<Option<Vec<_>>>()?.into_iter().next()
}

fn steps_on(spec: &Spec, program: &Program, index: usize) -> Result<u64, Rejection> {
    let (mut run, has_state) = run(spec, program, index);
    if run.origin == Origin::Sample && !spec.is_complete {
        let is_inherited =
            |met: &Warning| spec.inherited.iter().any(|it| it.difference == met.difference);
        run.verdict.differences.retain(|met| !is_inherited(met));
    }
    if !matches!(run.verdict.outcome, Outcome::Passed) || !run.verdict.is_portable() {
        return Err(Rejection::Fails(Box::new(run)));
    }
    let steps = run.verdict.steps.saturating_sub(spec.start.before.steps);
    has_state.then_some(steps).ok_or(Rejection::State)
}

/// Runs a program that starts with the code before, and also says whether it leaves the state.
fn run(spec: &Spec, program: &Program, index: usize) -> (Failure, bool) {
    let before = &spec.start.before;
    let mut case = spec.cases[index].clone();
    if let Expected::Output(text) | Expected::Starts(text) = &mut case.expected {
        text.splice(..0, before.printed.iter().copied());
    }
    let max_steps = Some(spec.max_steps.saturating_add(before.steps));
    let options = Options { max_steps, ..Options::new(Cube::solved(spec.start.size())) };
    let mut trial = Trial::new(program, &case, spec.cases.tolerance(), options);
    trial.advance(u64::MAX);
    let has_state = spec.state.is_met_by(trial.memory());
    let verdict = trial.finish();
    (Failure { case, origin: spec.origin(index), verdict }, has_state)
}
