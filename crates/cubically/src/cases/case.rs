//! One case, and how it is shown.

use std::fmt;

use super::quoting::quote;
use super::tolerance::without_blanks;

/// The most cases of one challenge.
pub(super) const MAX_CASES: usize = 100_000;

/// An input, and what a program must do with it.
///
/// It is shown in one line, on which the fingerprints of stored results depend.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Case {
    /// All that the program can read.
    pub input: Vec<u8>,
    /// What it must print.
    pub expected: Expected,
}

/// What a program must print.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Expected {
    /// Exactly this, and then it must end.
    Output(Vec<u8>),
    /// One of these, and then it must end. There are from 1 to [`Expected::MAX_CHOICES`].
    Any(Vec<Vec<u8>>),
    /// One integer, as `%` prints it, and then it must end. 0 is false, and any other is true.
    Truthy(bool),
    /// This first. It need not end.
    Starts(Vec<u8>),
    /// These, with the same separator between each two, and then it must end. The separator is 1
    /// or 2 bytes that [may be in one](is_separator), and may also stand first and last.
    Numbers(Vec<i64>),
}

impl Expected {
    /// The most outputs in an [`Expected::Any`].
    pub const MAX_CHOICES: usize = 256;

    /// The texts that it names: one, the choices, or none for a truth value or a list.
    pub fn texts(&self) -> &[Vec<u8>] {
        match self {
            Expected::Output(text) | Expected::Starts(text) => std::slice::from_ref(text),
            Expected::Any(texts) => texts,
            Expected::Truthy(_) | Expected::Numbers(_) => &[],
        }
    }

    /// One output that passes.
    pub fn example(&self) -> Vec<u8> {
        match self {
            Expected::Output(text) | Expected::Starts(text) => text.clone(),
            Expected::Any(texts) => texts[0].clone(),
            Expected::Truthy(truth) => u8::from(*truth).to_string().into(),
            Expected::Numbers(all) => {
                Vec::from_iter(all.iter().map(i64::to_string)).join(" ").into()
            }
        }
    }

    /// Drops the blanks at the ends of its lines. The last line of a start has not ended.
    pub(super) fn drop_trailing_blanks(&mut self) {
        let trimmed = |text: &[u8]| {
            Vec::from_iter(text.split(|&byte| byte == b'\n').map(without_blanks)).join(&b'\n')
        };
        match self {
            Expected::Output(text) => *text = trimmed(text),
            Expected::Any(texts) => texts.iter_mut().for_each(|text| *text = trimmed(text)),
            Expected::Starts(text) => {
                let whole = without_blanks(text).len();
                *text = [&trimmed(&text[..whole]), &text[whole..]].concat();
            }
            Expected::Truthy(_) | Expected::Numbers(_) => {}
        }
    }
}

/// Whether the byte may be part of what separates [`Expected::Numbers`].
#[inline]
pub fn is_separator(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\t' | b' '..=b'~') && !matches!(byte, b'0'..=b'9' | b'-')
}

/// Whether a word is a decimal integer, of any size.
pub(super) fn is_integer(word: &[u8]) -> bool {
    let digits = word.strip_prefix(b"-").unwrap_or(word);
    !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

impl Case {
    /// The case of printing what is `expected`, given `input`.
    pub fn new(input: impl Into<Vec<u8>>, expected: Expected) -> Case {
        Case { input: input.into(), expected }
    }

    /// A case with [`Expected::Output`].
    pub fn output(input: impl Into<Vec<u8>>, output: impl Into<Vec<u8>>) -> Case {
        Case::new(input, Expected::Output(output.into()))
    }

    /// A case with [`Expected::Any`].
    pub fn any<T: Into<Vec<u8>>>(
        input: impl Into<Vec<u8>>,
        outputs: impl IntoIterator<Item = T>,
    ) -> Case {
        Case::new(input, Expected::Any(outputs.into_iter().map(Into::into).collect()))
    }

    /// A case with [`Expected::Truthy`].
    pub fn truthy(input: impl Into<Vec<u8>>, truthy: bool) -> Case {
        Case::new(input, Expected::Truthy(truthy))
    }

    /// A case with [`Expected::Starts`].
    pub fn starts(input: impl Into<Vec<u8>>, start: impl Into<Vec<u8>>) -> Case {
        Case::new(input, Expected::Starts(start.into()))
    }

    /// A case with [`Expected::Numbers`].
    pub fn numbers(input: impl Into<Vec<u8>>, numbers: impl IntoIterator<Item = i64>) -> Case {
        Case::new(input, Expected::Numbers(numbers.into_iter().collect()))
    }

    /// The case as a line of a list that reads back the same, or else as a comment.
    pub fn to_line(&self) -> String {
        let side = |bytes: &[u8], most: usize| {
            let mut words = bytes.splitn(most, |&byte| byte == b' ');
            match words.all(|word| is_integer(word) && (word == b"0" || word[0] != b'0')) {
                true => String::from_utf8_lossy(bytes).into_owned(),
                false => quote(bytes),
            }
        };
        let input = side(&self.input, usize::MAX);
        match &self.expected {
            Expected::Output(output) => format!("{input} -> {}", side(output, 1)),
            other => format!("# for {input}: {}", other.around(0)),
        }
    }

    /// Whether its input has nothing but decimal integers and white space.
    pub fn input_is_numbers(&self) -> bool {
        words(&self.input).all(is_integer)
    }

    /// The first integer in its input or its output that does not fit in 32 bits.
    pub fn number_beyond_32_bits(&self) -> Option<String> {
        let texts = std::iter::once(&self.input).chain(self.expected.texts());
        let integers = texts.flat_map(|text| words(text)).filter(|word| is_integer(word));
        let mut integers = integers.map(String::from_utf8_lossy);
        let in_text = integers.find(|integer| integer.parse::<i32>().is_err());
        in_text.map(String::from).or_else(|| match &self.expected {
            Expected::Numbers(numbers) => {
                numbers.iter().find(|&&number| i32::try_from(number).is_err()).map(i64::to_string)
            }
            _ => None,
        })
    }
}

/// The test that an unquoted output names. Challenges spell the second in two ways.
fn truth_word(text: &str) -> Option<bool> {
    let words = [("truthy", true), ("falsy", false), ("falsey", false)];
    words.into_iter().find(|(word, _)| text.eq_ignore_ascii_case(word)).map(|(_, truthy)| truthy)
}

/// One side of a case, in quotes unless it is plain enough to be read back without them.
fn side(bytes: &[u8]) -> String {
    let is_plain = |text: &&str| {
        !text.is_empty()
            && text.trim() == *text
            && truth_word(text).is_none()
            && text.chars().all(|c| c.is_ascii_alphanumeric() || " +-.,:;!?*/()_#".contains(c))
    };
    str::from_utf8(bytes).ok().filter(is_plain).map_or_else(|| quote(bytes), str::to_owned)
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} -> {}", side(&self.input), self.expected)
    }
}

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Expected::Output(output) => f.write_str(&side(output)),
            Expected::Any(outputs) => {
                let outputs = Vec::from_iter(outputs.iter().map(|output| quote(output)));
                f.write_str(&outputs.join(" or "))
            }
            Expected::Truthy(true) => f.write_str("truthy"),
            Expected::Truthy(false) => f.write_str("falsy"),
            Expected::Starts(start) => write!(f, "starts {}", quote(start)),
            Expected::Numbers(numbers) => write!(f, "numbers {numbers:?}"),
        }
    }
}
