//! Takes one program through the stages.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use anyhow::Result;
use clap::ValueEnum;
use oddball_cubically_golf::{Goal, Source};
use oddball_cubically_ir::lower::{WORK, lower_within};
use oddball_cubically_ir::statements::{Domain, Interpreter, Program, Reason, Stop, optimise};

use crate::reduce::reduce;
use crate::{CPython, Peer, Sample, machine};

/// The steps that statements may take on one input. A slower input is left out.
const STEPS: u64 = 1_000_000;
/// The optimised statements read bytes where the others read lines, so they get more.
const MORE_STEPS: u64 = 20 * STEPS;
/// The values that CPython may compute for a source. Its listing spells out the built-ins, and has
/// been seen to end, so that gets more.
const VALUES: u64 = 200_000;
const MORE_VALUES: u64 = MORE_STEPS;
/// Inputs that the domain makes up, beside those that come with the program.
const SAMPLES: usize = 3;
/// A domain of up to this many inputs is listed, and must hold each that CPython accepts.
const LISTED: u64 = 300;

/// What is compared with CPython, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Stage {
    /// The statements that define the domain.
    Reference,
    /// The domain's list of all its inputs.
    Domain,
    /// The statements, printed as Python and run by CPython.
    Printed,
    /// The statements with their lists fused away.
    Streamed,
    /// The optimised statements, with every range checked.
    Optimised,
    /// The commands, run as a template.
    Commands,
    /// The first answer, on our engine.
    Cubically,
    /// The first answer, on the C interpreter.
    Peer,
}

/// A stage that does not print what CPython does.
#[derive(Debug)]
pub struct Fault {
    /// Which.
    pub stage: Stage,
    /// On what, and what it did.
    pub account: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {}", self.stage, self.account)
    }
}

/// How a program did.
#[derive(Debug)]
pub enum Verdict {
    /// Every stage agreed.
    Agrees {
        /// On how many inputs, which is none if all were outside the domain.
        inputs: usize,
        /// How many more were left out because the Cubically takes too many steps.
        too_slow: usize,
    },
    /// It was refused with this message, and the stages before that agreed.
    Refused(String),
    /// A stage differed, or panicked.
    Differs(Fault),
}

/// Compares stages.
pub struct Checker {
    /// Without it, the reference statements stand in for it.
    pub cpython: Option<CPython>,
    /// The C interpreter.
    pub peer: Option<Peer>,
    /// The last stage to compare.
    pub last: Stage,
    /// Compile as `golf --python` does, and search this many states. Otherwise the commands are
    /// compiled as a template, which spares running the domain.
    pub states: Option<u64>,
    /// How long a program may take.
    pub effort: Effort,
}

/// What one program is given.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// For the search among its lowerings.
    work: usize,
    /// An input on which its Cubically takes more is left out.
    steps: u64,
    /// The most inputs that its commands are run on.
    inputs: usize,
}

impl Effort {
    /// The golfer's own.
    pub const FULL: Effort = Effort { work: WORK, steps: 10_000_000, inputs: usize::MAX };
    /// About half the time, for many programs.
    pub const QUICK: Effort = Effort { work: WORK / 16, steps: 300_000, inputs: 3 };
}

/// An input, with what must be printed for it.
type Pair = (String, Vec<u8>);

/// Ends the check with a verdict, if a step gives one.
macro_rules! or_verdict {
    ($step:expr) => {
        match $step {
            Ok(value) => value,
            Err(verdict) => return Ok(verdict),
        }
    };
}

fn differs(stage: Stage, (input, expected): &Pair, what: impl fmt::Display) -> Verdict {
    let account = format!("on {input:?} it must print \"{}\", but {what}", expected.escape_ascii());
    Verdict::Differs(Fault { stage, account })
}

fn compare(stage: Stage, pair: &Pair, printed: Result<&[u8], String>) -> Result<(), Verdict> {
    match printed {
        Ok(printed) if printed == pair.1 => Ok(()),
        Ok(printed) => Err(differs(stage, pair, format!("prints \"{}\"", printed.escape_ascii()))),
        Err(reason) => Err(differs(stage, pair, reason)),
    }
}

fn interpret(stage: Stage, program: &Program, pairs: &[Pair]) -> Result<(), Verdict> {
    let mut interpreter = Interpreter::checking_ranges(program);
    pairs.iter().try_for_each(|pair| {
        let run = interpreter.run(pair.0.as_bytes(), MORE_STEPS);
        compare(stage, pair, run.map_err(|stop| format!("stops with {stop:?}")))
    })
}

/// Runs Cubically, and leaves out the inputs on which it is too slow or says that it is too deep.
fn execute(
    stage: Stage,
    program: &oddball_cubically::Program,
    too_deep: Option<&str>,
    max_steps: u64,
    pairs: &mut Vec<Pair>,
) -> Result<(), Verdict> {
    for pair in std::mem::take(pairs) {
        match machine::run(program, pair.0.as_bytes(), max_steps) {
            None => {}
            Some(Ok(printed))
                if too_deep.is_some_and(|text| printed.ends_with(text.as_bytes())) => {}
            Some(printed) => {
                compare(stage, &pair, printed.as_deref().map_err(String::clone))?;
                pairs.push(pair);
            }
        }
    }
    Ok(())
}

impl Checker {
    /// Compares the stages on a sample's inputs, and on some that its domain makes up.
    pub fn check(&mut self, sample: &Sample) -> Result<Verdict> {
        let mut stage = Stage::Reference;
        let checked = catch_unwind(AssertUnwindSafe(|| self.stages(sample, &mut stage)));
        checked.unwrap_or(Ok(Verdict::Differs(Fault { stage, account: "it panics".to_owned() })))
    }

