//! Compiles a rule that a search has found.

use std::sync::Arc;

use oddball_cubically::{Program, codepage};
use oddball_cubically_ir::statements::{Domain, optimise};
use oddball_cubically_rules::Rule;

use super::{Compiled, statements};
use crate::spec::Spec;
use crate::spec::judge::Judge;

/// A rule, as an answer to some cases.
pub(crate) struct CompiledRule {
    pub(crate) rule: Rule,
    pub(crate) compiled: Compiled,
    /// Its first code, which passes them.
    pub(crate) code: String,
    domain: Arc<Domain>,
}

impl CompiledRule {
    /// There is none if it is too large for the machine, or too slow on one of the spec's cases.
    pub(crate) fn new(rule: Rule, spec: &Spec) -> Option<CompiledRule> {
        let (program, domain) =
            (optimise(&rule.program).ok()?, Arc::new(Domain::new(&rule.program)));
        let (_, compiled) = statements::compile(&program, &domain, spec.clone()).ok()?;
        let code = codepage::decode(compiled.first.as_ref()?.best()).ok()?;
        let code = Judge::new(spec.clone()).examine(&code).ok()?.code;
        Some(CompiledRule { rule, compiled, code, domain })
    }

    /// The spec, with the demand to agree with the rule on inputs like the cases'.
    pub(crate) fn added_to(&self, spec: &Spec) -> Spec {
        let program = Program::parse(&self.code).expect("it has been run");
        let mut interpreter = self.domain.interpreter();
        let is_valid = |input: &[u8]| interpreter.run(input, spec.max_steps).is_ok();
        spec.clone().agreeing_with_rule(&program, self.rule.is_sure(), is_valid)
    }
}
