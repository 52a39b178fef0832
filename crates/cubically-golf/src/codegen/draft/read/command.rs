//! What one command of a template comes to.

use std::ops::Range;

use oddball_text::SyntaxError;

use crate::codegen::draft::repeats::Piece;
use crate::codegen::draft::{Action, Item, Parts, Test, Verbatim};
use crate::target::turn::LayerTurn;
use oddball_cubically::Location;
use oddball_cubically::Program;
use oddball_cubically::differences::MAX_C_ARGUMENTS;
use oddball_cubically::language::token::{self, TEXT_LITERAL};
use oddball_cubically::language::{self, Kind, Letter, Operator};
use oddball_cubically::program::literal::Value;

/// What the whole template says about the cube.
#[derive(Clone, Copy)]
pub(super) struct Setting {
    /// The layers whose turns the compiler can follow.
    pub(super) layers: u16,
    pub(super) turns: bool,
    pub(super) is_watched: bool,
}

#[derive(Clone)]
struct Argument {
    token: u8,
    kind: Kind,
    literal: Option<i32>,
    span: Range<usize>,
}

/// What an argument that names a location gives.
enum Operand {
    Number(i32),
    At(Location),
    /// Only a run can say which location it names.
    Varies,
}

impl Argument {
    fn operand(&self) -> Operand {
        match (self.literal, self.kind) {
            (Some(number), _) => Operand::Number(number),
            (_, Kind::Argument(language::Argument::Number(n))) => {
                Location::new(n.into()).map_or(Operand::Number(0), Operand::At)
            }
            _ => Operand::Varies,
        }
    }

    /// What is read to find its own value.
    fn reads(&self) -> Parts {
        match self.kind {
            Kind::Argument(language::Argument::Value(at))
            | Kind::Argument(language::Argument::LayerValue(at)) => {
                Location::new(at.into()).map_or(Parts::NONE, Parts::of)
            }
            _ => Parts::NONE,
        }
    }
}

#[derive(Clone)]
pub(super) struct Command<'a> {
    pub(super) kind: Kind,
    token: u8,
    value: Option<&'a Value>,
    arguments: Vec<Argument>,
    span: Range<usize>,
}

fn differs(what: &str, span: &Range<usize>) -> SyntaxError {
    SyntaxError::new(format!("{what} does not run as it should on the C interpreter"), span.clone())
}

