//! `oddball cubically test`.

use serde_json::Value;

use super::{cubically, saved_forms};
use crate::support::Run;

const PRODUCT: &str = "$:$*7%";

fn test(code: &str, more: &[&str], cases: impl AsRef<[u8]>) -> Run {
    cubically(&[&["test", "-e", code, "--cases", "-"], more].concat(), cases)
}

#[track_caller]
fn failures(run: &Run) -> &str {
    assert_eq!(run.code, Some(1), "{}", run.stderr);
    str::from_utf8(&run.stdout).unwrap()
}

#[test]
fn a_pasted_list_passes_however_it_was_saved() {
    for list in saved_forms("6 7 -> 42\n\n2 3 => 6\n0 5 → falsy\n") {
        assert_eq!(
            test(PRODUCT, &["--case", "-1 4 -> -4"], list).success(),
            "ok: 4 of 4 cases passed, in 6 bytes\nNo known difference from the C interpreter affects these cases.\n"
        );
    }
}

#[test]
fn a_failing_case_is_shown_with_its_first_wrong_byte() {
    let run = test(PRODUCT, &[], "2 3 -> 6\n\n6 7 -> 43\n2 2 -> 44");
    let expected = r#"case 2 (line 3) fails: byte 2 of the output is wrong, at step 5 (-e:1:6)
  input     "6 7"
  expected  "43"
  printed   "42"
              ^

case 3 (line 4) fails: the output is too short
  input     "2 2"
  expected  "44"
  printed   "4"

failed: 1 of 3 cases passed, in 6 bytes
"#;
    assert!(failures(&run).starts_with(expected), "{}", failures(&run));
}

#[test]
fn a_file_gives_the_size_and_the_newline_unless_the_command_line_does() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cases.toml");
    let file = "size = 4\ntrailing-newline = 'optional'\n[[case]]\ninput = '10'\noutput = '16'";
    std::fs::write(&path, file).unwrap();
    let run = |more: &[&str]| {
        let words = ["test", "-e", "%1$@7", "--cases", path.to_str().unwrap()];
        cubically(&[&words, more].concat(), "").code
    };
    assert_eq!(run(&[]), Some(0));
    assert_eq!(run(&["--size", "3"]), Some(1));
    assert_eq!(run(&["--trailing-newline", "exact"]), Some(1));
}

#[test]
fn a_case_that_meets_a_difference_fails_unless_that_is_allowed() {
    let run = test("$:«%", &[], "3 -> 24");
    assert!(failures(&run).starts_with("case 1 fails: the C interpreter would run it differently"));
    assert!(failures(&run).contains("failed: 0 of 1 case passed"));
    assert!(run.stderr.contains("warning: difference"));
    let report: Value =
        serde_json::from_str(failures(&test("$:«%", &["--json"], "3 -> 24"))).unwrap();
    assert_eq!((&report["passed"], &report["cases"][0]["passed"]), (&false.into(), &false.into()));
    let run = test("$:«%", &["--allow-differences"], "3 -> 24");
    assert!(run.success().contains("would run 1 case differently, first case 1"));
}

#[test]
fn it_says_how_a_list_was_read() {
    let run = test(PRODUCT, &[], "Test cases:\na, b -> product\n2, 3 -> 6\n...\n6, 7 -> 42");
    run.success();
    let line =
        "Read 2 cases as `input -> output`, from numbers to numbers; passed over lines 1-2, 4.\n";
    assert_eq!(run.stderr, line);
    let typed = |case| cubically(&["test", "-e", PRODUCT, "--case", case], "").stderr;
    assert_eq!(typed("2 3 -> 6"), "");
    assert!(typed("f(2, 3) = 6").starts_with("Read 1 case as `input = output`"));
}

