//! The stages agree on generated programs, and on other people's.

use std::collections::BTreeMap;

use serde_json::Value;
use trust::{CPython, Checker, Effort, Peer, Sample, Stage, Verdict, sample};

/// The cases of a corpus program that are tried.
const CASES: usize = 20;

fn with_cpython(states: Option<u64>) -> Checker {
    let peer = std::env::var_os("CUBICALLY_PEER").map(|path| Peer::new(path.as_ref()).unwrap());
    Checker {
        cpython: Some(CPython::start().unwrap()),
        peer,
        last: Stage::Peer,
        states,
        effort: Effort::FULL,
    }
}

/// Whether a program compiles and runs on some input.
fn agrees(checker: &mut Checker, name: &str, sample: &Sample) -> bool {
    match checker.check(sample).unwrap() {
        Verdict::Agrees { inputs, .. } => inputs > 0,
        Verdict::Refused(message) => {
            println!("{name} is refused: {message}");
            false
        }
        Verdict::Differs(fault) => panic!("{name}: {fault}\n{}", sample.source),
    }
}

fn most_agree(checker: &mut Checker, seeds: std::ops::Range<u64>) {
    let all = seeds.clone().count();
    let agreed =
        seeds.filter(|&seed| agrees(checker, &format!("seed {seed}"), &sample(seed))).count();
    assert!(agreed * 2 > all, "only {agreed} of {all} programs were compared");
}

#[test]
fn the_stages_agree_with_each_other() {
    most_agree(
        &mut Checker {
            cpython: None,
            peer: None,
            last: Stage::Commands,
            states: None,
            effort: Effort::FULL,
        },
        0..150,
    );
}

#[test]
#[ignore = "needs python3"]
fn the_stages_agree_with_cpython() {
    most_agree(&mut with_cpython(None), 1000..1200);
    most_agree(&mut with_cpython(Some(0)), 2000..2030);
}

#[test]
#[ignore = "needs python3 and the corpus"]
fn the_corpus_compiles_and_agrees_with_cpython() {
    let (mut checker, mut tiers) = (with_cpython(Some(0)), BTreeMap::new());
    for line in std::fs::read_to_string(env!("ODDBALL_PYTHON_CORPUS")).unwrap().lines() {
        let row: Value = serde_json::from_str(line).unwrap();
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        let inputs = row["cases"].as_array().unwrap().iter().take(CASES).map(|case| text(&case[0]));
        let sample = Sample { source: text(&row["program"]), inputs: inputs.collect() };
        let (compiled, all) = tiers.entry(text(&row["tier"])).or_insert((0, 0));
        *compiled += u32::from(agrees(&mut checker, &text(&row["name"]), &sample));
        *all += 1;
    }
    println!("{tiers:?}");
    for (tier, percent) in [("integer", 95), ("recursive", 60), ("sequence", 60)] {
        let (compiled, all) = tiers[tier];
        assert!(compiled * 100 >= all * percent, "{compiled} of {all} {tier} programs compile");
    }
}
