//! Differences that show in how a program is written, whatever values it meets.

use std::ops::Range;

use super::cause::{Cause, MAX_C_ARGUMENTS, MAX_C_TEXT};
use super::overrun::Freed;
use crate::codepage;
use crate::language::{self, Argument, Command, Kind};
use crate::program::lex::{self, BLANK, COMMENT, UNKNOWN};
use crate::program::repeats::Repeat;
use crate::program::{Program, Unexpanded};

/// For each repeat, the C interpreter asks for the length of the whole text times the count.
const MAX_C_ALLOCATION: u64 = 4 << 30;

/// Reports what the C interpreter misreads before it runs anything.
pub(crate) fn in_text(
    source: &str,
    code: &Unexpanded,
    mut report: impl FnMut(Cause, Range<usize>),
) {
    let mut repeats = RepeatSizes::new(&code.repeats.list, source.len());
    let last_close = code.repeats.list.iter().map(|repeat| repeat.close).max();

    // `index` counts the tokens outside comments, as the repeats do.
    let (mut index, mut in_comment, mut in_count) = (0, false, false);
    for (span, token) in lex::characters(source) {
        if token == COMMENT || in_comment {
            in_comment ^= token == COMMENT;
            repeats.grow(span.len());
            let splits_count =
                in_count && code.tokens.get(index as usize).is_some_and(u8::is_ascii_digit);
            if token == b'[' && last_close.is_some_and(|close| index > close) {
                repeats.lone = Some((span.clone(), 0));
            }
            if splits_count || token == b']' || (token == b'[' && Some(index) <= last_close) {
                report(Cause::COMMENT_IN_REPEAT, span);
                in_count = false;
            }
        } else {
            let repeat = repeats.token(index, span.len());
            if token == b'[' && repeats.open.is_empty() && last_close.is_some() {
                repeats.lone = Some((span.clone(), 0));
            }
            if let Some(cause) = repeat.or_else(|| of_character(&source[span.clone()], token)) {
                report(cause, span);
            }
            in_count = token == b']' || (in_count && token.is_ascii_digit());
            index += 1;
        }
        if let Some((bracket, _)) = repeats.lone.take_if(|(_, size)| *size > MAX_C_TEXT) {
            report(Cause::LONE_BRACKET, bracket);
        }
    }
    if repeats.freed.may_overrun(code) {
        let last = lex::tokens(source).map(|(span, _)| span).last();
        report(Cause::OVERRUN, last.unwrap_or_default());
    }
}

/// Whether `in_text` finds this cause in code that is in the code page.
pub fn is_in_tokens(wanted: Cause, tokens: &[u8]) -> bool {
    let mut is_found = false;
    if let Ok(source) = codepage::decode(tokens)
        && let Ok(code) = Unexpanded::new(&source, Program::MAX_LENGTH)
    {
        in_text(&source, &code, |cause, _| is_found |= cause == wanted);
    }
    is_found
}

/// Follows the repeats through the text, and measures each as the C interpreter's buffer does: in
/// bytes of UTF-8, with blanks and comments, and with the inner repeats written out.
struct RepeatSizes<'a> {
    upcoming: &'a [Repeat],
    open: Vec<(&'a Repeat, usize)>,
    /// The token after the latest count.
    resume: u32,
    /// The latest `[` that has no `]`. What follows it goes into the same buffer.
    lone: Option<(Range<usize>, usize)>,
    /// The whole text, with the repeats so far written out.
    total: u64,
    freed: Freed,
}

