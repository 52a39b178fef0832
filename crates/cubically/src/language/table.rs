//! The command table. The parser, the code page, the reference, hover help and name completion all
//! come from it, and a test runs its examples.

use std::sync::LazyLock;

use super::argument::Argument;
use super::entry::{Entry, Example, Group, Symbol};
use super::kind::{Kind, LETTERS, Letter};
use super::operator::Operator;

const DIGITS: &str = "0123456789";

/// The table, in the order of the reference. The rows of one group are together.
pub fn entries() -> &'static [Entry] {
    TABLE
}

/// Every character that means something.
pub fn symbols() -> impl Iterator<Item = Symbol> {
    TABLE.iter().flat_map(Entry::symbols)
}

/// Looks a character up. Any character that is not found, and is not a blank, does nothing.
pub fn symbol(character: char) -> Option<Symbol> {
    static SORTED: LazyLock<Vec<(char, Symbol)>> = LazyLock::new(|| {
        let mut sorted: Vec<_> = symbols().map(|symbol| (symbol.character(), symbol)).collect();
        sorted.sort_by_key(|pair| pair.0);
        sorted
    });
    SORTED.binary_search_by_key(&character, |pair| pair.0).ok().map(|at| SORTED[at].1)
}

/// A row of ASCII characters, which are their own bytes.
const fn row(group: Group, characters: &'static [char], name: &'static str, kind: Kind) -> Entry {
    let example = Example { code: "", input: "", output: "" };
    Entry { group, characters, first_byte: None, name, suffixes: "", kind, summary: "", example }
}

const fn argument(characters: &'static [char], name: &'static str, argument: Argument) -> Entry {
    row(Group::Argument, characters, name, Kind::Argument(argument))
}

const fn arithmetic(characters: &'static [char], name: &'static str, operator: Operator) -> Entry {
    row(Group::Arithmetic, characters, name, Kind::Arithmetic(operator)).at(operator.token())
}

impl Entry {
    /// Gives the characters the bytes from `first` on.
    const fn at(self, first: u8) -> Entry {
        Entry { first_byte: Some(first), ..self }
    }

    /// Tells the characters' names apart by one of these each.
    const fn each(self, suffixes: &'static str) -> Entry {
        Entry { suffixes, ..self }
    }

    const fn does(self, summary: &'static str, code: &'static str, output: &'static str) -> Entry {
        Entry { summary, example: Example { code, input: "", output }, ..self }
    }

    const fn given(self, input: &'static str) -> Entry {
        Entry { example: Example { input, ..self.example }, ..self }
    }
}

