//! A nest of loops as a control-flow graph, which is all that the native back end knows of a program.

use crate::cube::packed::Packed;
use crate::engine::state::Locations;
use crate::vm::blocks::{Op, Test};
use crate::vm::meter::Cost;
use crate::vm::registers::Register;

/// Code that is entered at its first node.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Region {
    /// A jump to an index beyond them leaves the region.
    pub nodes: Vec<Node>,
    /// Where the cube's locations come from.
    pub cube: CubeForm,
}

/// A block, with the loops and calls that are open at it settled.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Node {
    /// What it does.
    pub ops: Vec<Op>,
    /// What is charged after them, apart from the steps under guards.
    pub cost: Cost,
    /// Where it leads.
    pub jump: Jump,
}

/// The way out of a [`Node`]. Every cycle has a `Repeat` or a `Count` in it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each variant describes its fields")]
pub enum Jump {
    /// Always to this node.
    To(u32),
    /// To `then` if the test holds.
    Branch { test: Test, then: u32, otherwise: u32 },
    /// To `body` if both conditions hold. If the meter is overdrawn, the region is left there.
    Repeat { conditions: [Locations; 2], body: u32, after: u32 },
    /// The node is a round of a loop that counts the notepad to 0. In every further round, each of
    /// these registers gains what its source has gained in this one. If the rounds do not end
    /// within the spare steps, or are hard to count, the region is left at this node.
    Count { sources: Vec<(Register, Register)>, after: u32 },
}

/// How a region knows the cube.
#[derive(Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each variant describes its fields")]
pub enum CubeForm {
    /// By the registers. Only actions turn it.
    Registers,
    /// By the stickers in the context, which the code turns. The registers for it are out of date.
    Stickers { solved: Packed },
    /// It is always the same at the start of each node, so turns cost nothing and sums are constants.
    Known { at_nodes: Vec<Packed>, solved: Packed },
}

impl Jump {
    pub(super) fn targets(&mut self) -> impl Iterator<Item = &mut u32> {
        let (first, second) = match self {
            Jump::To(only) | Jump::Count { after: only, .. } => (only, None),
            Jump::Branch { then, otherwise, .. } => (then, Some(otherwise)),
            Jump::Repeat { body, after, .. } => (body, Some(after)),
        };
        std::iter::once(first).chain(second)
    }
}

impl Region {
    /// The time that it takes to compile grows with this.
    pub(super) fn size(&self) -> u64 {
        self.nodes.iter().map(|node| 1 + node.ops.len() as u64).sum()
    }
}

/// A cube after these operations, none of which may be a turn by a value.
pub(super) fn turned(cube: Packed, ops: &[Op]) -> Packed {
    ops.iter().fold(cube, |cube, op| match op {
        Op::Permute(permutation) => cube.permuted(permutation),
        _ => cube,
    })
}
