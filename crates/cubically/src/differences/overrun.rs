//! The one way to run differently on the C interpreter that neither a text nor a run can settle.

use crate::language::Kind;
use crate::program::Program;

/// From this many characters on, the C interpreter does not mark where a program ends.
const C_UNMARKED_LENGTH: usize = 1024;

impl Program {
    /// A warning if the C interpreter may run on past the end of this program, into what it has
    /// left in memory from writing out the repeats. Whether it does depends on its C library, and
    /// it seldom does, so this is not a numbered difference.
    pub fn overrun_warning(&self) -> Option<&'static str> {
        // Its tokens include the mark of its end.
        let is_long = self.tokens().len() > C_UNMARKED_LENGTH;
        let stops = || {
            let last = self.commands().filter(|command| command.kind != Kind::Return).last();
            last.is_some_and(|last| last.kind == Kind::Stop && last.arguments().len() == 0)
        };
        (is_long && self.unexpanded().repeats.list.len() > 1 && !stops()).then_some(
            "the C interpreter runs stray commands after a few long programs with several \
             repeats: try this one there, or end it with `&`",
        )
    }
}
