//! Any text is refused as Python, with a place in it, or becomes statements. Optimising those keeps
//! what they print, and finds ranges that hold.
#![no_main]

use oddball_cubically_ir::statements::{Interpreter, Stop};
use oddball_cubically_python::read;

const STEPS: u64 = 10_000;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(translation) = oddball_fuzz::parsed(text, read) else { return };
    let optimise = |_: &str| oddball_cubically_ir::statements::optimise(&translation.streamed);
    let Some(optimised) = oddball_fuzz::parsed(text, optimise) else { return };
    let mut reference = Interpreter::new(&translation.reference);
    let mut optimised = Interpreter::checking_ranges(&optimised);
    for input in ["", "0", "7\n", "-3\n12\n", "1 2\n", "5 0 2\n3", "ab c\n"].map(str::as_bytes) {
        let Ok(expected) = reference.run(input, STEPS).map(<[u8]>::to_vec) else { continue };
        let printed = optimised.run(input, 100 * STEPS);
        assert!(
            reference.left_input() || printed == Ok(&expected) || printed == Err(Stop::OutOfSteps)
        );
    }
});
