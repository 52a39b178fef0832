//! Tapes, cases, times and shards read back.
#![no_main]

use oddball_fuzz::{parsed, round_trip};
use oddball_twotime::{Case, Shard, Tape, Time};

libfuzzer_sys::fuzz_target!(|text: &str| {
    round_trip(text, Tape::parse);
    round_trip(text, Case::parse);
    round_trip(text, Time::parse);
    parsed(text, Time::parse_diagonal);
    round_trip(text, Shard::parse);
});
