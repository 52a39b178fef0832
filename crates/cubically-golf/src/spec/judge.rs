//! Checks what the searches offer, and keeps the best.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use oddball_cubically::codepage;
use oddball_cubically::differences::Cause;
use oddball_cubically::syntax::{self, BLANK, UNKNOWN};
use oddball_cubically_rules::Rule;

use super::check::{Rejection, check};
use super::demands::Spec;

/// A command that is in the code page, and not in the language.
const DOES_NOTHING: u8 = b'x';

/// A longer answer than this is not kept once it has been beaten, which bounds their memory.
const MAX_REMEMBERED: usize = 4096;

/// Code that meets the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    /// The new code, without [`Goal::after`](crate::Goal::after).
    pub code: String,
    /// Its score: one byte for each character.
    pub length: usize,
    /// Whether it still meets the goal with a newline after it, which a function may return at.
    pub allows_newline: bool,
    /// The most steps that it has been seen to take.
    pub steps: u64,
    /// How many inputs a search has run it on, if it was changed to fit those: a source's whole
    /// domain, or with [`Goal::fit_cases`](crate::Goal::fit_cases) perhaps only samples.
    pub fitted_inputs: Option<usize>,
    /// Where nothing is shorter, if that is proved of programs like this one.
    pub proof: Option<Scope>,
}

impl Answer {
    /// What to write to a file: the code, and a newline where that does no harm and costs nothing.
    pub fn file(&self) -> String {
        format!("{}{}", self.code, if self.allows_newline { "\n" } else { "" })
    }
}

/// The programs that a proof speaks of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scope {
    /// In a few plain words, which follow "among".
    pub summary: String,
    /// Their characters and their limits, in full.
    pub commands: String,
}

/// How far an exhaustive search has come. With a shard it speaks for that shard alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuledOut {
    /// No program in its scope that has fewer bytes than this meets the goal.
    pub below: usize,
    /// The programs that were tried.
    pub scope: Scope,
    /// How much further it has come with fewer characters.
    pub further: Vec<RuledOut>,
}

pub(crate) struct Judge(Mutex<Held>);

struct Held {
    spec: Arc<Spec>,
    best: Option<Answer>,
    /// The best answer as a search edits it: without comments or blanks, and in the code page.
    tokens: Vec<u8>,
    /// The short answers that it has beaten, to go back to.
    earlier: Vec<String>,
    /// The length of the shortest offer, and that offer if an edited answer has kept it from the lead.
    shortest_offer: usize,
    runner_up: Option<Vec<u8>>,
    ruled_out: Option<RuledOut>,
    has_refused_slow_code: bool,
    rule: Option<Rule>,
}

impl Judge {
    pub(crate) fn new(spec: Spec) -> Judge {
        Judge(Mutex::new(Held {
            spec: Arc::new(spec),
            best: None,
            tokens: Vec::new(),
            earlier: Vec::new(),
            shortest_offer: usize::MAX,
            runner_up: None,
            ruled_out: None,
            has_refused_slow_code: false,
            rule: None,
        }))
    }

