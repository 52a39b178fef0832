//! How a text or a list is held while it changes from one round of a loop to the next.

use oddball_cubically_ir::statements::{ArrayId, Expression};

use super::context::Context;
use super::sequence::{Kind, Node, Sequence, Stored};
use super::value::{ListId, Value};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Layout {
    /// One character, in a variable.
    Character,
    /// One character or none, in a variable.
    Short,
    /// A slice of something that does not change: a start and a length.
    Window { base: Sequence, step: Expression },
    /// What never changes, and then an array. If it is `backward` the whole is reversed, so that
    /// `s = c + s` is an append too.
    Buffer { fixed: Sequence, array: ArrayId, kind: Kind, backward: bool },
}

/// A variable or an array that a value is carried in. An array comes with a variable, its length.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Slot {
    Variable,
    Array(ArrayId),
}

impl Layout {
    /// The layout to try first for something that starts as `first`, which is the same in every
    /// round, and then becomes `next`.
    pub(super) fn guess(
        cx: &mut Context,
        name: &str,
        first: Option<&Sequence>,
        next: &Sequence,
        text: bool,
    ) -> Layout {
        if text && next.as_short().is_some() && first.is_none_or(|first| first.as_short().is_some())
        {
            return Layout::Character;
        }
        if let (Some(first), Node::Slice(base, _, step)) = (first, &*next.node)
            && first.window().0 == base
            && first.window().2 == *step
            && (text || !cx.copy_views)
        {
            return Layout::Window { base: base.clone(), step: step.clone() };
        }
        Layout::buffer(cx, name, first.filter(|_| text))
    }

    pub(super) fn buffer(cx: &mut Context, name: &str, fixed: Option<&Sequence>) -> Layout {
        let array = cx.program.add_array(name, None, cx.span);
        let fixed = fixed.cloned().unwrap_or_else(Sequence::empty);
        Layout::Buffer { fixed, array, kind: Kind::Empty, backward: false }
    }

    /// Makes it able to hold `next` as well, where it has to hold `first` at the start. Fails if no
    /// array can hold the items.
    pub(super) fn widen(
        &mut self,
        cx: &mut Context,
        name: &str,
        first: Option<&Sequence>,
        next: &Sequence,
        text: bool,
    ) -> Option<()> {
        match self {
            Layout::Character if next.as_short().is_some() && next.length == 1.into() => {}
            Layout::Character | Layout::Short if next.as_short().is_some() => *self = Layout::Short,
            Layout::Window { base, step } if in_window(base, step, next) => {}
            Layout::Character | Layout::Short => *self = Layout::buffer(cx, name, first),
            Layout::Window { .. } => *self = Layout::buffer(cx, name, None),
            Layout::Buffer { fixed, array, kind, backward } => {
                let own = |part: &Sequence| part.as_stored().is_some_and(|s| s.array == *array);
                let parts = next.parts();
                let stored_at = parts.iter().position(own);
                if text
                    && !*backward
                    && stored_at.is_some_and(|at| at > fixed.parts().len())
                    && stored_at == Some(parts.len() - 1)
                {
                    (*backward, *fixed) = (true, fixed.reversed());
                    *kind = Kind::Character;
                    return Some(());
                }
                let next = if *backward { next.reversed() } else { next.clone() };
                if next.strip_prefix(fixed).is_none() {
                    *fixed = Sequence::empty();
                }
                *kind = if text { Kind::Character } else { kind.join(next.kind()?)? };
            }
        }
        Some(())
    }

    pub(super) fn slots(&self) -> Vec<Slot> {
        match self {
            Layout::Character | Layout::Short => vec![Slot::Variable],
            Layout::Window { .. } => vec![Slot::Variable; 2],
            Layout::Buffer { array, .. } => vec![Slot::Array(*array)],
        }
    }

    /// What goes in each slot, for a sequence that it can hold.
    pub(super) fn pack(&self, sequence: &Sequence) -> Option<Vec<Value>> {
        Some(match self {
            Layout::Character | Layout::Short => vec![Value::integer(sequence.as_short()?)],
            Layout::Window { base, .. } => {
                let start =
                    if sequence.window().0 == base { sequence.window().1 } else { 0.into() };
                vec![Value::integer(start), Value::integer(sequence.length.clone())]
            }
            Layout::Buffer { fixed, backward, .. } => {
                let sequence = if *backward { sequence.reversed() } else { sequence.clone() };
                vec![Value::Text(sequence.strip_prefix(fixed)?)]
            }
        })
    }

    /// The sequence that is in the slots with these variables.
    pub(super) fn unpack(
        &self,
        cx: &mut Context,
        owner: Option<ListId>,
        next: &mut dyn FnMut(&mut Context) -> Expression,
    ) -> Sequence {
        let first = next(cx);
        match self {
            Layout::Character => Sequence::character(first),
            Layout::Short => Sequence::short(first),
            Layout::Window { base, step } => {
                let length = next(cx);
                cx.natural.extend(length.as_variable());
                Sequence::new(length, Node::Slice(base.clone(), first, step.clone()))
            }
            Layout::Buffer { fixed, array, kind, backward } => {
                cx.natural.extend(first.as_variable());
                let stored = Stored { array: *array, kind: *kind, owner, serial: cx.filling() };
                let whole = Sequence::concatenate([fixed, &Sequence::stored(first, stored)]);
                if *backward { whole.reversed() } else { whole }
            }
        }
    }
}

fn in_window(base: &Sequence, step: &Expression, sequence: &Sequence) -> bool {
    let (its_base, _, its_step) = sequence.window();
    (its_base, &its_step) == (base, step) || sequence.parts().is_empty()
}
