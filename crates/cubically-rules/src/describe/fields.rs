//! Rounds that are alike but for their numbers: lists, tables and verses.

use super::numbers::{common_ends, distinct, numbers, signs};
use super::piece::{Case, Piece, column, joined};

/// With more numbers than this in a round, it is a row of a grid.
pub(super) const MAX_FIELDS: usize = 12;
/// The most bytes that pad a number, each of which takes a test.
const MAX_PADDING: usize = 4;
/// The most forms of a word, such as a singular and a plural.
const MAX_FORMS: usize = 2;
/// The most bytes in a row that are each computed. More are a word from a list.
const MAX_BYTES: usize = 2;

pub(super) fn bodies(rounds: &[&[u8]]) -> Vec<Vec<Piece>> {
    let has_minus = rounds.iter().any(|round| round.contains(&b'-'));
    let mut bodies: Vec<_> =
        signs(has_minus).filter_map(|is_signed| body(rounds, is_signed)).collect();
    // One byte that is sometimes a digit is no number.
    bodies
        .extend(between(rounds).filter(|body| body.iter().any(|it| matches!(it, Piece::Byte(_)))));
    bodies.dedup();
    bodies
}

fn body(rounds: &[&[u8]], is_signed: bool) -> Option<Vec<Piece>> {
    let count = Some(numbers(rounds.first()?, is_signed).len()).filter(|&it| it <= MAX_FIELDS)?;
    let fields =
        rounds.iter().map(|round| Some(numbers(round, is_signed)).filter(|it| it.len() == count));
    let fields: Vec<_> = fields.collect::<Option<_>>()?;
    let mut pieces = Vec::new();
    for index in 0..=count {
        let gaps = rounds.iter().zip(&fields).map(|(round, fields)| {
            let start = index.checked_sub(1).map_or(0, |before| fields[before].0.end);
            &round[start..fields.get(index).map_or(round.len(), |(place, _)| place.start)]
        });
        pieces.extend(between(&gaps.collect::<Vec<_>>())?);
        if let Some((place, first)) = fields[0].get(index) {
            pieces.push(match fields.iter().all(|fields| fields[index].1 == *first) {
                true => Piece::Text(rounds[0][place.clone()].to_vec()),
                false => Piece::Number(column(fields.iter().map(|fields| fields[index].1))),
            });
        }
    }
    Some(joined(pieces))
}

/// What stands between two numbers. It may differ in one place: by bytes, padding or a word.
fn between(gaps: &[&[u8]]) -> Option<Vec<Piece>> {
    let (start, end) = common_ends(gaps);
    let middles: Vec<_> = gaps.iter().map(|gap| &gap[start..gap.len() - end]).collect();
    let longest = *middles.iter().max_by_key(|middle| middle.len())?;
    let when = |text: &[u8], holds: &dyn Fn(&[u8]) -> bool| {
        Piece::When(Case::new(
            middles.iter().map(|middle| holds(middle)),
            vec![Piece::Text(text.into())],
        ))
    };
    let is_padding = longest.len() <= MAX_PADDING
        && middles.iter().copied().flatten().all(|&byte| byte == longest[0]);
    let forms = distinct(middles.iter().copied(), MAX_FORMS);
    let are_bytes = middles.iter().all(|middle| middle.len() == longest.len())
        && longest.len() <= if forms.is_some() { 1 } else { MAX_BYTES };
    let middle: Vec<_> = if is_padding {
        (0..longest.len())
            .map(|more_than| when(&longest[..1], &|it| it.len() > more_than))
            .collect()
    } else if are_bytes {
        (0..longest.len())
            .map(|at| Piece::Byte(column(middles.iter().map(|middle| middle[at].into()))))
            .collect()
    } else {
        forms?
            .into_iter()
            .filter(|form| !form.is_empty())
            .map(|form| when(form, &|it| it == form))
            .collect()
    };
    let (before, after) = (&gaps[0][..start], &gaps[0][gaps[0].len() - end..]);
    Some(Piece::text(before).into_iter().chain(middle).chain(Piece::text(after)).collect())
}
