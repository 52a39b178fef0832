//! The Rust pair, ungolfed. It shoves a tiling of tile.txt and empty.txt into a new file, `m`:
//!
//! ```sh
//! rustc explained.rs && echo 3 | ./explained PROGRAM
//! ```
//!
//! The block does the same with its own source, `file!()`. A `//` hides the rest of each row, but
//! that leaves one `main` to a row, so the block has this frame:
//!
//! ```text
//! cfg_select! { _ => { fn main() { … } } }
//! macro_rules! cfg_select { (_ => $t:tt) => {} }
//! ```
//!
//! In the first row `cfg_select!` is the standard macro, which passes its items through. A
//! `macro_rules!` shadows it from there on, so every later row expands to nothing.
//!
//! The blocks differ in one character, the mark: `m` in a tile, `7` in an empty cell. It is the name
//! of the new file. Each block ends in its only `@`.

use std::io::{self, BufRead, Read};
use std::{env, fs};

fn main() -> io::Result<()> {
    let usage = || io::Error::other("usage: echo DIRECTION | explained PROGRAM");
    let mut source = fs::read(env::args_os().nth(1).ok_or_else(usage)?)?;
    // stdin is buffered, so this takes the newline from the pipe or terminal too.
    let mut direction = [0];
    io::stdin().read_exact(&mut direction)?;
    let [direction] = direction;

    // The distance from a cell to the next in its lane is the length of a row or of a block. The
    // block finds the last character of either as `d+13&74`.
    let last = if direction <= b'2' { b'\n' } else { b'@' };
    let stride = source.as_slice().skip_until(last)?;

    // Tiles move towards the start of the file for up and left, which are odd, and empty cells
    // otherwise. The block tests `6|d==b[j-w]%b[j]`: `7` modulo `m` is 55, and `m` modulo `7` is 54.
    //
    // A stride of one block that crosses a newline is out of step by one, and compares characters
    // that stand side by side in the block. No such two pass the test, so no mark leaves its row.
    let out_of_order = if direction % 2 == 1 { (b'7', b'm') } else { (b'm', b'7') };

    // An insertion sort of every lane at once.
    for mut place in 0..source.len() {
        while place > stride && (source[place - stride], source[place]) == out_of_order {
            source.swap(place, place - stride);
            place -= stride;
        }
    }
    fs::write("m", source)
}
