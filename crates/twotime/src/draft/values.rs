//! The combinations of values for which a family is written out.

use std::ops::RangeInclusive;

/// The values of one name, as ranges that do not overlap.
#[derive(Clone)]
pub(super) struct Values(Vec<RangeInclusive<i64>>);

impl Values {
    pub(super) fn of(range: RangeInclusive<i64>) -> Values {
        Values(vec![range])
    }

    /// The values of `range` that are not in `known`.
    pub(super) fn beyond(range: RangeInclusive<i64>, known: RangeInclusive<i64>) -> Values {
        let (first, last) = range.into_inner();
        let below = known.start().checked_sub(1).map(|end| first..=end.min(last));
        let above = known.end().checked_add(1).map(|start| start.max(first)..=last);
        Values(below.into_iter().chain(above).filter(|range| !range.is_empty()).collect())
    }

    /// These values, and then those of `other`, which are different ones.
    pub(super) fn and(&self, other: &Values) -> Values {
        Values([&self.0[..], &other.0].concat())
    }

    fn count(&self) -> u128 {
        self.0.iter().map(|range| u128::from(range.end().abs_diff(*range.start())) + 1).sum()
    }
}

/// How many combinations there are, up to the most that can be counted.
pub(super) fn count(names: &[Values]) -> u128 {
    names.iter().map(Values::count).fold(1, u128::saturating_mul)
}

/// Each combination of one value for each name, with the last name changing fastest.
pub(super) fn combinations(names: &[Values]) -> Vec<Vec<i64>> {
    if count(names) == 0 {
        return Vec::new();
    }
    names.iter().fold(vec![Vec::new()], |starts, values| {
        let values = || values.0.iter().cloned().flatten();
        starts.iter().flat_map(|start| values().map(|it| [start, &[it][..]].concat())).collect()
    })
}
