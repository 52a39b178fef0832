//! Lists: making them, changing them, and keeping their aliases right.

use std::collections::{BTreeMap, BTreeSet};

use oddball_cubically_ir::statements::Expression;

use super::context::Context;
use super::integer::add;
use super::sequence::{Kind, Node, Sequence, Stored};
use super::stop::Flow;
use super::value::{ListId, Serial, Unusable, Value};
use super::{access, storage};
use crate::syntax::tree::Refusal;

pub(super) const UNSTORABLE: Refusal = Refusal(
    "a list that changes or grows as the program runs must hold only numbers, or only single characters",
    "use a flat list for a grid and a list for each field, fill with 0 and not `None`, and print texts as they come",
);

const ALIASED: Refusal = Refusal(
    "this list may have been changed through another name, which a loop or a recursive call rebinds",
    "copy it with `[:]` where the other name gets it, or change it through one name only",
);

/// Where a loop rebinds a name to other lists, the name holds a copy of each. That is right until
/// one side changes; the other is then unusable. This records which lists those are.
#[derive(Default)]
pub(super) struct Aliases {
    copies: BTreeMap<ListId, Copied>,
    /// The copies that are parameters of a recursive function, whose sources are out of reach.
    pub frozen: BTreeSet<ListId>,
}

struct Copied {
    /// The lists that it may be, and those that they may be.
    sources: BTreeSet<ListId>,
    /// Copies with the same group are different lists, whatever their sources.
    group: Serial,
}

impl Aliases {
    /// `list`, and the lists that it may be a copy of.
    pub(super) fn sources(&self, list: ListId) -> impl Iterator<Item = ListId> {
        let copied = self.copies.get(&list).into_iter().flat_map(|copied| &copied.sources);
        copied.copied().chain([list])
    }

    pub(super) fn add_copy(&mut self, list: ListId, sources: BTreeSet<ListId>) {
        self.copies.insert(list, Copied { sources, group: list.serial });
    }

    /// The copies made since `serial`.
    pub(super) fn copies_since(&self, serial: Serial) -> Vec<ListId> {
        self.copies.range(ListId { serial, tuple: false }..).map(|(list, _)| *list).collect()
    }

    /// Notes that the copies made since `serial` may also be any of `lists`.
    pub(super) fn extend_since(&mut self, serial: Serial, lists: &[ListId]) {
        let sources: Vec<_> = lists.iter().flat_map(|list| self.sources(*list)).collect();
        for (_, copied) in self.copies.range_mut(ListId { serial, tuple: false }..) {
            copied.sources.extend(&sources);
        }
    }

    /// Notes whether the copies made since `serial` may be one list, or are all different.
    pub(super) fn group_since(&mut self, serial: Serial, shared: bool) {
        if shared {
            return self.extend_since(serial, &self.copies_since(serial));
        }
        for (_, copied) in self.copies.range_mut(ListId { serial, tuple: false }..) {
            copied.group = serial;
        }
    }

    fn may_be_same(&self, a: ListId, b: ListId) -> bool {
        match (self.copies.get(&a), self.copies.get(&b)) {
            _ if a == b => true,
            (Some(x), Some(y)) if x.group == y.group => false,
            _ => self.sources(a).any(|source| self.sources(b).any(|other| other == source)),
        }
    }

    /// Whether any two of `lists` may be one list.
    pub(super) fn any_two(&self, lists: &[ListId]) -> bool {
        (0..lists.len())
            .any(|at| lists[..at].iter().any(|other| self.may_be_same(lists[at], *other)))
    }
}

/// Makes a list, or a tuple whose length need not be known.
pub(super) fn new(cx: &mut Context, items: Sequence, tuple: bool) -> Flow<Value> {
    if tuple && let Some(items) = access::known_items(&items) {
        return Ok(Value::tuple(items));
    }
    let list = ListId { serial: cx.serial(), tuple };
    set(cx, list, items)?;
    Ok(Value::List(list))
}

fn set(cx: &mut Context, list: ListId, mut items: Sequence) -> Flow<()> {
    cx.keep(Value::Text(items.clone()))?;
    items.length = cx.pin_length(items.length);
    if cx.copy_views && items.reads(&|stored| stored.owner.is_some()) {
        items = storage::copy(cx, &items, Some(list))?;
    }
    cx.state.set_list(list, Ok(items));
    Ok(())
}

