//! Displays commands as a template.

use std::fmt::{self, Display, Formatter, Write};

use oddball_cubically::Location;
use oddball_cubically::cases::quote;
use oddball_cubically::language::token;

use super::{Bracket, Command, Commands, Node, Operation, Test, Variable};

impl Display for Commands {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Body(&self.0).fmt(f)
    }
}

struct Body<'a>(&'a [Command]);

impl Display for Body<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|command| command.node.fmt(f))
    }
}

impl Display for Node {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Node::Do(operation) => operation.fmt(f),
            Node::If(test, body) => {
                match test {
                    Test::Always => f.write_str("?#1")?,
                    Test::Never => f.write_str("?#0")?,
                    Test::NonZero(at) => call(f, '?', *at, Location::NOTEPAD)?,
                    Test::Zero(at) => call(f, '!', *at, Location::NOTEPAD)?,
                    Test::Verbatim(verbatim) => tokens(f, &verbatim.code)?,
                }
                write!(f, "{{{}}}", Body(body))
            }
            Node::Loop { open, body, close } => {
                tested(f, '(', open)?;
                Body(body).fmt(f)?;
                tested(f, ')', close)
            }
            Node::Repeat(count, body) => write!(f, "[{}]{count}", Body(body)),
            Node::Function(body) => writeln!(f, "⇒{}", Body(body)),
            Node::Call(number) => write!(f, "f{number}"),
            Node::Stop(test) => tested(f, '&', test),
            Node::Unpaired(Bracket::OpenLoop(test)) => tested(f, '(', test),
            Node::Unpaired(Bracket::CloseLoop(test)) => tested(f, ')', test),
            Node::Unpaired(Bracket::Define) => f.write_char('⇒'),
            Node::Unpaired(Bracket::Return) => f.write_char('\n'),
        }
    }
}

impl Display for Operation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Operation::Text(ref text) => f.write_str(&quote(text)),
            Operation::Literal(operator, number) => {
                write!(f, "{}#{number}", character(operator.token()))
            }
            Operation::Compute(operator, at) => {
                // The C interpreter takes a bare `«` as xor.
                let command = character(operator.token());
                match command {
                    '«' => write!(f, "«{at}"),
                    _ => call(f, command, at, operator.default_location()),
                }
            }
            Operation::PrintNumber(at) => call(f, '%', at, Location::NOTEPAD),
            Operation::PrintByte(at) => call(f, '@', at, Location::NOTEPAD),
            Operation::ReadInteger => f.write_char('$'),
            Operation::ReadByte => f.write_char('~'),
            Operation::Store(variable) => write!(f, "→{variable}"),
            Operation::Load(variable) => write!(f, "←{variable}"),
            Operation::Swap(variable) => write!(f, "↔{variable}"),
            Operation::Turn(letter, 1) => f.write_char(character(letter.token())),
            Operation::Turn(letter, times) => write!(f, "{}{times}", character(letter.token())),
            Operation::Assume(range) => write!(f, "ಠ{range}ಠ"),
            Operation::Hole => f.write_char('…'),
            Operation::Verbatim(ref verbatim) => tokens(f, &verbatim.code),
        }
    }
}

impl Display for Variable {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_char(character(self.token()))
    }
}

/// A command with a location, which is left out if it is the default.
fn call(f: &mut Formatter<'_>, command: char, at: Location, default: Location) -> fmt::Result {
    if at == default { f.write_char(command) } else { write!(f, "{command}{at}") }
}

/// A loop bracket or `&`.
fn tested(f: &mut Formatter<'_>, command: char, test: &Test) -> fmt::Result {
    match test {
        Test::Always => f.write_char(command),
        Test::Never => write!(f, "{command}#0"),
        Test::NonZero(at) => write!(f, "{command}{at}"),
        Test::Zero(_) => unreachable!("only a skip tests for 0"),
        Test::Verbatim(verbatim) => tokens(f, &verbatim.code),
    }
}

fn tokens(f: &mut Formatter<'_>, code: &[u8]) -> fmt::Result {
    code.iter().try_for_each(|&token| f.write_char(character(token)))
}

fn character(token: u8) -> char {
    token::character(token).expect("commands hold only tokens of the code page")
}
