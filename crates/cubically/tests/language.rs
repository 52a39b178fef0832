//! The corners of the language that the recorded cases do not reach.

use oddball_cubically::{
    Cube, Echo, Fault, Io, Options, Program, Size, Stepper, Vm, codepage, language,
};

struct Ending {
    output: String,
    echo: String,
    fault: Option<Fault>,
}

fn run_with(code: &str, input: &str, options: Options) -> Ending {
    let mut vm = Vm::new(&Program::parse(code).unwrap(), options);
    let (mut output, mut echo) = (Vec::new(), Vec::new());
    let fault = vm
        .run(&mut Io::new(&mut input.as_bytes(), &mut output).with_echo(&mut echo), 1 << 30)
        .err();
    Ending {
        output: String::from_utf8(output).unwrap(),
        echo: String::from_utf8(echo).unwrap(),
        fault,
    }
}

#[track_caller]
fn prints(code: &str, input: &str) -> String {
    let ending = run_with(code, input, Options::default());
    assert!(ending.fault.is_none(), "{code}: {:?}", ending.fault);
    ending.output
}

/// The fault's message, and the code that it points at.
fn fault<'a>(code: &'a str, input: &str, options: Options) -> (String, &'a str) {
    let fault = run_with(code, input, options).fault.unwrap();
    (fault.to_string(), &code[fault.span.unwrap()])
}

#[test]
fn the_nine_tests_of_the_challenge() {
    let tests = [
        ("%0", "0"),
        ("%1", "9"),
        ("%2", "18"),
        ("%3", "27"),
        ("%4", "36"),
        ("%5", "45"),
        ("R1%2", "27"),
        ("RD3F2%5", "32"),
        ("L1R23F1B5U9D2%3", "17"),
    ];
    for (code, expected) in tests {
        assert_eq!(prints(code, ""), expected, "{code}");
    }
}

#[test]
fn repeats_are_textual_and_come_after_comments() {
    for (code, expected) in [
        ("%[1]2", "99"),
        ("[%1]1 2", "918"),
        ("[%1]1ಠ]ಠ2", "999999999999"),
        ("[[%1]2%2]02", "99189918"),
        ("[[%1]2", "99"),
        ("[[%1]99999999999999999999]0%2", "18"),
        ("[ ]99999999999999999999%2", "18"),
        ("[1%]2", "990"),
        ("[1]2", ""),
    ] {
        assert_eq!(prints(code, ""), expected, "{code}");
    }
}

#[test]
fn a_bad_repeat_is_pointed_at() {
    let deep = |depth| "[".repeat(depth) + &"]1".repeat(depth);
    assert!(Program::parse(&deep(1000)).is_ok());
    for (code, message, span) in [
        ("é]2", "this `]` has no `[`", 2..3),
        ("[R] 2", "this `]` has no count", 2..3),
        ("[[R]8192]8193", "longer than the limit of 2^26", 8..13),
        (&deep(1001), "deeper than the limit of 1000", 0..1),
    ] {
        let error = Program::parse(code).unwrap_err();
        assert!(error.message.contains(message), "{error}");
        assert_eq!(error.span, span);
    }
}

#[test]
fn loop_brackets_take_minus_one_as_their_default() {
    assert_eq!(prints(":2(𝟟%-1)6", ""), "189");
    assert_eq!(prints(":2(𝟟0%-1)6", ""), "18");
}

#[test]
fn ignored_arguments_use_up_input_as_in_the_c_interpreter() {
    for (command, expected) in [("x", "2"), ("\n", "2"), ("(", "2"), ("f", "1"), ("▦", "1")] {
        assert_eq!(prints(&format!("{command}𝕀$%7"), "1 2"), expected, "{command}");
    }
}

#[test]
fn a_huge_count_of_reads_ends_with_the_input() {
    assert_eq!(prints("$$𝟟%7", "2000000000 1 2 x"), "2");
    assert_eq!(prints("$~𝟟%7", "2000000000 abc"), "-1");
    assert_eq!(prints("$$𝟟%7", "3 - - 5"), "5");
}

#[test]
fn a_read_line_replaces_its_command_for_good() {
    assert_eq!(prints(":2(¶-1)6", "%1\n%2\n"), "99");
    assert_eq!(prints("¶%1", "%2¶%3\r\n[%4]2"), "183636279");
    assert_eq!(prints("¶%1\nf1", "⇒%2\n"), "189");
    assert_eq!(prints("¶%1}%2", "?0{"), "18");
    assert_eq!(prints("[¶]3%1", "\n2\n"), "9");
}

#[test]
fn faults_name_their_cause_and_command() {
    let (message, code) = fault("R¶2%", "%1]", Options::default());
    assert_eq!(
        (&message[..], code),
        ("`¶` cannot use its line of input: this `]` has no `[` (at column 3)", "¶2")
    );
    let (message, code) = fault("U¶", "Rr\n000\n0x0\n", Options::default());
    assert!(message.contains("'x' is not a sticker") && message.contains("line 2, column 2"));
    assert_eq!(code, "¶");
    let (message, _) = fault("▦", "", Options::new(Cube::solved(Size::MIN)));
    assert_eq!(message, "`▦` solves only the 3×3×3 cube, not the 2×2×2");
    let twisted = Cube::default().to_string().replacen('0', "1", 1);
    assert_eq!(
        fault("r ▦", &twisted, Options::default()),
        ("no turns can solve this cube".into(), "▦")
    );
    assert!(
        fault("¶", &"[¶]9999\n".repeat(7000), Options::default()).0.contains("2^26 characters")
    );
}

