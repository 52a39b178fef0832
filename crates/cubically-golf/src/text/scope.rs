//! What a walk through the text is given, and the long steps that it can take.

use std::ops::Range;

use super::functions::Functions;
use super::variables::Variables;
use crate::target::beam::Node;
use crate::target::context::Context;
use crate::target::runs::Run;
use crate::target::state::State;
use crate::text::round::{Progression, Round};

/// What the code for a text can draw on.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub(super) context: &'a Context,
    pub(super) text: &'a [u8],
    pub(super) variables: &'a Variables,
    pub(super) functions: &'a Functions,
}

/// A part of the text, to be printed by the main code, a function or a round of a repeat.
pub(super) struct Section {
    pub(super) place: Range<usize>,
    /// The runs that overlap it, in order.
    pub(super) runs: Vec<Run>,
    /// What a counter must print, in a round of a progression.
    pub(super) progressions: Vec<Progression>,
    /// The variables that its repeats may count in. Only the main code has any, so none is shared.
    pub(super) counters: Vec<u8>,
    /// Whether its home is the cube that the functions need.
    pub(super) may_call: bool,
    /// From this place on, the cube need not come home.
    pub(super) free_from: usize,
}

impl Section {
    /// A section that must end at home.
    pub(super) fn new(place: Range<usize>, runs: Vec<Run>) -> Section {
        Section {
            place,
            runs,
            progressions: Vec::new(),
            counters: Vec::new(),
            may_call: true,
            free_from: usize::MAX,
        }
    }
}

/// A run, as a walk meets it at one place.
pub(super) struct Repeat<'a> {
    pub(super) scope: &'a Scope<'a>,
    /// What holds the repeat.
    pub(super) outer: &'a Section,
    pub(super) run: Run,
    pub(super) round: Round,
    /// The runs that may lie in its first round.
    pub(super) inner_runs: Vec<Run>,
}

/// A call or a repeat: code that goes from a node of the frontier to a later place in the text.
pub(super) struct LongStep {
    /// The node after the code, but still with its old `code_id`.
    pub(super) node: Node,
    pub(super) code: Vec<u8>,
    pub(super) to: usize,
}

impl LongStep {
    pub(super) fn new(from: &Node, state: State, code: Vec<u8>, to: usize) -> LongStep {
        LongStep { node: Node { state, cost: from.cost + code.len() as u32, ..*from }, code, to }
    }
}
