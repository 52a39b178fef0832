//! `oddball slide verify`: the judge of a pair of blocks.

mod folder;
mod process;
mod report;
mod runner;
mod search;
mod shell;
mod trials;

use std::num::NonZero;
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use clap::Args;

use self::runner::Runner;
use self::search::Verdict;
use self::shell::Shell;
use self::trials::{Plan, Size};
use super::blocks::BlocksArguments;
use crate::failure::{Failure, Outcome, note};
use crate::output;
use crate::signals::Signals;

#[derive(Args)]
pub(crate) struct Verify {
    /// The shell command that runs a program, with {} for its file [default: that of --blocks]
    #[arg(long, value_name = "COMMAND", required_unless_present = "solution")]
    run: Option<String>,
    /// The name under which each program is saved [default: that of --blocks, or `program`]
    #[arg(long, value_name = "FILE", value_parser = parse_file_name)]
    name: Option<String>,
    /// Try every board up to this size [default: 3x3, or 2x2 if the command has a compile step, &&]
    #[arg(long, value_name = "WxH", value_parser = Size::parse_exhaustive)]
    up_to: Option<Size>,
    /// Also try boards of this size, besides the usual ones such as 65536x2; it may be repeated
    #[arg(long = "board", value_name = "WxH")]
    boards: Vec<Size>,
    /// How long one run may take, compiling included
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    timeout: Duration,
    /// How many programs run at once [default: one for each processor]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZero<u8>>,
    #[command(flatten)]
    blocks: BlocksArguments,
}

pub(super) fn run(arguments: Verify) -> Outcome {
    let blocks = arguments.blocks.judge()?;
    let shell = Shell::find();
    let shipped = arguments.blocks.solution.map(|solution| shell.translate(solution.command()));
    let command = &arguments.run.or(shipped).expect("clap requires --run or --blocks");
    let file_name = arguments.blocks.file_name(arguments.name.as_deref());
    let timeout = arguments.timeout;
    let result_names = Mutex::default();
    let runner = Runner { blocks: &blocks, shell, command, file_name, timeout, result_names };
    let side = if command.contains("&&") { 2 } else { 3 };
    let up_to = arguments.up_to.unwrap_or(Size { width: side, height: side });
    let jobs = arguments.jobs.map(NonZero::<usize>::from);
    let jobs = jobs.or(std::thread::available_parallelism().ok()).map_or(1, NonZero::get);
    let plan = Plan::new(up_to, &arguments.boards, blocks.area()).map_err(Failure::bad_input)?;

    let path = std::env::var_os("PATH").unwrap_or_default();
    let endings = std::env::var("PATHEXT").unwrap_or_else(|_| ".COM;.EXE;.BAT;.CMD".into());
    if let Some(name) =
        shell.missing_program(command, &path, &endings).filter(|&name| name != file_name)
    {
        return Err(Failure::bad_input(report::cannot_run(command, &format!("{name}: not found"))));
    }
    // A signal does not reach the programs, which have process groups of their own.
    let signals = Signals::catch();
    let verdict = search::run(&runner, &plan.trials, jobs, &|| signals.ask_to_stop());
    signals.check().inspect_err(|_| note("Interrupted before a verdict."))?;
    match verdict {
        Ok(Verdict::Passed { too_slow }) => {
            output::print(report::score(&blocks, &plan, &too_slow, timeout))
        }
        Ok(Verdict::Failed(fault)) => {
            if let Some(complaint) = fault.ending.missing_command(shell) {
                return Err(Failure::bad_input(report::cannot_run(command, complaint)));
            }
            let printed = output::print(report::fault(&blocks, &fault));
            Err(Failure::failed("the blocks are not a solution").or_worse(printed))
        }
        Err(error) => Err(Failure::bad_input(format_args!("cannot run a program: {error}"))),
    }
}

fn parse_file_name(text: &str) -> Result<String, &'static str> {
    match Path::new(text).file_name() {
        Some(name) if name == text => Ok(text.into()),
        _ => Err("expected the name of a file without a folder, such as p.rs"),
    }
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.filter(|seconds| !seconds.is_zero()).ok_or("expected a number of seconds above 0")
}
