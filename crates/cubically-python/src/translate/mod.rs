//! From the tree to statements, by partial evaluation.
//!
//! The program is run at compile time on [values](value::Value) whose types are known and whose
//! integers are expressions. What cannot be done then is emitted as statements. Each integer that
//! is kept gets a variable of its own, assigned once, so a value stays true however names are
//! rebound. Only where paths meet ([`join`], [`header`]) is a variable assigned in two places.

mod access;
mod arithmetic;
mod builtin;
mod call;
mod compare;
mod context;
mod expression;
mod format;
mod header;
mod input;
mod integer;
mod intrinsic;
mod iteration;
mod join;
mod layout;
mod list;
mod loops;
mod merge;
mod notes;
mod output;
mod prelude;
mod recursion;
mod scope;
mod sequence;
mod shape;
mod sharing;
mod shortcut;
mod statement;
mod stop;
mod storage;
mod value;

use std::rc::Rc;

use oddball_cubically_ir::statements::Program;
use oddball_text::SyntaxError;

use self::context::Context;
pub(crate) use self::notes::Notes;
use self::stop::Stop;
use crate::syntax::tree::Function;

/// Translates a module.
pub(crate) fn translate(module: &Rc<Function>) -> Result<(Program, Notes), SyntaxError> {
    // Views are tried first, since a copy costs memory. They fail if a list changes under one.
    let mut copy_views = false;
    loop {
        let mut cx = Context::new(module, prelude::load()?, copy_views);
        match statement::module(&mut cx, module) {
            Ok(()) => return Ok(cx.finish()),
            Err(Stop::Diverged) if cx.exits => return Ok(cx.finish()),
            Err(Stop::Refused(error)) => return Err(Rc::unwrap_or_clone(error)),
            Err(Stop::StaleView) if !copy_views => copy_views = true,
            Err(_) => {
                let never_ends = SyntaxError::new("the program never ends", 0..0)
                    .with_help("give its last loop a way out");
                return Err(cx.last_exception.unwrap_or(never_ends));
            }
        }
    }
}
