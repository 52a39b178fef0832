use super::*;

#[test]
fn rewinding_a_long_run_equals_running_less_far() {
    let program = Program::parse("¶(~R↫+07%)").unwrap();
    let start = || Timeline::new(&program, Options::default(), b"pUF\nsome input");
    let mut long = start();
    assert_eq!(long.run(1_000_000, |_| false), Halt::Budget);
    assert!(long.past.len() <= MAX_SNAPSHOTS && long.output().len() <= Tail::MAX_BYTES);
    for steps in [999_999, 999_998, 250_001, 9, 1, 0] {
        let mut short = start();
        short.run(steps, |_| false);
        long.rewind(steps);
        assert_eq!(long.stepper().steps(), steps);
        assert_eq!(long.stepper().memory(), short.stepper().memory());
        assert_eq!(long.stepper().next_command(), short.stepper().next_command());
        assert_eq!(long.input(), short.input());
        assert_eq!(long.output_start(), short.output_start());
        assert!(long.output_start().ends_with(long.output()));
        assert_eq!(long.printed(), short.printed());
        assert!(long.echo().ends_with(short.echo()) || short.echo().ends_with(long.echo()));
    }
}

#[test]
fn the_next_turns_lead_to_the_next_cube() {
    let program = Program::parse("R₁'2U𝕀↫+1F4B₉ṃ↬▦").unwrap();
    let mut timeline = Timeline::new(&program, Options::default(), b"-7");
    while !timeline.stepper().is_finished() {
        let mut cube = timeline.stepper().memory().cube.clone();
        let turns = timeline.next_turns();
        assert!(turns.iter().all(|turn| turn.layer < 3 && turn.quarters % 4 != 0));
        turns.into_iter().for_each(|turn| cube.turn(turn));
        assert_ne!(timeline.run(1, |_| false), Halt::Fault);
        assert_eq!(cube, timeline.stepper().memory().cube);
    }
}

#[test]
fn a_large_cube_is_copied_only_after_as_much_work() {
    let snapshots = |source| {
        let options = Options::new(crate::Cube::solved(crate::Size::new(500).unwrap()));
        let mut timeline = Timeline::new(&Program::parse(source).unwrap(), options, b"");
        timeline.run(10_000, |_| false);
        timeline.past.len()
    };
    assert_eq!(snapshots("(+1)"), 1);
    assert!(snapshots("(R)") > 10);
}

#[test]
fn a_fault_lasts_until_it_is_rewound() {
    let mut timeline = Timeline::new(&Program::parse("Rr").unwrap(), Options::default(), b"x");
    assert_eq!(timeline.run(9, |_| false), Halt::Fault);
    assert_eq!(timeline.run(9, |_| false), Halt::Fault);
    assert_eq!(timeline.fault().unwrap().span, Some(1..2));
    timeline.rewind(1);
    assert!(timeline.fault().is_none() && timeline.input().0.is_empty());
}

/// Everything that can be seen of a run.
fn sight(timeline: &Timeline) -> impl PartialEq + std::fmt::Debug {
    let stepper = timeline.stepper();
    let stacks = (Vec::from_iter(stepper.calls()), Vec::from_iter(stepper.loops()));
    let run = (stepper.steps(), stepper.memory().clone(), stepper.next_command(), stacks);
    let streams = (timeline.input().0.len(), timeline.printed(), timeline.output_start().to_vec());
    (run, streams, timeline.fault().map(ToString::to_string))
}

proptest::proptest! {
    #[test]
    fn skipping_equals_stepping(
        source in "[RU+:%@~$()?!{}&⇒\nf↫¶pⓐ→0167]{0,24}",
        limit in proptest::option::of(0..4000u64),
        stops in proptest::collection::vec(0..4000u64, 1..5),
    ) {
        let options = Options { max_steps: limit, ..Options::default() };
        let program = Program::parse(&source).unwrap();
        let start = || Timeline::new(&program, options.clone(), b"+1R\n12 7 text\n");
        let mut fast = start();
        for stop in stops {
            fast.rewind(stop);
            while fast.skip_towards(stop, 1000) == Halt::Budget {}
            // The VM must also take over from the stepper.
            fast.run(2, |_| false);
            let mut plain = start();
            plain.run(stop + 2, |_| false);
            proptest::prop_assert_eq!(sight(&fast), sight(&plain));
        }
    }
}

#[test]
fn a_snapshot_is_near_after_a_long_skip() {
    let mut timeline = Timeline::new(&Program::parse("(R+0U)").unwrap(), Options::default(), b"");
    while timeline.skip_towards(50_000_000, u64::MAX) == Halt::Budget {}
    timeline.rewind_to_snapshot(49_999_999);
    assert!(timeline.stepper().steps() > 49_500_000);
}
