//! One call of a command, on several lanes at once.

use oddball_cubically::differences::{arguments, arithmetic};
use oddball_cubically::language::{self, DEFAULT, Kind, Operation, Operator};

use super::{LANES, Mask, Run, Runner, Vector, each, lanes_where};
use crate::eval::{End, end_if, input};
use crate::search::exhaustive::operators::with_operator;

/// The work of a turn, beyond that of its character.
const TURN_WORK: u64 = 2;

impl Runner<'_> {
    /// `lanes` is not empty.
    #[inline]
    pub(super) fn call(&mut self, run: &mut Run, lanes: Mask, argument: i32) -> Result<(), End> {
        run.uncalled &= !lanes;
        let Operation { kind, n, .. } = Operation::new(run.command, argument);
        match kind {
            _ if arguments::with_value(kind, n).is_some() => return Err(End::Difference),
            Kind::Arithmetic(operator) => {
                let values = *self.named(run, n)?;
                let notepad = &mut run.notepad;
                with_operator!(operator => compute(operator, argument, lanes, notepad, &values))?;
            }
            Kind::Turn(letter) => {
                self.work += TURN_WORK;
                let is_all = lanes == run.live | run.waiting;
                self.store.cubes.edit(&mut run.cubes, run.slot).turn(lanes, is_all, letter, n)?;
            }
            Kind::PrintNumber | Kind::PrintByte => self.print(run, lanes, n)?,
            Kind::ReadInteger | Kind::ReadByte => self.read(run, lanes, n.unsigned_abs()),
            Kind::Store | Kind::Load | Kind::Swap => self.use_variable(run, lanes, n),
            Kind::Stop => {
                let stopped = if n == DEFAULT { lanes } else { lanes & self.nonzero(run, n)? };
                end_if(stopped & run.incomplete != 0, End::Rejected)?;
                run.pass(stopped);
            }
            Kind::SkipIfZero => run.skip(lanes & !self.nonzero(run, n)?),
            Kind::SkipUnlessZero => run.skip(lanes & self.nonzero(run, n)?),
            Kind::OpenLoop | Kind::CloseLoop => self.add_condition(run, lanes, n)?,
            Kind::OpenBlock | Kind::CloseBlock | Kind::Nothing | Kind::Syntax => {}
            // No alphabet has these.
            Kind::Dotted(..)
            | Kind::PrintNet
            | Kind::ReadNet
            | Kind::Define
            | Kind::Call
            | Kind::Return
            | Kind::StopWhenSolved
            | Kind::Echo
            | Kind::Pretty
            | Kind::Scramble
            | Kind::Evaluate
            | Kind::Solve
            | Kind::Text
            | Kind::Argument(_) => return Err(End::Unsupported),
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn nonzero(&self, run: &Run, n: i32) -> Result<Mask, End> {
        let values = self.named(run, n)?;
        Ok(lanes_where(|lane| values[lane] != 0))
    }

    fn print(&mut self, run: &mut Run, lanes: Mask, n: i32) -> Result<(), End> {
        let values = *self.named(run, n)?;
        for lane in each(lanes) {
            self.work += 1;
            let mut matcher = self.matcher(run, lane);
            let is_right = match run.command {
                Kind::PrintNumber => matcher.push_number(values[lane]),
                _ => matcher.push(values[lane] as u8),
            };
            end_if(!is_right, End::Rejected)?;
            self.store.outputs.edit(&mut run.outputs, run.slot)[lane] = matcher.progress();
            run.incomplete &= !(1 << lane);
            run.incomplete |= Mask::from(!matcher.is_complete()) << lane;
            run.pass(Mask::from(matcher.is_satisfied()) << lane);
        }
        Ok(())
    }

    fn read(&mut self, run: &mut Run, lanes: Mask, times: u32) {
        let inputs = self.store.inputs.edit(&mut run.inputs, run.slot);
        for lane in each(lanes) {
            let (text, read) = (&self.batch.cases[lane].input, &mut inputs.read[lane]);
            let buffer = &mut inputs.buffer[lane];
            if run.command == Kind::ReadByte {
                *buffer = input::bytes(text, read, times, *buffer);
            } else {
                let before = *read;
                *buffer = input::integers(text, read, times, *buffer);
                self.work += (*read - before).div_ceil(LANES) as u64;
            }
        }
    }

    fn use_variable(&mut self, run: &mut Run, lanes: Mask, n: i32) {
        let Some(index) = language::variable(n) else { return };
        let (notepad, variable) = (run.notepad, self.store.variables.get(run.variables)[index]);
        if run.command != Kind::Store {
            blend(&mut run.notepad, lanes, variable);
        }
        if run.command != Kind::Load {
            let variables = self.store.variables.edit(&mut run.variables, run.slot);
            blend(&mut variables[index], lanes, notepad);
        }
    }
}

impl Run {
    /// These lanes have passed, and run no more.
    #[inline(always)]
    fn pass(&mut self, lanes: Mask) {
        self.live &= !lanes;
        self.active &= !lanes;
    }

    #[inline(always)]
    fn skip(&mut self, lanes: Mask) {
        self.skipping |= lanes;
        self.active &= !lanes;
    }
}

#[inline(always)]
fn compute(
    operator: Operator,
    argument: i32,
    lanes: Mask,
    notepad: &mut Vector,
    values: &Vector,
) -> Result<(), End> {
    let differing = lanes_where(
        #[inline(always)]
        |lane| arithmetic::with_values(operator, argument, notepad[lane], values[lane]).is_some(),
    );
    end_if(lanes & differing != 0, End::Difference)?;
    let mut results = *notepad;
    for (result, &value) in results.iter_mut().zip(values) {
        *result = operator.apply(*result, value);
    }
    blend(notepad, lanes, results);
    Ok(())
}

#[inline(always)]
fn blend(vector: &mut Vector, lanes: Mask, new: Vector) {
    for lane in 0..LANES {
        let chosen = -i32::from(i32::from(lanes) & 1 << lane != 0);
        vector[lane] ^= (vector[lane] ^ new[lane]) & chosen;
    }
}
