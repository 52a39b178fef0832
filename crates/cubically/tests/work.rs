//! Budgets of work bound time and output, whatever one step holds.

use oddball_cubically::{Cube, Io, Memory, Options, Program, Size, Status, Stepper, Vm};

const WORK: u64 = 1000;

fn start(code: &str, side: usize) -> (Program, Options) {
    (Program::parse(code).unwrap(), Options::new(Cube::solved(Size::new(side).unwrap())))
}

/// Advances to the end, and gives the output with the most that one spell printed.
fn in_spells(mut advance: impl FnMut(&mut Io<'_>) -> Status) -> (Vec<u8>, usize) {
    let (mut input, mut output, mut most) = (&b"1 2 3 4"[..], Vec::new(), 0);
    loop {
        let before = output.len();
        let status = advance(&mut Io::new(&mut input, &mut output));
        most = most.max(output.len() - before);
        if status == Status::Finished {
            return (output, most);
        }
    }
}

fn at_once(code: &str, side: usize) -> (Vec<u8>, Memory, u64) {
    let (program, options) = start(code, side);
    let mut stepper = Stepper::new(&program, options);
    let (output, _) = in_spells(|io| stepper.run(io, u64::MAX).unwrap());
    (output, stepper.memory().clone(), stepper.steps())
}

#[test]
fn pausing_inside_a_command_changes_nothing() {
    for code in ["R1₁1𝟘₁𝕀↫+𝕀12%67", "?1203%1%2", "sR11111%", "&0001%", "(R11■11)8", "↬11p111R"]
    {
        let (program, options) = start(code, 4);
        let mut stepper = Stepper::new(&program, options.clone());
        let (output, _) = in_spells(|io| stepper.advance(io, 1).unwrap());
        assert_eq!((output, stepper.memory().clone(), stepper.steps()), at_once(code, 4), "{code}");
        let mut vm = Vm::new(&program, options);
        let (output, _) = in_spells(|io| vm.advance(io, 1).unwrap());
        assert_eq!((output, vm.memory().clone(), vm.steps()), at_once(code, 4), "{code}");
    }
}

#[test]
fn a_spell_prints_a_bounded_amount() {
    for (code, side) in [("■[1]500", 20), ("%[5]200000", 3), (":5*5(%[5]999-1)6", 3)] {
        let (program, options) = start(code, side);
        let mut stepper = Stepper::new(&program, options.clone());
        let (output, most) = in_spells(|io| stepper.advance(io, WORK).unwrap());
        assert!(output.len() > 300_000 && most < 20_000, "{code}: {most}");
        let mut vm = Vm::new(&program, options);
        let (same, most) = in_spells(|io| vm.advance(io, WORK).unwrap());
        assert!(same == output && most < 20_000, "{code}: {most}");
    }
}

#[test]
fn long_skips_and_large_turns_count_for_what_they_cost() {
    for (code, side) in [("(?0{[R]9999})", 3), ("(⇒[R]9999\n)", 3), ("(R)", 500), ("(Ṛ)", 500)]
    {
        let (program, options) = start(code, side);
        let mut stepper = Stepper::new(&program, options);
        let status = stepper.advance(&mut Io::new(&mut &[][..], &mut Vec::new()), WORK);
        assert!(status.unwrap() == Status::Paused && stepper.steps() < 10, "{code}");
    }
}
