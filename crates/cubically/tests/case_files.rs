//! Reading cases, matching output against them and running programs on them.

use TrailingNewline::{Exact, Optional};
use oddball_cubically::cases::{
    Case, Cases, CasesError, Expected, Format, Matcher, Outcome, ReadOptions, Tolerance,
    TrailingNewline, Verdict,
};
use oddball_cubically::{Options, Program};
use proptest::prelude::*;

fn parse(text: &str, format: Format) -> Result<Cases, oddball_text::SyntaxError> {
    Cases::parse(text, ReadOptions { format: Some(format), ..ReadOptions::default() })
}

#[test]
fn a_list_may_have_empty_lines_and_any_line_ends() {
    let cases = parse("\r\n1 -> 2\r\n \r\n3 -> 4\r5 -> 6", Format::List).unwrap();
    assert_eq!(*cases, [Case::output("1", "2"), Case::output("3", "4"), Case::output("5", "6")]);
    let cases = cases.with_more([Case::output("7", "8")]).unwrap();
    assert_eq!([0, 1, 2, 3].map(|index| cases.line(index)), [Some(2), Some(4), Some(5), None]);
    assert_eq!(cases.with_more([Case::output("3", "5")]), Err(CasesError::Conflict(1, 4)));
}

#[test]
fn toml_has_every_kind_of_case() {
    let text = "size = 4\ntrailing-newline = 'optional'\n\n[[case]]\ninput = '6 7'\noutput = '''\n4\n2'''\n\
                [[case]]\ninput = 'a'\ntruthy = false\n[[case]]\nstarts = '11'\n\
                [[case]]\ninput = 'b'\nnumbers = [1, # one\n -2,]\n\
                [[case]]\ninput = 'c'\nnumbers = [1, 0x10]\n[[case]]\ninput = 'd'\nany = ['3', '4']";
    for line_end in ["\n", "\r\n", "\r"] {
        let cases = parse(&text.replace('\n', line_end), Format::Toml).unwrap();
        let expected = [
            Case::output("6 7", "4\n2"),
            Case::truthy("a", false),
            Case::starts("", "11"),
            Case::numbers("b", [1, -2]),
            Case::numbers("c", [1, 16]),
            Case::any("d", ["3", "4"]),
        ];
        assert_eq!(*cases, expected);
        assert_eq!((cases.size().unwrap().get(), cases.trailing_newline()), (4, Optional));
        assert_eq!(cases.line(1), Some(9));
    }
    let exact = ReadOptions { trailing_newline: Some(Exact), ..ReadOptions::default() };
    assert_eq!(Cases::parse(text, exact).unwrap().trailing_newline(), Exact);
    assert_eq!(["a.TOML", "toml"].map(Format::of_file), [Some(Format::Toml), None]);
}

#[test]
fn toml_is_known_by_its_text() {
    for text in
        ["# mine\n[[ case ]]", "case = [{}]", "size = 4 # big\ncase = []", "sise = 4\n[[case]]"]
    {
        assert_eq!(Format::of_text(text), Format::Toml, "{text}");
    }
    for text in ["size=3 -> 27\n# a test case", "[[case]] -> 8", "case = 3 -> 1", ""] {
        assert_eq!(Format::of_text(text), Format::List, "{text}");
    }
}

#[test]
fn errors_point_into_the_file() {
    use Format::{List, Toml};
    for (format, text, place, message) in [
        (List, "\"1 -> 2\"", "\"1 -> 2\"", "an input and an output"),
        (List, "1 -> 2\r\n1 → 2 → 3", "→", "has a second"),
        (List, "1 -> \"2", "\"", "never closed"),
        (List, "\"\\é\" -> 2", "\\é", "not an escape"),
        (List, "1 -> \"\\x+1\"", "\\x", "two hexadecimal"),
        (List, "1 -> 2\n\n1 => 3", "1 => 3", "on line 1"),
        (List, " \n", "", "no cases"),
        (Toml, "", "", "no cases"),
        (Toml, "\r\nsize = 1\r\n", "1", "from 2"),
        (Toml, "trailing-newline = 'yes'", "'yes'", "`exact` or `optional`"),
        (Toml, "[[case]]\r\ninput = 5\r\noutput = ''", "5", "expected a string"),
        (Toml, "[[case]]\r\nnumbers = [1,\r\n2]\r\nouput = 1", "ouput", "unknown field"),
        (Toml, "[[case]]\nnumbers = [1, 02]", "0", "leading zero"),
        (Toml, "[[case]]\noutput = { hex = 'f' }", "{ hex = 'f' }", "bytes as in"),
        (Toml, "[[case]]\nany = []", "[]", "from 1 to 256"),
        (Toml, "[[case]]\nouput = ''", "ouput", "unknown field"),
        (Toml, "[[case]]\ninput = ''", "[[case]]", "needs one of"),
        (Toml, "[[case]]\ntruthy = true\noutput = '1'", "'1'", "only one of"),
    ] {
        let error = parse(text, format).unwrap_err();
        assert_eq!(&text[error.span.clone()], place, "{text}");
        assert!(error.message.contains(message), "{text}: {error}");
    }
}

