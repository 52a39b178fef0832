//! The values that a variable may have at the top of a loop, and the slots that carry them.

use std::collections::BTreeSet;
use std::rc::Rc;

use oddball_cubically_ir::statements::Expression;

use super::context::Context;
use super::join;
use super::layout::{Layout, Slot};
use super::list::UNSTORABLE;
use super::scope::State;
use super::sequence::{Node, Sequence};
use super::stop::Flow;
use super::value::{ListId, Number, Serial, Unusable, Value};
use crate::syntax::tree::{Name, Refusal};

/// How many constants of one type are told apart by a tag. More need the general form.
const MAX_CONSTANTS: usize = 24;

const CHANGES: Refusal = Refusal(
    "a function, a range or a generator cannot change between iterations or calls, and this does",
    "make it again where it is used",
);

/// Alternatives, which a tag chooses among if there are several.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Shape {
    name: Name,
    forms: Vec<Form>,
}

#[derive(Clone, Debug, PartialEq)]
enum Form {
    /// A value that means the same in every round.
    Fixed(Value),
    /// A number. `boolean` is a constant, or any variable if that varies.
    Number(Boolean),
    Tuple(Vec<Shape>),
    /// A text, and what it is at the start.
    Text(Layout, Option<Sequence>),
    /// A copy of one of several lists. `sources` are those of them that are older than the loop.
    List {
        tuple: bool,
        layout: Layout,
        sources: BTreeSet<ListId>,
    },
    Unusable(Unusable),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Boolean {
    Is(i32),
    Varies,
    Unknown,
}

/// What is known when the loop starts.
pub(super) struct Start<'a> {
    pub serial: Serial,
    pub state: &'a State,
}

impl Shape {
    /// The shape of `value` alone, or of nothing yet.
    pub(super) fn new(name: &Name, value: Option<Value>) -> Shape {
        Shape { name: name.clone(), forms: value.into_iter().map(Form::Fixed).collect() }
    }

    /// The shape of a text that starts as `first` and is added to.
    pub(super) fn growing(cx: &mut Context, name: &Name, first: &Sequence) -> Shape {
        let layout = Layout::buffer(cx, name, Some(first));
        Shape { name: name.clone(), forms: vec![Form::Text(layout, Some(first.clone()))] }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.forms.is_empty()
    }

    /// Whether it holds only numbers and constants, and tuples of them.
    pub(super) fn is_plain(&self) -> bool {
        self.forms.iter().all(|form| match form {
            Form::Fixed(value) => value.is_constant(),
            Form::Tuple(shapes) => shapes.iter().all(Shape::is_plain),
            _ => matches!(form, Form::Number(_)),
        })
    }

    /// Makes it able to hold `value` as well.
    pub(super) fn widen(&mut self, cx: &mut Context, start: &Start, value: &Value) {
        if self.forms.iter().any(|form| matches!(form, Form::Unusable(_)) || form.is(value)) {
            return;
        }
        if let [Form::Fixed(Value::Choice(_, all))] = &self.forms[..] {
            let mut pending: Vec<Value> = all.to_vec();
            self.forms.clear();
            while let Some(value) = pending.pop() {
                match value {
                    Value::Choice(_, all) => pending.extend(all.iter().cloned()),
                    Value::Unusable(reason) => return self.forms = vec![Form::Unusable(reason)],
                    value => self.forms.push(Form::Fixed(value)),
                }
            }
            return self.widen(cx, start, value);
        }
        if let Some((_, all)) = self.options(value) {
            return all.iter().for_each(|value| self.widen(cx, start, value));
        }
        if let Err(reason) = self.add(cx, start, value) {
            self.forms = vec![Form::Unusable(reason)];
        }
    }

    /// The tag and the alternatives of a value whose alternatives go in different forms.
    fn options(&self, value: &Value) -> Option<(Expression, Vec<Value>)> {
        fn constants(text: &Sequence) -> bool {
            match &*text.node {
                Node::Choice(_, all) => all.iter().all(constants),
                _ => text.as_codes().is_some(),
            }
        }
        match value {
            Value::Choice(tag, all) => Some((tag.clone(), all.to_vec())),
            Value::Text(text) if self.general_form(value).is_none() && constants(text) => {
                let Node::Choice(tag, all) = &*text.node else { return None };
                Some((tag.clone(), all.iter().cloned().map(Value::Text).collect()))
            }
            _ => None,
        }
    }

    fn general_form(&self, value: &Value) -> Option<usize> {
        self.forms.iter().position(|form| match (form, value) {
            (Form::Number(_), Value::Number(_)) | (Form::Text(..), Value::Text(_)) => true,
            (Form::Tuple(shapes), Value::Tuple(items)) => shapes.len() == items.len(),
            (Form::List { tuple, .. }, Value::List(list)) => *tuple == list.tuple,
            _ => false,
        })
    }

