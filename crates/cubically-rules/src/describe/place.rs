//! Places a loop in a text, with its separator.

use std::ops::Range;

use super::numbers::shared;
use super::piece::{Loop, Piece, joined};

/// A loop in a text.
pub struct Placed {
    /// The part of the text that it prints.
    pub place: Range<usize>,
    /// It has one row.
    pub the_loop: Loop,
}

/// The loops with this body, for some rounds in a part of a text. Whatever part of the separator also stands after the last round,
/// or before the first, joins the body.
pub fn place(
    text: &[u8],
    part: &Range<usize>,
    rounds: &[Range<usize>],
    body: &[Piece],
) -> Vec<Placed> {
    let Range { start, end } = span(rounds);
    let separator = &text[rounds[0].end..rounds[1].start];
    let after = shared(separator.iter(), text[end..part.end].iter());
    let before = shared(separator.iter().rev(), text[part.start..start].iter().rev());
    let mut ways = vec![
        (before.min(separator.len() - after), after),
        (before, after.min(separator.len() - before)),
    ];
    ways.dedup();
    let placed = ways.into_iter().map(|(before, after)| {
        let (opening, closing) = (&text[start - before..start], &text[end..end + after]);
        let body =
            Piece::text(opening).into_iter().chain(body.to_vec()).chain(Piece::text(closing));
        let separator = separator[after..separator.len() - before].to_vec();
        let the_loop = Loop { counts: vec![rounds.len()], body: joined(body), separator };
        Placed { place: start - before..end + after, the_loop }
    });
    placed.collect()
}

/// From the start of the first round to the end of the last.
pub fn span(rounds: &[Range<usize>]) -> Range<usize> {
    rounds[0].start..rounds[rounds.len() - 1].end
}
