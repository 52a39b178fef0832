//! Runs a program to its end on the process's own streams.

use std::io::{self, BufRead, BufWriter, IsTerminal, Write};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use oddball_cubically::{
    Fault, FaultKind, FileForm, Io, Memory, Options, Program, Status, Stepper, Vm, Warning,
};

use super::trace::Tracer;
use super::warnings;
use crate::excerpt::Excerpt;
use crate::failure::{Failure, Outcome, note};
use crate::input::Source;
use crate::output::Output;
use crate::progress;

/// Output appears after every slice of this much work, which takes some milliseconds.
const SLICE: u64 = 1 << 20;
/// A shorter run shows no progress, and names its differences only at the end.
const PATIENCE: Duration = Duration::from_secs(1);

#[allow(clippy::large_enum_variant, reason = "a process has only one")]
pub(super) enum Engine {
    Fast(Vm),
    Traced(Stepper),
}

impl Engine {
    pub(super) fn new(program: &Program, options: Options, trace: bool) -> Engine {
        match trace {
            true => Engine::Traced(Stepper::with_differences(program, options)),
            false => Engine::Fast(Vm::with_differences(program, options)),
        }
    }

    fn differences(&self) -> Vec<&Warning> {
        match self {
            Engine::Fast(vm) => vm.differences().collect(),
            Engine::Traced(stepper) => stepper.differences().collect(),
        }
    }

    pub(super) fn memory(&self) -> &Memory {
        match self {
            Engine::Fast(vm) => vm.memory(),
            Engine::Traced(stepper) => stepper.memory(),
        }
    }

    fn steps(&self) -> u64 {
        match self {
            Engine::Fast(vm) => vm.steps(),
            Engine::Traced(stepper) => stepper.steps(),
        }
    }
}

/// Names each difference from the C interpreter on stderr, once.
pub(super) struct Differences {
    of_file: Option<Warning>,
    named: Vec<Warning>,
}

impl Differences {
    pub(super) fn new(program: &Program, form: FileForm) -> Differences {
        Differences { of_file: form.difference(program), named: Vec::new() }
    }

    pub(super) fn are_met(&self) -> bool {
        !self.named.is_empty()
    }

    fn news(&self, engine: &Engine) -> Vec<Warning> {
        let all = self.of_file.iter().chain(engine.differences());
        all.filter(|it| !self.named.contains(it)).cloned().collect()
    }

    fn name_new(&mut self, engine: &Engine, source: &Source, progress: &ProgressBar) {
        let new = self.news(engine);
        if !new.is_empty() {
            progress.suspend(|| warnings::show(source, &new));
            self.named.extend(new);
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

pub(super) fn to_the_end(
    engine: &mut Engine,
    source: &Source,
    input: &mut dyn BufRead,
    differences: &mut Differences,
) -> Outcome {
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
    let mut tracer = None;
    let start = Instant::now();
    let result = loop {
        let status = match (&mut *engine, &mut tracer) {
            (Engine::Fast(vm), _) => vm.advance(&mut io, SLICE),
            (Engine::Traced(stepper), tracer) => {
                tracer.get_or_insert_with(|| Tracer::new(&source.text)).step(stepper, &mut io)?
            }
        };
        match status {
            Ok(Status::Paused) if start.elapsed() > PATIENCE => {
                // The run may never end.
                differences.name_new(engine, source, &progress);
                if tracer.is_none() {
                    progress.set_position(engine.steps());
                }
            }
            Ok(Status::Paused) => {}
            end => break end,
        }
    };
    progress.finish_and_clear();
    if on_terminal && output.last.is_some_and(|last| last != b'\n') {
        crate::output::print("\n")?;
    }
    // Both streams may go to one file.
    let ends = [echo.last, output.last.filter(|_| !on_terminal)];
    if ends.iter().flatten().any(|&last| last != b'\n') && !differences.news(engine).is_empty() {
        note("");
    }
    differences.name_new(engine, source, &progress);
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