#[test]
fn the_limits_hold() {
    let list = |count| parse(&"1 -> 2\n".repeat(count), Format::List);
    assert_eq!(list(Cases::MAX_CASES).unwrap().len(), Cases::MAX_CASES);
    assert!(list(Cases::MAX_CASES + 1).unwrap_err().message.contains("100,000"));
    let error = parse(&" ".repeat(Cases::MAX_BYTES + 1), Format::List).unwrap_err();
    assert!(error.message.contains("16 MiB"));
}

/// What the manual says of each kind of case, written out plainly.
fn passes(expected: &Expected, tolerance: Tolerance, output: &str) -> bool {
    let blanks: &[char] = if tolerance.spaces { &[' '] } else { &[] };
    let lines = output.split('\n').map(|line| line.trim_end_matches(blanks));
    let trimmed = Vec::from_iter(lines).join("\n");
    let output = if matches!(expected, Expected::Numbers(_)) { output } else { &trimmed };
    let exactly = |output: &str| match expected {
        Expected::Any(texts) => texts.iter().any(|text| output.as_bytes() == text),
        Expected::Output(text) => output.as_bytes() == text,
        Expected::Starts(text) => output.as_bytes().starts_with(text),
        Expected::Truthy(truthy) => {
            output.parse::<i32>().is_ok_and(|n| n.to_string() == output && (n != 0) == *truthy)
        }
        Expected::Numbers(numbers) => {
            let numbers: Vec<_> = numbers.iter().map(i64::to_string).collect();
            [" ", "\n", "  ", " \n", "\n ", "\n\n"].iter().any(|gap| {
                let list = numbers.join(gap);
                let mut forms = vec![format!("{gap}{list}"), format!("{list}{gap}")];
                forms.extend((!list.is_empty()).then(|| format!("{gap}{list}{gap}")));
                output == list || forms.iter().any(|form| form == output)
            })
        }
    };
    let unpadded = |text: &str, test: &dyn Fn(&str) -> bool| {
        (text.trim_end_matches(blanks).len()..=text.len()).any(|end| test(&text[..end]))
    };
    unpadded(output, &|text| {
        let closed = text.strip_suffix('\n').filter(|_| tolerance.newline == Optional);
        exactly(text) || closed.is_some_and(|text| unpadded(text, &exactly))
    })
}

fn small_expectations() -> Vec<Expected> {
    let texts = ["", "0", "1", "1\n", "1\n\n", "1 0", "1\n0", "-"].map(Vec::from);
    let lists = [vec![], vec![0], vec![-1], vec![1, 0], vec![10]];
    let choices = [["1", "10"], ["1\n0", "1"], ["1 0", "1"], ["1 0", "1\n0"], ["", "-"]];
    (texts.clone().map(Expected::Output).into_iter())
        .chain(texts.map(Expected::Starts))
        .chain([true, false].map(Expected::Truthy))
        .chain(choices.map(|texts| Case::any("", texts).expected))
        .chain(lists.map(Expected::Numbers))
        .collect()
}

fn small_outputs() -> Vec<String> {
    let longer = |texts: &Vec<String>| {
        Some(
            texts
                .iter()
                .flat_map(|text| "01- \n".chars().map(move |c| format!("{text}{c}")))
                .collect(),
        )
    };
    std::iter::successors(Some(vec![String::new()]), longer).take(6).flatten().collect()
}

#[test]
fn the_matcher_and_the_conflicts_follow_the_manual() {
    let outputs = small_outputs();
    for (newline, spaces) in [(Exact, false), (Optional, false), (Exact, true), (Optional, true)] {
        let tolerance = Tolerance { newline, spaces };
        let mut passing = Vec::new();
        for expected in small_expectations() {
            let passed: Vec<_> =
                outputs.iter().map(|text| passes(&expected, tolerance, text)).collect();
            for (output, &passed) in outputs.iter().zip(&passed) {
                let mut matcher = Matcher::new(&expected, tolerance);
                let is_right_so_far = matcher.push_all(output.as_bytes());
                assert_eq!(
                    is_right_so_far && matcher.is_complete(),
                    passed,
                    "{expected} {output:?} {tolerance}"
                );
                if output.len() <= 2 {
                    let mut endings = outputs.iter().take_while(|ending| ending.len() <= 4);
                    let can_pass = endings
                        .any(|ending| passes(&expected, tolerance, &format!("{output}{ending}")));
                    assert_eq!(is_right_so_far, can_pass, "{expected} {output:?} {tolerance}");
                }
            }
            passing.push((Case::new("", expected), passed));
        }
        for (first, first_passed) in &passing {
            for (second, second_passed) in &passing {
                let can_hold = first_passed.iter().zip(second_passed).any(|(a, b)| a & b);
                let cases = Cases::new(vec![first.clone(), second.clone()], tolerance);
                assert_eq!(cases.is_ok(), can_hold, "{first}, {second} {tolerance}");
            }
        }
    }
}

