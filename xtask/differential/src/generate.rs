//! Makes programs. Each draws on a few features of the language, since one that drew on all of
//! them would nearly always meet a reported difference, and so never be compared.

use fastrand::Rng;
use oddball_cubically::{FileForm, Size, language};

use crate::case::Case;
use crate::input;

/// Commands that belong together, and how many programs in a thousand use them.
const COMMANDS: [(&str, u32); 17] = [
    ("RLUDFB", 700),
    ("MES", 200),
    ("ṚḶỤḌḞḄṂẸṢṛḷụḍḟḅṃẹṣ", 100),
    ("++-*:%%@", 950),
    ("/_^=<>|⊕·«»", 400),
    ("$~", 400),
    ("→←↔", 200),
    ("?!", 400),
    ("?!{}&", 200),
    ("()", 150),
    ("⇒ff\n", 200),
    ("sspP■", 250),
    ("r", 100),
    ("¶", 150),
    ("[ಠ \t\r\n", 200),
    ("↬", 5),
    // Each costs the C interpreter as much as thirty other programs.
    ("▦", 8),
];
/// The same for arguments.
const ARGUMENTS: [(&str, u32); 7] = [
    ("0112345666778'", 1000),
    ("𝟘𝟙𝟚𝟛𝟜𝟝𝟞𝟞𝟞𝟟𝟟𝟟𝟠", 300),
    ("𝕀", 250),
    ("ⓐⓐⓑⓩ", 150),
    ("₀₁₁₂₃", 200),
    ("¹²³⁴⁵⁶⁷⁸", 100),
    ("9𝟡⁰⁹↫", 30),
];
/// Characters that pasting brings, or that the C interpreter might take for others.
const ODD: &str =
    "’′\u{A0}\u{307}\u{323}\u{FEFF}\u{200B}\u{1}\u{B}\u{C}\u{1B}\u{7F}\u{85}éŒŽ\"#\\xw";
/// Lengths at which one of the C interpreter's buffers is full.
const BUFFER_LENGTHS: [usize; 6] = [100, 333, 500, 1000, 1024, 2048];
const MAX_DEPTH: usize = 3;
/// The work that most programs get. Endless ones use it up for nothing, so it is little.
const WORK: u64 = 1000;
/// The work that some get: enough to fill the C interpreter's stacks.
const LONG_WORK: u64 = 10_000;

pub(crate) fn case(seed: u64) -> Case {
    let mut rng = Rng::with_seed(seed);
    let side = match rng.u32(..100) {
        0..65 => 3,
        65..98 => rng.usize(2..6),
        _ => rng.usize(6..14),
    };
    let size = Size::new(side).expect("the sides are within the limits");
    let form = match rng.u32(..200) {
        0 => FileForm::Utf16,
        1..5 => FileForm::MarkedUtf8,
        _ => FileForm::Utf8,
    };
    let code = program(&mut rng);
    let input = input::for_program(&code, size, &mut rng);
    let may_be_long = code.len() > 500 || code.split(']').skip(1).any(starts_with_two_digits);
    let work = if may_be_long || rng.u32(..20) == 0 { LONG_WORK } else { WORK };
    Case { code, form, input, size, work }
}

fn starts_with_two_digits(text: &str) -> bool {
    text.bytes().take_while(u8::is_ascii_digit).count() > 1
}

pub(crate) fn program(rng: &mut Rng) -> String {
    let commands = choose(&COMMANDS, rng);
    let arguments = choose(&ARGUMENTS, rng);
    let mut writer = Writer { commands, arguments, rng, code: String::new(), functions: 0 };
    if writer.rng.u32(..20) == 0 {
        writer.arguments();
    }
    writer.parts(0);
    if writer.rng.bool() {
        writer.code += "%678";
    }
    if writer.rng.u32(..30) == 0 {
        writer.code = writer.code.replace('\n', "\r\n") + "\r\n";
    }
    writer.code
}

fn choose(features: &[(&str, u32)], rng: &mut Rng) -> Vec<char> {
    let chosen = features.iter().filter(|(_, share)| rng.u32(..1000) < *share);
    // One more, so that there is always something to pick.
    chosen.flat_map(|(characters, _)| characters.chars()).chain(['1']).collect()
}

