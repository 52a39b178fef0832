//! The program's verdict on each of the cases, a few at a time.

use oddball_cubically::cases::Cases;
use oddball_cubically::cases::Outcome::{EndedEarly, Passed, WrongByte};
use oddball_cubically::{Options, Program};
use oddball_link::Cubically;
use oddball_wasm::cubically as work;
use oddball_wasm::problem::Outcome;
use oddball_wasm::verdicts::{CasesReport, Judgement, Run};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
#[derive(Debug)]
pub struct Tester {
    cases: Cases,
    program: Program,
    options: Options,
    allows_differences: bool,
    report: CasesReport,
}

#[wasm_bindgen]
impl Tester {
    #[wasm_bindgen(constructor)]
    pub fn new(work: Ts<Cubically>) -> Outcome<Tester> {
        let work = work.to_rust()?;
        let cases = work::cases(&work)?;
        let options = work::case_options(&work)?;
        let (program, report) = (work::program(&work)?, CasesReport::new(&cases));
        Ok(Tester { program, cases, options, allows_differences: work.allow_differences, report })
    }

    /// Tries one more case, and says whether that was the last.
    pub fn advance(&mut self) -> bool {
        if let Some(index) = self.report.next_case() {
            self.try_case(index);
        }
        self.report.next_case().is_none()
    }

    pub fn report(&self) -> Outcome<Ts<CasesReport>> {
        Ok(self.report.into_ts()?)
    }
}

impl Tester {
    fn try_case(&mut self, index: usize) {
        let verdict = self.cases.trial(index, &self.program, self.options.clone()).finish();
        if let (None, Some(warning)) = (&self.report.difference, verdict.differences.first()) {
            self.report.difference = Some(format!("on case {}, {warning}", index + 1));
        }
        let difference = verdict.failure_by_difference().filter(|_| !self.allows_differences);
        let (judgement, reason) = match &verdict.outcome {
            Passed if difference.is_some() => (Judgement::Fails, difference),
            Passed => (Judgement::Passes, None),
            WrongByte { .. } | EndedEarly => (Judgement::Misprints, None),
            outcome => (Judgement::Misprints, Some(outcome.to_string())),
        };
        let (printed, focus) = (&verdict.printed[..], verdict.focus());
        let is_endless = verdict.outcome.is_endless();
        self.report.add(&self.cases, Run { judgement, printed, focus, reason, is_endless });
    }
}

/// The input of the case with this index. Bytes that are not UTF-8 are replaced, though the case's
/// own run reads them as they are.
#[wasm_bindgen(js_name = cubicallyCaseInput)]
pub fn case_input(work: Ts<Cubically>, index: usize) -> Outcome<String> {
    let cases = work::cases(&work.to_rust()?)?;
    Ok(String::from_utf8_lossy(&work::case(&cases, index)?.input).into_owned())
}
