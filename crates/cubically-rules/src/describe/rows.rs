//! Rounds that hold loops of their own: the rows of grids, and rows that grow or shrink.

use super::numbers::{common_ends, distinct, numbers};
use super::piece::{Loop, Piece, joined};
use super::split;

/// Every cell is looked at for each way to count, so a larger grid would take too long.
const MAX_CELLS: usize = 1 << 16;
/// The widest cell, and the longest text that a stretch repeats.
const MAX_WIDTH: usize = 6;
/// The most stretches in a row.
const MAX_STRETCHES: usize = 8;
/// Up to this many rows, lengths that change by two different amounts are taken for chance.
const FEW_ROWS: usize = 6;
/// So is an amount by which fewer than one in this many rows change.
const RARE: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Describe {
    /// Gives the ways to print some cells, one in each round.
    pub(super) cells: fn(&[&[u8]]) -> Vec<Vec<Piece>>,
    /// Whether the rows come in order, so that their lengths show a pattern if they have one.
    pub(super) must_be_regular: bool,
}

/// The cells of each row.
type Cells<'a> = Vec<Vec<&'a [u8]>>;

pub(super) fn bodies(rows: &[&[u8]], describe: Describe) -> Vec<Vec<Piece>> {
    if rows.iter().map(|row| row.len()).sum::<usize>() > MAX_CELLS * MAX_WIDTH {
        return Vec::new();
    }
    let mut bodies = unlabelled(rows, describe);
    if bodies.is_empty() {
        bodies.extend(labelled(rows, describe).into_iter().flatten());
    }
    bodies
}

/// Rows that each start with a number, and go on as a loop.
fn labelled(rows: &[&[u8]], describe: Describe) -> Option<Vec<Vec<Piece>>> {
    let split = rows.iter().map(|row| Some(row.split_at(numbers(row, false).first()?.0.end)));
    let (labels, rests): (Vec<_>, Vec<_>) = split.collect::<Option<_>>()?;
    let label = (describe.cells)(&labels).into_iter().next()?;
    Some(unlabelled(&rests, describe).iter().map(|rest| [&label[..], rest].concat()).collect())
}

fn unlabelled(rows: &[&[u8]], describe: Describe) -> Vec<Vec<Piece>> {
    let mut bodies = Vec::new();
    let (start, end) = common_ends(rows);
    // The common ends may have cells in them, as in a count down to 1, but a last newline is none.
    let newline = usize::from(rows.iter().all(|row| row.ends_with(b"\n")));
    let ends = [(0, 0), (0, newline), (0, end), (start, end)];
    for (start, end) in distinct(ends, usize::MAX).into_iter().flatten() {
        let middles: Vec<_> = rows.iter().map(|row| &row[start..row.len() - end]).collect();
        let (before, after) = (&rows[0][..start], &rows[0][rows[0].len() - end..]);
        for middle in grids(&middles, describe).into_iter().chain(indented(&middles, describe)) {
            bodies.push(joined(
                Piece::text(before).into_iter().chain(middle).chain(Piece::text(after)),
            ));
        }
    }
    bodies.extend(spread(rows, describe));
    let models = [rows.len() / 2, 1, rows.len().saturating_sub(2), 0, rows.len() - 1];
    for model in models.into_iter().filter_map(|index| stretches(rows.get(index)?)) {
        bodies.extend(
            [false, true].into_iter().find_map(|may_vary| follow(&model, may_vary, rows, describe)),
        );
    }
    distinct(bodies, usize::MAX).unwrap_or_default()
}

/// Whether counts may have a formula: they are steady, or are so up to the middle and then go back.
fn is_regular(counts: &[usize]) -> bool {
    let is_mirrored = counts.len() > FEW_ROWS && counts.iter().eq(counts.iter().rev());
    is_steady(counts) || is_mirrored && is_steady(&counts[..counts.len() / 2])
}

fn is_steady(counts: &[usize]) -> bool {
    let changes = counts.windows(2).map(|pair| pair[1].wrapping_sub(pair[0]));
    let bends = counts.windows(3).map(|three| (three[0] + three[2]).wrapping_sub(2 * three[1]));
    let is_geometric =
        counts.windows(3).all(|three| three[0] * three[2] == three[1] * three[1] && three[1] > 0);
    let is_common =
        |change: &usize| changes.clone().filter(|it| it == change).count() * RARE >= counts.len();
    distinct(changes.clone(), 1).is_some()
        || counts.len() > FEW_ROWS
            && distinct(changes.clone(), 2).is_some_and(|both| both.iter().all(is_common))
        || counts.len() > FEW_ROWS / 2 && (distinct(bends, 1).is_some() || is_geometric)
}

