//! Runs the `console` blocks of the README and the docs in a shell, since many of them use pipes.
//!
//! A line that starts with `$ ` is a command, continued by a last `\`. The lines up to the next one
//! are its stdout and stderr. Among those, `...` alone stands for any lines, and `[..]` for any
//! part of one. Each page has its own scratch folder, with copies of `examples/` and `entries/`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{root, run, shell};

struct Example<'a> {
    line: usize,
    command: String,
    output: Vec<&'a str>,
}

fn examples(page: &str) -> Vec<Example<'_>> {
    let (mut found, mut inside) = (Vec::<Example>::new(), false);
    for (index, line) in page.lines().enumerate() {
        if line.starts_with("```") {
            inside = line == "```console";
        } else if let (true, Some(command)) = (inside, line.strip_prefix("$ ")) {
            found.push(Example { line: index + 1, command: command.into(), output: Vec::new() });
        } else if inside {
            let example = found.last_mut().expect("a console block starts with a command");
            if example.command.ends_with('\\') {
                example.command += &format!("\n{line}");
            } else {
                example.output.push(line.trim_end());
            }
        }
    }
    found
}

fn line_matches(pattern: &str, line: &str) -> bool {
    let Some((before, after)) = pattern.split_once("[..]") else { return pattern == line };
    line.strip_prefix(before).is_some_and(|rest| {
        (0..=rest.len()).filter_map(|at| rest.get(at..)).any(|rest| line_matches(after, rest))
    })
}

fn lines_match(pattern: &[&str], lines: &[&str]) -> bool {
    match (pattern, lines) {
        ([], _) => lines.iter().all(|line| line.is_empty()),
        (["...", rest @ ..], _) => (0..=lines.len()).any(|at| lines_match(rest, &lines[at..])),
        (_, []) => pattern.iter().all(|line| line.is_empty()),
        ([first, rest @ ..], [line, others @ ..]) => {
            line_matches(first, line) && lines_match(rest, others)
        }
    }
}

fn failures(page: &Path) -> Vec<String> {
    let scratch = tempfile::tempdir().unwrap();
    let samples = ["examples", "entries"].map(|folder| root().join(folder));
    for folder in samples.iter().filter(|folder| folder.exists()) {
        run(Command::new("cp").arg("-RL").arg(folder).arg(scratch.path()), "").success();
    }
    fs::create_dir(scratch.path().join("docs")).unwrap();
    let text = fs::read_to_string(page).unwrap();
    let mut failures = Vec::new();
    for Example { line, command, output } in examples(&text) {
        let mut shell = shell();
        shell.arg("-c").arg(format!("exec 2>&1\n{command}")).current_dir(scratch.path());
        let found = run(&mut shell, "").stdout;
        let found = String::from_utf8_lossy(&found);
        if !lines_match(&output, &found.lines().map(str::trim_end).collect::<Vec<_>>()) {
            failures.push(format!("{}:{line}: $ {command}\nprinted:\n{found}", page.display()));
        }
    }
    failures
}

#[test]
fn the_manual_shows_what_the_commands_print() {
    let docs = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages: Vec<PathBuf> = docs
        .chain([root().join("README.md"), root().join("entries/README.md")])
        .filter(|path| path.is_file() && path.extension().is_some_and(|ending| ending == "md"))
        .collect();
    let failures: Vec<String> = pages.iter().flat_map(|page| failures(page)).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn wildcards_do_not_match_everything() {
    assert!(lines_match(&["a[..]c", "...", "z"], &["abbc", "x", "y", "z"]));
    assert!(!lines_match(&["a[..]c"], &["abd"]));
    assert!(!lines_match(&["a"], &["a", "b"]));
    assert!(!lines_match(&["...", "b"], &["a"]));
}
