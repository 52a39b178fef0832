//! Code for a number that makes no turn.

use oddball_cubically::Location;
use oddball_cubically::language::Operator;
use oddball_cubically_ir::range::Range;

use super::sums::Sums;
use crate::target::cube::Values;
use crate::target::state::{Known, State};
use crate::target::writer::{Writer, shortest};

/// Up to this a number is set by adding. A larger one is multiplied up from a smaller.
const MAX_ADDED: u32 = 2000;
/// Below this adding is always shorter.
const LEAST_MULTIPLIED: u32 = 100;
/// Where no sum is large, a number is multiplied up by doubling this many times.
const DOUBLINGS: u32 = 8;

/// Something to do with a number. Unless it is `exact`, only the notepad's low byte must be right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Use {
    /// Prints it with this command from a location other than the notepad.
    Show(u8, i32),
    Add {
        amount: i32,
        exact: bool,
    },
    Set {
        value: i32,
        exact: bool,
    },
    Multiply(i32),
    Divide(i32),
    /// `=`, `<` or `>`, after moving the notepad by as much as one of these sums differs from it.
    Compare(Operator, i32, Range),
    /// Any operator, with a location that holds the number.
    Apply(Operator, i32),
}

impl Use {
    pub(crate) fn value(self) -> i32 {
        match self {
            Use::Add { amount: value, .. } | Use::Set { value, .. } => value,
            Use::Multiply(value) | Use::Divide(value) => value,
            Use::Show(_, value) | Use::Compare(_, value, _) | Use::Apply(_, value) => value,
        }
    }

    /// The sum that serves it best, unless nearly any cube will do.
    pub(crate) fn sum(self) -> Option<i32> {
        let is_easy = matches!(self, Use::Add { .. } | Use::Set { .. } | Use::Compare(..));
        (!is_easy).then_some(self.value())
    }

    /// A quick test that most cubes fail if [`Use::write`] would.
    #[inline]
    pub(crate) fn may_suit(self, values: &Values, input: Option<i32>) -> bool {
        match self {
            Use::Show(_, value) | Use::Apply(Operator::Remainder | Operator::Power, value) => {
                values.contains(&value) || input == Some(value)
            }
            Use::Divide(divisor) => values
                .iter()
                .chain(&input)
                .any(|&sum| sum > 1 && sum <= divisor && divisor % sum == 0),
            _ => true,
        }
    }

    /// Its code after that which led to `state`, if these sums allow any.
    pub(crate) fn write(self, sums: &Sums, state: &State) -> Option<Writer> {
        self.write_below(usize::MAX, sums, state)
    }

    /// The same, but it may give none if that would take so many bytes or more.
    pub(crate) fn write_below(self, length: usize, sums: &Sums, state: &State) -> Option<Writer> {
        let code = Writer::after(state).shorter_than(length);
        match self {
            Use::Show(printer, value) => Some(code.call(printer, sums.holder(value)?)),
            Use::Add { amount, exact } => sums.add(&code, amount, exact),
            Use::Set { value, exact } => {
                let notepad = state.knows_notepad(exact).then_some(state.notepad);
                set(sums, &code, notepad, if exact { value } else { value & 255 }, exact)
            }
            Use::Multiply(factor) => by_factors(sums, &code, Operator::Multiply, factor, i32::MAX),
            Use::Divide(divisor) => by_factors(sums, &code, Operator::Divide, divisor, i32::MAX),
            Use::Compare(operator, number, safe) => {
                let usable = sums.operands().filter(|&(_, sum)| safe.contains(sum));
                shortest(usable.map(|(at, sum)| {
                    Some(
                        sums.add(&code, sum.wrapping_sub(number), true)?.call(operator.token(), at),
                    )
                }))
            }
            Use::Apply(operator, number) => apply(sums, code, operator, number),
        }
    }

