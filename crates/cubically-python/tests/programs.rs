//! Each program in `programs/` has a file beside it, with an input and CPython's output on each
//! line. The output is `null` where CPython raises an exception.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use oddball_cubically_ir::statements::{Interpreter, StatementKind, optimise};

const STEPS: u64 = 10_000_000;

fn programs() -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs");
    let all = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut programs: Vec<_> = all.filter(|path| path.extension() == Some("py".as_ref())).collect();
    programs.sort();
    assert!(!programs.is_empty());
    programs
}

fn cases(program: &Path) -> Vec<(String, Option<String>)> {
    let lines = std::fs::read_to_string(program.with_extension("jsonl")).unwrap();
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_level_prints_what_cpython_prints() {
    for path in programs() {
        let name = path.file_name().unwrap().to_string_lossy();
        let python = oddball_cubically_python::read(&std::fs::read_to_string(&path).unwrap())
            .unwrap_or_else(|error| panic!("{name}: {error:?}"));
        let optimised = optimise(&python.streamed).unwrap_or_else(|e| panic!("{name}: {e:?}"));
        let mut levels =
            [&python.reference, &python.streamed, &optimised].map(Interpreter::checking_ranges);
        for (input, expected) in cases(&path) {
            // Outside the domain, only the reference has to agree.
            let count = if expected.is_some() { levels.len() } else { 1 };
            for (level, interpreter) in levels[..count].iter_mut().enumerate() {
                let output = interpreter.run(input.as_bytes(), STEPS).map(String::from_utf8_lossy);
                assert_eq!(
                    output.as_deref().ok(),
                    expected.as_deref(),
                    "{name}, {level}, {input:?}"
                );
            }
        }
        if name.starts_with("stream_") {
            python.streamed.walk(&mut |statement| {
                assert!(!matches!(statement.kind, StatementKind::Store { .. }), "{name} stores");
            });
        }
    }
}

#[test]
#[ignore = "needs python3"]
fn the_expected_outputs_are_cpythons() {
    for path in programs() {
        for (input, expected) in cases(&path) {
            let mut python = Command::new("python3");
            python.args(["-X", "utf8"]).arg(&path).stdin(Stdio::piped()).stdout(Stdio::piped());
            let mut child = python.stderr(Stdio::null()).spawn().unwrap();
            child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
            let run = child.wait_with_output().unwrap();
            let output = run.status.success().then(|| String::from_utf8(run.stdout).unwrap());
            assert_eq!(output, expected, "{}, {input:?}", path.display());
        }
    }
}
