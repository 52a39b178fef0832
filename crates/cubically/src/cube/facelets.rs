//! The cube as solvers write it: for each sticker, the letter of the face where it belongs.

use oddball_text::SyntaxError;

use super::{Cube, Face, Size};

/// The order of the faces. Each is written row by row, as the net shows it.
const ORDER: [Face; 6] = [Face::Up, Face::Right, Face::Front, Face::Down, Face::Left, Face::Back];

impl Cube {
    /// Letter case and white space are ignored. Without a size, the number of letters gives it.
    pub(crate) fn from_facelets(text: &str, size: Option<Size>) -> Result<Cube, SyntaxError> {
        let letters = text.char_indices().filter(|(_, letter)| !letter.is_whitespace());
        let stickers = letters.map(sticker).collect::<Result<Vec<u8>, _>>()?;
        let size = size.or(Size::new((stickers.len() / 6).isqrt()).ok().filter(|size| {
            // A miscount is most likely meant for the usual cube.
            6 * size.area() == stickers.len()
        }));
        let size = size.unwrap_or_default();
        if stickers.len() != 6 * size.area() {
            let message = format!(
                "there are {} letters here, but the {size}×{size}×{size} cube has {} stickers",
                stickers.len(),
                6 * size.area()
            );
            let start = text.len() - text.trim_start().len();
            return Err(SyntaxError::new(message, start..text.trim_end().len()));
        }
        let mut stored = vec![0; stickers.len()];
        for (face, part) in ORDER.into_iter().zip(stickers.chunks(size.area())) {
            stored[face as usize * size.area()..][..size.area()].copy_from_slice(part);
        }
        Ok(Cube::from_stickers(size, stored))
    }
}

fn sticker((at, letter): (usize, char)) -> Result<u8, SyntaxError> {
    let face = Face::ALL.into_iter().find(|face| face.letter().eq_ignore_ascii_case(&letter));
    face.map(|face| face as u8).ok_or_else(|| {
        let message = format!("{letter:?} is not a face: the faces are U, R, F, D, L and B");
        SyntaxError::new(message, at..at + letter.len_utf8())
            .with_help("a cube is a net as `■` prints it, a dump, or a letter for each sticker")
    })
}
