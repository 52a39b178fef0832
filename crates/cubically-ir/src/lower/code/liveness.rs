//! Liveness, and the removal of dead code. A use by dead code does not count.

use oddball_cubically::language::Operator;

use super::{Access, Code, Crowded, Format, Op, Operand, Register, Rounds};

/// Far more than can fit. Giving up here keeps the sets small, and so the time linear.
const MOST_LIVE: usize = 100;

/// What may still be read.
#[derive(Clone, Debug, Default)]
pub(super) struct Live {
    pub notepad: bool,
    /// In order.
    pub registers: Vec<Register>,
}

impl Live {
    pub(super) fn has(&self, register: Register) -> bool {
        self.registers.binary_search(&register).is_ok()
    }

    /// Returns whether it was live.
    fn set(&mut self, register: Register, is_live: bool) -> bool {
        let place = self.registers.binary_search(&register);
        match place {
            Ok(at) if !is_live => _ = self.registers.remove(at),
            Err(at) if is_live => self.registers.insert(at, register),
            _ => {}
        }
        place.is_ok()
    }

    /// Returns whether it grew.
    fn join(&mut self, other: &Live) -> bool {
        let before = (self.notepad, self.registers.len());
        self.notepad |= other.notepad;
        other.registers.iter().for_each(|&register| _ = self.set(register, true));
        before != (self.notepad, self.registers.len())
    }

    /// Whether `op`, just before this, has no effect that matters.
    fn ignores(&self, op: &Op) -> bool {
        match *op {
            Op::Load(_) | Op::Apply(..) | Op::SetNonZero | Op::Assume(_) => !self.notepad,
            Op::LoadOuter(_)
            | Op::Array(_, Access::Load(_) | Access::Address | Access::LoadAddressed) => {
                !self.notepad
            }
            Op::Swap(r) | Op::Array(r, Access::SwapFirst) => !self.notepad && !self.has(r),
            Op::Store(r) | Op::Undefine(r) | Op::Array(r, _) => !self.has(r),
            _ => false,
        }
    }
}

/// Sees a block, a place in it, and what is live after the op there. It may change the block's
/// ops, but must make nothing live that was not.
pub(super) type Visitor<'a> = dyn FnMut(&mut Vec<Op>, usize, &Live) + 'a;

/// Solves liveness, and then shows each op to `visitor`, last first.
pub(super) fn visit(code: &mut Code, visitor: &mut Visitor<'_>) -> Result<(), Crowded> {
    let mut analysis = Analysis {
        footprints: code.footprints(),
        heads: vec![Live::default(); code.loops],
        entries: vec![Live::default(); code.bodies.len()],
        exits: vec![Live::default(); code.bodies.len()],
        grown: true,
        work: 0,
        most_live: MOST_LIVE,
    };
    analysis.exits[0].notepad = code.is_fragment;
    while std::mem::take(&mut analysis.grown) {
        analysis.bodies(code, &mut |_, _, _| {})?;
    }
    analysis.bodies(code, visitor)?;
    code.work += analysis.work;
    Ok(())
}

pub(super) fn remove_dead_code(code: &mut Code) -> Result<(), Crowded> {
    // Removing ops one by one from a long block would take quadratic time.
    const NOTHING: Op = Op::Apply(Operator::Add, Operand::Literal(0));
    fn sweep(ops: &mut Vec<Op>) {
        ops.retain(|op| *op != NOTHING);
        ops.iter_mut().flat_map(Op::blocks_mut).for_each(sweep);
    }
    visit(code, &mut |ops, at, live| match ops[at] {
        ref op if live.ignores(op) => ops[at] = NOTHING,
        // Only the low byte of a sum is printed.
        Op::Print(Format::Byte, Operand::Notepad) if !live.notepad => {
            if let [.., Op::Apply(Operator::Add, Operand::Literal(number))] = &mut ops[..at] {
                *number = (*number as i8).into();
            }
        }
        Op::Swap(register) if !live.notepad => ops[at] = Op::Store(register),
        Op::Swap(register) if !live.has(register) => ops[at] = Op::Load(register),
        _ => {}
    })?;
    code.bodies.iter_mut().for_each(sweep);
    Ok(())
}

