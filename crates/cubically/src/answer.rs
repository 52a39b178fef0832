//! A program as an answer for Code Golf Stack Exchange.
//!
//! ```
//! use oddball_cubically::{Cube, Memory, Size, answer};
//!
//! let post = answer::post("+1«@\n", &Memory::new(Cube::solved(Size::new(4)?)));
//! assert!(post.markdown().contains("(4×4×4), 4 bytes\n\n```\n+1«@\n```\n"));
//! assert!(post.warnings()[0].starts_with("difference 6: "));
//! # Ok::<(), oddball_cubically::SizeError>(())
//! ```

use std::io;

pub use oddball_post::Post;
use oddball_post::Score;
use oddball_text::Position;

use crate::cases::Cases;
use crate::check::last_newline;
use crate::codepage;
use crate::engine::{Io, Options};
use crate::memory::Memory;
use crate::program::Program;
use crate::stepper::Stepper;
use crate::warning::Warning;

/// How much work goes into running a program for its differences: some tens of milliseconds.
const WORK: u64 = 1 << 21;

/// The answer for a program that starts from this memory, with warnings of whatever would keep its
/// readers from getting the same result. The program need not parse.
pub fn post(source: &str, start: &Memory) -> Post {
    let source = without_carriage_returns(source);
    let mut post = heading_and_code(&source, start);
    if !start.cube.is_solved() {
        let label = "It starts from this cube. To run it, put r before the code, \
                     and this net before the input:";
        post = post.with_code(label, start.cube.to_string().trim_end());
    }
    if start.notepad != 0 {
        post = post.with_note(&format!("The notepad starts at {}.", start.notepad));
        post = post.with_warning("the C interpreter cannot be given a starting notepad");
    }
    warnings(&source, start).into_iter().fold(post, Post::with_warning)
}

/// Says in a post how many cases its program was checked on, or warns of the first that it fails.
pub fn with_cases(post: Post, source: &str, start: &Memory, cases: &Cases) -> Post {
    let Ok(program) = Program::parse(&code(source)) else { return post };
    let options = Options { memory: start.clone(), ..Options::default() };
    let fails = |&index: &usize| !cases.trial(index, &program, options.clone()).finish().passed();
    match ((0..cases.len()).find(fails), cases.len()) {
        (Some(index), _) => post.with_warning(format!("the program fails case {}", index + 1)),
        (None, 1) => post.with_note("It was checked on 1 test case."),
        (None, count) => post.with_note(&format!("It was checked on {count} test cases.")),
    }
}

/// The Markdown of [`post`] for the solved 3×3×3 cube, with a link that runs it if there is one.
pub fn markdown(source: &str, link: Option<&str>) -> String {
    let post = heading_and_code(&without_carriage_returns(source), &Memory::default());
    link.into_iter().fold(post, Post::with_link).markdown()
}

/// The program as it is scored and posted: without carriage returns or one last newline.
pub fn code(source: &str) -> String {
    counted(&without_carriage_returns(source)).into()
}

/// The warning that the last newline may matter although it is not counted, if it may.
pub fn last_newline_warning(source: &str) -> Option<String> {
    let warning = last_newline::warning(&Program::parse(source).ok()?)?;
    Some(format!("{warning}: {}", warning.help.as_deref()?))
}

fn heading_and_code(source: &str, start: &Memory) -> Post {
    let score = if codepage::covers(source) { Score::CodePage } else { Score::Utf8 };
    Post::cubically(counted(source), score(codepage::score(source)), start.cube.size().get())
}

/// The part of the source that is scored and posted.
fn counted(source: &str) -> &str {
    source.strip_suffix('\n').unwrap_or(source)
}

fn warnings(source: &str, start: &Memory) -> Vec<String> {
    let code = counted(source);
    let placed = |message: String, offset| format!("{message} ({})", Position::of(code, offset));
    let program = match Program::parse(code) {
        Ok(program) => program,
        Err(error) => {
            return vec![placed(format!("the program does not run: {error}"), error.span.start)];
        }
    };
    let mut differences = program.check_from(&start.cube);
    differences.extend(met_before_input(&program, start));
    differences.retain(|warning| warning.difference.is_some());
    differences.sort_by_key(|warning| warning.difference);
    differences.dedup_by_key(|warning| warning.difference);
    let differences = differences.iter().map(|first| placed(first.to_string(), first.span.start));
    differences.chain(last_newline_warning(source)).collect()
}

