//! [`Operator::apply`] in machine code.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I32;
use cranelift_codegen::ir::{InstBuilder, Value};
use oddball_cubically::backend::{NOTEPAD, Register};
use oddball_cubically::language::Operator;

use super::emitter::{Emitter, Field};
use super::locations::Registers;

const RESULT: Field = Field::register(NOTEPAD);

pub(super) struct Call {
    pub(super) operator: Operator,
    pub(super) operand: Register,
    pub(super) site: u32,
    /// Under a guard, whether the call will be undone.
    pub(super) guard: Option<Value>,
}

impl Call {
    pub(super) fn emit(&self, code: &mut Emitter<'_>, registers: &Registers<'_>) {
        let (left, right) = (code.get(RESULT), registers.get(code, self.operand));
        let compare = |code: &mut Emitter<'_>, condition| {
            let holds = code.ins().icmp(condition, left, right);
            code.ins().uextend(I32, holds)
        };
        let result = match self.operator {
            Operator::Add => code.ins().iadd(left, right),
            Operator::Subtract => code.ins().isub(left, right),
            Operator::Multiply => match registers.constant(self.operand) {
                // One addition with a shift takes a third as long, and Cranelift does not see that.
                Some(factor @ (3 | 5 | 9)) => {
                    let bits = code.int(factor.ilog2() as i32);
                    let shifted = code.ins().ishl(left, bits);
                    code.ins().iadd(left, shifted)
                }
                _ => code.ins().imul(left, right),
            },
            Operator::Equal => compare(code, IntCC::Equal),
            Operator::Less => compare(code, IntCC::SignedLessThan),
            Operator::Greater => compare(code, IntCC::SignedGreaterThan),
            Operator::Or => code.ins().bor(left, right),
            Operator::Xor => code.ins().bxor(left, right),
            Operator::And => code.ins().band(left, right),
            Operator::ShiftLeft => code.ins().ishl(left, right),
            Operator::ShiftRight => code.ins().sshr(left, right),
            Operator::Set => right,
            Operator::Divide | Operator::Remainder => {
                return self.divide(code, left, right, registers.constant(self.operand));
            }
            Operator::Power => unreachable!("`^` is an action"),
        };
        code.set(RESULT, result);
    }

    /// The processor traps on a divisor of 0, and may on −1, so neither gets that far.
    fn divide(&self, code: &mut Emitter<'_>, left: Value, right: Value, constant: Option<i32>) {
        let usual = |code: &mut Emitter<'_>| {
            let result = match self.operator {
                Operator::Divide => code.ins().sdiv(left, right),
                _ => code.ins().srem(left, right),
            };
            code.set(RESULT, result);
        };
        match constant {
            Some(0) => {}
            Some(1..) => usual(code),
            _ => {
                let above = code.plus(right, 1);
                let is_special = code.compare(IntCC::UnsignedLessThanOrEqual, above, 1);
                code.if_rare(is_special, |code| self.divide_specially(code, left, right), usual);
            }
        }
    }

    /// By 0, which leaves the notepad, or by −1.
    fn divide_specially(&self, code: &mut Emitter<'_>, left: Value, right: Value) {
        let by_minus_one = match self.operator {
            Operator::Divide => code.ins().ineg(left),
            _ => code.int(0),
        };
        let result = code.ins().select(right, by_minus_one, left);
        code.set(RESULT, result);

        let zero = code.int(0);
        let is_least = code.compare(IntCC::Equal, left, i32::MIN);
        let overflows = code.ins().select(is_least, right, zero);
        let counts = self.guard.map_or(overflows, |undo| code.ins().select(undo, zero, overflows));
        code.if_rare(counts, |code| code.note(Field::OVERFLOW, self.site), |_| {});
    }
}
