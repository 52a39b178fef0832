//! Runs a program while it is being written, on eight cases side by side.
//!
//! Each case has a lane, and masks say which lanes a command runs on. Every loop runs at least
//! once, so code inside an open bracket is run, and its output checked, before the bracket closes.
//!
//! It states the rules of the [evaluator](crate::eval) again, and shares its input, its cube
//! and the tests in `differences`. A change to either must go into the other, and the test
//! `lanes_do_what_the_evaluator_does` holds the two equal.

mod batch;
mod calls;
mod loops;
mod store;
mod vector;

use std::hash::{Hash, Hasher};

pub(super) use batch::{Batch, FREE_ROUNDS, ROUNDS_PER_BYTE, bytes_of, max_rounds};
use oddball_cubically::Location;
use oddball_cubically::cases::{Matcher, Trial};
use oddball_cubically::interpreter::Integer;
use oddball_cubically::language::{Argument, DEFAULT, Kind};
pub(super) use store::MAX_LOOPS;
use store::Store;
pub(super) use vector::{LANES, Mask, Vector, each, lanes_where};

use super::symbol::{Symbol, Symbols};
use crate::eval::{End, Machine, end_if, input};

/// A repeat that comes to more characters than this takes more steps than a case allows.
const MAX_WRITTEN_OUT: u64 = Trial::DEFAULT_MAX_STEPS;

/// Where each lane stands at the end of the code so far. An error from the [`Runner`] means that
/// some case has failed, whatever follows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    pub(super) notepad: Vector,
    /// The slot of the [`Store`] that it may write, and its version of each part.
    slot: u8,
    cubes: u8,
    inputs: u8,
    outputs: u8,
    variables: u8,
    control: u8,

    /// The lanes that have not yet passed.
    pub(super) live: Mask,
    /// Those whose output is not whole.
    pub(super) incomplete: Mask,
    /// Those that wait while others go round a loop. They are not in `live` meanwhile.
    waiting: Mask,
    /// Those that will skip the next command.
    pub(super) skipping: Mask,
    /// Whether they do so for an argument. The C interpreter can then skip only a single call.
    skips_one_call: bool,
    /// Those that are skipping a block.
    in_block: Mask,

    /// The last command, or [`Kind::Nothing`] once it is finished.
    command: Kind,
    arguments: u8,
    /// Whether a second argument would be a difference.
    takes_one_argument: bool,
    /// The lanes that run it.
    pub(super) active: Mask,
    /// Those on which it has made no call.
    pub(super) uncalled: Mask,
    /// Those on which its `)` holds.
    holding: Mask,

    /// The place in [`Runner::code`] that it has come to.
    at: u32,
    /// Where the text of the last repeat starts and ends, and the count so far.
    repeat: (u32, u32),
    pub(super) count: u32,
}

impl Run {
    /// A copy that can go on without disturbing this one.
    #[inline(always)]
    pub(super) fn fork(&self) -> Run {
        self.fork_by(1)
    }

    /// As [`Run::fork`], and it also leaves alone the forks of this one by less.
    #[inline(always)]
    pub(super) fn fork_by(&self, slots: usize) -> Run {
        Run { slot: self.slot + slots as u8, ..*self }
    }

    /// The lanes that will run the next command.
    #[inline(always)]
    pub(super) fn running(&self) -> Mask {
        self.live & !self.in_block & !self.skipping
    }

    #[inline(always)]
    pub(super) fn has_printed(&self) -> bool {
        self.outputs != 0
    }

    /// Whether a program that ends here passes. Skipping past the end is a difference.
    #[inline(always)]
    pub(super) fn passes(&self) -> bool {
        self.incomplete | self.skipping == 0
    }
}

pub(super) struct Runner<'a> {
    batch: &'a Batch<'a>,
    store: Store,
    notepad: i32,
    /// The code so far, with repeats written out.
    code: Vec<Kind>,
    /// Counts characters that have been run, and other work of about that size.
    pub(super) work: u64,
}

