//! Recorded runs, on both engines.
//!
//! `cubically.jsonl` is what the C interpreter did with generated programs, and
//! `cubically-differences.jsonl` is the right result for each numbered difference.

use std::path::Path;

use oddball_cubically::{Cube, Io, Memory, Options, Program, Size, Status, Stepper, Vm, language};
use serde_json::Value;

/// More than any of the programs that end needs.
const STEPS: u64 = 3_000_000;

fn rows(path: &str) -> Vec<Value> {
    let text = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

struct Ending {
    status: Status,
    output: Vec<u8>,
    memory: Memory,
}

/// How each engine ends, and the differences that the run meets.
fn run(code: &str, input: &str, side: usize) -> ([Ending; 2], Vec<u8>) {
    let program = Program::parse(code).unwrap();
    let options = Options::new(Cube::solved(Size::new(side).unwrap()));
    let (mut vm, mut output) = (Vm::new(&program, options.clone()), Vec::new());
    let status = vm.run(&mut Io::new(&mut input.as_bytes(), &mut output), STEPS).unwrap();
    let fast = Ending { status, output, memory: vm.memory().clone() };
    let (mut stepper, mut output) = (Stepper::with_differences(&program, options), Vec::new());
    let status = stepper.run(&mut Io::new(&mut input.as_bytes(), &mut output), STEPS).unwrap();
    let plain = Ending { status, output, memory: stepper.memory().clone() };
    let met = stepper.differences().map(|warning| warning.difference.unwrap().number());
    ([fast, plain], met.collect())
}

/// Checks a row on both engines, and gives the differences that it meets.
fn check(row: &Value) -> Vec<u8> {
    let text = |field: &str| row[field].as_str().unwrap();
    let (endings, met) =
        run(text("program"), text("stdin"), row["size"].as_u64().unwrap() as usize);
    for Ending { status, mut output, memory } in endings {
        let is_endless = row["endless"] == true;
        assert_eq!(status == Status::Paused, is_endless, "{row}");
        if is_endless {
            output.truncate(text("stdout_hex").len() / 2);
        }
        let hex: String = output.iter().map(|byte| format!("{byte:02x}")).collect();
        assert_eq!(hex, text("stdout_hex"), "{row}");
        if row.get("cube").is_some() {
            assert_eq!(row["notepad"], memory.notepad, "{row}");
            assert_eq!(row["cube"], memory.cube.to_string(), "{row}");
        }
    }
    met
}

#[test]
fn generated_programs_do_what_the_c_interpreter_does() {
    let rows = rows("tests/cases/cubically.jsonl");
    assert_eq!(rows.len(), 626);
    let reported = rows.iter().filter(|row| !check(row).is_empty()).count();
    // A run can meet a difference and still end in the same way, but that must be rare.
    assert!(reported <= 2, "{reported}");
}

#[test]
fn each_difference_has_the_right_result_and_is_reported() {
    let rows = rows("tests/cases/cubically-differences.jsonl");
    assert_eq!(rows.len(), 30);
    for row in &rows {
        let number = row["difference"].as_u64().unwrap() as u8;
        assert!(check(row).contains(&number), "{row}");
    }
}

#[test]
#[ignore = "the published programs are their authors', so ODDBALL_PUBLISHED must name their file"]
fn published_programs_print_what_they_should() {
    let rows = rows(&std::env::var("ODDBALL_PUBLISHED").unwrap());
    assert!(rows.iter().any(|row| row["name"] == "quine"));
    rows.iter().for_each(|row| drop(check(row)));
}

#[test]
fn the_examples_in_the_command_table_are_true() {
    for entry in language::entries() {
        let example = entry.example();
        assert!(entry.symbols().any(|symbol| example.code.contains(symbol.character())));
        for ending in run(example.code, example.input, 3).0 {
            assert_eq!(String::from_utf8_lossy(&ending.output), example.output, "{}", example.code);
        }
    }
}
