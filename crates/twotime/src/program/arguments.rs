//! Reads a line of the search's output, such as `-x '[-]' -y '>'`.

use std::ops::Range;

use oddball_text::SyntaxError;

use super::labels::Label;
use crate::Axis;

/// A shell's quotes, and what a word processor makes of them.
const QUOTES: [char; 6] = ['\'', '"', '‘', '’', '“', '”'];

/// Whether a line starts with `-x` or `-y` and a quoted half.
pub(super) fn start(line: &str) -> bool {
    flag(line.trim_start()).is_some_and(|(_, rest)| rest.starts_with(QUOTES))
}

/// Each flag of such a line, with the bytes of its half.
pub(super) fn read(line: &str) -> Result<Vec<(Label, Range<usize>)>, SyntaxError> {
    let offset = |rest: &str| line.len() - rest.len();
    let (mut halves, mut rest) = (Vec::new(), line.trim_start());
    while !rest.is_empty() {
        let quoted = flag(rest).and_then(|(axis, half)| {
            let half = half.strip_prefix(QUOTES)?;
            let (code, after) = half.split_once(QUOTES)?;
            Some((axis, offset(half)..offset(half) + code.len(), after))
        });
        let Some((axis, code, after)) = quoted else {
            let message = "this is not `-x` or `-y` with a half in quotes";
            return Err(SyntaxError::new(message, offset(rest)..line.trim_end().len())
                .with_help("write the line as in `-x '[-]' -y '>'`"));
        };
        halves.push((Label { axis, span: offset(rest)..offset(rest) + "-x".len() }, code));
        rest = after.trim_start();
    }
    Ok(halves)
}

/// The flag with which `text` starts, and what follows it.
fn flag(text: &str) -> Option<(Axis, &str)> {
    let after = |(name, axis)| Some((axis, text.strip_prefix(name)?.trim_start()));
    [("-x", Axis::X), ("-y", Axis::Y)].into_iter().find_map(after)
}
