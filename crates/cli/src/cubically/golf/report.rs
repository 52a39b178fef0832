//! What `golf` says of a search: its progress, its summary and its JSON.

use oddball_cubically::cases::Cases;
use oddball_cubically_golf::{Answer, RuledOut, Shard};
use serde::Serialize;

use crate::plural::counted;

/// The progress line shows a program of up to this many bytes.
const SHOWN: usize = 24;

/// How the search stands.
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

    /// The work and the time that the search took.
    pub(super) fn effort(&self) -> String {
        format!("{} in {:.1} s", millions(self.states), self.seconds)
    }
}

/// What is known of an answer. `may_be_proved` says that the goal is one for which there are proofs.
pub(super) fn verdict(
    best: &Answer,
    ruled_out: Option<&RuledOut>,
    cases: Option<usize>,
    may_be_proved: bool,
) -> String {
    let rests = cases.map(|count| format!(", resting on {}", counted(count, "case")));
    let proof = match (&best.proof, ruled_out) {
        (Some(proof), _) => format!(", proved shortest over {}", proof.commands),
        (None, Some(ruled_out)) => format!("; {}", nothing_below(ruled_out, best.length)),
        (None, None) if may_be_proved => ", not proved shortest".into(),
        (None, None) => String::new(),
    };
    format!("{}{}{proof}", counted(best.length, "byte"), rests.unwrap_or_default())
}

/// A shard proves nothing by itself.
pub(super) fn of_shard(shard: Shard, standing: &Standing) -> String {
    let found =
        standing.best.as_ref().map_or("nothing".into(), |best| counted(best.length, "byte"));
    let below = standing.ruled_out.as_ref().map_or(0, |ruled_out| ruled_out.below);
    format!("shard {shard} found {found}, and has done its part of every length below {below}")
}

pub(super) fn no_program(ruled_out: Option<&RuledOut>) -> String {
    let ruled_out = ruled_out.map(|all| format!(", and {}", nothing_below(all, usize::MAX)));
    format!("no program was found{}", ruled_out.unwrap_or_default())
}

/// Why a search has no answer, and what to do about it.
pub(super) fn nothing_found(standing: &Standing, has_cases: bool) -> String {
    if !has_cases {
        return "no code was found: the search needs more time, or its turns cannot reach such a cube".into();
    }
    let advice = match standing.is_finished {
        true => "Let the search go further",
        false => "Give the search more --time",
    };
    let ruled_out = standing.ruled_out.as_ref();
    format!("{}. {advice}, or give it a program to shrink with --from", no_program(ruled_out))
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

/// A narrower alphabet that has gone beyond `best` has ruled out no more than that.
fn nothing_below(ruled_out: &RuledOut, best: usize) -> String {
    let claim =
        |it: &RuledOut| format!("{} over {}", counted(it.below.min(best), "byte"), it.commands);
    let further = ruled_out.further.iter().map(|it| format!("; nor than {}", claim(it)));
    format!("nothing is shorter than {}{}", claim(ruled_out), String::from_iter(further))
}

fn millions(states: u64) -> String {
    format!("{:.1} million states", states as f64 / 1e6)
}
