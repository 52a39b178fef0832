//! Tests that read the repository's entries and docs. The package leaves them out.

mod benchmark_texts;
mod computed;
mod gates;
mod packages;
#[cfg(unix)]
mod recipes;
#[allow(dead_code, reason = "the tests of the command line use the rest")]
#[path = "../cli/support.rs"]
mod support;
mod tasks;
mod templates;
