//! Shortens TOML before it is parsed, and finds the way back to places in the original.
//!
//! The TOML parser takes some 150 bytes for each element of an array. So the arrays of `numbers`,
//! which are all that can be long in a sound file, are read here, from its lexer.

use std::collections::HashMap;
use std::ops::Range;

use oddball_text::SyntaxError;
use toml_parser::lexer::{Token, TokenKind};

/// The most tokens that are left for the parser: 60 for each of the most cases, in about 500 MB.
const MAX_TOKENS: usize = 6_000_000;

/// A text of which some parts have been cut out.
pub(super) struct Shortened {
    pub(super) text: String,
    /// The place of each cut in `text`, and how many bytes are gone up to there.
    cuts: Vec<(usize, usize)>,
}

impl Shortened {
    /// The parts are in order.
    pub(super) fn new(whole: &str, parts: impl Iterator<Item = Range<usize>>) -> Shortened {
        let (mut text, mut cuts, mut done) = (String::new(), Vec::new(), 0);
        for part in parts {
            text += &whole[done..part.start];
            cuts.push((text.len(), part.end - text.len()));
            done = part.end;
        }
        Shortened { text: text + &whole[done..], cuts }
    }

    /// Turns a place in the shortened text into one in the whole.
    pub(super) fn restore(&self, span: &mut Range<usize>) {
        let whole = |at: usize| {
            let earlier = &self.cuts[..self.cuts.partition_point(|&(cut, _)| cut < at)];
            at + earlier.last().map_or(0, |&(_, gone)| gone)
        };
        *span = whole(span.start)..whole(span.end);
    }
}

/// The numbers of each array that was emptied, by the place of its `[` in the shortened text.
pub(super) type Arrays = HashMap<usize, Vec<i64>>;

/// Empties each array of `numbers` that holds only plain decimal integers.
pub(super) fn take_out(text: &str) -> Result<(Shortened, Arrays), SyntaxError> {
    let place = |token: &Token| token.span().start()..token.span().end();
    let (mut parts, mut arrays, mut gone) = (Vec::new(), Arrays::new(), 0);
    let mut last_two = [""; 2];
    let mut open: Option<OpenArray> = None;
    let mut kept = 0;
    for token in toml_parser::Source::new(text).lex() {
        let (span, kind) = (place(&token), token.kind());
        let written = &text[span.clone()];
        kept += 1;
        if let Some(mut array) = open.take() {
            if kind == TokenKind::RightSquareBracket {
                kept = array.tokens_before + 1;
                arrays.insert(array.start - 1 - gone, array.numbers);
                gone += span.start - array.start;
                parts.push(array.start..span.start);
            } else if array.take(kind, written) {
                open = Some(array);
                continue;
            }
        } else if kind == TokenKind::LeftSquareBracket && last_two == ["numbers", "="] {
            let (start, numbers) = (span.end, Vec::new());
            open = Some(OpenArray { start, tokens_before: kept, numbers, needs_comma: false });
        }
        if kept > MAX_TOKENS {
            let message = "this TOML has more than the limit of 6 million words and signs";
            return Err(SyntaxError::new(message, span)
                .with_help("plain decimal integers under `numbers` do not count"));
        } else if kind != TokenKind::Whitespace {
            last_two = [last_two[1], written];
        }
    }
    Ok((Shortened::new(text, parts.into_iter()), arrays))
}

struct OpenArray {
    /// The place after its `[`.
    start: usize,
    tokens_before: usize,
    numbers: Vec<i64>,
    needs_comma: bool,
}

impl OpenArray {
    /// Takes a token, unless it is one that only the parser can judge.
    fn take(&mut self, kind: TokenKind, written: &str) -> bool {
        match (kind, written.parse::<i64>()) {
            (TokenKind::Whitespace | TokenKind::Newline | TokenKind::Comment, _) => {}
            (TokenKind::Comma, _) if self.needs_comma => self.needs_comma = false,
            (_, Ok(number))
                if !self.needs_comma && itoa::Buffer::new().format(number) == written =>
            {
                self.numbers.push(number);
                self.needs_comma = true;
            }
            _ => return false,
        }
        true
    }
}
