//! How a run starts, and where it stands.

use crate::cube::Cube;
use crate::memory::Memory;

/// How face turns are echoed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Echo {
    /// Not at all.
    #[default]
    Off,
    /// As after `p`.
    Plain,
    /// As after `P`.
    Pretty,
}

/// How a run starts. The default is a solved 3×3×3 cube, seed 0 and no limit.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The memory at the start.
    pub memory: Memory,
    /// Decides the choices of `↫` and `↬`, in the same way in every release.
    pub seed: u64,
    /// Taking more steps than this is a fault. A step is a command with all its arguments.
    pub max_steps: Option<u64>,
    /// Whether turns are echoed from the start.
    pub echo: Echo,
    /// Whether to start as if after `s`.
    pub stop_when_solved: bool,
}

impl Options {
    /// The defaults, on another cube.
    pub fn new(cube: Cube) -> Options {
        Options { memory: Memory::new(cube), ..Options::default() }
    }
}

/// Where a run stands once its budget is spent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Status {
    /// There is more to run.
    Paused,
    /// The program has reached its end, or stopped itself.
    Finished,
}
