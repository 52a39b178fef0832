//! Enters the drafts of a program in the race.

use oddball_cubically_ir::commands::Commands;

use crate::codegen::Compiler;
use crate::race::{Entrant, Handle, Share};
use crate::spec::judge::Judge;

/// The names of a stage, for the drafts without shared phrases and for those with. A narrow beam
/// flatters sharing, so the two are ranked apart.
pub(crate) type Names = [&'static str; 2];

/// About the work of a first pass, for each byte that it gives.
const FIRST_WORK: u64 = 200;

/// A compiler that has gained nothing in this many rounds seldom does again. If its answer has yet
/// to be edited, each further round then counts as this many.
const IDLE_ROUNDS: u32 = 3;
const IDLE_WEIGHT: u64 = 8;

/// Commands that are only compiled once their estimate gives them a turn.
pub(crate) fn rival(
    commands: Commands,
    estimate: usize,
    names: Names,
    last_width: usize,
    judge: &Judge,
) -> Entrant<'_> {
    Entrant::new(names[0], Share::Rival(estimate), judge, async move |mut handle| {
        // A literal may be out of this cube's reach. Other commands, or the text itself, then serve.
        let Ok(compiler) = Compiler::new(&commands, &judge.spec().start) else { return };
        handle.meter.spend(FIRST_WORK * compiler.best().len() as u64).await;
        with_drafts(compiler, names, last_width, handle).await;
    })
}

/// Offers a compiler's first program, enters the other drafts, and widens up to `last_width`.
pub(crate) async fn with_drafts(
    compiler: Compiler,
    names: Names,
    last_width: usize,
    mut handle: Handle<'_>,
) {
    if !handle.end_round(compiler.best()).await || last_width == 1 {
        return;
    }
    handle.begin_round();
    for draft in compiler.rivals(&mut handle.meter).await {
        let (name, share) = (names[usize::from(draft.shares())], Share::Rival(draft.best().len()));
        handle.gate().enter(Entrant::new(name, share, handle.judge, async move |mut handle| {
            if handle.end_round(draft.best()).await {
                widen(draft, last_width, handle).await;
            }
        }));
    }
    widen(compiler, last_width, handle).await;
}

async fn widen(mut compiler: Compiler, last_width: usize, mut handle: Handle<'_>) {
    let (is_complete, mut idle_rounds) = (handle.judge.spec().is_complete, 0);
    loop {
        let (length, spent) = (compiler.best().len(), handle.meter.spent());
        handle.begin_round();
        if !compiler.widen(last_width, &mut handle.meter).await
            || !handle.end_round(compiler.best()).await
        {
            return;
        }
        idle_rounds = if compiler.best().len() < length { 0 } else { idle_rounds + 1 };
        if idle_rounds >= IDLE_ROUNDS && !is_complete {
            handle.defer((IDLE_WEIGHT - 1) * (handle.meter.spent() - spent)).await;
        }
    }
}
