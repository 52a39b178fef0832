//! Tests that run the built binaries, as one test binary because each costs a link.

mod cube_entry;
mod cubically;
mod explained_blocks;
mod help;
mod link;
#[cfg(unix)]
mod manual;
#[cfg(target_os = "linux")]
mod nothing_lost;
mod released;
mod slide;
mod support;
mod tio;
mod twotime;