#[test]
fn long_outputs_are_matched() {
    let list = Expected::Numbers(vec![1, -20, 3]);
    let truthy = Expected::Truthy(true);
    for (expected, output, passes) in [
        (&list, ", 1, -20, 3, ", true),
        (&list, "1\u{0}-20\u{0}3", false),
        (&list, "1\u{7F}-20\u{7F}3", false),
        (&list, "1é-20é3", false),
        (&list, "1\t-20\t3", true),
        (&list, "1, -20,3", false),
        (&list, "1,-20, 3", false),
        (&list, "1, -20, 3,", false),
        (&truthy, "-2147483648", true),
        (&truthy, "2147483648", false),
    ] {
        let mut matcher = Matcher::new(expected, Exact);
        assert_eq!(
            matcher.push_all(output.as_bytes()) && matcher.is_complete(),
            passes,
            "{output}"
        );
    }
}

#[test]
fn the_numbers_of_cases_are_found() {
    let cases = |text: &str| text.parse::<Cases>().unwrap();
    assert!(cases("1 -2 -> a\n\"\" -> b").inputs_are_numbers());
    assert!(!cases("1 -> a\nx -> b").inputs_are_numbers() && !cases("-> 1").inputs_are_numbers());
    assert_eq!(cases("-2147483648 -> 2147483647").number_beyond_32_bits(), None);
    let beyond = cases("1 -> 1\n2 -> 2147483648").number_beyond_32_bits();
    assert_eq!(beyond, Some((1, "2147483648".into())));
    assert_eq!(Case::numbers("", [1, 1 << 40]).number_beyond_32_bits().unwrap(), "1099511627776");
}

fn verdict(code: &str, case: Case) -> Verdict {
    let options = Options { max_steps: Some(5000), ..Options::default() };
    let cases = Cases::new(vec![case], Exact).unwrap();
    cases.trial(0, &Program::parse(code).unwrap(), options).finish()
}

#[test]
fn a_verdict_says_what_went_wrong() {
    let wrong = verdict("$%7 %1 %2", Case::output("12", "128"));
    assert!(
        matches!(wrong.outcome, Outcome::WrongByte { index: 2, step: 3, span: Some(ref span) } if *span == (4..6))
    );
    assert_eq!((&wrong.printed[..], wrong.is_cut_short), (&b"12918"[..], false));
    assert!(matches!(verdict("", Case::output("", "0")).outcome, Outcome::EndedEarly));
    assert!(matches!(verdict("%()", Case::output("", "0")).outcome, Outcome::OutOfSteps(5000)));
    assert!(matches!(verdict("%r", Case::output("", "0")).outcome, Outcome::Fault(_)));
    let unportable = verdict("«%", Case::output("", "0"));
    assert!(unportable.passed() && !unportable.is_portable());
}

#[test]
fn a_long_run_has_the_verdict_that_single_steps_give() {
    let count = "R$:(→ⓐ⊕7↔ⓑ+8↔ⓑ←ⓐ-8)6←ⓑ";
    for (end, case) in [
        ("%", Case::output("5000", "5000")),
        ("«%", Case::output("5000", "0")),
        ("%", Case::output("5000", "5001")),
        ("%", Case::output("5000", "50000")),
        ("%%", Case::starts("5000", "500")),
        ("%r", Case::output("5000", "5000")),
        ("%", Case::output("50000", "50000")),
    ] {
        let program = Program::parse(&format!("{count}{end}")).unwrap();
        let cases = Cases::new(vec![case], Exact).unwrap();
        let options = Options { max_steps: Some(100_000), ..Options::default() };
        let mut stepped = cases.trial(0, &program, options.clone());
        assert!(stepped.advance(u64::MAX));
        let verdicts = [stepped, cases.trial(0, &program, options)].map(|trial| trial.finish());
        assert_eq!(format!("{:?}", verdicts[0]), format!("{:?}", verdicts[1]), "{end}");
    }
}

#[test]
fn endless_programs_are_cut_short() {
    let started = verdict("(%1)", Case::starts("", "999"));
    assert!(started.passed() && started.is_cut_short);
    assert_eq!(started.printed, b"999");
    for code in ["(%1)", "%()", "■[1]100000"] {
        let wrong = verdict(code, Case::truthy("", true));
        assert!(matches!(wrong.outcome, Outcome::WrongByte { .. }), "{code}");
        assert!(wrong.is_cut_short && wrong.printed.len() < 300 && wrong.steps < 1100, "{code}");
    }
}

proptest! {
    #[test]
    fn cases_read_back_from_their_toml(
        input in "(a|1| |'|\"|\\\\|\n|\r|\u{0}|\u{A0}|\\[\\[case]]){0,6}",
        output in prop::collection::vec(any::<u8>(), 0..4),
    ) {
        for case in [
            Case::output(&*input, &*output),
            Case::starts(&*output, &*input),
            Case::any("", [&output[..], input.as_bytes()]),
            Case::numbers(&*input, output.iter().map(|&byte| i64::from(byte) - 99)),
        ] {
            let cases = Cases::new(vec![case], Tolerance { newline: Optional, spaces: true })?;
            let again: Cases = cases.to_toml().parse()?;
            prop_assert_eq!((&again[..], again.tolerance()), (&cases[..], cases.tolerance()));
        }
    }
}
