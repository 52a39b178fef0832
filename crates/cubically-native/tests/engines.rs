//! Holds machine code equal to the stepper, with every loop compiled before its first round.
#![cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]

#[path = "../../cubically/src/vm/tests/programs.rs"]
mod programs;

use std::cell::Cell;
use std::io::{self, Write};
use std::sync::Arc;

use oddball_cubically::backend::{Code, Context, CubeForm, Jit, Op, Perform, Predict, Region};
use oddball_cubically::{Cube, FaultKind, Io, Options, Program, Size, Status, Stepper, Vm};
use programs::Run;
use proptest::prelude::*;

/// What the back end has done on this thread, so that no test passes on the VM alone.
#[derive(Clone, Copy, Default)]
struct Counts {
    compiled: u32,
    with_known_cube: u32,
    entered: u32,
}

thread_local!(static COUNTS: Cell<Counts> = Cell::default());

struct Counted(Box<dyn Code>);

impl Code for Counted {
    fn run(&self, context: &mut Context, perform: &mut Perform<'_>) -> u32 {
        COUNTS.set(Counts { entered: COUNTS.get().entered + 1, ..COUNTS.get() });
        self.0.run(context, perform)
    }
}

/// It has guards compiled in each of the three ways by turns, since no prediction may matter.
fn compile(region: &Region, _: &Predict<'_>) -> Option<Box<dyn Code>> {
    let mut counts = COUNTS.get();
    counts.compiled += 1;
    counts.with_known_cube += u32::from(matches!(region.cube, CubeForm::Known { .. }));
    COUNTS.set(counts);
    let predict = |site| [None, Some(false), Some(true)][site as usize % 3];
    let code = oddball_cubically_native::compile(region, &predict);
    Some(Box::new(Counted(code.expect("it compiles"))))
}

fn assert_engines_agree(run: &Run) -> Counts {
    agree_with(run, &Arc::new(Jit::eager(compile)))
}

fn agree_with(run: &Run, jit: &Arc<Jit>) -> Counts {
    let program = Program::parse(&run.source).unwrap();
    let mut options = Options::new(Cube::solved(Size::new(run.side).unwrap()));
    options.max_steps = Some(run.max_steps);

    let (mut rest, mut output, mut echo) = (run.input.as_bytes(), Vec::new(), Vec::new());
    let mut stepper = Stepper::with_differences(&program, options.clone());
    let end = stepper.run(&mut Io::new(&mut rest, &mut output).with_echo(&mut echo), u64::MAX);
    let expected = (format!("{end:?}"), stepper.steps(), stepper.memory(), rest, output, echo);

    COUNTS.take();
    for is_watched in [false, true] {
        let new = if is_watched { Vm::with_differences } else { Vm::new };
        let mut vm = new(&program, options.clone()).with_jit(Arc::clone(jit));
        let (mut rest, mut output, mut echo) = (run.input.as_bytes(), Vec::new(), Vec::new());
        let mut end = Ok(Status::Paused);
        while matches!(end, Ok(Status::Paused)) {
            end = vm.run(&mut Io::new(&mut rest, &mut output).with_echo(&mut echo), run.slice);
        }
        assert_eq!((format!("{end:?}"), vm.steps(), vm.memory(), rest, output, echo), expected);
        assert!(!is_watched || vm.differences().eq(stepper.differences()));
    }
    COUNTS.take()
}

