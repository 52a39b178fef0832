//! What the translator tells the passes.

use std::collections::{HashMap, HashSet};

use oddball_cubically_ir::statements::{ArrayId, Block, Label, VariableId};

/// What later passes need to know, beside the statements.
#[derive(Default)]
pub(crate) struct Notes {
    /// What to put in place of the empty labelled block with each label.
    pub holes: HashMap<Label, Block>,
    /// The empty labelled blocks that mark where an array starts out empty.
    pub starts: HashMap<Label, ArrayId>,
    /// The arrays that something other than an append changes.
    pub rewritten: HashSet<ArrayId>,
    /// Whether a character beyond ASCII can come about.
    pub beyond_ascii: bool,
    /// Variables given a character on which only ASCII's rules are applied.
    pub ascii_only: HashSet<VariableId>,
    /// The first value of each running `max` or `min`, and the variables that get its items.
    pub extremes: HashMap<VariableId, Vec<VariableId>>,
}
