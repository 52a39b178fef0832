//! The benchmarks. Each suite times its jobs beside a peer or a baseline, or against a target.

mod computed;
mod cubically;
mod debugger;
mod golf;
mod growth;
mod measure;
mod proof;
mod python;
mod rules;
mod slide;
mod tasks;
mod templates;
mod twotime;

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use tempfile::TempDir;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Suite {
    Cubically,
    Debugger,
    Golf,
    Proof,
    Computed,
    Templates,
    Tasks,
    Python,
    Corpus,
    CorpusGolfed,
    Rules,
    TextRules,
    Enumerator,
    Twotime,
    Slide,
    Growth,
}

#[derive(Args)]
pub(crate) struct Options {
    /// The suites to run [default: all]
    suites: Vec<Suite>,
    /// The binary of the C interpreter; without it, Cubically's times have no ratio
    #[arg(long, value_name = "PATH", env = "CUBICALLY_PEER")]
    peer: Option<PathBuf>,
    /// The binary of pysearch, built for its own example, up to length 10 and without its `or` operators
    #[arg(long, value_name = "PATH")]
    pysearch: Option<PathBuf>,
    /// The same, built to stop at length 9, where it finds nothing
    #[arg(long, value_name = "PATH")]
    pysearch_shorter: Option<PathBuf>,
    /// More tasks for the suite of rules: a JSON line for each, with `name` and pairs as `cases`
    #[arg(long, value_name = "PATH")]
    challenges: Option<PathBuf>,
    /// The `oddball` of an earlier release, to time proofs beside
    #[arg(long, value_name = "PATH")]
    earlier: Option<PathBuf>,
    /// A folder for scratch files, best on tmpfs [default: /dev/shm if there is one]
    #[arg(long, value_name = "FOLDER")]
    scratch: Option<PathBuf>,
}

/// What the suites work with.
struct Bench {
    /// The release build of `oddball`.
    oddball: PathBuf,
    peer: Option<PathBuf>,
    earlier: Option<PathBuf>,
    scratch: TempDir,
}

impl Bench {
    fn oddball(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(&self.oddball);
        command.args(arguments);
        command
    }

    /// The end of a remark on an answer, which every suite runs on the C interpreter if it has one.
    fn on_peer(&self) -> &'static str {
        if self.peer.is_some() { ", runs on C" } else { "" }
    }

    /// Compiles `bench/NAME.rs` with the flags that its header states.
    fn baseline(&self, name: &str, flags: &[&str]) -> Result<PathBuf> {
        let binary = self.oddball.with_file_name(name);
        let mut rustc = Command::new("rustc");
        rustc.args(["-O", "--edition", "2021"]).args(flags);
        rustc.arg(crate::root().join(format!("bench/{name}.rs"))).arg("-o").arg(&binary);
        ensure!(rustc.status()?.success(), "cannot compile {name}");
        Ok(binary)
    }
}

pub(crate) fn run(options: Options) -> Result<()> {
    let target = std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into());
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "--quiet"]).current_dir(crate::root());
    ensure!(cargo.status()?.success(), "cannot build oddball");
    let tmpfs = Some(PathBuf::from("/dev/shm")).filter(|folder| folder.is_dir());
    let bench = Bench {
        oddball: crate::root().join(target).join("release/oddball"),
        peer: options.peer,
        earlier: options.earlier,
        scratch: TempDir::new_in(options.scratch.or(tmpfs).unwrap_or_else(std::env::temp_dir))?,
    };
    measure::print_header();
    for &suite in Suite::value_variants() {
        if options.suites.is_empty() || options.suites.contains(&suite) {
            match suite {
                Suite::Cubically => cubically::run(&bench)?,
                Suite::Debugger => debugger::run(&bench)?,
                Suite::Golf => golf::run(&bench)?,
                Suite::Proof => proof::run(&bench)?,
                Suite::Computed => computed::run(&bench)?,
                Suite::Templates => templates::run(&bench)?,
                Suite::Tasks => tasks::run(&bench)?,
                Suite::Python => python::challenges(&bench)?,
                Suite::Corpus => python::corpus(&bench)?,
                Suite::CorpusGolfed => python::corpus_golfed(&bench)?,
                Suite::Rules => rules::from_cases(&bench, options.challenges.as_deref())?,
                Suite::TextRules => rules::texts(&bench)?,
                Suite::Enumerator => rules::enumerator(
                    &bench,
                    [&options.pysearch, &options.pysearch_shorter].map(Option::as_deref),
                )?,
                Suite::Twotime => twotime::run(&bench)?,
                Suite::Slide => slide::run(&bench)?,
                Suite::Growth => growth::run(&bench)?,
            }
        }
    }
    Ok(())
}
