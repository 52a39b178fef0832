//! The loops that challenges use so often that a rule may call them by name.

use std::sync::{Arc, LazyLock, OnceLock};

use oddball_cubically_ir::statements::Binary::{And, Greater, LessOrEqual};

use crate::term::{Assignment, Loop, Over, Slot, Term};

/// Results are remembered below this. Filling a memo takes time with its square.
const MEMO: usize = 1024;

/// A loop, and how many arguments it takes.
pub(crate) struct Helper {
    pub(crate) function: Arc<Loop>,
    pub(crate) arguments: usize,
}

pub(crate) static HELPERS: LazyLock<Vec<Helper>> = LazyLock::new(|| {
    let ([n, k], [t, u, ..]) = ([0, 1].map(Slot::argument), Slot::SPARE);
    let (x, s) = (Slot::ITEM, Slot::TOTAL);
    let from = |first: i32| vec![(s, first.into())];
    let digits = |base: i32, step: Term| over_digits(n, base.into(), from(0), vec![(s, step)]);
    let divisors = |step: Term| over_divisors(n, from(0), vec![(s, step)]);
    let may_divide = (s * s).binary(LessOrEqual, n).binary(And, n % s);
    let is_prime = Term::from(n).binary(Greater, 1).binary(And, (s * s).binary(Greater, n));
    let upwards = |over: Term| Loop::new(from(2), Over::While(over), vec![(s, s + 1)]);
    let root = Loop { start: from(0), ..upwards((s * s).binary(LessOrEqual, n)) }.giving(s - 1);
    let fibonacci = Loop::new(
        vec![(s, 0.into()), (t, 1.into())],
        Over::Range(0.into(), n.into()),
        vec![(u, s + t), (t, s.into()), (s, u.into())],
    );
    let gcd = Loop::new(
        vec![(s, n.into()), (t, k.into())],
        Over::While(t.into()),
        vec![(u, s % t), (s, t.into()), (t, u.into())],
    );
    let factorial = Loop::new(from(1), Over::Range(1.into(), n + 1), vec![(s, s * x)]);
    let choose = vec![(s, s * (n - x) / (x + 1))];
    let all = [
        ("is_prime", 1, 2, upwards(may_divide).giving(is_prime)),
        ("digit_sum", 1, 2, digits(10, s + x)),
        ("bit_count", 1, 2, digits(2, s + x)),
        ("isqrt", 1, 2, root),
        ("factorial", 1, 2, factorial),
        ("bit_length", 1, 3, digits(2, s + 1)),
        ("digit_count", 1, 3, digits(10, s + 1)),
        ("reversed_digits", 1, 3, digits(10, s * 10 + x)),
        ("divisor_count", 1, 3, divisors(s + 1)),
        ("divisor_sum", 1, 3, divisors(s + x)),
        ("fibonacci", 1, 3, fibonacci),
        ("gcd", 2, 2, gcd),
        ("comb", 2, 3, Loop::new(from(1), Over::Range(0.into(), k.into()), choose)),
    ];
    let helper = |(name, arguments, cost, function)| {
        let memo = vec![OnceLock::new(); if arguments == 1 { MEMO } else { 0 }].into();
        Helper { function: Arc::new(Loop { name: Some(name), cost, memo, ..function }), arguments }
    };
    all.map(helper).into()
});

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
        assert_eq!(values([12, 8]), [0, 3, 2, 3, 479_001_600, 4, 2, 21, 6, 28, 144, 4, 495]);
        assert_eq!(values([1, 0]), [0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]);
        assert_eq!(values([1031, 1]), [1, 5, 4, 32, -1, 11, 4, 1301, 2, 1032, -1, 1, 1031]);
    }
}
