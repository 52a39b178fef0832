//! Runs straight code that arrives in pieces.
//!
//! Arguments at the start of a piece belong to the last command of the piece before, as they do
//! between the rounds of a repeat. So a command makes its default call only when the next one
//! arrives, or at [`Feed::finish`].

use oddball_cubically::differences::MAX_C_ARGUMENTS;
use oddball_cubically::language::{self, Argument, DEFAULT, Kind, Operation};

use super::cube::{AnyCube, Faces};
use super::end::{End, end_if};
use super::machine::Machine;
use super::sink::Sink;

/// Sees each call of a [`Feed`] before it is made. Returning `false` ends the run.
pub(crate) trait Observer<C>: Sink {
    fn call(&mut self, machine: &mut Machine<C>, operation: Operation) -> bool;

    /// Does what the function with this number does.
    fn function(&mut self, machine: &mut Machine<C>, number: u32) -> bool;
}

/// A machine, and the command that may yet get more arguments. The input is empty.
#[derive(Clone, Copy)]
pub(crate) struct Feed<C = AnyCube> {
    pub(crate) machine: Machine<C>,
    open: Option<Kind>,
    arguments: u8,
    /// The number that the digits after an `f` spell so far.
    function: u32,
}

impl<C: Faces> Feed<C> {
    #[inline]
    pub(crate) fn new(machine: Machine<C>) -> Feed<C> {
        Feed { machine, open: None, arguments: 0, function: 0 }
    }

    /// Goes on after a command, other than `f`, that has had this many arguments.
    #[inline]
    pub(crate) fn resume(&mut self, command: u8, arguments: u8) {
        self.open = Some(language::kind(command));
        self.arguments = arguments;
    }

    /// Runs tokens without repeats, whose arguments are digits and variables.
    #[inline]
    pub(crate) fn push(
        &mut self,
        piece: &[u8],
        observer: &mut impl Observer<C>,
    ) -> Result<(), End> {
        for &token in piece {
            match language::kind(token) {
                Kind::Argument(Argument::Number(number)) => self.argument(number, observer)?,
                Kind::Call => self.begin(Kind::Call, observer)?,
                kind if kind.is_argument() || kind.may_jump() || kind == Kind::Syntax => {
                    return Err(End::Unsupported);
                }
                kind => self.begin(kind, observer)?,
            }
        }
        Ok(())
    }

    /// Ends the last command.
    #[inline]
    pub(crate) fn finish(&mut self, observer: &mut impl Observer<C>) -> Result<(), End> {
        match self.open.take() {
            Some(Kind::Call) if self.arguments > 0 => {
                end_if(matches!(self.function, 0 | u32::MAX), End::Difference)?;
                end_if(!observer.function(&mut self.machine, self.function), End::Rejected)
            }
            Some(kind) if self.arguments == 0 => self.call(Operation::new(kind, DEFAULT), observer),
            _ => Ok(()),
        }
    }

    #[inline(always)]
    fn begin(&mut self, kind: Kind, observer: &mut impl Observer<C>) -> Result<(), End> {
        self.finish(observer)?;
        self.open = Some(kind);
        self.arguments = 0;
        self.function = 0;
        Ok(())
    }

    #[inline(always)]
    fn argument(&mut self, number: u8, observer: &mut impl Observer<C>) -> Result<(), End> {
        end_if(usize::from(self.arguments) >= MAX_C_ARGUMENTS, End::Difference)?;
        self.arguments += 1;
        match self.open.ok_or(End::Unsupported)? {
            Kind::Call => {
                self.function = self.function.saturating_mul(10).saturating_add(number.into());
                end_if(number > 9, End::Unsupported)
            }
            kind => self.call(Operation::new(kind, number.into()), observer),
        }
    }

    #[inline]
    fn call(&mut self, operation: Operation, observer: &mut impl Observer<C>) -> Result<(), End> {
        end_if(!observer.call(&mut self.machine, operation), End::Rejected)?;
        self.machine.call(operation, &[], observer).map(drop)
    }
}
