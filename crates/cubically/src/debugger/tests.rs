use super::*;

fn debugger(source: &str, input: &str) -> Debugger {
    Debugger::new(&Program::parse(source).unwrap(), Options::default(), input.as_bytes())
}

/// The steps at which a run stops on its way to the end.
fn stops(source: &str, input: &str, breakpoint: usize) -> Vec<u64> {
    let mut debugger = debugger(source, input);
    debugger.toggle_breakpoint(breakpoint);
    let mut stops = Vec::new();
    let mut goal = Goal::EndFromStart;
    while debugger.go(goal) == Rest::Breakpoint {
        stops.push(debugger.stepper().steps());
        goal = Goal::End;
    }
    stops
}

fn next(debugger: &Debugger) -> String {
    debugger.stepper().next_command().unwrap().text
}

#[test]
fn a_breakpoint_stops_each_arrival_once() {
    assert_eq!(stops("R%", "", 0), [0]);
    assert_eq!(stops("[R]3", "", 1), [0, 1, 2]);
    assert_eq!(stops("R¶%", "UFD\n", 1), [1]);
    assert_eq!(stops("[¶]2", "UF\nD\n", 1), [0, 3]);
    assert_eq!(stops("(¶)8", "R2U0\n", 1), [1, 5]);
}

#[test]
fn a_breakpoint_can_be_set_under_way() {
    let mut debugger = debugger("(R+0)", "");
    debugger.head_for(Goal::End);
    assert_eq!(debugger.advance(10_000), None);
    debugger.toggle_breakpoint(2);
    assert_eq!(debugger.advance(10_000), Some(Rest::Breakpoint));
    assert_eq!(next(&debugger), "+0");
}

#[test]
fn single_steps_count_from_the_end_of_a_long_run() {
    // The `|9` changes nothing, but a loop that only counts would be replayed in no time.
    let mut debugger = debugger("(+1|9)", "");
    debugger.go(Goal::Step(35_000_001));
    // Each of these is asked for before the last has been done.
    for goal in [Goal::Back, Goal::Back, Goal::Back] {
        debugger.head_for(goal);
    }
    assert!(debugger.stepper().steps() > 34_000_000, "it replays from the start");
    debugger.go(Goal::Forward);
    assert_eq!(debugger.stepper().steps(), 34_999_999);
    assert_eq!(debugger.stepper().memory().notepad, 9 * 11_666_666);
}

#[test]
fn out_leaves_what_is_innermost() {
    let mut debugger = debugger("⇒[F]2D\n[[R]3(U)8f1]2%", "");
    assert!(!debugger.can_step_out());
    let rounds = |debugger: &Debugger| Vec::from_iter(debugger.rounds().map(|round| round.number));
    debugger.go(Goal::Step(2));
    assert_eq!(rounds(&debugger), [2, 1]);
    debugger.go(Goal::Out);
    assert_eq!((next(&debugger), rounds(&debugger)), ("(".into(), vec![1]));

    let mut debugger = self::debugger("⇒[F2]2D0\n[(U)8f1]2%", "");
    debugger.go(Goal::Step(2));
    debugger.go(Goal::Out);
    assert_eq!(next(&debugger), "f1");
    debugger.go(Goal::Forward);
    assert_eq!(rounds(&debugger), [1, 1]);
    for wanted in ["D0", "(", "%"] {
        debugger.go(Goal::Out);
        assert_eq!(next(&debugger), wanted);
    }
}

#[test]
fn a_byte_is_found_in_either_direction() {
    let mut debugger = debugger("+1%R+1%", "");
    for (index, steps) in [(2, 4), (0, 1), (1, 4)] {
        assert_eq!(debugger.go(Goal::Byte(index)), Rest::Byte);
        assert_eq!(debugger.stepper().steps(), steps);
    }
    assert_eq!(debugger.go(Goal::Byte(3)), Rest::Finished);
    assert_eq!(self::debugger("%", "").go(Goal::Byte(0)), Rest::Byte);
}

#[test]
fn a_step_limit_is_a_fault_that_can_be_taken_back() {
    let options = Options { max_steps: Some(9000), ..Options::default() };
    let mut debugger = Debugger::new(&Program::parse("(R)").unwrap(), options, b"");
    assert_eq!(debugger.go(Goal::End), Rest::Fault);
    assert_eq!(debugger.go(Goal::Back), Rest::Paused);
    assert_eq!(debugger.stepper().steps(), 9000);
}

#[test]
fn a_long_command_can_be_paused_finished_and_taken_back() {
    for goal in [Goal::Forward, Goal::End] {
        let mut debugger = debugger("R%[1]99999U", "");
        debugger.go(Goal::Forward);
        debugger.head_for(goal);
        assert_eq!(debugger.advance(1000), None);
        debugger.pause();
        assert!(debugger.stepper().is_inside_command() && debugger.timeline().printed() < 20_000);
        debugger.go(Goal::Back);
        assert_eq!((debugger.stepper().steps(), debugger.timeline().printed()), (1, 0));
        debugger.head_for(goal);
        debugger.advance(1000);
        debugger.pause();
        debugger.go(Goal::Forward);
        assert_eq!((next(&debugger), debugger.timeline().printed()), ("U".into(), 99_999));
    }
}

#[test]
fn a_template_has_rounds() {
    let program = crate::Template::parse(r#""[]"[+#100"]"]3"#).unwrap().program().unwrap();
    let mut debugger = Debugger::new(&program, Options::default(), b"");
    debugger.go(Goal::Step(3));
    assert_eq!(Vec::from_iter(debugger.rounds().map(|it| (it.number, it.span))), [(2, 4..15)]);
}

#[test]
fn a_byte_is_found_before_its_command_has_ended() {
    let mut debugger = debugger("R%[1]99999", "");
    debugger.head_for(Goal::Byte(5));
    let rest = (0..9).find_map(|_| debugger.advance(100));
    assert_eq!(rest, Some(Rest::Byte));
    assert_eq!((debugger.stepper().steps(), debugger.timeline().printed()), (1, 0));
}
