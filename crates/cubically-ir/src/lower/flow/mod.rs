//! Control flow as the machine has it: skips, loops that test at the bottom, and no jumps.

mod branches;
mod counters;
mod idle;
mod induction;
mod jumps;
mod loops;
mod recursion;
mod reversal;
mod sentinel;
mod step;
mod translate;

pub(super) use recursion::{Depth, MOST_SAVED_AT_ONCE, SAVED_BASE, STACK};
pub(super) use step::{Call, Origin, Step};
use translate::Translator;

use super::Source;
use super::choices::Choices;
use super::code::Code;
use crate::statements::{FunctionId, VariableId};

/// A program in steps.
pub(super) struct Flow {
    pub main: Vec<Step>,
    /// Those that can be reached, each before those that it calls.
    pub functions: Vec<(FunctionId, Vec<Step>)>,
    /// For each function of the program, the variables that it leaves its results in.
    pub results: Vec<Vec<VariableId>>,
    pub depth: Depth,
}

/// Temporaries are taken from `code`.
pub(super) fn structure(source: &Source<'_>, choices: &mut Choices, code: &mut Code) -> Flow {
    let program = source.program;
    let registers = |count| (0..count).map(|_| code.add_register(1)).collect();
    let results: Vec<Vec<_>> = program.functions.iter().map(|f| f.results).map(registers).collect();
    let mut translator = Translator::new(source, choices, code);
    let main = translator.main();
    let callers_first = source.effects.callees_first.iter().rev();
    let functions = callers_first.map(|&id| (id, translator.function(id, &results[id.index()])));
    let mut flow = Flow { main, functions: functions.collect(), results, depth: Depth::Bounded };
    recursion::plan(source, &mut flow);
    flow
}
