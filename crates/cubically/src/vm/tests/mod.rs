mod programs;

use programs::Run;
use proptest::prelude::*;

use super::*;
use crate::testing::config;
use crate::{Cube, Size, Stepper};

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

fn check(Run { source, input, side, max_steps, slice }: Run) {
    assert_engines_agree(&source, &input, side, max_steps, slice);
}

proptest! {
    #![proptest_config(config(3000))]

    #[test]
    fn the_vm_equals_the_stepper(run in programs::any_commands()) {
        check(run);
    }

    #[test]
    fn counting_loops_end_wrap_and_run_out_of_steps_as_on_the_stepper(run in programs::counting_loops()) {
        check(run);
    }

    #[test]
    fn nested_loops_of_arithmetic_and_turns_equal_the_stepper(run in programs::nested_loops()) {
        check(run);
    }

    #[test]
    fn differences_that_depend_on_values_are_met_at_the_same_place(run in programs::differences_by_value()) {
        check(run);
    }

    #[test]
    fn a_jumbled_face_is_met_at_the_same_place(run in programs::jumbled_faces()) {
        check(run);
    }

    #[test]
    fn short_skips_guard_their_arithmetic(run in programs::short_skips()) {
        check(run);
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn structured_programs_equal_the_stepper(run in programs::structured()) {
        check(run);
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
            assert!(vm.next_trace().is_some(), "{source} at {}", command.address);
        }
    }
}
