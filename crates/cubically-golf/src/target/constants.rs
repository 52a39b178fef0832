//! The constants that code reads from the cube, and the fewest turns that give a set of them.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::target::code::Snippet;
use crate::target::cube::{Cells, CubeModel, Values};
use crate::target::syntax;
use crate::target::turn::{LayerTurn, layers_after};
use oddball_cubically::Location;
use oddball_cubically::language::{self, Argument, Kind};

/// The locations whose values depend on the cube alone.
const ON_CUBE: [usize; 7] = [0, 1, 2, 3, 4, 5, Location::UNSOLVED.index()];

/// An argument that names a face or location 8, and the value that it finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Constant {
    pub(crate) at: usize,
    pub(crate) value: i32,
}

/// The digit of a location on the cube that holds `value`.
#[inline]
pub(crate) fn digit_of(value: i32, values: &Values) -> Option<u8> {
    ON_CUBE.into_iter().find(|&at| values[at] == value).map(|at| Location::ALL[at].digit())
}

/// Lists the constants of code as if it ran straight through, and gives the cube at its end. That
/// fails for a turn that the model cannot follow.
pub(crate) fn read(
    model: &CubeModel,
    mut cells: Cells,
    code: &[u8],
    constants: &mut Vec<Constant>,
) -> Option<Cells> {
    constants.clear();
    let mut values = None;
    let mut command = Kind::Nothing;
    for (at, &token) in code.iter().enumerate() {
        let kind = language::kind(token);
        let is_bare = || code.get(at + 1).is_none_or(|&next| !syntax::is_argument(next));
        let (letter, times) = match (command, kind) {
            (_, Kind::Turn(letter)) if is_bare() => (letter, 1),
            (_, Kind::Dotted(..)) => return None,
            _ if !kind.is_argument() => {
                command = kind;
                continue;
            }
            (Kind::Turn(letter), Kind::Argument(Argument::Number(times))) => {
                (letter, i32::from(times % 4))
            }
            (Kind::Turn(_), _) => return None,
            (_, Kind::Argument(Argument::Number(number))) => {
                if command.takes_locations() && ON_CUBE.contains(&number.into()) {
                    let values = values.get_or_insert_with(|| model.values(&cells));
                    constants.push(Constant { at, value: values[usize::from(number)] });
                }
                continue;
            }
            _ => continue,
        };
        if let Some(turn) = LayerTurn::of_letter(letter, times) {
            (model.layers >> turn.layer & 1 == 1).then_some(())?;
            (cells, values) = (model.turned(&cells, turn), None);
        }
    }
    Some(cells)
}

/// Visits the turns of exactly this many bytes, and the cube that each gives. Turns that commute
/// come in one order only.
pub(crate) fn each_turning(
    model: &CubeModel,
    cells: &Cells,
    bytes: u32,
    visit: &mut impl FnMut(Snippet, &Cells),
) {
    fn extend(
        model: &CubeModel,
        (code, cells): (Snippet, &Cells),
        (layers, bytes): (u16, u32),
        visit: &mut impl FnMut(Snippet, &Cells),
    ) {
        if bytes == 0 {
            return visit(code, cells);
        }
        for turn in model.turns().filter(|turn| layers >> turn.layer & 1 == 1) {
            if let Some(left) = bytes.checked_sub(turn.cost()) {
                let turned = (turn.after(code), &model.turned(cells, turn));
                extend(model, turned, (layers_after(turn), left), visit);
            }
        }
    }
    extend(model, (Snippet::default(), cells), (u16::MAX, bytes), visit);
}

/// The cubes within a few bytes of turns, nearest first, and which of them hold each value.
pub(crate) struct NearCubes {
    cubes: Vec<(Snippet, Values)>,
    /// For each value, a bit for each cube.
    holders: FxHashMap<i32, Vec<u64>>,
}

impl NearCubes {
    /// That gives some 40,000 cubes, which hold nearly every pair of values that a cube can.
    const MAX_BYTES: u32 = 5;
    /// A cube has no more different values.
    const MAX_VALUES: usize = ON_CUBE.len();

    pub(crate) fn new(model: &CubeModel, start: &Cells) -> NearCubes {
        let mut cubes = Vec::new();
        let mut seen = FxHashSet::default();
        for bytes in 0..=NearCubes::MAX_BYTES {
            each_turning(model, start, bytes, &mut |turns, cells| {
                let values = model.values(cells);
                let mut sorted = ON_CUBE.map(|at| values[at]);
                sorted.sort_by_key(|&value| value);
                if seen.insert(sorted) {
                    cubes.push((turns, values));
                }
            });
        }
        let mut holders = FxHashMap::<i32, Vec<u64>>::default();
        for (index, (_, values)) in cubes.iter().enumerate() {
            for at in ON_CUBE {
                let bits = holders.entry(values[at]);
                bits.or_insert_with(|| vec![0; cubes.len().div_ceil(64)])[index / 64] |=
                    1 << (index % 64);
            }
        }
        NearCubes { cubes, holders }
    }

    /// The values before any turn.
    pub(crate) fn unturned(&self) -> &Values {
        &self.cubes[0].1
    }

    /// The shortest turns after which the cube holds all these constants, and its values then.
    pub(crate) fn holding(&self, constants: &[Constant]) -> Option<&(Snippet, Values)> {
        let mut rows: [&[u64]; NearCubes::MAX_VALUES] = Default::default();
        let mut count = 0;
        for constant in constants {
            let row = &self.holders.get(&constant.value)?[..];
            if !rows[..count].iter().any(|&other| std::ptr::eq(other, row)) {
                *rows.get_mut(count)? = row;
                count += 1;
            }
        }
        (0..self.cubes.len().div_ceil(64)).find_map(|word| {
            let bits = rows[..count].iter().fold(u64::MAX, |bits, row| bits & row[word]);
            (bits != 0).then(|| &self.cubes[64 * word + bits.trailing_zeros() as usize])
        })
    }
}
