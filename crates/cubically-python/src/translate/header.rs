//! Joins that are entered again from further on: the top of a loop, and a recursive function.
//!
//! What such a join must carry is known only after its body is translated. So the body is
//! translated on the guess that nothing changes, and again whenever the guess has to be widened.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use oddball_cubically_ir::statements::{ArrayId, Expression, VariableId};

use super::context::Context;
use super::layout::Slot;
use super::scope::{Key, State};
use super::sequence::{Kind, Sequence, Stored};
use super::shape::{Shape, Start};
use super::stop::Flow;
use super::value::{ListId, Serial, Unusable, Value};
use super::{list, storage};

/// How a list that is older than the loop changes in it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Change {
    /// It is in an array, which keeps its length unless it is `resized`.
    InPlace {
        kind: Kind,
        resized: bool,
    },
    Unusable(Unusable),
}

pub(super) type Changes = BTreeMap<ListId, Change>;

/// The guess at what differs from the state at the start.
#[derive(Clone, PartialEq)]
pub(super) struct Header {
    /// Whatever has a lower serial is older than the loop.
    pub serial: Serial,
    start: State,
    variables: BTreeMap<Key, Shape>,
    pub lists: Changes,
    spent: BTreeSet<Serial>,
    /// Whether two of the variables may hold one list.
    shared: bool,
}

/// A value that is carried beside the state: a function's arguments, or its result.
pub(super) type Extra<'a> = Option<(&'a Shape, &'a Value)>;

impl Header {
    pub(super) fn new(cx: &mut Context) -> Header {
        Header {
            serial: cx.serial(),
            start: cx.state.clone(),
            variables: BTreeMap::new(),
            lists: BTreeMap::new(),
            spent: BTreeSet::new(),
            shared: false,
        }
    }

    /// Starts from a better guess for one variable, which saves an attempt.
    pub(super) fn expect(&mut self, key: Key, shape: Shape) {
        self.variables.insert(key, shape);
    }

    /// Starts from what an earlier translation of the loop did to the lists.
    pub(super) fn expect_lists(&mut self, changes: &Changes) {
        for (list, change) in changes {
            if let (Change::InPlace { kind, .. }, Some(Ok(items))) =
                (change, self.start.lists.get(list))
                && items.kind().is_some_and(|now| kind.join(now).is_some())
            {
                self.lists.insert(*list, *change);
            }
        }
    }

    /// Whether nothing differs.
    pub(super) fn is_empty(&self) -> bool {
        self.variables.is_empty() && self.lists.is_empty() && self.spent.is_empty()
    }

    /// Begins an attempt, by moving the lists that change into arrays.
    pub(super) fn prepare(&mut self, cx: &mut Context) -> Flow<()> {
        for (&list, change) in &self.lists {
            if matches!(change, Change::InPlace { .. }) {
                list::own(cx, list)?;
            }
        }
        self.start = cx.state.clone();
        Ok(())
    }

    /// Widens the guess until it covers the present state, and says whether it had to.
    pub(super) fn widen(
        &mut self,
        cx: &mut Context,
        mut extra: Option<(&mut Shape, &Value)>,
    ) -> Flow<bool> {
        let mut widened = false;
        loop {
            cx.spend(4 * (cx.state.variables.len() + cx.state.lists.len()))?;
            let before = (self.clone(), extra.as_ref().map(|(shape, _)| (**shape).clone()));
            let mut carried = self.widen_variables(cx);
            self.widen_lists(cx);
            if let Some((shape, value)) = &mut extra {
                shape.widen(cx, &Start { serial: self.serial, state: &self.start }, value);
                value.lists(&mut carried);
            }
            self.shared |= cx.aliases.any_two(&carried);
            self.spent.extend(
                cx.state.spent.range(..self.serial).filter(|s| !self.start.spent.contains(s)),
            );
            if *self == before.0 && extra.as_ref().map(|(shape, _)| &**shape) == before.1.as_ref() {
                return Ok(widened);
            }
            widened = true;
        }
    }

