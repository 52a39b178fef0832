//! How a command's arguments become its calls. Every engine, the checker and the searches decode
//! arguments through this.

use crate::language::{DEFAULT, Kind};

/// One call of a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call<T> {
    /// [`DEFAULT`] stands for the command's default.
    pub argument: T,
    pub layer: T,
}

/// Where a value comes from that only a run can give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// The location with this number, which may be 9.
    Location(u8),
    Integer,
    Random,
    /// A template's number.
    Literal,
}

/// An argument or a layer: a number in a run, or what the text says of one.
pub trait Operand: Copy {
    fn constant(number: i32) -> Self;
    /// The layer after one more layer mark.
    fn mark(self, value: Self) -> Self;
}

impl Operand for i32 {
    #[inline(always)]
    fn constant(number: i32) -> i32 {
        number
    }

    #[inline(always)]
    fn mark(self, value: i32) -> i32 {
        self.wrapping_mul(10).wrapping_add(value)
    }
}

/// What the text says of an argument or a layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Written {
    Constant(i32),
    /// The value at the location with this number, when the call is made.
    At(u8),
    Unknown,
}

impl Written {
    #[inline(always)]
    pub(crate) fn of(source: Source) -> Written {
        match source {
            Source::Location(location) => Written::At(location),
            Source::Integer | Source::Random | Source::Literal => Written::Unknown,
        }
    }

    /// The number, unless it depends on the run.
    #[inline(always)]
    pub fn known(self) -> Option<i32> {
        match self {
            Written::Constant(number) => Some(number),
            _ => None,
        }
    }
}

impl Operand for Written {
    #[inline(always)]
    fn constant(number: i32) -> Written {
        Written::Constant(number)
    }

    #[inline(always)]
    fn mark(self, value: Written) -> Written {
        match (self, value) {
            (Written::Constant(layer), Written::Constant(value)) => {
                Written::Constant(layer.mark(value))
            }
            _ => Written::Unknown,
        }
    }
}

/// Decodes one command's arguments. It takes them one at a time, because each call may change
/// what the next argument reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decoder<T> {
    layer: T,
    has_called: bool,
}

impl<T: Operand> Decoder<T> {
    #[inline(always)]
    pub fn new() -> Self {
        Decoder { layer: T::constant(0), has_called: false }
    }

    /// Takes the next argument, and gives the call that it makes, if any. `fetch` gives `None` for
    /// an `𝕀` that finds no integer, which is then passed over.
    #[inline(always)]
    pub fn take<E>(
        &mut self,
        argument: Kind,
        fetch: impl FnOnce(Source) -> Result<Option<T>, E>,
    ) -> Result<Option<Call<T>>, E> {
        let value = match argument {
            Kind::Number(number) | Kind::LayerDigit(number) => Some(T::constant(number.into())),
            Kind::Value(location) | Kind::LayerValue(location) => {
                fetch(Source::Location(location))?
            }
            Kind::Integer => fetch(Source::Integer)?,
            Kind::Random => fetch(Source::Random)?,
            Kind::Literal => fetch(Source::Literal)?,
            _ => unreachable!("{argument:?} is not an argument"),
        };
        let Some(value) = value else { return Ok(None) };
        if argument.is_layer_mark() {
            self.layer = self.layer.mark(value);
            return Ok(None);
        }
        self.has_called = true;
        Ok(Some(Call { argument: value, layer: self.layer }))
    }

    /// The call with the default, which a command makes if its arguments made none.
    #[inline(always)]
    pub fn finish(self) -> Option<Call<T>> {
        (!self.has_called).then_some(Call { argument: T::constant(DEFAULT), layer: self.layer })
    }
}
