//! `oddball cubically golf`.

mod arguments;
pub(super) mod merge;
mod proof;
mod report;
mod watch;

use std::time::Instant;

pub(crate) use arguments::Arguments;
use arguments::Request;
use oddball_cubically::cases::{Case, Trial};
use oddball_cubically::{Cube, Options, Program};
use oddball_cubically_golf::{Goal, GolfError, ShardResult};
use report::Report;

use super::cases;
use crate::excerpt;
use crate::failure::{Failure, Outcome, note};
use crate::output::Output;
use crate::signals::Signals;
use crate::style::Brush;

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let request = arguments.request()?;
    let Request { goal, options, .. } = &request;
    // A file that cannot be written is better found out before the search than after it.
    let destination = Output::for_new_version(arguments.output.as_deref(), arguments.shrunk())?;
    let started = Instant::now();
    let updates = watch::start(goal.clone(), options.clone(), arguments.threads, arguments.enough)?;
    let standing = watch::watch(&updates, started, arguments.time());
    let Some(standing) = standing.map_err(|error| refusal(&error, &request))? else {
        return Signals::catch().check();
    };
    let cases = goal.cases();
    let (best, ruled_out) = (standing.best.as_ref(), standing.ruled_out.as_ref());
    if let Some(cases) = cases.filter(|_| arguments.proof.is_shard()) {
        destination
            .save(merge::to_json(&ShardResult::new(cases, options, best, ruled_out)) + "\n")?;
        note(report::of_shard(options.shard, &standing));
        return Ok(());
    }
    let Some(best) = best else {
        return Err(Failure::failed(report::nothing_found(&standing, cases.is_some())));
    };
    let report = Report::new(best, &standing, cases, started.elapsed().as_secs_f64());
    options.warnings(&best.code).iter().for_each(|warning| note(excerpt::warning(warning)));
    let json = || serde_json::to_string(&report).expect("a report is plain data");
    destination.save(if arguments.json { json() } else { best.code.clone() } + "\n")?;
    let may_be_proved = matches!(goal, Goal::State(_)) || cases.is_some();
    let verdict = report::verdict(best, ruled_out, cases.map(|cases| cases.len()), may_be_proved);
    note(format_args!("{verdict} ({})", report.effort()));
    Ok(())
}

/// Why the search cannot start, with the place in the template or the case that a program fails.
fn refusal(error: &GolfError, request: &Request) -> Failure {
    let shown = match (error, &request.template, &request.goal) {
        (GolfError::Uncompilable(error), Some(source), _) => {
            return Failure::failed_rendered(source.excerpt(error).error());
        }
        (GolfError::HoleWithoutCases(error), Some(source), _) => {
            return Failure::bad_input_rendered(source.excerpt(error).error());
        }
        (&GolfError::TemplateFails { case, .. }, _, Goal::Template { template, .. }) => {
            template.program().ok().and_then(|program| failing_case(Some(case), &program, request))
        }
        (&GolfError::FromFails { case, .. }, ..) => {
            let program = request.options.from.as_ref().and_then(|code| Program::parse(code).ok());
            program.and_then(|program| failing_case(case, &program, request))
        }
        _ => None,
    };
    let headline = excerpt::headline(&error.to_string());
    Failure::bad_input_rendered(
        [Some(headline), shown].into_iter().flatten().collect::<Vec<_>>().join("\n"),
    )
}

/// The case at `index`, or else the text, above what a program prints for it.
fn failing_case(index: Option<usize>, program: &Program, request: &Request) -> Option<String> {
    let Request { goal, options, .. } = request;
    let (case, tolerance) = match (goal, index) {
        (Goal::Text(text), _) if options.after.is_empty() => {
            (Case::output("", text.clone()), options.trailing_newline.into())
        }
        _ => (goal.cases()?.get(index?)?.clone(), goal.cases()?.tolerance()),
    };
    let verdict =
        Trial::new(program, &case, tolerance, Options::new(Cube::solved(options.size))).finish();
    let (wrong, brush) = (cases::wrong_byte(&verdict), Brush { has_colour: true });
    Some(cases::comparison(&case, &verdict.printed, wrong, brush).trim_end().into())
}
