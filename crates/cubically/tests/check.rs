//! `Program::check` as a golfer meets it: each warning, beside the near misses that must get none.

use oddball_cubically::{Program, Size, Warning};

fn check(source: &str, side: usize) -> Vec<Warning> {
    Program::parse(source).unwrap().check(Size::new(side).unwrap())
}

/// Requires one warning whose text holds `words`, and that it is on `part` of the source.
#[track_caller]
fn warns_at(side: usize, source: &str, part: &str, words: &str) {
    let warnings = check(source, side);
    let found = warnings.iter().filter(|warning| warning.to_string().contains(words));
    let parts: Vec<&str> = found.map(|warning| &source[warning.span.clone()]).collect();
    assert_eq!(parts, [part], "{warnings:#?}");
}

#[track_caller]
fn warns(source: &str, part: &str, words: &str) {
    warns_at(3, source, part, words);
}

#[track_caller]
fn is_clean_at(side: usize, sources: &[&str]) {
    for source in sources {
        assert_eq!(check(source, side), [], "{source}");
    }
}

#[track_caller]
fn is_clean(sources: &[&str]) {
    is_clean_at(3, sources);
}

#[test]
fn ordinary_programs_get_no_warning() {
    is_clean(&["", "RD3F2%5\n", "R U R' U'\r\n", "$:7(%-1)6", "(~:7+1/1=0&6@7)", "+53@⊕1→ⓐ■"]);
}

#[test]
fn unknown_commands() {
    warns("Rx2U", "x", "`x` is not a command");
    warns("R\u{200B}", "\u{200B}", "(U+200B) is not a command");
    warns("R hello U", "hello", "these are not commands");
    is_clean(&["ಠhelloಠRಠ to the end"]);
}

#[test]
fn unbalanced_brackets() {
    warns("(0R(8U)", "(0", "this `(` has no `)`");
    warns("(R)8U)6", ")6", "this `)` has no `(`");
    warns("R{U", "{", "this `{` has no `}`");
    warns("RU}", "}", "this `}` has no `{`");
    warns("R[U", "[", "this `[` has no `]`");
    is_clean(&["[(]3R[)8]3", "?6{(R)8!0{U}}"]);
}

#[test]
fn calls_to_no_function() {
    warns("⇒R\nf1f2", "f2", "no function has this number");
    warns("⇒R\nf11", "f11", "no function has this number");
    warns("f1⇒R\n", "f1", "no function has this number");
    warns("⇒R\nf𝟙", "f𝟙", "calls nothing");
    warns("⇒R\nf", "f", "calls nothing");
    is_clean(&["⇒f2\n⇒R\nf1", "(⇒R\nf5)8", "(f1⇒R\n)8", "¶f3", "[⇒R\n]3f3"]);
}

#[test]
fn a_function_without_its_newline() {
    warns("⇒R f1", "⇒", "no newline ends this function");
}

#[test]
fn commands_that_can_do_nothing() {
    warns("→1", "→1", "without a variable");
    warns("←", "←", "without a variable");
    warns("R₃", "R₃", "outside the cube");
    warns_at(4, "R▦", "▦", "solves only the 3×3×3");
    is_clean(&["→ⓐ←𝟞", "R⁶", "M₇"]);
    is_clean_at(5, &["R₃"]);
}

#[test]
fn difference_1_far_layers() {
    warns("UR₂", "R₂", "difference 1:");
    warns("F₂'", "F₂'", "difference 1:");
    warns_at(2, "M4", "M4", "difference 1:");
    is_clean(&["U₂", "F₂2", "R₁", "M4"]);
}

#[test]
fn difference_2_inner_stickers() {
    warns_at(4, "FR₁LUFD", "U", "difference 2:");
    warns_at(4, "(UM)8", "U", "difference 2:");
    warns_at(5, "rB", "B", "difference 2:");
    is_clean_at(4, &["RUFLDB", "UR₁", "R₁RL", "R₁4U"]);
    is_clean(&["MU"]);
}

