//! Runs statements. This is the reference that answers are held to, on whole domains, so it
//! compiles them once to instructions for a register machine.

mod compile;
mod input;

use std::fmt;

use self::compile::{Code, Instruction, Register};
use self::input::Input;
pub use self::input::number;
pub(super) use self::input::{Request, Supply};
use super::{Program, Span};

/// CPython raises `RecursionError` at this many open calls.
pub(super) const RECURSION_LIMIT: usize = 1000;
/// What a register or a cell holds until it is assigned. It is no 32-bit value.
const UNASSIGNED: i64 = i64::MIN;

/// Why a run gave no output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The input is outside the domain, as the statement at this place showed.
    Outside(Reason, Span),
    /// The budget ran out, so the input may be in the domain or not.
    OutOfSteps,
    /// A value was not in the range given for it. Only [`Interpreter::checking_ranges`] tells.
    WrongRange(i32, Span),
}

/// Why an input is outside the domain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// An assertion failed, which is also how a front end raises an exception.
    Assertion,
    /// An operator had no result within 32 bits.
    Arithmetic,
    /// An index or a byte was out of range.
    Index,
    /// A value was used that had not been assigned or returned.
    Unassigned,
    /// Too many calls were open.
    Recursion,
    /// The input ended, or did not have the form that was read.
    Input,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Outside(Reason::Assertion, _) => "an assertion fails or an exception is raised",
            Self::Outside(Reason::Arithmetic, _) => "a result is not an integer of 32 bits",
            Self::Outside(Reason::Index, _) => "an index or a character is out of range",
            Self::Outside(Reason::Unassigned, _) => "a value is used before it is assigned",
            Self::Outside(Reason::Recursion, _) => "the recursion is too deep",
            Self::Outside(Reason::Input, _) => "the input does not have the form that is read",
            Self::OutOfSteps => "it takes too many steps",
            Self::WrongRange(..) => "a value is outside the range that was found for it",
        })
    }
}

/// A program that is ready to run on one input after another.
#[derive(Clone, Debug)]
pub struct Interpreter {
    code: Code,
    registers: Vec<i64>,
    arrays: Vec<Vec<i64>>,
    /// The registers of the open calls' callers.
    saved: Vec<i64>,
    /// The instruction after each open call.
    calls: Vec<usize>,
    /// Arguments or results, on their way.
    passed: Vec<i32>,
    input: Input,
    output: Vec<u8>,
    steps: u64,
    assertions: u64,
}

impl Interpreter {
    /// Prepares a program.
    pub fn new(program: &Program) -> Self {
        Self::of(compile::compile(program, false))
    }

    /// Prepares a program, to test its ranges and capacities on every value that it computes.
    pub fn checking_ranges(program: &Program) -> Self {
        Self::of(compile::compile(program, true))
    }

    fn of(code: Code) -> Self {
        Self {
            registers: code.registers.clone(),
            arrays: vec![Vec::new(); code.arrays],
            code,
            saved: Vec::new(),
            calls: Vec::new(),
            passed: Vec::new(),
            input: Input::default(),
            output: Vec::new(),
            steps: 0,
            assertions: 0,
        }
    }

    /// The sum of the sizes of all values that the last run has left, partial results too.
    pub(super) fn magnitude(&self) -> u64 {
        let values = self.registers.iter().chain(self.arrays.iter().flatten());
        values.filter(|&&value| value != UNASSIGNED).map(|value| value.unsigned_abs()).sum()
    }

    /// What the program prints, within `budget` steps. A step is about one operator or statement.
    pub fn run(&mut self, input: &[u8], budget: u64) -> Result<&[u8], Stop> {
        self.input.start(input);
        if input.iter().any(|&byte| !byte.is_ascii() || byte == b'\r') {
            self.steps = 0;
            return Err(Stop::Outside(Reason::Input, Span::default()));
        }
        self.execute(None, budget).map(|()| &self.output[..])
    }

    /// Runs on input that `supply` makes up as it is asked for. Gives that input and the output.
    pub(super) fn run_supplied(
        &mut self,
        supply: &mut dyn Supply,
        budget: u64,
    ) -> Result<(&[u8], &[u8]), Stop> {
        self.input.start(&[]);
        self.execute(Some(supply), budget).map(|()| (self.input.text(), &self.output[..]))
    }

    /// How many steps the last run took.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Whether the last run left some of its input unread.
    pub fn left_input(&self) -> bool {
        !self.input.is_at_end()
    }

    /// How many assertions held in the last run: a measure of how near it came to the domain.
    pub(super) fn assertions(&self) -> u64 {
        self.assertions
    }

