//! Lowering: statements with ranges to commands.
//!
//! After `prepare`, `flow` removes jumps, `select` writes accumulator code, and `code` shortens it
//! and gives out the 26 variables. Wherever there is more than one way, they ask `choices`, and
//! `search` tries the other answers.

mod alternatives;
mod choices;
mod code;
mod flow;
mod fragment;
mod literals;
mod memory;
mod prepare;
mod ranged;
mod search;
mod select;
mod sum;
#[cfg(test)]
mod tests;

use choices::Choices;
use oddball_cubically::language::Operator;
use oddball_text::SyntaxError;
use prepare::{Prepared, count_reads, prepare};
use search::{Aim, Attempt};
use select::Settings;

use crate::commands::{Commands, Variable};
use crate::range::Range;
use crate::statements::{ArrayId, Effects, Program};

/// The ops that the passes may go through in the first level's search. It keeps the first answer
/// well within a second.
pub const WORK: usize = 150_000;
/// The steps that a template's literal may take, where a quicker way is longer.
const LITERAL_STEPS: f64 = 2000.0;

/// One way to write a program in commands.
#[derive(Clone, Debug)]
pub struct Lowered {
    /// The commands.
    pub commands: Commands,
    /// An estimate of their length once they are compiled.
    pub bytes: u32,
    /// An estimate of their steps on the slowest input, from the ranges. It is often far too high.
    pub steps: u64,
    /// What the program prints before it stops, if its recursion could overflow the C interpreter's
    /// stacks on some input. It is right on every input on which it does not print that.
    pub too_deep: Option<&'static str>,
}

/// Where a fragment finds a number, in the program round it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument {
    /// Location 7.
    Input,
    /// A variable.
    Variable(Variable),
}

/// A program, with what every attempt needs to know of it.
struct Source<'a> {
    program: &'a Program,
    /// The arrays that rely on variables starting at 0.
    zeroed: &'a [ArrayId],
    effects: Effects,
    /// How many expressions read each variable.
    reads: Vec<u32>,
    takes_input: bool,
    /// What it reads in place of input, if it is a fragment.
    arguments: Option<&'a [Argument]>,
}

impl Source<'_> {
    fn new(Prepared { program, zeroed }: &Prepared) -> Source<'_> {
        let (effects, reads) = (Effects::new(program), count_reads(program));
        Source {
            program,
            zeroed,
            takes_input: effects.of(&program.main).takes_input,
            effects,
            reads,
            arguments: None,
        }
    }
}

/// Lowers an [optimised](crate::statements::optimise) program in a few ways, shortest first. They
/// trade bytes for steps round `max_steps`, and the quickest is always among them.
///
/// It fails if the program needs more memory than the machine has.
pub fn lower(program: &Program, max_steps: u64) -> Result<Vec<Lowered>, SyntaxError> {
    lower_within(program, max_steps, WORK)
}

/// The same, with another amount of search than [`WORK`]. With none it takes the first choices.
pub fn lower_within(
    program: &Program,
    max_steps: u64,
    work: usize,
) -> Result<Vec<Lowered>, SyntaxError> {
    let variables = Vec::from_iter(Variable::all());
    alternatives::find(&Source::new(&prepare(program)), &variables, max_steps, work)
}

/// Lowers an optimised program that reads some numbers and prints one, as a part of another program.
/// The commands take those numbers from `arguments`, leave the result in the notepad, and otherwise
/// change only `spare`. There are none if the program does anything else, or needs more variables.
pub fn lower_fragment(
    program: &Program,
    arguments: &[Argument],
    spare: &[Variable],
    max_steps: u64,
) -> Vec<Lowered> {
    let Some(program) = fragment::of(program, arguments.len()) else { return Vec::new() };
    let prepared = prepare(&program);
    let source = Source { takes_input: true, arguments: Some(arguments), ..Source::new(&prepared) };
    alternatives::find(&source, spare, max_steps, WORK).unwrap_or_default()
}

/// Commands that combine the notepad, which is in the given range, with any number, exactly as the
/// operator would. Their own literals are ones that faces can give.
///
/// They change only the notepad and `spare`. There are none if that has too few variables; four
/// are always enough.
pub fn expand_literal(
    operator: Operator,
    number: i32,
    notepad: Range,
    spare: &[Variable],
) -> Option<Commands> {
    let nothing = Prepared::default();
    let source = Source { takes_input: true, ..Source::new(&nothing) };
    let settings = Settings { affordable: LITERAL_STEPS, ..Settings::default() };
    let mut select = |choices: &mut Choices| {
        select::operation(&source, &settings, choices, (operator, number), notepad)
    };
    let mut choices = Choices::new(0);
    let start = Attempt::finish(select(&mut choices), choices).ok()?;
    let aim = Aim { is_speed: false, variables: spare.len() };
    let best = &aim.improve(start, WORK / 4, &mut select)[0];
    aim.is_met_by(best).then(|| best.commands(spare))
}
