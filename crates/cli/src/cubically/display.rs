//! What the debugger, the prompt and the trace show alike: stickers, the net, and bytes as text.

use oddball_cubically::{Cube, Face, Place};
use oddball_text::Positions;
use unicode_width::UnicodeWidthChar;

/// The background and the digit of each sticker, among the terminal's 256 colours. The first 16
/// are left out, since themes change them.
pub(super) const STICKER_COLOURS: [(u8, u8); 6] =
    [(231, 16), (208, 16), (41, 16), (160, 231), (26, 231), (220, 16)];

/// The net as a grid of faces.
pub(super) const NET: [[Option<Face>; 4]; 3] = [
    [None, Some(Face::Up), None, None],
    [Some(Face::Left), Some(Face::Front), Some(Face::Right), Some(Face::Back)],
    [None, Some(Face::Down), None, None],
];

/// The sticker at a row and a column of the whole net, if there is one.
pub(super) fn sticker(cube: &Cube, row: usize, column: usize) -> Option<u8> {
    let side = cube.size().get();
    let face = (*NET.get(row / side)?.get(column / side)?)?;
    Some(cube.sticker(face, row % side, column % side))
}

/// A piece of a program's input or output.
pub(super) enum Glyph {
    Newline,
    Plain(char),
    /// Stands for something that is invisible, is not UTF-8, or would act on the terminal.
    Escape(String),
}

pub(super) fn glyphs(bytes: &[u8]) -> impl Iterator<Item = Glyph> {
    let of_character = |character: char| match character {
        '\n' => Glyph::Newline,
        '\t' | '\r' => Glyph::Escape(character.escape_default().to_string()),
        _ if character.is_ascii_control() => Glyph::Escape(format!("\\x{:02X}", character as u8)),
        _ if character.width().unwrap_or(0) == 0 => {
            Glyph::Escape(character.escape_unicode().to_string())
        }
        _ => Glyph::Plain(character),
    };
    bytes.utf8_chunks().flat_map(move |chunk| {
        let invalid = chunk.invalid().iter().map(|byte| Glyph::Escape(format!("\\x{byte:02X}")));
        chunk.valid().chars().map(of_character).chain(invalid)
    })
}

/// Bytes as text that cannot act on the terminal.
pub(super) fn escaped(bytes: &[u8]) -> String {
    let mut text = String::new();
    glyphs(bytes).for_each(|glyph| match glyph {
        Glyph::Newline => text.push('\n'),
        Glyph::Plain(character) => text.push(character),
        Glyph::Escape(escape) => text += &escape,
    });
    text
}

/// A command as one short line. It may have millions of arguments.
pub(super) fn command(place: &Place) -> String {
    const LONGEST: usize = 24;
    let mut characters = place.text.chars();
    let mut text: String = characters.by_ref().take(LONGEST).collect();
    text.extend(characters.next().map(|_| '…'));
    text.replace('\n', "↵")
}

/// Where a command is, as `LINE:COLUMN`, with `+` if the `¶` or `▦` there brought it in.
pub(super) fn position(place: &Place, positions: &Positions<'_>) -> String {
    let at = positions.of(place.span.as_ref().map_or(0, |span| span.start));
    format!("{}:{}{}", at.line, at.column, if place.spliced { "+" } else { "" })
}
