//! What a loop might count in. Its counter is in the notepad from one round to the next.

use std::rc::Rc;

use oddball_cubically_rules::describe::piece::{Column, Loop, Piece, column, rows};

use super::recurrence::Recurrence;
use crate::search::computed::formula::{Demand, EXPONENTS, Formula};

/// Counters are taken from this many of a body's columns.
const MAX_COLUMNS: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Counter {
    /// Its value as each round starts, and as it ends.
    pub(super) before: Rc<[i32]>,
    pub(super) after: Rc<[i32]>,
    /// What moves it on, if no formula does.
    pub(super) recurrence: Option<Recurrence>,
}

/// The counters worth trying. The first is the plainest: it counts each row from 0.
pub(super) fn counters(the_loop: &Loop) -> Vec<Counter> {
    let counts = || the_loop.counts.iter().map(|&count| count as i32);
    let mut lines: Vec<(Vec<i32>, i32)> = vec![
        (counts().map(|_| 0).collect(), 1),
        (counts().map(|_| 1).collect(), 1),
        (counts().collect(), -1),
        (counts().map(|count| -count).collect(), 1),
    ];
    let mut others = Vec::new();
    let mut columns = Vec::new();
    collect_columns(&the_loop.body, &mut columns);
    columns.dedup();
    for column in columns.iter().take(MAX_COLUMNS) {
        lines.extend(line(the_loop, column));
        if the_loop.counts.len() > 1 {
            lines.extend(
                [1, -1].into_iter().filter_map(|way| Some((shifts(the_loop, column, way)?, 1))),
            );
        }
        if let Some(values) = column.iter().copied().collect::<Option<Vec<_>>>()
            && line(the_loop, column).is_none()
        {
            lines.extend(bases(the_loop, &values));
            others.extend(wrapped(the_loop, &values));
            let iterated = iterated(the_loop, &values);
            others.extend(iterated.map_or_else(|| recurrent(the_loop, &values), |it| vec![it]));
        }
    }
    let mut counters = Vec::new();
    // Each line may also be one step behind, for a loop that counts before it prints.
    let stepping =
        [0, 1].into_iter().flat_map(|behind| lines.iter().map(move |line| (line, behind)));
    let stepping = stepping.map(|((firsts, step), behind)| {
        let at = |more: i32| {
            let value = |(row, place): (usize, usize)| {
                firsts[row].wrapping_add(step.wrapping_mul(place as i32 + more - behind))
            };
            the_loop.rounds().map(value).collect()
        };
        Counter { before: at(0), after: at(1), recurrence: None }
    });
    for counter in stepping.chain(others) {
        if !counters.contains(&counter) {
            counters.push(counter);
        }
    }
    counters
}

/// The columns that a body needs. An inner loop needs its count, and its first values.
fn collect_columns(body: &[Piece], columns: &mut Vec<Column>) {
    for piece in body {
        match piece {
            Piece::Text(_) => {}
            Piece::Number(column) | Piece::Byte(column) => columns.push(column.clone()),
            Piece::When(case) => {
                collect_columns(&case.body, columns);
                columns.push(case.condition.clone());
            }
            Piece::Choice(choice) => {
                collect_columns(&choice.otherwise, columns);
                columns.extend(choice.cases.iter().map(|case| case.condition.clone()));
            }
            Piece::Loop(inner) => {
                columns.push(inner.count_column());
                let mut cells = Vec::new();
                collect_columns(&inner.body, &mut cells);
                let firsts =
                    |cells| rows(&inner.counts, cells).map(|row: &[_]| *row.first()?).collect();
                columns.extend(cells.first().map(|cells| firsts(cells)));
            }
        }
    }
}

/// The first value of each row, and the step, if a column changes by one step that is not 0.
fn line(the_loop: &Loop, column: &Column) -> Option<(Vec<i32>, i32)> {
    let known = |row: &[Option<i32>]| {
        Vec::from_iter((0..).zip(row).filter_map(|(at, it)| Some((at, (*it)?))))
    };
    let rows: Vec<Vec<(i32, i32)>> = rows(&the_loop.counts, column).map(known).collect();
    let [(x0, y0), (x1, y1)] = *rows.iter().find_map(|row| row.first_chunk())?;
    let step = Some(y1.checked_sub(y0)? / (x1 - x0)).filter(|&step| step != 0)?;
    let firsts = rows.iter().map(|row| {
        let mut firsts = row.iter().map(|&(x, y)| y.wrapping_sub(step.wrapping_mul(x)));
        let first = firsts.next().unwrap_or(0);
        firsts.all(|other| other == first).then_some(first)
    });
    Some((firsts.collect::<Option<_>>()?, step))
}

