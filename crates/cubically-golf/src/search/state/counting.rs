//! Values that no cube can have, as far as counting stickers shows.

use oddball_cubically::{Location, Size};

use crate::spec::wanted::Wanted;

const FACES: usize = Location::FACES.len();

/// A wanted sum, and its face as the user wrote it.
type Sum = (String, i64);

/// Says why no cube of this size can have these values.
pub(crate) fn check(wanted: &Wanted, size: Size) -> Result<(), String> {
    let placed = Location::FACES.into_iter().filter_map(|face| Some((face, wanted.at(face)?)));
    let placed = placed.map(|(face, sum)| (face.to_string(), sum.into()));
    let sums: Vec<Sum> =
        placed.chain(wanted.loose_sums().map(|sum| ("*".into(), sum.into()))).collect();
    if sums.len() > FACES {
        return Err(format!("these sums need {} faces, and a cube has {FACES}", sums.len()));
    }
    let mut subsets: Vec<u32> = (1..1 << sums.len()).collect();
    subsets.sort_by_key(|subset| subset.count_ones());
    for subset in subsets {
        let chosen = sums.iter().enumerate().filter(|(index, _)| subset >> index & 1 != 0);
        check_total(&Vec::from_iter(chosen.map(|(_, sum)| sum)), size)?;
    }
    match (wanted.at(Location::INPUT), wanted.at(Location::UNSOLVED)) {
        (Some(value @ (..-1 | 1..)), _) => {
            Err(format!("with empty input, location 7 is -1 or 0, not {value}"))
        }
        (_, Some(value @ (..0 | 2..))) => Err(format!("location 8 is 0 or 1, not {value}")),
        (_, Some(0)) => check_solved(wanted, size),
        _ => Ok(()),
    }
}

fn check_total(sums: &[&Sum], size: Size) -> Result<(), String> {
    // The least that k faces can hold is all the stickers of the k lowest numbers.
    let (area, count) = (size.area() as i64, sums.len() as i64);
    let least = area * count * (count - 1) / 2;
    let most = (FACES as i64 - 1) * area * count - least;
    let total = sums.iter().map(|(_, sum)| sum).sum();
    if (least..=most).contains(&total) {
        return Ok(());
    }
    let names = Vec::from_iter(sums.iter().map(|(face, _)| face.as_str())).join(", ");
    let cube = format!("on a cube of size {size}");
    Err(match sums.len() {
        1 => {
            format!("location {names} is a face sum, which {cube} is from 0 to {most}, not {total}")
        }
        FACES => format!("{cube} the six faces add up to {most}, not {total}"),
        _ => format!("{cube} faces {names} together hold from {least} to {most}, not {total}"),
    })
}

fn check_solved(wanted: &Wanted, size: Size) -> Result<(), String> {
    let solved = Location::FACES.map(|face| face.number() * size.area() as i32);
    for (face, holds) in Location::FACES.into_iter().zip(solved) {
        if let Some(sum) = wanted.at(face).filter(|&sum| sum != holds) {
            return Err(format!(
                "8=0 is the solved cube, whose face {face} holds {holds}, not {sum}"
            ));
        }
    }
    match wanted.loose_sums().find(|sum| !solved.contains(sum)) {
        Some(sum) => Err(format!("8=0 is the solved cube, on which no face holds {sum}")),
        None => Ok(()),
    }
}
