//! The ways in which a list can be arranged.
//!
//! Most only say which lines have a mark, and leave the rest to [`marks`].

mod columns;
mod header;
mod labels;
mod marks;
mod runs;
mod sections;
mod signs;
mod stacked;

use super::draft::Draft;
use super::lines::List;

/// It gives `None` if a list does not resemble its layout.
type Reader = for<'a> fn(&List<'a>) -> Option<Draft<'a>>;

/// These say which part is the input and which the output. Their values may hold the marks of any
/// later layout.
const EXPLICIT: [Reader; 5] =
    [runs::side_by_side, labels::read, signs::arrows, sections::read, stacked::prompts];
/// These, and the other signs, only suggest it. The likeliest comes first.
const IMPLICIT: [Reader; 6] = [
    stacked::heads,
    columns::read,
    stacked::pairs,
    stacked::feet,
    stacked::captions,
    runs::sequence,
];
const TYPED: [Reader; 2] = [labels::read, signs::arrows];

/// The first explicit layout that explains most of a list, or else all others that explain the whole
/// of it, or else the one that comes nearest, which can say best what is wrong.
pub(super) fn best<'a>(list: &List<'a>) -> Vec<Draft<'a>> {
    let (explicit, implicit): (&[Reader], &[Reader]) =
        if list.is_typed { (&TYPED, &[]) } else { (&EXPLICIT, &IMPLICIT) };
    let mut near = Vec::new();
    for draft in explicit.iter().filter_map(|read| read(list)) {
        if draft.misfits() <= draft.rows.len() {
            return vec![draft];
        }
        near.push(draft);
    }
    let by_signs = signs::ALL.iter().filter_map(|sign| signs::read(list, sign));
    let others = by_signs.chain(implicit.iter().filter_map(|read| read(list)));
    let (whole, partial): (Vec<_>, Vec<_>) = others.partition(|draft| draft.misfits() == 0);
    if !whole.is_empty() {
        return whole;
    }
    near.extend(partial.into_iter().filter(|draft| draft.misfits() < draft.rows.len()));
    Vec::from_iter(near.into_iter().min_by_key(Draft::misfits))
}
