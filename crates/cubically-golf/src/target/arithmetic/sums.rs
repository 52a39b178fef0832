//! The numbers that one cube shows, and how to add any amount with them.

use std::cell::OnceCell;

use oddball_cubically::Location;

use crate::target::cube::Values;
use crate::target::writer::{Writer, shortest};

/// The largest count of a repeat that only adds. It keeps the program quick, also on the C
/// interpreter, which writes a repeat out in quadratic time.
pub(crate) const MAX_ADDITIONS: u32 = 9999;
/// How many terms to add, and how many to subtract, are tried in every combination.
const MAX_TERMS: usize = 3;
/// Each bare `-` takes a byte, so more of them than this lose to other terms.
const MAX_BARE: i32 = 3;

/// What code can rely on at one place.
pub(crate) struct Sums {
    /// The locations other than the notepad whose values are known, one for each value.
    operands: Vec<(Location, i32)>,
    input: Option<i32>,
    /// Whether the cube is unknown, but may be turned and turned back.
    may_probe: bool,
    totals: OnceCell<Totals>,
}

/// Some operands, and what they add up to.
#[derive(Clone, Copy)]
struct Terms {
    total: i32,
    count: u8,
    /// Indices of operands, in rising order.
    operands: [u8; MAX_TERMS],
}

struct Totals {
    /// The fewest terms come first.
    all: Vec<Terms>,
    /// The index of the first with each low byte.
    by_low_byte: [u8; 256],
}

impl Sums {
    #[inline]
    pub(crate) fn of(values: &Values, input: Option<i32>) -> Sums {
        let mut sums = Sums::without_cube(input, false);
        for location in Location::FACES.into_iter().chain([Location::UNSOLVED]) {
            if sums.holder(values[location.index()]).is_none() {
                sums.operands.push((location, values[location.index()]));
            }
        }
        sums
    }

    pub(crate) fn without_cube(input: Option<i32>, may_probe: bool) -> Sums {
        let mut operands = Vec::with_capacity(Location::ALL.len());
        operands.extend(input.map(|input| (Location::INPUT, input)));
        Sums { operands, input, may_probe, totals: OnceCell::new() }
    }

    pub(crate) fn operands(&self) -> impl Iterator<Item = (Location, i32)> + Clone {
        self.operands.iter().copied()
    }

    pub(crate) fn holder(&self, value: i32) -> Option<Location> {
        self.operands().find(|&(_, other)| other == value).map(|(location, _)| location)
    }

    /// Adds `amount` to the notepad, or if not `exact`, to its low byte.
    pub(crate) fn add(&self, code: &Writer, amount: i32, exact: bool) -> Option<Writer> {
        /// Nothing with a run of one term is shorter than this.
        const SHORT: usize = 5;
        let amount = if exact { amount } else { i32::from(amount as i8) };
        let few = self.add_few(code, amount, exact);
        if code.room() <= SHORT || few.as_ref().is_some_and(|few| few.len() <= code.len() + SHORT) {
            return few;
        }
        let mut sizes: Vec<_> = self.operands().filter(|&(_, value)| value != 0).collect();
        sizes.sort_by_key(|&(_, value)| std::cmp::Reverse(value.unsigned_abs()));
        let fitting =
            sizes.iter().filter(|(_, value)| value.unsigned_abs() <= amount.unsigned_abs());
        let with_run = fitting.take(2).flat_map(|&operand| {
            let most = amount.unsigned_abs() / operand.1.unsigned_abs();
            (most.saturating_sub(1).max(1)..=most + 1).map(move |count| {
                let (code, rest) = add_run(code.clone(), amount, operand, count)?;
                self.add_few(&code, rest, exact)
            })
        });
        shortest([few].into_iter().chain(with_run))
            .or_else(|| self.add_greedily(code, amount, &sizes))
    }