#[test]
fn inputs_alone_show_what_the_program_gives() {
    let given = |more: &[&str], stdin| cubically(&[&["test", "-e", PRODUCT], more].concat(), stdin);
    for (arguments, stdin) in [
        (&["--case", "6 7", "--case", "-2, 3"][..], ""),
        (&["--inputs", "-"], "6 7\n-2 3\n"),
        (&["--cases", "-"], "[6, 7]\n[-2, 3]\n"),
        (&["--cases", "-"], "[[case]]\ninput = '6 7'\n[[case]]\ninput = '-2 3'"),
    ] {
        assert_eq!(given(arguments, stdin).success(), "6 7 -> 42\n-2 3 -> -6\n");
    }
    given(&["--case", "6 7", "--case", "2 3 -> 6"], "").assert_fails(2, "expected a case");
    assert!(test("(%1)", &[], "1").success().starts_with("# for 1: \"999"));
    assert!(failures(&test("()", &["--max-steps", "9"], "1")).starts_with("case 1 fails"));
    cubically(&["golf", "--case", "6 7"], "").assert_fails(2, "expected an input and an output");
}

#[test]
fn spaces_may_end_a_line_if_that_is_asked_for() {
    let run = |more: &[&str]| test("$%7$@7", more, "5 32 -> 5").code;
    assert_eq!([run(&[]), run(&["--trailing-spaces", "optional"])], [Some(1), Some(0)]);
}

#[test]
fn cases_are_printed_as_toml_that_reads_back() {
    let toml = "[[case]]\ninput = \"7 2\"\nany = [\"3\", \"4\"]\n";
    for text in ["Input: 7, 2\nOutput: 3 or 4", toml] {
        assert_eq!(cubically(&["cases", "-"], text).success(), toml);
    }
    cubically(&["cases"], "1,000 -> 1").assert_fails(2, "write `1000` or `[1, 000]`");
}

#[test]
fn an_endless_program_does_not_wait_for_every_case() {
    let list = String::from_iter((0..1000).map(|n| format!("{n} -> 1\n")));
    let run = test("()", &["--max-steps", "100"], list);
    assert!(failures(&run).contains("the last 995 were not run"));
}

#[test]
fn a_template_is_tested_and_has_no_score() {
    let run = test("$:*#9/#5+#32%\"F\"", &["--template"], "100 -> 212F");
    assert!(run.success().starts_with("ok: 1 of 1 case passed, as a template"));
}

#[test]
fn json_has_every_case() {
    let run = test(PRODUCT, &["--json"], "2 3 -> 6\n6 7 -> 43");
    let report: Value = serde_json::from_str(failures(&run)).unwrap();
    assert_eq!((&report["passed"], &report["bytes"]), (&false.into(), &6.into()));
    assert_eq!(report["cases"][0]["passed"], true);
    assert_eq!(report["cases"][1]["printed"], "42");
    assert_eq!(report["cases"][1]["first_wrong_byte"], 1);
}

#[test]
fn bad_cases_are_bad_input() {
    cubically(&["test", "-e", "%"], "").assert_fails(2, "give cases with --case");
    cubically(&["test", "--cases", "-"], "").assert_fails(2, "cannot both come from stdin");
    test("%", &["--cube", "-"], "1 -> 0").assert_fails(2, "--cube and --cases cannot both");
    test("%", &[], "1 -> 2\nno arrow").assert_fails(2, "stdin:2:1");
    test("%", &["--case", "1 -> 3"], "1 -> 2").assert_fails(2, "cases 1 and 2 have the same input");
    test("%", &["--against", "./nothing"], "1 -> 0").assert_fails(2, "cannot run");
}

#[test]
fn another_interpreter_is_given_the_size_and_the_input() {
    let against = ["--against", env!("CARGO_BIN_EXE_cubically"), "--size", "4"];
    assert!(test("$:*1%", &against, "2 -> 32").success().contains(", 1 of 1 case passed.\n"));
}

#[cfg(unix)]
#[test]
fn another_interpreter_fails_by_its_output_its_end_or_its_time() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("peer");
    let script = "#!/bin/sh\ncase $(cat) in a) yes 0;; b) printf 0; exit 3;; c) sleep 60;; esac";
    std::fs::write(&path, script).unwrap();
    std::fs::set_permissions(&path, PermissionsExt::from_mode(0o755)).unwrap();
    let against = ["--against", path.to_str().unwrap(), "--against-time", "2"];
    let run = test("%", &against, "a -> 0\nb -> 0\nc -> 0\nd -> 0");
    for ending in
        ["byte 2 of its", "exit status: 3", "within 2 s", "stops too soon", "failed: 0 of 4"]
    {
        assert!(failures(&run).contains(ending), "{}", failures(&run));
    }
}
