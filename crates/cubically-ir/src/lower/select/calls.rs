//! The program's own functions, and the values that recursion keeps on the call stack.
//!
//! A call remembers where it was made. In `[!f1-#1]n` that is the round in which the notepad
//! reached 0, so the rounds that are left after the return give the value back.

use oddball_cubically::language::Operator;
use rustc_hash::FxHashMap;

use super::branch::{Arm, branch};
use super::value::value;
use super::{Context, steps};
use crate::lower::code::{Op, Register, When};
use crate::lower::flow::{Call, Depth, Flow, MOST_SAVED_AT_ONCE, SAVED_BASE, Step};
use crate::lower::ranged::{holds, plus, times, variable};
use crate::range::Range;
use crate::statements::{Expression, FunctionId, VariableId};

/// A guess at how often a recursive function is called.
const RECURSIVE_CALLS: f64 = 1000.0;
/// What a program prints before it stops, where the C interpreter's stacks would overflow.
pub(in crate::lower) const TOO_DEEP: &str = "too deep";

#[derive(Default)]
pub(super) struct Functions {
    pub depth: Option<Depth>,
    /// Counts the places that are taken on the stacks, if they are checked.
    taken: Option<Register>,
    declared: FxHashMap<FunctionId, Declared>,
}

#[derive(Clone)]
struct Declared {
    number: usize,
    /// The parameter that is passed in the notepad. The first result comes back there.
    in_notepad: Option<VariableId>,
    results: Vec<VariableId>,
    runs: f64,
}

pub(super) fn declare(cx: &mut Context<'_>, flow: &Flow) {
    cx.functions.depth = Some(flow.depth);
    if let Depth::Checked { .. } = flow.depth {
        let taken = cx.temporary();
        cx.functions.taken = Some(taken);
    }
    for &(id, _) in &flow.functions {
        let parameters = cx.source.program[id].parameters.iter().rev().copied();
        let passed: Vec<_> = parameters.map(Some).chain([None]).collect();
        let declared = Declared {
            number: cx.declare(),
            in_notepad: cx.choices.pick(("pass", id), &0.into(), &passed),
            results: flow.results[id.index()].clone(),
            runs: 0.0,
        };
        cx.functions.declared.insert(id, declared);
    }
}

/// Starts the count of places, if there is one.
pub(super) fn begin(cx: &mut Context<'_>) {
    cx.functions.taken.into_iter().for_each(|taken| _ = cx.set(0).store(taken));
}

pub(super) fn define(cx: &mut Context<'_>, id: FunctionId, body: &[Step]) {
    let Declared { number, in_notepad, results, runs } = cx.functions.declared[&id].clone();
    let runs = if cx.source.effects.is_recursive(id) { runs * RECURSIVE_CALLS } else { runs };
    let (each, most) = match cx.functions.depth {
        Some(Depth::Checked { each, most }) => (each, most),
        _ => (0, 0),
    };
    cx.define(number, runs, |cx| {
        in_notepad.into_iter().for_each(|parameter| _ = cx.store(parameter));
        if let Some(taken) = cx.functions.taken {
            cx.increase(taken, each)
                .push(Op::Assume(Range::NATURAL))
                .literal(Operator::Greater, most);
            cx.when(When::NonZero, |cx| {
                _ = cx.push(Op::Text(TOO_DEEP.as_bytes().into())).push(Op::Stop)
            });
        }
        steps::block(cx, body);
        take_places(cx, -each);
        results.first().into_iter().for_each(|&result| _ = cx.load(result));
    });
}

fn take_places(cx: &mut Context<'_>, places: i32) {
    cx.functions.taken.into_iter().for_each(|taken| _ = cx.increase(taken, places));
}