/// The pieces that print these cells in each round: a loop, unless every row has one cell.
fn loops(cells: &Cells, separator: &[u8], describe: Describe) -> Vec<Vec<Piece>> {
    let counts: Vec<_> = cells.iter().map(Vec::len).collect();
    if describe.must_be_regular && !is_regular(&counts) || counts.iter().sum::<usize>() > MAX_CELLS
    {
        return Vec::new();
    }
    if cells.iter().all(|row| *row == cells[0]) {
        return vec![Piece::text(&cells[0].join(separator)).into_iter().collect()];
    }
    let bodies = (describe.cells)(&cells.concat());
    if counts.iter().all(|&count| count == 1) {
        return bodies;
    }
    let as_loop = |body| Loop { counts: counts.clone(), body, separator: separator.to_vec() };
    bodies.into_iter().map(|body| vec![Piece::Loop(as_loop(body))]).collect()
}

/// Each row as one loop over its cells.
fn grids(rows: &[&[u8]], describe: Describe) -> Vec<Vec<Piece>> {
    let Some(longest) = rows.iter().max_by_key(|row| row.len()) else { return Vec::new() };
    let mut layouts: Vec<(Cells, Vec<u8>)> = Vec::new();
    for separator in split::separators(longest) {
        let cells =
            |row| Vec::from_iter(split::at(row, &separator).into_iter().map(|place| &row[place]));
        if rows.iter().all(|row| !row.ends_with(&separator)) {
            layouts.push((rows.iter().copied().map(cells).collect(), separator));
        }
    }
    layouts.extend(
        rows.iter().copied().map(characters).collect::<Option<_>>().map(|it| (it, Vec::new())),
    );
    // Cells of a fixed width may be padded, so a separator cannot be told by its bytes alone.
    for (width, gap) in (1..=MAX_WIDTH).flat_map(|width| [(width, 0), (width, 1)]) {
        let Some(separator) = longest.get(width..width + gap) else { continue };
        let cells = rows.iter().map(|row| fixed_width(row, width, separator));
        layouts.extend(cells.collect::<Option<_>>().map(|cells| (cells, separator.to_vec())));
    }
    layouts.retain(|(cells, _)| cells.iter().any(|row| row.len() > 2) && !is_mostly_fixed(cells));
    let layouts = distinct(layouts, usize::MAX).unwrap_or_default();
    layouts.iter().flat_map(|(cells, separator)| loops(cells, separator, describe)).collect()
}

/// Whether the rows are of one length and most columns never change, as in the words of a verse.
fn is_mostly_fixed(cells: &Cells) -> bool {
    let width = cells[0].len();
    let is_fixed = |&at: &usize| cells.iter().all(|row| row[at] == cells[0][at]);
    cells.iter().all(|row| row.len() == width) && 2 * (0..width).filter(is_fixed).count() > width
}

/// Each row as spaces that vary in number, and then a loop over cells with numbers in them.
fn indented(rows: &[&[u8]], describe: Describe) -> Vec<Vec<Piece>> {
    let indent = |row: &[u8]| row.iter().take_while(|&&byte| byte == b' ').count();
    let (spaces, rests): (Cells, Vec<_>) = rows
        .iter()
        .map(|row| (row[..indent(row)].chunks(1).collect(), &row[indent(row)..]))
        .unzip();
    let is_plain = |row: &[u8]| numbers(row, false).is_empty() && !row.contains(&b' ');
    if spaces.iter().all(|row| *row == spaces[0]) || rests.iter().all(|row| is_plain(row)) {
        return Vec::new();
    }
    let Some(first) = loops(&spaces, b"", describe).into_iter().next() else { return Vec::new() };
    grids(&rests, describe).iter().map(|rest| [&first[..], rest].concat()).collect()
}

