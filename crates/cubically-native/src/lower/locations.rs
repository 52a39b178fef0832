//! Reads and tests of the registers.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I32};
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Value};
use oddball_cubically::backend::{self, Context, CubeForm, FOUND, Locations, Register, Test};
use oddball_cubically::language::DEFAULT;

use super::cube::Cube;
use super::emitter::{Emitter, Field};

/// The registers at one point of the code.
pub(super) struct Registers<'a> {
    pub(super) cube: Cube<'a>,
}

impl<'a> Registers<'a> {
    pub(super) fn at_node(form: &'a CubeForm, node: u32) -> Registers<'a> {
        Registers { cube: Cube::at_node(form, node) }
    }

    /// What a register holds, if that is always the same here.
    pub(super) fn constant(&self, register: Register) -> Option<i32> {
        match register {
            Locations::ZERO => Some(0),
            Locations::ONE => Some(1),
            _ if backend::shows_cube(register) => self.cube.constant(register),
            _ => None,
        }
    }

    pub(super) fn get(&self, code: &mut Emitter<'_>, register: Register) -> Value {
        match self.constant(register) {
            Some(number) => code.int(number),
            None if backend::shows_cube(register) => self.cube.read(code, register),
            None => code.get(Field::register(register)),
        }
    }

    /// Brings a register up to date in the context.
    pub(super) fn publish(&self, code: &mut Emitter<'_>, register: Register) {
        if !(backend::shows_cube(register) && matches!(self.cube, Cube::Registers)) {
            let value = self.get(code, register);
            code.store(Field::register(register), value);
        }
    }

    pub(super) fn publish_locations(&self, code: &mut Emitter<'_>) {
        (0..Locations::ZERO).for_each(|location| self.publish(code, location));
    }

    /// A value that is not 0 if the test holds.
    pub(super) fn test(&self, code: &mut Emitter<'_>, test: Test) -> Value {
        let passes = if test.if_zero { IntCC::Equal } else { IntCC::NotEqual };
        let mut any = None;
        for location in test.locations.indices() {
            let value = self.get(code, location);
            let this = code.compare(passes, value, 0);
            any = Some(any.map_or(this, |any| code.ins().bor(any, this)));
        }
        any.unwrap_or_else(|| code.ins().iconst(I8, 0))
    }

    /// Whether a test always holds here.
    pub(super) fn is_sure(&self, test: Test) -> bool {
        let mut constants = test.locations.indices().filter_map(|it| self.constant(it));
        constants.any(|number| (number == 0) == test.if_zero)
    }

    /// See [`Op::Fetch`](backend::Op::Fetch).
    pub(super) fn fetch(&self, code: &mut Emitter<'_>, number: Register, default: u8, site: u32) {
        self.publish_locations(code);
        let number = self.get(code, number);
        let [default, outside, width] =
            [default.into(), Locations::ZERO.into(), I32.bytes() as i32].map(|it| code.int(it));
        let is_default = code.compare(IntCC::Equal, number, DEFAULT);
        let location = code.ins().select(is_default, default, number);
        let index = code.ins().umin(location, outside);
        let is_stray = code.ins().icmp(IntCC::Equal, index, outside);
        code.if_rare(is_stray, |code| code.note(Field::STRAY_READ, site), |_| {});
        let bytes = code.ins().imul(index, width);
        let (address, flags) = (code.address(bytes), MemFlagsData::trusted());
        let value = code.ins().load(I32, flags, address, Context::REGISTERS as i32);
        code.set(Field::register(FOUND), value);
    }
}
