//! The values that memory must hold.

use std::collections::BTreeSet;
use std::ops::Range;

use oddball_cubically::language::{self, Argument, Kind, token};
use oddball_cubically::{Location, Memory};
use oddball_text::SyntaxError;

use crate::target::cube::Values;

/// Values for some of the locations and variables, and sums that some face must have. The default
/// asks for nothing.
///
/// ```
/// use oddball_cubically::Location;
/// use oddball_cubically_golf::Wanted;
///
/// let wanted = Wanted::default().with(Location::NOTEPAD, 100).with_any_face(2);
/// assert_eq!(wanted.with_variable('a', 97), Wanted::parse("6=100,*=2,a=97").ok());
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Wanted {
    locations: [Option<i32>; Memory::LOCATIONS],
    any_face: BTreeSet<i32>,
    variables: Box<[Option<i32>; 26]>,
}

impl Wanted {
    /// Reads a list such as `6=100,0=1,*=2,a=97`.
    pub fn parse(text: &str) -> Result<Wanted, SyntaxError> {
        let (mut wanted, mut start) = (Wanted::default(), 0);
        for pair in text.split(',') {
            wanted.add(pair, start..start + pair.len())?;
            start += pair.len() + ",".len();
        }
        Ok(wanted)
    }

    fn add(&mut self, pair: &str, span: Range<usize>) -> Result<(), SyntaxError> {
        let Some((place, value)) = pair.split_once('=') else {
            let error = SyntaxError::new("expected a location, `=` and a value", span);
            return Err(error.with_help("write pairs such as `6=100,*=2,a=97`"));
        };
        let equals = span.start + place.len();
        let value = || {
            value.trim().parse().map_err(|_| {
                let message =
                    format!("a value is a whole number from {} to {}", i32::MIN, i32::MAX);
                SyntaxError::new(message, equals + 1..span.end)
            })
        };
        let place = place.trim();
        let (slot, name) = if place == "*" {
            self.any_face.insert(value()?);
            return Ok(());
        } else if let Some(location) = place.parse().ok().and_then(Location::new) {
            (&mut self.locations[location.index()], "location")
        } else if let Some(index) = place.parse().ok().and_then(variable_index) {
            (&mut self.variables[index], "variable")
        } else {
            let error = SyntaxError::new("a location is a number from 0 to 8", span.start..equals);
            return Err(error.with_help("or write `*` for any face, or a variable from `a` to `z`"));
        };
        let value = value()?;
        if slot.replace(value).is_some_and(|earlier| earlier != value) {
            return Err(SyntaxError::new(format!("this {name} already has another value"), span));
        }
        Ok(())
    }

    /// Asks for this value at a location, in place of any other.
    #[must_use]
    pub fn with(mut self, location: Location, value: i32) -> Wanted {
        self.locations[location.index()] = Some(value);
        self
    }

    /// Asks that at least one face has this sum.
    #[must_use]
    pub fn with_any_face(mut self, sum: i32) -> Wanted {
        self.any_face.insert(sum);
        self
    }

    /// Asks for this value in a variable, in place of any other. It gives `None` unless the name is
    /// from `a` to `z`, or from `ⓐ` to `ⓩ`.
    pub fn with_variable(mut self, name: char, value: i32) -> Option<Wanted> {
        self.variables[variable_index(name)?] = Some(value);
        Some(self)
    }

    /// Whether the memory holds all that is wanted.
    pub fn is_met_by(&self, memory: &Memory) -> bool {
        self.is_met_at(|location| memory.at(location), &memory.variables)
    }

    pub(crate) fn is_met_at(&self, at: impl Fn(Location) -> i32, variables: &[i32]) -> bool {
        let holds = |(wanted, value): (&Option<i32>, i32)| wanted.is_none_or(|it| it == value);
        self.locations.iter().zip(Location::ALL.map(&at)).all(holds)
            && self.variables.iter().zip(variables.iter().copied()).all(holds)
            && self.any_face.iter().all(|sum| Location::FACES.map(&at).contains(sum))
    }

    pub(crate) fn at(&self, location: Location) -> Option<i32> {
        self.locations[location.index()]
    }

    /// The sums that any face may have, and that no one face is asked to.
    pub(crate) fn loose_sums(&self) -> impl Iterator<Item = i32> {
        let is_placed = |sum| Location::FACES.into_iter().any(|face| self.at(face) == Some(sum));
        self.any_face.iter().copied().filter(move |&sum| !is_placed(sum))
    }

    /// The variables that must change, given what they hold.
    pub(crate) fn stores(&self, memory: &Memory) -> Vec<Store> {
        let all = (token::FIRST_VARIABLE..).zip(*self.variables).zip(memory.variables);
        let stores =
            all.filter_map(|((name, value), old)| Some(Store { name, value: value?, old }));
        stores.filter(|store| store.value != store.old).collect()
    }

    /// Whether it asks anything of the cube.
    pub(crate) fn concerns_cube(&self) -> bool {
        self.of_cube() != Wanted::default()
    }

    /// What it asks of the cube alone.
    pub(crate) fn of_cube(&self) -> Wanted {
        let mut wanted = Wanted { variables: Box::default(), ..self.clone() };
        wanted.locations[Location::NOTEPAD.index()] = None;
        wanted.locations[Location::INPUT.index()] = None;
        wanted
    }

    /// How far the cube is from what is wanted of it.
    pub(crate) fn distance(&self, values: &Values) -> u32 {
        let value = |location: Location| values[location.index()];
        let gap = |at: Location| self.at(at).map_or(0, |wanted| wanted.abs_diff(value(at)));
        let least_gap = |&sum: &i32| {
            Location::FACES
                .into_iter()
                .map(|face| sum.abs_diff(value(face)))
                .fold(u32::MAX, u32::min)
        };
        // Half of the faces hold less the nearer that the cube is to solved.
        let disorder = match self.at(Location::UNSOLVED) {
            Some(0) => values[..Location::FACES.len() / 2].iter().sum::<i32>() as u32,
            _ => 0,
        };
        Location::FACES.into_iter().map(gap).sum::<u32>()
            + self.any_face.iter().map(least_gap).sum::<u32>()
            + gap(Location::UNSOLVED) * (1 + disorder)
    }
}

/// A variable that needs a new value.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Store {
    /// Its token.
    pub(crate) name: u8,
    pub(crate) value: i32,
    pub(crate) old: i32,
}

fn variable_index(name: char) -> Option<usize> {
    match token::byte(name).map(language::kind) {
        Some(Kind::Argument(Argument::Number(number))) => language::variable(number.into()),
        _ => language::variable(name as i32),
    }
}
