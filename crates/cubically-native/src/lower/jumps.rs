//! The ways out of a node.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{Block, InstBuilder, Value};
use oddball_cubically::backend::{Jump, NOTEPAD, Node, Register, Test};

use super::emitter::{Emitter, Field};
use super::locations::Registers;

/// What a counting loop's sources hold at the start of its node.
pub(super) fn sources_before(code: &mut Emitter<'_>, jump: &Jump) -> Vec<Value> {
    let Jump::Count { sources, .. } = jump else { return Vec::new() };
    sources.iter().map(|&(_, source)| code.get(Field::register(source))).collect()
}

pub(super) fn emit(
    code: &mut Emitter<'_>,
    registers: &Registers<'_>,
    (index, node): (u32, &Node),
    before: &[Value],
) {
    match node.jump {
        Jump::To(target) => go_to(code, target),
        Jump::Branch { test, then, otherwise } => {
            let holds = registers.test(code, test);
            let [then, otherwise] = [then, otherwise].map(|target| code.target(target));
            code.ins().brif(holds, then, &[], otherwise, &[]);
        }
        Jump::Repeat { conditions, body, after } => {
            for test in conditions.map(|locations| Test { locations, if_zero: false }) {
                if !registers.is_sure(test) {
                    let holds = registers.test(code, test);
                    leave_unless(code, holds, after);
                }
            }
            let (meter, zero) = (code.get(Field::METER), code.ins().iconst(I64, 0));
            let is_overdrawn = code.ins().icmp(IntCC::SignedLessThan, meter, zero);
            let (pause, body) = (code.exit(body), code.target(body));
            code.ins().brif(is_overdrawn, pause, &[], body, &[]);
        }
        Jump::Count { ref sources, after } => {
            count(code, sources, before, (index, node.cost.steps()), after)
        }
    }
}

fn go_to(code: &mut Emitter<'_>, target: u32) {
    let block = code.target(target);
    code.ins().jump(block, &[]);
}

/// Cranelift lets a branch fall through to its second block, so that must be the usual one.
fn leave_unless(code: &mut Emitter<'_>, holds: Value, target: u32) {
    let (fails, target) = (code.is_zero(holds), code.target(target));
    code.jump_if(fails, target);
}

/// Passes over the remaining rounds of a counting loop, each of so many `steps`.
fn count(
    code: &mut Emitter<'_>,
    sources: &[(Register, Register)],
    before: &[Value],
    (node, steps): (u32, u32),
    after: u32,
) {
    let gains = Vec::from_iter(sources.iter().zip(before).map(|(&(register, source), &before)| {
        let now = code.get(Field::register(source));
        (register, code.ins().isub(now, before))
    }));
    let notepad = code.get(Field::register(NOTEPAD));
    let gain = gains.iter().find(|it| it.0 == NOTEPAD).map_or_else(|| code.int(0), |it| it.1);
    let (give_up, rounds) = (code.exit(node), code.declare_var(I64));

    // Nearly every loop counts down by 1.
    let is_other = code.compare(IntCC::NotEqual, gain, -1);
    code.if_rare(
        is_other,
        |code| {
            leave_unless(code, notepad, after);
            let count = divide(code, notepad, gain, give_up);
            code.def_var(rounds, count);
        },
        |code| {
            let count = code.ins().uextend(I64, notepad);
            code.def_var(rounds, count);
        },
    );
    let (rounds, steps) = (code.use_var(rounds), code.ins().iconst(I64, i64::from(steps)));
    let (steps, spare) = (code.ins().imul(rounds, steps), code.load(Field::SPARE_STEPS));
    let is_too_long = code.ins().icmp(IntCC::UnsignedGreaterThan, steps, spare);
    code.jump_if(is_too_long, give_up);
    let spare = code.ins().isub(spare, steps);
    code.store(Field::SPARE_STEPS, spare);

    let rounds = code.ins().ireduce(I32, rounds);
    for (register, gain) in gains {
        let (value, gain) = (code.get(Field::register(register)), code.ins().imul(gain, rounds));
        let value = code.ins().iadd(value, gain);
        code.set(Field::register(register), value);
    }
    go_to(code, after);
}

/// The rounds in which the notepad comes straight to 0. A loop that must wrap round, or never ends,
/// goes to `give_up`: a call to find its rounds would take registers from all the code around it.
fn divide(code: &mut Emitter<'_>, notepad: Value, gain: Value, give_up: Block) -> Value {
    let is_stuck = code.compare(IntCC::Equal, gain, 0);
    code.jump_if(is_stuck, give_up);
    let [notepad, gain] = [notepad, gain].map(|value| code.ins().sextend(I64, value));
    let missing = code.ins().ineg(notepad);
    let rounds = code.ins().sdiv(missing, gain);
    let count = code.ins().iabs(rounds);
    let gained = code.ins().imul(count, gain);
    let misses = code.ins().icmp(IntCC::NotEqual, gained, missing);
    code.jump_if(misses, give_up);
    count
}
