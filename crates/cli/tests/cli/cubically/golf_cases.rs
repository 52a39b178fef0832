//! `oddball cubically golf` with cases, and with a program to start from.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use super::cubically;
use crate::support::Run;

const TRIPLE: [&str; 6] = ["--case", "2 -> 6", "--case", "-11 -> -33", "--case", "400 -> 1200"];

fn golf(arguments: &[&[&str]], stdin: &str) -> Run {
    cubically(&[&["golf"], &arguments.concat()[..]].concat(), stdin)
}

fn file(folder: &TempDir, name: &str, contents: impl AsRef<[u8]>) -> String {
    let path = folder.path().join(name);
    fs::write(&path, contents).unwrap();
    path.to_str().unwrap().into()
}

#[test]
fn an_answer_passes_its_cases_and_says_how_many() {
    let run = golf(&[&TRIPLE, &["--width", "1000", "--enough", "6", "--json"]], "");
    let report: Value = serde_json::from_str(run.success()).unwrap();
    assert_eq!([&report["version"], &report["cases"]], [1, 3]);
    assert!(run.stderr.contains("bytes, passes 3 cases"), "{}", run.stderr);
    let program = report["program"].as_str().unwrap();
    cubically(&[&["test", "-e", program], &TRIPLE[..]].concat(), "").success();
}

#[test]
fn the_size_comes_from_the_file_unless_it_is_given() {
    let folder = TempDir::new().unwrap();
    let cases = file(&folder, "cases.toml", "size = 5\n[[case]]\ninput = ''\noutput = '125'");
    let short = ["--cases", &cases, "--width", "5", "--enough", "2"];
    assert_eq!(golf(&[&short], "").success(), "%5\n");
    assert_ne!(golf(&[&short, &["--size", "3"]], "").stdout, b"%5\n");
}

#[test]
fn a_width_and_a_seed_give_one_program_on_any_threads() {
    let start = "$:7R→ⓐ+7L+7→ⓑ:1←ⓑ%6";
    let programs = ["1", "2", "5"].map(|threads| {
        let options = ["--from", "-", "--width", "6", "--seed", "3", "--threads", threads];
        golf(&[&TRIPLE, &options], start).success().to_owned()
    });
    assert!(programs[0] == programs[1] && programs[1] == programs[2], "{programs:?}");
    assert!(programs[0].chars().count() < 10, "{programs:?}");
}

#[test]
fn with_no_time_the_start_is_the_answer() {
    let folder = TempDir::new().unwrap();
    let start = file(&folder, "start.cb", b"$:+77\x800%");
    let run = golf(&[&TRIPLE, &["--from", &start, "--encoding", "sbcs", "--enough", "8"]], "");
    assert_eq!(run.success(), "$:+77⊕0%\n");
    assert_eq!(golf(&[&["--text", "45", "--from", "-", "--time", "0"]], "%5\n").success(), "%5\n");
}

#[test]
fn a_start_that_fails_is_shown_with_its_case() {
    let run = golf(&[&TRIPLE, &["--from", "-"]], "$:*+7%");
    run.assert_fails(2, "fails case 2: byte 1 of the output is wrong");
    assert!(run.stderr.contains("expected  \"-33\"\n  printed   \"110\""), "{}", run.stderr);
    golf(&[&["--text", "46", "--from", "-"]], "%5").assert_fails(2, "printed   \"45\"");
    golf(&[&["--text", "0", "--from", "-"]], "%9").assert_fails(2, "difference 7");
    golf(&[&TRIPLE, &["--from", "-"]], "%]").assert_fails(2, "stdin:1:2");
}

#[test]
fn a_newline_may_follow_only_if_it_is_optional() {
    for goal in [["--text", "9"], ["--case", "0 -> 9"]] {
        let request = [&goal[..], &["--from", "-", "--enough", "9"]].concat();
        golf(&[&request], ":1%-@").assert_fails(2, "byte 2 of the output is wrong");
        golf(&[&request, &["--trailing-newline", "optional"]], ":1%-@").success();
    }
}

