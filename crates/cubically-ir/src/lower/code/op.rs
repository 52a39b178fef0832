//! The instructions of accumulator code.

use std::ops::Not;
use std::rc::Rc;

use oddball_cubically::language::Operator;

use crate::commands::Variable;
use crate::range::Range;
use crate::statements::VariableId;

/// The program's variables are the first registers, and temporaries follow.
pub(in crate::lower) type Register = VariableId;

/// An instruction.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::lower) enum Op {
    Load(Register),
    Store(Register),
    Swap(Register),
    /// Says that what the register holds will not matter. It makes no code.
    Undefine(Register),
    Array(Register, Access),
    Apply(Operator, Operand),
    /// Loads a variable of the program round a fragment.
    LoadOuter(Variable),
    /// Sets the notepad to anything but 0.
    SetNonZero,
    /// Promises the notepad's range to the code generator.
    Assume(Range),
    Print(Format, Operand),
    Text(Rc<[u8]>),
    Read(Format),
    /// If there is an `otherwise`, then `then` must leave a notepad that passes the test again,
    /// because the machine has only two skips in a row for this.
    If {
        when: When,
        then: Vec<Op>,
        otherwise: Vec<Op>,
    },
    /// The analyses keep what they know of a loop under its number.
    Loop {
        number: usize,
        rounds: Rounds,
        body: Vec<Op>,
    },
    Call(usize),
    Stop,
}

/// What can be done with a register that is several variables wide.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::lower) enum Access {
    Load(u32),
    Store(u32),
    /// Adds the number of the array's first variable to the notepad.
    Address,
    /// Loads the cell that the notepad addresses.
    LoadAddressed,
    /// Swaps the notepad with the first cell.
    SwapFirst,
    /// Moves each cell down one, and the first to the end.
    Rotate,
}

/// All that arithmetic can read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::lower) enum Operand {
    Literal(i32),
    Notepad,
    /// Location 7.
    Input,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::lower) enum Format {
    Number,
    Byte,
}

/// A test of the notepad.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::lower) enum When {
    NonZero,
    Zero,
}

/// How long a loop goes on. The fractions are estimates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::lower) enum Rounds {
    Exactly(u32),
    UntilZero(f64),
    UntilStop(f64),
}

impl Not for When {
    type Output = When;

    fn not(self) -> When {
        if self == When::Zero { When::NonZero } else { When::Zero }
    }
}

impl Rounds {
    pub(in crate::lower) fn estimate(self) -> f64 {
        match self {
            Rounds::Exactly(count) => count.into(),
            Rounds::UntilZero(estimate) | Rounds::UntilStop(estimate) => estimate,
        }
    }
}

impl Op {
    /// The register that it names itself.
    pub(super) fn register(&self) -> Option<Register> {
        match *self {
            Op::Load(r) | Op::Store(r) | Op::Swap(r) | Op::Undefine(r) | Op::Array(r, _) => Some(r),
            _ => None,
        }
    }

    /// Whether it is arithmetic on the notepad and no more.
    pub(super) fn is_arithmetic(&self) -> bool {
        matches!(self, Op::Apply(..) | Op::Assume(_))
    }

    /// Whether it is one call of `↔`.
    pub(super) fn is_swap(&self) -> bool {
        matches!(self, Op::Swap(_) | Op::Array(_, Access::SwapFirst))
    }

    pub(super) fn blocks_mut(&mut self) -> impl Iterator<Item = &mut Vec<Op>> {
        let blocks = match self {
            Op::If { then, otherwise, .. } => [Some(then), Some(otherwise)],
            Op::Loop { body, .. } => [Some(body), None],
            _ => [None, None],
        };
        blocks.into_iter().flatten()
    }

    /// Visits it, and then every op within it.
    pub(super) fn walk(&self, visit: &mut impl FnMut(&Op)) {
        visit(self);
        match self {
            Op::If { then, otherwise, .. } => {
                then.iter().chain(otherwise).for_each(|op| op.walk(visit));
            }
            Op::Loop { body, .. } => body.iter().for_each(|op| op.walk(visit)),
            _ => {}
        }
    }
}
