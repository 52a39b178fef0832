//! Checks that the ungolfed version of each shipped pair shoves that pair's programs.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use oddball_slide::{Board, Direction, Solution};

use crate::support::{root, run};

/// A single cell of each kind, both thin shapes, and one that every shove changes.
const BOARDS: [&str; 5] = ["T", "E", "ETTET", "T\nE\nE\nT", "TETTE\nETEET\nTTEEE\nEETET"];

const DIRECTIONS: [(&str, Direction); 4] = [
    ("1\n", Direction::Up),
    ("2\n", Direction::Down),
    ("3\n", Direction::Left),
    ("4\n", Direction::Right),
];

/// The name under which each program is handed over.
const PROGRAM: &str = "program";

fn source(path: &str) -> PathBuf {
    root().join("crates/slide/blocks").join(path)
}

/// Runs `command PROGRAM` on each board in each direction, and reads the file `result`.
fn assert_shoves(pair: &str, command: &[&Path], result: &str) {
    let blocks = Solution::named(pair).unwrap().blocks();
    for letters in BOARDS {
        for (input, direction) in DIRECTIONS {
            let folder = tempfile::tempdir().unwrap();
            let mut board: Board = letters.parse().unwrap();
            fs::write(folder.path().join(PROGRAM), blocks.build(&board)).unwrap();

            let mut explained = Command::new(command[0]);
            explained.args(&command[1..]).arg(PROGRAM).current_dir(folder.path());
            run(&mut explained, input).success();

            board.shove(direction);
            let found = fs::read_to_string(folder.path().join(result)).unwrap();
            assert_eq!(found, blocks.build(&board), "{direction:?} on\n{letters}");
        }
    }
}

fn assert_compiled_shoves(pair: &str, compiler: &str, path: &str, result: &str) {
    let folder = tempfile::tempdir().unwrap();
    let binary = folder.path().join("explained");
    run(Command::new(compiler).arg(source(path)).arg("-o").arg(&binary), "").success();
    assert_shoves(pair, &[&binary], result);
}

#[test]
fn rust_shoves_into_a_new_file() {
    assert_compiled_shoves("rust", "rustc", "rust/explained.rs", "m");
}

#[test]
#[ignore = "needs gcc"]
fn c_shoves_in_place() {
    assert_compiled_shoves("c", "gcc", "c/explained.c", PROGRAM);
}

#[test]
#[ignore = "needs python3"]
fn python_shoves_into_a_new_file() {
    assert_shoves("python", &[Path::new("python3"), &source("python/explained.py")], "a");
}

#[test]
#[ignore = "needs perl"]
fn perl_shoves_in_place() {
    assert_shoves("perl", &[Path::new("perl"), &source("perl/explained.pl")], PROGRAM);
}

#[test]
fn the_manual_quotes_the_tiles_that_ship() {
    let page = fs::read_to_string(root().join("docs/slide-solutions.md")).unwrap();
    for solution in Solution::ALL {
        let (name, blocks) = (solution.name(), solution.blocks());
        assert!(page.contains(&blocks.build(&"T".parse().unwrap())), "the tile of {name}");
        assert!(page.contains(&format!("| `{name}` | {} |", blocks.area())), "the area of {name}");
    }
}
