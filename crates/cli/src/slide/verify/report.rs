//! Puts the judge's verdict into words.

use std::time::Duration;

use oddball_slide::Blocks;
use oddball_text::Position;

use super::folder::Written;
use super::runner::{Fault, Problem};
use super::trials::{MAX_PROGRAM_BYTES, Plan, Size, Trial};

// Of a larger text, only so much is shown, around the place that matters.
const MAX_LINES: usize = 24;
const MAX_COLUMNS: usize = 2000;
const START: Position = Position { line: 1, column: 1 };

/// `too_slow` has the indices of the trials that timed out without that being a fault.
pub(super) fn score(blocks: &Blocks, plan: &Plan, too_slow: &[usize], timeout: Duration) -> String {
    let all_runs: usize = plan.trials.iter().map(|trial| trial.moves.len()).sum();
    let runs = all_runs - too_slow.len();
    let slow_moves = |size: Size| -> Vec<&str> {
        let slow = plan.trials.iter().enumerate().filter(|(index, _)| too_slow.contains(index));
        let of_size = slow.filter(|(_, trial)| Size::of(&trial.board) == size);
        of_size.map(|(_, trial)| trial.moves[0].name()).collect()
    };
    let (passed, slow): (Vec<Size>, _) =
        plan.sampled.iter().partition(|&&size| slow_moves(size).is_empty());
    let mut report = format!("passed {runs} runs: every board up to {}, and chains\n", plan.up_to);
    if !passed.is_empty() {
        report += &format!("larger boards tried: {}\n", listed(&passed));
    }
    for size in slow {
        let (moves, seconds) = (slow_moves(size).join(", "), timeout.as_secs_f64());
        report +=
            &format!("not tried: {size} {moves} (timed out after {seconds} s; raise --timeout)\n");
    }
    if !plan.left_out.is_empty() {
        let (sizes, limit) = (listed(&plan.left_out), MAX_PROGRAM_BYTES >> 20);
        report +=
            &format!("not tried: {sizes} (programs over {limit} MiB; name them with --board)\n");
    }
    report + &format!("score: {} ({}×{})\n", blocks.area(), blocks.width(), blocks.height())
}

fn listed(sizes: &[Size]) -> String {
    Vec::from_iter(sizes.iter().map(Size::to_string)).join(", ")
}

pub(super) fn cannot_run(command: &str, complaint: &str) -> String {
    format!(
        "cannot run `{command}`: {}\nIs it installed? It runs in a temporary folder, so a tool that \
         is not on PATH needs its full path.",
        printable(complaint)
    )
}

pub(super) fn fault(blocks: &Blocks, fault: &Fault) -> String {
    let Fault { trial: Trial { board, moves, .. }, expected, problem, ending } = fault;
    let named: Vec<_> = moves.iter().map(|each| format!("{each} ({})", each.number())).collect();
    let heading = format!("failed on this {} board, shoved {}", Size::of(board), named.join(", "));
    let mut report = section(&heading, &board.to_string(), START);
    let expected_text = blocks.build(expected);
    let (summary, actual) = match problem {
        Problem::Hung => {
            let hint = match ending.read_input {
                true => "stdin stays open, so it must not wait for the end of input",
                false => "it had not read its input yet",
            };
            let seconds = ending.elapsed.as_secs_f64();
            (format!("timed out, and was stopped after {seconds:.1} s ({hint})"), None)
        }
        Problem::WroteNothing => ("neither rewrote its file nor wrote a new one".into(), None),
        Problem::OnlyCopied(names) => {
            let names = printable(&names.join(", "));
            let why = format!("{names} existed before it got its input");
            (format!("neither rewrote its file nor wrote a new one ({why})"), None)
        }
        Problem::WroteSeveral(names) => {
            (format!("wrote more than one new program: {}", printable(&names.join(", "))), None)
        }
        Problem::IgnoredInput => {
            ("did not read its input, as it must even if nothing can move".into(), None)
        }
        Problem::WroteWrong(file) => (difference(&expected_text, file), Some(file)),
    };
    report += &format!("the program {summary}\n");
    let focus = actual.map_or(START, |file| first_difference(&expected_text, &file.text));
    report += &section("expected board", &expected.to_string(), START);
    if let Some(found) = actual.and_then(|file| blocks.read(&file.text).ok()) {
        report += &section("actual board", &found.to_string(), START);
    }
    report += &section("expected file", &expected_text, focus);
    if let Some(file) = actual {
        report += &section("actual file", &file.text, focus);
    }
    if let Some(status) = ending.status.filter(|status| !status.success()) {
        report += &format!("the command ended with {status}\n");
    }
    if !ending.printed.is_empty() {
        report += &section("the command printed", &ending.printed, START);
    }
    report
}

fn difference(expected: &str, actual: &Written) -> String {
    let how = if expected.strip_suffix('\n') == Some(&actual.text) {
        "lacks the last newline (if that is meant, give --no-last-newline)".into()
    } else if actual.text.strip_suffix('\n') == Some(expected) {
        "has one newline too many at its end".into()
    } else {
        format!("is wrong from {}", first_difference(expected, &actual.text))
    };
    format!("left the file `{}`, which {how}", printable(&actual.name))
}

fn first_difference(expected: &str, actual: &str) -> Position {
    Position::of(expected, expected.bytes().zip(actual.bytes()).take_while(|(a, b)| a == b).count())
}

/// A heading over an indented text, with `…` wherever some of that is left out.
fn section(heading: &str, text: &str, focus: Position) -> String {
    let first_shown = |focus: usize, most: usize| if focus > most { focus - most / 2 } else { 0 };
    let (top, left) = (first_shown(focus.line, MAX_LINES), first_shown(focus.column, MAX_COLUMNS));
    let cut = |is_cut: bool| if is_cut { "…" } else { "" };
    let mut section = format!("{heading}:{}\n", if text.is_empty() { " (empty)" } else { "" });
    let mut lines = text.split_terminator('\n').skip(top);
    if top > 0 {
        section += "    …\n";
    }
    for line in lines.by_ref().take(MAX_LINES) {
        let mut characters = line.chars().skip(left);
        let shown = printable(&characters.by_ref().take(MAX_COLUMNS).collect::<String>());
        section += &format!("    {}{shown}{}\n", cut(left > 0), cut(characters.next().is_some()));
    }
    if lines.next().is_some() {
        section += "    …\n";
    }
    section
}

/// Escapes control characters, so that they can be seen and cannot command the terminal.
fn printable(text: &str) -> String {
    let escape = |c: char| if c.is_control() { c.escape_debug().to_string() } else { c.into() };
    text.chars().map(escape).collect()
}
