//! Which searches serve which goal. No other module composes them.

mod field;
mod rules;

use std::sync::Arc;

use field::{COMPILE, PEEPHOLE, compilers, fill, for_output, open_work, within_domain};
use oddball_cubically::{Program, Template};
use oddball_cubically_ir::commands::Commands;
use rules::Rules;

use crate::error::GolfError;
use crate::meter::Meter;
use crate::options::{Options, Stages};
use crate::race::{self, Entrant, Report, Share};
use crate::search::state::{self, StateSearch};
use crate::search::{exhaustive, peephole, text_and_state};
use crate::source::{self, Compiled};
use crate::spec::goal::{Goal, Source};
use crate::spec::judge::Judge;
use crate::spec::reads::Reads;
use crate::spec::wanted::Wanted;
use crate::spec::{Origin, Spec};
use crate::target::start::{AfterError, Start};
use crate::text;

/// The search for values gets as much of the work as the best rival.
const STATE: Share = Share::Fixed(16);
/// The work of the open stages for each unit of width, where they only add to the beams for a text or a state: what those spend on two lines.
const STATES_PER_WIDTH_BESIDE_BEAMS: u64 = 2000;

/// A goal that has been checked, with a judge that has its first answer if there is one.
pub(crate) struct Plan {
    pub(crate) judge: Arc<Judge>,
    compiled: Compiled,
    options: Options,
    /// Whether the golfer has given code that the answer may keep much of.
    has_code: bool,
    /// The template, if it has holes.
    with_holes: Option<Template>,
    fit_cases: bool,
}

impl Plan {
    pub(crate) fn new(goal: Goal, options: &Options, report: &Report) -> Result<Plan, GolfError> {
        let (spec, compiled) = source::compile(&goal, first_spec(&goal, options)?)?;
        let judge = Arc::new(Judge::new(spec));
        let with_holes = match &goal.source {
            Some(Source::Template(template)) if template.has_holes() => Some(template.clone()),
            _ => None,
        };
        let has_holes = with_holes.is_some();
        let note = |stage, before| {
            report.add(stage, 0, judge.best_length().filter(|&it| Some(it) != before))
        };
        if let Some(code) = &goal.from {
            judge.submit(code).map_err(GolfError::FromFails)?;
            note("from", None);
            if !goal.fit_cases && (goal.source.is_none() || has_holes) {
                hold_to_best(&judge);
            }
        }
        if let Some(compiler) = compiled.first.as_ref().filter(|_| !has_holes) {
            let before = judge.best_length();
            if let Some(rejection) = judge.offer(compiler.best()).filter(|it| !it.is_slow()) {
                return Err(GolfError::SourceFails(rejection));
            }
            note(COMPILE[0], before);
        }
        let has_code = goal.from.is_some() || goal.source.is_some();
        let spec = judge.spec();
        if !has_code && options.stages == Stages::All && spec.state == Wanted::default() {
            let first =
                spec.constant_outputs().first().and_then(|it| text::first_answer(&spec.start, it));
            if let Some(code) = first {
                judge.offer(&code);
                note("spell", None);
            }
        }
        Ok(Plan {
            judge,
            compiled,
            options: options.clone(),
            has_code,
            with_holes,
            fit_cases: goal.fit_cases,
        })
    }

    /// Offers the judge what the searches find, until there is nothing more to try.
    pub(crate) async fn run(mut self, report: &Report, meter: &mut Meter) {
        let (mut compiled, judge) = (std::mem::take(&mut self.compiled), &*self.judge);
        let holes = compiled.first.take_if(|_| self.with_holes.is_some());
        let holes = holes.filter(|_| judge.best_length().is_none());
        let mut rules = match &self.with_holes {
            Some(template) if holes.is_some() => {
                Rules::for_holes(template, judge.spec(), &self.options)
            }
            // A text's rules join its race.
            _ if self.has_code || !judge.spec().constant_outputs().is_empty() => None,
            _ => Rules::for_cases(judge.spec(), &self.options),
        };
        let mut next = Some(compiled);
        if let Some(compiler) = holes {
            let beside = rules.as_mut().map(|rules| rules.entrant_beside_holes(judge));
            let field = [fill(compiler, self.options.width, judge)].into_iter().chain(beside);
            race::run(field.collect(), self.budget(), judge, report, meter).await;
            if judge.best_length().is_none() {
                next = self.adopt(&mut rules, report, meter).await;
            } else {
                rules = None;
                if !self.fit_cases {
                    hold_to_best(judge);
                }
            }
        }
        while let Some(compiled) = next {
            self.race(compiled, rules.as_mut(), report, meter).await;
            next = self.adopt(&mut rules, report, meter).await;
        }
    }

