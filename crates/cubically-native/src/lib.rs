//! Machine code for the hot loops of Cubically programs, by way of Cranelift.
//!
//! Call [`install`] once, and every [`Vm`](oddball_cubically::Vm) in the process uses it. Nothing
//! changes but the speed.
//!
//! ```
//! use oddball_cubically::{Io, Options, Program, Vm};
//!
//! oddball_cubically_native::install();
//! let mut vm = Vm::new(&Program::parse("R$:(→ⓐ⊕7_7↔ⓑ+8↔ⓑ←ⓐ-8)6←ⓑ%")?, Options::default());
//! let mut output = Vec::new();
//! let _ = vm.run(&mut Io::new(&mut &b"1000000"[..], &mut output), u64::MAX)?;
//! assert_eq!(output, b"1000000");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod executable;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod lower;

use oddball_cubically::backend::{Code, Jit, Predict, Region};

/// Has hot loops compiled from now on. It costs nothing until there is one.
pub fn install() {
    Jit::new(compile).install();
}

/// Gives nothing on other processors than x86-64 with SSE4.1 and AArch64, or if the system refuses
/// executable memory.
pub fn compile(region: &Region, predict: &Predict<'_>) -> Option<Box<dyn Code>> {
    cfg_select! {
        any(target_arch = "x86_64", target_arch = "aarch64") => {
            Some(Box::new(executable::Executable::new(region, predict)?))
        }
        _ => {
            let _ = (region, predict);
            None
        }
    }
}
