//! Inlines the functions that are called from only one place.

use super::{Code, Op};

/// A function that is inlined, or never called, is left empty.
pub(super) fn single_calls(code: &mut Code) {
    let mut calls = vec![0; code.bodies.len()];
    code.walk(&mut |op| {
        if let Op::Call(callee) = *op {
            calls[callee] += 1;
        }
    });
    for caller in 0..code.bodies.len() {
        if calls[caller] != 1 {
            let mut body = std::mem::take(&mut code.bodies[caller]);
            expand(&mut body, &mut code.bodies, &calls);
            code.bodies[caller] = body;
        }
    }
}

fn expand(ops: &mut Vec<Op>, bodies: &mut [Vec<Op>], calls: &[usize]) {
    let mut waiting: Vec<Op> = ops.drain(..).rev().collect();
    while let Some(mut op) = waiting.pop() {
        match op {
            Op::Call(callee) if calls[callee] == 1 => {
                waiting.extend(bodies[callee].drain(..).rev())
            }
            _ => {
                op.blocks_mut().for_each(|block| expand(block, bodies, calls));
                ops.push(op);
            }
        }
    }
}
