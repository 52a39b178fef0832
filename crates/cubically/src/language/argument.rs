//! The characters that belong to the command before them.

use super::effect::{Effect, Parts};
use crate::location::Location;

/// The argument that stands for a command's default.
pub const DEFAULT: i32 = -1;

/// An argument, as it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Argument {
    /// A digit, `'`, or the number of a variable.
    Number(u8),
    /// `𝟘` to `𝟡`: the value at that location.
    Value(u8),
    /// `𝕀`, which is passed over if the input has no integer.
    Integer,
    /// `↫`.
    Random,
    /// `₀` to `₉`.
    LayerDigit(u8),
    /// `⁰` to `⁹`.
    LayerValue(u8),
    /// In a template, a location that holds a number.
    Literal,
}

impl Argument {
    /// Whether it changes the layer, and makes no call.
    #[inline(always)]
    pub const fn is_layer_mark(self) -> bool {
        matches!(self, Argument::LayerDigit(_) | Argument::LayerValue(_))
    }

    /// What it takes to find its value.
    #[inline]
    pub fn effect(self) -> Effect {
        match self {
            Argument::Value(location) | Argument::LayerValue(location) => {
                let reads = Location::new(location.into()).map_or(Parts::NONE, Parts::of);
                Effect { reads, writes: Parts::NONE }
            }
            Argument::Integer => Effect { reads: Parts::STDIN, writes: Parts::STDIN },
            Argument::Number(_) | Argument::LayerDigit(_) => Effect::NONE,
            Argument::Random | Argument::Literal => Effect::NONE,
        }
    }

    /// The argument `steps` further on in the same row of the table.
    pub(super) const fn offset(self, steps: u8) -> Argument {
        match self {
            Argument::Number(first) => Argument::Number(first + steps),
            Argument::Value(first) => Argument::Value(first + steps),
            Argument::LayerDigit(first) => Argument::LayerDigit(first + steps),
            Argument::LayerValue(first) => Argument::LayerValue(first + steps),
            Argument::Integer | Argument::Random | Argument::Literal => self,
        }
    }
}

/// The index of the variable that a number names, if any. That of `ⓐ` is 0.
#[inline]
pub fn variable(n: i32) -> Option<usize> {
    (97..=122).contains(&n).then(|| n as usize - 97)
}
