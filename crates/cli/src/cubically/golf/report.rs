//! What `golf` says of a search: its progress, its summary and its JSON.

use oddball_cubically::cases::Cases;
use oddball_cubically::golf::{Answer, RuledOut};
use serde::Serialize;

use crate::plural::counted;

/// The progress line shows a program of up to this many bytes.
const SHOWN: usize = 24;

/// How the search stands.
#[derive(Default)]
pub(super) struct Standing {
    pub(super) best: Option<Answer>,
    pub(super) ruled_out: Option<RuledOut>,
    pub(super) states: u64,
    /// Whether it has nothing more to try.
    pub(super) is_finished: bool,
}

/// The JSON of a search that has found an answer.
#[derive(Serialize)]
pub(super) struct Report<'a> {
    version: u32,
    program: &'a str,
    length: usize,
    proved_shortest: bool,
    proved_over: Option<&'a str>,
    states: u64,
    seconds: f64,
    /// How many cases the answer rests on.
    #[serde(skip_serializing_if = "Option::is_none")]
    cases: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ruled_out_below: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ruled_out_over: Option<&'a str>,
}

impl<'a> Report<'a> {
    pub(super) fn new(
        best: &'a Answer,
        standing: &'a Standing,
        cases: Option<&Cases>,
        seconds: f64,
    ) -> Report<'a> {
        let proved_over = best.proof.as_ref().map(|proof| proof.commands.as_str());
        let ruled_out = standing.ruled_out.as_ref();
        Report {
            version: 1,
            program: &best.code,
            length: best.length,
            proved_shortest: proved_over.is_some(),
            proved_over,
            states: standing.states,
            seconds,
            cases: cases.map(|cases| cases.len()),
            ruled_out_below: ruled_out.map(|ruled_out| ruled_out.below),
            ruled_out_over: ruled_out.map(|ruled_out| ruled_out.commands.as_str()),
        }
    }

    /// One line for stderr. `may_be_proved` says that the goal is one for which there are proofs.
    pub(super) fn summary(&self, may_be_proved: bool) -> String {
        let rests = self.cases.map(|count| format!(", resting on {}", counted(count, "case")));
        let verdict = match (self.proved_over, self.ruled_out_below.zip(self.ruled_out_over)) {
            (Some(commands), _) => format!(", proved shortest over {commands}"),
            (None, Some((below, commands))) => format!("; {}", nothing_below(below, commands)),
            (None, None) if may_be_proved => ", not proved shortest".into(),
            (None, None) => String::new(),
        };
        format!(
            "{}{}{verdict} ({} in {:.1} s)",
            counted(self.length, "byte"),
            rests.unwrap_or_default(),
            millions(self.states),
            self.seconds
        )
    }
}

/// Why a search has no answer, and what to do about it.
pub(super) fn nothing_found(standing: &Standing, has_cases: bool) -> String {
    if !has_cases {
        return "no code was found: the search needs more time, or its turns cannot reach such a cube".into();
    }
    let ruled_out = standing.ruled_out.as_ref();
    let ruled_out =
        ruled_out.map(|all| format!(", and {}", nothing_below(all.below, &all.commands)));
    format!(
        "no program was found{}. Give the search more --time, or a program to shrink with --from",
        ruled_out.unwrap_or_default()
    )
}

pub(super) fn progress(standing: &Standing) -> String {
    let best = match &standing.best {
        None => "nothing yet".into(),
        Some(Answer { code, length, .. })
            if *length <= SHOWN && !code.contains(char::is_control) =>
        {
            format!("{code} ({})", counted(*length, "byte"))
        }
        Some(best) => counted(best.length, "byte"),
    };
    let ruled_out = standing.ruled_out.as_ref().map(|all| format!(", none below {}", all.below));
    format!("best: {best}{}, {}", ruled_out.unwrap_or_default(), millions(standing.states))
}

fn nothing_below(below: usize, commands: &str) -> String {
    format!("nothing is shorter than {} over {commands}", counted(below, "byte"))
}

fn millions(states: u64) -> String {
    format!("{:.1} million states", states as f64 / 1e6)
}
