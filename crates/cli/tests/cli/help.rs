//! `--help`, `--version`, completions and man pages.

use crate::support::{command, oddball, run};

/// Every command's words, found by following the help.
fn commands(words: Vec<String>) -> Vec<(Vec<String>, String)> {
    let arguments: Vec<&str> = words.iter().map(String::as_str).chain(["--help"]).collect();
    let help = oddball(&arguments, "").success().to_string();
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let names = listed
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next());
    let inner =
        names.filter(|name| *name != "help").map(|name| [&words[..], &[name.into()]].concat());
    inner.flat_map(commands).chain([(words.clone(), help.clone())]).collect()
}

#[test]
fn every_command_has_an_example_and_a_man_page() {
    let folder = tempfile::tempdir().unwrap();
    oddball(&["man", "-o", folder.path().to_str().unwrap()], "").success();
    let commands = commands(Vec::new());
    assert!(commands.len() > 15);
    for (words, help) in commands {
        let name = [&["oddball".into()], &words[..]].concat();
        let example = help.split_once("\nExample").map_or("", |parts| parts.1);
        assert!(example.contains(&name.join(" ")), "{help}");
        let page = std::fs::read_to_string(folder.path().join(name.join("-") + ".1")).unwrap();
        assert!(page.contains(".SH SYNOPSIS"));
    }
    assert!(oddball(&["man"], "").success().contains(".TH oddball 1"));
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(oddball(&["completions", shell], "").success().contains("max-steps"));
    }
}

#[test]
fn the_version_is_the_packages() {
    assert_eq!(
        oddball(&["--version"], "").success(),
        concat!("oddball ", env!("CARGO_PKG_VERSION"), "\n")
    );
}

#[test]
fn a_vector_level_that_is_not_there_is_refused() {
    let result = run(command(&["cubically", "run", "-e", ""]).env("ODDBALL_SIMD", "mmx"), "");
    result.assert_fails(2, "this processor has: fallback");
}

#[test]
#[cfg(target_os = "linux")]
fn help_that_cannot_be_written_is_an_error() {
    for arguments in [&["--help"][..], &["--version"], &["slide", "-h"], &["help", "cubically"]] {
        let full = std::fs::File::create("/dev/full").unwrap();
        let result = crate::support::command(arguments).stdout(full).output().unwrap();
        assert_eq!(result.status.code(), Some(2), "{arguments:?}");
    }
}

#[test]
fn completions_are_saved_in_a_fresh_home() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join(".local/share/bash-completion/completions/oddball");
    oddball(&["completions", "bash", "-o", path.to_str().unwrap()], "").success();
    let script = std::fs::read_to_string(path).unwrap();
    assert_eq!(script, oddball(&["completions", "bash"], "").success());
}
