//! Finds the numbers in a text, and what several texts have in common.

use std::ops::Range;

/// What `%` could print: each number with its place. Leading zeros are left to the text before it.
pub(super) fn numbers(text: &[u8], is_signed: bool) -> Vec<(Range<usize>, i32)> {
    let (mut found, mut end) = (Vec::new(), 0);
    for chunk in text.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        let zeros = chunk[..chunk.len() - 1].iter().take_while(|&&byte| byte == b'0').count();
        let mut start = end + zeros;
        end += chunk.len();
        if !chunk[0].is_ascii_digit() {
            continue;
        }
        if is_signed && text[..start].ends_with(b"-") && text[start] != b'0' {
            start -= 1;
        }
        let number = str::from_utf8(&text[start..end]).ok().and_then(|digits| digits.parse().ok());
        found.extend(number.map(|number| (start..end, number)));
    }
    found
}

/// Whether to read `-` as a sign: both ways if the text has one.
pub(super) fn signs(has_minus: bool) -> impl Iterator<Item = bool> {
    has_minus.then_some(true).into_iter().chain([false])
}

/// How many items all the lists start with, and how many of the others they all end with.
pub(super) fn common_ends<T: PartialEq>(lists: &[impl AsRef<[T]>]) -> (usize, usize) {
    let Some(first) = lists.first().map(AsRef::as_ref) else { return (0, 0) };
    let lists = || lists.iter().map(AsRef::as_ref);
    let start = lists().map(|list| shared(list.iter(), first.iter())).min().unwrap_or(0);
    let ends = lists().map(|list| shared(list[start..].iter().rev(), first[start..].iter().rev()));
    (start, ends.min().unwrap_or(0))
}

/// For how many items two series agree.
pub(super) fn shared<T: PartialEq>(
    a: impl Iterator<Item = T>,
    b: impl Iterator<Item = T>,
) -> usize {
    a.zip(b).take_while(|(a, b)| a == b).count()
}

/// The different items in the order in which they first come, unless there are more than `most`.
pub fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>, most: usize) -> Option<Vec<T>> {
    let mut seen = Vec::new();
    for item in items {
        if !seen.contains(&item) {
            (seen.len() < most).then(|| seen.push(item))?;
        }
    }
    Some(seen)
}
