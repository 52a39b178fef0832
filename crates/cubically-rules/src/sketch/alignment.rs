//! Lines the values that a loop prints up with the rounds that it goes through.

use rustc_hash::FxHashMap;

use crate::describe::piece::Column;

/// Which rounds are taken to print a value that others could have printed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ties {
    /// Any of them, as when a test goes by the place.
    Open,
    /// The first, as when repeats are dropped.
    Earliest,
}

/// Which rounds print their value.
#[derive(Default)]
pub(super) struct Selection {
    /// One way to choose them.
    pub(super) chosen: Column,
    /// The same, but with `None` for open ties.
    pub(super) certain: Column,
}

impl Selection {
    pub(super) fn exactly(chosen: Column) -> Selection {
        Selection { certain: chosen.clone(), chosen }
    }

    /// There is none unless each row prints a subsequence of its rounds' first variable.
    pub(super) fn of<const N: usize>(
        rounds: &[Vec<[i32; N]>],
        printed: &[Vec<i32>],
        ties: Ties,
    ) -> Option<Selection> {
        let mut all = Selection::default();
        for (row, printed) in rounds.iter().zip(printed) {
            let values = || row.iter().map(|own| own[0]).enumerate();
            let earliest = places(values(), printed.iter())?;
            let latest = places(values().rev(), printed.iter().rev())?;
            let mut spans = earliest.into_iter().zip(latest.into_iter().rev()).peekable();
            // For each value, the last round that could print it in place of one so far.
            let mut open_until = FxHashMap::default();
            for (at, value) in values() {
                let span = spans.next_if(|span| span.0 == at);
                if let Some((_, last)) = span.filter(|span| at < span.1 && ties == Ties::Open) {
                    open_until.insert(value, last);
                }
                let chosen = Some(span.is_some().into());
                all.chosen.push(chosen);
                all.certain.push(chosen.filter(|_| open_until.get(&value) < Some(&at)));
            }
        }
        Some(all)
    }
}

/// The place of each wanted value, where each is taken as soon as it comes.
fn places<'a>(
    mut values: impl Iterator<Item = (usize, i32)>,
    wanted: impl Iterator<Item = &'a i32>,
) -> Option<Vec<usize>> {
    wanted.map(|&wanted| Some(values.find(|value| value.1 == wanted)?.0)).collect()
}

/// How often each item is printed, if they all are, in order. Equal neighbours share their copies.
pub(super) fn copies(items: &[i32], printed: &[i32]) -> Option<Vec<usize>> {
    let (mut runs, mut counts) = (printed.chunk_by(i32::eq), Vec::new());
    for same in items.chunk_by(i32::eq) {
        let run = runs.next().filter(|run| run[0] == same[0] && run.len() % same.len() == 0)?;
        counts.extend(same.iter().map(|_| run.len() / same.len()));
    }
    runs.next().is_none().then_some(counts)
}

#[cfg(test)]
mod tests {
    use super::{Selection, Ties, copies};

    fn certain(items: &[i32], printed: &[i32], ties: Ties) -> Option<String> {
        let rounds = [items.iter().map(|&item| [item]).collect()];
        let sign = |kept: Option<i32>| kept.map_or('?', |it| if it == 1 { '+' } else { '-' });
        Some(
            Selection::of(&rounds, &[printed.into()], ties)?
                .certain
                .into_iter()
                .map(sign)
                .collect(),
        )
    }

    #[test]
    fn any_of_several_equal_items_may_be_the_one_that_is_printed() {
        let items = [5, 7, 1, 7, 2, 7, 9, 7];
        assert_eq!(certain(&items, &[5, 7, 9], Ties::Open).unwrap(), "+?-?-?+-");
        assert_eq!(certain(&items, &[5, 7, 9], Ties::Earliest).unwrap(), "++----+-");
        assert_eq!(certain(&items, &[9, 5], Ties::Open), None);
    }

    #[test]
    fn copies_are_counted_for_each_item() {
        assert_eq!(copies(&[1, 2, 2], &[1, 1, 1, 2, 2, 2, 2]), Some(vec![3, 2, 2]));
        assert_eq!(copies(&[1, 2], &[1, 2, 1]), None);
        assert_eq!(copies(&[2, 2], &[2, 2, 2]), None);
    }
}
