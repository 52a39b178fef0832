//! Instructions that turn the cube, and bring its sums up to date.

use fearless_simd::{Level, Simd, dispatch};

use super::chain::{current, next};
use crate::cube::Turn;
use crate::cube::packed::{Packed, Shuffles, Turns, Vectors};
use crate::vm::machine::{Handler, Instruction, Machine};
use crate::vm::meter::Meter;

/// The handler that applies the permutation at `index` to a cube in vectors.
pub(crate) fn permutation(level: Level) -> Handler {
    match level {
        #[cfg(target_arch = "x86_64")]
        Level::Avx2(_) => permute_on_avx2,
        #[cfg(target_arch = "x86_64")]
        Level::Avx512(_) => permute_on_avx512,
        _ => permute,
    }
}

#[inline(never)]
fn permute(code: &[Instruction], machine: &mut Machine, notepad: i32, meter: Meter) {
    shuffle(machine, &machine.permutations[current(code).index as usize]);
    next(code, machine, notepad, meter)
}

#[inline(never)]
fn shuffle(machine: &mut Machine, shuffles: &Shuffles) {
    dispatch!(machine.level, simd => shuffle_on(simd, machine, shuffles))
}

#[inline(always)]
fn shuffle_on<S: Simd>(simd: S, machine: &mut Machine, shuffles: &Shuffles) {
    let sums = shuffles.apply(simd, &mut machine.cube);
    machine.registers.read_sums(simd, sums, &machine.sums_when_solved);
}

/// Defines `permute` for one level. Code for it cannot be inlined into code that runs anywhere, and
/// a call would cost more than the permutation, so the whole handler is compiled for that level.
macro_rules! permute_on {
    ($name:ident, $level:ident) => {
        #[cfg(target_arch = "x86_64")]
        fn $name(code: &[Instruction], machine: &mut Machine, notepad: i32, meter: Meter) {
            fearless_simd::kernel!(
                #[inline(always)]
                fn run(
                    simd: $level,
                    code: &[Instruction],
                    machine: &mut Machine,
                    notepad: i32,
                    meter: Meter,
                ) {
                    // With one way to fail, the handler needs no stack frame.
                    let Some(shuffles) = (code.len() > 1)
                        .then(|| machine.permutations.get(code[0].index as usize))
                        .flatten()
                    else {
                        return permute(code, machine, notepad, meter);
                    };
                    shuffle_on(simd, machine, shuffles);
                    next(code, machine, notepad, meter)
                }
            );
            match machine.level {
                Level::$level(simd) => run(simd, code, machine, notepad, meter),
                _ => permute(code, machine, notepad, meter),
            }
        }
    };
}
permute_on!(permute_on_avx2, Avx2);
permute_on!(permute_on_avx512, Avx512);

/// Turns a layer of a cube in vectors as far as `operand` says. `first` is the id of no turn of it.
pub(crate) fn permute_by(code: &[Instruction], machine: &mut Machine, notepad: i32, meter: Meter) {
    let this = current(code);
    let id = this.first + machine.registers.with_notepad(notepad).quarters(this.operand);
    apply(machine, Turns::of(machine.state.memory.cube.size()).get(id));
    next(code, machine, notepad, meter)
}

#[inline(never)]
fn apply(machine: &mut Machine, permutation: &Packed) {
    dispatch!(machine.level, simd => {
        let cube = Vectors::load(simd, &machine.cube).permute(simd, permutation);
        machine.cube = cube.store();
        machine.registers.read_sums(simd, cube.sums(simd), &machine.sums_when_solved);
    })
}

/// Makes the turn at `index` on a large cube, or turns that layer as far as `operand` says.
pub(crate) fn turn<const BY_OPERAND: bool>(
    code: &[Instruction],
    machine: &mut Machine,
    notepad: i32,
    meter: Meter,
) {
    let this = current(code);
    let turn = &machine.compiled.turns[this.index as usize];
    let quarters = match BY_OPERAND {
        true => machine.registers.with_notepad(notepad).quarters(this.operand),
        false => turn.quarters,
    };
    turn_layer(machine, turn, quarters);
    next(code, machine, notepad, meter)
}

#[inline(never)]
fn turn_layer(machine: &mut Machine, turn: &Turn, quarters: u8) {
    machine.state.memory.cube.turn(Turn { quarters, ..*turn });
    machine.registers.read_cube(&machine.state.memory.cube);
}
