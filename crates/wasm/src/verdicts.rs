//! How a program, in Cubically or in Python, fares on the cases.

use oddball_cubically::cases::{Cases, Excerpt, Trial};
use serde::Serialize;
use tsify::Tsify;

/// So many cases are listed whatever their verdict, and then as many again that fail.
const MAX_LISTED: usize = 200;

/// What a program did on one case.
#[derive(Debug)]
pub struct Run<'a> {
    pub judgement: Judgement,
    pub printed: &'a [u8],
    /// The first wrong byte, or else the end.
    pub focus: usize,
    /// Why it fails, where the output does not show that.
    pub reason: Option<String>,
    pub is_endless: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Judgement {
    Passes,
    /// The output is wrong.
    Misprints,
    /// The reason alone says what is wrong.
    Fails,
}

#[derive(Debug, Serialize, Tsify)]
pub struct CaseVerdict {
    /// From 0.
    index: usize,
    judgement: Judgement,
    /// As it is listed, in quotes.
    input: String,
    expected: String,
    /// What was printed before the first wrong character, that character, and the rest.
    printed: (String, String, String),
    reason: Option<String>,
}

#[derive(Debug, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct CasesReport {
    count: usize,
    /// Fewer than all, even at the end, if too many cases never end.
    tried: usize,
    passed: usize,
    #[serde(skip)]
    endless: usize,
    verdicts: Vec<CaseVerdict>,
    /// The first meeting with a difference from the C interpreter.
    pub difference: Option<String>,
    /// How a pasted list was read.
    reading: Option<String>,
    is_over: bool,
}

impl CasesReport {
    pub fn new(cases: &Cases) -> CasesReport {
        let reading = cases.reading().map(|reading| format!("Read {reading}."));
        CasesReport { count: cases.len(), reading, ..CasesReport::default() }
    }

    /// The index of the case to try next, if there is one.
    pub fn next_case(&self) -> Option<usize> {
        (!self.is_over).then_some(self.tried)
    }

    /// Adds the run of the next case.
    pub fn add(&mut self, cases: &Cases, run: Run<'_>) {
        let (index, passes) = (self.tried, run.judgement == Judgement::Passes);
        self.tried += 1;
        self.passed += usize::from(passes);
        self.endless += usize::from(run.is_endless);
        self.is_over = self.tried == self.count || self.endless == Trial::MAX_ENDLESS;
        if self.verdicts.len() >= if passes { MAX_LISTED } else { 2 * MAX_LISTED } {
            return;
        }
        let (case, printed) = (&cases[index], Excerpt::around(run.printed, run.focus));
        let focus = if run.judgement == Judgement::Misprints { run.focus } else { 0 };
        self.verdicts.push(CaseVerdict {
            index,
            judgement: run.judgement,
            input: Excerpt::around(&case.input, 0).to_string(),
            expected: case.expected.around(focus),
            printed: (printed.before, printed.focus, printed.after),
            reason: run.reason,
        });
    }
}
