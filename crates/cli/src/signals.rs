//! Signals as a request to stop, for jobs that have something to save or to clean up first.

use std::ffi::c_int;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use signal_hook::consts::{SIGINT, TERM_SIGNALS};
use signal_hook::flag;

use crate::failure::{Failure, Outcome};

/// Once a request has stood for about this long, another signal ends the process. It cannot do so at
/// once, because `timeout` sends its signal twice, and so does a terminal that hangs up.
const PATIENCE: Duration = Duration::from_millis(500);

/// The process's handlers.
#[derive(Default)]
pub(crate) struct Signals {
    /// The latest signal, or 0.
    latest: Arc<AtomicUsize>,
    is_overdue: Arc<AtomicBool>,
}

impl Signals {
    /// From now on Ctrl-C, SIGTERM, SIGQUIT and SIGHUP only ask the job to stop.
    pub(crate) fn catch() -> &'static Signals {
        Signals::catch_these(TERM_SIGNALS.iter().copied().chain(hang_up()))
    }

    /// The same for Ctrl-C alone, for a job that goes on afterwards.
    pub(crate) fn catch_ctrl_c() -> &'static Signals {
        Signals::catch_these([SIGINT])
    }

    fn catch_these(numbers: impl IntoIterator<Item = c_int>) -> &'static Signals {
        static CAUGHT: OnceLock<Signals> = OnceLock::new();
        CAUGHT.get_or_init(|| {
            // Without the thread or a handler, a signal ends the process later or sooner than it should.
            let _ = std::thread::Builder::new().spawn(|| CAUGHT.wait().keep_time());
            let signals = Signals::default();
            for number in numbers {
                let _ = flag::register_conditional_default(number, signals.is_overdue.clone());
                let _ = flag::register_usize(number, signals.latest.clone(), number as usize);
            }
            signals
        })
    }

    pub(crate) fn ask_to_stop(&self) -> bool {
        self.latest.load(Relaxed) != 0
    }

    /// Fails if a signal has come, with the exit code by which a shell reports that signal.
    pub(crate) fn check(&self) -> Outcome {
        match self.latest.load(Relaxed) {
            0 => Ok(()),
            number => Err(Failure::signalled(number as u8)),
        }
    }

    /// Marks the request as answered.
    pub(crate) fn forget(&self) {
        self.latest.store(0, Relaxed);
        self.is_overdue.store(false, Relaxed);
    }

    fn keep_time(&self) -> ! {
        loop {
            let was_asked = self.ask_to_stop();
            std::thread::sleep(PATIENCE);
            self.is_overdue.store(was_asked && self.ask_to_stop(), Relaxed);
        }
    }
}

/// SIGHUP, unless `nohup` has asked that it be ignored. Only Linux tells that without `unsafe`.
/// Elsewhere the sign is that `nohup` takes stderr off the terminal.
#[cfg(unix)]
fn hang_up() -> Option<c_int> {
    use std::io::IsTerminal;

    use signal_hook::consts::SIGHUP;

    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let is_ignored = match mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()) {
        Some(mask) => mask >> (SIGHUP - 1) & 1 == 1,
        None => !std::io::stderr().is_terminal(),
    };
    (!is_ignored).then_some(SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<c_int> {
    None
}
