//! `oddball cubically run`, and the `cubically` binary.

use std::fs;
use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};

use super::saved_forms;
use crate::support::{Run, command, oddball, root, run};

const NET_AFTER_F: &str =
    "   000\n   000\n   111\n115222033444\n115222033444\n115222033444\n   333\n   555\n   555\n";

fn cubically(arguments: &[&str], stdin: impl AsRef<[u8]>) -> Run {
    oddball(&[&["cubically", "run"], arguments].concat(), stdin)
}

fn stand_in(arguments: &[&str], stdin: &str) -> Run {
    run(Command::new(env!("CARGO_BIN_EXE_cubically")).args(arguments).current_dir(root()), stdin)
}

fn spawn(code: &str) -> Child {
    let mut command = command(&["cubically", "run", "-e", code]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// The same text as people save it, and as they space it.
fn forms(text: &str) -> impl Iterator<Item = Vec<u8>> {
    let spaced = [format!("\n\n{text}\n\n"), text.replace('\n', "  \n"), text.trim_end().into()];
    saved_forms(text).into_iter().chain(spaced.map(String::into_bytes))
}

#[test]
fn the_program_comes_from_stdin_an_argument_or_a_file() {
    assert_eq!(cubically(&[], "RD3F2%5\n").success(), "32");
    assert_eq!(cubically(&["-e", "-1$*7%"], "5").success(), "-45");
    assert_eq!(cubically(&["examples/hello.cb"], "").success(), "Hello, World!\n");
    cubically(&["missing.cb"], "").assert_fails(2, "cannot read missing.cb");
}

#[test]
fn programs_are_read_as_people_save_them() {
    for form in forms("⇒⊕1%\nf1 f1\n") {
        assert_eq!(cubically(&[], &form).success(), "90", "{form:?}");
    }
}

#[test]
fn nets_are_read_as_people_save_them() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path().to_str().unwrap();
    for form in forms(NET_AFTER_F) {
        fs::write(path, &form).unwrap();
        assert_eq!(cubically(&["--cube", path, "-e", "F'%8"], "").success(), "0", "{form:?}");
    }
    cubically(&["--cube", path, "--size", "2", "-e", ""], "")
        .assert_fails(2, "has 2 stickers on this line, not 3");
    fs::write(path, "00\n00\n11223344\n11223344\n55\n55\n").unwrap();
    assert_eq!(cubically(&["--cube", path, "-e", "%5"], "").success(), "20");
}

#[test]
fn the_encoding_is_never_guessed() {
    assert_eq!(cubically(&["--encoding", "sbcs"], b":1\x803%").success(), "18");
    cubically(&[], b":1\x803%").assert_fails(2, "--encoding sbcs");
    cubically(&[], b"\xFF\xFER").assert_fails(2, "--encoding sbcs");
    cubically(&["--encoding", "sbcs"], b"R\xFF").assert_fails(2, "byte 0xFF at offset 1");
}

#[test]
fn an_error_quotes_its_place_even_far_into_a_line() {
    let result = cubically(&[], format!("U\n{}]{}", "⊕".repeat(500), "R".repeat(500)));
    result.assert_fails(2, "--> stdin:2:501\n");
    assert!(result.stderr.contains("⊕]R") && result.stderr.len() < 500, "{}", result.stderr);
}

#[test]
fn a_fault_keeps_the_output_and_the_dump() {
    let result = cubically(&["--max-steps", "4", "--dump", "-e", "F(+1%)"], "");
    result.assert_fails(1, "limit of 4 steps");
    assert_eq!(result.stdout, b"21");
    assert!(result.stderr.starts_with(&format!("\nNotepad: 21\n\n{NET_AFTER_F}\nerror")));
}

#[test]
fn limits_are_refused() {
    cubically(&["--size", "4097", "-e", ""], "").assert_fails(2, "from 2 to 4096");
    cubically(&["-e", "[[[R]9999]9999]9999"], "").assert_fails(2, "limit of 2^26 characters");
    cubically(&["-e", "⇒f1\nf1"], "").assert_fails(1, "more calls are open");
    cubically(&["-e", "¶"], "¶\n".repeat(1_100_000)).assert_fails(1, "limit of 2^20 times");
}

#[test]
fn only_a_seed_repeats_the_random_choices() {
    let scramble = |flags: &[&str]| cubically(&[flags, &["-e", "↬■"]].concat(), "").stdout;
    assert_eq!(scramble(&["--seed", "5"]), scramble(&["--seed", "5"]));
    assert_ne!(scramble(&["--seed", "5"]), scramble(&["--seed", "6"]));
    assert_ne!(scramble(&[]), scramble(&[]));
}

#[test]
fn solving_prints_nothing_of_its_own() {
    let result = cubically(&["-e", "RUF2LDB'R2UF'L▦%8"], "");
    assert_eq!((result.success(), &result.stderr[..]), ("0", ""));
}

#[test]
fn a_run_names_the_differences_that_are_met() {
    let result = cubically(&["-e", "$%𝟟?0{«}"], "9");
    assert_eq!(result.success(), "0");
    assert!(result.stderr.contains("difference 7") && !result.stderr.contains("difference 6"));
    assert_eq!(cubically(&["--portable", "--strict", "-e", "$%𝟟"], "5").stderr, "");
    cubically(&["--strict", "-e", "Ṛ"], "").assert_fails(1, "difference 4");
    assert!(cubically(&["--encoding", "sbcs"], "R").stderr.contains("difference 5"));
    for (code, printed, number) in [("?6%12", "", 3), ("Ṛ%0", "15", 4), ("+1«%", "-2147483648", 6)]
    {
        let mut stand_in = std::process::Command::new(env!("CARGO_BIN_EXE_cubically"));
        let stand_in = crate::support::run(stand_in.args(["su", code]), "");
        assert!(stand_in.stderr.rfind("Notepad") > stand_in.stderr.rfind("difference"));
        for run in [cubically(&["-e", code], ""), cubically(&["--trace", "-e", code], ""), stand_in]
        {
            assert_eq!(run.success(), printed);
            assert_eq!(run.stderr.matches(&format!("difference {number}:")).count(), 1, "{code}");
        }
    }
}

#[test]
fn a_run_that_never_ends_names_its_differences_too() {
    use std::io::{BufRead, BufReader};

    let mut command = crate::support::command(&["cubically", "run", "-e", "(?6%12)"]);
    let mut child = command.stderr(std::process::Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(child.stderr.take().unwrap()).lines().next();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(first.unwrap().unwrap().starts_with("warning: difference 3:"));
}

#[test]
fn output_appears_before_a_read_and_in_an_endless_loop() {
    let mut child = spawn("%1$%7()");
    let (mut stdout, mut byte) = (child.stdout.take().unwrap(), [0]);
    stdout.read_exact(&mut byte).unwrap();
    assert_eq!(&byte, b"9");
    child.stdin.as_mut().unwrap().write_all(b"4\n").unwrap();
    stdout.read_exact(&mut byte).unwrap();
    assert_eq!(&byte, b"4");
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn a_closed_pipe_is_a_quiet_success() {
    let mut child = spawn("(%)");
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn the_stand_in_takes_the_c_interpreters_flags() {
    let result = stand_in(&["su", "F+0%"], "");
    assert_eq!(
        (result.success(), &result.stderr[..]),
        ("3", &format!("\nNotepad: 3\n\n{NET_AFTER_F}\n")[..])
    );
    for (size, sum) in [("4", "16"), ("-5", "25"), ("1", "9"), ("0", "9")] {
        assert_eq!(stand_in(&["s", "%1", size], "").success(), sum);
    }
    assert_eq!(stand_in(&["srS", "$%7F'%1"], &format!("{NET_AFTER_F}7")).success(), "7Solved!\n");
    assert!(stand_in(&["sp", "RU'"], "").stderr.starts_with("R1U3\n"));
    assert!(stand_in(&["sP", "RU'"], "").stderr.starts_with("RU'\n"));
    assert!(stand_in(&["sd", "R"], "").stderr.starts_with("1:1"));
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, b":1\x803%").unwrap();
    assert_eq!(stand_in(&["fc", file.path().to_str().unwrap()], "").success(), "18");
    stand_in(&["sx", "R"], "").assert_fails(2, "'x' is not a flag");
    stand_in(&["s", "R", "5000"], "").assert_fails(2, "from 2 to 4096");
    stand_in(&[], "").assert_fails(2, "Usage");
}

#[test]
fn the_stand_in_accepts_what_the_c_interpreter_does() {
    assert_eq!(stand_in(&["FU", "examples/hello.cb"], "").success().trim_end(), "Hello, World!");
    assert_eq!(stand_in(&["sUh", "%1", "4", "--anything", "else"], "").success(), "16");
    for (size, sum) in [("4x4x4", "16"), (" +05", "25"), ("2.9", "4"), ("big", "9"), ("--4", "9")] {
        assert_eq!(stand_in(&["s", "%1", size], "").success(), sum, "{size}");
    }
    for word in ["h", "-h", "--help"] {
        assert!(stand_in(&[word], "").success().starts_with("Usage"));
    }
}

#[test]
fn a_dump_starts_the_next_run() {
    let dump = cubically(&["--dump", "--size", "4", "-e", "F+1"], "").stderr;
    assert_eq!(cubically(&["--cube", "-", "-e", "F'%68"], dump).success(), "320");
    let facelets = "UUFUUFUUFRRRRRRRRRFFDFFDFFDDDBDDBDDBLLLLLLLLLUBBUBBUBB\n";
    assert_eq!(cubically(&["--cube", "-", "-e", "%8R'%8"], facelets).success(), "10");
}

#[test]
fn input_can_be_given_as_text() {
    assert_eq!(cubically(&["--input-text", "-6 7"], "$:$*7%~%7").success(), "-42-1");
}

#[test]
fn a_file_that_the_c_interpreter_misreads_is_not_portable() {
    for file in [&b"\xEF\xBB\xBF5%"[..], b"\xFF\xFE%\x005\x00"] {
        let found = cubically(&["--portable", "--strict"], file);
        assert_eq!((found.code, &found.stdout[..]), (Some(1), &b"45"[..]));
        assert!(found.stderr.contains("difference 21"));
    }
    assert_eq!(cubically(&["--portable", "--strict"], b"\xEF\xBB\xBF%5").success(), "45");
}

#[test]
fn a_trace_has_the_slices_of_a_solution_that_the_echo_leaves_out() {
    assert!(cubically(&["-e", "Mp▦"], "").stderr.starts_with("warning: difference 8"));
    assert!(cubically(&["-e", "pR«"], "").stderr.starts_with("R1\nwarning: difference 6"));
    assert!(cubically(&["--trace", "-e", "RM▦"], "").stderr.contains("  solution M'R'\n"));
}
