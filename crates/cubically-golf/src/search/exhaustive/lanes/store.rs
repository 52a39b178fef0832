//! The parts of a run that most commands leave alone.
//!
//! A search forks a run at every character, so a run holds only the number of a version of each
//! part. It copies a part into its own slot when it first changes it. Runs that are alive at the
//! same time must have different slots.

use oddball_cubically::Location;
use oddball_cubically::cases::Progress;
use oddball_cubically::language::Letter;

use super::vector::{LANES, Mask, Vector, each};
use crate::eval::{AnyCube, End, Faces, Machine, Readings};

/// The most loops that may be open at once.
pub(crate) const MAX_LOOPS: usize = 3;

/// Version 0 is what every run starts with.
#[derive(Debug)]
pub(super) struct Versions<T>(Vec<T>);

impl<T: Clone> Versions<T> {
    fn new(start: T) -> Versions<T> {
        Versions(vec![start])
    }

    #[inline(always)]
    pub(super) fn get(&self, version: u8) -> &T {
        &self.0[usize::from(version)]
    }

    /// `slot` is not less than `version`, and not 0.
    #[inline(always)]
    pub(super) fn edit(&mut self, version: &mut u8, slot: u8) -> &mut T {
        let (from, to) = (usize::from(std::mem::replace(version, slot)), usize::from(slot));
        if to >= self.0.len() {
            self.grow(to + 1);
        }
        let (older, rest) = self.0.split_at_mut(to);
        if let Some(source) = older.get(from) {
            rest[0].clone_from(source);
        }
        &mut rest[0]
    }

    #[cold]
    fn grow(&mut self, length: usize) {
        self.0.resize(length, self.0[0].clone());
    }
}

pub(super) struct Cubes {
    /// Unless a turn has depended on the case, only the first is kept up, and stands for all.
    cubes: [AnyCube; LANES],
    is_shared: bool,
    /// By location. The rows of the notepad and the input buffer are not used.
    pub(super) readings: [Vector; Location::ALL.len()],
}

impl Clone for Cubes {
    fn clone(&self) -> Cubes {
        Cubes { cubes: self.cubes.clone(), ..*self }
    }

    #[inline]
    fn clone_from(&mut self, source: &Cubes) {
        let distinct = source.distinct();
        self.cubes[..distinct.len()].clone_from_slice(distinct);
        self.is_shared = source.is_shared;
        self.readings = source.readings;
    }
}

impl Cubes {
    #[inline(always)]
    pub(super) fn distinct(&self) -> &[AnyCube] {
        &self.cubes[..if self.is_shared { 1 } else { LANES }]
    }

    pub(super) fn of(&self, lane: usize) -> &AnyCube {
        &self.cubes[if self.is_shared { 0 } else { lane }]
    }

    /// `is_all` says that no lane but these will ever look at its cube again.
    #[inline]
    pub(super) fn turn(
        &mut self,
        lanes: Mask,
        is_all: bool,
        letter: Letter,
        times: i32,
    ) -> Result<(), End> {
        if self.is_shared && is_all {
            let readings = self.cubes[0].turn(letter, 0, times)?;
            self.show(readings, |row, value| *row = [value; LANES]);
            return Ok(());
        }
        if std::mem::take(&mut self.is_shared) {
            let [first, rest @ ..] = &mut self.cubes;
            rest.fill(first.clone());
        }
        for lane in each(lanes) {
            let readings = self.cubes[lane].turn(letter, 0, times)?;
            self.show(readings, |row, value| row[lane] = value);
        }
        Ok(())
    }

    #[inline(always)]
    fn show(&mut self, readings: Readings, set: impl Fn(&mut Vector, i32)) {
        for (row, sum) in self.readings.iter_mut().zip(readings.sums) {
            set(row, sum);
        }
        set(&mut self.readings[Location::UNSOLVED.index()], readings.unsolved.into());
    }
}

#[derive(Clone, Copy, Debug, Hash)]
pub(super) struct Inputs {
    pub(super) buffer: Vector,
    pub(super) read: [usize; LANES],
}

/// A loop that is open on one lane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Loop {
    /// Where its body starts in the code. It is 0 where there is no loop.
    pub(super) start: u32,
    /// The locations that its `(` named, one bit each, or 0 if it always holds.
    pub(super) condition: u16,
}

#[derive(Clone, Copy, Debug, Default, Hash)]
pub(super) struct Control {
    /// The innermost first.
    pub(super) loops: [[Loop; MAX_LOOPS]; LANES],
    pub(super) rounds: [u32; LANES],
    /// How many `}` each lane must pass before it runs again.
    pub(super) blocks: [u8; LANES],
}

pub(super) struct Store {
    pub(super) cubes: Versions<Cubes>,
    pub(super) inputs: Versions<Inputs>,
    pub(super) outputs: Versions<[Progress; LANES]>,
    pub(super) variables: Versions<[Vector; 26]>,
    pub(super) control: Versions<Control>,
}

impl Store {
    pub(super) fn new(start: &Machine) -> Store {
        let readings = Location::ALL.map(|location| [start.location(location); LANES]);
        let cubes = std::array::from_fn(|_| start.cube.clone());
        let buffer = readings[Location::INPUT.index()];
        Store {
            cubes: Versions::new(Cubes { cubes, is_shared: true, readings }),
            inputs: Versions::new(Inputs { buffer, read: [0; LANES] }),
            outputs: Versions::new(Default::default()),
            variables: Versions::new(start.variables.map(|value| [value; LANES])),
            control: Versions::new(Control::default()),
        }
    }
}
