//! Lists terms from the bottom up, and keeps the cheapest for each vector of values.
//!
//! The terms of one cost are a *level* of the *bank*. A dearer term than any in the bank is found
//! from the top down, by working back from the wanted values to operands that are in it.

mod bank;
mod grammar;
mod preimage;
mod shortest;
mod top_down;
mod trie;

pub(crate) use bank::{Bank, Id};
pub(crate) use grammar::Grammar;
pub use shortest::shortest_python;
pub(crate) use top_down::{Goal, TopDown};

/// Runs some code with `$operator` as a constant, so that a loop in it does not decode it each time.
macro_rules! specialised {
    ($operator:ident, $code:expr) => {
        specialised!($operator, $code, Add Subtract Multiply Divide Modulo BitAnd BitOr BitXor
            ShiftLeft ShiftRight Equal Less)
    };
    ($operator:ident, $code:expr, $($name:ident)*) => {
        match $operator {
            $(Binary::$name => {
                let $operator = Binary::$name;
                $code
            })*
            _ => $code,
        }
    };
}
use specialised;
