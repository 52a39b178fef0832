//! Learns how many rounds of a repeat print the text, by running its body on the evaluator.
//!
//! The evaluator computes the values. This module watches each call, and ends the run at one that
//! prints the wrong thing or relies on more than the search knows.

use oddball_cubically::Location;
use oddball_cubically::language::token::FIRST_VARIABLE;
use oddball_cubically::language::{self, Kind, Letter, Operation};

use crate::eval::{End, Faces, Feed, Machine, Observer, Readings, Sink};
use crate::target::cube::CubeModel;
use crate::target::detour::Detour;
use crate::target::state::{Known, State};
use crate::target::turn::LayerTurn;
use crate::text::scope::Scope;

/// A run of code against the text. Copy it to try several continuations.
#[derive(Clone, Copy)]
pub(super) struct Rehearsal<'a> {
    feed: Feed<Modelled<'a>>,
    watcher: Watcher<'a>,
}

impl<'a> Rehearsal<'a> {
    pub(super) fn new(scope: &'a Scope<'a>, text: &'a [u8], state: State) -> Rehearsal<'a> {
        let cube = Modelled { model: &scope.context.model, state };
        let machine = Machine::with_cube(cube, cube.readings(), state.notepad, cube.model.input);
        let watcher = Watcher { scope, rest: text, counters: [Known::Nothing; _] };
        Rehearsal { feed: Feed::new(machine), watcher }.with(&state)
    }

    /// The same, in another state with the same cube.
    pub(super) fn with(&self, state: &State) -> Rehearsal<'a> {
        let mut feed = Feed::new(self.feed.machine);
        feed.machine.cube.state = *state;
        feed.machine.set_notepad(state.notepad);
        if state.open != 0 {
            feed.resume(state.open, state.arguments.max(1));
        }
        Rehearsal { feed, watcher: self.watcher }
    }

    /// What the search may rely on, once the last command has ended.
    pub(super) fn state(&self) -> State {
        let (state, notepad) = (self.feed.machine.cube.state, self.feed.machine.notepad());
        State { notepad: state.known.reliable_part(notepad), open: 0, ..state }
    }

    /// Whether the state that it was given could take another argument.
    pub(super) fn has_open_command(&self) -> bool {
        self.feed.machine.cube.state.open != 0
    }

    /// How many bytes of the text are still to be printed.
    pub(super) fn unprinted(&self) -> usize {
        self.watcher.rest.len()
    }

    /// Runs code without brackets. Its last command may yet get more arguments.
    pub(super) fn run(&mut self, code: &[u8]) -> Option<()> {
        self.feed.push(code, &mut self.watcher).ok()
    }

    /// The most rounds of `body` that print the text, if that is two or more, and how they end.
    /// `command` is written before the repeat.
    pub(super) fn rounds(
        mut self,
        command: Option<u8>,
        body: &[u8],
    ) -> Option<(usize, Rehearsal<'a>)> {
        self.run(command.as_slice())?;
        self.run(body)?;
        let mut best = None;
        for count in 2.. {
            let before = self.unprinted();
            if self.run(body).is_none() || self.unprinted() == before {
                break;
            }
            let mut end = self;
            if end.feed.finish(&mut end.watcher).is_ok() {
                best = Some((count, end));
            }
        }
        best
    }
}

/// The search's own cube, with what it knows. The notepad's value is the machine's.
#[derive(Clone, Copy)]
struct Modelled<'a> {
    model: &'a CubeModel,
    state: State,
}

impl Modelled<'_> {
    fn readings(&self) -> Readings {
        let values = self.model.values(&self.state.cells);
        let sums = Location::FACES.map(|face| values[face.index()]);
        Readings { sums, unsolved: values[Location::UNSOLVED.index()] != 0 }
    }
}

impl Faces for Modelled<'_> {
    fn turn(&mut self, letter: Letter, _layer: i32, times: i32) -> Result<Readings, End> {
        let turn = LayerTurn::of_letter(letter, times).ok_or(End::Rejected)?;
        self.state = self.state.turned(self.model, turn).ok_or(End::Rejected)?;
        Ok(self.readings())
    }
}

#[derive(Clone, Copy)]
struct Watcher<'a> {
    scope: &'a Scope<'a>,
    /// The text that is still to be printed.
    rest: &'a [u8],
    /// How much is known of each variable that counts for a progression.
    counters: [Known; 26],
}

