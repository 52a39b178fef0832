//! The programs in entries/tasks.

use std::fs;

use oddball_cubically::cases::{Case, Cases};
use oddball_cubically::{Options, Program, codepage};
use serde_json::Value;

use crate::support::root;

#[test]
fn each_entry_passes_its_cases_and_beats_the_published_answer() {
    let root = root();
    let read = |path: &str| fs::read_to_string(root.join(path));
    let mut files = 0;
    for line in read("bench/golf-tasks.jsonl").unwrap().lines() {
        let row: Value = serde_json::from_str(line).unwrap();
        let name = row["name"].as_str().unwrap();
        let Ok(code) = read(&format!("entries/tasks/{name}.cb")) else { continue };
        assert!((codepage::score(&code) as u64) < row["published"].as_u64().unwrap(), "{name}");

        let list = read(&format!("entries/tasks/{name}.txt")).unwrap();
        let cases: Cases = list.parse().unwrap();
        for case in row["cases"].as_array().unwrap() {
            let input = case["input"].as_str().unwrap();
            let case = match case["truthy"].as_bool() {
                Some(truthy) => Case::truthy(input, truthy),
                None => Case::output(input, case["output"].as_str().unwrap()),
            };
            assert!(cases.contains(&case), "{name} lacks {case}");
        }
        let program = Program::parse(&code).unwrap();
        for index in 0..cases.len() {
            let verdict = cases.trial(index, &program, Options::default()).finish();
            assert!(verdict.passed() && verdict.is_portable(), "{name} on {}", cases[index]);
        }
        files += 2 + usize::from(read(&format!("entries/tasks/{name}.template")).is_ok());
    }
    assert_eq!(files, fs::read_dir(root.join("entries/tasks")).unwrap().count());
}
