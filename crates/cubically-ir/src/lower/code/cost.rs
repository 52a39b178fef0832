//! Estimates what accumulator code will cost once its literals have been compiled.

use oddball_cubically::language::Operator;

use super::{Access, Code, Op, Operand, Rounds};
use crate::lower::literals::{LARGEST_SUM, factors, left_by};

/// The turns that bring a number to a face, on average.
const TURN_BYTES: f64 = 1.5;
/// 0 and 1 need no face of their own: a face starts at 0, and location 8 is 1 after any turn.
const SMALL_TURN_BYTES: f64 = 0.25;
/// Up to here the code generator adds by a repeat such as `[+5]22`.
const REPEATED_ADDITION: u32 = 300_000;
/// Beyond that it adds by the notepad's wrapping, at these costs.
const WRAPPED_ADDITION: Cost = Cost { bytes: 55.0, steps: 700.0, written_out: 700.0 };
/// A factor that is no product of face sums.
const WRAPPED_FACTOR: Cost = Cost { bytes: 27.0, steps: 100.0, written_out: 100.0 };
/// The text golfer's usual rate.
const BYTES_PER_LETTER: f64 = 4.0;
/// A guess at how often a recursive function is called.
const RECURSIVE_CALLS: f64 = 1000.0;

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::lower) struct Cost {
    pub bytes: f64,
    /// On the slowest input.
    pub steps: f64,
    /// The commands once repeats are written out, as the C interpreter does.
    pub written_out: f64,
}

impl Cost {
    pub(in crate::lower) fn of(code: &Code) -> Cost {
        let bodies = code.bodies.len();
        let mut meter = Meter { code, costs: vec![None; bodies], recurses: vec![false; bodies] };
        let main = meter.body(0);
        let functions = meter.costs[1..].iter().flatten();
        functions.fold(main, |all, f| all.plus(Cost { bytes: f.bytes + 2.0, steps: 0.0, ..*f }))
    }

    fn command(bytes: f64) -> Cost {
        Cost { bytes, steps: 1.0, written_out: 1.0 }
    }

    fn plus(self, other: Cost) -> Cost {
        Cost {
            bytes: self.bytes + other.bytes,
            steps: self.steps + other.steps,
            written_out: self.written_out + other.written_out,
        }
    }
}

/// The steps that adding this number takes.
pub(in crate::lower) fn literal_steps(number: i32) -> f64 {
    addition(number).steps
}

fn addition(number: i32) -> Cost {
    let size = number.unsigned_abs();
    let faces = f64::from(size.div_ceil(LARGEST_SUM as u32));
    match size {
        0..=1 => Cost::command(2.0 + SMALL_TURN_BYTES),
        2..=REPEATED_ADDITION => {
            let repeated = 7.0 + faces.log10();
            let bytes = (1.0 + faces * 1.2).min(repeated) + TURN_BYTES;
            Cost { bytes, steps: faces + 1.0, written_out: faces + 1.0 }
        }
        _ => WRAPPED_ADDITION,
    }
}

fn literal(operator: Operator, number: i32) -> Cost {
    use Operator::*;
    let product = |count: usize| Cost::command(1.0 + count as f64 * (1.0 + TURN_BYTES));
    match operator {
        Add | Subtract => addition(number),
        _ if (0..=LARGEST_SUM).contains(&number) => addition(number),
        Multiply if number == -1 => Cost::command(2.0),
        Multiply | Divide => factors(number).map_or(WRAPPED_FACTOR, product),
        Set if number < 0 => addition(number).plus(Cost::command(2.0)),
        // A number that is set can be built by any operators, which takes a few bytes a digit.
        Set => Cost { steps: 8.0, ..Cost::command(2.0 + 2.0 * f64::from(number).abs().log10()) },
        _ => addition(number).plus(Cost::command(2.0)),
    }
}

struct Meter<'a> {
    code: &'a Code,
    /// Of each body that has been reached. It is 0 while the body is being measured.
    costs: Vec<Option<Cost>>,
    recurses: Vec<bool>,
}

