//! `oddball twotime link`.

use clap::Args;
use oddball_link::{State, TwoTime};
use oddball_twotime::{Program, Run, Variable};

use super::arguments::{ProgramArguments, RunArguments, read_file};
use super::puzzle::{self, CaseArguments};
use super::run::parse_explained;
use crate::failure::{Failure, Outcome};
use crate::link::{LinkArguments, left_out};

#[derive(Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    link: LinkArguments,
    #[command(flatten)]
    run: RunArguments,
    /// Highlight the actions that add up to this moment's tape
    #[arg(long, value_name = "X,Y")]
    explain: Option<String>,
    #[command(flatten)]
    cases: CaseArguments,
    /// Extra values on which the page tests the solutions that it finds
    #[arg(long, value_name = "NAME=A..B")]
    also: Vec<String>,
    /// This is taken so that any `run` can be changed to a `link`.
    #[arg(long, hide = true)]
    format: Option<String>,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let (tape, at) = arguments.run.tape_and_time()?;
    let mut work = TwoTime::default();
    let program;
    (program, work.x, work.y) = halves(&arguments.run.program)?;
    Run::new(&program, &tape, at).map_err(Failure::bad_input)?;
    (work.tape, work.at) = (tape.to_string(), format!("{},{}", at.x, at.y));
    if let Some(text) = &arguments.explain {
        let time = parse_explained(text, at)?;
        work.explain = format!("{},{}", time.x, time.y);
    }
    let statement = arguments.cases.added_to(None)?;
    let also = puzzle::variables("--also", &arguments.also)?;
    if !arguments.cases.cases.is_empty() {
        statement.puzzle(at)?;
    }
    statement.further(at, &also)?;
    let one_line = |case: &String| Vec::from_iter(case.split_whitespace()).join(" ");
    work.cases = Vec::from_iter(arguments.cases.cases.iter().map(one_line)).join("\n");
    let list = |all: &[Variable]| Vec::from_iter(all.iter().map(Variable::to_string)).join(" ");
    (work.values, work.also) = (list(&statement.draft.variables), list(&also));
    if arguments.format.is_some() {
        left_out("--format", "the page always draws the grid");
    }
    arguments.link.print(&State::TwoTime(work))
}

/// The program, and the text of each half. Those from `-x` and `-y` keep their comments.
fn halves(arguments: &ProgramArguments) -> Outcome<(Program, String, String)> {
    let Some(path) = &arguments.file else {
        if let Some(program) = arguments.pasted_whole() {
            let (x, y) = (program.x.to_string(), program.y.to_string());
            return Ok((program, x, y));
        }
        let text = |half: &Option<String>| half.clone().unwrap_or_default();
        return Ok((arguments.load()?, text(&arguments.x), text(&arguments.y)));
    };
    let (program, source) = read_file(path)?;
    if source.text.contains(|it: char| !it.is_whitespace() && !"+-<>[]xyXY:".contains(it)) {
        left_out(&format!("the comments in {}", source.name), "the page has only the two halves");
    }
    let (x, y) = (program.x.to_string(), program.y.to_string());
    Ok((program, x, y))
}