/// An unoptimised Cranelift takes some tens of milliseconds for a loop. `PROPTEST_CASES` asks for more.
fn config() -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(100, |text| text.parse().unwrap());
    ProptestConfig { cases, failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn machine_code_equals_the_stepper(run in programs::any_commands()) {
        assert_engines_agree(&run);
    }

    #[test]
    fn counting_loops_end_wrap_and_run_out_of_steps_as_on_the_stepper(run in programs::counting_loops()) {
        assert_engines_agree(&run);
    }

    #[test]
    fn nested_loops_of_arithmetic_and_turns_equal_the_stepper(run in programs::nested_loops()) {
        assert_engines_agree(&run);
    }

    #[test]
    fn structured_programs_equal_the_stepper(run in programs::structured()) {
        assert_engines_agree(&run);
    }

    #[test]
    fn differences_that_depend_on_values_are_met_at_the_same_place(run in programs::differences_by_value()) {
        assert_engines_agree(&run);
    }

    #[test]
    fn a_jumbled_face_is_met_at_the_same_place(run in programs::jumbled_faces()) {
        assert_engines_agree(&run);
    }

    #[test]
    fn short_skips_guard_their_arithmetic(run in programs::short_skips()) {
        assert_engines_agree(&run);
    }
}

#[test]
fn every_operator_equals_the_stepper_at_its_edges() {
    let edges = [i32::MIN, -33, -2, -1, 0, 1, 2, 31, 32, 33, i32::MAX];
    let input = String::from_iter(edges.iter().flat_map(|a| edges.map(|b| format!("{a} {b} "))));
    // The padding moves the guard to each way of compiling it.
    let paddings = |operator| ["", ":", "::"].map(|padding| (operator, padding));
    for (operator, padding) in "+-*/_^=<>|⊕·«»".chars().flat_map(paddings) {
        // By a value, under a guard, and by the constants 0, 1 and 15.
        let source = format!(
            "{padding}R($:→ⓐ${operator}7%←ⓐ!7{{{operator}7}}%←ⓐ{operator}9%{operator}8%{operator}0%)"
        );
        let counts = assert_engines_agree(&Run { input: input.clone(), ..Run::new(source, 3000) });
        assert!(counts.entered > 0, "{operator}");
    }
}

#[test]
fn bytes_pass_through_both_buffers_in_order() {
    let input = "a12 b%1\ncd34 ".repeat(200);
    for source in ["(~>&6@7)", "([~@7]300%7$%7~2@7)", "(~[@7]300)"] {
        let run = Run { input: input.clone(), slice: 5000, ..Run::new(source, 30_000) };
        assert!(assert_engines_agree(&run).entered > 0, "{source}");
    }
}

#[test]
fn a_splice_changes_skips_in_machine_code() {
    let source = "(:1(?7{¶%3}+8-88>9)6$)";
    let run = Run { input: "%1\n0 0 ".into(), ..Run::new(format!("R$0{source}"), 900) };
    assert_engines_agree(&run);
    let run = Run { input: "0 1%1}%2\n0 0".into(), ..Run::new(format!("R${source}"), 2000) };
    assert!(assert_engines_agree(&run).compiled > 1);
}

#[test]
fn the_c_interpreters_limit_on_frames_is_met_at_the_same_place() {
    for depth in [900, 985, 997, 998, 999, 1000] {
        let source = format!("⇒(\nR[f1]{depth}:1→ⓐ(:1(*8-8)6←ⓐ-8→ⓐ)6");
        let counts = assert_engines_agree(&Run::new(source, 20_000));
        assert!(depth > 900 || counts.entered > 0);
    }
}

#[test]
fn code_for_one_cube_or_caller_is_not_run_for_another() {
    // `𝕀` is the stepper's, so only the inner loop is compiled.
    let counts = assert_engines_agree(&Run::new("(RU:1(↔ⓐ⊕0_2+5↔ⓐ-8>9)6←ⓐ%-𝕀)", 5000));
    assert!(counts.with_known_cube > 0 && counts.compiled > counts.with_known_cube);
    let counts = assert_engines_agree(&Run::new("⇒:1(↔ⓐ*2+8↔ⓐ-8)6\nR(f1%1f1%2f1←ⓐ%)", 5000));
    assert!(counts.entered > 0);
}

