//! Runs compiled code: the loops, skips and functions, and arguments that depend on the run.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use oddball_cubically::Location;
use oddball_cubically::differences::{MAX_C_FRAMES, written};
use oddball_cubically::interpreter::Integer;
use oddball_cubically::language::{Command, DEFAULT, Decoder, Kind, Operation, Source};

use super::compile::{Code, NOWHERE, Op};
use super::cube::Faces;
use super::end::{End, end_if};
use super::endless::{self, Condition, Progress};
use super::machine::{Flow, Machine};
use super::sink::Sink;
use super::{counting, input};

/// A counting loop is put in closed form after this many rounds, which cost about what that does.
const ROUNDS_BEFORE_CLOSED_FORM: u32 = 3;

/// Compiles code and runs it. It keeps its buffers, so one is enough for a whole search.
#[derive(Clone, Debug)]
pub(crate) struct Evaluator {
    code: Code,
    stacks: Stacks,
    max_tokens: usize,
    work: u64,
    last_calls: u64,
    /// The op after the one at which the last run ended.
    last_next: usize,
}

#[derive(Clone, Debug, Default, Hash)]
struct Stacks {
    /// The first op of each open loop, and what its `(` asks.
    loops: Vec<(usize, Condition)>,
    /// Where each open call goes back to.
    calls: Vec<usize>,
    /// The first op of each function.
    functions: Vec<usize>,
}

impl Evaluator {
    pub(crate) fn new() -> Evaluator {
        Evaluator::with_max_tokens(usize::MAX)
    }

    /// An evaluator that refuses code whose repeats come to more tokens than this.
    pub(crate) fn with_max_tokens(max_tokens: usize) -> Evaluator {
        Evaluator {
            code: Code::default(),
            stacks: Stacks::default(),
            max_tokens,
            work: 0,
            last_calls: 0,
            last_next: 0,
        }
    }

    /// Compiles the code that [`Evaluator::run`] runs from now on. After an error that is none.
    pub(crate) fn load(&mut self, tokens: &[u8]) -> Result<(), End> {
        let result = self.code.load(tokens, self.max_tokens);
        self.work += self.code.tokens.len() as u64;
        result.inspect_err(|_| self.code.ops.clear())
    }

    /// The calls of the last run, with those that closed forms have spared.
    pub(crate) fn last_calls(&self) -> u64 {
        self.last_calls
    }

    /// The loaded code, with its repeats written out.
    pub(crate) fn tokens(&self) -> &[u8] {
        &self.code.tokens
    }

    /// A hash of where the last run ended and of what it left in `machine`, but for its input.
    pub(crate) fn state_hash(&self, machine: &Machine) -> u64 {
        let Machine { cube, locations, variables, .. } = machine;
        let state = (self.last_next, &self.stacks, cube, locations, variables);
        BuildHasherDefault::<DefaultHasher>::new().hash_one(state)
    }

    /// The tokens loaded and the calls really made since this was last asked.
    pub(crate) fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }

    /// Runs the code from its start, with no loop open and no function defined.
    ///
    /// The input goes on from [`Machine::read`]. Once the run has made `limit` calls, it ends at
    /// its next jump backwards or call of a function.
    #[inline]
    pub(crate) fn run<C: Faces>(
        &mut self,
        machine: &mut Machine<C>,
        input: &[u8],
        sink: &mut impl Sink,
        limit: u64,
    ) -> End {
        let Stacks { loops, calls, functions } = &mut self.stacks;
        loops.clear();
        calls.clear();
        functions.clear();
        let mut run = Run {
            code: &self.code,
            stacks: &mut self.stacks,
            machine,
            input,
            next: 0,
            work: 0,
            limit,
            rounds: 0,
            last_round: None,
            straight_rounds: 0,
            passed_over: 0,
        };
        let end = run.go(sink).err().unwrap_or(End::Finished);
        self.work += run.work - run.passed_over;
        (self.last_calls, self.last_next) = (run.work, run.next);
        end
    }
}

