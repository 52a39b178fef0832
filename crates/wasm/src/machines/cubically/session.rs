//! One run of a program, in the library's debugger.
//!
//! The page says where the run is to go, and then advances it a budget at a time until it is there.

use oddball_cubically::debugger::{self, Debugger, Goal};
use oddball_cubically::{Options, Timeline};
use oddball_link::Cubically;
use oddball_wasm::cubically as work;
use oddball_wasm::problem::{Outcome, Remark, Span};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

use super::picture::{CubePicture, MAX_DRAWN_SIDE, Turn};

/// A run of up to this many steps is made again to learn its turns.
const MAX_REPLAYED_STEPS: u64 = 500;
/// The most work that is done again for that, which is about ten solves.
const MAX_REPLAYED_WORK: u64 = 2_000_000;
const MAX_ANIMATED_TURNS: usize = 60;
/// How much of the output and of the echo the page shows.
const SHOWN_BYTES: usize = 32 << 10;
/// The status line has room for no more.
const MAX_SHOWN_ROUNDS: usize = 3;

/// Where a run is to go.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Aim {
    /// Nowhere.
    Pause,
    /// From the start to the end, or to a breakpoint.
    Run,
    /// The same from here.
    Continue,
    Forward,
    Back,
    Out,
    Step(u64),
    /// To where the run's case goes wrong, if it does.
    Failure,
}

/// Why a run is not moving.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Rest {
    Paused,
    Breakpoint,
    Byte,
    Finished,
    Fault,
}

