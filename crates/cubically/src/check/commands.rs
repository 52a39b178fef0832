//! Warnings on single commands and their arguments.

use super::findings::Findings;
use super::findings::Remark::{self, Differs, Mistake};
use super::reach::{self, Effects};
use crate::cube::Size;
use crate::differences::{Cause, MAX_C_ARGUMENTS, arithmetic, turns, written};
use crate::engine::code::Code;
use crate::language::{DEFAULT, Kind, Letter};
use crate::location::Location;
use crate::memory;
use crate::program::command::Command;

pub(super) fn check(findings: &mut Findings<'_>, size: Size, start: Effects) {
    let code = Code::new(findings.program);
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
        command.each_written_call(|call| {
            let remark = context.of_call(command.kind, call.layer.known(), call.argument.known());
            remark.into_iter().for_each(&mut add);
        });
    }
}

fn in_arguments(command: &Command<'_>) -> impl Iterator<Item = Cause> {
    let has_too_many = command.arguments().len() > MAX_C_ARGUMENTS;
    let reads_nine = command
        .arguments()
        .any(|argument| matches!(argument, Kind::Value(9) | Kind::LayerValue(9)));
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
            Kind::Solve if self.size != Size::THREE => {
                Some(Mistake("`▦` solves only the 3×3×3 cube, and faults on this one"))
            }
            Kind::Solve => {
                self.before.mixed.contains(&true).then_some(Differs(Cause::MOVED_CENTRES))
            }
            Kind::Turn(_) if self.before.watches => {
                let has_only_marks =
                    command.arguments().len() > 0 && command.arguments().all(Kind::is_layer_mark);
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
                return memory::variable(argument?).is_none().then_some(remark);
            }
            _ if kind.takes_locations() && is_stray(argument?) => Cause::STRAY_LOCATION,
            Kind::Arithmetic(operator) => arithmetic::as_written(operator, argument?)?,
            _ => return None,
        };
        Some(Differs(cause))
    }

    fn of_turn(&self, letter: Letter, layer: i32, times: Option<i32>) -> Option<Remark> {
        let (times, last) = (times.unwrap_or(1), self.size.get() - 1);
        let turn = letter.turn(self.size, layer, times);
        if turns::spins_wrongly(self.size, letter, layer, times) {
            return Some(Differs(Cause::FAR_LAYER));
        }
        let spun = match turn.layer {
            0 => turn.face,
            layer if layer == last => turn.face.opposite(),
            layer => {
                return (layer > last)
                    .then_some(Mistake("this layer is outside the cube, so nothing turns"));
            }
        };
        let may_jumble = self.size > Size::THREE && times != 0 && self.before.mixed[spun as usize];
        may_jumble.then_some(Differs(Cause::INNER_STICKERS))
    }
}
