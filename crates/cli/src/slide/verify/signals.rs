//! The signals that ask the judge to stop.
//!
//! They do not reach the programs, which have process groups of their own, so the judge has to
//! outlive a signal for long enough to stop those and remove their folders.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use signal_hook::consts::TERM_SIGNALS;

/// The latest signal, or 0.
pub(super) struct Signals(Arc<AtomicUsize>);

impl Signals {
    pub(super) fn catch() -> Signals {
        let latest = Arc::new(AtomicUsize::new(0));
        for signal in TERM_SIGNALS.iter().copied().chain(hang_up()) {
            // Without a handler the signal ends the judge, as it would have anyway.
            let _ = signal_hook::flag::register_usize(signal, Arc::clone(&latest), signal as usize);
        }
        Signals(latest)
    }

    pub(super) fn received(&self) -> Option<u8> {
        u8::try_from(self.0.load(Ordering::Relaxed)).ok().filter(|&signal| signal != 0)
    }
}

/// SIGHUP, unless `nohup` has asked that it be ignored. Only Linux tells that without `unsafe`.
#[cfg(unix)]
fn hang_up() -> Option<c_int> {
    use signal_hook::consts::SIGHUP;

    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()).unwrap_or(0);
    (ignored >> (SIGHUP - 1) & 1 == 0).then_some(SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<c_int> {
    None
}
