//! Links open as what they were made from, or not at all.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use oddball_link::{Cubically, Error, MAX_STATE_BYTES, State, Tio};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Links with every field of version 1. People have posted links like these: never change a row.
fn pinned() -> Vec<(String, State)> {
    let row = |line| {
        let row: serde_json::Value = serde_json::from_str(line).unwrap();
        (
            row["link"].as_str().unwrap().into(),
            serde_json::from_value(row["state"].clone()).unwrap(),
        )
    };
    include_str!("version-1.jsonl").lines().map(row).collect()
}

fn program(code: &str) -> State {
    State::Cubically(Cubically { code: code.into(), ..Cubically::default() })
}

/// A link with a true checksum, whatever is in it.
fn forge(head: &str, json: &str) -> String {
    let data = URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec(json.as_bytes(), 1));
    let body = format!("{head}/{data}");
    format!("#{body}/{:08x}", crc32fast::hash(body.as_bytes()))
}

#[test]
fn links_of_version_1_open() {
    assert_eq!(pinned().len(), 4);
    for (link, state) in pinned() {
        assert_eq!(State::from_link(&link).as_ref(), Ok(&state));
        assert_eq!(State::from_link(&state.to_link("").unwrap()), Ok(state));
    }
}

#[test]
fn every_cut_and_every_changed_character_is_noticed() {
    for (link, _) in pinned() {
        for at in 1..link.len() {
            let (before, after) = (&link[..at], &link[at + 1..]);
            let changes = ["", "A", "0", "/", "é"].map(|new| format!("{before}{new}{after}"));
            for damaged in changes.iter().map(String::as_str).chain([before]) {
                if damaged != link {
                    assert_eq!(State::from_link(damaged), Err(Error::Damaged), "{damaged}");
                }
            }
        }
    }
}

#[test]
fn what_a_later_release_may_write_is_refused_by_name() {
    for (head, json, cause) in [
        ("cubically/2", "{}", "version 2"),
        ("hexagony/1", "{}", "`hexagony`"),
        ("slide/1", r#"{"gravity":"up"}"#, "`gravity`"),
    ] {
        let message = State::from_link(&forge(head, json)).unwrap_err().to_string();
        assert!(message.contains("newer") && message.contains(cause), "{message}");
    }
}

#[test]
fn the_limit_is_the_same_both_ways() {
    let code = "R".repeat(MAX_STATE_BYTES - r#"{"code":""}"#.len());
    assert_eq!(State::from_link(&program(&code).to_link("").unwrap()), Ok(program(&code)));
    assert_eq!(program(&format!("{code}R")).to_link(""), Err(Error::TooBig));
    let too_big = forge("cubically/1", &format!(r#"{{"code":"{code}R"}}"#));
    assert_eq!(State::from_link(&too_big), Err(Error::TooBig));
}

#[test]
fn a_link_can_be_the_base_of_another() {
    let first = program("R").to_link("https://example.org/?a=b").unwrap();
    assert_eq!(program("U").to_link(&first), program("U").to_link("https://example.org/?a=b"));
}

/// These were compressed by zlib, as the site's own are.
#[test]
fn links_to_try_it_online_open() {
    let whole = "https://tio.run/##Sy5NykxOzMmp/K/y30rb8FHXVMP/qv8NDQz@m/xLy0lML/6vW/E1JTWpNB0A";
    let (code, input, size) = ("$\n:+1⊕1\n%".into(), "100".into(), "4".into());
    let work = State::Cubically(Cubically { code, input, size, ..Cubically::default() });
    for link in [whole, &whole.replace('@', "%40"), &whole.replace("##", "#%23")] {
        assert_eq!(State::from_link(link).as_ref(), Ok(&work));
    }
    assert_eq!(State::from_link(&whole[..40]), Err(Error::Damaged));
    assert_eq!(State::from_link("https://tio.run/#cubically#@69q@v8/AA"), Ok(program("%5")));
    let python = State::from_link("https://tio.run/##K6gsycjPM/7/v6AoM69Ew1Dz/38A");
    assert_eq!(python, Err(Error::OtherLanguage("python3".into())));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_run_comes_back_from_try_it_online(code in "(?s).{0,99}", input in "(?s).{0,99}") {
        let link = Tio { code: &code, input: &input, size: 5, net: None, notepad: 0 }.to_link();
        let work = Cubically { code, input, size: "5".into(), ..Cubically::default() };
        prop_assert_eq!(State::from_link(&link.unwrap()), Ok(State::Cubically(work)));
    }

    #[test]
    fn any_text_comes_back_from_a_plain_fragment(code in "(?s).{0,200}") {
        let link = program(&code).to_link("").unwrap();
        prop_assert!(link[1..].chars().all(|c| c.is_ascii_alphanumeric() || "/-_".contains(c)));
        prop_assert_eq!(State::from_link(&link), Ok(program(&code)));
    }
}
