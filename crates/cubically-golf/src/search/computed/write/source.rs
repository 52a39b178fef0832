//! The text of a template, with an estimate of what it compiles to.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;

use crate::codegen::MAX_OPERAND;
use crate::search::computed::formula::Formula;
use crate::search::computed::notice::shared;
use oddball_cubically::language::{Operator, token};

/// Prices are in tenths of a byte.
pub(in crate::search::computed) const BYTE: i32 = 10;
/// What it takes to print a byte that a face can hold, any other byte, and either once more.
const SMALL_BYTE: i32 = 25;
const LARGE_BYTE: i32 = 33;
const SAME_BYTE: i32 = BYTE;
/// Beyond this many copies of a byte, a repeat prints them at no further cost.
const MAX_COPIES: usize = 5;
/// A phrase of this many bytes that has been printed before costs a call. The first time, it also
/// costs the definition of a function and a second call.
const MIN_PHRASE: usize = 3;
const CALL: i32 = 3 * BYTE;
const FUNCTION: i32 = 6 * BYTE;

#[derive(Clone, Debug, Default)]
pub(in crate::search::computed) struct Source {
    pub(in crate::search::computed) text: String,
    pub(in crate::search::computed) price: i32,
    /// Whether it has a loop that takes the judge a good part of a second to run.
    pub(in crate::search::computed) is_slow: bool,
    /// The price that it would have with its repeats written out.
    pub(super) written_out: i32,
    /// Its texts, one after another.
    printed: Vec<u8>,
    /// Enough to tell whether a skip needs braces.
    commands: usize,
}

impl Source {
    /// The command that prints `bytes`.
    pub(in crate::search::computed) fn printing(bytes: &[u8]) -> Source {
        let mut source = Source::default();
        if bytes.is_empty() {
            return source;
        }
        let mut text = String::from('"');
        for &byte in bytes {
            match byte {
                b'\n' => text.push_str("\\n"),
                b'"' | b'\\' | ..b' ' | 0x7f.. => _ = write!(text, "\\x{byte:02x}"),
                _ => text.push(byte.into()),
            }
        }
        source.printed = bytes.to_vec();
        source.add(&(text + "\""), byte_prices(bytes).sum(), 1);
        source
    }

    /// The price once the compiler has shared the phrases that recur.
    pub(in crate::search::computed) fn shared_price(&self) -> i32 {
        let (text, mut firsts) = (&self.printed, HashMap::new());
        let prices: Vec<_> = byte_prices(text).collect();
        let (mut price, mut free_from, mut defined) = (self.price, 0, HashSet::new());
        for (at, start) in text.windows(MIN_PHRASE).enumerate() {
            let first = *firsts.entry(start).or_insert(at);
            if first < at && at >= free_from {
                free_from = at + shared(text[first..].iter(), text[at..].iter());
                let called = CALL + if defined.insert(first) { FUNCTION } else { 0 };
                price -= (prices[at..free_from].iter().sum::<i32>() - called).max(0);
            }
        }
        price
    }

    /// Adds one command that has no literal.
    pub(super) fn command(&mut self, code: &str) {
        self.add(code, BYTE * code.chars().count() as i32, 1);
    }

    pub(super) fn formula(&mut self, formula: &Formula) {
        let mut code = String::new();
        for &call in &formula.0 {
            let (operator, literal) = match call {
                (Operator::Add, Some(literal)) if literal < 0 => {
                    (Operator::Subtract, Some(literal.wrapping_neg()))
                }
                call => call,
            };
            code.extend(token::character(operator.token()));
            code.extend(literal.map(|literal| format!("#{literal}")));
        }
        self.add(&code, formula.price(), formula.0.len());
    }

    /// Adds a call with a literal, unless it would change nothing.
    pub(super) fn call(&mut self, operator: Operator, literal: i32) {
        self.formula(&Formula::of(operator, literal));
    }

    pub(in crate::search::computed) fn append(&mut self, other: &Source) {
        self.add(&other.text, other.price, other.commands);
        self.printed.extend(&other.printed);
        self.is_slow |= other.is_slow;
        self.written_out = self.written_out.saturating_add(other.written_out - other.price);
    }

    /// Adds `body`, to run only if the notepad's truth is `when`.
    pub(super) fn skip(&mut self, when: bool, body: &Source) {
        self.command(if when { "?" } else { "!" });
        match body.commands {
            1 => self.append(body),
            _ => self.enclose("{", body, "}"),
        }
    }

    /// Adds a loop that goes round until `body` leaves 0.
    pub(super) fn until_zero(&mut self, body: &Source) {
        self.enclose("(", body, ")6");
    }

    pub(super) fn repeat(&mut self, body: &Source, count: usize) {
        self.enclose("[", body, &format!("]{count}"));
        self.written_out =
            self.written_out.saturating_add(body.written_out.saturating_mul(count as i32 - 1));
    }

    fn enclose(&mut self, open: &str, body: &Source, close: &str) {
        self.command(open);
        self.append(body);
        self.command(close);
    }

    fn add(&mut self, text: &str, price: i32, commands: usize) {
        self.text.push_str(text);
        self.price += price;
        self.written_out = self.written_out.saturating_add(price);
        self.commands += commands;
    }
}

/// What each byte of a text adds to its price.
fn byte_prices(text: &[u8]) -> impl Iterator<Item = i32> {
    text.chunk_by(|a, b| a == b).flat_map(|same| {
        (0..same.len()).map(|copy| match copy {
            0 if i32::from(same[0]) <= MAX_OPERAND => SMALL_BYTE,
            0 => LARGE_BYTE,
            1..MAX_COPIES => SAME_BYTE,
            _ => 0,
        })
    })
}
