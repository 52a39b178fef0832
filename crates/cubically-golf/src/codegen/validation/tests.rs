use std::sync::Arc;

use oddball_cubically::cases::quote;
use oddball_cubically::{Io, Options, Program, Status, Stepper, codepage};
use proptest::prelude::*;
use proptest::sample::Index;

use super::Validator;
use crate::testing;

fn accepts(reference: &str, changed: &str) -> Option<bool> {
    let [reference, changed] = [reference, changed].map(|code| codepage::encode(code).ok());
    Some(Validator::new(&Arc::default(), &reference?)?.accepts(&changed?))
}

#[test]
fn changes_that_hold_on_every_input_are_accepted() {
    for (reference, changed) in [
        // A swap clears a variable.
        ("$:→ⓐ←ⓐ%-6→ⓐ←ⓐ%", "$:→ⓐ-6↔ⓐ%←ⓐ%"),
        // A turn leaves the sum that the loop reads as it is.
        ("R$(:+0%$:)6", "RU$(:+0%$:)6"),
        // The tests agree on every byte, and on the end of input.
        ("L(~:+8!&@7)", "L(~:<8·7?&@7)"),
        // A variable is always one more than another.
        ("R$:→ⓐ+8→ⓑ(←ⓑ%+8→ⓑ←ⓐ+8→ⓐ)6", "R$:→ⓐ(←ⓐ+8%→ⓐ)6"),
        // A loop leaves 0, and `@` prints only the low byte.
        ("R$:(-8)6-6%", "R$:(-8)6%"),
        ("$:«1@", "$@0"),
        // The opposite test of the opposite value.
        ("$:→ⓐ$←ⓐ-?%7", "$:→ⓐ$←ⓐ=!%7"),
    ] {
        assert_eq!(accepts(reference, changed), Some(true), "{reference} as {changed}");
    }
}

#[test]
fn changes_that_fail_on_rare_inputs_are_refused() {
    for (reference, changed) in [
        // Doubling overflows.
        ("$:>0%", "$:+>0%"),
        // The tests that agree on every byte, but of a number.
        ("L($:+8!&%7)", "L($:<8·7?&%7)"),
        // Only the first round finds 0 in the variable.
        ("$(-6+7%→ⓐ$:)6", "$(←ⓐ+7%→ⓐ$:)6"),
        // The C interpreter crashes on −2147483648 / −1, even where that is dead code.
        ("$:$%7", "$:$/%7"),
        // It runs the second argument of a command that `?7` skips.
        ("$?%77", "$?7%77"),
        // Another count, and another order of reading and printing.
        ("$[%7]2", "$[%7]3"),
        ("~@7~", "~~@7"),
    ] {
        assert_eq!(accepts(reference, changed), Some(false), "{reference} as {changed}");
    }
}

fn command() -> impl Strategy<Value = String> {
    prop_oneof![
        6 => "[-+*/_:=<>·|⊕»][01678]?",
        4 => "[→←↔][ⓐⓑ]",
        2 => "[$~]:?",
        1 => "[%@]7?|[RU]3?|&6|←𝟞|f1",
    ]
}

/// Each item is a command or a bracket.
fn code() -> impl Strategy<Value = Vec<String>> {
    let several = |one| prop::collection::vec(one, 1..5).prop_map(|all: Vec<Vec<_>>| all.concat());
    let brackets = [["?{", "}"], ["!{", "}"], ["(", ")6"], ["(", "~:+8)6"], ["[", "]2"]];
    let nested = command().prop_map(|one| vec![one]).prop_recursive(2, 12, 3, move |inner| {
        (prop::sample::select(brackets.to_vec()), several(inner)).prop_map(
            |([open, close], body)| [vec![open.into()], body, vec![close.into()]].concat(),
        )
    });
    several(nested.boxed())
}

/// What a program prints, and whether it has ended by then.
fn run(code: &str, mut input: &[u8]) -> (Vec<u8>, bool) {
    let (program, mut printed) = (Program::parse(code).unwrap(), Vec::new());
    let status = Stepper::new(&program, Options::default())
        .run(&mut Io::new(&mut input, &mut printed), 2000);
    (printed, matches!(status, Ok(Status::Finished)))
}

proptest! {
    #![proptest_config(testing::config(3000))]

    #[test]
    fn an_accepted_change_prints_the_same(
        pieces in code(),
        edits in prop::collection::vec((any::<Index>(), 0..2usize, prop::option::of(command())), 1..3),
        inputs in prop::collection::vec("((-?[0-9]{1,2}|0|-1|97|2147483647|-2147483648) ){0,4}|[\\x00-\\x7f]{0,3}", 8),
    ) {
        let mut edited = pieces.clone();
        for (place, removed, new) in edits {
            let at = place.index(edited.len() + 1);
            edited.splice(at..edited.len().min(at + removed), new);
        }
        let [reference, changed] = [pieces, edited].map(|it| format!("⇒↔ⓑ+8\nF$:{}%", it.concat()));
        if accepts(&reference, &changed) == Some(true) {
            for input in inputs {
                let [(first, has_ended), (second, other_has_ended)] =
                    [&reference, &changed].map(|code| run(code, input.as_bytes()));
                let is_same = match has_ended && other_has_ended {
                    true => first == second,
                    false => first.starts_with(&second) || second.starts_with(&first),
                };
                prop_assert!(is_same, "{reference} as {changed} on {}", quote(input.as_bytes()));
            }
        }
    }
}
