//! Statements to instructions for the interpreter's register machine.

use rustc_hash::FxHashMap;

use super::{Request, UNASSIGNED};
use crate::range::Range;
use crate::statements::{
    ArrayId, Binary, Block, Expression, ExpressionKind, FunctionId, Label, Program, Span,
    Statement, StatementKind, TableId, Unary,
};

/// The variables come first, and then constants and temporaries.
pub(super) type Register = u32;
/// The place of an instruction.
type Address = u32;

/// Where an instruction assigns a register, that is its first.
#[derive(Clone, Copy, Debug)]
pub(super) enum Instruction {
    Move(Register, Register),
    Unary(Unary, Register, Register),
    Binary(Binary, Register, Register, Register),
    Cell(Register, ArrayId, Register),
    Entry(Register, TableId, Register),
    Store(ArrayId, Register, Register),
    Jump(Address),
    /// Jumps if the register has this truth.
    JumpIf(bool, Register, Address),
    Advance(Register, i32),
    Assert(Register),
    Check(Register, Range),
    /// Pushes an argument or a result.
    Pass(Register),
    /// Pops an argument or a result.
    Take(Register),
    Call(FunctionId),
    Return(FunctionId),
    Exit,
    PrintNumber(Register),
    PrintByte(Register),
    PrintText(u32),
    /// Reads the items of a request.
    Open(u32),
    /// Takes the next of them, or jumps.
    Next(Register, Address),
    ReadNumber(Register),
    ReadByte(Register),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Routine {
    pub(super) start: usize,
    /// The registers that each call has to itself.
    pub(super) locals: Vec<Register>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Code {
    pub(super) instructions: Vec<Instruction>,
    /// One for each instruction.
    pub(super) spans: Vec<Span>,
    /// As they are at the start.
    pub(super) registers: Vec<i64>,
    pub(super) arrays: usize,
    pub(super) tables: Vec<Vec<i32>>,
    pub(super) texts: Vec<Vec<u8>>,
    pub(super) requests: Vec<Request>,
    pub(super) routines: Vec<Routine>,
}

pub(super) fn compile(program: &Program, checks_ranges: bool) -> Code {
    let mut code = Code {
        registers: vec![UNASSIGNED; program.variables.len()],
        arrays: program.arrays.len(),
        tables: program.tables.iter().map(|table| table.entries.clone()).collect(),
        routines: vec![Routine::default(); program.functions.len()],
        ..Code::default()
    };
    for (register, variable) in (0..).zip(&program.variables) {
        if let Some(owner) = variable.owner {
            code.routines[owner.index()].locals.push(register);
        }
    }
    let mut compiler = Compiler {
        program,
        checks_ranges,
        code,
        constants: FxHashMap::default(),
        jumps: FxHashMap::default(),
        function: None,
        span: Span::default(),
    };
    compiler.block(&program.main);
    compiler.emit(Instruction::Exit);
    for (id, function) in (0..).map(FunctionId).zip(&program.functions) {
        (compiler.function, compiler.span) = (Some(id), function.span);
        compiler.code.routines[id.index()].start = compiler.code.instructions.len();
        function.parameters.iter().rev().for_each(|p| _ = compiler.emit(Instruction::Take(p.0)));
        compiler.block(&function.body);
        compiler.emit(Instruction::Return(id));
    }
    compiler.code
}

struct Compiler<'a> {
    program: &'a Program,
    checks_ranges: bool,
    code: Code,
    constants: FxHashMap<i32, Register>,
    /// The jumps that wait for an address, by their label and whether they leave it.
    jumps: FxHashMap<(Label, bool), Vec<Address>>,
    function: Option<FunctionId>,
    span: Span,
}

impl Compiler<'_> {
    fn here(&self) -> Address {
        self.code.instructions.len() as Address
    }

    fn emit(&mut self, instruction: Instruction) -> Address {
        self.code.instructions.push(instruction);
        self.code.spans.push(self.span);
        self.here() - 1
    }