#[test]
fn a_failed_write_leaves_the_run_between_two_steps() {
    struct Closed;
    impl Write for Closed {
        fn write(&mut self, _: &[u8]) -> io::Result<usize> {
            Err(io::ErrorKind::BrokenPipe.into())
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    for source in ["(R+0%R'→ⓐ)", "⇒RU%?6-1\n(+0f1)", "(+1?6{R+0}@2R'*3)"] {
        let program = Program::parse(source).unwrap();
        let mut vm = Vm::new(&program, Options::default()).with_jit(Arc::new(Jit::eager(compile)));
        let fault = vm.run(&mut Io::new(&mut io::empty(), &mut Closed), u64::MAX).unwrap_err();
        assert!(matches!(fault.kind, FaultKind::Write(_)) && COUNTS.take().entered > 0);
        let mut stepper = Stepper::new(&program, Options::default());
        let _ = stepper.run(&mut Io::new(&mut io::empty(), &mut io::sink()), vm.steps()).unwrap();
        assert_eq!(vm.memory(), stepper.memory(), "{source}");
    }
}

#[test]
fn an_endless_loop_pauses_when_its_work_is_done() {
    let program = Program::parse("R(+0*2)").unwrap();
    let mut vm = Vm::new(&program, Options::default()).with_jit(Arc::new(Jit::eager(compile)));
    let status = vm.advance(&mut Io::new(&mut io::empty(), &mut io::sink()), 100_000).unwrap();
    assert!(status == Status::Paused && COUNTS.take().entered > 0);
    assert!((50_000..=100_000).contains(&vm.steps()), "{}", vm.steps());
}

fn sum_of_remainders(rounds: u32) -> Run {
    Run {
        input: rounds.to_string(), ..Run::new("R$:(→ⓐ_2↔ⓑ⊕7↔ⓑ←ⓐ-8)6←ⓑ%", u64::MAX)
    }
}

#[test]
fn only_hot_loops_are_compiled_and_runs_share_them() {
    let jit = Arc::new(Jit::new(compile));
    assert_eq!(agree_with(&sum_of_remainders(1000), &jit).compiled, 0);
    // No one of these is long enough by itself.
    let counts = Vec::from_iter((0..6).map(|_| agree_with(&sum_of_remainders(12_000), &jit)));
    assert_eq!(counts.iter().map(|counts| counts.compiled).sum::<u32>(), 1);
    assert!(counts[0].entered == 0 && counts[5].entered > 0);
}

#[test]
fn a_guard_is_predicted_only_if_it_nearly_always_does_the_same() {
    thread_local!(static PREDICTIONS: Cell<Vec<Option<bool>>> = Cell::default());
    fn note(region: &Region, predict: &Predict<'_>) -> Option<Box<dyn Code>> {
        let ops = region.nodes.iter().flat_map(|node| &node.ops);
        let sites =
            ops.filter_map(|op| if let Op::Guard { site, .. } = op { Some(*site) } else { None });
        PREDICTIONS.set(sites.map(predict).collect());
        oddball_cubically_native::compile(region, predict)
    }
    // Is the counter a multiple of 27, is it not one, and is it odd?
    let source = "R$:(→ⓐ_2!{↔ⓑ+8↔ⓑ}←ⓐ_2?{↔ⓒ+8↔ⓒ}←ⓐ·8?{↔ⓓ+8↔ⓓ}←ⓐ-8)6←ⓑ%←ⓒ%←ⓓ%";
    agree_with(
        &Run { input: "60000".into(), ..Run::new(source, u64::MAX) },
        &Arc::new(Jit::new(note)),
    );
    assert_eq!(PREDICTIONS.take(), [Some(true), Some(false), None]);
}

#[test]
fn the_vm_runs_if_the_back_end_cannot() {
    fn refuse(_: &Region, _: &Predict<'_>) -> Option<Box<dyn Code>> {
        COUNTS.set(Counts { compiled: COUNTS.get().compiled + 1, ..COUNTS.get() });
        None
    }
    assert_eq!(agree_with(&sum_of_remainders(1000), &Arc::new(Jit::eager(refuse))).compiled, 1);
}
