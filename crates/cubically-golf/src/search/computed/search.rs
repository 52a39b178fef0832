//! The search for a text, in which templates that compute it race the plans that spell it out.

use super::drafts::drafts;
use super::race::{Entries, Race};
use super::share;
use super::write::Setting;
use crate::run::judge::Judge;
use crate::run::options::{GolfError, Options};
use crate::run::search::Search;
use crate::run::task::{Meter, Stage};
use crate::search::peephole::{self, Subject};
use crate::search::text::TextSearch;
use crate::spec::start::Start;
use oddball_cubically::cases::TrailingNewline;
use oddball_cubically::language::token;
use oddball_cubically_ir::commands::Variable;

/// Once a template leads after this many rounds, the shrinker takes turns with the compiler.
const ROUNDS_BEFORE_SHRINKING: usize = 4;
/// The shrinker's work for each node of the width: what the text golfer spends on a line or two.
const SHRINKING_PER_WIDTH: u64 = 2000;

/// The C interpreter takes a few seconds for this many steps.
const MAX_STEPS: u64 = 50_000_000;

pub(crate) struct ComputedSearch {
    spelt: TextSearch,
    /// The shrinker cannot run code that follows other code, which may have functions.
    may_shrink: bool,
}

impl ComputedSearch {
    pub(crate) fn new(text: Vec<u8>, options: &Options) -> Result<ComputedSearch, GolfError> {
        Ok(ComputedSearch {
            spelt: TextSearch::new(text, options)?,
            may_shrink: options.after.is_empty(),
        })
    }

    /// Writes templates, and races those that it has so far.
    async fn compute(&self, judge: &Judge, mut meter: Meter) {
        let (TextSearch { start, text, .. }, entries) = (&self.spelt, &Entries::default());
        let stages = vec![
            Stage::new(1, &meter, |mut meter| async move {
                drafts(text, &setting(start, MAX_STEPS), &|draft| entries.add(draft), &mut meter)
                    .await;
                entries.close();
            }),
            Stage::new(1, &meter, |mut meter| async move {
                self.race(entries, judge, &mut meter).await;
            }),
        ];
        meter.take_turns(stages, |_| false).await;
    }

    async fn race(&self, entries: &Entries, judge: &Judge, meter: &mut Meter) {
        let TextSearch { start, text, width, .. } = &self.spelt;
        let mut race = Race::new(entries, start, *width, judge);
        while !race.leads_after(ROUNDS_BEFORE_SHRINKING) {
            if !race.step(meter).await {
                return;
            }
        }
        let mut stages =
            vec![Stage::new(
                1,
                meter,
                |mut meter| async move { while race.step(&mut meter).await {} },
            )];
        if self.may_shrink {
            stages.push(Stage::new(1, meter, |mut meter| async move {
                let subject = Subject::of_text(start, text, TrailingNewline::Exact);
                peephole::search(&subject, SHRINKING_PER_WIDTH * *width as u64, judge, &mut meter)
                    .await;
            }));
        }
        meter.take_turns(stages, |_| false).await;
    }
}

impl Search for ComputedSearch {
    fn accepts(&self, code: &str) -> bool {
        self.spelt.accepts(code)
    }

    fn first_answer(&self) -> Option<Vec<u8>> {
        self.spelt.first_answer()
    }

    async fn run(&self, judge: &Judge, meter: &mut Meter) {
        let stages = vec![
            Stage::new(
                1,
                meter,
                |mut meter| async move { self.spelt.run(judge, &mut meter).await },
            ),
            Stage::new(1, meter, |mut meter| async move {
                share::unless_behind(judge, &mut meter, |own| Box::pin(self.compute(judge, own)))
                    .await;
            }),
        ];
        meter.take_turns(stages, |_| false).await;
    }
}

pub(super) fn setting(start: &Start, max_steps: u64) -> Setting {
    let names = start
        .free_variables
        .iter()
        .filter_map(|&name| Variable::new((name - token::FIRST_VARIABLE).into()));
    Setting {
        names: names.collect(),
        max_steps,
        untouched: Some(start.memory.notepad),
        keeps_notepad: std::array::from_fn(|byte| {
            start.context.model.prints_without_notepad(byte as u8)
        }),
    }
}
