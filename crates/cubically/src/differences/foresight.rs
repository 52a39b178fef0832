//! What the text of a command says of the differences that it may yet meet. With this the VM watches
//! a run at full speed: it looks only where something new could show.
//!
//! It need not cover what the VM always leaves to the stepper, such as `¶` and `𝕀`.

use super::cause::Cause;
use super::run::Met;
use super::{arithmetic, turns, written};
use crate::cube::Size;
use crate::engine::state::State;
use crate::language::{Argument, Command, DEFAULT, Kind, Letter, Operand, Operation, Written};
use crate::location::Location;

/// Whether the watcher must see this command run. That is so only until it has, as it then learns
/// something, unless an earlier argument ends the command.
#[inline(always)]
pub(crate) fn needs_a_step(met: &Met, command: &Command<'_>, size: Size, in_loop: bool) -> bool {
    let is_new = |cause: Option<Cause>| cause.is_some_and(|cause| met.is_new(cause));
    let is_stray = |location: i32| location != DEFAULT && Location::new(location).is_none();
    let names_stray = |argument| match argument {
        Argument::Number(n) => command.kind.takes_locations() && is_stray(n.into()),
        Argument::Value(location) => is_stray(location.into()),
        _ => false,
    };
    if command.arguments().any(names_stray) && met.is_new(Cause::STRAY_LOCATION) {
        return true;
    }
    let is_news = |letter: Letter, layer| met.turn_is_news(size, letter.turn(size, layer, 1));
    match command.kind {
        Kind::Turn(letter) if size > Size::THREE => {
            any_operation(command, |call| call.layer.known().is_none_or(|it| is_news(letter, it)))
        }
        Kind::Dotted(letter, _) => is_news(letter, 0) || is_new(written::in_command(command)),
        Kind::Stop => is_new(written::in_command(command)),
        Kind::Call => {
            met.is_new(Cause::FUNCTION_NUMBER)
                && written::misnames_function(command, i32::MAX as usize)
        }
        Kind::CloseLoop => !in_loop && met.is_new(Cause::NO_OPEN_LOOP),
        _ => false,
    }
}

/// Whether the watcher must be shown each time that this turn is made. `times` may be unknown.
#[inline(always)]
pub(crate) fn turn_may_differ(
    met: &Met,
    size: Size,
    letter: Letter,
    layer: i32,
    times: Option<i32>,
) -> bool {
    let spins_wrongly = |times| turns::spins_wrongly(size, letter, layer, times);
    let may_spin_wrongly = times.map_or_else(|| (1..=4).any(spins_wrongly), spins_wrongly);
    (may_spin_wrongly && met.is_new(Cause::FAR_LAYER))
        || met.turn_may_jumble(size, letter.turn(size, layer, 1))
}

/// Whether the watcher must be shown the values of this call, which is no turn. The VM itself
/// notices a stray location and a division that overflows, since it tests for both anyway.
#[inline(always)]
pub(crate) fn call_may_differ(met: &Met, call: Operation<Written>) -> bool {
    let Kind::Arithmetic(operator) = call.kind else { return false };
    let is_new = |n| arithmetic::as_written(operator, n).is_some_and(|cause| met.is_new(cause));
    match call.argument().known() {
        Some(argument) => is_new(argument),
        None => is_new(DEFAULT) || is_new(Location::NOTEPAD.number()),
    }
}

/// Whether the watcher must see this `?` or `!` skip.
pub(crate) fn skip_may_differ(met: &Met, state: &State, skip: &Command<'_>) -> bool {
    let mut after = met.clone();
    after.skip(state, skip) || after.knowledge() != met.knowledge()
}

/// Whether the VM may run the commands that this skip passes over, and discard their result.
pub(crate) fn may_speculate(met: &Met, skip: &Command<'_>, skipped: &[Command<'_>]) -> bool {
    let is_watched = |call: Operation<Written>| {
        call_may_differ(met, call)
            || (call.n.known().is_none() && met.is_new(Cause::STRAY_LOCATION))
    };
    let cause = skipped.first().and_then(|first| written::in_skip(skip, first));
    cause.is_none_or(|cause| !met.is_new(cause))
        && !skipped.iter().any(|command| any_operation(command, is_watched))
}

fn any_operation(command: &Command<'_>, test: impl Fn(Operation<Written>) -> bool) -> bool {
    let mut is_found = false;
    command.each_operation(|operation| is_found |= test(operation));
    is_found
}
