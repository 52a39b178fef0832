//! Warnings on single commands and their arguments.

use super::findings::Findings;
use super::findings::Remark::{self, Differs, Mistake};
use super::reach::{self, Effects};
use crate::cube::Size;
use crate::differences::{Cause, MAX_C_ARGUMENTS, arithmetic, passed, turns, written};
use crate::engine::code::Code;
use crate::language::{self, Argument, Command, DEFAULT, Kind, Letter, Operand};
use crate::location::Location;

pub(super) fn check(findings: &mut Findings<'_>, size: Size, start: Effects) {
    let code = Code::new(findings.program);
    passed::in_tokens(findings.program.tokens(), |cause, address| {
        findings.add(address, Differs(cause));
    });
    let mut has_jumbled = false;
    for (command, before) in reach::with_effects(findings.program, size, start) {
        let context = Context { code: &code, size, before };
        let mut add = |remark| {
            // From the first jumbled face on, the two cubes differ whatever turns.
            let jumbles = remark == Differs(Cause::INNER_STICKERS);
            if !(jumbles && std::mem::replace(&mut has_jumbled, true)) {
                findings.add(command.address, remark);
            }
        };
        in_arguments(&command).map(Differs).for_each(&mut add);
        context.of_kind(&command).into_iter().for_each(&mut add);
        command.each_operation(|call| {
            let remark = context.of_call(command.kind, call.layer.known(), call.argument().known());
            remark.into_iter().for_each(&mut add);
        });
    }
}

fn in_arguments(command: &Command<'_>) -> impl Iterator<Item = Cause> {
    let has_too_many = command.arguments().len() > MAX_C_ARGUMENTS;
    let reads_nine = command
        .arguments()
        .any(|argument| matches!(argument, Argument::Value(9) | Argument::LayerValue(9)));
    let causes = [
        written::in_command(command),
        has_too_many.then_some(Cause::MANY_ARGUMENTS),
        reads_nine.then_some(Cause::STRAY_LOCATION),
    ];
    causes.into_iter().flatten()
}

fn is_stray(argument: i32) -> bool {
    argument != DEFAULT && Location::new(argument).is_none()
}

struct Context<'a> {
    code: &'a Code,
    size: Size,
    before: Effects,
}

impl Context<'_> {
    fn of_kind(&self, command: &Command<'_>) -> Option<Remark> {
        match command.kind {
            Kind::SkipIfZero | Kind::SkipUnlessZero => match self.code.command(command.end()) {
                None => Some(Differs(Cause::SKIP_PAST_END)),
                Some(skipped) => written::in_skip(command, &skipped).map(Differs),
            },
            Kind::Solve => self.of_solve().map(Differs),
            Kind::Dotted(..) if self.before.watches => {
                written::in_solving_turn(command).map(Differs)
            }
            Kind::Turn(_) if self.before.watches => {
                let has_only_marks = command.arguments().len() > 0
                    && command.arguments().all(Argument::is_layer_mark);
                has_only_marks.then_some(Differs(Cause::SOLVED_BY_LAYER))
            }
            Kind::Return if command.arguments().len() > 0 => {
                Some(Mistake("the arguments after this newline belong to it, and do nothing"))
            }
            Kind::Call => match command.function_number() {
                None => Some(Mistake("`f` calls nothing unless its arguments are digits")),
                Some(number) if (1..=self.before.functions).contains(&number) => None,
                Some(_) => Some(Mistake("no function has this number when the call is reached")),
            },
            _ => None,
        }
    }

    fn of_solve(&self) -> Option<Cause> {
        let Effects { mixed, watches, echoes, unsolves, repeats, .. } = self.before;
        let causes = [
            (self.size != Size::THREE, Cause::NO_SOLVER),
            (mixed.contains(&true), Cause::MOVED_CENTRES),
            (watches && !unsolves, Cause::SOLVED_AGAIN),
            (echoes || repeats, Cause::OTHER_SOLUTION),
        ];
        causes.into_iter().find_map(|(applies, cause)| applies.then_some(cause))
    }

    /// `None` stands for a layer or an argument that depends on the run.
    fn of_call(&self, kind: Kind, layer: Option<i32>, argument: Option<i32>) -> Option<Remark> {
        let cause = match kind {
            Kind::Turn(letter) if letter.is_slice() => return self.of_turn(letter, 0, argument),
            Kind::Turn(letter) => return self.of_turn(letter, layer?, argument),
            Kind::Dotted(letter, quarters) => {
                return self.of_turn(letter, 0, Some(quarters.into()));
            }
            Kind::Store | Kind::Load | Kind::Swap => {
                let remark = Mistake("this does nothing without a variable, `ⓐ` to `ⓩ`");
                return language::variable(argument?).is_none().then_some(remark);
            }
            _ if kind.takes_locations() && is_stray(argument?) => Cause::STRAY_LOCATION,
            Kind::Arithmetic(operator) => arithmetic::as_written(operator, argument?)?,
            _ => return None,
        };
        Some(Differs(cause))
    }

    fn of_turn(&self, letter: Letter, layer: i32, times: Option<i32>) -> Option<Remark> {
        let times = times.unwrap_or(1);
        let turn = letter.turn(self.size, layer, times);
        if turns::spins_wrongly(self.size, letter, layer, times) {
            return Some(Differs(Cause::FAR_LAYER));
        }
        if turn.layer >= self.size.get() {
            return Some(Mistake("this layer is outside the cube, so nothing turns"));
        }
        let spun = turns::spun_face(self.size, turn)?;
        let may_jumble = self.size > Size::THREE && times != 0 && self.before.mixed[spun as usize];
        may_jumble.then_some(Differs(Cause::INNER_STICKERS))
    }
}
