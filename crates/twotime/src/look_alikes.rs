//! What word processors, web pages and keyboards put in place of the six instructions.

use oddball_text::SyntaxError;

/// For each instruction, or pair that autocorrection joins, the characters that pass for it.
const CHARACTERS: [(&str, &str); 9] = [
    ("+", "＋﹢➕⁺₊˖ᐩ✚✛∔᛭﬩"),
    ("-", "−–—‐‑‒―⁃﹣﹘－⁻₋˗➖─━ーｰ⸺⸻⎯\u{AD}"),
    ("<", "‹＜﹤\u{2329}〈⟨❮❬❰˂ᐸ≺⧼«《≪"),
    (">", "›＞﹥\u{232A}〉⟩❯❭❱˃ᐳ≻⧽»》≫"),
    ("[", "［⁅【〔〖⟦〚❲﹇﹝⦋⦗⎡"),
    ("]", "］⁆】〕〗⟧〛❳﹈﹞⦌⦘⎤"),
    ("->", "→⟶➔➝➞"),
    ("<-", "←⟵"),
    ("<->", "↔⟷"),
];

/// What is left of an instruction that was copied from a page's source.
const ENTITIES: [(&str, &str); 9] = [
    ("<", "&lt;"),
    (">", "&gt;"),
    ("-", "&minus;"),
    ("<", "&#60;"),
    (">", "&#62;"),
    ("+", "&#43;"),
    ("-", "&#45;"),
    ("[", "&#91;"),
    ("]", "&#93;"),
];

/// Fails at the first look-alike in `code`. To pass over it would run another program than its
/// reader sees, and a dash may as well be prose as an instruction.
pub(crate) fn refuse(code: &str) -> Result<(), SyntaxError> {
    let look_alike = |(offset, character): (usize, char)| match character {
        '&' => {
            let is_here = |(_, entity): &&(&str, &str)| code[offset..].starts_with(entity);
            let (meant, entity) = ENTITIES.iter().find(is_here)?;
            Some((*meant, offset..offset + entity.len()))
        }
        _ => Some((meaning(character)?, offset..offset + character.len_utf8())),
    };
    let Some((meant, span)) = code.char_indices().find_map(look_alike) else { return Ok(()) };
    let text = &code[span.clone()];
    let number = text.parse::<char>().map(|it| format!(" (U+{:04X})", u32::from(it)));
    let message = format!("`{text}`{} only looks like `{meant}`", number.unwrap_or_default());
    Err(SyntaxError::new(message, span)
        .with_help(format!("write `{meant}`, or if this is a comment, put `#` before it")))
}

/// Whether it is `-` or passes for it.
pub(crate) fn is_minus(character: char) -> bool {
    character == '-' || meaning(character) == Some("-")
}

fn meaning(character: char) -> Option<&'static str> {
    if character.is_ascii() {
        return None;
    }
    CHARACTERS.iter().find(|(_, all)| all.contains(character)).map(|&(meant, _)| meant)
}
