//! Checks what a search offers, and keeps the best.

use std::sync::{Mutex, MutexGuard, PoisonError};

use oddball_shard::Shard;

use oddball_cubically::codepage;
use oddball_cubically::differences::{Cause, written};
use oddball_cubically::program::lex::{self, BLANK, UNKNOWN};

/// A command that is in the code page, and not in the language.
const DOES_NOTHING: u8 = b'x';

/// Code that meets the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    /// The new code, without [`Options::after`](crate::Options::after).
    pub code: String,
    /// Its score: one byte for each character.
    pub length: usize,
    /// Whether nothing is shorter. A text's answer is never proved.
    pub proof: Option<Proof>,
}

/// The scope of a proof that an answer is shortest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    /// All shorter code that is made of these commands has been ruled out.
    pub commands: String,
}

/// How far an exhaustive search has come. With a [`Shard`] it speaks for that shard alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuledOut {
    /// No program with fewer bytes than this meets the goal.
    pub below: usize,
    /// What the programs that were tried are made of.
    pub commands: String,
    /// How much further it has come with fewer characters, within the same limits.
    pub further: Vec<RuledOut>,
}

pub(crate) struct Judge {
    is_right: Box<dyn Fn(&str) -> bool + Send + Sync>,
    best: Mutex<Option<Answer>>,
    ruled_out: Mutex<Option<RuledOut>>,
    shard: Shard,
}

impl Judge {
    pub(crate) fn new(is_right: impl Fn(&str) -> bool + Send + Sync + 'static) -> Judge {
        Judge {
            is_right: Box::new(is_right),
            best: Mutex::default(),
            ruled_out: Mutex::default(),
            shard: Shard::WHOLE,
        }
    }

    /// The same judge for a part of a search, which can prove nothing by itself.
    pub(crate) fn of_shard(self, shard: Shard) -> Judge {
        Judge { shard, ..self }
    }

    pub(crate) fn best(&self) -> Option<Answer> {
        let mut best = lock(&self.best).clone()?;
        let is_proof = |all: &RuledOut| self.shard == Shard::WHOLE && best.length <= all.below;
        if let Some(RuledOut { commands, .. }) = self.ruled_out().filter(is_proof) {
            best.proof = Some(Proof { commands });
        }
        Some(best)
    }

    pub(crate) fn best_length(&self) -> Option<usize> {
        lock(&self.best).as_ref().map(|best| best.length)
    }

    /// Keeps code, in the code page, if it is right and the shortest yet.
    ///
    /// A search only offers what it holds to be right, so wrong code is a bug. Tests and debug
    /// builds check every offer, however long, and panic. A release build passes over it.
    pub(crate) fn offer(&self, bytes: &[u8]) {
        const IS_STRICT: bool = cfg!(any(test, debug_assertions));
        let beats = |best: Option<usize>| best.is_none_or(|best| bytes.len() < best);
        if !IS_STRICT && !beats(self.best_length()) {
            return;
        }
        let bytes = &with_sure_end(bytes);
        let code = codepage::decode(bytes).expect("a search writes only the code page");
        let is_right = (self.is_right)(&code);
        assert!(is_right || !IS_STRICT, "the search has offered wrong code: {code}");
        if is_right {
            self.keep(code, bytes.len());
        }
    }

    /// Keeps code that may well be wrong, if it is right and the shortest yet, and says whether it
    /// did. It may have blanks and comments, which count.
    pub(crate) fn consider(&self, code: &str) -> bool {
        // A file's last newline is not scored, and the program seldom needs it.
        let bare = code.strip_suffix('\n').map(|line| line.trim_end_matches('\r'));
        let length = codepage::score(code);
        self.best_length().is_none_or(|best| length < best)
            && (bare.into_iter().chain([code]).find(|code| (self.is_right)(code)))
                .is_some_and(|code| self.keep(code.into(), length))
    }

    /// As [`Judge::consider`], for code in the code page. It adds the last `&` of
    /// [`with_sure_end`], which the evaluator does not ask for.
    pub(crate) fn consider_tokens(&self, tokens: &[u8]) -> bool {
        codepage::decode(&with_sure_end(tokens)).is_ok_and(|code| self.consider(&code))
    }

