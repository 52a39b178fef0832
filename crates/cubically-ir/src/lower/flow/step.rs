//! Statements whose control flow the machine can follow.

use std::rc::Rc;

use crate::lower::Argument;
use crate::lower::code::Format;
use crate::range::Range;
use crate::statements::{ArrayId, Expression, FunctionId, Label, VariableId};

#[derive(Clone, Debug)]
pub(in crate::lower) enum Step {
    Assign(VariableId, Expression),
    Store {
        array: ArrayId,
        index: Expression,
        value: Expression,
    },
    Print(Format, Expression),
    Text(Rc<[u8]>),
    Read(Origin, VariableId, Range),
    Call(Call),
    If(Expression, Vec<Step>, Vec<Step>),
    /// Every way through the body ends in `Again` or `Stop`. The number estimates the rounds.
    Loop(f64, Vec<Step>),
    /// Ends a round, and starts another if the condition holds.
    Again(Expression),
    Repeat(u32, Vec<Step>),
    Stop,
    /// Always last in its block, and in each block round it. None is left in a finished body.
    Jump(Target),
}

/// Where a value that is read comes from.
#[derive(Clone, Copy, Debug)]
pub(in crate::lower) enum Origin {
    Stdin(Format),
    Argument(Argument),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::lower) enum Target {
    Break(Label),
    Continue(Label),
    Return,
}

#[derive(Clone, Debug)]
pub(in crate::lower) struct Call {
    pub function: FunctionId,
    pub arguments: Vec<Expression>,
    pub results: Vec<VariableId>,
    /// Variables that recursion would overwrite, and that are kept on the call stack.
    pub saved: Vec<(VariableId, Range)>,
    /// Parameters that are computed back from the callee's, all at once.
    pub recovered: Vec<(VariableId, Expression)>,
}

impl Step {
    /// Its own expressions, not those in its blocks.
    pub(in crate::lower) fn expressions(&self) -> Vec<&Expression> {
        match self {
            Step::Assign(_, e) | Step::Print(_, e) | Step::If(e, ..) | Step::Again(e) => vec![e],
            Step::Store { index, value, .. } => vec![index, value],
            Step::Call(call) => call.arguments.iter().collect(),
            _ => Vec::new(),
        }
    }

    /// The variables that it assigns itself.
    pub(in crate::lower) fn targets(&self) -> &[VariableId] {
        match self {
            Step::Assign(variable, _) | Step::Read(_, variable, _) => {
                std::slice::from_ref(variable)
            }
            Step::Call(call) => &call.results,
            _ => &[],
        }
    }

    /// Visits it, and then every step within it.
    pub(in crate::lower) fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Step)) {
        visit(self);
        match self {
            Step::If(_, a, b) => a.iter().chain(b).for_each(|step| step.walk(visit)),
            Step::Loop(_, body) | Step::Repeat(_, body) => {
                body.iter().for_each(|step| step.walk(visit));
            }
            _ => {}
        }
    }

    /// Whether no way through these steps reaches what follows them.
    pub(in crate::lower) fn never_finish(steps: &[Step]) -> bool {
        match steps.last() {
            Some(Step::Stop | Step::Jump(_)) => true,
            Some(Step::If(_, a, b)) => Step::never_finish(a) && Step::never_finish(b),
            _ => false,
        }
    }
}
