//! What a character means to the engines.

use crate::cube::{Face, Size, Turn};
use crate::location::Location;

/// The argument that stands for a command's default.
pub const DEFAULT: i32 = -1;

/// The meaning of one byte of the code page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    // Arguments.
    Number(u8),
    Value(u8),
    Integer,
    Random,
    LayerDigit(u8),
    LayerValue(u8),
    /// In a template, a location that holds a number.
    Literal,

    // Commands.
    Turn(Letter),
    Dotted(Letter, u8),
    Arithmetic(Operator),
    PrintNumber,
    PrintByte,
    PrintNet,
    ReadInteger,
    ReadByte,
    ReadNet,
    Store,
    Load,
    Swap,
    Stop,
    SkipIfZero,
    SkipUnlessZero,
    OpenBlock,
    CloseBlock,
    OpenLoop,
    CloseLoop,
    Define,
    Call,
    Return,
    StopWhenSolved,
    Echo,
    Pretty,
    Scramble,
    Evaluate,
    Solve,
    /// In a template, a text to print or a hole.
    Text,
    /// A command that is not in the table.
    Nothing,
    /// A comment mark or a repeat bracket. Only a lone `[` outlives the parser, and does nothing.
    Syntax,
}

impl Kind {
    pub const fn is_argument(self) -> bool {
        matches!(
            self,
            Kind::Number(_) | Kind::Value(_) | Kind::Integer | Kind::Random | Kind::Literal
        ) || self.is_layer_mark()
    }

    pub const fn is_layer_mark(self) -> bool {
        matches!(self, Kind::LayerDigit(_) | Kind::LayerValue(_))
    }

    /// Whether it takes part in deciding which command runs next.
    pub const fn may_jump(self) -> bool {
        matches!(
            self,
            Kind::Stop | Kind::SkipIfZero | Kind::SkipUnlessZero | Kind::OpenLoop | Kind::CloseLoop
        ) || matches!(self, Kind::Define | Kind::Call | Kind::Return)
    }

    /// Whether its arguments name locations.
    pub const fn takes_locations(self) -> bool {
        matches!(self, Kind::Arithmetic(_) | Kind::PrintNumber | Kind::PrintByte | Kind::Stop)
            || matches!(
                self,
                Kind::SkipIfZero | Kind::SkipUnlessZero | Kind::OpenLoop | Kind::CloseLoop
            )
    }

    /// The argument of a call that has none. It is [`DEFAULT`] where that means something of its own.
    pub const fn default(self) -> i32 {
        match self {
            Kind::Turn(_) | Kind::ReadInteger | Kind::ReadByte => 1,
            Kind::Arithmetic(operator) => operator.default_location().number(),
            Kind::PrintNumber | Kind::PrintByte | Kind::SkipIfZero | Kind::SkipUnlessZero => {
                Location::NOTEPAD.number()
            }
            _ => DEFAULT,
        }
    }

    /// The n of a call with this argument.
    #[inline(always)]
    pub const fn or_default(self, argument: i32) -> i32 {
        if argument == DEFAULT { self.default() } else { argument }
    }

    /// The kind of the character `steps` further on in the same row of the table.
    pub(super) const fn offset(self, steps: u8) -> Kind {
        match self {
            Kind::Number(first) => Kind::Number(first + steps),
            Kind::Value(first) => Kind::Value(first + steps),
            Kind::LayerDigit(first) => Kind::LayerDigit(first + steps),
            Kind::LayerValue(first) => Kind::LayerValue(first + steps),
            Kind::Turn(first) => Kind::Turn(Letter(first.0 + steps)),
            Kind::Dotted(first, quarters) => Kind::Dotted(Letter(first.0 + steps), quarters),
            other => other,
        }
    }
}

/// One of `RLUDFBMES`, by its place in that list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Letter(u8);

impl Letter {
    pub(super) const R: Letter = Letter(0);
    pub(super) const M: Letter = Letter(6);
    pub const ALL: [Letter; 9] = {
        let mut all = [Letter::R; 9];
        let mut index = 0;
        while index < all.len() {
            all[index] = Letter(index as u8);
            index += 1;
        }
        all
    };

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) const fn is_slice(self) -> bool {
        self.0 >= Letter::M.0
    }

    pub const fn face(self) -> Face {
        use Face::{Back, Down, Front, Left, Right, Up};
        [Right, Left, Up, Down, Front, Back, Left, Down, Front][self.index()]
    }

    /// The turn that a call makes, given the layer marks and the argument.
    pub fn turn(self, size: Size, layer: i32, times: i32) -> Turn {
        let layer = match self.is_slice() {
            true => (size.get() - 1) / 2,
            false => usize::try_from(layer).unwrap_or(usize::MAX),
        };
        Turn { face: self.face(), layer, quarters: (times.unsigned_abs() % 4) as u8 }
    }
}

/// A way to combine the notepad with a location.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Equal,
    Less,
    Greater,
    Or,
    Xor,
    And,
    ShiftLeft,
    ShiftRight,
    Set,
}

impl Operator {
    pub const COUNT: usize = 15;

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
