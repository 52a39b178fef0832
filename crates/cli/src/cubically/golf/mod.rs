//! `oddball cubically golf`.

mod arguments;
pub(super) mod merge;
mod proof;
mod refusal;
mod report;
mod summary;
mod watch;

use std::time::Instant;

pub(crate) use arguments::Arguments;
use arguments::Form;
use oddball_cubically::Program;
use oddball_cubically_golf::{self as golf, Answer, Standing};
use report::Report;
use serde_json::Value;

use crate::failure::{Failure, Outcome, note};
use crate::output::Output;
use crate::plural::counted;

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let started = Instant::now();
    let request = arguments.request()?;
    // A file that cannot be written is better found out before the search than after it.
    let destination = Output::for_new_version(arguments.output.as_deref(), arguments.shrunk())?;
    if let Some(Form::Template) = arguments.emit {
        let lowering =
            golf::lowering(&request.goal).map_err(|error| refusal::refusal(&error, &request))?;
        return destination.save(format!("{}\n", lowering.expect("the source is Python")));
    }
    let search = watch::Search::start(&request, arguments.threads, arguments.enough)?;
    let (standing, is_finished) = search.follow(&request, started, arguments.time())?;
    if let Some(Form::Python) = arguments.emit {
        let rule = standing.rule().ok_or_else(|| Failure::failed(summary::no_rule(is_finished)))?;
        destination.save(rule.to_string())?;
        summary::doubt(&rule, &request).iter().for_each(note);
        return Ok(());
    }
    if arguments.proof.is_shard() {
        destination.save(merge::to_json(&standing.result()) + "\n")?;
        note(summary::of_shard(request.options.shard, &standing));
        return Ok(());
    }
    let best = standing.best();
    let old =
        destination.old_text(Program::MAX_SOURCE_BYTES).and_then(|it| answer_in(&it, &standing));
    let old = old.filter(|old| best.as_ref().is_none_or(|best| old.length <= best.length));
    if let (Some(old), Some(path)) = (old, &arguments.output) {
        let found = best.map_or("nothing".into(), |best| counted(best.length, "byte"));
        let (path, length) = (path.display(), counted(old.length, "byte"));
        note(format_args!(
            "kept {path}, which already has an answer of {length}: the search found {found}"
        ));
        return Ok(());
    }
    let Some(best) = best else {
        return Err(Failure::failed(summary::nothing_found(&request, &standing, is_finished)));
    };
    let report = Report::new(&best, &request, &standing, started.elapsed().as_secs_f64());
    let json = || serde_json::to_string(&report).expect("a report is plain data") + "\n";
    destination.save(if arguments.json { json() } else { best.file() })?;
    note(format_args!("{} ({})", summary::of_answer(&best, &request, &standing), report.effort()));
    summary::remarks(&best, &request, &standing).iter().for_each(note);
    Ok(())
}

/// The answer in a file that an earlier search may have written, if it meets the goal as it stands.
fn answer_in(text: &str, standing: &Standing) -> Option<Answer> {
    let json = serde_json::from_str::<Value>(text).ok();
    let code = json.as_ref().and_then(|json| json["program"].as_str()).unwrap_or(text);
    let answer = standing.check(code).ok()?;
    let end = code.strip_prefix(&answer.code)?;
    (end.is_empty() || answer.allows_newline).then_some(answer)
}
