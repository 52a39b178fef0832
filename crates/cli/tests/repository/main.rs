//! Tests that read the repository's entries, docs and sources. The package leaves them out.

mod benchmark_texts;
mod computed;
mod gates;
mod imports;
mod packages;
mod python;
#[cfg(unix)]
mod recipes;
#[allow(dead_code, reason = "the tests of the command line use the rest")]
#[path = "../cli/support.rs"]
mod support;
mod tasks;
mod templates;
