//! Each limit is refused before any work is done, and what is just within it runs.

use super::{piped, twotime};
use crate::support::Run;

fn run(cells: usize, at: &str, format: &str) -> Run {
    twotime(&["run", "-x", "+", "--tape", &"0 ".repeat(cells), "--at", at, "--format", format])
}

#[test]
fn times() {
    assert_eq!(run(1, "1000000,1000000", "tape").success(), "[1000001]\n");
    run(1, "0,1000001", "tape").assert_fails(2, "the limit on each axis is 1000000");
    piped(&["search", "--puzzle", "-"], "at = [1000001, 1]\ncases = ['0 -> 1']")
        .assert_fails(2, "limit");
}

#[test]
fn the_shorter_axis_times_the_cells() {
    assert!(run(4096, "5000,4096", "tape").success().starts_with("[4097] 0"));
    run(4096, "5000,4097", "tape")
        .assert_fails(2, "× cells is 16781312, but the limit is 16777216");
    let case = format!("{0} -> {0}", "0 ".repeat(17));
    twotime(&["search", "--at", "1000000,1000000", "--case", &case]).assert_fails(2, "the shorter");
}

#[test]
fn cells() {
    let check = |cells| {
        let puzzle = format!(
            "at = [2, 2]\ncases = ['{} -> {}3']",
            "0 ".repeat(cells),
            "* ".repeat(cells - 1)
        );
        piped(&["search", "--puzzle", "-"], puzzle)
    };
    assert!(check(65_536).success().contains("ruled out"));
    check(65_537).assert_fails(2, "the limit is 65536 cells");
}

#[test]
fn listings_and_pictures() {
    for format in ["table", "json"] {
        run(10, "1000,999", format).assert_fails(2, "10010000, but the limit is 10000000");
    }
    for format in ["grid", "svg"] {
        assert!(run(10, "99,99", format).success().contains("y=99"));
        run(10, "100,99", format).assert_fails(2, "101000, but the limit is 100000");
    }
    let far = "1000000,1000000";
    twotime(&["run", "-x", "+", "--at", far, "--explain", far]).assert_fails(2, "too much to list");
}

#[test]
fn starting_values() {
    let with = |tape| twotime(&["run", "-x", "+[+]", "--tape", tape, "--at", "400,400"]);
    assert_eq!(with("1000000000000000").success(), "[1000000000080200]\n");
    with("1000000000000001").assert_fails(2, "±10^15");
}

#[test]
fn files() {
    piped(&["run", "-"], format!("x: {}", "+".repeat(16 << 20))).assert_fails(2, "limit of 16 MiB");
    piped(&["search", "--puzzle", "-"], "#".repeat(5 << 20)).assert_fails(2, "limit of 4 MiB");
    let deep = "[".repeat(100_000);
    piped(&["search", "--puzzle", "-"], format!("at = {deep}")).assert_fails(2, "stdin:1");
    piped(&["merge", "-"], deep).assert_fails(2, "not a search's result");
}
