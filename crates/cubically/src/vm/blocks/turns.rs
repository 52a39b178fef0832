//! Fuses the turns of a small cube, so that no sums are worked out that nothing could read.

use fearless_simd::Level;

use super::ir::{Action, Op};
use crate::cube::Size;
use crate::cube::packed::{Packed, Turns};

/// Makes one permutation of all the turns between two reads of the cube, in the place of the last.
pub(super) fn fuse(ops: &mut Vec<Op>, size: Size, level: Level) {
    let (mut fused, mut waiting, mut place) = (Vec::new(), Vec::new(), 0);
    let make = |fused: &mut Vec<Op>, waiting: &mut Vec<u8>, place| {
        if !waiting.is_empty() {
            let permutation = Turns::of(size).fuse(level, waiting);
            if permutation != Packed::identity() {
                fused.insert(place, Op::Permute(Box::new(permutation)));
            }
            waiting.clear();
        }
    };
    for op in ops.drain(..) {
        if let Op::Act { action: Action::Turn(turn), .. } = op {
            waiting.push(Turns::id(turn));
            place = fused.len();
            continue;
        } else if op.reads_cube() {
            make(&mut fused, &mut waiting, place);
        }
        fused.push(op);
    }
    make(&mut fused, &mut waiting, place);
    *ops = fused;
}
