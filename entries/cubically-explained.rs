//! cubically.rs, ungolfed. It runs a program of the form `([UDLRFB]\d*)*%[0-5]` from stdin:
//!
//! ```sh
//! rustc --edition 2021 cubically-explained.rs && echo 'RD3F2%5' | ./cubically-explained
//! ```
//!
//! There is no cube in memory. Each of the 27 cubies goes through the whole program alone, and then
//! adds the sticker that it shows on the face asked for, if any.
//!
//! A cubie is an array with a spare slot and then one for each direction, in the order F D L B U R.
//! That order puts opposite faces three apart, so the four faces round slot `s` are 1, 2, 4 and 5
//! further on, cyclically. They run clockwise or anticlockwise with the parity of `s`.

/// The slot that turns use as scratch space. Between turns it holds no sticker.
const SPARE: usize = 0;

/// The slot that a face's letter turns. Golfed, this is the hash `3995/l%7`.
fn slot_of_letter(letter: u8) -> usize {
    b"FDLBUR".iter().position(|&face| face == letter).map_or(SPARE, |index| index + 1)
}

/// The slot of each face's number. Golfed, this is the hash `108%l%7`.
const SLOT_OF_FACE: [usize; 6] = [5, 3, 1, 6, 4, 2];

/// The sticker of each slot in the solved cube, with 0 for none. Each number does three jobs:
///
/// - Divided by 24, it is the face's number.
/// - It is 3 modulo 4. Multiplying a count of turns by a slot therefore reverses them on a cubie of
///   that face, and cancels them elsewhere.
/// - It picks the nine cubies that bear it, in `solved_cubie`.
const STICKERS: [usize; 7] = [0, 63, 123, 31, 99, 3, 83];

type Cubie = [usize; 7];

/// A cubie bears a sticker if their product lies in the middle third, modulo 27. The stickers were
/// searched for so that the 27 indices give each corner, edge and centre once, and the bare core.
fn solved_cubie(index: usize) -> Cubie {
    STICKERS.map(|sticker| if index * sticker / 9 % 3 == 1 { sticker } else { 0 })
}

/// Five swaps with the spare slot, walking round the ring, move its four stickers back by one and
/// empty the spare again. The next five may start where those stopped, so one loop makes all turns.
fn turn(cubie: &mut Cubie, slot: usize, turns: usize) {
    for swap in 0..turns * 5 * cubie[slot] {
        // n * 3 / 2 runs through 0, 1, 3, 4 modulo six. An xor with an odd slot reverses that walk.
        let offset = (swap ^ slot) * 3 / 2;
        cubie.swap(SPARE, (slot + offset) % 6 + 1);
    }
}

fn main() -> std::io::Result<()> {
    let mut program = String::new();
    std::io::stdin().read_line(&mut program)?;
    let program = program.trim_end().as_bytes();
    let Some(&[b'%', face @ b'0'..=b'5']) = program.last_chunk() else {
        return Err(std::io::Error::other("the program must end in %0 to %5"));
    };

    let mut sum = 0;
    for index in 0..27 {
        let (mut cubie, mut slot) = (solved_cubie(index), SPARE);
        // A character acts when the next is known. So the last digit never does, and `%`, which a
        // digit follows, makes no turn. Golfed, a fold carries the character along. It starts with
        // 6, which hashes to the spare slot.
        for (&character, next) in program.iter().zip(&program[1..]) {
            let turns = if character.is_ascii_digit() {
                // Its ASCII code is as good as its value, since 48 turns are none.
                usize::from(character)
            } else {
                slot = slot_of_letter(character);
                usize::from(!next.is_ascii_digit())
            };
            turn(&mut cubie, slot, turns);
        }
        sum += cubie[SLOT_OF_FACE[usize::from(face - b'0')]] / 24;
    }
    print!("{sum}");
    Ok(())
}
