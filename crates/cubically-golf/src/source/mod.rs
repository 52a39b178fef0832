//! Takes in a goal's source: says what an answer must do, and compiles it for the first time.

pub(crate) mod hole;
pub(crate) mod rule;
mod statements;
mod template;

use std::sync::Arc;

use oddball_cubically_ir::commands::Commands;
use oddball_cubically_ir::statements::Domain;

use crate::codegen::Compiler;
use crate::error::GolfError;
use crate::spec::Spec;
use crate::spec::goal::{Goal, Source};

/// What a source has come to.
#[derive(Default)]
pub(crate) struct Compiled {
    /// Its program does what the source does, or has a mark for each hole.
    pub(crate) first: Option<Compiler>,
    /// The commands that statements have been lowered to for that.
    pub(crate) lowering: Option<Commands>,
    /// Other ways to do the same, each with an estimate of its length.
    pub(crate) others: Vec<(usize, Commands)>,
    /// The inputs that matter, unless all do.
    pub(crate) domain: Option<Arc<Domain>>,
}

/// `spec` is that of the goal's cases.
pub(crate) fn compile(goal: &Goal, spec: Spec) -> Result<(Spec, Compiled), GolfError> {
    match &goal.source {
        None => Ok((spec, Compiled::default())),
        Some(Source::Template(template)) => {
            let (spec, first) = template::compile(template, goal, spec)?;
            Ok((spec, Compiled { first: Some(first), ..Compiled::default() }))
        }
        Some(Source::Statements { program, domain }) => {
            let (spec, compiled) = statements::compile(program, domain, spec)?;
            goal.from.iter().try_for_each(|code| statements::check_start(code, domain, &spec))?;
            Ok((spec, compiled))
        }
    }
}
