//! The walk's short steps: a byte or a number at a time.

use super::Walk;
use crate::golf::base::arithmetic;
use crate::golf::base::beam::{Frontier, Node, THOROUGH};
use crate::golf::base::code::{PRINT_BYTE, PRINT_NUMBER, STORE, SWAP, Snippet};
use crate::golf::base::heuristic::BYTE;
use crate::golf::base::state::{Known, State};
use crate::golf::base::target::Target;
use crate::golf::base::task::Meter;
use crate::golf::text::runs::Progression;
use crate::golf::text::scope::{LongStep, Scope};

/// The most digits that are looked for in one print.
const MAX_DIGITS: usize = 6;
/// Prints with a preface seldom pay, so they get this many times less width.
const PREFACE_SHARE: usize = 8;
/// A value is readied at most this many bytes before its place, with this many times less width.
const READY_AHEAD: usize = 7;
const READY_SHARE: usize = 32;
/// The most nodes of a frontier that go on past a counter.
const MAX_COUNTING: usize = 16;

impl Walk<'_> {
    /// Adds nodes that have a later value ready in the notepad, where what comes before that may
    /// all be printed from the cube. One command can then print the lot, as `%54168` does.
    pub(super) async fn ready(
        &mut self,
        mut frontier: Frontier,
        at: usize,
        meter: &mut Meter,
    ) -> Frontier {
        let (text, max_sum) =
            (&self.scope.text[..self.script.place.end], self.scope.context.model.max_sum);
        let is_on_cube = |&place: &usize| {
            i32::from(text[place - 1]) <= max_sum || text[place - 1].is_ascii_digit()
        };
        if self.width < THOROUGH {
            return frontier;
        }
        let mut values = Vec::new();
        for place in (at + 1..text.len()).take(READY_AHEAD).take_while(is_on_cube) {
            values.push((i32::from(text[place]), false));
            values.extend(numbers(text, place).take(3).map(|(number, _)| (number, true)));
        }
        values.sort_unstable();
        values.dedup();
        let mut nodes = Vec::new();
        for (value, exact) in values {
            let (aim, width) = (Target::load(value, exact), self.width / READY_SHARE);
            self.spare = self.step(&frontier, aim, at, width, false, meter).await;
            // A node that had the value already is found again, with no more code.
            nodes.extend(self.spare.iter().filter(|node| !self.beam.tree.is_empty_at(node.mark)));
        }
        if !nodes.is_empty() {
            frontier.nodes.append(&mut nodes);
            frontier = Frontier::new(frontier.nodes);
        }
        frontier
    }

    /// Prints the next byte, and any number that starts here.
    pub(super) async fn print(&mut self, frontier: &Frontier, at: usize, meter: &mut Meter) {
        let (Scope { context, text, stock, .. }, end) = (*self.scope, self.script.place.end);
        let next_progression =
            self.script.progressions.iter().find(|progression| progression.token.place.end > at);
        let fixed_until =
            next_progression.map_or(end, |progression| progression.token.place.start.min(end));
        if let Some(progression) = next_progression.filter(|_| fixed_until <= at) {
            if fixed_until == at && progression.token.place.end <= end {
                self.print_progression(frontier, progression, meter).await;
            }
            return;
        }
        let is_counting = frontier.nodes[0].state.known == Known::Stride;
        let aim = |value, printer, to: usize| {
            let following = following(&text[to..end], context.model.max_sum);
            Target { from_notepad: !is_counting, following, ..Target::print(value, printer) }
        };
        let mut byte = aim(i32::from(text[at]), PRINT_BYTE, at + 1);
        byte.recalls = stock.recalls(&context.bare, text[at], at);
        if let Some(variable) = stock.stored_at(at) {
            return self.store(frontier, byte, variable.name, at + 1, meter).await;
        }
        let plain = &text[..stock.limit(at..fixed_until)];
        for (value, to) in numbers(plain, at) {
            // A long number is seldom hit, and then by few.
            let width = self.width.div_ceil(1 << (to - at).saturating_sub(2));
            self.attempt(frontier, aim(value, PRINT_NUMBER, to), to, width, meter).await;
        }
        if self.width >= PREFACE_SHARE && !is_counting {
            for (printer, preface, value, to) in pairs(plain, at, context.model.max_sum) {
                let aim = Target { preface: Some(preface), ..aim(value, printer, to) };
                self.attempt(frontier, aim, to, self.width / PREFACE_SHARE, meter).await;
            }
        }
        if self.ahead.is_empty() {
            self.insist(frontier, byte, at + 1, meter).await;
        } else {
            self.attempt(frontier, byte, at + 1, self.width, meter).await;
        }
    }

    /// Prints what changes from round to round.
    async fn print_progression(
        &mut self,
        frontier: &Frontier,
        progression: &Progression,
        meter: &mut Meter,
    ) {
        let Progression { token, stride, counter } = progression;
        let printer = if token.is_number { PRINT_NUMBER } else { PRINT_BYTE };
        let Some(name) = *counter else {
            let aim = Target { from_cube: false, ..Target::print(token.value, printer) };
            return self.insist(frontier, aim, token.place.end, meter).await;
        };
        // The counter is swapped into the notepad, printed, moved on and swapped back.
        let (aim, mut work) = (Target::load(*stride, token.is_number), 0);
        let leap = |node: &Node| {
            let counter = node.state.restarted(0, Known::Stride, node.state.detour);
            let (_, stride) =
                arithmetic::shortest(&self.scope.context.model, counter, &aim, &mut work)?;
            let code = [&[SWAP, name, printer], &stride[..], &[SWAP, name]].concat();
            Some(LongStep::new(node, State { open: 0, ..node.state }, code, token.place.end))
        };
        let leaps =
            frontier.best_first().take(self.width.min(MAX_COUNTING)).filter_map(leap).collect();
        self.land(leaps);
        meter.spend(work).await;
    }

    /// Prints a byte from the notepad, and keeps it in a variable.
    async fn store(
        &mut self,
        frontier: &Frontier,
        aim: Target,
        name: u8,
        to: usize,
        meter: &mut Meter,
    ) {
        // Whatever has leapt to there already has made the store on its way.
        let others = self.ahead.remove(&to).map_or(Vec::new(), |arrivals| arrivals.nodes);
        self.insist(frontier, Target { from_cube: false, ..aim }, to, meter).await;
        let mut nodes = self.ahead.remove(&to).map_or(Vec::new(), |arrivals| arrivals.nodes);
        for node in &mut nodes {
            node.mark = self.beam.tree.push(node.mark, Snippet::new(&[STORE, name]));
            (node.cost, node.rank, node.state.open) = (node.cost + 2, node.rank + 2 * BYTE, 0);
        }
        nodes.extend(others);
        self.arrive(to, nodes);
    }
}

