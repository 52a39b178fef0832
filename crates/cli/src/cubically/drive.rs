//! Runs a program to its end on the process's own streams.

use std::io::{self, BufRead, BufWriter, IsTerminal, Write};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use oddball_cubically::{Fault, FaultKind, Io, Memory, Status, Stepper, Vm};

use super::trace::Tracer;
use crate::excerpt::Excerpt;
use crate::failure::{Failure, Outcome};
use crate::input::Source;
use crate::output::Output;
use crate::progress;

/// Output appears after every slice of this much work, which takes some milliseconds.
const SLICE: u64 = 1 << 20;
/// A shorter run shows no progress.
const PATIENCE: Duration = Duration::from_secs(1);

#[allow(clippy::large_enum_variant, reason = "a process has only one")]
pub(super) enum Engine {
    Fast(Vm),
    Plain { stepper: Stepper, trace: bool },
}

impl Engine {
    pub(super) fn memory(&self) -> &Memory {
        match self {
            Engine::Fast(vm) => vm.memory(),
            Engine::Plain { stepper, .. } => stepper.memory(),
        }
    }

    fn steps(&self) -> u64 {
        match self {
            Engine::Fast(vm) => vm.steps(),
            Engine::Plain { stepper, .. } => stepper.steps(),
        }
    }
}

/// A stream that clears the progress line before it writes, and remembers its last byte.
struct Shown<'a, W> {
    writer: W,
    last: Option<u8>,
    progress: Option<&'a ProgressBar>,
    /// A fault may have come first, and hidden this from the engine's caller.
    error: Option<io::ErrorKind>,
}

impl<W: Write> Write for Shown<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // A program that writes to the terminal shows its own progress.
        self.progress.take().inspect(|progress| progress.finish_and_clear());
        let count =
            self.writer.write(bytes).inspect_err(|error| self.error = Some(error.kind()))?;
        self.last = bytes[..count].last().copied().or(self.last);
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

pub(super) fn to_the_end(engine: &mut Engine, source: &Source, input: &mut dyn BufRead) -> Outcome {
    let on_terminal = io::stdout().is_terminal();
    let progress = progress::bar(None, "{spinner} {human_pos} steps, {elapsed}");
    let mut output = Shown {
        writer: Output::stdout(),
        last: None,
        progress: Some(&progress).filter(|_| on_terminal),
        error: None,
    };
    let mut echo =
        Shown { writer: io::stderr(), last: None, progress: Some(&progress), error: None };
    let mut io = Io::new(input, &mut output).with_echo(&mut echo);
    let mut tracer =
        matches!(engine, Engine::Plain { trace: true, .. }).then(|| Tracer::new(&source.text));
    let start = Instant::now();
    let result = loop {
        let status = match (&mut *engine, &mut tracer) {
            (Engine::Fast(vm), _) => vm.advance(&mut io, SLICE),
            (Engine::Plain { stepper, .. }, None) => stepper.advance(&mut io, SLICE),
            (Engine::Plain { stepper, .. }, Some(tracer)) => tracer.step(stepper, &mut io)?,
        };
        match status {
            Ok(Status::Paused) if tracer.is_none() && start.elapsed() > PATIENCE => {
                progress.set_position(engine.steps());
            }
            Ok(Status::Paused) => {}
            end => break end,
        }
    };
    progress.finish_and_clear();
    if on_terminal && output.last.is_some_and(|last| last != b'\n') {
        crate::output::print("\n")?;
    }
    let written = output.error.map_or(Ok(()), |kind| Err(Failure::writing("stdout", &kind.into())));
    result.map(drop).map_err(|fault| failure(source, &fault).or_worse(written))
}

/// Reports a fault at its place in the source.
pub(super) fn failure(source: &Source, fault: &Fault) -> Failure {
    match (&fault.kind, fault.span.clone()) {
        (FaultKind::Write(error), _) => Failure::writing("stdout", error),
        (FaultKind::Read(error), _) => Failure::reading("stdin", error),
        (_, None) => Failure::failed(fault),
        (_, Some(span)) => {
            let (name, text, message) = (&source.name, &source.text, &fault.to_string());
            let help = matches!(fault.kind, FaultKind::StepLimit(_))
                .then_some("--max-steps sets that limit");
            Failure::failed_rendered(Excerpt { name, text, span, message, help }.error())
        }
    }
}

/// Writes the memory on stderr as the C interpreter does.
pub(super) fn dump(memory: &Memory) {
    // As with any message, a closed stderr leaves nobody to tell.
    let _ = write!(BufWriter::new(io::stderr()), "{}", memory.dump());
}
