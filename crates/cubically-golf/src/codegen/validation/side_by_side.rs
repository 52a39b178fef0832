//! The analysis that runs two programs' blocks side by side.

use std::cell::{Cell, RefCell};

use oddball_cubically::Location;
use oddball_cubically::language::{Effect, Operator, Parts};
use oddball_cubically_ir::commands::{Operation, Test, Variable};
use oddball_cubically_ir::range::Range;

use super::symbols::{Definition, Symbols, Value};
use crate::codegen::draft::flow::{Flow, Forward};
use crate::codegen::draft::ranges;
use crate::codegen::draft::{Block, Control, Draft};
use crate::target::cube::Cells;
use crate::target::start::Start;
use crate::target::turn::LayerTurn;

/// The registers are the variables, and then these.
const NOTEPAD: usize = Variable::COUNT;
const INPUT: usize = NOTEPAD + 1;
/// A cube that is known is its place among those that have been met.
const CUBE: usize = NOTEPAD + 2;
const REGISTERS: usize = NOTEPAD + 3;

/// Whether two drafts, which both have this flow, read, print and jump alike.
pub(super) fn agree(drafts: [&Draft; 2], flow: &Flow, start: &Start) -> bool {
    let cubes = RefCell::new(vec![start.state.cells]);
    let analysis = SideBySide { drafts, flow, start, cubes, may_differ: Cell::new(false) };
    let registers = std::array::from_fn(|register| {
        Value::of(match register {
            NOTEPAD => start.memory.notepad,
            INPUT => start.memory.input,
            CUBE => 0,
            variable => start.memory.variables[variable],
        })
    });
    let first = State { symbols: Symbols::default(), registers: [registers; 2], tests: [HOLDS; 2] };
    flow.forward(drafts[0], &analysis, first);
    !analysis.may_differ.get()
}

/// A value, and whether a test holds where that is 0, or else where it is not.
type Condition = (Value, bool);
const HOLDS: Condition = (Value::of(0), true);

/// What is known of both programs at one place.
#[derive(Clone, PartialEq, Eq)]
struct State {
    symbols: Symbols,
    registers: [[Value; REGISTERS]; 2],
    /// Those at the end of the last block.
    tests: [Condition; 2],
}

