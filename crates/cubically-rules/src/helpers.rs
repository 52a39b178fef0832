//! The functions that challenges use so often that a rule may call them by name.

use std::sync::{Arc, LazyLock, OnceLock};

use oddball_cubically_ir::statements::Binary::{
    And, BitOr, Equal, Greater, Less, LessOrEqual, Max, Or, Power,
};
use oddball_cubically_ir::statements::Unary::Not;

use crate::term::{Assignment, Loop, Over, Slot, Term};

/// Results are remembered below this. Filling a memo takes time with its square.
const MEMO: usize = 1024;
/// The cost of a call, by how often challenges ask for the function.
const COMMON: u32 = 2;
const USUAL: u32 = 3;
const RARE: u32 = 4;

const N: Slot = Slot::argument(0);
const K: Slot = Slot::argument(1);
const X: Slot = Slot::ITEM;
const S: Slot = Slot::TOTAL;
const T: Slot = Slot::SPARE[0];
const U: Slot = Slot::SPARE[1];
/// How often the prime in hand divides the number.
pub(crate) const EXPONENT: Slot = Slot::SPARE[2];
const REST: Slot = Slot::SPARE[3];

/// A function, and how many arguments it takes.
#[derive(Clone)]
pub(crate) struct Helper {
    pub(crate) function: Arc<Loop>,
    pub(crate) arguments: usize,
}

/// Loops over factors call these three.
static SMALLEST_FACTOR: LazyLock<Helper> = LazyLock::new(|| {
    let function = to_first_factor().giving((S * S).binary(Greater, N).select(N, S));
    Helper::new("smallest_factor", 1, USUAL, function)
});
static MULTIPLICITY: LazyLock<Helper> =
    LazyLock::new(|| Helper::new("multiplicity", 2, USUAL, dividing_out()));
static WITHOUT_FACTOR: LazyLock<Helper> =
    LazyLock::new(|| Helper::new("without_factor", 2, RARE, dividing_out().giving(T)));

pub(crate) static HELPERS: LazyLock<Vec<Helper>> =
    LazyLock::new(|| [of_factors(), of_digits(), of_sequences()].concat());

/// Those for the code of a character. Among numbers they would only make coincidences.
pub(crate) static OF_CHARACTERS: LazyLock<Vec<Helper>> = LazyLock::new(of_characters);

impl Helper {
    fn new(name: &'static str, arguments: usize, cost: u32, function: Loop) -> Helper {
        let memo = vec![OnceLock::new(); if arguments == 1 { MEMO } else { 0 }].into();
        Helper { function: Arc::new(Loop { name: Some(name), cost, memo, ..function }), arguments }
    }

    fn of<const COUNT: usize>(&self, arguments: [impl Into<Term>; COUNT]) -> Term {
        Term::Call(Arc::clone(&self.function), arguments.map(Into::into).into())
    }
}

fn of_factors() -> Vec<Helper> {
    let is_above_one = || Term::from(N).binary(Greater, 1);
    let trial =
        Loop::new(from(1), Over::Range(2.into(), N.into()), vec![(S, (N % X).select(S, 0))]);
    let shorter = Some(Arc::new(trial.giving(is_above_one().binary(And, S))));
    let quick = to_first_factor().giving(is_above_one().binary(And, (S * S).binary(Greater, N)));
    let is_prime = Helper::new("is_prime", 1, COMMON, Loop { shorter, ..quick });
    let nth_prime = Loop::new(
        vec![(S, 1.into()), (T, N.into())],
        Over::While(Term::from(T).binary(Greater, 0)),
        vec![(S, S + 1), (T, T - is_prime.of([S]))],
    );
    let next_prime =
        Loop::new(from(N + 1), Over::While(is_prime.of([S]).unary(Not)), vec![(S, S + 1)]);
    let gcd = Loop::new(
        vec![(S, N.into()), (T, K.into())],
        Over::While(T.into()),
        vec![(U, S % T), (S, T.into()), (T, U.into())],
    );
    let gcd = Helper::new("gcd", 2, COMMON, gcd);
    let divisors = |step: Term| over_divisors(N, from(0), vec![(S, step)]);
    let factors = |first: i32, step: Term| over_prime_factors(N, from(first), vec![(S, step)]);
    let primes = |first: Term, step: Term| over_prime_powers(N, from(first), vec![(S, step)]);
    let flipped = Term::from(EXPONENT).binary(Greater, 1).select(0, Term::from(0) - S);
    vec![
        SMALLEST_FACTOR.clone(),
        MULTIPLICITY.clone(),
        Helper::new("divisor_count", 1, USUAL, divisors(S + 1)),
        Helper::new("divisor_sum", 1, USUAL, divisors(S + X)),
        Helper::new("prime_count", 1, USUAL, up_to(0, S + is_prime.of([X]))),
        Helper::new("nth_prime", 1, USUAL, nth_prime),
        Helper::new("next_prime", 1, RARE, next_prime),
        Helper::new("prime_factor_count", 1, USUAL, factors(0, S + 1)),
        Helper::new("largest_prime_factor", 1, USUAL, factors(1, X.into())),
        Helper::new("distinct_prime_count", 1, RARE, primes(0.into(), S + 1)),
        Helper::new("totient", 1, USUAL, primes(N.into(), S - S / X)),
        Helper::new("mobius", 1, RARE, primes(1.into(), flipped)),
        Helper::new("lcm", 2, USUAL, Loop::formula(N / gcd.of([N, K]) * K)),
        is_prime,
        gcd,
    ]
}

