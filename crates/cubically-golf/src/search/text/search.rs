//! The search for a text, as the golfer sees it.

use super::race;
use crate::run::judge::Judge;
use crate::run::options::{GolfError, Options};
use crate::run::search::Search;
use crate::run::task::Meter;
use crate::spec::start::Start;
use crate::target::arithmetic;
use crate::target::cube::CubeModel;
use crate::target::state::State;

/// The longest text.
pub(crate) const MAX_BYTES: usize = 1 << 20;

pub(crate) struct TextSearch {
    pub(crate) start: Start,
    pub(crate) text: Vec<u8>,
    pub(crate) width: usize,
}

impl TextSearch {
    pub(crate) fn new(text: Vec<u8>, options: &Options) -> Result<TextSearch, GolfError> {
        if text.len() > MAX_BYTES {
            return Err(GolfError::TextTooLong(text.len()));
        }
        Ok(TextSearch { start: Start::new(options)?, text, width: options.width })
    }
}

impl Search for TextSearch {
    fn accepts(&self, code: &str) -> bool {
        self.start.run(code).is_some_and(|(printed, _)| printed == self.text)
    }

    fn first_answer(&self) -> Option<Vec<u8>> {
        let Start { context, state, memory, .. } = &self.start;
        arithmetic::print_by_table(&context.model, *state, &self.text).or_else(|| {
            // With even sums and 0 at location 7, nothing is odd. `~` brings back the −1.
            let (model, cells) = CubeModel::new(&memory.cube, -1, false, context.model.level);
            let code = arithmetic::print_by_table(&model, State { cells, ..*state }, &self.text)?;
            Some([b"~".to_vec(), code].concat())
        })
    }

    async fn run(&self, judge: &Judge, meter: &mut Meter) {
        race::search(&self.start, &self.text, self.width, judge, meter).await;
    }
}
