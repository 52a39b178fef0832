//! How the rules that are found come into the race.

use std::sync::Arc;

use oddball_cubically::Template;
use oddball_cubically::cases::Cases;
use oddball_shard::Shard;

use super::field::{compilers, open_work};
use crate::meter::Meter;
use crate::options::{Options, Stages};
use crate::race::{Entrant, Report, Share};
use crate::search::rules::Finder;
use crate::source::Compiled;
use crate::source::hole::Hole;
use crate::source::rule::CompiledRule;
use crate::spec::goal::Goal;
use crate::spec::judge::Judge;
use crate::spec::wanted::Wanted;
use crate::spec::{Spec, coincidence};

const STAGE: &str = "rule";
/// Most answers to real cases come from a rule. Most texts have none.
const SHARE: Share = Share::Fixed(16);
const SHARE_FOR_TEXT: Share = Share::Fixed(4);
/// Hardly any rule is found after this much work, which is about half a minute of one core.
const WORK: u64 = 300_000_000;
const WORK_FOR_TEXT: u64 = 30_000_000;
/// A proof ends the race, but a rule may yet show that the answer has only fitted the cases. The
/// search goes on for a moment, or for a second if the cases are few.
const WORK_AFTER_PROOF: [u64; 2] = [300_000, 10_000_000];
/// Mutation fills most holes that it can fill within the second that this gives it.
const HEAD_START_OF_HOLES: u64 = 20_000_000;
/// The other stages seldom fill their parts of the memory while it runs.
const PART_OF_MEMORY: usize = 3;

pub(super) struct Rules {
    finder: Finder,
    /// What the goal asks, before any rule.
    spec: Arc<Spec>,
    /// Where the rules go, unless each is a whole answer.
    hole: Option<Hole>,
    /// One that has been compiled, and has yet to be adopted.
    found: Option<CompiledRule>,
}

impl Rules {
    fn new(cases: Cases, spec: Arc<Spec>, options: &Options, max_work: u64) -> Option<Rules> {
        // A rule says nothing of memory, and all shards must have one spec.
        let may_serve = matches!(options.stages, Stages::All | Stages::Rules)
            && options.shard == Shard::WHOLE
            && spec.start.before.code.is_empty()
            && spec.state == Wanted::default();
        let (max_work, max_bytes) =
            (max_work.min(open_work(options)), options.memory / PART_OF_MEMORY);
        may_serve.then(|| Rules {
            finder: Finder::new(cases, max_work, max_bytes),
            spec,
            hole: None,
            found: None,
        })
    }

    pub(super) fn for_cases(spec: Arc<Spec>, options: &Options) -> Option<Rules> {
        Rules::new(spec.given(), spec, options, WORK)
    }

    /// Rules for the hole if it only has to compute a number, and otherwise for the whole answer.
    pub(super) fn for_holes(
        template: &Template,
        spec: Arc<Spec>,
        options: &Options,
    ) -> Option<Rules> {
        let (hole, cases) = Hole::observe(template, &spec).unzip();
        let cases = cases.unwrap_or_else(|| spec.given());
        Some(Rules { hole, ..Rules::new(cases, spec, options, WORK)? })
    }

    /// Enters each rule for a text in the race that is under way, since a text has no other inputs.
    pub(super) fn for_text<'a>(
        text: &[u8],
        options: &'a Options,
        judge: &'a Judge,
    ) -> Option<Entrant<'a>> {
        let mut rules = Rules::new(Goal::text(text).cases?, judge.spec(), options, WORK_FOR_TEXT)?;
        Some(Entrant::new(STAGE, SHARE_FOR_TEXT, judge, async move |mut handle| {
            while let Some(CompiledRule { rule, compiled, .. }) =
                rules.next(&mut handle.meter).await
            {
                judge.note_rule(rule);
                compilers(compiled, options, judge)
                    .into_iter()
                    .for_each(|it| handle.gate().enter(it));
            }
        }))
    }

    /// A rule changes what an answer must do, so this ends the race once it has one.
    pub(super) fn entrant<'a>(&'a mut self, judge: &'a Judge) -> Entrant<'a> {
        Entrant::new(STAGE, SHARE, judge, async move |mut handle| {
            self.found = self.next(&mut handle.meter).await;
            if self.found.is_some() {
                handle.gate().end_race();
            }
        })
    }

    /// The same beside a template with holes. That says more than a doubtful rule which would replace
    /// it, and goes first.
    pub(super) fn entrant_beside_holes<'a>(&'a mut self, judge: &'a Judge) -> Entrant<'a> {
        if self.hole.is_some() {
            return self.entrant(judge);
        }
        Entrant::new(STAGE, SHARE, judge, async move |mut handle| {
            handle.defer(HEAD_START_OF_HOLES).await;
            while let Some(found) = self.next(&mut handle.meter).await {
                if found.rule.is_sure() {
                    self.found = Some(found);
                    return handle.gate().end_race();
                }
            }
        })
    }

    /// After a race: gives the judge the new rule, if there is one, and gives back its code.
    pub(super) async fn adopt(
        &mut self,
        judge: &Judge,
        fit_cases: bool,
        report: &Report,
        meter: &mut Meter,
    ) -> Option<Compiled> {
        if self.found.is_none() && judge.has_proof() {
            let is_doubtful = coincidence::may_be_fitted(judge);
            self.finder.limit(WORK_AFTER_PROOF[usize::from(is_doubtful)]);
            self.found = self.next(meter).await;
        }
        let found = self.found.take()?;
        if coincidence::is_preferred(&found.rule, judge) && !fit_cases {
            judge.demand(found.added_to(self.hole.as_ref(), &self.spec));
        } else if judge.spec().evidence.samples > 0 {
            judge.demand(Spec::clone(&self.spec));
        }
        if judge.submit(&found.code).is_ok_and(|is_best| is_best) {
            report.add(STAGE, 0, judge.best_length());
        }
        judge.note_rule(found.rule);
        Some(found.compiled)
    }

    /// The next rule that compiles.
    async fn next(&mut self, meter: &mut Meter) -> Option<CompiledRule> {
        loop {
            let rule = self.finder.next(meter).await?;
            if let Some(compiled) = CompiledRule::new(rule, self.hole.as_ref(), &self.spec) {
                return Some(compiled);
            }
        }
    }
}
