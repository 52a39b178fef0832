//! Instruction selection: steps and expressions to accumulator code.
//!
//! Arithmetic can read only the notepad, a literal and location 7. Every operation on two variables
//! is therefore a loop, which either counts one of them down or goes through its bits.

mod addition;
mod arrays;
mod bitwise;
mod branch;
mod calls;
mod comparison;
mod context;
mod division;
mod literal;
mod polynomial;
mod powers;
mod product;
mod routines;
mod sets;
mod steps;
mod tables;
mod truth;
mod value;

pub(super) use arrays::{packed_width, plain_width};
pub(super) use calls::TOO_DEEP;
use context::Context;
pub(super) use literal::operation;

use super::Source;
use super::choices::Choices;
use super::code::Code;
use super::flow::{self, Depth};
use crate::statements::ArrayId;

/// The choices that are made for a whole program at once.
#[derive(Clone, Debug, Default)]
pub(super) struct Settings {
    /// The steps that one operation may take in a whole run, where a quicker way is longer.
    pub affordable: f64,
    /// Whether operations on two variables are shared as functions, unless a search says otherwise.
    pub shares: bool,
    /// The arrays that keep several cells in each variable.
    pub packed: Vec<ArrayId>,
}

/// A program's code before it is optimised.
pub(super) struct Selected {
    pub code: Code,
    /// The register of each array that has one.
    pub arrays: Vec<(ArrayId, super::code::Register)>,
    pub depth: Depth,
}

pub(super) fn program(source: &Source<'_>, settings: &Settings, choices: &mut Choices) -> Selected {
    let widths = vec![1; source.program.variables.len()];
    let is_fragment = source.arguments.is_some();
    let mut code = Code { widths, bodies: vec![Vec::new()], is_fragment, ..Code::default() };
    let flow = flow::structure(source, choices, &mut code);
    let mut cx = Context::new(source, settings, choices, code);
    calls::declare(&mut cx, &flow);
    cx.define(0, 1.0, |cx| {
        calls::begin(cx);
        steps::block(cx, &flow.main);
    });
    for (function, body) in &flow.functions {
        calls::define(&mut cx, *function, body);
    }
    routines::define_all(&mut cx);
    Selected { arrays: cx.arrays.into_iter().collect(), code: cx.code, depth: flow.depth }
}
