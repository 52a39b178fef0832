//! The files of the release at commit 61fa86f, which brought cases, templates and families.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::json;
use crate::support::{Run, command, run};

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/released/61fa86f")
}

fn rows(name: &str) -> Vec<Value> {
    std::fs::read_to_string(folder().join(name)).unwrap().lines().map(json).collect()
}

fn oddball(arguments: &[&str], stdin: &str) -> Run {
    run(command(arguments).current_dir(folder()), stdin)
}

/// Whether `new` says all that `old` does. A version of a format may gain keys, and the
/// sentence under `outcome` may be reworded.
fn extends(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            let is_kept = |key: &str, old| {
                new.get(key).is_some_and(|new| key == "outcome" || extends(new, old))
            };
            old.iter().all(|(key, old)| is_kept(key, old))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| extends(new, old))
        }
        _ => new == old,
    }
}

#[test]
fn every_file_is_read_as_it_was() {
    let rows = rows("transcript.jsonl");
    assert!(rows.len() > 10);
    for row in rows {
        let words = row["arguments"].as_array().unwrap();
        let arguments = Vec::from_iter(words.iter().map(|word| word.as_str().unwrap()));
        let run = oddball(&arguments, "");
        assert_eq!(Value::from(run.code), row["code"], "{arguments:?}: {}", run.stderr);
        let (new, old) = (str::from_utf8(&run.stdout).unwrap(), row["stdout"].as_str().unwrap());
        let is_same =
            if old.starts_with('{') { extends(&json(new), &json(old)) } else { new == old };
        assert!(is_same, "{arguments:?}\n{new}{old}");
    }
}

#[test]
fn every_template_still_compiles() {
    let golf = |more: &[&str]| {
        let arguments = [&["cubically", "golf", "--threads", "1", "--template"], more].concat();
        oddball(&arguments, "").success().to_string()
    };
    let template = oddball(&["cubically", "run", "--template", "literals.template"], "");
    let code = golf(&["literals.template", "--width", "1"]);
    assert_eq!(oddball(&["cubically", "run", "--strict"], &code).success(), template.success());
    let code = golf(&["hole.template", "--cases", "add.txt", "--time", "60", "--enough", "9"]);
    oddball(&["cubically", "test", "--cases", "add.txt"], &code).success();
}
