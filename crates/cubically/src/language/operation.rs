//! How a command's arguments become its calls.

use super::argument::{Argument, DEFAULT, variable};
use super::effect::{Effect, Parts};
use super::kind::{Kind, Parameter};
use crate::location::Location;

/// One call of a command, decoded. `T` is `i32` in a run, and [`Written`] for what the text says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Operation<T = i32> {
    /// The command.
    pub kind: Kind,
    /// The argument, or else the command's [default](Kind::default).
    pub n: T,
    /// What the layer marks before it come to.
    pub layer: T,
    /// Whether `n` is the default, which the C interpreter does not always treat as if written.
    pub is_default: bool,
}

impl<T: Operand> Operation<T> {
    /// The call with this argument, which may be [`DEFAULT`], and no layer marks.
    #[inline(always)]
    pub fn new(kind: Kind, argument: T) -> Operation<T> {
        let is_default = argument.known() == Some(DEFAULT);
        let n = if is_default { T::constant(kind.default()) } else { argument };
        Operation { kind, n, layer: T::constant(0), is_default }
    }

    /// The argument as it was given.
    #[inline(always)]
    pub fn argument(&self) -> T {
        if self.is_default { T::constant(DEFAULT) } else { self.n }
    }

    /// That of its [kind](Kind::effect), for the location or the variable that it names. What it
    /// takes to find `n` is the [argument's](Argument::effect).
    #[inline(always)]
    pub fn effect(&self) -> Effect {
        let Effect { reads, writes } = self.kind.effect();
        match (self.kind.parameter(), self.n.known()) {
            (Parameter::Location(_), None) => Effect { reads: reads | Parts::LOCATIONS, writes },
            (Parameter::Location(_), Some(n)) => {
                Effect { reads: reads | Location::new(n).map_or(Parts::NONE, Parts::of), writes }
            }
            (Parameter::Variable, Some(n)) => variable(n).map_or(Effect::NONE, |index| {
                let others = Parts::VARIABLES - Parts::variable(index);
                Effect { reads: reads - others, writes: writes - others }
            }),
            (Parameter::Variable | Parameter::Count | Parameter::Unused, _) => {
                Effect { reads, writes }
            }
        }
    }

    /// The parts that it is sure to replace, so that their old values live on only if it reads them.
    #[inline]
    pub fn overwrites(&self) -> Parts {
        match (self.kind.parameter(), self.n.known()) {
            (Parameter::Location(_), _) | (Parameter::Variable, Some(_)) => {
                self.effect().writes & Parts::MEMORY
            }
            (Parameter::Variable | Parameter::Count | Parameter::Unused, _) => Parts::NONE,
        }
    }
}

/// Where a value comes from that only a run can give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// The location with this number, which may be 9.
    Location(u8),
    /// The input.
    Integer,
    /// The random generator.
    Random,
    /// A template's number.
    Literal,
}

/// An argument or a layer: a number in a run, or what the text says of one.
pub trait Operand: Copy {
    /// A number that is known.
    fn constant(number: i32) -> Self;
    /// The number, unless it depends on the run.
    fn known(self) -> Option<i32>;
    /// The layer after one more layer mark.
    fn mark(self, value: Self) -> Self;
}

impl Operand for i32 {
    #[inline(always)]
    fn constant(number: i32) -> i32 {
        number
    }

    #[inline(always)]
    fn known(self) -> Option<i32> {
        Some(self)
    }

    #[inline(always)]
    fn mark(self, value: i32) -> i32 {
        self.wrapping_mul(10).wrapping_add(value)
    }
}

/// What the text says of an argument or a layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Written {
    /// This number.
    Constant(i32),
    /// The value at the location with this number, when the call is made.
    At(u8),
    /// Only a run can say.
    Unknown,
}

impl Written {
    #[inline(always)]
    pub(super) fn of(source: Source) -> Written {
        match source {
            Source::Location(location) => Written::At(location),
            Source::Integer | Source::Random | Source::Literal => Written::Unknown,
        }
    }
}

impl Operand for Written {
    #[inline(always)]
    fn constant(number: i32) -> Written {
        Written::Constant(number)
    }

    #[inline(always)]
    fn known(self) -> Option<i32> {
        match self {
            Written::Constant(number) => Some(number),
            Written::At(_) | Written::Unknown => None,
        }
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
pub struct Decoder<T = i32> {
    kind: Kind,
    layer: T,
    has_called: bool,
}

impl<T: Operand> Decoder<T> {
    /// Stands before the first argument of a command.
    #[inline(always)]
    pub fn new(kind: Kind) -> Self {
        Decoder { kind, layer: T::constant(0), has_called: false }
    }

    /// The command.
    #[inline(always)]
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Takes the next argument, and gives the call that it makes, if any. `fetch` gives `None` for
    /// an `𝕀` that finds no integer, which is then passed over.
    #[inline(always)]
    pub fn take<E>(
        &mut self,
        argument: Argument,
        fetch: impl FnOnce(Source) -> Result<Option<T>, E>,
    ) -> Result<Option<Operation<T>>, E> {
        let value = match argument {
            Argument::Number(number) | Argument::LayerDigit(number) => {
                Some(T::constant(number.into()))
            }
            Argument::Value(location) | Argument::LayerValue(location) => {
                fetch(Source::Location(location))?
            }
            Argument::Integer => fetch(Source::Integer)?,
            Argument::Random => fetch(Source::Random)?,
            Argument::Literal => fetch(Source::Literal)?,
        };
        let Some(value) = value else { return Ok(None) };
        if argument.is_layer_mark() {
            self.layer = self.layer.mark(value);
            return Ok(None);
        }
        self.has_called = true;
        Ok(Some(self.call(value)))
    }

    /// The call with the default, which a command makes if its arguments made none.
    #[inline(always)]
    pub fn finish(self) -> Option<Operation<T>> {
        (!self.has_called).then(|| self.call(T::constant(DEFAULT)))
    }

    #[inline(always)]
    fn call(&self, argument: T) -> Operation<T> {
        Operation { layer: self.layer, ..Operation::new(self.kind, argument) }
    }
}
