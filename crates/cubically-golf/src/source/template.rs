//! Compiles a template, and checks it against its cases.

use oddball_cubically::differences::Cause;
use oddball_cubically::{Program, SyntaxError, Template, Warning, codepage};
use oddball_cubically_ir::commands::Commands;

use crate::codegen::Compiler;
use crate::error::GolfError;
use crate::spec::goal::Goal;
use crate::spec::{self, Spec};

pub(super) fn compile(
    template: &Template,
    goal: &Goal,
    spec: Spec,
) -> Result<(Spec, Compiler), GolfError> {
    let compile = || {
        let commands = Commands::read(template);
        commands.and_then(|it| Compiler::new(&it, &spec.start)).map_err(GolfError::Uncompilable)
    };
    let program = match (template.program(), &goal.cases) {
        (Ok(program), _) => program,
        (Err(_), Some(_)) => return Ok((spec.clone(), compile()?)),
        (Err(hole), None) => {
            let error = SyntaxError::new("a template with a hole needs cases", hole.span);
            let help = "the hole becomes any code that makes them pass";
            return Err(GolfError::HoleWithoutCases(error.with_help(help)));
        }
    };
    let compiler = compile()?;
    spec::check_source(&spec, &program).map_err(GolfError::SourceFails)?;
    let strict = spec.clone().following(&program);
    let code = codepage::decode(compiler.best()).expect("the compiler writes only the code page");
    // The judge adds a last stop where one is needed.
    if let Some(error) = lasting_difference(template, &(code + "\n&"), &strict) {
        return Err(GolfError::Uncompilable(error));
    }
    let spec = if goal.fit_cases && goal.cases.is_some() { spec } else { strict };
    Ok((spec, compiler))
}

/// A difference from the C interpreter that compiling has not taken out. It is one that shows in
/// the text of both, or a limit that the code is beyond, or one that it meets on every sample.
fn lasting_difference(template: &Template, code: &str, spec: &Spec) -> Option<SyntaxError> {
    let number = |warning: &Warning| warning.difference.map(|difference| difference.number());
    let size = spec.start.size();
    let written = template.check(size);
    let own = |left: &Warning| {
        let mut all = written.iter().chain(&spec.inherited);
        all.find(|own| own.difference.is_some() && own.difference == left.difference)
    };
    let mut left = Program::parse(code).ok()?.check(size).into_iter();
    let is_limit = |left: &Warning| number(left) == Some(Cause::LONG_TEXT.number());
    let left = left.find(|left| own(left).is_some() || is_limit(left));
    let left = left.or_else(|| spec::difference_on_every_sample(spec, code))?;
    Some(match own(&left) {
        Some(own) => {
            SyntaxError::new(format!("this cannot be compiled: {}", own.message), own.span.clone())
        }
        None => {
            SyntaxError::new(format!("the compiled program is too large: {}", left.message), 0..0)
        }
    })
}