    /// A smaller source with which the same stage differs.
    pub fn reduce(&mut self, sample: &Sample, stage: Stage) -> Sample {
        let last = std::mem::replace(&mut self.last, stage);
        let with = |source: &str| Sample { source: source.to_owned(), ..sample.clone() };
        let source = reduce(
            sample.source.clone(),
            |source| matches!(self.check(&with(source)), Ok(Verdict::Differs(fault)) if fault.stage == stage),
        );
        self.last = last;
        with(&source)
    }

    /// The inputs that are in the domain and quick enough, and that the program reads whole.
    fn pairs(&mut self, sample: &Sample, domain: &Domain) -> Result<Vec<Pair>> {
        let made_up = domain.samples(0, SAMPLES).into_iter().map(|example| example.input);
        let mut inputs = sample.inputs.clone();
        inputs.extend(made_up.map(|input| String::from_utf8_lossy(&input).into_owned()));
        inputs.sort_unstable();
        inputs.dedup();
        let expected =
            self.cpython.as_mut().map(|cpython| cpython.run(&sample.source, &inputs, VALUES));
        let (expected, mut reference) = (expected.transpose()?, domain.interpreter());
        let pairs = inputs.into_iter().enumerate().filter_map(|(index, input)| {
            let run = reference.run(input.as_bytes(), STEPS).map(<[u8]>::to_vec);
            let output = match (&expected, run) {
                (_, Err(Stop::OutOfSteps | Stop::Outside(Reason::Input, _))) => None,
                (_, Ok(_)) if reference.left_input() => None,
                (Some(all), _) => all[index].clone().map(String::into_bytes),
                (None, run) => run.ok(),
            };
            Some((input, output?))
        });
        Ok(pairs.collect())
    }

    fn stages(&mut self, sample: &Sample, stage: &mut Stage) -> Result<Verdict> {
        let refused = |error: oddball_cubically::SyntaxError| Verdict::Refused(error.message);
        let read = or_verdict!(oddball_cubically_python::read(&sample.source).map_err(refused));
        *stage = Stage::Domain;
        let domain = Domain::new(&read.reference);
        let mut pairs = self.pairs(sample, &domain)?;
        or_verdict!(interpret(Stage::Reference, &read.reference, &pairs));
        if let Some(all) = domain.all_within(LISTED, MORE_STEPS) {
            let is_missing = |pair: &&Pair| !all.iter().any(|e| e.input == pair.0.as_bytes());
            if let Some(pair) = pairs.iter().find(is_missing) {
                return Ok(differs(*stage, pair, "that is not in the list of all inputs"));
            }
        }
        *stage = Stage::Printed;
        if let Some(cpython) = &mut self.cpython {
            // The listing prints a byte with `chr`, which is that byte only in ASCII.
            let ascii = pairs.iter().filter(|pair| pair.1.is_ascii());
            let inputs = Vec::from_iter(ascii.clone().map(|pair| pair.0.clone()));
            for (pair, run) in
                ascii.zip(cpython.run(&read.reference.to_string(), &inputs, MORE_VALUES)?)
            {
                let printed = run.as_ref().map(String::as_bytes).ok_or("fails".to_owned());
                or_verdict!(compare(*stage, pair, printed));
            }
        }
        or_verdict!(interpret(Stage::Streamed, &read.streamed, &pairs));
        *stage = Stage::Optimised;
        let program = or_verdict!(optimise(&read.streamed).map_err(refused));
        or_verdict!(interpret(*stage, &program, &pairs));

        if self.last < Stage::Commands {
            return Ok(Verdict::Agrees { inputs: pairs.len(), too_slow: 0 });
        }
        *stage = Stage::Commands;
        let Effort { work, steps, inputs } = self.effort;
        let first = sample.source.len() % pairs.len().max(1);
        pairs.rotate_left(first);
        pairs.truncate(inputs);
        let lowerings = or_verdict!(lower_within(&program, steps, work).map_err(refused));
        // One of the ways is taken, which the source decides, so that all kinds come up.
        let lowered = &lowerings[sample.source.len() % lowerings.len()];
        let template = lowered.commands.template()?;
        let count = pairs.len();
        or_verdict!(execute(*stage, &template.program()?, lowered.too_deep, steps, &mut pairs));
        if self.last >= Stage::Cubically && !pairs.is_empty() {
            *stage = Stage::Cubically;
            let source = match self.states {
                Some(_) => Source::Statements { program, domain: Arc::new(domain) },
                None => Source::Template(template),
            };
            let goal = Goal { source: Some(source), max_steps: steps, ..Goal::default() };
            let code = match machine::answer(goal, self.states.unwrap_or(0)) {
                Ok(code) => code,
                Err(message) => return Ok(Verdict::Refused(message)),
            };
            let answer = oddball_cubically::Program::parse(&code)?;
            or_verdict!(execute(*stage, &answer, None, steps, &mut pairs));
            if let Some(peer) = self.peer.as_ref().filter(|_| self.last == Stage::Peer) {
                for pair in &pairs {
                    let printed = peer.run(&code, pair.0.as_bytes())?;
                    or_verdict!(compare(
                        Stage::Peer,
                        pair,
                        printed.as_deref().map_err(String::clone)
                    ));
                }
            }
        }
        Ok(Verdict::Agrees { inputs: pairs.len(), too_slow: count - pairs.len() })
    }
}
