//! The loops of the Cubically benchmark, written in Rust: the limit for any engine.
//!
//!     rustc -O --edition 2021 -C target-cpu=native cubically_baseline.rs
//!     ./cubically_baseline NAME < input
//!
//! Each does what its program does, round for round, and the compiler may do with that what it
//! can. It exits 3 if it has no loop of that name.

use std::io::{self, BufWriter, Read, Write};
use std::num::Wrapping;

type Int = Wrapping<i32>;
type Point = [i8; 3];

/// The outward direction of each face, in the order of the locations: U, L, F, R, B, D.
const NORMALS: [Point; 6] = [[0, 1, 0], [-1, 0, 0], [0, 0, 1], [1, 0, 0], [0, 0, -1], [0, -1, 0]];

/// Stickers, nine to a face, or a permutation that says where each comes from.
#[derive(Clone, Copy, PartialEq)]
struct Cube([u8; 54]);

/// A sticker's place, on a cube whose faces are 2 from its centre.
const fn place(sticker: usize) -> Point {
    let (normal, mut within) = (NORMALS[sticker / 9], (sticker % 9) as i8);
    let (mut point, mut axis) = ([0; 3], 0);
    while axis < 3 {
        point[axis] = 2 * normal[axis];
        if normal[axis] == 0 {
            (point[axis], within) = (within % 3 - 1, within / 3);
        }
        axis += 1;
    }
    point
}

/// Where a point is after a clockwise quarter turn. `M` is the layer next to `L`.
const fn moved([x, y, z]: Point, letter: u8) -> Point {
    match letter {
        b'R' if x > 0 => [x, z, -y],
        b'L' if x < 0 => [x, -z, y],
        b'M' if x == 0 => [x, -z, y],
        b'U' if y > 0 => [-z, y, x],
        b'D' if y < 0 => [z, y, -x],
        b'F' if z > 0 => [y, -x, z],
        b'B' if z < 0 => [-y, x, z],
        _ => [x, y, z],
    }
}

impl Cube {
    /// The permutation of these quarter turns.
    const fn turns(letters: &str) -> Cube {
        let (mut sources, mut from) = ([0; 54], 0);
        while from < 54 {
            let (mut point, mut turn, mut to) = (place(from), 0, 0);
            while turn < letters.len() {
                point = moved(point, letters.as_bytes()[turn]);
                turn += 1;
            }
            while place(to)[0] != point[0] || place(to)[1] != point[1] || place(to)[2] != point[2] {
                to += 1;
            }
            sources[to] = from as u8;
            from += 1;
        }
        Cube(sources)
    }

    const SOLVED: Cube = Cube::after("");

    const fn after(letters: &str) -> Cube {
        let (mut cube, mut sticker) = (Cube::turns(letters), 0);
        while sticker < 54 {
            cube.0[sticker] /= 9;
            sticker += 1;
        }
        cube
    }

    #[inline(always)]
    fn turn(&mut self, by: Cube) {
        let old = self.0;
        // Written out, so that each source is a constant and the whole becomes shuffles.
        macro_rules! faces {
            ($($face:literal)*) => { $(faces!(@ $face: 0 1 2 3 4 5 6 7 8);)* };
            (@ $face:literal: $($within:literal)*) => {{
                let first = 9 * $face;
                $(self.0[first + $within] = old[usize::from(by.0[first + $within])];)*
            }};
        }
        faces!(0 1 2 3 4 5);
    }

    #[inline(always)]
    fn sum(&self, face: usize) -> Int {
        Wrapping(self.0[9 * face..][..9].iter().sum::<u8>().into())
    }

    #[inline(always)]
    fn unsolved(&self) -> i32 {
        (*self != Cube::SOLVED).into()
    }
}

const AFTER_R: Cube = Cube::after("R");

fn turns_and_sums(mut left: i32) -> Int {
    let (mut cube, mut b) = (Cube::SOLVED, Wrapping(0));
    while left != 0 {
        cube.turn(const { Cube::turns("RUUDDDBDDD") });
        b = (b + cube.sum(0)) * cube.sum(2) + cube.sum(3);
        left -= cube.unsolved();
    }
    b
}

