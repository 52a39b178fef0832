//! What parts the fields of a table.

use std::ops::Range;

use crate::cases::list::{scan, words};

/// A line with more fields than this is a list, and no row of a table.
pub(super) const MAX_FIELDS: usize = 16;
const BARS: [char; 4] = ['|', '│', '║', '┃'];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Divider {
    Bar,
    Tab,
    WideGap,
    Space,
    /// The last space, before a word for true or false.
    BeforeTruth,
    Comma,
    Semicolon,
}

/// The clearest comes first.
pub(super) const DIVIDERS: [Divider; 7] = [
    Divider::Bar,
    Divider::Tab,
    Divider::WideGap,
    Divider::Space,
    Divider::BeforeTruth,
    Divider::Semicolon,
    Divider::Comma,
];

impl Divider {
    /// A quick test, which may say yes too often.
    pub(super) fn may_be_in(self, text: &str) -> bool {
        match self {
            Divider::Bar => text.contains(BARS),
            Divider::Tab => text.contains('\t'),
            Divider::Comma => text.contains(','),
            Divider::Semicolon => text.contains(';'),
            Divider::BeforeTruth => words::has_letter(text),
            Divider::WideGap | Divider::Space => true,
        }
    }

    pub(super) fn fields(self, line: &str) -> Vec<&str> {
        let line = match self {
            Divider::Bar if line.starts_with(BARS) && line.ends_with(BARS) => {
                line.strip_prefix(BARS).and_then(|rest| rest.strip_suffix(BARS)).unwrap_or("")
            }
            _ => line,
        };
        let signs = scan::signs(line, |rest| {
            let gap = &rest[..scan::gap_length(rest)];
            match self {
                Divider::Bar => rest.strip_prefix(BARS).map(|after| rest.len() - after.len()),
                Divider::Comma => rest.starts_with(',').then_some(1),
                Divider::Semicolon => rest.starts_with(';').then_some(1),
                _ => (!gap.is_empty()).then_some(gap.len()),
            }
        });
        let signs = signs.filter(|sign| self.divides(line, sign));
        let mut fields = Vec::from_iter(scan::split(line, signs).take(MAX_FIELDS + 1));
        let is_comment = |field: &&str| {
            field.starts_with("//")
                || *field == "#"
                || field.starts_with("# ")
                || field.starts_with('(') && words::count(field) > 0 && line.ends_with(')')
        };
        if let Some(comment) = fields.iter().skip(2).position(is_comment) {
            fields.truncate(2 + comment);
        }
        fields
    }

    fn divides(self, line: &str, sign: &Range<usize>) -> bool {
        let (gap, follows_comma) = (&line[sign.clone()], line[..sign.start].ends_with(','));
        match self {
            Divider::Tab => gap.contains('\t'),
            Divider::WideGap => scan::is_wide(gap) && !follows_comma,
            Divider::Space => !follows_comma,
            Divider::BeforeTruth => words::truth(&line[sign.end..]).is_some(),
            Divider::Bar | Divider::Comma | Divider::Semicolon => true,
        }
    }
}
