//! Any request to the golfer is refused or answered, and an answer prints its text.
#![no_main]

use oddball_cubically::{Io, Program, Vm};
use oddball_cubically_golf::{Goal, Golfer, Options, Wanted};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let wanted =
        str::from_utf8(text).ok().and_then(|text| oddball_fuzz::parsed(text, Wanted::parse));
    let prints = wanted.is_none();
    let goal = wanted.map_or_else(|| Goal::text(text), Goal::state);
    let Ok(mut golfer) = Golfer::new(goal, &Options::default()) else { return };
    golfer.advance(20_000);
    if prints {
        let program = Program::parse(&golfer.best().unwrap().code).unwrap();
        let (mut vm, mut output) = (Vm::new(&program, Default::default()), Vec::new());
        let _ = vm.run(&mut Io::new(&mut &b""[..], &mut output), u64::MAX).unwrap();
        assert_eq!(output, text);
    }
});
