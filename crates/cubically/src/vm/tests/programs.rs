//! Random runs on which the engines must agree. The native crate's tests read this file too.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub(crate) source: String,
    pub(crate) input: String,
    pub(crate) side: usize,
    pub(crate) max_steps: u64,
    /// The steps between two pauses.
    pub(crate) slice: u64,
}

impl Run {
    pub(crate) fn new(source: impl Into<String>, max_steps: u64) -> Run {
        Run { source: source.into(), input: String::new(), side: 3, max_steps, slice: u64::MAX }
    }
}

fn one_of(characters: &str) -> impl Strategy<Value = char> + use<> {
    select(characters.chars().collect::<Vec<_>>())
}

fn code(most: usize) -> impl Strategy<Value = String> {
    let command = prop_oneof![
        12 => one_of("RLUDFBMESṚḷṂẹ"),
        12 => one_of("++--::*/_^=<>|⊕·«»"),
        6 => one_of("%%@$~→←↔"),
        12 => one_of("??!!{{}}(()))fff⇒\n\n"),
        2 => one_of("¶"),
        1 => one_of("&■spP↬rx[é"),
    ];
    let argument = prop_oneof![
        20 => one_of("01112345666788'"),
        4 => one_of("ⓐⓑ₀₁₁₂"),
        3 => one_of("𝟘𝟞𝟟𝟠𝟡9"),
        1 => one_of("𝕀↫⁶⁷⁸"),
    ];
    let command = (command, vec(argument, 0..3)).prop_map(|(command, arguments)| {
        std::iter::once(command).chain(arguments).collect::<String>()
    });
    vec(command, 0..most).prop_map(|commands| commands.concat())
}

/// The body of a loop that mostly only counts. The input decides its constants.
fn counting_round() -> impl Strategy<Value = String> {
    let piece = prop_oneof![
        6 => "[-+][0-57-9]?",
        6 => "[←→↔][ⓐⓑⓒ]",
        3 => "↔ⓐ[-+][178]?↔ⓐ",
        1 => ":[0-8]?|-6|:2\\*[367]|\\{|f1|R[-+][02]R'",
    ];
    vec(piece, 0..6).prop_map(|pieces| pieces.concat())
}

/// A number that counts to 0 soon, never, or only by wrapping.
fn counter() -> impl Strategy<Value = i32> {
    let high_bits = (any::<i32>(), 24..32).prop_map(|(bits, shift)| bits << shift);
    prop_oneof![4 => -40..40, 3 => high_bits, 1 => any::<i32>()]
}

fn spaced(numbers: Vec<i32>) -> String {
    numbers.iter().map(|number| format!("{number} ")).collect()
}

fn slice() -> impl Strategy<Value = u64> {
    prop_oneof![1..500u64, Just(u64::MAX)]
}

pub(crate) fn any_commands() -> impl Strategy<Value = Run> {
    let program = (code(30), vec(code(4), 0..3), any::<bool>());
    let lines = vec(prop_oneof![code(4), "-?[0-9]{1,3}"], 0..6);
    (program, lines, select(&[2, 3, 3, 3, 4, 5][..]), 0..1000u64, 1..500u64).prop_map(
        |((source, functions, looped), lines, side, max_steps, slice)| {
            let functions: String = functions.iter().map(|body| format!("⇒{body}\n")).collect();
            let source =
                if looped { format!("{functions}(f1{source})") } else { functions + &source };
            Run { source, input: lines.join("\n"), side, max_steps, slice }
        },
    )
}

pub(crate) fn counting_loops() -> impl Strategy<Value = Run> {
    let brackets = ("\\((|||6|8|67|0)", "\\)(|6|6|6|6|7|06|68)");
    let outer = select(&[("", ""), ("U", ""), ("U(", "←ⓓ-8→ⓓ)6"), ("U(←ⓐ·1", "%)")][..]);
    let program = (counting_round(), counting_round(), brackets, outer);
    (program, vec(counter(), 5), 0..3000u64, slice()).prop_map(
        |((function, round, (open, close), (enter, leave)), numbers, max_steps, slice)| {
            let function = function.replace("f1", "");
            let source =
                format!("⇒{function}\n:1→ⓓ$:→ⓐ$:→ⓑ$:→ⓒ$:${enter}{open}{round}{close}{leave}%");
            Run { input: spaced(numbers), slice, ..Run::new(source, max_steps) }
        },
    )
}