    /// Gives the lists that the variables which change now hold.
    fn widen_variables(&mut self, cx: &mut Context) -> Vec<ListId> {
        let now = cx.state.clone();
        for key in now.variables.keys().chain(self.start.variables.keys()) {
            if key.frame < self.serial && now.variables.get(key) != self.start.variables.get(key) {
                let first = || Shape::new(&key.name, Some(self.start.variable(key)));
                self.variables.entry(key.clone()).or_insert_with(first);
            }
        }
        let mut carried = Vec::new();
        for (key, shape) in &mut self.variables {
            let value = now.variable(key);
            shape.widen(cx, &Start { serial: self.serial, state: &self.start }, &value);
            value.lists(&mut carried);
        }
        carried
    }

    fn widen_lists(&mut self, cx: &Context) {
        for (list, first) in self.start.lists.iter() {
            let (Ok(first), now) = (first, &cx.state.lists[list]) else { continue };
            let (kind, resized) = match self.lists.get(list) {
                Some(Change::Unusable(_)) => continue,
                Some(&Change::InPlace { kind, resized }) => (Some(kind), resized),
                None if now.as_ref() == Ok(first) => continue,
                None => (first.kind(), false),
            };
            let change = match now {
                Err(reason) => Change::Unusable(*reason),
                Ok(now) => match kind.zip(now.kind()).and_then(|(a, b)| a.join(b)) {
                    Some(kind) => {
                        Change::InPlace { kind, resized: resized || now.length != first.length }
                    }
                    None => Change::Unusable(Unusable::Refused(list::UNSTORABLE)),
                },
            };
            self.lists.insert(*list, change);
        }
    }

    /// Fills the arrays from the present state, which the guess covers, and gives the values for
    /// the variables. `first` says that the arrays hold nothing yet.
    pub(super) fn pack(
        &self,
        cx: &mut Context,
        extra: Extra,
        first: bool,
    ) -> Flow<Vec<Expression>> {
        let (mut slots, mut values) = (Vec::new(), Vec::new());
        let variables: Vec<_> =
            self.variables.iter().map(|(k, s)| (s, cx.state.variable(k))).collect();
        for (shape, value) in extra.into_iter().chain(variables.iter().map(|(s, v)| (*s, v))) {
            slots.extend(shape.slots());
            values.extend(shape.pack(cx, value)?);
        }
        let mut integers = Vec::new();
        let mut writes: Vec<(ArrayId, Sequence)> = Vec::new();
        for (slot, value) in slots.into_iter().zip(values) {
            match (slot, value) {
                (Slot::Array(array), Value::Text(items)) => {
                    integers.push(items.length.clone());
                    writes.push((array, items));
                }
                (_, value) => integers.push(super::arithmetic::integer(cx, value)?),
            }
        }
        for (list, change) in &self.lists {
            if matches!(change, Change::InPlace { resized: true, .. }) {
                integers.push(list::content(cx, *list)?.length);
            }
        }
        storage::overwrite_all(cx, writes, first)?;
        Ok(integers)
    }

    /// Puts new variables in the state for all that the guess carries. Gives them in the order of
    /// [`Header::pack`], and the extra value.
    pub(super) fn unpack(
        &self,
        cx: &mut Context,
        extra: Option<&Shape>,
    ) -> (Vec<VariableId>, Value) {
        let mut variables = Vec::new();
        let next = &mut |cx: &mut Context, name: &str| {
            variables.push(cx.variable(name));
            Expression::from(variables[variables.len() - 1])
        };
        let first_copy = cx.serial();
        let value = extra.map_or(Value::None, |shape| shape.unpack(cx, next));
        for (key, shape) in &self.variables {
            let value = shape.unpack(cx, next);
            cx.state.set_variable(key.clone(), value);
        }
        cx.aliases.group_since(first_copy, self.shared);
        for (list, change) in &self.lists {
            let first = self.start.lists[list].as_ref().ok();
            let content = match (*change, first.and_then(|first| Some((first, first.as_stored()?))))
            {
                (Change::InPlace { kind, resized }, Some((first, stored))) => {
                    let length = if resized { next(cx, "length") } else { first.length.clone() };
                    cx.natural.extend(length.as_variable().filter(|_| resized));
                    Ok(Sequence::stored(length, Stored { kind, ..stored }))
                }
                (Change::Unusable(reason), _) => Err(reason),
                (Change::InPlace { .. }, None) => Err(Unusable::Refused(list::UNSTORABLE)),
            };
            cx.state.set_list(*list, content);
        }
        if !self.spent.is_empty() {
            Rc::make_mut(&mut cx.state.spent).extend(&self.spent);
        }
        (variables, value)
    }
}
