//! Lowers a program several times, allowing fewer and fewer steps.

use oddball_text::SyntaxError;

use super::choices::Choices;
use super::code::Register;
use super::flow::Depth;
use super::search::{Aim, Attempt};
use super::select::{self, Settings};
use super::{Lowered, Source, memory};
use crate::commands::Variable;
use crate::statements::ArrayId;

/// The steps that one operation may take in a run, as multiples of the limit for the whole. Ranges
/// are often far too wide, so the first levels hope for the best, and a real run settles it.
const LEVELS: [f64; 5] = [f64::INFINITY, 1000.0, 5.0, 0.05, 0.0];
/// The only levels for a large program, each of whose lowerings takes long.
const LARGE_LEVELS: [f64; 2] = [5.0, 0.0];
/// A program with more reads of variables than this is large.
const LARGE_READS: u32 = 300;
/// Alternatives this near the best in bytes may win once their turns are known.
const CLOSE_BYTES: f64 = 1.5;
/// The most that one level offers.
const PER_LEVEL: usize = 3;

/// `work` is for the first level. Each of the others goes on from its choices, and has half.
pub(super) fn find(
    source: &Source<'_>,
    variables: &[Variable],
    max_steps: u64,
    work: usize,
) -> Result<Vec<Lowered>, SyntaxError> {
    let mut choices = Choices::new(source.program.variables.len());
    let (mut all, mut refusal) = (Vec::<Lowered>::new(), None);
    let levels = if is_large(source) { &LARGE_LEVELS[..] } else { &LEVELS };
    for (level, &multiple) in levels.iter().enumerate() {
        let affordable = multiple * max_steps.max(1) as f64;
        let aim = Aim { is_speed: multiple == 0.0, variables: variables.len() };
        if !aim.is_speed && all.iter().any(|found| found.steps as f64 <= affordable) {
            continue;
        }
        let Start { settings, attempt, arrays, depth } =
            match Start::best(source, affordable, &choices, aim) {
                Ok(start) => start,
                Err(error) => {
                    refusal.get_or_insert(error);
                    continue;
                }
            };
        let peak = attempt.allocation.peak.clone();
        let found =
            aim.improve(attempt, if level == 0 { work } else { work / 2 }, &mut |choices| {
                select::program(source, &settings, choices).code
            });
        if !aim.is_met_by(&found[0]) {
            refusal.get_or_insert_with(|| memory::too_large(source.program, &arrays, &peak));
        }
        choices = found[0].choices.again();
        let close = found.iter().take_while(|other| {
            aim.is_met_by(other) && other.cost.bytes <= found[0].cost.bytes + CLOSE_BYTES
        });
        let wanted = all.len() + PER_LEVEL;
        for attempt in close.take(if aim.is_speed { 1 } else { usize::MAX }) {
            let commands = attempt.commands(variables);
            if all.len() < wanted && all.iter().all(|other| other.commands != commands) {
                let too_deep = matches!(depth, Depth::Checked { .. }).then_some(select::TOO_DEEP);
                let (bytes, steps) = (attempt.cost.bytes.round() as u32, attempt.cost.steps as u64);
                all.push(Lowered { commands, bytes, steps, too_deep });
            }
        }
    }
    all.sort_by_key(|lowered| lowered.bytes);
    refusal.filter(|_| all.is_empty()).map_or(Ok(all), Err)
}

fn is_large(source: &Source<'_>) -> bool {
    source.reads.iter().sum::<u32>() > LARGE_READS
}

/// Where the search at one level begins.
struct Start {
    settings: Settings,
    attempt: Attempt,
    arrays: Vec<(ArrayId, Register)>,
    depth: Depth,
}

impl Start {
    /// Packs as few arrays as will fit, and shares operations or not, whichever is better.
    fn best(
        source: &Source<'_>,
        affordable: f64,
        choices: &Choices,
        aim: Aim,
    ) -> Result<Start, SyntaxError> {
        let (mut best, mut refusal) = (None::<Start>, None);
        for packed in memory::packings(source.program) {
            for shares in [false, true].into_iter().skip(is_large(source).into()) {
                let settings = Settings { affordable, shares, packed: packed.clone() };
                let mut choices = choices.again();
                let select::Selected { code, arrays, depth } =
                    select::program(source, &settings, &mut choices);
                match Attempt::finish(code, choices) {
                    Ok(new)
                        if best
                            .as_ref()
                            .is_some_and(|old| aim.compare(&old.attempt, &new).is_le()) => {}
                    Ok(attempt) => best = Some(Start { settings, attempt, arrays, depth }),
                    Err(crowded) => {
                        refusal = Some(memory::too_large(source.program, &arrays, &crowded))
                    }
                }
            }
            if best.as_ref().is_some_and(|best| aim.is_met_by(&best.attempt)) {
                break;
            }
        }
        best.ok_or_else(|| refusal.expect("packing nothing is always tried"))
    }
}