#[rustfmt::skip]
pub(super) const TABLE: &[Entry] = {
    use Group::{Control, InputOutput, Mode, Syntax, Turn, Variable};
    &[
        argument(&['0', '1', '2', '3', '4', '5', '6', '7', '8', '9'], "digit", Argument::Number(0)).each(DIGITS)
            .does("That number. Each digit is a call of its own.", "%12", "918"),
        argument(&['\''], "prime", Argument::Number(3))
            .does("The number 3, so that a turn goes anticlockwise.", "R'%0", "12"),
        argument(&['𝟘', '𝟙', '𝟚', '𝟛', '𝟜', '𝟝', '𝟞', '𝟟', '𝟠', '𝟡'], "value", Argument::Value(0)).at(0x90).each(DIGITS)
            .does("The value now at that location.", "R%𝟠", "9"),
        argument(&['𝕀'], "integer", Argument::Integer).at(0x9A)
            .does("An integer from the input, leaving location 7 alone. It is passed over if there is none.", "%𝕀", "45").given("5"),
        argument(&['↫'], "random", Argument::Random).at(0x8A)
            .does("A random digit.", "U↫%5", "45"),
        argument(&['ⓐ', 'ⓑ', 'ⓒ', 'ⓓ', 'ⓔ', 'ⓕ', 'ⓖ', 'ⓗ', 'ⓘ', 'ⓙ', 'ⓚ', 'ⓛ', 'ⓜ', 'ⓝ', 'ⓞ', 'ⓟ', 'ⓠ', 'ⓡ', 'ⓢ', 'ⓣ', 'ⓤ', 'ⓥ', 'ⓦ', 'ⓧ', 'ⓨ', 'ⓩ'], "var", Argument::Number(97))
            .at(0xC0).each("abcdefghijklmnopqrstuvwxyz")
            .does("A number from 97 to 122, which names a variable.", "+1→ⓩ+←ⓩ%", "9"),
        argument(&['₀', '₁', '₂', '₃', '₄', '₅', '₆', '₇', '₈', '₉'], "layer", Argument::LayerDigit(0)).at(0x10).each(DIGITS)
            .does("Makes no call, but appends the digit to the command's layer.", "R₁%3%0", "276"),
        argument(&['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'], "layerat", Argument::LayerValue(0)).at(0x00).each(DIGITS)
            .does("Makes no call, but sets the layer to ten times itself plus the value at that location.", "RR⁸%0", "12"),

        row(Turn, &['R', 'L', 'U', 'D', 'F', 'B'], "turn", Kind::Turn(Letter::R)).each(LETTERS)
            .does("Turn the right, left, up, down, front or back face clockwise n times, or the marked layer behind it.", "RD3F2%5", "32"),
        row(Turn, &['M', 'E', 'S'], "turn", Kind::Turn(Letter::M)).each("MES")
            .does("Turn the middle layer n times, in the direction of L, D or F.", "M%0", "12"),
        row(Turn, &['Ṛ', 'Ḷ', 'Ụ', 'Ḍ', 'Ḟ', 'Ḅ', 'Ṃ', 'Ẹ', 'Ṣ'], "half", Kind::Dotted(Letter::R, 2)).at(0xA0).each(LETTERS)
            .does("One half turn, whatever the arguments.", "Ṛ%0", "15"),
        row(Turn, &['ṛ', 'ḷ', 'ụ', 'ḍ', 'ḟ', 'ḅ', 'ṃ', 'ẹ', 'ṣ'], "anti", Kind::Dotted(Letter::R, 3)).at(0xB0).each(LETTERS)
            .does("One anticlockwise turn, whatever the arguments.", "ṛ%0", "12"),
        row(Turn, &['↬'], "scramble", Kind::Scramble).at(0x89)
            .does("Make 25 random face turns.", "↬%8", "1"),
        row(Turn, &['▦'], "solve", Kind::Solve).at(0x88)
            .does("Replace this command with turns that solve the 3×3×3 cube, and run them.", "↬▦%8", "0"),

        arithmetic(&[':'], "set", Operator::Set).does("Copy location n to the notepad.", ":4%", "36"),
        arithmetic(&['+'], "add", Operator::Add).does("Add location n to the notepad.", "+53%", "72"),
        arithmetic(&['-'], "subtract", Operator::Subtract).does("Subtract location n from the notepad.", ":5-1%", "36"),
        arithmetic(&['*'], "multiply", Operator::Multiply).does("Multiply the notepad by location n.", ":1*%", "81"),
        arithmetic(&['/'], "divide", Operator::Divide).does("Divide the notepad by location n, towards zero. Dividing by 0 does nothing.", ":5/2%", "2"),
        arithmetic(&['_'], "remainder", Operator::Remainder).does("Keep the remainder of that division.", ":5_2%", "9"),
        arithmetic(&['^'], "power", Operator::Power).does("Raise the notepad to location n. Beyond 32 bits it gives −2147483648.", ":2/1^1%", "512"),
        arithmetic(&['='], "equal", Operator::Equal).does("Set the notepad to 1 if it equals location n, else to 0.", "=0%", "1"),
        arithmetic(&['<'], "less", Operator::Less).does("Set the notepad to 1 if it is less than location n, else to 0.", "<1%", "1"),
        arithmetic(&['>'], "greater", Operator::Greater).does("Set the notepad to 1 if it is greater than location n, else to 0.", ">1%", "0"),
        arithmetic(&['|'], "or", Operator::Or).does("Bitwise or of the notepad with location n.", ":1|4%", "45"),
        arithmetic(&['⊕'], "xor", Operator::Xor).does("Bitwise exclusive or of the notepad with location n.", ":1⊕3%", "18"),
        arithmetic(&['·'], "and", Operator::And).does("Bitwise and of the notepad with location n.", ":5·3%", "9"),
        arithmetic(&['«'], "left", Operator::ShiftLeft).does("Shift the notepad left by location n, modulo 32.", ":1«4%", "144"),
        arithmetic(&['»'], "right", Operator::ShiftRight).does("Shift the notepad right by location n, modulo 32, keeping its sign.", ":5»4%", "2"),

        row(InputOutput, &['%'], "print", Kind::PrintNumber).does("Print location n in decimal.", "%57", "45-1"),
        row(InputOutput, &['@'], "char", Kind::PrintByte).does("Print the low byte of location n.", "+53@", "H"),
        row(InputOutput, &['■'], "net", Kind::PrintNet).at(0x87)
            .does("Print the net and an empty line.", "F■", "   000\n   000\n   111\n115222033444\n115222033444\n115222033444\n   333\n   555\n   555\n\n"),
        row(InputOutput, &['$'], "read", Kind::ReadInteger)
            .does("Read an integer into location 7, n times. At the end of input it is 0, and before other text it stays.", "$2%7", "-5").given("4 -5"),
        row(InputOutput, &['~'], "byte", Kind::ReadByte)
            .does("Read a byte into location 7, n times. At the end of input it is −1.", "~%7~%7", "65-1").given("A"),
        row(InputOutput, &['r'], "readnet", Kind::ReadNet)
            .does("Read the cube from the input, as a net.", "r%0", "5").given("500\n000\n000\n111222333444\n111222333444\n111222333444\n555\n555\n555\n"),
        row(InputOutput, &['¶'], "eval", Kind::Evaluate).at(0x86)
            .does("Replace this command with a line of input, and run it. At the end of input it does nothing.", "¶%0", "6").given("R\n"),

        row(Variable, &['→'], "store", Kind::Store).at(0x8B).does("Copy the notepad to variable n.", ":1→ⓐ:5←ⓐ%", "9"),
        row(Variable, &['←'], "load", Kind::Load).at(0x8C).does("Copy variable n to the notepad.", ":1←ⓑ%", "0"),
        row(Variable, &['↔'], "swap", Kind::Swap).at(0x8D).does("Swap the notepad with variable n.", ":1↔ⓐ%↔ⓐ%", "09"),

        row(Control, &['&'], "stop", Kind::Stop).does("Stop if location n is not 0. With no argument, stop.", "%1&0%2&%3", "918"),
        row(Control, &['?'], "if", Kind::SkipIfZero).does("Skip the next command if location n is 0.", "?0%1%2", "18"),
        row(Control, &['!'], "unless", Kind::SkipUnlessZero).does("Skip the next command if location n is not 0.", "!0%1%2", "918"),
        row(Control, &['{'], "begin", Kind::OpenBlock).does("Begin a block: skipping it skips to its `}`.", "?0{%1%2}%3", "27"),
        row(Control, &['}'], "end", Kind::CloseBlock).does("End a block.", "!0{%1%2}%3", "91827"),
        row(Control, &['('], "loop", Kind::OpenLoop).does("Open a loop, and note its locations for `)` to test.", "R(8%0R)", "61512"),
        row(Control, &[')'], "again", Kind::CloseLoop)
            .does("Go back to the last open `(` if both brackets hold, else close it. A bracket holds if it has no locations, or one that is not 0.", ":3(%-1)6", "27189"),
        row(Control, &['⇒'], "define", Kind::Define).at(0x84)
            .does("Make the rest of the line the next function, counting from 1, and pass over it.", "⇒%1\nf1f1", "99"),
        row(Control, &['f'], "call", Kind::Call).does("Call the function whose number the digits spell.", "⇒%1\n⇒%2\nf2", "18"),
        row(Control, &['\n'], "return", Kind::Return).at(0x20).does("Return from the current call, if there is one.", "⇒%1\n%2f1", "189"),

        row(Mode, &['s'], "solved", Kind::StopWhenSolved)
            .does("From now on, once the cube goes from unsolved to solved, print `Solved!` and stop.", "s(R)", "Solved!\n"),
        row(Mode, &['p'], "echo", Kind::Echo).does("Toggle echoing of face turns on stderr, as in `R1U3`.", "pRU'%0", "6"),
        row(Mode, &['P'], "pretty", Kind::Pretty).does("Toggle echoing in the cubers' form, as in `RU'`.", "PRU'%0", "6"),

        row(Syntax, &['[', ']'], "repeat", Kind::Syntax).each("[]").does("`[text]n` stands for the text written n times.", "[+1%]3", "91827"),
        row(Syntax, &['ಠ'], "comment", Kind::Syntax).at(0x0A).does("Begin or end a comment.", "ಠ%1ಠ%2", "18"),
    ]
};
