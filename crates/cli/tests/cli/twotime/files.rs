//! Programs, puzzles and results, saved as people's editors and shells save them.

use super::{CLEAR, piped, twotime};

/// The same text in each form, with the form's name.
fn forms(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let marked = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
    vec![
        ("a byte-order mark", format!("\u{FEFF}{text}").into()),
        ("UTF-16 LE", utf16(u16::to_le_bytes)),
        ("UTF-16 BE", utf16(u16::to_be_bytes)),
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("trailing spaces", text.replace('\n', " \t \n").into()),
        ("indentation", format!("  {}", text.replace('\n', "\n  ")).into()),
        ("empty lines", format!("\n \n{}\n\n", text.replace('\n', "\n\n")).into()),
        ("no last newline", text.trim_end().into()),
    ]
}

fn assert_all_forms_agree(arguments: &[&str], text: &str) {
    let clean = piped(arguments, text);
    for (form, bytes) in forms(text) {
        assert_eq!(piped(arguments, bytes).success(), clean.success(), "{form}");
    }
    let unmarked: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    piped(arguments, unmarked).assert_fails(2, "save the file as UTF-8");
}

#[test]
fn programs() {
    let (arguments, text) = (["run", "-", "--at", "8,6"], "# Primes.\nx: [+<]<\ny: +<+\n");
    assert_eq!(piped(&arguments, text).success().replace(['[', ']'], ""), "7 11 13\n");
    assert_all_forms_agree(&arguments, text);
}

#[test]
fn puzzles() {
    let arguments = ["search", "--puzzle", "-", "--all", "--json"];
    let text = "name = 'clear' # A comment.\nat = [5, 5]\ncases = [\n\"0, 0, 0 → 0, *, *\",\n'[ 1]\u{A0}0 0 −> 0 * *',\n]\n";
    let clean = twotime(&["search", "--puzzle", CLEAR, "--all", "--json"]);
    assert_eq!(piped(&arguments, text).success(), clean.success());
    assert_all_forms_agree(&arguments, text);
    piped(&arguments, "at = [5, 5]\ncases = [“0 -> 1”]").assert_fails(2, "stdin:2:10");
}

#[test]
fn results() {
    let whole = twotime(&["search", "--puzzle", CLEAR, "--all", "--json"]);
    let pretty = serde_json::to_string_pretty(&super::json(whole.success())).unwrap() + "\n";
    assert_eq!(piped(&["merge", "-"], &pretty).success(), whole.success());
    assert_all_forms_agree(&["merge", "-"], &pretty);
}

#[test]
fn tapes() {
    for tape in ["−1, [ 2], 3", "-1,[2],3", " –1  [2 ]\t3\r"] {
        assert_eq!(twotime(&["run", "-x", "", "--tape", tape]).success(), "-1 [2] 3\n", "{tape}");
    }
}

#[test]
fn a_look_alike_is_neither_run_nor_posted() {
    for command in ["run", "post"] {
        twotime(&[command, "-x", "[−]"]).assert_fails(2, "`−` (U+2212) only looks like `-`");
    }
    assert_eq!(piped(&["run", "-"], "# 1–2\nx: +").stderr, "");
    piped(&["run", "-"], "x: +\ny: ＋").assert_fails(2, "stdin:2:4");
}

#[test]
fn the_pages_forms_and_the_searchs_output_are_read() {
    let cases = "[0] 0 0 -> 0 * *  # blank\n[1] 0 0 -> 0 * *\n";
    let found = piped(&["search", "--puzzle", "-"], cases);
    assert_eq!(found.success(), twotime(&["search", "--puzzle", CLEAR]).success());
    let check = ["check", "--case", "[1] 0 0 -> 0 * * # one"];
    let ok = "ok: 1 of 1 case passed at (5, 5), in 4 bytes\n";
    assert_eq!(piped(&[&check[..], &["-"]].concat(), found.success()).success(), ok);
    for whole in ["-x '[-]' -y '>'", "x: [-]\ny: >"] {
        assert_eq!(twotime(&[&check[..], &["-y", whole]].concat()).success(), ok);
    }
    twotime(&["run", "-x", "-x '[-]' -y '>'", "-y", "+"]).assert_fails(2, "whole program");
}

#[test]
fn a_file_may_be_laid_out_freely() {
    for text in ["x: +  y: ->-", "x: +  # add-one\ny: ->-", "x: +\ny: -\n  >  # right\n  -"] {
        let run = piped(&["run", "-", "--at", "2,2"], text);
        assert_eq!((run.success(), &*run.stderr), ("[-1] 1 0\n", ""), "{text}");
    }
}

#[test]
fn a_program_is_posted_without_its_comments() {
    let run = piped(&["post", "-", "--base", "https://example.org/"], "x: [-] # clear\ny: >");
    assert!(run.success().contains("4 bytes\n\n```\nx: [-]\ny: >\n```\n"), "{run:?}");
    assert!(run.success().contains("https://example.org/#twotime/"), "{run:?}");
}