impl<'a> Command<'a> {
    /// `pieces` are the command's token and its arguments.
    pub(super) fn new(program: &'a Program, pieces: &[Piece]) -> Result<Command<'a>, SyntaxError> {
        let mut tokens = pieces.iter().filter_map(|&piece| {
            let Piece::Token(token, at) = piece else { return None };
            Some((token, program.literal_at(at).map(|literal| &literal.value), program.span_at(at)))
        });
        let (token, value, span) = tokens.next().expect("a command has a token");
        let kind = language::kind(token);
        let arguments = tokens.map(|(token, value, span)| {
            let literal =
                if let Some(&Value::Number(number)) = value { Some(number) } else { None };
            Argument { token, kind: language::kind(token), literal, span }
        });
        // Layer marks mean nothing to the other commands, except that they spoil a call.
        let keeps_marks = matches!(kind, Kind::Turn(_) | Kind::Call);
        let arguments: Vec<_> = arguments
            .filter(|argument| {
                keeps_marks || !matches!(argument.kind, Kind::Argument(it) if it.is_layer_mark())
            })
            .collect();
        let only_jumps =
            matches!(kind, Kind::OpenBlock | Kind::CloseBlock | Kind::Define | Kind::Return);
        for Argument { kind: argument, span, .. } in &arguments {
            match argument {
                Kind::Argument(language::Argument::Random) => return Err(differs("`↫`", span)),
                Kind::Argument(language::Argument::LayerValue(0)) => {
                    return Err(differs("`⁰`", span));
                }
                Kind::Argument(language::Argument::Integer) if only_jumps => {
                    return Err(SyntaxError::new("`𝕀` cannot be compiled here", span.clone())
                        .with_help("this command has no use for it: read with `$`"));
                }
                _ => {}
            }
        }
        Ok(Command { kind, token, value, arguments, span })
    }

    pub(super) fn function_number(&self) -> Option<u32> {
        let tokens: Vec<_> = self.tokens().collect();
        let number = language::Command::at(&tokens, 0).function_number();
        // No function has a larger number, and adding the compiler's own must not overflow.
        number.filter(|number| (1..1 << 30).contains(number))
    }

    fn tokens(&self) -> impl Iterator<Item = u8> {
        std::iter::once(self.token).chain(self.arguments.iter().map(|argument| argument.token))
    }

    fn reads_integers(&self) -> bool {
        self.arguments
            .iter()
            .any(|argument| argument.kind == Kind::Argument(language::Argument::Integer))
    }

    /// The command as it stands. It reads `reads`, besides what its arguments do.
    fn verbatim(
        &self,
        reads: Parts,
        writes: Parts,
        is_silent: bool,
    ) -> Result<Verbatim, SyntaxError> {
        if let Some(argument) = self.arguments.iter().find(|argument| argument.literal.is_some()) {
            let message = "this literal cannot be compiled beside these arguments";
            return Err(SyntaxError::new(message, argument.span.clone())
                .with_help("give it a command of its own"));
        }
        if self.arguments.len() > MAX_C_ARGUMENTS {
            return Err(differs("a command with so many arguments", &self.span));
        }
        let reads = self.arguments.iter().fold(reads, |all, argument| all | argument.reads());
        let is_silent = is_silent && !self.reads_integers();
        Ok(Verbatim { code: self.tokens().collect(), reads, writes, is_silent })
    }

    /// The test of a skip, a loop bracket or `&`.
    pub(super) fn test(&self) -> Result<Test, SyntaxError> {
        let needs_all = matches!(self.kind, Kind::SkipIfZero | Kind::SkipUnlessZero);
        let wants_zero = self.kind == Kind::SkipUnlessZero;
        let test_of = |at| if wants_zero { Test::Zero(at) } else { Test::NonZero(at) };
        let Some(first) = self.arguments.first() else {
            return Ok(if needs_all { test_of(Location::NOTEPAD) } else { Test::Always });
        };
        let mut rest = Command { arguments: Vec::new(), ..self.clone() };
        let mut reads = Parts::NONE;
        for argument in &self.arguments {
            match argument.operand() {
                Operand::Number(_) if self.reads_integers() => {}
                Operand::Number(number) => match ((number == 0) == wants_zero, needs_all) {
                    (true, false) => return Ok(Test::Always),
                    (false, true) => return Ok(Test::Never(argument.span.clone())),
                    _ => continue,
                },
                Operand::At(location) => reads = reads | Parts::of(location),
                Operand::Varies => reads = Parts::LOCATIONS,
            }
            rest.arguments.push(argument.clone());
        }
        if let [only] = &rest.arguments[..]
            && let Operand::At(location) = only.operand()
        {
            return Ok(test_of(location));
        }
        Ok(match &rest.arguments[..] {
            [] if needs_all => Test::Always,
            [] => Test::Never(first.span.clone()),
            _ => Test::Verbatim(rest.verbatim(reads, Parts::NONE, true)?),
        })
    }

    /// The test of skips in a row, which together decide whether the next command runs.
    pub(super) fn chain(skips: &[Command]) -> Result<Verbatim, SyntaxError> {
        let mut all =
            Verbatim { code: Vec::new(), reads: Parts::NONE, writes: Parts::NONE, is_silent: true };
        for skip in skips {
            let one = skip.verbatim(Parts::NONE, Parts::NONE, true).map_err(|error| {
                error.with_help("one skip skips another here: put braces round what each skips")
            })?;
            all.code.extend(one.code);
            all.reads = all.reads | one.reads | skip.test()?.reads();
            all.is_silent &= one.is_silent;
        }
        Ok(all)
    }

    /// The calls of a command that does not jump.
    pub(super) fn items(&self, setting: Setting) -> Result<Vec<Item>, SyntaxError> {
        let runs_once = matches!(self.kind, Kind::Dotted(..) | Kind::Solve | Kind::Evaluate);
        let has_marks = self
            .arguments
            .iter()
            .any(|argument| matches!(argument.kind, Kind::Argument(it) if it.is_layer_mark()));
        let is_whole = runs_once || has_marks || self.reads_integers() || self.arguments.is_empty();
        let size = if is_whole { usize::MAX } else { 1 };
        let mut calls: Vec<_> = self.arguments.chunks(size).map(<[_]>::to_vec).collect();
        calls.resize(calls.len().max(1), Vec::new());
        let mut items = Vec::new();
        for arguments in calls {
            let literal = arguments.first().filter(|argument| argument.literal.is_some());
            let span = literal.map_or(&self.span, |argument| &argument.span).clone();
            let call = Command { arguments, span: span.clone(), ..*self };
            items.extend(call.action(setting)?.map(|action| Item { action, span }));
        }
        Ok(items)
    }

    /// The n of its only call, if the text gives it.
    fn number(&self) -> Option<i32> {
        match self.arguments[..] {
            [] => Some(self.kind.default()),
            [Argument { kind: Kind::Argument(language::Argument::Number(number)), .. }] => {
                Some(number.into())
            }
            _ => None,
        }
    }

    fn operand(&self) -> Operand {
        match &self.arguments[..] {
            [] => Location::new(self.kind.default()).map_or(Operand::Varies, Operand::At),
            [only] => only.operand(),
            _ => Operand::Varies,
        }
    }

    fn action(&self, setting: Setting) -> Result<Option<Action>, SyntaxError> {
        let verbatim = |reads, writes, is_silent| {
            self.verbatim(reads, writes, is_silent).map(|code| Some(Action::Verbatim(code)))
        };
        let action = match (self.kind, self.operand()) {
            (Kind::Text, _) => match self.value {
                Some(Value::Text(text)) => Action::Text(text.clone()),
                _ => hole(setting),
            },
            (Kind::Arithmetic(Operator::Subtract), Operand::Number(number)) => {
                Action::Literal(Operator::Add, number.wrapping_neg())
            }
            (Kind::Arithmetic(operator), Operand::Number(number)) => {
                Action::Literal(operator, number)
            }
            (Kind::Arithmetic(Operator::ShiftRight), Operand::At(Location::NOTEPAD)) => {
                return Err(differs("`»6`", &self.span));
            }
            (Kind::Arithmetic(operator), Operand::At(at)) => Action::Compute(operator, at),
            (Kind::Arithmetic(_), _) => return verbatim(Parts::LOCATIONS, Parts::NOTEPAD, true),
            (Kind::PrintByte, Operand::Number(number)) => Action::Text(vec![number as u8]),
            (Kind::PrintNumber, Operand::Number(number)) => Action::Text(number.to_string().into()),
            (Kind::PrintByte | Kind::PrintNumber, Operand::At(at)) => Action::Print(self.token, at),
            (Kind::PrintByte | Kind::PrintNumber, _) => {
                return verbatim(Parts::LOCATIONS, Parts::NONE, false);
            }
            (Kind::Store | Kind::Load | Kind::Swap, _) => {
                let Some(number) = self.number() else {
                    let all = Parts::VARIABLES | Parts::NOTEPAD;
                    return verbatim(all, all, true);
                };
                return Ok(language::variable(number).map(match self.kind {
                    Kind::Store => Action::Store,
                    Kind::Load => Action::Load,
                    _ => Action::Swap,
                }));
            }
            (Kind::Turn(letter), _) if self.number().is_some() => {
                return Ok(turn(letter, self.number().expect("it has one"), setting));
            }
            (Kind::Dotted(letter, quarters), _) if !self.reads_integers() => {
                return Ok(turn(letter, quarters.into(), setting));
            }
            (Kind::Turn(_) | Kind::Dotted(..) | Kind::Scramble, _) => {
                return verbatim(Parts::CUBE, Parts::CUBE, !setting.is_watched);
            }
            (Kind::Solve, _) => return verbatim(Parts::CUBE, Parts::CUBE, false),
            (Kind::ReadNet, _) => return verbatim(Parts::NONE, Parts::CUBE, false),
            (Kind::PrintNet, _) => return verbatim(Parts::CUBE, Parts::NONE, false),
            (Kind::ReadInteger | Kind::ReadByte, _) => {
                return verbatim(Parts::NONE, Parts::INPUT, false);
            }
            (Kind::StopWhenSolved, _) if setting.is_watched => {
                return verbatim(Parts::CUBE, Parts::NONE, false);
            }
            (Kind::Echo | Kind::Pretty, _) => return verbatim(Parts::NONE, Parts::NONE, false),
            (Kind::Evaluate, _) => {
                return Err(SyntaxError::new("`¶` cannot be compiled", self.span.clone())
                    .with_help("the code that it reads could notice any change to the memory"));
            }
            // The command does nothing, but its arguments use up input.
            _ if self.reads_integers() => {
                let idle = Command { token: token::of('x'), ..self.clone() };
                Action::Verbatim(idle.verbatim(Parts::NONE, Parts::NONE, false)?)
            }
            _ => return Ok(None),
        };
        Ok(Some(action))
    }
}

/// A hole may do anything but leave the cube turned.
fn hole(setting: Setting) -> Action {
    let writes = Parts::VARIABLES | Parts::NOTEPAD | Parts::INPUT;
    let reads = if setting.turns { writes | Parts::CUBE } else { writes };
    Action::Verbatim(Verbatim { code: vec![TEXT_LITERAL], reads, writes, is_silent: false })
}

fn turn(letter: Letter, times: i32, setting: Setting) -> Option<Action> {
    let turn = LayerTurn::of_letter(letter, times % 4)?;
    if setting.layers >> turn.layer & 1 == 1 {
        return Some(Action::Turn(turn));
    }
    let code = turn.after(Default::default()).bytes().collect();
    let is_silent = !setting.is_watched;
    Some(Action::Verbatim(Verbatim { code, reads: Parts::CUBE, writes: Parts::CUBE, is_silent }))
}
