//! The VM equals the stepper, alone and with every loop in machine code from its first round. The
//! program and its input are given in the code page, to be dense.
#![no_main]

use std::sync::Arc;

use oddball_cubically::backend::Jit;
use oddball_cubically::{Cube, Io, Options, Program, Size, Status, Stepper, Vm, codepage};
use oddball_fuzz::has_large_repeats;

/// Leaves `▦` out of most runs, since it takes a thousand times as long as the rest.
fn text(bytes: &[u8], solves: bool) -> String {
    let text: String = bytes.iter().filter_map(|&byte| codepage::decode(&[byte]).ok()).collect();
    if solves && text.matches('▦').count() < 3 { text } else { text.replace('▦', "") }
}

libfuzzer_sys::fuzz_target!(|data: (u8, u8, u8, &[u8], &[u8])| {
    let (side, slice, steps, input, code) = data;
    let (input, code) = (text(input, false), text(code, slice == 255 && steps < 20));
    if has_large_repeats(&code) || has_large_repeats(&input) {
        return;
    }
    let Ok(program) = Program::parse(&code) else { return };
    let mut options = Options::new(Cube::solved(Size::new(2 + usize::from(side % 4)).unwrap()));
    options.max_steps = Some(2 * u64::from(steps));

    let (mut rest, mut output, mut echo) = (input.as_bytes(), Vec::new(), Vec::new());
    let mut stepper = Stepper::with_differences(&program, options.clone());
    let end = stepper.run(&mut Io::new(&mut rest, &mut output).with_echo(&mut echo), u64::MAX);
    let expected = (format!("{end:?}"), stepper.steps(), stepper.memory(), rest, output, echo);

    let new = || Vm::with_differences(&program, options.clone());
    // Guards are compiled in each of the three ways by turns.
    let jit = Arc::new(Jit::eager(|region, _| {
        let predict = |site| [None, Some(false), Some(true)][site as usize % 3];
        oddball_cubically_native::compile(region, &predict)
    }));
    for mut vm in [new(), new().with_jit(jit)] {
        let (mut rest, mut output, mut echo) = (input.as_bytes(), Vec::new(), Vec::new());
        let mut end = Ok(Status::Paused);
        while matches!(end, Ok(Status::Paused)) {
            let mut io = Io::new(&mut rest, &mut output).with_echo(&mut echo);
            end = vm.run(&mut io, 1 + u64::from(slice));
        }
        assert_eq!((format!("{end:?}"), vm.steps(), vm.memory(), rest, output, echo), expected);
        assert!(vm.differences().eq(stepper.differences()));
    }
});
