//! What the translator knows of a Python value.

use std::rc::Rc;

use oddball_cubically_ir::statements::Expression;

use super::scope::Frame;
use super::sequence::{Node, Sequence};
use crate::syntax::tree::{Function, Name, Refusal};

/// Numbers things in the order that they are made, which tells what is older than a loop.
pub(super) type Serial = u32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Value {
    /// What a name holds before it is assigned.
    Unbound,
    None,
    Number(Number),
    /// A constant beyond 32 bits, as in `n < 2**31`. It can be compared, or shrunk by arithmetic.
    Wide(i128),
    Text(Sequence),
    /// A tuple whose length is known.
    Tuple(Rc<Vec<Value>>),
    /// A list, or a tuple of any length. Its items are in the state, which makes aliases right.
    List(ListId),
    /// The start, stop and step of a `range`.
    Range(Rc<[Expression; 3]>),
    Function(Rc<Closure>),
    /// A built-in function, type or module, by its full name, such as `math.gcd` or `str.upper`.
    Builtin(Name),
    Method(Rc<Value>, Name),
    Generator(Rc<Generator>),
    /// One of several values, by a tag that counts from 0.
    Choice(Expression, Rc<Vec<Value>>),
    Unusable(Unusable),
}

/// An integer or a boolean.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Number {
    pub value: Expression,
    /// 1 if it is a boolean and 0 if not. `None` if a list that holds both has lost track.
    pub boolean: Option<Expression>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct ListId {
    pub serial: Serial,
    pub tuple: bool,
}

/// Why a value cannot be used. That is an error only if it is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unusable {
    Refused(Refusal),
    /// It is a view of a list that has since changed.
    StaleView,
    /// It is a line of input, left unread in the hope that it is read as numbers.
    UnreadLine,
}

#[derive(Debug)]
pub(super) struct Closure {
    pub function: Rc<Function>,
    pub parent: Option<Rc<Frame>>,
    pub defaults: Vec<(Name, Value)>,
}

/// Items that are computed as they are asked for.
#[derive(Debug)]
pub(super) struct Generator {
    pub serial: Serial,
    /// A generator function. With none, this is an iterator over its one argument.
    pub closure: Option<Rc<Closure>>,
    pub arguments: Vec<Value>,
    /// Whether it stands for the list that `split` gives, and so can be gone through again.
    pub words: bool,
}

macro_rules! equal_by_identity {
    ($($type:ty),*) => {$(
        impl PartialEq for $type {
            fn eq(&self, other: &Self) -> bool {
                std::ptr::eq(self, other)
            }
        }

        impl Eq for $type {}
    )*};
}

equal_by_identity!(Closure, Generator);

impl Value {
    pub(super) fn integer(value: impl Into<Expression>) -> Value {
        Value::Number(Number { value: value.into(), boolean: Some(0.into()) })
    }

    /// A boolean, from an expression that is 0 or 1.
    pub(super) fn boolean(value: impl Into<Expression>) -> Value {
        Value::Number(Number { value: value.into(), boolean: Some(1.into()) })
    }

    pub(super) fn constant(value: i128) -> Value {
        i32::try_from(value).map_or(Value::Wide(value), Value::integer)
    }

    pub(super) fn text(text: &str) -> Value {
        Value::Text(Sequence::text(text))
    }

    pub(super) fn tuple(items: Vec<Value>) -> Value {
        Value::Tuple(Rc::new(items))
    }

    /// The integer, if it is known.
    pub(super) fn as_constant(&self) -> Option<i128> {
        match self {
            Value::Number(number) => number.value.as_constant().map(i128::from),
            Value::Wide(value) => Some(*value),
            _ => None,
        }
    }

    /// The text, if it is known.
    pub(super) fn as_string(&self) -> Option<String> {
        let Value::Text(text) = self else { return None };
        text.as_codes()?.iter().map(|&code| char::from_u32(code as u32)).collect()
    }

    /// The code, if it is a text of exactly one character.
    pub(super) fn as_character(&self) -> Option<Expression> {
        match self {
            Value::Text(text) if text.length.as_constant() == Some(1) => text.as_short(),
            _ => None,
        }
    }

    /// Whether it is the same wherever it is evaluated.
    pub(super) fn is_constant(&self) -> bool {
        match self {
            Value::Unbound | Value::None | Value::Wide(_) | Value::Builtin(_) => true,
            Value::Number(Number { value, boolean }) => {
                value.as_constant().is_some() && boolean.iter().all(|b| b.as_constant().is_some())
            }
            Value::Text(text) => matches!(*text.node, Node::Constant(_)),
            _ => false,
        }
    }

    /// Python's name for its type, a boolean being an `int`.
    pub(super) fn type_name(&self) -> &'static str {
        match self {
            Value::None => "NoneType",
            Value::Number(_) | Value::Wide(_) => "int",
            Value::Text(_) => "str",
            Value::Tuple(_) | Value::List(ListId { tuple: true, .. }) => "tuple",
            Value::List(_) => "list",
            Value::Generator(generator) if generator.words => "list",
            Value::Range(_) => "range",
            Value::Function(_) | Value::Builtin(_) | Value::Method(..) => "function",
            Value::Generator(_) => "generator",
            Value::Unbound | Value::Choice(..) | Value::Unusable(_) => "value",
        }
    }

    /// Takes its nodes from `budget`, and says whether that lasted and they nest within `depth`.
    /// Values share parts, so a short program can make one that is huge when it is walked.
    pub(super) fn fits(&self, budget: &mut usize, depth: usize) -> bool {
        let (Some(left), Some(depth)) = (budget.checked_sub(1), depth.checked_sub(1)) else {
            return false;
        };
        *budget = left;
        match self {
            Value::Text(text) => text.fits(budget, depth),
            Value::Tuple(items) | Value::Choice(_, items) => {
                items.iter().all(|item| item.fits(budget, depth))
            }
            Value::Method(receiver, _) => receiver.fits(budget, depth),
            Value::Generator(generator) => {
                generator.arguments.iter().all(|a| a.fits(budget, depth))
            }
            Value::Function(closure) => closure.defaults.iter().all(|d| d.1.fits(budget, depth)),
            _ => true,
        }
    }

    /// Whether it may lead to the variables of a call.
    pub(super) fn may_hold_frame(&self) -> bool {
        match self {
            Value::Tuple(items) | Value::Choice(_, items) => {
                items.iter().any(Value::may_hold_frame)
            }
            Value::Function(_) | Value::Generator(_) => true,
            _ => false,
        }
    }

    /// Adds the lists that it is, or directly holds.
    pub(super) fn lists(&self, found: &mut Vec<ListId>) {
        match self {
            Value::List(list) => found.push(*list),
            Value::Tuple(items) | Value::Choice(_, items) => {
                items.iter().for_each(|item| item.lists(found));
            }
            _ => {}
        }
    }
}
