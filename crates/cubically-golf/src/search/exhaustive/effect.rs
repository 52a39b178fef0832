//! The effects on which the search's rules rely.
//!
//! They are wider than the language's: the variables and their commands count as one, and brackets
//! as jumps. The rules decide which programs a share of the search holds, so narrower effects would
//! change the meaning of stored results.

use oddball_cubically::language::{Argument, DEFAULT, Effect, Kind, Operation, Parts, Written};

/// That of a call with this argument, or of the one that a bare command makes.
#[inline(always)]
pub(super) fn of_call(command: Kind, argument: Option<Argument>) -> Effect {
    let n = match argument {
        None => Written::Constant(DEFAULT),
        Some(Argument::Number(n)) => Written::Constant(n.into()),
        Some(_) => Written::Unknown,
    };
    let effect = match command.effect() {
        Effect::NONE => Effect { reads: Parts::NONE, writes: Parts::CONTROL },
        Effect { reads, writes } if (reads | writes).meets(Parts::VARIABLES) => Kind::Swap.effect(),
        _ => Operation::new(command, n).effect(),
    };
    effect | argument.map_or(Effect::NONE, Argument::effect)
}

/// That of a command with its arguments.
pub(super) fn of_command(command: &[Kind]) -> Effect {
    let calls = command[1..].iter().map(|argument| of_call(command[0], argument.argument()));
    calls.reduce(|all, one| all | one).unwrap_or_else(|| of_call(command[0], None))
}
