//! The module that searches for a two-time puzzle's shortest solutions, a shard to a worker.

#![allow(missing_docs, reason = "the exports are for web/src/worker alone")]

use oddball_link::TwoTime;
use oddball_twotime::{Report, SearchOptions, Shard};
use oddball_wasm::problem::{self, Outcome, Problem};
use oddball_wasm::twotime::{Halves, puzzle};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

fn main() {}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ShardReport {
    is_over: bool,
    /// That of the solutions, or else the one being tried or the last that was.
    length: usize,
    /// How much of that length is done.
    fraction: f64,
    /// Those found so far.
    solutions: Vec<Halves>,
}

#[wasm_bindgen]
#[derive(Debug)]
pub struct Search {
    search: oddball_twotime::Search,
    report: Option<Report>,
}

#[wasm_bindgen]
impl Search {
    /// `shard` counts from 1 to `shards`.
    #[wasm_bindgen(constructor)]
    pub fn new(work: Ts<TwoTime>, shard: u32, shards: u32) -> Outcome<Search> {
        let work = work.to_rust()?;
        let shard = Shard::new(shard, shards).map_err(Problem::general)?;
        let mut options = SearchOptions::default().all(true).shard(shard);
        if let Some(length) = problem::number("maxLength", &work.max_length)? {
            options = options.max_length(length);
        }
        Ok(Search { search: oddball_twotime::Search::new(&puzzle(&work)?, options), report: None })
    }

    /// Says whether there is news: the search is over, or has ruled a length out. Another shard may
    /// have a solution of that length, and then the page must not wait for this one to go on.
    pub fn advance(&mut self, microseconds: u32) -> bool {
        let length = self.search.progress().length;
        self.report = self.search.advance(u64::from(microseconds) * 1000);
        self.report.is_some() || self.search.progress().length > length
    }

    pub fn report(&self) -> Outcome<Ts<ShardReport>> {
        let progress = self.search.progress();
        let (length, solutions) = match &self.report {
            Some(report) => (report.length().unwrap_or(report.max_length()), report.solutions()),
            None => (progress.length, progress.solutions.as_slice()),
        };
        let report = ShardReport {
            is_over: self.report.is_some(),
            length,
            fraction: progress.fraction,
            solutions: solutions.iter().map(Halves::of).collect(),
        };
        Ok(report.into_ts()?)
    }
}
