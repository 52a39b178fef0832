//! The module that golfs a text, cases, a program or a template.

#![allow(unreachable_pub, reason = "wasm-bindgen exports only what is `pub`, from any module")]
#![allow(missing_docs, reason = "the exports are for web/src/worker alone")]

mod search;

use oddball_cubically::cases::TrailingNewline;
use oddball_cubically::debugger::{self, Debugger};
use oddball_cubically_golf::{Goal, Source, Standing};
use oddball_link::Cubically;
use oddball_wasm::cubically as work;
use oddball_wasm::problem::{Outcome, Problem};

/// A program with no cases is run for this much work to learn its output, which is about a second.
const MAX_WORK: u64 = 100_000_000;

fn main() {}

/// The field of the work that holds a goal's source.
fn source(work: &Cubically) -> (&'static str, &str) {
    ("code", &work.code)
}

fn goal(work: &Cubically) -> Outcome<Goal> {
    match work.golf_goal.as_str() {
        "" if work.golf.is_empty() => Err(Problem::general("type a text first")),
        "" if work.golf_newline => {
            Ok(Goal::text_within(work.golf.clone(), TrailingNewline::Optional.into()))
        }
        "" => Ok(Goal::text(work.golf.clone())),
        "cases" if !work::has_cases(work) => Err(Problem::general("paste some cases first")),
        "cases" => work::cases(work).map(Goal::cases),
        "program" => from_program(work),
        other => Err(Problem::general(format_args!("there is no goal called {other:?}"))),
    }
}

fn from_program(work: &Cubically) -> Outcome<Goal> {
    if work.code.is_empty() {
        return Err(Problem::general("write a program first"));
    }
    let start = work::memory(work)?;
    if !start.cube.is_solved() || start.notepad != 0 {
        return Err(Problem::general(
            "answers start from a solved cube, so clear the starting cube first",
        ));
    }
    let cases = work::has_cases(work).then(|| work::cases(work).map(Goal::cases)).transpose()?;
    if work.template {
        let source = Some(Source::Template(work::template(work)?));
        return Ok(Goal { source, ..cases.unwrap_or_default() });
    }
    work::check_is_plain(work)?;
    let goal = cases.map_or_else(|| output(work).map(Goal::text), Ok)?;
    Ok(Goal { from: Some(work.code.clone()), ..goal })
}

/// How far an answer can be trusted.
fn remarks(goal: &Goal, standing: &Standing) -> Vec<String> {
    let remark = match standing.evidence().cases {
        _ if goal.source.as_ref().is_some_and(Source::is_whole) => {
            Some("it matches the template on every input".into())
        }
        0 => None,
        _ if goal.cases.iter().flat_map(|cases| cases.iter()).all(|it| it.input.is_empty()) => None,
        1 => Some("it passes 1 case, and may fail on other input".into()),
        count => Some(format!("it passes {count} cases, and may fail on other input")),
    };
    let doubt = standing
        .guesses()
        .map(|_| "the cases are too few to tell it from a coincidence, so add more".into());
    remark.into_iter().chain(doubt).collect()
}

/// What a program prints, if that alone says what it does.
fn output(work: &Cubically) -> Outcome<Vec<u8>> {
    let options = work::case_options(work)?;
    // Every command that reads would take this.
    let mut run = Debugger::new(&work::program(work)?, options, b"1");
    run.head_for(debugger::Goal::End);
    while run.stepper().work() < MAX_WORK && run.advance(MAX_WORK).is_none() {}
    let timeline = run.timeline();
    let refuse = |reason: &str| Err(Problem::general(reason));
    match timeline.fault() {
        _ if !timeline.input().0.is_empty() => refuse("the program reads input, so it needs cases"),
        Some(fault) => refuse(&format!("the program faults: {fault}")),
        None if run.rest().is_none() => refuse("the program does not end soon, so it needs cases"),
        None => Ok(timeline.output_start().into()),
    }
}
