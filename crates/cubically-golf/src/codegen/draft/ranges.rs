//! Range analysis: the interval in which the notepad lies before each operation that reads it.
//! A comparison with a literal is shorter where a subtraction cannot overflow.

use std::ops::RangeInclusive;

use oddball_cubically::Location;
use oddball_cubically::language::{Operator, Parts};
use oddball_cubically_ir::commands::{Operation, Test, Variable};

use super::constants::{Constants, INPUT, STORES};
use super::flow::{Flow, Forward};
use super::{Block, Draft, Item};

/// A bound that is still moving after this many changes is in a loop, and is widened.
const CHANGES_BEFORE_WIDENING: usize = 3;

/// The numbers from `least` to `most`. It is never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::codegen) struct Interval {
    pub(in crate::codegen) least: i32,
    pub(in crate::codegen) most: i32,
}

impl Interval {
    pub(in crate::codegen) const ALL: Interval = Interval { least: i32::MIN, most: i32::MAX };
    /// What `~` reads.
    pub(in crate::codegen) const BYTE: Interval = Interval { least: -1, most: 255 };

    pub(in crate::codegen) fn of(number: i32) -> Interval {
        Interval { least: number, most: number }
    }

    /// All numbers, if these bounds have wrapped.
    fn between(least: i64, most: i64) -> Interval {
        match (least.try_into(), most.try_into()) {
            (Ok(least), Ok(most)) => Interval { least, most },
            _ => Interval::ALL,
        }
    }

    /// What the two have in common. If that is nothing, the place is never reached, and any will do.
    pub(super) fn within(self, other: Interval) -> Interval {
        let (least, most) = (self.least.max(other.least), self.most.min(other.most));
        Interval { least: least.min(most), most }
    }

    pub(in crate::codegen) fn count(self) -> u64 {
        u64::from(self.most.abs_diff(self.least)) + 1
    }

    /// The number alone, if it is among these.
    pub(in crate::codegen) fn only(self, number: i32) -> Option<Interval> {
        (self.least..=self.most).contains(&number).then_some(Interval::of(number))
    }

    /// The others, if there are any. This keeps a counter that goes down to 0 from being taken to wrap.
    pub(in crate::codegen) fn without(self, number: i32) -> Option<Interval> {
        let Interval { least, most } = self;
        (self != Interval::of(number)).then(|| Interval {
            least: least + i32::from(least == number),
            most: most - i32::from(most == number),
        })
    }

    /// One that covers both, at a place where this one has changed so many times.
    pub(in crate::codegen) fn joined(self, other: Interval, changes: usize) -> Interval {
        if changes < CHANGES_BEFORE_WIDENING { self.hull(other) } else { self.widened(other) }
    }

    fn hull(self, other: Interval) -> Interval {
        Interval { least: self.least.min(other.least), most: self.most.max(other.most) }
    }

    /// The hull, with each bound that moves taken to 1, 0 or −1, or else to its limit.
    fn widened(self, other: Interval) -> Interval {
        let Interval { least, most } = self.hull(other);
        let lower = if least >= -1 { least.min(1) } else { i32::MIN };
        let upper = if most <= 1 { most.max(-1) } else { i32::MAX };
        Interval {
            least: if least < self.least { lower } else { least },
            most: if most > self.most { upper } else { most },
        }
    }

    /// What an operator can make of a notepad in this interval and an operand in the other.
    pub(in crate::codegen) fn apply(self, operator: Operator, operand: Interval) -> Interval {
        use Operator::*;
        let [a, b, c, d] = [self.least, self.most, operand.least, operand.most].map(i64::from);
        let corners = |f: fn(i64, i64) -> i64| {
            let all = [f(a, c), f(a, d), f(b, c), f(b, d)];
            let (least, most) =
                all.iter().fold((all[0], all[0]), |(l, m), &x| (l.min(x), m.max(x)));
            Interval::between(least, most)
        };
        match operator {
            Set => operand,
            Add => corners(|x, y| x + y),
            Subtract => corners(|x, y| x - y),
            Multiply => corners(|x, y| x * y),
            Divide if c > 0 || d < 0 => corners(|x, y| x / y),
            ShiftLeft if c >= 0 && d < 32 => corners(|x, y| x << y),
            ShiftRight if c >= 0 && d < 32 => corners(|x, y| x >> y),
            Remainder if c > 0 => Interval::between(a.clamp(1 - d, 0), b.clamp(0, d - 1)),
            Remainder | ShiftRight => Interval::between(a.min(0), b.max(0)),
            Equal | Less | Greater => Interval::between(0, 1),
            And if c >= 0 => Interval::between(0, d),
            And if a >= 0 => Interval::between(0, b),
            Or | Xor if a >= 0 && c >= 0 => Interval::between(0, b + d),
            Divide | ShiftLeft | Power | And | Or | Xor => Interval::ALL,
        }
    }
}

