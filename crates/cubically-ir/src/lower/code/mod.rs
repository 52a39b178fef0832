//! Accumulator code: the machine's commands, but on any number of registers.
//!
//! Selection writes it naively, with a store and a load round every step. The passes here remove
//! what is not needed, form swaps, and give each register a variable.

mod allocate;
mod coalesce;
mod cost;
mod emit;
mod inline;
mod interference;
mod liveness;
mod op;
mod peephole;
mod propagate;
mod rotate;
mod values;

use std::mem::replace;

pub(super) use allocate::{Allocation, allocate};
pub(super) use cost::{Cost, literal_steps};
pub(super) use emit::emit;
pub(super) use op::{Access, Format, Op, Operand, Register, Rounds, When};

use crate::statements::VariableId;

/// A program in accumulator code.
#[derive(Clone, Debug, Default)]
pub(super) struct Code {
    /// The main program, and then functions 1, 2 and so on.
    pub bodies: Vec<Vec<Op>>,
    /// How many variables each register takes. Only an array takes more than one.
    pub widths: Vec<u32>,
    /// The arrays whose first zeros are read.
    pub zeroed: Vec<Register>,
    /// How many ops the passes have gone through, which is a measure of their time.
    pub work: usize,
    /// How many loops have been numbered.
    pub loops: usize,
    /// Whether it is a part of another program: memory starts unknown, and the notepad is its result.
    pub is_fragment: bool,
}

/// Registers that are needed at the same time, and do not fit in the variables.
#[derive(Clone, Debug)]
pub(super) struct Crowded(pub Vec<Register>);

/// Rounds of optimisation. The swaps that the first forms open the way for more.
const ROUNDS: usize = 2;

impl Code {
    /// Shortens it. To `spare_registers` leaves out the rewrites that keep one live for longer.
    pub(super) fn optimise(&mut self, spare_registers: bool) -> Result<(), Crowded> {
        inline::single_calls(self);
        self.undefine_arrays();
        liveness::remove_dead_code(self)?;
        for round in 0..ROUNDS {
            // Relying on a register's first 0 keeps it live from the start, so swaps come first.
            let first_zeros = round > 0 && !spare_registers;
            self.simplify(first_zeros)?;
            rotate::stores(self)?;
            if first_zeros {
                rotate::clear_by_swapping(self)?;
            }
            self.simplify(first_zeros)?;
            if !spare_registers {
                coalesce::coalesce(self, first_zeros)?;
            }
        }
        self.simplify(!spare_registers)
    }

    fn simplify(&mut self, first_zeros: bool) -> Result<(), Crowded> {
        propagate::propagate(self, first_zeros);
        liveness::remove_dead_code(self)?;
        self.bodies.iter_mut().for_each(peephole::simplify);
        Ok(())
    }

    /// Visits every op, each before those within it.
    pub(super) fn walk(&self, visit: &mut impl FnMut(&Op)) {
        self.bodies.iter().flatten().for_each(|op| op.walk(visit));
    }

    /// Adds a register that takes this many variables.
    pub(super) fn add_register(&mut self, width: u32) -> Register {
        self.widths.push(width);
        VariableId(self.widths.len() as u32 - 1)
    }

    /// No store replaces a whole array, so each would otherwise be live from the start.
    fn undefine_arrays(&mut self) {
        let first_named = self.first_named(&self.footprints());
        for (op, registers) in std::mem::take(&mut self.bodies[0]).into_iter().zip(first_named) {
            let arrays = registers
                .into_iter()
                .filter(|r| self.widths[r.index()] > 1 && !self.zeroed.contains(r));
            self.bodies[0].extend(arrays.map(Op::Undefine).chain([op]));
        }
    }

    /// For each op of the main program, the registers that nothing before it can have named.
    fn first_named(&self, footprints: &[Vec<Register>]) -> Vec<Vec<Register>> {
        let mut is_named = vec![false; self.widths.len()];
        let first_in = |op: &Op| {
            let mut first = Vec::new();
            op.walk(&mut |op| {
                let own = op.register();
                let named = if let Op::Call(f) = *op { &footprints[f] } else { own.as_slice() };
                first.extend(named.iter().filter(|r| !replace(&mut is_named[r.index()], true)));
            });
            first
        };
        self.bodies[0].iter().map(first_in).collect()
    }

    /// For each body, the registers that it or anything that it calls names, in order.
    fn footprints(&self) -> Vec<Vec<Register>> {
        let mut footprints = vec![Vec::new(); self.bodies.len()];
        let mut calls = Vec::new();
        for (caller, body) in self.bodies.iter().enumerate().skip(1) {
            for op in body {
                op.walk(&mut |op| match *op {
                    Op::Call(callee) => calls.push((caller, callee)),
                    _ => footprints[caller].extend(op.register()),
                });
            }
            footprints[caller].sort_unstable();
            footprints[caller].dedup();
        }
        let mut grown = true;
        while std::mem::take(&mut grown) {
            for &(caller, callee) in &calls {
                let mut both = [&footprints[caller][..], &footprints[callee]].concat();
                both.sort_unstable();
                both.dedup();
                grown |= both.len() > footprints[caller].len();
                footprints[caller] = both;
            }
            // Callers may come before or after what they call.
            calls.reverse();
        }
        footprints
    }
}
