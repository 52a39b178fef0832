//! Replaces each literal that no face can show by code with literals that one can. That code is the
//! lowering's, which Python's arithmetic uses too.

use oddball_cubically::SyntaxError;
use oddball_cubically::language::{Operator, Parts};
use oddball_cubically_ir::commands::{Operation, Variable};

use super::constants::{Constants, INPUT, Propagation};
use super::flow::Flow;
use super::liveness::Liveness;
use super::{Block, Draft, flatten, merge_blocks};
use crate::codegen::code::literals::{MAX_OPERAND, factors};

/// The draft with those literals expanded, if it has any.
pub(in crate::codegen) fn literals(
    draft: &Draft,
    propagation: Propagation,
) -> Result<Option<Draft>, SyntaxError> {
    let flow = Flow::of(draft);
    let (liveness, all) = (Liveness::of(draft, &flow), propagation.run(draft, &flow));
    let (mut blocks, mut used, mut has_changed) = (Vec::new(), Parts::NONE, false);
    for (at, (block, mut constants)) in draft.blocks.iter().zip(all).enumerate() {
        for (index, item) in block.items.iter().enumerate() {
            let beyond = match (&item.operation, &constants) {
                (&Operation::Literal(operator, number), Some(constants)) => {
                    is_beyond_faces(operator, number, constants).then_some((operator, number))
                }
                _ => None,
            };
            constants.iter_mut().for_each(|it| it.apply(&item.operation, propagation.model));
            let dead = draft.own - liveness.at(at, index + 1).parts;
            let free = || Vec::from_iter(Variable::among(dead).chain(Variable::among(draft.spare)));
            let notepad = item.notepad.least..=item.notepad.most;
            match beyond.map(|(op, number)| (op, expand_literal(op, number, notepad, &free()))) {
                // Any factor can be multiplied by, if at more length.
                None | Some((Operator::Multiply, None)) => blocks.push(Block::of(item.clone())),
                Some((_, None)) => {
                    let message = "no code was found for this literal: no face can show it, and too few variables are free to work it out";
                    return Err(SyntaxError::new(message, item.span.clone()));
                }
                Some((_, Some(commands))) => {
                    let mut expansion = flatten::blocks(&commands.0);
                    for inner in expansion.iter_mut().flat_map(|block| &mut block.items) {
                        inner.span = item.span.clone();
                        used |= inner.operation.effect().writes & Parts::VARIABLES;
                    }
                    blocks.append(&mut expansion);
                    has_changed = true;
                }
            }
        }
        blocks.push(Block { items: Vec::new(), end: block.end.clone(), span: block.span.clone() });
    }
    merge_blocks(&mut blocks);
    let mut expanded = Draft { blocks, ..*draft };
    expanded.claim(used);
    Ok(has_changed.then_some(expanded))
}

/// The lowering has no expansions yet.
fn expand_literal(
    _: Operator,
    _: i32,
    _: std::ops::RangeInclusive<i32>,
    _: &[Variable],
) -> Option<oddball_cubically_ir::commands::Commands> {
    None
}

fn is_beyond_faces(operator: Operator, number: i32, constants: &Constants) -> bool {
    use Operator::*;
    let is_shown = (0..=MAX_OPERAND).contains(&number) || constants.input() == Some(number);
    match operator {
        Set | Add | Subtract | Equal | Less | Greater | ShiftLeft | ShiftRight => false,
        Multiply => {
            number < 0 && constants.input() != Some(-1) && constants.excess[INPUT].is_none()
        }
        Divide => factors(number.unsigned_abs(), MAX_OPERAND).is_none(),
        Remainder | Power | Or | Xor | And => !is_shown,
    }
}
