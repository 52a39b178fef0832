//! Gives a term its value.

use oddball_cubically_ir::statements::Binary;

use crate::term::{Assignment, Frame, Input, Loop, Over, Slot, Term};

/// Enough for any loop that has a memo to end on an argument within it.
const MEMO_ROUNDS: u32 = 1 << 14;

/// There is no value where Python would raise an exception or leave 32 bits, nor once the rounds
/// have run out.
pub(crate) struct Evaluator<'a> {
    pub(crate) items: &'a [i32],
    /// How many more rounds all loops together may make.
    pub(crate) rounds: u32,
    /// What stands for [`Term::Body`].
    pub(crate) body: Option<&'a Term>,
    /// Where the frames at [`Term::Body`] are noted, if anywhere.
    pub(crate) trace: Option<&'a mut Vec<Frame>>,
    /// How many operators have been applied.
    pub(crate) work: u64,
}

impl Term {
    /// Its value within so many rounds. The operators that it applies are added to `work`.
    pub(crate) fn value(&self, input: &Input, rounds: u32, work: &mut u64) -> Option<i32> {
        let mut evaluator = Evaluator::new(&input.items, rounds);
        let value = evaluator.value(self, &input.frame);
        *work += evaluator.work;
        value
    }
}

impl<'a> Evaluator<'a> {
    pub(crate) fn new(items: &'a [i32], rounds: u32) -> Evaluator<'a> {
        Evaluator { items, rounds, body: None, trace: None, work: 1 }
    }

    /// Leaves, which are half of all terms, need no call.
    #[inline]
    fn value(&mut self, term: &Term, frame: &Frame) -> Option<i32> {
        match term {
            Term::Constant(value) => Some(*value),
            Term::Variable(slot) => Some(frame[slot.index()]),
            _ => self.compound(term, frame),
        }
    }

    fn compound(&mut self, term: &Term, frame: &Frame) -> Option<i32> {
        self.work += 1;
        match term {
            Term::Constant(_) | Term::Variable(_) => self.value(term, frame),
            Term::Unary(operator, operand) => operator.apply(self.value(operand, frame)?),
            Term::Binary(operator, operands) => {
                match (operator, self.value(&operands[0], frame)?) {
                    (Binary::And, 0) => Some(0),
                    (Binary::Or, left) if left != 0 => Some(1),
                    (_, left) => operator.apply(left, self.value(&operands[1], frame)?),
                }
            }
            Term::Select(operands) => {
                let holds = self.value(&operands[0], frame)? != 0;
                self.value(&operands[if holds { 1 } else { 2 }], frame)
            }
            Term::Call(function, arguments) => {
                let mut inner = Frame::default();
                for (value, argument) in inner.iter_mut().zip(arguments) {
                    *value = self.value(argument, frame)?;
                }
                self.call(function, inner)
            }
            Term::Body => {
                self.trace.iter_mut().for_each(|trace| trace.push(*frame));
                self.value(self.body?, frame)
            }
        }
    }

    pub(crate) fn call(&mut self, function: &Loop, frame: Frame) -> Option<i32> {
        match usize::try_from(frame[0]).ok().and_then(|argument| function.memo.get(argument)) {
            // Filling the memo counts as no work, which must not depend on what has run before.
            Some(cell) => {
                *cell.get_or_init(|| Evaluator::new(&[], MEMO_ROUNDS).run(function, frame))
            }
            None => self.run(function, frame),
        }
    }

    fn run(&mut self, function: &Loop, mut frame: Frame) -> Option<i32> {
        self.assign(&function.start, &mut frame)?;
        let round = |evaluator: &mut Self, frame: &mut Frame| {
            evaluator.rounds = evaluator.rounds.checked_sub(1)?;
            evaluator.assign(&function.step, frame)
        };
        match &function.over {
            Over::Range(start, stop) => {
                let range = self.value(start, &frame)?..self.value(stop, &frame)?;
                (range.len() <= self.rounds as usize).then_some(())?;
                for item in range {
                    frame[Slot::ITEM.index()] = item;
                    round(self, &mut frame)?;
                }
            }
            Over::Items => {
                for &item in self.items {
                    frame[Slot::ITEM.index()] = item;
                    round(self, &mut frame)?;
                }
            }
            Over::Nothing => {}
            Over::While(condition) => {
                while self.value(condition, &frame)? != 0 {
                    round(self, &mut frame)?;
                }
            }
        }
        self.value(&function.result, &frame)
    }

    fn assign(&mut self, assignments: &[Assignment], frame: &mut Frame) -> Option<()> {
        self.work += assignments.len() as u64;
        for (slot, value) in assignments {
            frame[slot.index()] = self.value(value, frame)?;
        }
        Some(())
    }
}
