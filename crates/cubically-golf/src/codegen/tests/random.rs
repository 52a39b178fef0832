//! Random templates must print what their compiled programs do, on random inputs.
//!
//! `PROPTEST_CASES` and `PROPTEST_RNG_SEED` make the sample larger, or another.

use oddball_cubically::Template;
use proptest::prelude::*;
use proptest::sample::select;

use super::{oracle, programs};
use crate::testing;

fn number() -> impl Strategy<Value = i32> {
    let edge = (-50..50).prop_map(|by| i32::MIN.wrapping_add(by));
    prop_oneof![4 => -3..50, 3 => -300..300, 1 => -100_000..100_000, 1 => any::<i32>(), 1 => edge]
}

/// A command with a literal that must always compile.
fn literal() -> impl Strategy<Value = String> {
    let product = prop::collection::vec(1..=45, 0..4).prop_map(|all| all.iter().product::<i32>());
    let call = |(command, number): (&str, i32)| format!("{command}#{number} ");
    prop_oneof![
        6 => (select(vec![":", "+", "-", "+", "=", "%", "@", "<", ">", "<", ">"]), number()).prop_map(call),
        2 => (select(vec!["*", "/"]), prop_oneof![0..=45, product]).prop_map(call),
        2 => (select(vec!["_", "^", "|", "⊕", "·", "«", "»"]), 0..=45).prop_map(call),
        1 => (select(vec!["*", "/", "_", "^", "|", "⊕", "·", "«", "»"]), number()).prop_map(call),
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
        code(1).prop_map(|body| format!("⇒{}\n", body.replace("f1", "%").replace("f2", "%")));
    (prop::collection::vec(function, 0..3), "\\$?:?", code(3)).prop_map(
        |(functions, read, main)| {
            let undefined = ["f1", "f2"].into_iter().skip(functions.len());
            let main = undefined.fold(main, |main, call| main.replace(call, "%"));
            format!("{}{read}{main}%", functions.concat())
        },
    )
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
    // Few would be accepted without a function for their calls, and a newline for their `⇒`.
    prop::collection::vec(piece, 1..16).prop_map(|all| format!("⇒%\n⇒+\n{{{}\n", all.concat()))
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
    for input in inputs {
        oracle::compare(template, programs, side, input).map_err(TestCaseError::fail)?;
    }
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
