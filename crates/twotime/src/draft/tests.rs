//! How families are written out, and how puzzle files are read.

use super::*;

const AT: Time = Time::new(5, 5);

fn draft(families: &str, variables: &str) -> PuzzleDraft {
    PuzzleDraft {
        at: None,
        families: Family::parse_lines(families).unwrap(),
        variables: Variable::parse_list(variables).unwrap(),
    }
}

fn written(puzzle: &Puzzle) -> String {
    Vec::from_iter(puzzle.cases().iter().map(Case::to_string)).join("; ")
}

#[test]
fn a_family_has_a_case_for_each_combination_of_its_own_names() {
    let draft = draft("b [a] -> [a-b] *\n\n7 -> 2*4\n-b -> *", "b=1..2 a=-1..0 c=0..9");
    assert_eq!(
        written(&draft.puzzle(AT).unwrap()),
        "1 [-1] -> [-2] *; 2 [-1] -> [-3] *; 1 [0] -> [-1] *; 2 [0] -> [-2] *; \
         [7] -> 8; [-1] -> *; [-2] -> *"
    );
}

#[test]
fn further_cases_are_those_that_the_puzzle_lacks() {
    let draft = draft("9 9 -> 0 0\na b -> * *", "a=1 b=1..2");
    let further = |also| {
        let puzzle = draft.further(AT, &Variable::parse_list(also).unwrap()).unwrap();
        puzzle.as_ref().map(written).unwrap_or_default().replace(" -> * *", "")
    };
    assert_eq!(further("a=5"), "[5] 1; [5] 2");
    assert_eq!(further("b=0..3"), "[1] 0; [1] 3");
    assert_eq!(further("a=2 b=3"), "[2] 1; [2] 2; [2] 3; [1] 3");
    assert_eq!(further("b=2"), "");
    let error = draft.further(AT, &Variable::parse_list("z=1").unwrap()).unwrap_err();
    assert_eq!(error.to_string(), "unknown name `z`: no case uses it");
}

#[test]
fn errors_name_their_cause_and_point_at_it() {
    const WHOLE_RANGE: &str = "a=-9223372036854775808..9223372036854775807";
    let huge = [WHOLE_RANGE, &WHOLE_RANGE.replace('a', "b"), "c=0..9"].join(" ");
    let long = format!("n{0} -> n{0}", " 0".repeat(999));
    for (families, variables, place, message) in [
        ("n -> 0\nn -> 2m", "n=1", "2m", "unknown name `m` in `2m`"),
        ("n -> 6/(n-1)", "n=0..2", "6/(n-1)", "division by zero when n = 1"),
        ("0 -> 1%0", "", "1%0", "`1%0` has a division by zero"),
        ("nnnn -> 0", "n=10000", "nnnn", "±10^15"),
        ("n -> nnnn", "n=100000", "nnnn", "64-bit cell when n = 100000"),
        ("n -> 0", "n=0..100000", "n -> 0", "make 100001, but the limit is 100000"),
        ("abc -> 0", &huge, "abc -> 0", "too many cases"),
        (&long, "n=0..2000", &long, "2001000 cells"),
        ("n/2 -> n", "n=0..1", "n/2 -> n", "two cases start alike"),
        ("n -> 0", "n=1 n=2", "", "two ranges"),
    ] {
        let DraftError { error, .. } = draft(families, variables).puzzle(AT).unwrap_err();
        assert_eq!(&families[error.span.clone()], place, "{families}");
        assert!(error.message.contains(message), "{families}: {error}");
    }
}

#[test]
fn the_limit_on_cases_is_exact_and_spares_cases_given_in_full() {
    assert_eq!(draft("n -> *", "n=1..100000").puzzle(AT).unwrap().cases().len(), 100_000);
    assert!(draft(&"0->0\n".repeat(100_001), "").puzzle(AT).is_ok());
}

#[test]
fn a_file_may_have_ranges() {
    let text = "at = [6, 6]\nfor = { n = \"0..1\" }\ncases = ['n 0 -> * 2n']";
    assert_eq!(written(&Puzzle::parse(text).unwrap()), "[0] 0 -> * 0; [1] 0 -> * 2");
}

#[test]
fn errors_point_into_the_file() {
    for (text, place, message) in [
        ("at = [5, 5]\r\ncases = ['0 -> ?']", "?", "whole number"),
        ("at = [5, 5]\r\ncases = ['0 -> x']", "x", "unknown name `x`"),
        ("at = [5, 5]\ncases = [\"0\\t-> x\"]", "\"0\\t-> x\"", "unknown name"),
        ("at = [5, -1]\ncases = ['0 -> 0']", "[5, -1]", "two numbers"),
        ("at = [5, 5, 5]\ncases = ['0 -> 0']", "[5, 5, 5]", "two numbers"),
        ("cases = ['0 -> 0']", "", "missing field `at`"),
        ("at = [5, 5]\ncases = []", "[]", "at least one"),
        ("at = [5, 5]\ncases = ['0 -> 0', '0 -> 1']", "0 -> 1", "two cases start alike"),
        ("at = [5, 5]\ncase = ['0 -> 0']", "case", "unknown field"),
        ("at = [5, 5]\ncases = ['n -> 0']\nfor.n = '2..1'", "'2..1'", "is empty"),
    ] {
        let error = Puzzle::parse(text).unwrap_err();
        assert_eq!(&text[error.span.clone()], place, "{text}");
        assert!(error.message.contains(message), "{text}: {error}");
    }
}

#[test]
fn a_puzzle_is_toml_or_a_list_with_comments() {
    let toml = "# Clear.\nat = [5, 5]\ncases = [\"[0] 0 0 -> 0 * *\", \"[1] 0 0 -> 0 * * # one\"]";
    let list = "# at = 5,5\n[0] 0 0 => 0 * * # a = b -> c\n\n[1] 0 0 -> 0 * *#\n";
    let at = Time::new(5, 5);
    assert_eq!(PuzzleDraft::parse(toml).unwrap().at, Some(at));
    for text in [toml, list] {
        assert_eq!(PuzzleDraft::parse(text).unwrap().puzzle(at).ok(), Puzzle::parse(toml).ok());
    }
}

#[test]
fn long_expressions_are_refused_before_they_are_worked_out() {
    let mut draft = PuzzleDraft::parse(&format!("a -> {}a", "a+".repeat(50_000))).unwrap();
    for (range, is_allowed) in [("a=1..100000", false), ("a=1..10", true)] {
        draft.set_variables(vec![Variable::parse(range).unwrap()]);
        match draft.puzzle(Time::new(1, 1)) {
            Ok(puzzle) => assert!(is_allowed && puzzle.cases().len() == 10),
            Err(error) => assert!(!is_allowed && error.to_string().contains("long expressions")),
        }
    }
}
