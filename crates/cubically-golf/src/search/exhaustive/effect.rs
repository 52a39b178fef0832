//! What a command may read and write, as far as its text says.

use oddball_cubically::language::{Kind, Operator};
use oddball_cubically::location::Location;

/// A set of the parts of a machine, one bit each.
pub(super) type Parts = u8;

pub(super) const CUBE: Parts = 1;
pub(super) const NOTEPAD: Parts = 2;
/// Location 7.
pub(super) const BUFFER: Parts = 4;
/// How much input has been read.
pub(super) const INPUT: Parts = 8;
pub(super) const VARIABLES: Parts = 16;
pub(super) const OUTPUT: Parts = 32;
/// Which command runs next.
pub(super) const CONTROL: Parts = 64;
const LOCATIONS: Parts = CUBE | NOTEPAD | BUFFER;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Effect {
    /// A turn moves the cube without reading it.
    pub(super) reads: Parts,
    pub(super) writes: Parts,
}

/// The part that a location shows.
#[inline(always)]
pub(super) fn part_at(location: i32) -> Parts {
    match Location::new(location) {
        Some(Location::NOTEPAD) => NOTEPAD,
        Some(Location::INPUT) => BUFFER,
        Some(_) => CUBE,
        None => 0,
    }
}

impl Effect {
    /// What a command does whatever its arguments are.
    #[inline(always)]
    pub(super) fn of(command: Kind) -> Effect {
        let (reads, writes) = match command {
            Kind::Arithmetic(Operator::Set) => (0, NOTEPAD),
            Kind::Arithmetic(_) => (NOTEPAD, NOTEPAD),
            Kind::Turn(_) => (0, CUBE),
            Kind::PrintNumber | Kind::PrintByte => (0, OUTPUT),
            Kind::ReadInteger | Kind::ReadByte => (INPUT, BUFFER | INPUT),
            Kind::Store | Kind::Load | Kind::Swap => (NOTEPAD | VARIABLES, NOTEPAD | VARIABLES),
            _ => (0, CONTROL),
        };
        Effect { reads, writes }
    }

    /// That of a command with its arguments.
    pub(super) fn of_whole(command: &[Kind]) -> Effect {
        let (kind, arguments) = (command[0], &command[1..]);
        let add = |effect: Effect, &argument| effect.with_argument(kind, argument);
        let effect = arguments.iter().fold(Effect::of(kind), add);
        if arguments.is_empty() { effect.with_default(kind) } else { effect }
    }

    /// With one more argument of the command.
    #[inline(always)]
    pub(super) fn with_argument(mut self, command: Kind, argument: Kind) -> Effect {
        let named = match argument {
            Kind::Number(number) => part_at(number.into()),
            Kind::Value(location) => {
                self.reads |= part_at(location.into());
                LOCATIONS
            }
            _ => {
                self.reads |= INPUT;
                self.writes |= INPUT;
                LOCATIONS
            }
        };
        self.reads |= if command.takes_locations() { named } else { 0 };
        self
    }

    /// With the call that the command makes if it has no arguments.
    #[inline(always)]
    pub(super) fn with_default(mut self, command: Kind) -> Effect {
        self.reads |= if command.takes_locations() { part_at(command.default()) } else { 0 };
        self
    }

    /// Whether two commands do the same in either order.
    #[inline(always)]
    pub(super) fn commutes_with(self, other: Effect) -> bool {
        let shared = self.writes & (other.reads | other.writes) | other.writes & self.reads;
        shared | (self.writes | other.writes) & CONTROL == 0
    }
}
