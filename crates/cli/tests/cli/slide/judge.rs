//! `verify`. Most tests stand a shell command in for the language, so that they need no toolchain.

use std::env;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use super::Folder;
use crate::support::{Run, command, run};

/// Starts each command. `shove` does what a right program would, and prints the result.
const PRELUDE: &str =
    r#"shove() { "$ODDBALL" slide shove --tile "$HERE/t" --empty "$HERE/e" "$@"; }"#;
const RIGHT: &str = "read move; shove $move {} --in-place";

fn blocks() -> Folder {
    Folder::with(&[("t", "#\n"), ("e", ".\n")])
}

fn verify(folder: &Folder, script: &str, options: &[&str]) -> Command {
    let mut command = folder.command("verify --tile t --empty e --up-to 2x1 --run");
    command.arg(format!("{PRELUDE}; {script}")).args(options);
    command.env("ODDBALL", env!("CARGO_BIN_EXE_oddball")).env("HERE", folder.path(""));
    command.env("TMPDIR", folder.path(""));
    command
}

fn judge(script: &str, options: &[&str]) -> Run {
    let folder = blocks();
    let found = run(&mut verify(&folder, script, options), "");
    assert_eq!(folder.names(), ["e", "t"], "a temporary folder was left behind");
    found
}

#[track_caller]
fn assert_rejected(found: &Run, parts: &[&str]) {
    found.assert_fails(1, "not a solution");
    let report = String::from_utf8_lossy(&found.stdout);
    for part in parts {
        assert!(report.contains(part), "no {part:?} in:\n{report}");
    }
}

#[test]
fn a_right_pair_gets_its_score() {
    let folder = Folder::with(&[("t", "ab\nc\n"), ("e", "\nxyz\n")]);
    let found = run(&mut verify(&folder, RIGHT, &[]), "");
    assert_eq!(
        found.success(),
        "passed 78 runs: every board up to 2×1, and chains\n\
         larger boards tried: 7×5, 5×7, 300×2, 2×300, 33×31, 1100×1, 1×1100, 65536×2, 2×65536\n\
         score: 6 (3×2)\n"
    );
}

#[test]
fn the_result_may_be_a_new_file_among_others_and_the_exit_code_is_free() {
    let script = "read move; cp {} copy; echo note > log; printf '\\0' > binary
        shove $move {} -o new; exit 127";
    assert!(judge(script, &[]).success().contains("score: 1"));
}

#[test]
fn the_name_is_one_argument_whatever_it_contains() {
    let script = r#"read move; set -- {} '{}' "{}"; [ $# = 3 ] || exit; shove $move "$3" -o "$2""#;
    judge(script, &["--name", "-it's a \"$(name)\" `x` *{};\n.p"]).success();
}

#[test]
fn a_wrong_shove_is_shown_on_the_smallest_board() {
    let report = "\
failed on this 2×1 board, shoved right (4):
    TE
the program left the file `program`, which is wrong from line 1, column 1
expected board:
    ET
actual board:
    TE
expected file:
    .#
actual file:
    #.
";
    let script = "read move; [ $move = 4 ] && move=3; shove $move {} --in-place";
    assert_eq!(String::from_utf8(judge(script, &["--jobs", "8"]).stdout).unwrap(), report);
}

#[test]
fn each_broken_rule_is_named() {
    let cases: [(&str, &[&str]); 8] = [
        ("read move", &["2×1", "shoved right", "actual board:\n    TE"]),
        ("shove 1 {} --in-place", &["1×1", "did not read its input"]),
        ("read move; echo oops; exit 3", &["1×1", "neither rewrote", "status: 3", "    oops"]),
        ("read move; rm {}", &["1×1", "neither rewrote"]),
        ("read move; : > {}", &["1×1", "actual file: (empty)"]),
        ("read move; printf 'x\\033' > new", &["`new`", "actual file:\n    x\\u{1b}"]),
        ("read move; echo '##' > a; echo .. > b", &["more than one new program: a, b"]),
        ("read move; shove $move {} --in-place --no-last-newline", &["lacks the last newline"]),
    ];
    for (script, parts) in cases {
        assert_rejected(&judge(script, &[]), parts);
    }
}

