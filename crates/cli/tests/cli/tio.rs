//! Links to Try It Online are made and opened, and any link may stand for a program's file.

use std::process::Command;
use std::{env, fs};

use oddball_link::{Cubically, State};

use crate::support::{Run, oddball, run};

const NET: &str = "  00\n  11\n15220344\n15220344\n  33\n  55\n";

fn cubically(arguments: &[&str], stdin: &str) -> Run {
    oddball(&[&["cubically"], arguments].concat(), stdin)
}

fn link(arguments: &[&str], stdin: &str) -> String {
    cubically(&[&["link"], arguments].concat(), stdin).success().trim_end().into()
}

fn opened(link: &str) -> Cubically {
    match State::from_link(link) {
        Ok(State::Cubically(work)) => work,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_link_gives_the_code_the_input_and_the_size() {
    for site in [&["--tio"][..], &["--base", "https://example.org/"]] {
        let link = link(&[site, &["-e", "$:+1⊕𝟘%", "--size", "4"]].concat(), "100");
        assert_eq!(cubically(&["run", &link], "5").success(), "116");
        assert_eq!(
            cubically(&["run", &link, "--size", "2", "--input-text", "1"], "").success(),
            "5"
        );
        assert_eq!(cubically(&["bytes", &link], "").success(), "7\n");
        cubically(&["test", &link, "--case", "1 -> 17"], "").success();
        cubically(&["check", &link], "").success();
    }
}

#[test]
fn a_link_is_shrunk_on_its_own_cube() {
    let link = link(&["--tio", "-e", "RRRR%1", "--size", "4"], "");
    let golf = cubically(&["golf", "--from", &link, "--text", "16", "--enough", "2"], "");
    assert_eq!(golf.success().trim_end(), "%1");
}

#[test]
fn a_post_has_a_link_and_asks_for_no_flag() {
    let arguments = ["-e", "%1$%7", "--cube", "-", "--input-text", "42"];
    let post = cubically(&[&["bytes", "--post"], &arguments[..]].concat(), NET);
    let link = link(&[&["--tio"], &arguments[..]].concat(), NET);
    assert!(post.success().ends_with(&format!("[Try it online!]({link})\n")));
    assert!(!post.success().contains("flag"));
    assert_eq!(cubically(&["run", &link], "").success(), "1242");

    // As the site runs it.
    let Some(peer) = env::var_os("CUBICALLY_PEER") else { return };
    let (work, file) = (opened(&link), tempfile::NamedTempFile::new().unwrap());
    fs::write(&file, work.code).unwrap();
    let site = run(Command::new(peer).arg("fu").arg(file.path()).arg(work.size), work.input);
    assert_eq!(site.stdout, b"1242");
}

#[test]
fn what_the_site_cannot_take_is_named() {
    let dump = format!("Notepad: 7\n\n{NET}");
    let arguments = ["-e", "%6", "--cube", "-"];
    cubically(&[&["link", "--tio"], &arguments[..]].concat(), &dump).assert_fails(2, "notepad");
    let post = cubically(&[&["bytes", "--post"], &arguments[..]].concat(), &dump);
    assert!(!post.success().contains("tio.run") && post.stderr.contains("has no link"));
    cubically(&["link", "--tio", "-e", "+#100%"], "").assert_fails(2, "golf --template");
    let seeded = cubically(&["link", "--tio", "-e", "%", "--seed", "1"], "");
    assert!(seeded.stderr.contains("leaves out --seed"), "{}", seeded.stderr);
}

#[test]
fn a_bad_link_is_explained() {
    let whole = link(&["--tio", "-e", "RUF%012345"], "");
    let slide = oddball(&["slide", "link", "up", "--base", "https://example.org/"], "T");
    for (link, words) in [
        (&whole[..whole.len() - 8], "damaged or cut short"),
        ("https://tio.run/", "has no program"),
        (slide.success(), "another machine"),
    ] {
        cubically(&["run", link], "").assert_fails(2, words);
    }
}
