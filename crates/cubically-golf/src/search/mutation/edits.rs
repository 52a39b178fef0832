//! Random changes to code, which know its syntax but not what it does.

use std::ops::Range;

use oddball_cubically::language::token::FIRST_VARIABLE;

use super::dice::{Dice, weighted};
use super::vocabulary::Vocabulary;
use crate::target::syntax::{self, boundary_from, command_at};

#[derive(Clone, Copy)]
enum Edit {
    Insert,
    InsertTwo,
    /// Inserts a read with a command that uses what was read, as neither does much alone.
    ReadAndUse,
    Replace,
    ReplaceRun,
    Rename,
    ChangeArgument,
    AddArgument,
    DeleteToken,
    Delete,
    Move,
    Copy,
    Loop,
    Block,
    Repeat,
    Unwrap,
}

/// Insertions and deletions are about as common, so that idle code neither piles up nor dies out.
const WEIGHTS: [(Edit, usize); 16] = [
    (Edit::Insert, 32),
    (Edit::InsertTwo, 12),
    (Edit::ReadAndUse, 6),
    (Edit::Replace, 22),
    (Edit::ReplaceRun, 14),
    (Edit::Rename, 16),
    (Edit::ChangeArgument, 16),
    (Edit::AddArgument, 6),
    (Edit::DeleteToken, 16),
    (Edit::Delete, 14),
    (Edit::Move, 18),
    (Edit::Copy, 3),
    (Edit::Loop, 8),
    (Edit::Block, 2),
    (Edit::Repeat, 1),
    (Edit::Unwrap, 4),
];
const USES_OF_INPUT: [&[u8]; 10] =
    [b":", b":", b"+7", b"+7", b"*7", b"*7", b"-", b"/", b"_", b"@7"];
/// The percentage of variables that are taken from the code.
const REUSED_VARIABLES: usize = 80;
/// The marks at the start and the end of a hole. They are outside the code page.
pub(super) const HOLE: [u8; 2] = [0xF2, 0xF3];
/// The most tokens that an edit moves, copies or replaces, to the end of the last command.
const MAX_RUN: usize = 4;

pub(super) struct Editor {
    pub(super) vocabulary: Vocabulary,
    edits: Vec<Edit>,
}

impl Editor {
    pub(super) fn new(vocabulary: Vocabulary) -> Editor {
        Editor { vocabulary, edits: weighted(WEIGHTS) }
    }

    /// Makes one change, which may come to nothing.
    pub(super) fn edit(&self, code: &mut Vec<u8>, dice: &mut Dice) {
        let edit = if code.is_empty() { Edit::Insert } else { dice.pick(&self.edits) };
        let at = dice.below(code.len());
        match edit {
            Edit::Insert => self.insert(place(code, dice), 1, code, dice),
            Edit::InsertTwo => self.insert(place(code, dice), 2, code, dice),
            Edit::ReadAndUse => {
                let at = place(code, dice);
                insert(dice.pick(&USES_OF_INPUT), at, code);
                code.insert(at, dice.pick(&self.vocabulary.reads));
            }
            Edit::Replace => self.insert(remove(command_at(code, at), code), 1, code, dice),
            Edit::ReplaceRun => {
                self.insert(remove(run(code, dice), code), dice.below(3), code, dice);
            }
            Edit::Rename => {
                let start = command_at(code, at).start;
                code[start] = self.vocabulary.command(dice);
            }
            Edit::ChangeArgument | Edit::AddArgument => {
                let command = code[command_at(code, at).start];
                let Some(argument) = self.vocabulary.some_argument(command, dice) else { return };
                let argument = in_use(argument, code, dice);
                match edit {
                    Edit::ChangeArgument if syntax::is_argument(code[at]) => code[at] = argument,
                    _ => code.insert(at + 1, argument),
                }
            }
            Edit::DeleteToken => drop(code.remove(at)),
            Edit::Delete => drop(remove(command_at(code, at), code)),
            Edit::Move => {
                let (moved, to) = (run(code, dice), place(code, dice));
                move_to(code, moved, to);
            }
            Edit::Copy => {
                let (copied, to, end) = (run(code, dice), place(code, dice), code.len());
                code.extend_from_within(copied);
                let copy = end..code.len();
                move_to(code, copy, to);
            }
            Edit::Loop => self.wrap(b"(", b')', code, dice),
            Edit::Block => self.wrap(dice.pick(&[b"?{", b"!{"]), b'}', code, dice),
            Edit::Repeat => self.wrap(b"[", b']', code, dice),
            Edit::Unwrap => unwrap(at, code),
        }
    }