impl From<&RangeInclusive<i32>> for Interval {
    fn from(range: &RangeInclusive<i32>) -> Interval {
        Interval::of(*range.start()).hull(Interval::of(*range.end()))
    }
}

/// Whether an operation is sure to read the notepad. Only then does removing dead code leave that
/// as it was, and the item's interval true.
pub(super) fn reads(operation: &Operation) -> bool {
    match *operation {
        Operation::Literal(operator, _) | Operation::Compute(operator, _) => {
            operator != Operator::Set
        }
        Operation::Store(_) => true,
        _ => false,
    }
}

/// Narrows each item's interval to what follows from the code before it.
pub(in crate::codegen) fn infer(draft: &mut Draft, start: &Constants) {
    let of = |value: Option<i32>| value.map_or(Interval::ALL, Interval::of);
    let start = Ranges { notepad: of(start.notepad), stored: start.stored.map(of), copies: 0 };
    let all = Flow::of(draft).forward(draft, &RangeAnalysis, start);
    for (block, ranges) in draft.blocks.iter_mut().zip(all) {
        let Some(mut ranges) = ranges else { continue };
        for item in &mut block.items {
            if reads(&item.operation) {
                item.notepad = item.notepad.within(ranges.notepad);
            }
            ranges.apply(item);
        }
    }
}

#[derive(Clone, PartialEq, Eq)]
struct Ranges {
    notepad: Interval,
    /// Those of the variables and of location 7.
    stored: [Interval; STORES],
    /// A bit for each of those that the notepad is a copy of, so that a promise narrows it too.
    copies: u32,
}

impl Ranges {
    fn narrow(&mut self, to: Interval) {
        self.notepad = self.notepad.within(to);
        for store in (0..STORES).filter(|store| self.copies >> store & 1 == 1) {
            self.stored[store] = self.notepad;
        }
    }

    fn set(&mut self, store: usize, to: Interval) {
        (self.stored[store], self.copies) = (to, self.copies & !(1 << store));
    }

    fn apply(&mut self, item: &Item) {
        if item.notepad != Interval::ALL && reads(&item.operation) {
            self.narrow(item.notepad);
        }
        let notepad = self.notepad;
        (self.notepad, self.copies) = match item.operation {
            Operation::Literal(operator, number) => {
                (notepad.apply(operator, Interval::of(number)), 0)
            }
            Operation::Compute(Operator::Set, Location::INPUT) => (self.stored[INPUT], 1 << INPUT),
            Operation::Compute(operator, at) => {
                let operand = match at {
                    Location::NOTEPAD => notepad,
                    Location::INPUT => self.stored[INPUT],
                    _ => Interval::ALL,
                };
                (notepad.apply(operator, operand), 0)
            }
            Operation::Load(variable) => (self.stored[variable.index()], 1 << variable.index()),
            Operation::Swap(variable) => {
                (std::mem::replace(&mut self.stored[variable.index()], notepad), 0)
            }
            Operation::Store(variable) => {
                self.stored[variable.index()] = notepad;
                (notepad, self.copies | 1 << variable.index())
            }
            Operation::ReadByte => return self.set(INPUT, Interval::BYTE),
            ref other => {
                let writes = other.effect().writes;
                let input = writes.meets(Parts::INPUT).then_some(INPUT);
                for store in Variable::among(writes).map(Variable::index).chain(input) {
                    self.set(store, Interval::ALL);
                }
                if writes.meets(Parts::NOTEPAD) { (Interval::ALL, 0) } else { return }
            }
        };
    }
}

struct RangeAnalysis;

impl Forward for RangeAnalysis {
    type State = Ranges;

    fn through(&self, _: usize, block: &Block, ranges: &mut Ranges) {
        block.items.iter().for_each(|item| ranges.apply(item));
    }

    fn given(&self, ranges: &Ranges, test: &Test, outcome: bool) -> Option<Ranges> {
        let mut ranges = ranges.clone();
        match (test, outcome) {
            (Test::Zero(Location::NOTEPAD), true) | (Test::NonZero(Location::NOTEPAD), false) => {
                ranges.narrow(ranges.notepad.only(0)?);
            }
            (Test::Zero(Location::NOTEPAD) | Test::NonZero(Location::NOTEPAD), _) => {
                ranges.narrow(ranges.notepad.without(0)?);
            }
            _ => {}
        }
        Some(ranges)
    }

    fn join(ranges: &mut Ranges, other: &Ranges, changes: usize) -> bool {
        let joined = Ranges {
            notepad: ranges.notepad.joined(other.notepad, changes),
            stored: std::array::from_fn(|at| ranges.stored[at].joined(other.stored[at], changes)),
            copies: ranges.copies & other.copies,
        };
        std::mem::replace(ranges, joined) != *ranges
    }
}