    /// What is known of the notepad afterwards.
    pub(crate) fn notepad(self, before: &State) -> (i32, Known) {
        match self {
            Use::Show(..) => (before.notepad, before.known),
            Use::Set { value, exact: true } => (value, Known::Whole),
            Use::Set { value, .. } => (value & 255, Known::LowByte),
            _ => (0, Known::Nothing),
        }
    }
}

fn set(
    sums: &Sums,
    code: &Writer,
    notepad: Option<i32>,
    value: i32,
    exact: bool,
) -> Option<Writer> {
    let cleared = code.clone().call(b'-', Location::NOTEPAD);
    let loaded = sums.operands().map(|(at, sum)| (code.clone().call(b':', at), sum));
    let starts = notepad
        .map(|notepad| (code.clone(), notepad))
        .into_iter()
        .chain(loaded)
        .chain([(cleared, 0), (code.clone().call(b'=', Location::NOTEPAD), 1)]);
    let mut best: Option<Writer> = None;
    for (start, from) in starts {
        let amount = value.wrapping_sub(from);
        let start = start.shorter_than(best.as_ref().map_or(usize::MAX, Writer::len));
        if start.room() > 0 && (!exact || amount.unsigned_abs() <= MAX_ADDED) {
            best = shortest([best, sums.add(&start, amount, exact)]);
        }
    }
    if !exact || value.unsigned_abs() < LEAST_MULTIPLIED {
        return best;
    }
    let bases =
        sums.operands().map(|(_, sum)| sum).filter(|&sum| (4..=MAX_ADDED as i32).contains(&sum));
    let base = bases.max().unwrap_or(1 << DOUBLINGS);
    let quotient = (i64::from(value) + i64::from(base / 2)).div_euclid(base.into()) as i32;
    let multiplied = set(sums, code, notepad, quotient, true)
        .and_then(|code| by_factors(sums, &code, Operator::Multiply, base, i32::MAX))
        .and_then(|code| sums.add(&code, value.wrapping_sub(quotient.wrapping_mul(base)), true));
    shortest([best, multiplied])
}

/// Multiplies or divides by factors of `number` that are at most `largest`, one after the other.
fn by_factors(
    sums: &Sums,
    code: &Writer,
    operator: Operator,
    number: i32,
    largest: i32,
) -> Option<Writer> {
    if number == 1 {
        return Some(code.clone());
    }
    let multiplies = operator == Operator::Multiply;
    let doubled = (multiplies && (number as u32).is_power_of_two()).then(|| {
        let count = number.trailing_zeros();
        let added = code.clone().repeated(count, |code| code.call(b'+', Location::NOTEPAD));
        let shift = Operator::ShiftLeft.token();
        shortest([Some(added), sums.holder(count as i32).map(|at| code.clone().call(shift, at))])
    });
    let is_factor = |sum: i32| match sum {
        -1 => multiplies && number < 0 && number != i32::MIN,
        _ => (2..=largest).contains(&sum) && number % sum == 0,
    };
    let factors = sums.operands().filter(|&(_, sum)| is_factor(sum)).map(|(at, sum)| {
        by_factors(sums, &code.clone().call(operator.token(), at), operator, number / sum, sum)
    });
    shortest(doubled.into_iter().chain(factors))
}

fn apply(sums: &Sums, code: Writer, operator: Operator, number: i32) -> Option<Writer> {
    if let Some(location) = sums.holder(number) {
        return Some(code.call(operator.token(), location));
    }
    let is_pair = |a: i32, b: i32| match operator {
        Operator::Or | Operator::Xor | Operator::And => operator.apply(a, b) == number,
        Operator::ShiftRight => a > 0 && b > 0 && a == number - b,
        _ => false,
    };
    let mut pairs =
        sums.operands().flat_map(|first| sums.operands().map(move |second| (first, second)));
    let ((first, _), (second, _)) = pairs.find(|&((_, a), (_, b))| is_pair(a, b))?;
    Some(code.call(operator.token(), first).call(operator.token(), second))
}
