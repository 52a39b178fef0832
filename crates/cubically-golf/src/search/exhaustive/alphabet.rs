//! The characters of one search, and the arguments that are worth giving to each command.

use oddball_cubically::cases::Cases;
use oddball_cubically::language::Operator::{Add, And, Multiply, Or, Subtract, Xor};
use oddball_cubically::language::{self, Argument, Kind};
use oddball_cubically::{Location, Size};

use super::symbol::{Symbol, Symbols};
use crate::spec::reads::most_integers;

/// A turn of a larger cube copies it, which takes too long and too much memory for a search.
pub(super) const LARGEST_TURNED: usize = 10;

#[derive(Clone, Debug)]
pub(super) struct Alphabet {
    pub(super) symbols: Symbols,
    /// By the command's index.
    rows: Vec<Row>,
}

/// What is known of one command's arguments.
#[derive(Clone, Debug)]
struct Row {
    useful: Symbols,
    /// By the index of an argument, those that are of use after it.
    after: Vec<Symbols>,
    /// For a read, the least count that uses up any case's input.
    exhausting: i32,
    /// The values on the cube for which a digit can always stand.
    spelt_values: Symbols,
}

impl Alphabet {
    pub(super) fn new(symbols: Symbols, size: Size, cases: &Cases) -> Alphabet {
        let symbols = symbols - Symbols::TURNS.when(size.get() > LARGEST_TURNED);
        let rows = Symbols::ALL.map(|command| Row::new(command, symbols, size, cases));
        Alphabet { symbols, rows: rows.collect() }
    }

    #[inline(always)]
    pub(super) fn arguments(&self, command: Symbol) -> Symbols {
        self.rows[command.index()].useful
    }

    /// The arguments that are worth giving after another.
    #[inline(always)]
    pub(super) fn arguments_after(&self, command: Symbol, last: Symbol) -> Symbols {
        self.rows[command.index()].after[last.index()]
    }

    /// The values on the cube for which a digit can always stand, while the cube stays as it is.
    #[inline(always)]
    pub(super) fn spelt_values(&self, command: Symbol) -> Symbols {
        self.rows[command.index()].spelt_values
    }

    /// Whether a digit does what this value of an argument would.
    #[inline(always)]
    pub(super) fn can_spell(&self, command: Symbol, value: i32) -> bool {
        let value = match Symbols::TURNS.has(command) {
            true => value % 4,
            false => value.min(self.rows[command.index()].exhausting),
        };
        has_digit(self.symbols, value)
    }
}

impl Row {
    fn new(command: Symbol, alphabet: Symbols, size: Size, cases: &Cases) -> Row {
        let exhausting = match command.kind() {
            Kind::ReadByte => beyond(cases, <[u8]>::len),
            Kind::ReadInteger => beyond(cases, most_integers),
            _ => i32::MAX,
        };
        let larger = (alphabet & Symbols::CONSTANTS).filter(|&it| constant(it) >= Some(exhausting));
        let useful = (alphabet & useful(command, alphabet, size)) - larger.skip(1).collect();
        let after = Symbols::ARGUMENTS
            .map(|last| useful - needless_after(command, last, alphabet, exhausting));
        let greatest = match command.kind() {
            Kind::Turn(_) => 3,
            kind if kind.takes_locations() => Location::UNSOLVED.number(),
            _ => exhausting,
        };
        let on_cube = Symbols::VALUES - Symbols::of(&['𝟞', '𝟟']);
        let spelt_values = on_cube.when((0..=greatest).all(|digit| has_digit(alphabet, digit)));
        Row { useful, after: after.collect(), exhausting, spelt_values }
    }
}

#[inline(always)]
fn has_digit(alphabet: Symbols, number: i32) -> bool {
    (0..=9).contains(&number) && alphabet.has(Symbol::digit(number))
}

fn constant(symbol: Symbol) -> Option<i32> {
    match symbol.kind() {
        Kind::Argument(Argument::Number(number)) => Some(i32::from(number)),
        _ => None,
    }
}

/// One more than any input has of something.
fn beyond(cases: &Cases, count: fn(&[u8]) -> usize) -> i32 {
    let most = cases.iter().map(|case| count(&case.input)).max().unwrap_or(0);
    i32::try_from(most + 1).unwrap_or(i32::MAX)
}

/// The arguments that could be joined to the last one, or could as well come before it.
fn needless_after(command: Symbol, last: Symbol, alphabet: Symbols, exhausting: i32) -> Symbols {
    let (earlier, same) = (Symbols::before(last), Symbols::one(last));
    let commuting = Symbols::DIGITS - Symbols::of(&['6']);
    match (command.kind(), constant(last)) {
        _ if last == Symbol::INTEGER => Symbols::NONE,
        (Kind::Turn(_), Some(_)) => {
            Symbols::CONSTANTS.when(alphabet.has_all(Symbols::between('0', '3')))
        }
        (Kind::ReadInteger | Kind::ReadByte, Some(count)) if count >= exhausting => Symbols::ALL,
        (Kind::ReadInteger | Kind::ReadByte, Some(count)) => {
            let joins = |next: &Symbol| {
                constant(*next)
                    .is_some_and(|next| has_digit(alphabet, exhausting.min(count + next)))
            };
            earlier | Symbols::CONSTANTS.filter(joins).collect()
        }
        (Kind::OpenLoop | Kind::CloseLoop, _) => earlier | same,
        // A test that holds spares the later ones, which may name no location.
        (Kind::Stop | Kind::SkipIfZero | Kind::SkipUnlessZero, _) => {
            earlier & Symbols::DIGITS | same
        }
        (Kind::Arithmetic(Add | Subtract | Multiply | Or | Xor | And), _) => {
            (earlier & commuting).when(commuting.has(last))
        }
        _ => Symbols::NONE,
    }
}

/// Leaves out what is a difference from the C interpreter wherever it runs, what does nothing, and
/// what does the same as an earlier argument of the alphabet.
fn useful(command: Symbol, alphabet: Symbols, size: Size) -> Symbols {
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
