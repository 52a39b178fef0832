//! Cuts the tree of commands into blocks.

use oddball_cubically::language::token::{TEXT_LITERAL, of};
use oddball_cubically::language::{Effect, Operator, Parts};
use oddball_cubically_ir::commands::{Bracket, Command, Node, Operation, Span, Verbatim};
use oddball_cubically_ir::range::Range;

use super::ranges;
use super::{Block, Control, Draft, Item, brackets};
use crate::target::turn::LayerTurn;

/// The commands as they are written. The compiler may follow the turns of `layers`, and use the
/// `free` variables.
pub(in crate::codegen) fn draft(commands: &[Command], layers: u16, free: Parts) -> Draft {
    let mut blocks = blocks(commands);
    let operations = || blocks.iter().flat_map(|block| &block.items).map(|item| &item.operation);
    let turns = operations().any(|operation| operation.effect().writes.meets(Parts::CUBE));
    let is_watched = turns && operations().any(watches);
    // A hole has its own search, which sees what the code round it uses.
    let effects = operations().filter(|&it| *it != Operation::Hole).map(Operation::effect);
    let own = effects.fold(Parts::NONE, |all, it| all | it.reads | it.writes) & Parts::VARIABLES;
    for block in &mut blocks {
        block.items.retain(|item| turns || !watches(&item.operation));
        for Item { operation, .. } in &mut block.items {
            let opaque = opaque(operation, if is_watched { 0 } else { layers }, turns);
            if let Some(verbatim) = opaque {
                *operation = Operation::Verbatim(verbatim);
            }
            if let Operation::Verbatim(Verbatim { effect, .. }) = operation
                && is_watched
                && effect.writes.meets(Parts::CUBE)
            {
                effect.writes |= Parts::CONTROL;
            }
        }
    }
    brackets::settle(&mut blocks);
    Draft { blocks, spare: free - own, own, shared: Parts::NONE, phrase_blocks: 0, is_watched }
}

fn watches(operation: &Operation) -> bool {
    matches!(operation, Operation::Verbatim(verbatim) if verbatim.code[0] == const { of('s') })
}

/// The code to copy for an operation that the analyses cannot follow.
fn opaque(operation: &Operation, layers: u16, turns: bool) -> Option<Verbatim> {
    match *operation {
        Operation::Hole => {
            let Effect { reads, writes } = operation.effect();
            // What it finds on a cube that the program leaves alone is the compiler's choice.
            let reads = if turns { reads } else { reads - Parts::CUBE };
            Some(Verbatim { code: vec![TEXT_LITERAL], effect: Effect { reads, writes } })
        }
        Operation::Turn(letter, quarters) => {
            let turn = LayerTurn::of_letter(letter, quarters.into())?;
            let code = || turn.after(Default::default()).bytes().collect();
            (layers >> turn.layer & 1 == 0).then(|| Verbatim::new(code()))
        }
        _ => None,
    }
}

/// The blocks of some commands. The last runs on.
pub(super) fn blocks(commands: &[Command]) -> Vec<Block> {
    let mut cutter = Cutter { blocks: vec![Block::default()], assumed: Range::ALL };
    cutter.body(commands);
    cutter.blocks
}

struct Cutter {
    blocks: Vec<Block>,
    /// What the notepad has been promised to lie in.
    assumed: Range,
}

impl Cutter {
    fn body(&mut self, commands: &[Command]) {
        for Command { node, span } in commands {
            let (open, close) = match node {
                Node::Do(operation) => {
                    self.operation(operation, span);
                    continue;
                }
                Node::If(test, _) => (Control::Skip(test.clone()), Some(Control::EndSkip)),
                Node::Loop { open, close, .. } => {
                    (Control::OpenLoop(open.clone()), Some(Control::CloseLoop(close.clone())))
                }
                Node::Repeat(count, _) => (Control::OpenRepeat, Some(Control::CloseRepeat(*count))),
                Node::Function(_) => (Control::Define, Some(Control::Return)),
                Node::Call(number) => (Control::Call(*number), None),
                Node::Stop(test) => (Control::Stop(test.clone()), None),
                Node::Unpaired(Bracket::OpenLoop(test)) => (Control::OpenLoop(test.clone()), None),
                Node::Unpaired(Bracket::CloseLoop(test)) => {
                    (Control::CloseLoop(test.clone()), None)
                }
                Node::Unpaired(Bracket::Define) => (Control::Define, None),
                Node::Unpaired(Bracket::Return) => (Control::Return, None),
            };
            self.end(open, span);
            self.body(node.body());
            close.into_iter().for_each(|close| self.end(close, span));
        }
    }

    fn operation(&mut self, operation: &Operation, span: &Span) {
        let operation = match *operation {
            Operation::Assume(range) => {
                self.assumed = ranges::narrowed(self.assumed, range);
                return;
            }
            Operation::Literal(Operator::Subtract, number) => {
                Operation::Literal(Operator::Add, number.wrapping_neg())
            }
            _ => operation.clone(),
        };
        let notepad = if ranges::reads(&operation) { self.assumed } else { Range::ALL };
        if operation.effect().writes.meets(Parts::NOTEPAD) {
            self.assumed = Range::ALL;
        }
        self.last().items.push(Item { operation, notepad, span: span.clone() });
    }

    fn end(&mut self, end: Control, span: &Span) {
        // Any other block may be reached from elsewhere.
        if !matches!(end, Control::Skip(_) | Control::Stop(_)) {
            self.assumed = Range::ALL;
        }
        (self.last().end, self.last().span) = (end, span.clone());
        self.blocks.push(Block::default());
    }

    fn last(&mut self) -> &mut Block {
        self.blocks.last_mut().expect("there is always a block")
    }
}
