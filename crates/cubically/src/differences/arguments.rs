//! Arguments whose value the C interpreter cannot cope with.

use super::cause::Cause;
use crate::language::Kind;

/// It reads once for each count even at the end of input, and so many take it about a second.
const MAX_C_READS: u32 = 1 << 24;

/// How a call with this n differs.
#[inline(always)]
pub fn with_value(kind: Kind, n: i32) -> Option<Cause> {
    match kind {
        // It looks n up in a table of characters.
        Kind::Store | Kind::Load | Kind::Swap => {
            (!(-128..256).contains(&n)).then_some(Cause::STRAY_VARIABLE)
        }
        Kind::ReadInteger | Kind::ReadByte => {
            (n.unsigned_abs() > MAX_C_READS).then_some(Cause::MANY_READS)
        }
        _ => None,
    }
}
