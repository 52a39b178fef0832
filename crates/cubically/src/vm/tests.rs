use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::testing::config;
use crate::{Cube, Size, Stepper};

fn one_of(characters: &str) -> impl Strategy<Value = char> + use<> {
    select(characters.chars().collect::<Vec<_>>())
}

fn code(most: usize) -> impl Strategy<Value = String> {
    let command = prop_oneof![
        12 => one_of("RLUDFBMESṚḷṂẹ"),
        12 => one_of("++--::*/_^=<>|⊕·«»"),
        6 => one_of("%%@$~→←↔"),
        12 => one_of("??!!{{}}(()))fff⇒\n\n"),
        2 => one_of("¶"),
        1 => one_of("&■spP↬rx[é"),
    ];
    let argument = prop_oneof![
        20 => one_of("01112345666788'"),
        4 => one_of("ⓐⓑ₀₁₁₂"),
        3 => one_of("𝟘𝟞𝟟𝟠𝟡9"),
        1 => one_of("𝕀↫⁶⁷⁸"),
    ];
    let command = (command, vec(argument, 0..3)).prop_map(|(command, arguments)| {
        std::iter::once(command).chain(arguments).collect::<String>()
    });
    vec(command, 0..most).prop_map(|commands| commands.concat())
}

/// The body of a loop that mostly only counts. The input decides its constants.
fn counting_round() -> impl Strategy<Value = String> {
    let piece = prop_oneof![
        6 => "[-+][0-57-9]?",
        6 => "[←→↔][ⓐⓑⓒ]",
        3 => "↔ⓐ[-+][178]?↔ⓐ",
        1 => ":[0-8]?|-6|:2\\*[367]|\\{|f1|R[-+][02]R'",
    ];
    vec(piece, 0..6).prop_map(|pieces| pieces.concat())
}

/// A number that counts to 0 soon, never, or only by wrapping.
fn counter() -> impl Strategy<Value = i32> {
    let high_bits = (any::<i32>(), 24..32).prop_map(|(bits, shift)| bits << shift);
    prop_oneof![4 => -40..40, 3 => high_bits, 1 => any::<i32>()]
}

#[derive(Debug, PartialEq)]
struct Outcome {
    end: Result<(), String>,
    steps: u64,
    memory: Memory,
    output: Vec<u8>,
    echo: Vec<u8>,
    unread: usize,
    stacks: [Vec<u32>; 3],
}

