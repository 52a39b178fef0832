//! Starts other programs, waits for them, and leaves none of their processes behind.

use std::io;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

/// Starts a command so that [`kill_all`] can find whatever it starts in turn.
pub(crate) fn spawn(command: &mut Command) -> io::Result<Child> {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    command.spawn()
}

/// Waits until the child ends, or `must_stop` says so, given the time since `start`.
pub(crate) fn wait(
    child: &mut Child,
    start: Instant,
    must_stop: &dyn Fn(Duration) -> bool,
) -> io::Result<Option<ExitStatus>> {
    loop {
        let status = child.try_wait()?;
        if status.is_some() || must_stop(start.elapsed()) {
            return Ok(status);
        }
        // Most runs take milliseconds, so a fixed pause would be too long for them or too busy for others.
        let pause = start.elapsed() / 16;
        std::thread::sleep(pause.clamp(Duration::from_micros(200), Duration::from_millis(20)));
    }
}

/// Kills the child's process group, and the descendants that have left it, as `timeout` does.
#[cfg(unix)]
pub(crate) fn kill_all(child: &mut Child) {
    use rustix::process::{Pid, Signal, kill_process, kill_process_group};

    let leader = Pid::from_child(child);
    // Once the child has been waited for, its number may belong to a stranger.
    let mut family = if matches!(child.try_wait(), Ok(None)) { vec![leader] } else { Vec::new() };
    let mut next = 0;
    while let Some(parent) = family.get(next).map(|pid| pid.as_raw_nonzero()) {
        // Only Linux has this list. Elsewhere the group has to do.
        let children = std::fs::read_to_string(format!("/proc/{parent}/task/{parent}/children"));
        let children = children.unwrap_or_default();
        family.extend(children.split_whitespace().filter_map(|id| Pid::from_raw(id.parse().ok()?)));
        next += 1;
    }
    // These fail only for processes that have already ended.
    let _ = kill_process_group(leader, Signal::KILL);
    for pid in family {
        let _ = kill_process(pid, Signal::KILL);
    }
}

#[cfg(not(unix))]
pub(crate) fn kill_all(child: &mut Child) {
    if matches!(child.try_wait(), Ok(None)) {
        // Windows has no process groups, but this tool follows the tree of children.
        let _ =
            Command::new("taskkill").args(["/T", "/F", "/PID", &child.id().to_string()]).output();
    }
    let _ = child.kill();
}
