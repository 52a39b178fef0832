//! Programs for a chain to start at, while it has no answer to shrink.

use oddball_cubically::cases::Cases;

use super::dice::Dice;
use super::edits::{Editor, HOLE, place};

/// A frame reads at most this many words one by one.
const MAX_WORDS: usize = 4;

/// A program that owes nothing to an earlier one.
///
/// Half are frames, with holes round their reads. A program that gathers a result from all of its
/// input shows no gain until it is whole, so a chain that was free to drop the reads would.
pub(super) fn fresh(cases: &Cases, editor: &Editor, dice: &mut Dice) -> Vec<u8> {
    let [read, other_read] = [(); 2].map(|()| [dice.pick(&editor.vocabulary.reads)]);
    let close = dice.pick(&[&b")7"[..], b")7", b")6", b")"]);
    let frame: Vec<&[u8]> = match dice.below(8) {
        0 => vec![b"(", &read, close],
        1 | 2 => vec![b"(", &read, &other_read, close],
        3 => {
            let words = cases[dice.below(cases.len())].input.split(u8::is_ascii_whitespace);
            words.take(MAX_WORDS).map(|_| &read[..]).collect()
        }
        _ => {
            let mut code = read.to_vec();
            editor.insert(1, dice.below(4), &mut code, dice);
            editor.write(dice.pick(&editor.vocabulary.prints), code.len(), &mut code, dice);
            return code;
        }
    };
    let mut code = [&HOLE[..], &frame.join(&HOLE[..]), &HOLE].concat();
    editor.write(dice.pick(&editor.vocabulary.prints), code.len() - 1, &mut code, dice);
    code
}

/// The start of one program and the end of another, or all of both.
pub(super) fn crossed(first: &[u8], second: &[u8], dice: &mut Dice) -> Vec<u8> {
    let end = if dice.chance(50) { first.len() } else { place(first, dice) };
    [&first[..end], &second[place(second, dice)..]].concat()
}
