//! The program that is being shrunk, and the experiments that the passes make on it.

use std::ops::Range;

use oddball_cubically::codepage;
use oddball_cubically::language::token;

use crate::eval::{End, Machine, Sink};
use crate::meter::Meter;
use crate::spec::judge::Judge;
use crate::spec::tester::{self, Tester};
use crate::target::syntax;

/// The evaluator ends a run at this command, which leaves the machine as it was there.
const PROBE: u8 = token::of('■');
/// Code that changes the notepad, or every face's sum, on nearly any machine.
const SPOILS_NOTEPAD: &[u8] = b"+345+";
const SPOILS_CUBE: &[u8] = b"RUF";
/// How many cases are run to see the machine at a place, and how many different machines are kept.
const PROBED_CASES: usize = 64;
const MAX_PROBES: usize = 4;
/// A check by the judge counts as this many states for each case, besides one for each token.
const STATES_PER_VERDICT: u64 = 20;

/// Code to stand in place of some of the draft's.
pub(super) struct Edit {
    pub(super) range: Range<usize>,
    pub(super) code: Vec<u8>,
}

/// The judge's best answer, as tokens.
pub(super) struct Draft<'a> {
    pub(super) judge: &'a Judge,
    pub(super) code: Vec<u8>,
    /// The score of the answer that it came from.
    pub(super) score: Option<usize>,
    /// Whether the evaluator can run it. Otherwise the judge has to try each edit.
    is_quick: bool,
    /// How many tokens an edited program may have, with its repeats written out.
    pub(super) max_tokens: usize,
}

impl<'a> Draft<'a> {
    pub(super) fn new(judge: &'a Judge) -> Draft<'a> {
        Draft { judge, code: Vec::new(), score: None, is_quick: false, max_tokens: 0 }
    }

    /// Takes the judge's best answer, if that has changed.
    pub(super) fn refresh(&mut self, testers: &mut [Tester]) {
        if self.judge.best_length() != self.score {
            self.code = self.judge.best_tokens().unwrap_or_default();
            // It may have had comments and blanks.
            self.judge.consider(&self.code);
            self.score = self.judge.best_length();
            self.max_tokens = tester::max_tokens(&self.code);
            testers.iter_mut().for_each(|tester| tester.limit_tokens(self.max_tokens));
            let calls = testers[0].all_calls(&self.code);
            self.is_quick = calls.is_some();
            testers
                .iter_mut()
                .for_each(|tester| tester.best_calls = calls.clone().unwrap_or_default());
        }
    }

    /// Makes as many of these edits, the last first, as work together, and offers the result.
    pub(super) async fn apply(
        &mut self,
        edits: Vec<Edit>,
        testers: &mut [Tester<'_>],
        meter: &mut Meter,
    ) {
        let mut code = self.code.clone();
        let mut untouched = code.len();
        for Edit { range, code: new } in edits {
            if range.end <= untouched {
                let edited = [&code[..range.start], &new, &code[range.end..]].concat();
                if self.passes(&edited, &mut testers[0], meter).await {
                    code = edited;
                    untouched = range.start;
                }
            }
        }
        self.judge.consider(&code);
        self.refresh(testers);
    }

    async fn passes(&self, code: &[u8], tester: &mut Tester<'_>, meter: &mut Meter) -> bool {
        let (passes, states) = match self.is_quick {
            true => (tester.load(code) && tester.counterexample(|_| 0).is_none(), 0),
            false => {
                let states = STATES_PER_VERDICT * tester.spec.cases.len() as u64;
                let passes =
                    codepage::decode(code).is_ok_and(|code| self.judge.examine(&code).is_ok());
                (passes, states + code.len() as u64)
            }
        };
        let passes = passes && tester.validates(code);
        meter.spend(states + tester.take_states()).await;
        passes
    }
}

/// One thread's experiments on the draft.
pub(super) struct Trials<'a, 's> {
    pub(super) code: &'a [u8],
    draft: &'a Draft<'s>,
    pub(super) tester: &'a mut Tester<'s>,
    pub(super) meter: Meter,
    edited: Vec<u8>,
}

struct Silence;

impl Sink for Silence {
    fn byte(&mut self, _: u8) -> bool {
        true
    }
}

impl<'a, 's> Trials<'a, 's> {
    pub(super) fn new(draft: &'a Draft<'s>, tester: &'a mut Tester<'s>, meter: Meter) -> Self {
        Trials { code: &draft.code, draft, tester, meter, edited: Vec::new() }
    }

    /// Whether trying an edit is quick, as it is on the evaluator.
    pub(super) fn are_quick(&self) -> bool {
        self.draft.is_quick
    }

    fn edit(&mut self, range: Range<usize>, code: &[u8]) {
        self.edited.clear();
        for part in [&self.code[..range.start], code, &self.code[range.end..]] {
            self.edited.extend_from_slice(part);
        }
    }

    /// Whether the draft still passes with `code` in place of `range`.
    async fn passes_with(&mut self, range: Range<usize>, code: &[u8]) -> bool {
        self.edit(range, code);
        self.draft.passes(&self.edited, self.tester, &mut self.meter).await
    }

    /// The edit that puts `code` in place of `range`, if it is shorter and the draft still passes.
    pub(super) async fn attempt(&mut self, range: Range<usize>, code: &[u8]) -> Option<Edit> {
        let works = code.len() < range.len() && self.passes_with(range.clone(), code).await;
        works.then(|| Edit { range, code: code.to_vec() })
    }

    /// Whether the notepad seems not to matter to the code from `at` on.
    pub(super) async fn ignores_notepad(&mut self, at: usize) -> bool {
        self.passes_with(at..at, SPOILS_NOTEPAD).await
    }

    /// Whether the cube seems not to matter to the code from `at` on.
    pub(super) async fn ignores_cube(&mut self, at: usize) -> bool {
        self.passes_with(at..at, SPOILS_CUBE).await
    }

    /// A few different machines on which cases first come to `at`. There are none unless a command
    /// starts there that no skip guards.
    pub(super) async fn machines_at(&mut self, at: usize) -> Vec<Machine> {
        let mut machines = Vec::<Machine>::new();
        let is_guarded =
            at > 0 && syntax::is_skip(self.code[syntax::command_at(self.code, at - 1).start]);
        if !self.are_quick() || is_guarded || syntax::is_argument(self.code[at]) {
            return machines;
        }
        self.edit(at..at, &[PROBE]);
        if self.tester.load(&self.edited) {
            let cases = self.tester.spec.cases.len();
            for index in (0..cases).step_by(cases.div_ceil(PROBED_CASES)) {
                if machines.len() < MAX_PROBES
                    && self.tester.run(index, &mut Silence, self.tester.allowance(index))
                        == End::Unsupported
                    && !machines.iter().any(|known| known.shows_the_same(&self.tester.machine))
                {
                    machines.push(self.tester.machine.clone());
                }
            }
        }
        self.meter.spend(self.tester.take_states()).await;
        machines
    }
}