    /// The code of the rule that the last race has led to, if any.
    async fn adopt(
        &self,
        rules: &mut Option<Rules>,
        report: &Report,
        meter: &mut Meter,
    ) -> Option<Compiled> {
        rules.as_mut()?.adopt(&self.judge, self.fit_cases, report, meter).await
    }

    /// The work of the stages that have no end of their own.
    fn budget(&self) -> u64 {
        let has_beams = !self.has_code && self.judge.spec().origin(0) == Origin::Text;
        match has_beams {
            true => self.options.width as u64 * STATES_PER_WIDTH_BESIDE_BEAMS,
            false => open_work(&self.options),
        }
    }

    /// Runs every search that can serve the judge's spec.
    async fn race(
        &self,
        compiled: Compiled,
        rules: Option<&mut Rules>,
        report: &Report,
        meter: &mut Meter,
    ) {
        let &Plan { ref options, has_code, fit_cases, .. } = self;
        let (judge, width) = (&*self.judge, options.width);
        let domain = compiled.domain.clone();
        let spec = &*judge.spec();
        let texts = &spec.constant_outputs();
        // Code after other code could call its functions, which only the stepper would know.
        let may_edit = spec.is_complete && (spec.start.before.code.is_empty() || has_code);
        // Some searches work towards a lesser goal: the text without the state, or a few inputs.
        let text_spec = &spec.clone().without_state();
        let inner_judge = &Judge::new(text_spec.clone());
        let state = StateSearch { start: &spec.start, wanted: &spec.state };
        let mut field = Vec::from_iter(rules.map(|rules| rules.entrant(judge)));
        field.extend(compilers(compiled, options, judge));
        if !spec.is_complete && spec.start.before.code.is_empty() {
            field.push(within_domain(domain, fit_cases, inner_judge, judge));
        }
        match texts.first() {
            _ if spec.state == Wanted::default() => {
                field.extend(for_output(spec, texts, may_edit, options, judge));
                // The last has a newline after every line, if that is allowed.
                field.extend(texts.last().and_then(|text| Rules::for_text(text, options, judge)));
            }
            Some(text) if !text.is_empty() => {
                text::first_answer(&spec.start, text).and_then(|code| inner_judge.offer(&code));
                field.extend(for_output(text_spec, texts, may_edit, options, inner_judge));
                let append = move |handle| text_and_state::append(state, width, judge, handle);
                let blend = move |handle| text_and_state::blend(state, text, width, handle);
                field.push(Entrant::new("state", STATE, inner_judge, append));
                field.push(Entrant::new("state", STATE, judge, blend));
            }
            _ => field
                .push(Entrant::new("state", STATE, judge, move |handle| state.run(width, handle))),
        }
        if may_edit && spec.state != Wanted::default() {
            field.push(Entrant::new("peephole", PEEPHOLE, judge, peephole::search));
        }
        race::run(field, self.budget(), judge, report, meter).await;
    }
}

/// The commands from which the first answer comes, if the goal's source is statements. They display
/// as a template.
pub fn lowering(goal: &Goal) -> Result<Option<Commands>, GolfError> {
    Ok(source::compile(goal, first_spec(goal, &Options::default())?)?.1.lowering)
}

/// What the goal's cases and state ask, once the request has been seen to make sense.
fn first_spec(goal: &Goal, options: &Options) -> Result<Spec, GolfError> {
    if !(1..=Options::MAX_WIDTH).contains(&options.width) {
        return Err(GolfError::Width(options.width));
    }
    options.characters.as_deref().map_or(Ok(()), exhaustive::check_characters)?;
    state::check(&goal.state, goal.size).map_err(GolfError::Impossible)?;
    // Each shard makes choices of its own.
    let seed = options.seed ^ u64::from(options.shard.index() - 1) << u32::BITS;
    let mut spec = Spec::new(goal, Arc::new(Start::new(goal.size, &goal.after, seed)?));
    // A search by length alone ends at the first program that passes, so it must take that one.
    if !matches!(options.stages, Stages::Exhaustive | Stages::Plain) {
        spec.reads = Reads::for_goal(goal);
    }
    let is_text = spec.origin(0) == Origin::Text;
    if spec.start.before.has_read || !is_text && !goal.after.is_empty() {
        return Err(AfterError::Reads.into());
    }
    match spec.cases[0].expected.texts() {
        [text] if is_text && text.len() > Goal::MAX_TEXT_BYTES => {
            Err(GolfError::TextTooLong(text.len()))
        }
        _ => Ok(spec),
    }
}

/// From now on an answer must agree with the best so far on many inputs like the cases'.
fn hold_to_best(judge: &Judge) {
    let best = judge.best().and_then(|best| Program::parse(&best.code).ok());
    judge.demand(Spec::clone(&judge.spec()).agreeing_with(&best.expect("there is an answer")));
}
