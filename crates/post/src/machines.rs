//! How the post for each machine begins.

use crate::markdown;
use crate::post::Post;

const CUBICALLY_HOME: &str = "https://github.com/aaronryank/Cubically";

/// The length of a Cubically program, and how it was counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// So many characters, at one byte each.
    CodePage(usize),
    /// So many bytes of UTF-8.
    Utf8(usize),
}

impl Post {
    /// A Cubically program for the cube with this side. `oddball_cubically::answer::post` works
    /// out the arguments, and adds the starting cube and the warnings.
    pub fn cubically(code: &str, score: Score, side: usize) -> Post {
        let (length, counting) = match score {
            Score::CodePage(length) => {
                (length, "Each character is one byte in Cubically's code page.")
            }
            Score::Utf8(length) => (length, "Scored as UTF-8."),
        };
        let shape = (side != 3).then(|| format!("{side}×{side}×{side}"));
        let variant = shape.as_ref().map(|shape| format!(" ({shape})")).unwrap_or_default();
        let language = markdown::link("Cubically", CUBICALLY_HOME);
        let heading = format!("{language}{variant}, {}", bytes(length));
        let mut post = Post::new(&heading, "Run it").with_block(code);
        if code.ends_with('\n') {
            post = post.with_note("The program ends with a newline.");
        }
        if !code.is_ascii() {
            post = post.with_note(counting);
        }
        if let Some(shape) = shape {
            post = post.with_note(&format!(
                "It needs the {shape} cube: give {side} as the interpreter's size argument."
            ));
        }
        post
    }

    /// Adds the Python that a Cubically program stands for, and the inputs on which it does.
    pub fn with_python(self, python: &str, domain: &str, is_fitted: bool) -> Post {
        let label = match is_fitted {
            true => "It was checked against this Python on sample inputs only:",
            false => "It prints the same as this Python:",
        };
        self.with_note(&format!("It takes {domain}.")).with_code(label, python.trim_end())
    }

    /// A two-time program, from the instructions of its halves.
    pub fn two_time(x: &str, y: &str) -> Post {
        let heading = format!("Two-time Brainfuck, {}", bytes(x.len() + y.len()));
        Post::new(&heading, "Run it").with_block(&format!("x: {x}\ny: {y}"))
    }

    /// A pair of sliding blocks. Each is its lines, padded to the full width.
    pub fn slide(language: &str, tile: &str, empty: &str) -> Post {
        // No line of a block is empty, so a last newline is only a line end.
        let [tile, empty] = [tile, empty].map(|block| block.strip_suffix('\n').unwrap_or(block));
        let width = tile.lines().next().map_or(0, str::len);
        let height = tile.lines().count();
        let language = markdown::text(language);
        let heading = format!("{language}, {width}×{height} = {}", width * height);
        let post =
            Post::new(&heading, "Shove it").with_code("Tile:", tile).with_code("Empty:", empty);
        if tile.lines().chain(empty.lines()).any(|line| line.ends_with(' ')) {
            return post.with_note(&format!("Every line is padded with spaces to width {width}."));
        }
        post
    }
}

fn bytes(count: usize) -> String {
    format!("{count} {}", if count == 1 { "byte" } else { "bytes" })
}
