//! One command of a template as it is written, and what it comes to.

use oddball_cubically::differences::MAX_C_ARGUMENTS;
use oddball_cubically::language::{self, Argument, Kind, Operator};
use oddball_cubically::syntax::{Piece, Value};
use oddball_cubically::{Location, Program, SyntaxError};

use crate::commands::{Operation, Span, Test, Verbatim};

/// A token with its place, and its value if it is a literal.
#[derive(Clone)]
pub(super) struct Token<'a> {
    byte: u8,
    value: Option<&'a Value>,
    pub(super) span: Span,
}

impl Token<'_> {
    pub(super) fn argument(&self) -> Argument {
        language::kind(self.byte).argument().expect("only arguments follow a command")
    }

    pub(super) fn literal(&self) -> Option<i32> {
        if let Some(&Value::Number(number)) = self.value { Some(number) } else { None }
    }

    /// The location that it names, if the text says which.
    fn location(&self) -> Option<Location> {
        if let Argument::Number(n) = self.argument() { Location::new(n.into()) } else { None }
    }
}

pub(super) struct Written<'a> {
    pub(super) kind: Kind,
    pub(super) command: Token<'a>,
    pub(super) arguments: Vec<Token<'a>>,
}

fn differs(what: &str, span: Span) -> SyntaxError {
    SyntaxError::new(format!("{what} does not run as it should on the C interpreter"), span)
}

