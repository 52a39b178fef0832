//! Any text is refused as a debugger's condition, or can be tested on a memory.
#![no_main]

use oddball_cubically::Memory;
use oddball_cubically::debugger::Condition;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(condition) = oddball_fuzz::parsed(text, Condition::parse) {
        condition.holds(&Memory::default());
    }
});
