//! What `golf` says of a search, in words.

use oddball_cubically::cases::{Case, Excerpt, quote};
use oddball_cubically_golf::{Answer, Rule, RuledOut, Shard, Source, Standing};
use oddball_cubically_ir::statements::Domain;

use super::arguments::Request;
use crate::plural::counted;

/// The progress line shows a program of up to this many bytes.
const SHOWN: usize = 24;
const TOO_FEW: &str = "The cases are too few to tell";

/// The answer's length, what it has been held to, and how far nothing is shorter.
pub(super) fn of_answer(best: &Answer, request: &Request, standing: &Standing) -> String {
    let (goal, evidence) = (&request.goal, standing.evidence());
    let cases = format!(", passes {}", counted(evidence.cases, "case"));
    let similar = counted(evidence.samples, "similar input");
    let checks = match (request.has_cases, &goal.source) {
        (false, None) if goal.cases.is_none() && best.proof.is_none() => {
            ", not proved shortest".into()
        }
        (false, _) => String::new(),
        (true, Some(Source::Statements { .. })) => cases,
        (true, _) if goal.fit_cases => format!("{cases} and may fail on other inputs"),
        (true, Some(source)) if source.is_whole() => {
            format!("{cases} and matches the template on every input")
        }
        (true, _) if evidence.samples == 0 => cases,
        (true, _) if standing.rule().is_some() && goal.from.is_none() => {
            format!("{cases} and matches the rule on {similar}")
        }
        (true, Some(_)) if goal.from.is_none() => {
            format!("{cases} and matches the filled template on {similar}")
        }
        (true, _) => format!("{cases} and matches your program on {similar}"),
    };
    // A text is seldom short enough for a bound to say anything.
    let ruled_out = standing.ruled_out().filter(|_| request.has_cases);
    format!("{}{checks}{}", counted(best.length, "byte"), bound(best, ruled_out.as_ref()))
}

/// What a golfer needs to know before posting the answer.
pub(super) fn remarks(best: &Answer, request: &Request, standing: &Standing) -> Vec<String> {
    let rule = standing.rule().map(|rule| {
        let heading =
            if is_guess(&rule, request) { "One rule that fits the cases" } else { "The rule" };
        format!("{heading}:\n{}", indented(&rule.to_string()))
    });
    let guesses = standing.guesses().map(|cases| {
        let lines = String::from_iter(cases.iter().map(Case::to_line).map(|line| line + "\n"));
        match cases.is_empty() {
            true => format!("{TOO_FEW} this answer from a coincidence. Add more."),
            false => format!(
                "{TOO_FEW} this answer from a coincidence. If there are other inputs, check \
                 these and add them as cases:\n{}",
                indented(&lines)
            ),
        }
    });
    match &request.goal.source {
        Some(Source::Statements { domain, .. }) => of_python(best, domain, request, standing),
        Some(source) if source.is_whole() => Vec::new(),
        _ => rule.into_iter().chain(guesses).collect(),
    }
}

/// The warning for a rule that may be a coincidence.
pub(super) fn doubt(rule: &Rule, request: &Request) -> Option<String> {
    is_guess(rule, request)
        .then(|| format!("{TOO_FEW} this rule from a coincidence. Check it, or add more."))
}

fn is_guess(rule: &Rule, request: &Request) -> bool {
    request.has_cases && !rule.is_sure()
}

pub(super) fn no_rule(is_finished: bool) -> String {
    let advice = if is_finished { "" } else { ", or give more --time" };
    format!("no rule was found. Add cases with small inputs{advice}")
}

fn indented(text: &str) -> String {
    Vec::from_iter(text.lines().map(|line| format!("    {line}"))).join("\n")
}

