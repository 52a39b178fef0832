//! Makes input that suits a program, and often nearly suits it.

use fastrand::Rng;
use oddball_cubically::{Cube, Face, Size, Turn};

use crate::generate;

const WORDS: [&[u8]; 24] = [
    b"0",
    b"1",
    b"2",
    b"6",
    b"7",
    b"-1",
    b"-1",
    b"+3",
    b"97",
    b"255",
    b"-200",
    b"007",
    b"2147483647",
    b"-2147483648",
    b"4294967302",
    b"99999999999999999999",
    b"-",
    b"+-1",
    b"a",
    b"0x1F",
    b"1e3",
    b"\xFF",
    b"\0",
    b"\xEF\xBB\xBF",
];
const SEPARATORS: [&str; 8] = [" ", " ", " ", "\n", "\r\n", "\t\x0B\x0C", ",", ""];

pub(crate) fn for_program(code: &str, size: Size, rng: &mut Rng) -> Vec<u8> {
    let readers = code.chars().filter(|character| "$~𝕀r¶".contains(*character));
    let mut input = Vec::new();
    for reader in readers.take(rng.usize(..12)) {
        match reader {
            'r' => input.extend(spoil(net(size, rng), rng)),
            '¶' => input.extend(spoil(line(rng), rng)),
            _ => {
                // Most programs that meet text where they want a number are not compared.
                let numbers = if rng.u32(..4) == 0 { WORDS.len() } else { 16 };
                input.extend(WORDS[rng.usize(..numbers)]);
                input.extend(SEPARATORS[rng.usize(..SEPARATORS.len())].bytes());
            }
        }
    }
    input
}

fn net(size: Size, rng: &mut Rng) -> String {
    let mut cube = Cube::solved(size);
    for _ in 0..rng.usize(..4) {
        let layer = if rng.u32(..4) == 0 { rng.usize(..size.get()) } else { 0 };
        cube.turn(Turn { face: Face::ALL[rng.usize(..6)], layer, quarters: rng.u8(1..4) });
    }
    let net = cube.to_string();
    if rng.u32(..5) == 0 { net.replacen('2', "5", 1) } else { net }
}

fn line(rng: &mut Rng) -> String {
    let keeps_all = rng.u32(..10) == 0;
    let code = generate::program(rng);
    code.chars().filter(|character| keeps_all || character.is_ascii()).chain(['\n']).collect()
}

/// Sometimes does to a text what editors and pipes do.
fn spoil(text: String, rng: &mut Rng) -> Vec<u8> {
    let text = match rng.u32(..30) {
        0 => text.replace('\n', "\r\n"),
        1 => text.replace('\n', " \n"),
        2 => text.replace(' ', ""),
        3 => text.replace(' ', "\t"),
        4 => format!("\n{text}"),
        5 => format!("{text}\n"),
        6 => format!("\u{FEFF}{text}"),
        7 | 8 => text.trim_end().into(),
        9 => return text.as_bytes()[..rng.usize(..text.len())].into(),
        _ => text,
    };
    text.into()
}
