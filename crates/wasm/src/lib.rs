//! What the playground's WebAssembly modules share. Each module is a binary of this package, so
//! that the page can load it when it is first needed.
//!
//! Work comes in as a link's state, and results go out as plain objects. `tsify` declares the types
//! of both in web/generated, against which the page is checked. What is thrown is a `Refusal`.

#![allow(missing_docs, reason = "the exports are for web/src/worker alone")]

pub mod cubically;
pub mod post;
pub mod problem;
pub mod twotime;
pub mod verdicts;
