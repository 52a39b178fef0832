//! The rest of the run, as compiled code sees it. It does the actions, for which neither back end
//! has code of its own.

use fearless_simd::{Level, dispatch};

use super::blocks::Action;
use super::context::Context;
use super::registers::{INPUT, NOTEPAD, Registers};
use crate::cube::Turn;
use crate::cube::packed::{Packed, SolvedSums, Turns, Vectors};
use crate::differences::Met;
use crate::engine::state::{Locations, State};
use crate::engine::{FaultKind, Io};
use crate::language::{Kind, Operation, Operator, Written};

pub(super) struct Host<'a, 'io> {
    /// Its memory is out of date until the machine stops.
    pub(super) state: &'a mut State,
    pub(super) met: Option<&'a mut Met>,
    pub(super) io: &'a mut Io<'io>,
    pub(super) level: Level,
    pub(super) sums_when_solved: SolvedSums,
    pub(super) fault: Option<FaultKind>,
}

impl Host<'_, '_> {
    /// Does what the command at `site` asks, and says whether that succeeded.
    #[inline(never)]
    pub(super) fn perform(&mut self, context: &mut Context, action: &Action, site: u32) -> bool {
        let result = self.attempt(context, action, site);
        self.succeeds(result)
    }

    /// Keeps the fault, if there is one.
    #[inline(always)]
    pub(super) fn succeeds(&mut self, result: Result<(), FaultKind>) -> bool {
        result.map_err(|fault| self.fault = Some(fault)).is_ok()
    }

    #[inline(always)]
    fn attempt(
        &mut self,
        context: &mut Context,
        action: &Action,
        site: u32,
    ) -> Result<(), FaultKind> {
        let (Host { io, met, state, .. }, Context { registers, read_ahead, .. }) =
            (&mut *self, &mut *context);
        match *action {
            Action::PrintNumber(register) => io.print_number(registers.get(register))?,
            Action::PrintByte(register) => io.print_byte(registers.get(register))?,
            Action::ReadIntegers(times) => {
                read_ahead.settle(io);
                registers.set(INPUT, io.read_integers(times, registers.get(INPUT))?);
            }
            Action::ReadBytes(times) => {
                read_ahead.settle(io);
                registers.set(INPUT, io.read_bytes(times, registers.get(INPUT))?);
                read_ahead.refill(io)?;
            }
            Action::Power(register) => {
                let power = Operator::Power.apply(registers.get(NOTEPAD), registers.get(register));
                registers.set(NOTEPAD, power);
            }
            Action::Turn(turn) => self.turn(context, turn),
            Action::TurnBy(turn, register) => {
                let quarters = registers.quarters(register);
                self.turn(context, Turn { quarters, ..turn });
            }
            Action::Watch(written) => {
                let call = Operation::new(written.kind, value(registers, written.argument()));
                let values = [NOTEPAD, Locations::index(call.n)].map(|it| registers.get(it));
                met.iter_mut().for_each(|met| met.call(state, site, call, values));
            }
            Action::WatchTurn { letter, layer, times } => {
                let times = Operation::new(Kind::Turn(letter), value(registers, times)).n;
                met.iter_mut().for_each(|met| met.turn(state, site, letter, layer, times));
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn turn(&mut self, context: &mut Context, turn: Turn) {
        let cube = &mut self.state.memory.cube;
        if !Packed::fits(cube.size()) {
            cube.turn(turn);
            return context.registers.read_cube(cube);
        }
        let permutation = Turns::of(cube.size()).get(Turns::id(turn));
        dispatch!(self.level, simd => {
            let cube = Vectors::load(simd, &context.cube).permute(simd, permutation);
            context.cube = cube.store();
            context.registers.read_sums(simd, cube.sums(simd), &self.sums_when_solved);
        })
    }

    /// Brings the registers up to date with a small cube.
    pub(super) fn read_cube(&self, context: &mut Context) {
        dispatch!(self.level, simd => {
            let sums = Vectors::load(simd, &context.cube).sums(simd);
            context.registers.read_sums(simd, sums, &self.sums_when_solved);
        })
    }
}

fn value(registers: &Registers, written: Written) -> i32 {
    match written {
        Written::Constant(number) => number,
        Written::At(location) => registers.get(location),
        Written::Unknown => unreachable!("such arguments are left to the stepper"),
    }
}
