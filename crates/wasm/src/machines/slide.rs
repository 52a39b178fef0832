//! The sliding puzzle: the board after its moves, and the program that spells it.

use oddball_link::Slide;
use oddball_slide::{Blocks, BlocksError, Board, Solution, parse_moves};
use oddball_wasm::post::{self, Answer};
use oddball_wasm::problem::{self, Outcome, Problem};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

const MAX_PROGRAM_BYTES: usize = 4 << 20;

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SlideLanguage {
    name: &'static str,
    file_name: String,
    command: String,
    /// It writes one of these, or with none over itself.
    result_files: Vec<&'static str>,
}

#[wasm_bindgen(js_name = slideLanguages)]
pub fn languages() -> Outcome<Vec<Ts<SlideLanguage>>> {
    problem::list(Solution::ALL.iter().map(|solution| SlideLanguage {
        name: solution.name(),
        file_name: solution.file_name().into(),
        command: solution.command().into(),
        result_files: solution.result_files().into(),
    }))
}

fn board(work: &Slide) -> Outcome<Board> {
    let mut board = Board::parse(&work.board, Slide::MAX_SIDE)
        .map_err(|error| Problem::in_field("board", error))?;
    for direction in problem::parse("moves", &work.moves, parse_moves)?.unwrap_or_default() {
        board.shove(direction);
    }
    Ok(board)
}

fn blocks(work: &Slide) -> Outcome<Blocks> {
    let blocks = if work.blocks == Slide::OWN_BLOCKS {
        let width = problem::number("width", &work.width)?;
        Blocks::parse(&work.tile, &work.empty, width).map_err(|error| match error {
            BlocksError::Tile(error) => Problem::syntax("tile", &work.tile, &error),
            BlocksError::Empty(error) => Problem::syntax("empty", &work.empty, &error),
            _ => Problem::in_field("empty", error),
        })?
    } else {
        let unknown = || Problem::in_field("blocks", format!("no pair is called {}", work.blocks));
        Solution::named(&work.blocks).ok_or_else(unknown)?.blocks()
    };
    Ok(blocks.with_last_newline(!work.no_last_newline))
}

#[wasm_bindgen(js_name = slideShove)]
pub fn shove(work: Ts<Slide>) -> Outcome<String> {
    Ok(board(&work.to_rust()?)?.to_string())
}

#[derive(Debug, Serialize, Tsify)]
pub struct Spelling {
    program: String,
    /// Both blocks are padded, and have no newline after their last line.
    tile: String,
    empty: String,
    width: usize,
    height: usize,
}

#[wasm_bindgen(js_name = slideSpell)]
pub fn spell(work: Ts<Slide>) -> Outcome<Ts<Spelling>> {
    let work = work.to_rust()?;
    let (board, blocks) = (board(&work)?, blocks(&work)?);
    if blocks.area().saturating_mul(board.width() * board.height()) > MAX_PROGRAM_BYTES {
        return Err(Problem::in_field("blocks", "the program is over 4 MiB: use the command line"));
    }
    let [tile, empty] = blocks.texts().map(|text| text.trim_end_matches('\n').into());
    let spelling = Spelling {
        program: blocks.build(&board),
        tile,
        empty,
        width: blocks.width(),
        height: blocks.height(),
    };
    Ok(spelling.into_ts()?)
}

#[wasm_bindgen(js_name = slideAnswer)]
pub fn answer(work: Ts<Slide>, link: Option<String>) -> Outcome<Ts<Answer>> {
    let work = work.to_rust()?;
    let blocks = blocks(&work)?;
    let post = match Solution::named(&work.blocks) {
        Some(pair) => {
            let command = pair.command().replace("{}", pair.file_name());
            pair.annotate(blocks.post(pair.language(), Some(&command)))
        }
        None => blocks.post("Language", None).with_warning("name your language in the heading"),
    };
    post::answer(post, link)
}
