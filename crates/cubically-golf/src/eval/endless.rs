//! Notices early that a loop will never end. Most random loops do not, and running each to its
//! limit would take most of a search's time.

use super::compile::Op;
use super::cube::Faces;
use super::machine::Machine;
use oddball_cubically::language::Kind;
use oddball_cubically::location::Location;

/// The locations that a loop bracket names, one bit each. It holds if any of them is not 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

    /// Whether it holds on the strength of locations that are not among `changing`.
    pub(super) fn holds_without<C: Faces>(self, changing: Condition, machine: &Machine<C>) -> bool {
        self == Condition::ALWAYS || Condition(self.0 & !changing.0).holds(machine)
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
    let mut changing = Condition::NEVER;
    let mut changes_more_than_progress = false;
    let mut may_leave = false;
    for op in body {
        match op.action.kind {
            _ if op.is_whole => return false,
            Kind::Arithmetic(_) | Kind::Load => changing = changing.with(Location::NOTEPAD),
            Kind::ReadInteger | Kind::ReadByte => changing = changing.with(Location::INPUT),
            Kind::Store | Kind::Swap => {
                changing = changing.with(Location::NOTEPAD);
                changes_more_than_progress = true;
            }
            Kind::Turn(_) => {
                changing = Location::FACES.into_iter().fold(changing, Condition::with);
                changing = changing.with(Location::UNSOLVED);
                changes_more_than_progress = true;
            }
            Kind::Stop => may_leave = true,
            Kind::OpenBlock | Kind::CloseBlock | Kind::Nothing => {}
            // It prints, or it jumps, so that `body` may not be all that a round runs.
            _ => return false,
        }
    }
    let stay = conditions.iter().all(|condition| condition.holds_without(changing, machine));
    (stay && !may_leave) || (is_still && !changes_more_than_progress)
}
