//! The golfer, through its public interface. Every answer is run on the plain engine, which also
//! says whether the C interpreter would run it differently.

use oddball_cubically::{Cube, Io, Memory, Program, Size, Status, Stepper, codepage};
use oddball_cubically_golf::{Answer, Goal, GolfError, Golfer, Options, Wanted};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn width(width: usize) -> Options {
    Options { width, ..Options::default() }
}

/// The same goal after some code, on a cube of this side.
fn after(code: &str, side: usize, goal: Goal) -> Goal {
    Goal { size: Size::new(side).unwrap(), after: code.into(), ..goal }
}

/// What `code` prints and leaves, and the numbers of the differences that it meets.
fn run(code: &str, size: Size) -> (Vec<u8>, Memory, usize) {
    let start = oddball_cubically::Options::new(Cube::solved(size));
    let (mut stepper, mut printed) =
        (Stepper::with_differences(&Program::parse(code).unwrap(), start), Vec::new());
    let status = stepper.run(&mut Io::new(&mut std::io::empty(), &mut printed), u64::MAX);
    assert_eq!(status.unwrap(), Status::Finished);
    (printed, stepper.memory().clone(), stepper.differences().count())
}

/// The last answer, once it has been checked.
#[track_caller]
fn golf(goal: Goal, options: &Options) -> Answer {
    let mut golfer = Golfer::new(goal.clone(), options).unwrap();
    golfer.advance(u64::MAX);
    assert!(golfer.is_finished());
    let answer = golfer.best().unwrap();
    assert_eq!(answer.length, codepage::score(&answer.code));
    let (printed, memory, differences) =
        run(&format!("{}{}", goal.after, answer.file()), goal.size);
    let (mut expected, ..) = run(&goal.after, goal.size);
    assert_eq!(differences, 0, "{}", answer.code);
    expected.extend(goal.cases.iter().flat_map(|cases| &cases[0].expected.texts()[0]));
    assert!(goal.state.is_met_by(&memory), "{}", answer.code);
    assert_eq!(printed, expected, "{}", answer.code);
    answer
}

#[track_caller]
fn assert_within(text: impl AsRef<[u8]>, width: usize, most: usize) {
    let Answer { code, length, .. } = golf(Goal::text(text.as_ref()), &self::width(width));
    assert!(length <= most, "{length} bytes, not {most}: {code}");
}

fn state(wanted: &str, side: usize, code: &str) -> Answer {
    golf(after(code, side, Goal::state(Wanted::parse(wanted).unwrap())), &width(1 << 15))
}

fn error(goal: Goal, options: &Options) -> String {
    Golfer::new(goal, options).expect_err("it is refused").to_string()
}

/// Noise, runs, progressions and counts, some of which recur.
fn texts() -> impl Strategy<Value = Vec<u8>> {
    let piece = prop_oneof![
        prop::collection::vec(any::<u8>(), 1..6),
        "[a-e ]{1,30}".prop_map(String::into_bytes),
        "[-0-9 .\n]{1,10}".prop_map(String::into_bytes),
        (any::<u8>(), 2..130usize).prop_map(|(byte, count)| vec![byte; count]),
        ("[a-z\n ]{2,9}", 2..7usize).prop_map(|(line, count)| line.repeat(count).into_bytes()),
        (any::<u8>(), any::<u8>(), "[ ,a]?", 1..7usize, 3..12u8).prop_map(
            |(first, step, gap, each, count)| {
                let round = |round: u8| {
                    [
                        vec![first.wrapping_add(step.wrapping_mul(round)); each],
                        gap.clone().into_bytes(),
                    ]
                };
                (0..count).flat_map(round).flatten().collect()
            }
        ),
        (-20..300i32, -4..12i32, "[ \nx:]{0,3}", 3..25i32).prop_map(|(first, step, gap, count)| {
            (0..count)
                .map(|round| (first + step * round).to_string())
                .collect::<Vec<_>>()
                .join(&gap)
                .into_bytes()
        }),
    ];
    (prop::collection::vec(piece, 1..4), prop::collection::vec(0..4usize, 1..7)).prop_map(
        |(pieces, order)| {
            order.iter().flat_map(|index| pieces[index % pieces.len()].clone()).collect()
        },
    )
}

proptest! {
    #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_is_printed_from_any_start(
        text in texts(),
        side in prop::sample::select(vec![2, 3, 3, 3, 3, 4, 5, 16]),
        code in prop::sample::select(vec!["", "", "", "RU+5*@", "M+3", "sR", "⇒@4\n+2→ⓐf1", "[-]12", "+1(+7)6"]),
    ) {
        golf(after(code, side, Goal::text(text)), &width(8));
    }
}