#[test]
fn a_pair_may_do_without_the_last_newline() {
    judge(&format!("{RIGHT} --no-last-newline"), &["--no-last-newline"]).success();
    assert_rejected(&judge(RIGHT, &["--no-last-newline"]), &["one newline too many"]);
}

#[test]
fn a_limit_of_the_programs_own_is_found_exactly() {
    let script = format!("[ $(wc -l < {{}}) -gt 255 ] && exit 1; {RIGHT}");
    assert_rejected(&judge(&script, &[]), &["1×256 board"]);
}

#[test]
fn a_limit_just_short_of_the_full_size_is_found_either_way() {
    for (measure, size) in
        [("wc -l < {}", "×65536 board"), ("head -n 1 {} | tr -d '\\n' | wc -c", "65536×")]
    {
        let script = format!("[ $({measure}) -gt 65535 ] && exit 1; {RIGHT}");
        assert_rejected(&judge(&script, &[]), &[size]);
    }
}

#[test]
fn a_named_board_is_tried_too() {
    let script = format!("[ $(wc -l < {{}}) = 77 ] && exit 1; {RIGHT}");
    assert_rejected(&judge(&script, &["--board", "3x77"]), &["×77 board"]);
}

#[test]
fn a_timeout_at_the_full_size_is_neither_a_pass_nor_a_fault() {
    let script = "read move; [ $move$(wc -l < {} | tr -d ' ') = 165536 ] && sleep 600
        shove $move {} --in-place";
    let found = judge(script, &["--timeout", "5"]);
    let lines: Vec<_> = found.success().lines().collect();
    assert!(lines[0].starts_with("passed 77 runs") && lines[1].ends_with("1×1100, 65536×2"));
    assert!(lines[2].starts_with("not tried: 2×65536 up (timed out"), "{found:?}");
}

#[test]
fn a_board_whose_program_is_too_long_is_reported_as_not_tried() {
    let folder = Folder::with(&[("t", &"#".repeat(513)), ("e", ".")]);
    let found = run(&mut verify(&folder, RIGHT, &[]), "");
    assert!(found.success().contains("\nnot tried: 65536×2, 2×65536 (programs over"), "{found:?}");
}

#[test]
fn a_copy_that_the_command_made_is_not_taken_for_the_result() {
    let unless_still = "read move; shove $move Main.x | cmp -s - Main.x && exit 101";
    for result in ["-o new", "--in-place", "--in-place; exit 101"] {
        let script = format!("cp {{}} Main.x && {unless_still}; shove $move Main.x {result}");
        assert_rejected(&judge(&script, &[]), &["1×1", "Main.x existed before", "status: 101"]);
    }
    judge("cp {} Main.x && read move; shove $move Main.x --in-place; exit 101", &[]).success();
}

#[test]
fn a_program_that_works_only_once_fails_in_a_chain() {
    let script = format!("mkdir lock || exit 1; {RIGHT}");
    assert_rejected(&judge(&script, &[]), &["shoved right (4), down (2)"]);
}

#[test]
fn waiting_for_the_end_of_input_is_a_hang() {
    let found = judge("shove $(cat) {} --in-place", &["--timeout", "0.5"]);
    assert_rejected(&found, &["1×1", "timed out"]);
}

/// Starts a child that would outlive any test, notes its number, and waits for it.
const HANG: &str = r#"sleep 600 & echo $! > id; mv id "$HERE/child"; wait"#;

fn eventually(is_true: impl Fn() -> bool) -> bool {
    (0..3000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        is_true()
    })
}

fn assert_child_ends(folder: &Folder) {
    // Where nothing collects orphans, a dead one stays listed as a zombie.
    let is_dead = "! kill -0 $(cat child) || grep -q ') Z' /proc/$(cat child)/stat";
    assert!(eventually(|| folder.shell(is_dead).code == Some(0)));
    assert_eq!(folder.names(), ["child", "e", "t"]);
}

#[test]
fn a_hang_is_stopped_with_its_children() {
    // `timeout` moves what it runs to another process group.
    let escaping = format!("timeout 600 sh -c '{HANG}'; :");
    for script in [HANG, &escaping].into_iter().take(1 + usize::from(cfg!(target_os = "linux"))) {
        let folder = blocks();
        let found = run(&mut verify(&folder, script, &["--timeout", "1.5", "--jobs", "1"]), "");
        assert_rejected(&found, &["timed out"]);
        assert_child_ends(&folder);
    }
}

