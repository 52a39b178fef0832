//! What the engines share with another interpreter, such as the golfer's, so that the two agree.

pub use crate::cube::geometry::permutation;
pub use crate::cube::small::SmallCube;
pub use crate::engine::counting::{Cells, NOTEPAD_CELL, Recurrence, Round};
pub use crate::engine::io::{Integer, is_space};
pub use crate::engine::random::Random;
