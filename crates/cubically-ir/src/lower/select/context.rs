//! What selection knows at a place, and the code that it has written so far.

use std::collections::BTreeMap;
use std::hash::Hash;
use std::mem::replace;

use oddball_cubically::language::Operator;

use super::Settings;
use super::calls::Functions;
use super::routines::Routines;
use crate::lower::Source;
use crate::lower::choices::Choices;
use crate::lower::code::{Code, Op, Operand, Register, Rounds, When};
use crate::lower::ranged::{constant, variable};
use crate::range::Range;
use crate::statements::{ArrayId, Expression, VariableId};

pub(super) struct Context<'a> {
    pub source: &'a Source<'a>,
    pub settings: &'a Settings,
    pub choices: &'a mut Choices,
    pub code: Code,
    /// The variable that location 7 is equal to.
    pub input: Option<VariableId>,
    /// Estimates how often this place is reached.
    pub runs: f64,
    pub arrays: BTreeMap<ArrayId, Register>,
    pub functions: Functions,
    pub routines: Routines,
    /// The block that is being written.
    ops: Vec<Op>,
}

impl<'a> Context<'a> {
    pub(super) fn new(
        source: &'a Source<'a>,
        settings: &'a Settings,
        choices: &'a mut Choices,
        code: Code,
    ) -> Self {
        let (arrays, functions, routines, ops) = Default::default();
        Context {
            source,
            settings,
            choices,
            code,
            input: None,
            runs: 1.0,
            arrays,
            functions,
            routines,
            ops,
        }
    }

    /// One of several methods, shortest first, each with its steps. The slow ones are left out.
    pub(super) fn method<T: Copy>(
        &mut self,
        question: impl Hash,
        about: &Expression,
        methods: &[(T, f64)],
    ) -> T {
        let quickest = methods.iter().map(|method| method.1).fold(f64::INFINITY, f64::min);
        let limit = quickest.max(self.settings.affordable / self.runs);
        let allowed: Vec<T> = methods.iter().filter(|m| m.1 <= limit).map(|m| m.0).collect();
        self.choices.pick((question, allowed.len()), about, &allowed)
    }

    /// The expression as something that arithmetic can read, if it is one.
    pub(super) fn operand(&self, expression: &Expression) -> Option<Operand> {
        let input = self.is_input(expression).then_some(Operand::Input);
        constant(expression).map(Operand::Literal).or(input)
    }

    pub(super) fn is_input(&self, expression: &Expression) -> bool {
        self.input.is_some() && expression.as_variable() == self.input
    }

    pub(super) fn temporary(&mut self) -> Register {
        self.code.add_register(1)
    }

    /// Stores the notepad in a new register.
    pub(super) fn keep(&mut self) -> Register {
        let register = self.temporary();
        self.store(register);
        register
    }

    /// Stores the notepad, which is in `range`, and gives an expression for it.
    pub(super) fn keep_within(&mut self, range: Range) -> Expression {
        variable(self.keep(), range)
    }

    pub(super) fn push(&mut self, op: Op) -> &mut Self {
        self.ops.push(op);
        self
    }

    pub(super) fn load(&mut self, register: Register) -> &mut Self {
        self.push(Op::Load(register))
    }

    pub(super) fn store(&mut self, register: Register) -> &mut Self {
        self.push(Op::Store(register))
    }

    pub(super) fn swap(&mut self, register: Register) -> &mut Self {
        self.push(Op::Swap(register))
    }

    pub(super) fn apply(&mut self, operator: Operator, operand: Operand) -> &mut Self {
        self.push(Op::Apply(operator, operand))
    }

    pub(super) fn literal(&mut self, operator: Operator, number: i32) -> &mut Self {
        self.apply(operator, Operand::Literal(number))
    }

    pub(super) fn set(&mut self, number: i32) -> &mut Self {
        self.literal(Operator::Set, number)
    }

    pub(super) fn add(&mut self, number: i32) -> &mut Self {
        if number == 0 { self } else { self.literal(Operator::Add, number) }
    }

    pub(super) fn double(&mut self) -> &mut Self {
        self.apply(Operator::Add, Operand::Notepad)
    }

    pub(super) fn shift_left(&mut self, count: u32) -> &mut Self {
        match count {
            0 => self,
            1 => self.double(),
            _ => self.literal(Operator::ShiftLeft, count as i32),
        }
    }

    /// Makes the notepad 1 if it is 0, and otherwise 0.
    pub(super) fn not(&mut self) -> &mut Self {
        self.literal(Operator::Equal, 0)
    }

    /// Adds a number to a register.
    pub(super) fn increase(&mut self, register: Register, number: i32) -> &mut Self {
        self.load(register).add(number).store(register)
    }

    /// Shifts the top bit out of the first register, and runs `then` if it was 1. That register's
    /// value goes to the back of the ring.
    pub(super) fn if_top_bit(
        &mut self,
        ring: &[Register],
        then: impl FnOnce(&mut Self),
    ) -> &mut Self {
        ring.iter().rev().fold(self.load(ring[0]).double(), |cx, &register| cx.swap(register));
        self.literal(Operator::Less, 0).when(When::NonZero, then)
    }

    /// The ops that `write` writes, apart from the rest.
    pub(super) fn nested(&mut self, write: impl FnOnce(&mut Self)) -> Vec<Op> {
        let (outer, input) = (std::mem::take(&mut self.ops), self.input);
        write(self);
        self.input = input;
        replace(&mut self.ops, outer)
    }

    pub(super) fn when(&mut self, when: When, then: impl FnOnce(&mut Self)) -> &mut Self {
        let then = self.nested(then);
        self.push(Op::If { when, then, otherwise: Vec::new() })
    }

    pub(super) fn looped(&mut self, rounds: Rounds, body: impl FnOnce(&mut Self)) -> &mut Self {
        let runs = self.runs;
        self.runs *= rounds.estimate().max(1.0);
        let body = self.nested(body);
        self.runs = runs;
        if rounds == Rounds::Exactly(1) {
            self.ops.extend(body);
            return self;
        }
        self.code.loops += 1;
        self.push(Op::Loop { number: self.code.loops - 1, rounds, body })
    }

    pub(super) fn repeat(&mut self, count: u32, body: impl FnOnce(&mut Self)) -> &mut Self {
        self.looped(Rounds::Exactly(count), body)
    }

    /// Runs `body` as many times as the notepad says, which is in `range` and not negative. It
    /// leaves the notepad at 0.
    pub(super) fn count(&mut self, range: Range, body: impl FnOnce(&mut Self)) -> &mut Self {
        let count_down = |cx: &mut Self| {
            cx.looped(Rounds::UntilZero(range.high.max(1).into()), |cx| {
                let left = cx.keep();
                body(cx);
                cx.load(left).add(-1);
            });
        };
        if range.low > 0 {
            count_down(self);
            return self;
        }
        self.when(When::NonZero, count_down)
    }

    /// Gives the number of a new function.
    pub(super) fn declare(&mut self) -> usize {
        self.code.bodies.push(Vec::new());
        self.code.bodies.len() - 1
    }

    /// Writes the body of a function that is called about `runs` times.
    pub(super) fn define(&mut self, function: usize, runs: f64, body: impl FnOnce(&mut Self)) {
        let runs = replace(&mut self.runs, runs.max(1.0));
        self.code.bodies[function] = self.nested(body);
        self.runs = runs;
    }
}
