//! The ways to compare the notepad with a literal. Each is exact for every notepad.
//!
//! A face shows only small numbers, so the notepad is first moved by the difference. That is wrong
//! for `<` and `>` where it overflows. So unless the notepad's range rules that out, it is first
//! divided, in a way that keeps the numbers on the two sides of the literal apart.

use oddball_cubically::Location;
use oddball_cubically::language::Operator::{self, Divide, Equal, Greater, Less, ShiftRight};
use oddball_cubically_ir::range::Range;

use super::literals::Ways;
use super::step::Step;
use crate::codegen::operands::{factors, smooth_part};
use crate::target::arithmetic::numbers::Use;

type Way = Vec<Step>;

pub(super) fn equal(ways: &Ways, number: i32) -> Step {
    // `/6` leaves 0 or 1, and one less than that squared is the other. That needs no face.
    let call = |command| Step::Call(command, Location::NOTEPAD);
    let faceless =
        vec![ways.add(number.wrapping_neg(), true), call(b'/'), ways.add(-1, true), call(b'*')];
    Step::First(vec![vec![Step::Any(by_moving(ways, Equal, number, Range::ALL))], faceless])
}

/// `<` or `>`, with a number that some notepad is beyond.
pub(super) fn order(ways: &Ways, operator: Operator, number: i32) -> Step {
    let sums = safe_sums(number, ways.site.notepad);
    let mut all = by_moving(ways, operator, number, sums);
    if sums.low <= 0 && sums.high >= ways.model.max_sum {
        return Step::Any(all);
    }
    let (opposite, neighbour) = match operator {
        Less => (Greater, number - 1),
        _ => (Less, number + 1),
    };
    if !is_shown(ways, number) && is_shown(ways, neighbour) {
        all.push(vec![apply(opposite, neighbour), apply(Less, 1)]);
    }
    // The comparison tells the numbers below this from the rest.
    let boundary = number.max(neighbour);
    for (mut steps, boundary, notepad) in narrowings(ways, boundary) {
        let number = if operator == Less { boundary } else { boundary - 1 };
        steps.push(Step::Any(by_moving(ways, operator, number, safe_sums(number, notepad))));
        all.push(steps);
    }
    Step::Any(all)
}

fn apply(operator: Operator, number: i32) -> Step {
    Step::Number(Use::Apply(operator, number))
}

fn is_shown(ways: &Ways, number: i32) -> bool {
    (0..=ways.model.max_sum).contains(&number) || ways.site.constants.input() == Some(number)
}

/// The sums that may stand in for `number`: moving the notepad by the difference does not overflow.
fn safe_sums(number: i32, notepad: Range) -> Range {
    Range {
        low: number.saturating_sub_unsigned(notepad.low.abs_diff(i32::MIN)),
        high: number.saturating_add_unsigned(notepad.high.abs_diff(i32::MAX)),
    }
}

/// The ways to compare with one of `sums` in place of `number`.
fn by_moving(ways: &Ways, operator: Operator, number: i32, sums: Range) -> Vec<Way> {
    let mut all = Vec::new();
    let may_show = sums.high >= 0 && sums.low <= ways.model.max_sum;
    if may_show && number.unsigned_abs() <= ways.site.max_repeated {
        all.push(vec![Step::Number(Use::Compare(operator, number, sums))]);
    }
    if is_shown(ways, number) {
        all.push(vec![apply(operator, number)]);
    }
    // Location 8 is 1 on nearly every cube, but only the solved one is sure to have a 0.
    let usable = [1, 0].into_iter().find(|sum| sums.contains(*sum));
    if let Some(sum) = usable.filter(|&sum| sum != number) {
        all.push(vec![ways.add(sum.wrapping_sub(number), true), apply(operator, sum)]);
    }
    all
}

/// Code that at least halves the notepad's range, and takes the numbers below `boundary` to those
/// below a new one. Each comes with that new boundary and range.
fn narrowings(ways: &Ways, boundary: i32) -> Vec<(Way, i32, Range)> {
    let after = |operator, number| ways.site.notepad.apply(operator, Range::only(number));
    let mut all = Vec::new();
    // Division rounds towards 0, so it must divide the number on the side further from 0.
    let outer = if boundary > 0 { boundary } else { boundary - 1 };
    let mut divisors = Vec::from_iter(smooth_part(outer.unsigned_abs(), ways.model.max_sum));
    divisors.extend(
        divisors.first().and_then(|&it| factors(it as u32, ways.model.max_sum)?.first().copied()),
    );
    divisors.dedup();
    if boundary % 2 == 0 {
        all.push((vec![apply(ShiftRight, 1)], boundary >> 1, after(ShiftRight, 1)));
    }
    for divisor in divisors {
        let boundary = outer / divisor + i32::from(boundary <= 0);
        all.push((vec![ways.divide(divisor)], boundary, after(Divide, divisor)));
    }
    if boundary % 2 == 1 {
        // Adding 1 makes the boundary even, but wraps the largest number to the least. Halved, that
        // is alone in being −2³⁰, so taking 1 off and doubling wraps it back and nothing else.
        let steps = vec![
            ways.add(1, true),
            ways.divide(2),
            ways.add(-1, true),
            Step::Call(b'+', Location::NOTEPAD),
            apply(ShiftRight, 1),
        ];
        all.push((steps, boundary / 2, Range::ALL.apply(ShiftRight, Range::only(1))));
    }
    all
}
