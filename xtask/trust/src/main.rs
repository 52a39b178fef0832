//! `cargo xtask trust`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Parser;
use trust::{CPython, Checker, Effort, Peer, Stage, Verdict, sample};

const PROGRAMS_PER_PROGRESS_LINE: u64 = 1000;

/// Hold every stage of the Python compiler to what CPython prints, on generated programs
#[derive(Parser)]
#[command(bin_name = "cargo xtask trust")]
struct Options {
    /// How many programs to compare; those that are refused or run on no input do not count
    #[arg(long, value_name = "N", default_value_t = 1000)]
    programs: u64,
    /// The seed of the first program; each further one takes the next
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,
    /// The binary of the C interpreter
    #[arg(long, value_name = "PATH", env = "CUBICALLY_PEER")]
    peer: Option<PathBuf>,
    /// The last stage to compare
    #[arg(long, value_name = "STAGE", value_enum, default_value = "peer")]
    last: Stage,
    /// Compile as `golf --python` does, and search this many states [default: as a template]
    #[arg(long, value_name = "N")]
    states: Option<u64>,
    /// Search less among the lowerings, and run their code on a few quick inputs
    #[arg(long)]
    quick: bool,
    /// Stop after this many faults, each of which is reduced and shown
    #[arg(long, value_name = "N", default_value_t = 3)]
    faults: u64,
    /// Only print the program of the seed, with its inputs
    #[arg(long)]
    show: bool,
}

#[derive(Default)]
struct Tally {
    generated: u64,
    agreed: u64,
    faults: u64,
    inputs: usize,
    too_slow: usize,
    /// For each message, how often it came, and the first seed that got it.
    refusals: BTreeMap<String, (u64, u64)>,
}

fn main() -> Result<()> {
    let options = Options::parse();
    if options.show {
        let sample = sample(options.seed);
        println!("{}# {:?}", sample.source, sample.inputs);
        return Ok(());
    }
    let peer = options.peer.as_deref().map(Peer::new).transpose()?;
    let last = options.last.min(if peer.is_some() { Stage::Peer } else { Stage::Cubically });
    let effort = if options.quick { Effort::QUICK } else { Effort::FULL };
    let mut checker =
        Checker { cpython: Some(CPython::start()?), peer, last, states: options.states, effort };
    let mut tally = Tally::default();
    while tally.agreed + tally.faults < options.programs && tally.faults < options.faults {
        let seed = options.seed.wrapping_add(tally.generated);
        let sample = sample(seed);
        tally.generated += 1;
        match checker.check(&sample)? {
            Verdict::Agrees { inputs, too_slow } => {
                tally.agreed += u64::from(inputs > 0);
                (tally.inputs, tally.too_slow) = (tally.inputs + inputs, tally.too_slow + too_slow);
                if inputs > 0 && tally.agreed.is_multiple_of(PROGRAMS_PER_PROGRESS_LINE) {
                    eprintln!("{} agree, up to seed {seed}", tally.agreed);
                }
            }
            Verdict::Refused(message) => {
                let kind = message.replace(|c: char| c.is_ascii_digit(), "");
                tally.refusals.entry(kind).or_insert((0, seed)).0 += 1;
            }
            Verdict::Differs(fault) => {
                tally.faults += 1;
                let small = checker.reduce(&sample, fault.stage);
                let fault = match checker.check(&small)? {
                    Verdict::Differs(fault) => fault,
                    _ => fault,
                };
                println!("seed {seed}: {fault}\n{}", small.source);
            }
        }
    }
    let Tally { generated, agreed, faults, inputs, too_slow, refusals } = tally;
    for (message, (count, seed)) in refusals {
        println!("{count} refused, first at seed {seed}: {message}");
    }
    println!(
        "{generated} programs generated, {agreed} agree up to the stage {last:?}, {faults} differ"
    );
    println!("{inputs} inputs compared, and {too_slow} left out as too slow");
    ensure!(faults == 0, "the compiler is wrong");
    Ok(())
}
