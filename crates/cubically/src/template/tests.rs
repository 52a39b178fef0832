use super::{LiteralKind, Template};
use crate::{Io, Options, Program, Size, Stepper, Vm};

/// What both engines print.
fn printed(source: &str, input: &str) -> String {
    let program = Template::parse(source).unwrap().program().unwrap();
    let mut by_stepper = Vec::new();
    let mut stepper = Stepper::new(&program, Options::default());
    let _ = stepper.run(&mut Io::new(&mut input.as_bytes(), &mut by_stepper), 10_000).unwrap();
    let mut by_vm = Vec::new();
    let mut vm = Vm::new(&program, Options::default());
    let _ = vm.run(&mut Io::new(&mut input.as_bytes(), &mut by_vm), 10_000).unwrap();
    assert_eq!(by_stepper, by_vm);
    String::from_utf8(by_vm).unwrap()
}

#[test]
fn literals_mean_what_they_say() {
    for (source, input, output) in [
        (r#""a\n\x41\"ಠ[""#, "", "a\nA\"ಠ["),
        (r#"%#100#-5#"a"@#"b""#, "", "100-597b"),
        ("+#1 5%", "", "46"),
        ("$:-#-1%", "7", "8"),
        (":#-2147483648%", "", "-2147483648"),
        (r#"?"no"!"yes""#, "", "yes"),
        (r#"?#0"a"?#2"b"!#0 0"c"&#0"d"&#1"e""#, "", "bcd"),
        (r#"+#3(#1%-#1)6("x")#0"#, "", "321x"),
        (r#"+[#2]3%["ab"]2"#, "", "6abab"),
        ("[+1]2#2%", "", "20"),
        ("⇒\"hi\"\nf1f1", "", "hihi"),
        (r##"ಠ"#ಠ""%"##, "", "0"),
    ] {
        assert_eq!(printed(source, input), output, "{source}");
    }
}

#[test]
fn what_editors_change_means_the_same() {
    for (source, output) in [
        ("“Fizz\\n”%#„a“", "Fizz\n97"),
        ("\"“−”\"", "“−”"),
        (":#−5−#2%", "-7"),
        ("⇒\"a\"\rf1f1\r", "aa"),
        ("⇒\"a\"\r\nf1?\r\r\n%", "a0"),
        ("\"a\r\nb\rc\\r\"", "a\nb\nc\r"),
    ] {
        assert_eq!(printed(source, ""), output, "{source}");
    }
}

#[test]
fn a_plain_program_has_no_literals() {
    let mut output = Vec::new();
    let mut vm = Vm::new(&Program::parse(r#""%"+#5%"#).unwrap(), Options::default());
    let _ = vm.run(&mut Io::new(&mut std::io::empty(), &mut output), 100).unwrap();
    assert_eq!(output, b"00");
}

#[test]
fn errors_point_at_their_cause() {
    let holes = "…".repeat(16) + "...";
    for (source, culprit, message) in [
        (r#"%"abc"#, "\"", "never closed"),
        (r#"⊕"a\qb""#, r"\q", "not an escape"),
        (r#"+#"\x4""#, r"\x", "hexadecimal"),
        ("+#2147483648", "#2147483648", "32 bits"),
        ("+#-99999999999999999999999", "#-99999999999999999999999", "32 bits"),
        ("+#%", "#", "no number"),
        ("+#−%", "#−", "no number"),
        ("“Fizz\"%", "“", "not closed"),
        ("“a\\q”", "\\q", "not an escape"),
        ("“a\\”", "“", "never closed"),
        (r#"+#"é""#, r#"#"é""#, "one byte"),
        ("#5", "#5", "no command"),
        ("1 #5+", "#5", "no command"),
        (r##""a"#5"##, "#5", "no command"),
        ("R2#5", "#5", "no command"),
        (r#""a" 3"#, "3", "no arguments"),
        (r#""]"]2"#, "]", "no `[`"),
        (&holes, "...", "at most 16"),
    ] {
        let error = Template::parse(source).unwrap_err();
        assert_eq!(&source[error.span.clone()], culprit, "{source}");
        assert!(error.message.contains(message), "{source}: {error}");
    }
    assert!(Template::parse(&"R".repeat(Template::MAX_BYTES)).is_ok());
    assert!(Template::parse(&"R".repeat(Template::MAX_BYTES + 1)).is_err());
}

#[test]
fn a_hole_can_be_checked_but_not_run() {
    let template = Template::parse(r#"$…"é"x"#).unwrap();
    assert_eq!(template.program().unwrap_err().span, 1..4);
    let warnings = template.check(Size::THREE);
    assert_eq!(warnings.iter().map(|warning| warning.span.start).collect::<Vec<_>>(), [8]);
}

#[test]
fn places_show_literals_as_written() {
    let program = Template::parse(r##"+#10 2#"a" "b\n""##).unwrap().program().unwrap();
    let mut stepper = Stepper::new(&program, Options::default());
    for (text, span) in [(r#"+#10 2#"a""#, 0..10), (r#""b\n""#, 11..16)] {
        let place = stepper.next_command().unwrap();
        assert_eq!((place.text.as_str(), place.span), (text, Some(span)));
        let _ = stepper.run(&mut Io::new(&mut std::io::empty(), &mut Vec::new()), 1).unwrap();
    }
}

#[test]
fn a_function_keeps_its_literals_when_the_stepper_is_extended() {
    let program = |source| Template::parse(source).unwrap().program().unwrap();
    let mut stepper = Stepper::new(&program("⇒\"a\"\n"), Options::default());
    let mut output = Vec::new();
    for next in ["\"b\"f1", ""] {
        let _ = stepper.run(&mut Io::new(&mut std::io::empty(), &mut output), 100).unwrap();
        stepper.extend(&program(next)).unwrap();
    }
    assert_eq!(output, b"ba");
}

#[test]
fn spans_are_found_in_a_broken_template() {
    use LiteralKind::{Hole, Number, Text};
    assert_eq!(Template::spans("+#...\"ab"), [(1..2, Number), (2..5, Hole), (5..8, Text)]);
}
