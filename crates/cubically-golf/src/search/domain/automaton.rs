//! Checks a program on inputs of any length, if it reads them a byte at a time and has few states.
//!
//! Such a program is a finite automaton. Two of them do the same if, in every pair of states that
//! they can reach together, they do the same for each next byte and for the end of input.

use std::collections::VecDeque;
use std::sync::Arc;

use oddball_cubically::cases::Case;
use oddball_cubically::language::{self, Argument, Kind};
use rustc_hash::FxHashSet;

use super::Refutation;
use crate::eval::{End, Evaluator, Machine};
use crate::meter::Meter;
use crate::spec::Spec;
use crate::spec::tester::CALLS_PER_STATE;

/// Enough for a last byte with a few flags beside it. A counter soon passes it.
const MAX_PAIRS: usize = 2048;
/// The most work for the reference against itself, which is about two seconds.
const MAX_STATES: u64 = 20_000_000;

/// A program that is right, to compare others with.
pub(crate) struct Automaton {
    spec: Arc<Spec>,
    reference: Vec<u8>,
    /// Whether only a domain matters. That is ASCII, and has no input on which the reference hangs.
    is_partial: bool,
}

/// A program that has been loaded.
struct Runner<'a> {
    spec: &'a Spec,
    evaluator: Evaluator,
}

/// What a run has done by the time that it ends, or wants more input.
struct Outcome {
    printed: Vec<u8>,
    end: End,
    /// A hash of all that the rest of the run depends on, if it wants more.
    state: Option<u64>,
}

impl Automaton {
    /// There is none unless the reference has few states.
    pub(super) async fn new(
        spec: &Arc<Spec>,
        reference: &[u8],
        is_partial: bool,
        meter: &mut Meter,
    ) -> Option<Automaton> {
        let automaton =
            Automaton { spec: Arc::clone(spec), reference: reference.into(), is_partial };
        automaton.refute(reference, meter).await.ok().map(|()| automaton)
    }

    fn bytes(&self) -> impl Iterator<Item = u8> {
        (0..=u8::MAX).filter(|&byte| !self.is_partial || byte.is_ascii() && byte != b'\r')
    }

    /// A case for each input of one byte.
    pub(super) fn single_bytes(&self) -> Vec<Case> {
        let Some(mut reference) = Runner::new(&self.spec, &self.reference) else {
            return Vec::new();
        };
        self.bytes().filter_map(|byte| reference.run(&[byte], false).case(&[byte])).collect()
    }

    /// Fails with a shortest input on which `tokens` differ from the reference.
    pub(super) async fn refute(&self, tokens: &[u8], meter: &mut Meter) -> Result<(), Refutation> {
        let mut reference = Runner::new(&self.spec, &self.reference).ok_or(None)?;
        let mut candidate = Runner::new(&self.spec, tokens).ok_or(None)?;
        let (mut seen, mut inputs, start) =
            (FxHashSet::default(), VecDeque::from([Vec::new()]), meter.spent());
        while let Some(input) = inputs.pop_front() {
            let calls = reference.evaluator.take_work() + candidate.evaluator.take_work();
            meter.spend(1 + calls / CALLS_PER_STATE).await;
            if seen.len() > MAX_PAIRS || meter.spent() - start > MAX_STATES {
                return Err(None);
            }
            let [ours, theirs] = [&mut reference, &mut candidate].map(|it| it.run(&input, true));
            if !self.matters(&ours)? {
                continue;
            }
            // One may print a byte before it reads the next, and the other after.
            let shared =
                ours.printed.iter().zip(&theirs.printed).take_while(|(a, b)| a == b).count();
            let [first, second] =
                [&ours, &theirs].map(|it| (it.state, it.end, it.printed[shared..].to_vec()));
            if !seen.insert((first, second)) {
                continue;
            }
            let whole = reference.run(&input, false);
            if self.matters(&whole)?
                && !candidate.run(&input, false).has_printed_just(&whole.printed)
            {
                return Err(whole.case(&input));
            }
            if ours.state.or(theirs.state).is_some() {
                inputs.extend(self.bytes().map(|byte| [&input[..], &[byte]].concat()));
            }
        }
        Ok(())
    }

