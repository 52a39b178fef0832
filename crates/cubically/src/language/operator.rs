//! Arithmetic on the notepad.

use super::kind::Kind;
use super::table::TABLE;
use super::token::kind;
use crate::location::Location;

/// A way to combine the notepad with a location.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    /// `+`.
    Add,
    /// `-`.
    Subtract,
    /// `*`.
    Multiply,
    /// `/`.
    Divide,
    /// `_`.
    Remainder,
    /// `^`.
    Power,
    /// `=`.
    Equal,
    /// `<`.
    Less,
    /// `>`.
    Greater,
    /// `|`.
    Or,
    /// `⊕`.
    Xor,
    /// `·`.
    And,
    /// `«`.
    ShiftLeft,
    /// `»`.
    ShiftRight,
    /// `:`.
    Set,
}

/// Each operator with its token, at the index of its variant.
const OPERATORS: [(Operator, u8); Operator::COUNT] = {
    let mut operators = [(Operator::Set, 0); Operator::COUNT];
    let mut row = 0;
    while row < TABLE.len() {
        if let Kind::Arithmetic(operator) = TABLE[row].kind {
            operators[operator as usize] = (operator, TABLE[row].byte(0));
        }
        row += 1;
    }
    operators
};

impl Operator {
    /// How many there are.
    pub const COUNT: usize = 15;
    /// Each at the index of its variant.
    pub const ALL: [Operator; Operator::COUNT] = {
        let mut all = [Operator::Set; Operator::COUNT];
        let mut index = 0;
        while index < all.len() {
            all[index] = OPERATORS[index].0;
            index += 1;
        }
        all
    };

    /// Its byte in the code page.
    #[inline]
    pub const fn token(self) -> u8 {
        OPERATORS[self as usize].1
    }

    /// The operator that a token is, if any.
    #[inline]
    pub const fn from_token(token: u8) -> Option<Operator> {
        match kind(token) {
            Kind::Arithmetic(operator) => Some(operator),
            _ => None,
        }
    }

    /// The location that it reads when it has no argument.
    #[inline(always)]
    pub const fn default_location(self) -> Location {
        match self {
            Operator::Add | Operator::Multiply | Operator::Power => Location::NOTEPAD,
            _ => Location::INPUT,
        }
    }

    /// The new notepad.
    #[inline(always)]
    pub fn apply(self, notepad: i32, value: i32) -> i32 {
        match self {
            Operator::Add => notepad.wrapping_add(value),
            Operator::Subtract => notepad.wrapping_sub(value),
            Operator::Multiply => notepad.wrapping_mul(value),
            Operator::Divide | Operator::Remainder if value == 0 => notepad,
            Operator::Divide => notepad.wrapping_div(value),
            Operator::Remainder => notepad.wrapping_rem(value),
            Operator::Power => power(notepad, value),
            Operator::Equal => i32::from(notepad == value),
            Operator::Less => i32::from(notepad < value),
            Operator::Greater => i32::from(notepad > value),
            Operator::Or => notepad | value,
            Operator::Xor => notepad ^ value,
            Operator::And => notepad & value,
            Operator::ShiftLeft => notepad.wrapping_shl(value as u32),
            Operator::ShiftRight => notepad.wrapping_shr(value as u32),
            Operator::Set => value,
        }
    }
}

/// The truncated double-precision power, found with integers so that no platform rounds it its own
/// way: a double holds every power that fits 32 bits exactly.
fn power(base: i32, exponent: i32) -> i32 {
    match (base, u32::try_from(exponent)) {
        (_, Ok(exponent)) => base.checked_pow(exponent).unwrap_or(i32::MIN),
        (0, _) => i32::MIN,
        (-1 | 1, _) if exponent % 2 == 0 => 1,
        (-1 | 1, _) => base,
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use super::power;

    #[test]
    fn powers_are_those_of_doubles() {
        let numbers = || (-40..=40).chain([46340, 46341, -1290, -1291, i32::MAX, i32::MIN]);
        for (base, exponent) in numbers().flat_map(|base| numbers().map(move |e| (base, e))) {
            let double = f64::from(base).powf(f64::from(exponent));
            let expected = if double.abs() < 2147483648.0 { double as i32 } else { i32::MIN };
            assert_eq!(power(base, exponent), expected, "{base}^{exponent}");
        }
    }
}
