//! What code reads and writes. [`Kind::effect`](super::Kind::effect) is the one table of that.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use crate::location::Location;

/// A set of the parts of a running program's state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Parts(u32);

impl Parts {
    /// The empty set.
    pub const NONE: Parts = Parts(0);
    /// `ⓐ` to `ⓩ`.
    pub const VARIABLES: Parts = Parts((1 << 26) - 1);
    /// The stickers, which locations 0 to 5 and 8 show.
    pub const CUBE: Parts = Parts(1 << 26);
    /// Location 6.
    pub const NOTEPAD: Parts = Parts(1 << 27);
    /// Location 7.
    pub const INPUT: Parts = Parts(1 << 28);
    /// The input that has yet to be read.
    pub const STDIN: Parts = Parts(1 << 29);
    /// What is printed or echoed.
    pub const STDOUT: Parts = Parts(1 << 30);
    /// Which command runs next.
    pub const CONTROL: Parts = Parts(1 << 31);
    /// Whatever a location can show.
    pub const LOCATIONS: Parts = Parts(Parts::CUBE.0 | Parts::NOTEPAD.0 | Parts::INPUT.0);
    /// The locations and the variables.
    pub const MEMORY: Parts = Parts(Parts::LOCATIONS.0 | Parts::VARIABLES.0);
    /// Every part.
    pub const ALL: Parts = Parts(u32::MAX);

    /// One variable. The index of `ⓐ` is 0.
    #[inline(always)]
    pub const fn variable(index: usize) -> Parts {
        Parts(1 << index)
    }

    /// The part that a location shows.
    #[inline(always)]
    pub const fn of(location: Location) -> Parts {
        match location {
            Location::NOTEPAD => Parts::NOTEPAD,
            Location::INPUT => Parts::INPUT,
            _ => Parts::CUBE,
        }
    }

    /// Whether the two sets share a part.
    #[inline(always)]
    pub const fn meets(self, other: Parts) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether `other` has all these parts.
    #[inline(always)]
    pub const fn is_within(self, other: Parts) -> bool {
        self.0 & !other.0 == 0
    }

    /// The indices of the variables among them.
    pub fn variables(self) -> impl DoubleEndedIterator<Item = usize> {
        let count = Parts::VARIABLES.0.count_ones() as usize;
        (0..count).filter(move |&index| self.meets(Parts::variable(index)))
    }
}

impl BitOr for Parts {
    type Output = Parts;

    #[inline(always)]
    fn bitor(self, other: Parts) -> Parts {
        Parts(self.0 | other.0)
    }
}

impl BitOrAssign for Parts {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Parts) {
        self.0 |= other.0;
    }
}

impl BitAnd for Parts {
    type Output = Parts;

    #[inline(always)]
    fn bitand(self, other: Parts) -> Parts {
        Parts(self.0 & other.0)
    }
}

impl Sub for Parts {
    type Output = Parts;

    #[inline(always)]
    fn sub(self, other: Parts) -> Parts {
        Parts(self.0 & !other.0)
    }
}

/// What code may read and write. `|` gives the effect of two pieces of code together.
///
/// To move a part, or to leave it as it was, is not to read it: a turn only writes the cube. So a
/// part stays live across a write, unless the call [overwrites](super::Operation::overwrites) it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Effect {
    /// The parts whose values it may use.
    pub reads: Parts,
    /// The parts that it may change.
    pub writes: Parts,
}

impl Effect {
    /// That of code which does nothing.
    pub const NONE: Effect = Effect { reads: Parts::NONE, writes: Parts::NONE };

    /// Whether two pieces of code do the same in either order.
    #[inline(always)]
    pub fn commutes_with(self, other: Effect) -> bool {
        !(self.writes.meets(other.reads | other.writes | Parts::CONTROL)
            || other.writes.meets(self.reads | Parts::CONTROL))
    }
}

impl BitOr for Effect {
    type Output = Effect;

    #[inline(always)]
    fn bitor(self, other: Effect) -> Effect {
        Effect { reads: self.reads | other.reads, writes: self.writes | other.writes }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::Parts;
    use crate::language::Command;
    use crate::{Face, Io, Memory, Options, Program, Stepper, Turn};

    const SINGLE: [Parts; 5] =
        [Parts::CUBE, Parts::NOTEPAD, Parts::INPUT, Parts::variable(0), Parts::variable(1)];

    /// `memory` with some parts taken from `other`.
    fn mixed(memory: &Memory, parts: Parts, other: &Memory) -> Memory {
        let from = |part| if parts.meets(part) { other } else { memory };
        Memory {
            cube: from(Parts::CUBE).cube.clone(),
            notepad: from(Parts::NOTEPAD).notepad,
            input: from(Parts::INPUT).input,
            variables: std::array::from_fn(|index| from(Parts::variable(index)).variables[index]),
        }
    }

    /// The memory afterwards, the output, and how much input is left.
    fn run(program: &Program, memory: &Memory) -> (Memory, Vec<u8>, usize) {
        let options = Options { memory: memory.clone(), ..Options::default() };
        let (mut stepper, mut input, mut output) =
            (Stepper::new(program, options), &b"97 6"[..], Vec::new());
        let _ = stepper.run(&mut Io::new(&mut input, &mut output), 1).unwrap();
        (stepper.memory().clone(), output, input.len())
    }

    fn memories() -> impl Strategy<Value = Memory> {
        let number = || prop_oneof![-1..9, 97..99];
        (0..6usize, number(), number(), number()).prop_map(|(face, notepad, input, kept)| {
            let mut memory = Memory { notepad, input, variables: [kept; 26], ..Memory::default() };
            memory.cube.turn(Turn::of(Face::ALL[face], 1));
            memory
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 3000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default()
        })]

        #[test]
        fn the_stepper_keeps_within_each_effect(
            code in "[RMṚ:+/<%@■$~→←↔x][0679ⓐⓑ𝟙𝟞𝟟𝕀₁⁶]{0,2}", one in memories(), other in memories(),
        ) {
            let program = Program::parse(&code).unwrap();
            let command = Command::at(program.tokens(), 0);
            let (effect, mut overwritten) = (command.effect(), Parts::NONE);
            command.each_operation(|operation| overwritten |= operation.overwrites());

            let (after, output, unread) = run(&program, &one);
            prop_assert_eq!(&mixed(&after, effect.writes, &one), &one);
            prop_assert!(output.is_empty() || effect.writes.meets(Parts::STDOUT));
            prop_assert!(unread == 4 || effect.writes.meets(Parts::STDIN));

            // A part that it does not read shows nowhere else, nor in itself if overwritten.
            for part in SINGLE.into_iter().filter(|part| !effect.reads.meets(*part)) {
                let (changed, printed, _) = run(&program, &mixed(&one, part, &other));
                prop_assert_eq!(&mixed(&changed, part - overwritten, &after), &after);
                prop_assert_eq!(&printed, &output);
            }
        }
    }
}
