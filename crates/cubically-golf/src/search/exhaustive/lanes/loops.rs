//! Loop brackets. The lanes that go round again run the body while the others wait.

use oddball_cubically::Location;
use oddball_cubically::cases::Progress;
use oddball_cubically::language::{DEFAULT, Effect, Kind, Parts};

use super::store::Loop;
use super::{MAX_LOOPS, Mask, Run, Runner, each, lanes_where};
use crate::eval::{AnyCube, End, end_if};
use crate::search::exhaustive::effect;

/// The work of testing a loop's brackets, beyond that of their characters.
const ROUND_WORK: u64 = 2;

/// What one lane had at the end of a round, of the parts that decide how its loop goes on. If it
/// has the same after a later round, the loop is endless.
#[derive(PartialEq)]
struct Snapshot {
    loops: [Loop; MAX_LOOPS],
    progress: Progress,
    notepad: Option<i32>,
    buffer: Option<i32>,
    read: Option<usize>,
    cube: Option<AnyCube>,
}

/// Looks for a cycle in one lane's rounds, by Brent's method.
struct Watch {
    lane: usize,
    parts: Parts,
    snapshot: Snapshot,
    rounds: u32,
}

impl Runner<'_> {
    pub(super) fn begin_bracket(&mut self, run: &mut Run) -> Result<(), End> {
        run.holding = 0;
        if run.command == Kind::OpenLoop {
            let control = self.store.control.edit(&mut run.control, run.slot);
            for lane in each(run.active) {
                let loops = &mut control.loops[lane];
                end_if(loops[MAX_LOOPS - 1].start != 0, End::Unsupported)?;
                *loops = std::array::from_fn(|depth| loops[depth.saturating_sub(1)]);
                loops[0] = Loop { start: run.at, condition: 0 };
            }
        }
        Ok(())
    }

    /// Takes one argument of a bracket.
    #[inline]
    pub(super) fn add_condition(&mut self, run: &mut Run, lanes: Mask, n: i32) -> Result<(), End> {
        if n == DEFAULT {
            run.holding |= lanes;
        } else if run.command == Kind::CloseLoop {
            run.holding |= lanes & self.nonzero(run, n)?;
        } else {
            let location = Location::new(n).ok_or(End::Difference)?;
            let control = self.store.control.edit(&mut run.control, run.slot);
            each(lanes).for_each(|lane| control.loops[lane][0].condition |= 1 << location.index());
        }
        Ok(())
    }

    pub(super) fn open_loop(&mut self, run: &mut Run) {
        let control = self.store.control.edit(&mut run.control, run.slot);
        each(run.active).for_each(|lane| control.loops[lane][0].start = run.at);
    }

    /// Goes on until every lane has left the `)` behind.
    #[inline(never)]
    pub(super) fn close_loop(&mut self, run: &mut Run) -> Result<(), End> {
        let (end, waiting) = (run.at, run.waiting);
        let mut again = self.test_brackets(run)?;
        let mut watch = None;
        let mut is_first_round = true;
        while let Some(first) = each(again).next() {
            // Most loops print a wrong byte in their next round, and are not worth watching.
            if !std::mem::take(&mut is_first_round) {
                self.watch(run, first, &mut watch)?;
            }
            // Lanes that have skipped a bracket may be in different loops.
            let loops = &self.store.control.get(run.control).loops;
            let start = loops[first][0].start;
            let group = again & lanes_where(|lane| loops[lane][0].start == start);
            let others = run.live & !group;
            (run.live, run.waiting) = (group, waiting | others);
            (run.at, run.command) = (start, Kind::Nothing);
            self.run_up_to(run, end)?;
            run.holding |= std::mem::take(&mut run.uncalled);
            again = again & !group | self.test_brackets(run)?;
            (run.live, run.waiting) = (run.live | others, waiting);
        }
        Ok(())
    }

    /// Says which of the lanes at a `)` go round again, and closes the loop of the others.
    #[inline(always)]
    fn test_brackets(&mut self, run: &mut Run) -> Result<Mask, End> {
        self.work += ROUND_WORK;
        let mut again = run.active & run.holding;
        let loops = &self.store.control.get(run.control).loops;
        for lane in each(again & lanes_where(|lane| loops[lane][0].condition != 0)) {
            let holds = |n| self.named(run, n).is_ok_and(|values| values[lane] != 0);
            again &= !(Mask::from(!locations_in(loops[lane][0]).any(holds)) << lane);
        }
        end_if(run.active & lanes_where(|lane| loops[lane][0].start == 0) != 0, End::Difference)?;
        let control = self.store.control.edit(&mut run.control, run.slot);
        for lane in each(run.active & !again) {
            let loops = &mut control.loops[lane];
            *loops = std::array::from_fn(|depth| loops.get(depth + 1).copied().unwrap_or_default());
        }
        let mut is_over = false;
        for (lane, rounds) in control.rounds.iter_mut().enumerate() {
            *rounds += u32::from(u32::from(again) & 1 << lane != 0);
            is_over |= *rounds > self.batch.max_rounds[lane];
        }
        end_if(is_over, End::OutOfWork).map(|()| again)
    }

    /// Is called each time that `lane` is about to go round again.
    #[inline(always)]
    fn watch(&self, run: &Run, lane: usize, watch: &mut Option<Watch>) -> Result<(), End> {
        let Some(watch) = watch.as_mut().filter(|watch| watch.lane == lane) else {
            let parts = self.deciding_parts(run, lane);
            *watch =
                Some(Watch { lane, parts, snapshot: self.snapshot(run, lane, parts), rounds: 0 });
            return Ok(());
        };
        let snapshot = self.snapshot(run, lane, watch.parts);
        end_if(snapshot == watch.snapshot && !watch.parts.meets(Parts::VARIABLES), End::Endless)?;
        watch.rounds += 1;
        if watch.rounds.is_power_of_two() {
            watch.snapshot = snapshot;
        }
        Ok(())
    }

    #[inline(always)]
    fn snapshot(&self, run: &Run, lane: usize, parts: Parts) -> Snapshot {
        let (store, has) = (&self.store, |part| parts.meets(part));
        let inputs = store.inputs.get(run.inputs);
        Snapshot {
            loops: store.control.get(run.control).loops[lane],
            progress: store.outputs.get(run.outputs)[lane],
            notepad: has(Parts::NOTEPAD).then_some(run.notepad[lane]),
            buffer: has(Parts::INPUT).then_some(inputs.buffer[lane]),
            read: has(Parts::STDIN).then_some(inputs.read[lane]),
            cube: has(Parts::CUBE).then(|| store.cubes.get(run.cubes).of(lane).clone()),
        }
    }

    /// The parts of the machine on which the jumps and prints of a lane's open loops depend.
    fn deciding_parts(&self, run: &Run, lane: usize) -> Parts {
        let loops = self.store.control.get(run.control).loops[lane];
        let open = loops.into_iter().filter(|open| open.start != 0);
        let start = open.clone().map(|open| open.start).min().unwrap_or(run.at);
        let body = &self.code[start as usize..run.at as usize];
        let mut parts = Parts::CONTROL | Parts::STDOUT;
        open.flat_map(locations_in).filter_map(Location::new).for_each(|at| parts |= Parts::of(at));
        loop {
            let known = parts;
            for command in body.chunk_by(|_, next| next.is_argument()) {
                let Effect { reads, writes } = effect::of_command(command);
                parts |= if writes.meets(parts) { reads } else { Parts::NONE };
            }
            if parts == known {
                return parts;
            }
        }
    }
}

#[inline(always)]
fn locations_in(open: Loop) -> impl Iterator<Item = i32> {
    let mut left = open.condition;
    std::iter::from_fn(move || {
        let first = (left != 0).then(|| left.trailing_zeros() as i32);
        left &= left.wrapping_sub(1);
        first
    })
}
