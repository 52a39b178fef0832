use oddball_cubically::language::{Letter, Operation};
use oddball_cubically::{
    Cube, Io, Location, Memory, Options, Program, Size, Status, Stepper, codepage,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::testing::config;

/// The calls that a run of the evaluator may make, and the steps that the stepper gets beyond that.
const LIMIT: u64 = 400;

fn one_of(characters: &str) -> impl Strategy<Value = char> + use<> {
    select(characters.chars().collect::<Vec<_>>())
}

fn commands(most: usize) -> impl Strategy<Value = String> {
    let command = prop_oneof![
        6 => one_of("RLUDFBMESṚḷ"),
        12 => one_of("++--::*/_^=<>|⊕·«»"),
        10 => one_of("%%@$$~~→←↔"),
        8 => one_of("??!!{}}(()&ff⇒\n\nx"),
    ];
    let argument = prop_oneof![
        30 => one_of("011123456666777788'"),
        4 => one_of("ⓐⓐⓑ₀₁₂"),
        4 => one_of("𝟘𝟞𝟟𝟠𝕀𝕀"),
        1 => one_of("↫⁰⁶⁷⁸9𝟡"),
    ];
    let count = select(vec![0, 0, 0, 0, 1, 1, 1, 2, 3]);
    let command = (command, vec(argument, 3), count).prop_map(|(command, arguments, count)| {
        std::iter::once(command).chain(arguments).take(1 + count).collect::<String>()
    });
    vec(command, 0..most).prop_map(|commands| commands.concat())
}

fn code() -> impl Strategy<Value = String> {
    let brackets = select(vec![
        ("", ""),
        ("(", ")"),
        ("(", ")6"),
        ("(7", ")"),
        ("(68", ")7"),
        (":1(↔ⓐ", "↔ⓐ+7)6"),
        ("(", ")𝕀"),
        ("?{", "}"),
        ("!7{", "}"),
        ("[", "]3"),
        ("[1", "]2"),
        ("⇒", "\nf1"),
        ("7", ""),
    ]);
    let part =
        (brackets, commands(5)).prop_map(|((open, close), body)| [open, &body, close].concat());
    vec(part, 0..4).prop_map(|parts| parts.concat())
}

fn input() -> impl Strategy<Value = String> {
    let word =
        select(vec!["0 ", "1 ", "3 ", "6\n", "-1 ", "97 ", "+", "-", "a", "99999999999999999999"]);
    vec(word, 0..5).prop_map(|words| words.concat())
}

fn memory() -> impl Strategy<Value = Memory> {
    let side = select(vec![2, 3, 3, 3, 4, 5]);
    let notepad = select(vec![0, 0, 1, 5, -1, i32::MIN]);
    (side, notepad, -1..2, vec(select(&Letter::ALL[..6]), 0..2)).prop_map(
        |(side, notepad, input, letters)| {
            let mut cube = Cube::solved(Size::new(side).unwrap());
            letters.into_iter().for_each(|letter| cube.turn(letter.turn(cube.size(), 0, 1)));
            Memory { notepad, input, ..Memory::new(cube) }
        },
    )
}

fn tokens(code: &str) -> Vec<u8> {
    codepage::encode(code).unwrap()
}

fn evaluate(code: &str, machine: &mut Machine, input: &str) -> (End, Vec<u8>) {
    let mut evaluator = Evaluator::new();
    let mut output = Vec::new();
    let loaded = evaluator.load(&tokens(code));
    let end = loaded.map(|()| evaluator.run(machine, input.as_bytes(), &mut output, LIMIT));
    (end.unwrap_or_else(|end| end), output)
}

fn end_of(code: &str, input: &str) -> End {
    evaluate(code, &mut Machine::new(&Memory::default()), input).0
}

proptest! {
    #![proptest_config(config(6000))]

    #[test]
    fn it_does_what_the_stepper_does(code in code(), input in input(), memory in memory()) {
        let Ok(program) = Program::parse(&code) else { return Ok(()) };
        let options = Options { memory: memory.clone(), ..Options::default() };
        let mut stepper = Stepper::with_differences(&program, options);
        let mut unread = input.as_bytes();
        let mut expected = Vec::new();
        let status = stepper.run(&mut Io::new(&mut unread, &mut expected), 2 * LIMIT).unwrap();
        let differs = stepper.differences().next().is_some();

        for (_, level) in oddball_simd::levels() {
            let mut machine = Machine::on_level(&memory, level);
            let (end, output) = evaluate(&code, &mut machine, &input);
            match end {
                End::Finished | End::Stopped => {
                    prop_assert!(status == Status::Finished && !differs);
                    prop_assert_eq!(&output, &expected);
                    prop_assert_eq!(&machine.memory(), stepper.memory());
                    let locations = Location::ALL.map(|location| machine.location(location));
                    prop_assert_eq!(locations, stepper.memory().locations());
                    prop_assert_eq!(machine.read, input.len() - unread.len());
                }
                End::Endless => prop_assert!(status == Status::Paused && output == expected),
                End::OutOfWork => {
                    prop_assert!(stepper.steps() > LIMIT / 4 && expected.starts_with(&output));
                }
                End::Difference => prop_assert!(differs),
                // A count that takes in the digits after it can make the code too long.
                End::Unsupported => prop_assert!(program.tokens().len() > 1 << 20),
                End::Rejected | End::Starved => prop_assert!(false, "nothing rejects"),
            }
        }
    }
}

/// Takes everything, and notes the functions that are called.
#[derive(Default)]
struct Recorder {
    output: Vec<u8>,
    calls: Vec<Option<u8>>,
    functions: Vec<u32>,
}

impl Sink for Recorder {
    fn byte(&mut self, byte: u8) -> bool {
        self.output.byte(byte)
    }
}

impl Observer<AnyCube> for Recorder {
    fn call(&mut self, _: &mut Machine, operation: Operation) -> bool {
        self.calls.push((!operation.is_default).then_some(operation.n as u8));
        true
    }

    fn function(&mut self, _: &mut Machine, number: u32) -> bool {
        self.functions.push(number);
        true
    }
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn code_in_pieces_does_what_it_does_whole(
        code in "[RUM+*:»«%@→←↔_-][RUM+*:»«%@→←↔_01678ⓐ-]{0,12}",
        piece in 1..5usize,
        memory in memory(),
    ) {
        let mut machine = Machine::new(&memory);
        let mut feed = Feed::new(machine.clone());
        let mut recorder = Recorder::default();
        let pushed = tokens(&code).chunks(piece).try_for_each(|piece| feed.push(piece, &mut recorder));
        let end = pushed.and_then(|()| feed.finish(&mut recorder)).err().unwrap_or(End::Finished);
        prop_assert_eq!((end, recorder.output), evaluate(&code, &mut machine, ""));
        prop_assert_eq!(feed.machine.memory(), machine.memory());
    }
}

#[test]
fn an_observer_sees_calls_and_functions() {
    let cube = Cube::default();
    let any = AnyCube::new(&cube, oddball_simd::level());
    let mut feed = Feed::new(Machine::with_cube(any, Readings::of(&cube), 1, -1));
    let mut recorder = Recorder::default();
    feed.resume(b'+', 1);
    feed.push(b"1f1", &mut recorder).unwrap();
    feed.push(b"2%", &mut recorder).unwrap();
    feed.finish(&mut recorder).unwrap();
    assert_eq!(recorder.calls, [Some(1), None]);
    assert_eq!(recorder.functions, [12]);
    assert_eq!(recorder.output, b"10");
    assert_eq!(feed.push(b"(", &mut recorder), Err(End::Unsupported));
}

#[test]
fn idle_loops_are_noticed_and_busy_ones_run_out() {
    for idle in ["(-)", "(R+1)7", "(~)7", ":1(|1)6", "(:0&6)"] {
        assert_eq!(end_of(idle, ""), End::Endless, "{idle}");
    }
    for busy in ["(-)6", "(%)"] {
        assert_eq!(end_of(busy, ""), End::OutOfWork, "{busy}");
    }
}

#[test]
fn a_counting_loop_costs_little_and_keeps_to_the_limit_exactly() {
    let mut evaluator = Evaluator::new();
    evaluator.load(&tokens("R$:(↔ⓐ↔ⓑ+0↔ⓐ-8)6←ⓐ%←ⓑ%")).unwrap();
    let mut run = |limit| {
        let (mut machine, mut output) = (Machine::new(&Memory::default()), Vec::new());
        let end = evaluator.run(&mut machine, b"1000000", &mut output, limit);
        (end, String::from_utf8(output).unwrap())
    };
    // The last jump backwards comes after four calls and 999,999 rounds of six.
    assert_eq!(run(5_999_999), (End::Finished, "30000003000000".into()));
    assert_eq!(run(5_999_998).0, End::OutOfWork);
    assert!(evaluator.take_work() < 200);
    assert_eq!(end_of(":1(+2)6", ""), End::Endless);
}

#[test]
fn what_the_c_interpreter_would_get_wrong_is_refused() {
    let long_repeat = format!("[{}]2", "⊕".repeat(334));
    for code in ["«", "%9", ")", "?", "?0(", "[%]0", "%𝕀", "%[1]101", "[(]1000", &long_repeat] {
        assert_eq!(end_of(code, "a"), End::Difference, "{code}");
    }
    for code in ["■", "▦", "ಠಠ", "[", "[%]99999999"] {
        assert_eq!(end_of(code, ""), End::Unsupported, "{code}");
    }
}

#[test]
fn a_sink_ends_the_run_and_work_is_counted() {
    struct Refuser;
    impl Sink for Refuser {
        fn byte(&mut self, _: u8) -> bool {
            false
        }
    }
    let mut evaluator = Evaluator::new();
    let mut machine = Machine::new(&Memory::default());
    evaluator.load(b"+1%+1").unwrap();
    let end = evaluator.run(&mut machine, b"", &mut Refuser, LIMIT);
    assert_eq!((end, end.is_complete()), (End::Rejected, false));
    assert_eq!(machine.notepad(), 9);
    assert_eq!(evaluator.take_work(), 5 + 2);
}

#[test]
fn repeats_are_written_out_up_to_a_limit() {
    let mut flat = Vec::new();
    assert_eq!(write_out(b"R[1[%]2]2@", 8, &mut flat), Ok(()));
    assert_eq!(flat, b"R1%%1%%@");
    assert_eq!(write_out(b"R[1[%]2]2@", 7, &mut flat), Err(End::Unsupported));
}

#[test]
fn a_cube_that_no_turns_can_solve_stays_unsolved() {
    let cube = Cube::from_stickers(Size::THREE, vec![0; 54]);
    let mut any = AnyCube::new(&cube, oddball_simd::level());
    assert_eq!(any.turn(Letter::ALL[0], 0, 1), Ok(Readings { sums: [0; 6], unsolved: true }));
    assert!(!any.to_cube().is_solved());
}
