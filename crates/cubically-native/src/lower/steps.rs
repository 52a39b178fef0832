//! Charges the meter, once for each node.

use std::collections::BTreeMap;

use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{InstBuilder, Value};
use oddball_cubically::backend::Cost;

use super::emitter::{Emitter, Field};

/// The steps under guards that have not been charged. Each guard costs one addition.
#[derive(Default)]
pub(super) struct GuardedSteps {
    /// What they come to if nothing is skipped.
    most: u32,
    /// For each number of steps, how many guards over so many have skipped.
    skips: BTreeMap<u32, Value>,
}

impl GuardedSteps {
    pub(super) fn add(&mut self, code: &mut Emitter<'_>, steps: u32, skips: Value) {
        self.most += steps;
        let skips = code.ins().uextend(I64, skips);
        self.skips
            .entry(steps)
            .and_modify(|sum| *sum = code.ins().iadd(*sum, skips))
            .or_insert(skips);
    }

    /// Charges them, and a further cost.
    pub(super) fn charge(&mut self, code: &mut Emitter<'_>, further: Cost) {
        let GuardedSteps { most, skips } = std::mem::take(self);
        let mut cost = code.ins().iconst(I64, further.bits() + Cost::new(most, 0).bits());
        for (steps, count) in skips {
            let each = code.ins().iconst(I64, Cost::new(steps, 0).bits());
            let saved = code.ins().imul(count, each);
            cost = code.ins().isub(cost, saved);
        }
        let meter = code.get(Field::METER);
        let meter = code.ins().iadd(meter, cost);
        code.set(Field::METER, meter);
    }
}
