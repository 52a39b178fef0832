//! Terms: integer expressions that may have loops in them.

use std::ops;
use std::sync::{Arc, OnceLock};

use oddball_cubically_ir::statements::{Binary, Unary};

/// A variable. Each loop has its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Slot(u8);

impl Slot {
    pub(crate) const MAX_ARGUMENTS: usize = 9;
    /// What a loop goes through, and of an item of input its place and the one before it.
    pub(crate) const ITEM: Slot = Slot(9);
    pub(crate) const INDEX: Slot = Slot(10);
    pub(crate) const PREVIOUS: Slot = Slot(11);
    /// What a loop builds up, and more variables for whatever else it keeps.
    pub(crate) const TOTAL: Slot = Slot(12);
    pub(crate) const SPARE: [Slot; 4] = [Slot(13), Slot(14), Slot(15), Slot(16)];
    pub(crate) const COUNT: usize = 17;

    pub(crate) const fn argument(index: usize) -> Slot {
        assert!(index < Slot::MAX_ARGUMENTS);
        Slot(index as u8)
    }

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    /// What a loop's own variable is called in Python.
    pub(crate) fn name(self) -> &'static str {
        ["x", "index", "previous", "s", "t", "u", "v", "w"][self.index() - Slot::MAX_ARGUMENTS]
    }
}

/// A value for each slot.
pub(crate) type Frame = [i32; Slot::COUNT];

/// All that a term can read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Input {
    pub(crate) frame: Frame,
    /// The list or the text that the program is given.
    pub(crate) items: Arc<[i32]>,
}

