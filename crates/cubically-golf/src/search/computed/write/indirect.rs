//! Columns that follow from no counter, but do from some other value that a little code can give.

use std::ops::RangeInclusive;

use oddball_cubically::language::Operator::{Greater, Multiply};
use oddball_cubically_rules::describe::distinct;
use oddball_cubically_rules::describe::piece::{Column, column, rows};

use super::lowering::{Lowering, Stored};
use super::source::Source;
use crate::search::computed::formula::{Demand, Formula};

/// What a table of products may number its first row. Its top rows may have been cut off.
const FIRST_ROWS: RangeInclusive<i32> = 0..=4;

impl Lowering<'_> {
    /// Brings a value into the notepad from which `wanted` follows, or else changes nothing.
    pub(super) fn prepare(&mut self, wanted: &Column, demand: Demand) -> Option<()> {
        // What is kept in a variable must be right in every round.
        (self.always_runs && self.has_work_left()).then_some(())?;
        let ways = [Self::distance_from_middle, Self::product, Self::zero_at_marks];
        *self = ways.into_iter().find_map(|way| {
            let mut lowering = self.clone();
            way(&mut lowering, wanted, demand).map(|()| lowering)
        })?;
        Some(())
    }

    /// Keeps a known value's distance from the middle, if a column is the same on both sides of
    /// that, as the rows of a diamond are.
    fn distance_from_middle(&mut self, wanted: &Column, demand: Demand) -> Option<()> {
        let extremes = [*wanted.iter().flatten().min()?, *wanted.iter().flatten().max()?];
        let mut known = self.stored.iter().rev().map(|stored| &stored.values);
        let offsets = known.find_map(|inputs| {
            extremes.into_iter().find_map(|extreme| {
                let offsets = offsets_from(extreme, inputs, wanted)?;
                let distances: Vec<_> = offsets.iter().map(|it| it.wrapping_abs()).collect();
                self.formula(&distances, wanted, demand).map(|_| offsets)
            })
        })?;
        self.follow(self.cheapest(&column(offsets.iter().copied()), Demand::Equal)?);
        let (name, mut negate) = (self.new_variable()?, Source::default());
        negate.load(name);
        negate.call(Multiply, -1);
        negate.store(name);
        self.source.store(name);
        self.source.formula(&Formula::of(Greater, 0), &offsets);
        self.source.skip(false, &negate);
        self.source.load(name);
        let values = offsets.iter().map(|offset| offset.wrapping_abs()).collect();
        let distances = Stored { name, values, is_read: true };
        self.notepad = Some(distances.values.clone());
        self.stored.push(distances);
        Some(())
    }

    /// Keeps the product of a round's row and its place in that row, if a column follows from it.
    fn product(&mut self, wanted: &Column, demand: Demand) -> Option<()> {
        (self.counts.len() > 1).then_some(())?;
        let mut products =
            FIRST_ROWS.flat_map(|row| [(row, 0), (row, 1)]).map(|(first_row, first_place)| {
                let rows = self.counts.iter().zip(first_row..);
                rows.flat_map(|(&count, row)| {
                    (first_place..).take(count).map(move |place: i32| place.wrapping_mul(row))
                })
                .collect::<Vec<_>>()
            });
        let products = products.find(|it| self.formula(it, wanted, demand).is_some())?;
        self.add_up(&column(products), 0)
    }

    /// Leaves 0 just in the one or two cells of each row that differ from all the others, as those
    /// on the strokes of an X do.
    fn zero_at_marks(&mut self, wanted: &Column, _: Demand) -> Option<()> {
        (self.counts.len() > 1).then_some(())?;
        let both = distinct(wanted.iter().flatten(), 2)?.into_iter();
        let mark = both.min_by_key(|&it| wanted.iter().flatten().filter(|&y| y == it).count());
        let (mut from_first, mut from_last) = (Vec::new(), Vec::new());
        for row in rows(self.counts, wanted) {
            let marks = (0..).zip(row).filter(|(_, cell)| cell.as_ref() == mark).map(|it| it.0);
            let marks: Vec<i32> = distinct(marks, 2)?;
            let (first, last) = (marks.first()?, marks.last()?);
            from_first.extend((-first..).take(row.len()));
            from_last.extend((-last..).take(row.len()));
        }
        let either = from_first.iter().zip(&from_last);
        let either = either.map(|(&first, &last)| if first == 0 { 0 } else { last }).collect();
        let (first, last) = (column(from_first), column(from_last));
        for offsets in [&last, &first] {
            if self.cheapest(offsets, Demand::Equal).is_none() {
                self.add_up(offsets, 0)?;
            }
        }
        self.follow(self.cheapest(&first, Demand::Equal)?);
        if first != last {
            let route = self.cheapest(&last, Demand::Equal)?;
            self.under_skip(true, |lowering| {
                lowering.follow(route);
                Some(())
            })?;
            self.notepad = Some(either);
        }
        Some(())
    }
}

/// How far each input is past the middle of those that give `extreme`, if some are on each side. If
/// the middle is no whole number, they are doubled.
fn offsets_from(extreme: i32, inputs: &[i32], wanted: &Column) -> Option<Vec<i32>> {
    let giving = inputs.iter().zip(wanted).filter(|&(_, &y)| y == Some(extreme)).map(|it| it.0);
    let twice_middle = giving.clone().min()?.checked_add(*giving.max()?)?;
    let offset = |input: &i32| match twice_middle % 2 {
        0 => input.checked_sub(twice_middle / 2),
        _ => input.checked_mul(2)?.checked_sub(twice_middle),
    };
    let offsets: Vec<_> = inputs.iter().map(offset).collect::<Option<_>>()?;
    (*offsets.iter().min()? < 0 && *offsets.iter().max()? > 0).then_some(offsets)
}
