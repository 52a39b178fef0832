//! The cost model: what code tends to come to before it has been searched for, in tenths of a
//! byte. The figures for text were measured on prose.

use std::collections::{HashMap, HashSet};

use oddball_cubically::language::Operator;

/// One byte of code.
pub(crate) const BYTE: i32 = 10;
/// The brackets, the count and the setting up of a repeat.
pub(crate) const REPEAT: i32 = 6 * BYTE;
/// The largest sum of the 3×3×3.
const MAX_SUM: i32 = 45;
/// Beyond this many copies of a byte, a repeat prints them at no further cost.
const MAX_COPIES: usize = 5;
/// No shorter phrase is counted on to pay for its calls.
const MIN_PHRASE: usize = 3;

/// What printing costs on one size of cube.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Costs {
    max_sum: i32,
    /// Whether the frequent bytes are kept in variables.
    has_variables: bool,
}

impl Costs {
    /// On the 3×3×3, with no variables.
    pub(crate) const USUAL: Costs = Costs { max_sum: MAX_SUM, has_variables: false };

    pub(crate) fn new(max_sum: i32, has_variables: bool) -> Costs {
        Costs { max_sum, has_variables }
    }

    /// Whether a byte is in the middle half of the sums, where a scrambled cube's faces mostly are.
    pub(crate) fn is_common_sum(self, byte: u8) -> bool {
        has_few_sums(self.max_sum)
            && (self.max_sum / 4..=self.max_sum * 3 / 4).contains(&i32::from(byte))
    }

    /// One byte among others.
    pub(crate) fn byte(self, byte: u8) -> i32 {
        match byte {
            // `@` and a digit.
            _ if self.is_common_sum(byte) => 20,
            // `%` can often print it with its neighbours.
            b'0'..=b'9' => 22,
            _ if self.has_variables => 28,
            _ => 35,
        }
    }

    /// A text that calls no function.
    pub(crate) fn text(self, text: &[u8]) -> i32 {
        self.bytes(text).sum()
    }

    /// Each byte's part of that. One that is the same as the one before costs less.
    fn bytes(self, text: &[u8]) -> impl Iterator<Item = i32> {
        text.chunk_by(u8::eq).flat_map(move |same| {
            let copies = (1..same.len()).map(|copy| if copy < MAX_COPIES { BYTE } else { 0 });
            [self.byte(same[0])].into_iter().chain(copies)
        })
    }

    /// About what functions would save on a text. It is for ranking many texts, and so takes linear
    /// time where [choosing the phrases](super::phrases) sorts.
    pub(crate) fn saving(self, text: &[u8]) -> i32 {
        let (mut firsts, mut defined) = (HashMap::new(), HashSet::new());
        let (prices, mut saving, mut free_from) = (Vec::from_iter(self.bytes(text)), 0, 0);
        for (at, start) in text.windows(MIN_PHRASE).enumerate() {
            let first = *firsts.entry(start).or_insert(at);
            if first < at && at >= free_from {
                let pairs = text[first..].iter().zip(&text[at..]);
                free_from = at + pairs.take_while(|(a, b)| a == b).count();
                let spelt: i32 = prices[at..free_from].iter().sum();
                let call = call(defined.len());
                let definition = if defined.insert(first) { self.function() + call } else { 0 };
                saving += (spelt - call - definition).max(0);
            }
        }
        saving
    }

    /// What a function costs beyond its phrase: its two marks, and the arithmetic that its first
    /// letter cannot share with the one before. A letter in a variable needs none of that.
    pub(crate) fn function(self) -> i32 {
        if self.has_variables { 22 } else { 35 }
    }
}

/// Whether there are so few sums that a few turns often give a chosen one: up to the 5×5×5.
pub(crate) fn has_few_sums(max_sum: i32) -> bool {
    max_sum < 128
}

/// A call, if `busier` functions have the shorter numbers.
pub(crate) fn call(busier: usize) -> i32 {
    let digits = 1 + (busier + 1).ilog10() as i32;
    BYTE * (1 + digits)
}

/// What is saved by a function such as `⇒←ⓐ@`, if its byte is printed `uses` times. Each call saves
/// a little less than a byte, and the definition takes five.
pub(crate) fn recall_function_saving(uses: usize) -> i32 {
    7 * uses as i32 - 5 * BYTE
}

/// Arithmetic with a literal, and its share of the turns. With no number it reads the notepad.
pub(crate) fn literal(operator: Operator, number: Option<i32>) -> i32 {
    match (operator, number) {
        (_, None) | (Operator::Add, Some(1)) => BYTE,
        (Operator::Add, Some(2)) | (Operator::Set, Some(0 | 1)) | (_, Some(-1)) => 2 * BYTE,
        // The sum of one face, of up to three, a product of two, and anything larger.
        (_, Some(number)) => match number.saturating_abs() {
            size if size <= MAX_SUM => 30,
            size if size <= 3 * MAX_SUM => 45,
            size if size <= MAX_SUM * MAX_SUM => 65,
            _ => 100,
        },
    }
}
