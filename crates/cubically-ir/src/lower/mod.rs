//! Lowering: statements with ranges to commands.
//!
//! `flow` removes jumps, `select` writes accumulator code, and `code` shortens it and gives out the
//! 26 variables. Wherever there is more than one way, they ask `choices`, and `search` tries the
//! other answers.

mod choices;
mod code;
mod flow;
mod literals;
mod memory;
mod ranged;
mod search;
mod select;
mod sum;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use choices::Choices;
use flow::Depth;
use oddball_cubically::language::Operator;
use oddball_text::SyntaxError;
use search::{Aim, Attempt};
use select::Settings;

use crate::commands::{Commands, Variable};
use crate::statements::{Effects, Program, Range};

/// The steps that one operation may take in a run, as multiples of the limit for the whole. Ranges
/// are often far too wide, so the first levels hope for the best, and a real run settles it.
const LEVELS: [f64; 5] = [f64::INFINITY, 1000.0, 5.0, 0.05, 0.0];
/// The ops that the search may lower at the first level, and half as many at each other. That
/// takes about a tenth of a second.
const WORK: usize = 40_000;
/// Alternatives this near the best in bytes may win once their turns are known.
const CLOSE_BYTES: f64 = 1.5;
/// The most of those that are offered.
const RUNNERS_UP: usize = 2;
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

/// A program, with what every attempt needs to know of it.
struct Source<'a> {
    program: &'a Program,
    effects: Effects,
    /// How many expressions read each variable.
    reads: Vec<u32>,
    takes_input: bool,
}

impl Source<'_> {
    fn new(program: &Program) -> Source<'_> {
        let (effects, mut reads) = (Effects::new(program), vec![0; program.variables.len()]);
        program.walk(&mut |statement| {
            for expression in statement.expressions() {
                expression.walk(&mut |node| {
                    node.as_variable().into_iter().for_each(|v| reads[v.index()] += 1)
                });
            }
        });
        Source { program, takes_input: effects.of(&program.main).takes_input, effects, reads }
    }
}

/// Lowers an [optimised](crate::statements::optimise) program in a few ways, shortest first. They
/// trade bytes for steps round `max_steps`, and the quickest is always among them.
///
/// It fails if the program needs more memory than the machine has.
pub fn lower(program: &Program, max_steps: u64) -> Result<Vec<Lowered>, SyntaxError> {
    let source = Source::new(program);
    let mut choices = Choices::new(program.variables.len());
    let (mut all, mut refusal) = (Vec::<Lowered>::new(), None);
    for (level, multiple) in LEVELS.into_iter().enumerate() {
        let affordable = multiple * max_steps.max(1) as f64;
        let aim = if multiple == 0.0 { Aim::Quickest } else { Aim::Shortest };
        // What is quick enough for this level already needs no search.
        if aim == Aim::Shortest && all.iter().any(|found| found.steps as f64 <= affordable) {
            continue;
        }
        let (settings, start, depth) = match first_attempt(&source, affordable, &choices, aim) {
            Ok(first) => first,
            Err(error) => {
                refusal.get_or_insert(error);
                continue;
            }
        };
        let work = if level == 0 { WORK } else { WORK / 2 };
        let found = search::improve(start, aim, work, &mut |mut choices| {
            let selected = select::program(&source, &settings, &mut choices);
            Attempt::finish(selected.code, choices).ok()
        });
        choices = found[0].choices.again();
        let close =
            found.iter().take_while(|other| other.cost.bytes <= found[0].cost.bytes + CLOSE_BYTES);
        let wanted = all.len() + 1 + if aim == Aim::Shortest { RUNNERS_UP } else { 0 };
        for attempt in close {
            let commands =
                code::emit(&attempt.code, &attempt.places, &Vec::from_iter(Variable::all()));
            if all.len() < wanted && all.iter().all(|other| other.commands != commands) {
                let too_deep = matches!(depth, Depth::Checked { .. }).then_some(select::TOO_DEEP);
                let (bytes, steps) = (attempt.cost.bytes.round() as u32, attempt.cost.steps as u64);
                all.push(Lowered { commands, bytes, steps, too_deep });
            }
            if aim == Aim::Quickest || all.len() == wanted {
                break;
            }
        }
    }
    all.sort_by_key(|lowered| lowered.bytes);
    refusal.filter(|_| all.is_empty()).map_or(Ok(all), Err)
}

/// Packs as few arrays as will fit, and shares operations or not, whichever is better.
fn first_attempt(
    source: &Source<'_>,
    affordable: f64,
    choices: &Choices,
    aim: Aim,
) -> Result<(Settings, Attempt, Depth), SyntaxError> {
    let mut refusal = None;
    for packed in memory::packings(source.program) {
        let mut best: Option<(Settings, Attempt, Depth)> = None;
        for shares in [false, true] {
            let settings = Settings { affordable, shares, packed: packed.clone() };
            let mut choices = choices.again();
            let selected = select::program(source, &settings, &mut choices);
            match Attempt::finish(selected.code, choices) {
                Ok(new) if best.as_ref().is_some_and(|old| old.1.score(aim) <= new.score(aim)) => {}
                Ok(new) => best = Some((settings, new, selected.depth)),
                Err(crowded) => {
                    refusal = Some(memory::too_large(source.program, &selected.arrays, &crowded))
                }
            }
        }
        if let Some(best) = best {
            return Ok(best);
        }
    }
    Err(refusal.expect("packing nothing is always tried"))
}

/// Commands that combine the notepad, which is in the given range, with any number, exactly as the
/// operator would. Their own literals are ones that faces can give.
///
/// They change only the notepad and `spare`. There are none if that has too few variables; four
/// are always enough.
pub fn expand_literal(
    operator: Operator,
    number: i32,
    notepad: RangeInclusive<i32>,
    spare: &[Variable],
) -> Option<Commands> {
    let program = Program::default();
    let source = Source { takes_input: true, ..Source::new(&program) };
    let settings = Settings { affordable: LITERAL_STEPS, ..Settings::default() };
    let range = Range::new(*notepad.start(), *notepad.end());
    let mut attempt = |mut choices| {
        let code = select::operation(&source, &settings, &mut choices, (operator, number), range);
        Attempt::finish(code, choices).ok()
    };
    let start = attempt(Choices::new(0))?;
    let best =
        &search::improve(start, Aim::ShortestWithin(spare.len()), WORK / 20, &mut attempt)[0];
    (best.variables() <= spare.len()).then(|| code::emit(&best.code, &best.places, spare))
}
