//! The module that runs, tests, compiles and golfs Python.

#![allow(unreachable_pub, reason = "wasm-bindgen exports only what is `pub`, from any module")]
#![allow(missing_docs, reason = "the exports are for web/src/worker alone")]

mod python_runs;
mod search;

use std::sync::Arc;

use oddball_cubically::cases::{Excerpt, quote};
use oddball_cubically::{Cube, Memory};
use oddball_cubically_golf::{Goal, Source, Standing};
use oddball_cubically_ir::statements::{self, Domain};
use oddball_link::Cubically;
use oddball_wasm::cubically;
use oddball_wasm::post::{self, Answer};
use oddball_wasm::problem::{Outcome, Problem};
use oddball_wasm::verdicts::Judgement;
use python_runs::Python;
use search::{Best, Golfer};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

fn main() {}

/// The field of the work that holds a goal's source.
fn source(work: &Cubically) -> (&'static str, &str) {
    ("python", &work.python)
}

/// Cases only check the Python, so it must pass them.
fn goal(work: &Cubically) -> Outcome<Goal> {
    if work.python.trim().is_empty() {
        return Err(Problem::general("write some Python first"));
    }
    let mut python = Python::read(work)?;
    let mut goal = Goal::default();
    if cubically::has_cases(work) {
        let cases = cubically::cases(work)?;
        let mut fails = |&index: &usize| python.judge(&cases, index).judgement != Judgement::Passes;
        if let Some(index) = (0..cases.len()).find(&mut fails) {
            return Err(Problem::general(format_args!("the Python fails case {}", index + 1)));
        }
        goal = Goal::cases(cases);
    } else if let Some(stop) = python.domain.why_empty() {
        return Err(python_runs::stopped(work, "it fails on every input that was tried", stop));
    }
    let program = statements::optimise(&python.streamed)
        .map_err(|error| Problem::syntax("python", &work.python, &error))?;
    let source = Source::Statements { program, domain: Arc::new(python.domain) };
    Ok(Goal { source: Some(source), ..goal })
}

fn domain(goal: &Goal) -> &Domain {
    match &goal.source {
        Some(Source::Statements { domain, .. }) => domain,
        _ => unreachable!("every goal of this module has statements"),
    }
}

/// Where an answer is right, and where it may be slow.
fn remarks(goal: &Goal, standing: &Standing) -> Vec<String> {
    let evidence = standing.evidence();
    let right = format!("it matches the Python on every valid input: {}", domain(goal));
    let slow = evidence.slow_input.map(|input| {
        let (steps, input) = (goal.max_steps, Excerpt::around(&input, 0));
        format!("it takes more than {steps} steps on {input}. An `assert` can rule such inputs out")
    });
    let too_deep = evidence.too_deep.map(|text| {
        let text = quote(text.as_bytes());
        format!("if its recursion overflows the C interpreter's stacks, it prints {text} and stops")
    });
    [Some(right), slow, too_deep].into_iter().flatten().collect()
}

/// The Python's first answer, or the work's own if that is right and shorter.
fn compile(work: &Cubically) -> Outcome<(Golfer, Best)> {
    let golfer = Golfer::start(work, 1, 1)?;
    if !work.compiled.is_empty() {
        golfer.offer(&work.compiled);
    }
    let slow = || Problem::general("no program was found that ends within the step limit");
    let best = golfer.best().ok_or_else(slow)?;
    Ok((golfer, best))
}

#[wasm_bindgen(js_name = pythonCompile)]
pub fn compiled(work: Ts<Cubically>) -> Outcome<Ts<Best>> {
    Ok(compile(&work.to_rust()?)?.1.into_ts()?)
}

#[wasm_bindgen(js_name = pythonAnswer)]
pub fn answer(work: Ts<Cubically>, link: Option<String>) -> Outcome<Ts<Answer>> {
    let work = work.to_rust()?;
    let (golfer, best) = compile(&work)?;
    let goal = golfer.goal();
    let post = post::cubically(&best.code, &work.input, &Memory::new(Cube::solved(goal.size)));
    post::answer(post.with_python(&work.python, &domain(goal).to_string(), false), link)
}
