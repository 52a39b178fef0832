//! Rewrites of neighbouring ops.

use oddball_cubically::language::Operator::{self, Add, Divide, Equal, Greater, Less, Set};

use super::Operand::{Literal, Notepad};
use super::{Op, Rounds, When};

pub(super) fn simplify(ops: &mut Vec<Op>) {
    for mut op in std::mem::replace(ops, Vec::with_capacity(ops.len())) {
        op.blocks_mut().for_each(simplify);
        push(ops, op);
    }
}

fn push(ops: &mut Vec<Op>, op: Op) {
    let merged = match (ops.last(), &op) {
        (_, Op::Apply(Add, Literal(0))) => return,
        (_, Op::Apply(Divide, Notepad)) if leaves_boolean(ops) => return,
        (_, Op::If { when: When::NonZero, then, otherwise })
            if *then == [literal(Set, 1)] && otherwise.is_empty() && leaves_boolean(ops) =>
        {
            return;
        }
        (_, Op::Loop { rounds: Rounds::Exactly(_), body, .. }) if body.is_empty() => return,
        (_, Op::If { when, then, otherwise }) if then.is_empty() => {
            let inverted = Op::If { when: !*when, then: otherwise.clone(), otherwise: Vec::new() };
            return ops.extend((!otherwise.is_empty()).then_some(inverted));
        }
        (_, Op::Loop { rounds: Rounds::UntilZero(_), body, .. })
            if body.last() == Some(&literal(Set, 0)) =>
        {
            return ops.extend_from_slice(body);
        }
        (Some(Op::Swap(a)), Op::Swap(b)) if a == b => return ops.truncate(ops.len() - 1),
        (Some(&Op::Apply(Add, Literal(a))), &Op::Apply(Add, Literal(b))) => {
            literal(Add, a.wrapping_add(b))
        }
        (Some(&Op::Apply(Add, Literal(a))), &Op::Apply(Equal, Literal(b))) => {
            literal(Equal, b.wrapping_sub(a))
        }
        (Some(&Op::Apply(Set, Literal(a))), &Op::Apply(Add, Literal(b))) => {
            literal(Set, a.wrapping_add(b))
        }
        _ => return ops.push(op),
    };
    ops.pop();
    push(ops, merged);
}

fn literal(operator: Operator, number: i32) -> Op {
    Op::Apply(operator, Literal(number))
}

/// Whether the notepad is surely 0 or 1 after these.
fn leaves_boolean(ops: &[Op]) -> bool {
    for op in ops.iter().rev() {
        match op {
            Op::Apply(Equal | Less | Greater, _) | Op::Apply(Set, Literal(0 | 1)) => return true,
            Op::If { when, then, otherwise } if otherwise.is_empty() && leaves_boolean(then) => {
                if *when == When::NonZero {
                    return true;
                }
            }
            _ => break,
        }
    }
    false
}