    /// Whether the reference says what to do on this input. It fails if that cannot be told.
    fn matters(&self, reference: &Outcome) -> Result<bool, Refutation> {
        match reference.end {
            End::Finished | End::Stopped | End::Starved => Ok(true),
            End::Endless if self.is_partial => Ok(false),
            _ => Err(None),
        }
    }
}

impl<'a> Runner<'a> {
    /// There is none unless each read takes one byte, so that a run waits only between commands.
    fn new(spec: &'a Spec, tokens: &[u8]) -> Option<Runner<'a>> {
        let mut evaluator = Evaluator::new();
        evaluator.load(tokens).ok()?;
        let kinds = Vec::from_iter(evaluator.tokens().iter().map(|&token| language::kind(token)));
        let has_count = |pair: &[Kind]| pair[0] == Kind::ReadByte && pair[1].is_argument();
        let reads_number =
            |kind: &Kind| matches!(kind, Kind::ReadInteger | Kind::Argument(Argument::Integer));
        let starts_with_argument = kinds.first().is_some_and(|kind| kind.is_argument());
        (!starts_with_argument
            && !kinds.windows(2).any(has_count)
            && !kinds.iter().any(reads_number))
        .then_some(Runner { spec, evaluator })
    }

    /// `may_go_on` says that more input could follow.
    fn run(&mut self, input: &[u8], may_go_on: bool) -> Outcome {
        let (mut machine, mut printed) = (Machine::new(&self.spec.start.memory), Vec::new());
        machine.starves_at = if may_go_on { input.len() } else { usize::MAX };
        let end = self.evaluator.run(&mut machine, input, &mut printed, self.spec.max_steps);
        Outcome {
            printed,
            end,
            state: (end == End::Starved).then(|| self.evaluator.state_hash(&machine)),
        }
    }
}

impl Outcome {
    fn has_printed_just(&self, printed: &[u8]) -> bool {
        self.end.is_complete() && self.printed == printed
    }

    fn case(self, input: &[u8]) -> Option<Case> {
        self.end.is_complete().then(|| Case::output(input, self.printed))
    }
}

#[cfg(test)]
mod tests {
    use oddball_cubically::codepage::encode;

    use super::{Arc, Automaton, Refutation, Spec};
    use crate::Goal;
    use crate::meter::finish;

    const CAT: &str = "R(~:+8!&@7)";

    fn compare(reference: &str, candidate: &str) -> Option<Result<(), Refutation>> {
        let spec = Arc::new(Spec::new(&Goal::default(), Default::default()));
        finish(async |meter| {
            let automaton =
                Automaton::new(&spec, &encode(reference).unwrap(), false, meter).await?;
            Some(automaton.refute(&encode(candidate).unwrap(), meter).await)
        })
    }

    #[test]
    fn a_program_that_prints_each_byte_one_read_later_does_the_same() {
        assert_eq!(compare(CAT, "R~:+8!&(:~@:+8)6"), Some(Ok(())));
    }

    #[test]
    fn a_shortest_input_that_tells_two_apart_is_found() {
        let input = |candidate| compare(CAT, candidate).unwrap().unwrap_err().unwrap().input;
        assert_eq!(input("(~:>0!&@7)"), b"\0");
        assert_eq!(input("R[~:+8!&@7]3").len(), 4);
    }

    #[test]
    fn a_counter_or_a_number_is_beyond_it() {
        assert_eq!(compare("R(←ⓐ+8→ⓐ~:+8)6←ⓐ%", ""), None);
        assert_eq!(compare(CAT, "$%7"), Some(Err(None)));
    }
}