    fn add_few(&self, code: &Writer, amount: i32, exact: bool) -> Option<Writer> {
        if amount == 0 {
            return Some(code.clone());
        }
        let (mut best, mut least) = (None, u8::try_from(code.room()).unwrap_or(u8::MAX));
        (least > 1).then_some(())?;
        let Totals { all, by_low_byte } = self.totals.get_or_init(|| Totals::of(&self.operands));
        let cost = |count: u8, command| count + u8::from(count > 0 && code.open != command);
        let terms_of = |total: i32| {
            let terms = all.get(usize::from(by_low_byte[usize::from(total as u8)]));
            terms.filter(|terms| !exact || terms.total == total)
        };
        for bare in 0..=self.input.map_or(0, |_| MAX_BARE) {
            let rest = amount.wrapping_add(bare.wrapping_mul(self.input.unwrap_or(0)));
            let mut consider = |plus: &Terms, minus: &Terms, least: &mut u8| {
                let bytes = bare as u8 + cost(minus.count, b'-') + cost(plus.count, b'+');
                if bytes < *least {
                    (best, *least) = (Some((*plus, *minus, bare)), bytes);
                }
            };
            for minus in all {
                if bare as u8 + cost(minus.count, b'-') + cost(1, b'+') >= least {
                    break;
                }
                let plus = terms_of(rest.wrapping_add(minus.total));
                plus.inspect(|plus| consider(plus, minus, &mut least));
            }
            terms_of(rest.wrapping_neg()).inspect(|minus| consider(&all[0], minus, &mut least));
        }
        let (plus, minus, bare) = best?;
        let mut commands = [(b'+', plus), (b'-', minus)];
        commands.rotate_left(usize::from(code.open == b'-'));
        let mut code = code.clone();
        for (command, terms) in commands {
            for &operand in &terms.operands[..terms.count.into()] {
                code = code.argument(command, self.operands[usize::from(operand)].0.digit());
            }
        }
        Some((0..bare).fold(code, |code, _| code.call(b'-', Location::INPUT)))
    }

    /// Takes as many as fit of each of `sizes`, the largest first.
    fn add_greedily(
        &self,
        code: &Writer,
        mut amount: i32,
        sizes: &[(Location, i32)],
    ) -> Option<Writer> {
        let mut code = code.clone();
        for &operand in sizes {
            let count = amount.unsigned_abs() / operand.1.unsigned_abs();
            (code, amount) = add_run(code, amount, operand, count)?;
        }
        if amount == 0 {
            return Some(code);
        }
        // Location 8 is 1, or else the cube is solved and any turn makes it so.
        let one = if amount > 0 { b"+8!8{R+8R3}" } else { b"-8!8{R-8R3}" };
        (self.may_probe && amount.unsigned_abs() <= MAX_ADDITIONS)
            .then(|| code.repeated(amount.unsigned_abs(), |code| code.code(one)))
    }
}

/// Goes `count` times an operand towards `amount`, and gives what is left to add.
fn add_run(
    code: Writer,
    amount: i32,
    (location, value): (Location, i32),
    count: u32,
) -> Option<(Writer, i32)> {
    let adds = (amount < 0) == (value < 0);
    let (command, step) = if adds { (b'+', value) } else { (b'-', value.wrapping_neg()) };
    let rest = amount.wrapping_sub(step.wrapping_mul(count as i32));
    (count <= MAX_ADDITIONS)
        .then(|| (code.repeated(count, |code| code.call(command, location)), rest))
}

impl Totals {
    fn of(operands: &[(Location, i32)]) -> Totals {
        let mut all = Vec::with_capacity(usize::from(u8::MAX));
        all.push(Terms { total: 0, count: 0, operands: [0; MAX_TERMS] });
        let mut by_low_byte = [u8::MAX; 256];
        by_low_byte[0] = 0;
        let mut next = 0;
        while let Some(&terms) = all.get(next).filter(|terms| usize::from(terms.count) < MAX_TERMS)
        {
            let first = terms.operands.into_iter().max().unwrap_or(0);
            for (operand, &(_, value)) in (0..).zip(operands).skip(first.into()) {
                let mut more = Terms {
                    total: terms.total.wrapping_add(value),
                    count: terms.count + 1,
                    ..terms
                };
                more.operands[usize::from(terms.count)] = operand;
                let slot = &mut by_low_byte[usize::from(more.total as u8)];
                *slot = (*slot).min(all.len() as u8);
                all.push(more);
            }
            next += 1;
        }
        Totals { all, by_low_byte }
    }
}