struct Writer<'a> {
    commands: Vec<char>,
    arguments: Vec<char>,
    rng: &'a mut Rng,
    code: String,
    functions: usize,
}

impl Writer<'_> {
    fn parts(&mut self, depth: usize) {
        let most = if depth == 0 { 16 } else { 5 };
        for _ in 0..self.rng.usize(1..most) {
            match self.rng.u32(..1000) {
                0..130 if depth < MAX_DEPTH => self.structure(depth + 1),
                130..145 => self.any_character(),
                145..148 if depth == 0 => self.fill_buffer(),
                _ => self.command(),
            }
        }
    }

    fn command(&mut self) {
        self.code.push(self.commands[self.rng.usize(..self.commands.len())]);
        self.arguments();
    }

    fn arguments(&mut self) {
        let count = match self.rng.u32(..100) {
            0..35 => 0,
            35..80 => 1,
            80..99 => self.rng.usize(2..4),
            _ => self.rng.usize(4..13),
        };
        for _ in 0..count {
            self.code.push(self.arguments[self.rng.usize(..self.arguments.len())]);
        }
    }

    /// Brackets that match, which single commands would seldom make.
    fn structure(&mut self, depth: usize) {
        let kind = self.rng.u32(..8);
        let open = ["(", "(", ":1(", "?{", "!7{", "⇒", "[", "ಠ"][kind as usize];
        self.code += open;
        if self.rng.u32(..4) == 0 {
            self.arguments();
        }
        self.parts(depth);
        self.functions += usize::from(open == "⇒");
        self.code += &match open {
            "(" => ")".into(),
            ":1(" => "/2)6".into(),
            "⇒" => format!("\nf{:01$}", self.rng.usize(1..=self.functions), self.rng.usize(..3)),
            "[" => format!("]{}", self.rng.usize(..7)),
            "ಠ" => "ಠ".into(),
            _ => "}".into(),
        };
        if open != "[" && self.rng.u32(..3) == 0 {
            self.arguments();
        }
    }

    fn any_character(&mut self) {
        let character = match self.rng.u32(..5) {
            0 | 1 => {
                self.rng.choice(language::symbols().collect::<Vec<_>>()).map(|s| s.character())
            }
            2 => self.rng.choice(ODD.chars().collect::<Vec<_>>()),
            3 => Some(self.rng.char('\u{1}'..'\u{300}')),
            _ => Some(self.rng.char('\u{1}'..)),
        };
        self.code.extend(character);
        self.arguments();
    }

    /// Repeats something about as often as fills a buffer.
    fn fill_buffer(&mut self) {
        let count =
            BUFFER_LENGTHS[self.rng.usize(..BUFFER_LENGTHS.len())] - 12 + self.rng.usize(..16);
        let start = self.code.len();
        match self.rng.u32(..6) {
            0 => self.code.push('1'),
            1 => self.code.push('('),
            2 => self.code += "⇒\n",
            _ => self.command(),
        }
        let piece = self.code.split_off(start);
        self.code += &match self.rng.u32(..6) {
            0 => format!("[{piece}]{count}"),
            1 => format!("[[{piece}]{count}]2"),
            2 => format!("[[{piece}]{}]{}", count.isqrt(), self.rng.usize(2..2 * count.isqrt())),
            3 => format!("[{piece}]{count}[{}]{}", " ".repeat(self.rng.usize(..9)), count / 2),
            _ => piece.repeat(count),
        };
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use crate::case::Prediction;

    #[test]
    fn every_character_is_used_and_most_programs_can_be_compared() {
        let cases: Vec<_> = (0..20_000).map(super::case).collect();
        let used: BTreeSet<char> = cases.iter().flat_map(|case| case.code.chars()).collect();
        for symbol in oddball_cubically::language::symbols() {
            assert!(used.contains(&symbol.character()), "{}", symbol.character());
        }
        let predictions = cases[..500].iter().map(|case| case.predict(None));
        assert!(predictions.filter(|p| matches!(p, Prediction::Writes(_))).count() > 200);
    }
}
