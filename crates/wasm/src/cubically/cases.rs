//! The program's verdict on each of the cases, a few at a time.

use oddball_cubically::cases::{self, Cases, Excerpt, Trial};
use oddball_cubically::{Options, Program};
use oddball_link::Cubically;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

use super::work;
use crate::problem::Outcome;

/// So many cases are listed whatever their verdict, and then as many again that fail.
const MAX_LISTED: usize = 200;

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct CaseVerdict {
    /// From 0.
    index: usize,
    passes: bool,
    /// As it is listed, in quotes.
    input: String,
    expected: String,
    /// What was printed before the first wrong character, that character, and the rest.
    printed: (String, String, String),
    /// Why it fails, where the output does not show that.
    reason: Option<String>,
    /// Whether it fails only because it meets a difference from the C interpreter.
    differs: bool,
}

#[derive(Clone, Debug, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct CasesReport {
    count: usize,
    /// Fewer than all, even at the end, if too many cases never end.
    tried: usize,
    passed: usize,
    verdicts: Vec<CaseVerdict>,
    /// The first meeting with a difference from the C interpreter.
    difference: Option<String>,
    /// How a pasted list was read.
    reading: Option<String>,
    is_over: bool,
}

#[wasm_bindgen]
#[derive(Debug)]
pub struct Tester {
    cases: Cases,
    program: Program,
    options: Options,
    endless: usize,
    report: CasesReport,
}

#[wasm_bindgen]
impl Tester {
    #[wasm_bindgen(constructor)]
    pub fn new(work: Ts<Cubically>) -> Outcome<Tester> {
        let work = work.to_rust()?;
        let cases = work::cases(&work)?;
        let options = work::case_options(&work, &cases)?;
        let reading = cases.reading().map(|reading| format!("Read {reading}."));
        let report = CasesReport { count: cases.len(), reading, ..CasesReport::default() };
        Ok(Tester { program: work::program(&work)?, cases, options, endless: 0, report })
    }

    /// Tries one more case, and says whether that was the last.
    pub fn advance(&mut self) -> bool {
        if !self.report.is_over {
            self.try_case(self.report.tried);
            self.report.tried += 1;
            self.report.is_over =
                self.report.tried == self.cases.len() || self.endless == Trial::MAX_ENDLESS;
        }
        self.report.is_over
    }

    pub fn report(&self) -> Outcome<Ts<CasesReport>> {
        Ok(self.report.into_ts()?)
    }
}

impl Tester {
    fn try_case(&mut self, index: usize) {
        let verdict = self.cases.trial(index, &self.program, self.options.clone()).finish();
        let report = &mut self.report;
        self.endless += usize::from(verdict.outcome.is_endless());
        let difference = verdict.failure_by_difference();
        let passes = verdict.passed() && difference.is_none();
        report.passed += usize::from(passes);
        if let (None, Some(warning)) = (&report.difference, verdict.differences.first()) {
            report.difference = Some(format!("on case {}, {warning}", index + 1));
        }
        let room = if passes { MAX_LISTED } else { 2 * MAX_LISTED };
        if report.verdicts.len() >= room {
            return;
        }
        let case = &self.cases[index];
        let printed = Excerpt::around(&verdict.printed, verdict.focus());
        report.verdicts.push(CaseVerdict {
            index,
            passes,
            differs: difference.is_some(),
            input: Excerpt::around(&case.input, 0).to_string(),
            expected: case.expected.around(if verdict.passed() { 0 } else { verdict.focus() }),
            printed: (printed.before, printed.focus, printed.after),
            reason: match verdict.outcome {
                cases::Outcome::Passed => difference,
                cases::Outcome::WrongByte { .. } | cases::Outcome::EndedEarly => None,
                outcome => Some(outcome.to_string()),
            },
        });
    }
}

/// The fields of the work that a run of one case fills in.
#[derive(Debug, Serialize, Tsify)]
pub struct CaseStart {
    /// Bytes that are not UTF-8 are replaced, though the case's own run reads them as they are.
    input: String,
    size: String,
}

#[wasm_bindgen(js_name = cubicallyCaseStart)]
pub fn case_start(work: Ts<Cubically>, index: usize) -> Outcome<Ts<CaseStart>> {
    let work = work.to_rust()?;
    let cases = work::cases(&work)?;
    let input = String::from_utf8_lossy(&work::case(&cases, index)?.input).into_owned();
    let size = work::size_from_cases(&work, &cases).map_or(work.size, |size| size.to_string());
    Ok(CaseStart { input, size }.into_ts()?)
}