fn of_digits() -> Vec<Helper> {
    let fold =
        |base: Term, first: i32, step: Term| over_digits(N, base, from(first), vec![(S, step)]);
    let decimal = |first, step| fold(10.into(), first, step);
    let binary = |first, step| fold(2.into(), first, step);
    let rewritten = |base: Term, new: Term| {
        let step = vec![(T, Term::from(T).select(T * new, 1)), (S, S + X * T)];
        over_digits(N, base, vec![(S, 0.into()), (T, 0.into())], step)
    };
    let reversed = Helper::new("reversed_digits", 1, USUAL, decimal(0, S * 10 + X));
    let is_palindrome = Loop::formula(reversed.of([N]).binary(Equal, N));
    vec![
        Helper::new("digit_sum", 1, COMMON, decimal(0, S + X)),
        Helper::new("digit_count", 1, USUAL, decimal(0, S + 1)),
        Helper::new("digit_product", 1, USUAL, decimal(1, S * X)),
        Helper::new("largest_digit", 1, RARE, decimal(0, Term::from(S).binary(Max, X))),
        Helper::new("is_palindrome", 1, USUAL, is_palindrome),
        reversed,
        Helper::new("bit_count", 1, COMMON, binary(0, S + X)),
        Helper::new("bit_length", 1, USUAL, binary(0, S + 1)),
        Helper::new("highest_bit", 1, USUAL, binary(0, Term::from(S).select(S * 2, 1))),
        Helper::new("reversed_bits", 1, USUAL, binary(0, S * 2 + X)),
        Helper::new("digit_sum_in_base", 2, USUAL, fold(K.into(), 0, S + X)),
        Helper::new("log", 2, USUAL, fold(K.into(), -1, S + 1)),
        Helper::new("to_base", 2, RARE, rewritten(K.into(), 10.into())),
        Helper::new("from_base", 2, RARE, rewritten(10.into(), K.into())),
    ]
}

fn of_sequences() -> Vec<Helper> {
    let least = |goes_on: Term| Loop::new(from(0), Over::While(goes_on), vec![(S, S + 1)]);
    let isqrt =
        Helper::new("isqrt", 1, COMMON, least((S * S).binary(LessOrEqual, N)).giving(S - 1));
    let is_square = Loop::formula(isqrt.of([N]).binary(Power, 2).binary(Equal, N));
    let triangular = |n: Slot| n * (n + 1) / 2;
    let fibonacci = |over| {
        let step = vec![(U, S + T), (T, S.into()), (S, U.into())];
        Loop::new(vec![(S, 0.into()), (T, 1.into())], over, step)
    };
    let is_fibonacci = fibonacci(Over::While(Term::from(S).binary(Less, N)));
    let choose =
        Loop::new(from(1), Over::Range(0.into(), K.into()), vec![(S, S * (N - X) / (X + 1))]);
    let collatz = Loop::formula((N % 2).unary(Not).select(N / 2, N * 3 + 1));
    let collatz = Helper::new("collatz", 1, USUAL, collatz);
    let collatz_steps = Loop::new(
        vec![(S, 0.into()), (T, N.into())],
        Over::While(Term::from(T).binary(Greater, 1)),
        vec![(S, S + 1), (T, collatz.of([T]))],
    );
    vec![
        Helper::new("is_square", 1, USUAL, is_square),
        isqrt,
        Helper::new("triangular", 1, USUAL, Loop::formula(triangular(N))),
        Helper::new("triangular_root", 1, RARE, least(triangular(S).binary(Less, N))),
        Helper::new("factorial", 1, COMMON, up_to(1, S * X)),
        Helper::new("comb", 2, USUAL, choose),
        Helper::new("catalan", 1, RARE, up_to(1, S * (X * 4 - 2) / (X + 1))),
        Helper::new("fibonacci", 1, USUAL, fibonacci(Over::Range(0.into(), N.into()))),
        Helper::new("is_fibonacci", 1, RARE, is_fibonacci.giving(Term::from(S).binary(Equal, N))),
        Helper::new("collatz_steps", 1, RARE, collatz_steps),
        collatz,
    ]
}

