//! Source as people save it, made into what the parser takes.

use oddball_cubically_ir::statements::Span;
use oddball_text::SyntaxError;
use ruff_python_parser::ParseError;
use ruff_text_size::TextRange;

/// The source with LF line ends, and with no byte-order mark or Markdown fence round it.
pub(super) struct Source {
    pub text: String,
    /// For each byte of `text`, and for its end, the offset in the original.
    offsets: Vec<usize>,
}

impl Source {
    pub(super) fn new(original: &str) -> Source {
        let code = without_fence(original);
        let mut source = Source { text: String::new(), offsets: Vec::new() };
        for (at, c) in original[code.clone()].char_indices().map(|(at, c)| (at + code.start, c)) {
            if c == '\r' && original[at + 1..].starts_with('\n') {
                continue;
            }
            source.text.push(if c == '\r' { '\n' } else { c });
            source.offsets.extend(at..at + c.len_utf8());
        }
        source.offsets.push(code.end);
        source
    }

    /// Where `range` is in the original.
    pub(super) fn span(&self, range: TextRange) -> Span {
        let last = self.offsets.len() - 1;
        let [start, end] = [range.start(), range.end()].map(|at| usize::from(at).min(last));
        let end = if end > start { self.offsets[end - 1] + 1 } else { self.offsets[start] };
        Span { start: self.offsets[start], end }
    }

    /// Says what is wrong, naming the usual results of pasting.
    pub(super) fn explain(&self, error: &ParseError) -> SyntaxError {
        let span = self.span(error.location);
        let at = usize::from(error.location.start()).min(self.text.len());
        let line = self.text[self.text[..at].rfind('\n').map_or(0, |end| end + 1)..].trim_start();
        let (message, help) = match self.text[at..].chars().next() {
            Some(c @ ('‘' | '’' | '“' | '”' | '„')) => {
                (format!("`{c}` is a curly quote"), "write a straight one: `'` or `\"`")
            }
            Some(c @ ('−' | '–' | '—')) => {
                (format!("`{c}` is a typographic dash"), "write `-`")
            }
            Some(c @ ('×' | '÷' | '≤' | '≥' | '≠')) => {
                (format!("`{c}` is a typographic sign"), "write `*`, `//`, `<=`, `>=` or `!=`")
            }
            Some(c @ ('\u{200B}'..='\u{200D}' | '\u{2060}' | '\u{FEFF}')) => {
                (format!("U+{:04X} is an invisible character", c as u32), "delete it")
            }
            Some(c) if c.is_whitespace() && !c.is_ascii() => (
                format!("U+{:04X} is a no-break or typographic space", c as u32),
                "write a plain space",
            ),
            _ if line.starts_with("```") => {
                ("this is a Markdown fence".into(), "keep only the Python between the fences")
            }
            _ if line.starts_with(">>>") => {
                ("`>>>` is the interactive prompt".into(), "keep only the Python after it")
            }
            _ if line.starts_with("print ") && !line[5..].trim_start().starts_with('(') => {
                ("this is Python 2's `print`".into(), "write `print(...)`")
            }
            _ => {
                let mut reason = error.error.to_string();
                if let Some(first) = reason.get_mut(..1) {
                    first.make_ascii_lowercase();
                }
                let message = format!("this is not Python 3: {}", reason.trim_end_matches('.'));
                return SyntaxError::new(message, span.start..span.end);
            }
        };
        SyntaxError::new(message, span.start..span.end).with_help(help)
    }
}

/// The bytes of `text` after any byte-order mark, and inside a fence that is round all of it.
fn without_fence(text: &str) -> std::ops::Range<usize> {
    let start = text.len() - text.trim_start_matches('\u{FEFF}').len();
    let first = text.len() - text[start..].trim_start().len();
    let inside = || {
        let opened = first + text[first..].strip_prefix("```")?.find(['\n', '\r'])? + 3;
        let closed = text.trim_end().strip_suffix("```")?.trim_end_matches(['`', ' ']).len();
        (opened <= closed).then_some(opened..closed)
    };
    inside().unwrap_or(start..text.len())
}
