//! Checks what a search offers, and keeps the best.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::codepage;

/// Code that meets the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The new code, without [`Options::after`](crate::golf::Options::after).
    pub code: String,
    /// Its score: one byte for each character.
    pub length: usize,
    /// Whether nothing is shorter. A text's answer is never proved.
    pub proof: Option<Proof>,
}

/// The scope of a proof that an answer is shortest.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proof {
    /// All shorter code that is made of these commands has been ruled out.
    pub commands: String,
}

pub(crate) struct Judge {
    is_right: Box<dyn Fn(&str) -> bool + Send + Sync>,
    best: Mutex<Option<Answer>>,
}

impl Judge {
    pub(crate) fn new(is_right: impl Fn(&str) -> bool + Send + Sync + 'static) -> Judge {
        Judge { is_right: Box::new(is_right), best: Mutex::default() }
    }

    pub(crate) fn best(&self) -> Option<Answer> {
        self.lock().clone()
    }

    pub(crate) fn best_length(&self) -> Option<usize> {
        self.lock().as_ref().map(|best| best.length)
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
        let code = codepage::decode(bytes).expect("a search writes only the code page");
        let is_right = (self.is_right)(&code);
        assert!(is_right || !IS_STRICT, "the search has offered wrong code: {code}");
        let mut best = self.lock();
        if is_right && beats(best.as_ref().map(|best| best.length)) {
            *best = Some(Answer { code, length: bytes.len(), proof: None });
        }
    }

    /// Notes that nothing is shorter than the best answer.
    pub(crate) fn prove(&self, proof: Proof) {
        if let Some(best) = &mut *self.lock() {
            best.proof = Some(proof);
        }
    }

    fn lock(&self) -> MutexGuard<'_, Option<Answer>> {
        self.best.lock().unwrap_or_else(PoisonError::into_inner)
    }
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
    #[should_panic(expected = "wrong code: UU")]
    fn wrong_code_fails_a_test_even_if_it_is_longer_than_the_best() {
        let judge = Judge::new(|code| code == "R");
        judge.offer(b"R");
        judge.offer(b"UU");
    }
}
