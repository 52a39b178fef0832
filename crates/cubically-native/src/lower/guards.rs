//! Guards, and the steps under them.
//!
//! One that nearly always does the same becomes a branch. Under any other the operations run
//! anyway, and conditional moves undo them.

use std::collections::BTreeMap;

use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{Block, InstBuilder, InstructionData, Opcode, Value};
use oddball_cubically::backend::{Cost, NOTEPAD, NOWHERE};

use super::emitter::{Emitter, Field};

/// Cranelift works out each value where it is first used, so in a long node it would take the chains
/// of conditional moves one by one, and spill all their conditions. A store after so many stops that.
const GUARDS_PER_STORE: u32 = 4;

/// The guards of one node.
#[derive(Default)]
pub(super) struct Guards {
    open: Option<Open>,
    /// How many have been undone without a branch.
    count: u32,
    /// For each number of steps, how many of those over so many have acted since the last charge.
    acted: BTreeMap<u32, Value>,
}

enum Open {
    Branch { after: Block },
    Undoing { skips: Value },
}

impl Guards {
    pub(super) fn begin(&mut self, code: &mut Emitter<'_>, skips: Value, usually: Option<bool>) {
        let Some(usually_skips) = usually else {
            code.start_speculating();
            return self.open = Some(Open::Undoing { skips });
        };
        let [body, after] = [(); 2].map(|()| code.create_block());
        if usually_skips {
            code.set_cold_block(body);
        }
        code.ins().brif(skips, after, &[], body, &[]);
        code.switch_to_block(body);
        code.seal_block(body);
        self.open = Some(Open::Branch { after });
    }

    /// While code runs that may be undone: whether it will be.
    pub(super) fn undoing(&self) -> Option<Value> {
        if let Some(Open::Undoing { skips }) = self.open { Some(skips) } else { None }
    }

    pub(super) fn end(&mut self, code: &mut Emitter<'_>, steps: u32) {
        match self.open.take().expect("a guard has begun") {
            Open::Branch { after } => {
                Guards::default().charge(code, Cost::new(steps, 0));
                code.join(after);
            }
            Open::Undoing { skips } => self.undo(code, skips, steps),
        }
    }

    fn undo(&mut self, code: &mut Emitter<'_>, skips: Value, steps: u32) {
        let acts = code.is_zero(skips);
        let acts = code.ins().uextend(I32, acts);
        let changed = code.stop_speculating();
        for &(field, old) in &changed {
            let new = code.get(field);
            let value = match is_increment(code, old, new) {
                true => code.ins().iadd(old, acts),
                false => code.ins().select(skips, old, new),
            };
            code.set(field, value);
        }
        let sum = self.acted.entry(steps).and_modify(|sum| *sum = code.ins().iadd(*sum, acts));
        let sum = *sum.or_insert(acts);
        self.count += 1;
        if self.count.is_multiple_of(GUARDS_PER_STORE) {
            // The notepad is mostly dead here.
            let variables = changed.iter().filter(|it| it.0 != Field::register(NOTEPAD));
            variables.for_each(|&(field, _)| code.spill(field));
            code.store(Field::register(NOWHERE), sum);
        }
    }

    /// Charges the steps under the guards that have ended, and a further cost.
    pub(super) fn charge(&mut self, code: &mut Emitter<'_>, further: Cost) {
        let mut cost = code.ins().iconst(I64, further.bits());
        for (steps, count) in std::mem::take(&mut self.acted) {
            let each = code.ins().iconst(I64, Cost::new(steps, 0).bits());
            let count = code.ins().uextend(I64, count);
            let taken = code.ins().imul(count, each);
            cost = code.ins().iadd(cost, taken);
        }
        let meter = code.get(Field::METER);
        let meter = code.ins().iadd(meter, cost);
        code.set(Field::METER, meter);
    }
}

/// Counting is what most guards are for, and adding the condition is quicker than choosing by it.
fn is_increment(code: &Emitter<'_>, old: Value, new: Value) -> bool {
    let dfg = &code.func.dfg;
    let definition = |value| dfg.value_def(value).inst().map(|it| dfg.insts[it]);
    let Some(InstructionData::Binary { opcode: Opcode::Iadd, args }) = definition(new) else {
        return false;
    };
    let is_one = matches!(definition(args[1]), Some(InstructionData::UnaryImm { imm, .. }) if imm.bits() == 1);
    args[0] == old && is_one
}
