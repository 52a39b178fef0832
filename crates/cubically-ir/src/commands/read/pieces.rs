//! A template's tokens, with only the repeats left that can be compiled as loops.
//!
//! A repeat is textual, so it may cut a command in two, as in `+[#2]3`, or a skip from its body.
//! Such a repeat is written out.

use oddball_cubically::language::Kind;
use oddball_cubically::syntax::Piece;
use oddball_cubically::{Program, SyntaxError};

/// Writing out stops here, where the first answer would take seconds.
const MAX_TOKENS: usize = 100_000;

/// The pieces of a program. No argument comes first, or next to the bracket of a repeat.
pub(super) fn pieces(program: &Program) -> Result<Vec<Piece>, SyntaxError> {
    let mut pieces = program.pieces();
    while let Some(fewer) = write_out_uneven(&pieces)? {
        pieces = fewer;
    }
    let leading = pieces.iter().take_while(|piece| piece.is_argument()).count();
    match pieces.get_mut(..=leading) {
        Some(start) => start.rotate_right(1),
        None => pieces.clear(),
    }
    Ok(pieces)
}

/// Writes out the repeats that cannot stay, if there are any. That may unsettle their neighbours.
fn write_out_uneven(pieces: &[Piece]) -> Result<Option<Vec<Piece>>, SyntaxError> {
    let (mut out, mut opens, mut has_changed) = (Vec::new(), Vec::new(), false);
    for (at, &piece) in pieces.iter().enumerate() {
        if let Piece::Close(count, place) = piece {
            let open = opens.pop().expect("the program has been parsed");
            if count < 2 || !can_stay(&out[..open], &out[open + 1..], &pieces[at + 1..]) {
                let body = out.split_off(open).split_off(1);
                if out.len() + body.len().saturating_mul(count as usize) > MAX_TOKENS {
                    let message =
                        "this repeat is longer than the limit of 100,000 characters, written out";
                    return Err(SyntaxError::new(message, place..place + 1).with_help(
                        "it is written out because it cuts a command, a skip or a function in two",
                    ));
                }
                out.extend(body.iter().cycle().take(body.len() * count as usize));
                has_changed = true;
                continue;
            }
        } else if let Piece::Open(_) = piece {
            opens.push(out.len());
        }
        out.push(piece);
    }
    Ok(has_changed.then_some(out))
}

/// Whether a repeat's body is whole commands and whole skips, in every copy.
fn can_stay(before: &[Piece], body: &[Piece], after: &[Piece]) -> bool {
    fn kinds(pieces: &[Piece]) -> impl DoubleEndedIterator<Item = Kind> {
        pieces.iter().filter_map(|piece| piece.kind())
    }
    let ends_cleanly = |pieces| match kinds(pieces).rfind(|kind| !kind.is_argument()) {
        Some(command) => !command.is_skip(),
        None => kinds(pieces).next().is_none(),
    };
    let depth = kinds(body).try_fold(0u32, |depth, kind| match kind {
        Kind::OpenBlock => Some(depth + 1),
        Kind::CloseBlock => depth.checked_sub(1),
        Kind::Define => None,
        _ => Some(depth),
    });
    depth == Some(0)
        && ends_cleanly(before)
        && ends_cleanly(body)
        && kinds(body).next().is_some_and(|kind| !kind.is_argument())
        && !kinds(after).next().is_some_and(Kind::is_argument)
}
