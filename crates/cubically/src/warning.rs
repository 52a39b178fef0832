//! Something in a program that is allowed, but may not be what its author meant.

use std::fmt;
use std::ops::Range;

/// One of the numbered differences in the reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Difference(pub(crate) u8);

impl Difference {
    /// Its number, from 1.
    pub fn number(self) -> u8 {
        self.0
    }
}

/// A remark on a place in a program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    /// What is there, in lower case and without a full stop.
    pub message: String,
    /// The bytes of the source that it concerns. They are none if it concerns the file as a whole.
    pub span: Range<usize>,
    /// Which difference it is, if the C interpreter runs it in another way.
    pub difference: Option<Difference>,
    /// How to write what was probably meant.
    pub help: Option<String>,
}

impl Warning {
    pub(crate) fn new(message: impl Into<String>, span: Range<usize>) -> Warning {
        Warning { message: message.into(), span, difference: None, help: None }
    }

    pub(crate) fn with_help(self, help: impl Into<String>) -> Warning {
        Warning { help: Some(help.into()), ..self }
    }
}

/// The message, after the number of its difference if it has one.
impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(difference) = self.difference {
            write!(f, "difference {}: ", difference.number())?;
        }
        f.write_str(&self.message)
    }
}
