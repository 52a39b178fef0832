//! Each way to meet a difference, and the limits of the C interpreter.

use std::ops::Range;

use crate::warning::{Difference, Warning};

/// One way to meet a difference: its number, and what the C interpreter does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cause(u8, &'static str);

impl Cause {
    pub(crate) const FAR_LAYER: Cause =
        Cause(1, "spins the wrong face, or the wrong way, with this layer");
    pub(crate) const INNER_STICKERS: Cause =
        Cause(2, "jumbles the inner stickers of a face that turns, from 4×4×4 up");
    pub(crate) const SKIPPED_ARGUMENTS: Cause =
        Cause(3, "still runs the later arguments of the command that this skips");
    pub(crate) const SKIPPED_BRACKET: Cause =
        Cause(3, "still runs the loop bracket that this skips");
    pub(crate) const BARE_DOTTED: Cause =
        Cause(4, "does nothing for a dotted turn without an argument");
    pub(crate) const RANDOM: Cause = Cause(4, "does not take `↫` as an argument");
    pub(crate) const RAISED_ZERO: Cause = Cause(5, "ends the program at `⁰`");
    pub(crate) const CODE_PAGE: Cause = Cause(5, "does not run code-page files");
    pub(crate) const BARE_SHIFT: Cause = Cause(6, "takes `«` without a location as xor");
    pub(crate) const SHIFT_BY_NOTEPAD: Cause = Cause(6, "always gives 0 for `»6`");
    pub(crate) const STRAY_LOCATION: Cause =
        Cause(7, "reads stray memory for a location outside 0–8, which is 0 here");
    pub(crate) const STRAY_VARIABLE: Cause =
        Cause(7, "reads stray memory to see if a number outside −128 to 255 names a variable");
    pub(crate) const WIDE_LINE: Cause = Cause(8, "takes only ASCII in the line that `¶` reads");
    pub(crate) const EMPTY_LINE: Cause = Cause(8, "ends the program when `¶` reads no command");
    pub(crate) const SPLICE_IN_CALL: Cause =
        Cause(8, "loses track of calls and functions when this command is replaced");
    pub(crate) const SPLICE_ARGUMENTS: Cause = Cause(8, "misfires when this command has arguments");
    pub(crate) const MOVED_CENTRES: Cause =
        Cause(8, "gives up on `▦` once a slice has moved the centres");
    pub(crate) const OTHER_SOLUTION: Cause =
        Cause(8, "may choose other turns for `▦`, which shows if they are echoed or run again");
    pub(crate) const NO_OPEN_LOOP: Cause = Cause(9, "misfires on `)` with no open loop");
    pub(crate) const DIVISION_OVERFLOW: Cause = Cause(9, "crashes on −2147483648 divided by −1");
    pub(crate) const SKIP_PAST_END: Cause = Cause(9, "may crash or hang on skipping past the end");
    pub(crate) const FUNCTION_NUMBER: Cause =
        Cause(9, "misfires on a call of function 0, or of one that it gets by misreading this");
    pub(crate) const REPEAT_ZERO: Cause = Cause(9, "misfires on a repeat whose count is 0");
    pub(crate) const COMMENT_IN_REPEAT: Cause =
        Cause(9, "looks for repeats before it drops comments, and misreads this one");
    pub(crate) const INTEGER_BEFORE_TEXT: Cause =
        Cause(9, "misfires when `𝕀` meets text that is not a number");
    pub(crate) const SOLVED_BY_LAYER: Cause =
        Cause(9, "does not stop for `s` after a turn that has only a layer mark");
    pub(crate) const SOLVED_BY_DOTTED: Cause =
        Cause(9, "prints `Solved!` twice for `s` after a dotted turn");
    pub(crate) const MANY_READS: Cause =
        Cause(9, "hangs for seconds or minutes on so many reads, even at the end of input");
    pub(crate) const NEGATIVE_ECHO: Cause = Cause(9, "echoes −2147483648 turns with their sign");
    pub(crate) const STOP_WITH_LAYER: Cause =
        Cause(9, "does not stop at a `&` whose arguments make no call");
    pub(crate) const PASTED: Cause =
        Cause(10, "does not read this character as the plain one that it looks like");
    pub(crate) const CODE_POINT: Cause =
        Cause(10, "takes this character's code point for a byte of the code page");
    pub(crate) const MANY_ARGUMENTS: Cause =
        Cause(11, "overflows beyond 100 arguments to a command");
    pub(crate) const MANY_FRAMES: Cause =
        Cause(11, "overflows beyond 999 functions, open calls or open loops");
    pub(crate) const FULL_LOOPS: Cause = Cause(11, "overflows at a `)` while 999 loops are open");
    /// The text of a repeat is longer than [`MAX_C_TEXT`].
    pub const LONG_TEXT: Cause =
        Cause(11, "overflows beyond about 1,000 bytes in a repeat or a `¶` line");
    pub(crate) const LARGE_REPEAT: Cause =
        Cause(11, "asks for more than 4 GiB to write out this repeat, and may crash");
    pub(crate) const REPEAT_IN_LINE: Cause =
        Cause(12, "writes out no repeats in the line that `¶` reads");
    pub(crate) const NET_LAYOUT: Cause =
        Cause(13, "misreads a net unless it is laid out exactly as `■` prints it");
    pub(crate) const NO_FAULT: Cause = Cause(14, "goes on where this command faults");
    pub(crate) const NO_SOLVER: Cause =
        Cause(14, "goes on where Oddball faults, because `▦` solves only the 3×3×3 cube");
    pub(crate) const SOLVED_AGAIN: Cause =
        Cause(15, "turns a solved cube and solves it again for `▦`, which ends the run after `s`");
    pub(crate) const LONE_BRACKET: Cause =
        Cause(16, "overflows about 1,000 bytes after a lone `[`, if the program has a repeat");
    pub(crate) const NO_ROOM: Cause =
        Cause(17, "overflows when this takes the program past a multiple of 1,024 commands");
    pub(crate) const PASSED_INTEGER: Cause =
        Cause(18, "may read input for this `𝕀` while it passes over it, or not when it returns");
    pub(crate) const NEWLINE_ARGUMENTS: Cause =
        Cause(18, "may return or call once more for the arguments of this newline");
    pub(crate) const BRACKET_TWICE: Cause =
        Cause(19, "runs a loop bracket once more for an argument whose value is −1");
    pub(crate) const LOW_BYTE: Cause =
        Cause(20, "takes this character for the turn or the brace that is its low byte");
    pub(crate) const MARK: Cause =
        Cause(21, "takes the byte-order mark for a command, and gives it the first arguments");
    pub(crate) const UTF_16: Cause = Cause(21, "does not run UTF-16 files");
    pub(crate) const OTHER_SCRAMBLE: Cause = Cause(22, "makes other random turns for `↬`");
    /// It may run on past the end of a long program.
    pub const OVERRUN: Cause =
        Cause(23, "may run stray commands after so long a program, unless it ends with `&`");

    /// The number of its difference.
    pub fn number(self) -> u8 {
        self.0
    }

    pub(crate) fn at(self, span: Range<usize>) -> Warning {
        let message = format!("the C interpreter {}", self.1);
        Warning { difference: Some(Difference(self.0)), ..Warning::new(message, span) }
    }
}

/// The most arguments to one command that the C interpreter has room for.
pub const MAX_C_ARGUMENTS: usize = 100;
/// The most functions, open calls or open loops that the C interpreter has room for.
pub const MAX_C_FRAMES: usize = 999;
/// The most bytes of UTF-8 in one repeat or one `¶` line that the C interpreter has room for.
pub const MAX_C_TEXT: usize = 1000;
