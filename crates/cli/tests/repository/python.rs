//! The programs in entries/python.

use std::fs;

use serde_json::Value;

use crate::support::{oddball, root};

#[test]
fn each_entry_stands_beside_its_python_and_prints_what_cpython_did() {
    let read = |path: &str| fs::read_to_string(root().join(path)).unwrap();
    for line in read("bench/golf-python.jsonl").lines() {
        let row: Value = serde_json::from_str(line).unwrap();
        let name = row["name"].as_str().unwrap();
        let [python, program] = ["py", "cb"].map(|end| format!("entries/python/{name}.{end}"));
        assert_eq!(read(&python), row["program"].as_str().unwrap());
        for case in row["cases"].as_array().unwrap() {
            let [input, output] = [0, 1].map(|side| case[side].as_str().unwrap());
            let run = oddball(&["cubically", "run", "--strict", &program], input);
            assert_eq!(run.success(), output, "{name} on {input:?}");
        }
    }
}