#[test]
fn nothing_found_says_what_to_try() {
    let cases = ["--case", "1 -> Monday", "--case", "2 -> Tuesday", "--width", "1"];
    golf(&[&cases], "").assert_fails(1, "start --from a program");
    let cases = ["--case", "1 -> 1", "--case", "13 -> 6227020800", "--width", "1"];
    golf(&[&cases], "").assert_fails(1, "Case 2 has 6227020800, which does not fit");
}

#[test]
fn a_file_that_meets_the_goal_and_is_no_longer_is_kept() {
    let folder = TempDir::new().unwrap();
    let write = |old: &str| {
        let best = file(&folder, "best.cb", old);
        let run = golf(&[&["--text", "0000000000", "--enough", "100", "-o", &best]], "");
        run.success();
        (fs::read_to_string(best).unwrap() == old, run.stderr.contains("kept"))
    };
    for kept in ["[%]10", "[%]10\r\n", r#"{"program": "[%]10"}"#] {
        assert_eq!(write(kept), (true, true), "{kept}");
    }
    for replaced in ["[%]9\n", "[%9]10\n", &format!("{}[%]10", "R".repeat(200))] {
        assert_eq!(write(replaced), (false, false), "{replaced}");
    }
}

#[test]
fn what_is_written_is_what_was_checked() {
    let request = ["--case", " -> 9", "--from", "-", "--enough", "100"];
    let run = golf(&[&request], "⇒:1?0\n!f1%");
    assert_eq!(cubically(&["run", "-e", run.success()], "").success(), "9");
}

#[test]
fn the_time_holds_while_a_slow_start_is_checked() {
    let folder = TempDir::new().unwrap();
    let list = String::from_iter((0..100_000).map(|n| format!("{n} -> 0\n")));
    let request = ["--cases", &file(&folder, "cases.txt", list), "--from", "-", "--time", "0"];
    golf(&[&request], ":5**/1(R+7)6%").assert_fails(1, "the time ran out");
}

#[test]
fn requests_that_make_no_sense_are_refused() {
    for extra in [["--text", "a"], ["--state", "6=1"], ["--after", "R"]] {
        golf(&[&TRIPLE, &extra], "").assert_fails(2, "cannot be used with");
    }
    golf(&[&["--text", "a", "--only", "stochastic"]], "").assert_fails(2, "cannot be used with");
    golf(&[&["--cases", "-", "--from", "-"]], "").assert_fails(2, "cannot both come from stdin");
    golf(&[&["--case", "1 -> 2", "--case", "1 -> 3"]], "").assert_fails(2, "cannot both hold");
}

#[test]
fn the_rule_is_shown_and_can_be_compiled_as_it_is_printed() {
    let cases = "12, 18 -> 6\n7, 5 -> 1\n100, 75 -> 25\n9, 27 -> 9\n14, 49 -> 7\n30, 42 -> 6\n";
    let arguments = ["--cases", "-", "--width", "20"];
    let run = golf(&[&arguments, &["--json"]], cases);
    let report: Value = serde_json::from_str(run.success()).unwrap();
    assert_eq!(report["may_be_coincidence"], false);
    assert!(run.stderr.contains("passes 6 cases and matches the rule on "), "{}", run.stderr);
    assert!(run.stderr.contains("The rule:\n    def gcd("), "{}", run.stderr);
    let python = golf(&[&arguments, &["--emit", "python"]], cases).success().to_owned();
    assert_eq!(report["rule"], python);
    golf(&[&["--python", "-", "--case", "91 26 -> 13", "--width", "1"]], &python).success();
}

#[test]
fn with_no_rule_there_is_no_python() {
    let cases = ["--case", "1 -> 8121", "--case", "2 -> 77", "--case", "3 -> 40193"];
    golf(&[&cases, &["--emit", "python", "--width", "5"]], "").assert_fails(1, "no rule was found");
}

#[test]
fn an_answer_to_too_few_cases_is_shown_on_other_inputs() {
    let run = golf(&[&["--case", "1 -> 2", "--case", "2 -> 5", "--width", "20"]], "");
    run.success();
    assert!(
        run.stderr.contains("too few to tell this answer from a coincidence"),
        "{}",
        run.stderr
    );
    assert!(run.stderr.contains("\n    3 -> "), "{}", run.stderr);
}