impl<'a> Written<'a> {
    /// `pieces` are the command's token and its arguments.
    pub(super) fn new(program: &'a Program, pieces: &[Piece]) -> Result<Written<'a>, SyntaxError> {
        let mut tokens = pieces.iter().filter_map(|&piece| {
            let Piece::Token(byte, at) = piece else { return None };
            let value = program.literal_at(at).map(|literal| &literal.value);
            Some(Token { byte, value, span: program.span_at(at) })
        });
        let command = tokens.next().expect("a command has a token");
        let kind = language::kind(command.byte);
        // Layer marks mean nothing to the other commands, except that they spoil a call.
        let keeps_marks = matches!(kind, Kind::Turn(_) | Kind::Call);
        let arguments: Vec<_> =
            tokens.filter(|token| keeps_marks || !token.argument().is_layer_mark()).collect();
        let only_jumps =
            matches!(kind, Kind::OpenBlock | Kind::CloseBlock | Kind::Define | Kind::Return);
        for token in &arguments {
            let span = token.span.clone();
            match token.argument() {
                Argument::Random => return Err(differs("`↫`", span)),
                Argument::LayerValue(0) => return Err(differs("`⁰`", span)),
                Argument::Integer if only_jumps => {
                    return Err(SyntaxError::new("`𝕀` cannot be compiled here", span)
                        .with_help("this command has no use for it: read with `$`"));
                }
                _ => {}
            }
        }
        Ok(Written { kind, command, arguments })
    }

    /// The place of its literal, or else of the command.
    pub(super) fn span(&self) -> Span {
        let literal = self.arguments.iter().find(|token| token.literal().is_some());
        literal.unwrap_or(&self.command).span.clone()
    }

    fn with(&self, arguments: Vec<Token<'a>>) -> Written<'a> {
        Written { kind: self.kind, command: self.command.clone(), arguments }
    }

    fn tokens(&self) -> Vec<u8> {
        std::iter::once(&self.command).chain(&self.arguments).map(|token| token.byte).collect()
    }

    fn has(&self, wanted: impl Fn(Argument) -> bool) -> bool {
        self.arguments.iter().map(Token::argument).any(wanted)
    }

    fn reads_integers(&self) -> bool {
        self.has(|argument| argument == Argument::Integer)
    }

    pub(super) fn function_number(&self) -> Result<u32, SyntaxError> {
        let number = language::Command::at(&self.tokens(), 0).function_number();
        // No function has a larger number, and adding the compiler's own must not overflow.
        number.filter(|number| (1..1 << 30).contains(number)).ok_or_else(|| {
            SyntaxError::new("this `f` names no function", self.span())
                .with_help("functions are numbered from 1, as in `f1`. A text goes in quotes")
        })
    }

    /// The command as it stands.
    fn verbatim(&self) -> Result<Verbatim, SyntaxError> {
        if self.has(|argument| argument == Argument::Literal) {
            let message = "this literal cannot be compiled beside these arguments";
            return Err(
                SyntaxError::new(message, self.span()).with_help("give it a command of its own")
            );
        }
        if self.arguments.len() > MAX_C_ARGUMENTS {
            return Err(differs("a command with so many arguments", self.span()));
        }
        Ok(Verbatim::new(self.tokens()))
    }

    /// The test of a skip, a loop bracket or `&`.
    pub(super) fn test(&self) -> Result<Test, SyntaxError> {
        let (needs_all, wants_zero) = (self.kind.is_skip(), self.kind == Kind::SkipUnlessZero);
        let test_of = |at| if wants_zero { Test::Zero(at) } else { Test::NonZero(at) };
        if self.arguments.is_empty() {
            return Ok(if needs_all { test_of(Location::NOTEPAD) } else { Test::Always });
        }
        let (mut undecided, reads_integers) = (Vec::new(), self.reads_integers());
        for token in &self.arguments {
            match token.literal().filter(|_| !reads_integers).map(|n| (n == 0) == wants_zero) {
                Some(true) if !needs_all => return Ok(Test::Always),
                Some(false) if needs_all => return Ok(Test::Never),
                Some(_) => {}
                None => undecided.push(token.clone()),
            }
        }
        Ok(match Vec::from_iter(undecided.iter().map(Token::location))[..] {
            [] if needs_all => Test::Always,
            [] => Test::Never,
            [Some(location)] => test_of(location),
            _ => Test::Verbatim(self.with(undecided).verbatim()?),
        })
    }

    /// The test of skips in a row, which together decide whether the next command runs.
    pub(super) fn chain(skips: &[Written]) -> Result<Verbatim, SyntaxError> {
        let mut code = Vec::new();
        for skip in skips {
            let one = skip.verbatim().map_err(|error| {
                error.with_help("one skip skips another here: put braces around what each skips")
            })?;
            code.extend(one.code);
        }
        Ok(Verbatim::new(code))
    }

    /// A command that does not jump, as one for each call where it can be taken apart.
    pub(super) fn calls(&self) -> Vec<Written<'a>> {
        let runs_once = matches!(self.kind, Kind::Dotted(..) | Kind::Solve | Kind::Evaluate);
        let is_whole = runs_once
            || self.arguments.is_empty()
            || self.reads_integers()
            || self.has(Argument::is_layer_mark);
        match is_whole {
            true => vec![self.with(self.arguments.clone())],
            false => self.arguments.iter().map(|token| self.with(vec![token.clone()])).collect(),
        }
    }

    /// What one of those does, if anything.
    pub(super) fn operation(&self) -> Result<Option<Operation>, SyntaxError> {
        let (literal, n) = match &self.arguments[..] {
            _ if matches!(self.kind, Kind::Dotted(..)) && !self.reads_integers() => (None, Some(1)),
            [] => (None, Some(self.kind.default())),
            [only] => match only.argument() {
                Argument::Number(n) => (None, Some(n.into())),
                _ => (only.literal(), None),
            },
            _ => (None, None),
        };
        if let Some(operation) = n.and_then(|n| Operation::of_call(self.kind, n)) {
            if operation == Operation::Compute(Operator::ShiftRight, Location::NOTEPAD) {
                return Err(differs("`»6`", self.span()));
            }
            return Ok(Some(operation));
        }
        Ok(Some(match (self.kind, literal) {
            (Kind::Text, _) => match self.command.value {
                Some(Value::Text(text)) => Operation::Text(text.clone()),
                _ => Operation::Hole,
            },
            (Kind::Arithmetic(operator), Some(number)) => Operation::Literal(operator, number),
            (Kind::PrintByte, Some(number)) => Operation::Text(vec![number as u8]),
            (Kind::PrintNumber, Some(number)) => Operation::Text(number.to_string().into()),
            (Kind::Turn(_), _) if n.is_some() => return Ok(None),
            (Kind::Nothing, _) => return Ok(None),
            (Kind::Evaluate, _) => {
                return Err(SyntaxError::new("`¶` cannot be compiled", self.span())
                    .with_help("the code that it reads could depend on anything in memory"));
            }
            _ => Operation::Verbatim(self.verbatim()?),
        }))
    }
}
