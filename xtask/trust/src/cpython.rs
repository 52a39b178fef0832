//! CPython, as one process for many programs.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result};

/// A running `python3`.
pub struct CPython {
    child: Child,
    results: BufReader<ChildStdout>,
}

impl CPython {
    /// Starts it.
    pub fn start() -> Result<Self> {
        let mut command = Command::new("python3");
        command
            .args(["-c", include_str!("cpython.py")])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut child = command.spawn().context("cannot start python3")?;
        let results = BufReader::new(child.stdout.take().expect("it is piped"));
        Ok(Self { child, results })
    }

    /// What a program prints for each input, or `None` for one that is outside its domain.
    /// A run that computes more than `max_values` is taken as endless.
    pub(crate) fn run(
        &mut self,
        source: &str,
        inputs: &[String],
        max_values: u64,
    ) -> Result<Vec<Option<String>>> {
        let request = format!("{}\n", serde_json::json!([source, inputs, max_values]));
        self.child.stdin.as_mut().expect("it is piped").write_all(request.as_bytes())?;
        let mut line = String::new();
        self.results.read_line(&mut line)?;
        serde_json::from_str(&line).with_context(|| format!("python3 has ended, on\n{source}"))
    }
}

impl Drop for CPython {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        let _ = self.child.wait();
    }
}
