//! Rules about values that are the same on every case. The text says which those are, and one lane
//! shows them.

use oddball_cubically::Location;
use oddball_cubically::language::{Kind, Parts};

use super::alphabet::Alphabet;
use super::lanes::{Run, Runner, each};
use super::shape::Shape;
use super::symbol::{Symbol, Symbols};

/// The arguments that are of no use after the last command, if `left` bytes may follow them.
#[inline(always)]
pub(super) fn needless_arguments(
    alphabet: &Alphabet,
    runner: &Runner<'_>,
    (run, shape): (&Run, &Shape),
    left: usize,
) -> Symbols {
    if shape.is_constant_skip() {
        return Symbols::ARGUMENTS - Symbols::INTEGER.when(run.active != 0);
    }
    let constants = shape.constants();
    let Some(lane) = each(run.active).next().filter(|_| constants.meets(Parts::LOCATIONS)) else {
        return Symbols::NONE;
    };
    let (values, mut known, mut spelt, mut zero) = (runner.locations(run, lane), 0, 0, 0);
    for location in Location::ALL {
        let (index, is_known) = (location.index(), constants.meets(Parts::of(location)));
        known |= u16::from(is_known) << index;
        zero |= u16::from(values[index] == 0) << index;
        spelt |= u16::from(is_known && alphabet.can_spell(shape.command(), values[index])) << index;
    }
    let digits = match shape.command().kind() {
        Kind::Arithmetic(_) if constants.meets(Parts::CUBE) => repeated(alphabet, &values),
        command if shape.is_plain_test() => {
            let holding = if command == Kind::SkipIfZero { zero } else { !zero };
            let first =
                |bits| (Symbols::naming(bits, 0) & alphabet.symbols).take(1).collect::<Symbols>();
            // A test that always holds serves only to enter a repeat after its first command. One
            // that never does keeps an `𝕀` that finds nothing from making the default test.
            let kept = first(known & holding).when(left >= "[%]2".len())
                | first(known & !holding).when(alphabet.symbols.has(Symbol::INTEGER));
            Symbols::naming(known, 0) - kept.when(shape.is_bare())
        }
        _ => Symbols::NONE,
    };
    digits | Symbols::naming(0, spelt)
}

/// The cube's locations that hold what an earlier digit names.
#[inline(always)]
fn repeated(alphabet: &Alphabet, values: &[i32; Location::ALL.len()]) -> Symbols {
    let (mut seen, mut bits) = (0, 0);
    for location in Location::ALL.into_iter().filter(|&it| Parts::of(it) == Parts::CUBE) {
        let bit = 1u64.checked_shl(values[location.index()] as u32).unwrap_or(0);
        bits |= u16::from(seen & bit != 0) << location.index();
        seen |= if alphabet.symbols.has(Symbol::digit(location.number())) { bit } else { 0 };
    }
    Symbols::naming(bits, 0)
}

/// The commands that are of no use after a finished one.
#[inline(always)]
pub(super) fn needless_commands(run: &Run, shape: &Shape) -> Symbols {
    let is_decided = shape.is_constant_skip() && run.active | run.skipping != 0;
    (Symbols::ALL - Symbols::one(Symbol::OPEN_REPEAT).when(run.skipping != 0)).when(is_decided)
}