fn calls_and_branches(mut left: i32) -> Int {
    let (mut cube, mut b) = (Cube::SOLVED, Wrapping(0));
    while left != 0 {
        let mut notepad = b.0 & cube.unsolved();
        if notepad != 0 {
            cube.turn(const { Cube::turns("RUUU") });
            b = (b ^ cube.sum(2)) + cube.sum(0);
            notepad = b.0;
        }
        if notepad == 0 {
            cube.turn(const { Cube::turns("FFML") });
            b = b * cube.sum(3) - cube.sum(4);
        }
        left -= cube.unsolved();
    }
    b
}

fn collatz(last: i32) -> Int {
    let mut rounds = Wrapping(0);
    for start in (1..=last).rev() {
        let mut a = start;
        loop {
            a = (if a & 1 != 0 { a.wrapping_mul(3).wrapping_add(1) } else { a }) >> 1;
            rounds += 1;
            if a <= 1 {
                break;
            }
        }
    }
    rounds
}

fn bit_serial_add(last: i32) -> Int {
    let mut sum = Wrapping(0);
    for n in (1..=last).rev() {
        let (mut a, mut b) = (Wrapping(n), sum);
        for _ in 0..32 {
            sum = sum + sum + Wrapping(i32::from(a.0 < 0) + i32::from(b.0 < 0));
            (a, b) = (a + a, b + b);
        }
    }
    sum
}

fn divisor_sum(n: i32) -> Int {
    let divides = |&a: &i32| (0..n).fold(0, |c, _| (if c == 0 { a } else { c }) - 1) == 0;
    (1..=n).rev().filter(divides).map(Wrapping).sum()
}

/// `times` additions.
fn add_up(number: Int, times: i32) -> Int {
    (0..times).map(|_| number).sum()
}

fn main() -> io::Result<()> {
    let mut input = Vec::new();
    io::stdin().read_to_end(&mut input)?;
    let words = || std::str::from_utf8(&input).expect("the input is text").split_whitespace();
    let numbers = || words().map(|word| word.parse::<i32>().expect("the input is numbers"));
    let n = || numbers().next().expect("the input has a number");
    let mut output = BufWriter::new(io::stdout().lock());
    let front = AFTER_R.sum(2).0;
    let result = match std::env::args().nth(1).unwrap_or_default().as_str() {
        "countdown" => Wrapping((0..n()).fold(n(), |left, _| left - 1)),
        "turns-and-sums" => turns_and_sums(n()),
        "calls-and-branches" => calls_and_branches(n()),
        "collatz" => collatz(n()),
        "bit-serial-add" => bit_serial_add(n()),
        "divisor-sum" => divisor_sum(n()),
        "count spaces" => Wrapping(input.iter().filter(|&&byte| byte == b' ').count() as i32),
        "count multiples" => {
            let multiples = |last| (1..=last).filter(|a| a % front == 0).count() as i32;
            (1..=n()).map(multiples).map(Wrapping).sum()
        }
        "sum of squares" => numbers().map(|n| add_up(Wrapping(n), n)).sum(),
        "short counting loops" => (1..=n()).map(|c| add_up(AFTER_R.sum(3), c % front + 1)).sum(),
        "printing" => return (1..=n()).rev().try_for_each(|n| write!(output, "{n}\t")),
        "cat" => return input.iter().try_for_each(|&byte| output.write_all(&[byte])),
        "fibonacci" => {
            let (mut a, mut b) = (Wrapping(0), Wrapping(1));
            write!(output, "{a}")?;
            for _ in 0..36 {
                write!(output, "{}{b}", char::from(Cube::after("UB").sum(0).0 as u8))?;
                (a, b) = (b, a + add_up(Wrapping(1), b.0));
            }
            return Ok(());
        }
        _ => std::process::exit(3),
    };
    write!(output, "{result}")
}
