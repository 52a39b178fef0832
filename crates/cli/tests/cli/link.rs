//! Each machine's `link` puts all that it is given into the link, or says what it leaves out.

use oddball_link::State;
use serde_json::{Value, json};

use crate::support::{Run, oddball};

const BASE: &str = "https://example.org/play/";

fn link(machine: &str, arguments: &[&str], stdin: impl AsRef<[u8]>) -> Run {
    oddball(&[&[machine, "link", "--base", BASE], arguments].concat(), stdin)
}

#[track_caller]
fn assert_holds(run: &Run, state: Value) {
    let link = run.success().strip_suffix('\n').unwrap();
    assert!(link.starts_with(&format!("{BASE}#")), "{link}");
    assert_eq!(State::from_link(link), Ok(serde_json::from_value(state).unwrap()));
}

#[test]
fn cubically_keeps_the_program_its_input_and_its_start() {
    let net = "  00\n  05\n11223344\n11223344\n  55\n  50\n";
    let cube = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&cube, net).unwrap();
    let seed = u64::MAX.to_string();
    let cube = ["--cube", cube.path().to_str().unwrap()];
    let options = ["-e", "-$𝟘%", "--size", "2", "--seed", &seed, "--max-steps", "9"];
    let work = json!({
        "code": "-$𝟘%", "input": "\u{FEFF}7\r\n", "size": "2", "cube": net, "seed": seed, "maxSteps": "9",
    });
    let run = link("cubically", &[&options[..], &cube].concat(), "\u{FEFF}7\r\n");
    assert_holds(&run, json!({ "cubically": work }));
}

#[test]
fn cubically_takes_the_program_from_stdin_in_either_encoding() {
    let run = link("cubically", &["--encoding", "sbcs", "--input", "5"], b"$\x80");
    assert_holds(&run, json!({ "cubically": { "code": "$⊕", "input": "5" } }));
}

#[test]
fn cubically_keeps_a_template_and_its_cases() {
    let cases = ["--cases", "-", "--case", "2 -> 4", "--trailing-newline", "optional"];
    let run = link("cubically", &[&["--template", "-e", "…%"], &cases[..]].concat(), "1 => 1\n");
    let work = json!({
        "code": "…%", "template": true, "cases": "1 => 1\n2 -> 4", "trailingNewline": "optional",
    });
    assert_holds(&run, json!({ "cubically": work }));
}

#[test]
fn cubically_keeps_cases_in_toml_if_a_list_would_read_differently() {
    let run = link("cubically", &["-e", "%", "--case", "Input -> Output", "--case", "1 -> 2"], "");
    let cases = "[[case]]\ninput = \"Input\"\noutput = \"Output\"\n\n\
                 [[case]]\ninput = \"1\"\noutput = \"2\"\n";
    assert_holds(&run, json!({ "cubically": { "code": "%", "cases": cases } }));
}

#[test]
fn twotime_keeps_the_run_and_the_puzzle() {
    let run = ["-x", "-[+] zero", "--tape", "1 [2]", "--at", "3 4", "--explain", "(1, 2)"];
    let cases = ["--case", "[1] 0 -> 0 *", "--case", "[0] 0 -> 0 *"];
    let work = json!({
        "x": "-[+] zero", "tape": "1 [2]", "at": "3,4", "explain": "1,2",
        "cases": "[1] 0 -> 0 *\n[0] 0 -> 0 *",
    });
    assert_holds(&link("twotime", &[&run[..], &cases].concat(), ""), json!({ "twotime": work }));
}

#[test]
fn twotime_keeps_a_family_as_it_is_written() {
    let family = ["-x", "+", "--case", "n -> 2n", "--for", "n=0..2", "--also", "n=3..9"];
    let work = json!({
        "x": "+", "tape": "[0] 0 0", "at": "5,5", "cases": "n -> 2n", "values": "n=0..2", "also": "n=3..9",
    });
    assert_holds(&link("twotime", &family, ""), json!({ "twotime": work }));
}

