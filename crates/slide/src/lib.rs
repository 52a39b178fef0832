//! The sliding puzzle made of code: boards, shoves, and programs that shove themselves.
//!
//! A [`Board`] is a grid of tiles and empty cells, and a shove sends every tile as far as it can go
//! in one [`Direction`]. A pair of [`Blocks`] spells a board as the text of a program.
//!
//! ```
//! use oddball_slide::{Blocks, Board, Direction};
//!
//! let mut board: Board = "TTT\nTET\nEET".parse()?;
//! board.shove(Direction::Down);
//! assert_eq!(board.to_string(), "EET\nTET\nTTT\n");
//!
//! let blocks = Blocks::parse("[]", "..", None)?;
//! let program = blocks.build(&board);
//! assert_eq!(program, "....[]\n[]..[]\n[][][]\n");
//! assert_eq!(blocks.read(&program)?, board);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A `Board` holds every cell. For boards of any size there is [`stream`]. [`Solution`] has
//! blocks that work in real languages, and [`picture`] draws boards.

mod blocks;
mod board;
mod chunk;
mod error;
mod kernels;
mod moves;
mod orbit;
pub mod picture;
mod profile;
mod read;
mod shipped;
pub mod stream;
mod write;

pub use blocks::{Blocks, BlocksError};
pub use board::Board;
pub use error::Error;
pub use moves::{Direction, parse_moves};
pub use read::Ambiguity;
pub use shipped::Solution;

/// The most cells that a board may have on a side.
pub const MAX_SIDE: usize = 1 << 24;

// Inside the crate a row is a slice of these two letters, so that a plain board is written as it is.
const TILE: u8 = b'T';
const EMPTY: u8 = b'E';