/// What is live at each join point. Whole passes repeat until none grows, so nested loops do not
/// multiply the work.
struct Analysis {
    footprints: Vec<Vec<Register>>,
    heads: Vec<Live>,
    entries: Vec<Live>,
    exits: Vec<Live>,
    grown: bool,
    work: usize,
    /// The limit in the body that is being gone through.
    most_live: usize,
}

impl Analysis {
    fn bodies(&mut self, code: &mut Code, visitor: &mut Visitor<'_>) -> Result<(), Crowded> {
        for (number, body) in code.bodies.iter_mut().enumerate() {
            let mut live = self.exits[number].clone();
            // What all its callers keep is live in a function, but never all at once.
            self.most_live = MOST_LIVE + live.registers.len();
            self.block(body, &mut live, visitor)?;
            self.grown |= self.entries[number].join(&live) && number > 0;
        }
        Ok(())
    }

    fn block(
        &mut self,
        ops: &mut Vec<Op>,
        live: &mut Live,
        visitor: &mut Visitor<'_>,
    ) -> Result<(), Crowded> {
        self.work += ops.len();
        for at in (0..ops.len()).rev() {
            visitor(ops, at, live);
            if !live.ignores(&ops[at]) {
                self.step(&mut ops[at], live, visitor)?;
            }
            if live.registers.len() > self.most_live {
                return Err(Crowded(live.registers.clone()));
            }
        }
        Ok(())
    }

    fn step(
        &mut self,
        op: &mut Op,
        live: &mut Live,
        visitor: &mut Visitor<'_>,
    ) -> Result<(), Crowded> {
        match *op {
            Op::Array(_, Access::Rotate) => {}
            Op::Load(r) | Op::Array(r, Access::Load(_)) => {
                live.set(r, true);
                live.notepad = false;
            }
            Op::Store(r) => {
                live.set(r, false);
                live.notepad = true;
            }
            Op::Swap(r) => live.notepad = live.set(r, live.notepad),
            Op::Undefine(r) => _ = live.set(r, false),
            Op::Array(r, _) => {
                live.set(r, true);
                live.notepad = true;
            }
            Op::Apply(Operator::Set, operand) => live.notepad = operand == Operand::Notepad,
            Op::SetNonZero | Op::LoadOuter(_) => live.notepad = false,
            Op::Print(_, operand) => live.notepad |= operand == Operand::Notepad,
            Op::Apply(..) | Op::Assume(_) | Op::Text(_) | Op::Read(_) => {}
            Op::Stop => *live = Live::default(),
            Op::If { ref mut then, ref mut otherwise, .. } => {
                let mut taken = live.clone();
                taken.notepad |= !otherwise.is_empty();
                self.block(otherwise, live, visitor)?;
                self.block(then, &mut taken, visitor)?;
                live.join(&taken);
                live.notepad = true;
            }
            Op::Loop { number, rounds, ref mut body } => {
                match rounds {
                    Rounds::Exactly(_) => {}
                    Rounds::UntilZero(_) => live.notepad = true,
                    Rounds::UntilStop(_) => *live = Live::default(),
                }
                live.join(&self.heads[number]);
                let end = live.clone();
                self.block(body, live, visitor)?;
                self.heads[number].join(live);
                self.grown |= { end }.join(live);
            }
            Op::Call(callee) => {
                self.grown |= self.exits[callee].join(live);
                // What the callee never names passes through, whatever other callers need.
                let named = |r: &Register| self.footprints[callee].binary_search(r).is_ok();
                live.registers.retain(|r| !named(r));
                for &register in self.entries[callee].registers.iter().filter(|r| named(r)) {
                    live.set(register, true);
                }
                live.notepad = self.entries[callee].notepad;
            }
        }
        Ok(())
    }
}
