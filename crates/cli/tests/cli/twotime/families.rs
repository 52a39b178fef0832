//! `--for`, `--also`, a range of times, and options that override a puzzle file.

use serde_json::{Value, json};

use super::{CLEAR, json, piped, twotime};
use crate::support::Run;

const DOUBLE: &[&str] = &["--case", "[n] 0 0 -> * 2n *", "--for", "n=0..2"];
/// Some of its shortest solutions pass n=2, and some do not.
const CLEARING: &[&str] = &["--case", "[n] 0 0 -> 0 * *", "--for", "n=0..1", "--also", "n=2"];

fn search(family: &[&str], more: &[&str]) -> Run {
    twotime(&[&["search"], family, more].concat())
}

#[test]
fn a_family_is_searched_as_its_cases_are() {
    let cases = ["0 0 0 -> * 0 *", "1 0 0 -> * 2 *", "2 0 0 -> * 4 *"];
    let cases = cases.map(|case| ["--case", case]).concat();
    let options = ["--at", "6,6", "--all", "--json"];
    let expected = search(&cases, &options);
    assert_eq!(search(DOUBLE, &options).success(), expected.success());
    let file = "at = [6, 6]\ncases = ['[n] 0 0 -> * 2n *']\nfor = { n = \"0..2\" }";
    let from_file = piped(&["search", "--puzzle", "-", "--all", "--json"], file);
    assert_eq!(from_file.success(), expected.success());
}

#[test]
fn each_solution_is_marked_with_the_first_further_case_that_it_fails() {
    let run = search(DOUBLE, &["--at", "6,6", "--also", "n=3..20"]);
    let lines: Vec<_> = run.success().lines().collect();
    assert!(lines[..4].iter().all(|it| it.contains("  # fails [3] 0 0 -> * 6 *: cell 1 is ")));
    assert_eq!(
        lines[4..],
        [
            "4 solutions of 7 bytes. Every shorter pair was ruled out.",
            "Of those, none passes the 18 further cases."
        ]
    );
}

#[test]
fn the_marks_in_json_agree_with_check_and_survive_a_merge() {
    let options = ["--all", "--json", "--max-length", "5"];
    let whole = search(CLEARING, &options);
    let mut marks = Vec::new();
    for solution in json(whole.success())["solutions"].as_array().unwrap() {
        let [x, y] = ["x", "y"].map(|half| solution[half].as_str().unwrap());
        let check = twotime(&["check", "-x", x, "-y", y, "--case", "2 0 0 -> 0 * *"]);
        assert_eq!(solution["also"], check.code == Some(0), "{solution}");
        marks.push(solution["also"].clone());
    }
    assert!(marks.contains(&json!(true)) && marks.contains(&json!(false)), "{marks:?}");

    let shard = |family, part| {
        search(family, &[&options[..], &["--shard", part]].concat()).success().to_owned()
    };
    let merge = |second| piped(&["merge", "-"], shard(CLEARING, "1/2") + &shard(second, "2/2"));
    assert_eq!(merge(CLEARING).success(), whole.success());
    merge(&CLEARING[..4]).assert_fails(2, "the further cases");
}

#[test]
fn a_range_of_times_has_what_each_search_finds() {
    let sweep = search(DOUBLE, &["--at", "3..6", "--max-length", "7", "--json"]);
    let rows: Vec<Value> = sweep.success().lines().map(json).collect();
    let text = search(DOUBLE, &["--at", "3..6", "--max-length", "7"]);
    assert_eq!((rows.len(), text.success().lines().count()), (4, 4));
    for (side, row) in (3..).zip(rows) {
        let at = format!("{side},{side}");
        let one = search(DOUBLE, &["--at", &at, "--max-length", "7", "--all", "--json"]);
        assert_eq!(row, serde_json::from_slice::<Value>(&one.stdout).unwrap());
    }
    assert!(text.success().ends_with("(6, 6)  7 bytes, 4 solutions\n"), "{text:?}");
    search(DOUBLE, &["--at", "0..1"]).assert_fails(1, "no solution at any");
}

#[test]
fn options_override_a_file_and_add_to_it() {
    let puzzle_of =
        |run: Run| serde_json::from_slice::<Value>(&run.stdout).unwrap()["puzzle"].clone();
    let quick = ["search", "--json", "--max-length", "0", "--puzzle"];
    let more = [CLEAR, "--at", "2,3", "--case", "n -> 0", "--for", "n=7"];
    let cases = ["[0] 0 0 -> 0 * *", "[1] 0 0 -> 0 * *", "[7] -> 0"];
    let found = puzzle_of(twotime(&[&quick[..], &more].concat()));
    assert_eq!(found, json!({ "at": [2, 3], "cases": cases }));

    let file = "cases = ['a b -> 0 0']\nfor = { a = '0..9', b = '5' }";
    let more = ["-", "--at", "1,1", "--for", "a=3"];
    assert_eq!(
        puzzle_of(piped(&[&quick[..], &more].concat(), file))["cases"],
        json!(["[3] 5 -> 0 0"])
    );
    piped(&["search", "--puzzle", "-"], file).assert_fails(2, "has no time");
}

#[test]
fn check_takes_a_family() {
    let run =
        twotime(&["check", "-x", "+", "--at", "1,1", "--case", "n -> n+2", "--for", "n=-4..5"]);
    assert_eq!(run.success(), "ok: 10 of 10 cases passed at (1, 1), in 1 byte\n");
}

#[test]
fn each_fault_is_named() {
    for (case, more, message) in [
        ("n -> 2n+", &["--for", "n=1"][..], "`2n+` is not a whole number or an expression"),
        ("n -> m", &["--for", "n=1"], "unknown name `m`"),
        ("n -> 1/n", &["--for", "n=-1..1"], "`1/n` has a division by zero when n = 0"),
        ("n -> 1/n", &["--for", "n=1", "--also", "n=0"], "division by zero"),
        ("a b -> 0 0", &["--for", "a=0..999", "--for", "b=0..999"], "the limit is 100000"),
        ("n -> 0", &["--for", "n=1", "--also", "n=0..9999999999"], "too many cases"),
        ("n -> 0", &["--for", "n=1", "--also", "k=2"], "unknown name `k`"),
        ("n -> 0", &["--for", "n=3..1"], "`3..1` is empty"),
        ("0 -> 0", &["--at", "8..3"], "is empty"),
        ("0 -> 0", &["--at", "3..8", "--max-length", "3", "--shard", "1/2"], "one moment"),
    ] {
        search(&["--case", case], more).assert_fails(2, message);
    }
    let file = "at = [1, 1]\ncases = ['0 -> 0',\n'0 -> k']";
    piped(&["search", "--puzzle", "-", "--case", "1 -> 1"], file).assert_fails(2, "stdin:3:7");
}
