//! The programs in entries/computed, and the search that found them.

use std::fs;

use oddball_cubically::codepage;
use oddball_cubically_golf::{Goal, Golfer, Options};
use serde_json::Value;

use crate::support::{oddball, root};

fn rows() -> Vec<Value> {
    let rows = fs::read_to_string(root().join("bench/golf-computed.jsonl")).unwrap();
    rows.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_entry_prints_its_text_and_is_shorter_than_spelling_it_out() {
    for row in rows() {
        let path = format!("entries/computed/{}.cb", row["name"].as_str().unwrap());
        let run = oddball(&["cubically", "run", "--portable", "--strict", &path], "");
        assert_eq!(run.success(), row["text"], "{path}");
        let score = codepage::score(&fs::read_to_string(root().join(&path)).unwrap());
        assert!((score as u64) < row["before"].as_u64().unwrap(), "{path}");
    }
}

#[test]
fn a_narrow_search_computes_the_squares() {
    let row = rows().into_iter().find(|row| row["name"] == "squares").unwrap();
    let options = Options { width: 9, ..Options::default() };
    let goal = Goal::text(row["text"].as_str().unwrap());
    let mut golfer = Golfer::new(goal, &options).unwrap();
    golfer.advance(u64::MAX);
    assert!(golfer.best_length().unwrap() <= 20, "{:?}", golfer.best());
}
