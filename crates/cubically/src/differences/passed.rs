//! Arguments that Oddball passes over, and the C interpreter does not.
//!
//! It evaluates the arguments of a function that it is only defining. And when a command jumps, it
//! goes on with the later arguments of the command where it has landed.

use super::cause::Cause;
use crate::language::{self, Argument, Command, Kind};

/// Reports each command among `tokens` at which that can show, by its address.
pub fn in_tokens(tokens: &[u8], mut report: impl FnMut(Cause, u32)) {
    // Every run and every candidate of a search is asked this, and few have either.
    if !tokens.iter().any(|&token| {
        matches!(language::kind(token), Kind::Argument(Argument::Integer) | Kind::Define)
    }) {
        return;
    }
    let (mut defines, mut skips, mut calls, mut has_long_call) = (false, false, false, false);
    for command in language::commands(tokens) {
        defines |= command.kind == Kind::Define;
        skips |= matches!(command.kind, Kind::SkipIfZero | Kind::SkipUnlessZero);
        calls |= command.kind == Kind::Call;
        has_long_call |= command.kind == Kind::Evaluate
            || (command.kind == Kind::Call && command.arguments().len() > 1);
    }
    let mut in_function = false;
    for command in language::commands(tokens).take_while(|_| defines || skips) {
        let may_be_passed = match command.kind {
            Kind::Return => defines,
            Kind::CloseBlock => in_function || skips,
            _ => in_function,
        };
        if may_be_passed && reads(&command) {
            report(Cause::PASSED_INTEGER, command.address);
        }
        let count = command.arguments().len();
        let goes_on = (count > 0 && has_long_call) || (count > 1 && calls);
        if command.kind == Kind::Return && defines && goes_on {
            report(Cause::NEWLINE_ARGUMENTS, command.address);
        }
        in_function = command.kind == Kind::Define || (in_function && command.kind != Kind::Return);
    }
}

fn reads(command: &Command<'_>) -> bool {
    command.kind != Kind::Call && command.arguments().any(|argument| argument == Argument::Integer)
}
