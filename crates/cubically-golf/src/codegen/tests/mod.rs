mod oracle;
mod passes;
mod random;

use oddball_cubically::differences::Cause;
use oddball_cubically::differences::written::is_in_tokens;
use oddball_cubically::language::Operator::{Less, Set};
use oddball_cubically::language::Parts;
use oddball_cubically::{Location, Program, Size, SyntaxError, Template, codepage};
use oddball_cubically_ir::commands::{Builder, Commands};
use oddball_cubically_ir::range::Range;

use super::Compiler;
use super::draft::flatten;
use super::draft::flow::Flow;
use crate::meter::finish;
use crate::target::start::Start;

fn start(side: usize) -> Start {
    Start::new(Size::new(side).unwrap(), "", 0).unwrap()
}

/// Each program that any draft has led to up to this width, the shortest first.
fn programs(template: &Template, side: usize, width: usize) -> Result<Vec<String>, SyntaxError> {
    let mut compilers = vec![Compiler::new(&Commands::read(template)?, &start(side))?];
    let mut all = Vec::new();
    finish(async |meter| {
        if width > 1 {
            compilers.extend(compilers[0].rivals(meter).await);
        }
        for compiler in &mut compilers {
            all.push(compiler.best().to_vec());
            while compiler.widen(width, meter).await {
                all.push(compiler.best().to_vec());
            }
        }
    });
    all.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
    all.dedup();
    // The judge adds a last stop where the C interpreter needs one.
    let ended = |code: &Vec<u8>| {
        codepage::decode(code).unwrap() + if is_in_tokens(Cause::OVERRUN, code) { "&" } else { "" }
    };
    Ok(all.iter().map(ended).collect())
}

/// The shortest program, once every one has been checked to the end on these inputs.
fn compiled(source: &str, width: usize, inputs: &[&str]) -> String {
    let template = Template::parse(source).unwrap();
    let all = programs(&template, 3, width).unwrap_or_else(|error| panic!("{source}: {error}"));
    for input in inputs {
        assert_eq!(oracle::compare(&template, &all, 3, input), Ok(true));
    }
    all[0].clone()
}

/// Checks `$:`, a literal and `%` on the notepads at the edges of 32 bits, and round the literal.
fn check_literal(command: char, number: i32, width: usize) -> String {
    let near = [number, number.wrapping_neg(), 0, i32::MIN, i32::MIN / 2, i32::MAX / 2];
    let notepads = near.iter().flat_map(|at| (-2..=2).map(|by| at.wrapping_add(by)));
    let notepads = Vec::from_iter(notepads.chain([123_456_789, -98_765]).map(|it| it.to_string()));
    let source = format!("[$:{command}#{number}%\" \"]{}", notepads.len());
    compiled(&source, width, &[&notepads.join(" ")])
}

fn length(code: &str) -> usize {
    code.chars().count()
}

#[test]
fn every_sum_compiles_with_every_operator() {
    for command in "*/_^|⊕·«»<>=".chars() {
        (0..=45).for_each(|number| drop(check_literal(command, number, 1)));
    }
}

#[test]
fn every_literal_compiles_with_every_operator() {
    let small = [-1, -2, -47, 46, 47, 100, 255, 256, 1000, -1000, 9999];
    let large = [-500_000, 1 << 30, 123_456_789, 43 * 43 * 41 * 37 * 31, i32::MAX, i32::MIN];
    for command in ":+-*/_^|⊕·«»=%@".chars() {
        small.into_iter().chain(large).for_each(|number| drop(check_literal(command, number, 1)));
    }
}

#[test]
fn comparisons_are_exact() {
    let edges = [i32::MIN, -(1 << 30), 0, 46, 100, 1 << 30, -2_000_000_000];
    for number in edges.into_iter().flat_map(|at| (-2..=2).map(move |by| at.wrapping_add(by))) {
        for command in "<>".chars() {
            check_literal(command, number, 3);
        }
    }
    assert!(length(&compiled("$:<#100%", 27, &["-2147483648", "99", "100"])) <= 11);
}

#[test]
fn a_comparison_in_a_known_range_needs_no_division() {
    for source in ["~:<#101%", "$:_#45*#45>#700%", "~:→ⓐ$←ⓐ<#101%"] {
        let code = compiled(source, 3, &["100", "e", "d", "-2147483648", ""]);
        assert!(!code.contains(['/', '»']), "{source} as {code}");
    }
    let mut code = Builder::new();
    code.read_integer()
        .compute(Set, Location::INPUT)
        .assume(Range::new(0, 1000))
        .literal(Less, 101);
    let compiler = Compiler::new(&code.print_number().finish(), &start(3)).unwrap();
    assert!(!codepage::decode(compiler.best()).unwrap().contains(['/', '»']));
}

#[test]
fn the_input_is_negated_by_subtracting_it() {
    for source in ["$:*#-1%", "$:/#-1%"] {
        assert_eq!(compiled(source, 1, &["5", "-2147483648"]), "$:--%");
    }
    compiled("$:+#7*#-6%", 3, &["5", "-2147483648"]);
}