pub(crate) fn nested_loops() -> impl Strategy<Value = Run> {
    let pieces = vec("([-+*:_=<>·][0-8]?|[←→↔][ⓐⓑ]|[RUM]|[?!]6?|%){0,6}", 5);
    (pieces, "\\([68]?", "\\)[68]?|\\)6\\)6", 0..1000u64).prop_map(
        |(pieces, open, close, steps)| {
            let [a, b, c, d, e] = &pieces[..] else { unreachable!() };
            // The function closes whichever loop its caller has open.
            Run::new(format!("⇒{e})6\n({a}{open}{b}{close}{c}(f1{d}(f1)"), steps)
        },
    )
}

/// Loops that end and functions that return, as compilers write them, with every operator and action.
pub(crate) fn structured() -> impl Strategy<Value = Run> {
    let command = prop_oneof![
        8 => "[-+*/_^=<>|⊕·«»:][0-8]?|[-+/:]𝟠|[+_]𝟞",
        6 => "[←→↔][ⓐⓑⓒ]",
        3 => "[RUFM]'?|R[-+/_][0245]R'|U𝟞",
        2 => "[%@][0-8]?|[$~]|~2",
        1 => "·1\\(↔ⓐ[-+][178]↔ⓐ-[881]\\)6|[:*]2\\(→ⓒ[-+][178]\\)6|·1\\(←ⓑ\\+3→ⓑ←ⓐ-8→ⓐ\\)6",
        1 => "f[12]",
    ];
    let statement = command.prop_recursive(3, 16, 4, |inner| {
        let body = vec(inner, 1..5).prop_map(|statements| statements.concat());
        prop_oneof![
            ("[?!][02678]{0,2}", body.clone()).prop_map(|(skip, it)| format!("{skip}{{{it}}}")),
            ("[ⓓⓔⓕ]", body).prop_map(|(n, it)| format!(":8+88→{n}({it}←{n}-8→{n}>9)6")),
        ]
    });
    let parts = vec(vec(statement, 0..4).prop_map(|statements| statements.concat()), 3);
    (parts, vec(counter(), 0..60), select(&[2, 3, 3, 3, 3, 4][..]), 0..5000u64, slice()).prop_map(
        |(parts, numbers, side, max_steps, slice)| {
            let (first, second) = (parts[0].replace('f', "+"), parts[1].replace("f2", "f1"));
            let source = format!("⇒{first}\n⇒{second}\nRD$:→ⓐ$:→ⓑ({}f2)", parts[2]);
            Run { source, input: spaced(numbers), side, max_steps, slice }
        },
    )
}

pub(crate) fn differences_by_value() -> impl Strategy<Value = Run> {
    let source = "([?!][67]?\\{?|\\}|[/_»«+%][67𝟞𝟟]?|[←→↔]ⓐ|[$~]:?|[RF]₂𝟞|[-+][18]|f1){1,10}";
    let numbers = vec(select(&[i32::MIN, i32::MIN, -1, -1, -1, 0, 1, 4, 6, 7, 9, 33][..]), 12);
    (source, numbers, 0..300u64).prop_map(|(source, numbers, max_steps)| {
        let run = Run::new(format!("⇒/\n$:→ⓐ($:${source}}})"), max_steps);
        Run { input: spaced(numbers), ..run }
    })
}

pub(crate) fn jumbled_faces() -> impl Strategy<Value = Run> {
    let parts = vec("([RLU][2'𝟞]?|[RU]₁[2'𝟞]?|R₁U₂U₂'R₁'|MRM'|M2UUM2|Ṛ1|[?!]|-8){0,4}", 3);
    (parts, 4..7usize, 0..300u64).prop_map(|(parts, side, max_steps)| {
        let [a, b, c] = &parts[..] else { unreachable!() };
        Run { side, ..Run::new(format!("{a}({b})6({c}{b})"), max_steps) }
    })
}

pub(crate) fn short_skips() -> impl Strategy<Value = Run> {
    let source = "([?!][0678]{0,2}(\\{([-+*:/<⊕][0-8𝟞]?|[←→↔][ⓐⓑ]){0,4}\\})?|[-+*:·][1-8]|[←→↔][ⓐⓑ]|R|U'){1,12}";
    (source, 0..1000u64).prop_map(|(source, max_steps)| Run::new(format!("({source})"), max_steps))
}
