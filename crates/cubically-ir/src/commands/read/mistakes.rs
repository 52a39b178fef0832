//! What Cubically allows, but nobody means: code that does nothing, or something else than it seems
//! to. A compiler that took it at its word would give a wrong answer in silence.

use oddball_cubically::SyntaxError;
use oddball_cubically::language::{Argument, Kind, Operator, Parameter, variable};

use super::written::Written;
use crate::commands::{Bracket, Command, Commands, Node, Span};

/// They do nothing, and may stand between commands for the eye.
const SEPARATORS: [&str; 2] = [",", ";"];

/// Is shown each command in turn.
#[derive(Default)]
pub(super) struct Checker {
    /// The command before, if it had no arguments.
    bare: Option<Kind>,
    /// The skip that the command before was, or that it followed if it was a newline.
    skip: Option<Span>,
    after_newline: bool,
    has_functions: bool,
    /// The first `⇒` that no newline has followed yet.
    unended: Option<Span>,
}

impl Checker {
    pub(super) fn check(&mut self, command: &Written, source: &str) -> Result<(), SyntaxError> {
        check_command(command, source)?;
        check_arguments(command, source)?;
        if let (Some(Kind::Arithmetic(first)), Kind::Arithmetic(second)) = (self.bare, command.kind)
            && let Some(number) = command.arguments.first().and_then(|token| token.literal())
            && is_comparison(first)
            && is_comparison(second)
            && second.apply(0, number) == second.apply(1, number)
        {
            let message = "this compares the 0 or 1 that the comparison before it has left";
            return Err(SyntaxError::new(message, command.command.span.clone()).with_help(
                "each operator is one character: write `<#6` for `<=#5`, and `«` or `»` to shift",
            ));
        }
        if let Some(skip) =
            self.skip.take_if(|_| self.after_newline && command.kind != Kind::Return)
        {
            return Err(SyntaxError::new("this skips only the newline after it", skip)
                .with_help("a newline is a command: put what is to be skipped on the same line"));
        }
        match command.kind {
            Kind::Define => {
                self.has_functions = true;
                self.unended.get_or_insert(command.span());
            }
            Kind::Return => self.unended = None,
            _ => {}
        }
        // Once there is a function, a skipped newline is a way to return only sometimes.
        if command.kind != Kind::Return {
            self.skip = (command.kind.is_skip() && !self.has_functions).then(|| command.span());
        }
        self.after_newline = command.kind == Kind::Return;
        self.bare = command.arguments.is_empty().then_some(command.kind);
        Ok(())
    }

    pub(super) fn finish(self, commands: &Commands) -> Result<(), SyntaxError> {
        if let Some(span) = self.unended {
            return Err(SyntaxError::new("this function has no newline to end it", span)
                .with_help("all the rest of the line is its body: put the main code on the next"));
        }
        let is_function = |command: &&Command| matches!(command.node, Node::Function(_));
        let all = commands.0.iter().filter(is_function).count();
        if self.has_functions && !commands.0.iter().all(|it| numbers_are_fixed(it, true)) {
            return Ok(());
        }
        let mut defined = 0;
        commands.0.iter().try_for_each(|command| {
            defined += usize::from(is_function(&command));
            check_calls(command, if is_function(&command) { all } else { defined })
        })
    }
}

fn is_comparison(operator: Operator) -> bool {
    matches!(operator, Operator::Equal | Operator::Less | Operator::Greater)
}

fn check_command(command: &Written, source: &str) -> Result<(), SyntaxError> {
    let span = command.command.span.clone();
    let text = &source[span.clone()];
    let character = text.chars().next().unwrap_or_default();
    let (message, help) = match command.kind {
        Kind::Syntax => {
            ("this `[` has no `]`".into(), "a repeat ends with its count, as in `[%]3`")
        }
        Kind::Store | Kind::Load | Kind::Swap if command.arguments.is_empty() => {
            (format!("this `{text}` has no variable"), "the variables are `ⓐ` to `ⓩ`, as in `→ⓐ`")
        }
        Kind::Nothing if !command.arguments.is_empty() && matches!(text, "." | ",") => (
            format!("`{text}` cannot be part of a number"),
            "numbers are whole, with no separators: write `*#9/#5` for `*#1.8`",
        ),
        Kind::Nothing if command.arguments.is_empty() && SEPARATORS.contains(&text) => {
            return Ok(());
        }
        Kind::Nothing => (
            match character.escape_debug().len() == 1 || character.is_ascii_graphic() {
                true => format!("`{text}` is not a command"),
                false => format!("U+{:04X} is not a command", u32::from(character)),
            },
            "a text goes in double quotes, a comment between two `ಠ`, and variables are `ⓐ` to `ⓩ`",
        ),
        _ => return Ok(()),
    };
    Err(SyntaxError::new(message, span).with_help(help))
}

fn check_arguments(command: &Written, source: &str) -> Result<(), SyntaxError> {
    let name = &source[command.command.span.clone()];
    for token in &command.arguments {
        let Argument::Number(n) = token.argument() else { continue };
        let text = &source[token.span.clone()];
        let (message, help): (String, String) = match (command.kind, variable(n.into()).is_some()) {
            (kind, is_variable) if kind.parameter() == Parameter::Variable => match is_variable {
                true => continue,
                false => (format!("`{text}` is not a variable"), "those are `ⓐ` to `ⓩ`".into()),
            },
            (Kind::Arithmetic(Operator::Set), true) => {
                ("`:` cannot read a variable".into(), format!("load it with `←{text}`"))
            }
            (Kind::Arithmetic(_), true) => (
                "arithmetic cannot read a variable".into(),
                format!(
                    "keep that value in location 7, or count: `(↔{text}+#1↔{text}-#1)6` adds a positive notepad to `{text}`"
                ),
            ),
            (Kind::ReadInteger | Kind::ReadByte, true) => {
                (format!("`{name}` cannot read into a variable"), format!("write `{name}:→{text}`"))
            }
            (_, true) => (
                format!("`{name}` cannot read a variable"),
                format!("only `→`, `←` and `↔` take one: load it into the notepad with `←{text}`"),
            ),
            (kind, false) if kind.takes_locations() && n == 9 => {
                ("there is no location 9".into(), "the number is written `#9`".into())
            }
            _ => continue,
        };
        return Err(SyntaxError::new(message, token.span.clone()).with_help(help));
    }
    Ok(())
}

/// Whether each function in a command is defined once, in the order of the text.
fn numbers_are_fixed(command: &Command, is_outermost: bool) -> bool {
    let is_fixed = match command.node {
        Node::Function(_) => is_outermost,
        Node::Unpaired(Bracket::Return) => is_outermost,
        Node::Unpaired(_) => false,
        _ => true,
    };
    is_fixed && command.node.body().iter().all(|inner| numbers_are_fixed(inner, false))
}

fn check_calls(command: &Command, defined: usize) -> Result<(), SyntaxError> {
    match command.node {
        Node::Call(number) if number as usize > defined => {
            let message = format!("function {number} is not defined here");
            Err(SyntaxError::new(message, command.span.clone()).with_help(
                "each line that starts with `⇒` defines the next, for the code below it",
            ))
        }
        ref node => node.body().iter().try_for_each(|inner| check_calls(inner, defined)),
    }
}
