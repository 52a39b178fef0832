//! From commands to optimised basic blocks, which both back ends start from.
//!
//! `decode` reads commands up to a jump. `flatten` replaces that jump with straight code if it can,
//! and decoding goes on. Then `turns` fuses the turns of a small cube.

mod calls;
mod counting;
mod decode;
mod flatten;
mod ir;
mod turns;

pub(super) use calls::TurnMode;
pub(super) use counting::counting_round;
pub(super) use decode::Decoder;
pub use ir::{Action, Op, Test};
pub(super) use ir::{Block, End};

/// The block at an address, unless the command there is the stepper's.
pub(super) fn block(decoder: &Decoder<'_>, address: u32) -> Option<Block> {
    let mut block = Block::empty(address);
    decoder.extend(&mut block);
    while flatten::if_convert(decoder, &mut block) || flatten::inline(decoder, &mut block) {
        decoder.extend(&mut block);
    }
    if decoder.mode == TurnMode::Fused {
        turns::fuse(&mut block.ops, decoder.size(), decoder.level);
    }
    (block.steps > 0).then_some(block)
}
