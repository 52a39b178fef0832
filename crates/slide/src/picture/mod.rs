//! Boards as SVG pictures. Each has its own light background, so it reads on any page.

mod canvas;
mod graph;
mod route;

use self::canvas::{Canvas, Frame, Point};
use crate::orbit::START;
use crate::{Board, Direction};

/// The most cells that a pictured board may have on a side.
pub const MAX_SIDE: usize = 128;
/// The most moves in a picture of shoves.
pub const MAX_MOVES: usize = 64;

/// A picture that would be too large to be of use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TooLarge {
    /// A side of the board is longer than [`MAX_SIDE`].
    #[error("the limit for a picture is {MAX_SIDE} cells a side")]
    Board,
    /// There are more than [`MAX_MOVES`] moves.
    #[error("the limit for a picture is {MAX_MOVES} moves")]
    Moves,
}

/// The board before the moves and after each of them, as a strip that wraps.
pub fn shoves(start: &Board, moves: &[Direction]) -> Result<String, TooLarge> {
    const MOVES_IN_A_LINE: usize = 4;
    const ARROW_ROOM: f64 = 64.0;
    let frame = frame_for(start)?;
    if moves.len() > MAX_MOVES {
        return Err(TooLarge::Moves);
    }
    let mut canvas = Canvas::new(frame);
    let mut board = start.clone();
    canvas.board(Point(0.0, 0.0), &board, START, true);
    for (index, &direction) in moves.iter().enumerate() {
        let (line, place) = (index / MOVES_IN_A_LINE, index % MOVES_IN_A_LINE + 1);
        let centre =
            Point(place as f64 * (frame.width + ARROW_ROOM), line as f64 * (frame.height + 20.0));
        let tip = centre - Point(frame.width / 2.0 + 8.0, 0.0);
        canvas.line(&[tip - Point(ARROW_ROOM - 16.0, 0.0), tip], direction);
        canvas.arrowhead(tip, Point(1.0, 0.0), direction);
        canvas.label(tip - Point(ARROW_ROOM / 2.0 - 6.0, 14.0), direction);
        board.shove(direction);
        canvas.board(centre, &board, &format!("move {}", index + 1), false);
    }
    Ok(canvas.finish("A sliding-puzzle board and its shoves"))
}

/// The graph of the boards that shoves can reach, with an arrow for each move that changes one.
pub fn orbit(start: &Board) -> Result<String, TooLarge> {
    Ok(graph::draw(start, frame_for(start)?))
}

fn frame_for(board: &Board) -> Result<Frame, TooLarge> {
    match board.width().max(board.height()) {
        ..=MAX_SIDE => Ok(Frame::around(board)),
        _ => Err(TooLarge::Board),
    }
}
