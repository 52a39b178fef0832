//! Chooses the items of one input. Each input has a style, such as small numbers in order or only
//! digits, since items that are chosen apart seldom make the inputs that programs ask for.

use oddball_cubically::interpreter::Random;

use super::{Domain, allows};
use crate::range::Range;
use crate::statements::interpreter::Request;

/// A list with no bound gets up to this many items more than it needs.
const SPARE_ITEMS: i32 = 40;
/// A list with a bound is tried at its full length, up to this.
const MAX_ITEMS: i32 = 2000;

const ALPHABETS: [&[u8]; 8] = [
    b"0123456789",
    b"abcdefghijklmnopqrstuvwxyz",
    b"ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    b"aAbeEmMnNzZ 09",
    b"abcdehilnorstu     \n",
    b"@AZ[`az{/09:",
    b"()[]{}<>",
    b"01 -\n",
];

/// How numbers and lengths are chosen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Numbers {
    Least,
    Greatest,
    /// At or beside the ends of the range and zero.
    Edges,
    /// Within ten of the value nearest to zero.
    Small,
    /// Each number of bits is as likely as another.
    AnySize,
    Uniform,
    /// At or beside a constant of the program, or an earlier number.
    Familiar,
    /// Any of the others, for each item.
    Mixed,
}

pub(super) struct Style<'a> {
    domain: &'a Domain,
    random: Random,
    numbers: Numbers,
    /// The bytes of texts. With none, they are chosen as numbers are.
    alphabet: Vec<i32>,
    earlier: Vec<i32>,
}

impl<'a> Style<'a> {
    pub(super) fn new(domain: &'a Domain, numbers: Numbers, seed: u64) -> Self {
        Self { domain, random: Random(seed), numbers, alphabet: Vec::new(), earlier: Vec::new() }
    }

    pub(super) fn at_random(domain: &'a Domain, seed: u64) -> Self {
        use Numbers::*;
        let mut style = Self::new(domain, Mixed, seed);
        style.numbers = style.pick(&[Small, AnySize, AnySize, Uniform, Uniform, Mixed, Mixed]);
        let printable = || i32::from(b' ')..=i32::from(b'~');
        let mentioned = domain.constants.iter().copied().filter(|byte| printable().contains(byte));
        style.alphabet = match style.below(8) {
            0 => Vec::new(),
            1 | 2 => printable().collect(),
            3 | 4 => mentioned.collect(),
            _ => style.pick(&ALPHABETS).iter().map(|&byte| byte.into()).collect(),
        };
        if !style.alphabet.is_empty() && style.below(3) == 0 {
            let all = std::mem::take(&mut style.alphabet);
            style.alphabet = (0..2 + style.below(2)).map(|_| style.pick(&all)).collect();
        }
        style
    }

    pub(super) fn below(&mut self, bound: usize) -> usize {
        (self.random.word() % bound as u64) as usize
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn uniform(&mut self, range: Range) -> i32 {
        (i64::from(range.low) + (self.random.word() % range.count()) as i64) as i32
    }

    /// A value within `reach` of another.
    fn near(&mut self, centre: i32, reach: i64, range: Range) -> i32 {
        let centre = i64::from(centre.clamp(range.low, range.high));
        self.uniform(range.meet(Range::clamped(centre - reach, centre + reach)))
    }

    fn number(&mut self, numbers: Numbers, range: Range) -> i32 {
        use Numbers::*;
        match numbers {
            _ if range.is_empty() => 0,
            Least => range.low,
            Greatest => range.high,
            Edges => {
                let (centre, reach) =
                    (self.pick(&[range.low, range.high, 0]), self.pick(&[0, 0, 1]));
                self.near(centre, reach, range)
            }
            Small => self.near(0, 10, range),
            AnySize => {
                let bits = self.below(1 + range.count().ilog2() as usize);
                self.near(0, 2 << bits, range)
            }
            Uniform => self.uniform(range),
            Familiar => {
                let from = if self.below(2) == 0 { &self.domain.constants } else { &self.earlier };
                let centre =
                    from.get((self.random.word() % from.len().max(1) as u64) as usize).copied();
                let reach = self.pick(&[0, 0, 1]);
                self.near(centre.unwrap_or(0), reach, range)
            }
            Mixed => {
                let numbers = self.pick(&[Edges, Small, AnySize, Uniform, Familiar, Familiar]);
                self.number(numbers, range)
            }
        }
    }

    pub(super) fn item(&mut self, request: &Request, place: usize) -> i32 {
        let range = self.domain.values(request, place);
        if request.takes_bytes() && !self.alphabet.is_empty() {
            let at = self.below(self.alphabet.len());
            let mut bytes = self.alphabet[at..].iter().chain(&self.alphabet).copied();
            if let Some(byte) = bytes.find(|&byte| range.contains(byte) && allows(request, byte)) {
                return byte;
            }
        }
        let item = self.number(self.numbers, range);
        if !request.takes_bytes() {
            self.earlier.push(item);
        }
        if allows(request, item) { item } else { item + 1 }
    }

    fn length(&mut self, request: &Request) -> usize {
        let mut range = self.domain.lengths(request);
        if range.high > MAX_ITEMS {
            range.high = range.low.saturating_add(SPARE_ITEMS);
        }
        // A list often has its length on the line before.
        let stated = self.earlier.last().copied().filter(|&count| range.contains(count));
        let length = match stated {
            Some(count) if self.numbers == Numbers::Least || self.below(2) == 0 => count,
            _ => self.number(self.numbers, range),
        };
        length as usize
    }

    pub(super) fn items(&mut self, request: &Request) -> Vec<i32> {
        if let Request::More(_) = request {
            return vec![1; usize::from(self.numbers != Numbers::Least && self.below(5) > 0)];
        }
        let length = self.length(request);
        let mut items = Vec::from_iter((0..length).map(|place| self.item(request, place)));
        match (request, self.below(12)) {
            (Request::Items(..), 0 | 1) => items.sort_unstable(),
            (Request::Items(..), 2) => items.sort_unstable_by(|a, b| b.cmp(a)),
            (Request::Items(..), 3) => {
                (0..length / 2).for_each(|i| items[length - 1 - i] = items[i])
            }
            _ => {}
        }
        items
    }
}
