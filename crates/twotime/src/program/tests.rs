//! How program files and halves are read, and what they are warned of.

use super::*;

/// The halves, and the text that each warning points at.
fn read(text: &str) -> (String, Vec<&str>) {
    let (program, warnings) = Program::parse_with_warnings(text).unwrap();
    (format!("{}|{}", program.x, program.y), places(text, warnings))
}

fn places(text: &str, warnings: Vec<SyntaxError>) -> Vec<&str> {
    warnings.into_iter().map(|warning| &text[warning.span]).collect()
}

#[test]
fn labels_comments_and_order_are_free() {
    for (text, halves) in [
        ("A title — mine.\n# a-b, c.\n  Y : > \r\n\r\nx:[-]", "[-]|>"),
        ("y: +", "|+"),
        ("x: +  y: ->-", "+|->-"),
        ("y:+X:-", "-|+"),
        ("x: +, y： -", "+|-"),
        ("x: y: -", "|-"),
        ("x: + by my: -", "+-|"),
        ("x: +  # add-one, then stop.\ny: > # y: no", "+|>"),
        ("x: +\n\u{FEFF}y: -", "+|-"),
    ] {
        assert_eq!(read(text), (halves.into(), vec![]), "{text}");
    }
}

#[test]
fn a_half_goes_on_over_indented_lines() {
    for (text, halves) in [
        ("x: +[\n  ->  # moves it\n\n# and back\n\t<]\ny:\n  >\n  +", "+[-><]|>+"),
        ("x: +\n  Prose, which may have stops.\n  - y: >\n  <", "+-|><"),
    ] {
        assert_eq!(read(text), (halves.into(), vec![]), "{text}");
    }
}

#[test]
fn no_code_is_passed_over() {
    for (text, span, message) in [
        ("x: +\n++", 5..7, "no `x:` or `y:`"),
        ("  ++\nx: +", 0..4, "no `x:` or `y:`"),
        ("x: +\nNext\n -", 10..12, "no `x:` or `y:`"),
        ("x: +\nx: -", 5..7, "twice"),
        ("x: +\ny: [", 8..9, "no `]`"),
        ("x: +\n  -]", 8..9, "no `[`"),
        ("hello", 0..0, "no program"),
    ] {
        let error = Program::parse(text).unwrap_err();
        assert_eq!(error.span, span, "{text}");
        assert!(error.message.contains(message), "{error}");
    }
}

#[test]
fn code_after_a_hash_or_a_second_label_is_told_what_to_write() {
    for (text, help) in [("x: [-#]", "remove the `#`"), ("x: + unlike y: >\ny: -", "put `#`")] {
        assert!(Program::parse(text).unwrap_err().help.unwrap().contains(help), "{text}");
    }
}

#[test]
fn a_half_means_the_same_in_a_file_and_by_itself() {
    for (text, code, warned) in [
        ("+#a-b", "+", vec![]),
        ("+#>#-", "+", vec![">"]),
        ("[-] # clear, then — go.\n  # a -> b\n >", "[-]>", vec![]),
        ("+\n  a well-known trick", "+-", vec!["-"]),
    ] {
        assert_eq!(read(&format!("x: {text}")), (format!("{code}|"), warned.clone()), "{text}");
        assert_eq!(Half::parse(text).unwrap().to_string(), code);
        assert_eq!(places(text, Half::warnings(text)), warned, "{text}");
    }
    assert_eq!(places("+ y: -", Half::warnings("+ y: -")), ["y:"]);
}

#[test]
fn a_look_alike_outside_a_comment_is_refused() {
    for (meant, all) in [
        ("+", "＋ ➕"),
        ("-", "− – — ‒ ― ‐ ‑ － \u{AD} &minus;"),
        ("<", "＜ ‹ ⟨ 〈 &lt;"),
        (">", "＞ › ⟩ 〉"),
        ("[", "［ 【 ⟦"),
        ("]", "］ 】 ⟧"),
        ("->", "→"),
    ] {
        for it in all.split(' ') {
            let error = Half::parse(&format!("[{it}]")).unwrap_err();
            assert!(error.message.ends_with(&format!("only looks like `{meant}`")), "{error}");
            for form in ["x: [_]", "x: +\n  _ one less", "x: +\n_", "-x '_'"] {
                let text = form.replace('_', it);
                assert_eq!(&text[Program::parse(&text).unwrap_err().span], it, "{text}");
            }
        }
    }
}

#[test]
fn a_line_of_the_search_is_a_whole_program() {
    for (text, halves) in [
        ("-x '[-]' -y '>'", "[-]|>"),
        (
            "-x ''     -y '-[+]'\nA solution of 4 bytes. Every shorter pair was ruled out.\n",
            "|-[+]",
        ),
        (" -y ‘>’ -x \"-\"  # fails [3] 0 0 -> * 6 *: cell 1 is -2, not 6", "-|>"),
    ] {
        assert_eq!(read(text), (halves.into(), vec![]), "{text}");
        assert_eq!(Program::pasted_whole(text), Program::parse(text).ok());
        assert!(Half::parse(text).unwrap_err().message.contains("whole program"));
    }
    for text in ["-x '+' --tape '[1] 0'", "-x '+' -y +", "-x '+", "-x '+'\n  -"] {
        assert!(Program::parse(text).is_err(), "{text}");
    }
    assert!(Program::pasted_whole("x: ++\ny:").is_some());
    for text in ["[-]", "x: +", "x: +#>\ny: -"] {
        assert_eq!(Program::pasted_whole(text), None, "{text}");
    }
}
