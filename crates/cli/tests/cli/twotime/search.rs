//! `search` on one machine.

use serde_json::{Value, json};

use super::{CLEAR, json, time_of, twotime};
use crate::support::{self, command};

#[test]
fn the_listed_puzzles_have_exactly_their_solutions() {
    for row in include_str!("cases/puzzles.jsonl").lines().map(json) {
        let at = time_of(&row);
        let mut arguments = vec!["search", "--all", "--json", "--at", &at];
        for case in row["cases"].as_array().unwrap() {
            arguments.extend(["--case", case.as_str().unwrap()]);
        }
        let found = json(twotime(&arguments).success());
        let pairs =
            found["solutions"].as_array().unwrap().iter().map(|it| json!([it["x"], it["y"]]));
        assert_eq!(Value::from_iter(pairs), row["solutions"], "{}", row["name"]);
        assert_eq!(found["length"], row["length"]);
    }
}

#[test]
fn threads_and_vector_levels_change_nothing() {
    let arguments =
        ["twotime", "search", "--all", "--case", "0 0 0 -> 1 * *", "--case", "1 0 0 -> 0 * *"];
    let expected = support::oddball(&arguments, "");
    assert!(expected.success().contains("56 solutions of 6 bytes"));
    for (threads, (level, _)) in (1..).zip(oddball_simd::levels()) {
        let mut search = command(&arguments);
        search.arg(format!("--threads={threads}")).env("ODDBALL_SIMD", level);
        assert_eq!(support::run(&mut search, "").success(), expected.success(), "{level}");
    }
}

#[test]
fn without_all_it_is_the_first_in_byte_order() {
    assert_eq!(
        twotime(&["search", "--puzzle", CLEAR]).success(),
        "-x '' -y '-[+]'\nA solution of 4 bytes. Every shorter pair was ruled out.\n"
    );
}

#[test]
fn finding_nothing_is_a_failure() {
    twotime(&["search", "--puzzle", CLEAR, "--max-length", "3"])
        .assert_fails(1, "of up to 3 bytes");
    let run = twotime(&["search", "--at", "2,2", "--case", "0 0 -> 11 1", "--json"]);
    run.assert_fails(1, "no solution of up to 12 bytes");
    let found: Value = serde_json::from_slice(&run.stdout).unwrap();
    assert_eq!((&found["length"], &found["solutions"]), (&Value::Null, &json!([])));
}

#[test]
fn an_unwritable_result_is_refused_before_the_search() {
    let endless =
        ["search", "--at", "20,20", "--case", "0 0 0 -> 500 -200 99", "--max-length", "40"];
    twotime(&[&endless[..], &["-o", "missing/result.json"]].concat())
        .assert_fails(2, "cannot write");
}
