//! `check`.

use super::{CLEAR, twotime};

#[test]
fn the_published_answer_passes() {
    let run = twotime(&["check", "examples/clear.tt", "--puzzle", CLEAR]);
    assert_eq!(run.success(), "ok: 2 of 2 cases passed at (5, 5), in 4 bytes\n");
}

#[test]
fn a_failure_shows_the_case_and_what_was_expected_and_found() {
    let cases = ["--case", "0 0 -> * 0", "--case", "1 0 -> 0 [*]"];
    let run = twotime(&[&["check", "-x", "+", "--at", "1,1"], &cases[..]].concat());
    assert_eq!(run.code, Some(1));
    assert_eq!(
        String::from_utf8(run.stdout).unwrap(),
        "case 2 fails: [1] 0 -> 0 [*]\n  expected  0 [*]\n  found     [3] 0\n  cell 0 is 3, not 0\n  \
         the pointer is on cell 0, not 1\n\nfailed: 1 of 2 cases passed at (1, 1)\n"
    );
}

#[test]
fn bad_puzzles_are_refused() {
    for subcommand in [&["check", "-x", "+"][..], &["search"]] {
        let with = |more: &[&str]| twotime(&[subcommand, more].concat());
        with(&["--case", "0 0"]).assert_fails(2, "needs an arrow");
        with(&["--case", "0 0 -> 0"]).assert_fails(2, "differ in length");
        with(&["--case", "0 -> 1", "--case", "0 -> 2"]).assert_fails(2, "two cases start alike");
        with(&["--at", "1,1"]).assert_fails(2, "--case");
    }
}
