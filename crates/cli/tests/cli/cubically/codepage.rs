//! `bytes`, `encode` and `decode`.

use std::fs;

use super::{cubically, saved_forms};

#[test]
fn the_score_is_as_answers_count_it() {
    for (program, score) in [("", 0), ("+5⊕1@\n", 5), ("R U\n\n", 4), ("⊕é", 5), ("]", 1)] {
        assert_eq!(cubically(&["bytes"], program).success(), format!("{score}\n"), "{program}");
    }
    assert_eq!(cubically(&["bytes", "--encoding", "sbcs"], b"\x80\x00 R").success(), "4\n");
}

#[test]
fn every_saved_form_gives_the_same_score_answer_and_bytes() {
    let program = "⇒R⊕1\nf1\n";
    for command in [&["bytes"][..], &["bytes", "--post"], &["encode"]] {
        let clean = cubically(command, program).stdout;
        assert!(!clean.is_empty());
        for form in saved_forms(program) {
            assert_eq!(cubically(command, form).stdout, clean, "{command:?}");
        }
    }
}

#[test]
fn every_byte_of_the_code_page_comes_back() {
    let ranges = [0..=0x0A, 0x10..=0x19, 0x20..=0x7E, 0x80..=0x84, 0x86..=0x8D, 0x90..=0x9A];
    let ranges = ranges.into_iter().chain([0xA0..=0xA8, 0xB0..=0xB8, 0xC0..=0xD9]);
    let bytes: Vec<u8> = ranges.flatten().collect();
    let text = cubically(&["decode"], &bytes);
    assert_eq!(text.success().chars().count(), bytes.len());
    assert_eq!(cubically(&["encode"], text.stdout).stdout, bytes);
    assert_eq!(cubically(&["decode", "-e", "R U"], "").success(), "R\nU");
}

#[test]
fn a_refusal_names_its_cause_and_keeps_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("answer");
    let convert =
        |command, stdin: &[u8]| cubically(&[command, "-o", path.to_str().unwrap()], stdin);
    convert("encode", "+5 ⊕1]".as_bytes()).success();
    convert("encode", b"[R]1 2").assert_fails(2, "would join the count");
    convert("encode", "Ré".as_bytes()).assert_fails(2, "stdin:1:2");
    convert("encode", b"R\x80").assert_fails(2, "--encoding sbcs");
    convert("decode", b"R\xFF").assert_fails(2, "byte 0xFF at offset 1");
    assert_eq!(fs::read(&path).unwrap(), b"+5\x801]");
    convert("decode", b"\x80").success();
    assert_eq!(fs::read_to_string(&path).unwrap(), "⊕");
}

#[test]
fn a_post_has_the_size_the_cube_and_a_link_to_the_same() {
    let net = "  00\n  11\n15220344\n15220344\n  33\n  55\n";
    let base = "https://example.org/";
    let post = cubically(&["bytes", "--post", "-e", "%1\n", "--cube", "-", "--base", base], net);
    let link = cubically(&["link", "-e", "%1", "--cube", "-", "--base", base], net);
    for part in ["(2×2×2), 2 bytes", net, link.success().trim_end()] {
        assert!(post.success().contains(part), "{}", post.success());
    }
    assert_eq!(post.stderr, "");
    assert!(cubically(&["bytes", "--post", "--size", "4"], "%1").success().contains("4×4×4"));
    cubically(&["bytes", "--base", base], "%1").assert_fails(2, "--post");
}

#[test]
fn a_post_says_what_it_was_checked_on_only_if_it_passes() {
    let post = |code| cubically(&["bytes", "--post", "-e", code, "--cases", "-"], "3 -> 9\n2 -> 4");
    assert!(post("$:*%").success().contains("It was checked on 2 test cases."));
    let wrong = post("$:+%");
    assert!(wrong.stderr.contains("fails case 1") && !wrong.success().contains("checked"));
}

#[test]
fn warnings_on_a_post_go_to_stderr() {
    for (program, words) in [
        ("+1«%", "difference 6"),
        ("⇒:1?0\n!f1%\n", "last newline"),
        ("%\x1B", "control characters"),
        (&"%".repeat(30_000), "30,000"),
    ] {
        let post = cubically(&["bytes", "--post"], program);
        assert!(post.stderr.contains(words) && !post.success().contains("warning"), "{words}");
    }
    assert!(cubically(&["bytes"], "⇒:1?0\n!f1%\n").stderr.contains("last newline"));
}
