//! `oddball twotime`.

mod check;
mod families;
mod files;
mod limits;
mod run;
mod search;
mod shards;

use serde_json::Value;

use crate::support::{Run, oddball};

const CLEAR: &str = "examples/clear.toml";

fn twotime(arguments: &[&str]) -> Run {
    piped(arguments, "")
}

fn piped(arguments: &[&str], stdin: impl AsRef<[u8]>) -> Run {
    oddball(&[&["twotime"], arguments].concat(), stdin)
}

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

/// The `at` of a row of cases, as `--at` takes it.
fn time_of(row: &Value) -> String {
    format!("{},{}", row["at"][0], row["at"][1])
}
