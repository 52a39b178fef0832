//! What a cuber, or a golfer of the old dialect, writes to mean something else. Each warning gives
//! the spelling that does what was meant.

use super::findings::Findings;
use crate::cube::Size;
use crate::cubers;
use crate::language::{Argument, Command, Kind};
use crate::program::lex;
use crate::warning::Warning;

/// Wide turns and turns of the whole cube.
const CUBERS_LETTERS: &[u8] = b"rludfbwxyz";
/// No algorithm has more brackets than this, and each takes a while to read.
const MAX_REPEATS: usize = 10_000;

// The kinds of warning. Wording one is slow, so none is looked for once its kind is full.
const NUMBER_WITH_PRIME: &str = "a number with a prime";
const NET: &str = "a net";
const BRACKETS: &str = "this is a repeat: Cubically has no commutators or conjugates";
const GROUP: &str = "a group";
const TESTS_IN_A_ROW: &str = "tests in a row";

pub(super) fn check(findings: &mut Findings<'_>, size: Size) {
    let program = findings.program;
    let has_functions = program.commands().any(|c| matches!(c.kind, Kind::Define | Kind::Evaluate));
    // After `s`, a loop of turns ends by itself.
    let may_watch = program.commands().any(|command| command.kind == Kind::StopWhenSolved);
    brackets(findings, size);
    let mut previous: Option<Command<'_>> = None;
    // The `(` since which there have been only turns.
    let mut group: Option<Command<'_>> = None;
    // The first byte of the source that has not been read. A repeat is read once.
    let mut unread = 0;
    for command in program.commands() {
        // Places take four bytes for each character, so they are not asked for without need.
        let mut is_new = || {
            let origin = program.origin(command.address);
            let was_unread = origin >= unread;
            unread = unread.max(origin + 1);
            was_unread
        };
        let mut reader = Reader { findings, size, command };
        let has_room = |kind| reader.findings.has_room(kind);
        match command.kind {
            Kind::Turn(_)
                if command.arguments().len() == 2 && is_new() && has_room(NUMBER_WITH_PRIME) =>
            {
                reader.number_with_prime()
            }
            Kind::Nothing if CUBERS_LETTERS.contains(&command.token) && is_new() => reader.letter(),
            Kind::Call if !has_functions && is_new() => reader.letter(),
            Kind::ReadNet if is_new() && has_room(NET) => reader.net_or_wide_turn(previous),
            Kind::CloseLoop if !may_watch && is_new() && has_room(GROUP) => {
                group.into_iter().for_each(|open| reader.group(open))
            }
            Kind::SkipIfZero | Kind::SkipUnlessZero if is_new() && has_room(TESTS_IN_A_ROW) => {
                previous.into_iter().for_each(|first| reader.tests_in_a_row(first));
            }
            _ => {}
        }
        let is_move = is_turn(&command) || CUBERS_LETTERS.contains(&command.token);
        let opens = command.kind == Kind::OpenLoop && command.arguments().len() == 0;
        let is_plain = command.arguments().all(|argument| matches!(argument, Argument::Number(_)));
        group = opens.then_some(command).or(group.filter(|_| is_move && is_plain));
        previous = Some(command);
    }
}

/// `[R, U]2` and `[R: U]2`. Without a count they are errors, which have this advice too.
fn brackets(findings: &mut Findings<'_>, size: Size) {
    let source = findings.program.plain_source();
    let repeats = findings.program.unexpanded().repeats.list;
    let mut tokens = (0..).zip(lex::tokens(source));
    let mut unread = 0;
    for repeat in repeats.iter().take(MAX_REPEATS) {
        let Some((_, (open, _))) = tokens.find(|(index, _)| *index == repeat.open) else { break };
        if open.start < unread || !findings.has_room(BRACKETS) {
            continue;
        }
        let Some((length, help)) = cubers::advice_on_brackets(&source[open.start..], size) else {
            continue;
        };
        let span = open.start..open.start + length;
        // `[R:U]2` is what a golfer would write to load the input between two turns.
        if source[span.clone()].contains([',', ' ']) {
            unread = span.end;
            findings.add_with_help(span, BRACKETS, help);
        }
    }
}

fn is_turn(command: &Command<'_>) -> bool {
    matches!(command.kind, Kind::Turn(_) | Kind::Dotted(..))
}

/// Reads one command as its author may have meant it.
struct Reader<'a, 'b> {
    findings: &'a mut Findings<'b>,
    size: Size,
    command: Command<'b>,
}