fn of_characters() -> Vec<Helper> {
    let is_within = |code: Term, first: u8, last: u8| {
        let is_not_before = Term::from(i32::from(first)).binary(LessOrEqual, code.clone());
        is_not_before.binary(And, code.binary(LessOrEqual, i32::from(last)))
    };
    let case = i32::from(b'a' - b'A');
    let folded = || Term::from(N).binary(BitOr, case);
    let is_vowel = b"aeiou".map(|vowel| folded().binary(Equal, i32::from(vowel)));
    let is_vowel = is_vowel.into_iter().reduce(|a, b| a.binary(Or, b)).expect("there are vowels");
    let [is_upper, is_lower] =
        [*b"AZ", *b"az"].map(|[first, last]| is_within(N.into(), first, last));
    let formulas = [
        ("is_digit", is_within(N.into(), b'0', b'9')),
        ("is_letter", is_within(folded(), b'a', b'z')),
        ("is_vowel", is_vowel),
        ("upper", is_lower.clone().select(N - case, N)),
        ("lower", is_upper.clone().select(N + case, N)),
        ("is_upper", is_upper),
        ("is_lower", is_lower),
    ];
    formulas.map(|(name, result)| Helper::new(name, 1, COMMON, Loop::formula(result))).into()
}

fn from(first: impl Into<Term>) -> Vec<Assignment> {
    vec![(S, first.into())]
}

fn up_to(first: i32, step: Term) -> Loop {
    Loop::new(from(first), Over::Range(1.into(), N + 1), vec![(S, step)])
}

/// It stops there, or beyond the square root.
fn to_first_factor() -> Loop {
    let may_divide = (S * S).binary(LessOrEqual, N).binary(And, N % S);
    Loop::new(from(2), Over::While(may_divide), vec![(S, S + 1)])
}

/// It counts the divisions.
fn dividing_out() -> Loop {
    let start = vec![(S, 0.into()), (T, N.into())];
    Loop::new(start, Over::While((T % K).unary(Not)), vec![(S, S + 1), (T, T / K)])
}

/// A loop that takes a number apart: each round sets some variables, and then what is left.
fn dividing(
    (number, least): (Slot, i32),
    (sets, rest): (Vec<Assignment>, Term),
    start: Vec<Assignment>,
    step: Vec<Assignment>,
) -> Loop {
    Loop::new(
        [start, vec![(REST, number.into())]].concat(),
        Over::While(Term::from(REST).binary(Greater, least)),
        [sets, step, vec![(REST, rest)]].concat(),
    )
}

/// A loop whose items are the prime factors of a number, in order.
pub(crate) fn over_prime_factors(
    number: Slot,
    start: Vec<Assignment>,
    step: Vec<Assignment>,
) -> Loop {
    dividing((number, 1), (vec![(X, SMALLEST_FACTOR.of([REST]))], REST / X), start, step)
}

/// The same with each prime once, and its [`EXPONENT`].
pub(crate) fn over_prime_powers(
    number: Slot,
    start: Vec<Assignment>,
    step: Vec<Assignment>,
) -> Loop {
    let sets = vec![(X, SMALLEST_FACTOR.of([REST])), (EXPONENT, MULTIPLICITY.of([REST, X]))];
    dividing((number, 1), (sets, WITHOUT_FACTOR.of([REST, X])), start, step)
}

/// A loop whose items are the digits of a number, the last first.
pub(crate) fn over_digits(
    number: Slot,
    base: Term,
    start: Vec<Assignment>,
    step: Vec<Assignment>,
) -> Loop {
    dividing((number, 0), (vec![(X, REST % base.clone())], REST / base), start, step)
}

