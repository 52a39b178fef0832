//! Gives the texts functions for the phrases, and variables for the bytes, that recur among them.

use std::cmp::Reverse;

use oddball_cubically::language::Operator;
use oddball_cubically_ir::commands::{Operation, Span, Variable};

use super::constants::Propagation;
use super::flow::Flow;
use super::liveness::Liveness;
use super::{Block, Control, Draft, Item, merge_blocks};
use crate::run::task::Meter;
use crate::target::cube::CubeModel;

/// A byte, or from `FIRST_PHRASE` up the call of a phrase.
type Symbol = usize;
const FIRST_PHRASE: Symbol = 256;
const MAX_PHRASES: usize = 64;
/// A longer phrase is found in pieces, which bounds the work on a text that repeats itself.
const LONGEST_PHRASE: usize = 200;
/// What a letter, a byte that the cube can show, and a call tend to take, in bytes.
const LETTER_COST: usize = 3;
const SHOWN_COST: usize = 2;
const CALL_COST: usize = 2;
/// `⇒`, the newline, and starting without a known notepad.
const FUNCTION_COST: usize = 3;

/// The texts of a draft, and then the phrases that they share.
#[derive(Clone)]
pub(in crate::codegen) struct Phrases {
    strings: Vec<Vec<Symbol>>,
    texts: usize,
}

impl Phrases {
    /// Takes the phrase that saves most, again and again, as long as one saves `least_gain` bytes.
    pub(in crate::codegen) async fn find(
        draft: &Draft,
        least_gain: usize,
        model: &CubeModel,
        meter: &mut Meter,
    ) -> Phrases {
        let strings: Vec<Vec<Symbol>> =
            texts(draft).map(|text| text.iter().map(|&byte| byte.into()).collect()).collect();
        let mut phrases = Phrases { texts: strings.len(), strings };
        while phrases.strings.len() - phrases.texts < MAX_PHRASES {
            let (best, work) = phrases.best(model);
            meter.spend(work).await;
            match best {
                Some((gain, phrase)) if gain >= least_gain => phrases.add(phrase),
                _ => break,
            }
        }
        phrases
    }

    /// The phrase that saves most, with its gain, and the work of finding it.
    fn best(&self, model: &CubeModel) -> (Option<(usize, Vec<Symbol>)>, u64) {
        let places = self.strings.iter().enumerate();
        let all =
            places.flat_map(|(string, symbols)| (0..symbols.len()).map(move |at| (string, at)));
        let (mut best, mut work) = (None::<(usize, Vec<Symbol>)>, 0);
        // Each group is the places of one phrase, in order, with its length and its cost.
        let mut groups = vec![(all.collect::<Vec<_>>(), 0, 0)];
        while let Some((mut places, length, cost)) = groups.pop() {
            work += places.len() as u64;
            let gain = (separate(&places, length) * usize::saturating_sub(cost, CALL_COST))
                .saturating_sub(cost + FUNCTION_COST);
            if gain > best.as_ref().map_or(0, |best| best.0) {
                let (string, at) = places[0];
                best = Some((gain, self.strings[string][at..at + length].to_vec()));
            }
            let next =
                |&(string, at): &(usize, usize)| self.strings[string].get(at + length).copied();
            places.sort_by_key(next);
            for alike in places.chunk_by(|a, b| next(a) == next(b)).filter(|alike| alike.len() > 1)
            {
                if let Some(symbol) = next(&alike[0]).filter(|_| length < LONGEST_PHRASE) {
                    groups.push((alike.to_vec(), length + 1, cost + cost_of(symbol, model)));
                }
            }
        }
        (best, work)
    }

    fn add(&mut self, phrase: Vec<Symbol>) {
        let call = FIRST_PHRASE + self.strings.len() - self.texts;
        for string in &mut self.strings {
            let (mut rest, mut shorter) = (&string[..], Vec::new());
            while let [first, others @ ..] = rest {
                let after = rest.strip_prefix(&phrase[..]);
                shorter.push(if after.is_some() { call } else { *first });
                rest = after.unwrap_or(others);
            }
            *string = shorter;
        }
        self.strings.push(phrase);
    }

