//! Works back from the output: which values a print could show, and so which last calls could lead
//! to one. That settles the last two or three bytes of a program without running them.
//!
//! Every answer here may say yes too often, but never no.

use oddball_cubically::cases::{Expected, Matcher};
use oddball_cubically::interpreter::Integer;
use oddball_cubically::language::{self, DEFAULT, Kind, Operation, Operator};
use oddball_cubically::{Location, Memory};

use super::alphabet::LARGEST_TURNED;
use super::debt::Due;
use super::lanes::{Batch, LANES, Mask, Run, Runner, each, lanes_where};
use super::operators::{for_each_operator, with_operator};
use super::symbol::{Symbol, Symbols};
use crate::eval::input;

/// The most digits that `%` prints.
const MAX_DIGITS: usize = 10;
/// A longer input is taken to hold any number. Reading from each place may take quadratic time.
const MAX_SCANNED: usize = 1 << 10;
/// Values are sorted by their low byte, but 0 has a class of its own, for tests of truth.
const ZERO: usize = 256;

#[derive(Debug)]
pub(super) struct Goal {
    /// For each class of values, the lanes whose output could start with a print of one.
    first_values: [Mask; ZERO + 1],
    /// The lanes whose whole output is no single print of a face's sum.
    beyond_sums: Mask,
    /// Those of them whose output is no single print of anything that can be read, either.
    computed: Mask,
    /// The lanes whose input has a number that names a variable.
    naming_variables: Mask,
    /// The lane that takes the most prints, and the fewest that it takes for each number of bytes
    /// or numbers that are due.
    longest: usize,
    calls: Vec<usize>,
}

#[inline(always)]
fn class(value: i32) -> usize {
    if value == 0 { ZERO } else { usize::from(value as u8) }
}

impl Goal {
    pub(super) fn of(batch: &Batch<'_>, start: &Memory) -> Goal {
        let mut first_values = [0; ZERO + 1];
        for lane in 0..LANES {
            let mut allow = |class: usize| first_values[class] |= 1 << lane;
            for class in (0..=ZERO).filter(|&class| { batch.matchers[lane] }.push(class as u8)) {
                allow(class);
            }
            match &batch.cases[lane].expected {
                Expected::Truthy(false) => allow(ZERO),
                Expected::Truthy(true) => (0..ZERO).for_each(allow),
                whole @ (Expected::Output(_) | Expected::Any(_)) => {
                    let numbers = whole.texts().iter().flat_map(|text| leading_numbers(text));
                    numbers.map(class).for_each(allow);
                }
                // A number may go on beyond the end of a short start.
                Expected::Starts(text) if text.len() > MAX_DIGITS => {
                    leading_numbers(text).map(class).for_each(allow);
                }
                _ => (0..=ZERO).for_each(allow),
            }
        }
        let tables = each(batch.live).map(|lane| (lane, fewest_calls(&batch.cases[lane].expected)));
        let longest = tables.max_by_key(|(_, calls)| calls[calls.len() - 1]);
        let (longest, calls) = longest.unwrap_or((0, vec![0]));
        let greatest_sum = 5 * start.cube.size().get().min(LARGEST_TURNED).pow(2) as i32;
        let is_whole = |lane: usize, value: i32| {
            let [mut as_byte, mut as_number] = [batch.matchers[lane]; 2];
            as_byte.push(value as u8) && as_byte.is_complete()
                || as_number.push_number(value) && as_number.is_complete()
        };
        let beyond_sums = lanes_where(|lane| !(0..=greatest_sum).any(|sum| is_whole(lane, sum)));
        let computed = lanes_where(|lane| {
            let text = &batch.cases[lane].input;
            let bytes = text.iter().map(|&byte| byte.into()).chain([0, -1, start.input]);
            text.len() <= MAX_SCANNED
                && !bytes.chain(integers(text)).any(|value| is_whole(lane, value))
        }) & beyond_sums;
        let naming_variables = lanes_where(|lane| {
            let text = &batch.cases[lane].input;
            text.len() > MAX_SCANNED || integers(text).any(|n| language::variable(n).is_some())
        });
        Goal { first_values, beyond_sums, computed, naming_variables, longest, calls }
    }

    #[inline(always)]
    pub(super) fn due(&self, runner: &Runner<'_>, run: &Run) -> Due {
        let left = match run.has_printed() {
            true => runner.matcher(run, self.longest).items_due(),
            false => self.calls.len() - 1,
        };
        Due { is_any: run.incomplete != 0, calls: self.calls[left] }
    }
}

/// The integers that can be read from any place in an input.
fn integers(text: &[u8]) -> impl Iterator<Item = i32> {
    (0..text.len()).filter_map(|mut at| match input::integer(text, &mut at) {
        Integer::Number(number) => Some(number),
        Integer::End | Integer::OtherText => None,
    })
}

/// The numbers with which a text starts, as `-1` and `-12` for `-12`.
fn leading_numbers(text: &[u8]) -> impl Iterator<Item = i32> {
    let starts = (1..=text.len().min(MAX_DIGITS + 1)).map(|length| &text[..length]);
    starts.filter_map(|start| str::from_utf8(start).ok()?.parse().ok())
}

/// By [`Matcher::items_due`].
pub(super) fn fewest_calls(expected: &Expected) -> Vec<usize> {
    match expected {
        Expected::Output(text) | Expected::Starts(text) => {
            let mut calls = vec![0];
            for start in (0..text.len()).rev() {
                let sign = usize::from(text[start] == b'-');
                let digits = text[start + sign..].iter().take(MAX_DIGITS);
                let printed = sign + digits.take_while(|byte| byte.is_ascii_digit()).count();
                calls.push(1 + calls[calls.len() - printed.max(1)]);
            }
            calls
        }
        Expected::Numbers(numbers) => (0..=numbers.len()).collect(),
        Expected::Any(_) | Expected::Truthy(_) => vec![0],
    }
}

