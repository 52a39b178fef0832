//! `oddball slide shove` and `orbit`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use oddball_slide::{Blocks, Board, Direction, parse_moves, picture, stream};

use super::blocks::BlocksArguments;
use super::job;
use crate::failure::{Failure, Outcome};
use crate::input::{Source, Stream, is_dash};
use crate::output;

/// What to shove and how, apart from where the result goes.
#[derive(Args)]
pub(crate) struct ShoveArguments {
    /// Moves, separated by commas: up, down, left, right (or u, d, l, r, or 1, 2, 3, 4)
    moves: String,
    /// A board of T and E, or a program made of the blocks [default: stdin]
    pub(crate) file: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) blocks: BlocksArguments,
}

impl ShoveArguments {
    pub(crate) fn moves(&self) -> Outcome<Vec<Direction>> {
        Source::argument("MOVES", &self.moves).parse(parse_moves)
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Svg,
}

#[derive(Args)]
struct Destination {
    /// Write to this file instead of stdout
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// A line for each row, or a picture of a small board
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Args)]
pub(crate) struct Shove {
    #[command(flatten)]
    destination: Destination,
    /// Replace the input file atomically
    #[arg(long, requires = "file", conflicts_with = "output")]
    in_place: bool,
    #[command(flatten)]
    arguments: ShoveArguments,
}

#[derive(Args)]
pub(crate) struct Orbit {
    /// A board of T and E [default: stdin]
    file: Option<PathBuf>,
    #[command(flatten)]
    destination: Destination,
}

pub(super) fn shove(Shove { destination, in_place, arguments }: Shove) -> Outcome {
    let (moves, blocks) = (arguments.moves()?, arguments.blocks.load()?);
    let (from, to) = (arguments.file.as_deref(), destination.output.as_deref());
    match destination.format {
        Format::Text => {
            let to = if in_place { from.map(replaceable).transpose()? } else { to };
            job::run(from, to, true, |input, output| {
                stream::shove_noting(&moves, blocks.as_ref(), input, output)
            })
        }
        Format::Svg if in_place => {
            Err(Failure::bad_input("--in-place would replace the board with a picture: use -o"))
        }
        Format::Svg => draw(from, blocks.as_ref(), to, |board| picture::shoves(board, &moves)),
    }
}

pub(super) fn orbit(Orbit { file, destination }: Orbit) -> Outcome {
    let (from, to) = (file.as_deref(), destination.output.as_deref());
    match destination.format {
        Format::Text => {
            job::run(from, to, false, |input, output| stream::orbit(input, output).map(|()| None))
        }
        Format::Svg => draw(from, None, to, picture::orbit),
    }
}

fn draw(
    from: Option<&Path>,
    blocks: Option<&Blocks>,
    to: Option<&Path>,
    painter: impl FnOnce(&Board) -> Result<String, picture::TooLarge>,
) -> Outcome {
    let Stream { name, reader, .. } = Stream::open(from)?;
    let (board, ambiguity) = Board::read_noting(reader, blocks, picture::MAX_SIDE)
        .map_err(|error| Failure::bad_input(format_args!("cannot draw {name}: {error}")))?;
    job::warn(&name, ambiguity);
    output::save(to, painter(&board).map_err(Failure::bad_input)?)
}

fn replaceable(path: &Path) -> Outcome<&Path> {
    if is_dash(path) || (path.exists() && !path.is_file()) {
        let name = path.display();
        return Err(Failure::bad_input(format_args!(
            "--in-place needs a regular file, not {name}"
        )));
    }
    Ok(path)
}
