//! The effects on which the search's rules rely.
//!
//! They are wider than the language's: the variables count as one, and brackets
//! as jumps.

use std::sync::LazyLock;

use oddball_cubically::Location;
use oddball_cubically::language::{Argument, DEFAULT, Effect, Kind, Operation, Parts, Written};

use super::symbol::{Symbol, Symbols};

const UNSOLVED: u8 = Location::UNSOLVED.index() as u8;

/// That of a call with this argument, or of the one that a bare command makes.
#[inline(always)]
pub(super) fn of_symbols(command: Symbol, argument: Option<Symbol>) -> Effect {
    // No argument is `]`, so its place is the bare command's.
    static EFFECTS: LazyLock<Box<[[Effect; Symbol::COUNT]]>> = LazyLock::new(|| {
        let row = |command: Symbol| {
            let mut row = [Effect::NONE; Symbol::COUNT];
            Symbols::ALL
                .for_each(|it| row[it.index()] = of_call(command.kind(), it.kind().argument()));
            row
        };
        Symbols::ALL.map(row).collect()
    });
    EFFECTS[command.index()][argument.unwrap_or(Symbol::CLOSE_REPEAT).index()]
}

#[inline(always)]
fn of_call(command: Kind, argument: Option<Argument>) -> Effect {
    let n = match argument {
        None => Written::Constant(DEFAULT),
        Some(Argument::Number(n)) => Written::Constant(n.into()),
        // It is 0 or 1, and both name a face.
        Some(Argument::Value(UNSOLVED)) if command.takes_locations() => Written::Constant(0),
        Some(_) => Written::Unknown,
    };
    let effect = match command.effect() {
        Effect::NONE => Effect { reads: Parts::NONE, writes: Parts::CONTROL },
        // An argument may name no variable, and then all stays as it was.
        Effect { reads, writes } if (reads | writes).meets(Parts::VARIABLES) => {
            Effect { reads: reads | writes, writes }
        }
        _ => Operation::new(command, n).effect(),
    };
    effect | argument.map_or(Effect::NONE, Argument::effect)
}

/// That of a command with its arguments.
pub(super) fn of_command(command: &[Kind]) -> Effect {
    let calls = command[1..].iter().map(|argument| of_call(command[0], argument.argument()));
    calls.reduce(|all, one| all | one).unwrap_or_else(|| of_call(command[0], None))
}