    /// Whether code in the code page is right, however long.
    pub(crate) fn accepts_tokens(&self, tokens: &[u8]) -> bool {
        codepage::decode(tokens).is_ok_and(|code| (self.is_right)(&code))
    }

    /// The best answer as a search edits it: without comments or blanks, and in the code page.
    pub(crate) fn best_tokens(&self) -> Option<Vec<u8>> {
        let mut tokens = Vec::new();
        let mut follows_count = false;
        for (_, token) in lex::tokens(&lock(&self.best).as_ref()?.code) {
            match token {
                BLANK => {
                    follows_count =
                        tokens.iter().rfind(|token: &&u8| !token.is_ascii_digit()) == Some(&b']')
                }
                // Without its blank, the digit would join the count.
                b'0'..=b'9' if follows_count => tokens.extend([b'[', token, b']', b'1']),
                UNKNOWN => tokens.push(DOES_NOTHING),
                _ => tokens.push(token),
            }
            follows_count &= token == BLANK || token.is_ascii_digit();
        }
        Some(tokens)
    }

    fn keep(&self, code: String, length: usize) -> bool {
        let mut best = lock(&self.best);
        let is_shorter = best.as_ref().is_none_or(|best| length < best.length);
        if is_shorter {
            *best = Some(Answer { code, length, proof: None });
        }
        is_shorter
    }

    /// Notes that no program of these commands that has fewer bytes than `below` is right.
    pub(crate) fn rule_out(&self, below: usize, commands: impl Into<String>) {
        let mut ruled_out = lock(&self.ruled_out);
        let mut further = ruled_out.take().map_or(Vec::new(), |earlier| earlier.further);
        further.retain(|narrower| narrower.below > below);
        *ruled_out = Some(RuledOut { below, commands: commands.into(), further });
    }

    /// As [`Judge::rule_out`], for some of its commands.
    pub(crate) fn rule_out_further(&self, below: usize, commands: String) {
        if let Some(all) = lock(&self.ruled_out).as_mut().filter(|all| all.below < below) {
            all.further.retain(|narrower| narrower.commands != commands);
            all.further.push(RuledOut { below, commands, further: Vec::new() });
        }
    }

    pub(crate) fn ruled_out_below(&self) -> usize {
        lock(&self.ruled_out).as_ref().map_or(0, |ruled_out| ruled_out.below)
    }

    pub(crate) fn ruled_out(&self) -> Option<RuledOut> {
        lock(&self.ruled_out).clone()
    }

    /// Whether everything shorter than the best answer has been ruled out, in this shard.
    pub(crate) fn is_settled(&self) -> bool {
        self.best_length().is_some_and(|best| best <= self.ruled_out_below())
    }

    /// Notes that nothing is shorter than the best answer.
    pub(crate) fn prove(&self, proof: Proof) {
        if let Some(best) = &mut *lock(&self.best) {
            best.proof = Some(proof);
        }
    }
}

/// `code`, with a last `&` if the C interpreter might otherwise run on past its end.
pub(crate) fn with_sure_end(code: &[u8]) -> Vec<u8> {
    let may_overrun = written::is_in_tokens(Cause::OVERRUN, code);
    code.iter().copied().chain(may_overrun.then_some(b'&')).collect()
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::Judge;

    #[test]
    fn the_first_of_the_shortest_is_kept() {
        let judge = Judge::new(|_| true);
        for code in ["RRR", "UU", "DD", "LLL"] {
            judge.offer(code.as_bytes());
        }
        assert_eq!(judge.best().unwrap().code, "UU");
    }

    #[test]
    fn an_edit_that_needs_a_last_stop_gets_one() {
        let judge = Judge::new(|_| true);
        assert!(judge.consider_tokens(b"[R]600[U]600"));
        assert_eq!(judge.best().unwrap().code, "[R]600[U]600&");
    }

    #[test]
    #[should_panic(expected = "wrong code: UU")]
    fn wrong_code_fails_a_test_even_if_it_is_longer_than_the_best() {
        let judge = Judge::new(|code| code == "R");
        judge.offer(b"R");
        judge.offer(b"UU");
    }
}