/// Looks from one run towards the goal.
pub(super) struct Outlook<'r, 'a> {
    pub(super) goal: &'r Goal,
    pub(super) runner: &'r Runner<'a>,
    pub(super) run: &'r Run,
}

impl Outlook<'_, '_> {
    /// Whether `%` or `@` could print the value next.
    #[inline(always)]
    fn allows(&self, lane: usize, value: i32) -> bool {
        #[inline(never)]
        fn matches(matcher: Matcher<'_>, value: i32) -> bool {
            { matcher }.push(value as u8) || { matcher }.push_number(value)
        }
        match self.run.has_printed() {
            true => matches(self.runner.matcher(self.run, lane), value),
            false => self.goal.first_values[class(value)] >> lane & 1 != 0,
        }
    }

    #[inline(always)]
    pub(super) fn allows_notepad(&self, lanes: Mask) -> bool {
        each(lanes).all(|lane| self.allows(lane, self.run.notepad[lane]))
    }

    /// Whether some lane must print, and so needs another notepad or a print with an argument.
    #[inline(always)]
    pub(super) fn lacks_value(&self) -> bool {
        !self.allows_notepad(self.run.incomplete)
    }

    /// Whether a lane lacks a value that no `←𝕀` could give it.
    #[inline(always)]
    pub(super) fn lacks_value_of_arithmetic(&self) -> bool {
        !self.allows_notepad(self.run.incomplete & !self.goal.naming_variables)
    }

    /// Whether some lane's only print would have to show a new notepad.
    #[inline(always)]
    pub(super) fn must_compute(&self) -> bool {
        !self.run.has_printed() && !self.allows_notepad(self.run.incomplete & self.goal.computed)
    }

    /// Whether, after some turn, one print of a location other than the notepad could be the last.
    #[inline(always)]
    pub(super) fn allows_turn_and_print(&self, lanes: Mask) -> bool {
        let buffer = |lane| self.runner.locations(self.run, lane)[Location::INPUT.index()];
        self.run.has_printed()
            || each(lanes & self.goal.beyond_sums).all(|lane| self.allows(lane, buffer(lane)))
    }

    /// Which of these arithmetic commands, bare, leave a notepad that could be printed.
    #[inline(always)]
    pub(super) fn bare_commands(&self, lanes: Mask, commands: Symbols) -> Symbols {
        self.narrow(lanes, commands, |lane| {
            let values = self.runner.locations(self.run, lane);
            let notepad = self.run.notepad[lane];
            let mut hits = Symbols::NONE;
            for_each_operator!(operator => {
                let value = operator.apply(notepad, values[operator.default_location().index()]);
                let symbol = Symbols::one(Symbol::of_operator(operator));
                hits = hits | symbol.when(self.allows(lane, value));
            });
            hits
        })
    }

    /// Which of these arguments give a print a value that it could show, or give an arithmetic
    /// command such a result. `is_only` says that the command will have no other argument.
    #[inline(always)]
    pub(super) fn arguments(
        &self,
        lanes: Mask,
        command: Kind,
        arguments: Symbols,
        is_only: bool,
    ) -> Symbols {
        self.narrow(lanes, arguments, |lane| {
            let values = self.runner.locations(self.run, lane);
            let notepad = self.run.notepad[lane];
            let hits = match command {
                Kind::Arithmetic(operator) => with_operator!(operator => {
                    bits(&values, |value| self.allows(lane, operator.apply(notepad, value)))
                }),
                _ => bits(&values, |value| self.allows(lane, value)),
            };
            if hits == 0 && (is_only || !arguments.has(Symbol::INTEGER)) {
                return Symbols::NONE;
            }
            let is_hit = |argument: i32| {
                let location = Location::new(Operation::new(command, argument).n);
                location.is_some_and(|location| hits >> location.index() & 1 != 0)
            };
            let is_integer_hit = arguments.has(Symbol::INTEGER)
                && match self.runner.next_integer(self.run, lane) {
                    Integer::Number(number) => is_hit(number),
                    Integer::End => !is_only || is_hit(DEFAULT),
                    Integer::OtherText => false,
                };
            let values = if hits == 0 { 0 } else { bits(&values, is_hit) };
            Symbols::naming(hits, values) | Symbols::INTEGER.when(is_integer_hit)
        })
    }

    /// The arguments, less some `𝟘` to `𝟠` that name no location. Most of them never do.
    #[inline(always)]
    pub(super) fn locations(&self, lanes: Mask, arguments: Symbols) -> Symbols {
        let Some(lane) = each(lanes).next() else { return arguments };
        let values = self.runner.locations(self.run, lane);
        let strays = bits(&values, |value| value != DEFAULT && Location::new(value).is_none());
        arguments - Symbols::naming(0, strays)
    }

    /// Those of the symbols that suit every lane.
    #[inline(always)]
    fn narrow(&self, lanes: Mask, mut left: Symbols, suit: impl Fn(usize) -> Symbols) -> Symbols {
        for lane in each(lanes) {
            if left.is_empty() {
                break;
            }
            left = left & suit(lane);
        }
        left
    }
}

/// A bit for each location whose value passes the test.
#[inline(always)]
fn bits(values: &[i32; Location::ALL.len()], test: impl Fn(i32) -> bool) -> u16 {
    let mut bits = 0;
    for (location, &value) in values.iter().enumerate() {
        bits |= u16::from(test(value)) << location;
    }
    bits
}
