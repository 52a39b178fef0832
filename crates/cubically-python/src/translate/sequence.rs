//! The items of a text or a list, as a description that costs no memory until it is stored.

use std::rc::Rc;

use oddball_cubically_ir::statements::{ArrayId, Binary, Expression};

use super::integer::{self, apply};
use super::value::{ListId, Serial, Value};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Sequence {
    pub length: Expression,
    pub node: Rc<Node>,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Node {
    /// Known characters. Every sequence that is known to be empty is this.
    Constant(Vec<i32>),
    /// One character, or none if the code is −1.
    Character(Expression),
    Items(Vec<Value>),
    /// The first cells of an array.
    Stored(Stored),
    /// Integers from a start, by a step.
    Counting(Expression, Expression),
    /// The digits of a number in a base, after its `-` if it has one and is `signed`.
    Digits {
        value: Expression,
        base: i32,
        signed: bool,
    },
    /// Items of another, from a start, by a step.
    Slice(Sequence, Expression, Expression),
    Reversed(Sequence),
    /// Two or more others, none of them a `Concatenation`.
    Concatenation(Vec<Sequence>),
    /// Another, a number of times that is not negative.
    Repeated(Sequence, Expression),
    /// One of several, by a tag that counts from 0.
    Choice(Expression, Vec<Sequence>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stored {
    pub array: ArrayId,
    pub kind: Kind,
    /// The list that may change the array. A text's array has none.
    pub owner: Option<ListId>,
    /// Stands for this filling of the array, which a recursive call may write over.
    pub serial: Serial,
}

/// What the cells of an array stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Nothing has been stored.
    Empty,
    Integer,
    Boolean,
    IntegerOrBoolean,
    Character,
}

impl Kind {
    /// The kind of a value that fits in a cell.
    pub(super) fn of(value: &Value) -> Option<Kind> {
        let Value::Number(number) = value else {
            return value.as_character().map(|_| Kind::Character);
        };
        Some(match number.boolean.as_ref().and_then(Expression::as_constant) {
            Some(0) => Kind::Integer,
            Some(_) => Kind::Boolean,
            None => Kind::IntegerOrBoolean,
        })
    }

    /// The kind of an array that holds both, if one can.
    pub(super) fn join(self, other: Kind) -> Option<Kind> {
        match (self, other) {
            (Kind::Empty, kind) | (kind, Kind::Empty) => Some(kind),
            _ if self == other => Some(self),
            (Kind::Character, _) | (_, Kind::Character) => None,
            _ => Some(Kind::IntegerOrBoolean),
        }
    }
}

impl Sequence {
    pub(super) fn new(length: impl Into<Expression>, node: Node) -> Sequence {
        let length = length.into();
        let node = if length.as_constant() == Some(0) { Node::Constant(Vec::new()) } else { node };
        Sequence { length, node: Rc::new(node) }
    }

    pub(super) fn empty() -> Sequence {
        Sequence::codes(Vec::new())
    }

    pub(super) fn codes(codes: Vec<i32>) -> Sequence {
        Sequence::new(codes.len() as i32, Node::Constant(codes))
    }

    pub(super) fn text(text: &str) -> Sequence {
        Sequence::codes(text.chars().map(|c| c as i32).collect())
    }

    pub(super) fn character(code: Expression) -> Sequence {
        match code.as_constant() {
            Some(code) => Sequence::codes(vec![code]),
            None => Sequence::new(1, Node::Character(code)),
        }
    }

    pub(super) fn items(items: Vec<Value>) -> Sequence {
        Sequence::new(items.len() as i32, Node::Items(items))
    }

    /// Cells of an array, which it stays tied to even while it is empty.
    pub(super) fn stored(length: impl Into<Expression>, stored: Stored) -> Sequence {
        Sequence { length: length.into(), node: Rc::new(Node::Stored(stored)) }
    }

    pub(super) fn concatenate<'a>(all: impl IntoIterator<Item = &'a Sequence>) -> Sequence {
        let mut parts: Vec<Sequence> = Vec::new();
        for part in all.into_iter().flat_map(Sequence::parts) {
            let joined = match (parts.last().map(|last| &*last.node), &*part.node) {
                (Some(Node::Constant(a)), Node::Constant(b)) => {
                    Sequence::codes([&a[..], b].concat())
                }
                (Some(Node::Items(a)), Node::Items(b)) => Sequence::items([&a[..], b].concat()),
                _ => {
                    parts.push(part.clone());
                    continue;
                }
            };
            parts.pop();
            parts.push(joined);
        }
        if parts.len() < 2 {
            return parts.pop().unwrap_or_else(Sequence::empty);
        }
        let lengths: Vec<_> = parts.iter().map(|part| part.length.clone()).collect();
        Sequence::new(integer::combine(Binary::Add, 0, &lengths), Node::Concatenation(parts))
    }

    pub(super) fn reversed(&self) -> Sequence {
        let node = match &*self.node {
            Node::Constant(codes) => Node::Constant(codes.iter().rev().copied().collect()),
            Node::Items(items) => Node::Items(items.iter().rev().cloned().collect()),
            _ if self.as_short().is_some() => return self.clone(),
            Node::Reversed(base) => return base.clone(),
            Node::Concatenation(parts) => {
                Node::Concatenation(parts.iter().rev().map(Sequence::reversed).collect())
            }
            Node::Repeated(base, count) => Node::Repeated(base.reversed(), count.clone()),
            Node::Choice(tag, all) => {
                Node::Choice(tag.clone(), all.iter().map(Sequence::reversed).collect())
            }
            _ => Node::Reversed(self.clone()),
        };
        Sequence::new(self.length.clone(), node)
    }

    /// The sequences that it is a concatenation of.
    pub(super) fn parts(&self) -> &[Sequence] {
        match &*self.node {
            Node::Concatenation(parts) => parts,
            Node::Constant(codes) if codes.is_empty() => &[],
            _ => std::slice::from_ref(self),
        }
    }

    /// What follows `prefix`, if its parts start with those of `prefix`.
    pub(super) fn strip_prefix(&self, prefix: &Sequence) -> Option<Sequence> {
        self.parts().strip_prefix(prefix.parts()).map(Sequence::concatenate)
    }

    /// The sequence that it is a slice of, the start and the step.
    pub(super) fn window(&self) -> (&Sequence, Expression, Expression) {
        match &*self.node {
            Node::Slice(base, start, step) => (base, start.clone(), step.clone()),
            _ => (self, 0.into(), 1.into()),
        }
    }

    pub(super) fn as_codes(&self) -> Option<&[i32]> {
        match &*self.node {
            Node::Constant(codes) => Some(codes),
            _ => None,
        }
    }

    pub(super) fn as_stored(&self) -> Option<Stored> {
        match *self.node {
            Node::Stored(stored) => Some(stored),
            _ => None,
        }
    }

    /// If it never has more than one character, the code of that one or −1.
    pub(super) fn as_short(&self) -> Option<Expression> {
        match &*self.node {
            Node::Constant(codes) if codes.len() < 2 => {
                Some((*codes.first().unwrap_or(&-1)).into())
            }
            Node::Character(code) => Some(code.clone()),
            Node::Digits { value, base: 10, .. } if self.length == 1.into() => {
                Some(integer::add(value.clone(), '0' as i32))
            }
            _ => None,
        }
    }

    /// The character with this code, or none if it is −1.
    pub(super) fn short(code: Expression) -> Sequence {
        Sequence::new(apply(Binary::GreaterOrEqual, code.clone(), 0), Node::Character(code))
    }

    /// An expression that is not 0 if it has any items.
    pub(super) fn truth(&self) -> Expression {
        match &*self.node {
            Node::Concatenation(parts) => integer::combine(
                Binary::Or,
                0,
                &parts.iter().map(Sequence::truth).collect::<Vec<_>>(),
            ),
            Node::Repeated(base, count) if base.length.as_constant().is_some() => count.clone(),
            _ => self.length.clone(),
        }
    }

    fn children(&self) -> &[Sequence] {
        match &*self.node {
            Node::Slice(base, ..) | Node::Reversed(base) | Node::Repeated(base, _) => {
                std::slice::from_ref(base)
            }
            Node::Concatenation(all) | Node::Choice(_, all) => all,
            _ => &[],
        }
    }

    /// Whether it reads an array for which `test` holds.
    pub(super) fn reads(&self, test: &impl Fn(Stored) -> bool) -> bool {
        self.as_stored().is_some_and(test) || self.children().iter().any(|child| child.reads(test))
    }

    /// The kind of array that can hold it, if one can.
    pub(super) fn kind(&self) -> Option<Kind> {
        match &*self.node {
            Node::Constant(codes) if codes.is_empty() => Some(Kind::Empty),
            Node::Constant(_) | Node::Character(_) | Node::Digits { .. } => Some(Kind::Character),
            Node::Items(items) => items.iter().try_fold(Kind::Empty, |k, i| k.join(Kind::of(i)?)),
            Node::Stored(stored) => Some(stored.kind),
            Node::Counting(..) => Some(Kind::Integer),
            _ => self.children().iter().try_fold(Kind::Empty, |k, child| k.join(child.kind()?)),
        }
    }

    /// As [`Value::fits`].
    pub(super) fn fits(&self, budget: &mut usize, depth: usize) -> bool {
        /// Characters cost much less to copy and compare than nodes do.
        const CHARACTERS_IN_A_NODE: usize = 16;
        let cost = 1 + self.as_codes().map_or(0, <[_]>::len) / CHARACTERS_IN_A_NODE;
        let (Some(left), Some(depth)) = (budget.checked_sub(cost), depth.checked_sub(1)) else {
            return false;
        };
        *budget = left;
        match &*self.node {
            Node::Items(items) => items.iter().all(|item| item.fits(budget, depth)),
            _ => self.children().iter().all(|child| child.fits(budget, depth)),
        }
    }
}
