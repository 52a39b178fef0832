//! `oddball cubically test`.

mod inputs;
mod peer;
mod report;

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use oddball_cubically::cases::{Cases, Inputs, Trial};
use oddball_cubically::{Options, Program, codepage};

use self::peer::Peer;
use self::report::{Report, Tried};
use super::arguments::{ProgramArguments, StartArguments, TemplateSwitch};
use super::cases::{CaseArguments, Given};
use super::comparison::compare;
use super::python::Python;
use super::warnings;
use crate::failure::{Failure, Outcome, note};
use crate::input::Source;
use crate::output;
use crate::style::Brush;

#[derive(Args)]
#[command(mut_arg("max_steps", |steps| {
    steps.help("Fail a case that takes more steps than this [default: 10000000]")
}))]
pub(crate) struct Arguments {
    #[command(flatten)]
    program: ProgramArguments,
    #[command(flatten)]
    dialect: TemplateSwitch,
    #[command(flatten)]
    cases: CaseArguments,
    /// Also compare the program with this Python, on inputs that the Python accepts
    #[arg(long, value_name = "FILE")]
    python: Option<PathBuf>,
    /// Print what the program gives for each line of this file, in place of testing it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["case", "cases", "python"])]
    inputs: Option<PathBuf>,
    #[command(flatten)]
    start: StartArguments,
    /// Pass a case even if the C interpreter would run it differently
    #[arg(long)]
    allow_differences: bool,
    /// Also run each case on another interpreter, as `BINARY fu FILE SIZE`
    #[arg(long, value_name = "BINARY", conflicts_with_all = ["template", "cube"])]
    against: Option<PathBuf>,
    /// How long that interpreter may take for one case
    #[arg(long, value_name = "SECONDS", requires = "against", default_value_t = 5)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    against_time: u64,
    /// Print the result of every case as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let file_of_cases = ("--cases", arguments.cases.cases.as_deref());
    let (path, inputs) = (arguments.python.as_deref(), arguments.inputs.as_deref());
    let files = [file_of_cases, ("--python", path), ("--inputs", inputs)];
    arguments.program.check_stdin(&arguments.start, &files)?;
    let (given, inputs) = match load(arguments)? {
        Some(Given::Cases(cases)) => (Some(cases), None),
        Some(Given::Inputs(inputs)) => (None, Some(inputs)),
        None => (None, None),
    };
    let python = path.map(|path| Python::load(path, given.as_ref())).transpose()?;
    let (source, form) = arguments.program.source_and_form()?;
    let dialect = arguments.dialect.or_linked(&arguments.program)?;
    let start = arguments.start.or_linked(&arguments.program)?;
    let program = dialect.parse(&source)?;
    let size = given.as_ref().and_then(Cases::size).or(inputs.as_ref().and_then(|it| it.size));
    let options = super::cases::options_for_size(&start, size)?;
    let observed = inputs.map(|inputs| inputs::observe(&inputs, &program, &options));
    let (observed_cases, observed) = observed.transpose()?.unzip();
    let (cases, comparison) = match &python {
        Some(python) => {
            let (tolerance, seed) =
                (arguments.cases.tolerance(), arguments.start.seed.unwrap_or(0));
            let (cases, found) = compare(python, &program, &options, given, tolerance, seed)?;
            (cases, Some(found))
        }
        None => (given.or(observed_cases).expect("without Python, cases are needed"), None),
    };
    let (size, limit) = (options.memory.cube.size(), Duration::from_secs(arguments.against_time));
    let peer = arguments.against.as_deref().map(|path| Peer::new(path, &source.text, size, limit));
    let peer = peer.transpose()?;

    let report = Report {
        tried: try_cases(&cases, &program, &options, peer.as_ref())?,
        allows_differences: arguments.allow_differences,
        cases: &cases,
        source: &source,
        comparison,
        score: (!dialect.template).then(|| codepage::score(&source.text)),
        peer: arguments.against.as_ref().map(|path| path.display().to_string()),
    };
    let printed = if arguments.json {
        output::print(report.json())
    } else {
        warnings::show(&source, form.difference(&program).iter().chain(report.differences()));
        let brush = Brush { has_colour: output::stdout_has_colour() };
        output::print(match observed {
            None => report.text(brush),
            Some(list) if report.passed() => list,
            Some(list) if list.is_empty() => report.text(brush),
            Some(list) => list + "\n" + &report.text(brush),
        })
    };
    if report.passed() {
        printed
    } else {
        Err(Failure::failed_rendered(String::new()).or_worse(printed))
    }
}

/// Python needs no cases, and takes no inputs alone.
fn load(arguments: &Arguments) -> Outcome<Option<Given>> {
    let Arguments { cases, inputs, python, .. } = arguments;
    let given = match (inputs, python) {
        (Some(path), _) => {
            Given::Inputs(Source::read(Some(path), Cases::MAX_BYTES)?.parse(Inputs::parse)?)
        }
        (None, Some(_)) if !cases.are_given() => return Ok(None),
        (None, Some(_)) => Given::Cases(cases.load()?),
        (None, None) => cases.load_cases_or_inputs()?,
    };
    if matches!(given, Given::Inputs(_)) {
        note("No outputs were given, so this only shows what the program prints.");
    }
    Ok(Some(given))
}

fn try_cases(
    cases: &Cases,
    program: &Program,
    options: &Options,
    peer: Option<&Peer>,
) -> Outcome<Vec<Tried>> {
    let (mut all, mut endless) = (Vec::new(), 0);
    for index in 0..cases.len() {
        let verdict = cases.trial(index, program, options.clone()).finish();
        let on_peer = peer.map(|peer| peer.run(&cases[index].input, cases.matcher(index)));
        let tried = Tried { verdict, on_peer: on_peer.transpose()? };
        let is_endless = tried.verdict.outcome.is_endless()
            || tried.on_peer.as_ref().is_some_and(peer::Verdict::is_out_of_time);
        endless += usize::from(is_endless);
        all.push(tried);
        if endless == Trial::MAX_ENDLESS {
            break;
        }
    }
    Ok(all)
}