impl RepeatSizes<'_> {
    fn new(repeats: &[Repeat], bytes: usize) -> RepeatSizes<'_> {
        RepeatSizes {
            upcoming: repeats,
            open: Vec::new(),
            resume: 0,
            lone: None,
            total: bytes as u64,
            freed: Freed::new(bytes as u64),
        }
    }

    fn grow(&mut self, bytes: usize) {
        let lone = self.lone.as_mut().map(|(_, size)| size);
        if let Some(size) = self.open.last_mut().map(|(_, size)| size).or(lone) {
            *size = size.saturating_add(bytes);
        }
    }

    /// Takes the next token, and says what is wrong with the repeat that it closes.
    fn token(&mut self, index: u32, bytes: usize) -> Option<Cause> {
        if let Some((repeat, size)) = self.open.pop_if(|open| open.0.close == index) {
            self.grow(size.saturating_mul(repeat.count as usize));
            self.resume = repeat.end;
            let count = u64::from(repeat.count);
            let allocation = self.total.saturating_mul(count);
            let copies = (size as u64).saturating_mul(count.saturating_sub(1));
            self.freed.repeat(self.total, size.min(MAX_C_TEXT) as u64, count);
            self.total = self.total.saturating_add(copies);
            return match count {
                0 => Some(Cause::REPEAT_ZERO),
                _ if size > MAX_C_TEXT => Some(Cause::LONG_TEXT),
                _ => (allocation > MAX_C_ALLOCATION).then_some(Cause::LARGE_REPEAT),
            };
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
        UNKNOWN if b"RLUDFB{}".contains(&(first as u8)) => Some(Cause::LOW_BYTE),
        _ => (language::kind(token) == Kind::Argument(Argument::LayerValue(0)))
            .then_some(Cause::RAISED_ZERO),
    }
}

/// What differs whenever this command runs.
pub fn in_command(command: &Command<'_>) -> Option<Cause> {
    match command.kind {
        _ if command.arguments().any(|argument| argument == Argument::Random) => {
            Some(Cause::RANDOM)
        }
        Kind::Dotted(..) if command.arguments().len() == 0 => Some(Cause::BARE_DOTTED),
        Kind::Evaluate | Kind::Solve if command.arguments().len() > 0 => {
            Some(Cause::SPLICE_ARGUMENTS)
        }
        Kind::Stop if command.may_make_no_call() => Some(Cause::STOP_WITH_LAYER),
        Kind::Call if misnames_function(command, 0) => Some(Cause::FUNCTION_NUMBER),
        _ => None,
    }
}

/// Whether the C interpreter jumps for this `f` where it should not, once so many functions are
/// defined. It joins the arguments in 32 bits, takes one that is no digit as 100 plus its byte, and
/// calls any number that is not too high, apart from −1.
pub(crate) fn misnames_function(command: &Command<'_>, functions: usize) -> bool {
    let join = |number: i32, &token: &u8| {
        let digit = match language::kind(token) {
            Kind::Argument(Argument::Number(digit @ 0..10)) => digit.into(),
            _ => 100 + i32::from(token),
        };
        number.wrapping_mul(10).wrapping_add(digit)
    };
    let number = command.argument_tokens().iter().fold(0, join);
    let jumps = command.arguments().len() > 0 && number != -1 && number <= functions as i32;
    jumps && (number <= 0 || command.function_number() != Some(number as u32))
}

/// What differs whenever this command solves the cube after `s`.
pub(crate) fn in_solving_turn(command: &Command<'_>) -> Option<Cause> {
    match command.kind {
        Kind::Dotted(..) if command.arguments().len() > 0 => Some(Cause::SOLVED_BY_DOTTED),
        _ => command.may_make_no_call().then_some(Cause::SOLVED_BY_LAYER),
    }
}

/// The address of the first command among `tokens` whose arguments overflow.
pub(crate) fn with_too_many_arguments(tokens: &[u8]) -> Option<u32> {
    // So many fill a whole chunk, and in other chunks a command comes soon. Every run asks this.
    let is_argument = |&token: &u8| language::kind(token).is_argument();
    tokens.chunks_exact(MAX_C_ARGUMENTS / 2).find(|chunk| chunk.iter().all(is_argument))?;
    Some(
        language::commands(tokens)
            .find(|command| command.arguments().len() > MAX_C_ARGUMENTS)?
            .address,
    )
}

/// Whether the program has no command, and yet its arguments overflow.
pub(crate) fn has_too_many_idle_arguments(program: &Program) -> bool {
    program.commands().next().is_none() && program.unexpanded().repeats.length > MAX_C_ARGUMENTS
}

/// What differs whenever this `?` or `!` skips, apart from skipping past the end.
pub fn in_skip(command: &Command<'_>, skipped: &Command<'_>) -> Option<Cause> {
    match skipped.kind {
        _ if command.arguments().all(Argument::is_layer_mark) => None,
        Kind::OpenLoop | Kind::CloseLoop => Some(Cause::SKIPPED_BRACKET),
        Kind::OpenBlock => None,
        _ => {
            let has_later_call =
                skipped.arguments().skip(1).any(|argument| !argument.is_layer_mark());
            has_later_call.then_some(Cause::SKIPPED_ARGUMENTS)
        }
    }
}
