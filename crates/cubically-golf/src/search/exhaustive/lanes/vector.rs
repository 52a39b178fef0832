//! A value for each lane, and sets of lanes.

pub(crate) const LANES: usize = 8;

pub(crate) type Vector = [i32; LANES];
/// A set of lanes, one bit each.
pub(crate) type Mask = u8;

#[inline(always)]
pub(crate) fn each(mut lanes: Mask) -> impl Iterator<Item = usize> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let first = (lanes != 0).then(|| lanes.trailing_zeros() as usize % LANES);
            lanes &= lanes.wrapping_sub(1);
            first
        },
    )
}

#[inline(always)]
pub(crate) fn lanes_where(test: impl Fn(usize) -> bool) -> Mask {
    let mut lanes = 0;
    for lane in 0..LANES {
        lanes |= Mask::from(test(lane)) << lane;
    }
    lanes
}