/// The first few bytes or digits of `text`, up to the first that cannot be on the cube.
fn following(text: &[u8], max_sum: i32) -> [Option<u8>; 4] {
    let mut values =
        text.iter().map(|&byte| if byte.is_ascii_digit() { byte - b'0' } else { byte });
    let mut goes_on = true;
    std::array::from_fn(|_| {
        let value = values.next().filter(|_| goes_on)?;
        goes_on = i32::from(value) <= max_sum;
        Some(value)
    })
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
/// second or a third.
/// Each pair comes with its command and its end.
fn pairs(text: &[u8], at: usize, max_sum: i32) -> Vec<(u8, i32, i32, usize)> {
    let is_on_cube = |value: i32| (-1..=max_sum).contains(&value);
    let mut pairs = Vec::new();
    let is_small = |byte: &u8| is_on_cube(i32::from(*byte)) || *byte == 255;
    if let [first, second, ..] = text[at..]
        && is_small(&first)
        && text[at + 1..].iter().take(2).any(is_small)
    {
        pairs.push((PRINT_BYTE, i32::from(first), i32::from(second), at + 2));
    }
    for (first, middle) in numbers(text, at).filter(|&(first, _)| is_on_cube(first)) {
        let seconds = numbers(text, middle)
            .take(2)
            .filter(|&(second, end)| is_on_cube(second) || numbers(text, end).next().is_some());
        pairs.extend(seconds.map(|(second, end)| (PRINT_NUMBER, first, second, end)));
    }
    pairs
}
