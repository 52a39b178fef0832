//! The literals of a template, as a program holds them.

use std::ops::Range;

use crate::language::token;

/// A text, a number or a hole of a template.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Literal {
    /// Its bytes in the source.
    pub span: Range<usize>,
    /// What it stands for.
    pub value: Value,
}

/// What a literal stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    /// A command that prints these bytes.
    Text(Vec<u8>),
    /// An argument that names a location holding this.
    Number(i32),
    /// A command that is to be filled in later.
    Hole,
}

impl Literal {
    pub(super) fn token(&self) -> u8 {
        match self.value {
            Value::Number(_) => token::NUMBER_LITERAL,
            Value::Text(_) | Value::Hole => token::TEXT_LITERAL,
        }
    }
}

/// `source` with a plain command or argument in place of each literal, padded with blanks. The
/// lexer reads this, so it need not know of literals, and every place in it is still right.
pub(super) fn masked(source: &str, literals: &[Literal]) -> String {
    let mut plain = String::with_capacity(source.len());
    for Literal { span, value } in literals {
        plain += &source[plain.len()..span.start];
        // A digit would join the count of a repeat before it.
        plain.push(if matches!(value, Value::Number(_)) { '\'' } else { '@' });
        plain.extend(std::iter::repeat_n(' ', span.len() - 1));
    }
    plain += &source[plain.len()..];
    plain
}
