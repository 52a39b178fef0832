//! Two-time Brainfuck: the halves, the grid and the last tape.

use oddball_link::TwoTime;
use oddball_post::Post;
use oddball_twotime::{Half, Program, Run, Step, Tape, Time};
use oddball_wasm::post::{self, Answer};
use oddball_wasm::problem::{self, Outcome, Problem};
use oddball_wasm::twotime::{Halves, end, program};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

/// The most moments × cells to draw. Of a bigger run, the page gets the corner at (0, 0).
const MAX_DRAWN: usize = 2500;

fn start(work: &TwoTime) -> Outcome<Tape> {
    Ok(problem::parse("tape", &work.tape, Tape::parse)?.unwrap_or_default())
}

#[derive(Debug, Serialize, Tsify)]
pub struct Grid {
    length: usize,
    end: (u32, u32),
    /// Row by row from (0, 0). They stop short of the end of a big run.
    moments: Vec<Moment>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Moment {
    time: (u32, u32),
    tape: TapePicture,
    /// Each half's instruction, unless it has ended.
    x: Option<char>,
    y: Option<char>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct TapePicture {
    cells: Vec<i64>,
    pointer: usize,
}

/// The largest corner of the run, as square as it can be, that has at most `room` moments.
fn corner(end: Time, room: u32) -> Time {
    let (columns, rows) = (end.x.saturating_add(1), end.y.saturating_add(1));
    let shorter = columns.min(rows).min(room.isqrt());
    let longer = columns.max(rows).min(room / shorter);
    let (columns, rows) = if columns <= rows { (shorter, longer) } else { (longer, shorter) };
    Time::new(columns - 1, rows - 1)
}

#[wasm_bindgen(js_name = twoTimeGrid)]
pub fn grid(work: Ts<TwoTime>) -> Outcome<Ts<Grid>> {
    let work = work.to_rust()?;
    let (program, start, end) = (program(&work)?, start(&work)?, end(&work)?);
    let room = (MAX_DRAWN / start.cells().len()) as u32;
    let grid = (room > 0)
        .then(|| oddball_twotime::Grid::new(&program, &start, corner(end, room)))
        .transpose();
    let grid = grid.map_err(|error| Problem::in_field("at", error))?;
    let symbol = |step: &Step| step.instruction.map(|instruction| instruction.symbol());
    let moments = grid.iter().flat_map(|grid| grid.moments()).map(|moment| Moment {
        time: (moment.time.x, moment.time.y),
        tape: TapePicture { cells: moment.tape.cells().into(), pointer: moment.tape.pointer() },
        x: symbol(&moment.x),
        y: symbol(&moment.y),
    });
    let grid = Grid { length: program.length(), end: (end.x, end.y), moments: moments.collect() };
    Ok(grid.into_ts()?)
}

/// It can take hours, so the page stops it by ending the worker.
#[wasm_bindgen(js_name = twoTimeRun)]
pub fn run(work: Ts<TwoTime>) -> Outcome<String> {
    let work = work.to_rust()?;
    let run = Run::new(&program(&work)?, &start(&work)?, end(&work)?);
    Ok(run.map_err(|error| Problem::in_field("at", error))?.finish().to_string())
}

#[wasm_bindgen(js_name = twoTimeAnswer)]
pub fn answer(work: Ts<TwoTime>, link: Option<String>) -> Outcome<Ts<Answer>> {
    let Halves { x, y } = Halves::of(&program(&work.to_rust()?)?);
    post::answer(Post::two_time(&x, &y), link)
}

/// Where a half may not be read as it was meant.
#[wasm_bindgen(js_name = twoTimeWarnings)]
pub fn warnings(work: Ts<TwoTime>) -> Outcome<Vec<Ts<Problem>>> {
    let work = work.to_rust()?;
    problem::list([("x", &work.x), ("y", &work.y)].into_iter().flat_map(|(field, text)| {
        Half::warnings(text).into_iter().map(move |it| Problem::syntax(field, text, &it))
    }))
}

/// The halves of a text that names both.
#[wasm_bindgen(js_name = twoTimeSplit)]
pub fn split(text: &str) -> Outcome<Option<Ts<Halves>>> {
    Ok(Program::pasted_whole(text).map(|program| Halves::of(&program).into_ts()).transpose()?)
}
