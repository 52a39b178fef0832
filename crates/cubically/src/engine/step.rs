//! The meaning of every command, one step at a time. This is the definition that the VM must match.

use std::ops::ControlFlow::{self, Break, Continue};

use super::code::Skip;
use super::fault::FaultKind;
use super::io::{Integer, Io};
use super::observer::{Event, Observer};
use super::state::{Calls, Frame, Locations, MAX_FRAMES, State, Watch};
use super::work;
use crate::cube::Turn;
use crate::language::{self, DEFAULT, Decoder, Kind, Letter, Operation, Source};
use crate::program::literal::Value;

/// How a call keeps its command's later arguments from running.
enum Exit {
    Skip,
    Stop,
    /// The work that was allowed has been done.
    Pause,
}

type Flow = Result<ControlFlow<Exit>, FaultKind>;

impl State {
    /// Runs the next command, if there is one, and says whether there was. If the run must pause
    /// between two of its calls, the command is left `unfinished`, and the step is not yet counted.
    #[inline]
    pub(crate) fn step(
        &mut self,
        io: &mut Io<'_>,
        observer: &mut impl Observer,
    ) -> Result<bool, FaultKind> {
        Step { state: self, io, observer, literal: None }.take()
    }
}

/// What one step works with.
struct Step<'a, 'io, O> {
    state: &'a mut State,
    io: &'a mut Io<'io>,
    observer: &'a mut O,
    /// The number of a template that the current call reads, in place of a location.
    literal: Option<i32>,
}

impl<O: Observer> Step<'_, '_, O> {
    #[inline(always)]
    fn observe(&mut self, event: Event<'_>) {
        self.observer.observe(self.state, event);
    }

    fn take(&mut self) -> Result<bool, FaultKind> {
        if let Some(calls) = self.state.unfinished.take() {
            return self.make_calls(calls).map(|()| true);
        }
        let Some(command) =
            self.state.code.command(self.state.next).filter(|_| !self.state.stopped)
        else {
            return Ok(false);
        };
        let (kind, here, after) = (command.kind, command.address, command.end());
        let function = if kind == Kind::Call { command.function_number() } else { None };
        if self.state.steps == self.state.max_steps {
            return Err(FaultKind::StepLimit(self.state.max_steps));
        }
        self.state.work += 1 + work::of_tokens(command.arguments().len());
        self.state.next = here;
        let calls = Calls { next: here + 1, after, decoder: Decoder::new(kind) };
        self.observe(Event::Command);
        self.state.next = match kind {
            Kind::Call => self.call_function(function, Frame::new(here, after))?,
            Kind::Evaluate => self.state.evaluate_line(self.io, self.observer, after)?,
            Kind::Solve => self.state.solve(self.io)?,
            Kind::OpenLoop => {
                let condition = self.condition(calls)?;
                let frame = Frame { condition, ..Frame::new(here, after) };
                push(&mut self.state.loops, frame, FaultKind::TooManyLoops)?;
                after
            }
            Kind::CloseLoop => {
                let condition = self.condition(calls)?;
                self.close_loop(condition, after)
            }
            Kind::Define => {
                self.ignore_arguments(calls)?;
                push(
                    &mut self.state.functions,
                    Frame::new(here, after),
                    FaultKind::TooManyFunctions,
                )?;
                self.pass(self.state.code.skip_line(after))
            }
            Kind::Return => {
                self.ignore_arguments(calls)?;
                self.state.calls.pop().map_or(after, |frame| frame.target)
            }
            Kind::Dotted(letter, quarters) => {
                self.ignore_arguments(calls)?;
                self.state.work += work::of_call(kind, self.state.memory.cube.size());
                let flow = self.turn(letter, 0, quarters.into())?;
                self.follow(flow, after)
            }
            _ => return self.make_calls(calls).map(|()| true),
        };
        self.state.steps += 1;
        Ok(true)
    }

    /// Runs a command that is called once for each argument, to its end or to a pause.
    #[inline(always)]
    fn make_calls(&mut self, mut calls: Calls) -> Result<(), FaultKind> {
        let cost = work::of_call(calls.decoder.kind(), self.state.memory.cube.size());
        let flow = self.each_call(&mut calls, |step, call| {
            step.state.work += cost;
            Ok(match step.call(call)? {
                Continue(()) if step.state.must_pause() => Break(Exit::Pause),
                flow => flow,
            })
        })?;
        if matches!(flow, Break(Exit::Pause)) && calls.next < calls.after {
            self.state.unfinished = Some(calls);
        } else {
            self.state.next = self.follow(flow, calls.after);
            self.state.steps += 1;
        }
        Ok(())
    }

