//! The loops that challenges use so often that a rule may call them by name.

use std::sync::{Arc, LazyLock, OnceLock};

use oddball_cubically_ir::statements::Binary::{And, Greater, LessOrEqual};

use crate::term::{Assignment, Loop, Over, Slot, Term};

/// Results are remembered below this. Filling a memo takes time with its square.
const MEMO: usize = 1024;

const N: Slot = Slot::argument(0);
const X: Slot = Slot::ITEM;
const S: Slot = Slot::TOTAL;

/// A loop, and how many arguments it takes.
pub(crate) struct Helper {
    pub(crate) function: Arc<Loop>,
    pub(crate) arguments: usize,
}

/// Other helpers call these two.
static IS_PRIME: LazyLock<Arc<Loop>> = LazyLock::new(|| {
    let is_above_one = || Term::from(N).binary(Greater, 1);
    let step = vec![(S, (N % X).select(S, 0))];
    let trial = Loop::new(from(1), Over::Range(2.into(), N.into()), step);
    let shorter = Some(Arc::new(trial.giving(is_above_one().binary(And, S))));
    let function = to_first_factor().giving(is_above_one().binary(And, (S * S).binary(Greater, N)));
    named("is_prime", 1, 2, Loop { shorter, ..function })
});
static SMALLEST_FACTOR: LazyLock<Arc<Loop>> = LazyLock::new(|| {
    let function = to_first_factor().giving((S * S).binary(Greater, N).select(N, S));
    named("smallest_factor", 1, 3, function)
});

pub(crate) static HELPERS: LazyLock<Vec<Helper>> = LazyLock::new(|| {
    let (k, [t, u, ..]) = (Slot::argument(1), Slot::SPARE);
    let digits = |base: Term, step: Term| over_digits(N, base, from(0), vec![(S, step)]);
    let divisors = |step: Term| over_divisors(N, from(0), vec![(S, step)]);
    let factors = |first, step: Term| over_prime_factors(N, from(first), vec![(S, step)]);
    let up_to = |first, step| Loop::new(from(first), Over::Range(1.into(), N + 1), vec![(S, step)]);
    let is_prime = |slot: Slot| Term::Call(Arc::clone(&IS_PRIME), vec![slot.into()]);
    let root = Loop::new(from(0), Over::While((S * S).binary(LessOrEqual, N)), vec![(S, S + 1)]);
    let fibonacci = Loop::new(
        vec![(S, 0.into()), (t, 1.into())],
        Over::Range(0.into(), N.into()),
        vec![(u, S + t), (t, S.into()), (S, u.into())],
    );
    let nth_prime = Loop::new(
        vec![(S, 1.into()), (t, N.into())],
        Over::While(Term::from(t).binary(Greater, 0)),
        vec![(S, S + 1), (t, t - is_prime(S))],
    );
    let gcd = Loop::new(
        vec![(S, N.into()), (t, k.into())],
        Over::While(t.into()),
        vec![(u, S % t), (S, t.into()), (t, u.into())],
    );
    let choose = vec![(S, S * (N - X) / (X + 1))];
    let all = [
        ("digit_sum", 1, 2, digits(10.into(), S + X)),
        ("bit_count", 1, 2, digits(2.into(), S + X)),
        ("isqrt", 1, 2, root.giving(S - 1)),
        ("factorial", 1, 2, up_to(1, S * X)),
        ("bit_length", 1, 3, digits(2.into(), S + 1)),
        ("digit_count", 1, 3, digits(10.into(), S + 1)),
        ("reversed_digits", 1, 3, digits(10.into(), S * 10 + X)),
        ("divisor_count", 1, 3, divisors(S + 1)),
        ("divisor_sum", 1, 3, divisors(S + X)),
        ("fibonacci", 1, 3, fibonacci),
        ("prime_count", 1, 3, up_to(0, S + is_prime(X))),
        ("nth_prime", 1, 3, nth_prime),
        ("prime_factor_count", 1, 3, factors(0, S + 1)),
        ("totient", 1, 3, factors(1, S * (X - Term::from(X).binary(Greater, Slot::PREVIOUS)))),
        ("gcd", 2, 2, gcd),
        ("comb", 2, 3, Loop::new(from(1), Over::Range(0.into(), k.into()), choose)),
        ("digit_sum_in_base", 2, 3, digits(k.into(), S + X)),
    ];
    let shared = [&IS_PRIME, &SMALLEST_FACTOR].map(|it| (Arc::clone(it), 1));
    let own = all.map(|(name, arguments, cost, it)| (named(name, arguments, cost, it), arguments));
    shared
        .into_iter()
        .chain(own)
        .map(|(function, arguments)| Helper { function, arguments })
        .collect()
});

