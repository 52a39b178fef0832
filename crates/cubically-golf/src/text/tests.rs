//! The parts of the text golfer, each by itself.

use oddball_cubically::interpreter::Random;
use oddball_cubically::language::token::FIRST_VARIABLE;
use oddball_cubically::{Memory, codepage};

use super::attempt::Attempt;
use super::functions::{Function, Functions};
use super::homes::{self, Bonuses};
use super::plan::vary::vary;
use super::plan::{Plan, Planner};
use super::round::Round;
use super::variables::{Variable, Variables};
use crate::target::beam::{Frontier, Node};
use crate::target::heuristic::BYTE;
use crate::target::runs::{self, Run};
use crate::target::start::Start;
use crate::target::testing::{finish, run, tokens};

const CHORUS: &str = "row your boat, row your boat, gently down the stream; row your boat, merrily";

fn start() -> Start {
    Start::default()
}

fn plans(start: &Start, text: &str) -> Vec<Plan> {
    let planner = Planner { start, text: text.as_bytes(), runs: &runs::find(text.as_bytes()) };
    finish(async |meter| planner.draw_up(meter).await)
}

/// The program for a plan, once it has been seen to print the text.
fn attempt(start: &Start, text: &str, plan: &Plan) -> String {
    let text = text.as_bytes();
    let attempt = Attempt { start, text, runs: &runs::find(text), plan };
    let code = finish(async |meter| attempt.run(16, meter).await).unwrap();
    assert_eq!(run(&Memory::default(), code.clone()).0, text);
    codepage::decode(&code).unwrap()
}

#[test]
fn runs_are_found_with_their_periods() {
    let found = |text: &str| -> Vec<_> {
        let describe = |run: Run| (run.start..run.end, run.period, run.is_progression, run.decimal);
        runs::find(text.as_bytes()).into_iter().map(describe).collect()
    };
    assert_eq!(found("x-aaaaaa!"), [(2..8, 1, false, false)]);
    assert_eq!(found("abcdefg"), [(0..7, 1, true, false)]);
    assert_eq!(found("hi! hi! hi! "), [(0..12, 4, false, false)]);
    assert!(found("8,9,10,11,12,13,").contains(&(0..16, 2, true, true)));
    assert_eq!(found("aaaa or no run"), []);
}

#[test]
fn digits_that_change_are_read_as_numbers_and_as_bytes() {
    let text = b"a1a3a5a7a9";
    let rounds = Round::readings(&runs::find(text)[0], text, 0);
    let readings = rounds.iter().flat_map(|round| &round.progressions);
    let readings: Vec<_> = readings.map(|it| (it.token.value, it.stride)).collect();
    assert_eq!(readings, [(1, 2), (i32::from(b'1'), 2)]);
}

#[test]
fn linking_keeps_only_the_functions_and_stores_that_pay() {
    let (exit, mut functions) = (start().state, Functions::new());
    for (number, code) in [(1, "@4"), (2, "+5*3-2@"), (3, "+1+2+3@"), (4, "+4*4-4@")] {
        functions.add(b"x", Function { number, place: 0..1, code: tokens(code), exit });
    }
    let program = functions.link(&tokens("→ⓐ→ⓑf1f2f2f4f4f4f1←ⓑ"), 1);
    assert_eq!(codepage::decode(&program).unwrap(), "⇒+4*4-4@\n⇒+5*3-2@\n→ⓑ@4f2f2f1f1f1@4←ⓑ");
}

#[test]
fn a_variable_is_recalled_only_after_its_store() {
    let variable = Variable { name: FIRST_VARIABLE, byte: b'e', stored_at: 5 };
    let (variables, start) = (Variables { list: vec![variable] }, start());
    let recalls = |byte, at| variables.recalls(&start.context.bare, byte, at)[0].is_some();
    assert_eq!([recalls(b'e', 5), recalls(b'e', 6)], [false, true]);
    assert_eq!([recalls(b'f', 6), recalls(b'k', 6)], [true, false]);
    assert_eq!([variables.limit(2..9), variables.limit(6..9)], [5, 9]);
}

#[test]
fn the_first_home_is_the_cheapest_and_the_next_has_the_wanted_sum() {
    let Start { context, state, .. } = start();
    let mut bonuses = Bonuses::of_text(b"", &context.model);
    bonuses.add(10, 10 * BYTE);
    let homes = homes::pick(&context, &Frontier::new(vec![Node::root(state)]), &bonuses, 1, 5000);
    assert_eq!((homes.len(), homes[0].node.cost), (2, 0));
    let (_, memory) = run(&Memory::default(), homes[1].turns.bytes());
    assert!(memory.locations().contains(&10));
}

#[test]
fn a_phrase_that_recurs_is_planned_and_every_plan_prints_the_text() {
    let start = start();
    let plans = plans(&start, CHORUS);
    assert!(plans.contains(&Plan::default()));
    assert!(plans.iter().any(|plan| plan.variables.list.iter().any(|it| it.byte == b'o')));
    assert!(plans[0].phrases.iter().any(|it| CHORUS[it.place.clone()].contains("row your boat")));
    let lengths: Vec<_> =
        plans.iter().map(|plan| attempt(&start, CHORUS, plan).chars().count()).collect();
    assert!(lengths[0] < *lengths.last().unwrap(), "{lengths:?}");
}

#[test]
fn a_changed_plan_still_prints_the_text() {
    let (start, mut random) = (start(), Random(1));
    let planner = Planner { start: &start, text: CHORUS.as_bytes(), runs: &[] };
    let (mut plan, mut changes) = (plans(&start, CHORUS).remove(0), 0);
    for _ in 0..40 {
        if let Some(changed) = vary(&planner, &plan, &mut random).filter(|it| *it != plan) {
            attempt(&start, CHORUS, &changed);
            (plan, changes) = (changed, changes + 1);
        }
    }
    assert!(changes >= 5, "{changes}");
}

#[test]
fn repeats_nest_and_count_in_the_notepad_or_in_a_variable() {
    let plain = |text: &str| attempt(&start(), text, &Plan::default());
    assert_eq!(plain(&format!("{}\n", "#".repeat(30)).repeat(9)).matches('[').count(), 2);
    let alphabet = plain("abcdefghijklmnopqrstuvwxyz");
    assert!(alphabet.contains('[') && !alphabet.contains('↔'), "{alphabet}");
    let lines = plain(&String::from_iter((1..40).map(|line| format!("Line {line}\n"))));
    assert!(lines.contains('↔') && lines.ends_with("]39"), "{lines}");
}
