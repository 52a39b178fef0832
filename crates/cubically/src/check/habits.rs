//! What a cuber, or a golfer of the old dialect, writes to mean something else. Each warning gives
//! the spelling that does what was meant.

use super::findings::Findings;
use crate::cube::{Face, Size};
use crate::language::{Argument, Command, Kind};
use crate::warning::Warning;

/// Wide turns and turns of the whole cube.
const CUBERS_LETTERS: &[u8] = b"rludfbwxyz";
/// Above this side, a spelling with a command for each layer is too long to read.
const MAX_SPELLED_SIDE: usize = 10;
/// Nor is the code between two brackets quoted if it has more bytes than this.
const MAX_QUOTED_BYTES: usize = 60;

// The kinds of warning. Wording one is slow, so none is looked for once its kind is full.
const NUMBER_WITH_PRIME: &str = "a number with a prime";
const NET: &str = "a net";
const GROUP: &str = "a group";
const TESTS_IN_A_ROW: &str = "tests in a row";

pub(super) fn check(findings: &mut Findings<'_>, size: Size) {
    let program = findings.program;
    let has_functions = program.commands().any(|c| matches!(c.kind, Kind::Define | Kind::Evaluate));
    // After `s`, a loop of turns ends by itself.
    let may_watch = program.commands().any(|command| command.kind == Kind::StopWhenSolved);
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
            Kind::Nothing if CUBERS_LETTERS.contains(&command.token) && is_new() => {
                reader.letter(previous)
            }
            Kind::Call if !has_functions && is_new() => reader.letter(previous),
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

fn is_turn(command: &Command<'_>) -> bool {
    matches!(command.kind, Kind::Turn(_) | Kind::Dotted(..))
}

/// Reads one command as its author may have meant it.
struct Reader<'a, 'b> {
    findings: &'a mut Findings<'b>,
    size: Size,
    command: Command<'b>,
}

impl Reader<'_, '_> {
    /// `R2'` and `R'2`.
    fn number_with_prime(&mut self) {
        let text = self.findings.text(&self.command);
        let [letter, first, second] = *text.as_bytes() else { return };
        let Some(quarters) = quarters(&text[1..]) else { return };
        let [letter, first, second] = [letter, first, second].map(char::from);
        let message =
            format!("`{text}` is two turns here, `{letter}{first}` and `{letter}{second}`");
        let help = format!("for a cuber's `{text}`, write `{letter}{}`", suffix(quarters));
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
            let Some(help) = advice_on_letter(self.findings, self.size, &self.command, previous)
            else {
                return;
            };
            self.warn(NET, "`r` reads a net from the input, and turns nothing".into(), help);
        }
    }

    /// Adds the spelling to the warning that an unknown command or a useless call already has.
    fn letter(&mut self, previous: Option<Command<'_>>) {
        let Some(index) = self.findings.mistake_at(self.command.address) else { return };
        let text = &self.findings.program.source()[self.findings.warnings[index].span.clone()];
        // A word of prose is no algorithm.
        if text.bytes().filter(u8::is_ascii_alphabetic).all(|byte| CUBERS_LETTERS.contains(&byte)) {
            self.findings.warnings[index].help =
                advice_on_letter(self.findings, self.size, &self.command, previous);
        }
    }

    /// `(RU)6`, `(RU)'` and `(RU)`.
    fn group(&mut self, open: Command<'_>) {
        let program = self.findings.program;
        let inside = program.origin(open.address) + 1..program.origin(self.command.address);
        let Some(turns) = program.source().get(inside).filter(|turns| !turns.is_empty()) else {
            return;
        };
        let turns = if turns.len() <= MAX_QUOTED_BYTES { turns } else { "…" };
        let text = self.findings.text(&self.command);
        let (message, help) = match &text[1..] {
            // No cuber repeats once or not at all, and `)8` is the usual "until it is solved".
            "0" | "1" | "8" => return,
            "" => ("this is a loop that never ends".into(), format!("write `{turns}` alone")),
            "'" => (
                "`)'` ends a loop that tests location 3, and inverts nothing".into(),
                "write the opposite turns, last first".into(),
            ),
            count if count.bytes().all(|digit| digit.is_ascii_digit()) => (
                "this ends a loop, whose digits are locations to test: it is no repeat".into(),
                format!("to repeat the turns, write `[{turns}]{count}`"),
            ),
            _ => return,
        };
        self.warn(GROUP, message, help);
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

/// For `x`, `r`, the `w` of `Rw` and their like.
fn advice_on_letter(
    findings: &Findings<'_>,
    size: Size,
    command: &Command<'_>,
    previous: Option<Command<'_>>,
) -> Option<String> {
    let face = |token: u8| Face::ALL.into_iter().find(|face| face.letter() == char::from(token));
    let (face, layers, before) = match command.token {
        b'x' => (Face::Right, size.get(), String::new()),
        b'y' => (Face::Up, size.get(), String::new()),
        b'z' => (Face::Front, size.get(), String::new()),
        b'w' => {
            let previous = previous.filter(|previous| previous.arguments().len() == 0)?;
            (face(previous.token)?, 2, findings.text(&previous))
        }
        other => (face(other.to_ascii_uppercase())?, 2, String::new()),
    };
    let text = findings.text(command);
    let quarters = quarters(&text[1..])?;
    Some(match layers <= MAX_SPELLED_SIDE {
        true => {
            let spelling = spell(size, face, layers, quarters);
            format!("for a cuber's `{before}{text}`, write `{spelling}`")
        }
        false => {
            let face = face.letter();
            format!("to turn the whole cube, turn every layer: `{face}{face}₁{face}₂…`")
        }
    })
}

/// The clockwise quarter turns that a cuber means by what follows a letter.
fn quarters(suffix: &str) -> Option<u8> {
    match *suffix.as_bytes() {
        [] => Some(1),
        [b'\''] => Some(3),
        [digit @ b'1'..=b'3'] => Some(digit - b'0'),
        [digit @ b'1'..=b'3', b'\''] | [b'\'', digit @ b'1'..=b'3'] => Some(4 - (digit - b'0')),
        _ => None,
    }
}

fn suffix(quarters: u8) -> &'static str {
    ["0", "", "2", "'"][usize::from(quarters % 4)]
}

/// Turns the first `layers` layers from a face. The far one is turned from its own face, because
/// the C interpreter gets it wrong from the other side.
fn spell(size: Size, face: Face, layers: usize, quarters: u8) -> String {
    let forwards = suffix(quarters);
    let backwards = suffix(4 - quarters);
    let spell_layer = |layer: usize| match layer {
        0 => format!("{}{forwards}", face.letter()),
        _ if layer == size.get() - 1 => format!("{}{backwards}", face.opposite().letter()),
        _ if size == Size::THREE => match face {
            Face::Left => format!("M{forwards}"),
            Face::Right => format!("M{backwards}"),
            Face::Down => format!("E{forwards}"),
            Face::Up => format!("E{backwards}"),
            Face::Front => format!("S{forwards}"),
            Face::Back => format!("S{backwards}"),
        },
        _ => {
            let mark = ('₀'..='₉').nth(layer).expect("larger cubes are not spelled");
            format!("{}{mark}{forwards}", face.letter())
        }
    };
    (0..layers).map(spell_layer).collect()
}

#[cfg(test)]
mod tests {
    use super::spell;
    use crate::{Cube, Face, Io, Options, Program, Size, Turn, Vm};

    #[test]
    fn each_spelling_turns_those_layers() {
        let sizes = [2, 3, 4, 10].map(|side| Size::new(side).unwrap());
        for (size, face) in sizes.into_iter().flat_map(|size| Face::ALL.map(|face| (size, face))) {
            for (layers, quarters) in [(2, 1), (2, 2), (2, 3), (size.get(), 1), (size.get(), 3)] {
                let mut expected = Cube::solved(size);
                (0..layers).for_each(|layer| expected.turn(Turn { face, layer, quarters }));
                let program = Program::parse(&spell(size, face, layers, quarters)).unwrap();
                let mut vm = Vm::new(&program, Options::new(Cube::solved(size)));
                let _ = vm.run(&mut Io::new(&mut &[][..], &mut Vec::new()), 100).unwrap();
                assert_eq!(vm.memory().cube, expected, "{program:?}");
            }
        }
    }
}
