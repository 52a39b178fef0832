//! Decides when a region is worth compiling, and keeps its code for later runs of the same program.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::region::Region;
use crate::vm::context::Context;

/// The VM looks where it is after this much work, which takes it about 50 µs. A shorter run has
/// nothing to do with machine code.
const WORK_PER_SAMPLE: u64 = 1 << 17;
/// A region is compiled once the VM has done this much work in it, and this much more for each of
/// its operations. That takes about a third as long as compiling: most loops that get so far go on
/// for much longer.
const WORK_PER_REGION: u64 = 1 << 19;
const WORK_PER_OP: u64 = 1 << 13;
/// A golfer tries programs without end, so old regions are forgotten when there are so many.
const MAX_REGIONS: usize = 256;

static INSTALLED: OnceLock<Arc<Jit>> = OnceLock::new();

/// A back end. It gives nothing if it cannot, and then the VM goes on.
pub type Compile = fn(&Region, &Predict<'_>) -> Option<Box<dyn Code>>;

/// Whether the guard at a site will skip, if it nearly always does the same. Only speed depends on it.
pub type Predict<'a> = dyn Fn(u32) -> Option<bool> + 'a;

/// Does the [`Op::Act`](crate::backend::Op::Act) at an index of a node, on the registers in the
/// context. It may fill or empty either buffer. It says whether that succeeded.
pub type Perform<'a> = dyn FnMut(&mut Context, u32, u32) -> bool + 'a;

/// A compiled [`Region`].
pub trait Code: Send + Sync {
    /// Runs until it leaves the region, and gives the index at which it does. If an action fails,
    /// that is the action's node, whose cost has not been charged.
    fn run(&self, context: &mut Context, perform: &mut Perform<'_>) -> u32;
}

/// A back end, with the regions that it has been offered. Any number of runs may share one.
pub struct Jit {
    compile: Compile,
    is_eager: bool,
    units: Mutex<FxHashMap<Arc<Region>, Arc<Unit>>>,
}

pub(super) struct Unit {
    pub(super) region: Arc<Region>,
    /// The work that all runs have done in it on the VM.
    work: AtomicU64,
    code: OnceLock<Option<Box<dyn Code>>>,
}

impl Unit {
    /// Whether it has been through the back end.
    pub(super) fn is_compiled(&self) -> bool {
        self.code.get().is_some()
    }

    pub(super) fn code(&self) -> Option<&dyn Code> {
        self.code.get()?.as_deref()
    }
}

impl Jit {
    /// Compiles the loops that turn out to be hot.
    pub fn new(compile: Compile) -> Jit {
        Jit { compile, is_eager: false, units: Mutex::default() }
    }

    /// Compiles every loop before its first round. That is slower, and is for tests.
    pub fn eager(compile: Compile) -> Jit {
        Jit { is_eager: true, ..Jit::new(compile) }
    }

    /// Lets every [`Vm`](crate::Vm) that is made from now on use it. Only the first call counts.
    pub fn install(self) {
        INSTALLED.get_or_init(|| Arc::new(self));
    }

    pub(crate) fn installed() -> Option<Arc<Jit>> {
        INSTALLED.get().cloned()
    }

    pub(crate) fn work_per_sample(&self) -> u64 {
        if self.is_eager { 0 } else { WORK_PER_SAMPLE }
    }

    pub(super) fn unit(&self, region: Region) -> Arc<Unit> {
        let mut units = self.units.lock().unwrap_or_else(PoisonError::into_inner);
        if units.len() == MAX_REGIONS {
            units.clear();
        }
        let new = |region: &Arc<Region>| {
            Arc::new(Unit { region: Arc::clone(region), work: 0.into(), code: OnceLock::new() })
        };
        Arc::clone(units.entry(Arc::new(region)).or_insert_with_key(new))
    }

    pub(crate) fn is_eager(&self) -> bool {
        self.is_eager
    }

    /// Counts a sample, and says whether the unit is now worth compiling.
    pub(super) fn warm(&self, unit: &Unit) -> bool {
        let work = unit.work.fetch_add(WORK_PER_SAMPLE, Ordering::Relaxed) + WORK_PER_SAMPLE;
        self.is_eager || work >= WORK_PER_REGION + WORK_PER_OP * unit.region.size()
    }

    /// Does nothing if another run has done it.
    pub(super) fn compile(&self, unit: &Unit, predict: &Predict<'_>) {
        unit.code.get_or_init(|| (self.compile)(&unit.region, predict));
    }
}

impl fmt::Debug for Jit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Jit").field("is_eager", &self.is_eager).finish_non_exhaustive()
    }
}
