//! Enters the drafts of a program in the race.

use crate::codegen::Compiler;
use crate::race::{Entrant, Handle, Share};

/// The names of a stage, for the drafts without shared phrases and for those with. A narrow beam
/// flatters sharing, so the two are ranked apart.
pub(crate) type Names = [&'static str; 2];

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
    handle.begin_round();
    while compiler.widen(last_width, &mut handle.meter).await
        && handle.end_round(compiler.best()).await
    {
        handle.begin_round();
    }
}
