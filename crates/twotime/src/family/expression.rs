//! The integer expressions that a family's cells are made of.

use crate::look_alikes::is_minus;

/// Far beyond what anyone writes, and well within the stack.
const MAX_NESTING: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Term {
    Number(i128),
    Name(char),
    /// One of `+ - * / %`, on the two values before it.
    Operator(char),
}

/// An expression in postfix order. It is worked out in 128 bits, so only its result has to fit a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Expression(Vec<Term>);

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Fault {
    #[error("has a division by zero")]
    DivisionByZero,
    #[error("is beyond the limit of a 64-bit cell")]
    Overflow,
}

impl Expression {
    /// Reads a word such as `2n-1`, or says what is wrong with it.
    pub(super) fn parse(word: &str) -> Result<Expression, String> {
        let mut parser = Parser { rest: word, terms: Vec::new() };
        parser.sum(0)?;
        match parser.rest.chars().next() {
            None => Ok(Expression(parser.terms)),
            Some(')') => Err("a `)` has no `(`".into()),
            Some(digit @ '0'..='9') => Err(format!("an operator is missing before `{digit}`")),
            Some(other) => Err(out_of_place(other)),
        }
    }

    pub(super) fn terms(&self) -> usize {
        self.0.len()
    }

    pub(super) fn names(&self) -> impl Iterator<Item = char> {
        self.0.iter().filter_map(|term| match term {
            Term::Name(name) => Some(*name),
            _ => None,
        })
    }

    pub(super) fn value(&self, value_of: impl Fn(char) -> i64) -> Result<i64, Fault> {
        let mut stack: Vec<i128> = Vec::new();
        for &term in &self.0 {
            let value = match term {
                Term::Number(number) => number,
                Term::Name(name) => value_of(name).into(),
                Term::Operator(operator) => {
                    let (right, left) = stack.pop().zip(stack.pop()).expect("it was parsed");
                    apply(left, operator, right)?
                }
            };
            stack.push(value);
        }
        i64::try_from(stack[0]).map_err(|_| Fault::Overflow)
    }
}

fn apply(left: i128, operator: char, right: i128) -> Result<i128, Fault> {
    match operator {
        '+' => left.checked_add(right),
        '-' => left.checked_sub(right),
        '*' => left.checked_mul(right),
        _ if right == 0 => return Err(Fault::DivisionByZero),
        '/' => left.checked_div(right),
        _ => left.checked_rem(right),
    }
    .ok_or(Fault::Overflow)
}

fn out_of_place(character: char) -> String {
    format!("`{}` is out of place", character.escape_debug())
}

struct Parser<'a> {
    rest: &'a str,
    terms: Vec<Term>,
}

impl Parser<'_> {
    /// Takes the next character if it is one of `symbols`, however it is typeset.
    fn take(&mut self, symbols: &str) -> Option<char> {
        let mut rest = self.rest.chars();
        let symbol = match rest.next()? {
            '∗' | '×' | '·' => '*',
            other if is_minus(other) => '-',
            other => other,
        };
        symbols.contains(symbol).then(|| {
            self.rest = rest.as_str();
            symbol
        })
    }

    fn sum(&mut self, nesting: usize) -> Result<(), String> {
        self.product(nesting)?;
        while let Some(operator) = self.take("+-") {
            self.product(nesting)?;
            self.terms.push(Term::Operator(operator));
        }
        Ok(())
    }

    fn product(&mut self, nesting: usize) -> Result<(), String> {
        self.factor(nesting)?;
        loop {
            let is_implied = self.rest.starts_with(|c: char| c == '(' || c.is_ascii_alphabetic());
            let Some(operator) = self.take("*/%").or(is_implied.then_some('*')) else {
                return Ok(());
            };
            self.factor(nesting)?;
            self.terms.push(Term::Operator(operator));
        }
    }

    fn factor(&mut self, nesting: usize) -> Result<(), String> {
        if nesting > MAX_NESTING {
            return Err(format!("the limit is {MAX_NESTING} levels of brackets and signs"));
        }
        if let Some(sign) = self.take("+-") {
            self.terms.push(Term::Number(0));
            self.factor(nesting + 1)?;
            self.terms.push(Term::Operator(sign));
            return Ok(());
        }
        if self.take("(").is_some() {
            self.sum(nesting + 1)?;
            return self.take(")").map(drop).ok_or_else(|| "a `)` is missing".into());
        }
        let digits = self.rest.bytes().take_while(u8::is_ascii_digit).count();
        let (term, length) = match self.rest.chars().next() {
            None => return Err("a value is missing at its end".into()),
            Some(name) if name.is_ascii_alphabetic() => (Term::Name(name), 1),
            Some(other) if digits == 0 => return Err(out_of_place(other)),
            Some(_) => {
                let number = self.rest[..digits].parse();
                (Term::Number(number.map_err(|_| format!("it {}", Fault::Overflow))?), digits)
            }
        };
        self.terms.push(term);
        self.rest = &self.rest[length..];
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value(word: &str) -> Result<i64, Fault> {
        Expression::parse(word).unwrap().value(|name| if name == 'n' { 7 } else { -2 })
    }

    #[test]
    fn arithmetic_is_that_of_c() {
        for (word, expected) in [
            ("2n", 14),
            ("1+2n*m-3", -30),
            ("10-n-1", 2),
            ("n(n+1)/2", 28),
            ("(n)(m)n", -98),
            ("6/2n", 21),
            ("-n/2", -3),
            ("-n%3", -1),
            ("n%m", 1),
            ("n*-m", 14),
            ("+2×n−1", 13),
            ("-9223372036854775808", i64::MIN),
        ] {
            assert_eq!(value(word), Ok(expected), "{word}");
        }
    }

    #[test]
    fn a_value_that_does_not_exist_is_a_fault() {
        assert_eq!(value("1/(n-7)"), Err(Fault::DivisionByZero));
        assert_eq!(value("n%0"), Err(Fault::DivisionByZero));
        assert_eq!(value("9223372036854775807+1"), Err(Fault::Overflow));
        assert_eq!(value(&"n".repeat(100_000)), Err(Fault::Overflow));
    }

    #[test]
    fn a_bad_expression_is_told_what_is_wrong() {
        for (word, message) in [
            ("2n+", "missing at its end"),
            ("(n", "`)` is missing"),
            ("n)", "no `(`"),
            ("()", "`)` is out of place"),
            ("n2", "operator is missing"),
            ("n**2", "`*` is out of place"),
            ("n^2", "`^` is out of place"),
            ("1.5", "`.` is out of place"),
            (&"9".repeat(50), "limit"),
            (&"(".repeat(100_000), "levels"),
        ] {
            let error = Expression::parse(word).unwrap_err();
            assert!(error.contains(message), "{word}: {error}");
        }
    }
}
