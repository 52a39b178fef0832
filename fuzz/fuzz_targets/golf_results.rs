//! The results of golf's shards are accepted or refused, read back, and merge or say why not.
#![no_main]

use oddball_cubically_golf::ShardResult;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(results) = serde_json::from_str::<Vec<ShardResult>>(text) else { return };
    for result in ShardResult::merge(&results).iter().chain(&results) {
        let json = serde_json::to_string(result).unwrap();
        assert_eq!(&serde_json::from_str::<ShardResult>(&json).unwrap(), result);
    }
});
