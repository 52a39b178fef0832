//! The boards and moves on which a pair is tried.

use std::fmt;
use std::str::FromStr;

use oddball_slide::Direction::{Down, Left, Right, Up};
use oddball_slide::{Board, Direction, MAX_SIDE};

/// The work doubles with each cell, and this is about 300,000 runs.
const MAX_EXHAUSTIVE_CELLS: usize = 16;

/// Past the sizes at which byte-sized counters and buffers of 1,000 or 1,024 cells give out.
const LARGE: [(usize, usize); 7] =
    [(7, 5), (5, 7), (300, 2), (2, 300), (33, 31), (1100, 1), (1, 1100)];
/// The side up to which the challenge allows a program no limit of its own.
const FULL_SIDE: usize = 65_536;
/// A board of that size both ways would take hundreds of gigabytes, so each way is tried by itself.
const FULL_LENGTH: [(usize, usize); 2] = [(FULL_SIDE, 2), (2, FULL_SIDE)];
/// Our own boards are left out if the blocks are so large that a program would be longer than this.
pub(super) const MAX_PROGRAM_BYTES: usize = 64 << 20;
/// The same for a board that the user names. The judge holds a few copies of each program.
const MAX_NAMED_PROGRAM_BYTES: usize = 512 << 20;

/// One chain starts on each axis, and between them every move follows every other.
const CHAINS: [[Direction; 9]; 2] = [
    [Right, Down, Left, Up, Up, Down, Down, Right, Right],
    [Up, Left, Left, Right, Left, Down, Up, Right, Up],
];

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Size {
    pub(super) width: usize,
    pub(super) height: usize,
}

impl Size {
    pub(super) fn of(board: &Board) -> Size {
        Size { width: board.width(), height: board.height() }
    }

    pub(super) fn cells(self) -> usize {
        self.width.saturating_mul(self.height)
    }

