//! `oddball cubically golf --template`.

use super::cubically;
use crate::support::Run;

fn compile(template: &str, more: &[&str]) -> Run {
    cubically(&[&["golf", "--template", "-"], more].concat(), template)
}

#[test]
fn a_compiled_template_works_on_input_that_nobody_gave() {
    let run = compile(r#"$:*#9/#5+#32%" F""#, &["--width", "9"]);
    assert_eq!(
        cubically(&["run", "--portable", "-e", run.success()], "-1234").success(),
        "-2189 F"
    );
}

#[test]
fn there_is_an_answer_with_no_time_to_search() {
    let run = compile(r#"[+#1%"\n"]3"#, &["--time", "0"]);
    assert_eq!(cubically(&["run", "-e", run.success()], "").success(), "1\n2\n3\n");
}

#[test]
fn a_hole_is_filled_for_the_cases() {
    let cases = ["--case", "3 -> 9!", "--case", "-4 -> 16!", "--case", "11 -> 121!"];
    let run = compile(r#"$:…%"!""#, &[&cases[..], &["--time", "600", "--enough", "30"]].concat());
    cubically(&[&["test", "-e", run.success()], &cases[..]].concat(), "").success();
}

#[test]
fn a_template_is_no_answer_to_post() {
    cubically(&["bytes", "--post", "-e", "$:+#1%"], "").assert_fails(2, "golf --template");
    cubically(&["bytes", "--post", "-e", "$:+8%ಠ\"#1\"ಠ"], "").success();
}

#[test]
fn refusals_show_their_place_or_their_case() {
    let one = ["--width", "1"];
    compile("$:→ⓐ$:+ⓐ%", &one).assert_fails(1, "arithmetic cannot read a variable");
    compile("$:*#1.8%", &one).assert_fails(1, "stdin:1:6");
    compile("$:R₂%0", &one).assert_fails(1, "the C interpreter");
    compile("$…%", &one).assert_fails(2, "needs cases");
    compile("%\"a", &one).assert_fails(2, "never closed");
    compile("$:+#2%", &["--case", "3 -> 6"]).assert_fails(2, "printed   \"5\"");
    compile("%", &["--cases", "-"]).assert_fails(2, "cannot both come from stdin");
}
