//! Decides what each recursive call must save, and whether the C interpreter's stacks can overflow.
//!
//! Variables are static, so a call overwrites those of the call that is under way.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::Flow;
use super::step::{Call, Step};
use crate::lower::Source;
use crate::lower::ranged::{constant, magnitude, minus, variable};
use crate::lower::sum::Sum;
use crate::range::Range;
use crate::statements::{Binary, Expression, ExpressionKind, FunctionId, VariableId};

/// One variable with so few values is saved at once, as the place in a repeat that makes the call.
pub(in crate::lower) const MOST_SAVED_AT_ONCE: u64 = 300;
/// The others are saved a digit to a call, in the largest base that a face can hold.
pub(in crate::lower) const SAVED_BASE: i32 = 45;
/// The C interpreter holds 998 open calls or loops. The rest is for arithmetic and for texts.
pub(in crate::lower) const STACK: u64 = 980;

/// Why the stacks cannot overflow unnoticed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::lower) enum Depth {
    /// The ranges show that they do not.
    Bounded,
    /// A call takes one place, so Python's own limit is met first. Nothing else may make calls.
    AsInPython,
    /// The program counts the places, of which a call takes `each` before its digits, and stops
    /// with a message when more than `most` are taken.
    Checked { each: i32, most: i32 },
}

pub(super) fn plan(source: &Source<'_>, flow: &mut Flow) {
    if !flow.functions.iter().any(|&(function, _)| source.effects.is_recursive(function)) {
        return;
    }
    let ranges = assigned_ranges(source, flow);
    let (mut places, mut most_each, mut most_loops) = (0u64, 1, 1);
    for (function, body) in &mut flow.functions {
        let function = *function;
        let kept = recoverable(source, function, body);
        let mut saver = Saver { source, function, kept, ranges: &ranges, frames: 1, loops: 1 };
        saver.block(body, &mut BTreeSet::new(), Some(0));
        let each = saver.frames.max(saver.loops);
        let levels = if source.effects.is_recursive(function) {
            levels(source, function, body, &ranges)
        } else {
            Some(1)
        };
        places = places.saturating_add(levels.map_or(u64::MAX, |levels| levels * each));
        (most_each, most_loops) = (most_each.max(each), most_loops.max(saver.loops));
    }
    flow.depth = match (places, most_each) {
        (..=STACK, _) => Depth::Bounded,
        (_, 1) => Depth::AsInPython,
        _ => {
            Depth::Checked { each: most_loops as i32, most: STACK.saturating_sub(most_each) as i32 }
        }
    };
}

/// Every value that each variable is ever given.
fn assigned_ranges(source: &Source<'_>, flow: &Flow) -> FxHashMap<VariableId, Range> {
    let mut ranges = FxHashMap::default();
    let mut give = |variable: VariableId, range: Range| {
        let all = ranges.entry(variable).or_insert(Range::EMPTY);
        *all = all.join(range);
    };
    let mut results = Vec::new();
    let bodies = flow.functions.iter().flat_map(|(_, body)| body);
    for step in bodies.chain(&flow.main) {
        step.walk(&mut |step| match step {
            // It may be saved before it is first assigned.
            Step::Assign(variable, Expression { range, .. }) | Step::Read(_, variable, range) => {
                give(*variable, range.join(Range::only(0)));
            }
            Step::Call(call) => {
                let parameters = source.program[call.function].parameters.iter();
                parameters.zip(&call.arguments).for_each(|(&p, argument)| give(p, argument.range));
                results.extend(call.results.iter().zip(&flow.results[call.function.index()]));
            }
            _ => {}
        });
    }
    for (&result, returned) in results {
        let range = ranges.get(returned).copied().unwrap_or(Range::only(0));
        ranges.entry(result).and_modify(|all| *all = all.join(range)).or_insert(range);
    }
    ranges
}

/// The calls that may come back to `function`.
fn recursive_calls<'a>(
    source: &Source<'_>,
    function: FunctionId,
    body: &'a [Step],
) -> Vec<&'a Call> {
    let mut calls = Vec::new();
    for step in body {
        step.walk(&mut |step| match step {
            Step::Call(call) if source.effects.in_one_cycle(function, call.function) => {
                calls.push(call)
            }
            _ => {}
        });
    }
    calls
}

/// The `c` in an expression that is `variable + c`.
fn offset(expression: &Expression, variable: VariableId) -> Option<i32> {
    let sum = Sum::of(expression);
    (sum.offset_atom()?.as_variable() == Some(variable)).then_some(sum.constant.try_into().ok()?)
}

/// The parameters that a function can leave as it found them without saving: each recursive call
/// passes them on, with at most a constant added, as parameters of the same kind.
fn recoverable(source: &Source<'_>, function: FunctionId, body: &[Step]) -> Vec<VariableId> {
    let calls = recursive_calls(source, function, body);
    if calls.iter().any(|call| call.function != function) {
        return Vec::new();
    }
    let parameters = &source.program[function].parameters;
    let mut kept = parameters.clone();
    body.iter()
        .for_each(|step| step.walk(&mut |step| kept.retain(|p| !step.targets().contains(p))));
    while let Some(lost) = kept.iter().position(|&parameter| {
        calls.iter().any(|call| recovery(parameters, &kept, call, parameter).is_none())
    }) {
        kept.remove(lost);
    }
    kept
}

