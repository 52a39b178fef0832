//! Cranelift's builder, with the fields of the context as variables and the nodes as blocks.

use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut};

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8X16, I32, I64};
use cranelift_codegen::ir::{AbiParam, Block, InstBuilder, MemFlagsData, Signature, Type, Value};
use cranelift_codegen::isa::TargetFrontendConfig;
use cranelift_frontend::{FunctionBuilder, Variable};
use oddball_cubically::backend::{Context, Register};

/// A part of the context.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Field {
    offset: i32,
    ty: Type,
}

impl Field {
    pub(super) const METER: Field = Field::new(Context::METER, I64);
    pub(super) const SPARE_STEPS: Field = Field::new(Context::SPARE_STEPS, I64);
    pub(super) const OVERFLOW: Field = Field::new(Context::OVERFLOW, I32);
    pub(super) const STRAY_READ: Field = Field::new(Context::STRAY_READ, I32);
    pub(super) const INPUT_LENGTH: Field = Field::new(Context::INPUT_LENGTH, I32);
    pub(super) const INPUT_TAKEN: Field = Field::new(Context::INPUT_TAKEN, I32);
    pub(super) const OUTPUT_LENGTH: Field = Field::new(Context::OUTPUT_LENGTH, I32);
    /// The halves of the corners' vector, and of the edges'. Cranelift has no wider vectors.
    pub(super) const CUBE: [[Field; 2]; 2] =
        [[Field::stickers(0), Field::stickers(16)], [Field::stickers(32), Field::stickers(48)]];

    const fn new(offset: usize, ty: Type) -> Field {
        Field { offset: offset as i32, ty }
    }

    const fn stickers(start: usize) -> Field {
        Field::new(Context::CUBE + start, I8X16)
    }

    pub(super) const fn register(register: Register) -> Field {
        Field::new(Context::REGISTERS + size_of::<i32>() * register as usize, I32)
    }
}

/// A field that is loaded when the region is entered, and stored when it is left if it is changed.
struct Cached {
    field: Field,
    variable: Variable,
    is_changed: bool,
}

pub(super) struct Emitter<'a> {
    builder: FunctionBuilder<'a>,
    /// The function's two arguments.
    pub(super) context: Value,
    pub(super) perform: Value,
    cached: BTreeMap<i32, Cached>,
    /// While code runs that may have to be undone: each field that it has set, with its old value.
    old_values: Option<BTreeMap<i32, (Field, Value)>>,
    nodes: Vec<Block>,
    /// These two are filled last, when it is known which fields are cached.
    prologue: Block,
    epilogue: Block,
    /// The block that leaves the region with each index.
    exits: BTreeMap<u32, Block>,
}