    /// Makes an earlier jump come here.
    fn land(&mut self, jump: Address) {
        let here = self.here();
        match &mut self.code.instructions[jump as usize] {
            Instruction::Jump(to) | Instruction::JumpIf(.., to) | Instruction::Next(_, to) => {
                *to = here;
            }
            _ => unreachable!("only a jump waits for an address"),
        }
    }

    fn land_all(&mut self, label: Label, leaves: bool) {
        self.jumps.remove(&(label, leaves)).into_iter().flatten().for_each(|jump| self.land(jump));
    }

    fn register(&mut self, value: i64) -> Register {
        self.code.registers.push(value);
        self.code.registers.len() as Register - 1
    }

    /// A register with a copy of a value, which outlasts a call.
    fn local(&mut self, value: &Expression) -> Register {
        let register = self.register(UNASSIGNED);
        if let Some(function) = self.function {
            self.code.routines[function.index()].locals.push(register);
        }
        self.value(value, Some(register))
    }

    fn check(&mut self, register: Register, range: Range) {
        if self.checks_ranges {
            self.emit(Instruction::Check(register, range));
        }
    }

    fn open(&mut self, request: Request) {
        self.emit(Instruction::Open(self.code.requests.len() as u32));
        self.code.requests.push(request);
    }

    fn block(&mut self, block: &Block) {
        block.iter().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, statement: &Statement) {
        self.span = statement.span;
        match &statement.kind {
            StatementKind::Assign(variable, value) => _ = self.value(value, Some(variable.0)),
            StatementKind::Store { array, index, value } => {
                let (index, value) = (self.value(index, None), self.value(value, None));
                if let Some(capacity) = self.program[*array].capacity {
                    self.check(index, Range::clamped(0, i64::from(capacity) - 1));
                }
                self.check(value, self.program[*array].values);
                self.emit(Instruction::Store(*array, index, value));
            }
            StatementKind::If { condition, then, otherwise } => {
                let mut skip = self.unless(condition);
                self.block(then);
                if !otherwise.is_empty() {
                    let over = self.emit(Instruction::Jump(0));
                    self.land(std::mem::replace(&mut skip, over));
                    self.block(otherwise);
                }
                self.land(skip);
            }
            StatementKind::While { label, condition, body } => {
                let (top, exit) = (self.here(), self.unless(condition));
                self.repeat(*label, body, None, top, exit);
            }
            StatementKind::For { label, variable, start, stop, step, body } => {
                let (counter, stop) = (variable.0, self.local(stop));
                self.value(start, Some(counter));
                let before = if *step > 0 { Binary::Less } else { Binary::Greater };
                let test = self.register(UNASSIGNED);
                let top = self.emit(Instruction::Binary(before, test, counter, stop));
                let exit = self.emit(Instruction::JumpIf(false, test, 0));
                self.repeat(*label, body, Some(Instruction::Advance(counter, *step)), top, exit);
            }
            StatementKind::ForInput { label, variable, items, body } => {
                self.open(Request::Items(*label, *variable, *items));
                let top = self.emit(Instruction::Next(variable.0, 0));
                self.repeat(*label, body, None, top, top);
            }
            StatementKind::ForLines { label, body } => {
                let (top, unused) = (self.here(), self.register(UNASSIGNED));
                self.open(Request::More(*label));
                let exit = self.emit(Instruction::Next(unused, 0));
                self.repeat(*label, body, None, top, exit);
            }
            StatementKind::Labelled { label, body } => {
                self.block(body);
                self.land_all(*label, true);
            }
            StatementKind::Break(label) | StatementKind::Continue(label) => {
                let leaves = matches!(statement.kind, StatementKind::Break(_));
                let jump = self.emit(Instruction::Jump(0));
                self.jumps.entry((*label, leaves)).or_default().push(jump);
            }
            StatementKind::Assert(condition) => self.with(condition, Instruction::Assert),
            StatementKind::Exit => _ = self.emit(Instruction::Exit),
            StatementKind::Call { function, arguments, results } => {
                arguments.iter().for_each(|argument| self.with(argument, Instruction::Pass));
                self.emit(Instruction::Call(*function));
                results.iter().rev().for_each(|result| _ = self.emit(Instruction::Take(result.0)));
            }
            StatementKind::Return(results) => {
                results.iter().for_each(|result| self.with(result, Instruction::Pass));
                self.emit(self.function.map_or(Instruction::Exit, Instruction::Return));
            }
            StatementKind::PrintNumber(value) => self.with(value, Instruction::PrintNumber),
            StatementKind::PrintByte(value) => self.with(value, Instruction::PrintByte),
            StatementKind::PrintText(text) => {
                self.emit(Instruction::PrintText(self.code.texts.len() as u32));
                self.code.texts.push(text.clone());
            }
            StatementKind::ReadLine(variables) => {
                self.open(Request::Line(variables.clone()));
                for variable in variables {
                    self.emit(Instruction::Next(variable.0, self.here() + 1));
                }
            }
            StatementKind::ReadNumber(variable, range) => {
                self.emit(Instruction::ReadNumber(variable.0));
                self.check(variable.0, *range);
            }
            StatementKind::ReadByte(variable, range) => {
                self.emit(Instruction::ReadByte(variable.0));
                self.check(variable.0, *range);
            }
        }
    }

