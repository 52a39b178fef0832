//! Warnings that show in single characters.

use super::findings::Findings;
use super::findings::Remark::Differs;
use crate::differences::{Cause, written};
use crate::language::{self, Kind};
use crate::program::Program;
use crate::program::lex::{self, BLANK};
use crate::warning::Warning;

pub(super) fn check(findings: &mut Findings<'_>) {
    let program = findings.program;
    let source = program.plain_source();
    written::in_text(source, &program.unexpanded(), |cause, span| {
        findings.add_at(span, Differs(cause));
    });
    if written::has_too_many_idle_arguments(program) {
        findings.add_at(0..source.len(), Differs(Cause::MANY_ARGUMENTS));
    }
    let is_unknown = |token: u8| token != BLANK && language::kind(token) == Kind::Nothing;
    let mut unknown = lex::tokens(source).filter(|(_, token)| is_unknown(*token)).peekable();
    for _ in 0..Program::MAX_LIKE_WARNINGS {
        let Some((mut span, _)) = unknown.next() else { break };
        while let Some((next, _)) = unknown.next_if(|(next, _)| next.start == span.end) {
            span.end = next.end;
        }
        findings.warnings.push(Warning::new(unknown_commands(&source[span.clone()]), span));
    }
}

fn unknown_commands(text: &str) -> String {
    match text.parse::<char>() {
        Ok(only) if only.is_ascii_graphic() => {
            format!("`{only}` is not a command, and does nothing")
        }
        Ok(only) => {
            let (shown, code) = (only.escape_debug(), u32::from(only));
            format!("`{shown}` (U+{code:04X}) is not a command, and does nothing")
        }
        Err(_) => "these are not commands, and do nothing".into(),
    }
}
