//! Each file in `optimised/` is a program, a marking line, and what the program must become.
//! With `BLESS=1`, that part is written afresh.

use std::fs;

use oddball_cubically_ir::statements::{Domain, Interpreter, optimise};
use oddball_cubically_python::read;

const MARK: &str = "# becomes\n";

#[test]
fn each_program_becomes_what_its_file_says_and_prints_the_same() {
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/optimised")).unwrap() {
        let path = entry.unwrap().path();
        let file = fs::read_to_string(&path).unwrap();
        let (source, expected) = file.split_once(MARK).unwrap();
        let python = read(source).unwrap();
        let program = optimise(&python.streamed).unwrap();
        if std::env::var_os("BLESS").is_some() {
            fs::write(&path, format!("{source}{MARK}{program}")).unwrap();
        } else {
            assert_eq!(program.to_string(), expected, "{}", path.display());
        }

        let domain = Domain::new(&python.reference);
        let examples = [domain.edges(), domain.samples(1, 30)].concat();
        assert!(!examples.is_empty(), "{}", path.display());
        let mut interpreter = Interpreter::checking_ranges(&program);
        for example in examples {
            let printed = interpreter.run(&example.input, Domain::STEPS_FOR_A_RUN);
            assert_eq!(printed, Ok(&example.output[..]), "{}: {example:?}", path.display());
        }
    }
}

#[test]
fn a_list_with_no_bound_gets_the_assert_that_would_bound_it() {
    let python = read("row = list(map(int, input().split()))\nprint(*sorted(row))").unwrap();
    let error = optimise(&python.streamed).unwrap_err();
    assert!(error.help.unwrap().contains("assert len("));
}
