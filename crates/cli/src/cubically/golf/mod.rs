//! `oddball cubically golf`.

mod arguments;
mod report;
mod watch;

use std::time::Instant;

pub(crate) use arguments::Arguments;
use arguments::Request;
use oddball_cubically::cases::{Case, Cases, Trial};
use oddball_cubically::golf::{Goal, GolfError};
use oddball_cubically::{Cube, Options, Program};
use report::Report;

use super::cases;
use crate::failure::{Failure, Outcome, note};
use crate::style::Brush;
use crate::{excerpt, output};

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let request = arguments.request()?;
    let Request { goal, options } = &request;
    let started = Instant::now();
    let updates = watch::start(goal.clone(), options.clone(), arguments.threads, arguments.enough)?;
    let standing = watch::watch(&updates, started, arguments.time());
    let standing = standing.map_err(|error| refusal(&error, &request))?;
    let cases = cases_of(goal);
    let Some(best) = &standing.best else {
        return Err(Failure::failed(report::nothing_found(&standing, cases.is_some())));
    };
    let report = Report::new(best, &standing, cases, started.elapsed().as_secs_f64());
    options.warnings(&best.code).iter().for_each(|warning| note(excerpt::warning(warning)));
    if arguments.json {
        output::print(serde_json::to_string(&report).expect("a report is plain data") + "\n")?;
    } else {
        output::print(format!("{}\n", best.code))?;
    }
    note(report.summary(arguments.state.is_some() || cases.is_some()));
    Ok(())
}

fn cases_of(goal: &Goal) -> Option<&Cases> {
    if let Goal::Cases(cases) = goal { Some(cases) } else { None }
}

/// Why the search cannot start, with the case that the program of `--from` fails.
fn refusal(error: &GolfError, request: &Request) -> Failure {
    let shown = if let GolfError::FromFails { case, .. } = error {
        failing_case(*case, request)
    } else {
        None
    };
    let headline = excerpt::headline(&error.to_string());
    Failure::bad_input_rendered(
        [Some(headline), shown].into_iter().flatten().collect::<Vec<_>>().join("\n"),
    )
}

/// The case at `index`, or else the text, above what the program of `--from` prints for it.
fn failing_case(index: Option<usize>, request: &Request) -> Option<String> {
    let Request { goal, options } = request;
    let (case, newline) = match (goal, index) {
        (Goal::Text(text), _) if options.after.is_empty() => {
            (Case::output("", text.clone()), options.trailing_newline)
        }
        _ => (cases_of(goal)?.get(index?)?.clone(), cases_of(goal)?.trailing_newline()),
    };
    let program = Program::parse(options.from.as_ref()?).ok()?;
    let verdict =
        Trial::new(&program, &case, newline, Options::new(Cube::solved(options.size))).finish();
    let wrong = match verdict.outcome {
        oddball_cubically::cases::Outcome::WrongByte { index, .. } => Some(index),
        _ => None,
    };
    Some(
        cases::comparison(&case, &verdict.printed, wrong, Brush { has_colour: true })
            .trim_end()
            .into(),
    )
}