/// What must be the same in both programs, and in the same order.
#[derive(PartialEq)]
enum Event<'a> {
    PrintNumber,
    PrintByte,
    /// One that may be of −2147483648 by −1, which crashes the C interpreter.
    Division,
    /// Reading input, or anything else whose meaning is not followed.
    Operation(&'a Operation),
    Tests(Vec<&'a Test>),
}

struct SideBySide<'a> {
    drafts: [&'a Draft; 2],
    flow: &'a Flow,
    start: &'a Start,
    cubes: RefCell<Vec<Cells>>,
    may_differ: Cell<bool>,
}

/// One program's way through one block.
struct Run<'a, 's> {
    analysis: &'s SideBySide<'a>,
    symbols: &'s mut Symbols,
    registers: &'s mut [Value; REGISTERS],
    /// Each with the values that it depends on.
    events: Vec<(Event<'a>, Vec<Value>)>,
    /// What the events give, which the second run takes from the first, and how many it has taken.
    results: &'s mut Vec<Value>,
    taken: usize,
}

impl<'a> Run<'a, '_> {
    fn operation(&mut self, operation: &'a Operation) {
        let notepad = self.registers[NOTEPAD];
        match *operation {
            Operation::Compute(operator, at) => {
                let operand = self.location(at);
                let may_be = |value, number| self.symbols.range(value).contains(number);
                if matches!(operator, Operator::Divide | Operator::Remainder)
                    && may_be(notepad, i32::MIN)
                    && may_be(operand, -1)
                {
                    self.events.push((Event::Division, vec![notepad, operand]));
                }
                self.registers[NOTEPAD] = self.symbols.apply(operator, notepad, operand);
            }
            Operation::PrintNumber(at) => {
                let value = self.location(at);
                self.events.push((Event::PrintNumber, vec![value]));
            }
            Operation::PrintByte(at) => {
                let value = self.location(at);
                self.events.push((Event::PrintByte, vec![self.symbols.low_byte(value)]));
            }
            Operation::Store(variable) => self.registers[variable.index()] = notepad,
            Operation::Load(variable) => self.registers[NOTEPAD] = self.registers[variable.index()],
            Operation::Swap(variable) => self.registers.swap(NOTEPAD, variable.index()),
            Operation::Turn(letter, quarters) => {
                match LayerTurn::of_letter(letter, quarters.into()) {
                    Some(turn) => self.registers[CUBE] = self.turned(turn),
                    None => self.unfollowed(operation),
                }
            }
            _ => self.unfollowed(operation),
        }
    }

    fn unfollowed(&mut self, operation: &'a Operation) {
        let Effect { reads, writes } = operation.effect();
        // It may leave what it writes as it was.
        self.event(Event::Operation(operation), reads | writes);
        let range = if *operation == Operation::ReadByte { Range::BYTE_OR_END } else { Range::ALL };
        registers(writes).for_each(|it| self.registers[it] = self.result(range));
    }

    fn event(&mut self, event: Event<'a>, reads: Parts) {
        self.events.push((event, registers(reads).map(|it| self.registers[it]).collect()));
    }

    fn result(&mut self, range: Range) -> Value {
        if self.taken == self.results.len() {
            self.results.push(self.symbols.define(Definition::Unknown, range));
        }
        self.taken += 1;
        self.results[self.taken - 1]
    }

    fn cells(&self) -> Option<Cells> {
        let place = self.symbols.folded(self.registers[CUBE]).as_constant()?;
        self.analysis.cubes.borrow().get(place as usize).copied()
    }

    fn location(&mut self, at: Location) -> Value {
        let model = &self.analysis.start.context.model;
        match (at, self.cells()) {
            (Location::NOTEPAD, _) => self.registers[NOTEPAD],
            (Location::INPUT, _) => self.registers[INPUT],
            (_, Some(cells)) => Value::of(model.values(&cells)[at.index()]),
            (_, None) => {
                let most = if at == Location::UNSOLVED { 1 } else { model.max_sum };
                let read = Definition::Read(at, self.registers[CUBE]);
                self.symbols.define(read, Range::new(0, most))
            }
        }
    }

    fn turned(&mut self, turn: LayerTurn) -> Value {
        let Some(cells) = self.cells() else {
            let turned = Definition::Turned(turn, self.registers[CUBE]);
            return self.symbols.define(turned, Range::ALL);
        };
        let cells = self.analysis.start.context.model.turned(&cells, turn);
        let mut cubes = self.analysis.cubes.borrow_mut();
        let place = cubes.iter().position(|known| *known == cells).unwrap_or_else(|| {
            cubes.push(cells);
            cubes.len() - 1
        });
        Value::of(place as i32)
    }

    /// That of the end of a block. A `)` makes the test of its `(` too.
    fn condition(&mut self, blocks: &'a [Block], at: usize) -> Condition {
        let end = &blocks[at].end;
        let opening =
            self.analysis.flow.partners[at].filter(|_| matches!(end, Control::CloseLoop(_)));
        let tests = [at].into_iter().chain(opening).filter_map(|at| blocks[at].end.test());
        let tests = Vec::from_iter(tests.filter(|test| **test != Test::Always));
        match tests[..] {
            [] => HOLDS,
            [Test::NonZero(_)] if matches!(end, Control::OpenLoop(_)) => HOLDS,
            [&Test::NonZero(at)] => (self.location(at), false),
            [&Test::Zero(at)] => (self.location(at), true),
            _ => {
                let reads = tests.iter().fold(Parts::NONE, |all, test| all | test.reads());
                self.event(Event::Tests(tests), reads);
                (self.result(Range::BOOLEAN), false)
            }
        }
    }
}

fn registers(parts: Parts) -> impl Iterator<Item = usize> {
    let others = [(Parts::NOTEPAD, NOTEPAD), (Parts::INPUT, INPUT), (Parts::CUBE, CUBE)];
    parts.variables().chain(others.into_iter().filter(move |it| parts.meets(it.0)).map(|it| it.1))
}

impl Forward for SideBySide<'_> {
    type State = State;

    fn through(&self, at: usize, _: &Block, state: &mut State) {
        let State { symbols, registers, tests } = state;
        let mut results = Vec::new();
        let [first, second] = [0, 1].map(|side| {
            let (blocks, registers) = (&self.drafts[side].blocks, &mut registers[side]);
            let (events, results) = (Vec::new(), &mut results);
            let mut run = Run { analysis: self, symbols, registers, events, results, taken: 0 };
            blocks[at].items.iter().for_each(|item| run.operation(&item.operation));
            tests[side] = run.condition(blocks, at);
            run.events
        });
        let [holds, other_holds] = tests.map(|(value, wants_zero)| {
            let is_zero = symbols.not(value);
            if wants_zero { is_zero } else { symbols.not(is_zero) }
        });
        let are_equal = |(a, b): (&Value, &Value)| symbols.are_equal(*a, *b);
        let agree = symbols.are_equal(holds, other_holds)
            && first.len() == second.len()
            && first
                .iter()
                .zip(&second)
                .all(|(a, b)| a.0 == b.0 && a.1.iter().zip(&b.1).all(are_equal));
        self.may_differ.update(|before| before || !agree);
        // A join sees only what is written alike.
        let [first, second] = registers;
        for (a, b) in first.iter().zip(second) {
            if symbols.are_equal(*a, *b) {
                *b = *a;
            }
        }
    }

    fn given(&self, state: &State, _: &Test, outcome: bool) -> Option<State> {
        let mut state = Some(state).filter(|_| !self.may_differ.get())?.clone();
        for (value, wants_zero) in state.tests {
            state.symbols.assume(value, wants_zero == outcome)?;
        }
        Some(state)
    }

    /// Registers that are the same distance apart on both ways here get one symbol.
    fn join(state: &mut State, other: &State, changes: usize) -> bool {
        let mut joined = State { symbols: Symbols::default(), tests: [HOLDS; 2], ..*state };
        let mut classes = Vec::new();
        let registers = joined.registers.as_flattened_mut().iter_mut();
        for (register, &theirs) in registers.zip(other.registers.as_flattened()) {
            let (a, b) = (state.symbols.folded(*register), other.symbols.folded(theirs));
            let shift = a.constant.wrapping_neg();
            let class = (a.plus(shift), b.plus(shift));
            *register = match classes.iter().find(|(known, _)| *known == class) {
                _ if a == b && a.as_constant().is_some() => a,
                Some(&(_, shifted)) => Value::plus(shifted, a.constant),
                None => {
                    let range =
                        ranges::joined(state.symbols.range(a), other.symbols.range(b), changes);
                    let value = joined.symbols.define(Definition::Unknown, range);
                    classes.push((class, value.plus(shift)));
                    value
                }
            };
        }
        std::mem::replace(state, joined) != *state
    }
}