    fn lock(&self) -> MutexGuard<'_, Held> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn spec(&self) -> Arc<Spec> {
        Arc::clone(&self.lock().spec)
    }

    /// Whether `spec` is still the very one that it has.
    pub(crate) fn holds_to(&self, spec: &Spec) -> bool {
        std::ptr::eq(spec, &*self.lock().spec)
    }

    /// Holds answers to another spec, and goes back to the latest that meets it.
    pub(crate) fn demand(&self, spec: Spec) {
        let mut held = self.lock();
        (held.spec, held.ruled_out) = (Arc::new(spec), None);
        (held.shortest_offer, held.runner_up) = (usize::MAX, None);
        let mut candidate = held.best.take().map(|best| best.code).or_else(|| held.earlier.pop());
        drop(held);
        while candidate.is_some_and(|code| self.submit(&code).is_err()) {
            candidate = self.lock().earlier.pop();
        }
    }

    /// Forgets an answer. If it is the best, there is none until [`Judge::demand`].
    pub(crate) fn withdraw(&self, code: &str) {
        let mut held = self.lock();
        held.earlier.retain(|earlier| earlier != code);
        held.best.take_if(|best| best.code == code);
    }

    /// Notes that `code`, if it is the best answer, was found by fitting it to so many inputs.
    pub(crate) fn note_inputs(&self, code: &str, count: usize) {
        if let Some(best) = self.lock().best.as_mut().filter(|best| best.code == code) {
            best.fitted_inputs = Some(count);
        }
    }

    pub(crate) fn note_rule(&self, rule: Rule) {
        self.lock().rule = Some(rule);
    }

    pub(crate) fn rule(&self) -> Option<Rule> {
        self.lock().rule.clone()
    }

    pub(crate) fn best(&self) -> Option<Answer> {
        self.lock().best.clone()
    }

    pub(crate) fn best_length(&self) -> Option<usize> {
        self.lock().best.as_ref().map(|best| best.length)
    }

    pub(crate) fn best_tokens(&self) -> Option<Vec<u8>> {
        let held = self.lock();
        held.best.is_some().then(|| held.tokens.clone())
    }

    pub(crate) fn has_runner_up(&self) -> bool {
        self.lock().runner_up.is_some()
    }

    pub(crate) fn take_runner_up(&self) -> Option<Vec<u8>> {
        self.lock().runner_up.take()
    }

    /// Whether code of this length would be the shortest yet.
    pub(crate) fn wants(&self, length: usize) -> bool {
        self.best_length().is_none_or(|best| length < best)
    }

    /// Whether some code was right as far as it ran, but took too many steps.
    pub(crate) fn has_refused_slow_code(&self) -> bool {
        self.lock().has_refused_slow_code
    }

    /// Keeps tokens that a search holds to be right, if they are the shortest yet. They may still be
    /// too slow, read in a repeat, or be beyond a limit of the C interpreter.
    ///
    /// Wrong output is a bug. Tests check every offer, however long, and with debug builds they panic.
    pub(crate) fn offer(&self, tokens: &[u8]) -> Option<Rejection> {
        let (is_wanted, mut held) = (self.wants(tokens.len()), self.lock());
        if tokens.len() < held.shortest_offer {
            held.shortest_offer = tokens.len();
            held.runner_up = (!is_wanted).then(|| tokens.to_vec());
        }
        drop(held);
        if !is_wanted && !cfg!(test) {
            return None;
        }
        let code = codepage::decode(tokens).expect("a search writes only the code page");
        let rejection = self.submit(&code).err()?;
        self.lock().has_refused_slow_code |= rejection.is_slow();
        debug_assert!(
            rejection.is_slow()
                || matches!(rejection, Rejection::Repeats)
                || rejection.verdict().is_some_and(|verdict| !verdict.is_portable()),
            "the search has offered code that {rejection}\n{code}"
        );
        Some(rejection)
    }

    /// Keeps tokens that may well be wrong, if they are right and the shortest yet.
    pub(crate) fn consider(&self, tokens: &[u8]) {
        if let (true, Ok(code)) = (self.wants(tokens.len()), codepage::decode(tokens)) {
            let _ = self.submit(&code);
        }
    }

    /// Checks code, which may have blanks and comments, and says whether it is the shortest yet.
    pub(crate) fn submit(&self, code: &str) -> Result<bool, Rejection> {
        let answer = self.examine(code)?;
        let is_best = self.wants(answer.length);
        if is_best {
            let mut held = self.lock();
            held.tokens = tokens_of(&answer.code);
            let beaten = held.best.replace(answer).filter(|beaten| beaten.length <= MAX_REMEMBERED);
            held.earlier.extend(beaten.map(|beaten| beaten.code));
        }
        Ok(is_best)
    }

    /// The answer that code makes, if it is right. Its last newline goes unless it is needed, and
    /// it gets a last `&` where the C interpreter might otherwise run on past its end.
    pub(crate) fn examine(&self, code: &str) -> Result<Answer, Rejection> {
        let spec = &self.spec();
        let bare = code.strip_suffix('\n').map_or(code, |line| line.trim_end_matches('\r'));
        let ended = |end: &str| {
            let code = format!("{bare}{end}");
            check(spec, &code, spec.cases.len()).map(|steps| (code, steps))
        };
        let (code, steps) = ended("").or_else(|rejection| {
            let met = rejection.verdict().map_or(&[][..], |verdict| &verdict.differences);
            let mut met = met.iter().filter_map(|warning| warning.difference);
            let may_overrun = met.any(|met| met.number() == Cause::OVERRUN.number());
            let ends = [("&", may_overrun), ("\n&", may_overrun), ("\n", bare != code)];
            let mut ends = ends.into_iter().filter(|&(_, may_help)| may_help);
            ends.find_map(|(end, _)| ended(end).ok()).ok_or(rejection)
        })?;
        // Outside a function a newline is only one more step, and one more byte for the C interpreter.
        let cases =
            if code.contains('⇒') || steps >= spec.max_steps { spec.cases.len() } else { 1 };
        let allows_newline =
            !code.ends_with('\n') && check(spec, &format!("{code}\n"), cases).is_ok();
        Ok(Answer {
            length: codepage::score(&code),
            code,
            allows_newline,
            steps,
            fitted_inputs: None,
            proof: None,
        })
    }

    /// Notes that no program in a scope that has fewer bytes than `below` is right.
    pub(crate) fn rule_out(&self, below: usize, scope: Scope) {
        let ruled_out = &mut self.lock().ruled_out;
        let mut further = ruled_out.take().map_or(Vec::new(), |earlier| earlier.further);
        further.retain(|narrower| narrower.below > below);
        *ruled_out = Some(RuledOut { below, scope, further });
    }

    /// As [`Judge::rule_out`], for a part of its scope.
    pub(crate) fn rule_out_further(&self, below: usize, scope: Scope) {
        if let Some(all) = self.lock().ruled_out.as_mut().filter(|all| all.below < below) {
            all.further.retain(|narrower| narrower.scope != scope);
            all.further.push(RuledOut { below, scope, further: Vec::new() });
        }
    }

    /// It claims nothing of the lengths from that of the best answer up.
    pub(crate) fn ruled_out(&self) -> Option<RuledOut> {
        let best = self.best_length().unwrap_or(usize::MAX);
        let mut all = self.lock().ruled_out.clone()?;
        all.below = all.below.min(best);
        all.further.retain_mut(|narrower| {
            narrower.below = narrower.below.min(best);
            narrower.below > all.below
        });
        Some(all)
    }

    /// Notes that the best answer is in a scope, and that nothing in that is shorter.
    pub(crate) fn prove(&self, scope: Scope) {
        if let Some(best) = &mut self.lock().best {
            best.proof = Some(scope);
        }
    }

    pub(crate) fn has_proof(&self) -> bool {
        self.lock().best.as_ref().is_some_and(|best| best.proof.is_some())
    }
}

