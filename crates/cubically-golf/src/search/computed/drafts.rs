//! Writes the templates for a text: a loop, with whatever comes before and after it.

use std::cell::Cell;
use std::collections::HashMap;
use std::ops::Range;

use oddball_cubically_rules::describe::piece::{Loop, Piece};
use oddball_cubically_rules::describe::split::{self, MIN_ROUNDS};
use oddball_cubically_rules::describe::{self, Placed, span};

use super::write::{Lowering, Setting, Source};
use crate::meter::{Meter, Task};

/// How many rounds at the start and at the end may be exceptions, the fewest first.
const TRIMS: [(usize, usize); 9] =
    [(0, 0), (1, 0), (0, 1), (1, 1), (2, 0), (0, 2), (2, 1), (1, 2), (2, 2)];
/// From this many rounds on, no exceptions are tried unless the middle of the cut can be written.
const MANY_ROUNDS: usize = 10;
/// Rounds of this many bytes are verses. Spelling out two of those may be cheaper than the tests for
/// their exceptions, since they share phrases with the loop.
const VERSE_BYTES: usize = 24;
/// What comes before or after a loop is searched for loops too, to this depth and from this length.
const MAX_DEPTH: usize = 2;
const MIN_BYTES: usize = 12;
/// Any few numbers follow some formula. So a loop must print the first share of the whole text, or
/// the second of a part that is left over. It must also print the second of what another loop can.
const LEAST_PERCENT: usize = 10;
const LEAST_PERCENT_OF_PART: usize = 40;
/// How many loops are written in every way, and how many templates each gives.
const LOOPS: usize = 8;
const TEMPLATES_PER_LOOP: usize = 4;
/// Once a loop has been written and has taken this much work, its other counters are not tried.
const LOOP_WORK: u64 = 300_000;
/// Once this much work has been done, no further cut is tried. The likeliest come first.
const MAX_WORK: u64 = 3_000_000;
/// After this much, not even the cut in hand is finished.
const MAX_WORK_IN_ALL: u64 = 12_000_000;
/// The estimate for spelling a text out is hopeful, so a template may cost this many times as much.
const SPELT_MARGIN: i32 = 2;
/// Cutting and describing this many bytes takes as long as one state of the beam.
const BYTES_IN_STATE: usize = 2;

/// Takes templates as they are written.
type Found<'a> = &'a (dyn Fn(Source) + Sync);

/// Shows `found` the templates that may be shorter than spelling `text` out. Writing them all may
/// take a second or two, so it is first shown a plain one for each loop that is the cheapest yet.
pub(super) async fn drafts(text: &[u8], setting: &Setting, found: Found<'_>, meter: &mut Meter) {
    meter.open_account();
    let mut drafter = Drafter { text, setting, found, to_beat: None, rests: HashMap::new() };
    drafter.drafts(0..text.len(), 0, meter).await.into_iter().for_each(found);
}

struct Drafter<'a> {
    text: &'a [u8],
    setting: &'a Setting,
    found: Found<'a>,
    /// The price that a plain template must beat to be shown.
    to_beat: Option<i32>,
    /// The cheapest template for a part that is left over, if that has a loop.
    rests: HashMap<Range<usize>, Option<Source>>,
}

/// A loop that can be written, with the price of a first template that has it.
type Priced = (i32, Placed);

/// Whether the loops are wanted, or only whether there is one.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Search {
    ForAll,
    ForAny,
}

