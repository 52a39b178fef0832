//! Arithmetic on the notepad.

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

/// The byte of each operator in the code page, at the index of its variant.
const TOKENS: [u8; Operator::COUNT] = *b"+-*/_^=<>|\x80\x83\x81\x82:";

/// The operator that each byte is, if any.
static BY_TOKEN: [Option<Operator>; 256] = {
    let (mut operators, mut index) = ([None; 256], 0);
    while index < Operator::COUNT {
        operators[TOKENS[index] as usize] = Some(Operator::ALL[index]);
        index += 1;
    }
    operators
};

impl Operator {
    /// How many there are.
    pub const COUNT: usize = 15;
    /// Each at the index of its variant.
    pub const ALL: [Operator; Operator::COUNT] = {
        use Operator::*;
        [
            Add, Subtract, Multiply, Divide, Remainder, Power, Equal, Less, Greater, Or, Xor, And,
            ShiftLeft, ShiftRight, Set,
        ]
    };

    /// Its byte in the code page.
    #[inline]
    pub const fn token(self) -> u8 {
        TOKENS[self as usize]
    }

    /// The operator that a token is, if any.
    #[inline]
    pub const fn from_token(token: u8) -> Option<Operator> {
        BY_TOKEN[token as usize]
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
