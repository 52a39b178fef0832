//! One body for a function of integers that is called in several places. That is shorter than
//! writing it out each time, and keeps calls of calls from growing exponentially.

use std::rc::Rc;

use super::context::Context;
use super::input::Line;
use super::recursion::{self, Defined};
use super::sequence::Kind;
use super::shape::{Shape, Start};
use super::stop::{Flow, Stop};
use super::value::{Closure, Value};

/// A function that has been tried.
pub(super) struct Shared {
    /// The function, and all that it takes from outside, which its body has built in.
    uses: Vec<Value>,
    kinds: Vec<Kind>,
    /// Its body, and whether that prints. `None` if it has to be written out.
    defined: Option<(Defined, bool)>,
}

/// Translates the call, unless the function cannot be shared.
pub(super) fn call(
    cx: &mut Context,
    closure: &Rc<Closure>,
    arguments: &[Value],
) -> Flow<Option<Value>> {
    let kind =
        |value: &Value| Kind::of(value).filter(|k| matches!(k, Kind::Integer | Kind::Boolean));
    let Some(kinds) = super::merge::every(arguments, kind) else { return Ok(None) };
    // A call with constant arguments may fold away.
    let is_known = !arguments.is_empty() && arguments.iter().all(Value::is_constant);
    if !cx.repeated.contains(&closure.function.name)
        || (is_known && cx.may_fold())
        || cx.constant_only.is_some()
        || matches!(cx.line, Line::Unread { .. })
    {
        return Ok(None);
    }
    let Some(uses) = uses(cx, closure)? else { return Ok(None) };
    let arguments = Value::tuple(arguments.to_vec());
    if let Some(shared) =
        cx.shared.iter().find(|shared| shared.uses == uses && shared.kinds == kinds)
    {
        let Some((defined, prints)) = shared.defined.clone() else { return Ok(None) };
        cx.prints += usize::from(prints);
        return recursion::call_again(cx, &defined, &arguments).map(Some);
    }

    let (snapshot, prints, state) = (cx.snapshot(), cx.prints, cx.state.clone());
    let mut shape = Shape::new(&"argument".into(), None);
    shape.widen(cx, &Start { serial: 0, state: &state }, &arguments);
    let defined = match recursion::define(cx, closure, shape, &arguments) {
        Ok((defined, _)) => Some(defined).filter(Defined::stands_alone),
        Err(Stop::Refused(_)) => None,
        Err(stop) => return Err(stop),
    };
    cx.restore(&snapshot);
    let prints = cx.prints != prints;
    cx.shared.push(Shared {
        uses,
        kinds,
        defined: defined.clone().map(|defined| (defined, prints)),
    });
    defined.map(|defined| recursion::call_again(cx, &defined, &arguments)).transpose()
}

/// The function and what it reaches by name, if those are only functions and constants.
fn uses(cx: &mut Context, closure: &Rc<Closure>) -> Flow<Option<Vec<Value>>> {
    let (mut uses, mut seen) =
        (vec![Value::Function(closure.clone())], std::collections::HashSet::new());
    let mut at = 0;
    while let Some(value) = uses.get(at).cloned() {
        at += 1;
        match value {
            Value::Function(closure) if seen.insert(Rc::as_ptr(&closure)) => {
                let Some(parent) = &closure.parent else { continue };
                if closure.function.free.iter().any(|name| closure.function.globals.contains(name))
                {
                    return Ok(None);
                }
                uses.extend(closure.defaults.iter().map(|(_, value)| value.clone()));
                uses.extend(closure.function.free.iter().filter_map(|name| parent.find(cx, name)));
            }
            Value::Function(_) => {}
            value if value.is_constant() => {}
            _ => return Ok(None),
        }
    }
    cx.spend(uses.len() + cx.shared.len())?;
    Ok(Some(uses))
}
