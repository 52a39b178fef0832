//! Chooses the vector instructions that every machine's fast path uses.
//!
//! The best set that the processor has is used, unless the environment variable `ODDBALL_SIMD`
//! names another. That is how the tests reach every level, and how a user rules one out.
//!
//! This crate serves the other Oddball crates, and changes with `fearless_simd`: do not depend on it.

use std::sync::OnceLock;

use fearless_simd::Level;

const VARIABLE: &str = "ODDBALL_SIMD";

/// Every level that this processor can run, with its name, from `fallback` up to the best.
pub fn levels() -> Vec<(&'static str, Level)> {
    let best = Level::new();
    #[cfg(not(target_arch = "wasm32"))]
    let mut levels = vec![("fallback", Level::fallback())];
    #[cfg(target_arch = "wasm32")]
    let mut levels = Vec::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        levels.extend(best.as_sse2().map(|simd| ("sse2", Level::Sse2(simd))));
        levels.extend(best.as_sse4_2().map(|simd| ("sse4.2", Level::Sse4_2(simd))));
        levels.extend(best.as_avx2().map(|simd| ("avx2", Level::Avx2(simd))));
        levels.extend(best.as_avx512().map(|simd| ("avx512", Level::Avx512(simd))));
    }
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    if !best.is_fallback() {
        levels.push((if cfg!(target_arch = "aarch64") { "neon" } else { "simd128" }, best));
    }
    levels
}

/// The level that `ODDBALL_SIMD` asks for, or why it cannot be had.
pub fn requested() -> Result<Level, String> {
    choose(&std::env::var_os(VARIABLE).unwrap_or_default().to_string_lossy())
}

/// The level to dispatch on. A request that cannot be met gives the best one.
pub fn level() -> Level {
    static LEVEL: OnceLock<Level> = OnceLock::new();
    *LEVEL.get_or_init(|| requested().unwrap_or_else(|_| Level::new()))
}

fn choose(name: &str) -> Result<Level, String> {
    if name.is_empty() {
        return Ok(Level::new());
    }
    let levels = levels();
    levels.iter().find(|level| level.0 == name).map(|level| level.1).ok_or_else(|| {
        let names: Vec<_> = levels.iter().map(|level| level.0).collect();
        format!("{VARIABLE} is `{name}`, but this processor has: {}", names.join(", "))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(target_arch = "aarch64")]
    #[test]
    fn the_best_level_on_arm_is_neon() {
        assert_eq!(levels().last().map(|level| level.0), Some("neon"));
    }

    #[test]
    fn a_level_is_chosen_by_name() {
        assert!(matches!(choose("fallback"), Ok(Level::Fallback(_))));
        assert!(choose("mmx").unwrap_err().contains("this processor has: fallback"));
    }
}