    fn add(&mut self, cx: &mut Context, start: &Start, value: &Value) -> Result<(), Unusable> {
        if let Some(at) = self.general_form(value) {
            return self.forms[at].widen(cx, start, &self.name, value);
        }
        let alike = |form: &Form| match (form, value) {
            (Form::Fixed(Value::Tuple(a)), Value::Tuple(b)) => a.len() == b.len(),
            (Form::Fixed(Value::List(a)), Value::List(b)) => a.tuple == b.tuple,
            (Form::Fixed(a), b) => std::mem::discriminant(a) == std::mem::discriminant(b),
            _ => false,
        };
        let fixed = |form: &Form| if let Form::Fixed(v) = form { Some(v.clone()) } else { None };
        let others: Vec<Value> = self.forms.iter().filter(|f| alike(f)).filter_map(fixed).collect();
        let short = |v: &Value| matches!(v, Value::Text(text) if text.as_short().is_some());
        let stays_apart = match value {
            Value::List(list) => list.serial < start.serial && others.is_empty(),
            Value::Number(_) => false,
            Value::Text(_) if !others.is_empty() && short(value) && others.iter().all(short) => {
                false
            }
            _ => value.is_constant() && others.iter().all(Value::is_constant),
        };
        if stays_apart && others.len() < MAX_CONSTANTS {
            self.forms.push(Form::Fixed(value.clone()));
            return Ok(());
        }
        // The fixed values that this replaces come again on the next attempt, and widen it then.
        self.forms.retain(|form| !alike(form));
        let mut form = match (value, others.first()) {
            (Value::Number(number), _) => Form::Number(Boolean::of(number)),
            (Value::Tuple(items), first) => {
                let first = |at: usize| match first {
                    Some(Value::Tuple(items)) => Some(items[at].clone()),
                    _ => None,
                };
                Form::Tuple((0..items.len()).map(|at| Shape::new(&self.name, first(at))).collect())
            }
            (Value::Text(next), first) => {
                let first = if let Some(Value::Text(text)) = first { Some(text) } else { None };
                Form::Text(Layout::guess(cx, &self.name, first, next, true), first.cloned())
            }
            (Value::List(list), first) => {
                let first = match first {
                    Some(Value::List(first)) => start.state.lists[first].as_ref().ok(),
                    _ => None,
                };
                let next = cx.state.lists[list].clone()?;
                let layout = Layout::guess(cx, &self.name, first, &next, false);
                Form::List { tuple: list.tuple, layout, sources: BTreeSet::new() }
            }
            (Value::Unusable(reason), _) => return Err(*reason),
            (Value::Wide(_), _) => return Err(Unusable::Refused(Refusal::TOO_WIDE)),
            _ => return Err(Unusable::Refused(CHANGES)),
        };
        form.widen(cx, start, &self.name, value)?;
        self.forms.push(form);
        Ok(())
    }

    pub(super) fn slots(&self) -> Vec<Slot> {
        let tag = (self.forms.len() > 1).then_some(Slot::Variable);
        tag.into_iter().chain(self.forms.iter().flat_map(Form::slots)).collect()
    }

    /// What goes in each slot, for a value that it can hold: a number, or a text of any items.
    pub(super) fn pack(&self, cx: &mut Context, value: &Value) -> Flow<Vec<Value>> {
        if self.slots().is_empty() {
            return Ok(Vec::new());
        }
        let fixed = self.forms.iter().position(|form| form.is(value));
        if fixed.is_none()
            && let Some((tag, all)) = self.options(value)
        {
            let case = &mut |cx: &mut Context, at: usize| {
                let slots = self.pack(cx, &all[at])?.into_iter().map(|slot| cx.keep(slot));
                slots.collect::<Flow<_>>().map(Value::tuple)
            };
            return match join::cases(cx, &tag, all.len(), case)? {
                Value::Tuple(slots) => Ok(slots.to_vec()),
                _ => Err(cx.refusal(CHANGES)),
            };
        }
        let chosen = fixed.or(self.general_form(value)).ok_or_else(|| cx.refusal(CHANGES))?;
        let mut slots =
            Vec::from_iter((self.forms.len() > 1).then(|| Value::integer(chosen as i32)));
        for (at, form) in self.forms.iter().enumerate() {
            if at == chosen {
                slots.extend(form.pack(cx, value)?);
            } else {
                slots.extend(form.slots().into_iter().map(|slot| match slot {
                    Slot::Variable => Value::integer(0),
                    Slot::Array(_) => Value::text(""),
                }));
            }
        }
        Ok(slots)
    }

