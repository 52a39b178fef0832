//! Turns tokens into a list of calls, with the place to which each skip leads.

use oddball_cubically::differences::{MAX_C_ARGUMENTS, passed, written};
use oddball_cubically::language::{
    self, Argument, Command, DEFAULT, Kind, Operand, Operation, token,
};

use super::end::{End, end_if};
use super::repeats::write_out;

/// The most tokens once repeats are written out. It is twice what the longest text needs.
const MAX_TOKENS: usize = 1 << 23;
/// Stands for the target of a skip that the C interpreter gets wrong.
pub(super) const NOWHERE: u32 = u32::MAX;

/// One call whose argument is written in the code, or else a whole command.
#[derive(Clone, Copy, Debug)]
pub(super) struct Op {
    /// For `f` its `n` is the function's number.
    pub(super) operation: Operation,
    /// Whether this is a whole command, whose arguments are decoded as it runs.
    pub(super) is_whole: bool,
    /// The command's place in [`Code::tokens`].
    pub(super) address: u32,
    /// For `?`, `!` and `⇒`, the op after what they pass over.
    pub(super) target: u32,
}

/// Compiled code.
#[derive(Clone, Debug, Default)]
pub(super) struct Code {
    /// With the repeats written out, and a command first.
    pub(super) tokens: Vec<u8>,
    pub(super) ops: Vec<Op>,
    /// While targets are being found, the op after each `}` that has not met its `{`.
    block_ends: Vec<u32>,
}

impl Code {
    /// Replaces the code. After an error it must not be run.
    pub(super) fn load(&mut self, tokens: &[u8], limit: usize) -> Result<(), End> {
        self.ops.clear();
        write_out(tokens, limit.min(MAX_TOKENS), &mut self.tokens)?;
        match self.tokens.iter().position(|&token| !language::kind(token).is_argument()) {
            Some(0) => {}
            Some(first) => self.tokens[..=first].rotate_right(1),
            None => return check_arguments(&self.tokens),
        }
        let mut has_targets = false;
        for command in language::commands(&self.tokens) {
            has_targets |= has_target(command.kind);
            compile(&command, &self.tokens, &mut self.ops)?;
        }
        if has_targets {
            let mut differs = false;
            passed::in_tokens(&self.tokens, |_, _| differs = true);
            end_if(differs, End::Difference)?;
            self.find_targets();
        }
        Ok(())
    }

    /// Goes backwards, so that whatever a command passes over has been seen.
    fn find_targets(&mut self) {
        self.block_ends.clear();
        let mut after_line = self.ops.len() as u32;
        // The command after this one, and where skipping it leads.
        let mut following: Option<(Command<'_>, u32)> = None;
        let mut end = self.ops.len();
        while let Some(last) = self.ops[..end].last() {
            let command = Command::at(&self.tokens, last.address);
            let is_its_own = |op: &&mut Op| op.address == command.address;
            let target = match (command.kind, following) {
                (Kind::Define, _) => after_line,
                (Kind::SkipIfZero | Kind::SkipUnlessZero, Some((skipped, after)))
                    if written::in_skip(&command, &skipped).is_none() =>
                {
                    after
                }
                _ => NOWHERE,
            };
            let mut after = end as u32;
            for op in self.ops[..end].iter_mut().rev().take_while(is_its_own) {
                op.target = target;
                end -= 1;
            }
            match command.kind {
                Kind::Return => after_line = after,
                Kind::CloseBlock => self.block_ends.push(after),
                Kind::OpenBlock => after = self.block_ends.pop().unwrap_or(NOWHERE),
                _ => {}
            }
            following = Some((command, after));
        }
    }
}

#[inline(always)]
fn has_target(kind: Kind) -> bool {
    matches!(kind, Kind::SkipIfZero | Kind::SkipUnlessZero | Kind::Define)
}

#[inline(always)]
fn compile(command: &Command<'_>, tokens: &[u8], ops: &mut Vec<Op>) -> Result<(), End> {
    let Command { kind, address, .. } = *command;
    let arguments = &tokens[address as usize + 1..command.end() as usize];
    let mut push = |argument: i32, is_whole: bool| {
        ops.push(Op {
            operation: Operation::new(kind, argument),
            is_whole,
            address,
            target: NOWHERE,
        });
    };
    match (kind, arguments) {
        // The parser drops comments, so tokens that have one are not yet code.
        (Kind::Syntax, _) => return Err(End::Unsupported),
        (Kind::Call | Kind::Dotted(..), _) => {
            check_arguments(arguments)?;
            let number = command.function_number().and_then(|number| i32::try_from(number).ok());
            match number.filter(|&number| kind == Kind::Call && number > 0) {
                Some(number) => push(number, false),
                None => push(DEFAULT, true),
            }
        }
        (_, []) => push(DEFAULT, false),
        _ => {
            if let &[argument] = arguments
                && let Kind::Argument(Argument::Number(n)) = language::kind(argument)
            {
                push(n.into(), false);
                return Ok(());
            }
            check_arguments(arguments)?;
            let is_plain = |argument| matches!(argument, Argument::Number(_));
            if runs_once(kind) || !command.arguments().all(is_plain) {
                push(DEFAULT, true);
            } else {
                command.each_operation(|call| {
                    push(call.n.known().expect("the arguments are numbers"), false)
                });
            }
        }
    }
    Ok(())
}

fn runs_once(kind: Kind) -> bool {
    matches!(kind, Kind::OpenLoop | Kind::CloseLoop | Kind::Define | Kind::Return)
}

/// The C interpreter misreads these even where they never run.
fn check_arguments(arguments: &[u8]) -> Result<(), End> {
    const RAISED_ZERO: u8 = token::of('⁰');
    end_if(arguments.len() > MAX_C_ARGUMENTS || arguments.contains(&RAISED_ZERO), End::Difference)
}
