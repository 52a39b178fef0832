//! A name and the values that it runs through.

use std::fmt;
use std::ops::RangeInclusive;

use oddball_text::SyntaxError;

use crate::notation;

/// A one-letter name with a range of values, written `n=0..2`. Both ends are included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    name: char,
    values: RangeInclusive<i64>,
}

impl Variable {
    /// Gives nothing unless `name` is an ASCII letter and there is at least one value.
    pub fn new(name: char, values: RangeInclusive<i64>) -> Option<Variable> {
        (name.is_ascii_alphabetic() && !values.is_empty()).then_some(Variable { name, values })
    }

    /// Reads `n=0..2`, or `n=5` for one value.
    pub fn parse(text: &str) -> Result<Variable, SyntaxError> {
        let error = |message: String| {
            SyntaxError::new(message, 0..text.len()).with_help("write it as in `n=0..2`")
        };
        let (name, range) = text
            .split_once('=')
            .ok_or_else(|| error(format!("`{}` is not a name and its range", text.trim())))?;
        Variable::from_words(name, range).map_err(error)
    }

    /// Reads any number of them, with commas or spaces between.
    pub fn parse_list(text: &str) -> Result<Vec<Variable>, SyntaxError> {
        let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | ';');
        // Spaces may also stand within one, so each starts at the word before its `=`.
        let start_of_name = |(equals, _): (usize, &str)| {
            text[..equals].trim_end().trim_end_matches(|c| !is_gap(c)).len()
        };
        let signs = text.match_indices('=').filter(|&(at, _)| !text[..at].ends_with('.'));
        let mut starts: Vec<usize> = signs.skip(1).map(start_of_name).collect();
        starts.push(text.len());
        let (mut variables, mut start) = (Vec::new(), 0);
        for end in starts {
            let one = text[start..end].trim_end_matches(is_gap);
            if !one.is_empty() {
                variables.push(Variable::parse(one).map_err(|error| error.shifted(start))?);
            }
            start = end;
        }
        Ok(variables)
    }

    pub(crate) fn from_words(name: &str, range: &str) -> Result<Variable, String> {
        let (name, range) = (name.trim(), range.trim());
        let Some(name) = name.parse().ok().filter(char::is_ascii_alphabetic) else {
            return Err(format!("`{name}` cannot be a name: a name is one letter"));
        };
        let ends = ["..=", "..", "…"].iter().find_map(|dots| range.split_once(dots));
        let (first, last) = ends.unwrap_or((range, range));
        let number = |word: &str| {
            notation::parse_number(word.trim())
                .map_err(|_| format!("`{range}` is not a range of 64-bit whole numbers"))
        };
        Variable::new(name, number(first)?..=number(last)?)
            .ok_or_else(|| format!("the range `{range}` is empty: its lower end comes first"))
    }

    /// The letter by which expressions call it.
    pub fn name(&self) -> char {
        self.name
    }

    /// Its values.
    pub fn values(&self) -> RangeInclusive<i64> {
        self.values.clone()
    }
}

impl fmt::Display for Variable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}..{}", self.name, self.values.start(), self.values.end())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_are_read_as_people_write_them() {
        let expected = [Variable::new('n', -1..=2).unwrap(), Variable::new('M', 5..=5).unwrap()];
        for text in ["n=-1..2 M=5", " n = −1 .. 2,\nM = 5..5, ", "n=-1..=2,M=5…5"] {
            assert_eq!(Variable::parse_list(text).unwrap(), expected, "{text}");
        }
        assert_eq!(Variable::parse_list(" "), Ok(vec![]));
    }

    #[test]
    fn errors_point_at_the_range() {
        for (text, place, message) in [
            ("0..2", "0..2", "not a name and its range"),
            ("n=0..2 size=1..2", "size=1..2", "`size` cannot be a name"),
            ("n=2..0, m=1", "n=2..0", "is empty"),
            ("n=0..", "n=0..", "`0..` is not a range"),
            ("n=1,2,3", "n=1,2,3", "not a range"),
            ("n==1", "n==1", "not a range"),
        ] {
            let error = Variable::parse_list(text).unwrap_err();
            assert_eq!(&text[error.span.clone()], place, "{text}");
            assert!(error.message.contains(message), "{text}: {error}");
        }
    }
}
