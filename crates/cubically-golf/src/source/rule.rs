//! Compiles a rule that a search has found.

use oddball_cubically::{Program, codepage};
use oddball_cubically_ir::statements::{self, Domain, Interpreter, optimise};
use oddball_cubically_rules::Rule;

use super::Compiled;
use super::hole::Hole;
use crate::codegen::Compiler;
use crate::spec::Spec;
use crate::spec::judge::Judge;

/// Numbers like the cases' keep to their range, so an answer is also held to so many from the rule's.
const DOMAIN_SAMPLES: usize = 200;

/// A rule, as an answer to some cases.
pub(crate) struct CompiledRule {
    pub(crate) rule: Rule,
    pub(crate) compiled: Compiled,
    /// Its first code, which passes them.
    pub(crate) code: String,
}

impl CompiledRule {
    /// The rule is the whole answer, or fills a hole. There is none if it is too large for the
    /// machine, or too slow on one of the spec's cases.
    pub(crate) fn new(mut rule: Rule, hole: Option<&Hole>, spec: &Spec) -> Option<CompiledRule> {
        let (program, judge) = (optimise(&rule.streamed).ok()?, Judge::new(spec.clone()));
        let compiled = match hole {
            Some(hole) => in_hole(&program, hole, &judge)?,
            None => {
                let domain = Domain::new(&rule.program).into();
                super::statements::compile(&program, &domain, spec.clone()).ok()?.1
            }
        };
        rule.comment = hole.map(Hole::comment);
        let code = passing_code(compiled.first.as_ref()?, &judge)?;
        Some(CompiledRule { rule, compiled, code })
    }

    /// The spec, with the demand to agree with the rule on inputs like the cases'.
    pub(crate) fn added_to(&self, hole: Option<&Hole>, spec: &Spec) -> Spec {
        let program = Program::parse(&self.code).expect("it has been run");
        let mut interpreter = Interpreter::new(&self.rule.program);
        let is_valid = |input: &[u8]| match hole {
            Some(hole) => hole.is_served(&mut interpreter, input, spec.max_steps),
            None => interpreter.run(input, spec.max_steps).is_ok() && !interpreter.left_input(),
        };
        // A rule for texts accepts bytes that no challenge gives it.
        let domain = self.compiled.domain.iter().filter(|_| spec.cases.inputs_are_numbers());
        let others = domain.flat_map(|it| [it.edges(), it.samples(0, DOMAIN_SAMPLES)]).flatten();
        spec.clone().agreeing_with_rule(&program, others.map(|it| it.input), is_valid)
    }
}

/// The shortest lowering that is quick enough comes first.
fn in_hole(rule: &statements::Program, hole: &Hole, judge: &Judge) -> Option<Compiled> {
    let spec = judge.spec();
    let mut lowerings = hole.filled(rule, spec.max_steps).into_iter();
    let (estimate, first) = lowerings.find_map(|(estimate, commands)| {
        let compiler = Compiler::new(&commands, &spec.start).ok()?;
        passing_code(&compiler, judge).and(Some((estimate, compiler)))
    })?;
    let others = lowerings.map(|(bytes, it)| (first.best().len() + bytes - estimate, it)).collect();
    Some(Compiled { first: Some(first), others, ..Compiled::default() })
}

fn passing_code(compiler: &Compiler, judge: &Judge) -> Option<String> {
    Some(judge.examine(&codepage::decode(compiler.best()).ok()?).ok()?.code)
}
