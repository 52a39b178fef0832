//! The part of an input or an output that matters, for a report of a failing case.

use std::fmt;

use super::case::Expected;
use super::quoting::quote;

/// A long text is shown for this many bytes on each side of the place that matters, which keeps a
/// line of plain text within 80 columns.
const CONTEXT: usize = 30;
/// So many of the outputs that a case accepts are shown. If they are numbers, they fit in a line.
const CHOICES: usize = 4;

/// The bytes near a place, in quotes, and in three parts so that the place can be marked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt {
    /// What comes before the place, from the opening quote.
    pub before: String,
    /// The character that holds the byte there. It is empty at the end of the text.
    pub focus: String,
    /// The rest, to the closing quote.
    pub after: String,
}

impl Excerpt {
    /// The bytes near the one at `index`. A `…` stands for those that are left out.
    pub fn around(bytes: &[u8], index: usize) -> Excerpt {
        let start = character_start(bytes, index.saturating_sub(CONTEXT));
        let end = character_start(bytes, start + 2 * CONTEXT);
        let from = character_start(bytes, index);
        let to = end.min(from + character_length(&bytes[from..]));
        let dots = |is_cut: bool| if is_cut { "…" } else { "" };
        Excerpt {
            before: format!("{}\"{}", dots(start > 0), escape(&bytes[start..from])),
            focus: escape(&bytes[from..to]),
            after: format!("{}\"{}", escape(&bytes[to..end]), dots(end < bytes.len())),
        }
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.before, self.focus, self.after)
    }
}

impl Expected {
    /// It in one short line. Of a long text, that is the part near the byte at `index`.
    pub fn around(&self, index: usize) -> String {
        match self {
            Expected::Output(output) => Excerpt::around(output, index).to_string(),
            Expected::Starts(start) => {
                format!("{} and then anything", Excerpt::around(start, index))
            }
            Expected::Any(outputs) => {
                let shown = outputs.iter().take(CHOICES).map(|text| Excerpt::around(text, index));
                let shown = Vec::from_iter(shown.map(|text| text.to_string())).join(" or ");
                match outputs.len().saturating_sub(CHOICES) {
                    0 => shown,
                    more => format!("{shown} or {more} more"),
                }
            }
            Expected::Numbers(numbers) if numbers.len() > CONTEXT => {
                let first = Expected::Numbers(numbers[..CONTEXT].into());
                format!("{first} and {} more", numbers.len() - CONTEXT)
            }
            other => other.to_string(),
        }
    }
}

/// The bytes as they stand between quotes.
fn escape(bytes: &[u8]) -> String {
    let quoted = quote(bytes);
    quoted[1..quoted.len() - 1].to_owned()
}

/// The length of the first character. A byte that starts none stands alone.
fn character_length(bytes: &[u8]) -> usize {
    let chunk = bytes[..bytes.len().min(4)].utf8_chunks().next();
    chunk.and_then(|chunk| chunk.valid().chars().next()).map_or(1, char::len_utf8)
}

/// Moves back to the first byte of a character, so that none is shown in halves.
fn character_start(bytes: &[u8], at: usize) -> usize {
    let at = at.min(bytes.len());
    let covers = |&start: &usize| start + character_length(&bytes[start..]) > at;
    (at.saturating_sub(3)..at).find(covers).unwrap_or(at)
}

#[cfg(test)]
mod tests {
    use super::Excerpt;

    fn parts(bytes: &[u8], index: usize) -> [String; 3] {
        let Excerpt { before, focus, after } = Excerpt::around(bytes, index);
        [before, focus, after]
    }

    #[test]
    fn the_focus_is_a_whole_character_however_those_before_it_are_shown() {
        assert_eq!(parts(b"a\nb", 2), [r#""a\n"#, "b", "\""]);
        assert_eq!(parts("éé!".as_bytes(), 3), ["\"é", "é", "!\""]);
        assert_eq!(parts(b"\xFF\xFE", 1), [r#""\xFF"#, r"\xFE", "\""]);
        assert_eq!(parts(b"ab", 2), ["\"ab", "", "\""]);
        assert_eq!(parts(b"", 99), ["\"", "", "\""]);
    }

    #[test]
    fn a_long_text_is_cut_on_both_sides() {
        let [before, focus, after] = parts(&[&[b'a'; 100][..], b"X", &[b'b'; 100]].concat(), 100);
        assert!(before.starts_with("…\"a") && focus == "X" && after.ends_with("b\"…"));
    }
}
