//! Looks for an input on which a program differs from the Python of `--python`.

use oddball_cubically::cases::{Case, Cases, Tolerance, TrailingNewline, Trial};
use oddball_cubically::{Io, Options, Program, Status, Vm};
use oddball_cubically_ir::statements::Example;
use serde_json::{Value, json};

use super::cases::{comparison, wrong_byte};
use super::python::Python;
use crate::excerpt;
use crate::failure::{Failure, Outcome};
use crate::input::Source;
use crate::plural::counted;
use crate::style::Brush;

/// The samples that become cases, beside the edges.
const SAMPLES: usize = 300;
/// The steps spent on the rest of a small domain: some seconds.
const STEPS_FOR_ALL: u64 = 3_000_000_000;
/// The work between two looks at a run's output.
const WORK_AT_ONCE: u64 = 1 << 16;

/// How a program compares with the Python.
pub(super) struct Comparison {
    file: String,
    domain: String,
    /// How many inputs were tried, and whether that is all.
    tried: usize,
    is_whole: bool,
    /// The place among the cases of the smallest input that differs.
    differing: Option<usize>,
}

/// A program on its way through a domain.
struct Runner<'a> {
    program: &'a Program,
    options: Options,
    tolerance: Tolerance,
    steps: u64,
}

impl Runner<'_> {
    fn case(&self, example: &Example) -> Case {
        let is_optional = self.tolerance.newline == TrailingNewline::Optional;
        let shorter = example.output.strip_suffix(b"\n").filter(|_| is_optional);
        Case::output(&example.input[..], shorter.unwrap_or(&example.output))
    }

    /// The fast engine settles the usual case, which is the very same output.
    fn fails(&mut self, example: &Example) -> bool {
        let mut vm = Vm::new(self.program, self.options.clone());
        let (mut input, mut output) = (&example.input[..], Vec::new());
        let mut status = Ok(Status::Paused);
        while matches!(status, Ok(Status::Paused)) && example.output.starts_with(&output) {
            status = vm.advance(&mut Io::new(&mut input, &mut output), WORK_AT_ONCE);
        }
        self.steps += vm.steps();
        let on_trial = |cases: Cases| cases.trial(0, self.program, self.options.clone()).finish();
        !(status.is_ok() && output == example.output)
            && Cases::new(vec![self.case(example)], self.tolerance)
                .is_ok_and(|cases| !on_trial(cases).passed())
    }
}

/// The cases to report on: those given, and then either the smallest input that differs, or else
/// the edges and samples.
pub(super) fn compare(
    python: &Python,
    program: &Program,
    options: &Options,
    given: Option<Cases>,
    tolerance: Tolerance,
    seed: u64,
) -> Outcome<(Cases, Comparison)> {
    let tolerance = given.as_ref().map_or(tolerance, Cases::tolerance);
    let mut runner = Runner { program, options: options.clone(), tolerance, steps: 0 };
    runner.options.max_steps.get_or_insert(Trial::DEFAULT_MAX_STEPS);
    let domain = &python.domain;
    let mut chosen = [domain.edges(), domain.samples(seed, SAMPLES)].concat();
    chosen.sort_unstable();
    chosen.dedup();

    let (mut tried, mut failing) = (chosen.len(), chosen.iter().find(|e| runner.fails(e)).cloned());
    let mut is_whole = false;
    if let Some(all) = domain.all() {
        let mut rest = all.iter();
        while runner.steps < STEPS_FOR_ALL
            && let Some(example) = rest.next()
        {
            if runner.fails(example) {
                failing = Some(example.clone());
                break;
            }
        }
        (tried, is_whole) = (tried.max(all.len() - rest.len()), rest.len() == 0);
    }
    // Each run that never ends costs its whole limit.
    let most = runner.steps.saturating_add(STEPS_FOR_ALL);
    let smallest = failing.map(|e| domain.shrink(e, |e| runner.steps < most && runner.fails(e)));

    let first = given.as_ref().map_or(0, |cases| cases.len());
    let (file, differing) = (python.source.name.clone(), smallest.as_ref().map(|_| first));
    let examples = smallest.map_or(chosen, |smallest| vec![smallest]);
    let more = examples.iter().map(|example| runner.case(example));
    let cases = match given {
        Some(cases) => cases.with_more(more),
        None => Cases::new(more.collect(), tolerance),
    };
    let comparison = Comparison { file, domain: domain.to_string(), tried, is_whole, differing };
    Ok((cases.map_err(Failure::bad_input)?, comparison))
}

/// Fails, showing the smallest input, if a program differs from the Python.
pub(super) fn require_agreement(python: &Python, source: &Source, options: &Options) -> Outcome {
    let program = source.parse(Program::parse)?;
    let (cases, found) = compare(python, &program, options, None, Tolerance::default(), 0)?;
    let Some(index) = found.differing else { return Ok(()) };
    let verdict = cases.trial(index, &program, options.clone()).finish();
    let heading = format!("the program differs from {}: {}", found.file, verdict.outcome);
    let brush = Brush { has_colour: true };
    let lines = comparison(&cases[index], &verdict.printed, wrong_byte(&verdict), brush);
    Err(Failure::failed_rendered(format!("{}\n{}", excerpt::headline(&heading), lines.trim_end())))
}

impl Comparison {
    pub(super) fn text(&self) -> String {
        let Comparison { file, domain, .. } = self;
        let inputs = counted(self.tried, "input");
        let verdict = match (self.differing, self.is_whole) {
            (Some(index), _) => {
                format!(
                    "Case {} is the smallest input found on which it differs from {file}.",
                    index + 1
                )
            }
            (None, true) => format!("It matches {file} on every valid input ({inputs} tried)."),
            (None, false) => {
                format!("It matches {file} on a sample of {inputs}.")
            }
        };
        format!("{verdict}\nValid input: {domain}.\n")
    }

    pub(super) fn json(&self) -> Value {
        let agrees = self.differing.is_none();
        json!({
            "domain": self.domain,
            "agrees_on": agrees.then_some(self.tried),
            "whole": agrees && self.is_whole,
            "differs_on_case": self.differing.map(|index| index + 1),
        })
    }
}
