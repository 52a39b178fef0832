//! `oddball slide link`.

use clap::Args;
use oddball_link::{Slide, State};
use oddball_slide::{Blocks, Board, Solution};

use super::job;
use super::shove::ShoveArguments;
use crate::failure::{Failure, Outcome};
use crate::input::Stream;
use crate::link::{LinkArguments, left_out};

#[derive(Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    link: LinkArguments,
    // These are taken so that any `shove` can be changed to a `link`.
    #[arg(long, hide = true)]
    format: Option<String>,
    #[arg(long, hide = true)]
    in_place: bool,
    #[command(flatten)]
    shove: ShoveArguments,
}

pub(super) fn run(Arguments { link, format, in_place, shove }: Arguments) -> Outcome {
    let (moves, blocks) = (shove.moves()?, shove.blocks.load()?);
    let Stream { name, reader, .. } = Stream::open(shove.file.as_deref())?;
    let (board, ambiguity) = Board::read_noting(reader, blocks.as_ref(), Slide::MAX_SIDE)
        .map_err(|error| Failure::bad_input(format_args!("cannot link to {name}: {error}")))?;
    job::warn(&name, ambiguity);
    let mut work = work(board.to_string(), blocks.as_ref(), shove.blocks.solution.as_ref());
    work.moves = Vec::from_iter(moves.iter().map(|direction| direction.name())).join(",");
    if format.is_some() {
        left_out("--format", "the page always draws the board");
    }
    if in_place {
        left_out("--in-place", "the file stays as it is");
    }
    link.print(&State::Slide(work))
}

/// What the page needs to show a board, and to spell it with `blocks`, which may be `shipped`.
pub(super) fn work(board: String, blocks: Option<&Blocks>, shipped: Option<&Solution>) -> Slide {
    let mut work = Slide { board, ..Slide::default() };
    if let Some(blocks) = blocks {
        let [tile, empty] = blocks.texts();
        work.no_last_newline = !tile.ends_with('\n');
        work.blocks = shipped.map_or(Slide::OWN_BLOCKS, Solution::name).into();
        if shipped.is_none() {
            // They are padded, so `--width` is in them.
            (work.tile, work.empty) = (tile, empty);
        }
    }
    work
}
