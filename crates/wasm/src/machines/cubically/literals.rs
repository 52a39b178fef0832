//! Where a template has literals, for the editor to colour.

use oddball_cubically::{LiteralKind, Template};
use oddball_wasm::problem::{self, Outcome};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum LiteralRole {
    Text,
    Number,
    Hole,
}

/// Its place is in UTF-16 units.
#[derive(Debug, Serialize, Tsify)]
pub struct Literal {
    from: usize,
    to: usize,
    role: LiteralRole,
}

#[wasm_bindgen(js_name = cubicallyLiterals)]
pub fn literals(code: &str) -> Outcome<Vec<Ts<Literal>>> {
    let code = &code[..code.floor_char_boundary(Template::MAX_BYTES)];
    let (mut bytes, mut units) = (0, 0);
    let mut units_before = |end: usize| {
        units += code[std::mem::replace(&mut bytes, end)..end].encode_utf16().count();
        units
    };
    problem::list(Template::spans(code).into_iter().map(|(span, kind)| Literal {
        from: units_before(span.start),
        to: units_before(span.end),
        role: match kind {
            LiteralKind::Number => LiteralRole::Number,
            LiteralKind::Hole => LiteralRole::Hole,
            _ => LiteralRole::Text,
        },
    }))
}
