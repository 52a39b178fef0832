//! The two-phase solver, from the `min2phase` crate.

use crate::cube::{Face, Turn};

const MAX_FACE_TURNS: u8 = 21;

/// Face turns for the 3×3×3 cube with these stickers, whose centres must be home.
pub(super) fn solve(stickers: &[u8; 54]) -> Option<Vec<Turn>> {
    use Face::{Back, Down, Front, Left, Right, Up};
    let face = |face: Face| &stickers[9 * face as usize..][..9];
    let facelets = [Up, Right, Front, Down, Left, Back].into_iter().flat_map(face);
    let facelets = facelets.map(|&sticker| Face::ALL[usize::from(sticker)].letter()).collect();
    let solution = quietly(|| min2phase::solve(&facelets, MAX_FACE_TURNS));
    // An error is a string too, which names no face.
    solution.split_whitespace().map(parse_turn).collect()
}

fn parse_turn(word: &str) -> Option<Turn> {
    let face = Face::ALL.into_iter().find(|face| word.starts_with(face.letter()))?;
    let quarters = match word.chars().last() {
        Some('2') => 2,
        Some('\'') => 3,
        _ => 1,
    };
    Some(Turn::of(face, quarters))
}

/// With debug assertions on, `min2phase` prints its progress on stdout, and only the program that
/// uses this crate could turn them off. So stdout is shut while it works. The lock makes other
/// threads wait, so that they lose nothing.
#[cfg(all(debug_assertions, any(unix, windows)))]
fn quietly<T>(work: impl FnOnce() -> T) -> T {
    use std::io::Write;

    let mut stdout = std::io::stdout().lock();
    // A broken stdout is for its owner to find out about, at the next write.
    let _ = stdout.flush();
    let _shut = gag::Gag::stdout();
    work()
}

#[cfg(not(all(debug_assertions, any(unix, windows))))]
fn quietly<T>(work: impl FnOnce() -> T) -> T {
    work()
}