impl<'a> Runner<'a> {
    pub(super) fn new(start: &Machine, batch: &'a Batch<'a>) -> Runner<'a> {
        let (store, notepad) = (Store::new(start), start.notepad());
        Runner { batch, store, notepad, code: Vec::new(), work: 0 }
    }

    /// Runs `code` from the start on another batch. Earlier runs must not be used again.
    pub(super) fn run(&mut self, batch: &'a Batch<'a>, code: &[Symbol]) -> Result<Run, End> {
        self.batch = batch;
        let mut run = Run {
            notepad: [self.notepad; LANES],
            slot: 1,
            cubes: 0,
            inputs: 0,
            outputs: 0,
            variables: 0,
            control: 0,
            live: batch.live,
            incomplete: batch.incomplete,
            waiting: 0,
            skipping: 0,
            skips_one_call: false,
            in_block: 0,
            command: Kind::Nothing,
            arguments: 0,
            takes_one_argument: false,
            active: 0,
            uncalled: 0,
            holding: 0,
            at: 0,
            repeat: (0, 0),
            count: 0,
        };
        for &symbol in code {
            if Symbols::ARGUMENTS.has(symbol) {
                self.push_argument(&mut run, symbol)?;
            } else {
                self.finish(&mut run)?;
                self.push_command(&mut run, symbol)?;
            }
        }
        Ok(run)
    }

    /// Whether a whole program passes a batch.
    pub(super) fn passes(&mut self, batch: &'a Batch<'a>, code: &[Symbol]) -> bool {
        self.run(batch, code).is_ok_and(|mut run| self.finish(&mut run).is_ok() && run.passes())
    }

    /// Begins a command, once the last is finished.
    #[inline(always)]
    pub(super) fn push_command(&mut self, run: &mut Run, command: Symbol) -> Result<(), End> {
        match command {
            Symbol::OPEN_REPEAT => run.repeat.0 = run.at,
            Symbol::CLOSE_REPEAT => {
                (run.repeat.1, run.count, run.command) = (run.at, 0, Kind::Syntax)
            }
            _ => {
                self.write(run, command.kind());
                return self.begin(run, command.kind());
            }
        }
        Ok(())
    }

    /// Takes an argument of the last command, or a digit of a repeat's count.
    #[inline(always)]
    pub(super) fn push_argument(&mut self, run: &mut Run, argument: Symbol) -> Result<(), End> {
        match (run.command, argument.kind()) {
            (Kind::Syntax, Kind::Argument(Argument::Number(digit))) => {
                self.repeat(run, run.count * 10 + u32::from(digit))
            }
            (_, kind) => {
                self.write(run, kind);
                self.argument(run, kind)
            }
        }
    }

    #[inline(always)]
    fn write(&mut self, run: &Run, kind: Kind) {
        self.code.truncate(run.at as usize);
        self.code.push(kind);
    }

    /// Writes the repeat's text out until it stands `count` times.
    pub(super) fn repeat(&mut self, run: &mut Run, count: u32) -> Result<(), End> {
        let length = u64::from(run.repeat.1 - run.repeat.0) * u64::from(count);
        end_if(length > MAX_WRITTEN_OUT, End::OutOfWork)?;
        self.code.truncate(run.at as usize);
        for _ in run.count.max(1)..count {
            self.code.extend_from_within(run.repeat.0 as usize..run.repeat.1 as usize);
            self.run_up_to(run, self.code.len() as u32)?;
            self.finish(run)?;
        }
        (run.count, run.command) = (count, Kind::Syntax);
        Ok(())
    }

    /// Writes out again the rounds of a repeat that `run` has been through, over other runs' code.
    pub(super) fn restore_rounds(&mut self, run: &Run) {
        let (start, end) = (run.repeat.0 as usize, run.at as usize);
        self.code.truncate(run.repeat.1 as usize);
        while self.code.len() < end {
            self.code.extend_from_within(start..self.code.len().min(start + end - self.code.len()));
        }
    }

    /// Runs code that has been written, and leaves its last command unfinished.
    fn run_up_to(&mut self, run: &mut Run, end: u32) -> Result<(), End> {
        while run.at < end {
            match self.code[run.at as usize] {
                kind if kind.is_argument() => self.argument(run, kind)?,
                kind => {
                    self.finish(run)?;
                    self.begin(run, kind)?;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn begin(&mut self, run: &mut Run, command: Kind) -> Result<(), End> {
        self.work += 1;
        let skipped = std::mem::take(&mut run.skipping);
        run.takes_one_argument = skipped != 0 && run.skips_one_call;
        run.active = run.live & !run.in_block & !skipped;
        run.uncalled = run.active;
        run.command = command;
        run.arguments = 0;
        run.at += 1;
        match command {
            Kind::OpenBlock | Kind::CloseBlock => self.pass_brace(run, skipped),
            Kind::OpenLoop | Kind::CloseLoop => {
                end_if(run.takes_one_argument, End::Difference)?;
                self.begin_bracket(run)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn pass_brace(&mut self, run: &mut Run, skipped: Mask) {
        let opens = run.command == Kind::OpenBlock;
        run.in_block |= if opens { skipped } else { 0 };
        for lane in each(run.in_block & run.live) {
            let blocks = &mut self.store.control.edit(&mut run.control, run.slot).blocks[lane];
            *blocks = if opens { *blocks + 1 } else { *blocks - 1 };
            run.in_block &= !(Mask::from(*blocks == 0) << lane);
        }
    }

    #[inline(always)]
    fn argument(&mut self, run: &mut Run, argument: Kind) -> Result<(), End> {
        self.work += 1;
        run.at += 1;
        run.arguments += 1;
        end_if(run.takes_one_argument && run.arguments > 1, End::Difference)?;
        match argument {
            _ if run.active == 0 => Ok(()),
            Kind::Argument(Argument::Number(number)) => self.call(run, run.active, number.into()),
            _ => self.call_with_values(run, argument),
        }
    }

    /// Makes one call for each value that the argument has on some lane.
    fn call_with_values(&mut self, run: &mut Run, argument: Kind) -> Result<(), End> {
        let (mut lanes, mut values) = (run.active, [0; LANES]);
        if let Kind::Argument(Argument::Value(location)) = argument {
            values = *self.named(run, location.into())?;
        } else {
            let inputs = self.store.inputs.edit(&mut run.inputs, run.slot);
            for lane in each(lanes) {
                self.work += 1;
                match input::integer(&self.batch.cases[lane].input, &mut inputs.read[lane]) {
                    Integer::Number(number) => values[lane] = number,
                    Integer::End => lanes &= !(1 << lane),
                    Integer::OtherText => return Err(End::Difference),
                }
            }
        }
        while let Some(first) = each(lanes).next() {
            let is_bracket = matches!(run.command, Kind::OpenLoop | Kind::CloseLoop);
            end_if(is_bracket && values[first] == DEFAULT, End::Difference)?;
            let alike = lanes & lanes_where(|lane| values[lane] == values[first]);
            self.call(run, alike, values[first])?;
            lanes &= !alike;
        }
        Ok(())
    }

    /// Ends the last command. To do that twice does no harm.
    #[inline(always)]
    pub(super) fn finish(&mut self, run: &mut Run) -> Result<(), End> {
        if run.uncalled != 0 {
            self.call(run, run.uncalled, DEFAULT)?;
        }
        match run.command {
            Kind::SkipIfZero | Kind::SkipUnlessZero => run.skips_one_call = run.arguments > 0,
            Kind::OpenLoop => self.open_loop(run),
            Kind::CloseLoop => self.close_loop(run)?,
            _ => {}
        }
        run.command = Kind::Nothing;
        Ok(())
    }

    /// Feeds a hasher all that the rest of a run depends on, where no bracket is open.
    pub(super) fn hash(&self, run: &Run, hasher: &mut impl Hasher) {
        let store = &self.store;
        let skips_one_call = run.skipping != 0 && run.skips_one_call;
        (run.notepad, run.live, run.skipping, skips_one_call).hash(hasher);
        if run.command != Kind::Nothing {
            (run.command, run.active, run.uncalled, run.takes_one_argument).hash(hasher);
        }
        // A cube that is too large to turn is also too large to hash.
        (run.cubes != 0).then(|| store.cubes.get(run.cubes).distinct()).hash(hasher);
        store.inputs.get(run.inputs).hash(hasher);
        run.has_printed().then(|| store.outputs.get(run.outputs)).hash(hasher);
        (run.variables != 0).then(|| store.variables.get(run.variables)).hash(hasher);
        store.control.get(run.control).rounds.hash(hasher);
    }

    /// The values at the location that an argument names.
    #[inline(always)]
    pub(super) fn named<'r>(&'r self, run: &'r Run, n: i32) -> Result<&'r Vector, End> {
        Ok(match Location::new(n).ok_or(End::Difference)? {
            Location::NOTEPAD => &run.notepad,
            Location::INPUT => &self.store.inputs.get(run.inputs).buffer,
            location => &self.store.cubes.get(run.cubes).readings[location.index()],
        })
    }

    /// What one lane has at each location.
    #[inline(always)]
    pub(super) fn locations(&self, run: &Run, lane: usize) -> [i32; Location::ALL.len()] {
        let readings = &self.store.cubes.get(run.cubes).readings;
        let mut values = [0; Location::ALL.len()];
        for (value, row) in values.iter_mut().zip(readings) {
            *value = row[lane];
        }
        values[Location::NOTEPAD.index()] = run.notepad[lane];
        values[Location::INPUT.index()] = self.store.inputs.get(run.inputs).buffer[lane];
        values
    }

    /// What an `𝕀` would find on one lane.
    #[inline(always)]
    pub(super) fn next_integer(&self, run: &Run, lane: usize) -> Integer {
        let mut read = self.store.inputs.get(run.inputs).read[lane];
        input::integer(&self.batch.cases[lane].input, &mut read)
    }

    #[inline(always)]
    pub(super) fn matcher(&self, run: &Run, lane: usize) -> Matcher<'a> {
        self.batch.matchers[lane].at(self.store.outputs.get(run.outputs)[lane])
    }
}
