//! Guesses what the next few literals will cost on a cube, so that the beam keeps the cubes that
//! suit them.

use super::step::Step;
use super::tools::Tools;
use crate::target::arithmetic::numbers::Use;
use crate::target::arithmetic::sums::Sums;
use crate::target::cube::{Cells, Values};
use crate::target::detour::Detour;
use crate::target::heuristic::{BYTE, Heuristic};
use crate::target::state::{Known, State};

/// How many hints are looked at. The cube has seldom stayed as it is for longer.
pub(super) const HORIZON: usize = 6;
/// The bytes of a command with one argument.
const CALL: u32 = 2;
/// What a literal that any cube can serve tends to cost with a turn or two, and the amount for
/// which it takes one more term.
const USUAL_COST: u32 = 5;
const USUAL_TERM: u32 = 30;
/// A longer sum is a repeat, whose length hardly depends on the cube.
const MAX_HINTED: u32 = 200;

pub(super) enum Hint {
    /// A number, with location 7 as it is there, and its cost if the cube must turn for it.
    Number {
        number: Use,
        input: Option<i32>,
        usual_cost: u32,
    },
    Text(Box<Heuristic>),
}

impl Hint {
    /// Adds the hints for the first way to take a step. With a home, each turn must be undone.
    pub(super) fn collect(
        step: &Step,
        input: Option<i32>,
        has_home: bool,
        tools: &mut Tools,
        hints: &mut Vec<Hint>,
    ) {
        match *step {
            Step::Any(ref ways) | Step::First(ref ways) => {
                for step in ways.iter().take(1).flatten() {
                    Hint::collect(step, input, has_home, tools, hints);
                }
            }
            Step::Text { ref text, .. } => {
                hints.push(Hint::Text(Box::new(Heuristic::new(text, tools.model()))))
            }
            Step::Number(number) => {
                let (start, value) = (tools.start, number.value().unsigned_abs());
                let route = number.sum().and_then(|sum| tools.routes(sum).first().copied());
                let usual_cost = match route.map(|route| start.distance(&route).max(1)) {
                    Some(turns) if has_home => CALL + 2 * turns + 1,
                    Some(turns) => CALL + turns,
                    None if value > MAX_HINTED => return,
                    None => USUAL_COST + value / USUAL_TERM,
                };
                hints.push(Hint::Number { number, input, usual_cost });
            }
            _ => {}
        }
    }
}

/// What `hints` are expected to cost on a cube, as a rank.
pub(super) fn estimate(hints: &[Hint], cells: Cells, values: &Values) -> i32 {
    let state = State::new(cells, 0, Known::Nothing, Detour::FREE);
    let mut sums: Option<(Option<i32>, Sums)> = None;
    let rank = |hint: &Hint| match *hint {
        Hint::Text(ref heuristic) => heuristic.rank(&state, values, CALL).max(0),
        Hint::Number { number, input, usual_cost } => {
            let code = number.may_suit(values, input).then(|| {
                sums.take_if(|(other, _)| *other != input);
                let (_, sums) = sums.get_or_insert_with(|| (input, Sums::of(values, input)));
                number.write_below(usual_cost as usize, sums, &state)
            });
            BYTE * code.flatten().map_or(usual_cost, |code| usual_cost.min(code.len() as u32))
                as i32
        }
    };
    hints.iter().map(rank).sum()
}
