//! Which searches serve which goal. No other file composes them.

use std::sync::Arc;

use oddball_cubically::Program;
use oddball_cubically_ir::commands::Commands;
use oddball_cubically_ir::statements::Domain;

use crate::codegen::Compiler;
use crate::error::GolfError;
use crate::meter::Meter;
use crate::options::{Options, Stages};
use crate::race::{self, Entrant, Report, Share};
use crate::search::domain::Check;
use crate::search::state::{self, StateSearch};
use crate::search::{compile, computed, domain, exhaustive, mutation, peephole, text_and_state};
use crate::source::{self, Compiled};
use crate::spec::goal::Goal;
use crate::spec::judge::Judge;
use crate::spec::wanted::Wanted;
use crate::spec::{Origin, Spec};
use crate::target::start::{AfterError, Start};
use crate::text;

const COMPILE: compile::Names = ["compile", "compile-with-phrases"];
/// Mutation alone finds a program of another shape, but hardly ever in a long one.
const MUTATION: Share = Share::Open { share: 8, reach: 100 };
/// Each edit is tried on the whole program, so a long one gains little for the work.
const PEEPHOLE: Share = Share::Open { share: 4, reach: 200 };
/// Running a whole domain may take seconds, and gets up to a quarter of the work.
const VERIFYING: Share = Share::Fixed(4);
/// The search for values gets as much of the work as the best rival.
const STATE: Share = Share::Fixed(16);
/// The work of the open stages for each unit of width. A width of 100 then takes about a second.
const STATES_PER_WIDTH: u64 = 100_000;
/// The same where they only add to the beams for a text or a state: what those spend on two lines.
const STATES_PER_WIDTH_BESIDE_BEAMS: u64 = 2000;
/// The code round holes is compiled this widely, which takes a moment, before they are filled.
const WIDTH_ROUND_HOLES: usize = 243;

/// A goal that has been checked, with a judge that has its first answer if there is one.
pub(crate) struct Plan {
    pub(crate) judge: Arc<Judge>,
    compiled: Compiled,
    options: Options,
    /// Whether the golfer has given code that the answer may keep much of.
    has_code: bool,
    has_holes: bool,
    fit_cases: bool,
}