/// The differences that a run meets before it first reads, and so meets whatever the input is.
fn met_before_input(program: &Program, start: &Memory) -> Vec<Warning> {
    struct Unreadable;
    impl io::Read for Unreadable {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::WouldBlock.into())
        }
    }
    let options = Options { memory: start.clone(), ..Options::default() };
    let mut stepper = Stepper::with_differences(program, options);
    let mut input = io::BufReader::new(Unreadable);
    // However the run ends, what it has met stands.
    let _ = stepper.advance(&mut Io::new(&mut input, &mut io::sink()), WORK);
    stepper.differences().cloned().collect()
}

/// Markdown takes a carriage return for a newline, which is a command, where Cubically takes it for
/// a blank. One that keeps a digit out of a repeat's count has to stay a blank.
fn without_carriage_returns(source: &str) -> String {
    let mut text = String::with_capacity(source.len());
    let (mut in_count, mut after_return) = (false, false);
    for character in source.chars() {
        if character != '\r' {
            if in_count && after_return && character.is_ascii_digit() {
                text.push(' ');
            }
            in_count =
                character == ']' || (in_count && !after_return && character.is_ascii_digit());
            text.push(character);
        }
        after_return = character == '\r';
    }
    text
}

#[cfg(test)]
mod tests {
    use super::{markdown, post};
    use crate::{Cube, Face, Memory, Size, Turn};

    #[test]
    fn backticks_cannot_close_the_fence() {
        let answer = markdown("```\n<b>\n`````", None);
        assert!(answer.ends_with("13 bytes\n\n``````\n```\n<b>\n`````\n``````\n"), "{answer}");
    }

    #[test]
    fn it_says_how_special_characters_are_scored() {
        assert!(markdown("⊕", None).contains(", 1 byte\n"));
        assert!(markdown("⊕", None).ends_with("code page.\n"));
        assert!(markdown("⊕é", None).contains(", 5 bytes\n"));
        assert!(markdown("⊕é", None).ends_with("Scored as UTF-8.\n"));
    }

    #[test]
    fn line_ends_change_neither_the_program_nor_the_score() {
        assert_eq!(markdown("⇒%1\r\nf1\r\n", None), markdown("⇒%1\nf1", None));
        assert_eq!(markdown("%1\r2", None), markdown("%12", None));
        assert_eq!(markdown("[R]1\r2\r3", None), markdown("[R]1 23", None));
    }

    #[test]
    fn a_link_cannot_break_out() {
        let answer = markdown("R", Some("https://example.org/#a) <b>\n"));
        assert!(answer.ends_with("\n[Run it](https://example.org/#a%29%20%3Cb%3E%0A)\n"));
    }

    #[test]
    fn it_gives_the_cube_from_which_the_program_starts() {
        let mut start = Memory::new(Cube::solved(Size::new(4).unwrap()));
        assert!(!post("U", &start).markdown().contains("starts"));
        assert_eq!(post("U", &start).warnings(), [""; 0]);
        start.cube.turn(Turn { face: Face::Right, layer: 1, quarters: 1 });
        assert!(post("U", &start).markdown().ends_with(&format!("```\n{}```\n", start.cube)));
        assert!(post("U", &start).warnings()[0].starts_with("difference 2: "));
    }

    #[test]
    fn it_warns_of_what_readers_would_run_differently() {
        let warnings = |source| post(source, &Memory::default()).warnings();
        assert_eq!(warnings("⇒%1\nf1\n"), [""; 0]);
        assert!(warnings("⇒:1?0\n!f1%\n").iter().any(|warning| warning.contains("last newline")));
        // The newline that this skips is not posted.
        assert!(warnings("%?0\n")[0].starts_with("difference 9: "));
        assert!(warnings("R]")[0].starts_with("the program does not run"));
        assert_eq!(warnings("%9%9").len(), 1);
        assert!(warnings(":1%𝟞")[0].starts_with("difference 7: "));
        assert_eq!(warnings("$%𝟟r"), [""; 0]);
        assert!(warnings("[R]600[U]600")[0].starts_with("difference 23: "));
    }
}
