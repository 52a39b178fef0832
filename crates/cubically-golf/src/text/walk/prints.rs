//! The walk's short steps: a byte or a number at a time.

use oddball_cubically::language::token::{PRINT_BYTE, PRINT_NUMBER, STORE, SWAP};

use super::frontiers::Walk;
use crate::meter::Meter;
use crate::target::arithmetic::notepad;
use crate::target::beam::{Frontier, Node};
use crate::target::code::Snippet;
use crate::target::cube::CubeModel;
use crate::target::heuristic::BYTE;
use crate::target::state::{Known, State};
use crate::target::value::Target;
use crate::text::round::Progression;
use crate::text::scope::{LongStep, Scope};

/// The most digits that are looked for in one print.
const MAX_DIGITS: usize = 6;
/// Prints of two values seldom pay, so they get this many times less width.
const PAIR_SHARE: usize = 8;
/// Numbers of more digits are seldom hit, so each further digit halves their width.
const COMMON_DIGITS: usize = 2;
/// The most nodes of a frontier that go on past a counter.
const MAX_COUNTING: usize = 16;

/// Prints the next byte, and any number that starts here.
pub(super) async fn print(walk: &mut Walk<'_>, frontier: &Frontier, at: usize, meter: &mut Meter) {
    let (Scope { context, text, variables, .. }, end) = (*walk.scope, walk.section.place.end);
    let next_progression =
        walk.section.progressions.iter().find(|progression| progression.token.place.end > at);
    let fixed_until =
        next_progression.map_or(end, |progression| progression.token.place.start.min(end));
    if let Some(progression) = next_progression.filter(|_| fixed_until <= at) {
        if fixed_until == at && progression.token.place.end <= end {
            print_progression(walk, frontier, progression, meter).await;
        }
        return;
    }
    let is_counting = frontier.nodes[0].state.known == Known::Stride;
    let target =
        |value, printer| Target { from_notepad: !is_counting, ..Target::print(value, printer) };
    let mut byte = target(i32::from(text[at]), PRINT_BYTE);
    byte.recalls = variables.recalls(&context.bare, text[at], at);
    if let Some(variable) = variables.stored_at(at) {
        return store(walk, frontier, byte, variable.name, at + 1, meter).await;
    }
    let plain = &text[..variables.limit(at..fixed_until)];
    for (value, to) in numbers(plain, at) {
        let width = walk.width.div_ceil(1 << (to - at).saturating_sub(COMMON_DIGITS));
        walk.attempt(frontier, target(value, PRINT_NUMBER), to, width, meter).await;
    }
    if walk.width >= PAIR_SHARE && !is_counting {
        for (printer, printed_first, value, to) in pairs(plain, at, &context.model) {
            let target = Target { printed_first: Some(printed_first), ..target(value, printer) };
            walk.attempt(frontier, target, to, walk.width / PAIR_SHARE, meter).await;
        }
    }
    if walk.ahead.is_empty() {
        walk.insist(frontier, byte, at + 1, meter).await;
    } else {
        walk.attempt(frontier, byte, at + 1, walk.width, meter).await;
    }
}

/// Prints what changes from round to round.
async fn print_progression(
    walk: &mut Walk<'_>,
    frontier: &Frontier,
    progression: &Progression,
    meter: &mut Meter,
) {
    let Progression { token, stride, counter } = progression;
    let printer = if token.is_number { PRINT_NUMBER } else { PRINT_BYTE };
    let Some(name) = *counter else {
        let target = Target { from_cube: false, ..Target::print(token.value, printer) };
        return walk.insist(frontier, target, token.place.end, meter).await;
    };
    // The counter is swapped into the notepad, printed, moved on and swapped back.
    let (target, mut work) = (Target::load(*stride, token.is_number), 0);
    let step = |node: &Node| {
        let counter = node.state.restarted(0, Known::Stride, node.state.detour);
        let (_, stride) =
            notepad::shortest(&walk.scope.context.model, counter, &target, &mut work)?;
        let code = [&[SWAP, name, printer], &stride[..], &[SWAP, name]].concat();
        Some(LongStep::new(node, State { open: 0, ..node.state }, code, token.place.end))
    };
    let steps = frontier.best_first().take(walk.width.min(MAX_COUNTING)).filter_map(step).collect();
    walk.take_long_steps(steps);
    meter.spend(work).await;
}