/// A line each on where the answer is right and on how slow it is.
fn of_python(
    best: &Answer,
    domain: &Domain,
    request: &Request,
    standing: &Standing,
) -> Vec<String> {
    let (goal, evidence) = (&request.goal, standing.evidence());
    let mut lines = vec![match best.fitted_inputs.map(|count| counted(count, "input")) {
        Some(inputs) if goal.fit_cases => {
            format!(
                "It matches the Python on {inputs}, and may fail on others.\nValid input: {domain}."
            )
        }
        Some(inputs) => {
            format!(
                "It matches the Python on every valid input ({inputs} tried).\nValid input: {domain}."
            )
        }
        // The golfer's own program has only been tested.
        None if goal.from.is_some() => format!(
            "It matches the Python on every valid input on which your program does.\nValid input: {domain}."
        ),
        None => format!("It matches the Python on every valid input.\nValid input: {domain}."),
    }];
    lines.push(match evidence.slow_input {
        None => format!("The slowest input tried takes {} steps.", best.steps),
        Some(input) => format!(
            "It is the fastest version found, but takes more than {} steps on {}. An `assert` can rule such inputs out.",
            goal.max_steps,
            Excerpt::around(&input, 0)
        ),
    });
    let too_deep = evidence.too_deep.filter(|_| best.fitted_inputs.is_none());
    lines.extend(too_deep.map(|text| {
        format!(
            "If its recursion overflows the C interpreter's stacks, it prints {} and stops.",
            quote(text.as_bytes())
        )
    }));
    lines
}

/// How far nothing is shorter than an answer, as the end of a sentence about it.
pub(super) fn bound(best: &Answer, ruled_out: Option<&RuledOut>) -> String {
    match (&best.proof, ruled_out.and_then(nothing_below)) {
        (Some(scope), _) => format!(", proved shortest among {}", scope.summary),
        (None, Some(claim)) => format!("; {claim}"),
        (None, None) => String::new(),
    }
}

/// A shard proves nothing by itself.
pub(super) fn of_shard(shard: Shard, standing: &Standing) -> String {
    let found = standing.best_length().map_or("nothing".into(), |best| counted(best, "byte"));
    let below = standing.ruled_out().map_or(0, |ruled_out| ruled_out.below);
    format!("shard {shard} found {found}, and finished its share of every length below {below}")
}

pub(super) fn no_program(ruled_out: Option<&RuledOut>) -> String {
    let claim = ruled_out.and_then(nothing_below).map(|claim| format!(", and {claim}"));
    format!("no program was found{}", claim.unwrap_or_default())
}

/// Why a search has no answer, and what to try next.
pub(super) fn nothing_found(request: &Request, standing: &Standing, is_finished: bool) -> String {
    let goal = &request.goal;
    let cases = goal.cases.as_ref().filter(|_| request.has_cases);
    if standing.has_refused_slow_code() {
        let limit = counted(goal.max_steps as usize, "step");
        return format!("no program was found that ends within {limit}. Raise --max-steps");
    }
    let Some(cases) = cases else {
        return "no code was found: give more --time, though it may be that no turns give these face sums".into();
    };
    let further = if is_finished { "let the search go further" } else { "give more --time" };
    let advice = match cases.number_beyond_32_bits() {
        Some((index, number)) => format!(
            "Case {} has {number}, which does not fit in Cubically's 32 bits. Leave out the cases \
             with such numbers, if the challenge allows that.",
            index + 1
        ),
        None => format!(
            "Cases alone lead only to simple rules. Write the logic for --python or \
             --template, start --from a program, or {further}."
        ),
    };
    format!("{}.\n{advice}", no_program(standing.ruled_out().as_ref()))
}

pub(super) fn progress(standing: &Standing) -> String {
    let short =
        standing.best_length().filter(|&length| length <= SHOWN).and_then(|_| standing.best());
    let best = match (
        short.filter(|best| !best.code.contains(char::is_control)),
        standing.best_length(),
    ) {
        (Some(best), _) => format!("{} ({})", best.code, counted(best.length, "byte")),
        (None, Some(length)) => counted(length, "byte"),
        (None, None) => "nothing yet".into(),
    };
    let ruled_out = standing.ruled_out().map(|all| format!(", none below {}", all.below));
    format!("best: {best}{}, {}", ruled_out.unwrap_or_default(), millions(standing.states()))
}

fn nothing_below(RuledOut { below, scope, .. }: &RuledOut) -> Option<String> {
    let length = counted(*below, "byte");
    (*below > 0).then(|| format!("nothing is shorter than {length} among {}", scope.summary))
}

pub(super) fn millions(states: u64) -> String {
    format!("{:.1} million states", states as f64 / 1e6)
}
