//! Gives the texts functions for the phrases, and variables for the bytes, that recur among them.

use std::cmp::Reverse;

use oddball_cubically::language::Operator;
use oddball_cubically_ir::commands::{Operation, Span, Variable};

use super::constants::Propagation;
use super::flow::Flow;
use super::liveness::Liveness;
use super::{Block, Control, Draft, Item, merge_blocks};
use crate::meter::Meter;
use crate::target::cost::{BYTE, Costs};
use crate::target::cube::CubeModel;
use crate::target::phrases::{Grammar, Phrase, Phrases, Piece};

/// More would make the draft slow to compile, and gain little.
const MAX_PHRASES: usize = 64;

/// The texts of a draft, with the phrases that each save at least `least_gain` bytes.
pub(in crate::codegen) async fn phrases(
    draft: &Draft,
    least_gain: usize,
    model: &CubeModel,
    meter: &mut Meter,
) -> Grammar {
    let mut phrases =
        Phrases::new(texts(draft).map(Vec::as_slice), Costs::new(model.max_sum, false));
    phrases.grow(least_gain as i32 * BYTE, MAX_PHRASES, meter).await;
    phrases.grammar()
}

fn texts(draft: &Draft) -> impl Iterator<Item = &Vec<u8>> {
    draft.items().filter_map(|item| match &item.operation {
        Operation::Text(text) => Some(text),
        _ => None,
    })
}

/// The blocks that print a text or the body of a phrase.
fn printing(pieces: &[Piece], span: &Span) -> impl Iterator<Item = Block> {
    pieces.iter().map(|piece| match piece {
        Piece::Call(index) => Block::ending(Control::Call(*index as u32 + 1)),
        Piece::Text(text) => Block::of(Item::new(Operation::Text(text.clone()), span.clone())),
    })
}

/// The draft with a function for each phrase, if it can have them.
pub(in crate::codegen) fn with_functions(
    draft: &Draft,
    Grammar { texts, phrases }: &Grammar,
    model: &CubeModel,
) -> Option<Draft> {
    let flow = Flow::of(draft);
    let keeper = Variable::among(draft.spare).next_back()?;
    if !flow.is_nested || phrases.is_empty() {
        return None;
    }
    let mut blocks = Vec::new();
    let block = |operation| Block::of(Item::new(operation, 0..0));
    for Phrase { bytes, body, .. } in phrases {
        blocks.push(Block::ending(Control::Define));
        blocks.extend(printing(body, &(0..0)));
        let letter = bytes.iter().copied().rfind(|&byte| !model.prints_without_notepad(byte));
        blocks.extend(letter.map(|byte| block(Operation::Literal(Operator::Set, byte.into()))));
        blocks.push(Block::ending(Control::Return));
    }
    merge_blocks(&mut blocks);
    let phrase_blocks = blocks.len();
    let (liveness, mut texts) = (Liveness::of(draft, &flow), texts.iter());
    for (at, Block { items, end, span }) in draft.blocks.iter().enumerate() {
        for (index, item) in items.iter().enumerate() {
            let string = item.is_text().then(|| texts.next()).flatten();
            let Some(string) =
                string.filter(|all| all.iter().any(|it| matches!(it, Piece::Call(_))))
            else {
                blocks.push(Block::of(item.clone()));
                continue;
            };
            let is_live = liveness.at(at, index).notepad();
            blocks.extend(is_live.then(|| block(Operation::Store(keeper))));
            blocks.extend(printing(string, &item.span));
            blocks.extend(is_live.then(|| block(Operation::Load(keeper))));
        }
        let end = match *end {
            Control::Call(number) => Control::Call(number + phrases.len() as u32),
            ref other => other.clone(),
        };
        blocks.push(Block { items: Vec::new(), end, span: span.clone() });
    }
    merge_blocks(&mut blocks);
    let mut draft = Draft { blocks, phrase_blocks, ..*draft };
    draft.claim(keeper.part());
    Some(draft)
}

/// The draft with a variable for each byte that its texts print `least_uses` times or more.
pub(in crate::codegen) fn with_variables(
    draft: &Draft,
    least_uses: usize,
    propagation: Propagation,
) -> Option<Draft> {
    let mut uses = [0; 256];
    for text in texts(draft) {
        text.chunk_by(u8::eq).for_each(|run| uses[usize::from(run[0])] += 1);
    }
    let mut bytes: Vec<u8> = (0..=255)
        .filter(|&byte| {
            uses[usize::from(byte)] >= least_uses && !propagation.model.prints_without_notepad(byte)
        })
        .collect();
    // One variable stays spare, to keep the notepad round a text.
    bytes.sort_by_key(|&byte| Reverse(uses[usize::from(byte)]));
    bytes.truncate(draft.spare.variables().count().saturating_sub(1));
    bytes.sort_by_key(|&byte| byte);
    if bytes.is_empty() || !Flow::of(draft).is_nested {
        return None;
    }
    let (mut draft, mut operations) = (draft.clone(), Vec::new());
    for (byte, variable) in bytes.into_iter().zip(Variable::among(draft.spare)) {
        operations
            .extend([Operation::Literal(Operator::Set, byte.into()), Operation::Store(variable)]);
        draft.shared |= variable.part();
    }
    operations.push(Operation::Literal(Operator::Set, propagation.start.notepad?));
    draft.spare = draft.spare - draft.shared;
    draft.blocks[0]
        .items
        .splice(..0, operations.into_iter().map(|operation| Item::new(operation, 0..0)));
    Some(draft)
}
