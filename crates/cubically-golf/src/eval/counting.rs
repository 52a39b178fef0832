//! Passes over the rounds of a counting loop, as the VM does.

use oddball_cubically::interpreter::{Cells, NOTEPAD_CELL, Recurrence, Round};
use oddball_cubically::language::Parts;

use super::compile::Op;
use super::cube::Faces;
use super::end::End;
use super::endless::Condition;
use super::machine::Machine;
use super::sink::Sink;

/// A loop that is going round again, and has this body, runs one more round and then as many as it
/// would, up to `most`. It gives the number of those, or `None` if the body does more than count.
#[inline(never)]
pub(super) fn pass_rounds<C: Faces>(
    body: &[Op],
    conditions: [Condition; 2],
    machine: &mut Machine<C>,
    sink: &mut impl Sink,
    most: u64,
) -> Result<Option<u64>, End> {
    let add = |round: Round, op: &Op| {
        round.with(op.operation.kind, op.operation.n).filter(|_| !op.is_whole)
    };
    let Some(round) = body.iter().try_fold(Round::new(), add) else { return Ok(None) };
    let before = cells(machine);
    for op in body {
        machine.call(op.operation, &[], sink)?;
    }
    if conditions.iter().all(|condition| condition.holds_without(Parts::NOTEPAD, machine)) {
        return Err(End::Endless);
    }
    let after = cells(machine);
    let recurrence = Recurrence { round: &round, before: &before, after: &after };
    let rounds = recurrence.rounds_to_zero().ok_or(End::Endless)?.min(most);
    let mut end = after;
    recurrence.repeat(rounds, &mut end);
    machine.variables.copy_from_slice(&end[..NOTEPAD_CELL]);
    machine.set_notepad(end[NOTEPAD_CELL]);
    Ok(Some(rounds))
}

fn cells<C: Faces>(machine: &Machine<C>) -> Cells {
    let mut cells = Cells::default();
    cells[..NOTEPAD_CELL].copy_from_slice(&machine.variables);
    cells[NOTEPAD_CELL] = machine.notepad();
    cells
}
