//! Differences that a run meets. This observes the run.

use std::collections::BTreeMap;
use std::ops::Range;

use super::cause::{Cause, MAX_C_FRAMES};
use super::splices::Splices;
use super::turns::{self, PlainFaces, TouchedFaces};
use super::{arguments, arithmetic, passed, written};
use crate::cube::{Cube, Size, Turn};
use crate::engine::state::State;
use crate::engine::{Event, FaultKind, Observer};
use crate::language::{self, Command, DEFAULT, Kind, Letter, Operation};
use crate::location::Location;
use crate::program::Program;
use crate::warning::Warning;

/// All that [`foresight`](super::foresight) goes by. Code that was compiled for other knowledge is stale.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Knowledge(u32, TouchedFaces);

/// The differences that a run has met.
#[derive(Clone, Default)]
pub(crate) struct Met {
    /// The first meeting with each, by number.
    first: BTreeMap<u8, Warning>,
    /// Those numbers, a bit for each.
    numbers: u32,
    splices: Splices,
    touched_faces: TouchedFaces,
    plain_faces: PlainFaces,
}

impl Met {
    /// Starts with what the C interpreter gets wrong whichever commands run.
    pub(crate) fn new(program: &Program, cube: &Cube) -> Met {
        let mut met = Met { touched_faces: TouchedFaces::leading_to(cube), ..Met::default() };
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
        if self.is_new(cause) {
            self.numbers |= 1 << cause.number();
            self.first.insert(cause.number(), cause.at(span()));
        }
    }

    /// The command at `address` has met these.
    #[inline(always)]
    pub(crate) fn meet(
        &mut self,
        state: &State,
        address: u32,
        causes: impl IntoIterator<Item = Cause>,
    ) {
        for cause in causes {
            self.add(cause, || state.code.span(address).unwrap_or_default());
        }
    }

    /// Whether no difference of its number has been met yet.
    #[inline(always)]
    pub(crate) fn is_new(&self, cause: Cause) -> bool {
        self.numbers >> cause.number() & 1 == 0
    }

