//! Commands as the blocks of a control-flow graph, with the analyses and the passes that rewrite
//! them. Literals are still literals here.

mod brackets;
pub(super) mod constants;
pub(super) mod expand;
pub(super) mod flatten;
pub(super) mod flow;
pub(super) mod liveness;
pub(super) mod ranges;
pub(super) mod share;
pub(super) mod shortcuts;
pub(super) mod simplify;

use oddball_cubically::language::{Effect, Parts};
use oddball_cubically_ir::commands::{Operation, Span, Test};
use oddball_cubically_ir::range::Range;

/// An operation in a block. None is a subtraction of a literal, a hole or an assumption.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Item {
    pub(super) operation: Operation,
    /// What the notepad lies in before it. That is only kept true if it [reads](ranges::reads) it.
    pub(super) notepad: Range,
    pub(super) span: Span,
}

impl Item {
    pub(super) fn new(operation: Operation, span: Span) -> Item {
        Item { operation, notepad: Range::ALL, span }
    }

    pub(super) fn is_text(&self) -> bool {
        matches!(self.operation, Operation::Text(_))
    }

    pub(super) fn is_literal(&self) -> bool {
        matches!(self.operation, Operation::Text(_) | Operation::Literal(..))
    }

    pub(super) fn touches_cube(&self) -> bool {
        let Effect { reads, writes } = self.operation.effect();
        (reads | writes).meets(Parts::CUBE)
    }
}

/// What ends a block. Every jump lands at the start of one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) enum Control {
    /// The next block follows, or the program ends.
    #[default]
    Next,
    Skip(Test),
    EndSkip,
    OpenLoop(Test),
    CloseLoop(Test),
    OpenRepeat,
    CloseRepeat(u32),
    Define,
    Call(u32),
    Return,
    Stop(Test),
}

impl Control {
    fn test_mut(&mut self) -> Option<&mut Test> {
        match self {
            Control::Skip(test) | Control::Stop(test) => Some(test),
            Control::OpenLoop(test) | Control::CloseLoop(test) => Some(test),
            _ => None,
        }
    }

    pub(super) fn test(&self) -> Option<&Test> {
        match self {
            Control::Skip(test) | Control::Stop(test) => Some(test),
            Control::OpenLoop(test) | Control::CloseLoop(test) => Some(test),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Block {
    pub(super) items: Vec<Item>,
    pub(super) end: Control,
    /// Where its end came from.
    pub(super) span: Span,
}

impl Block {
    fn ending(end: Control) -> Block {
        Block { end, ..Block::default() }
    }

    fn of(item: Item) -> Block {
        Block { items: vec![item], ..Block::default() }
    }

    fn is_silent(&self) -> bool {
        self.items.iter().all(|item| item.operation.is_silent())
    }
}

/// One version of a program, which prints what the commands do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Draft {
    /// The last ends with [`Control::Next`].
    pub(super) blocks: Vec<Block>,
    /// The variables that nothing uses.
    pub(super) spare: Parts,
    /// The variables that the program uses, which may be borrowed while they are dead.
    pub(super) own: Parts,
    /// The variables that keep bytes for the texts.
    pub(super) shared: Parts,
    /// How many blocks at the start are functions that print phrases for the texts.
    pub(super) phrase_blocks: usize,
    /// Whether `s` watches the cube, so that an extra turn could end the program.
    pub(super) is_watched: bool,
}

impl Draft {
    pub(super) fn items(&self) -> impl Iterator<Item = &Item> {
        self.blocks.iter().flat_map(|block| &block.items)
    }

    /// Whether its texts share functions or variables.
    pub(super) fn shares(&self) -> bool {
        self.phrase_blocks > 0 || self.shared != Parts::NONE
    }

    /// Whether the program turns or reads the cube itself, so that the compiler cannot choose it.
    pub(super) fn uses_cube(&self) -> bool {
        let mut tests = self.blocks.iter().filter_map(|block| block.end.test());
        self.items().any(Item::touches_cube) || tests.any(|test| test.reads().meets(Parts::CUBE))
    }

    /// Makes spare variables the program's own.
    fn claim(&mut self, variables: Parts) {
        (self.spare, self.own) = (self.spare - variables, self.own | variables);
    }
}

/// Merges each block that simply runs on with the next.
fn merge_blocks(blocks: &mut Vec<Block>) {
    blocks.dedup_by(|later, earlier| {
        let runs_on = earlier.end == Control::Next;
        if runs_on {
            earlier.items.append(&mut later.items);
            (earlier.end, earlier.span) = (std::mem::take(&mut later.end), later.span.clone());
        }
        runs_on
    });
}
