//! A line on stderr for each command that runs.

use std::io::{self, IsTerminal, Write};

use oddball_cubically::{Fault, Io, Status, Stepper};
use oddball_text::Positions;

use super::display;
use crate::failure::{Failure, Outcome};

pub(super) struct Tracer<'a> {
    positions: Positions<'a>,
    /// Whether the program's output lands among the lines.
    shares_terminal: bool,
}

impl Tracer<'_> {
    pub(super) fn new(source: &str) -> Tracer<'_> {
        let shares_terminal = io::stdout().is_terminal() && io::stderr().is_terminal();
        Tracer { positions: Positions::new(source), shares_terminal }
    }

    /// Takes one step, and shows the memory that it leaves. It fails if stderr does.
    pub(super) fn step(
        &self,
        stepper: &mut Stepper,
        io: &mut Io<'_>,
    ) -> Outcome<Result<Status, Fault>> {
        let command = stepper.next_command();
        let status = stepper.run(io, 1);
        if let (Some(command), Ok(_)) = (command, &status) {
            let (place, text) =
                (display::position(&command, &self.positions), display::command(&command));
            let [sums @ .., notepad, input, unsolved] = stepper.memory().locations();
            // The columns are as wide as the largest sum can be, so that they never move.
            let width = (5 * stepper.memory().cube.size().get().pow(2)).ilog10() as usize + 1;
            let sums = sums.map(|sum| format!("{sum:>width$}")).join(" ");
            // What was printed gets a line of its own, and leaves the columns where they are.
            let start =
                if self.shares_terminal && text.starts_with(['%', '@']) { "\n" } else { "" };
            let solution = text.starts_with('▦').then(|| stepper.replacement()).flatten();
            let solution = solution.filter(|turns| !turns.is_empty());
            let solution = solution.map_or(String::new(), |turns| format!("  solution {turns}"));
            let line = format!(
                "{start}{place:<8} {text:<8} notepad {notepad:<6} sums {sums}  input {input:<3} unsolved {unsolved}{solution}\n"
            );
            io::stderr()
                .write_all(line.as_bytes())
                .map_err(|error| Failure::writing("stderr", &error))?;
        }
        Ok(status)
    }
}