#[test]
fn a_plan_may_lag_far_behind_the_best() {
    // One repeat prints a third of this, and a plan with variables cannot use it.
    let third = String::from_iter((' '..='y').flat_map(|first| [first, 'q', 'q']));
    assert_within(third.repeat(3), 16, 70);
}

#[test]
fn structure_is_found() {
    let numbers =
        |range: std::ops::Range<i32>| range.map(|number| number.to_string()).collect::<Vec<_>>();
    assert_within("", 1, 0);
    assert_within("a".repeat(5000), 64, 13);
    assert_within(numbers(1..101).join("\n"), 256, 14);
    assert_within(String::from_iter(('a'..='j').flat_map(|letter| [letter; 7])), 256, 15);
    assert_within(
        String::from_iter(numbers(1..51).iter().map(|number| format!("Line {number}\n"))),
        64,
        45,
    );
    assert_within(["All work and no play."; 10].join("\n"), 64, 90);
    let rotation = |by| String::from_iter(('A'..='Z').cycle().skip(by).take(26));
    assert_within(Vec::from_iter((0..26).map(rotation)).join("\n"), 1024, 24);
}

/// The body of such a repeat would be too long for the C interpreter, so it has to be a function.
#[test]
fn a_long_line_recurs_within_the_c_interpreters_limits() {
    let line: Vec<_> =
        (0..350u32).map(|index| (index.wrapping_mul(index * index + 7) >> 3) as u8).collect();
    assert_within(line.repeat(5), 4, 1500);
    assert_within(format!("{}\n", "#".repeat(2000)).repeat(6), 16, 30);
}

#[test]
fn how_the_work_is_divided_makes_no_difference() {
    let answers = [1, 70_000, u64::MAX].map(|budget| {
        let goal = Goal::text(b"to be or not to be, 1 2 3 4 5 6, to be".to_vec());
        let mut golfer = Golfer::new(goal, &width(64)).unwrap();
        let first = golfer.best_length().unwrap();
        while !golfer.is_finished() {
            golfer.advance(budget);
        }
        assert!(golfer.best_length().unwrap() < first);
        (golfer.best(), golfer.states())
    });
    assert!(answers[0] == answers[1] && answers[1] == answers[2]);
}

#[test]
fn short_states_are_proved() {
    let cases = [
        ("0=1", 3, "", 4),
        ("6=100", 3, "", 4),
        ("6=0,8=0", 3, "", 0),
        ("7=0,6=1", 3, "", 2),
        ("6=16", 2, "", 2),
        ("6=46", 3, "+5", 1),
        ("8=0", 3, "RUFLD", 1),
        ("0=24", 4, "", 4),
        ("*=27,*=0", 3, "", 0),
        ("*=2", 3, "", 4),
        ("a=9,b=9,z=0", 3, "", 5),
        ("ⓐ=45,6=0", 3, "+5", 2),
        ("a=45", 3, "+5→ⓐ", 0),
    ];
    for (wanted, side, after, most) in cases {
        let Answer { code, length, proof, .. } = state(wanted, side, after);
        assert!(length <= most && proof.is_some(), "{wanted}: {code}");
    }
}

/// The twin of the proof: no string of up to three of its characters leaves a value sooner.
#[test]
fn a_proof_agrees_with_trying_every_string() {
    let alphabet: Vec<_> = "RLUDFBMES+-*/_^:=<>|⊕·«»012345678".chars().collect();
    let (mut shortest, mut strings) = (std::collections::BTreeMap::new(), vec![String::new()]);
    for length in 0..4 {
        for code in
            strings.iter().filter(|code| !code.starts_with(|first: char| first.is_ascii_digit()))
        {
            if let (_, memory, 0) = run(code, Size::THREE) {
                shortest.entry(memory.notepad).or_insert(length);
            }
        }
        strings = strings
            .iter()
            .filter(|_| length < 3)
            .flat_map(|code| alphabet.iter().map(move |last| format!("{code}{last}")))
            .collect();
    }
    for value in -50..100 {
        let Answer { length, proof, .. } = state(&format!("6={value}"), 3, "");
        assert!(proof.is_some());
        assert_eq!(length.min(4), shortest.get(&value).copied().unwrap_or(4), "{value}");
    }
}

#[test]
fn far_states_are_reached() {
    for (wanted, most) in [
        ("6=123456789", 16),
        ("6=-2147483647", 16),
        ("6=-987654321,0=1,5=40", 28),
        ("0=20,1=21,2=22,3=23,4=24,5=25", 20),
        ("*=3,*=10,*=32", 12),
        ("a=97,*=2", 12),
    ] {
        let Answer { code, length, .. } = state(wanted, 3, "");
        assert!(length <= most, "{wanted}: {code}");
    }
}