/// A loop whose items are the divisors of a number.
pub(crate) fn over_divisors(number: Slot, start: Vec<Assignment>, step: Vec<Assignment>) -> Loop {
    let if_divisor = |(slot, value): Assignment| (slot, (number % X).select(slot, value));
    Loop::new(start, Over::Range(1.into(), number + 1), step.into_iter().map(if_divisor).collect())
}

#[cfg(test)]
mod tests {
    use super::{HELPERS, OF_CHARACTERS};
    use crate::evaluate::Evaluator;
    use crate::term::Input;

    /// Its values for 1 and 3, 12 and 8, 144 and 2, and 1221 and 11. There is none where -9 stands.
    const VALUES: [(&str, [i32; 4]); 40] = [
        ("smallest_factor", [1, 2, 2, 3]),
        ("multiplicity", [0, 0, 4, 1]),
        ("divisor_count", [1, 6, 15, 8]),
        ("divisor_sum", [1, 28, 403, 1824]),
        ("prime_count", [0, 5, 34, 199]),
        ("nth_prime", [2, 37, 827, -9]),
        ("next_prime", [2, 13, 149, 1223]),
        ("prime_factor_count", [0, 3, 6, 3]),
        ("largest_prime_factor", [1, 3, 3, 37]),
        ("distinct_prime_count", [0, 2, 2, 3]),
        ("totient", [1, 4, 48, 720]),
        ("mobius", [1, 0, 0, -1]),
        ("lcm", [3, 24, 144, 1221]),
        ("is_prime", [0, 0, 0, 0]),
        ("gcd", [1, 4, 2, 11]),
        ("digit_sum", [1, 3, 9, 6]),
        ("digit_count", [1, 2, 3, 4]),
        ("digit_product", [1, 2, 16, 4]),
        ("largest_digit", [1, 2, 4, 2]),
        ("is_palindrome", [1, 0, 0, 1]),
        ("reversed_digits", [1, 21, 441, 1221]),
        ("bit_count", [1, 2, 2, 5]),
        ("bit_length", [1, 4, 8, 11]),
        ("highest_bit", [1, 8, 128, 1024]),
        ("reversed_bits", [1, 3, 9, 1305]),
        ("digit_sum_in_base", [1, 5, 2, 11]),
        ("log", [0, 1, 7, 2]),
        ("to_base", [1, 14, 10_010_000, 1010]),
        ("from_base", [1, 10, 16, 1596]),
        ("is_square", [1, 0, 1, 0]),
        ("isqrt", [1, 3, 12, 34]),
        ("triangular", [1, 78, 10_440, 746_031]),
        ("triangular_root", [1, 5, 17, 49]),
        ("factorial", [1, 479_001_600, -9, -9]),
        ("comb", [0, 495, 10_296, -9]),
        ("catalan", [1, 208_012, -9, -9]),
        ("fibonacci", [1, 144, -9, -9]),
        ("is_fibonacci", [1, 0, 1, 0]),
        ("collatz_steps", [0, 9, 23, 39]),
        ("collatz", [4, 6, 72, 3664]),
    ];

    #[test]
    fn each_helper_does_what_its_name_says() {
        let values = HELPERS.iter().map(|helper| {
            let value = |arguments: [i32; 2]| {
                let frame = Input::of(&arguments).frame;
                Evaluator::new(&[], 9999).call(&helper.function, frame).unwrap_or(-9)
            };
            (helper.function.name.unwrap(), [[1, 3], [12, 8], [144, 2], [1221, 11]].map(value))
        });
        assert_eq!(Vec::from_iter(values), VALUES);
    }

    #[test]
    fn those_for_characters_agree_with_the_standard_library() {
        for code in 0..=u8::MAX {
            let values = OF_CHARACTERS.iter().map(|helper| {
                Evaluator::new(&[], 0).call(&helper.function, Input::of(&[code.into()]).frame)
            });
            let wanted = [
                code.is_ascii_digit().into(),
                code.is_ascii_alphabetic().into(),
                b"aeiouAEIOU".contains(&code).into(),
                code.to_ascii_uppercase(),
                code.to_ascii_lowercase(),
                code.is_ascii_uppercase().into(),
                code.is_ascii_lowercase().into(),
            ];
            assert_eq!(Vec::from_iter(values), wanted.map(|it| Some(i32::from(it))), "{code}");
        }
    }
}
