//! What a link holds for each machine.
//!
//! The fields are texts as they were typed, so that a link restores even work that does not parse
//! yet. An empty one stands for the machine's default. Their names are part of the format.

use serde::{Deserialize, Serialize};

/// The work on one machine.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    /// `#cubically/…`
    Cubically(Cubically),
    /// `#twotime/…`
    TwoTime(TwoTime),
    /// `#slide/…`
    Slide(Slide),
}

/// A Cubically program, and how it starts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Cubically {
    /// The program.
    pub code: String,
    /// What it reads.
    pub input: String,
    /// The side of the cube.
    pub size: String,
    /// The net from which it starts.
    pub cube: String,
    /// The seed of its random choices.
    pub seed: String,
    /// The most steps that it may take.
    pub max_steps: String,
    /// Where the debugger stops, counted in characters from the start of the code.
    pub breakpoints: Vec<u32>,
    /// The text in the golf box.
    pub golf: String,
    /// Whether the code for that text may print one more newline after it.
    pub golf_newline: bool,
    /// What the golf box works from: `cases`, or the `program`, which it shrinks or compiles. The
    /// default is its text.
    pub golf_goal: String,
    /// The cases that the program must pass, as a list or as TOML.
    pub cases: String,
    /// Whether an output may have one more newline at its end: `optional` or `exact`. The default
    /// is what the cases say.
    pub trailing_newline: String,
    /// Whether a case passes even if the C interpreter would run it differently.
    pub allow_differences: bool,
    /// Whether the code is a template.
    pub template: bool,
    /// A program in the subset of Python.
    pub python: String,
    /// Whether the Python is what is edited, run and golfed, in place of the code.
    pub shows_python: bool,
    /// The shortest Cubically that a search has found for the Python.
    pub compiled: String,
}

/// A two-time program, a run of it, and a puzzle.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct TwoTime {
    /// The x half.
    pub x: String,
    /// The y half.
    pub y: String,
    /// The starting tape.
    pub tape: String,
    /// The moment at which the run stops and the cases are judged.
    pub at: String,
    /// The moment whose actions are lit.
    pub explain: String,
    /// The puzzle's cases, one a line.
    pub cases: String,
    /// The values of the names in a family of cases, such as `n=0..2 m=1..3`.
    pub values: String,
    /// Further values, which the search does not see but its solutions are tried on.
    pub also: String,
    /// The longest program that a search tries.
    pub max_length: String,
}

/// A board, the shoves made on it, and the blocks that spell it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Slide {
    /// The board before the moves, in lines of `T` and `E`.
    pub board: String,
    /// The moves, between commas.
    pub moves: String,
    /// The name of a shipped pair of blocks, or [`Slide::OWN_BLOCKS`].
    pub blocks: String,
    /// The user's own block for a tile.
    pub tile: String,
    /// The user's own block for an empty cell.
    pub empty: String,
    /// The width to which those two are padded.
    pub width: String,
    /// Whether the program has no newline after its last line.
    pub no_last_newline: bool,
}

impl Slide {
    /// The value of [`Slide::blocks`] that chooses [`Slide::tile`] and [`Slide::empty`].
    pub const OWN_BLOCKS: &str = "own";
    /// The longest side of a board that the playground shows.
    pub const MAX_SIDE: usize = 64;
}
