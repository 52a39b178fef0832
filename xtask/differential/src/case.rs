//! A program with all that a run of it needs, and what Oddball says that the C interpreter will do.

use std::fmt;

use oddball_cubically::{Cube, FileForm, Io, Options, Program, Size, Status, Stepper, Vm};

/// What a program with `▦` gets on top: enough for two.
const SOLVING_WORK: u64 = 500_000;

#[derive(Clone)]
pub(crate) struct Case {
    pub(crate) code: String,
    pub(crate) form: FileForm,
    pub(crate) input: Vec<u8>,
    pub(crate) size: Size,
    /// The work after which the program is taken to be endless.
    pub(crate) work: u64,
}

pub(crate) enum Prediction {
    /// The program does not parse, or does not end soon.
    Nothing,
    /// It meets the differences with these numbers.
    Differs(Vec<u8>),
    Writes(Expected),
}

pub(crate) struct Expected {
    pub(crate) stdout: Vec<u8>,
    /// The echo and the dump.
    pub(crate) stderr: Vec<u8>,
}

impl Case {
    /// The bytes of the program's file.
    pub(crate) fn file(&self) -> Vec<u8> {
        let marked = format!("\u{FEFF}{}", self.code);
        match self.form {
            FileForm::MarkedUtf8 => marked.into(),
            FileForm::Utf16 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ => self.code.clone().into(),
        }
    }

    /// Runs it as `run --dump` does, but deaf to the difference that is `ignored`.
    pub(crate) fn predict(&self, ignored: Option<u8>) -> Prediction {
        let Ok(program) = Program::parse(&self.code) else { return Prediction::Nothing };
        let mut stepper =
            Stepper::with_differences(&program, Options::new(Cube::solved(self.size)));
        let (mut input, mut stdout, mut stderr) = (&self.input[..], Vec::new(), Vec::new());
        let work = self.work + if self.code.contains('▦') { SOLVING_WORK } else { 0 };
        let status =
            stepper.advance(&mut Io::new(&mut input, &mut stdout).with_echo(&mut stderr), work);
        if !matches!(status, Ok(Status::Paused)) {
            let mut vm = Vm::with_differences(&program, Options::new(Cube::solved(self.size)));
            let _ = vm.run(&mut Io::new(&mut &self.input[..], &mut std::io::sink()), u64::MAX);
            assert!(vm.differences().eq(stepper.differences()), "the engines differ on {self:?}");
        }
        let of_file = self.form.difference(&program);
        let met = of_file.iter().chain(stepper.differences());
        let numbers = met.filter_map(|warning| Some(warning.difference?.number()));
        let numbers: Vec<u8> = numbers.filter(|&number| Some(number) != ignored).collect();
        match status {
            _ if !numbers.is_empty() => Prediction::Differs(numbers),
            Ok(Status::Paused) => Prediction::Nothing,
            // The C interpreter has no faults, so one that is not reported is a finding.
            Err(fault) => Prediction::Writes(Expected { stdout, stderr: fault.to_string().into() }),
            Ok(Status::Finished) => {
                stderr.extend(stepper.memory().dump().to_string().bytes());
                Prediction::Writes(Expected { stdout, stderr })
            }
        }
    }
}

impl fmt::Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Case { code, form, input, size, .. } = self;
        write!(f, "{code:?} in {form:?} at size {size}, with input \"{}\"", input.escape_ascii())
    }
}
