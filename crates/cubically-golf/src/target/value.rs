//! What the next piece of code must do.

use oddball_cubically::Location;
use oddball_cubically::language::token::PRINT_NUMBER;

use crate::target::code::Snippet;
use crate::target::state::State;

/// A variable, and the byte that it keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Recall {
    /// Its byte in the code page.
    pub(crate) name: u8,
    pub(crate) byte: u8,
}

/// A value to print, or to leave in the notepad.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub(crate) value: i32,
    /// Whether all of `value` counts, or only its low byte.
    pub(crate) exact: bool,
    /// The command that prints it, if it is to be printed.
    pub(crate) printer: Option<u8>,
    pub(crate) from_notepad: bool,
    /// Whether it may be printed straight from another location.
    pub(crate) from_cube: bool,
    /// A value that the same command prints first, from the cube. Doing the work for both values
    /// before either is printed saves a command: `R@45` is shorter than `@4R@5`.
    pub(crate) printed_first: Option<i32>,
    /// Variables that hold the value, or one that a bare command turns into it.
    pub(crate) recalls: [Option<Recall>; 3],
}

impl Target {
    pub(crate) fn load(value: i32, exact: bool) -> Target {
        Target {
            value,
            exact,
            printer: None,
            from_notepad: true,
            from_cube: false,
            printed_first: None,
            recalls: [None; 3],
        }
    }

    pub(crate) fn print(value: i32, printer: u8) -> Target {
        Target {
            printer: Some(printer),
            from_cube: true,
            ..Target::load(value, printer == PRINT_NUMBER)
        }
    }

    /// Whether two values print alike.
    #[inline]
    pub(super) fn agrees(&self, a: i32, b: i32) -> bool {
        if self.exact { a == b } else { a as u8 == b as u8 }
    }

    /// Ends `code` with the print, if the notepad holds the value.
    #[inline]
    pub(super) fn finish(&self, mut state: State, code: Snippet) -> Option<(State, Snippet)> {
        if !(self.from_notepad
            && self.agrees(state.notepad, self.value)
            && state.knows_notepad(self.exact))
        {
            return None;
        }
        let code = match self.printer {
            Some(printer) => {
                state.write(code, printer, (state.open == printer).then_some(Location::NOTEPAD))
            }
            None => code,
        };
        Some((state, code))
    }
}