#[test]
fn the_step_limit_counts_commands_as_written() {
    let limited = |steps| Options { max_steps: Some(steps), ..Options::default() };
    assert!(run_with("R123[U]2%12", "", limited(4)).fault.is_none());
    assert_eq!(fault("R123[U]2%12", "", limited(3)).1, "%12");
    assert_eq!(run_with("(%1)", "", limited(6)).output, "999");
}

#[test]
fn nets_that_were_printed_read_back() {
    let nets = prints("R■U■", "");
    assert_eq!(prints("rr■", &nets), prints("RU■", ""));
    assert_eq!(prints("r■", &nets.replace('\n', " \r\n")), prints("R■", ""));
}

#[test]
fn turns_echo_in_both_forms() {
    let echo = |code| run_with(code, "", Options::default()).echo;
    assert_eq!(echo("pRU2F'R5MpR"), "R1U2F3R5");
    assert_eq!(echo("PRR2R3R4ḷPR"), "RR2R'RL'");
    let options = Options { echo: Echo::Pretty, ..Options::default() };
    assert_eq!(run_with("RU2F'▦", "", options).echo, "RU2F'FU2R'");
}

#[test]
fn a_seed_makes_the_same_choices_in_every_release() {
    let options = Options { seed: 7, ..Options::default() };
    let ending = run_with("↬%012345p[R↫]8", "", options);
    assert_eq!((&ending.output[..], &ending.echo[..]), ("162323232723", "R0R8R2R9R3R6R7R4"));
}

#[test]
fn the_stepper_knows_its_place_through_repeats_and_splices() {
    let code = "2R ಠxಠ[U 1]2⇒¶\nf1";
    let mut stepper = Stepper::new(&Program::parse(code).unwrap(), Options::default());
    let (mut input, mut output) = (&b"F2"[..], Vec::new());
    let mut places = Vec::new();
    while let Some(place) = stepper.next_command() {
        assert_eq!(stepper.next_offset(), place.span.clone().map(|span| span.start));
        places.push(format!(
            "{}@{}/{}",
            place.text,
            &code[place.span.unwrap()],
            stepper.calls().len()
        ));
        let _ = stepper.run(&mut Io::new(&mut input, &mut output), 1).unwrap();
    }
    assert_eq!(
        places,
        ["R2@R/0", "U1@U 1/0", "U1@U 1/0", "⇒@⇒/0", "f1@f1/0", "¶@¶/1", "F2@¶/1", "\n@\n/1"]
    );
}

#[test]
fn the_code_page_is_the_published_one() {
    let rows = [
        (0x00, "⁰¹²³⁴⁵⁶⁷⁸⁹ಠ"),
        (0x10, "₀₁₂₃₄₅₆₇₈₉"),
        (0x20, "\n!"),
        (0x80, "⊕«»·⇒"),
        (0x86, "¶■▦↬↫→←↔"),
        (0x90, "𝟘𝟙𝟚𝟛𝟜𝟝𝟞𝟟𝟠𝟡𝕀"),
        (0xA0, "ṚḶỤḌḞḄṂẸṢ"),
        (0xB0, "ṛḷụḍḟḅṃẹṣ"),
        (0xC0, "ⓐⓑⓒⓓⓔⓕⓖⓗⓘⓙⓚⓛⓜⓝⓞⓟⓠⓡⓢⓣⓤⓥⓦⓧⓨⓩ"),
    ];
    for (first, text) in rows {
        let bytes: Vec<u8> = (first..).take(text.chars().count()).collect();
        assert_eq!(codepage::encode(text).unwrap(), bytes);
        assert_eq!(codepage::decode(&bytes).unwrap(), text);
    }
    assert_eq!(
        codepage::decode(b"R\x85").unwrap_err().to_string(),
        "byte 0x85 at offset 1 is not in the code page"
    );
}

#[test]
fn every_symbol_has_a_name_and_a_byte_of_its_own() {
    let count = language::symbols().count();
    let names: std::collections::HashSet<_> =
        language::symbols().map(|symbol| symbol.name()).collect();
    let bytes: std::collections::HashSet<_> =
        language::symbols().map(|symbol| symbol.byte()).collect();
    assert_eq!((names.len(), bytes.len()), (count, count));
}

#[test]
fn encoding_refuses_to_change_a_program() {
    assert_eq!(codepage::encode("[R]1 2").unwrap_err().span, 4..5);
    assert_eq!(codepage::encode("[R]1 ಠಠ 2").unwrap_err().span, 4..5);
    assert_eq!(codepage::encode("Ré").unwrap_err().span, 1..3);
    assert_eq!(codepage::encode("[R]1 U 2ಠ]1 2").unwrap(), b"[R]1U2\n]12");
    assert_eq!(codepage::encode("R’\u{A0}R\u{323}").unwrap(), b"R'\xA0");
}

#[test]
fn the_score_is_what_answers_count() {
    for (code, score) in [("R ⊕\t", 4), ("⇒R\r\nf1\r\n", 5), ("R\n\n", 2), ("⊕é\n", 5), ("", 0)]
    {
        assert_eq!(codepage::score(code), score, "{code:?}");
    }
}