fn outcome(
    mut input: &[u8],
    run: impl FnOnce(&mut Io<'_>) -> (Result<(), Fault>, State),
) -> Outcome {
    let (mut output, mut echo) = (Vec::new(), Vec::new());
    let (end, state) = run(&mut Io::new(&mut input, &mut output).with_echo(&mut echo));
    Outcome {
        end: end.map_err(|fault| format!("{fault:?}")),
        stacks: [&state.loops, &state.calls, &state.functions]
            .map(|stack| stack.iter().flat_map(|frame| [frame.site, frame.target]).collect()),
        steps: state.steps,
        memory: state.memory,
        output,
        echo,
        unread: input.len(),
    }
}

fn assert_engines_agree(
    source: &str,
    input: &str,
    side: usize,
    max_steps: u64,
    slice: u64,
) -> Outcome {
    let program = Program::parse(source).unwrap();
    let mut options = Options::new(Cube::solved(Size::new(side).unwrap()));
    options.max_steps = Some(max_steps);
    let expected = outcome(input.as_bytes(), |io| {
        let mut stepper = Stepper::new(&program, options.clone());
        (stepper.run(io, u64::MAX).map(drop), stepper.state)
    });
    for (name, level) in oddball_simd::levels() {
        let found = outcome(input.as_bytes(), |io| {
            let mut vm = Vm::on_level(&program, options.clone(), level);
            loop {
                match vm.run(io, slice) {
                    Ok(Status::Paused) => {}
                    end => return (end.map(drop), vm.state),
                }
            }
        });
        assert!(found == expected, "on {name}:\n{found:?}\n{expected:?}");
    }
    let mut watcher = Stepper::with_differences(&program, options.clone());
    let _ = watcher.run(&mut Io::new(&mut input.as_bytes(), &mut Vec::new()), u64::MAX);
    let watched = outcome(input.as_bytes(), |io| {
        let mut vm = Vm::with_differences(&program, options);
        let end = std::iter::repeat_with(|| vm.run(io, slice))
            .find(|end| !matches!(end, Ok(Status::Paused)));
        assert_eq!(Vec::from_iter(vm.differences()), Vec::from_iter(watcher.differences()));
        (end.unwrap().map(drop), vm.state)
    });
    assert!(watched == expected, "watched:\n{watched:?}\n{expected:?}");
    expected
}

proptest! {
    #![proptest_config(config(3000))]

    #[test]
    fn the_vm_equals_the_stepper(
        source in code(30),
        functions in vec(code(4), 0..3),
        looped in any::<bool>(),
        lines in vec(prop_oneof![code(4), "-?[0-9]{1,3}"], 0..6),
        side in select(&[2, 3, 3, 3, 4, 5][..]),
        max_steps in 0..1000u64,
        slice in 1..500u64,
    ) {
        let functions: String = functions.iter().map(|body| format!("⇒{body}\n")).collect();
        let source = if looped { format!("{functions}(f1{source})") } else { functions + &source };
        assert_engines_agree(&source, &lines.join("\n"), side, max_steps, slice);
    }

    #[test]
    fn counting_loops_end_wrap_and_run_out_of_steps_as_on_the_stepper(
        function in counting_round(),
        round in counting_round(),
        brackets in ("\\((|||6|8|67|0)", "\\)(|6|6|6|6|7|06|68)"),
        outer in select(&[("", ""), ("U", ""), ("U(", "←ⓓ-8→ⓓ)6")][..]),
        numbers in vec(counter(), 5),
        max_steps in 0..3000u64,
        slice in prop_oneof![1..500u64, Just(u64::MAX)],
    ) {
        let ((open, close), (enter, leave)) = (brackets, outer);
        let function = function.replace("f1", "");
        let source =
            format!("⇒{function}\n:1→ⓓ$:→ⓐ$:→ⓑ$:→ⓒ$:${enter}{open}{round}{close}{leave}%");
        let input = String::from_iter(numbers.iter().map(|number| format!("{number} ")));
        assert_engines_agree(&source, &input, 3, max_steps, slice);
    }

    #[test]
    fn nested_loops_of_arithmetic_and_turns_equal_the_stepper(
        pieces in vec("([-+*:_=<>·][0-8]?|[←→↔][ⓐⓑ]|[RUM]|[?!]6?|%){0,6}", 5),
        brackets in ("\\([68]?", "\\)[68]?|\\)6\\)6"),
        max_steps in 0..1000u64,
    ) {
        let ([a, b, c, d, e], (open, close)) = (&pieces[..], brackets) else { unreachable!() };
        // The function closes whichever loop its caller has open.
        let source = format!("⇒{e})6\n({a}{open}{b}{close}{c}(f1{d}(f1)");
        assert_engines_agree(&source, "", 3, max_steps, u64::MAX);
    }

    #[test]
    fn differences_that_depend_on_values_are_met_at_the_same_place(
        source in "([?!][67]?\\{?|\\}|[/_»«+%][67𝟞𝟟]?|[←→↔]ⓐ|[$~]:?|[RF]₂𝟞|[-+][18]|f1){1,10}",
        numbers in vec(select(&[i32::MIN, i32::MIN, -1, -1, -1, 0, 1, 4, 6, 7, 9, 33][..]), 12),
        max_steps in 0..300u64,
    ) {
        let input = String::from_iter(numbers.iter().map(|number| format!("{number} ")));
        assert_engines_agree(&format!("⇒/\n$:→ⓐ($:${source}}})"), &input, 3, max_steps, u64::MAX);
    }

    #[test]
    fn a_jumbled_face_is_met_at_the_same_place(
        parts in vec("([RLU][2'𝟞]?|[RU]₁[2'𝟞]?|R₁U₂U₂'R₁'|MRM'|M2UUM2|Ṛ1|[?!]|-8){0,4}", 3),
        side in 4..7usize,
        max_steps in 0..300u64,
    ) {
        let [a, b, c] = &parts[..] else { unreachable!() };
        assert_engines_agree(&format!("{a}({b})6({c}{b})"), "", side, max_steps, u64::MAX);
    }

    #[test]
    fn short_skips_guard_their_arithmetic(
        source in "([?!][0678]{0,2}(\\{([-+*:/<⊕][0-8𝟞]?|[←→↔][ⓐⓑ]){0,4}\\})?|[-+*:·][1-8]|[←→↔][ⓐⓑ]|R|U'){1,12}",
        max_steps in 0..1000u64,
    ) {
        assert_engines_agree(&format!("({source})"), "", 3, max_steps, u64::MAX);
    }
}

#[test]
fn a_counting_loop_costs_little_work_however_long_it_is() {
    let run = |source: &str, max_steps| {
        let options = Options { max_steps, ..Options::default() };
        let (mut vm, mut output) = (Vm::new(&Program::parse(source).unwrap(), options), Vec::new());
        let end = vm.advance(&mut Io::new(&mut &b"3"[..], &mut output), 10_000);
        (end.map_err(|fault| fault.to_string()), vm.steps(), String::from_utf8(output).unwrap())
    };
    // Counting up from 9 in threes misses 0 twice, and meets it at 3 × 2^32.
    let rounds = (1 << 32) - 3;
    assert_eq!(run("$:1(↔ⓐ-7↔ⓐ+7)6←ⓐ%", None), (Ok(Status::Finished), 5 + 5 * rounds, "9".into()));
    let (end, steps, _) = run("R(R+0R'+1)", Some(1 << 60));
    assert!(end.unwrap_err().contains("limit") && steps == 1 << 60);
    let (end, steps, _) = run("(+1)", None);
    assert!(end == Ok(Status::Paused) && steps < 10_000);
}

#[test]
fn bytes_read_ahead_are_still_there_for_every_other_reader() {
    let input = "a12 b%1\ncd34 ".repeat(100);
    assert_engines_agree("(~@7~0$%7~~@7¶~2@7:𝕀~>&6)", &input, 3, 5000, 50);
    assert_eq!(assert_engines_agree("(~>&6@7)", &input, 3, u64::MAX, 999).output, input.as_bytes());
}

#[test]
fn a_splice_changes_skips_that_were_already_compiled() {
    // The first time round the `¶` is skipped; the second time it runs; the third, its code is.
    let ending = assert_engines_agree("(?¶=0)", "%1%2\n", 3, 14, 100);
    assert_eq!(ending.output, b"91818");
    let ending = assert_engines_agree("(?{¶%3}=0)", "%1}%2\n", 3, 20, 100);
    assert_eq!(ending.output, b"918271827");
}

#[test]
fn solving_splices_in_both_engines() {
    let ending = assert_engines_agree("(↬%8▦%8=0)6", "", 3, 1000, 7);
    assert_eq!(ending.output, b"1011");
}

#[test]
fn frames_outlive_a_cache_that_overflows() {
    let ending = assert_engines_agree("⇒[?1+1]70000\n:2→ⓐ(f1←ⓐ-1→ⓐ%)6", "", 3, u64::MAX, 1 << 20);
    assert_eq!(ending.output, b"90");
}

#[test]
fn both_engines_stop_at_a_million_frames() {
    for (source, message) in [
        ("⇒f1\nf1", "Calls"),
        ("⇒+1\n⇒f1f2\nf2", "Calls"),
        ("[(]1000001", "Loops"),
        ("(⇒\n)", "Functions"),
    ] {
        let ending = assert_engines_agree(source, "", 3, u64::MAX, 1 << 20);
        assert!(ending.end.unwrap_err().contains(message));
        assert_eq!(ending.stacks.iter().map(Vec::len).max(), Some(2_000_000));
    }
}

#[test]
fn a_loop_of_plain_sums_ends_or_pauses_at_the_right_step() {
    for (max_steps, slice) in [(1000, 7), (1000, 1000), (50, 9), (51, 100)] {
        let ending = assert_engines_agree("R:5→ⓐ(←ⓑ+3→ⓑ←ⓐ-8→ⓐ)6←ⓑ%", "", 3, max_steps, slice);
        assert_eq!(ending.output, if max_steps == 1000 { &b"1134"[..] } else { b"" });
    }
}

#[test]
fn the_c_interpreters_limits_are_met_at_the_same_place() {
    for depth in 997..1002 {
        for source in ["⇒+0\n⇒-8?6{f1f2}\nR$:f2%", "R$:⇒(-8?6{f1})0\nf1", "⇒(\nR$:[f1]998(-8)6"]
        {
            assert_engines_agree(source, &depth.to_string(), 3, 20_000, u64::MAX);
        }
    }
    // The skip has been taken outside a call before it is taken inside one.
    assert_engines_agree("R▦⇒(?0\n)0\nf1f1", "", 3, 100, 100);
    assert_engines_agree("R▦⇒+1)\n(?0\n!0f1)", "", 3, 100, 100);
}

#[test]
fn a_watched_loop_is_compiled_unless_it_must_meet_something_new() {
    for (source, side) in [
        ("(+1/7_7)", 3),
        ("(:1?6%12)", 3),
        ("(?6%12+9Ṛ«)", 3),
        ("(:8»6+𝟞)", 3),
        ("(RUF)", 5),
        ("(M2RM2U)", 5),
        ("(RU₁F₂2)", 5),
    ] {
        let options = Options::new(Cube::solved(Size::new(side).unwrap()));
        let mut vm = Vm::with_differences(&Program::parse(source).unwrap(), options);
        let _ = vm.run(&mut Io::new(&mut &[][..], &mut Vec::new()), 100).unwrap();
        let _ = vm.run(&mut Io::new(&mut &[][..], &mut Vec::new()), 10_000).unwrap();
        vm.cache = Cache::new(vm.met.as_ref());
        for command in Program::parse(source).unwrap().commands() {
            vm.state.next = command.address;
            assert!(vm.next_block().is_some(), "{source} at {}", command.address);
        }
    }
}