    /// The last byte of a string that is printed from the notepad, if there is one.
    fn last_letter(&self, string: &[Symbol], model: &CubeModel) -> Option<u8> {
        string.iter().rev().find_map(|&symbol| match u8::try_from(symbol) {
            Ok(byte) => (!model.prints_without_notepad(byte)).then_some(byte),
            Err(_) => self.last_letter(&self.strings[self.texts + symbol - FIRST_PHRASE], model),
        })
    }
}

/// How many of the places of a phrase do not overlap. Those that follow each other with no gap
/// count once, since a repeat prints them better.
fn separate(places: &[(usize, usize)], length: usize) -> usize {
    places.chunk_by(|a, b| a.0 == b.0 && b.1 <= a.1 + length).count()
}

fn cost_of(symbol: Symbol, model: &CubeModel) -> usize {
    match u8::try_from(symbol) {
        Ok(byte) if model.prints_without_notepad(byte) => SHOWN_COST,
        Ok(_) => LETTER_COST,
        Err(_) => CALL_COST,
    }
}

fn texts(draft: &Draft) -> impl Iterator<Item = &Vec<u8>> {
    draft.items().filter_map(|item| match &item.operation {
        Operation::Text(text) => Some(text),
        _ => None,
    })
}

/// The blocks that print a string, where `numbers` has the number of each phrase's function.
fn printing(string: &[Symbol], numbers: &[u32], span: &Span) -> impl Iterator<Item = Block> {
    string.chunk_by(|&a, &b| a.max(b) < FIRST_PHRASE).map(|part| {
        let text = || Operation::Text(part.iter().map(|&byte| byte as u8).collect());
        match part[0].checked_sub(FIRST_PHRASE) {
            Some(phrase) => Block::ending(Control::Call(numbers[phrase])),
            None => Block::of(Item::new(text(), span.clone())),
        }
    })
}

/// The draft with a function for each phrase, if it can have them.
pub(in crate::codegen) fn with_functions(
    draft: &Draft,
    phrases: &Phrases,
    model: &CubeModel,
) -> Option<Draft> {
    let flow = Flow::of(draft);
    let (texts, bodies) = phrases.strings.split_at(phrases.texts);
    let keeper = Variable::among(draft.spare).next_back()?;
    if !flow.is_nested || bodies.is_empty() {
        return None;
    }
    // The busiest get the numbers of one digit.
    let calls =
        |phrase| phrases.strings.iter().flatten().filter(|&&s| s == FIRST_PHRASE + phrase).count();
    let mut order: Vec<_> = (0..bodies.len()).collect();
    order.sort_by_cached_key(|&phrase| Reverse(calls(phrase)));
    let (mut blocks, mut numbers) = (Vec::new(), vec![0; bodies.len()]);
    (1..).zip(&order).for_each(|(number, &phrase)| numbers[phrase] = number);
    let block = |operation| Block::of(Item::new(operation, 0..0));
    for body in order.into_iter().map(|phrase| &bodies[phrase]) {
        blocks.push(Block::ending(Control::Define));
        blocks.extend(printing(body, &numbers, &(0..0)));
        let letter = phrases.last_letter(body, model);
        blocks.extend(letter.map(|byte| block(Operation::Literal(Operator::Set, byte.into()))));
        blocks.push(Block::ending(Control::Return));
    }
    merge_blocks(&mut blocks);
    let phrase_blocks = blocks.len();
    let (liveness, mut texts) = (Liveness::of(draft, &flow), texts.iter());
    for (at, Block { items, end, span }) in draft.blocks.iter().enumerate() {
        for (index, item) in items.iter().enumerate() {
            let string = item.is_text().then(|| texts.next()).flatten();
            let Some(string) = string.filter(|all| all.iter().any(|&s| s >= FIRST_PHRASE)) else {
                blocks.push(Block::of(item.clone()));
                continue;
            };
            let is_live = liveness.at(at, index).notepad();
            blocks.extend(is_live.then(|| block(Operation::Store(keeper))));
            blocks.extend(printing(string, &numbers, &item.span));
            blocks.extend(is_live.then(|| block(Operation::Load(keeper))));
        }
        let end = match *end {
            Control::Call(number) => Control::Call(number + bodies.len() as u32),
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
