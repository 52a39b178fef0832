//! Brackets that have no partner, and functions that have no end.

use super::findings::Findings;
use super::findings::Remark::{Differs, Mistake};
use crate::differences::{Cause, MAX_C_FRAMES, splices};
use crate::language::{Command, Kind};

pub(super) fn check(findings: &mut Findings<'_>) {
    let (mut blocks, mut loops, mut function) = (Vec::new(), Vec::new(), None);
    let (mut functions, mut skips) = (0, false);
    let mut room = splices::room(findings.program.commands().count());
    for Command { address, kind, .. } in findings.program.commands() {
        let mut add = |remark| findings.add(address, remark);
        match kind {
            Kind::OpenBlock => blocks.push((address, skips)),
            Kind::CloseBlock if blocks.pop().is_none() => add(Mistake("this `}` has no `{`")),
            Kind::OpenLoop => {
                loops.push(address);
                if loops.len() == MAX_C_FRAMES + 1 {
                    add(Differs(Cause::MANY_FRAMES));
                }
            }
            Kind::CloseLoop if loops.len() == MAX_C_FRAMES => {
                loops.pop();
                add(Differs(Cause::FULL_LOOPS));
            }
            Kind::CloseLoop if loops.pop().is_none() => {
                add(Mistake("this `)` has no `(`, so it goes back to the start"));
                add(Differs(Cause::NO_OPEN_LOOP));
            }
            Kind::Define => {
                (function, functions) = (function.or(Some(address)), functions + 1);
                if functions == MAX_C_FRAMES + 1 {
                    add(Differs(Cause::MANY_FRAMES));
                }
            }
            Kind::Return => function = None,
            Kind::Evaluate | Kind::Solve if function.is_some() => {
                add(Differs(Cause::SPLICE_IN_CALL))
            }
            Kind::Solve => match room.checked_sub(splices::MAX_C_SOLUTION - 1) {
                Some(left) => room = left,
                None => add(Differs(Cause::NO_ROOM)),
            },
            Kind::Syntax => add(Mistake("this `[` has no `]`, and does nothing")),
            _ => {}
        }
        skips = matches!(kind, Kind::SkipIfZero | Kind::SkipUnlessZero);
    }
    for (address, is_skipped) in blocks {
        findings.add(address, Mistake("this `{` has no `}`"));
        if is_skipped {
            findings.add(address, Differs(Cause::SKIP_PAST_END));
        }
    }
    for address in loops {
        findings.add(address, Mistake("this `(` has no `)`"));
    }
    if let Some(address) = function {
        findings.add(address, Mistake("no newline ends this function, so nothing after it runs"));
    }
}