#[test]
fn brackets_that_do_not_nest_have_few_edges() {
    let source = format!("⇒?\n$:{}", "($:\"a\"?)f1?\n".repeat(1600));
    let commands = Commands::read(&Template::parse(&source).unwrap()).unwrap();
    let draft = flatten::draft(&commands.0, u16::MAX, Parts::VARIABLES);
    let edges: usize = Flow::of(&draft).successors.iter().map(Vec::len).sum();
    assert!(edges < 3 * draft.blocks.len(), "{edges}");
    compiled(&format!("$:{}", "($:\"a\"?)".repeat(200)), 1, &["1 2 0 3"]);
}

#[test]
fn many_large_numbers_fit_the_c_interpreter() {
    let tests: String = (0..100).map(|n| format!(":=#{}%", 300_000 + 997 * n)).collect();
    let code = compiled(&format!("${tests}"), 1, &["300997"]);
    let warnings = Program::parse(&code).unwrap().check(Size::THREE);
    assert!(warnings.iter().all(|warning| warning.difference.is_none()), "{warnings:?}");
}

#[test]
fn an_error_names_the_literal_and_says_why() {
    let all_variables: String = ('ⓐ'..='ⓩ').map(|name| format!("$:→{name}")).collect();
    let all_used: String = ('ⓐ'..='ⓩ').map(|name| format!("↔{name}%")).collect();
    for (source, culprit, reason) in [
        (&*format!("{all_variables}$:_#101%{all_used}"), "#101", "too few variables"),
        (
            &format!("$:{}*#53%", String::from_iter((1..=400).map(|n| format!("*#{}%", 47 * n)))),
            "#53",
            "limit",
        ),
        (&format!("{}$:_#101%", "$:_#100%".repeat(200)), "#101", "limit"),
        ("$R𝟟:_#7%%0", "#7", "turns the cube itself"),
        (&format!("{all_variables}$:+\"hi\"?\"ho\"{all_used}"), "\"hi\"", "no variable is free"),
        (&format!("{all_variables}$:+@#100%{all_used}"), "#100", "no variable is free"),
    ] {
        let error = programs(&Template::parse(source).unwrap(), 3, 1).unwrap_err();
        assert_eq!(&source[error.span.clone()], culprit);
        assert!(error.message.contains(reason), "{source}: {error}");
    }
}

#[test]
fn a_literal_leaves_the_templates_own_cube_alone() {
    for source in [r#"RU+#100%"hi"%0■"#, r#"$[R𝟟"a\n"%1:+#3%=#4%]3"#, r#"sR"x"R3"y""#] {
        compiled(source, 9, &["0", "1", "2"]);
    }
}

#[test]
fn what_the_c_interpreter_misreads_is_written_another_way() {
    let long = format!("$:[\"{}\"%]2", "The quick brown fox. ".repeat(30).replace("x. T", "x,T"));
    for source in ["$:«%", "$Ṛ%0", "$:?7%67", "$:%)6", "$%?7", "[%]0%1", "$:(%-#1?6)", &long] {
        let code = compiled(source, 1, &["3"]);
        let warnings = Program::parse(&code).unwrap().check(Size::THREE);
        assert!(
            warnings.iter().all(|warning| warning.difference.is_none()),
            "{code}: {warnings:?}"
        );
    }
}

#[test]
fn a_first_pass_that_is_late_still_prints_a_long_text() {
    let digits: String = (1..2500u64).map(|n| (n.pow(5) % 99_991).to_string()).collect();
    let code = compiled(&format!("$:\"{digits}\"%"), 1, &["5"]);
    assert!(length(&code) < 8 * digits.len());
}

#[test]
fn texts_share_functions() {
    let source = r#"$?7" bottles of beer"$?7" bottles of rum"$:?" bottles of beer"%"#;
    let code = compiled(source, 27, &["1 1 1", "0 1 0", "0 0 5"]);
    assert!(code.starts_with('⇒') && length(&code) < 130, "{code}");
}

#[test]
fn a_loop_gets_one_cube_for_all_its_literals() {
    assert!(length(&compiled(r#"[+#1→ⓐ*%"\n"←ⓐ]50"#, 81, &[""])) <= 15);
    assert!(length(&compiled("$:*#9/#5+#32%", 729, &["100", "-40"])) <= 14);
}

#[test]
fn a_store_goes_before_a_text_that_spoils_the_notepad() {
    let code = compiled(r#"$:→ⓑ_#3!{"Fizz":#0→ⓑ}←ⓑ%"#, 9, &["3", "4"]);
    assert!(code.contains("{→ⓑ"), "{code}");
}

#[test]
fn a_row_of_comparisons_needs_no_reload_and_no_stop() {
    let source = r#"~:=#"a"?{"one"&}:=#"b"?{"two"&}:=#"c"?"three""#;
    let code = compiled(source, 9, &["a", "b", "c", "d", "e", "o", ""]);
    assert!(code.contains("}-8!{") && !code.contains('&'), "{code}");
}

#[test]
fn a_repeat_that_defines_functions_stays_a_repeat() {
    let code = compiled("[!⇒-#1!\n]40$?7%\n:#50f7f30", 9, &["1 1 1"]);
    assert!(code.contains('[') && length(&code) < 30, "{code}");
}
