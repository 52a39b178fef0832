//! The programs in entries/templates and entries/quine.

use std::fs;

use oddball_cubically::{Io, Options, Program, Status, Stepper, Template};

use crate::support::root;

fn entry(name: &str) -> String {
    fs::read_to_string(root().join("entries").join(name)).unwrap()
}

/// What a program prints, given that it ends and runs the same on the C interpreter.
fn printed(program: &Program, input: &[u8]) -> Vec<u8> {
    let mut stepper = Stepper::with_differences(program, Options::default());
    let mut output = Vec::new();
    let status = stepper.run(&mut Io::new(&mut &*input, &mut output), 1 << 22).unwrap();
    assert_eq!((status, stepper.differences().next()), (Status::Finished, None), "{program:?}");
    output
}

#[test]
fn each_entry_prints_what_its_template_does() {
    let numbers = (-300..300).map(|number| number.to_string().into_bytes()).collect();
    let bytes = (0..=255).map(|byte| vec![byte]).chain([Vec::new(), b"Cx".to_vec()]).collect();
    let entries: [(&str, usize, Vec<Vec<u8>>); 6] = [
        ("fizzbuzz-flag", 61, vec![Vec::new()]),
        ("fizzbuzz", 70, vec![Vec::new()]),
        ("squares", 15, vec![Vec::new()]),
        ("tabula-recta", 23, vec![Vec::new()]),
        ("fahrenheit", 13, numbers),
        ("android", 405, bytes),
    ];
    for (name, most, inputs) in entries {
        let template = Template::parse(&entry(&format!("templates/{name}.template"))).unwrap();
        let (template, code) =
            (template.program().unwrap(), entry(&format!("templates/{name}.cb")));
        assert!(code.trim_end().chars().count() <= most, "{name}");
        let program = Program::parse(&code).unwrap();
        for input in inputs {
            assert_eq!(
                printed(&program, &input),
                printed(&template, &input),
                "{name} on {input:?}"
            );
        }
    }
}

#[test]
fn the_quine_prints_itself() {
    let source = entry("quine/quine.cb");
    assert_eq!(printed(&Program::parse(&source).unwrap(), b""), source.as_bytes());
    assert!(source.chars().count() < 250);
}

#[test]
#[cfg(unix)]
fn the_script_makes_a_quine() {
    use crate::support::{run, shell};

    let made = run(shell().arg(root().join("entries/quine/make.sh")), "");
    assert_eq!(printed(&Program::parse(made.success()).unwrap(), b""), made.stdout);
}

#[test]
fn the_quines_template_lists_its_data_and_then_prints_it() {
    let template = Template::parse(&entry("quine/quine.template")).unwrap();
    assert_eq!(printed(&template.program().unwrap(), b""), "⇒0f72f105fHi".as_bytes());
}
