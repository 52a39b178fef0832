//! Replaces each literal that no face can show by code with literals that one can. That code is the
//! lowering's, which Python's arithmetic uses too.

use std::collections::HashMap;

use oddball_cubically::SyntaxError;
use oddball_cubically::language::{Operator, Parts};
use oddball_cubically_ir::commands::{Operation, Variable};
use oddball_cubically_ir::lower::expand_literal;
use oddball_cubically_ir::range::Range;

use super::constants::{Constants, INPUT, Propagation};
use super::flow::Flow;
use super::liveness::Liveness;
use super::{Block, Draft, Item, flatten, merge_blocks};
use crate::codegen::operands::{MAX_OPERAND, factors};

/// No expansion needs more variables.
const MAX_VARIABLES: usize = 4;
/// Each takes milliseconds to find and to compile, and about a hundred bytes.
const MAX_EXPANSIONS: usize = 200;

/// The draft with those literals expanded, if it has any.
pub(in crate::codegen) fn literals(
    draft: &Draft,
    propagation: Propagation,
) -> Result<Option<Draft>, SyntaxError> {
    let flow = Flow::of(draft);
    let (liveness, all) = (Liveness::of(draft, &flow), propagation.run(draft, &flow));
    let (mut blocks, mut expander) = (Vec::new(), Expander::default());
    for (at, (block, mut constants)) in draft.blocks.iter().zip(all).enumerate() {
        for (item, next) in block.items.iter().zip(1..) {
            let expansion = match (&item.operation, &constants) {
                (&Operation::Literal(operator, number), Some(constants))
                    if is_beyond_faces(operator, number, constants) =>
                {
                    let dead = draft.own - liveness.at(at, next).parts;
                    let free = Variable::among(draft.spare).chain(Variable::among(dead));
                    expander.expand(operator, number, item, free.take(MAX_VARIABLES).collect())?
                }
                _ => None,
            };
            blocks.extend(expansion.unwrap_or_else(|| vec![Block::of(item.clone())]));
            constants.iter_mut().for_each(|it| it.apply(&item.operation, propagation.model));
        }
        blocks.push(Block { items: Vec::new(), end: block.end.clone(), span: block.span.clone() });
    }
    merge_blocks(&mut blocks);
    let mut expanded = Draft { blocks, ..*draft };
    expanded.claim(expander.clobbered);
    Ok((expander.count > 0).then_some(expanded))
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

/// An operator, its number, the notepad's range, and the variables that may be clobbered.
type Request = (Operator, i32, Range, Vec<Variable>);

#[derive(Default)]
struct Expander {
    known: HashMap<Request, Option<Vec<Block>>>,
    /// How many literals have been expanded, and the variables that those use.
    count: usize,
    clobbered: Parts,
}

impl Expander {
    /// The blocks for an item's literal, unless it is to stay.
    fn expand(
        &mut self,
        operator: Operator,
        number: i32,
        item: &Item,
        free: Vec<Variable>,
    ) -> Result<Option<Vec<Block>>, SyntaxError> {
        let refuse = |reason: &str| match operator {
            // Any factor can be multiplied by, if at more length.
            Operator::Multiply => Ok(None),
            _ => {
                let message = "no code was found for this literal: no face can have this sum";
                Err(SyntaxError::new(format!("{message}, and {reason}"), item.span.clone()))
            }
        };
        if self.count == MAX_EXPANSIONS {
            return refuse(&format!("the limit is {MAX_EXPANSIONS} such literals"));
        }
        let request = self.known.entry((operator, number, item.notepad, free));
        let known = request.or_insert_with_key(|(_, _, notepad, free)| {
            Some(flatten::blocks(&expand_literal(operator, number, *notepad, free)?.0))
        });
        let Some(mut blocks) = known.clone() else {
            return refuse("too few variables are free to work it out");
        };
        for inner in blocks.iter_mut().flat_map(|block| &mut block.items) {
            inner.span = item.span.clone();
            self.clobbered |= inner.operation.effect().writes & Parts::VARIABLES;
        }
        self.count += 1;
        Ok(Some(blocks))
    }
}