    /// The value that is in the slots, whose variables `next` gives in turn.
    pub(super) fn unpack(
        &self,
        cx: &mut Context,
        next: &mut dyn FnMut(&mut Context, &str) -> Expression,
    ) -> Value {
        let tag = (self.forms.len() > 1).then(|| next(cx, "which"));
        let mut all: Vec<_> = self.forms.iter().map(|f| f.unpack(cx, &self.name, next)).collect();
        let Some(tag) = tag else { return all.pop().unwrap_or(Value::Unbound) };
        // As one text they are not folded with what is added, which would never end.
        let text = |v: &Value| if let Value::Text(t) = v { Some(t.clone()) } else { None };
        match super::merge::every(&all, text) {
            Some(texts) if texts.iter().all(|text| text.as_codes().is_some()) => {
                let lengths = texts.iter().filter_map(|text| text.length.as_constant()).collect();
                let length = Expression::entry(cx.table(lengths), tag.clone());
                Value::Text(Sequence::new(length, Node::Choice(tag, texts)))
            }
            _ => Value::Choice(tag, Rc::new(all)),
        }
    }
}

impl Boolean {
    fn of(number: &Number) -> Boolean {
        let known = |e: &Expression| e.as_constant().map_or(Boolean::Varies, Boolean::Is);
        number.boolean.as_ref().map_or(Boolean::Unknown, known)
    }
}

impl Form {
    fn is(&self, value: &Value) -> bool {
        matches!(self, Form::Fixed(fixed) if fixed == value)
    }

    fn widen(
        &mut self,
        cx: &mut Context,
        start: &Start,
        name: &str,
        value: &Value,
    ) -> Result<(), Unusable> {
        let unstorable = Unusable::Refused(UNSTORABLE);
        match (self, value) {
            (Form::Number(boolean), Value::Number(number)) => match (*boolean, Boolean::of(number))
            {
                (Boolean::Unknown, _) | (_, Boolean::Unknown) => *boolean = Boolean::Unknown,
                (old, new) if old != new => *boolean = Boolean::Varies,
                _ => {}
            },
            (Form::Tuple(shapes), Value::Tuple(items)) => {
                shapes.iter_mut().zip(items.iter()).for_each(|(s, item)| s.widen(cx, start, item));
            }
            (Form::Text(layout, first), Value::Text(next)) => {
                layout.widen(cx, name, first.as_ref(), next, true).ok_or(unstorable)?;
            }
            (Form::List { layout, sources, .. }, Value::List(list)) => {
                let next = cx.state.lists[list].clone()?;
                layout.widen(cx, name, None, &next, false).ok_or(unstorable)?;
                sources.extend(cx.aliases.sources(*list).filter(|l| l.serial < start.serial));
            }
            _ => {}
        }
        Ok(())
    }

    fn slots(&self) -> Vec<Slot> {
        match self {
            Form::Fixed(_) | Form::Unusable(_) => Vec::new(),
            Form::Number(boolean) => {
                vec![Slot::Variable; 1 + usize::from(*boolean == Boolean::Varies)]
            }
            Form::Tuple(shapes) => shapes.iter().flat_map(Shape::slots).collect(),
            Form::Text(layout, _) | Form::List { layout, .. } => layout.slots(),
        }
    }

    fn pack(&self, cx: &mut Context, value: &Value) -> Flow<Vec<Value>> {
        let packed = match (self, value) {
            (Form::Number(boolean), Value::Number(number)) => {
                let flag = number.boolean.clone().filter(|_| *boolean == Boolean::Varies);
                Some([number.value.clone()].into_iter().chain(flag).map(Value::integer).collect())
            }
            (Form::Tuple(shapes), Value::Tuple(items)) => {
                let slots =
                    shapes.iter().zip(items.iter()).map(|(shape, item)| shape.pack(cx, item));
                Some(slots.collect::<Flow<Vec<_>>>()?.concat())
            }
            (Form::Text(layout, _), Value::Text(text)) => layout.pack(text),
            (Form::List { layout, .. }, Value::List(list)) => {
                layout.pack(&super::list::content(cx, *list)?)
            }
            _ => Some(Vec::new()),
        };
        packed.ok_or_else(|| cx.refusal(CHANGES))
    }

    fn unpack(
        &self,
        cx: &mut Context,
        name: &str,
        next: &mut dyn FnMut(&mut Context, &str) -> Expression,
    ) -> Value {
        match self {
            Form::Fixed(value) => value.clone(),
            Form::Unusable(reason) => Value::Unusable(*reason),
            Form::Number(boolean) => {
                let value = next(cx, name);
                let boolean = match boolean {
                    Boolean::Is(known) => Some((*known).into()),
                    Boolean::Varies => Some(next(cx, "is_bool")),
                    Boolean::Unknown => None,
                };
                Value::Number(Number { value, boolean })
            }
            Form::Tuple(shapes) => {
                Value::tuple(shapes.iter().map(|s| s.unpack(cx, next)).collect())
            }
            Form::Text(layout, _) => Value::Text(layout.unpack(cx, None, &mut |cx| next(cx, name))),
            Form::List { tuple, layout, sources } => {
                let list = ListId { serial: cx.serial(), tuple: *tuple };
                let content = layout.unpack(cx, Some(list), &mut |cx| next(cx, name));
                cx.state.set_list(list, Ok(content));
                cx.aliases.add_copy(list, sources.clone());
                Value::List(list)
            }
        }
    }
}
