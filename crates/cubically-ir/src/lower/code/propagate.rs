//! Constant and copy propagation: removes the loads, stores and tests whose outcome is known.

use oddball_cubically::language::Operator;

use super::values::{Value, Values};
use super::{Access, Code, Op, Operand, Register, Rounds, When};

/// A register that relies on its first 0 is live from the start, so only so many early ones may.
const MOST_FIRST_ZEROS: usize = 32;

/// With `first_zeros` it also uses the 0 that a register holds until it is first named.
pub(super) fn propagate(code: &mut Code, first_zeros: bool) {
    let mut pass = Pass {
        footprints: code.footprints(),
        heads: vec![None; code.loops],
        is_changed: true,
        rewrites: false,
    };
    let mut zeros = match first_zeros && !code.is_fragment {
        true => code.first_named(&pass.footprints),
        false => Vec::new(),
    };
    let mut seen = 0;
    zeros.retain(|registers| {
        seen += registers.len();
        seen - registers.len() < MOST_FIRST_ZEROS
    });
    while !pass.rewrites {
        pass.rewrites = !std::mem::take(&mut pass.is_changed);
        for (number, body) in code.bodies.iter_mut().enumerate() {
            match number == 0 && !code.is_fragment {
                true => pass.block(body, Some(Values::initial()), &zeros),
                false => pass.block(body, Some(Values::unknown()), &[]),
            };
        }
    }
}

/// `None` stands for a place that no run reaches.
fn meet(a: Option<Values>, b: Option<Values>) -> Option<Values> {
    match (a, b) {
        (Some(a), Some(b)) => Some(a.meet(&b)),
        (a, b) => a.or(b),
    }
}

/// Whole passes repeat until no loop's head changes, and one more then rewrites.
struct Pass {
    footprints: Vec<Vec<Register>>,
    heads: Vec<Option<Values>>,
    is_changed: bool,
    rewrites: bool,
}

impl Pass {
    fn block(
        &mut self,
        ops: &mut Vec<Op>,
        mut known: Option<Values>,
        zeros: &[Vec<Register>],
    ) -> Option<Values> {
        let mut kept = Vec::with_capacity(if self.rewrites { ops.len() } else { 0 });
        for at in 0..ops.len() {
            let Some(mut before) = known else { break };
            for &register in zeros.get(at).into_iter().flatten() {
                before.set(register, Value::Constant(0));
            }
            if self.rewrites {
                swap_round_update(&mut ops[at..], &before);
                let op = std::mem::replace(&mut ops[at], Op::Stop);
                known = self.rewrite(op, before, &mut kept);
            } else {
                known = self.step(&mut ops[at], before);
            }
        }
        if self.rewrites {
            *ops = kept;
        }
        known
    }

    /// Appends the shortest equivalent of `op`, and returns what is known after it.
    fn rewrite(&mut self, mut op: Op, before: Values, kept: &mut Vec<Op>) -> Option<Values> {
        let (notepad, input) = (before.notepad, before.input);
        match op {
            Op::Load(r) | Op::Store(r) | Op::Swap(r) if before.is_loaded(r) => {}
            Op::Apply(Operator::Set, Operand::Literal(n)) if notepad == Value::Constant(n) => {}
            Op::Apply(Operator::Set, Operand::Input) if notepad == input => {}
            Op::SetNonZero if notepad.passes() == Some(When::NonZero) => {}
            Op::Load(register) => kept.push(match before.get(register) {
                // These cost no more than a load, and may leave the store dead.
                Some(Value::Constant(n @ 0..=1)) => Op::Apply(Operator::Set, Operand::Literal(n)),
                Some(value @ Value::Unknown { .. }) if value == input => {
                    Op::Apply(Operator::Set, Operand::Input)
                }
                _ => op.clone(),
            }),
            Op::Print(format, Operand::Input) if notepad == input => {
                kept.push(Op::Print(format, Operand::Notepad));
            }
            Op::If { .. } | Op::Loop { .. } => return self.rewrite_nested(op, before, kept),
            _ => kept.push(op.clone()),
        }
        self.step(&mut op, before)
    }

