//! Golfs for a text and for values in memory at once, in both orders.

use oddball_cubically::{Location, codepage};

use crate::meter::Meter;
use crate::race::Handle;
use crate::search::state::{self, Path, StateSearch};
use crate::spec::judge::Judge;
use crate::target::detour::Detour;
use crate::target::state::{Known, State};
use crate::text::{Fragment, Request, fragments};

/// How a longer text begins or ends makes too little difference to search it again for that.
const SHORT_TEXT: usize = 200;
/// A text's beam does far more work for its width than a search for values does.
const TEXT_NARROWING: usize = 16;

/// Writes code for the values after each program that the entrant's own judge gets for the text.
pub(crate) async fn append(
    search: StateSearch<'_>,
    last_width: usize,
    judge: &Judge,
    mut handle: Handle<'_>,
) {
    loop {
        let (text_judge, length) = (handle.judge, handle.judge.best_length());
        let mut program = text_judge.best_tokens().unwrap_or_default();
        // A last stop belongs at the end of the whole.
        program.pop_if(|last| *last == b'&');
        let start = codepage::decode(&program).ok().and_then(|code| search.start.after(&code).ok());
        if let Some(start) = start.filter(|_| length.is_some()) {
            let search = StateSearch { start: &start, ..search };
            let offer = |code: &[u8]| judge.consider(&[&program, code].concat());
            for width in state::widths(last_width) {
                let best = judge.best_length().unwrap_or(usize::MAX);
                let limit = best.saturating_sub(program.len());
                let is_done =
                    search.attempt(&search.roots(), width, limit, &offer, &mut handle.meter).await;
                if is_done || text_judge.best_length() != length {
                    break;
                }
            }
        }
        handle.wait_for_change(length).await;
    }
}

/// Searches for a short text together with the values.
pub(crate) async fn blend(
    search: StateSearch<'_>,
    text: &[u8],
    last_width: usize,
    mut handle: Handle<'_>,
) {
    let blend = Blend { search, text, judge: handle.judge };
    for width in state::widths(last_width).into_iter().filter(|_| text.len() <= SHORT_TEXT) {
        blend.text_first(width, &mut handle.meter).await;
        blend.state_first(width, &mut handle.meter).await;
    }
}

struct Blend<'a> {
    search: StateSearch<'a>,
    text: &'a [u8],
    judge: &'a Judge,
}

impl Blend<'_> {
    /// Goes on from many ways to print the text, since one may end near what is wanted.
    async fn text_first(&self, width: usize, meter: &mut Meter) {
        let (start, judge) = (self.search.start, self.judge);
        let count = width.div_ceil(TEXT_NARROWING).min(SHORT_TEXT);
        let found = self.print(start.state, width, count, None, meter).await;
        let roots = Vec::from_iter(found.into_iter().filter_map(|Fragment { code, end }| {
            // The beam may have kept only the notepad's low byte.
            let notepad = start.memory_after(&codepage::decode(&code).ok()?).ok()?.notepad;
            Some(Path { code, state: end.restarted(notepad, Known::Whole, Detour::FREE) })
        }));
        let limit = judge.best_length().unwrap_or(usize::MAX);
        self.search.attempt(&roots, width, limit, &|code| drop(judge.offer(code)), meter).await;
    }

    /// Puts the cube and the variables right, and then prints the text in a way that keeps them.
    async fn state_first(&self, width: usize, meter: &mut Meter) {
        let (search, wanted) = (self.search, self.search.wanted);
        let Some(Path { code, state }) = search.prepare(width, meter).await else { return };
        let detour = if wanted.concerns_cube() { Detour::HOME } else { Detour::FREE };
        let from = state.restarted(state.notepad, Known::Whole, detour);
        for fragment in self.print(from, width, 1, wanted.at(Location::NOTEPAD), meter).await {
            self.judge.offer(&[&code, &fragment.code, search.last_read().as_slice()].concat());
        }
    }

    async fn print(
        &self,
        from: State,
        width: usize,
        count: usize,
        notepad: Option<i32>,
        meter: &mut Meter,
    ) -> Vec<Fragment> {
        let request = Request { width: width.div_ceil(TEXT_NARROWING), count, notepad, held: &[] };
        fragments(&self.search.start.context, from, self.text, request, meter).await
    }
}
