//! Writes the code of steps, and follows which variable is at location 7.

use oddball_cubically::language::Operator;

use super::branch::{Arm, branch};
use super::truth::truth;
use super::value::value;
use super::{Context, arrays, calls, sets};
use crate::lower::Argument;
use crate::lower::code::{Format, Op, Operand, Rounds, When};
use crate::lower::flow::{Origin, Step};
use crate::lower::ranged::holds;
use crate::statements::{Place, VariableId};

pub(super) fn block(cx: &mut Context<'_>, steps: &[Step]) {
    for step in steps {
        let before = cx.input;
        write(cx, step);
        cx.input = input_after(cx, std::slice::from_ref(step), before);
    }
}

fn write(cx: &mut Context<'_>, step: &Step) {
    match step {
        Step::Assign(variable, new) => {
            value(cx, new);
            cx.store(*variable);
        }
        Step::Store { array, index, value } => arrays::store(cx, *array, index, value),
        Step::Print(format, printed) => match (cx.operand(printed), format) {
            (Some(Operand::Literal(byte)), Format::Byte) => {
                _ = cx.push(Op::Text([byte as u8].into()))
            }
            (Some(Operand::Input), _) => _ = cx.push(Op::Print(*format, Operand::Input)),
            _ => {
                value(cx, printed);
                cx.push(Op::Print(*format, Operand::Notepad));
            }
        },
        Step::Text(text) => _ = cx.push(Op::Text(text.clone())),
        Step::Read(origin, variable, _) => {
            match *origin {
                Origin::Stdin(format) => {
                    cx.push(Op::Read(format)).apply(Operator::Set, Operand::Input)
                }
                Origin::Argument(Argument::Input) => cx.apply(Operator::Set, Operand::Input),
                Origin::Argument(Argument::Variable(outer)) => cx.push(Op::LoadOuter(outer)),
            }
            .store(*variable);
        }
        Step::Call(call) => calls::call(cx, call, &1.into()),
        Step::Stop => _ = cx.push(Op::Stop),
        Step::If(_, then, otherwise) if then.is_empty() && otherwise.is_empty() => {}
        Step::If(..) if sets::switch(cx, step).is_some() => {}
        Step::If(condition, then, otherwise) => {
            if let ([Step::Call(call)], []) = (&then[..], &otherwise[..])
                && !call.saved.is_empty()
                && cx.choices.tries("save before the test", condition)
            {
                return calls::call(cx, call, condition);
            }
            let blocks = [then, otherwise];
            let arms =
                blocks.map(|steps| if steps.is_empty() { Arm::Empty } else { Arm::Statements });
            branch(cx, condition, arms, &mut |cx, arm| block(cx, blocks[arm]));
        }
        Step::Repeat(count, body) => {
            enter_loop(cx, body);
            cx.repeat(*count, |cx| block(cx, body));
        }
        Step::Loop(rounds, body) => {
            enter_loop(cx, body);
            match goes_on(body) {
                Some(true) => cx.looped(Rounds::UntilStop(*rounds), |cx| round(cx, body, false)),
                _ => cx.looped(Rounds::UntilZero(*rounds), |cx| round(cx, body, true)),
            };
        }
        Step::Again(_) | Step::Jump(_) => unreachable!("only the end of a round leaves a block"),
    }
}

fn enter_loop(cx: &mut Context<'_>, body: &[Step]) {
    cx.input = cx.input.filter(|&input| input_after(cx, body, Some(input)) == Some(input));
}

/// Whether a round that ends with these steps is followed by another, if that is certain.
fn goes_on(steps: &[Step]) -> Option<bool> {
    match steps.last() {
        Some(Step::Again(condition)) => holds(condition),
        Some(Step::If(_, a, b)) if Step::never_finish(a) => goes_on(b),
        Some(Step::If(_, a, b)) if Step::never_finish(b) => goes_on(a),
        Some(Step::If(_, a, b)) => goes_on(a).filter(|&again| goes_on(b) == Some(again)),
        _ => Some(true),
    }
}

/// Writes steps that end a round. If it `is_tested`, they leave 0 just if it was the last.
fn round(cx: &mut Context<'_>, steps: &[Step], is_tested: bool) {
    let Some((last, before)) = steps.split_last() else { return };
    block(cx, before);
    match last {
        Step::Again(condition) if is_tested => truth(cx, condition, When::NonZero),
        Step::Again(_) => {}
        Step::If(condition, then, otherwise) => {
            let blocks = [then, otherwise];
            // What follows a branch that stops needs no test.
            if let Some(arm) = blocks.iter().position(|steps| Step::never_finish(steps)) {
                let mut arms = [Arm::Empty; 2];
                arms[arm] = Arm::Statements;
                branch(cx, condition, arms, &mut |cx, arm| block(cx, blocks[arm]));
                return round(cx, blocks[1 - arm], is_tested);
            }
            let arms = blocks.map(|steps| {
                let leaves =
                    goes_on(steps).map(|again| if again { When::NonZero } else { When::Zero });
                match (leaves, matches!(steps[..], [Step::Again(_)]), is_tested) {
                    (_, true, false) => Arm::Empty,
                    (_, false, false) => Arm::Statements,
                    (Some(when), true, true) => Arm::Free(when),
                    (Some(when), false, true) => Arm::Leaves(when),
                    (None, _, true) => Arm::Unknown,
                }
            });
            branch(cx, condition, arms, &mut |cx, arm| round(cx, blocks[arm], is_tested));
        }
        _ => write(cx, last),
    }
}

/// The variable at location 7 after the steps. A loop needs no second look: its body either keeps
/// what it finds, or leaves the same whatever it finds.
fn input_after(cx: &Context<'_>, steps: &[Step], input: Option<VariableId>) -> Option<VariableId> {
    steps.iter().fold(input, |input, step| match step {
        Step::Read(Origin::Stdin(_) | Origin::Argument(Argument::Input), variable, _) => {
            Some(*variable)
        }
        Step::If(_, a, b) if Step::never_finish(a) => input_after(cx, b, input),
        Step::If(_, a, b) if Step::never_finish(b) => input_after(cx, a, input),
        Step::If(_, a, b) => {
            input_after(cx, a, input).filter(|&v| input_after(cx, b, input) == Some(v))
        }
        Step::Loop(_, body) | Step::Repeat(_, body) => input_after(cx, body, input),
        _ => input.filter(|variable| {
            let Step::Call(call) = step else { return !step.targets().contains(variable) };
            let effect = cx.source.effects.of_call(call.function);
            !(effect.takes_input
                || effect.may_write(Place::Variable(*variable))
                || call.results.contains(variable))
        }),
    })
}
