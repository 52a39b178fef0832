//! Describes the rounds of a text as the body of a loop.
//!
//! A description always prints the rounds that it was made from. Whether its columns can be
//! computed is for the writer to find out, so these readings only reject what is plainly irregular.

mod choices;
mod fields;
mod numbers;
pub mod piece;
mod place;
mod rows;
pub mod split;

pub use numbers::distinct;
use piece::Piece;
pub use place::{Placed, place, span};
use rows::Describe;

/// The ways to print `rounds[k]` in round `k`.
pub fn bodies(rounds: &[&[u8]]) -> Vec<Vec<Piece>> {
    with_loops(rounds, Describe { cells: without_loops, must_be_regular: true })
}

/// The same for the outputs of cases, which come in no order and may each be a grid.
pub(crate) fn outputs(outputs: &[&[u8]]) -> Vec<Vec<Piece>> {
    let lines = |lines: &[&[u8]]| {
        with_loops(lines, Describe { cells: without_loops, must_be_regular: false })
    };
    let has_lines = outputs.iter().any(|output| output.trim_ascii_end().contains(&b'\n'));
    with_loops(
        outputs,
        Describe { cells: if has_lines { lines } else { without_loops }, must_be_regular: false },
    )
}

fn with_loops(rounds: &[&[u8]], describe: Describe) -> Vec<Vec<Piece>> {
    let mut bodies = without_loops(rounds);
    bodies.extend(rows::bodies(rounds, describe));
    bodies
}

fn without_loops(rounds: &[&[u8]]) -> Vec<Vec<Piece>> {
    let mut bodies = fields::bodies(rounds);
    for body in choices::bodies(rounds) {
        if !bodies.contains(&body) {
            bodies.push(body);
        }
    }
    bodies
}
