//! Guards the text golfer's lengths on generated texts.
//!
//! Never tune the golfer on these: they show whether a change that helps the benchmark's texts has
//! cost others. A limit may be lowered, but should not be raised.

use oddball_cubically_golf::{Goal, Golfer, Options};

const TEXTS_OF_A_KIND: usize = 12;
const WIDTH: usize = 16;
/// How far a total may rise, since any change to the search settles its ties differently.
const SLACK_PERCENT: usize = 1;

/// Knuth's linear congruential generator, so that the texts never change with a library.
struct Dice(u64);

impl Dice {
    fn roll(&mut self, least: usize, most: usize) -> usize {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        least + (self.0 >> 33) as usize % (most - least + 1)
    }

    fn string(&mut self, alphabet: &[u8], least: usize, most: usize) -> Vec<u8> {
        (0..self.roll(least, most)).map(|_| alphabet[self.roll(0, alphabet.len() - 1)]).collect()
    }

    fn word(&mut self) -> Vec<u8> {
        self.string(b"eeettaaooiinnsshrdlcumwfgypb", 2, 7)
    }

    fn sentence(&mut self) -> Vec<u8> {
        Vec::from_iter((0..self.roll(4, 9)).map(|_| self.word())).join(&b' ')
    }
}

#[track_caller]
fn assert_total(limit: usize, make: impl Fn(&mut Dice) -> Vec<u8>) {
    let (mut dice, mut options) = (Dice(1), Options::default());
    options.width = WIDTH;
    let lengths = (0..TEXTS_OF_A_KIND).map(|_| {
        let mut golfer = Golfer::new(Goal::text(make(&mut dice)), &options).unwrap();
        golfer.advance(u64::MAX);
        golfer.best_length().unwrap()
    });
    let total: usize = lengths.sum();
    assert!(total * 100 <= limit * (100 + SLACK_PERCENT), "{total} bytes in all, not {limit}");
}

#[test]
fn sentences() {
    assert_total(1447, Dice::sentence);
}

#[test]
fn random_bytes() {
    assert_total(841, |dice| dice.string(&Vec::from_iter(0..=255), 10, 30));
}

#[test]
fn figures() {
    assert_total(670, |dice| dice.string(b"0123456789012345 .,-\n", 15, 40));
}

#[test]
fn words_that_recur() {
    assert_total(1813, |dice| {
        let words: Vec<_> = (0..5).map(|_| dice.word()).collect();
        Vec::from_iter((0..20).map(|_| words[dice.roll(0, 4)].clone())).join(&b' ')
    });
}

#[test]
fn runs() {
    assert_total(446, |dice| {
        (0..3).flat_map(|_| dice.string(b"#=-*. ab\n", 1, 4).repeat(dice.roll(3, 30))).collect()
    });
}

#[test]
fn progressions() {
    assert_total(291, |dice| {
        let (first, step) = (dice.roll(0, 200), dice.roll(1, 12));
        let separator = dice.string(b" ,\n:x", 1, 2);
        let numbers = (0..dice.roll(6, 40)).map(|at| (first + at * step).to_string().into_bytes());
        Vec::from_iter(numbers).join(&separator[..])
    });
}
