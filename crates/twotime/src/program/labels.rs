//! Finds the labels `x:` and `y:`.

use std::ops::Range;

use crate::Axis;

pub(super) struct Label {
    pub(super) axis: Axis,
    /// From its letter to its colon.
    pub(super) span: Range<usize>,
}

/// Every `x:` and `y:` that is not the end of a longer word, in either letter case.
pub(super) fn find(text: &str) -> impl Iterator<Item = Label> {
    text.match_indices([':', '：']).filter_map(|(at, colon)| {
        let mut before = text[..at].trim_end().chars();
        let axis = match before.next_back()? {
            'x' | 'X' => Axis::X,
            'y' | 'Y' => Axis::Y,
            _ => return None,
        };
        let span = before.as_str().len()..at + colon.len();
        (!before.next_back().is_some_and(char::is_alphanumeric)).then_some(Label { axis, span })
    })
}

/// The label with which `line` starts.
pub(super) fn leading(line: &str) -> Option<Label> {
    // Joining two files with `cat` can leave a byte-order mark at the start of a line.
    let before = |label: &Label| line[..label.span.start].trim_start_matches('\u{FEFF}').trim();
    find(line).next().filter(|label| before(label).is_empty())
}