pub(super) fn content(cx: &Context, list: ListId) -> Flow<Sequence> {
    cx.state.lists[&list].clone().map_err(|reason| cx.unusable(reason))
}

fn owned(items: &Sequence, list: ListId) -> Option<Stored> {
    items.as_stored().filter(|stored| stored.owner == Some(list))
}

/// Moves the list to an array of its own, unless it is in one.
pub(super) fn own(cx: &mut Context, list: ListId) -> Flow<Sequence> {
    let mut items = content(cx, list)?;
    if owned(&items, list).is_none() {
        items = storage::copy(cx, &items, Some(list))?;
        cx.state.set_list(list, Ok(items.clone()));
        if let Some(name) = cx.list_names.get(&list).cloned() {
            storage::name(cx, &name, &items);
        }
    }
    Ok(items)
}

/// Notes that the list has changed, which makes its views and its copies unusable.
fn changed(cx: &mut Context, list: ListId) -> Flow<()> {
    if list.tuple {
        return Err(cx.raise("a tuple cannot be changed"));
    }
    if cx.aliases.sources(list).any(|source| cx.aliases.frozen.contains(&source)) {
        let message = "a recursive function changes a list that differs from call to call";
        return Err(
            cx.refuse(message, "pass one list to every call, or change a copy made with `[:]`")
        );
    }
    cx.spend(cx.state.lists.len())?;
    let spoiled = |(other, items): (&ListId, &Result<Sequence, Unusable>)| match items {
        Ok(_) if *other == list => None,
        Ok(_) if cx.aliases.may_be_same(list, *other) => Some((*other, Unusable::Refused(ALIASED))),
        Ok(items) if items.reads(&|s| s.owner == Some(list)) => Some((*other, Unusable::StaleView)),
        _ => None,
    };
    for (other, reason) in cx.state.lists.iter().filter_map(spoiled).collect::<Vec<_>>() {
        cx.state.set_list(other, Err(reason));
    }
    Ok(())
}

/// Notes that the list's array now has this length, and holds items of this kind too.
fn changed_in_place(
    cx: &mut Context,
    list: ListId,
    stored: Stored,
    length: Expression,
    kind: Option<Kind>,
) -> Flow<()> {
    access::check(cx, stored)?;
    let kind =
        kind.and_then(|kind| kind.join(stored.kind)).ok_or_else(|| cx.refusal(UNSTORABLE))?;
    let length = cx.pin_length(length);
    cx.state.set_list(list, Ok(Sequence::stored(length, Stored { kind, ..stored })));
    changed(cx, list)
}

/// `list += more`
pub(super) fn extend(cx: &mut Context, list: ListId, more: &Sequence) -> Flow<()> {
    let items = content(cx, list)?;
    let Some(stored) = owned(&items, list) else {
        set(cx, list, Sequence::concatenate([&items, more]))?;
        return changed(cx, list);
    };
    storage::write(cx, stored.array, items.length.clone(), more)?;
    changed_in_place(cx, list, stored, add(items.length, more.length.clone()), more.kind())
}

/// `list[:] = items`
pub(super) fn replace(cx: &mut Context, list: ListId, items: Sequence) -> Flow<()> {
    let Some(stored) = owned(&content(cx, list)?, list) else {
        set(cx, list, items)?;
        return changed(cx, list);
    };
    cx.notes.rewritten.insert(stored.array);
    storage::overwrite(cx, stored.array, &items)?;
    changed_in_place(cx, list, stored, items.length.clone(), items.kind())
}

/// `list[index] = item`
pub(super) fn set_item(cx: &mut Context, list: ListId, index: Expression, item: Value) -> Flow<()> {
    let items = content(cx, list)?;
    let index = access::position(cx, &items, index)?;
    if let Some(at) = index.as_constant()
        && !matches!(*items.node, Node::Stored(_))
        && let Some(mut all) = access::known_items(&items)
    {
        all[at as usize] = item;
        return replace(cx, list, Sequence::items(all));
    }
    let items = own(cx, list)?;
    let stored = owned(&items, list).ok_or_else(|| cx.refusal(UNSTORABLE))?;
    cx.notes.rewritten.insert(stored.array);
    storage::store(cx, stored.array, index, &item)?;
    changed_in_place(cx, list, stored, items.length, Kind::of(&item))
}
