//! The built-in functions and methods, written in the subset itself.
//!
//! `math.gcd` is `math_gcd` there, and a default of `...` is `_missing`. Each function is written
//! out where it is called, so a test of a type costs nothing, and neither does a branch that the
//! ranges rule out. A parameter that may be the user's function is called `function` or `key`.
//!
//! None of them may compute an integer beyond 32 bits where Python's own would not, since that
//! would take inputs out of the domain.

use std::collections::HashMap;
use std::rc::Rc;

use oddball_text::SyntaxError;

use super::value::{Closure, Value};
use crate::syntax::tree::{ExprKind, Name, StmtKind};

const SOURCE: &str = concat!(
    include_str!("integers.py"),
    include_str!("digits.py"),
    include_str!("iterables.py"),
    include_str!("lists.py"),
    include_str!("texts.py"),
    include_str!("words.py"),
    include_str!("output.py"),
);

/// Its functions, by name.
pub(super) type Prelude = Rc<HashMap<Name, Rc<Closure>>>;

pub(super) fn load() -> Result<Prelude, SyntaxError> {
    thread_local! {
        static PRELUDE: Result<Prelude, SyntaxError> = parse();
    }
    PRELUDE.with(Clone::clone)
}

fn parse() -> Result<Prelude, SyntaxError> {
    let mut functions = HashMap::new();
    for statement in &crate::syntax::parse(SOURCE, true)?.body {
        if let StmtKind::Assign(_, value) = &statement.kind
            && let ExprKind::Lambda(function, defaults) = &value.kind
        {
            let defaults = defaults.iter().map(|(name, e)| (name.clone(), literal(&e.kind)));
            let closure =
                Closure { function: function.clone(), parent: None, defaults: defaults.collect() };
            functions.insert(function.name.clone(), Rc::new(closure));
        }
    }
    Ok(Rc::new(functions))
}

/// A default argument.
fn literal(kind: &ExprKind) -> Value {
    match kind {
        ExprKind::Boolean(value) => Value::boolean(i32::from(*value)),
        ExprKind::Integer(value) => Value::constant(*value),
        ExprKind::Text(text) => Value::text(text),
        ExprKind::Unary(_, negated) => {
            Value::constant(-literal(&negated.kind).as_constant().unwrap_or(0))
        }
        // `...` stands for an argument that is left out.
        ExprKind::Refused(_) => Value::Builtin("_missing".into()),
        _ => Value::None,
    }
}
