//! From a region to Cranelift's representation. The notepad, the variables and a small cube become
//! SSA values, so they stay in the processor's registers until the region is left.

mod actions;
mod arithmetic;
mod cube;
mod emitter;
mod guards;
mod jumps;
mod locations;

use cranelift_codegen::ir::types::I32;
use cranelift_codegen::ir::{self, AbiParam, InstBuilder};
use cranelift_codegen::isa::TargetFrontendConfig;
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use emitter::{Emitter, Field};
use guards::Guards;
use locations::Registers;
use oddball_cubically::backend::{Context, Cost, NOTEPAD, Op, Perform, Predict, Region};

/// What [`lower`] makes. It gives the index at which it has left the region.
pub(crate) type Function = unsafe extern "C" fn(&mut Context, &mut &mut Perform<'_>) -> u32;

pub(crate) fn lower(
    region: &Region,
    predict: &Predict<'_>,
    function: &mut ir::Function,
    target: TargetFrontendConfig,
) {
    function.signature.params = vec![AbiParam::new(target.pointer_type()); 2];
    function.signature.returns = vec![AbiParam::new(I32)];
    let mut scratch = FunctionBuilderContext::new();
    let mut code = Emitter::new(FunctionBuilder::new(function, &mut scratch), region.nodes.len());
    let buffers = actions::Buffers::of(region);
    for (index, node) in (0..).zip(&region.nodes) {
        code.start_node(index);
        let mut registers = Registers::at_node(&region.cube, index);
        let before = jumps::sources_before(&mut code, &node.jump);
        let mut guards = Guards::default();
        for (place, op) in (0..).zip(&node.ops) {
            match *op {
                Op::Calculate { operator, operand, site } => {
                    let call =
                        arithmetic::Call { operator, operand, site, guard: guards.undoing() };
                    call.emit(&mut code, &registers);
                }
                Op::Load(register) => {
                    let value = registers.get(&mut code, register);
                    code.set(Field::register(NOTEPAD), value);
                }
                Op::Store(variable) => {
                    let notepad = code.get(Field::register(NOTEPAD));
                    code.set(Field::register(variable), notepad);
                }
                Op::Swap(variable) => {
                    let fields = [NOTEPAD, variable].map(Field::register);
                    let [notepad, value] = fields.map(|field| code.get(field));
                    code.set(fields[0], value);
                    code.set(fields[1], notepad);
                }
                Op::Fetch { number, default, site } => {
                    registers.fetch(&mut code, number, default, site)
                }
                Op::Guard { test, site } => {
                    let skips = registers.test(&mut code, test);
                    guards.begin(&mut code, skips, predict(site));
                }
                Op::EndGuard { steps } => guards.end(&mut code, steps),
                Op::Permute(ref permutation) => registers.cube.permute(&mut code, permutation),
                Op::Act { action, .. } => {
                    // It may fail, and then the region is left.
                    guards.charge(&mut code, Cost::default());
                    let call = actions::Call { action, node: index, place, buffers };
                    call.emit(&mut code, &registers);
                }
            }
        }
        guards.charge(&mut code, node.cost);
        jumps::emit(&mut code, &registers, (index, node), &before);
    }
    let exit = code.end();
    code.ins().return_(&[exit]);
    code.finish(target);
}
