//! Chooses the few cases that every candidate is run on. Any choice gives the same answer, but
//! short cases that differ reject candidates soonest.

use std::collections::HashSet;

use oddball_cubically::cases::Cases;

use super::goal::fewest_calls;
use super::lanes::{Batch, LANES, Runner, bytes_of};
use super::symbol::Code;
use crate::eval::Machine;

/// The cases that have caught near misses take up to this many lanes.
const CATCHING_LANES: usize = LANES / 2;

#[derive(Clone, Debug)]
pub(super) struct Lead {
    /// Places in the list of cases.
    pub(super) indices: Vec<usize>,
    catches: usize,
}

impl Lead {
    pub(super) fn new(cases: &Cases) -> Lead {
        // A case that is short enough is as good as a shorter one, and less likely to be special.
        let mut order = Vec::from_iter(0..cases.len());
        order.sort_by_key(|&index| bytes_of(&cases[index]).max(Code::MAX_LENGTH));

        // One with much to print shows that a loop is needed.
        let calls = |index: usize| fewest_calls(&cases[index].expected).pop().unwrap_or(0);
        let longest = order.iter().rev().max_by_key(|&&index| calls(index).min(Code::MAX_LENGTH));
        let mut indices = Vec::from_iter(longest.copied());
        while indices.len() < LANES.min(cases.len()) {
            let mut outputs = HashSet::new();
            let unused = order.iter().filter(|index| !indices.contains(index));
            let unlike = unused.filter(|&&index| outputs.insert(&cases[index].expected));
            indices.extend(Vec::from_iter(unlike.take(LANES - indices.len())));
        }
        indices.sort_by_key(|&index| bytes_of(&cases[index]).max(Code::MAX_LENGTH));
        Lead { indices, catches: 0 }
    }

    /// Takes in a case that a program fails, if it passes all those that are in.
    pub(super) fn catch(&mut self, program: &Code, cases: &Cases, start: &Machine) {
        let passes = |indices: &[usize]| {
            let batch = Batch::new(cases, indices);
            Runner::new(start, &batch).passes(&batch, program)
        };
        if !passes(&self.indices) {
            return;
        }
        let all = Vec::from_iter(0..cases.len());
        let mut suspects = all.chunks(LANES).find(|chunk| !passes(chunk)).into_iter().flatten();
        if let Some(&index) = suspects.find(|&&index| !passes(&[index])) {
            self.indices[LANES - 1 - self.catches % CATCHING_LANES] = index;
            self.catches += 1;
        }
    }
}
