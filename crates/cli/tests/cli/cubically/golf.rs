//! `oddball cubically golf`, and the programs in entries/golf.

use std::fs;

use serde_json::Value;

use super::cubically;
use crate::support::{Run, root};

fn golf(arguments: &[&str], stdin: impl AsRef<[u8]>) -> Run {
    cubically(&[&["golf"], arguments].concat(), stdin)
}

/// What a program prints, given that it would do the same on the C interpreter.
#[track_caller]
fn printed(program: &str, size: &str) -> Vec<u8> {
    let run = cubically(&["run", "--portable", "--size", size], program);
    assert_eq!((run.code, &run.stderr[..]), (Some(0), ""), "{program}");
    run.stdout
}

#[test]
fn the_program_goes_to_stdout_and_the_summary_to_stderr() {
    let run = golf(&["--text", "-17", "--width", "100"], "");
    assert_eq!(printed(run.success(), "3"), b"-17");
    assert_eq!(run.success().len(), "-27%\n".len());
    assert!(run.stderr.starts_with("4 bytes, proved shortest among "), "{}", run.stderr);
    assert_eq!(golf(&["--text", ""], "").success(), "\n");
}

#[test]
fn a_file_is_any_bytes_and_there_is_an_answer_in_no_time() {
    let text: Vec<u8> =
        [0xef, 0xbb, 0xbf, b'\r', b'\n'].into_iter().chain((0..=255).rev()).collect();
    assert_eq!(printed(golf(&["--file", "-", "--time", "0"], &text).success(), "3"), text);
    golf(&["--file", "-"], vec![b'a'; (1 << 20) + 1]).assert_fails(2, "cannot read stdin");
}

#[test]
fn only_the_new_code_is_printed_after_other_code() {
    let after = "⇒@3\nRU+5f1";
    let run = golf(
        &["--text", "no no no, no no no", "--after", after, "--size", "4", "--width", "50"],
        "",
    );
    let expected = [printed(after, "4"), b"no no no, no no no".to_vec()].concat();
    assert_eq!(printed(&format!("{after}{}", run.success()), "4"), expected);
}

#[test]
fn a_width_and_a_seed_give_one_program_on_any_threads() {
    let text = "a rose is a rose, 2 4 6 8";
    let programs = ["1", "2", "5"].map(|threads| {
        golf(&["--text", text, "--width", "2100", "--seed", "7", "--threads", threads], "")
            .success()
            .to_owned()
    });
    assert!(programs[0] == programs[1] && programs[1] == programs[2], "{programs:?}");
}

#[test]
fn enough_ends_the_search() {
    let run = golf(&["--text", "Hello, World!", "--time", "100000", "--enough", "43"], "");
    assert!(run.success().chars().count() <= 44);
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_prints_the_best_so_far() {
    use std::process::Stdio;

    use rustix::process::{Pid, Signal, kill_process};

    let text = "Ctrl-C ends a search that would take minutes";
    let mut command =
        crate::support::command(&["cubically", "golf", "--text", text, "--time", "100000"]);
    let child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let is_catching = || {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
        u64::from_str_radix(caught.trim(), 16).unwrap() & 1 << (Signal::INT.as_raw() - 1) != 0
    };
    while !is_catching() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    assert_eq!(printed(&String::from_utf8(output.stdout).unwrap(), "3"), text.as_bytes());
}

#[test]
fn a_state_says_whether_it_is_proved() {
    let run = golf(&["--state", "6=100", "--json"], "");
    let report: Value = serde_json::from_str(run.success()).unwrap();
    assert_eq!(printed(&format!("{}%", report["program"].as_str().unwrap()), "3"), b"100");
    assert_eq!([&report["version"], &report["length"]], [1, 4]);
    assert_eq!(report["proved_shortest"], true);
    assert!(run.stderr.contains("proved shortest among programs of plain turns"), "{}", run.stderr);
    let run = golf(&["--state", "6=123456789", "--width", "1000"], "");
    assert!(run.stderr.contains("not proved shortest"), "{}", run.stderr);
}

#[test]
fn bad_requests_are_refused() {
    let cases: [(&[&str], &str); 8] = [
        (&[], "--text <TEXT>|--file <FILE>|--state <VALUES>"),
        (&["--text", "a", "--time", "1", "--width", "1"], "cannot be used with"),
        (&["--text", "a", "--time", "-1"], "number of seconds"),
        (&["--text", "a", "--width", "0"], "the width is 0"),
        (&["--text", "a", "--after", "R]"], "--after:1:2"),
        (&["--text", "a", "--after", "(R"], "outside any call or loop"),
        (&["--state", "6=1,9=1"], "--state:1:5"),
        (&["--state", "0=46"], "from 0 to 45"),
    ];
    for (arguments, message) in cases {
        golf(arguments, "").assert_fails(2, message);
    }
    golf(&["--state", "0=80", "--size", "4", "--width", "10"], "")
        .assert_fails(1, "no code was found");
}

#[test]
fn the_entries_print_their_texts_and_beat_the_records() {
    let rows = fs::read_to_string(root().join("bench/golf-texts.jsonl")).unwrap();
    let rows = rows.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let mut entries = 0;
    for row in rows.filter(|row| row["record"].is_u64()) {
        let path = root().join(format!("entries/golf/{}.cb", row["name"].as_str().unwrap()));
        let program = fs::read_to_string(&path).unwrap();
        assert_eq!(printed(&program, "3"), row["text"].as_str().unwrap().as_bytes());
        assert!(
            (oddball_cubically::codepage::score(&program) as u64) < row["record"].as_u64().unwrap()
        );
        entries += 1 + usize::from(path.with_extension("template").exists());
    }
    assert_eq!(entries, fs::read_dir(root().join("entries/golf")).unwrap().count());
}
