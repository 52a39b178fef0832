//! Structured statements over integers: what Python becomes, on its way to commands.
//!
//! Every operation means what it does in Python. An input is *outside the domain* if the run fails
//! an assertion, raises what would be an exception, meets input of the wrong form, reads a
//! variable or a cell that was never assigned, or computes an integer beyond 32 signed bits. On
//! such an input a rewritten program may do anything.

mod domain;
mod effects;
mod expression;
mod interpreter;
mod operator;
mod passes;
mod program;
mod python;
mod ranges;
mod statement;

pub use domain::{Domain, Example};
pub use effects::{Effect, Effects, Place};
pub use expression::{Expression, ExpressionKind};
pub use interpreter::{Interpreter, Reason, Stop, number};
pub use operator::{Binary, Unary};
pub use passes::optimise;
pub use program::{
    Array, ArrayId, Function, FunctionId, Label, Program, Span, Table, TableId, Variable,
    VariableId,
};
pub use ranges::find_ranges;
pub use statement::{Block, Items, Statement, StatementKind};
