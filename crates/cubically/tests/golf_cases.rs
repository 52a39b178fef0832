//! Golfing from cases, and shrinking, through the public interface.

use oddball_cubically::cases::{Cases, Format};
use oddball_cubically::golf::{Goal, GolfError, Golfer, Options};

fn cases(list: &str) -> Goal {
    Goal::Cases(Cases::parse(list, Format::List, None).unwrap())
}

const ADD: &str = "6 7 -> 13\n-2 40 -> 38\n100 1 -> 101";

fn from(code: &str) -> Options {
    let mut options = Options::default();
    options.from = Some(code.into());
    options
}

#[test]
fn only_a_right_portable_and_shorter_offer_is_kept() {
    let golfer = Golfer::new(cases(ADD), &Options::default()).unwrap();
    assert!(!golfer.offer("$:$*7%"));
    assert!(!golfer.offer("$:$+79%"), "location 9 is stray memory on the C interpreter");
    assert!(golfer.offer("$:7 $+7 %6\r\n"));
    assert_eq!(golfer.best().unwrap().code, "$:7 $+7 %6");
    assert!(!golfer.offer("$:7 $+7 %6 "));
    assert!(golfer.offer("$:$+7%"));
    assert_eq!(golfer.best_length(), Some(6));
}

#[test]
fn a_start_that_fails_names_its_case() {
    let error = Golfer::new(cases("2 2 -> 4\n2 3 -> 5"), &from("$:$*7%")).unwrap_err();
    assert!(matches!(error, GolfError::FromFails { case: Some(1), .. }), "{error}");
    let error = Golfer::new(cases(ADD), &from("$:$+79%")).unwrap_err();
    assert!(error.to_string().contains("case 1: it meets difference 7"), "{error}");
    assert!(matches!(Golfer::new(cases(ADD), &from("]")), Err(GolfError::FromSyntax(_))));
}
