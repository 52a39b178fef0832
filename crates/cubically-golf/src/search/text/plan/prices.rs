//! What bytes and functions tend to cost, in tenths of a byte. The figures were measured on prose.

use crate::target::cube::CubeModel;

/// One byte of code.
pub(super) const BYTE: i32 = 10;
/// A byte that a face often holds: `@` and a digit.
const COMMON_SUM: i32 = 20;
/// A digit, which `%` can often print with its neighbours.
const DIGIT: i32 = 22;
/// Any other byte, with variables for the frequent ones and without.
const LETTER_WITH_VARIABLES: i32 = 28;
const LETTER: i32 = 35;
/// What a function costs beyond its phrase: its two marks, and the arithmetic that its first letter
/// cannot share with the one before. A letter in a variable needs none of that.
const FUNCTION_WITH_VARIABLES: i32 = 22;
const FUNCTION: i32 = 35;
/// The brackets, the count and the setting up of a repeat.
pub(super) const REPEAT: i32 = 60;
/// What a function such as `⇒←ⓐ@` saves at each call, and what it takes to define.
const RECALL_FUNCTION_SAVING: i32 = 7;
const RECALL_FUNCTION: i32 = 50;

/// The prices for one kind of plan.
#[derive(Clone, Copy)]
pub(super) struct Prices {
    pub(super) bytes: [i32; 256],
    /// What a function costs beyond its phrase.
    pub(super) function: i32,
    /// A phrase must save this much.
    pub(super) least_gain: i32,
}

impl Prices {
    pub(super) fn new(model: &CubeModel, has_variables: bool, least_gain: i32) -> Prices {
        let price = |byte: u8| match byte {
            _ if is_common_sum(model, byte) => COMMON_SUM,
            b'0'..=b'9' => DIGIT,
            _ if has_variables => LETTER_WITH_VARIABLES,
            _ => LETTER,
        };
        let function = if has_variables { FUNCTION_WITH_VARIABLES } else { FUNCTION };
        Prices { bytes: std::array::from_fn(|byte| price(byte as u8)), function, least_gain }
    }
}

/// Whether a byte is in the middle half of the sums, where a scrambled cube's faces mostly are.
pub(super) fn is_common_sum(model: &CubeModel, byte: u8) -> bool {
    model.has_few_sums() && (model.max_sum / 4..=model.max_sum * 3 / 4).contains(&i32::from(byte))
}

/// What a call costs if `busier` functions have the shorter numbers.
pub(super) fn call_price(busier: usize) -> i32 {
    let digits = 1 + (busier + 1).ilog10() as i32;
    BYTE * (1 + digits)
}

/// What is saved by a function that only prints a variable, if that is printed `uses` times.
pub(super) fn recall_function_saving(uses: usize) -> i32 {
    RECALL_FUNCTION_SAVING * uses as i32 - RECALL_FUNCTION
}
