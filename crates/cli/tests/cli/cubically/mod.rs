//! `oddball cubically`.

mod check;
mod codepage;
mod golf;
mod golf_cases;
mod golf_python;
mod pictures;
mod proofs;
mod reference;
mod repl;
mod run;
mod templates;
#[cfg(unix)]
mod terminal;
mod test;
mod test_python;

use crate::support::{Run, oddball};

fn cubically(arguments: &[&str], stdin: impl AsRef<[u8]>) -> Run {
    oddball(&[&["cubically"], arguments].concat(), stdin)
}

/// A text in each form that an editor may save it in, other than plain UTF-8.
fn saved_forms(text: &str) -> [Vec<u8>; 4] {
    let marked = format!("\u{FEFF}{text}");
    let utf16 = |unit: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(unit).collect();
    let crlf = text.replace('\n', "\r\n").into_bytes();
    [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), crlf, marked.into_bytes()]
}
