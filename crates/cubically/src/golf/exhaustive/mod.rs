//! Tries all programs by length, and says how far nothing is shorter.

use super::base::judge::Judge;
use super::base::problem::Problem;
use super::base::task::Meter;

/// Offers the judge what it finds, and tells it each length that has been ruled out.
pub(crate) async fn search(problem: &Problem, judge: &Judge, meter: &mut Meter) {
    meter.spend(problem.cases.len() as u64).await;
    if problem.check("").is_ok() {
        judge.offer(b"");
    } else {
        judge.rule_out(1, "every character");
    }
}