impl Watcher<'_> {
    /// Follows a call, or gives `None` if the search may not make it.
    #[inline]
    fn follow(&mut self, machine: &mut Machine<Modelled>, operation: Operation) -> Option<()> {
        let state = &mut machine.cube.state;
        let Operation { kind, n, is_default, .. } = operation;
        match kind {
            Kind::Arithmetic(operator) => {
                let location = if is_default { None } else { Some(Location::new(n)?) };
                state.known = state.known_after(operator, location)?;
                Some(())
            }
            Kind::PrintByte | Kind::PrintNumber => {
                let is_known = match Location::new(n)? {
                    Location::NOTEPAD => state.knows_notepad(kind == Kind::PrintNumber),
                    location => state.sees(location),
                };
                is_known.then_some(())
            }
            Kind::Store | Kind::Load | Kind::Swap => {
                self.follow_variable(machine, kind, language::variable(n)?)
            }
            Kind::Turn(_) => Some(()),
            _ => None,
        }
    }

    fn follow_variable(
        &mut self,
        machine: &mut Machine<Modelled>,
        kind: Kind,
        index: usize,
    ) -> Option<()> {
        let kept = self.scope.variables.named(FIRST_VARIABLE + index as u8);
        let state = &mut machine.cube.state;
        match (kind, kept) {
            (Kind::Load, kept) => {
                // It was stored before the rehearsal began, so the machine has yet to be told.
                machine.variables[index] = kept?.byte.into();
                state.replace_notepad(machine.variables[index], Known::LowByte)?;
            }
            (_, Some(kept)) => (machine.notepad() as u8 == kept.byte).then_some(())?,
            (Kind::Store, None) => self.counters[index] = state.known,
            (_, None) => std::mem::swap(&mut self.counters[index], &mut state.known),
        }
        Some(())
    }

    fn follow_function(&mut self, machine: &mut Machine<Modelled>, number: usize) -> Option<()> {
        let function = self.scope.functions.numbered(number)?;
        let mut state = State { notepad: machine.notepad(), ..machine.cube.state };
        (function.is_for_any_cube() || state.detour == Detour::HOME).then_some(())?;
        function.call(&mut state)?;
        machine.cube.state = state;
        machine.set_notepad(state.notepad);
        self.rest = self.rest.strip_prefix(&self.scope.text[function.place.clone()])?;
        Some(())
    }
}

impl Sink for Watcher<'_> {
    #[inline]
    fn byte(&mut self, byte: u8) -> bool {
        self.rest.split_off_first() == Some(&byte)
    }
}

impl<'a> Observer<Modelled<'a>> for Watcher<'a> {
    #[inline]
    fn call(&mut self, machine: &mut Machine<Modelled<'a>>, operation: Operation) -> bool {
        self.follow(machine, operation).is_some()
    }

    fn function(&mut self, machine: &mut Machine<Modelled<'a>>, number: u32) -> bool {
        self.follow_function(machine, number as usize).is_some()
    }
}

#[cfg(test)]
mod tests {
    use oddball_cubically::Cube;

    use super::*;
    use crate::target::context::Context;
    use crate::target::testing::tokens;
    use crate::text::functions::Functions;
    use crate::text::variables::Variables;

    /// The rounds of `body` after `lead_in`, and how much of the text they leave.
    fn rounds(known: Known, lead_in: &str, body: &str, text: &[u8]) -> Option<(usize, usize)> {
        let (context, cells) = Context::new(&Cube::default(), -1, true, 0);
        let (variables, functions) = (&Variables::default(), &Functions::new());
        let scope = Scope { context: &context, text, variables, functions };
        let mut rehearsal = Rehearsal::new(&scope, text, State::new(cells, 0, known, Detour::FREE));
        rehearsal.run(&tokens(lead_in))?;
        rehearsal.rounds(None, &tokens(body)).map(|(count, end)| (count, end.unprinted()))
    }

    #[test]
    fn rounds_are_counted_up_to_the_first_wrong_byte() {
        assert_eq!(rounds(Known::Whole, "", "%-", b"0123x"), Some((4, 1)));
        assert_eq!(rounds(Known::Whole, "", "%-", b"0x"), None);
        assert_eq!(rounds(Known::Whole, "→ⓩ", "↔ⓩ%-↔ⓩ%1", b"091929"), Some((3, 0)));
    }

    #[test]
    fn arguments_at_the_start_go_to_the_command_before() {
        assert_eq!(rounds(Known::Whole, "+", "1-%6", b"10911912"), Some((3, 0)));
    }

    #[test]
    fn nothing_unknown_is_relied_on() {
        assert_eq!(rounds(Known::LowByte, "", "@-", b"\0\x01\x02"), Some((3, 0)));
        assert_eq!(rounds(Known::LowByte, "", "%-", b"012"), None);
        assert_eq!(rounds(Known::Nothing, "", "@", b"\0\0\0"), None);
        assert_eq!(rounds(Known::Whole, "", "↔ⓩ%↔ⓩ", b"000"), None);
    }
}
