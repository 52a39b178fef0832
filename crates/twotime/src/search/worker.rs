//! One thread's share of a search: it takes tasks until the budget is spent.

use std::sync::atomic::{AtomicI64, Ordering};

use super::tasks::Tasks;
use super::tree::Tree;
use super::trial::Trials;
use crate::Program;

/// How much work is done between looks at the shared budget.
const SLICE: u64 = 50_000;
/// About what it costs to take a task.
const TASK_COST: u64 = 1_000;

/// Aligned so that two threads' workers never share a cache line.
#[derive(Debug, Default)]
#[repr(align(128))]
pub(super) struct Worker {
    tree: Tree,
}

impl Worker {
    pub(super) fn work(&mut self, trials: &Trials, tasks: &Tasks, budget: &AtomicI64) {
        while budget.load(Ordering::Relaxed) > 0 {
            let mut spent = 0;
            while spent < SLICE {
                if self.tree.is_done() {
                    let Some((shape, root)) = tasks.take() else { break };
                    self.tree.plant(trials, shape, root);
                    spent += TASK_COST;
                }
                spent += self.tree.grow(trials);
            }
            if spent == 0 {
                return;
            }
            budget.fetch_sub(spent as i64, Ordering::Relaxed);
        }
    }

    pub(super) fn is_idle(&self) -> bool {
        self.tree.is_done()
    }

    pub(super) fn take_solutions(&mut self) -> Vec<Program> {
        std::mem::take(&mut self.tree.solutions)
    }
}
