//! What `test` prints: text for people, or JSON.

use std::collections::BTreeMap;

use oddball_cubically::Warning;
use oddball_cubically::cases::{Cases, Excerpt, Verdict};
use oddball_text::Position;
use serde_json::{Value, json};

use super::peer;
use crate::cubically::cases::{comparison, failure, name, wrong_byte};
use crate::cubically::comparison::Comparison;
use crate::input::Source;
use crate::plural::counted;
use crate::style::{BAD, Brush, GOOD};

const JSON_VERSION: u32 = 1;

/// How one case went.
pub(super) struct Tried {
    pub(super) verdict: Verdict,
    pub(super) on_peer: Option<peer::Verdict>,
}

pub(super) struct Report<'a> {
    pub(super) cases: &'a Cases,
    /// One for each of the first cases. Any others were not tried.
    pub(super) tried: Vec<Tried>,
    pub(super) allows_differences: bool,
    pub(super) source: &'a Source,
    /// With the Python of `--python`.
    pub(super) comparison: Option<Comparison>,
    /// A template has none.
    pub(super) score: Option<usize>,
    /// The interpreter of `--against`.
    pub(super) peer: Option<String>,
}

impl Report<'_> {
    pub(super) fn passed(&self) -> bool {
        self.passes() == self.cases.len()
    }

    /// How many cases pass, on both interpreters if there are two.
    fn passes(&self) -> usize {
        let passes = |Tried { verdict, on_peer }: &&Tried| {
            self.passes_here(verdict) && on_peer.as_ref().is_none_or(peer::Verdict::passed)
        };
        self.tried.iter().filter(passes).count()
    }

    fn passes_here(&self, verdict: &Verdict) -> bool {
        verdict.passed() && self.failure_by_difference(verdict).is_none()
    }

    fn failure_by_difference(&self, verdict: &Verdict) -> Option<String> {
        verdict.failure_by_difference().filter(|_| !self.allows_differences)
    }

    fn passes_on_peer(&self) -> usize {
        self.tried.iter().flat_map(|tried| &tried.on_peer).filter(|run| run.passed()).count()
    }

    /// The first meeting with each difference from the C interpreter, in any case.
    pub(super) fn differences(&self) -> Vec<&Warning> {
        let mut first = BTreeMap::new();
        for warning in self.tried.iter().flat_map(|tried| &tried.verdict.differences) {
            first.entry(warning.difference).or_insert(warning);
        }
        first.into_values().collect()
    }

    pub(super) fn text(&self, brush: Brush) -> String {
        let mut text = String::new();
        for (index, Tried { verdict, on_peer }) in self.tried.iter().enumerate() {
            if !verdict.passed() {
                text += &(failure(self.cases, index, verdict, self.source, brush) + "\n");
            } else if let Some(reason) = self.failure_by_difference(verdict) {
                let heading = brush.paint(BAD, format_args!("{} fails:", name(self.cases, index)));
                let input = Excerpt::around(&self.cases[index].input, 0);
                text += &format!("{heading} {reason}\n  input     {input}\n\n");
            }
            // A failure that both interpreters share has just been shown.
            let is_news = |run: &&peer::Verdict| verdict.passed() || run.printed != verdict.printed;
            if let Some(run) = on_peer.as_ref().filter(|run| !run.passed()).filter(is_news) {
                let (name, peer) = (name(self.cases, index), self.peer.as_deref().unwrap_or(""));
                let heading = brush.paint(BAD, format_args!("{name} fails on {peer}:"));
                let lines = comparison(&self.cases[index], &run.printed, run.wrong_byte(), brush);
                text += &format!("{heading} {}\n{lines}\n", run.ending);
            }
        }
        text + &self.summary(brush)
            + &self.comparison.as_ref().map_or_else(String::new, Comparison::text)
    }

    fn summary(&self, brush: Brush) -> String {
        let (style, word) = if self.passed() { (GOOD, "ok:") } else { (BAD, "failed:") };
        let all = counted(self.cases.len(), "case");
        let mut text = format!("{} {} of {all} passed", brush.paint(style, word), self.passes());
        text += &match self.score {
            Some(score) => format!(", in {}\n", counted(score, "byte")),
            None => ", as a template\n".into(),
        };
        if self.tried.len() < self.cases.len() {
            let rest = self.cases.len() - self.tried.len();
            text += &format!("Too many cases do not end, so the last {rest} were not run.\n");
        }
        if let Some(peer) = &self.peer {
            text += &format!("On {peer}, {} of {all} passed.\n", self.passes_on_peer());
        }
        let differing = self.tried.iter().enumerate().filter(|(_, t)| !t.verdict.is_portable());
        let differing: Vec<_> = differing.map(|(index, _)| index).collect();
        text + &match differing[..] {
            [] => "No known difference from the C interpreter affects these cases.\n".into(),
            [first, ..] => format!(
                "The C interpreter would run {} differently, first {}.{}\n",
                counted(differing.len(), "case"),
                name(self.cases, first),
                if self.allows_differences { "" } else { " --allow-differences accepts that." }
            ),
        }
    }

    pub(super) fn json(&self) -> String {
        let difference = |warning: &Warning| {
            let Position { line, column, .. } = Position::of(&self.source.text, warning.span.start);
            let number = warning.difference.map(|difference| difference.number());
            json!({ "number": number, "message": warning.message, "line": line, "column": column })
        };
        let mut report = json!({
            "version": JSON_VERSION,
            "passed": self.passed(),
            "bytes": self.score,
            "untried": self.cases.len() - self.tried.len(),
            "cases": Vec::from_iter((0..self.tried.len()).map(|index| self.case_json(index))),
            "differences": Vec::from_iter(self.differences().into_iter().map(difference)),
        });
        if let Some(comparison) = &self.comparison {
            report["python"] = comparison.json();
        }
        format!("{report:#}\n")
    }

    fn case_json(&self, index: usize) -> Value {
        let Tried { verdict, on_peer } = &self.tried[index];
        let wrong = wrong_byte(verdict);
        let differences = verdict.differences.iter().filter_map(|warning| warning.difference);
        let outcome = self.failure_by_difference(verdict).unwrap_or(verdict.outcome.to_string());
        let mut case = run_json(self.passes_here(verdict), &outcome, &verdict.printed, wrong);
        case["case"] = self.cases[index].to_string().into();
        case["line"] = self.cases.line(index).into();
        case["steps"] = verdict.steps.into();
        case["differences"] = Value::from_iter(differences.map(|difference| difference.number()));
        if let Some(run) = on_peer {
            case["against"] = run_json(run.passed(), &run.ending, &run.printed, run.wrong_byte());
        }
        case
    }
}

/// Output need not be text, so its bytes are given as well.
fn run_json(passed: bool, outcome: &dyn ToString, printed: &[u8], wrong: Option<usize>) -> Value {
    json!({
        "passed": passed,
        "outcome": outcome.to_string(),
        "printed": String::from_utf8_lossy(printed),
        "printed_hex": String::from_iter(printed.iter().map(|byte| format!("{byte:02x}"))),
        "first_wrong_byte": wrong,
    })
}
