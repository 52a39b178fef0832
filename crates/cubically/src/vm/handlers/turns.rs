//! The instruction that turns a small cube, and brings its sums up to date.

use fearless_simd::dispatch;

use super::chain::{current, next};
use crate::cube::packed::Shuffles;
use crate::vm::machine::{Instruction, Machine};
use crate::vm::meter::Meter;

/// Applies the permutation at `index`.
pub(crate) fn permute(code: &[Instruction], machine: &mut Machine, notepad: i32, meter: Meter) {
    shuffle(machine, &machine.permutations[current(code).index as usize]);
    next(code, machine, notepad, meter)
}

#[inline(never)]
fn shuffle(machine: &mut Machine, shuffles: &Shuffles) {
    dispatch!(machine.host.level, simd => {
        let sums = shuffles.apply(simd, &mut machine.context.cube);
        machine.context.registers.read_sums(simd, sums, &machine.host.sums_when_solved);
    })
}