#[test]
fn slide_keeps_the_board_the_moves_and_the_blocks() {
    let work = json!({ "board": "TE\nET\n", "moves": "right,up" });
    assert_holds(&link("slide", &["R,1"], "t e\ne t"), json!({ "slide": work }));

    let program = oddball(&["slide", "build", "--blocks", "perl"], "TE").stdout;
    let work = json!({ "board": "TE\n", "moves": "left", "blocks": "perl" });
    assert_holds(&link("slide", &["l", "--blocks", "Perl"], program), json!({ "slide": work }));

    let folder = tempfile::tempdir().unwrap();
    let [tile, empty] = ["#", "."].map(|block| {
        let path = folder.path().join(format!("block{block}txt"));
        std::fs::write(&path, block).unwrap();
        path.to_str().unwrap().to_owned()
    });
    let own = ["d", "--tile", &tile, "--empty", &empty, "--width", "2", "--no-last-newline"];
    let work = json!({
        "board": "TE\n", "moves": "down", "blocks": "own", "tile": "# ", "empty": ". ",
        "noLastNewline": true,
    });
    assert_holds(&link("slide", &own, "# . "), json!({ "slide": work }));
}

#[test]
fn what_has_no_place_in_a_link_is_named() {
    for (machine, arguments, left_out) in [
        ("cubically", &["-e", "R", "--dump"][..], "--dump"),
        ("cubically", &["-e", "R", "--trace"], "--trace"),
        ("cubically", &["-e", "R", "--portable"], "--portable"),
        ("twotime", &["-x", "+", "--format", "svg"], "--format"),
        ("twotime", &["examples/clear.tt"], "the comments in examples/clear.tt"),
        ("slide", &["up", "examples/board.txt", "--in-place"], "--in-place"),
    ] {
        let run = link(machine, arguments, "");
        assert!(State::from_link(run.success().trim_end()).is_ok());
        assert!(run.stderr.contains(&format!("leaves out {left_out}")), "{}", run.stderr);
    }
}

#[test]
fn what_the_page_could_not_open_is_refused() {
    link("cubically", &["-e", "R]"], "").assert_fails(2, "has no `[`");
    link("cubically", &["--cases", "-"], "%").assert_fails(2, "cannot both come from stdin");
    link("cubically", &["-e", "~"], b"a\xFF").assert_fails(2, "offset 1");
    link("cubically", &[], "R".repeat(1 << 20)).assert_fails(2, "too big for a link");
    link("twotime", &["-x", "+", "--explain", "6,6"], "").assert_fails(2, "cannot explain");
    link("slide", &["up"], "T".repeat(65)).assert_fails(2, "64");
    oddball(&["slide", "link", "up", "--base", "example.org"], "T").assert_fails(2, "https://");
}

#[test]
fn every_option_of_run_and_shove_is_known_to_link() {
    for (machine, command) in [("cubically", "run"), ("twotime", "run"), ("slide", "shove")] {
        let help = oddball(&[machine, command, "-h"], "");
        let lines = help.success().lines().filter(|line| line.trim_start().starts_with('-'));
        let words = lines.filter_map(|line| line.split(' ').find(|word| word.starts_with("--")));
        let options: Vec<_> = words.collect();
        assert!(options.len() > 5, "{options:?}");
        for option in options {
            let stderr = link(machine, &[option], "").stderr;
            assert!(!stderr.contains("unexpected argument"), "{machine}: {stderr}");
        }
    }
}

#[test]
fn a_link_that_firefox_may_refuse_gets_a_warning() {
    // These letters hardly compress, so the link is about as long as the input.
    let next = |state: &u64| Some(state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1));
    let letters = std::iter::successors(Some(1), next).map(|state| b'#' + (state >> 58) as u8);
    let input = Vec::from_iter(letters.take(1_020_000));
    let run = link("cubically", &["-e", "~"], input);
    assert!(run.stdout.len() > 1_000_000);
    assert!(run.stderr.contains("Firefox may refuse"), "{}", run.stderr);
}