impl Plan {
    pub(crate) fn new(goal: Goal, options: &Options, report: &Report) -> Result<Plan, GolfError> {
        let (spec, compiled) = source::compile(&goal, first_spec(&goal, options)?)?;
        let judge = Arc::new(Judge::new(spec));
        let has_holes = goal.source.as_ref().is_some_and(|source| !source.is_whole());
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
            has_holes,
            fit_cases: goal.fit_cases,
        })
    }

    /// Offers the judge what the searches find, until there is nothing more to try.
    pub(crate) async fn run(self, report: &Report, meter: &mut Meter) {
        let Plan { judge, compiled, options, has_code, has_holes, fit_cases } = self;
        let (judge, width) = (&*judge, options.width);
        let has_beams = !has_code && judge.spec().origin(0) == Origin::Text;
        let budget = match has_beams {
            true => width as u64 * STATES_PER_WIDTH_BESIDE_BEAMS,
            false if width >= Options::DEFAULT_WIDTH => u64::MAX,
            false => width as u64 * STATES_PER_WIDTH,
        };
        let Compiled { mut first, others, domain, .. } = compiled;
        if let Some(compiler) =
            first.take_if(|_| has_holes).filter(|_| judge.best_length().is_none())
        {
            race::run(vec![fill(compiler, width, judge)], budget, judge, report, meter).await;
            match judge.best_length() {
                None => return,
                Some(_) if !fit_cases => hold_to_best(judge),
                Some(_) => {}
            }
        }

        let spec = &*judge.spec();
        let texts = &spec.constant_outputs();
        // Code after other code could call its functions, which only the stepper would know.
        let may_edit = spec.is_complete && (spec.start.before.code.is_empty() || has_code);
        // Some searches work towards a lesser goal: the text without the state, or a few inputs.
        let text_spec = &spec.clone().without_state();
        let inner_judge = &Judge::new(text_spec.clone());
        let state = StateSearch { start: &spec.start, wanted: &spec.state };
        let mut field = Vec::from_iter(first.map(|compiler| {
            Entrant::new(COMPILE[0], Share::Rival(compiler.best().len()), judge, move |handle| {
                compile::with_drafts(compiler, COMPILE, width, handle)
            })
        }));
        let lazy = |(estimate, commands)| compile::rival(commands, estimate, COMPILE, width, judge);
        field.extend(others.into_iter().map(lazy));
        if !spec.is_complete
            && spec.evidence.slow_input.is_none()
            && spec.start.before.code.is_empty()
        {
            field.push(within_domain(domain, fit_cases, inner_judge, judge));
        }
        match texts.first() {
            _ if spec.state == Wanted::default() => {
                field.extend(for_output(spec, texts, may_edit, &options, judge));
            }
            Some(text) if !text.is_empty() => {
                text::first_answer(&spec.start, text).and_then(|code| inner_judge.offer(&code));
                field.extend(for_output(text_spec, texts, may_edit, &options, inner_judge));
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
        race::run(field, budget, judge, report, meter).await;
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
    let spec = Spec::new(goal, Arc::new(Start::new(goal.size, &goal.after, seed)?));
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

fn fill(mut compiler: Compiler, width: usize, judge: &Judge) -> Entrant<'_> {
    Entrant::new("fill", MUTATION, judge, async move |mut handle| {
        while compiler.widen(width.min(WIDTH_ROUND_HOLES), &mut handle.meter).await {}
        mutation::fill(compiler.best(), handle).await;
    })
}

/// The searches that change a program freely, so long as it passes the judge's cases.
fn editors(judge: &Judge) -> [Entrant<'_>; 2] {
    [
        Entrant::new("peephole", PEEPHOLE, judge, peephole::search),
        Entrant::new("mutation", MUTATION, judge, mutation::search),
    ]
}

/// Lets the editors work for `draft`, if what they find can be checked on every input that matters.
fn within_domain<'a>(
    domain: Option<Arc<Domain>>,
    fit_cases: bool,
    draft: &'a Judge,
    judge: &'a Judge,
) -> Entrant<'a> {
    Entrant::new("domain", MUTATION, judge, async move |mut handle| {
        let check = Check::find(domain.as_deref(), fit_cases, draft, &mut handle).await;
        let Some(check) = check else { return };
        let relay = Entrant::new("domain", VERIFYING, judge, |it| domain::relay(draft, it));
        let verify =
            Entrant::new("domain", VERIFYING, draft, |it| domain::verify(check, judge, it));
        [relay, verify].into_iter().chain(editors(draft)).for_each(|it| handle.gate().enter(it));
    })
}

/// The searches for a spec that asks only for output. `texts` each pass all its cases.
fn for_output<'a>(
    spec: &'a Spec,
    texts: &'a [Vec<u8>],
    may_edit: bool,
    options: &'a Options,
    judge: &'a Judge,
) -> Vec<Entrant<'a>> {
    let runs = |stages| options.stages == Stages::All || options.stages == stages;
    let mut field = Vec::new();
    for text in texts.iter().filter(|_| options.stages == Stages::All) {
        field.push(text::entrant(&spec.start, text, options.width, judge));
        field.push(computed::entrant(spec, text, options.width, judge));
    }
    if spec.is_complete && spec.start.before.code.is_empty() {
        if runs(Stages::Exhaustive) {
            field.extend(exhaustive::entrants(spec, options, judge));
        } else if options.stages == Stages::Plain {
            field.push(exhaustive::plain_entrant(spec, options, judge));
        }
    }
    if may_edit && runs(Stages::Stochastic) {
        field.extend(editors(judge));
    }
    field
}
