//! Runs the Python itself, on the work's input and on its cases.

use oddball_cubically::cases::Cases;
use oddball_cubically_ir::statements::{Domain, Interpreter, Program, Stop};
use oddball_link::Cubically;
use oddball_text::SyntaxError;
use oddball_wasm::cubically;
use oddball_wasm::problem::{Outcome, Problem};
use oddball_wasm::verdicts::{CasesReport, Judgement, Run};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

const NEWLINE_ADVICE: &str =
    "only its last newline is wrong, so write `print(…, end=\"\")` or allow a trailing newline";

#[derive(Debug)]
pub(crate) struct Python {
    pub(crate) domain: Domain,
    pub(crate) streamed: Program,
    interpreter: Interpreter,
}

impl Python {
    pub(crate) fn read(work: &Cubically) -> Outcome<Python> {
        let translation = oddball_cubically_python::read(&work.python)
            .map_err(|error| Problem::syntax("python", &work.python, &error))?;
        let domain = Domain::new(&translation.reference);
        Ok(Python { interpreter: domain.interpreter(), domain, streamed: translation.streamed })
    }

    fn run(&mut self, input: &[u8]) -> Result<&[u8], Stop> {
        self.interpreter.run(input, Domain::STEPS_FOR_A_RUN)
    }

    pub(crate) fn judge(&mut self, cases: &Cases, index: usize) -> Run<'_> {
        let printed = match self.run(&cases[index].input) {
            Ok(printed) => printed,
            Err(stop) => {
                let (reason, is_endless) = (Some(stop.to_string()), stop == Stop::OutOfSteps);
                return Run {
                    judgement: Judgement::Fails,
                    printed: &[],
                    focus: 0,
                    reason,
                    is_endless,
                };
            }
        };
        let passes = |printed: &[u8]| {
            let mut matcher = cases.matcher(index);
            matcher.push_all(printed) && matcher.is_complete()
        };
        let mut matcher = cases.matcher(index);
        let focus = printed.iter().take_while(|&&byte| matcher.push(byte)).count();
        let judgement = if passes(printed) { Judgement::Passes } else { Judgement::Misprints };
        let is_near = printed.strip_suffix(b"\n").is_some_and(passes);
        let reason = (judgement != Judgement::Passes && is_near).then(|| NEWLINE_ADVICE.into());
        Run { judgement, printed, focus, reason, is_endless: false }
    }
}

/// A problem at the statement that stopped a run, if one did.
pub(crate) fn stopped(work: &Cubically, what: &str, stop: Stop) -> Problem {
    let message = format!("{what}: {stop}");
    match stop {
        Stop::Outside(_, span) if span.end > 0 => {
            let error = SyntaxError::new(message, span.start..span.end);
            Problem::syntax("python", &work.python, &error)
        }
        _ => Problem::general(message),
    }
}

/// What the Python prints for the work's input.
#[wasm_bindgen(js_name = pythonRun)]
pub fn run(work: Ts<Cubically>) -> Outcome<Vec<u8>> {
    let work = work.to_rust()?;
    let printed = Python::read(&work)?.run(work.input.as_bytes()).map(Vec::from);
    printed.map_err(|stop| stopped(&work, "it stops on this input", stop))
}

#[wasm_bindgen]
#[derive(Debug)]
pub struct Tester {
    python: Python,
    cases: Cases,
    report: CasesReport,
}

#[wasm_bindgen]
impl Tester {
    #[wasm_bindgen(constructor)]
    pub fn new(work: Ts<Cubically>) -> Outcome<Tester> {
        let work = work.to_rust()?;
        let cases = cubically::cases(&work)?;
        Ok(Tester { python: Python::read(&work)?, report: CasesReport::new(&cases), cases })
    }

    /// Tries one more case, and says whether that was the last.
    pub fn advance(&mut self) -> bool {
        if let Some(index) = self.report.next_case() {
            self.report.add(&self.cases, self.python.judge(&self.cases, index));
        }
        self.report.next_case().is_none()
    }

    pub fn report(&self) -> Outcome<Ts<CasesReport>> {
        Ok(self.report.into_ts()?)
    }
}
