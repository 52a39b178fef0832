//! A net or a dump reads back, and the solver either solves it or faults.
#![no_main]

use oddball_cubically::{Cube, Io, Memory, Options, Program, Vm};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(memory) = Memory::parse(text, None) {
        let dump = memory.dump().to_string();
        assert_eq!(Memory::parse(&dump, None), Ok(memory));
    }
    if let Some(cube) = oddball_fuzz::round_trip(text, Cube::from_net) {
        let mut vm = Vm::new(&Program::parse("▦").unwrap(), Options::new(cube));
        let status = vm.run(&mut Io::new(&mut &b""[..], &mut std::io::sink()), 100);
        assert_eq!(
            status.is_ok(),
            vm.memory().cube.is_solved() && vm.memory().cube.size().get() == 3
        );
    }
});
