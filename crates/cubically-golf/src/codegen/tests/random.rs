//! Random templates must print what their compiled programs do, on random inputs.
//!
//! If `CUBICALLY_PEER` names the C interpreter, each program is run on that too.
//! `PROPTEST_CASES` and `PROPTEST_RNG_SEED` make the sample larger, or another.

use std::io::Write;
use std::process::{Command, Stdio};

use proptest::prelude::*;
use proptest::sample::select;

use super::{programs, start};
use crate::codegen::check::Sample;
use crate::testing;
use oddball_cubically::{Io, Program, Status, Stepper, Template};

fn number() -> impl Strategy<Value = i32> {
    prop_oneof![4 => -3..50, 3 => -300..300, 1 => -100_000..100_000, 1 => any::<i32>()]
}

/// A command with a literal that must always compile.
fn literal() -> impl Strategy<Value = String> {
    let product = prop::collection::vec(1..=45, 0..4).prop_map(|all| all.iter().product::<i32>());
    let call = |(command, number): (&str, i32)| format!("{command}#{number} ");
    prop_oneof![
        6 => (select(vec![":", "+", "-", "+", "=", "%", "@", "<", ">"]), number()).prop_map(call),
        2 => (select(vec!["*", "/"]), prop_oneof![0..=45, product]).prop_map(call),
        2 => (select(vec!["_", "^", "|", "⊕", "·", "«", "»"]), 0..=45).prop_map(call),
        4 => "\"([a-cH0-9 ,!]|\\\\n|Fizz|Buzz ){0,5}\"",
    ]
}

fn command() -> impl Strategy<Value = String> {
    prop_oneof![
        8 => literal(),
        3 => "[-+*:⊕=|«][67]?",
        4 => "[%@][67]?",
        5 => "[→←↔][ⓐⓑⓒ]",
        3 => "[$~]:?",
        1 => "f[12]|&[67]|\\?&",
    ]
}

/// Commands in branches, repeats, and loops that count or read to the end of the input.
fn code(depth: u32) -> impl Strategy<Value = String> {
    let several = |one| prop::collection::vec(one, 1..5).prop_map(|all: Vec<String>| all.concat());
    let nested = command().prop_recursive(depth, 24, 4, move |inner| {
        let body = several(inner);
        prop_oneof![
            3 => ("[?!](6|7|67)?", body.clone()).prop_map(|(skip, body)| format!("{skip}{{{body}}}")),
            1 => ("[?!]7?", command()).prop_map(|(skip, command)| skip + &command),
            2 => (body.clone(), 2..4).prop_map(|(body, count)| format!("[{body}]{count} ")),
            2 => (body.clone(), 1..4, "[ⓙ-ⓩ]").prop_map(|(body, count, counter)| {
                format!(":#{count}→{counter}({body}←{counter}-#1→{counter})6")
            }),
            1 => (0..4, "[a-z]{1,3}", "&?").prop_map(|(n, text, stop)| format!(":=#{n}?{{\"{text}\"{stop}}}")),
            1 => body.prop_map(|body| format!("({body}~:+#1)6")),
        ]
    });
    several(nested.boxed())
}

fn template() -> impl Strategy<Value = String> {
    let function =
        code(1).prop_map(|body| format!("⇒{}\n", body.replace("f1", "").replace("f2", "")));
    (prop::collection::vec(function, 0..3), "\\$?:?", code(3))
        .prop_map(|(functions, read, main)| format!("{}{read}{main}%", functions.concat()))
}

/// Any commands in any order: the template may use the cube, and its brackets need not nest.
fn jumble() -> impl Strategy<Value = String> {
    let piece = prop_oneof![
        10 => command(),
        3 => "[RUFM][23𝟟]?|[-+:%@?][0-58]|%𝟟|[→←]𝟟|Ṛ",
        4 => "[?!{}()]|\\)[67]|[?!&()]#[01] ",
        1 => "[⇒\n]|f[123]",
        1 => ("[-+?{}(1]", command(), 0..4).prop_map(|(a, b, count)| format!("[{a}{b}]{count} ")),
    ];
    prop::collection::vec(piece, 1..16).prop_map(|all| all.concat())
}

fn inputs() -> impl Strategy<Value = Vec<String>> {
    let numbers = prop::collection::vec(number(), 0..6)
        .prop_map(|all| all.iter().map(|number| format!("{number} ")).collect::<String>());
    prop::collection::vec(prop_oneof![3 => numbers, 1 => "[ -~]{0,6}"], 3)
}

fn check(
    template: &Template,
    programs: &[String],
    inputs: &[String],
    side: usize,
) -> Result<(), TestCaseError> {
    let start = start(side);
    for input in inputs {
        let sample = Sample::new(template.with_holes(), &start, input.clone().into());
        for code in programs {
            let program = Program::parse(code).unwrap();
            prop_assert!(sample.is_met_by(&program, &start), "{code} on {input:?}");
            if sample.has_ended && side == 3 {
                check_on_c(&program, &sample)?;
            }
        }
    }
    Ok(())
}

fn check_on_c(program: &Program, sample: &Sample) -> Result<(), TestCaseError> {
    let Some(binary) = std::env::var_os("CUBICALLY_PEER") else { return Ok(()) };
    let mut stepper = Stepper::with_differences(program, Default::default());
    let status = stepper.run(&mut Io::new(&mut &sample.input[..], &mut Vec::new()), 1 << 22);
    // A difference that is met here is the template's own, or `is_met_by` would have failed.
    if !matches!(status, Ok(Status::Finished)) || stepper.differences().next().is_some() {
        return Ok(());
    }
    let mut file = tempfile::NamedTempFile::new()?;
    file.write_all(program.source().as_bytes())?;
    let mut input = tempfile::NamedTempFile::new()?;
    input.write_all(&sample.input)?;
    // It writes a file of its own in the folder that it runs in.
    let (mut command, folder) = (Command::new(binary), tempfile::tempdir()?);
    command.current_dir(&folder);
    command.arg("fu").arg(file.path()).stdin(input.reopen()?).stderr(Stdio::null());
    prop_assert_eq!(&command.output()?.stdout, &sample.printed, "{} on C", program.source());
    Ok(())
}

proptest! {
    #![proptest_config(testing::config(48))]

    #[test]
    fn templates_that_leave_the_cube_alone_compile_and_agree(source in template(), inputs in inputs()) {
        let template = Template::parse(&source).unwrap();
        let programs = programs(&template, 3, 9).map_err(|error| TestCaseError::fail(error.to_string()))?;
        check(&template, &programs, &inputs, 3)?;
    }

    #[test]
    fn any_template_that_compiles_agrees(source in jumble(), inputs in inputs(), side in select(vec![2, 3, 3, 3, 4])) {
        if let Ok(template) = Template::parse(&source)
            && let Ok(programs) = programs(&template, side, 3)
        {
            check(&template, &programs, &inputs, side)?;
        }
    }
}