/// Lines of which the values are a power.
fn bases(the_loop: &Loop, values: &[i32]) -> impl Iterator<Item = (Vec<i32>, i32)> {
    let root = |value: i32, exponent: i32| {
        let size = f64::from(value).abs().powf(f64::from(exponent).recip()).round() as i32;
        Some(size * value.signum()).filter(|root| root.checked_pow(exponent as u32) == Some(value))
    };
    (2..=*EXPONENTS.end()).filter_map(move |exponent| {
        let roots = values.iter().map(|&value| root(value, exponent).map(Some));
        line(the_loop, &roots.collect::<Option<_>>()?)
    })
}

/// How far each row has slid from the first, one `way`, if each is the last one slid along.
fn shifts(the_loop: &Loop, column: &Column, way: i32) -> Option<Vec<i32>> {
    let rows: Vec<_> = rows(&the_loop.counts, column).collect();
    let mut shifts = vec![0];
    for pair in rows.windows(2) {
        let (ahead, behind) = if way > 0 { (pair[0], pair[1]) } else { (pair[1], pair[0]) };
        let fits = |&by: &usize| ahead[by..].iter().zip(behind).all(|(a, b)| a == b);
        shifts.push(shifts[shifts.len() - 1] + way * (0..=ahead.len()).find(fits)? as i32);
    }
    Some(shifts)
}

/// For values that rise and wrap round: the last one's height above the least, plus the step. The
/// remainder that gives the next value then keeps the counter too, so it need not be stored.
fn wrapped(the_loop: &Loop, values: &[i32]) -> Option<Counter> {
    let least = *values.iter().min()?;
    let pairs = rows(&the_loop.counts, values).flat_map(|row| row.windows(2));
    let mut rises =
        pairs.filter(|pair| pair[1] > pair[0]).map(|pair| pair[1].wrapping_sub(pair[0]));
    let step = rises.next().filter(|&step| rises.all(|rise| rise == step))?;
    let after: Rc<[i32]> =
        values.iter().map(|value| value.wrapping_sub(least).wrapping_add(step)).collect();
    let before = the_loop.rounds().enumerate().map(|(at, (_, place))| match place {
        0 => values[at].wrapping_sub(least),
        _ => after[at - 1],
    });
    Some(Counter { before: before.collect(), after, recurrence: None })
}

/// The values themselves, if each is a formula of the one before.
fn iterated(the_loop: &Loop, values: &[i32]) -> Option<Counter> {
    let rows = rows(&the_loop.counts, values).filter(|row| !row.is_empty());
    let nexts = rows.flat_map(|row| column(row[1..].iter().copied()).into_iter().chain([None]));
    let formula = Formula::find(values, &nexts.collect(), Demand::Equal)?;
    let after = values.iter().map(|&value| formula.apply(value)).collect();
    Some(Counter { before: values.into(), after, recurrence: None })
}

/// The values themselves, if each follows from a few before it, and the same one step behind. That
/// spares the term after the last, which takes the most steps of all.
fn recurrent(the_loop: &Loop, values: &[i32]) -> Vec<Counter> {
    let counter = |values: &[i32]| {
        let recurrence = (the_loop.counts.len() == 1).then(|| Recurrence::find(values))??;
        let after = values[1..].iter().copied().chain([recurrence.term_after_last()]).collect();
        Some(Counter { before: values.into(), after, recurrence: Some(recurrence) })
    };
    let level = counter(values);
    let earlier = level.as_ref().and_then(|it| it.recurrence.as_ref()?.earlier_terms().last());
    let behind =
        earlier.and_then(|&first| counter(&[&[first], &values[..values.len() - 1]].concat()));
    level.into_iter().chain(behind).collect()
}