/// Each row as its first byte, and a loop over the others with as many spaces before each.
fn spread(rows: &[&[u8]], describe: Describe) -> Option<Vec<Piece>> {
    let split = rows.iter().map(|row| row.split_at_checked(1).filter(|it| !it.1.ends_with(b" ")));
    let (firsts, rests): (Vec<_>, Vec<_>) = split.collect::<Option<_>>()?;
    let cells = rests.iter().map(|rest| rest.split_inclusive(|&byte| byte != b' ').collect());
    let cells: Cells = cells.collect();
    let (gaps, lasts): (Vec<_>, Vec<_>) =
        cells.iter().flatten().map(|cell| (cell.len() - 1, &cell[cell.len() - 1..])).unzip();
    let is_even = |row: &Vec<&[u8]>| row.len() > 2 && row.iter().all(|it| it.len() == row[0].len());
    (cells.iter().all(is_even) && distinct(gaps.iter(), 1).is_none()).then_some(())?;
    let repeat = |counts, body| Piece::Loop(Loop { counts, body, separator: Vec::new() });
    let [first, last] = [firsts, lasts].map(|it| (describe.cells)(&it).into_iter().next());
    let body = [vec![repeat(gaps, vec![Piece::Text(b" ".into())])], last?].concat();
    Some([first?, vec![repeat(cells.iter().map(Vec::len).collect(), body)]].concat())
}

fn characters(row: &[u8]) -> Option<Vec<&[u8]>> {
    let characters = str::from_utf8(row).ok()?.char_indices();
    Some(characters.map(|(at, character)| &row[at..at + character.len_utf8()]).collect())
}

fn fixed_width<'a>(row: &'a [u8], width: usize, separator: &[u8]) -> Option<Vec<&'a [u8]>> {
    let step = width + separator.len();
    let fits = (row.len() + separator.len()).is_multiple_of(step)
        && row.chunks(step).all(|cell| cell.len() == width || cell.ends_with(separator));
    fits.then(|| row.chunks(step).map(|cell| &cell[..width]).collect())
}

/// A part of a row.
#[derive(Clone, Copy)]
enum Stretch<'a> {
    /// One text, again and again.
    Copies(&'a [u8]),
    /// Bytes that change by this much from one to the next.
    Steps(i8),
}

impl Stretch<'_> {
    /// Its cells at the start of `row`.
    fn cells(self, row: &[u8]) -> Vec<&[u8]> {
        match self {
            Stretch::Copies(text) => {
                row.chunks(text.len()).take_while(|cell| *cell == text).collect()
            }
            Stretch::Steps(step) => {
                let mut runs = row.chunk_by(|a, b| a.wrapping_add_signed(step) == *b);
                runs.next().unwrap_or_default().chunks(1).collect()
            }
        }
    }
}

/// A row as the longest stretches that it starts with, if a few of them make it up.
fn stretches(mut row: &[u8]) -> Option<Vec<Stretch<'_>>> {
    let mut found = Vec::new();
    while !row.is_empty() {
        let copies = (1..=MAX_WIDTH.min(row.len())).map(|width| Stretch::Copies(&row[..width]));
        let options =
            copies.chain([Stretch::Steps(1), Stretch::Steps(-1)]).map(|it| (it, it.cells(row)));
        let lengths = options
            .filter(|(_, cells)| cells.len() > 1)
            .map(|(it, cells)| (it, cells.concat().len()));
        let longest = lengths.reduce(|best, next| if next.1 > best.1 { next } else { best });
        let (stretch, length) = longest.unwrap_or((Stretch::Copies(&row[..1]), 1));
        (found.len() < MAX_STRETCHES).then(|| found.push(stretch))?;
        row = &row[length..];
    }
    Some(found)
}

/// Reads every row as the stretches of `model`. If `may_vary`, the letter or digit that a stretch
/// copies may differ from row to row.
fn follow(
    model: &[Stretch],
    may_vary: bool,
    rows: &[&[u8]],
    describe: Describe,
) -> Option<Vec<Piece>> {
    let (mut rests, mut pieces) = (rows.to_vec(), Vec::new());
    for &stretch in model {
        let stretch = match stretch {
            Stretch::Copies([byte]) if may_vary && byte.is_ascii_alphanumeric() => {
                Stretch::Steps(0)
            }
            other => other,
        };
        let cells: Cells = rests.iter().map(|rest| stretch.cells(rest)).collect();
        for (rest, cells) in rests.iter_mut().zip(&cells) {
            *rest = &rest[cells.iter().map(|cell| cell.len()).sum()..];
        }
        pieces.extend(loops(&cells, b"", describe).into_iter().next()?);
    }
    rests.iter().all(|rest| rest.is_empty()).then(|| joined(pieces))
}
