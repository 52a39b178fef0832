//! One way to write the program so far, with the cubes that it has chosen for the join points to come.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::step::Place;
use crate::codegen::position::Position;
use crate::target::code_tree::CodeId;
use crate::target::state::State;

#[derive(Clone)]
pub(super) struct Node {
    /// The notepad and the open command. Its cells are those of `position`.
    pub(super) state: State,
    /// `None` where the cube is not known.
    pub(super) position: Option<Position>,
    /// The join points that later steps name.
    pub(super) joins: Arc<[(usize, Position)]>,
    pub(super) cost: u32,
    pub(super) rank: i32,
    pub(super) code: CodeId,
}

impl Node {
    pub(super) fn find(&self, place: Place) -> Position {
        match place {
            Place::Fixed(position) => position,
            Place::Join(join) => {
                let chosen = self.joins.iter().rfind(|(other, _)| *other == join);
                chosen.expect("a join is chosen before it is named").1
            }
        }
    }

    /// Gives a join point the cube that the node has now.
    pub(super) fn choose(&mut self, join: usize) {
        let position = self.position.expect("the cube is known where it is chosen");
        self.joins = self.joins.iter().copied().chain([(join, position)]).collect();
    }

    pub(super) fn place_at(&mut self, position: Option<Position>) {
        self.position = position;
        self.state.cells = position.map_or(self.state.cells, |position| position.cells);
    }

    /// Two nodes with the same key have the same future.
    pub(super) fn key(&self) -> u64 {
        let mix =
            |key, (_, position): &(usize, Position)| FxBuildHasher.hash_one((key, position.cells));
        self.joins.iter().fold(self.state.fingerprint(0), mix)
    }
}
