//! The values that some locations must hold, and which of them no cube can have.

use oddball_text::SyntaxError;

use crate::Size;
use crate::golf::base::cube::Values;

/// Values for some of the locations 0 to 8.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wanted([Option<i32>; 9]);

impl Wanted {
    /// Reads a list such as `6=100,0=1`.
    pub fn parse(text: &str) -> Result<Wanted, SyntaxError> {
        let (mut wanted, mut start) = ([None; 9], 0);
        for pair in text.split(',') {
            let span = start..start + pair.len();
            start = span.end + 1;
            let Some((location, value)) = pair.split_once('=') else {
                let error = SyntaxError::new("expected a location, `=` and a value", span);
                return Err(error.with_help("write pairs such as `6=100,0=1`"));
            };
            let equals = span.start + location.len();
            let slot =
                location.trim().parse().ok().and_then(|location: usize| wanted.get_mut(location));
            let slot = slot.ok_or_else(|| {
                SyntaxError::new("a location is a number from 0 to 8", span.start..equals)
            })?;
            let value = value.trim().parse().map_err(|_| {
                let message =
                    format!("a value is a whole number from {} to {}", i32::MIN, i32::MAX);
                SyntaxError::new(message, equals + 1..span.end)
            })?;
            if slot.replace(value).is_some_and(|earlier| earlier != value) {
                return Err(SyntaxError::new("this location already has another value", span));
            }
        }
        Ok(Wanted(wanted))
    }

    /// The value for a location, if one is wanted.
    pub fn get(&self, location: usize) -> Option<i32> {
        *self.0.get(location)?
    }

    /// How far the cube is from what is wanted of it.
    pub(super) fn distance(&self, values: &Values) -> u32 {
        let is_to_solve = self.0[8] == Some(0);
        let gap = |at: usize| self.0[at].map_or(0, |value| value.abs_diff(values[at]));
        let spread = if is_to_solve { values[0] + values[1] + values[2] } else { 0 };
        (0..6).map(gap).sum::<u32>() + gap(8) * (1 + spread as u32)
    }

    /// Says why no cube of this size can have these values, if that is plain from counting.
    pub(in crate::golf) fn check(&self, size: Size) -> Result<(), String> {
        let area = size.area() as i64;
        let faces: Vec<_> =
            (0..6).filter_map(|face| Some((face, i64::from(self.0[face]?)))).collect();
        let mut sets: Vec<u32> = (1..1 << faces.len()).collect();
        sets.sort_by_key(|set| set.count_ones());
        for set in sets {
            let chosen: Vec<_> = faces
                .iter()
                .enumerate()
                .filter(|(index, _)| set >> index & 1 != 0)
                .map(|(_, face)| face)
                .collect();
            // The least that k faces can hold is all the stickers of the k lowest numbers.
            let count = chosen.len() as i64;
            let least = area * count * (count - 1) / 2;
            let (most, total) = (5 * area * count - least, chosen.iter().map(|(_, sum)| sum).sum());
            if !(least..=most).contains(&total) {
                let names: Vec<_> = chosen.iter().map(|(face, _)| face.to_string()).collect();
                let (names, cube) = (names.join(", "), format!("on a cube of size {size}"));
                return Err(match count {
                    1 => format!(
                        "location {names} is a face sum, which {cube} is from 0 to {most}, not {total}"
                    ),
                    6 => format!("{cube} the six faces add up to {most}, not {total}"),
                    _ => format!(
                        "{cube} faces {names} together hold from {least} to {most}, not {total}"
                    ),
                });
            }
        }
        let unsolved = faces.iter().find(|&&(face, sum)| sum != face as i64 * area);
        match (self.0[7], self.0[8], unsolved) {
            (Some(value @ (..-1 | 1..)), ..) => {
                Err(format!("with empty input, location 7 is -1 or 0, not {value}"))
            }
            (_, Some(value @ (..0 | 2..)), _) => Err(format!("location 8 is 0 or 1, not {value}")),
            (_, Some(0), Some((face, sum))) => Err(format!(
                "8=0 is the solved cube, whose face {face} holds {}, not {sum}",
                *face as i64 * area
            )),
            _ => Ok(()),
        }
    }
}
