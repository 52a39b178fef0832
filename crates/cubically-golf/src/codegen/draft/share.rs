//! Gives the texts functions for the phrases, and variables for the bytes, that recur among them.

use std::cmp::Reverse;

use super::facts::Machine;
use super::flow::Flow;
use super::needs::Needs;
use super::{Action, Block, Control, Draft, Item, Parts};
use crate::run::task::Meter;
use crate::target::cube::CubeModel;
use oddball_cubically::language::Operator;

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
    draft.actions().filter_map(|action| match action {
        Action::Text(text) => Some(text),
        _ => None,
    })
}

/// Blocks that are being written.
struct Writer {
    blocks: Vec<Block>,
    /// The number of each phrase's function.
    numbers: Vec<u32>,
}

impl Writer {
    fn push(&mut self, action: Action, span: &std::ops::Range<usize>) {
        self.blocks
            .push(Block { items: vec![Item { action, span: span.clone() }], end: Control::Next });
    }

    fn print(&mut self, string: &[Symbol], span: &std::ops::Range<usize>) {
        for part in string.chunk_by(|&a, &b| a.max(b) < FIRST_PHRASE) {
            match part[0].checked_sub(FIRST_PHRASE) {
                Some(phrase) => {
                    self.blocks.push(Block::ending(Control::Call(self.numbers[phrase])))
                }
                None => {
                    self.push(Action::Text(part.iter().map(|&byte| byte as u8).collect()), span)
                }
            }
        }
    }
}

impl Draft {
    /// The draft with a function for each phrase, if it can have them.
    pub(in crate::codegen) fn with_functions(
        &self,
        phrases: &Phrases,
        model: &CubeModel,
    ) -> Option<Draft> {
        let flow = Flow::of(self);
        let (texts, bodies) = phrases.strings.split_at(phrases.texts);
        let keeper = self.spare.variables().next_back()?;
        if !flow.is_nested || bodies.is_empty() {
            return None;
        }
        // The busiest get the numbers of one digit.
        let calls = |phrase| {
            phrases.strings.iter().flatten().filter(|&&s| s == FIRST_PHRASE + phrase).count()
        };
        let mut order: Vec<_> = (0..bodies.len()).collect();
        order.sort_by_cached_key(|&phrase| Reverse(calls(phrase)));
        let mut writer = Writer { blocks: Vec::new(), numbers: vec![0; bodies.len()] };
        (1..).zip(&order).for_each(|(number, &phrase)| writer.numbers[phrase] = number);
        for body in order.into_iter().map(|phrase| &bodies[phrase]) {
            writer.blocks.push(Block::ending(Control::Define));
            writer.print(body, &(0..0));
            if let Some(byte) = phrases.last_letter(body, model) {
                writer.push(Action::LeaveByte(byte), &(0..0));
            }
            writer.blocks.push(Block::ending(Control::Return));
        }
        let (needs, mut texts) = (Needs::of(self, &flow), texts.iter());
        for (at, block) in self.blocks.iter().enumerate() {
            for (index, Item { action, span }) in block.items.iter().enumerate() {
                let string = matches!(action, Action::Text(_)).then(|| texts.next()).flatten();
                let Some(string) = string.filter(|all| all.iter().any(|&s| s >= FIRST_PHRASE))
                else {
                    writer.push(action.clone(), span);
                    continue;
                };
                let is_needed = needs.at(at, index).meets(Parts::NOTEPAD);
                is_needed.then(|| writer.push(Action::Store(keeper), span));
                writer.print(string, span);
                is_needed.then(|| writer.push(Action::Load(keeper), span));
            }
            writer.blocks.push(Block::ending(match block.end {
                Control::Call(number) => Control::Call(number + bodies.len() as u32),
                ref other => other.clone(),
            }));
        }
        let (keeper, blocks) = (Parts::variable(keeper), writer.blocks);
        let mut draft = Draft {
            blocks,
            spare: self.spare.without(keeper),
            own: self.own | keeper,
            has_phrases: true,
            ..*self
        };
        draft.join_blocks();
        Some(draft)
    }

    /// The draft with a variable for each byte that its texts print `least_uses` times or more.
    pub(in crate::codegen) fn with_variables(
        &self,
        least_uses: usize,
        machine: Machine,
    ) -> Option<Draft> {
        let mut uses = [0; 256];
        for text in texts(self) {
            text.chunk_by(u8::eq).for_each(|run| uses[usize::from(run[0])] += 1);
        }
        let mut bytes: Vec<u8> = (0..=255)
            .filter(|&byte| {
                uses[usize::from(byte)] >= least_uses && !machine.model.prints_without_notepad(byte)
            })
            .collect();
        // One variable stays spare, to keep the notepad round a text.
        bytes.sort_by_key(|&byte| Reverse(uses[usize::from(byte)]));
        bytes.truncate(self.spare.variables().count().saturating_sub(1));
        bytes.sort_by_key(|&byte| byte);
        if bytes.is_empty() || !Flow::of(self).is_nested {
            return None;
        }
        let (mut draft, mut actions) = (self.clone(), Vec::new());
        for (byte, variable) in bytes.into_iter().zip(self.spare.variables()) {
            actions.extend([Action::Literal(Operator::Set, byte.into()), Action::Store(variable)]);
            draft.shared = draft.shared | Parts::variable(variable);
        }
        actions.push(Action::Literal(Operator::Set, machine.start.notepad?));
        draft.spare = self.spare.without(draft.shared);
        draft.blocks[0]
            .items
            .splice(..0, actions.into_iter().map(|action| Item { action, span: 0..0 }));
        Some(draft)
    }
}
