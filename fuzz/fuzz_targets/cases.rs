//! Cubically's cases are accepted or refused in both formats, and a list's lines read back.
#![no_main]

use oddball_cubically::cases::{Case, Cases, Format, ReadOptions};
use oddball_fuzz::{parsed, round_trip};

libfuzzer_sys::fuzz_target!(|text: &str| {
    round_trip(text, Case::parse);
    for format in [Format::List, Format::Toml] {
        let options = ReadOptions { format: Some(format), ..ReadOptions::default() };
        let Some(cases) = parsed(text, |text| Cases::parse(text, options)) else { continue };
        for (index, case) in cases.iter().enumerate() {
            cases.matcher(index).push_all(&case.input);
        }
    }
});