impl<'b> Reader<'_, 'b> {
    fn offset(&self) -> usize {
        self.findings.program.origin(self.command.address)
    }

    /// The notation that starts at this byte of the source, and its spelling.
    fn translate(&self, offset: usize) -> Option<(&'b str, String)> {
        cubers::translate(&self.findings.program.source()[offset..], self.size)
    }

    /// For `x`, `r`, the `w` of `Rw` and `3Rw`, and their like.
    fn advice_on_letter(&self) -> Option<String> {
        let mut before = &self.findings.program.source()[..self.offset()];
        if self.command.token == b'w' {
            before = before.strip_suffix(['R', 'L', 'U', 'D', 'F', 'B'])?;
        }
        // Digits straight after a move are its own, and the `x` of `(RU)x2` is no move.
        let before_digits = before.trim_end_matches(|it: char| it.is_ascii_digit());
        match before_digits.chars().next_back() {
            Some('-') if before_digits != before => return None,
            Some(')' | ']') if self.command.token == b'x' && self.command.arguments().len() > 0 => {
                return None;
            }
            None | Some(' ' | '\t' | '\n' | '(' | '[' | ',' | ':') => before = before_digits,
            Some(_) => {}
        }
        match (self.translate(before.len()), self.command.token) {
            (Some((notation, spelling)), _) => Some(cubers::advice(notation, &spelling)),
            (None, axis @ b'x'..=b'z') if self.size.get() > cubers::MAX_LAYERS => {
                let face = ['R', 'U', 'F'][usize::from(axis - b'x')];
                Some(format!("to turn the whole cube, turn every layer: `{face}{face}₁{face}₂…`"))
            }
            (None, _) => None,
        }
    }

    /// `R2'` and `R'2`.
    fn number_with_prime(&mut self) {
        let text = self.findings.text(&self.command);
        let [letter, first, second] = *text.as_bytes() else { return };
        let Some((notation, spelling)) = self.translate(self.offset()) else { return };
        // In `U' 3Rw` the number belongs to the next move.
        if notation.chars().count() != text.len() || !text.contains('\'') {
            return;
        }
        let [letter, first, second] = [letter, first, second].map(char::from);
        let message =
            format!("`{text}` is two turns here, `{letter}{first}` and `{letter}{second}`");
        let help = cubers::advice(notation, &spelling);
        self.warn(NUMBER_WITH_PRIME, message, help);
    }

    /// `r` reads a net, and does no harm among commands that are not turns.
    fn net_or_wide_turn(&mut self, previous: Option<Command<'_>>) {
        let program = self.findings.program;
        let rest = &program.source()[program.origin(self.command.address) + 1..];
        let is_spaced = rest.starts_with(' ')
            && rest.trim_start().starts_with(|next| "RLUDFBMESrludbxyz".contains(next));
        let follows_turn = previous.is_some_and(|previous| is_turn(&previous));
        if is_spaced || follows_turn || self.command.arguments().len() > 0 {
            let Some(help) = self.advice_on_letter() else { return };
            self.warn(NET, "`r` reads a net from the input, and turns nothing".into(), help);
        }
    }

    /// Adds the spelling to the warning that an unknown command or a useless call already has.
    fn letter(&mut self) {
        let Some(index) = self.findings.mistake_at(self.command.address) else { return };
        let text = &self.findings.program.source()[self.findings.warnings[index].span.clone()];
        // A word of prose is no algorithm.
        if text.bytes().filter(u8::is_ascii_alphabetic).all(|byte| CUBERS_LETTERS.contains(&byte)) {
            self.findings.warnings[index].help = self.advice_on_letter();
        }
    }

    /// `(RU)6`, `(RU)*6`, `(RU)'` and `(RU)`.
    fn group(&mut self, open: Command<'_>) {
        let text = self.findings.text(&self.command);
        let message = match &text[1..] {
            // No cuber repeats once or not at all, and `)8` is the usual "until it is solved".
            "0" | "1" | "8" => return,
            _ if open.end() == self.command.address => return,
            "" => "this is a loop that never ends",
            "'" => "`)'` ends a loop that tests location 3, and inverts nothing",
            amount if amount.bytes().all(|it| it.is_ascii_digit() || it == b'\'') => {
                "this ends a loop, and its digits are locations to test, not a repeat count"
            }
            _ => return,
        };
        let help = match self.translate(self.findings.program.origin(open.address)) {
            Some((notation, spelling)) => cubers::advice(notation, &spelling),
            None => "write turns without parentheses, and repeat them as in `[RU]6`".into(),
        };
        self.warn(GROUP, message.into(), help);
    }

    /// `?6!7{…}`, which once meant "or".
    fn tests_in_a_row(&mut self, first: Command<'_>) {
        let program = self.findings.program;
        let opposite = match first.kind {
            Kind::SkipIfZero => '!',
            Kind::SkipUnlessZero => '?',
            _ => return,
        };
        if program.span(first.address).end != program.origin(self.command.address) {
            return;
        }
        let message = "the test before this one skips only this test: \
                       the two do not mean \"or\" as in the old dialect";
        let silence = "a space between the tests turns this warning off";
        let help = match first.arguments().len() {
            0 | 1 => {
                let tests = format!(
                    "{opposite}{}{}",
                    &self.findings.text(&first)[1..],
                    self.findings.text(&self.command)
                );
                format!("to go on if either holds, write `{tests}{{…}}`; {silence}")
            }
            _ => format!("what follows runs if the first fails or the second holds; {silence}"),
        };
        self.warn(TESTS_IN_A_ROW, message.into(), help);
    }

    fn warn(&mut self, kind: &'static str, message: String, help: String) {
        let warning = |span| Warning::new(message, span).with_help(help);
        self.findings.add_worded(self.command.address, kind, warning);
    }
}
