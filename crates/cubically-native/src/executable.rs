//! Has Cranelift compile a region, and owns and calls the result. All of Oddball's `unsafe` is here.
#![expect(unsafe_code, reason = "machine code can only be called through a raw pointer")]

use std::sync::{Mutex, PoisonError};

use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, default_libcall_names};
use oddball_cubically::backend::{Code, Context, Perform, Predict, Region};

use crate::lower::{self, Function};

const FLAGS: [(&str, &str); 3] = [
    // This turns a division by a constant into a multiplication, and hoists sums out of loops.
    ("opt_level", "speed"),
    ("enable_verifier", if cfg!(debug_assertions) { "true" } else { "false" }),
    // Nothing unwinds through the code: a panic in a function that it calls aborts.
    ("unwind_info", "false"),
];

pub(crate) struct Executable {
    function: Function,
    _memory: Memory,
}

/// Frees a module's code, which Cranelift would leak. The lock only makes it `Sync`.
struct Memory(Mutex<Option<JITModule>>);

impl Executable {
    pub(crate) fn new(region: &Region, predict: &Predict<'_>) -> Option<Executable> {
        // Without it, Cranelift would call a library for shuffles.
        #[cfg(target_arch = "x86_64")]
        if !is_x86_feature_detected!("sse4.1") {
            return None;
        }
        let builder = JITBuilder::with_flags(&FLAGS, default_libcall_names()).ok()?;
        let mut module = JITModule::new(builder);
        let address = define(&mut module, region, predict);
        let memory = Memory(Mutex::new(Some(module)));
        // SAFETY: this is the finished, executable code of a function that `lower` has given the
        // signature and the calling convention of `Function`. It lives as long as `memory`.
        let function = unsafe { std::mem::transmute::<*const u8, Function>(address?) };
        Some(Executable { function, _memory: memory })
    }
}

fn define(module: &mut JITModule, region: &Region, predict: &Predict<'_>) -> Option<*const u8> {
    let mut context = module.make_context();
    lower::lower(region, predict, &mut context.func, module.target_config());
    let id = module.declare_anonymous_function(&context.func.signature).ok()?;
    let defined = module.define_function(id, &mut context);
    debug_assert!(defined.is_ok(), "{defined:?}\n{}", context.func);
    defined.ok()?;
    // This fails if the system refuses executable memory.
    module.finalize_definitions().ok()?;
    Some(module.get_finalized_function(id))
}

impl Code for Executable {
    fn run(&self, context: &mut Context, mut perform: &mut Perform<'_>) -> u32 {
        // SAFETY: whatever the region, `lower` reads and writes only the fields that `Context`
        // gives offsets for, in which any bits are valid, and it bounds every index. It emits no
        // division that can trap, and passes both references on only to its own callback.
        unsafe { (self.function)(context, &mut perform) }
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        if let Some(module) = self.0.get_mut().unwrap_or_else(PoisonError::into_inner).take() {
            // SAFETY: the only pointer to the code is in the `Executable` that is being dropped,
            // which a running call would have borrowed.
            unsafe { module.free_memory() }
        }
    }
}
