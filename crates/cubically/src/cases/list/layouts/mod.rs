//! The ways in which a list can be arranged.
//!
//! Each gives `None` if the list does not resemble it. Otherwise it must place every line, in a row
//! or among the spare ones, or else say where it is in doubt.

mod arrows;
mod blocks;
mod columns;
mod dividers;
mod labels;
mod pairs;
mod prompts;
mod sections;
mod sequence;
mod signs;

pub(super) use self::arrows::despite_others as by_any_arrow;
use super::draft::{Attempt, Doubt, Draft};
use super::lines::List;

type Reader = for<'a> fn(&List<'a>) -> Attempt<'a>;

/// The layout of a list that says which part is the input and which the output. Its values may hold
/// the marks of a later one.
pub(super) fn marked<'a>(list: &List<'a>) -> Attempt<'a> {
    let pasted = |layout: Reader| (!list.is_typed).then(|| layout(list))?;
    (labels::read(list).or_else(|| arrows::read(list)))
        .or_else(|| pasted(sections::read))
        .or_else(|| pasted(prompts::read))
}

/// Each other layout that a list resembles, the likeliest first.
pub(super) fn unmarked<'a, 'l>(
    list: &'l List<'a>,
) -> impl Iterator<Item = Result<Draft<'a>, Doubt<'a>>> + 'l {
    let bare: [Reader; 4] = [columns::read, pairs::read, prompts::under_numbers, sequence::read];
    let signs = signs::ALL.iter().filter_map(|sign| sign.read(list));
    signs.chain(bare.into_iter().filter(|_| !list.is_typed).filter_map(|layout| layout(list)))
}