#[test]
fn variables_are_stored_one_value_at_a_time() {
    let wanted = Wanted::parse("a=97,b=98,c=-100000,d=97,*=2,6=98,7=0").unwrap();
    let Answer { code, length, .. } = golf(Goal::state(wanted), &width(63));
    assert!(length <= 40, "{code}");
}

#[test]
fn what_is_wanted_is_held_against_memory() {
    let (_, memory, _) = run("R+5→ⓑ", Size::THREE);
    for (wanted, is_met) in [
        ("0=6,6=42,b=42,a=0,*=42,*=6,8=1", true),
        ("0=7", false),
        ("*=42,*=1", false),
        ("a=42", false),
    ] {
        assert_eq!(Wanted::parse(wanted).unwrap().is_met_by(&memory), is_met, "{wanted}");
    }
}

#[test]
fn a_text_and_a_state_are_golfed_together() {
    for (text, wanted, before, most) in [
        ("H", "6=72,a=72", "", 6),
        ("Hello", "*=2,a=97,6=5", "", 30),
        ("0123456789", "8=0,7=0,6=10", "RU", 12),
        ("", "0=1", "", 6),
        (&"Fizz, Buzz! ".repeat(20), "a=1,b=2,0=0", "", 60),
        (&String::from_iter((1..=50).map(|n| format!("{}\n", n * n))), "z=1", "", 22),
        // The text's own program ends with `&`.
        (&["a".repeat(700), "#".repeat(900), "xy".repeat(800)].concat(), "6=5", "", 45),
    ] {
        let goal = Goal { state: Wanted::parse(wanted).unwrap(), ..Goal::text(text) };
        let Answer { code, length, .. } = golf(after(before, 3, goal), &width(1 << 9));
        assert!(length <= most, "{wanted}: {code}");
    }
}

#[test]
fn impossible_states_say_why() {
    let cases = [
        ("0=46", "from 0 to 45, not 46"),
        ("3=-1", "from 0 to 45, not -1"),
        ("0=0,1=8", "faces 0, 1 together hold from 9 to 81, not 8"),
        ("0=22,1=22,2=22,3=22,4=22,5=22", "add up to 135, not 132"),
        ("*=46", "from 0 to 45, not 46"),
        ("0=3,*=5", "faces 0, * together hold from 9 to 81, not 8"),
        ("*=20,*=21,*=22,*=23,*=24,*=25,*=26", "need 7 faces"),
        ("8=0,*=10", "no face holds 10"),
        ("7=5", "-1 or 0"),
        ("8=2", "0 or 1"),
        ("8=0,1=10", "face 1 holds 9, not 10"),
    ];
    for (wanted, message) in cases {
        let error = error(Goal::state(Wanted::parse(wanted).unwrap()), &Options::default());
        assert!(error.contains(message), "{error}");
    }
    for (text, span) in [
        ("", 0..0),
        ("6=1,", 4..4),
        ("9=1", 0..1),
        ("6=1,0=x", 6..7),
        ("6=2147483648", 2..12),
        ("6=1,6=2", 4..7),
        ("a=1,a=2", 4..7),
        ("A=1", 0..1),
        ("ab=1", 0..2),
        ("*=", 2..2),
    ] {
        assert_eq!(Wanted::parse(text).unwrap_err().span, span, "{text}");
    }
}

#[test]
fn code_that_cannot_be_followed_is_refused() {
    let cases = [
        ("R]", "cannot be read"),
        ("r", "faults"),
        ("()", "does not end"),
        ("(R", "outside any call or loop"),
        ("&", "keep the answer from running"),
        ("?", "keep the answer from running"),
        ("ಠ", "keep the answer from running"),
        ("⇒R", "keep the answer from running"),
        ("4", "keep the answer from running"),
        ("$:", "reads input"),
        ("+𝕀", "reads input"),
        ("+1«", "difference 6"),
    ];
    for (code, message) in cases {
        let error = error(after(code, 3, Goal::text("a")), &width(1));
        assert!(error.contains(message), "{code}: {error}");
    }
    let long = Goal::text(vec![0; Goal::MAX_TEXT_BYTES + 1]);
    assert!(matches!(Golfer::new(long, &Options::default()), Err(GolfError::TextTooLong(_))));
    assert!(matches!(Golfer::new(Goal::text(Vec::new()), &width(0)), Err(GolfError::Width(0))));
}