    /// Reads a size up to which every board is to be tried.
    pub(super) fn parse_exhaustive(text: &str) -> Result<Size, String> {
        let size: Size = text.parse()?;
        if size.cells() > MAX_EXHAUSTIVE_CELLS {
            return Err(format!(
                "the limit is {MAX_EXHAUSTIVE_CELLS} cells, since each one doubles the boards to try"
            ));
        }
        Ok(size)
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Size, String> {
        let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
        let size = text
            .split_once(['x', 'X', '×'])
            .and_then(|(width, height)| Some(Size { width: side(width)?, height: side(height)? }))
            .ok_or("expected a width and a height, such as 3x2")?;
        if size.width.max(size.height) > MAX_SIDE {
            return Err(format!("the limit is {MAX_SIDE} cells a side"));
        }
        Ok(size)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", self.width, self.height)
    }
}

/// A board's program, run once for each move, each time on what the last run wrote.
#[derive(Clone)]
pub(super) struct Trial {
    pub(super) board: Board,
    pub(super) moves: Vec<Direction>,
    /// Whether the board is so large that a slow toolchain may run out of time on it.
    pub(super) may_time_out: bool,
}

pub(super) struct Plan {
    /// Every board up to this size is tried.
    pub(super) up_to: Size,
    /// The larger sizes, of which a few boards are tried.
    pub(super) sampled: Vec<Size>,
    /// Those that would have been, if their programs were not so long.
    pub(super) left_out: Vec<Size>,
    /// With the smallest boards first.
    pub(super) trials: Vec<Trial>,
}

impl Plan {
    /// `named` are the user's own sizes.
    pub(super) fn new(up_to: Size, named: &[Size], block_area: usize) -> Result<Plan, String> {
        let bytes = |size: &Size| size.cells().saturating_mul(block_area);
        if let Some(size) = named.iter().find(|size| bytes(size) > MAX_NAMED_PROGRAM_BYTES) {
            let limit = MAX_NAMED_PROGRAM_BYTES >> 20;
            return Err(format!("the program for a {size} board is over the limit of {limit} MiB"));
        }
        let size = |(width, height)| Size { width, height };
        let ours = LARGE.into_iter().chain(FULL_LENGTH).map(size).filter(|it| !named.contains(it));
        let (mut sampled, left_out): (Vec<_>, _) =
            ours.partition(|size| bytes(size) <= MAX_PROGRAM_BYTES);
        for &size in named {
            if !sampled.contains(&size) {
                sampled.push(size);
            }
        }
        sampled.sort_by_key(|size| size.cells());

        let trial = |board, moves: &[_]| Trial { board, moves: moves.into(), may_time_out: false };
        let in_each_direction = |board: Board| Direction::ALL.map(|it| trial(board.clone(), &[it]));
        let mut trials: Vec<_> = every_board(up_to).flat_map(in_each_direction).collect();
        let ordinary_cells = LARGE.map(|it| size(it).cells()).into_iter().max().unwrap_or(0);
        for &size in &sampled {
            let may_time_out = size.cells() > ordinary_cells;
            trials.extend(Direction::ALL.map(|only| {
                let board = match may_time_out {
                    true => with_extreme_counts(size, only),
                    false => scattered(size.width, size.height),
                };
                Trial { may_time_out, ..trial(board, &[only]) }
            }));
        }
        trials.extend(CHAINS.map(|moves| trial(scattered(5, 4), &moves)));
        trials.sort_by_key(|trial| Size::of(&trial.board).cells());
        Ok(Plan { up_to, sampled, left_out, trials })
    }
}

fn every_board(up_to: Size) -> impl Iterator<Item = Board> {
    let sizes = (1..=up_to.height).flat_map(move |h| (1..=up_to.width).map(move |w| (w, h)));
    sizes.flat_map(|(width, height)| {
        (0..1u32 << (width * height))
            .map(move |bits| Board::from_fn(width, height, |x, y| bits >> (y * width + x) & 1 == 1))
    })
}

/// A scattered board whose first long line is all tiles or all empty, to fill any counter. It is
/// whichever of those a shove in `direction` disturbs.
fn with_extreme_counts(Size { width, height }: Size, direction: Direction) -> Board {
    let rest = scattered(width, height);
    Board::from_fn(width, height, |column, row| {
        let line = if width >= height { row } else { column };
        match line == 0 && width.min(height) > 1 {
            true => matches!(direction, Down | Right),
            false => rest.is_tile(column, row),
        }
    })
}

/// A board that looks random but is the same every time. A thin one is mostly tiles, so that the
/// count along it is nearly its length.
fn scattered(width: usize, height: usize) -> Board {
    let percent = if width.min(height) <= 2 { 95 } else { 50 };
    let mut state = (width * 1009 + height) as u64;
    Board::from_fn(width, height, |_, _| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) % 100 < percent
    })
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn the_plan_has_every_small_board_in_every_direction() {
        let trials = Plan::new("3x2".parse().unwrap(), &[], 100).unwrap().trials;
        let small = trials.iter().filter(|t| t.board.width() <= 3 && t.board.height() <= 2);
        let distinct: HashSet<_> = small.map(|trial| (&trial.board, &trial.moves)).collect();
        assert_eq!(distinct.len(), 4 * (2 + 4 + 8 + 4 + 16 + 64));
    }

    #[test]
    fn the_chains_have_every_move_after_every_other() {
        let pairs: HashSet<_> = CHAINS.iter().flat_map(|chain| chain.windows(2)).collect();
        assert_eq!(pairs.len(), 16);
    }

    #[test]
    fn every_large_board_moves_along_its_long_sides() {
        let plan = Plan::new(Size { width: 1, height: 1 }, &["40x50".parse().unwrap()], 1).unwrap();
        let sampled = plan.trials.iter().filter(|it| plan.sampled.contains(&Size::of(&it.board)));
        assert_eq!(sampled.clone().count(), 4 * (LARGE.len() + FULL_LENGTH.len() + 1));
        for Trial { board, moves, .. } in sampled {
            let (mut shoved, size) = (board.clone(), Size::of(board));
            shoved.shove(moves[0]);
            let length = if matches!(moves[0], Left | Right) { size.width } else { size.height };
            assert_eq!(shoved != *board, length > 1, "{size}");
        }
    }
}
