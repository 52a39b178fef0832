//! Golfs for values in memory, in place of output.
//!
//! Short answers are found and proved by trying all code. Beyond that, a beam of turns finds cubes
//! with the right sums, and on each the notepad's arithmetic is searched from both ends.

mod levels;
mod meet;
mod wanted;

pub use wanted::Wanted;

use crate::golf::base::judge::{Judge, Proof};
use crate::golf::base::options::{GolfError, Options};
use crate::golf::base::search::Search;
use crate::golf::base::start::Start;
use crate::golf::base::task::{Meter, Task};
use levels::Levels;

/// Each round has this many times the width of the last.
const GROWTH: usize = 8;
/// `▦` in the code page.
const SOLVE: u8 = 0x88;

pub(crate) struct StateSearch {
    start: Start,
    wanted: Wanted,
    width: usize,
}

impl StateSearch {
    pub(crate) fn new(wanted: Wanted, options: &Options) -> Result<StateSearch, GolfError> {
        wanted.check(options.size).map_err(GolfError::Impossible)?;
        Ok(StateSearch { start: Start::new(options)?, wanted, width: options.width })
    }
}

impl Search for StateSearch {
    fn accepts(&self, code: &str) -> bool {
        self.start.run(code).is_some_and(|(printed, memory)| {
            let mut locations = memory.locations().into_iter().enumerate();
            printed.is_empty()
                && locations
                    .all(|(at, value)| self.wanted.get(at).is_none_or(|wanted| wanted == value))
        })
    }

    async fn run(&self, judge: &Judge, meter: &mut Meter) {
        search(&self.start, &self.wanted, self.width, judge, meter).await;
    }
}

/// Offers the judge what it finds, until that is proved shortest or the width is reached.
async fn search(
    start: &Start,
    wanted: &Wanted,
    last_width: usize,
    judge: &Judge,
    meter: &mut Meter,
) {
    let model = &start.context.model;
    // With empty input, `$` reads 0 and `~` reads −1.
    let read = wanted.get(7).filter(|&value| value != model.input);
    let ending: Vec<_> =
        read.map(|value| if value == 0 { b'$' } else { b'~' }).into_iter().collect();
    let offer = |code: &[u8]| judge.offer(&[code, &ending].concat());
    let to_beat = || judge.best_length().map_or(usize::MAX, |best| best - ending.len());
    let mut roots = vec![(Vec::new(), start.state)];
    roots.extend(start.solved().map(|state| (vec![SOLVE], state)));

    let narrower = |&width: &usize| (width >= GROWTH * GROWTH).then_some(width / GROWTH);
    let widths: Vec<_> = std::iter::successors(Some(last_width), narrower).collect();
    for &width in widths.iter().rev() {
        let mut levels = Levels::new(model, wanted, &roots, width);
        let ruled_out = levels.try_everything(to_beat(), &offer, meter).await;
        if to_beat() <= ruled_out {
            return judge.prove(proof(model.layers, read.is_some()));
        }
        let count = if wanted.get(6).is_some() { width / 256 + 1 } else { 1 };
        let paths =
            Levels::new(model, wanted, &roots, width).find_cubes(count, to_beat(), meter).await;
        let Some(notepad) = wanted.get(6) else {
            paths.iter().for_each(|(code, _)| offer(code));
            continue;
        };
        for batch in paths.chunks(8) {
            let limit = to_beat();
            let found = meter.all(batch, |(turns, state), mut meter| -> Task<'_, _> {
                let limit = limit.saturating_sub(turns.len());
                Box::pin(async move {
                    let (code, work) = meet::arithmetic(model, state, notepad, limit);
                    meter.spend(work).await;
                    Some([&turns[..], &code?].concat())
                })
            });
            found.await.into_iter().flatten().for_each(|code| offer(&code));
        }
    }
}

/// What [`Levels::try_everything`] has tried.
fn proof(layers: u16, reads: bool) -> Proof {
    let turns = match layers.count_ones() {
        0 => "",
        6 => "R L U D F B",
        _ => "R L U D F B M E S",
    };
    // Arithmetic changes nothing but the notepad, so it is ruled out even where it was not tried.
    let arithmetic = "+ - * / _ ^ : = < > | ⊕ · « »";
    let mut commands = format!("{turns} {arithmetic}, bare or with digits");
    if reads {
        commands += ", and then $ or ~";
    }
    Proof { commands: commands.trim_start().into() }
}
