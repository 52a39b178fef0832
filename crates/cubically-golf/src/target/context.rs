//! What stays the same throughout a search.

use oddball_cubically::Cube;

use crate::target::bare::BareTables;
use crate::target::cube::{Cells, CubeModel};

pub(crate) struct Context {
    pub(crate) model: CubeModel,
    pub(crate) bare: BareTables,
    /// Settles ties.
    pub(crate) seed: u64,
}

impl Context {
    /// The context for code that starts on `cube` with `input` at location 7, and that cube's cells.
    pub(crate) fn new(cube: &Cube, input: i32, may_turn: bool, seed: u64) -> (Context, Cells) {
        let (model, cells) = CubeModel::new(cube, input, may_turn, oddball_simd::level());
        (Context { model, bare: BareTables::new(input), seed }, cells)
    }

    /// The same context with another value at location 7.
    pub(crate) fn with_input(&self, input: i32) -> Context {
        let mut model = self.model.clone();
        model.input = input;
        Context { model, bare: BareTables::new(input), seed: self.seed }
    }
}
