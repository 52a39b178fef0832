//! Names, and the state that they and the lists are in at one point of the program.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use oddball_cubically_ir::statements::{Label, VariableId};

use super::context::Context;
use super::loops::Consumer;
use super::sequence::Sequence;
use super::stop::Flow;
use super::value::{ListId, Serial, Unusable, Value};
use super::{builtin, join, storage};
use crate::syntax::tree::{Function, Name, Refusal};

/// One call of a function.
#[derive(Debug)]
pub(super) struct Frame {
    pub serial: Serial,
    pub function: Rc<Function>,
    /// The call in which the function was defined.
    pub parent: Option<Rc<Frame>>,
    /// Whether it has returned and its variables have been dropped.
    pub ended: Cell<bool>,
}

/// Where the code being translated stands.
#[derive(Clone)]
pub(super) struct Scope {
    pub frame: Rc<Frame>,
    pub caller: Option<Rc<Scope>>,
    /// Where `return` goes. A recursive function has none, as it really returns.
    pub on_return: Option<Label>,
    pub on_break: Option<Label>,
    pub on_continue: Option<Label>,
    /// What takes the items that are yielded.
    pub consumer: Option<Consumer>,
}

/// A variable of one call.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key {
    pub frame: Serial,
    pub name: Name,
    /// Whether an inner function uses it, so that it may outlive the call.
    pub captured: bool,
}

/// The items of a list.
pub(super) type Content = Result<Sequence, Unusable>;

/// All that differs from one path to another. It is cheap to clone.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct State {
    pub variables: Rc<BTreeMap<Key, Value>>,
    pub lists: Rc<BTreeMap<ListId, Content>>,
    /// Generators that may have been used, and fillings of arrays that may have been written over.
    pub spent: Rc<BTreeSet<Serial>>,
    /// Variables that an assertion has shown are not negative.
    pub natural: Rc<BTreeSet<VariableId>>,
}

impl State {
    pub(super) fn variable(&self, key: &Key) -> Value {
        self.variables.get(key).cloned().unwrap_or(Value::Unbound)
    }

    pub(super) fn set_variable(&mut self, key: Key, value: Value) {
        if value != Value::Unbound {
            Rc::make_mut(&mut self.variables).insert(key, value);
        } else if self.variables.contains_key(&key) {
            Rc::make_mut(&mut self.variables).remove(&key);
        }
    }

    pub(super) fn set_list(&mut self, list: ListId, content: Content) {
        Rc::make_mut(&mut self.lists).insert(list, content);
    }

    /// Drops the variables of the calls from `frame` on, unless `keep` holds.
    pub(super) fn drop_frames(&mut self, frame: Serial, keep: impl Fn(&Key) -> bool) {
        let first = Key { frame, name: "".into(), captured: false };
        let keys: Vec<Key> = self.variables.range(first..).map(|(key, _)| key.clone()).collect();
        for key in keys.into_iter().filter(|key| !keep(key)) {
            self.set_variable(key, Value::Unbound);
        }
    }
}

impl Frame {
    fn key(&self, name: &Name) -> Key {
        let captured = self.function.captured.contains(name);
        Key { frame: self.serial, name: name.clone(), captured }
    }

    /// What the variable `name` holds, even if that cannot be used.
    pub(super) fn find(&self, cx: &Context, name: &Name) -> Option<Value> {
        const ENDED: Refusal = Refusal(
            "this variable belongs to a call that has returned",
            "pass it as an argument, or return the function that uses it",
        );
        self.owner(name).map(|frame| match frame.ended.get() {
            true => Value::Unusable(Unusable::Refused(ENDED)),
            false => match cx
                .settled
                .get(name)
                .filter(|_| frame.parent.is_none() && !frame.function.built_in)
            {
                Some(value) => value.clone(),
                None => cx.state.variable(&frame.key(name)),
            },
        })
    }

    /// The call that `name` is a variable of, if any is.
    fn owner(&self, name: &Name) -> Option<&Frame> {
        let (mut frame, mut global) = (self, false);
        loop {
            global |= frame.function.globals.contains(name);
            if frame.function.locals.contains(name) && (!global || frame.parent.is_none()) {
                return Some(frame);
            }
            frame = frame.parent.as_deref()?;
        }
    }
}

/// The variable that `name` means here, if it means one.
pub(super) fn key(cx: &Context, name: &Name) -> Option<Key> {
    cx.scope.frame.owner(name).map(|frame| frame.key(name))
}

/// What `name` means here, even if that cannot be used.
pub(super) fn peek(cx: &Context, name: &Name) -> Value {
    cx.scope.frame.find(cx, name).or_else(|| builtin::find(cx, name)).unwrap_or(Value::Unbound)
}

pub(super) fn load(cx: &mut Context, name: &Name) -> Flow<Value> {
    let Some(key) = key(cx, name) else {
        return builtin::find(cx, name).ok_or_else(|| builtin::unknown(cx, name));
    };
    fn maybe_unbound(value: &Value) -> bool {
        match value {
            Value::Choice(_, all) => all.iter().any(maybe_unbound),
            _ => *value == Value::Unbound,
        }
    }
    match peek(cx, name) {
        Value::Unusable(reason) => Err(cx.unusable(reason)),
        value if maybe_unbound(&value) => {
            let value = join::split(cx, value, &mut |cx, value| match value {
                Value::Unbound => Err(cx.raise(&format!("`{name}` has no value yet"))),
                value => Ok(value),
            })?;
            if !key.captured {
                cx.state.set_variable(key, value.clone());
            }
            Ok(value)
        }
        value => Ok(value),
    }
}

/// Takes a global that is never assigned again out of the state, which is copied at each branch.
pub(super) fn settle(cx: &mut Context, name: &Name) {
    if let Some(key) = key(cx, name) {
        cx.settled.insert(name.clone(), cx.state.variable(&key));
        cx.state.set_variable(key, Value::Unbound);
    }
}

pub(super) fn store(cx: &mut Context, name: &Name, value: Value) -> Flow<()> {
    let Some(frame) = cx.scope.frame.owner(name).filter(|frame| !frame.ended.get()) else {
        return Err(cx.refuse(&format!("there is no variable `{name}` to assign here"), ""));
    };
    let key = frame.key(name);
    let value = cx.keep_as(name, value)?;
    match &value {
        _ if cx.in_prelude() => {}
        Value::Text(text) => storage::name(cx, name, text),
        Value::List(list) => {
            cx.list_names.entry(*list).or_insert_with(|| name.clone());
            if let Ok(items) = cx.state.lists[list].clone() {
                storage::name(cx, name, &items);
            }
        }
        _ => {}
    }
    cx.state.set_variable(key, value);
    Ok(())
}
