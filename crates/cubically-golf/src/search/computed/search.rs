//! Enters each template that computes a text in the race.

use oddball_cubically::language::token;
use oddball_cubically_ir::commands::Variable;

use super::drafts::drafts;
use super::write::{Setting, Source};
use crate::race::{Entrant, Share};
use crate::search::compile;
use crate::spec::Spec;
use crate::spec::judge::Judge;
use crate::target::cost::BYTE;
use crate::target::start::Start;

const NAMES: compile::Names = ["compute", "compute-with-phrases"];
/// Noticing gets less than a rival that spells the text out, since most texts have no structure.
const NOTICING_SHARE: u64 = 8;
/// A node of a template's beam costs about this many times the work of a node of a text's. So from
/// the width that is a moment's work on, a template's grows that much more slowly.
const COST_OF_NODE: usize = 64;
const CHEAP_WIDTH: usize = 32;

/// Looks for structure in a text, and enters each template for it as soon as that is written.
pub(crate) fn entrant<'a>(
    Spec { start, max_steps, .. }: &'a Spec,
    text: &'a [u8],
    width: usize,
    judge: &'a Judge,
) -> Entrant<'a> {
    let width = width.min(CHEAP_WIDTH + width / COST_OF_NODE);
    Entrant::new("notice", Share::Fixed(NOTICING_SHARE), judge, async move |mut handle| {
        let gate = handle.gate();
        let found = |source: Source| {
            let estimate = (source.shared_price() / BYTE) as usize;
            gate.enter(compile::rival(source.commands, estimate, NAMES, width, judge));
        };
        drafts(text, &setting(start, *max_steps), &found, &mut handle.meter).await;
    })
}

pub(super) fn setting(start: &Start, max_steps: u64) -> Setting {
    let names = start
        .free_variables
        .iter()
        .filter_map(|&name| Variable::new((name - token::FIRST_VARIABLE).into()));
    Setting {
        names: names.collect(),
        max_steps,
        untouched: Some(start.memory.notepad),
        keeps_notepad: std::array::from_fn(|byte| {
            start.context.model.prints_without_notepad(byte as u8)
        }),
    }
}
