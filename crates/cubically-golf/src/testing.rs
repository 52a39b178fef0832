//! What the unit tests share.

use proptest::test_runner::{Config, RngSeed};

/// A fixed seed, so that a failure is the same on every machine.
pub(crate) fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