fn tokens_of(code: &str) -> Vec<u8> {
    let mut tokens = Vec::new();
    let mut follows_count = false;
    for (_, token) in syntax::tokens(code) {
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
    tokens
}

#[cfg(test)]
mod tests {
    use super::Judge;
    use crate::spec::Spec;
    use crate::spec::goal::Goal;

    fn judge(text: &str) -> Judge {
        Judge::new(Spec::new(&Goal::text(text), Default::default()))
    }

    #[test]
    fn the_first_of_the_shortest_is_kept() {
        let judge = judge("");
        for code in ["RRR", "UU", "DD", "LLL"] {
            assert!(judge.offer(code.as_bytes()).is_none());
        }
        assert_eq!(judge.best().unwrap().file(), "UU\n");
    }

    #[test]
    fn code_that_needs_a_last_stop_gets_one() {
        assert_eq!(judge("").examine("[R]600[U]600\n").unwrap().code, "[R]600[U]600&");
    }

    #[test]
    fn the_file_has_a_last_newline_only_if_it_was_checked_with_one() {
        let harmed = "⇒:1?0\n!f1%";
        assert_eq!(judge("9").examine(harmed).unwrap().file(), harmed);
        assert_eq!(
            judge("99").examine(&format!("{harmed}\n")).unwrap().file(),
            format!("{harmed}\n")
        );
    }

    #[test]
    fn code_that_never_ends_is_no_answer() {
        let judge = judge("0");
        assert!(
            judge.offer(b"%()").is_some()
                && judge.has_refused_slow_code()
                && judge.best().is_none()
        );
    }

    #[test]
    #[should_panic(expected = "byte 1 of the output is wrong")]
    fn wrong_code_fails_a_test_even_if_it_is_longer_than_the_best() {
        let judge = judge("0");
        judge.offer(b"%");
        judge.offer(b"%1");
    }
}