/// Prints a byte from the notepad, and keeps it in a variable.
async fn store(
    walk: &mut Walk<'_>,
    frontier: &Frontier,
    target: Target,
    name: u8,
    to: usize,
    meter: &mut Meter,
) {
    // A long step that has arrived there has made the store on its way.
    let others = walk.ahead.remove(&to).map_or(Vec::new(), |arrivals| arrivals.nodes);
    walk.insist(frontier, Target { from_cube: false, ..target }, to, meter).await;
    let mut nodes = walk.ahead.remove(&to).map_or(Vec::new(), |arrivals| arrivals.nodes);
    for node in &mut nodes {
        node.code_id = walk.beam.tree.push(node.code_id, Snippet::new(&[STORE, name]));
        (node.cost, node.rank, node.state.open) = (node.cost + 2, node.rank + 2 * BYTE, 0);
    }
    nodes.extend(others);
    walk.arrive(to, nodes);
}

/// The numbers that `%` would print as `text` from `at` on, each with its end.
fn numbers(text: &[u8], at: usize) -> impl Iterator<Item = (i32, usize)> {
    let is_negative = text.get(at) == Some(&b'-');
    let first = at + usize::from(is_negative);
    let most = if text.get(first) == Some(&b'0') { usize::from(!is_negative) } else { MAX_DIGITS };
    let digits = text[first..].iter().take_while(|byte| byte.is_ascii_digit()).take(most);
    digits.zip(first + 1..).scan(0, move |number, (digit, end)| {
        *number = *number * 10 + i32::from(digit - b'0');
        Some((if is_negative { -*number } else { *number }, end))
    })
}

/// Two values in a row for one command, where the first may be on the cube, and so may the
/// second or a third. Each pair comes with its command and its end.
fn pairs(text: &[u8], at: usize, model: &CubeModel) -> Vec<(u8, i32, i32, usize)> {
    let mut pairs = Vec::new();
    let is_small = |byte: &u8| model.may_hold_byte(*byte);
    if let [first, second, ..] = text[at..]
        && is_small(&first)
        && text[at + 1..].iter().take(2).any(is_small)
    {
        pairs.push((PRINT_BYTE, i32::from(first), i32::from(second), at + 2));
    }
    for (first, middle) in numbers(text, at).filter(|&(first, _)| model.may_hold_number(first)) {
        let seconds = numbers(text, middle).take(2).filter(|&(second, end)| {
            model.may_hold_number(second) || numbers(text, end).next().is_some()
        });
        pairs.extend(seconds.map(|(second, end)| (PRINT_NUMBER, first, second, end)));
    }
    pairs
}

#[cfg(test)]
mod tests {
    use oddball_cubically::Cube;

    use super::*;
    use crate::target::context::Context;

    #[test]
    fn numbers_are_those_that_the_print_writes() {
        let values =
            |text: &str| Vec::from_iter(numbers(text.as_bytes(), 0).map(|(value, _)| value));
        assert_eq!(values("120x"), [1, 12, 120]);
        assert_eq!(values("-45"), [-4, -45]);
        assert_eq!(values("007"), [0]);
        assert!(values("-0").is_empty() && values("x1").is_empty());
    }

    #[test]
    fn a_pair_starts_with_a_value_that_the_cube_can_hold() {
        let model = Context::new(&Cube::default(), -1, true, 0).0.model;
        assert_eq!(pairs(b", a", 0, &model), [(PRINT_BYTE, 44, 32, 2)]);
        assert_eq!(pairs(b"a, ", 0, &model), []);
        assert_eq!(pairs(b"97", 0, &model), [(PRINT_NUMBER, 9, 7, 2)]);
    }
}