    /// Where the program goes on after a command whose calls ended in this way.
    fn follow(&mut self, flow: ControlFlow<Exit>, after: u32) -> u32 {
        match flow {
            Continue(()) | Break(Exit::Pause) => after,
            Break(Exit::Stop) => {
                self.state.stopped = true;
                after
            }
            Break(Exit::Skip) => {
                self.observe(Event::Skip);
                self.pass(self.state.code.skip(after))
            }
        }
    }

    fn pass(&mut self, skip: Skip) -> u32 {
        self.state.work += work::of_tokens(skip.tokens);
        skip.to
    }

    /// Evaluates the current command's arguments in turn, and makes its calls.
    fn each_call(
        &mut self,
        calls: &mut Calls,
        mut call: impl FnMut(&mut Self, Operation) -> Flow,
    ) -> Flow {
        while calls.next < calls.after {
            let address = calls.next;
            let argument = language::kind(self.state.code.token(address)).argument();
            let argument = argument.expect("a command ends where its arguments do");
            calls.next += 1;
            self.state.work += 1;
            let next = calls.decoder.take(argument, |source| self.fetch(source, address))?;
            let Some(next) = next else { continue };
            self.observe(Event::Argument(next.argument()));
            if let Break(exit) = call(self, next)? {
                return Ok(Break(exit));
            }
        }
        calls.decoder.finish().map_or(Ok(Continue(())), |default| call(self, default))
    }

    fn fetch(&mut self, source: Source, address: u32) -> Result<Option<i32>, FaultKind> {
        Ok(match source {
            Source::Location(location) => Some(self.read(location.into())),
            Source::Random => Some(self.state.random.below(10).into()),
            Source::Literal => {
                if let Some((&Value::Number(number), _)) = self.state.code.literal(address) {
                    self.literal = Some(number);
                }
                // Any real location will do as its name.
                Some(0)
            }
            Source::Integer => match self.io.read_integer()? {
                Integer::Number(number) => Some(number),
                Integer::End => None,
                Integer::OtherText => {
                    self.observe(Event::IntegerBeforeText);
                    None
                }
            },
        })
    }

    /// Arguments that make no difference to their command still use up input.
    fn ignore_arguments(&mut self, mut calls: Calls) -> Result<(), FaultKind> {
        self.each_call(&mut calls, |_, _| Ok(Continue(()))).map(drop)
    }

    fn read(&mut self, location: i32) -> i32 {
        self.observe(Event::Read(location));
        self.literal.take().unwrap_or_else(|| self.state.memory.location(location))
    }

    fn call(&mut self, operation: Operation) -> Flow {
        self.observe(Event::Call(operation));
        let Operation { kind, n, layer, .. } = operation;
        match kind {
            Kind::Turn(letter) => return self.turn(letter, layer, n),
            Kind::Arithmetic(operator) => {
                let value = self.read(n);
                self.state.memory.notepad = operator.apply(self.state.memory.notepad, value);
            }
            Kind::PrintNumber => {
                let value = self.read(n);
                self.io.print_number(value)?;
            }
            Kind::PrintByte => {
                let value = self.read(n);
                self.io.print_byte(value)?;
            }
            Kind::Text => {
                if let Some((Value::Text(text), _)) = self.state.code.literal(self.state.next) {
                    text.iter().try_for_each(|&byte| self.io.print_byte(byte.into()))?;
                    self.state.work += work::of_tokens(text.len());
                }
            }
            Kind::PrintNet => self.io.print_net(&self.state.memory.cube)?,
            Kind::ReadInteger => {
                self.state.memory.input =
                    self.io.read_integers(n.unsigned_abs(), self.state.memory.input)?;
            }
            Kind::ReadByte => {
                self.state.memory.input =
                    self.io.read_bytes(n.unsigned_abs(), self.state.memory.input)?
            }
            Kind::Store | Kind::Load | Kind::Swap => {
                if let Some(index) = language::variable(n) {
                    let (notepad, variable) =
                        (&mut self.state.memory.notepad, &mut self.state.memory.variables[index]);
                    match kind {
                        Kind::Store => *variable = *notepad,
                        Kind::Load => *notepad = *variable,
                        _ => std::mem::swap(notepad, variable),
                    }
                }
            }
            Kind::Stop if n == DEFAULT || self.read(n) != 0 => return Ok(Break(Exit::Stop)),
            Kind::SkipIfZero if self.read(n) == 0 => return Ok(Break(Exit::Skip)),
            Kind::SkipUnlessZero if self.read(n) != 0 => return Ok(Break(Exit::Skip)),
            Kind::Echo => self.state.echo = !self.state.echo,
            Kind::Pretty => {
                (self.state.echo, self.state.pretty) = (!self.state.pretty, !self.state.pretty)
            }
            Kind::StopWhenSolved if self.state.watch == Watch::Off => {
                self.state.watch = Watch::Solved;
                return self.watch_cube();
            }
            Kind::ReadNet => {
                let (cube, bytes) = self.io.read_net_with_bytes(self.state.memory.cube.size())?;
                self.state.memory.cube = cube;
                self.observe(Event::Net { bytes: &bytes });
                return self.watch_cube();
            }
            Kind::Scramble => {
                let turns: Vec<_> = self.state.random.scramble().collect();
                turns.into_iter().for_each(|turn| self.turn_cube(turn));
                return self.watch_cube();
            }
            Kind::Stop | Kind::SkipIfZero | Kind::SkipUnlessZero | Kind::StopWhenSolved => {}
            Kind::OpenBlock | Kind::CloseBlock | Kind::Nothing | Kind::Syntax => {}
            // `take` runs these once, whatever their arguments.
            Kind::OpenLoop | Kind::CloseLoop | Kind::Define | Kind::Call | Kind::Return => {}
            Kind::Dotted(..) | Kind::Evaluate | Kind::Solve | Kind::Argument(_) => {}
        }
        Ok(Continue(()))
    }