#[test]
fn difference_3_skips() {
    warns("?6%12", "?6", "difference 3:");
    warns("(R!8)", "!8", "difference 3:");
    is_clean(&["?6%1", "?%12", "?6{%12}"]);
}

#[test]
fn difference_4_dotted_turns_and_random_digits() {
    warns("UṚ", "Ṛ", "difference 4:");
    warns("U↫", "U↫", "difference 4:");
    is_clean(&["Ṛ1", "↬"]);
}

#[test]
fn difference_5_raised_zero() {
    warns("R⁰", "⁰", "difference 5:");
    is_clean(&["R¹"]);
}

#[test]
fn difference_6_shifts() {
    warns("«%", "«", "difference 6:");
    warns("»6", "»6", "difference 6:");
    is_clean(&["«7»»1«6"]);
}

#[test]
fn difference_7_locations_outside_the_memory() {
    for source in ["%9", "+19", "R𝟡", "R⁹", "@ⓐ", "&9"] {
        warns(source, source, "difference 7: the C interpreter reads stray memory");
    }
    is_clean(&["%8", "R9", "$9"]);
}

#[test]
fn difference_8_splices() {
    warns("M▦", "▦", "difference 8:");
    warns("⇒¶\nf1", "¶", "difference 8:");
    warns("Rp▦", "▦", "other turns");
    warns("(R▦)6", "▦", "other turns");
    is_clean(&["¶▦", "RU▦M"]);
}

#[test]
fn difference_9_crashes_and_misfires() {
    warns("R)8", ")8", "difference 9:");
    warns("R?6", "?6", "difference 9:");
    warns("?6{R", "{", "difference 9:");
    warns("f0", "f0", "difference 9:");
    warns("[R]0", "]", "difference 9:");
    warns("sR₁3R₁", "R₁", "difference 9:");
    is_clean(&["R₁sR₁3"]);
}

#[test]
fn difference_10_pasted_characters() {
    warns("R’", "’", "difference 10:");
    warns("R′", "′", "difference 10:");
    warns("R\u{A0}2", "\u{A0}", "difference 10:");
    warns("R\u{323}1", "R\u{323}", "difference 10:");
}

#[test]
fn difference_11_overflows() {
    warns("+[1]101", "+[1", "difference 11:");
    warns("[(]1000[)0]1000", "(", "beyond 999");
    warns("[(]999[)0]999", ")0", "difference 11:");
    warns("[⇒\n]1000", "⇒", "difference 11:");
    warns("[[⊕]334]2", "]", "1,000 bytes");
    assert!(check("[[⊕]333]2[[⊕]2]1100&", 3).is_empty());
    warns(&format!("[{}]2", "R".repeat(1100)), "]", "difference 11:");
    is_clean(&["+[1]100", "[(]998[)0]998&"]);
}

#[test]
fn differences_14_to_20() {
    warns_at(4, "▦%1", "▦", "difference 14:");
    warns("s▦%1", "▦", "difference 15:");
    warns("[[+1]600%", "[", "difference 16:");
    warns("[R]2ಠ[ಠ[+1]600", "[", "difference 9:");
    warns("[R]1010▦", "▦", "difference 17:");
    warns("⇒+𝕀\nf1", "+𝕀", "difference 18:");
    warns("⇒%\n1f01", "\n1", "difference 18:");
    warns("Œ", "Œ", "difference 20:");
    is_clean(&["Rs▦", "[R]990▦", "⇒%\n+𝕀f1"]);
}

#[test]
fn a_repeat_is_warned_of_once() {
    assert_eq!(check("[%9x]1000", 3).len(), 2);
}

#[test]
fn a_flood_of_one_kind_hides_no_other() {
    let warnings = check(&("x ".repeat(1000) + &"%9".repeat(1000) + "«"), 3);
    assert_eq!(warnings.len(), 2 * Program::MAX_LIKE_WARNINGS + 1);
    assert!(warnings.is_sorted_by_key(|warning| warning.span.start));
    assert_eq!(warnings.last().unwrap().difference.unwrap().number(), 6);
}

