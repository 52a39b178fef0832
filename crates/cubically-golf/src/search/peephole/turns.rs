//! Finds the fewest turns that give some code its constants, on whichever faces.

use std::ops::Range;

use oddball_cubically::language::{self, Kind};
use rustc_hash::FxHashSet;

use super::draft::{Edit, Trials};
use crate::meter::Meter;
use crate::target::constants::{self, Constant, digit_of, gap};
use crate::target::cube::{Cells, CubeModel};
use crate::target::syntax;
use crate::target::turn_search::TurnSearch;

/// The code that is looked at ends after this many runs of turns, or this many pieces.
const MAX_RUNS: usize = 6;
const MAX_PIECES: usize = 64;
/// The width of the beam at the least effort, and its growth with each step of effort.
const FIRST_WIDTH: usize = 16;
const GROWTH: usize = 8;
/// The search for one piece's turns has this width, and looks at this many cubes, for each path that
/// it may find. That takes it about eight bytes deep.
const CUBES_PER_LEVEL: usize = 8;
const CUBES_PER_PATH: usize = 2000;

/// Code that no turn may split: a command, a skip with what it skips, or a pair of brackets.
struct Piece {
    range: Range<usize>,
    /// Their places count from the start of the piece.
    constants: Vec<Constant>,
}

/// New code for the pieces so far, and the cube that it leaves.
#[derive(Clone)]
struct Path {
    code: Vec<u8>,
    cells: Cells,
    turn_bytes: u32,
}

pub(super) async fn afresh(at: usize, effort: u32, trials: &mut Trials<'_, '_>) -> Option<Edit> {
    let code = trials.code;
    let before = at.checked_sub(1).map(|last| code[syntax::command_at(code, last).start]);
    let starts_run = |before| syntax::is_turn(code[at]) && !syntax::is_turn(before);
    before.is_none_or(|before| syntax::nesting(before) > 0 || starts_run(before)).then_some(())?;
    let cube = trials.machines_at(at).await.first()?.cube.to_cube();
    let (model, cells) = CubeModel::new(&cube, 0, true, oddball_simd::level());
    let (pieces, end, last_cube) = pieces(&model, cells, code, at);
    let old_bytes = (end - at - pieces.iter().map(|piece| piece.range.len()).sum::<usize>()) as u32;
    let most = old_bytes.checked_sub(1)?;

    let width = FIRST_WIDTH * GROWTH.pow(effort);
    let mut paths = vec![Path { code: Vec::new(), cells, turn_bytes: 0 }];
    for piece in &pieces {
        let text = &code[piece.range.clone()];
        if piece.constants.is_empty() {
            paths.iter_mut().for_each(|path| path.code.extend_from_slice(text));
            continue;
        }
        let distance = |cells: &Cells| {
            let values = model.values(cells);
            piece.constants.iter().map(|constant| gap(constant.value, &values)).sum()
        };
        paths = extend(&model, &paths, most, width, distance, &mut trials.meter).await;
        paths.iter_mut().for_each(|path| write(&model, piece, text, path));
    }
    // Whatever follows may not mind which cube it gets.
    if let Some(edit) = trials.attempt(at..end, &paths.first()?.code).await {
        return Some(edit);
    }
    let distance =
        |cells: &Cells| cells.0.iter().zip(last_cube.0).filter(|(a, b)| **a != *b).count() as u32;
    let paths = extend(&model, &paths, most, width, distance, &mut trials.meter).await;
    trials.attempt(at..end, &paths.first()?.code).await
}

/// The pieces between the turns from `at` on, where they end, and the cube there.
fn pieces(
    model: &CubeModel,
    mut cells: Cells,
    code: &[u8],
    mut at: usize,
) -> (Vec<Piece>, usize, Cells) {
    let mut pieces = Vec::new();
    let mut runs = 0;
    let mut follows_turn = false;
    while let Some(end) = piece_end(code, at) {
        let text = &code[at..end];
        let is_turn = syntax::is_turn(text[0]);
        runs += usize::from(follows_turn && !is_turn);
        let may_turn = |&token: &u8| {
            matches!(
                language::kind(token),
                Kind::Turn(_) | Kind::Call | Kind::Define | Kind::Return
            )
        };
        if runs == MAX_RUNS || pieces.len() == MAX_PIECES || !is_turn && text.iter().any(may_turn) {
            break;
        }
        let mut constants = Vec::new();
        let Some(turned) = constants::read(model, cells, text, &mut constants) else { break };
        if !is_turn {
            pieces.push(Piece { range: at..end, constants });
        }
        cells = turned;
        follows_turn = is_turn;
        at = end;
    }
    (pieces, at, cells)
}

/// Where the piece that starts at `at` ends, unless the code or a bracket closes there.
fn piece_end(code: &[u8], mut at: usize) -> Option<usize> {
    while syntax::is_skip(*code.get(at)?) {
        at = syntax::boundary_from(code, at + 1);
    }
    let last = match syntax::nesting(code[at]) {
        0 => at,
        _ => syntax::closing(code, at)?,
    };
    Some(syntax::boundary_from(code, last + 1))
}

/// Up to `width` of the cheapest paths that go on by turns to a cube at distance 0, with at most
/// `most` bytes of turns in all.
async fn extend(
    model: &CubeModel,
    paths: &[Path],
    most: u32,
    width: usize,
    distance: impl Fn(&Cells) -> u32 + Send + Sync,
    meter: &mut Meter,
) -> Vec<Path> {
    let roots = paths.iter().map(|path| (path.cells, path.turn_bytes));
    let mut search = TurnSearch::new(model, roots).towards(CUBES_PER_LEVEL * width, distance);
    let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
    for _ in 0..CUBES_PER_PATH * width {
        let Some(turned) =
            search.next().filter(|turned| turned.cost <= most && found.len() < width)
        else {
            break;
        };
        if turned.is_goal && seen.insert(turned.cells) {
            let code = [&paths[turned.root()].code[..], &search.code(&turned)].concat();
            found.push(Path { code, cells: turned.cells, turn_bytes: turned.cost });
        }
        meter.spend(search.take_work()).await;
    }
    found
}

/// Adds a piece to a path, with each constant read from where the path's cube has it.
fn write(model: &CubeModel, piece: &Piece, text: &[u8], path: &mut Path) {
    let values = model.values(&path.cells);
    let start = path.code.len();
    path.code.extend_from_slice(text);
    for Constant { at, value } in &piece.constants {
        path.code[start + at] = digit_of(*value, &values).expect("the cube was chosen to hold it");
    }
}
