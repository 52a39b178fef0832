//! The options that name a pair of blocks, and `oddball slide blocks`, which lists ours.

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use oddball_slide::{Blocks, BlocksError, Solution};

use crate::failure::{Failure, Outcome};
use crate::input::Source;
use crate::{excerpt, output};

/// Room for the line ends of the largest block, even if it is one character wide.
const MAX_BLOCK_FILE: usize = 3 * Blocks::MAX_AREA;

#[derive(Args)]
#[command(next_help_heading = "Blocks")]
pub(crate) struct BlocksArguments {
    /// A pair that comes with Oddball
    #[arg(long = "blocks", value_name = "NAME", group = "pair", conflicts_with_all = ["empty", "width"])]
    #[arg(ignore_case = true, value_parser = solution_parser())]
    pub(crate) solution: Option<Solution>,
    /// The file with the block for a tile
    #[arg(long, value_name = "FILE", requires = "empty", group = "pair")]
    tile: Option<PathBuf>,
    /// The file with the block for an empty cell
    #[arg(long, value_name = "FILE", requires = "tile")]
    empty: Option<PathBuf>,
    /// Pad the blocks' lines with spaces to M characters [default: the longest line]
    #[arg(long, value_name = "M", requires = "tile")]
    width: Option<usize>,
    /// Write programs without a newline after their last line
    #[arg(long, requires = "pair")]
    no_last_newline: bool,
}

impl BlocksArguments {
    /// The pair, if the options name one.
    pub(crate) fn load(&self) -> Outcome<Option<Blocks>> {
        self.load_or(Failure::bad_input_rendered)
    }

    /// The pair, for a command that cannot do without.
    pub(crate) fn require(&self) -> Outcome<Blocks> {
        self.load()?.ok_or_else(missing)
    }

    /// The name under which programs are saved, unless `given` is one.
    pub(super) fn file_name<'a>(&self, given: Option<&'a str>) -> &'a str {
        given.or(self.solution.map(|solution| solution.file_name())).unwrap_or("program")
    }

    /// The pair, for the judge: a broken rule is then a failed check rather than bad input.
    pub(super) fn judge(&self) -> Outcome<Blocks> {
        self.load_or(Failure::failed_rendered)?.ok_or_else(missing)
    }

    fn load_or(&self, broken_rule: fn(String) -> Failure) -> Outcome<Option<Blocks>> {
        let with_ending = |blocks: Blocks| blocks.with_last_newline(!self.no_last_newline);
        if let Some(solution) = self.solution {
            return Ok(Some(with_ending(solution.blocks())));
        }
        let (Some(tile), Some(empty)) = (&self.tile, &self.empty) else { return Ok(None) };
        let tile = Source::read(Some(tile), MAX_BLOCK_FILE)?;
        let empty = Source::read(Some(empty), MAX_BLOCK_FILE)?;
        let blocks = Blocks::parse(&tile.text, &empty.text, self.width).map_err(|error| {
            broken_rule(match &error {
                BlocksError::Tile(error) => tile.excerpt(error).error(),
                BlocksError::Empty(error) => empty.excerpt(error).error(),
                _ => excerpt::headline(&format!("{} and {}: {error}", tile.name, empty.name)),
            })
        })?;
        Ok(Some(with_ending(blocks)))
    }
}

fn solution_parser() -> impl TypedValueParser<Value = Solution> {
    PossibleValuesParser::new(Solution::ALL.iter().map(Solution::name))
        .try_map(|name| Solution::named(&name).ok_or("there is no such pair"))
}

pub(super) fn list() -> Outcome {
    let row = |name: &str, size: &str, area: &str, file: &str, run: &str| {
        format!("{name:<8}{size:>6}{area:>6}  {file:<6}{run}\n")
    };
    let mut table = row("name", "size", "area", "file", "run");
    for solution in Solution::ALL {
        let blocks = solution.blocks();
        let size = format!("{}×{}", blocks.width(), blocks.height());
        let area = blocks.area().to_string();
        table += &row(solution.name(), &size, &area, solution.file_name(), solution.command());
    }
    output::print(table)
}

fn missing() -> Failure {
    Failure::bad_input("say which blocks: --blocks NAME, or --tile FILE --empty FILE")
}