    fn execute(&mut self, mut supply: Option<&mut dyn Supply>, budget: u64) -> Result<(), Stop> {
        let Self { code, registers, arrays, saved, calls, passed, input, output, .. } = self;
        registers.copy_from_slice(&code.registers);
        arrays.iter_mut().for_each(Vec::clear);
        saved.clear();
        calls.clear();
        passed.clear();
        output.clear();
        self.assertions = 0;

        let (mut next, mut steps) = (0, 0);
        let end = loop {
            let at = next;
            macro_rules! or_outside {
                ($value:expr, $reason:ident) => {
                    match $value {
                        Some(value) => value,
                        None => break Err(Stop::Outside(Reason::$reason, code.spans[at])),
                    }
                };
            }
            macro_rules! get {
                ($register:expr) => {
                    or_outside!(i32::try_from(registers[$register as usize]).ok(), Unassigned)
                };
            }
            macro_rules! set {
                ($register:expr, $value:expr) => {{
                    let (register, value): (Register, i32) = ($register, $value);
                    registers[register as usize] = value.into();
                }};
            }
            macro_rules! index {
                ($register:expr) => {
                    or_outside!(usize::try_from(get!($register)).ok(), Index)
                };
            }
            if steps >= budget {
                break Err(Stop::OutOfSteps);
            }
            (next, steps) = (next + 1, steps + 1);
            match code.instructions[at] {
                Instruction::Move(to, from) => set!(to, get!(from)),
                Instruction::Unary(operator, to, x) => {
                    set!(to, or_outside!(operator.apply(get!(x)), Arithmetic));
                }
                Instruction::Binary(operator, to, a, b) => {
                    set!(to, or_outside!(operator.apply(get!(a), get!(b)), Arithmetic));
                }
                Instruction::Cell(to, array, index) => {
                    let cell = arrays[array.index()].get(index!(index));
                    set!(to, or_outside!(cell.and_then(|&c| c.try_into().ok()), Unassigned));
                }
                Instruction::Entry(to, table, index) => {
                    set!(to, *or_outside!(code.tables[table.index()].get(index!(index)), Index));
                }
                Instruction::Store(array, index, value) => {
                    let (cells, index) = (&mut arrays[array.index()], index!(index));
                    if index >= cells.len() {
                        // New cells count as steps, so that the budget also bounds memory.
                        steps += (index - cells.len()) as u64;
                        if steps > budget {
                            break Err(Stop::OutOfSteps);
                        }
                        cells.resize(index + 1, UNASSIGNED);
                    }
                    cells[index] = get!(value).into();
                }
                Instruction::Jump(to) => next = to as usize,
                Instruction::JumpIf(truth, condition, to) => {
                    if (get!(condition) != 0) == truth {
                        next = to as usize;
                    }
                }
                Instruction::Advance(counter, step) => {
                    // A counter that would pass the edge of 32 bits has passed its stop.
                    set!(counter, get!(counter).saturating_add(step));
                }
                Instruction::Assert(condition) => {
                    or_outside!((get!(condition) != 0).then_some(()), Assertion);
                    self.assertions += 1;
                }
                Instruction::Check(register, range) => {
                    let value = get!(register);
                    if !range.contains(value) {
                        break Err(Stop::WrongRange(value, code.spans[at]));
                    }
                }
                Instruction::Pass(value) => passed.push(get!(value)),
                Instruction::Take(to) => set!(to, or_outside!(passed.pop(), Unassigned)),
                Instruction::Call(function) => {
                    or_outside!((calls.len() + 1 < RECURSION_LIMIT).then_some(()), Recursion);
                    let routine = &code.routines[function.index()];
                    for &local in &routine.locals {
                        saved.push(std::mem::replace(&mut registers[local as usize], UNASSIGNED));
                    }
                    steps += routine.locals.len() as u64;
                    calls.push(next);
                    next = routine.start;
                }
                Instruction::Return(function) => {
                    for &local in code.routines[function.index()].locals.iter().rev() {
                        registers[local as usize] = saved.pop().expect("the call saved it");
                    }
                    next = calls.pop().expect("a function is only reached by a call");
                }
                Instruction::Exit => break Ok(()),
                Instruction::PrintNumber(value) => {
                    output.extend(itoa::Buffer::new().format(get!(value)).as_bytes());
                }
                Instruction::PrintByte(value) => {
                    output.push(or_outside!(get!(value).try_into().ok(), Index));
                }
                Instruction::PrintText(text) => {
                    output.extend(&code.texts[text as usize]);
                    steps += code.texts[text as usize].len() as u64;
                }
                Instruction::Open(request) => {
                    let request = &code.requests[request as usize];
                    steps += or_outside!(input.open(request, supply.as_deref_mut()), Input) as u64;
                }
                Instruction::Next(to, end) => match input.next_item() {
                    Some(item) => set!(to, item),
                    None => next = end as usize,
                },
                Instruction::ReadNumber(to) => set!(to, or_outside!(input.number(), Input)),
                Instruction::ReadByte(to) => set!(to, input.byte()),
            }
        };
        self.steps = steps;
        end
    }
}