#[test]
fn stopping_the_judge_stops_the_programs_too() {
    for (signal, code) in [(Signal::INT, 130), (Signal::TERM, 143), (Signal::HUP, 129)] {
        let folder = blocks();
        // Under `nohup` the tests ignore SIGHUP, and so does the judge.
        if signal == Signal::HUP && folder.shell("kill -HUP $$").code.is_some() {
            continue;
        }
        let mut command = verify(&folder, HANG, &["--timeout", "600", "--jobs", "1"]);
        let mut judge = command.stderr(Stdio::null()).spawn().unwrap();
        assert!(eventually(|| folder.path("child").exists()));
        kill_process(Pid::from_child(&judge), signal).unwrap();
        assert_eq!(judge.wait().unwrap().code(), Some(code));
        assert_child_ends(&folder);
    }
}

#[test]
fn a_missing_interpreter_is_named() {
    let folder = blocks();
    let found = run(folder.command("verify --blocks perl --run").arg("no-such-perl {}"), "");
    found.assert_fails(2, "no-such-perl: ");
    found.assert_fails(2, "not found");
}

#[test]
fn the_static_rules_come_first() {
    let cases = [("é", "a", "not printable ASCII"), ("a\nb", "c", "height"), ("a", "a ", "same")];
    for (tile, empty, message) in cases {
        let folder = Folder::with(&[("t", tile), ("e", empty)]);
        folder.slide("verify --tile t --empty e --run true").assert_fails(1, message);
    }
}

#[test]
fn bad_options_are_refused() {
    let cases = [
        ("--tile t --empty e", "--run"),
        ("--run true", "say which blocks"),
        ("--blocks c --up-to 5x5", "the limit is 16 cells"),
        ("--blocks c --up-to 0x2", "such as 3x2"),
        ("--blocks c --board 65536x65536", "over the limit of 512 MiB"),
        ("--blocks c --board 1x99999999", "cells a side"),
        ("--blocks c --timeout -1", "seconds above 0"),
        ("--blocks c --name ../p.c", "without a folder"),
    ];
    for (options, message) in cases {
        blocks().slide(&format!("verify {options}")).assert_fails(2, message);
    }
}

fn assert_is_a_solution(name: &str, first_on_path: Option<&Path>) {
    // The tests may share a slow machine. But rustc would spend minutes on the tallest boards.
    let timeout = if name == "rust" { "20" } else { "120" };
    let path = env::var_os("PATH").unwrap();
    let folders = first_on_path.map(Path::to_owned).into_iter().chain(env::split_paths(&path));
    let mut verify = command(&["slide", "verify", "--blocks", name, "--timeout", timeout]);
    let found = run(verify.env("PATH", env::join_paths(folders).unwrap()), "");
    assert!(String::from_utf8_lossy(&found.stdout).contains("\nscore: "), "{found:?}");
    found.success();
}

#[test]
#[ignore = "needs rustc 1.95 or later, and compiles 158 programs"]
fn the_rust_pair_is_a_solution() {
    assert_is_a_solution("rust", None);
}

#[test]
#[ignore = "needs gcc"]
fn the_c_pair_is_a_solution() {
    assert_is_a_solution("c", None);
}

#[test]
#[ignore = "needs python3"]
fn the_python_pair_is_a_solution() {
    // A version manager's wrapper can take several times as long to start as Python itself.
    let real = run(Command::new("python3").args(["-c", "import sys; print(sys.executable)"]), "");
    assert_is_a_solution("python", Path::new(real.success().trim_end()).parent());
}

#[test]
#[ignore = "needs perl"]
fn the_perl_pair_is_a_solution() {
    assert_is_a_solution("perl", None);
}

#[test]
#[ignore = "needs python3"]
fn a_real_program_that_moves_nothing_is_rejected() {
    let program = "import sys;t=open(sys.argv[0]).read();input();open('o','w').write(t);exit()#";
    let folder = Folder::with(&[("t", &format!("{program}T")), ("e", &format!("{program}E"))]);
    let found = run(folder.command("verify --tile t --empty e --run").arg("python3 {}"), "");
    assert_rejected(&found, &["2×1", "`o`", "expected board:\n    ET\nactual board:\n    TE"]);
}
