//! Reads commands into a block.

use fearless_simd::Level;

use super::calls::{Calls, TurnMode, can_decode, tested};
use super::ir::{Block, End, Test};
use crate::cube::Size;
use crate::differences::{Met, foresight};
use crate::engine::state::{Frame, State};
use crate::engine::work;
use crate::language::{Command, Kind};

/// A block ends once it has this much work, which bounds how far a run overshoots its budget.
const MAX_WORK: u64 = 2048;

/// All that a block depends on.
#[derive(Clone, Copy)]
pub(crate) struct Decoder<'a> {
    /// Only its code, its functions and the size of its cube matter.
    pub(crate) state: &'a State,
    pub(crate) met: Option<&'a Met>,
    pub(crate) mode: TurnMode,
    pub(crate) level: Level,
    /// Whether a loop is open at the block.
    pub(crate) in_loop: bool,
}

impl<'a> Decoder<'a> {
    pub(crate) fn new(
        state: &'a State,
        met: Option<&'a Met>,
        mode: TurnMode,
        level: Level,
    ) -> Self {
        Decoder { state, met, mode, level, in_loop: !state.loops.is_empty() }
    }

    pub(crate) fn size(&self) -> Size {
        self.state.memory.cube.size()
    }

    /// Adds commands up to and including the first that may jump, which becomes the block's end.
    pub(super) fn extend(&self, block: &mut Block) {
        block.end = End::Continue;
        while block.work < MAX_WORK
            && let Some(command) = self.command(block.next)
        {
            self.append(block, &command);
            block.next = command.end();
            if command.kind.may_jump() {
                return block.end = self.end(&command);
            }
        }
    }

    /// Counts a command, and adds its operations. One that may jump has none.
    #[inline(always)]
    pub(super) fn append(&self, block: &mut Block, command: &Command<'_>) {
        let (ops, size, steps) = (&mut block.ops, self.size(), block.steps);
        if !command.kind.may_jump() {
            Calls { ops, met: self.met, size, site: command.address, steps }.decode(command);
        }
        block.steps += 1;
        block.work += work::of_command(command, size);
    }

    /// The commands from an address, for as long as they can be decoded and fit so many tokens.
    pub(super) fn commands(
        &self,
        address: u32,
        mut tokens: u32,
    ) -> impl Iterator<Item = Command<'a>> {
        let all = std::iter::successors(self.command(address), |last| self.command(last.end()));
        all.map_while(move |command| {
            tokens = tokens.checked_sub(command.end() - command.address)?;
            Some(command)
        })
    }

    /// The command at an address, unless it is the stepper's.
    #[inline(always)]
    fn command(&self, address: u32) -> Option<Command<'a>> {
        let command = self.state.code.command(address)?;
        let is_known = command.kind != Kind::Call || self.function(&command).is_some();
        let needs_a_step = |met| foresight::needs_a_step(met, &command, self.size(), self.in_loop);
        (is_known && can_decode(&command, self.mode) && !self.met.is_some_and(needs_a_step))
            .then_some(command)
    }

    /// Where the function that an `f` names starts. Once defined, a function never changes.
    fn function(&self, call: &Command<'_>) -> Option<u32> {
        Some(self.state.functions.get(call.function_number()?.checked_sub(1)? as usize)?.target)
    }

    fn end(&self, command: &Command<'_>) -> End {
        let (site, frame) = (command.address, Frame::new(command.address, command.end()));
        match command.kind {
            Kind::SkipIfZero | Kind::SkipUnlessZero => {
                let if_zero = command.kind == Kind::SkipIfZero;
                End::Skip { test: Test { locations: tested(command), if_zero }, site }
            }
            Kind::Stop => End::Stop(tested(command)),
            Kind::OpenLoop => End::OpenLoop(Frame { condition: tested(command), ..frame }),
            Kind::CloseLoop => End::CloseLoop { condition: tested(command), site },
            Kind::Call => {
                let function = self.function(command).expect("only known functions are called");
                End::Call { back: frame, function }
            }
            _ => End::Return,
        }
    }
}
