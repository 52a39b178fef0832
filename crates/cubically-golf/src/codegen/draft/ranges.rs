//! Range analysis: the interval in which the notepad lies before each operation that reads it.
//! A comparison with a literal is shorter where a subtraction cannot overflow.

use oddball_cubically::Location;
use oddball_cubically::language::{Operator, Parts};
use oddball_cubically_ir::commands::{Operation, Test, Variable};
use oddball_cubically_ir::range::Range;

use super::constants::{Constants, INPUT, STORES};
use super::flow::{Flow, Forward};
use super::{Block, Draft, Item};

/// A bound that is still moving after this many changes is in a loop, and is widened.
const CHANGES_BEFORE_WIDENING: usize = 3;

/// One range that covers both, at a place where the old one has changed so many times.
pub(in crate::codegen) fn joined(old: Range, new: Range, changes: usize) -> Range {
    if changes < CHANGES_BEFORE_WIDENING { old.join(new) } else { old.widened(new, Range::ALL) }
}

/// What the two have in common. If that is nothing, the place is never reached, and any value will do.
pub(super) fn narrowed(range: Range, to: Range) -> Range {
    let high = range.high.min(to.high);
    Range::new(range.low.max(to.low).min(high), high)
}

/// The part of a range that is `value`, or else the part that is not, unless that is empty.
pub(in crate::codegen) fn given(range: Range, value: i32, is_equal: bool) -> Option<Range> {
    let part = if is_equal { range.meet(Range::only(value)) } else { range.without(value) };
    (!part.is_empty()).then_some(part)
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
    let of = |value: Option<i32>| value.map_or(Range::ALL, Range::only);
    let start = Ranges { notepad: of(start.notepad), stored: start.stored.map(of), copies: 0 };
    let all = Flow::of(draft).forward(draft, &RangeAnalysis, start);
    for (block, ranges) in draft.blocks.iter_mut().zip(all) {
        let Some(mut ranges) = ranges else { continue };
        for item in &mut block.items {
            if reads(&item.operation) {
                item.notepad = narrowed(item.notepad, ranges.notepad);
            }
            ranges.apply(item);
        }
    }
}

#[derive(Clone, PartialEq, Eq)]
struct Ranges {
    notepad: Range,
    /// Those of the variables and of location 7.
    stored: [Range; STORES],
    /// A bit for each of those that the notepad is a copy of, so that a promise narrows it too.
    copies: u32,
}

impl Ranges {
    fn narrow(&mut self, to: Range) {
        self.notepad = narrowed(self.notepad, to);
        for store in (0..STORES).filter(|store| self.copies >> store & 1 == 1) {
            self.stored[store] = self.notepad;
        }
    }

    fn set(&mut self, store: usize, to: Range) {
        (self.stored[store], self.copies) = (to, self.copies & !(1 << store));
    }

    fn apply(&mut self, item: &Item) {
        if item.notepad != Range::ALL && reads(&item.operation) {
            self.narrow(item.notepad);
        }
        let notepad = self.notepad;
        (self.notepad, self.copies) = match item.operation {
            Operation::Literal(operator, number) => {
                (notepad.apply(operator, Range::only(number)), 0)
            }
            Operation::Compute(Operator::Set, Location::INPUT) => (self.stored[INPUT], 1 << INPUT),
            Operation::Compute(operator, at) => {
                let operand = match at {
                    Location::NOTEPAD => notepad,
                    Location::INPUT => self.stored[INPUT],
                    _ => Range::ALL,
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
            Operation::ReadByte => return self.set(INPUT, Range::BYTE_OR_END),
            ref other => {
                let writes = other.effect().writes;
                let input = writes.meets(Parts::INPUT).then_some(INPUT);
                for store in Variable::among(writes).map(Variable::index).chain(input) {
                    self.set(store, Range::ALL);
                }
                if writes.meets(Parts::NOTEPAD) { (Range::ALL, 0) } else { return }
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
        if let Test::Zero(Location::NOTEPAD) | Test::NonZero(Location::NOTEPAD) = test {
            ranges.narrow(given(ranges.notepad, 0, matches!(test, Test::Zero(_)) == outcome)?);
        }
        Some(ranges)
    }

    fn join(ranges: &mut Ranges, other: &Ranges, changes: usize) -> bool {
        let both = Ranges {
            notepad: joined(ranges.notepad, other.notepad, changes),
            stored: std::array::from_fn(|at| joined(ranges.stored[at], other.stored[at], changes)),
            copies: ranges.copies & other.copies,
        };
        std::mem::replace(ranges, both) != *ranges
    }
}