    pub(crate) fn knowledge(&self) -> Knowledge {
        Knowledge(self.numbers, self.touched_faces)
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
            self.meet(state, state.next, [Cause::NO_FAULT]);
        }
    }

    fn command(&mut self, state: &State, command: &Command<'_>) {
        let (here, after) = (command.address, command.end());
        self.meet(state, here, written::in_command(command));
        self.meet(state, here, in_control(state, command));
        match command.kind {
            Kind::Solve => {
                let mut causes = Vec::new();
                self.splices.solve(state, &mut causes);
                self.meet(state, here, causes);
            }
            Kind::Define => {
                let cause = self.splices.pass(state, after, state.code.skip_line(after).to);
                self.meet(state, here, cause);
            }
            Kind::Scramble => self.meet(state, here, [Cause::OTHER_SCRAMBLE]),
            _ => {}
        }
    }

    /// A `?` or a `!` skips. It says whether the same skip could meet something new later on.
    pub(crate) fn skip(&mut self, state: &State, command: &Command<'_>) -> bool {
        let (here, after) = (command.address, command.end());
        let (skip, skipped) = (state.code.skip(after), state.code.command(after));
        self.meet(state, here, skipped.and_then(|skipped| written::in_skip(command, &skipped)));
        self.meet(state, here, skip.past_the_end.then_some(Cause::SKIP_PAST_END));
        self.meet(state, here, self.splices.pass(state, after, skip.to));
        self.splices.pass_in_call(state, after, skip.to).is_some_and(|cause| self.is_new(cause))
    }

    /// A call, with the notepad and the value at the location that it names.
    #[inline(always)]
    pub(crate) fn call(&mut self, state: &State, address: u32, call: Operation, values: [i32; 2]) {
        let cause = match call.kind {
            Kind::Arithmetic(operator) => {
                arithmetic::with_values(operator, call.argument(), values[0], values[1])
            }
            kind => arguments::with_value(kind, call.n),
        };
        self.meet(state, address, cause);
    }

    /// A call that is about to turn the state's cube.
    #[inline(always)]
    pub(crate) fn turn(
        &mut self,
        state: &State,
        address: u32,
        letter: Letter,
        layer: i32,
        times: i32,
    ) {
        let (cube, size) = (&state.memory.cube, state.memory.cube.size());
        let spins_wrongly = turns::spins_wrongly(size, letter, layer, times);
        self.meet(state, address, spins_wrongly.then_some(Cause::FAR_LAYER));
        let is_echoed = state.echo && !letter.is_slice();
        self.meet(state, address, (is_echoed && times == i32::MIN).then_some(Cause::NEGATIVE_ECHO));
        let turn = letter.turn(size, layer, times);
        if self.turn_is_news(size, turn) {
            self.touch(TouchedFaces::by(size, turn));
        }
        if self.turn_may_jumble(size, turn) {
            let jumbles = times != 0 && self.plain_faces.jumbles(cube, turn);
            self.meet(state, address, jumbles.then_some(Cause::INNER_STICKERS));
            self.plain_faces.note(size, turn);
        }
    }

    /// Whether a turn touches a face in a way that none has before, while that still matters.
    #[inline(always)]
    pub(crate) fn turn_is_news(&self, size: Size, turn: Turn) -> bool {
        self.touched_faces.and(TouchedFaces::by(size, turn)) != self.touched_faces
            && self.is_new(Cause::INNER_STICKERS)
    }

    /// Whether a turn that is no news bears on jumbling. Once a face is mixed a look at it costs
    /// O(N²), so that is not looked for twice.
    #[inline(always)]
    pub(crate) fn turn_may_jumble(&self, size: Size, turn: Turn) -> bool {
        self.touched_faces.are_at_risk_from(TouchedFaces::by(size, turn))
            && self.is_new(Cause::INNER_STICKERS)
    }

    /// What is known of plain faces goes, since the turns of those not at risk were not noted.
    fn touch(&mut self, faces: TouchedFaces) {
        self.touched_faces = self.touched_faces.and(faces);
        self.plain_faces = PlainFaces::default();
    }

    fn net(&mut self, state: &State, bytes: &[u8]) {
        self.touch(TouchedFaces::leading_to(&state.memory.cube));
        let printed = state.memory.cube.to_string();
        let is_exact = printed.as_bytes().strip_prefix(bytes).is_some_and(|rest| rest.len() < 2);
        self.meet(state, state.next, (!is_exact).then_some(Cause::NET_LAYOUT));
    }
}

impl Observer for Met {
    // Inlined, each event costs only its own arm.
    #[inline(always)]
    fn observe(&mut self, state: &State, event: Event<'_>) {
        let here = state.next;
        // A command may have millions of arguments, so the events of each call must not use this.
        let command = || state.code.command(here).expect("a command is running");
        match event {
            Event::Command => self.command(state, &command()),
            Event::Argument(DEFAULT) => {
                let kind = language::kind(state.code.token(here));
                let is_bracket = matches!(kind, Kind::OpenLoop | Kind::CloseLoop);
                self.meet(state, here, is_bracket.then_some(Cause::BRACKET_TWICE));
            }
            Event::Argument(_) | Event::Move(_) => {}
            Event::Call(call) => {
                self.call(state, here, call, [state.memory.notepad, state.memory.location(call.n)]);
            }
            Event::Read(location) => {
                let is_stray = Location::new(location).is_none();
                self.meet(state, here, is_stray.then_some(Cause::STRAY_LOCATION));
            }
            Event::Turn { letter, layer, times } => self.turn(state, here, letter, layer, times),
            Event::Skip => _ = self.skip(state, &command()),
            Event::IntegerBeforeText => self.meet(state, here, [Cause::INTEGER_BEFORE_TEXT]),
            Event::Solved => self.meet(state, here, written::in_solving_turn(&command())),
            Event::Net { bytes } => self.net(state, bytes),
            Event::Line { bytes, text, code, tokens } => {
                let mut causes = Vec::new();
                self.splices.line(state, (bytes, text), (code, tokens), &mut causes);
                self.meet(state, here, causes);
            }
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
