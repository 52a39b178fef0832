//! The characters of one search, and the arguments that are worth giving to each command.

use oddball_cubically::Size;
use oddball_cubically::language::{self, Argument, Kind};

use super::symbol::{Symbol, Symbols};

/// A turn of a larger cube copies it, which takes too long and too much memory for a search.
pub(super) const LARGEST_TURNED: usize = 10;

#[derive(Clone, Debug)]
pub(super) struct Alphabet {
    pub(super) symbols: Symbols,
    /// By the command's index.
    arguments: Vec<Symbols>,
}

impl Alphabet {
    pub(super) fn new(symbols: Symbols, size: Size) -> Alphabet {
        let symbols = symbols - Symbols::TURNS.when(size.get() > LARGEST_TURNED);
        let arguments = Symbols::ALL.map(|command| symbols & useful(command, symbols, size));
        Alphabet { symbols, arguments: arguments.collect() }
    }

    #[inline(always)]
    pub(super) fn arguments(&self, command: Symbol) -> Symbols {
        self.arguments[command.index()]
    }
}

/// Leaves out what is a difference from the C interpreter wherever it runs, what does nothing, and
/// what does the same as an earlier argument of the alphabet.
fn useful(command: Symbol, alphabet: Symbols, size: Size) -> Symbols {
    let constant = |symbol: Symbol| match symbol.kind() {
        Kind::Argument(Argument::Number(number)) => Some(i32::from(number)),
        _ => None,
    };
    match command.kind() {
        kind if kind.takes_locations() => Symbols::ARGUMENTS - Symbols::of(&['9', 'ⓐ']),
        Kind::Turn(_) => {
            let constants = alphabet & Symbols::CONSTANTS;
            let first = |quarters| { constants }.find(|&it| constant(it).unwrap() % 4 == quarters);
            (0..4).filter_map(first).collect::<Symbols>() | Symbols::VALUES | Symbols::INTEGER
        }
        Kind::ReadInteger | Kind::ReadByte => Symbols::ARGUMENTS,
        Kind::Store | Kind::Load | Kind::Swap => {
            let sums_name_one =
                (0..=5 * size.area() as i32).any(|n| language::variable(n).is_some());
            Symbols::of(&['ⓐ', '𝟞', '𝟟', '𝕀']) | Symbols::between('𝟘', '𝟝').when(sums_name_one)
        }
        _ if command == Symbol::CLOSE_REPEAT => Symbols::DIGITS,
        _ => Symbols::NONE,
    }
}
