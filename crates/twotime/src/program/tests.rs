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
fn a_file_that_makes_sense_only_in_whole_lines_opens_with_a_warning() {
    assert_eq!(read("x: [-#]"), ("[-]|".into(), vec!["["]));
    assert_eq!(read("x: + unlike y: >\ny: -"), ("+>|-".into(), vec!["y:"]));
}

#[test]
fn a_file_is_warned_of_what_may_be_misread() {
    for (text, halves, warned) in [
        ("x: +#>#-", "+|", vec![">"]),
        ("x: +\n  a well-known trick", "+-|", vec!["-"]),
        ("x: +—— # —\ny: ›&lt;\n  ＋", "+|", vec!["—", "›", "&lt;", "＋"]),
    ] {
        assert_eq!(read(text), (halves.into(), warned), "{text}");
    }
}

#[test]
fn every_instruction_has_look_alikes() {
    for (meant, all) in [
        ("+", "＋➕"),
        ("-", "−–—‒―‐‑－\u{AD}"),
        ("<", "＜‹⟨〈"),
        (">", "＞›⟩〉"),
        ("[", "［【⟦"),
        ("]", "］】⟧"),
        ("->", "→"),
    ] {
        let warnings = Half::warnings(all);
        assert_eq!(warnings.len(), all.chars().count(), "{all}");
        assert!(warnings.iter().all(|it| it.message.ends_with(&format!("`{meant}`"))), "{all}");
    }
    let help = Half::parse("［-]").unwrap_err().help.unwrap();
    assert!(help.contains("U+FF3B"), "{help}");
}

#[test]
fn a_half_by_itself_has_no_labels_and_no_hash_comments() {
    for (text, warned) in [
        ("+ # add-one", vec!["-"]),
        ("+ y: -", vec!["y:"]),
        ("add-one +", vec!["-"]),
        ("[-] # clear\n>", vec![]),
    ] {
        assert_eq!(places(text, Half::warnings(text)), warned, "{text}");
    }
    assert!(Program::is_labelled("# Mine.\n y: -") && !Program::is_labelled("+ y: -"));
}