    fn turn(&mut self, letter: Letter, layer: i32, times: i32) -> Flow {
        if self.state.echo && !letter.is_slice() {
            let face = letter.face().letter();
            self.io.echo(&match (self.state.pretty, times.unsigned_abs()) {
                (true, 3) => format!("{face}'"),
                (false, times) | (true, times @ 2) => format!("{face}{times}"),
                (true, _) => face.to_string(),
            })?;
        }
        self.observe(Event::Turn { letter, layer, times });
        self.turn_cube(letter.turn(self.state.memory.cube.size(), layer, times));
        self.watch_cube()
    }

    fn turn_cube(&mut self, turn: Turn) {
        self.observe(Event::Move(turn));
        self.state.memory.cube.turn(turn);
    }

    /// The test that `s` asks for. Only a call that changes the cube can change its answer.
    fn watch_cube(&mut self) -> Flow {
        match self.state.watch {
            Watch::Solved if !self.state.memory.cube.is_solved() => {
                self.state.watch = Watch::Unsolved
            }
            Watch::Unsolved if self.state.memory.cube.is_solved() => {
                self.state.watch = Watch::Solved;
                self.observe(Event::Solved);
                self.io.print("Solved!\n")?;
                return Ok(Break(Exit::Stop));
            }
            _ => {}
        }
        Ok(Continue(()))
    }

    /// What a loop bracket asks. It runs once, so it has its default if its last argument is −1.
    fn condition(&mut self, mut calls: Calls) -> Result<Locations, FaultKind> {
        let (mut locations, mut last) = (Locations::default(), DEFAULT);
        let _ = self.each_call(&mut calls, |step, Operation { n: argument, .. }| {
            if argument != DEFAULT {
                step.observe(Event::Read(argument));
            }
            locations = match step.literal.take() {
                None => locations.with(argument),
                Some(0) => locations,
                Some(_) => Locations(locations.0 | Locations::ALWAYS.0),
            };
            last = argument;
            Ok(Continue(()))
        })?;
        Ok(if last == DEFAULT { Locations::ALWAYS } else { locations })
    }

    fn close_loop(&mut self, condition: Locations, after: u32) -> u32 {
        let open = self.state.open_loop();
        if self.state.holds(condition) && self.state.holds(open.condition) {
            return open.target;
        }
        self.state.loops.pop();
        after
    }

    fn call_function(&mut self, number: Option<u32>, back: Frame) -> Result<u32, FaultKind> {
        let index = number.and_then(|number| number.checked_sub(1));
        let Some(function) = index.and_then(|index| self.state.functions.get(index as usize))
        else {
            return Ok(back.target);
        };
        push(&mut self.state.calls, back, FaultKind::TooManyCalls)?;
        Ok(function.target)
    }
}

fn push(stack: &mut Vec<Frame>, frame: Frame, full: FaultKind) -> Result<(), FaultKind> {
    if stack.len() == MAX_FRAMES {
        return Err(full);
    }
    stack.push(frame);
    Ok(())
}