impl<'a> Emitter<'a> {
    pub(super) fn new(mut builder: FunctionBuilder<'a>, nodes: usize) -> Emitter<'a> {
        let [start, prologue, epilogue] = [(); 3].map(|()| builder.create_block());
        builder.append_block_params_for_function_params(start);
        builder.switch_to_block(start);
        builder.ins().jump(prologue, &[]);
        Emitter {
            context: builder.block_params(start)[0],
            perform: builder.block_params(start)[1],
            cached: BTreeMap::new(),
            old_values: None,
            nodes: (0..nodes).map(|_| builder.create_block()).collect(),
            prologue,
            epilogue,
            exits: BTreeMap::new(),
            builder,
        }
    }

    pub(super) fn start_node(&mut self, index: u32) {
        self.builder.switch_to_block(self.nodes[index as usize]);
    }

    /// The block of the node with this index, or else the exit.
    pub(super) fn target(&mut self, index: u32) -> Block {
        self.nodes.get(index as usize).copied().unwrap_or_else(|| self.exit(index))
    }

    /// A block that leaves the region with this index.
    pub(super) fn exit(&mut self, index: u32) -> Block {
        *self.exits.entry(index).or_insert_with(|| self.builder.create_block())
    }

    /// Goes to `block` if the condition holds, and otherwise on.
    pub(super) fn jump_if(&mut self, condition: Value, block: Block) {
        let next = self.create_block();
        self.ins().brif(condition, block, &[], next, &[]);
        self.switch_to_block(next);
        self.seal_block(next);
    }

    /// Emits both ways of an `if` whose condition seldom holds. They meet again after it.
    pub(super) fn if_rare(
        &mut self,
        condition: Value,
        rare: impl FnOnce(&mut Self),
        usual: impl FnOnce(&mut Self),
    ) {
        let [cold, after] = [(); 2].map(|()| self.create_block());
        self.set_cold_block(cold);
        self.jump_if(condition, cold);
        usual(self);
        self.ins().jump(after, &[]);
        self.switch_to_block(cold);
        self.seal_block(cold);
        rare(self);
        self.join(after);
    }

    /// Emits code for when a condition fails that nearly always holds.
    pub(super) fn unless_rare(&mut self, condition: Value, rare: impl FnOnce(&mut Self)) {
        let [cold, after] = [(); 2].map(|()| self.create_block());
        self.set_cold_block(cold);
        self.ins().brif(condition, after, &[], cold, &[]);
        self.switch_to_block(cold);
        self.seal_block(cold);
        rare(self);
        self.join(after);
    }

    /// Goes on in a block to which all other ways have been emitted.
    pub(super) fn join(&mut self, block: Block) {
        self.ins().jump(block, &[]);
        self.switch_to_block(block);
        self.seal_block(block);
    }

    pub(super) fn int(&mut self, number: i32) -> Value {
        self.ins().iconst(I32, i64::from(number as u32))
    }

    pub(super) fn compare(&mut self, condition: IntCC, value: Value, number: i32) -> Value {
        let number = self.int(number);
        self.ins().icmp(condition, value, number)
    }

    pub(super) fn is_zero(&mut self, value: Value) -> Value {
        let ty = self.func.dfg.value_type(value);
        let zero = self.ins().iconst(ty, 0);
        self.ins().icmp(IntCC::Equal, value, zero)
    }

    pub(super) fn plus(&mut self, value: Value, number: i32) -> Value {
        let number = self.int(number);
        self.ins().iadd(value, number)
    }

    fn cached(&mut self, field: Field) -> &mut Cached {
        self.cached.entry(field.offset).or_insert_with(|| Cached {
            field,
            variable: self.builder.declare_var(field.ty),
            is_changed: false,
        })
    }

    pub(super) fn get(&mut self, field: Field) -> Value {
        let variable = self.cached(field).variable;
        self.use_var(variable)
    }

    pub(super) fn set(&mut self, field: Field, value: Value) {
        if let Some(mut old_values) = self.old_values.take() {
            old_values.entry(field.offset).or_insert_with(|| (field, self.get(field)));
            self.old_values = Some(old_values);
        }
        let cached = self.cached(field);
        cached.is_changed = true;
        let variable = cached.variable;
        self.def_var(variable, value);
    }

    pub(super) fn start_speculating(&mut self) {
        self.old_values = Some(BTreeMap::new());
    }

    /// Ends the speculation, and gives each field that it has set, with its old value.
    pub(super) fn stop_speculating(&mut self) -> Vec<(Field, Value)> {
        self.old_values.take().unwrap_or_default().into_values().collect()
    }

    /// Reads the context itself, whatever is cached.
    pub(super) fn load(&mut self, field: Field) -> Value {
        self.builder.ins().load(field.ty, MemFlagsData::trusted(), self.context, field.offset)
    }

    pub(super) fn store(&mut self, field: Field, value: Value) {
        self.builder.ins().store(MemFlagsData::trusted(), value, self.context, field.offset);
    }

    /// Lets the VM see a cached field.
    pub(super) fn spill(&mut self, field: Field) {
        let value = self.get(field);
        self.store(field, value);
    }

    /// Takes what the VM has left in a field.
    pub(super) fn reload(&mut self, field: Field) {
        let value = self.load(field);
        self.set(field, value);
    }

    /// The context's address, plus a number of bytes that the caller has bounded.
    pub(super) fn address(&mut self, bytes: Value) -> Value {
        let bytes = self.ins().uextend(I64, bytes);
        self.builder.ins().iadd(self.context, bytes)
    }

    /// Puts a site in a field, unless that has one.
    pub(super) fn note(&mut self, field: Field, site: u32) {
        let (first, site) = (self.load(field), self.int(site as i32));
        let is_first = self.compare(IntCC::Equal, first, Context::NO_SITE as i32);
        let first = self.ins().select(is_first, site, first);
        self.store(field, first);
    }

    /// Calls an `extern "C"` function that takes such arguments, and gives such a result.
    pub(super) fn call(&mut self, function: *const (), arguments: &[Value], result: Type) -> Value {
        let mut signature = Signature::new(self.func.signature.call_conv);
        let types = arguments.iter().map(|&argument| self.func.dfg.value_type(argument));
        signature.params.extend(types.map(AbiParam::new));
        signature.returns.push(AbiParam::new(result));
        let signature = self.import_signature(signature);
        let function = self.ins().iconst(I64, function.expose_provenance() as i64);
        let call = self.ins().call_indirect(signature, function, arguments);
        self.inst_results(call)[0]
    }

    /// Emits the ways in and out, and gives the index with which the region is left.
    pub(super) fn end(&mut self) -> Value {
        let (prologue, epilogue) = (self.prologue, self.epilogue);
        let cached = Vec::from_iter(self.cached.values().map(|it| (it.field, it.is_changed)));
        self.switch_to_block(prologue);
        cached.iter().for_each(|&(field, _)| self.reload(field));
        let first = self.target(0);
        self.ins().jump(first, &[]);
        for (index, block) in std::mem::take(&mut self.exits) {
            self.set_cold_block(block);
            self.switch_to_block(block);
            let index = self.int(index as i32);
            self.ins().jump(epilogue, &[index.into()]);
        }
        self.set_cold_block(epilogue);
        let index = self.append_block_param(epilogue, I32);
        self.switch_to_block(epilogue);
        cached.iter().filter(|(_, is_changed)| *is_changed).for_each(|it| self.spill(it.0));
        index
    }

    pub(super) fn finish(mut self, target: TargetFrontendConfig) {
        self.builder.seal_all_blocks();
        self.builder.finalize(target);
    }
}

impl<'a> Deref for Emitter<'a> {
    type Target = FunctionBuilder<'a>;

    fn deref(&self) -> &FunctionBuilder<'a> {
        &self.builder
    }
}

impl DerefMut for Emitter<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.builder
    }
}
