//! The constants that code reads from the cube, and the fewest turns that give a set of them.

use oddball_cubically::Location;
use oddball_cubically::language::{self, Argument, Kind, Operation, Written};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::target::code::Snippet;
use crate::target::cube::{Cells, CubeModel, Values};
use crate::target::turn::LayerTurn;
use crate::target::turn_search::TurnSearch;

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

/// How far the nearest location on the cube is from holding `value`.
#[inline]
pub(crate) fn gap(value: i32, values: &Values) -> u32 {
    ON_CUBE.into_iter().map(|at| values[at].abs_diff(value)).fold(u32::MAX, u32::min)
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
    // Code that is being edited may start with arguments.
    let first = code.iter().position(|&token| !language::kind(token).is_argument());
    let first = first.unwrap_or(code.len());
    let mut values = None;
    for command in language::commands(&code[first..]) {
        let start = first + command.address as usize + 1;
        match command.kind {
            Kind::Dotted(..) => return None,
            Kind::Turn(letter) => {
                let mut is_followed = true;
                command.each_operation(|Operation { n, layer, .. }| match (n, layer) {
                    (Written::Constant(times), Written::Constant(0)) => {
                        if let Some(turn) = LayerTurn::of_letter(letter, times % 4) {
                            is_followed &= model.may_turn(turn);
                            (cells, values) = (model.turned(&cells, turn), None);
                        }
                    }
                    _ => is_followed = false,
                });
                is_followed.then_some(())?;
            }
            kind if kind.takes_locations() => {
                for (at, argument) in (start..).zip(command.arguments()) {
                    if let Argument::Number(number) = argument
                        && ON_CUBE.contains(&number.into())
                    {
                        let values = values.get_or_insert_with(|| model.values(&cells));
                        constants.push(Constant { at, value: values[usize::from(number)] });
                    }
                }
            }
            _ => {}
        }
    }
    Some(cells)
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
        let mut search = TurnSearch::new(model, [(*start, 0)]);
        while let Some(turned) = search.next().filter(|turned| turned.cost <= NearCubes::MAX_BYTES)
        {
            let values = model.values(&turned.cells);
            let mut sorted = ON_CUBE.map(|at| values[at]);
            sorted.sort_by_key(|&value| value);
            if seen.insert(sorted) {
                cubes.push((Snippet::new(&search.code(&turned)), values));
            }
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
