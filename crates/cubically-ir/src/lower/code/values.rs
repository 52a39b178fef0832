//! What is known of memory at one place: which parts are equal, constant or not 0.

use oddball_cubically::language::Operator;

use super::{Operand, Register, When};

/// The registers that are remembered. More cannot be live, and the bound keeps the time linear.
const REMEMBERED: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Value {
    Constant(i32),
    /// Parts of memory with the same number are equal.
    Unknown {
        number: u32,
        is_non_zero: bool,
    },
}

impl Value {
    /// The test that it is known to pass.
    pub(super) fn passes(self) -> Option<When> {
        match self {
            Value::Constant(0) => Some(When::Zero),
            Value::Constant(_) | Value::Unknown { is_non_zero: true, .. } => Some(When::NonZero),
            Value::Unknown { .. } => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Values {
    pub notepad: Value,
    pub input: Value,
    /// Oldest first.
    registers: Vec<(Register, Value)>,
    /// How many unknown values have been numbered.
    numbered: u32,
}

impl Values {
    /// Memory as a program finds it. The registers' zeros are added as they are needed.
    pub(super) fn initial() -> Values {
        Values { notepad: Value::Constant(0), input: Value::Constant(-1), ..Values::unknown() }
    }

    pub(super) fn unknown() -> Values {
        let [notepad, input] = [0, 1].map(|number| Value::Unknown { number, is_non_zero: false });
        Values { notepad, input, registers: Vec::new(), numbered: 2 }
    }

    /// A value that is not known to equal any other.
    pub(super) fn fresh(&mut self, is_non_zero: bool) -> Value {
        self.numbered += 1;
        Value::Unknown { number: self.numbered - 1, is_non_zero }
    }

    pub(super) fn get(&self, register: Register) -> Option<Value> {
        self.registers.iter().find(|entry| entry.0 == register).map(|entry| entry.1)
    }

    /// Whether the register is known to equal the notepad.
    pub(super) fn is_loaded(&self, register: Register) -> bool {
        self.get(register) == Some(self.notepad)
    }

    pub(super) fn set(&mut self, register: Register, value: Value) {
        self.forget(|other| other == register);
        if self.registers.len() == REMEMBERED {
            self.registers.remove(0);
        }
        self.registers.push((register, value));
    }

    pub(super) fn forget(&mut self, which: impl Fn(Register) -> bool) {
        self.registers.retain(|entry| !which(entry.0));
    }

    pub(super) fn load(&mut self, register: Register) {
        self.notepad = self.get(register).unwrap_or_else(|| self.fresh(false));
        self.set(register, self.notepad);
    }

    /// The notepad after an operation.
    pub(super) fn result(&mut self, operator: Operator, operand: Operand) -> Value {
        let operand = match operand {
            Operand::Literal(number) => Value::Constant(number),
            Operand::Notepad => self.notepad,
            Operand::Input => self.input,
        };
        match (self.notepad, operand) {
            _ if operator == Operator::Set => operand,
            (Value::Constant(a), Value::Constant(b)) => Value::Constant(operator.apply(a, b)),
            _ => self.fresh(false),
        }
    }

    /// What is known if the notepad passes a test, unless it cannot.
    pub(super) fn given(mut self, when: When) -> Option<Values> {
        let tested = self.notepad;
        let Value::Unknown { number, is_non_zero: false } = tested else {
            return (tested.passes() == Some(when)).then_some(self);
        };
        let better = match when {
            When::Zero => Value::Constant(0),
            When::NonZero => Value::Unknown { number, is_non_zero: true },
        };
        let registers = self.registers.iter_mut().map(|entry| &mut entry.1);
        for value in registers.chain([&mut self.notepad, &mut self.input]) {
            if *value == tested {
                *value = better;
            }
        }
        Some(self)
    }

    /// What both know. Values are numbered in order, so a meet that loses nothing changes nothing.
    pub(super) fn meet(&self, other: &Values) -> Values {
        let mut pairs = Vec::new();
        let mut meet = |a: Value, b: Value| {
            if a == b && matches!(a, Value::Constant(_)) {
                return a;
            }
            let number = pairs.iter().position(|&pair| pair == (a, b)).unwrap_or_else(|| {
                pairs.push((a, b));
                pairs.len() - 1
            });
            let is_non_zero = [a, b].map(Value::passes) == [Some(When::NonZero); 2];
            Value::Unknown { number: number as u32, is_non_zero }
        };
        let (notepad, input) = (meet(self.notepad, other.notepad), meet(self.input, other.input));
        let registers = self.registers.iter();
        let registers = registers.filter_map(|&(r, a)| Some((r, meet(a, other.get(r)?)))).collect();
        Values { notepad, input, registers, numbered: pairs.len() as u32 }
    }
}