impl Input {
    pub(crate) fn of(arguments: &[i32]) -> Input {
        let mut input = Input::default();
        input.frame[..arguments.len()].copy_from_slice(arguments);
        input
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Term {
    Constant(i32),
    Variable(Slot),
    Unary(Unary, Box<Term>),
    Binary(Binary, Box<[Term; 2]>),
    /// A condition, the value if it holds, and the value if not.
    Select(Box<[Term; 3]>),
    Call(Arc<Loop>, Vec<Term>),
    /// The part of a loop that is being searched for.
    Body,
}

/// A function that runs one loop.
#[derive(Clone, Debug)]
pub(crate) struct Loop {
    /// One with a name is written as a `def`, and any other where it is called.
    pub(crate) name: Option<&'static str>,
    /// Apart from that of its arguments.
    pub(crate) cost: u32,
    pub(crate) start: Vec<Assignment>,
    pub(crate) over: Over,
    pub(crate) step: Vec<Assignment>,
    pub(crate) result: Term,
    /// A way to the same result that takes less code and many more rounds.
    pub(crate) shorter: Option<Arc<Loop>>,
    /// Its results for the first natural numbers, if it has one argument and is called often.
    pub(crate) memo: Box<[OnceLock<Option<i32>>]>,
}

pub(crate) type Assignment = (Slot, Term);

#[derive(Clone, Debug)]
pub(crate) enum Over {
    /// `range(start, stop)`
    Range(Term, Term),
    Items,
    While(Term),
    /// There are no rounds.
    Nothing,
}

impl Term {
    pub(crate) fn unary(self, operator: Unary) -> Term {
        Term::Unary(operator, Box::new(self))
    }

    pub(crate) fn binary(self, operator: Binary, right: impl Into<Term>) -> Term {
        Term::Binary(operator, Box::new([self, right.into()]))
    }

    pub(crate) fn select(self, then: impl Into<Term>, otherwise: impl Into<Term>) -> Term {
        Term::Select(Box::new([self, then.into(), otherwise.into()]))
    }

    /// A term that is true just where this one is false.
    pub(crate) fn negated(self) -> Term {
        match self {
            Term::Unary(Unary::Not, operand) => *operand,
            Term::Binary(operator, operands) if operator.compares() => {
                Term::Binary(operator.negated().unwrap_or(operator), operands)
            }
            other => other.unary(Unary::Not),
        }
    }

    /// Whether it is always 0 or 1.
    pub(crate) fn is_test(&self) -> bool {
        match self {
            Term::Unary(operator, _) => *operator == Unary::Not,
            Term::Binary(operator, _) => {
                operator.compares() || matches!(operator, Binary::And | Binary::Or)
            }
            Term::Call(function, _) => function.result.is_test(),
            _ => false,
        }
    }

    pub(crate) fn operands(&self) -> &[Term] {
        match self {
            Term::Constant(_) | Term::Variable(_) | Term::Body => &[],
            Term::Unary(_, operand) => std::slice::from_ref(operand),
            Term::Binary(_, operands) => &operands[..],
            Term::Select(operands) => &operands[..],
            Term::Call(_, arguments) => arguments,
        }
    }

    pub(crate) fn has_call(&self) -> bool {
        matches!(self, Term::Call(..)) || self.operands().iter().any(Term::has_call)
    }

    pub(crate) fn reads(&self, slot: Slot) -> bool {
        matches!(self, Term::Variable(own) if *own == slot)
            || self.operands().iter().any(|operand| operand.reads(slot))
    }

    /// The same with some leaves replaced. The loops that it calls stay as they are.
    pub(crate) fn replacing(&self, replace: &impl Fn(&Term) -> Option<Term>) -> Term {
        let inner = |operand: &Term| operand.replacing(replace);
        match self {
            Term::Unary(operator, operand) => inner(operand).unary(*operator),
            Term::Binary(operator, both) => inner(&both[0]).binary(*operator, inner(&both[1])),
            Term::Select(all) => inner(&all[0]).select(inner(&all[1]), inner(&all[2])),
            Term::Call(function, all) => {
                Term::Call(Arc::clone(function), all.iter().map(inner).collect())
            }
            leaf => replace(leaf).unwrap_or_else(|| leaf.clone()),
        }
    }

    /// The same with these terms for its first arguments.
    pub(crate) fn applied_to(&self, arguments: &[Term]) -> Term {
        self.replacing(&|leaf| match leaf {
            Term::Variable(slot) => arguments.get(slot.index()).cloned(),
            _ => None,
        })
    }
}

impl Loop {
    /// One that goes `over` something, and has [`Slot::TOTAL`] as its result.
    pub(crate) fn new(start: Vec<Assignment>, over: Over, step: Vec<Assignment>) -> Loop {
        let result = Slot::TOTAL.into();
        Loop { name: None, cost: 0, start, over, step, result, shorter: None, memo: Box::default() }
    }

    /// One that only gives a formula its name.
    pub(crate) fn formula(result: Term) -> Loop {
        Loop::new(Vec::new(), Over::Nothing, Vec::new()).giving(result)
    }

    pub(crate) fn giving(self, result: impl Into<Term>) -> Loop {
        Loop { result: result.into(), ..self }
    }

    /// A call that passes on the caller's first arguments.
    pub(crate) fn called(self, arguments: usize) -> Term {
        Term::Call(Arc::new(self), (0..arguments).map(|at| Slot::argument(at).into()).collect())
    }

    /// The same with a term in place of [`Term::Body`].
    pub(crate) fn with_body(&self, body: &Term) -> Loop {
        let fill =
            |term: &Term| term.replacing(&|leaf| matches!(leaf, Term::Body).then(|| body.clone()));
        let over = match &self.over {
            Over::While(condition) => Over::While(fill(condition)),
            other => other.clone(),
        };
        let step = self.step.iter().map(|(slot, value)| (*slot, fill(value))).collect();
        Loop { over, step, ..self.clone() }
    }

    /// Whether anything but its own assignments reads a variable.
    pub(crate) fn needs(&self, slot: Slot) -> bool {
        let mut assignments = self.start.iter().chain(&self.step);
        assignments.any(|(target, value)| *target != slot && value.reads(slot))
            || self.result.reads(slot)
            || matches!(&self.over, Over::While(condition) if condition.reads(slot))
    }
}

impl From<i32> for Term {
    fn from(value: i32) -> Term {
        Term::Constant(value)
    }
}

impl From<Slot> for Term {
    fn from(slot: Slot) -> Term {
        Term::Variable(slot)
    }
}

/// Lets terms be written as arithmetic, which means what it does in Python.
macro_rules! arithmetic {
    ($($name:ident $method:ident $operator:ident),*) => {$(
        impl<T: Into<Term>> ops::$name<T> for Term {
            type Output = Term;

            fn $method(self, right: T) -> Term {
                self.binary(Binary::$operator, right)
            }
        }

        impl<T: Into<Term>> ops::$name<T> for Slot {
            type Output = Term;

            fn $method(self, right: T) -> Term {
                Term::from(self).binary(Binary::$operator, right)
            }
        }
    )*};
}

arithmetic!(Add add Add, Sub sub Subtract, Mul mul Multiply, Div div Divide, Rem rem Modulo);
