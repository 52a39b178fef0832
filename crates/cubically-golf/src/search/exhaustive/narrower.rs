//! Alphabets that reach two or three bytes further than the whole. Many short answers keep to one.

use oddball_cubically::cases::Cases;

use super::goal::fewest_calls;
use super::symbol::Symbols;

/// An output that takes more prints than this most likely comes from a loop.
const FEW_PRINTS: usize = 4;

const FOR_SHORT_OUTPUT: [&str; 3] = [
    // Formulas. One turn is enough to make location 8 hold 1.
    "%@$~ :+-*/_^=<>|⊕·«» R 012345678",
    // Formulas that need particular sums.
    "%@$~ :+-*/ RLUDFBMES 012345678",
    // Choices and loops that leave the cube alone.
    "%$~ :+-*/=<>| &?!() 67𝕀",
];

const FOR_LONG_OUTPUT: [&str; 3] = [
    // Loops that need particular sums, such as a newline's.
    "%@$~ :+- RLUDFBMES () 012345678",
    // Loops that choose, and leave the cube alone.
    "%@$~ :+-=<> &?!() 67",
    // Loops and repeats that compute.
    "%@$~ :+-*/_⊕ R ()[] 0123456789",
];

pub(super) fn alphabets(cases: &Cases) -> [Symbols; 3] {
    let is_long = cases.iter().any(|case| fewest_calls(&case.expected).last() > Some(&FEW_PRINTS));
    let alphabets = if is_long { FOR_LONG_OUTPUT } else { FOR_SHORT_OUTPUT };
    alphabets.map(|characters| Symbols::parse(characters).expect("the search can write these"))
}
