//! Turns allocated accumulator code into commands.

use oddball_cubically::Location;
use oddball_cubically::language::Operator;

use super::{Access, Code, Format, Op, Operand, Register, Rounds, When};
use crate::commands::{Builder, Commands, Operation, Test, Variable};

/// `places` says where among `variables` each register starts.
pub(in crate::lower) fn emit(code: &Code, places: &[usize], variables: &[Variable]) -> Commands {
    let mut out = Builder::new();
    let functions = code.bodies.iter().enumerate();
    let numbers = functions
        .map(|(index, body)| (index > 0 && !body.is_empty()).then(|| out.declare_function()))
        .collect();
    let mut emitter = Emitter { code, places, variables, numbers, out };
    emitter.block(&code.bodies[0]);
    for (index, body) in code.bodies.iter().enumerate() {
        if let Some(number) = emitter.numbers[index] {
            emitter.out.begin_function(number);
            emitter.block(body).end();
        }
    }
    emitter.out.finish()
}

struct Emitter<'a> {
    code: &'a Code,
    places: &'a [usize],
    variables: &'a [Variable],
    /// The number of each body that is a function with something to do.
    numbers: Vec<Option<u32>>,
    out: Builder,
}

impl<'a> Emitter<'a> {
    fn block(&mut self, ops: &[Op]) -> &mut Builder {
        ops.iter().for_each(|op| self.op(op));
        &mut self.out
    }

    fn op(&mut self, op: &Op) {
        let cells = op.register().map_or(&[][..], |register| self.cells(register));
        let location = |operand| match operand {
            Operand::Input => Location::INPUT,
            _ => Location::NOTEPAD,
        };
        let out = &mut self.out;
        match *op {
            Op::Load(_) => out.load(cells[0]),
            Op::Store(_) => out.store(cells[0]),
            Op::Swap(_) => out.swap(cells[0]),
            Op::Undefine(_) => out,
            Op::Array(_, access) => access_array(out, cells, access),
            Op::Apply(Operator::Add, Operand::Literal(number @ ..0)) => {
                out.literal(Operator::Subtract, number.wrapping_neg())
            }
            Op::Apply(operator, Operand::Literal(number)) => out.literal(operator, number),
            Op::Apply(operator, operand) => out.compute(operator, location(operand)),
            Op::LoadOuter(variable) => out.load(variable),
            Op::SetNonZero => out.set(1),
            Op::Assume(range) => out.assume(range),
            Op::Print(Format::Number, from) => out.push(Operation::PrintNumber(location(from))),
            Op::Print(Format::Byte, from) => out.push(Operation::PrintByte(location(from))),
            Op::Text(ref text) => out.text(text),
            Op::Read(Format::Number) => out.read_integer(),
            Op::Read(Format::Byte) => out.read_byte(),
            Op::Stop => out.stop(Test::Always),
            Op::Call(callee) => self.numbers[callee].into_iter().fold(out, Builder::call),
            Op::If { when, ref then, ref otherwise } => {
                self.skip(when, then);
                self.skip(!when, otherwise)
            }
            Op::Loop { rounds: Rounds::Exactly(count), ref body, .. } => {
                out.begin_repeat(count);
                self.block(body).end()
            }
            Op::Loop { rounds, ref body, .. } => {
                out.begin_loop();
                self.block(body).end_loop(match rounds {
                    Rounds::UntilStop(_) => Test::Always,
                    _ => Test::NonZero(Location::NOTEPAD),
                })
            }
        };
    }

    fn skip(&mut self, when: When, ops: &[Op]) -> &mut Builder {
        if ops.is_empty() {
            return &mut self.out;
        }
        self.out.begin_if(match when {
            When::NonZero => Test::NonZero(Location::NOTEPAD),
            When::Zero => Test::Zero(Location::NOTEPAD),
        });
        self.block(ops).end()
    }

    fn cells(&self, register: Register) -> &'a [Variable] {
        let width = self.code.widths[register.index()] as usize;
        &self.variables[self.places[register.index()]..][..width]
    }
}

fn access_array<'a>(out: &'a mut Builder, cells: &[Variable], access: Access) -> &'a mut Builder {
    match access {
        Access::Load(cell) => out.load(cells[cell as usize]),
        Access::Store(cell) => out.store(cells[cell as usize]),
        Access::Address => out.add(i32::from(b'a') + cells[0].index() as i32),
        Access::LoadAddressed => out.load_indexed(cells),
        Access::SwapFirst => out.swap(cells[0]),
        // The notepad waits in the first cell, and comes back with the last swap.
        Access::Rotate => cells.iter().rev().fold(out.swap(cells[0]), |out, &cell| out.swap(cell)),
    }
}
