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

/// A piece of text that is a comment, but was probably meant as code.
pub(crate) struct LookAlike<'a> {
    pub(crate) offset: usize,
    pub(crate) text: &'a str,
    /// The instructions that it passes for.
    pub(crate) meant: &'static str,
}

impl LookAlike<'_> {
    pub(crate) fn warning(&self) -> SyntaxError {
        let LookAlike { offset, text, meant } = *self;
        let number = text.parse::<char>().map(|it| format!(" (U+{:04X})", u32::from(it)));
        let number = number.unwrap_or_default();
        let plural = if meant.len() > 1 { "s" } else { "" };
        let message =
            format!("`{text}`{number} is a comment, not the instruction{plural} `{meant}`");
        SyntaxError::new(message, offset..offset + text.len())
    }
}

/// Every look-alike in `text`, in order.
pub(crate) fn find(text: &str) -> impl Iterator<Item = LookAlike<'_>> {
    text.char_indices().filter_map(|(offset, character)| {
        let rest = &text[offset..];
        let (meant, length) = if character == '&' {
            let (meant, entity) = ENTITIES.iter().find(|(_, entity)| rest.starts_with(entity))?;
            (*meant, entity.len())
        } else {
            (meaning(character)?, character.len_utf8())
        };
        Some(LookAlike { offset, text: &rest[..length], meant })
    })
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
