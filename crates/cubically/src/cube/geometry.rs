//! Turns as permutations, found by rotating each sticker in space.
//!
//! This is slow and plainly right. It builds the tables of the vector kernels, and the tests hold
//! [`Cube`](super::Cube), which knows nothing of space, equal to it.

use super::{Size, Turn};

/// x points right, y up and z to the front. Stickers are two units apart.
type Point = [i32; 3];

/// For each face: where it faces, where its rows run, and where its columns run.
const AXES: [[Point; 3]; 6] = [
    [[0, 1, 0], [1, 0, 0], [0, 0, 1]],
    [[-1, 0, 0], [0, 0, 1], [0, -1, 0]],
    [[0, 0, 1], [1, 0, 0], [0, -1, 0]],
    [[1, 0, 0], [0, 0, -1], [0, -1, 0]],
    [[0, 0, -1], [-1, 0, 0], [0, -1, 0]],
    [[0, -1, 0], [1, 0, 0], [0, 0, -1]],
];

fn dot(a: Point, b: Point) -> i32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn point(n: i32, index: i32) -> Point {
    let [normal, across, down] = AXES[(index / (n * n)) as usize];
    let (row, column) = (2 * (index / n % n) + 1 - n, 2 * (index % n) + 1 - n);
    std::array::from_fn(|i| n * normal[i] + column * across[i] + row * down[i])
}

fn index(n: i32, point: Point) -> usize {
    let face = AXES.iter().position(|axes| dot(axes[0], point) == n).expect("it is on a face");
    let [_, across, down] = AXES[face].map(|axis| (dot(axis, point) + n - 1) / 2);
    ((face as i32 * n + down) * n + across) as usize
}

/// For each sticker after the turn, where it was before, in the order of `Cube::stickers`.
pub fn permutation(size: Size, turn: Turn) -> Vec<usize> {
    let n = size.get() as i32;
    let axis = AXES[turn.face as usize][0];
    let anticlockwise = |p: Point| -> Point {
        std::array::from_fn(|i| {
            let (j, k) = ((i + 1) % 3, (i + 2) % 3);
            axis[i] * dot(axis, p) + axis[j] * p[k] - axis[k] * p[j]
        })
    };
    let source = |sticker: i32| {
        let at = point(n, sticker);
        let layer = ((n - dot(axis, at)) / 2).min(n - 1);
        let quarters = if layer as usize == turn.layer { turn.quarters % 4 } else { 0 };
        index(n, (0..quarters).fold(at, |at, _| anticlockwise(at)))
    };
    (0..6 * n * n).map(source).collect()
}