    fn rewrite_nested(&mut self, mut op: Op, before: Values, kept: &mut Vec<Op>) -> Option<Values> {
        let after = self.step(&mut op, before.clone());
        let mut sunk = None;
        match &mut op {
            Op::If { when, then, otherwise } => {
                if let Some(passed) = before.notepad.passes() {
                    kept.append(if passed == *when { then } else { otherwise });
                    return after;
                }
                // A store that would change nothing on the other path can serve both.
                if let (Some(&Op::Store(register)), []) = (then.last(), &otherwise[..])
                    && before.given(!*when).is_some_and(|skipped| skipped.is_loaded(register))
                {
                    sunk = then.pop();
                }
            }
            // A load that only the first round needs goes before the loop.
            Op::Loop { body, .. } => {
                if let [Op::Load(first), .., Op::Store(last)] = body[..]
                    && first == last
                {
                    kept.push(body.remove(0));
                }
            }
            _ => {}
        }
        kept.push(op);
        kept.extend(sunk);
        after
    }

    fn step(&mut self, op: &mut Op, mut known: Values) -> Option<Values> {
        match *op {
            Op::Load(register) => known.load(register),
            Op::Store(register) => known.set(register, known.notepad),
            Op::Swap(register) => {
                let stored = known.notepad;
                known.load(register);
                known.set(register, stored);
            }
            Op::Undefine(register) => known.forget(|other| other == register),
            Op::Array(_, Access::Store(_) | Access::Rotate) | Op::Assume(_) | Op::Print(..) => {}
            // Bytes up to 45 come straight from the cube. To keep the notepad round others costs
            // more than a load.
            Op::Text(ref text) if text.iter().all(|&byte| byte <= 45) => {}
            Op::Text(_) | Op::Array(..) | Op::LoadOuter(_) => known.notepad = known.fresh(false),
            Op::Apply(operator, operand) => known.notepad = known.result(operator, operand),
            Op::SetNonZero => known.notepad = known.fresh(true),
            Op::Read(_) => known.input = known.fresh(false),
            Op::Call(callee) => {
                known.forget(|register| self.footprints[callee].binary_search(&register).is_ok());
                (known.notepad, known.input) = (known.fresh(false), known.fresh(false));
            }
            Op::Stop => return None,
            Op::If { when, ref mut then, ref mut otherwise } => {
                let taken = self.block(then, known.clone().given(when), &[]);
                return meet(taken, self.block(otherwise, known.given(!when), &[]));
            }
            Op::Loop { number, rounds, ref mut body } => {
                let head = self.heads[number].as_ref().unwrap_or(&known).meet(&known);
                let end = self.block(body, Some(head.clone()), &[]);
                let (again, after) = match rounds {
                    Rounds::Exactly(_) => (end.clone(), end),
                    Rounds::UntilStop(_) => (end, None),
                    Rounds::UntilZero(_) => (
                        end.clone().and_then(|end| end.given(When::NonZero)),
                        end.and_then(|end| end.given(When::Zero)),
                    ),
                };
                let next = again.map_or_else(|| head.clone(), |again| head.meet(&again));
                self.is_changed |= next != head;
                self.heads[number] = Some(next);
                return after;
            }
        }
        Some(known)
    }
}

/// Turns `←a+1→a←b` into `↔a+1↔a` if the notepad already equals `b`.
fn swap_round_update(ops: &mut [Op], before: &Values) {
    let Op::Load(updated) = ops[0] else { return };
    let end = 1 + ops[1..].iter().take_while(|op| op.is_arithmetic()).count();
    if let [Op::Store(stored), Op::Load(reloaded), ..] = ops[end..]
        && stored == updated
        && reloaded != updated
        && before.is_loaded(reloaded)
    {
        // The load that follows is then seen to be needless.
        (ops[0], ops[end]) = (Op::Swap(updated), Op::Swap(updated));
    }
}
