//! The groups of searches that a race is made of, with their shares of the work.

use std::sync::Arc;

use oddball_cubically_ir::statements::Domain;

use crate::codegen::Compiler;
use crate::options::{Options, Stages};
use crate::race::{Entrant, Share};
use crate::search::domain::Check;
use crate::search::{compile, computed, domain, exhaustive, mutation, peephole};
use crate::source::Compiled;
use crate::spec::Spec;
use crate::spec::judge::Judge;
use crate::text;

pub(super) const COMPILE: compile::Names = ["compile", "compile-with-phrases"];
/// Mutation alone finds a program of another shape, but hardly ever in a long one.
const MUTATION: Share = Share::Open { share: 8, reach: 100 };
/// On a text it betters the beams only where the answer is a short loop.
const MUTATION_OF_TEXT: Share = Share::Open { share: 8, reach: 50 };
/// Each edit is tried on the whole program, so a long one gains little for the work.
pub(super) const PEEPHOLE: Share = Share::Open { share: 4, reach: 200 };
/// Finding a way to check changes is done once, and the editors wait for it.
const FINDING_CHECK: Share = Share::Fixed(8);
/// Running a whole domain may take seconds, and gets up to a quarter of the work.
const VERIFYING: Share = Share::Fixed(4);
/// The work of the open stages for each unit of width. A width of 100 then takes about a second.
const STATES_PER_WIDTH: u64 = 100_000;
/// The code round holes is compiled this widely, which takes a moment, before they are filled.
const WIDTH_ROUND_HOLES: usize = 243;

pub(super) fn fill(mut compiler: Compiler, width: usize, judge: &Judge) -> Entrant<'_> {
    Entrant::new("fill", MUTATION, judge, async move |mut handle| {
        while compiler.widen(width.min(WIDTH_ROUND_HOLES), &mut handle.meter).await {}
        let gate = handle.gate();
        mutation::fill(compiler.best(), handle).await;
        gate.end_race();
    })
}

/// A rival for each way to compile a source or a rule.
pub(super) fn compilers<'a>(
    compiled: Compiled,
    options: &Options,
    judge: &'a Judge,
) -> Vec<Entrant<'a>> {
    let width = options.width;
    let first = compiled.first.map(|compiler| {
        Entrant::new(COMPILE[0], Share::Rival(compiler.best().len()), judge, move |handle| {
            compile::with_drafts(compiler, COMPILE, width, handle)
        })
    });
    let lazy = |(estimate, commands)| compile::rival(commands, estimate, COMPILE, width, judge);
    let all = first.into_iter().chain(compiled.others.into_iter().map(lazy));
    all.filter(|_| options.stages != Stages::Rules).collect()
}

pub(super) fn open_work(options: &Options) -> u64 {
    match options.width {
        Options::DEFAULT_WIDTH.. => u64::MAX,
        width => width as u64 * STATES_PER_WIDTH,
    }
}

/// The searches that change a program freely, so long as it passes the cases of `judge`. New programs
/// are offered to `offers`.
fn editors<'a>(mutation: Share, offers: &'a Judge, judge: &'a Judge) -> [Entrant<'a>; 3] {
    [
        Entrant::new("peephole", PEEPHOLE, judge, peephole::search),
        Entrant::new("peephole", PEEPHOLE, offers, |it| peephole::runners_up(judge, it)),
        Entrant::new("mutation", mutation, judge, mutation::search),
    ]
}

/// Lets the editors work for `draft`, if what they find can be checked on every input that matters.
pub(super) fn within_domain<'a>(
    domain: Option<Arc<Domain>>,
    fit_cases: bool,
    draft: &'a Judge,
    judge: &'a Judge,
) -> Entrant<'a> {
    Entrant::new("domain", FINDING_CHECK, judge, async move |mut handle| {
        let check = Check::find(domain.as_deref(), fit_cases, draft, &mut handle).await;
        let Some(check) = check else { return };
        let relay = Entrant::new("domain", VERIFYING, judge, |it| domain::relay(draft, it));
        let verify =
            Entrant::new("domain", VERIFYING, draft, |it| domain::verify(check, judge, it));
        [relay, verify]
            .into_iter()
            .chain(editors(MUTATION, judge, draft))
            .for_each(|it| handle.gate().enter(it));
    })
}

/// The searches for a spec that asks only for output. `texts` each pass all its cases.
pub(super) fn for_output<'a>(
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
        let mutation = if texts.is_empty() { MUTATION } else { MUTATION_OF_TEXT };
        field.extend(editors(mutation, judge, judge));
    }
    field
}
