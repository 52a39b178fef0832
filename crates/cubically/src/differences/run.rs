//! Differences that a run meets. This observes the run.

use std::collections::BTreeMap;
use std::ops::Range;

use super::cause::{Cause, MAX_C_ARGUMENTS, MAX_C_FRAMES, MAX_C_TEXT};
use super::{arithmetic, turns, written};
use crate::cube::Face;
use crate::engine::state::{Frame, State};
use crate::engine::{Event, Observer};
use crate::language::{self, Kind};
use crate::location::Location;
use crate::memory::Memory;
use crate::program::Program;
use crate::program::command::{self, Command};
use crate::warning::Warning;

/// The first meeting with each difference, by number.
#[derive(Clone, Default)]
pub(crate) struct Met(BTreeMap<u8, Warning>);

impl Met {
    /// Starts with what the C interpreter gets wrong while it reads the program.
    pub(crate) fn new(program: &Program) -> Met {
        let mut met = Met::default();
        written::in_text(program.plain_source(), &program.unexpanded(), |cause, span| {
            met.add(cause, || span)
        });
        if let Some(command) = program.commands().find(has_too_many_arguments) {
            met.add(Cause::MANY_ARGUMENTS, || program.span(command.address));
        }
        met
    }

    fn add(&mut self, cause: Cause, span: impl FnOnce() -> Range<usize>) {
        self.0.entry(cause.number()).or_insert_with(|| cause.at(span()));
    }

    fn has(&self, cause: Cause) -> bool {
        self.0.contains_key(&cause.number())
    }

    pub(crate) fn warnings(&self) -> impl Iterator<Item = &Warning> {
        self.0.values()
    }
}

impl Observer for Met {
    fn observe(&mut self, state: &State, event: Event<'_>) {
        // A command may have millions of arguments, so the events of each call must not use this.
        let command = || state.code.command(state.next).expect("a command is running");
        let mut causes = Vec::new();
        match event {
            Event::Command => causes.extend(
                written::in_command(&command())
                    .into_iter()
                    .chain(in_control(state, command().kind)),
            ),
            Event::Call(argument) => {
                let kind = language::kind(state.code.token(state.next));
                causes.extend(in_arithmetic(&state.memory, kind, argument));
            }
            Event::Read(location) => {
                causes.extend(Location::new(location).is_none().then_some(Cause::STRAY_LOCATION))
            }
            Event::Move(_) => {}
            Event::Turn { letter, layer, times } => {
                let (cube, size) = (&state.memory.cube, state.memory.cube.size());
                causes.extend(
                    turns::spins_wrongly(size, letter, layer, times).then_some(Cause::FAR_LAYER),
                );
                // This one costs O(N²), so it is not looked for twice.
                if !self.has(Cause::INNER_STICKERS)
                    && times != 0
                    && turns::jumbles(cube, letter.turn(size, layer, times))
                {
                    causes.push(Cause::INNER_STICKERS);
                }
            }
            Event::Skip => {
                let skipped = state.code.command(command().end());
                causes.extend(skipped.and_then(|skipped| written::in_skip(&command(), &skipped)));
                causes.extend(
                    state.code.skip(command().end()).past_the_end.then_some(Cause::SKIP_PAST_END),
                );
            }
            Event::IntegerBeforeText => causes.push(Cause::INTEGER_BEFORE_TEXT),
            Event::Solved => {
                causes.extend(command().may_make_no_call().then_some(Cause::SOLVED_BY_LAYER))
            }
            Event::Line { text, code, tokens } => {
                written::in_text(text, code, |cause, _| causes.push(cause));
                causes.extend((!text.is_ascii()).then_some(Cause::WIDE_LINE));
                causes.extend(tokens.is_empty().then_some(Cause::EMPTY_LINE));
                causes.extend((text.len() > MAX_C_TEXT).then_some(Cause::LONG_TEXT));
                let overflows =
                    command::all(tokens).any(|command| has_too_many_arguments(&command));
                causes.extend(overflows.then_some(Cause::MANY_ARGUMENTS));
                causes.extend(has_frames_after_splice(state).then_some(Cause::SPLICE_IN_CALL));
            }
        }
        for cause in causes {
            self.add(cause, || state.code.span(state.next).unwrap_or_default());
        }
    }
}

fn in_control(state: &State, kind: Kind) -> Option<Cause> {
    let stack = match kind {
        Kind::OpenLoop => &state.loops,
        Kind::Call => &state.calls,
        Kind::Define => &state.functions,
        Kind::CloseLoop => return state.loops.is_empty().then_some(Cause::NO_OPEN_LOOP),
        Kind::Solve => return in_solve(state),
        _ => return None,
    };
    (stack.len() >= MAX_C_FRAMES).then_some(Cause::MANY_FRAMES)
}

fn in_solve(state: &State) -> Option<Cause> {
    let cube = &state.memory.cube;
    if Face::ALL.into_iter().any(|face| cube.sticker(face, 1, 1) != face as u8) {
        Some(Cause::MOVED_CENTRES)
    } else if has_frames_after_splice(state) {
        Some(Cause::SPLICE_IN_CALL)
    } else {
        (state.echo || !state.loops.is_empty()).then_some(Cause::OTHER_SOLUTION)
    }
}

/// The C interpreter moves the code after a splice, but not the addresses that it has kept.
fn has_frames_after_splice(state: &State) -> bool {
    let here = state.code.offset(state.next);
    let is_later = |frame: &Frame| state.code.offset(frame.site) > here;
    !state.calls.is_empty()
        || state.functions.last().into_iter().chain(state.loops.last()).any(is_later)
}

fn has_too_many_arguments(command: &Command<'_>) -> bool {
    command.arguments().len() > MAX_C_ARGUMENTS
}

fn in_arithmetic(memory: &Memory, kind: Kind, argument: i32) -> Option<Cause> {
    let Kind::Arithmetic(operator) = kind else { return None };
    let value = memory.location(kind.or_default(argument));
    arithmetic::with_values(operator, argument, memory.notepad, value)
}
