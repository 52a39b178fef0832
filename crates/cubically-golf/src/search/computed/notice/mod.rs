//! Describes the rounds of a text as the body of a loop.
//!
//! A description always prints the rounds that it was made from. Whether its columns can be
//! computed is for the writer to find out, so these readings only reject what is plainly irregular.

mod choices;
mod fields;
mod numbers;
mod rows;
pub(super) mod split;

pub(super) use numbers::{distinct, shared};

use super::piece::Piece;

/// The ways to print `rounds[k]` in round `k`.
pub(super) fn bodies(rounds: &[&[u8]]) -> Vec<Vec<Piece>> {
    let mut bodies = without_loops(rounds);
    bodies.extend(rows::bodies(rounds, without_loops));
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
