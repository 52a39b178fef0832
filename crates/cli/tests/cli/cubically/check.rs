//! `check`. The library's tests cover each kind of warning.

use super::{cubically, saved_forms};

#[test]
fn warnings_quote_their_place_and_fail_only_when_strict() {
    let found = cubically(&["check"], "R\nU%9");
    assert_eq!(found.success(), "");
    for part in ["difference 7", "stdin:2:2", "2 | U%9", "1 warning.", "cubically run"] {
        assert!(found.stderr.contains(part), "{}", found.stderr);
    }
    cubically(&["check", "--strict"], "R\nU%9").assert_fails(1, "difference 7");
    assert!(cubically(&["check", "--strict"], "RU%0").stderr.starts_with("No warnings."));
    cubically(&["check", "-e", "R]"], "").assert_fails(2, "has no `[`");
}

#[test]
fn the_size_and_the_encoding_count() {
    cubically(&["check", "--strict", "-e", "R₁U"], "").success();
    cubically(&["check", "--strict", "-e", "R₁U", "--size", "4"], "")
        .assert_fails(1, "difference 2");
    cubically(&["check", "--strict", "--encoding", "sbcs"], b"\x801")
        .assert_fails(1, "difference 5");
}

#[test]
fn the_way_a_file_was_saved_is_no_cause_for_a_warning() {
    for form in saved_forms("⇒R⊕1\nf1\n") {
        cubically(&["check", "--strict"], form).success();
    }
}
