//! Shrinks a working program of any length.
//!
//! Each pass looks at one place at a time, and proposes an edit that it has tried on every case.
//!
//! | Module | Edit |
//! |---|---|
//! | `deletions` | Removes tokens, pairs of brackets and whole stretches |
//! | `repeats` | Folds code into a repeat, or writes one out |
//! | `turns` | Finds the turns afresh for the constants that some code reads |
//! | `texts` | Golfs afresh a text that some code prints |
//! | `windows` | Tries all shorter code in place of a few tokens |

mod deletions;
mod draft;
mod repeats;
mod straight;
mod texts;
mod turns;
mod windows;

use draft::{Draft, Edit, Trials};
use windows::Words;

use crate::meter::{Meter, Task};
use crate::race::Handle;
use crate::spec::Spec;
use crate::spec::judge::Judge;
use crate::spec::tester::{self, MAX_TESTERS, Tester};

/// How many places each tester tries before edits are made.
const PLACES_PER_TESTER: usize = 4;
/// Each step of effort costs about ten times the one before. The last takes seconds for each place.
const MAX_EFFORT: u32 = 3;
/// In a program of up to this many bytes, mutation makes better use of the time of that last step.
const SHORT: usize = 30;
/// This many of the longest lengths of stretch take a hundred or so trials between them.
const LARGE_STRETCHES: usize = 7;

#[derive(Clone, Copy)]
enum Pass {
    /// Deletes stretches of this many tokens.
    Stretches(usize),
    Deletions,
    Repeats,
    Turns,
    Texts,
    StraightWindows(Words),
    AnyWindows,
}

impl Pass {
    /// The passes for a program of this length, those that gain most for their work first.
    fn all(length: usize, effort: u32) -> Vec<Pass> {
        let [calls, tokens] = [Words::OwnCalls, Words::Tokens].map(Pass::StraightWindows);
        let windows = [calls, tokens, Pass::AnyWindows];
        if effort > 0 {
            return [&[Pass::Texts, Pass::Turns][..], &windows].concat();
        }
        // Each deletion is tried on the whole program, so in a long one the small ones come late.
        let stretches: Vec<_> = deletions::stretch_lengths(length).map(Pass::Stretches).collect();
        let (large, small) = stretches.split_at(stretches.len().min(LARGE_STRETCHES));
        let quick = [Pass::Repeats, Pass::Texts, Pass::Turns];
        [large, &quick, small, &[Pass::Deletions], &windows].concat()
    }
}

/// Edits the judge's best answer, whichever that becomes.
pub(crate) async fn search(mut handle: Handle<'_>) {
    let mut length = None;
    loop {
        handle.wait_for_change(length).await;
        let spec = handle.judge.spec();
        let mut shrinker = Shrinker::new(&spec, handle.judge);
        shrinker.run(MAX_EFFORT, &mut handle.meter).await;
        length = shrinker.draft.score.filter(|_| !shrinker.is_outdated());
    }
}

/// Makes the quick edits to each runner-up of the entrant's judge, for `judge`. A wide beam's program
/// may shrink further than a narrow one's, which has the lead only because it was edited first.
pub(crate) async fn runners_up(judge: &Judge, mut handle: Handle<'_>) {
    while let Some(code) = handle.runner_up().await {
        let apart = Judge::new(Spec::clone(&judge.spec()));
        apart.consider(&code);
        if apart.best_length().is_some() {
            Shrinker::new(&apart.spec(), &apart).run(0, &mut handle.meter).await;
        }
        apart.best_tokens().inspect(|code| judge.consider(code));
    }
}

struct Shrinker<'a> {
    draft: Draft<'a>,
    testers: Vec<Tester<'a>>,
}

impl<'a> Shrinker<'a> {
    fn new(spec: &'a Spec, judge: &'a Judge) -> Shrinker<'a> {
        let testers = (0..MAX_TESTERS).map(|_| Tester::new(spec)).collect();
        Shrinker { draft: Draft::new(judge), testers }
    }

    /// Whether the judge has come to ask for more than the testers do.
    fn is_outdated(&self) -> bool {
        !self.draft.judge.holds_to(self.testers[0].spec)
    }

    /// Makes all passes, with more effort whenever they gain nothing.
    async fn run(&mut self, max_effort: u32, meter: &mut Meter) {
        let mut effort = 0;
        while effort <= max_effort && (effort < MAX_EFFORT || self.draft.code.len() > SHORT) {
            self.draft.refresh(&mut self.testers);
            let length = self.draft.code.len();
            for pass in Pass::all(length, effort) {
                self.sweep(pass, effort, meter).await;
                if effort > 0 && self.draft.code.len() < length {
                    break;
                }
            }
            effort = if self.draft.code.len() < length { 0 } else { effort + 1 };
        }
    }

    /// Goes from the end to the start, so that an edit moves no place that is still to come.
    async fn sweep(&mut self, pass: Pass, effort: u32, meter: &mut Meter) {
        let stride = if let Pass::Stretches(length) = pass { length } else { 1 };
        let mut places = (0..self.draft.code.len()).step_by(stride).rev().peekable();
        while places.peek().is_some() && !self.is_outdated() {
            let draft = &self.draft;
            let testers = tester::testers_for(draft.max_tokens);
            let batch: Vec<_> = places.by_ref().take(testers * PLACES_PER_TESTER).collect();
            let jobs = self.testers.iter_mut().zip(batch.chunks(batch.len().div_ceil(testers)));
            let found = meter.all(jobs, |(tester, places), meter| -> Task<'_, _> {
                Box::pin(propose(pass, places, effort, Trials::new(draft, tester, meter)))
            });
            let edits = found.await.into_iter().flatten().collect();
            self.draft.apply(edits, &mut self.testers, meter).await;
        }
    }
}

/// The edit that a pass finds at each of these places, if any.
async fn propose(
    pass: Pass,
    places: &[usize],
    effort: u32,
    mut trials: Trials<'_, '_>,
) -> Vec<Edit> {
    let mut edits = Vec::new();
    let length = trials.code.len();
    for &at in places.iter().filter(|&&at| at < length) {
        edits.extend(match pass {
            Pass::Stretches(length) => deletions::stretch(at, length, &mut trials).await,
            Pass::Deletions => deletions::near(at, &mut trials).await,
            Pass::Repeats => repeats::refold(at, &mut trials).await,
            Pass::Turns => turns::afresh(at, effort, &mut trials).await,
            Pass::Texts => texts::afresh(at, effort, &mut trials).await,
            Pass::StraightWindows(words) => windows::straight(at, words, effort, &mut trials).await,
            Pass::AnyWindows => windows::any(at, effort, &mut trials).await,
        });
    }
    edits
}

#[cfg(test)]
mod tests {
    use crate::meter::finish;
    use crate::race::{self, Entrant, Report, Share};
    use crate::spec::Spec;
    use crate::spec::goal::Goal;
    use crate::spec::judge::Judge;

    #[test]
    fn a_program_that_is_built_too_late_to_lead_is_edited_too() {
        let judge = &Judge::new(Spec::new(&Goal::text("0"), Default::default()));
        judge.offer(b"RRRR%");
        judge.consider(b"RR%");
        judge.offer(b"UUU%");
        let editor =
            Entrant::new("peephole", Share::Fixed(1), judge, |it| super::runners_up(judge, it));
        finish(async |meter| race::run(vec![editor], 0, judge, &Report::default(), meter).await);
        assert_eq!(judge.best().unwrap().code, "%");
    }
}
