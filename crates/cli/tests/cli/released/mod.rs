//! What users stored with a released version still opens, and means the same.

mod golfer;

use std::path::{Path, PathBuf};

use oddball_link::State;
use serde_json::Value;

use crate::support::{Run, command, run};

const SEARCHES: [&str; 4] = ["blank", "uneven", "nine", "one"];

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/released/0.1.0")
}

fn text(name: &str) -> String {
    std::fs::read_to_string(folder().join(name)).unwrap()
}

fn json(line: &str) -> Value {
    serde_json::from_str(line).unwrap()
}

fn oddball(arguments: &[&str], stdin: &str) -> Run {
    run(command(arguments).current_dir(folder()), stdin)
}

#[test]
fn every_file_is_read_as_it_was() {
    let rows: Vec<Value> = text("transcript.jsonl").lines().map(json).collect();
    assert!(rows.len() > 20);
    for row in rows {
        let words = row["arguments"].as_array().unwrap();
        let arguments = Vec::from_iter(words.iter().map(|word| word.as_str().unwrap()));
        if arguments.contains(&"whole-lines.tt") {
            // Its halves ran on past `#` and labels. It is told what to write, and then runs as it did.
            oddball(&arguments, "").assert_fails(2, "put `#` before it");
            let mended = text("whole-lines.tt").replace('#', "").replace("unlike x:", "");
            let arguments = [&arguments[..2], &["-"], &arguments[3..]].concat();
            assert_eq!(oddball(&arguments, &mended).success(), row["stdout"]);
            continue;
        }
        assert_eq!(oddball(&arguments, "").success(), row["stdout"], "{arguments:?}");
    }
}

#[test]
fn every_link_opens_whole() {
    for row in text("links.jsonl").lines().map(json) {
        let expected: State = serde_json::from_value(row["state"].clone()).unwrap();
        assert_eq!(State::from_link(row["link"].as_str().unwrap()), Ok(expected));
    }
}

/// If this fails, old and new shards no longer fit together: raise `SPLIT`, and pin the new one.
#[test]
fn each_shard_of_split_1_contains_what_it_did() {
    for name in SEARCHES {
        for line in text(&format!("{name}.shards.json")).lines() {
            let (stored, puzzle) = (json(line), format!("{name}.toml"));
            let (shard, length) =
                (stored["shard"].as_str().unwrap(), stored["max_length"].to_string());
            let search = ["twotime", "search", "--all", "--threads", "2", "--puzzle", &puzzle];
            let part = ["--max-length", &length, "--shard", shard];
            assert_eq!(oddball(&[&search[..], &part].concat(), "").success().trim_end(), line);
        }
    }
}

#[test]
fn a_complete_set_merges_whatever_its_split_but_a_mixed_one_does_not() {
    let merge = |shards: &str| oddball(&["twotime", "merge", "-"], shards);
    let (current, other) = (r#""split":1"#, r#""split":0"#);
    for name in SEARCHES {
        let shards = text(&format!("{name}.shards.json"));
        let whole = merge(&shards).success().replace(current, other);
        assert_eq!(merge(&shards.replace(current, other)).success(), whole);
        merge(&shards.replacen(current, other, 1)).assert_fails(2, "version 1 of the split");
    }
}
