mod random;

use std::sync::Mutex;

use oddball_text::SyntaxError;

use super::Compiler;
use super::check::Sample;
use crate::Options;
use crate::run::judge::with_sure_end;
use crate::run::task::finish;
use crate::spec::start::Start;
use oddball_cubically::{Program, Size, Template, codepage};

fn start(side: usize) -> Start {
    Start::new(&Options { size: Size::new(side).unwrap(), ..Options::default() }).unwrap()
}

/// The first program, and each that any draft has led to up to this width.
fn programs(template: &Template, side: usize, width: usize) -> Result<Vec<String>, SyntaxError> {
    let mut compiler = Compiler::new(template, &start(side))?;
    let all = Mutex::new(vec![compiler.best().to_vec()]);
    let found = |code: &[u8]| all.lock().unwrap().push(code.to_vec());
    finish(async |meter| while compiler.widen(width, found, meter).await {});
    let mut all = all.into_inner().unwrap();
    all.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
    all.dedup();
    Ok(all.iter().map(|code| codepage::decode(&with_sure_end(code)).unwrap()).collect())
}

/// The shortest program, once every one has been checked to the end on these inputs.
fn compiled(source: &str, width: usize, inputs: &[&str]) -> String {
    let (template, start) = (Template::parse(source).unwrap(), start(3));
    let all = programs(&template, 3, width).unwrap_or_else(|error| panic!("{source}: {error}"));
    for input in inputs {
        let sample = Sample::new(template.with_holes(), &start, input.as_bytes().into());
        assert!(sample.has_ended, "{source} on {input}");
        for code in &all {
            assert!(
                sample.is_met_by(&Program::parse(code).unwrap(), &start),
                "{source} as {code} on {input}"
            );
        }
    }
    all[0].clone()
}

fn length(code: &str) -> usize {
    code.chars().count()
}

#[test]
fn every_number_in_the_table_compiles() {
    let inputs = ["0", "7", "-1000", "123456"];
    for command in "*/_^|⊕·«»<>=".chars() {
        for number in 0..=45 {
            compiled(&format!("$:{command}#{number}%"), 1, &inputs);
        }
    }
    for number in [46, -46, 9999, -500_000, 123_456_789, i32::MAX, i32::MIN] {
        for command in ":+-=%@".chars() {
            let source = format!("$:[{command}#{number}%]2");
            compiled(&source, 1, &[&number.to_string(), "5", "-2147483648"]);
        }
        let near =
            [number.saturating_sub(1), number, number.saturating_add(1)].map(|n| n.to_string());
        for command in "<>".chars() {
            compiled(&format!("$:{command}#{number}%"), 1, &near.each_ref().map(String::as_str));
        }
    }
    for product in [46, 1000, 43 * 43 * 41 * 37 * 31, 1 << 30, 3i32.pow(19)] {
        compiled(&format!("$:*#{product}%:/#{product}%"), 1, &["2147483647", "-99999", "3"]);
    }
}

#[test]
fn many_large_numbers_fit_the_c_interpreter() {
    let tests: String = (0..100).map(|n| format!(":=#{}%", 300_000 + 997 * n)).collect();
    let code = compiled(&format!("${tests}"), 1, &["300997"]);
    let warnings = Program::parse(&code).unwrap().check(Size::THREE);
    assert!(warnings.iter().all(|warning| warning.difference.is_none()), "{warnings:?}");
}

#[test]
fn any_factor_compiles() {
    for factor in [-1, -6, 47, 1_000_003, i32::MIN] {
        compiled(&format!("$:*#{factor}%"), 1, &["1", "-77777"]);
    }
}

#[test]
fn an_error_names_the_literal_and_says_why() {
    let all_variables: String = ('ⓐ'..='ⓩ').map(|name| format!("$:→{name}")).collect();
    let all_used: String = ('ⓐ'..='ⓩ').map(|name| format!("↔{name}%")).collect();
    for (source, culprit, reason) in [
        ("$:+#1_#100%", "#100", "a face whose sum is the number"),
        ("$:/#47%", "#47", "a product of numbers"),
        ("$R𝟟:_#7%%0", "#7", "turns the cube itself"),
        (&format!("{all_variables}$:+\"hi\"?\"ho\"{all_used}"), "\"hi\"", "no variable is free"),
        (&format!("{all_variables}$:+@#100%{all_used}"), "#100", "no variable is free"),
        ("\"a\"¶", "¶", "cannot be compiled"),
        ("+↫%", "↫", "C interpreter"),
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
    for source in ["$:«%", "$Ṛ%0", "$:?7%67", "$:%)6", "$%?7", "[%]0f0%9", "$:(%-#1?6)", &long] {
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
    assert!(length(&code) < 30, "{code}");
}
