//! Cubically's cases are accepted or refused in every format, and their TOML reads back the same.
#![no_main]

use oddball_cubically::cases::{Cases, Format, Inputs, ReadOptions};
use oddball_fuzz::parsed;

libfuzzer_sys::fuzz_target!(|text: &str| {
    parsed(text, Inputs::parse);
    for format in [Format::List, Format::Typed, Format::Toml] {
        let options = ReadOptions { format: Some(format), ..ReadOptions::default() };
        let inputs = Inputs::alone_in(text, options);
        let Some(cases) = parsed(text, |text| Cases::parse(text, options)) else { continue };
        assert_eq!(inputs, None);
        let again: Cases = cases.to_toml().parse().expect("it reads back");
        assert_eq!(again[..], cases[..]);
        assert_eq!((again.size(), again.tolerance()), (cases.size(), cases.tolerance()));
        for (index, case) in cases.iter().enumerate() {
            cases.matcher(index).push_all(&case.input);
        }
    }
});
