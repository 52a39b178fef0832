//! Chooses where a program is mutated, and how.

use std::ops::Range;

use super::dice::Dice;
use super::distance::Mistakes;
use super::edits::{Editor, HOLE};
use super::literals::Tuner;
use crate::target::syntax::boundary_from;

/// Edits to a longer program than this are kept near each other, within this many tokens.
const FOCUS: usize = 32;
/// The percentage of mutations that choose a constant, and of edits that another follows.
const TUNINGS: usize = 12;
const FURTHER_EDITS: usize = 30;

pub(super) struct Mutator<'a> {
    pub(super) editor: &'a Editor,
    tuner: Tuner<'a>,
    /// How many holes the programs have. If there are any, only they are edited.
    pub(super) holes: usize,
    /// The outline of a template, which no mutation may change.
    outline: Option<Vec<(u8, i32)>>,
    part: Vec<u8>,
}

impl<'a> Mutator<'a> {
    pub(super) fn new(editor: &'a Editor, tuner: Tuner<'a>) -> Mutator<'a> {
        Mutator { editor, tuner, holes: 0, outline: None, part: Vec::new() }
    }

    /// The same, for programs that must go on doing what this one does outside its holes.
    pub(super) fn keeping(mut self, template: Option<&[u8]>) -> Mutator<'a> {
        self.outline = template.map(|code| self.tuner.outline(code));
        self
    }

    /// Makes `mutant` a changed copy of `code`, which makes these mistakes.
    #[inline]
    pub(super) fn mutate(
        &mut self,
        code: &[u8],
        mistakes: &Mistakes,
        mutant: &mut Vec<u8>,
        dice: &mut Dice,
    ) -> Option<()> {
        mutant.clear();
        mutant.extend_from_slice(code);
        if dice.chance(TUNINGS) {
            self.tuner.tune(mutant, mistakes, dice)?;
        } else if self.holes == 0 && code.len() <= FOCUS {
            edit(self.editor, mutant, dice);
        } else {
            let range = if self.holes > 0 {
                hole(code, dice.below(self.holes))?
            } else {
                focus(code, dice)
            };
            self.part.clear();
            self.part.extend_from_slice(&code[range.clone()]);
            edit(self.editor, &mut self.part, dice);
            mutant.splice(range, self.part.iter().copied());
        }
        self.outline
            .as_ref()
            .is_none_or(|outline| self.tuner.outline(mutant) == *outline)
            .then_some(())
    }
}

#[inline]
fn edit(editor: &Editor, code: &mut Vec<u8>, dice: &mut Dice) {
    editor.edit(code, dice);
    while dice.chance(FURTHER_EDITS) {
        editor.edit(code, dice);
    }
}

/// What stands in the hole with this number.
fn hole(code: &[u8], number: usize) -> Option<Range<usize>> {
    let start = memchr::memchr_iter(HOLE[0], code).nth(number)? + 1;
    Some(start..start + memchr::memchr(HOLE[1], &code[start..])?)
}

fn focus(code: &[u8], dice: &mut Dice) -> Range<usize> {
    let end = dice.below(code.len() + FOCUS);
    boundary_from(code, end.saturating_sub(FOCUS))..boundary_from(code, end)
}

/// `code` without the marks of its holes, in `plain` if it has any.
#[inline]
pub(super) fn without_marks<'a>(code: &'a [u8], plain: &'a mut Vec<u8>) -> &'a [u8] {
    if !code.contains(&HOLE[0]) {
        return code;
    }
    plain.clear();
    plain.extend(code.iter().filter(|token| !HOLE.contains(token)));
    plain
}
