//! Puts what a search found into words.

use oddball_twotime::{Program, Puzzle, Report, Shard, Time};

use crate::plural::counted;

pub(super) fn nothing_found(report: &Report) -> String {
    format!("no solution of up to {}", counted(report.max_length(), "byte"))
}

/// What an unfinished search has proved.
pub(super) fn how_far(report: &Report) -> Option<String> {
    let scope = match report.shard() {
        Shard::WHOLE => String::new(),
        shard => format!(" of shard {shard}"),
    };
    Some(match report.stopped_at()?.checked_sub(1) {
        None => format!("Interrupted before any length{scope} was ruled out."),
        Some(length) => {
            let length = counted(length, "byte");
            format!("Interrupted. Every pair{scope} of up to {length} was ruled out.")
        }
    })
}

/// Each solution as the arguments that run it, and then what has been proved. `all` says whether
/// the report has every solution.
pub(super) fn solutions(report: &Report, all: bool, further: Option<&Puzzle>) -> String {
    let (Some(length), solutions) = (report.length(), report.solutions()) else {
        return how_far(report).map(|line| line + "\n").unwrap_or_default();
    };
    let halves =
        Vec::from_iter(solutions.iter().map(|it| [&it.x, &it.y].map(|it| format!("'{it}'"))));
    let [x_width, y_width] =
        [0, 1].map(|axis| halves.iter().map(|it| it[axis].len()).max().unwrap_or(0));
    let (mut text, mut passing) = (String::new(), 0);
    for (solution, [x, y]) in solutions.iter().zip(&halves) {
        text += &match further.map(|further| failure(further, solution)) {
            None => format!("-x {x:x_width$} -y {y}\n"),
            Some(failure) => {
                passing += usize::from(failure.is_none());
                let mark = failure.unwrap_or_else(|| "passes the further cases too".into());
                format!("-x {x:x_width$} -y {y:y_width$}  # {mark}\n")
            }
        };
    }
    let count = if all { counted(solutions.len(), "solution") } else { "A solution".into() };
    let proof = how_far(report).unwrap_or_else(|| "Every shorter pair was ruled out.".into());
    text += &format!("{count} of {}. {proof}\n", counted(length, "byte"));
    if let Some(further) = further {
        text += &format!("Of those, {}.\n", passing_further(passing, further));
    }
    text
}

/// One line of a search over several times, of which `last` is the latest.
pub(super) fn row(report: &Report, at: Time, last: Time, further: Option<&Puzzle>) -> String {
    let (at, width) = (at.to_string(), last.to_string().len());
    if let Some(how_far) = how_far(report) {
        let found = report.solutions().first();
        let found = found.map(|it| format!(" Found so far: -x '{}' -y '{}'", it.x, it.y));
        return format!("{at:width$}  {how_far}{}\n", found.unwrap_or_default());
    }
    let Some(length) = report.length() else {
        return format!("{at:width$}  {}\n", nothing_found(report));
    };
    let solutions = report.solutions();
    let marks = further.map(|further| {
        let passing = solutions.iter().filter(|it| further.first_failure(it).is_none()).count();
        format!(", of which {}", passing_further(passing, further))
    });
    let (length, count) = (counted(length, "byte"), counted(solutions.len(), "solution"));
    format!("{at:width$}  {length}, {count}{}\n", marks.unwrap_or_default())
}

fn failure(further: &Puzzle, solution: &Program) -> Option<String> {
    let (case, end) = further.first_failure(solution)?;
    Some(format!("fails {case}: {}", case.mismatches(&end).first()?))
}

fn passing_further(passing: usize, further: &Puzzle) -> String {
    let subject = match passing {
        0 => "none passes".into(),
        1 => "1 passes".into(),
        _ => format!("{passing} pass"),
    };
    format!("{subject} the {}", counted(further.cases().len(), "further case"))
}
