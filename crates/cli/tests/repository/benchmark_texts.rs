//! The texts of bench/golf-texts.jsonl, at widths that take no time.

use oddball_cubically_golf::{Goal, Golfer, Options};

use crate::support::{oddball, root};

#[test]
fn the_benchmark_texts_reach_their_targets() {
    for line in std::fs::read_to_string(root().join("bench/golf-texts.jsonl")).unwrap().lines() {
        let row: serde_json::Value = serde_json::from_str(line).unwrap();
        let (text, mut options) = (row["text"].as_str().unwrap(), Options::default());
        let most;
        (options.width, most) = match row["name"].as_str().unwrap() {
            "birthday" => (16, 160),
            "spaced-digits" => (4, 250),
            "terza-rima" => (1024, 18),
            "ascii" => (64, 11),
            "prose" => (8, 650),
            _ => (4096, row["baseline"].as_u64().unwrap() as usize),
        };
        let mut golfer = Golfer::new(Goal::text(text), &options).unwrap();
        golfer.advance(u64::MAX);
        let answer = golfer.best().unwrap();
        assert!(answer.length <= most, "{} bytes, not {most}: {}", answer.length, answer.code);
        let run = oddball(&["cubically", "run", "--portable", "--strict", "-e", &answer.code], "");
        assert_eq!(run.success(), text);
    }
}