impl Drafter<'_> {
    fn drafts<'b>(
        &'b mut self,
        part: Range<usize>,
        depth: usize,
        meter: &'b mut Meter,
    ) -> Task<'b, Vec<Source>> {
        Box::pin(async move {
            meter.spend((part.len() / BYTES_IN_STATE) as u64).await;
            let mut least =
                part.len() * if depth == 0 { LEAST_PERCENT } else { LEAST_PERCENT_OF_PART };
            let mut loops = Vec::new();
            for cut in split::cuts(&self.text[part.clone()]) {
                let rounds: Vec<_> =
                    cut.iter().map(|it| part.start + it.start..part.start + it.end).collect();
                let (covered, before) = (span(&rounds).len(), loops.len());
                if 100 * covered >= least && meter.spent() < MAX_WORK * (1 + depth as u64) {
                    loops.extend(self.loops(&part, &rounds, meter).await);
                }
                if loops.len() > before {
                    least = least.max(covered * LEAST_PERCENT_OF_PART);
                }
            }
            loops.sort_by_key(|&(price, _)| price);
            loops.dedup_by(|(_, a), (_, b)| a.place == b.place && a.the_loop == b.the_loop);
            let mut drafts = Vec::new();
            for (_, placed) in loops.iter().take(if depth == 0 { LOOPS } else { 1 }) {
                drafts.extend(self.whole(&part, placed, depth, meter).await);
            }
            if !drafts.is_empty() {
                let limit = price_limit(&self.text[part]);
                drafts.retain(|draft| draft.shared_price() < limit);
            }
            drafts.sort_by_cached_key(Source::shared_price);
            let mut distinct = Vec::<Source>::new();
            for draft in drafts {
                let is_new = distinct.iter().all(|other| other.commands != draft.commands);
                distinct.extend(is_new.then_some(draft));
            }
            distinct
        })
    }

    /// The loops that can be written for the most rounds of a cut. One round fewer is tried too,
    /// since spelling it out may be the cheapest way to leave off a separator.
    async fn loops(
        &mut self,
        part: &Range<usize>,
        rounds: &[Range<usize>],
        meter: &mut Meter,
    ) -> Vec<Priced> {
        let trimmed = |(start, end): (usize, usize)| {
            rounds.get(start..rounds.len().saturating_sub(end)).filter(|it| it.len() >= MIN_ROUNDS)
        };
        let mut middle = trimmed(TRIMS[TRIMS.len() - 1]).filter(|_| rounds.len() >= MANY_ROUNDS);
        for (start, end) in TRIMS {
            let Some(most) = trimmed((start, end)) else { continue };
            if (start, end) != (0, 0)
                && let Some(middle) = middle.take()
                && self.writable(part, middle, Search::ForAny, meter).await.is_empty()
            {
                break;
            }
            let mut loops = self.writable(part, most, Search::ForAll, meter).await;
            let Some((_, Placed { the_loop, .. })) = loops.first() else { continue };
            let mut fewer = Vec::new();
            // A row that has a loop is dear to spell out.
            if !the_loop.body.iter().any(|piece| matches!(piece, Piece::Loop(_))) {
                fewer.extend([(start + 1, end), (start, end + 1)]);
                if span(most).len() >= VERSE_BYTES * most.len() {
                    fewer.extend([(start + 2, end), (start, end + 2)]);
                }
            }
            for rounds in fewer.into_iter().filter_map(trimmed) {
                loops.extend(self.writable(part, rounds, Search::ForAll, meter).await);
            }
            return loops;
        }
        Vec::new()
    }

    /// The loops over just these rounds for which some template can be written.
    async fn writable(
        &mut self,
        part: &Range<usize>,
        rounds: &[Range<usize>],
        search: Search,
        meter: &mut Meter,
    ) -> Vec<Priced> {
        let texts: Vec<_> = rounds.iter().map(|round| &self.text[round.clone()]).collect();
        let mut loops = Vec::new();
        meter.spend((span(rounds).len() / BYTES_IN_STATE) as u64).await;
        // The text golfer has repeats for rounds that are all the same.
        let varies = |body: &Vec<Piece>| body.iter().any(|piece| !matches!(piece, Piece::Text(_)));
        for body in describe::bodies(&texts).into_iter().filter(varies) {
            if search == Search::ForAny && !loops.is_empty() || meter.spent() > MAX_WORK_IN_ALL {
                break;
            }
            for placed in describe::place(self.text, part, rounds, &body) {
                let head = &self.text[part.start..placed.place.start];
                let (sources, work) = write(self.setting, head, &placed.the_loop, 0);
                meter.spend(work).await;
                let Some(mut source) = sources.into_iter().next() else { break };
                source.append(&Source::printing(&self.text[placed.place.end..part.end]));
                let price = source.shared_price();
                if search == Search::ForAll && part.len() == self.text.len() {
                    let to_beat = self.to_beat.get_or_insert_with(|| price_limit(self.text));
                    if price < *to_beat {
                        *to_beat = price;
                        (self.found)(source);
                    }
                }
                loops.push((price, placed));
            }
        }
        loops
    }

    /// The templates for all of `part` that have this loop.
    async fn whole(
        &mut self,
        part: &Range<usize>,
        placed: &Placed,
        depth: usize,
        meter: &mut Meter,
    ) -> Vec<Source> {
        let (head, tail) = (part.start..placed.place.start, placed.place.end..part.end);
        let head_loop = self.rest(head.clone(), depth, meter).await;
        let tail_loop = self.rest(tail.clone(), depth, meter).await;
        let is_first = part.start == 0 && head_loop.is_none();
        let setting = Setting {
            untouched: self.setting.untouched.filter(|_| is_first),
            max_steps: self
                .setting
                .max_steps
                .saturating_sub(head_loop.iter().chain(&tail_loop).map(|other| other.steps).sum()),
            ..self.setting.clone()
        };
        let spelt = if head_loop.is_none() { &self.text[head] } else { &[] };
        let (sources, work) = write(&setting, spelt, &placed.the_loop, LOOP_WORK);
        meter.spend(work).await;
        let tail = tail_loop.unwrap_or_else(|| Source::printing(&self.text[tail]));
        let wholes = sources.iter().map(|middle| {
            let mut whole = head_loop.clone().unwrap_or_default();
            whole.append(middle);
            whole.append(&tail);
            whole
        });
        wholes.collect()
    }

    async fn rest(
        &mut self,
        part: Range<usize>,
        depth: usize,
        meter: &mut Meter,
    ) -> Option<Source> {
        if depth == MAX_DEPTH || part.len() < MIN_BYTES {
            return None;
        }
        if !self.rests.contains_key(&part) {
            let drafts = self.drafts(part.clone(), depth + 1, meter).await;
            let spelt = || Source::printing(&self.text[part.clone()]).shared_price();
            let cheapest = drafts.into_iter().next().filter(|draft| draft.shared_price() < spelt());
            self.rests.insert(part.clone(), cheapest);
        }
        self.rests[&part].clone()
    }
}

/// A template for `text` is only worth compiling below this price.
fn price_limit(text: &[u8]) -> i32 {
    SPELT_MARGIN * Source::printing(text).shared_price()
}

/// The cheapest few templates that print `head` and then a loop, and the work that they took. It
/// stops once it has one and has done `budget` work.
fn write(setting: &Setting, head: &[u8], the_loop: &Loop, budget: u64) -> (Vec<Source>, u64) {
    let work = Cell::new(0);
    let mut lowering = Lowering::new(setting, &work);
    lowering.print(head);
    let mut sources = lowering.with_loop(the_loop, budget);
    sources.sort_by_key(|source| source.price);
    sources.truncate(TEMPLATES_PER_LOOP);
    (sources, work.get())
}