    /// Inserts this many new commands.
    pub(super) fn insert(&self, mut at: usize, count: usize, code: &mut Vec<u8>, dice: &mut Dice) {
        for _ in 0..count {
            at = self.write(self.vocabulary.command(dice), at, code, dice);
        }
    }

    /// Inserts a command, perhaps with an argument, and gives the place after it.
    pub(super) fn write(
        &self,
        command: u8,
        at: usize,
        code: &mut Vec<u8>,
        dice: &mut Dice,
    ) -> usize {
        code.insert(at, command);
        let Some(argument) = self.vocabulary.argument(command, dice) else { return at + 1 };
        let argument = in_use(argument, code, dice);
        code.insert(at + 1, argument);
        at + 2
    }

    fn wrap(&self, open: &[u8], close: u8, code: &mut Vec<u8>, dice: &mut Dice) {
        let Range { start, end } = stretch(code, dice);
        self.write(close, end, code, dice);
        insert(open, start, code);
    }
}

/// `argument` or, if that is a variable, more often one that the code already has.
#[inline]
fn in_use(argument: u8, code: &[u8], dice: &mut Dice) -> u8 {
    let is_variable = |token: &u8| (FIRST_VARIABLE..HOLE[0]).contains(token);
    if !is_variable(&argument) || !dice.chance(REUSED_VARIABLES) {
        return argument;
    }
    let (before, after) = code.split_at(dice.below(code.len()));
    after.iter().chain(before).copied().find(is_variable).unwrap_or(argument)
}

/// A place between two commands, or at either end.
#[inline]
pub(super) fn place(code: &[u8], dice: &mut Dice) -> usize {
    boundary_from(code, dice.below(code.len() + 1))
}

/// Any number of whole commands.
pub(super) fn stretch(code: &[u8], dice: &mut Dice) -> Range<usize> {
    let (one, other) = (place(code, dice), place(code, dice));
    one.min(other)..one.max(other)
}

/// A few whole commands of code that is not empty.
fn run(code: &[u8], dice: &mut Dice) -> Range<usize> {
    let start = command_at(code, dice.below(code.len())).start;
    start..boundary_from(code, start + 1 + dice.below(MAX_RUN))
}

/// Removes tokens, and gives their place.
#[inline]
fn remove(range: Range<usize>, code: &mut Vec<u8>) -> usize {
    code.drain(range.clone());
    range.start
}

pub(super) fn insert(tokens: &[u8], at: usize, code: &mut Vec<u8>) {
    code.extend_from_slice(tokens);
    code[at..].rotate_right(tokens.len());
}

fn move_to(code: &mut [u8], moved: Range<usize>, to: usize) {
    if to <= moved.start {
        code[to..moved.end].rotate_right(moved.len());
    } else if to >= moved.end {
        code[moved.start..to].rotate_left(moved.len());
    }
}

/// Removes the first pair of brackets from `at` on, or else the first of all.
fn unwrap(at: usize, code: &mut Vec<u8>) {
    let pair = |open| Some((open, syntax::closing(code, open)?));
    if let Some((open, close)) = (at..code.len()).chain(0..at).find_map(pair) {
        remove(command_at(code, close), code);
        remove(command_at(code, open), code);
    }
}
