//! The differences of `¶` and `▦`, which replace themselves with other code.

use super::cause::{Cause, MAX_C_FRAMES, MAX_C_TEXT};
use super::written;
use crate::cube::Face;
use crate::engine::state::{Frame, State, Watch};
use crate::language::{self, Kind};
use crate::program::Unexpanded;

/// The C interpreter keeps commands in blocks of this many, and adds none for a splice.
const C_BLOCK: usize = 1024;
/// The most turns in one of its solutions.
pub(crate) const MAX_C_SOLUTION: usize = 24;

/// By how many commands a program that has `count` can grow on the C interpreter.
pub(crate) fn room(count: usize) -> usize {
    C_BLOCK - 1 - count % C_BLOCK
}

/// What a run's splices have done so far.
#[derive(Clone, Default)]
pub(super) struct Splices {
    /// It is worked out at the first, since that reads the whole program.
    room: Option<usize>,
    has_solved: bool,
}

impl Splices {
    /// `¶` has read `bytes`, which are `text`.
    pub(super) fn line(
        &mut self,
        state: &State,
        (bytes, text): (&[u8], &str),
        (code, tokens): (&Unexpanded, &[u8]),
        causes: &mut Vec<Cause>,
    ) {
        let has_repeats = !code.repeats.list.is_empty();
        if has_repeats {
            causes.push(Cause::REPEAT_IN_LINE);
        } else {
            written::in_text(text, code, |cause, _| causes.push(cause));
        }
        causes.extend((!bytes.is_ascii()).then_some(Cause::WIDE_LINE));
        causes.extend(tokens.is_empty().then_some(Cause::EMPTY_LINE));
        causes.extend((bytes.len() > MAX_C_TEXT).then_some(Cause::LONG_TEXT));
        causes.extend(written::with_too_many_arguments(tokens).map(|_| Cause::MANY_ARGUMENTS));
        causes.extend(moves_frames(state).then_some(Cause::SPLICE_IN_CALL));
        causes.extend(
            self.insert(state, language::commands(tokens).count()).filter(|_| !has_repeats),
        );
    }

    pub(super) fn solve(&mut self, state: &State, causes: &mut Vec<Cause>) {
        let cube = &state.memory.cube;
        if cube.size() != crate::Size::THREE {
            return;
        }
        self.has_solved = true;
        let has_centres = Face::ALL.into_iter().all(|face| cube.sticker(face, 1, 1) == face as u8);
        causes.extend((!has_centres).then_some(Cause::MOVED_CENTRES));
        causes.extend(moves_frames(state).then_some(Cause::SPLICE_IN_CALL));
        causes.extend((state.echo || !state.loops.is_empty()).then_some(Cause::OTHER_SOLUTION));
        causes.extend((state.watch == Watch::Solved).then_some(Cause::SOLVED_AGAIN));
        causes.extend(self.insert(state, MAX_C_SOLUTION));
    }

    /// A call that gets past a newline may run on into the turns of an earlier `▦`. The run is
    /// about to pass over the commands from `from` up to `to`.
    pub(super) fn pass(&self, state: &State, from: u32, to: u32) -> Option<Cause> {
        if state.calls.is_empty() { None } else { self.pass_in_call(state, from, to) }
    }

    pub(super) fn pass_in_call(&self, state: &State, from: u32, to: u32) -> Option<Cause> {
        if !self.has_solved {
            return None;
        }
        let next = |address| state.code.command(address).filter(|_| address != to);
        let mut passed = std::iter::successors(next(from), |command| next(command.end()));
        passed.any(|command| command.kind == Kind::Return).then_some(Cause::OTHER_SOLUTION)
    }

    fn insert(&mut self, state: &State, commands: usize) -> Option<Cause> {
        let more = commands.saturating_sub(1);
        let left = self.room.unwrap_or_else(|| room(state.code.program().commands().count()));
        self.room = Some(left.saturating_sub(more));
        (more > left).then_some(Cause::NO_ROOM)
    }
}

/// The C interpreter moves the code after a splice, but not the addresses that it has kept.
fn moves_frames(state: &State) -> bool {
    let here = state.code.offset(state.next);
    // More frames than it can hold are a difference already.
    let has_later = |frames: &[Frame]| {
        frames.iter().take(MAX_C_FRAMES).any(|frame| state.code.offset(frame.site) > here)
    };
    !state.calls.is_empty() || has_later(&state.functions) || has_later(&state.loops)
}
