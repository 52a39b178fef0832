//! Inputs with no outputs, and what a program gives for them.

use oddball_text::SyntaxError;

use super::set::{Cases, Format, ReadOptions};
use super::{list, toml_file};
use crate::Size;

/// One or more inputs, for which nothing is expected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inputs {
    /// Each is read as the input of a case would be.
    pub all: Vec<Vec<u8>>,
    /// The size of cube that the file asks for, if any.
    pub size: Option<Size>,
}

impl Inputs {
    /// Reads each line as an input.
    pub fn parse(text: &str) -> Result<Inputs, SyntaxError> {
        let all = list::read_inputs(text)?;
        match all.len() {
            0 => Err(SyntaxError::new("there are no inputs", 0..0)),
            1..=Cases::MAX_CASES => Ok(Inputs { all, size: None }),
            _ => Err(SyntaxError::new("there are more inputs than the limit of 100,000", 0..0)),
        }
    }

    /// The inputs of a file of cases that has no outputs at all.
    pub fn alone_in(text: &str, options: ReadOptions) -> Option<Inputs> {
        match options.format_of(text) {
            Format::Toml => toml_file::read_inputs(text).map(|(all, size)| Inputs { all, size }),
            format => {
                list::has_no_outputs(text, format == Format::Typed).then_some(())?;
                Inputs::parse(text).ok()
            }
        }
    }
}
