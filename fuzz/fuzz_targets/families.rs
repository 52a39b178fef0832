//! Families and their ranges are written out or refused, and what is written out reads back.
#![no_main]

use oddball_fuzz::parsed;
use oddball_twotime::{Case, Family, PuzzleDraft, Time, Variable};

libfuzzer_sys::fuzz_target!(|texts: (&str, &str, &str)| {
    let (cases, values, also) = texts;
    let draft = PuzzleDraft {
        families: parsed(cases, Family::parse_lines).unwrap_or_default(),
        variables: parsed(values, Variable::parse_list).unwrap_or_default(),
        ..PuzzleDraft::default()
    };
    let (also, at) = (parsed(also, Variable::parse_list).unwrap_or_default(), Time::new(2, 2));
    for written in [draft.puzzle(at).map(Some), draft.further(at, &also)] {
        match written {
            Err(fault) => assert!(cases.get(fault.error.span).is_some()),
            Ok(puzzle) => {
                for case in puzzle.iter().flat_map(|puzzle| puzzle.cases()) {
                    assert_eq!(Case::parse(&case.to_string()).as_ref(), Ok(case));
                }
            }
        }
    }
});
