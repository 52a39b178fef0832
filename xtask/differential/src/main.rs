//! `cargo xtask differential`: runs generated Cubically programs on Oddball and on the C
//! interpreter. Where `run` reports nothing, the two must write the same.
//!
//! It is a crate of its own so that the other tasks need not build the machines.

mod case;
mod generate;
mod input;
mod peer;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use case::{Case, Prediction};
use clap::Parser;
use peer::Peer;

/// A search ends early after this many findings, which mostly share a cause.
const MAX_FINDINGS: u64 = 10;
const PROGRAMS_PER_PROGRESS_LINE: u64 = 20_000;

/// Look for programs that the C interpreter runs differently without Oddball saying so
#[derive(Parser)]
#[command(bin_name = "cargo xtask differential")]
struct Options {
    /// The binary of the C interpreter
    #[arg(long, value_name = "PATH", env = "CUBICALLY_PEER")]
    peer: PathBuf,
    /// How many programs to compare; those that meet a reported difference do not count
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    programs: u64,
    /// The seed of the first program; each further one takes the next
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,
    /// Act as if this difference were not reported, to see examples of it
    #[arg(long, value_name = "NUMBER")]
    ignore: Option<u8>,
    /// A folder for scratch files, best on tmpfs [default: the system's]
    #[arg(long, value_name = "FOLDER")]
    scratch: Option<PathBuf>,
}

#[derive(Default)]
struct Tally {
    generated: u64,
    compared: u64,
    findings: u64,
    /// How many programs met each difference.
    reported: BTreeMap<u8, u64>,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let peer = Peer::new(&options.peer, &options.scratch.unwrap_or_else(std::env::temp_dir))?;
    let mut tally = Tally::default();
    while tally.compared < options.programs && tally.findings < MAX_FINDINGS {
        let seed = options.seed.wrapping_add(tally.generated);
        let case = generate::case(seed);
        tally.generated += 1;
        match case.predict(options.ignore) {
            Prediction::Nothing => {}
            Prediction::Differs(numbers) => {
                numbers
                    .into_iter()
                    .for_each(|number| *tally.reported.entry(number).or_default() += 1);
            }
            Prediction::Writes(expected) => {
                tally.compared += 1;
                if let Some(mismatch) = peer.compare(&case, &expected)? {
                    tally.findings += 1;
                    let (case, mismatch) = shrink(case, mismatch, &peer, options.ignore)?;
                    println!("seed {seed}: {case:?}\n  {mismatch}");
                }
                if tally.compared.is_multiple_of(PROGRAMS_PER_PROGRESS_LINE) {
                    eprintln!("{} compared, up to seed {seed}", tally.compared);
                }
            }
        }
    }
    let Tally { generated, compared, findings, reported } = tally;
    println!("{generated} programs generated, {compared} compared, {findings} ran differently");
    println!("programs that met each reported difference: {reported:?}");
    ensure!(findings == 0, "some differences are not reported");
    Ok(())
}

/// Drops parts of the program for as long as it still runs differently.
fn shrink(
    mut case: Case,
    mut mismatch: String,
    peer: &Peer,
    ignored: Option<u8>,
) -> Result<(Case, String)> {
    /// Enough for a short program, and a long one still gets shorter.
    const MAX_TRIES: usize = 400;
    let mut tries = 0;
    let mut length = case.code.chars().count();
    while length > 0 && tries < MAX_TRIES && !mismatch.contains(peer::HANGS) {
        let mut start = 0;
        while start < case.code.chars().count() && tries < MAX_TRIES {
            tries += 1;
            let code = case.code.chars().take(start).chain(case.code.chars().skip(start + length));
            let shorter = Case { code: code.collect(), ..case.clone() };
            if let Prediction::Writes(expected) = shorter.predict(ignored)
                && let Some(found) = peer.compare(&shorter, &expected)?
            {
                (case, mismatch) = (shorter, found);
            } else {
                start += length;
            }
        }
        length /= 2;
    }
    Ok((case, mismatch))
}
