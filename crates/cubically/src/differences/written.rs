//! Differences that show in how a program is written, whatever values it meets.

use std::ops::Range;

use super::cause::{Cause, MAX_C_TEXT};
use crate::language::{self, Kind};
use crate::program::Unexpanded;
use crate::program::command::Command;
use crate::program::lex::{self, BLANK, COMMENT, UNKNOWN};
use crate::program::repeats::Repeat;

/// Reports what the C interpreter misreads before it runs anything.
pub(crate) fn in_text(
    source: &str,
    code: &Unexpanded,
    mut report: impl FnMut(Cause, Range<usize>),
) {
    let mut repeats = RepeatSizes { upcoming: &code.repeats.list, open: Vec::new(), resume: 0 };
    let last_close = code.repeats.list.iter().map(|repeat| repeat.close).max();

    // `index` counts the tokens outside comments, as the repeats do.
    let (mut index, mut in_comment, mut in_count) = (0, false, false);
    for (span, token) in lex::characters(source) {
        if token == COMMENT || in_comment {
            in_comment ^= token == COMMENT;
            repeats.grow(span.len());
            let splits_count =
                in_count && code.tokens.get(index as usize).is_some_and(u8::is_ascii_digit);
            if splits_count || token == b']' || (token == b'[' && Some(index) <= last_close) {
                report(Cause::COMMENT_IN_REPEAT, span);
                in_count = false;
            }
            continue;
        }
        let repeat = repeats.token(index, span.len());
        if let Some(cause) = repeat.or_else(|| of_character(&source[span.clone()], token)) {
            report(cause, span);
        }
        in_count = token == b']' || (in_count && token.is_ascii_digit());
        index += 1;
    }
}

/// Follows the repeats through the text, and measures each as the C interpreter's buffer does: in
/// bytes of UTF-8, with blanks and comments, and with the inner repeats written out.
struct RepeatSizes<'a> {
    upcoming: &'a [Repeat],
    open: Vec<(&'a Repeat, usize)>,
    /// The token after the latest count.
    resume: u32,
}

impl RepeatSizes<'_> {
    fn grow(&mut self, bytes: usize) {
        if let Some((_, size)) = self.open.last_mut() {
            *size = size.saturating_add(bytes);
        }
    }

    /// Takes the next token, and says what is wrong with the repeat that it closes.
    fn token(&mut self, index: u32, bytes: usize) -> Option<Cause> {
        if let Some((repeat, size)) = self.open.pop_if(|open| open.0.close == index) {
            self.grow(size.saturating_mul(repeat.count as usize));
            self.resume = repeat.end;
            let too_long = (size > MAX_C_TEXT).then_some(Cause::LONG_TEXT);
            return if repeat.count == 0 { Some(Cause::REPEAT_ZERO) } else { too_long };
        }
        match self.upcoming {
            [repeat, rest @ ..] if repeat.open == index => {
                self.open.push((repeat, 0));
                self.upcoming = rest;
            }
            _ if index >= self.resume => self.grow(bytes),
            _ => {}
        }
        None
    }
}

fn of_character(text: &str, token: u8) -> Option<Cause> {
    let first = text.chars().next()?;
    let is_decomposed = first.len_utf8() < text.len();
    let means_something = |byte| !matches!(language::kind(byte), Kind::Nothing | Kind::Syntax);
    match token {
        b'\'' | BLANK if !first.is_ascii() => Some(Cause::PASTED),
        _ if is_decomposed => Some(Cause::PASTED),
        UNKNOWN if u8::try_from(first).is_ok_and(means_something) => Some(Cause::CODE_POINT),
        _ => (language::kind(token) == Kind::LayerValue(0)).then_some(Cause::RAISED_ZERO),
    }
}

/// What differs whenever this command runs.
pub(crate) fn in_command(command: &Command<'_>) -> Option<Cause> {
    match command.kind {
        _ if command.arguments().any(|argument| argument == Kind::Random) => Some(Cause::RANDOM),
        Kind::Dotted(..) if command.arguments().len() == 0 => Some(Cause::BARE_DOTTED),
        Kind::Evaluate | Kind::Solve if command.arguments().len() > 0 => {
            Some(Cause::SPLICE_ARGUMENTS)
        }
        Kind::Stop if command.may_make_no_call() => Some(Cause::STOP_WITH_LAYER),
        Kind::Call if matches!(command.function_number(), Some(0 | u32::MAX)) => {
            Some(Cause::FUNCTION_ZERO)
        }
        _ => None,
    }
}

/// What differs whenever this `?` or `!` skips, apart from skipping past the end.
pub(crate) fn in_skip(command: &Command<'_>, skipped: &Command<'_>) -> Option<Cause> {
    match skipped.kind {
        _ if command.arguments().all(Kind::is_layer_mark) => None,
        Kind::OpenLoop | Kind::CloseLoop => Some(Cause::SKIPPED_BRACKET),
        Kind::OpenBlock => None,
        _ => {
            let has_later_call =
                skipped.arguments().skip(1).any(|argument| !argument.is_layer_mark());
            has_later_call.then_some(Cause::SKIPPED_ARGUMENTS)
        }
    }
}