impl Meter<'_> {
    fn body(&mut self, number: usize) -> Cost {
        if let Some(cost) = self.costs[number] {
            self.recurses[number] |= cost.steps == 0.0;
            return cost;
        }
        self.costs[number] = Some(Cost::default());
        let mut cost = self.block(&self.code.bodies[number]);
        if self.recurses[number] {
            cost.steps *= RECURSIVE_CALLS;
        }
        *self.costs[number].insert(cost)
    }

    fn block(&mut self, ops: &[Op]) -> Cost {
        let mut cost = ops.iter().fold(Cost::default(), |cost, op| cost.plus(self.op(op)));
        for pair in ops.windows(2) {
            cost.bytes -= match pair {
                [Op::Store(_), Op::Store(_)] => 1.0,
                [first, second] if first.is_swap() && second.is_swap() => 1.0,
                // Printing a letter mostly leaves it in the notepad.
                [Op::Text(text), Op::Apply(Operator::Set, Operand::Literal(byte))]
                    if left_by(text) == Some(*byte) =>
                {
                    literal(Operator::Set, *byte).bytes
                }
                _ => 0.0,
            };
        }
        cost
    }

    fn skip(&mut self, ops: &[Op]) -> Cost {
        let needs_braces = match ops {
            [] => return Cost::default(),
            [Op::Apply(_, Operand::Literal(n))] => n.unsigned_abs() > LARGEST_SUM as u32,
            [Op::If { .. } | Op::Loop { .. } | Op::Text(_)] => true,
            _ => ops.len() > 1 && !ops.iter().all(Op::is_swap),
        };
        self.block(ops).plus(Cost::command(if needs_braces { 3.0 } else { 1.0 }))
    }

    fn op(&mut self, op: &Op) -> Cost {
        Cost::command(match *op {
            Op::Undefine(_) | Op::Assume(_) => return Cost::default(),
            Op::Apply(operator, Operand::Literal(number)) => return literal(operator, number),
            Op::Apply(operator, operand) => {
                let reads_itself =
                    matches!(operator, Operator::Add | Operator::Multiply | Operator::Power);
                if reads_itself == (operand == Operand::Notepad) { 1.0 } else { 2.0 }
            }
            Op::Print(_, Operand::Notepad) | Op::Read(_) | Op::Stop => 1.0,
            Op::Load(_) | Op::Store(_) | Op::Swap(_) | Op::SetNonZero | Op::Print(..) => 2.0,
            Op::Array(_, Access::Address) => return addition(i32::from(b'a')),
            Op::Array(r, Access::Rotate) => 2.0 + f64::from(self.code.widths[r.index()]),
            Op::Array(..) | Op::LoadOuter(_) => 2.0,
            Op::Text(ref text) => {
                let bytes = BYTES_PER_LETTER * text.len() as f64;
                return Cost { bytes, steps: bytes, written_out: bytes };
            }
            Op::Call(callee) => {
                return Cost { steps: self.body(callee).steps + 2.0, ..Cost::command(2.0) };
            }
            Op::If { ref then, ref otherwise, .. } => {
                let (then, otherwise) = (self.skip(then), self.skip(otherwise));
                return Cost { steps: then.steps.max(otherwise.steps), ..then.plus(otherwise) };
            }
            Op::Loop { rounds, ref body, .. } => {
                let body = self.block(body);
                let (brackets, test, copies) = match rounds {
                    Rounds::Exactly(count) => (3.0 + f64::from(count.ilog10()), 0.0, count.into()),
                    Rounds::UntilZero(_) => (3.0, 1.0, 1.0),
                    Rounds::UntilStop(_) => (2.0, 1.0, 1.0),
                };
                return Cost {
                    bytes: body.bytes + brackets,
                    steps: (body.steps + test) * rounds.estimate(),
                    written_out: body.written_out * copies,
                };
            }
        })
    }
}
