//! The solutions that come with the crate.

use oddball_post::Post;

use crate::Blocks;

/// A pair of blocks whose every tiling is a program that shoves itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solution {
    name: &'static str,
    language: &'static str,
    file_name: &'static str,
    command: &'static str,
    result_files: &'static [&'static str],
    /// What else a post should say, after which file it writes.
    remarks: &'static str,
    /// Why it is known not to reach the size of board that the challenge asks for, if it is.
    shortfall: Option<&'static str>,
    tile: &'static str,
    empty: &'static str,
}

macro_rules! block {
    ($name:literal, $block:literal) => {
        include_str!(concat!("../blocks/", $name, "/", $block, ".txt"))
    };
}

impl Solution {
    /// Every solution that is shipped.
    pub const ALL: &[Solution] = &[
        Solution {
            name: "rust",
            language: "Rust",
            file_name: "p.rs",
            command: "rustc {} -o p && ./p",
            result_files: &["m", "7"],
            remarks: "That must be renamed before it is compiled. It needs rustc 1.95 or later.",
            shortfall: Some(
                "rustc refuses files over 4 GiB, so the board can be about 3,900×3,900 at most",
            ),
            tile: block!("rust", "tile"),
            empty: block!("rust", "empty"),
        },
        Solution {
            name: "c",
            language: "C (gcc)",
            file_name: "p.c",
            command: "gcc -std=gnu89 {} -o p && ./p",
            result_files: &[],
            remarks: "It needs gcc on x86-64, without optimisation, and descriptors 3 to 5 free.",
            shortfall: None,
            tile: block!("c", "tile"),
            empty: block!("c", "empty"),
        },
        Solution {
            name: "python",
            language: "Python 3",
            file_name: "p.py",
            command: "python3 {}",
            result_files: &["a", "b"],
            remarks: "Either can be run as it is. It needs Python 3.9 or later. \
                      A good run ends with io.UnsupportedOperation.",
            shortfall: None,
            tile: block!("python", "tile"),
            empty: block!("python", "empty"),
        },
        Solution {
            name: "perl",
            language: "Perl 5",
            file_name: "p.pl",
            command: "perl {}",
            result_files: &[],
            remarks: "",
            shortfall: None,
            tile: block!("perl", "tile"),
            empty: block!("perl", "empty"),
        },
    ];

    /// The shipped solution with this name, in any letter case.
    pub fn named(name: &str) -> Option<Solution> {
        Solution::ALL.iter().find(|solution| solution.name.eq_ignore_ascii_case(name)).copied()
    }

    /// Whether these are the blocks of a shipped solution, with or without a last newline.
    pub(crate) fn ships(blocks: &Blocks) -> bool {
        let last_newline = blocks.has_last_newline();
        Solution::ALL.iter().any(|it| it.blocks().with_last_newline(last_newline) == *blocks)
    }

    /// The name of its language, in lower case.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The name of its language, as a post's heading has it.
    pub fn language(&self) -> &'static str {
        self.language
    }

    /// Adds to its [post](Blocks::post) what it writes, what it needs, and any rule that it misses.
    pub fn annotate(&self, post: Post) -> Post {
        let writes = match self.result_files {
            [] => "It rewrites its own file.".into(),
            files => format!("It writes the file {}.", files.join(" or ")),
        };
        let post = post.with_note(format!("{writes} {}", self.remarks).trim_end());
        let Some(shortfall) = self.shortfall else { return post };
        post.with_note(&format!("It falls short of the size rule: {shortfall}."))
            .with_warning(format!("this pair does not meet every rule: {shortfall}"))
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
