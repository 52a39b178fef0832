//! `step_back CODE SIZE STEPS` runs a program for so many steps in the debugger, and then steps
//! back. It prints the seconds that the run took, and those of the slowest step back.
//! `cargo xtask bench debugger` runs it.

use std::error::Error;
use std::time::{Duration, Instant};

use oddball_cubically::debugger::{Debugger, Goal, Rest};
use oddball_cubically::{Cube, Options, Program, Size};

const STEPS_BACK: u64 = 20;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [code, size, steps] = &arguments[..] else {
        return Err("usage: step_back CODE SIZE STEPS".into());
    };
    let options = Options::new(Cube::solved(Size::new(size.parse()?)?));
    let steps: u64 = steps.parse()?;
    let mut debugger = Debugger::new(&Program::parse(code)?, options, b"");
    let mut time = |goal| {
        let start = Instant::now();
        assert_eq!(debugger.go(goal), Rest::Paused, "the program must not end");
        start.elapsed()
    };
    let run = time(Goal::Step(steps));
    let back = (0..STEPS_BACK).map(|_| time(Goal::Back)).fold(Duration::ZERO, Duration::max);
    assert_eq!(debugger.stepper().steps(), steps.saturating_sub(STEPS_BACK));
    println!("{} {}", run.as_secs_f64(), back.as_secs_f64());
    Ok(())
}
