//! What may already have run when a command is reached, which decides whether it needs a warning.

use crate::cube::{Cube, Face, Size};
use crate::language::{Command, Kind, Operand, Parts};
use crate::program::Program;

/// What some commands may do between them.
#[derive(Clone, Copy, Default)]
pub(super) struct Effects {
    /// How many functions they define. It saturates where there is no telling.
    pub(super) functions: u32,
    /// Whether they move the inner stickers of each face.
    pub(super) mixed: [bool; 6],
    pub(super) watches: bool,
    pub(super) echoes: bool,
    /// Whether they may leave the cube unsolved.
    pub(super) unsolves: bool,
    /// Whether the command that they lead to may run more than once.
    pub(super) repeats: bool,
}

impl Effects {
    /// Those of the turns that made a starting cube.
    pub(super) fn leading_to(cube: &Cube) -> Effects {
        let inner = || 1..cube.size().get() - 1;
        let is_mixed = |face: Face| {
            inner().any(|row| inner().any(|column| cube.sticker(face, row, column) != face as u8))
        };
        Effects {
            mixed: Face::ALL.map(is_mixed),
            unsolves: !cube.is_solved(),
            ..Effects::default()
        }
    }

    fn add(&mut self, command: &Command<'_>, size: Size, may_repeat: bool) {
        let mut turn = |face: Face, layer: Option<usize>| {
            if layer.is_none_or(|layer| (1..size.get() - 1).contains(&layer)) {
                let sides =
                    Face::ALL.into_iter().filter(|&side| side != face && side != face.opposite());
                sides.for_each(|side| self.mixed[side as usize] = true);
            }
        };
        self.unsolves |=
            command.kind.effect().writes.meets(Parts::CUBE) && command.kind != Kind::Solve;
        match command.kind {
            Kind::Dotted(letter, _) => turn(letter.face(), Some(letter.turn(size, 0, 1).layer)),
            Kind::Turn(letter) => command.each_operation(|call| {
                let layer = if letter.is_slice() { Some(0) } else { call.layer.known() };
                if call.n.known().is_none_or(|times| times % 4 != 0) {
                    turn(letter.face(), layer.map(|layer| letter.turn(size, layer, 1).layer));
                }
            }),
            Kind::ReadNet => self.mixed = [true; 6],
            Kind::Define if !may_repeat => self.functions = self.functions.saturating_add(1),
            Kind::Define | Kind::Evaluate => self.functions = u32::MAX,
            Kind::StopWhenSolved => self.watches = true,
            Kind::Echo | Kind::Pretty => self.echoes = true,
            _ => {}
        }
    }
}

/// Gives each command with what may have happened before it: the effects of the commands to its
/// left, or of them all if a loop or a call can come back to it.
pub(super) fn with_effects(
    program: &Program,
    size: Size,
    start: Effects,
) -> impl Iterator<Item = (Command<'_>, Effects)> {
    let (mut all, mut so_far) = (start, start);
    let restart = last_restart(program);
    with_repetition(program, restart)
        .for_each(|(command, may_repeat)| all.add(&command, size, may_repeat));
    with_repetition(program, restart).map(move |(command, may_repeat)| {
        let before = if may_repeat { Effects { repeats: true, ..all } } else { so_far };
        so_far.add(&command, size, may_repeat);
        (command, before)
    })
}

/// The last `)` that has no `(`, and so may run everything before it again.
fn last_restart(program: &Program) -> Option<u32> {
    let mut open = 0u32;
    let restarts = program.commands().filter(|command| {
        match command.kind {
            Kind::OpenLoop => open += 1,
            Kind::CloseLoop if open > 0 => open -= 1,
            kind => return kind == Kind::CloseLoop,
        }
        false
    });
    restarts.last().map(|command| command.address)
}

/// Gives each command with whether it may run more than once, or out of order.
fn with_repetition(
    program: &Program,
    restart: Option<u32>,
) -> impl Iterator<Item = (Command<'_>, bool)> {
    let (mut open_loops, mut in_function) = (0u32, false);
    program.commands().map(move |command| {
        let may_repeat = open_loops > 0 || in_function || Some(command.address) < restart;
        match command.kind {
            Kind::OpenLoop => open_loops += 1,
            Kind::CloseLoop => open_loops = open_loops.saturating_sub(1),
            Kind::Define => in_function = true,
            Kind::Return => in_function = false,
            _ => {}
        }
        (command, may_repeat)
    })
}
