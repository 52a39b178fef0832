//! Actions. Single bytes go through the context's buffers, and the rest is a call to the VM.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I32;
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Value};
use oddball_cubically::backend::{Action, Context, INPUT, NOTEPAD, Op, Perform, Region};

use super::emitter::{Emitter, Field};
use super::locations::Registers;

/// Which buffers a region uses. Their counts are then cached.
#[derive(Clone, Copy)]
pub(super) struct Buffers {
    input: bool,
    output: bool,
}

impl Buffers {
    pub(super) fn of(region: &Region) -> Buffers {
        let has = |test: fn(&Action) -> bool| {
            let mut ops = region.nodes.iter().flat_map(|node| &node.ops);
            ops.any(|op| matches!(op, Op::Act { action, .. } if test(action)))
        };
        Buffers {
            input: has(|action| matches!(action, Action::ReadBytes(1))),
            output: has(|action| matches!(action, Action::PrintByte(_))),
        }
    }
}

pub(super) struct Call {
    pub(super) action: Action,
    /// Where it is in the region.
    pub(super) node: u32,
    pub(super) place: u32,
    pub(super) buffers: Buffers,
}

impl Call {
    pub(super) fn emit(&self, code: &mut Emitter<'_>, registers: &Registers<'_>) {
        let (call_vm, flags) =
            (|code: &mut Emitter<'_>| self.call_vm(code, registers), MemFlagsData::trusted());
        match self.action {
            Action::ReadBytes(1) => {
                let (taken, length) =
                    (code.get(Field::INPUT_TAKEN), code.load(Field::INPUT_LENGTH));
                let is_empty = code.ins().icmp(IntCC::Equal, taken, length);
                code.if_rare(is_empty, call_vm, |code| {
                    let address = advance(code, Field::INPUT_TAKEN);
                    let byte = code.ins().uload8(I32, flags, address, Context::INPUT as i32);
                    code.set(Field::register(INPUT), byte);
                });
            }
            Action::PrintByte(register) => {
                let length = code.get(Field::OUTPUT_LENGTH);
                let is_full = code.compare(IntCC::Equal, length, Context::BUFFER as i32);
                code.if_rare(is_full, call_vm, |code| {
                    let byte = registers.get(code, register);
                    let address = advance(code, Field::OUTPUT_LENGTH);
                    code.ins().istore8(flags, byte, address, Context::OUTPUT as i32);
                });
            }
            _ => call_vm(code),
        }
    }

    fn call_vm(&self, code: &mut Emitter<'_>, registers: &Registers<'_>) {
        let mut changed = Vec::new();
        changed.extend(self.buffers.input.then_some(Field::INPUT_TAKEN));
        changed.extend(self.buffers.output.then_some(Field::OUTPUT_LENGTH));
        match self.action {
            Action::PrintNumber(register) | Action::PrintByte(register) => {
                registers.publish(code, register)
            }
            Action::ReadIntegers(_) | Action::ReadBytes(_) => changed.push(Field::register(INPUT)),
            Action::Power(register) => {
                registers.publish(code, register);
                changed.push(Field::register(NOTEPAD));
            }
            Action::Turn(_) => changed.extend(registers.cube.fields()),
            Action::TurnBy(_, register) => {
                registers.publish(code, register);
                changed.extend(registers.cube.fields());
            }
            Action::Watch(_) | Action::WatchTurn { .. } => registers.publish_locations(code),
        }
        changed.iter().for_each(|&field| code.spill(field));
        let [node, place] = [self.node, self.place].map(|number| code.int(number as i32));
        let arguments = [code.context, code.perform, node, place];
        let has_failed = code.call(fails as *const (), &arguments, I32);
        changed.iter().for_each(|&field| code.reload(field));
        let exit = code.exit(self.node);
        code.jump_if(has_failed, exit);
    }
}

extern "C" fn fails(
    context: &mut Context,
    perform: &mut &mut Perform<'_>,
    node: u32,
    place: u32,
) -> u32 {
    u32::from(!perform(context, node, place))
}

/// Counts one more byte of a buffer, and gives the context's address plus its index. The mask keeps
/// that inside the buffer whatever the count.
fn advance(code: &mut Emitter<'_>, count: Field) -> Value {
    const { assert!(Context::BUFFER.is_power_of_two()) };
    let (index, mask) = (code.get(count), code.int(Context::BUFFER as i32 - 1));
    let next = code.plus(index, 1);
    code.set(count, next);
    let index = code.ins().band(index, mask);
    code.address(index)
}
