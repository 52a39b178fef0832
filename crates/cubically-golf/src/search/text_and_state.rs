//! Golfs for a text and for values in memory at once. Each round tries both orders.

use crate::run::judge::Judge;
use crate::run::options::{GolfError, Options};
use crate::run::search::Search;
use crate::run::task::Meter;
use crate::search::state::{self, Path, Wanted};
use crate::search::text::{Fragment, Request, TextSearch, fragments};
use crate::spec::start::Start;
use crate::target::detour::Detour;
use crate::target::state::{Known, State};
use oddball_cubically::Location;
use oddball_cubically::codepage;

/// How a longer text begins or ends makes too little difference to search it again for that.
const SHORT_TEXT: usize = 200;
/// A text's beam does far more work for its width than a search for values does.
const TEXT_NARROWING: usize = 16;

pub(crate) struct TextAndStateSearch {
    text: TextSearch,
    wanted: Wanted,
    options: Options,
}

impl TextAndStateSearch {
    pub(crate) fn new(
        text: Vec<u8>,
        wanted: &Wanted,
        options: &Options,
    ) -> Result<TextAndStateSearch, GolfError> {
        wanted.check(options)?;
        let text = TextSearch::new(text, options)?;
        Ok(TextAndStateSearch { text, wanted: wanted.clone(), options: options.clone() })
    }

    /// Goes on from a whole program for the text, which may have used variables and functions.
    async fn after_program(&self, program: &str, width: usize, judge: &Judge, meter: &mut Meter) {
        // Its own judge may have ended it with a stop, which belongs at the end of the whole.
        let program = program.strip_suffix('&').unwrap_or(program);
        let options =
            Options { after: self.options.after.clone() + program, ..self.options.clone() };
        let (Ok(start), Ok(program)) = (Start::new(&options), codepage::encode(program)) else {
            return;
        };
        let limit =
            judge.best_length().map_or(usize::MAX, |best| best.saturating_sub(program.len()));
        let offer = |code: &[u8]| judge.offer(&[&program, code].concat());
        self.wanted.search(&start, &state::roots(&start), width, limit, &offer, meter).await;
    }

    /// Goes on from many ways to print the text, since one may end near what is wanted.
    async fn text_first(&self, width: usize, judge: &Judge, meter: &mut Meter) {
        let start = &self.text.start;
        let count = width.div_ceil(TEXT_NARROWING).min(SHORT_TEXT);
        let found = self.print(start.state, width, count, None, meter).await;
        let roots = Vec::from_iter(found.into_iter().filter_map(|Fragment { code, end }| {
            // The beam may have kept only the notepad's low byte.
            let (_, memory) = start.run(&codepage::decode(&code).ok()?)?;
            Some(Path { code, state: end.restarted(memory.notepad, Known::Whole, Detour::FREE) })
        }));
        let limit = judge.best_length().unwrap_or(usize::MAX);
        self.wanted.search(start, &roots, width, limit, &|code| judge.offer(code), meter).await;
    }

    /// Puts the cube and the variables right, and then prints the text in a way that keeps them.
    async fn state_first(&self, width: usize, judge: &Judge, meter: &mut Meter) {
        let (start, wanted) = (&self.text.start, &self.wanted);
        let Some(Path { code, state }) = wanted.prepare(start, width, meter).await else { return };
        let detour = if wanted.concerns_cube() { Detour::HOME } else { Detour::FREE };
        let from = state.restarted(state.notepad, Known::Whole, detour);
        let notepad = wanted.get(Location::NOTEPAD.index());
        for fragment in self.print(from, width, 1, notepad, meter).await {
            judge.offer(&[&code, &fragment.code, wanted.last_read(start).as_slice()].concat());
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
        fragments(&self.text.start.context, from, &self.text.text, request, meter).await
    }
}

impl Search for TextAndStateSearch {
    fn accepts(&self, code: &str) -> bool {
        let TextSearch { start, text, .. } = &self.text;
        let run = start.run(code);
        run.is_some_and(|(printed, memory)| printed == *text && self.wanted.is_met_by(&memory))
    }

    async fn run(&self, judge: &Judge, meter: &mut Meter) {
        let widths = state::widths(self.options.width);
        if let Some(Ok(program)) = self.text.first_answer().map(|code| codepage::decode(&code)) {
            self.after_program(&program, widths[0], judge, meter).await;
        }
        for width in widths {
            let options = Options { width: width.div_ceil(TEXT_NARROWING), ..self.options.clone() };
            let Ok(text) = TextSearch::new(self.text.text.clone(), &options) else { return };
            let text = std::sync::Arc::new(text);
            let text_judge = Judge::of(&text);
            text.run(&text_judge, meter).await;
            if let Some(answer) = text_judge.best() {
                self.after_program(&answer.code, width, judge, meter).await;
            }
            if text.text.len() <= SHORT_TEXT {
                self.text_first(width, judge, meter).await;
                self.state_first(width, judge, meter).await;
            }
        }
    }
}