/// Makes the call if `guard` holds. What it saves is saved either way, and so can stay in the notepad.
pub(super) fn call(cx: &mut Context<'_>, call: &Call, guard: &Expression) {
    let invoke = &|cx: &mut Context<'_>| match holds(guard) {
        Some(true) => invoke(cx, call),
        _ => branch(cx, guard, [Arm::Statements, Arm::Empty], &mut |cx, _| invoke(cx, call)),
    };
    match &call.saved[..] {
        [(saved, range), rest @ ..] if range.count() <= MOST_SAVED_AT_ONCE => {
            cx.load(*saved);
            keeping_notepad(cx, *range, |cx| saving_by_digits(cx, rest, invoke));
            cx.store(*saved);
        }
        all => saving_by_digits(cx, all, invoke),
    }
}

/// Runs `inner`, and brings back the notepad, which is in `range`, whatever else has changed.
fn keeping_notepad(cx: &mut Context<'_>, range: Range, inner: impl FnOnce(&mut Context<'_>)) {
    // After 256 rounds a byte can be printed as it is.
    let count =
        cx.choices.pick(("rounds", range), &0.into(), &[range.count(), range.count().max(256)]);
    let (count, runs) = (count as i32, cx.runs);
    cx.add(range.low.wrapping_neg()).repeat(count as u32, |cx| {
        cx.runs = runs;
        cx.when(When::Zero, |cx| {
            inner(cx);
            cx.set(0);
        });
        cx.add(-1);
    });
    cx.add(range.low.wrapping_add(count));
}

/// For each variable a function keeps the notepad's last digit, and calls itself with the rest.
/// When nothing is left, it goes on to the next variable.
fn saving_by_digits(
    cx: &mut Context<'_>,
    saved: &[(VariableId, Range)],
    inner: &dyn Fn(&mut Context<'_>),
) {
    let [(first, range), rest @ ..] = saved else { return inner(cx) };
    let function = cx.declare();
    let digits =
        Range::new(range.low.clamp(1 - SAVED_BASE, 0), range.high.clamp(0, SAVED_BASE - 1));
    cx.define(function, cx.runs, |cx| {
        let number = cx.keep();
        take_places(cx, 1);
        cx.load(number);
        let then = cx.nested(|cx| {
            keeping_notepad(cx.literal(Operator::Remainder, SAVED_BASE), digits, |cx| {
                cx.load(number)
                    .literal(Operator::Divide, SAVED_BASE)
                    .push(Op::Call(function))
                    .store(number);
            });
            let digit = cx.keep_within(digits);
            value(cx, &plus(times(variable(number, Range::ALL), SAVED_BASE), digit));
        });
        let otherwise = cx.nested(|cx| {
            saving_by_digits(cx, rest, inner);
            cx.set(0);
        });
        let whole = cx.push(Op::If { when: When::NonZero, then, otherwise }).keep();
        take_places(cx, -1);
        cx.load(whole);
    });
    cx.load(*first).push(Op::Call(function)).store(*first);
}

fn invoke(cx: &mut Context<'_>, call: &Call) {
    let callee = cx.functions.declared.get_mut(&call.function).expect("it can be reached");
    callee.runs += cx.runs;
    let Declared { number, in_notepad, results, .. } = callee.clone();
    let parameters = cx.source.program[call.function].parameters.iter().copied();
    let mut passed: Vec<_> = parameters.zip(&call.arguments).collect();
    passed.sort_by_key(|&(parameter, _)| Some(parameter) == in_notepad);
    assign_all(cx, passed, in_notepad);
    cx.push(Op::Call(number));

    let first = (!results.is_empty()).then(|| cx.keep());
    let input = cx.input.take();
    assign_all(
        cx,
        call.recovered.iter().map(|(parameter, value)| (*parameter, value)).collect(),
        None,
    );
    cx.input = input;
    for (&result, returned) in call.results.iter().zip(first.iter().chain(results.iter().skip(1))) {
        cx.load(*returned).store(result);
    }
}

/// Assigns all at once. The last may be left `in_notepad` instead.
fn assign_all(
    cx: &mut Context<'_>,
    all: Vec<(VariableId, &Expression)>,
    in_notepad: Option<VariableId>,
) {
    let mut kept = Vec::new();
    for (target, new) in all {
        value(cx, new);
        kept.push((target, cx.keep()));
    }
    for (target, new) in kept {
        cx.load(new);
        if Some(target) != in_notepad {
            cx.store(target);
        }
    }
}
