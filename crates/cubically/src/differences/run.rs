//! Differences that a run meets. This observes the run.

use std::collections::BTreeMap;
use std::ops::Range;

use super::cause::{Cause, MAX_C_FRAMES};
use super::splices::Splices;
use super::turns::{self, PlainFaces};
use super::{arguments, arithmetic, passed, written};
use crate::engine::state::State;
use crate::engine::{Event, FaultKind, Observer};
use crate::language::{self, Command, DEFAULT, Kind, Operation};
use crate::location::Location;
use crate::program::Program;
use crate::warning::Warning;

/// The differences that a run has met.
#[derive(Clone)]
pub(crate) struct Met {
    /// The first meeting with each, by number.
    first: BTreeMap<u8, Warning>,
    splices: Splices,
    plain_faces: PlainFaces,
}

impl Met {
    /// Starts with what the C interpreter gets wrong whichever commands run.
    pub(crate) fn new(program: &Program) -> Met {
        let splices = Splices::new(program.commands().count());
        let mut met = Met { first: BTreeMap::new(), splices, plain_faces: PlainFaces::default() };
        written::in_text(program.plain_source(), &program.unexpanded(), |cause, span| {
            met.add(cause, || span)
        });
        if let Some(address) = written::with_too_many_arguments(program.tokens()) {
            met.add(Cause::MANY_ARGUMENTS, || program.span(address));
        } else if written::has_too_many_idle_arguments(program) {
            met.add(Cause::MANY_ARGUMENTS, || 0..program.source().len());
        }
        passed::in_tokens(program.tokens(), |cause, address| {
            met.add(cause, || program.span(address));
        });
        met
    }

    fn add(&mut self, cause: Cause, span: impl FnOnce() -> Range<usize>) {
        self.first.entry(cause.number()).or_insert_with(|| cause.at(span()));
    }

    fn add_here(&mut self, state: &State, cause: Cause) {
        self.add(cause, || state.code.span(state.next).unwrap_or_default());
    }

    pub(crate) fn warnings(&self) -> impl Iterator<Item = &Warning> {
        self.first.values()
    }

    /// The next command has faulted.
    pub(crate) fn fault(&mut self, state: &State, kind: &FaultKind) {
        use FaultKind::{BadLine, BadNet, NoSolver, TooLong, TooManySplices, Unsolvable};
        if matches!(
            kind,
            BadLine(_) | BadNet(_) | NoSolver(_) | TooLong | TooManySplices | Unsolvable
        ) {
            self.add_here(state, Cause::NO_FAULT);
        }
    }

    fn at_command(&mut self, state: &State, command: &Command<'_>, causes: &mut Vec<Cause>) {
        causes.extend(written::in_command(command));
        causes.extend(in_control(state, command));
        match command.kind {
            Kind::Solve => self.splices.solve(state, causes),
            Kind::Define => {
                let after = command.end();
                causes.extend(self.splices.pass(state, after, state.code.skip_line(after).to));
            }
            Kind::Scramble => causes.push(Cause::OTHER_SCRAMBLE),
            _ => {}
        }
    }

    fn at_skip(&self, state: &State, command: &Command<'_>, causes: &mut Vec<Cause>) {
        let skip = state.code.skip(command.end());
        let skipped = state.code.command(command.end());
        causes.extend(skipped.and_then(|skipped| written::in_skip(command, &skipped)));
        causes.extend(skip.past_the_end.then_some(Cause::SKIP_PAST_END));
        causes.extend(self.splices.pass(state, command.end(), skip.to));
    }
}

impl Observer for Met {
    fn observe(&mut self, state: &State, event: Event<'_>) {
        // A command may have millions of arguments, so the events of each call must not use this.
        let command = || state.code.command(state.next).expect("a command is running");
        let kind = language::kind(state.code.token(state.next));
        let cube = &state.memory.cube;
        let mut causes = Vec::new();
        match event {
            Event::Command => self.at_command(state, &command(), &mut causes),
            Event::Argument(value) => {
                let is_bracket = matches!(kind, Kind::OpenLoop | Kind::CloseLoop);
                causes.extend((is_bracket && value == DEFAULT).then_some(Cause::BRACKET_TWICE));
            }
            Event::Call(operation) => causes.extend(in_call(state, operation)),
            Event::Read(location) => {
                causes.extend(Location::new(location).is_none().then_some(Cause::STRAY_LOCATION))
            }
            Event::Move(turn) => self.plain_faces.note(cube.size(), turn),
            Event::Turn { letter, layer, times } => {
                let spins_wrongly = turns::spins_wrongly(cube.size(), letter, layer, times);
                causes.extend(spins_wrongly.then_some(Cause::FAR_LAYER));
                let is_echoed = state.echo && !letter.is_slice();
                causes.extend((is_echoed && times == i32::MIN).then_some(Cause::NEGATIVE_ECHO));
                // Once a face is mixed this costs O(N²), so it is not looked for twice.
                let jumbles = times != 0
                    && !self.first.contains_key(&Cause::INNER_STICKERS.number())
                    && self.plain_faces.jumbles(cube, letter.turn(cube.size(), layer, times));
                causes.extend(jumbles.then_some(Cause::INNER_STICKERS));
            }
            Event::Skip => self.at_skip(state, &command(), &mut causes),
            Event::IntegerBeforeText => causes.push(Cause::INTEGER_BEFORE_TEXT),
            Event::Solved => causes.extend(written::in_solving_turn(&command())),
            Event::Net { bytes } => {
                self.plain_faces = PlainFaces::default();
                let printed = cube.to_string();
                let is_exact =
                    printed.as_bytes().strip_prefix(bytes).is_some_and(|rest| rest.len() < 2);
                causes.extend((!is_exact).then_some(Cause::NET_LAYOUT));
            }
            Event::Line { bytes, text, code, tokens } => {
                self.splices.line(state, (bytes, text), (code, tokens), &mut causes);
            }
        }
        for cause in causes {
            self.add_here(state, cause);
        }
    }
}

fn in_control(state: &State, command: &Command<'_>) -> Option<Cause> {
    let stack = match command.kind {
        Kind::OpenLoop => &state.loops,
        Kind::Call if written::misnames_function(command, state.functions.len()) => {
            return Some(Cause::FUNCTION_NUMBER);
        }
        Kind::Call => &state.calls,
        Kind::Define => &state.functions,
        Kind::CloseLoop if state.loops.len() == MAX_C_FRAMES => return Some(Cause::FULL_LOOPS),
        Kind::CloseLoop => return state.loops.is_empty().then_some(Cause::NO_OPEN_LOOP),
        _ => return None,
    };
    (stack.len() >= MAX_C_FRAMES).then_some(Cause::MANY_FRAMES)
}

fn in_call(state: &State, operation: Operation) -> Option<Cause> {
    let (Operation { kind, n, .. }, argument) = (operation, operation.argument());
    let Kind::Arithmetic(operator) = kind else { return arguments::with_value(kind, n) };
    arithmetic::with_values(operator, argument, state.memory.notepad, state.memory.location(n))
}
