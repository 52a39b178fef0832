//! Project chores that need more than Cargo: `cargo xtask --help`.

mod bench;
mod web;

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Measure Oddball beside each peer and baseline, and print the ratios
    Bench(bench::Options),
    /// Look for programs that the C interpreter runs differently without Oddball saying so
    #[command(disable_help_flag = true)]
    Differential {
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
    /// Hold every stage of the Python compiler to what CPython prints, on generated programs
    #[command(disable_help_flag = true)]
    Trust {
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
    /// Build the playground into web/dist
    Web(web::Options),
}

/// The top of the repository.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace")
}

/// Runs one of the crates in `xtask/`, and ends as it does.
fn hand_over(package: &str, arguments: &[OsString]) -> anyhow::Result<()> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--quiet", "--package", package, "--"]).args(arguments);
    std::process::exit(cargo.status()?.code().unwrap_or(1))
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Bench(options) => bench::run(options),
        Task::Differential { arguments } => hand_over("differential", &arguments),
        Task::Trust { arguments } => hand_over("trust", &arguments),
        Task::Web(options) => web::run(&options),
    }
}
