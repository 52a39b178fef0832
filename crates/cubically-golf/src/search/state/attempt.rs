//! One try at some wanted values, at one width.

use oddball_cubically::Location;
use oddball_cubically::language::token::STORE;
use rustc_hash::FxHashSet;

use super::levels::{Levels, Path};
use crate::meter::{Meter, Task};
use crate::spec::wanted::{Store, Wanted};
use crate::target::arithmetic::meet;
use crate::target::cube::{Cells, CubeModel};
use crate::target::state::State;
use crate::target::turn_search::TurnSearch;

/// The beam of turns gives up after this many bytes.
const MOST_TURNS: usize = 64;
/// A level of turns is about ten times the last, so the beam is this much narrower than the width.
const BEAM_NARROWING: usize = 16;
/// Arithmetic is searched on one cube for each this much of the width.
const WIDTH_PER_CUBE: usize = 256;
/// How many cubes are searched side by side, before the length to beat is brought up to date.
const CUBES_AT_ONCE: usize = 8;

/// The shortest path so far.
pub(super) struct Best<'a> {
    pub(super) path: Option<Path>,
    /// Only code with fewer bytes is kept.
    pub(super) limit: usize,
    /// Is shown each that is kept.
    report: &'a (dyn Fn(&[u8]) + Sync),
}

impl<'a> Best<'a> {
    pub(super) fn new(limit: usize, report: &'a (dyn Fn(&[u8]) + Sync)) -> Best<'a> {
        Best { path: None, limit, report }
    }

    /// For a part of the code, which nobody need hear of.
    pub(super) fn quiet(limit: usize) -> Best<'a> {
        Best::new(limit, &|_| ())
    }

    fn offer(&mut self, path: Path) {
        if path.code.len() < self.limit {
            (self.report)(&path.code);
            self.limit = path.code.len();
            self.path = Some(path);
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Attempt<'a> {
    pub(super) model: &'a CubeModel,
    pub(super) width: usize,
}

impl Attempt<'_> {
    /// Looks for code from any of the roots that makes the stores, and leaves the cube and the
    /// notepad as wanted. Says whether all code below the limit of `best` has been ruled out.
    pub(super) async fn search(
        self,
        wanted: &Wanted,
        stores: &[Store],
        roots: &[Path],
        best: &mut Best<'_>,
        meter: &mut Meter,
    ) -> bool {
        if self.try_everything(wanted, stores, roots, best, meter).await {
            return true;
        }
        if stores.is_empty() {
            self.turn_then_compute(wanted, roots, best, meter).await;
            return false;
        }
        // The cube may serve the arithmetic and be put right last, or be right from the start.
        let mut cubes = vec![Wanted::default(), wanted.of_cube()];
        cubes.dedup();
        for cube in &cubes {
            let last = wanted.at(Location::NOTEPAD);
            if let Some(path) = self.store_all(cube, stores, last, roots, best.limit, meter).await {
                self.reach(wanted, &[path], best, meter).await;
            }
        }
        false
    }

    async fn try_everything(
        self,
        wanted: &Wanted,
        stores: &[Store],
        roots: &[Path],
        best: &mut Best<'_>,
        meter: &mut Meter,
    ) -> bool {
        let levels = Levels::new(self.model, wanted, stores, roots, self.width);
        let (found, ruled_out) = levels.try_everything(best.limit, meter).await;
        found.into_iter().for_each(|path| best.offer(path));
        best.limit <= ruled_out
    }

    /// As [`Attempt::search`], with no stores.
    async fn reach(self, wanted: &Wanted, roots: &[Path], best: &mut Best<'_>, meter: &mut Meter) {
        if !self.try_everything(wanted, &[], roots, best, meter).await {
            self.turn_then_compute(wanted, roots, best, meter).await;
        }
    }

    /// Makes the stores one value at a time, each by the shortest way from the one before.
    /// Neighbouring values are near each other, and `last` is best left in the notepad.
    async fn store_all(
        self,
        cube: &Wanted,
        stores: &[Store],
        last: Option<i32>,
        roots: &[Path],
        limit: usize,
        meter: &mut Meter,
    ) -> Option<Path> {
        let mut stores = stores.to_vec();
        stores.sort_by_key(|store| {
            (Some(store.value) == last, store.value.unsigned_abs(), store.value)
        });
        let mut roots = roots.to_vec();
        for alike in stores.chunk_by(|one, next| one.value == next.value) {
            let mut best = Best::quiet(limit);
            let wanted = cube.clone().with(Location::NOTEPAD, alike[0].value);
            self.reach(&wanted, &roots, &mut best, meter).await;
            let Path { mut code, state } = best.path?;
            code.push(STORE);
            code.extend(alike.iter().map(|store| store.name));
            roots = vec![Path { code, state: State { open: 0, ..state } }];
        }
        roots.pop()
    }

    /// Up to `count` of the shortest paths below `limit` that turn to a cube with the wanted sums.
    async fn find_cubes(
        self,
        wanted: &Wanted,
        roots: &[Path],
        count: usize,
        limit: usize,
        meter: &mut Meter,
    ) -> Vec<Path> {
        let starts = roots.iter().map(|root| (root.state.cells, root.code.len() as u32));
        let distance = |cells: &Cells| wanted.distance(&self.model.values(cells));
        let mut search = TurnSearch::new(self.model, starts)
            .towards(self.width.div_ceil(BEAM_NARROWING), distance);
        let limit = roots.iter().map(|root| root.code.len() + MOST_TURNS).fold(limit, usize::min);
        let (mut paths, mut seen) = (Vec::new(), FxHashSet::default());
        // Arithmetic does the same with the same sums, whichever faces have them.
        let mut is_new = |root: usize, cells: &Cells| {
            let mut values = self.model.values(cells);
            values.sort_unstable();
            seen.insert((root, values))
        };
        while paths.len() < count
            && let Some(turned) = search.next().filter(|turned| (turned.cost as usize) < limit)
        {
            if turned.is_goal && is_new(turned.root(), &turned.cells) {
                let Path { code, state } = &roots[turned.root()];
                let open = if turned.is_root() { state.open } else { 0 };
                let state = State { cells: turned.cells, open, ..*state };
                paths.push(Path { code: [&code[..], &search.code(&turned)].concat(), state });
            }
            meter.spend(search.take_work()).await;
        }
        paths
    }

    /// Finds cubes with the wanted sums, and on each searches the arithmetic from both ends.
    async fn turn_then_compute(
        self,
        wanted: &Wanted,
        roots: &[Path],
        best: &mut Best<'_>,
        meter: &mut Meter,
    ) {
        let notepad = wanted.at(Location::NOTEPAD);
        let count = notepad.map_or(1, |_| self.width / WIDTH_PER_CUBE + 1);
        let paths = self.find_cubes(wanted, roots, count, best.limit, meter).await;
        let Some(notepad) = notepad else {
            return paths.into_iter().for_each(|path| best.offer(path));
        };
        for batch in paths.chunks(CUBES_AT_ONCE) {
            let limit = best.limit;
            let found = meter.all(batch, |Path { code, state }, mut meter| -> Task<'_, _> {
                let limit = limit.saturating_sub(code.len());
                Box::pin(async move {
                    let (arithmetic, work) = meet::shortest(self.model, state, notepad, limit);
                    meter.spend(work).await;
                    let code = [&code[..], &arithmetic?].concat();
                    Some(Path { code, state: State { notepad, open: 0, ..*state } })
                })
            });
            found.await.into_iter().flatten().for_each(|path| best.offer(path));
        }
    }
}