#[derive(Debug, Serialize, Tsify)]
pub struct NextCommand {
    text: String,
    span: Option<Span>,
    /// Whether the run rests partway through it.
    #[serde(rename = "isBegun")]
    is_begun: bool,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Round {
    number: u32,
    count: u32,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RunReport {
    /// There is none while the run is under way.
    rest: Option<Rest>,
    steps: u64,
    fault: Option<Remark>,
    next: Option<NextCommand>,
    /// The repeats that the run is in, innermost first.
    rounds: Vec<Round>,
    can_step_out: bool,
    locations: Vec<i32>,
    variables: Vec<i32>,
    cube: CubePicture,
    /// The turns that have just led to this cube, if they are few enough to show.
    turns: Vec<Turn>,
    printed: u64,
    /// Whether it is the end of a long output that is shown, rather than the start.
    shows_end: bool,
}

#[wasm_bindgen]
#[derive(Debug)]
pub struct Session {
    debugger: Debugger,
    options: Options,
    failure: Option<Goal>,
    aim: Aim,
    /// The steps that had been taken when the run set off.
    from: u64,
    /// The turns of the step that was next then.
    first_turns: Vec<oddball_cubically::Turn>,
}

#[wasm_bindgen]
impl Session {
    /// It runs on the case with this index, or else on the work's input. `any_seed` serves there if
    /// the work has no seed of its own.
    #[wasm_bindgen(constructor)]
    pub fn new(work: Ts<Cubically>, any_seed: u32, case_index: Option<usize>) -> Outcome<Session> {
        let work = work.to_rust()?;
        let program = work::program(&work)?;
        let (options, input, failure) = match case_index {
            None => (work::options(&work, any_seed)?, work.input.into_bytes(), None),
            Some(index) => {
                let cases = work::cases(&work)?;
                let input = work::case(&cases, index)?.input.clone();
                let options = work::case_options(&work)?;
                let verdict = cases.trial(index, &program, options.clone()).finish();
                (options, input, Goal::of_failure(&verdict.outcome))
            }
        };
        let debugger = Debugger::new(&program, options.clone(), &input);
        let aim = Aim::Pause;
        Ok(Session { debugger, options, failure, aim, from: 0, first_turns: Vec::new() })
    }

    /// They are counted in characters, as in a link.
    #[wasm_bindgen(js_name = setBreakpoints)]
    pub fn set_breakpoints(&mut self, breakpoints: &[u32]) {
        let last = breakpoints.iter().copied().max().unwrap_or_default();
        let starts = (0..=last).zip(self.source().char_indices());
        let starts = starts.filter(|(index, _)| breakpoints.contains(index));
        self.debugger.set_breakpoints(Vec::from_iter(starts.map(|(_, (offset, _))| offset)));
    }

    pub fn aim(&mut self, aim: Ts<Aim>) -> Outcome<()> {
        self.aim = aim.to_rust()?;
        self.from = self.debugger.stepper().steps();
        let is_animated = self.aim == Aim::Forward && self.is_drawn_whole();
        self.first_turns =
            if is_animated { next_turns(self.debugger.timeline()) } else { Vec::new() };
        match self.aim {
            Aim::Pause => self.debugger.pause(),
            Aim::Run => self.debugger.head_for(Goal::EndFromStart),
            Aim::Continue => self.debugger.head_for(Goal::End),
            Aim::Forward => self.debugger.head_for(Goal::Forward),
            Aim::Back => self.debugger.head_for(Goal::Back),
            Aim::Out => self.debugger.head_for(Goal::Out),
            Aim::Step(steps) => self.debugger.head_for(Goal::Step(steps)),
            Aim::Failure => self.debugger.head_for(self.failure.unwrap_or(Goal::Step(0))),
        }
        Ok(())
    }

    /// Says whether the run has gone as far as it will.
    pub fn advance(&mut self, work: u32) -> bool {
        self.debugger.advance(work.into()).is_some()
    }

    pub fn report(&self) -> Outcome<Ts<RunReport>> {
        let timeline = self.debugger.timeline();
        let stepper = timeline.stepper();
        let memory = stepper.memory();
        let place = |span: &Option<_>| Some(Span::new(self.source(), span.as_ref()?));
        let rounds = self.debugger.rounds().take(MAX_SHOWN_ROUNDS);
        let report = RunReport {
            rest: self.debugger.rest().map(|rest| match rest {
                debugger::Rest::Breakpoint => Rest::Breakpoint,
                debugger::Rest::Byte => Rest::Byte,
                debugger::Rest::Finished => Rest::Finished,
                debugger::Rest::Fault => Rest::Fault,
                _ => Rest::Paused,
            }),
            steps: stepper.steps(),
            fault: (timeline.fault())
                .map(|fault| Remark { message: fault.to_string(), span: place(&fault.span) }),
            next: (stepper.next_command()).map(|next| NextCommand {
                span: place(&next.span),
                text: next.text,
                is_begun: stepper.is_inside_command(),
            }),
            rounds: rounds.map(|it| Round { number: it.number, count: it.count }).collect(),
            can_step_out: self.debugger.can_step_out(),
            locations: memory.locations().into(),
            variables: memory.variables.into(),
            cube: (&memory.cube).into(),
            turns: self.turns().into_iter().map(Turn::from).collect(),
            printed: timeline.printed(),
            shows_end: self.shows_end(),
        };
        Ok(report.into_ts()?)
    }

    /// The part of the output that is shown.
    pub fn output(&self) -> Vec<u8> {
        let timeline = self.debugger.timeline();
        if self.shows_end() {
            return shown_end(timeline.output());
        }
        timeline.output_start().iter().copied().take(SHOWN_BYTES).collect()
    }

    /// As much of the output as is kept.
    #[wasm_bindgen(js_name = wholeOutput)]
    pub fn whole_output(&self) -> Vec<u8> {
        self.debugger.timeline().output_start().into()
    }

    /// The latest of the turns that `p` and `P` echo.
    pub fn echo(&self) -> Vec<u8> {
        shown_end(self.debugger.timeline().echo())
    }
}

impl Session {
    fn source(&self) -> &str {
        self.debugger.stepper().program().source()
    }

    fn is_drawn_whole(&self) -> bool {
        self.options.memory.cube.size().get() <= MAX_DRAWN_SIDE
    }

    /// Whoever steps wants to see what the last step printed.
    fn shows_end(&self) -> bool {
        !matches!(self.aim, Aim::Pause | Aim::Run | Aim::Continue)
            || self.debugger.rest() == Some(debugger::Rest::Breakpoint)
    }

    /// The turns between where the run set off and where it rests, if they are few.
    fn turns(&self) -> Vec<oddball_cubically::Turn> {
        let timeline = self.debugger.timeline();
        let steps = timeline.stepper().steps();
        let turns = match self.aim {
            _ if self.debugger.rest().is_none() || !self.is_drawn_whole() => Vec::new(),
            Aim::Forward if steps == self.from + 1 => self.first_turns.clone(),
            Aim::Back if steps + 1 == self.from => {
                next_turns(timeline).into_iter().rev().map(|turn| turn.inverse()).collect()
            }
            Aim::Run | Aim::Continue | Aim::Out
                if steps <= MAX_REPLAYED_STEPS
                    && timeline.stepper().work() <= MAX_REPLAYED_WORK =>
            {
                self.replay_turns(steps)
            }
            _ => Vec::new(),
        };
        if turns.len() <= MAX_ANIMATED_TURNS { turns } else { Vec::new() }
    }

    fn replay_turns(&self, to: u64) -> Vec<oddball_cubically::Turn> {
        let (read, unread) = self.debugger.timeline().input();
        let program = self.debugger.stepper().program();
        let mut replay = Timeline::new(program, self.options.clone(), &[read, unread].concat());
        replay.run(self.from, |_| false);
        let step = |_| {
            let turns = replay.next_turns();
            replay.run(1, |_| false);
            turns
        };
        (self.from..to).flat_map(step).take(MAX_ANIMATED_TURNS + 1).collect()
    }
}

fn next_turns(timeline: &Timeline) -> Vec<oddball_cubically::Turn> {
    timeline.next_turns_within(MAX_REPLAYED_WORK).unwrap_or_default()
}

fn shown_end(bytes: &[u8]) -> Vec<u8> {
    bytes[bytes.len().saturating_sub(SHOWN_BYTES)..].into()
}
