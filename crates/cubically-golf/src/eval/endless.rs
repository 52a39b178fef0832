//! Notices early that a loop will never end. Most random loops do not, and running each to its
//! limit would take most of a search's time.

use oddball_cubically::Location;
use oddball_cubically::language::{Kind, Parts};

use super::compile::Op;
use super::cube::Faces;
use super::machine::Machine;

/// The locations that a loop bracket names, one bit each. It holds if any of them is not 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Condition(u16);

impl Condition {
    pub(super) const NEVER: Condition = Condition(0);
    pub(super) const ALWAYS: Condition = Condition(u16::MAX);

    #[inline(always)]
    pub(super) fn with(self, location: Location) -> Condition {
        Condition(self.0 | 1 << location.index())
    }

    #[inline(always)]
    pub(super) fn holds<C: Faces>(self, machine: &Machine<C>) -> bool {
        if self == Condition::ALWAYS {
            return true;
        }
        let mut left = self.0;
        while left != 0 {
            if machine.named(left.trailing_zeros() as i32) != Ok(0) {
                return true;
            }
            left &= left - 1;
        }
        false
    }

    /// Whether it holds on the strength of locations that show none of `changing`.
    pub(super) fn holds_without<C: Faces>(self, changing: Parts, machine: &Machine<C>) -> bool {
        let fixed = Location::ALL.into_iter().filter(|&at| !Parts::of(at).meets(changing));
        let fixed = fixed.fold(Condition::NEVER, Condition::with);
        self == Condition::ALWAYS || Condition(self.0 & fixed.0).holds(machine)
    }
}

/// What a round of a loop changes most often.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Progress {
    notepad: i32,
    input: i32,
    read: usize,
}

impl Progress {
    #[inline(always)]
    pub(super) fn of<C: Faces>(machine: &Machine<C>) -> Progress {
        let input = machine.location(Location::INPUT);
        Progress { notepad: machine.notepad(), input, read: machine.read }
    }
}

/// Whether a loop that is going round again will do so for ever, and print nothing.
///
/// `is_still` says that the round before left the [`Progress`] as it found it.
pub(super) fn is_endless<C: Faces>(
    body: &[Op],
    conditions: [Condition; 2],
    machine: &Machine<C>,
    is_still: bool,
) -> bool {
    let writes = |op: &Op| match op.operation.kind {
        _ if op.is_whole => Parts::ALL,
        // It cannot hide any of the body from an iteration, as other jumps do.
        Kind::Stop => Parts::NONE,
        kind => kind.effect().writes,
    };
    let written = body.iter().fold(Parts::NONE, |all, op| all | writes(op));
    let progress = Parts::NOTEPAD | Parts::INPUT | Parts::STDIN;
    let may_stop = || body.iter().any(|op| op.operation.kind == Kind::Stop);
    let stays = |condition: &Condition| condition.holds_without(written, machine);
    !written.meets(Parts::CONTROL | Parts::STDOUT)
        && ((is_still && written.is_within(progress))
            || (conditions.iter().all(stays) && !may_stop()))
}