/// Requires advice on the source that holds `words`.
#[track_caller]
fn advises_at(side: usize, source: &str, words: &str) {
    let warnings = check(source, side);
    let mut advice = warnings.iter().filter_map(|warning| warning.help.as_ref());
    assert!(advice.any(|help| help.contains(words)), "{warnings:#?}");
}

#[test]
fn a_cuber_is_given_the_spelling_that_was_meant() {
    for (source, spelling) in [
        ("U R2' U", "R2"),
        ("M'2", "M2"),
        ("F3’", "F"),
        ("(RUR'U')6", "[RUR'U']6"),
        ("(R U)105", "[RU]105"),
        ("F (R U R' U') F'", "RUR'U'"),
        ("(R U R' U')*6", "[RUR'U']6"),
        ("(R U) × 12 F", "[RU]12"),
        ("(R U)x2", "[RU]2"),
        ("(R U) x2", "RU"),
        ("(Rw U2)'", "U2R'M"),
        ("(R U)2'", "[U'R']2"),
        ("[R, U]2", "[RUR'U']2"),
        ("[R: U]3", "[RUR']3"),
        ("U2Rw", "RM'"),
        ("Rw", "RM'"),
        ("Lw'", "L'M'"),
        ("r U R'", "RM'"),
        ("Ur'", "R'M"),
        ("u2", "U2E2"),
        ("R f'", "F'S'"),
        ("x", "RM'L'"),
        ("y'", "U'ED"),
        ("z2", "F2S2B2"),
    ] {
        advises_at(3, source, &format!("write `{spelling}`"));
        assert_eq!(check(spelling, 3), []);
    }
    advises_at(4, "Rw'", "`R'R₁'`");
    advises_at(5, "3Rw", "`3Rw`, write `RR₁R₂`");
    advises_at(5, "U' 3Rw2 F", "`3Rw2`, write `R2R₁2R₂2`");
    advises_at(6, "U 3r'", "`3r'`, write `R'R₁'R₂'`");
    advises_at(3, "3Rw", "write `RM'L'`");
    advises_at(2, "x", "`RL'`");
    advises_at(11, "x", "every layer");
    is_clean(&["[R:U]2", "R23", "R''", "(RU)8", "s(RU)", "(R-1)6", "r%1", "rR%1", "⇒R\nf1"]);
    assert_eq!(check("best", 3).iter().filter(|warning| warning.help.is_some()).count(), 0);
}

#[test]
fn a_commutator_or_a_conjugate_is_written_out() {
    for (source, advice) in [
        ("[R, U]", "`[R, U]`, write `RUR'U'`"),
        ("F [R: U] F'", "`[R: U]`, write `RUR'`"),
        ("[F: [R U2, D’]]", "write `FRU2D'U2R'DF'`"),
        ("[r, U]", "write `RM'UR'MU'` on the 3×3×3 cube"),
        ("[R U]", "how many times"),
        ("[+1:]", "how many times"),
    ] {
        let help = Program::parse(source).unwrap_err().help.unwrap();
        assert!(help.contains(advice), "{help}");
    }
}

#[test]
fn of_a_very_long_program_only_the_text_is_checked() {
    for source in ["[[(]8000]8000x", "+[[9]8000]8000x"] {
        let warnings = Vec::from_iter(check(source, 3).iter().map(Warning::to_string));
        assert!(warnings[0].starts_with("only the text is checked"), "{warnings:?}");
        assert!(warnings.iter().any(|it| it.contains("`x` is not a command")), "{warnings:?}");
    }
}

#[test]
fn two_tests_in_a_row_are_not_the_old_dialects_or() {
    warns("?6!7{%}", "!7", "old dialect");
    advises_at(3, "?6!7{%}", "`!6!7{…}`");
    is_clean(&["!6 !7{%}", "?6{!7{%}}"]);
}

#[test]
fn newlines_that_matter() {
    warns("\n5%", "\n5", "belong to it");
    warns("⇒:1?0\n!f1%\n", "\n", "last newline");
}
