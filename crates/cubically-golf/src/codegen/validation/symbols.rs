//! Numbers that depend on the input, as expressions in which equal parts are one symbol.

use oddball_cubically::Location;
use oddball_cubically::language::Operator;
use oddball_cubically_ir::range::Range;

use crate::codegen::draft::ranges;
use crate::target::turn::LayerTurn;

/// Values that are not written alike are tried on every value of their unknowns, up to this many: a
/// byte of input and a few flags.
const MAX_ASSIGNMENTS: u64 = 2048;

/// `factor × symbol + constant`, which wraps. A constant has 0 for the other two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Value {
    pub(super) symbol: usize,
    pub(super) factor: i32,
    pub(super) constant: i32,
}

impl Value {
    pub(super) const fn of(constant: i32) -> Value {
        Value { symbol: 0, factor: 0, constant }
    }

    fn new(symbol: usize, factor: i32, constant: i32) -> Value {
        if factor == 0 { Value::of(constant) } else { Value { symbol, factor, constant } }
    }

    pub(super) fn as_constant(self) -> Option<i32> {
        (self.factor == 0).then_some(self.constant)
    }

    pub(super) fn plus(self, amount: i32) -> Value {
        Value { constant: self.constant.wrapping_add(amount), ..self }
    }

    fn times(self, by: i32) -> Value {
        Value::new(self.symbol, self.factor.wrapping_mul(by), self.constant.wrapping_mul(by))
    }

    /// Its number, given that of each symbol.
    fn at(self, symbols: &[i32]) -> i32 {
        let symbol = symbols.get(self.symbol).copied().unwrap_or(0);
        symbol.wrapping_mul(self.factor).wrapping_add(self.constant)
    }
}

/// What a symbol stands for. Two with one definition are equal, unless that is `Unknown`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Definition {
    Unknown,
    Arithmetic(Operator, Value, Value),
    /// What a turn makes of a cube that is not known, and what is read from one.
    Turned(LayerTurn, Value),
    Read(Location, Value),
}

/// Each with the interval that it lies in. A definition refers only to earlier ones.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Symbols(Vec<(Definition, Range)>);

impl Symbols {
    pub(super) fn define(&mut self, definition: Definition, range: Range) -> Value {
        let known = self.0.iter().position(|it| it.0 == definition && it.0 != Definition::Unknown);
        let symbol = known.unwrap_or_else(|| {
            self.0.push((definition, range));
            self.0.len() - 1
        });
        self.folded(Value::new(symbol, 1, 0))
    }

    pub(super) fn range(&self, value: Value) -> Range {
        let symbol = self.0.get(value.symbol).map_or(Range::ALL, |it| it.1);
        let multiple = symbol.apply(Operator::Multiply, Range::only(value.factor));
        multiple.apply(Operator::Add, Range::only(value.constant))
    }

    /// The same, as a constant if its range has only one number.
    pub(super) fn folded(&self, value: Value) -> Value {
        self.range(value).constant().map_or(value, Value::of)
    }

    pub(super) fn apply(&mut self, operator: Operator, a: Value, b: Value) -> Value {
        use Operator::*;
        let (a, b) = (self.folded(a), self.folded(b));
        match (operator, a.as_constant(), b.as_constant()) {
            (Set, ..) => b,
            (_, Some(a), Some(b)) => Value::of(operator.apply(a, b)),
            (Subtract, ..) => self.apply(Add, a, b.times(-1)),
            (Xor, ..) if a == b => Value::of(0),
            (Multiply | ShiftLeft, _, Some(b)) => a.times(operator.apply(1, b)),
            (Add, _, Some(b)) => a.plus(b),
            (Add | Multiply, Some(_), _) => self.apply(operator, b, a),
            (Add, ..) if a.symbol == b.symbol => {
                Value::new(a.symbol, a.factor.wrapping_add(b.factor), a.constant).plus(b.constant)
            }
            (Add, ..) => {
                let [first, second] = [a.min(b), a.max(b)].map(|it| Value { constant: 0, ..it });
                self.arithmetic(Add, first, second).plus(a.constant).plus(b.constant)
            }
            (Equal, _, other) if other != Some(0) => {
                let difference = self.apply(Subtract, a, b);
                self.apply(Equal, difference, Value::of(0))
            }
            _ => self.arithmetic(operator, a, b),
        }
    }

    fn arithmetic(&mut self, operator: Operator, a: Value, b: Value) -> Value {
        let range = self.range(a).apply(operator, self.range(b));
        self.define(Definition::Arithmetic(operator, a, b), range)
    }

    /// All that `@` prints of a value.
    pub(super) fn low_byte(&mut self, value: Value) -> Value {
        let mask = i32::from(u8::MAX);
        let value = Value::new(value.symbol, value.factor & mask, value.constant & mask);
        self.apply(Operator::And, value, Value::of(mask))
    }

    /// 1 if a value is 0, and otherwise 0.
    pub(super) fn not(&mut self, value: Value) -> Value {
        self.apply(Operator::Equal, value, Value::of(0))
    }

    /// Narrows a value's symbol to where that is 0, or where it is not. It fails if there is no such place.
    pub(super) fn assume(&mut self, value: Value, is_zero: bool) -> Option<()> {
        let value = self.folded(value);
        let root = match value.factor {
            0 => return ((value.constant == 0) == is_zero).then_some(()),
            1 => value.constant.wrapping_neg(),
            -1 => value.constant,
            _ => return Some(()),
        };
        let range = &mut self.0[value.symbol].1;
        *range = ranges::given(*range, root, is_zero)?;
        Some(())
    }

    /// Whether two values are surely equal.
    pub(super) fn are_equal(&self, a: Value, b: Value) -> bool {
        self.folded(a) == self.folded(b) || self.are_equal_on_every_assignment(a, b)
    }

    fn are_equal_on_every_assignment(&self, a: Value, b: Value) -> bool {
        let mut is_needed = vec![false; self.0.len()];
        let need = |is_needed: &mut [bool], values: [Value; 2]| {
            values.iter().filter(|it| it.factor != 0).for_each(|it| is_needed[it.symbol] = true);
        };
        need(&mut is_needed, [a, b]);
        let (mut needed, mut assignments) = (Vec::new(), 1u64);
        for (symbol, &(definition, range)) in self.0.iter().enumerate().rev() {
            match definition {
                _ if !is_needed[symbol] => continue,
                Definition::Arithmetic(_, a, b) => need(&mut is_needed, [a, b]),
                _ => assignments = assignments.saturating_mul(range.count()),
            }
            needed.push((symbol, definition, range));
        }
        let mut numbers = vec![0; self.0.len()];
        let agrees = |mut rest: u64| {
            for &(symbol, definition, range) in needed.iter().rev() {
                numbers[symbol] = match definition {
                    Definition::Arithmetic(operator, a, b) => {
                        operator.apply(a.at(&numbers), b.at(&numbers))
                    }
                    _ => {
                        let digit = rest % range.count();
                        rest /= range.count();
                        range.low + digit as i32
                    }
                };
                // A test on the way here has ruled this assignment out.
                if !range.contains(numbers[symbol]) {
                    return true;
                }
            }
            a.at(&numbers) == b.at(&numbers)
        };
        assignments <= MAX_ASSIGNMENTS && (0..assignments).all(agrees)
    }
}
