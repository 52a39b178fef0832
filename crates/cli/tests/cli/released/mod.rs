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

/// The files of a pair that 0.1.0 and commit 61fa86f both shipped: the tile, then the empty cell.
fn released_blocks(name: &str) -> [String; 2] {
    ["tile", "empty"].map(|block| format!("../61fa86f/blocks/{name}/{block}.txt"))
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
        if let ["slide", "read", program, "--blocks", name] = arguments[..] {
            // The pairs that ship are shorter now, so the released ones are given as files.
            let [tile, empty] = released_blocks(name);
            let arguments = ["slide", "read", program, "--tile", &tile, "--empty", &empty];
            assert_eq!(oddball(&arguments, "").success(), row["stdout"], "{arguments:?}");
            continue;
        }
        assert_eq!(oddball(&arguments, "").success(), row["stdout"], "{arguments:?}");
    }
}

/// The changelog's step, from a program of the released blocks to one of today's.
#[test]
fn a_program_of_the_released_blocks_is_read_with_them_as_files_and_rebuilt() {
    for name in ["rust", "c", "python", "perl"] {
        let (program, [tile, empty]) = (format!("program-{name}.txt"), released_blocks(name));
        let by_name = oddball(&["slide", "read", &program, "--blocks", name], "");
        by_name.assert_fails(2, "matches neither block");
        by_name.assert_fails(2, "give that release's blocks as files");

        let board = oddball(&["slide", "read", &program, "--tile", &tile, "--empty", &empty], "");
        let rebuilt = oddball(&["slide", "build", "--blocks", name], board.success());
        let read_back = oddball(&["slide", "read", "--blocks", name], rebuilt.success());
        assert_eq!(read_back.success(), "TE\nET\n", "{name}");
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
