//! Translation validation: shows that a changed program does what a reference does, on every input.
//!
//! The two must have the same brackets. A dataflow analysis runs their blocks side by side on
//! symbols, and finds which values they share at each join point. Each pair of blocks must then read,
//! print and jump alike, so both programs take the same way through their code.

mod side_by_side;
mod symbols;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use oddball_cubically::language::Parts;
use oddball_cubically::{Difference, Template, codepage};
use oddball_cubically_ir::commands::Commands;

use super::draft::flow::Flow;
use super::draft::{Block, Draft, flatten};
use crate::target::start::Start;

/// A longer program is not compared, since the time grows with the square of a block's length.
const MAX_TOKENS: usize = 4096;

/// A program that is right.
pub(crate) struct Validator {
    start: Arc<Start>,
    draft: Draft,
    flow: Flow,
    /// Where its text shows that the C interpreter may do otherwise. A change must add none.
    differences: Vec<Difference>,
}

impl Validator {
    /// There is none unless the program can be shown to do the same as itself.
    pub(crate) fn new(start: &Arc<Start>, tokens: &[u8]) -> Option<Validator> {
        let (draft, differences) = read(start, tokens)?;
        let flow = Some(Flow::of(&draft)).filter(|flow| flow.is_nested)?;
        Some(Validator { start: Arc::clone(start), draft, flow, differences })
            .filter(|validator| validator.accepts(tokens))
    }

    /// Whether these tokens surely do the same.
    pub(crate) fn accepts(&self, tokens: &[u8]) -> bool {
        read(&self.start, tokens).is_some_and(|(other, differences)| {
            differences.iter().all(|it| self.differences.contains(it))
                && other.blocks.len() == self.draft.blocks.len()
                && other.blocks.iter().zip(&self.draft.blocks).all(|(a, b)| end_alike(a, b))
                && side_by_side::agree([&self.draft, &other], &self.flow, &self.start)
        })
    }
}

fn read(start: &Start, tokens: &[u8]) -> Option<(Draft, Vec<Difference>)> {
    (tokens.len() <= MAX_TOKENS).then_some(())?;
    let template = Template::parse(&codepage::decode(tokens).ok()?).ok()?;
    let commands = Commands::read(&template).ok()?;
    let warnings = template.check(start.size()).into_iter();
    let draft = flatten::draft(&commands.0, start.context.model.layers, Parts::NONE);
    Some((draft, warnings.filter_map(|warning| warning.difference).collect()))
}

/// Whether they end in the same bracket, whatever that tests.
fn end_alike(a: &Block, b: &Block) -> bool {
    a.end == b.end
        || a.end.test().is_some()
            && std::mem::discriminant(&a.end) == std::mem::discriminant(&b.end)
}
