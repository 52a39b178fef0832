//! Holds the golfed answers to the cube challenge, and their explained versions, equal to the VM.

use std::cell::RefCell;
use std::path::PathBuf;
use std::process::Command;

use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::support::{command, oddball, root, run};

/// The examples of the challenge, with their answers.
const CHALLENGE_TESTS: [(&str, &str); 9] = [
    ("%0", "0"),
    ("%1", "9"),
    ("%2", "18"),
    ("%3", "27"),
    ("%4", "36"),
    ("%5", "45"),
    ("R1%2", "27"),
    ("RD3F2%5", "32"),
    ("L1R23F1B5U9D2%3", "17"),
];

fn entry(name: &str) -> PathBuf {
    root().join("entries").join(name)
}

fn assert_rust_agrees_with_the_vm(name: &str) {
    let folder = tempfile::tempdir().unwrap();
    let binary = folder.path().join("entry");
    let mut rustc = Command::new("rustc");
    // A digit makes thousands of swaps. Optimise, but keep the checks of a plain build.
    rustc.args(["-O", "-C", "debug-assertions"]);
    run(rustc.args(["--edition", "2021", "-o"]).arg(&binary).arg(entry(name)), "").success();
    assert_agrees_with_the_vm(name, &mut Command::new(binary));
}

fn assert_python_agrees_with_the_vm(name: &str) {
    assert_agrees_with_the_vm(name, Command::new("python3").arg(entry(name)));
}

fn assert_agrees_with_the_vm(name: &str, answer: &mut Command) {
    // The runner takes no `FnMut`.
    let answer = RefCell::new(answer);
    let check = |program: &str| {
        let expected = oddball(&["cubically", "run"], program).success().to_owned();
        for ending in ["", "\n"] {
            let found = run(&mut answer.borrow_mut(), format!("{program}{ending}"));
            assert_eq!(found.success().trim_end(), expected, "{name} on {program}{ending:?}");
        }
        expected
    };

    for (program, sum) in CHALLENGE_TESTS {
        assert_eq!(check(program), sum, "{program}");
    }
    let rng_seed = RngSeed::Fixed(1);
    let config = Config { cases: 100, rng_seed, failure_persistence: None, ..Config::default() };
    let outcome = TestRunner::new(config).run(&"([UDLRFB][0-9]{0,3}){0,24}%[0-5]", |program| {
        check(&program);
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn the_rust_entry_agrees_with_the_vm() {
    assert_rust_agrees_with_the_vm("cubically.rs");
}

#[test]
fn the_explained_rust_entry_agrees_with_the_vm() {
    assert_rust_agrees_with_the_vm("cubically-explained.rs");
}

#[test]
#[ignore = "needs python3"]
fn the_python_entry_agrees_with_the_vm() {
    assert_python_agrees_with_the_vm("cubically.py");
}

#[test]
#[ignore = "needs python3"]
fn the_explained_python_entry_agrees_with_the_vm() {
    assert_python_agrees_with_the_vm("cubically-explained.py");
}

#[test]
fn the_cubically_entry_agrees_with_the_vm_and_meets_no_difference() {
    let mut portable = command(&["cubically", "run", "--portable", "entries/cubically.cb"]);
    assert_agrees_with_the_vm("cubically.cb", &mut portable);
}

#[test]
fn the_entries_keep_their_scores() {
    for (name, score) in [("cubically.rs", 282), ("cubically.py", 217)] {
        let bytes = std::fs::read(entry(name)).unwrap().len();
        assert!(bytes <= score, "{name} has grown to {bytes} bytes");
    }
    assert_eq!(oddball(&["cubically", "bytes", "entries/cubically.cb"], "").success(), "1\n");
}
