//! The numbers that a face can show, and their products.

/// The largest sum of the 3×3×3, and so the largest number that every operator can be given. On a
/// larger cube, larger factors than this are seldom reached.
pub(crate) const MAX_OPERAND: i32 = 45;
/// Larger sums take several turns, so factors up to this come first.
const COMMON_FACTOR: i32 = 36;

/// Factors of `number` that a face can show, if it has such.
pub(super) fn factors(mut number: u32, max_sum: i32) -> Option<Vec<i32>> {
    let largest = MAX_OPERAND.min(max_sum);
    let common = largest.min(COMMON_FACTOR);
    let mut factors = Vec::new();
    while number > 1 {
        let mut sums = (2..=common).rev().chain(common + 1..=largest);
        let factor = sums.find(|&sum| number.is_multiple_of(sum as u32))?;
        factors.push(factor);
        number /= factor as u32;
    }
    Some(factors)
}

/// The largest divisor of `number`, other than 1, that is a product of sums and fits the notepad.
pub(crate) fn smooth_part(number: u32, max_sum: i32) -> Option<i32> {
    let mut rest = number;
    for factor in 2..=MAX_OPERAND.min(max_sum) as u32 {
        while rest > 1 && rest.is_multiple_of(factor) {
            rest /= factor;
        }
    }
    Some(i32::try_from(number / rest).unwrap_or(1 << 30)).filter(|&part| part > 1)
}
