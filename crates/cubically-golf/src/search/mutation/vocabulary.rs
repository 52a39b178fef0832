//! The commands and arguments that mutations write. The weights follow how often golfed programs
//! use each, and what the cases read and print.

use oddball_cubically::Location;
use oddball_cubically::cases::{Cases, Expected};
use oddball_cubically::language::{self, Kind, token};

use super::dice::{Dice, weighted};
use crate::target::cube::CubeModel;

/// In a list of arguments, this stands for none.
const BARE: char = ' ';

pub(super) struct Vocabulary {
    commands: Vec<u8>,
    /// For each command's token, its arguments, with `None` for none.
    arguments: Vec<Vec<Option<u8>>>,
    /// The commands that read or print, for a program to start from.
    pub(super) reads: Vec<u8>,
    pub(super) prints: Vec<u8>,
}

/// Each character of each group, with the group's weight.
fn characters(groups: &[(&str, usize)]) -> impl Iterator<Item = char> + use<> {
    let each = groups.iter().flat_map(|&(group, weight)| group.chars().map(move |c| (c, weight)));
    weighted(each).into_iter()
}

fn tokens(groups: &[(&str, usize)]) -> Vec<u8> {
    characters(groups).filter_map(token::byte).collect()
}

impl Vocabulary {
    pub(super) fn new(cases: &Cases, model: &CubeModel) -> Vocabulary {
        let is_numeric = |text: &[u8]| text.iter().all(|byte| b"0123456789- \n".contains(byte));
        let has_digit = |text: &[u8]| text.iter().any(u8::is_ascii_digit);
        let reads = match cases.iter().all(|case| is_numeric(&case.input)) {
            _ if cases.iter().all(|case| case.input.is_empty()) => [("$", 3), ("~", 1)],
            true => [("$", 18), ("~", 6)],
            false => [("$", 8), ("~", 18)],
        };
        let is_number = |expected: &Expected| expected.texts().iter().all(|text| has_digit(text));
        let prints = match cases.iter().all(|case| is_number(&case.expected)) {
            true => [("%", 12), ("@", 6)],
            false => [("%", 3), ("@", 15)],
        };
        let turns = String::from_iter(model.letters());
        let others = [
            ("+-:", 16),
            ("*/", 9),
            ("<>|_", 6),
            ("=⊕·", 4),
            ("^«»", 2),
            ("?&", 8),
            ("!", 6),
            ("→←↔", 2),
            ("()", 1),
            (&turns, 2),
        ];
        let arguments = (0..=u8::MAX).map(|command| {
            let all = characters(arguments_of(language::kind(command)));
            all.map(|argument| token::byte(argument).filter(|_| argument != BARE)).collect()
        });
        let (reads, prints) = (tokens(&reads), tokens(&prints));
        let commands = [&reads[..], &prints, &tokens(&others)].concat();
        Vocabulary { commands, arguments: arguments.collect(), reads, prints }
    }

    #[inline]
    pub(super) fn command(&self, dice: &mut Dice) -> u8 {
        dice.pick(&self.commands)
    }

    /// An argument for a command, or none, as often as it goes bare.
    #[inline]
    pub(super) fn argument(&self, command: u8, dice: &mut Dice) -> Option<u8> {
        dice.pick(&self.arguments[usize::from(command)])
    }

    /// An argument for a command, if it ever has one.
    #[inline]
    pub(super) fn some_argument(&self, command: u8, dice: &mut Dice) -> Option<u8> {
        let all = &self.arguments[usize::from(command)];
        let bare = all.partition_point(Option::is_none);
        all[bare..].get(dice.below(all.len() - bare)).copied().flatten()
    }
}

/// The arguments of a command, with [`BARE`] first.
fn arguments_of(kind: Kind) -> &'static [(&'static str, usize)] {
    const FACES: &str = "012345";
    const COMPUTED: &str = "𝕀𝟞𝟟";
    match kind {
        // The location that a command reads by default is only written after another argument.
        Kind::Arithmetic(operator) if operator.default_location() == Location::NOTEPAD => {
            &[(" ", 32), ("7", 28), ("6", 2), ("8", 6), (FACES, 5), (COMPUTED, 1)]
        }
        Kind::Arithmetic(_) => {
            &[(" ", 56), ("7", 3), ("6", 3), ("8", 9), (FACES, 5), (COMPUTED, 1)]
        }
        Kind::PrintNumber => &[(" ", 64), ("7", 22), ("68", 2), (FACES, 1), (COMPUTED, 1)],
        Kind::PrintByte => &[(" ", 36), ("7", 32), ("68", 1), (FACES, 5), (COMPUTED, 1)],
        Kind::SkipIfZero | Kind::SkipUnlessZero => {
            &[(" ", 64), ("7", 26), ("6", 2), ("8", 3), (FACES, 1), (COMPUTED, 1)]
        }
        Kind::Stop => &[(" ", 32), ("6", 44), ("7", 18), ("08", 2), (COMPUTED, 1)],
        Kind::OpenLoop | Kind::CloseLoop => &[(" ", 56), ("67", 20), ("08", 2), (COMPUTED, 1)],
        Kind::ReadInteger | Kind::ReadByte => &[(" ", 80), ("23", 1), (COMPUTED, 5)],
        Kind::Turn(_) => &[(" ", 72), ("3", 16), ("2", 8), (COMPUTED, 1), ("₁₂", 1)],
        Kind::Store | Kind::Load | Kind::Swap => &[("ⓐ", 12), ("ⓑ", 3), ("ⓒ", 1)],
        // A function's number, or a repeat's count.
        Kind::Call | Kind::Syntax => &[("123456789", 1)],
        _ => &[(" ", 1)],
    }
}
