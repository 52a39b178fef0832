//! `oddball twotime check`.

use std::io::{self, IsTerminal};

use clap::Args;
use oddball_twotime::{Case, Mismatch, Tape};

use super::arguments::ProgramArguments;
use super::puzzle::PuzzleArguments;
use crate::failure::{Failure, Outcome};
use crate::output;
use crate::plural::counted;
use crate::style::{BAD, Brush, GOOD};

/// How many of a case's wrong cells are named. The tapes above them show the rest.
const NAMED: usize = 8;
/// How many failing cases a terminal is shown. A family can have thousands.
const SHOWN: usize = 10;

#[derive(Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    program: ProgramArguments,
    #[command(flatten)]
    puzzle: PuzzleArguments,
}

pub(super) fn run(arguments: Arguments) -> Outcome {
    let statement = arguments.puzzle.read()?;
    let puzzle = statement.puzzle(arguments.puzzle.time(&statement)?)?;
    let program = arguments.program.load()?;
    let most_shown = if io::stdout().is_terminal() { SHOWN } else { usize::MAX };
    let brush = Brush { has_colour: output::stdout_has_colour() };
    let (mut report, mut failures) = (String::new(), 0);
    for (number, (case, run)) in (1..).zip(puzzle.runs(&program)) {
        let end = super::run::finish(run, &format!("case {number}"));
        let mismatches = case.mismatches(&end);
        failures += usize::from(!mismatches.is_empty());
        if !mismatches.is_empty() && failures <= most_shown {
            report +=
                &format!("{} {case}\n", brush.paint(BAD, format_args!("case {number} fails:")));
            report += &comparison(case, &end, &mismatches, brush);
        }
    }
    if failures > most_shown {
        report += &format!("and {} more\n\n", failures - most_shown);
    }
    let (total, at) = (puzzle.cases().len(), puzzle.at());
    let passed = format!("{} of {} passed at {at}", total - failures, counted(total, "case"));
    if failures == 0 {
        let length = counted(program.length(), "byte");
        return output::print(format!("{} {passed}, in {length}\n", brush.paint(GOOD, "ok:")));
    }
    let printed = output::print(format!("{report}{} {passed}\n", brush.paint(BAD, "failed:")));
    Err(Failure::failed_rendered(String::new()).or_worse(printed))
}

fn comparison(case: &Case, end: &Tape, mismatches: &[Mismatch], brush: Brush) -> String {
    let mut is_wrong = vec![false; end.cells().len()];
    for mismatch in mismatches {
        let (Mismatch::Cell { index, .. } | Mismatch::Pointer { found: index, .. }) = *mismatch;
        is_wrong[index] = true;
    }
    let found = end.to_string();
    let cells = found.split(' ').zip(is_wrong);
    let cells =
        cells.map(|(cell, is_wrong)| if is_wrong { brush.paint(BAD, cell) } else { cell.into() });
    let mut text = format!("  expected  {}\n", case.goal());
    text += &format!("  found     {}\n", Vec::from_iter(cells).join(" "));
    for mismatch in mismatches.iter().take(NAMED) {
        text += &format!("  {mismatch}\n");
    }
    if mismatches.len() > NAMED {
        text += &format!("  and {} more\n", mismatches.len() - NAMED);
    }
    text + "\n"
}
