//! The solutions that come with the crate.

use crate::Blocks;

/// A pair of blocks whose every tiling is a program that shoves itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solution {
    name: &'static str,
    file_name: &'static str,
    command: &'static str,
    result_files: &'static [&'static str],
    tile: &'static str,
    empty: &'static str,
}

macro_rules! solution {
    ($name:literal, $file_name:literal, $command:literal, $result_files:expr) => {
        Solution {
            name: $name,
            file_name: $file_name,
            command: $command,
            result_files: $result_files,
            tile: include_str!(concat!("../blocks/", $name, "/tile.txt")),
            empty: include_str!(concat!("../blocks/", $name, "/empty.txt")),
        }
    };
}

impl Solution {
    /// Every solution that is shipped.
    pub const ALL: &[Solution] = &[
        solution!("rust", "p.rs", "rustc {} -o p && ./p", &["@"]),
        solution!("c", "p.c", "gcc -std=gnu89 {} -o p && ./p", &[]),
        solution!("python", "p.py", "python3 {}", &["a", "b"]),
        solution!("perl", "p.pl", "perl {}", &[]),
    ];

    /// The shipped solution with this name, in any letter case.
    pub fn named(name: &str) -> Option<Solution> {
        Solution::ALL.iter().find(|solution| solution.name.eq_ignore_ascii_case(name)).copied()
    }

    /// The name of its language, in lower case.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// A name under which its programs can be saved and run.
    pub fn file_name(&self) -> &'static str {
        self.file_name
    }

    /// The shell command that runs one of its programs, with `{}` for the file.
    pub fn command(&self) -> &'static str {
        self.command
    }

    /// The files to one of which a program writes its result. With none, it writes over itself.
    pub fn result_files(&self) -> &'static [&'static str] {
        self.result_files
    }

    /// The blocks themselves.
    pub fn blocks(&self) -> Blocks {
        Blocks::parse(self.tile, self.empty, None).expect("a test parses every shipped pair")
    }
}