fn named(name: &'static str, arguments: usize, cost: u32, function: Loop) -> Arc<Loop> {
    let memo = vec![OnceLock::new(); if arguments == 1 { MEMO } else { 0 }].into();
    Arc::new(Loop { name: Some(name), cost, memo, ..function })
}

fn from(first: i32) -> Vec<Assignment> {
    vec![(S, first.into())]
}

/// It stops there, or beyond the square root.
fn to_first_factor() -> Loop {
    let may_divide = (S * S).binary(LessOrEqual, N).binary(And, N % S);
    Loop::new(from(2), Over::While(may_divide), vec![(S, S + 1)])
}

/// A loop whose items are the prime factors of a number, in order, each with the one before it.
pub(crate) fn over_prime_factors(
    number: Slot,
    mut start: Vec<Assignment>,
    mut step: Vec<Assignment>,
) -> Loop {
    let rest = Slot::SPARE[3];
    start.extend([(rest, number.into()), (Slot::PREVIOUS, 0.into())]);
    step.insert(0, (X, Term::Call(Arc::clone(&SMALLEST_FACTOR), vec![rest.into()])));
    step.extend([(Slot::PREVIOUS, X.into()), (rest, rest / X)]);
    Loop::new(start, Over::While(Term::from(rest).binary(Greater, 1)), step)
}

/// A loop whose items are the digits of a number, the last first.
pub(crate) fn over_digits(
    number: Slot,
    base: Term,
    mut start: Vec<Assignment>,
    mut step: Vec<Assignment>,
) -> Loop {
    let rest = Slot::SPARE[3];
    start.push((rest, number.into()));
    step.insert(0, (Slot::ITEM, rest % base.clone()));
    step.push((rest, rest / base));
    Loop::new(start, Over::While(Term::from(rest).binary(Greater, 0)), step)
}

/// A loop whose items are the divisors of a number.
pub(crate) fn over_divisors(number: Slot, start: Vec<Assignment>, step: Vec<Assignment>) -> Loop {
    let if_divisor = |(slot, value): Assignment| (slot, (number % Slot::ITEM).select(slot, value));
    Loop::new(start, Over::Range(1.into(), number + 1), step.into_iter().map(if_divisor).collect())
}

#[cfg(test)]
mod tests {
    use super::HELPERS;
    use crate::evaluate::Evaluator;
    use crate::term::Frame;

    #[test]
    fn each_helper_does_what_its_name_says() {
        let values = |arguments: [i32; 2]| {
            let mut frame = Frame::default();
            frame[..2].copy_from_slice(&arguments);
            let value = |it: &super::Helper| Evaluator::new(&[], 9999).call(&it.function, frame);
            Vec::from_iter(HELPERS.iter().map(|helper| value(helper).unwrap_or(-1)))
        };
        assert_eq!(
            values([12, 8]),
            [0, 2, 3, 2, 3, 479_001_600, 4, 2, 21, 6, 28, 144, 5, 37, 3, 4, 4, 495, 5]
        );
        assert_eq!(values([1, 0]), [0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 2, 0, 1, 1, 1, -1]);
        assert_eq!(
            values([1031, 2]),
            [1, 1031, 5, 4, 32, -1, 11, 4, 1301, 2, 1032, -1, 173, -1, 1, 1030, 1, 530_965, 4]
        );
    }
}
