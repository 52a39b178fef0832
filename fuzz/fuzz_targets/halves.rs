//! Halves and program files read back, and the vector simulator equals the plain one on them.
#![no_main]

use oddball_fuzz::round_trip;
use oddball_twotime::{Half, Moments, Program, Run, Tape, Time};

libfuzzer_sys::fuzz_target!(|text: &str| {
    round_trip(text, Half::parse);
    let in_file = Program::parse_with_warnings(text).map(|(_, warnings)| warnings);
    for warning in Half::warnings(text).into_iter().chain(in_file.unwrap_or_default()) {
        assert!(text.get(warning.span).is_some());
    }
    if let Some(program) = round_trip(text, Program::parse) {
        let (start, end) =
            (Tape::parse("[1] 0 -2").unwrap(), Time { x: 19, y: text.len() as u32 % 24 });
        let last = Moments::new(&program, &start, end).unwrap().last().unwrap();
        assert_eq!(Run::new(&program, &start, end).unwrap().finish(), last.tape);
    }
});