    /// The rest of a loop whose test starts at `top`, and leaves by the jump `exit`.
    fn repeat(
        &mut self,
        label: Label,
        body: &Block,
        advance: Option<Instruction>,
        top: Address,
        exit: Address,
    ) {
        self.block(body);
        self.land_all(label, false);
        for instruction in advance.into_iter().chain([Instruction::Jump(top)]) {
            self.emit(instruction);
        }
        self.land(exit);
        self.land_all(label, true);
    }

    fn with(&mut self, value: &Expression, instruction: fn(Register) -> Instruction) {
        let register = self.value(value, None);
        self.emit(instruction(register));
    }

    /// A jump that is taken unless the condition holds.
    fn unless(&mut self, condition: &Expression) -> Address {
        let condition = self.value(condition, None);
        self.emit(Instruction::JumpIf(false, condition, 0))
    }

    /// Evaluates an expression, into `wanted` if that is given, and says where the value is.
    fn value(&mut self, expression: &Expression, wanted: Option<Register>) -> Register {
        let place = match expression.kind {
            ExpressionKind::Variable(variable) => Some(variable.0),
            ExpressionKind::Constant(value) => {
                let known = self.constants.get(&value).copied();
                let register = known.unwrap_or_else(|| self.register(value.into()));
                self.constants.insert(value, register);
                Some(register)
            }
            _ => None,
        };
        let to = wanted.or(place).unwrap_or_else(|| self.register(UNASSIGNED));
        let last = match &expression.kind {
            ExpressionKind::Variable(_) | ExpressionKind::Constant(_) => {
                place.filter(|_| wanted.is_some()).map(|from| Instruction::Move(to, from))
            }
            ExpressionKind::Unary(operator, x) => {
                Some(Instruction::Unary(*operator, to, self.value(x, None)))
            }
            ExpressionKind::Binary(operator @ (Binary::And | Binary::Or), a, b) => {
                let either = self.register(UNASSIGNED);
                self.value(a, Some(either));
                let skip = self.emit(Instruction::JumpIf(*operator == Binary::Or, either, 0));
                self.value(b, Some(either));
                self.land(skip);
                Some(Instruction::Binary(*operator, to, either, either))
            }
            ExpressionKind::Binary(operator, a, b) => {
                Some(Instruction::Binary(*operator, to, self.value(a, None), self.value(b, None)))
            }
            ExpressionKind::Select(condition, then, otherwise) => {
                let skip = self.unless(condition);
                self.value(then, Some(to));
                let over = self.emit(Instruction::Jump(0));
                self.land(skip);
                self.value(otherwise, Some(to));
                self.land(over);
                None
            }
            ExpressionKind::Cell(array, i) => {
                Some(Instruction::Cell(to, *array, self.value(i, None)))
            }
            ExpressionKind::Entry(table, i) => {
                Some(Instruction::Entry(to, *table, self.value(i, None)))
            }
        };
        if let Some(last) = last {
            self.emit(last);
        }
        self.check(to, expression.range);
        to
    }
}