struct Run<'a, C> {
    code: &'a Code,
    stacks: &'a mut Stacks,
    machine: &'a mut Machine<C>,
    input: &'a [u8],
    /// The op that runs next.
    next: usize,
    work: u64,
    limit: u64,
    /// How many times any loop has gone round again.
    rounds: u64,
    /// When one last did: its first op, the work done and the progress made.
    last_round: Option<(usize, u64, Progress)>,
    /// How many rounds in a row of that loop have run straight through its body.
    straight_rounds: u32,
    /// The part of `work` that closed forms have spared. It counts towards the limit all the same.
    passed_over: u64,
}

impl<C: Faces> Run<'_, C> {
    #[inline(always)]
    fn go(&mut self, sink: &mut impl Sink) -> Result<(), End> {
        let ops = &self.code.ops[..];
        while let Some(op) = ops.get(self.next) {
            self.next += 1;
            self.work += 1;
            let mut condition = None;
            if op.is_whole {
                let command = Command::at(&self.code.tokens, op.address);
                match run_whole(&command, self.machine, self.input, sink)? {
                    Whole::Done(Flow::Next) => continue,
                    Whole::Done(Flow::Skip) => {
                        self.skip(op)?;
                        continue;
                    }
                    Whole::Jumps(asked) => condition = Some(asked),
                }
            }
            let condition = || condition.map_or_else(|| condition_of(op.operation.n), Ok);
            match op.operation.kind {
                Kind::OpenLoop => push(&mut self.stacks.loops, (self.next, condition()?))?,
                Kind::CloseLoop => self.close_loop(condition()?, sink)?,
                Kind::Define => {
                    push(&mut self.stacks.functions, self.next)?;
                    self.next = op.target as usize;
                }
                Kind::Call => self.call_function(op.operation.n)?,
                Kind::Return => self.next = self.stacks.calls.pop().unwrap_or(self.next),
                _ => {
                    if self.machine.call(op.operation, self.input, sink)? == Flow::Skip {
                        self.skip(op)?;
                    }
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn skip(&mut self, op: &Op) -> Result<(), End> {
        self.next = op.target as usize;
        end_if(op.target == NOWHERE, End::Difference)
    }

    #[inline(always)]
    fn close_loop(&mut self, closing: Condition, sink: &mut impl Sink) -> Result<(), End> {
        end_if(self.stacks.loops.len() == MAX_C_FRAMES, End::Difference)?;
        let &(first, opening) = self.stacks.loops.last().ok_or(End::Difference)?;
        if !(closing.holds(self.machine) && opening.holds(self.machine)) {
            self.stacks.loops.pop();
            return Ok(());
        }
        end_if(self.work >= self.limit, End::OutOfWork)?;
        self.rounds += 1;
        let progress = Progress::of(self.machine);
        let (conditions, close) = ([opening, closing], self.next - 1);
        let last_round = self.last_round.replace((first, self.work, progress));
        self.next = first;
        let ops = &self.code.ops;
        let Some(body) = ops.get(first..close).filter(|_| !ops[close].is_whole) else {
            return Ok(());
        };
        let round_work = body.len() as u64 + 1;
        let one_round_ago = (first, self.work.wrapping_sub(round_work));
        let last_round = last_round.filter(|&(first, work, _)| (first, work) == one_round_ago);
        // Looking at the body costs as much as running it, so it is done ever more rarely.
        if self.rounds > 1 && self.rounds.is_power_of_two() {
            let is_still = last_round.is_some_and(|(.., last)| last == progress);
            end_if(endless::is_endless(body, conditions, self.machine, is_still), End::Endless)?;
        }
        self.straight_rounds = last_round.map_or(1, |_| self.straight_rounds.saturating_add(1));
        if self.straight_rounds == ROUNDS_BEFORE_CLOSED_FORM {
            let most = (self.limit - self.work - 1) / round_work;
            if let Some(rounds) = counting::pass_rounds(body, conditions, self.machine, sink, most)?
            {
                self.passed_over += rounds * round_work;
                self.work += rounds * round_work + body.len() as u64;
                self.next = close;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn call_function(&mut self, number: i32) -> Result<(), End> {
        end_if(self.stacks.calls.len() >= MAX_C_FRAMES, End::Difference)?;
        if let Some(&first) = self.stacks.functions.get((number as usize).wrapping_sub(1)) {
            end_if(self.work >= self.limit, End::OutOfWork)?;
            self.stacks.calls.push(self.next);
            self.next = first;
        }
        Ok(())
    }
}

#[inline(always)]
fn push<T>(stack: &mut Vec<T>, frame: T) -> Result<(), End> {
    end_if(stack.len() >= MAX_C_FRAMES, End::Difference)?;
    stack.push(frame);
    Ok(())
}

/// What a loop bracket with one argument asks.
#[inline(always)]
fn condition_of(argument: i32) -> Result<Condition, End> {
    if argument == DEFAULT { Ok(Condition::ALWAYS) } else { widen(Condition::NEVER, argument) }
}

#[inline(always)]
fn widen(condition: Condition, argument: i32) -> Result<Condition, End> {
    Ok(condition.with(Location::new(argument).ok_or(End::Difference)?))
}

/// What is left to do once a command's arguments have been decoded.
enum Whole {
    Done(Flow),
    /// The command is a loop bracket, which asks this, or is one of those for functions.
    Jumps(Condition),
}

#[inline(never)]
fn run_whole<C: Faces>(
    command: &Command<'_>,
    machine: &mut Machine<C>,
    input: &[u8],
    sink: &mut impl Sink,
) -> Result<Whole, End> {
    end_if(written::in_command(command).is_some(), End::Difference)?;
    let kind = command.kind;
    let mut condition = Condition::NEVER;
    let mut decoder = Decoder::new(kind);
    // `f` reads its own digits, and evaluates no argument.
    let mut arguments = command.arguments().filter(|_| kind != Kind::Call);
    let mut has_more = true;
    while has_more {
        let call = match arguments.next() {
            Some(argument) => decoder.take(argument, |source| fetch(source, machine, input))?,
            None => {
                has_more = false;
                decoder.finish()
            }
        };
        let Some(operation) = call else { continue };
        match kind {
            Kind::OpenLoop | Kind::CloseLoop if !has_more => condition = Condition::ALWAYS,
            Kind::OpenLoop | Kind::CloseLoop => condition = widen(condition, operation.n)?,
            Kind::Define | Kind::Call | Kind::Return | Kind::Dotted(..) => {}
            _ => {
                if machine.call(operation, input, sink)? == Flow::Skip {
                    return Ok(Whole::Done(Flow::Skip));
                }
            }
        }
    }
    match kind {
        Kind::OpenLoop | Kind::CloseLoop | Kind::Define | Kind::Call | Kind::Return => {
            Ok(Whole::Jumps(condition))
        }
        Kind::Dotted(letter, quarters) => {
            let turn = Operation::new(Kind::Turn(letter), quarters.into());
            machine.call(turn, input, sink).map(Whole::Done)
        }
        _ => Ok(Whole::Done(Flow::Next)),
    }
}

#[inline(always)]
fn fetch<C: Faces>(
    source: Source,
    machine: &mut Machine<C>,
    input: &[u8],
) -> Result<Option<i32>, End> {
    match source {
        Source::Location(location) => machine.named(location.into()).map(Some),
        Source::Integer => match input::integer(input, &mut machine.read) {
            Integer::Number(number) => Ok(Some(number)),
            Integer::End => Ok(None),
            Integer::OtherText => Err(End::Difference),
        },
        Source::Random => Err(End::Difference),
        Source::Literal => Err(End::Unsupported),
    }
}
