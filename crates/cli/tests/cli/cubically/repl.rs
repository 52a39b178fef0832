//! `repl` through a pipe. The line editor is tested in `terminal`.

use super::{cubically, saved_forms};

fn repl(lines: &str) -> String {
    cubically(&["repl"], lines).success().into()
}

/// The net and the locations, as the last line left them.
fn last_state(lines: &str) -> String {
    repl(lines).lines().rev().take(9).collect()
}

/// The lines that are not part of a net.
fn printed(transcript: &str) -> Vec<&str> {
    transcript.lines().filter(|line| !line.contains("    ")).collect()
}

#[test]
fn memory_and_functions_last_from_line_to_line() {
    assert_eq!(printed(&repl("⇒+1%\nf1\nR\n\n(f1&\nf1%0")), ["9", "18", "276"]);
    assert_eq!(last_state("R\nU2\n:3"), last_state("RU2:3"));
}

#[test]
fn undo_and_reset_go_back() {
    assert_eq!(last_state("R\nU+1\n\\undo"), last_state("R"));
    assert_eq!(last_state("R\nU+1\n\\reset\nF"), last_state("F"));
    assert_eq!(last_state("R\nU+1\nreset\nundo"), last_state("RU+1"));
    assert_eq!(printed(&repl("⇒%1\n\\undo\nf1%2")), ["18"]);
    assert_eq!(printed(&repl("B\n\\reset\nR\nU\n\\undo\nF\n\\history\n\\quit\n%")), ["R", "F"]);
    cubically(&["repl"], "\\undo").assert_fails(1, "nothing more to undo");
}

#[test]
fn names_stand_for_their_characters() {
    assert_eq!(repl("R\\layer12:5\\xor1\\store\\vara\\net"), repl("R₁2:5⊕1→ⓐ■"));
    cubically(&["repl"], "R\n\\xo").assert_fails(2, "<line 2>:1:1");
}

#[test]
fn input_is_added_and_taken_back() {
    assert_eq!(
        printed(&repl("\\input 4 5\n$%7\n$%7\n\\undo\n$%7\n\\reset\n$%7")),
        ["4", "5", "5", "4"]
    );
    assert!(cubically(&["repl"], "~").stderr.contains("the input has run out"));
    let from_file = cubically(&["repl", "--input", "examples/board.txt"], "~@7");
    assert_eq!((printed(from_file.success()).len(), &from_file.stderr[..]), (1, ""));
}

#[test]
fn a_bad_line_is_reported_and_the_next_one_runs() {
    let cases = [
        ("R]", 2, "has no `[`"),
        ("(R)", 1, "limit of 50 steps"),
        ("r", 1, "cannot read a net"),
        ("[[R]99999]99999", 2, "2^26"),
    ];
    for (line, code, cause) in cases {
        let found = cubically(&["repl", "--max-steps", "50"], format!("{line}\n%1"));
        found.assert_fails(code, cause);
        assert_eq!(printed(&String::from_utf8_lossy(&found.stdout)), ["9"]);
    }
    assert!(cubically(&["repl"], ":undo").stderr.contains("`\\help` lists"));
}

#[test]
fn a_script_is_read_as_people_save_it() {
    let script = "⇒⊕1%\nf1\n\\undo\nf1\n";
    for form in saved_forms(script) {
        assert_eq!(cubically(&["repl"], form).success(), repl(script));
    }
}

#[test]
fn a_large_cube_shows_only_its_sums() {
    let found = cubically(&["repl", "--size", "500"], "R\n\\undo");
    assert!(found.success().lines().count() == 20 && found.success().contains("1250000"));
}

#[test]
fn variables_are_shown_while_they_are_in_use() {
    assert!(repl(":1→ⓐ+1→ⓩ").ends_with("Unsolved  0\nⓐ 9    ⓩ 18\n"));
    assert!(repl(":1→ⓐ\n:0→ⓐ").ends_with("\nⓐ 0\n"));
    assert!(repl(":1→ⓐ\n:0→ⓐ\nR").ends_with("Unsolved  1\n"));
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let found = cubically(&["repl"], "R\x1B[2J\n\\history\n\\help \x1B\n\\\x1B");
    let stdout = String::from_utf8_lossy(&found.stdout);
    assert!(stdout.contains("R\\x1B[2J\n") && !(stdout + &found.stderr[..]).contains('\x1B'));
}
