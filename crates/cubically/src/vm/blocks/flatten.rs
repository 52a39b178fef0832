//! Replaces the jump at the end of a block with straight code. Each function says whether it has.

use super::decode::Decoder;
use super::ir::{Block, End, Op};
use crate::differences::foresight;
use crate::engine::code;
use crate::language::{Command, Kind, Operator, Parts};

/// A longer function gains little from sparing a call.
const MAX_INLINED_TOKENS: u32 = 128;
/// Running this many tokens for nothing costs about as much as one branch that is guessed wrong.
const MAX_GUARDED_TOKENS: u32 = 24;

/// If-conversion: a skip over a little arithmetic becomes a guard on it.
pub(super) fn if_convert(decoder: &Decoder<'_>, block: &mut Block) -> bool {
    let End::Skip { test, site } = block.end else { return false };
    let Some(skipped) = arithmetic_skipped_by(decoder, site) else { return false };
    block.ops.push(Op::Guard { test, site });
    for command in &skipped {
        decoder.append(block, command);
        block.next = command.end();
    }
    let steps = skipped.len() as u32;
    block.ops.push(Op::EndGuard { steps });
    (block.steps, block.guarded_steps) = (block.steps - steps, block.guarded_steps + steps);
    true
}

/// What a skip passes over, if that is quick and changes only the notepad and the variables.
fn arithmetic_skipped_by<'a>(decoder: &Decoder<'a>, site: u32) -> Option<Vec<Command<'a>>> {
    let is_quick = |command: &Command<'_>| {
        command.kind.effect().writes.is_within(Parts::NOTEPAD | Parts::VARIABLES)
            && command.kind != Kind::Arithmetic(Operator::Power)
    };
    let skip = decoder.state.code.command(site)?;
    let mut commands =
        Vec::from_iter(decoder.commands(skip.end(), MAX_GUARDED_TOKENS).take_while(is_quick));
    commands.truncate(code::skipped_among(commands.iter().map(|command| command.kind))?);
    decoder
        .met
        .is_none_or(|met| foresight::may_speculate(met, &skip, &commands))
        .then_some(commands)
}

/// Inlines a short function that has no jumps.
pub(super) fn inline(decoder: &Decoder<'_>, block: &mut Block) -> bool {
    let End::Call { function, .. } = block.end else { return false };
    let mut body = Vec::new();
    for command in decoder.commands(function, MAX_INLINED_TOKENS) {
        body.push(command);
        if command.kind.may_jump() {
            break;
        }
    }
    let returns = body.last().is_some_and(|last| last.kind == Kind::Return);
    if returns {
        body.iter().for_each(|command| decoder.append(block, command));
    }
    returns
}