/// The value that `parameter` had before the call, from those that the callee leaves.
fn recovery(
    parameters: &[VariableId],
    kept: &[VariableId],
    call: &Call,
    parameter: VariableId,
) -> Option<Expression> {
    let mut passed = parameters.iter().zip(&call.arguments).filter(|(p, _)| kept.contains(p));
    passed.find_map(|(&p, argument)| {
        Some(minus(variable(p, Range::ALL), offset(argument, parameter)?))
    })
}

/// A bound on the calls of `function` that are open at once, from a parameter that moves one way.
fn levels(
    source: &Source<'_>,
    function: FunctionId,
    body: &[Step],
    ranges: &FxHashMap<VariableId, Range>,
) -> Option<u64> {
    let calls = recursive_calls(source, function, body);
    calls.iter().all(|call| call.function == function).then_some(())?;
    let bound = |(at, &parameter): (usize, &VariableId)| {
        let mut values: Vec<_> = calls.iter().map(|call| Some(&call.arguments[at])).collect();
        for step in body {
            step.walk(&mut |step| match step {
                Step::Assign(target, value) if *target == parameter => values.push(Some(value)),
                _ if step.targets().contains(&parameter) => values.push(None),
                _ => {}
            });
        }
        let halves = |value: &Expression| match &value.kind {
            ExpressionKind::Binary(operator @ (Binary::Divide | Binary::ShiftRight), a, b) => {
                let least = if *operator == Binary::Divide { 2 } else { 1 };
                a.as_variable() == Some(parameter) && a.range.low > 0 && constant(b) >= Some(least)
            }
            _ => false,
        };
        let all = |test: &dyn Fn(&Expression) -> bool| values.iter().all(|v| v.is_some_and(test));
        let moves =
            |value: &Expression, sign| offset(value, parameter).map(i32::signum) == Some(sign);
        if all(&halves) {
            return Some(u64::from(i32::BITS) + 1);
        }
        (all(&|value| moves(value, -1) || halves(value)) || all(&|value| moves(value, 1)))
            .then(|| ranges[&parameter].count())
    };
    source.program[function].parameters.iter().enumerate().filter_map(bound).min()
}

/// Goes backwards through a function with the variables that are live.
struct Saver<'a> {
    source: &'a Source<'a>,
    function: FunctionId,
    kept: Vec<VariableId>,
    ranges: &'a FxHashMap<VariableId, Range>,
    /// The most places that one call takes on the call stack, and on the loop stack.
    frames: u64,
    loops: u64,
}

impl Saver<'_> {
    /// Fills in the calls if it is told how many loops are open.
    fn block(&mut self, steps: &mut [Step], live: &mut BTreeSet<VariableId>, loops: Option<u64>) {
        for step in steps.iter_mut().rev() {
            step.targets().iter().for_each(|target| _ = live.remove(target));
            let opens = u64::from(matches!(step, Step::Loop(..)));
            match step {
                Step::Call(call) => {
                    loops.into_iter().for_each(|loops| self.call(call, live, loops))
                }
                Step::If(_, then, otherwise) => {
                    let mut taken = live.clone();
                    self.block(then, &mut taken, loops);
                    self.block(otherwise, live, loops);
                    live.append(&mut taken);
                }
                Step::Loop(_, body) | Step::Repeat(_, body) => {
                    let mut end = live.clone();
                    self.block(body, live, None);
                    if let Some(loops) = loops {
                        end.extend(live.iter());
                        self.block(body, &mut end, Some(loops + opens));
                    }
                }
                Step::Stop => live.clear(),
                _ => {}
            }
            for expression in step.expressions() {
                expression.walk(&mut |node| live.extend(node.as_variable()));
            }
        }
    }

    fn call(&mut self, call: &mut Call, live: &BTreeSet<VariableId>, loops: u64) {
        self.loops = self.loops.max(loops);
        if !self.source.effects.in_one_cycle(self.function, call.function) {
            return;
        }
        let program = self.source.program;
        let parameters = &program[self.function].parameters;
        let recovered = |&p: &VariableId| Some((p, recovery(parameters, &self.kept, call, p)?));
        call.recovered = self.kept.iter().filter_map(recovered).collect();

        let is_local =
            |v: &VariableId| program.variables.get(v.index()).is_none_or(|v| v.owner.is_some());
        let lost = live.iter().filter(|v| is_local(v) && !self.kept.contains(v));
        call.saved = lost.filter_map(|&v| Some((v, *self.ranges.get(&v)?))).collect();
        call.saved.retain(|(_, range)| !range.is_empty());
        call.saved.sort_by_key(|(_, range)| range.count());
        let at_once =
            call.saved.first().is_some_and(|(_, range)| range.count() <= MOST_SAVED_AT_ONCE);
        let by_digits = call.saved.iter().skip(at_once.into());
        // A call for each digit, and one that finds none left.
        let calls =
            by_digits.map(|&(_, range)| magnitude(range).max(1).ilog(SAVED_BASE as u32) + 2);
        self.frames = self.frames.max(1 + u64::from(calls.sum::<u32>()));
    }
}
