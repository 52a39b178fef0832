//! A link that stands in place of a program's file: one to the playground, or to Try It Online.

use std::path::Path;
use std::str::FromStr;

use oddball_cubically::Size;
use oddball_link::{Cubically, State};

use super::arguments::parse_size;
use crate::failure::{Failure, Outcome};

/// What errors call a program that came in a link.
pub(super) const NAME: &str = "link";

/// The work in a link, if that is what was given as a path.
pub(super) fn open(path: Option<&Path>) -> Outcome<Option<Cubically>> {
    let is_link = |text: &&str| text.contains("://") || text.starts_with("tio.run/");
    let Some(link) = path.and_then(Path::to_str).filter(is_link) else { return Ok(None) };
    if !link.contains('#') {
        return Err(Failure::bad_input("the link has no program: that is the part after its `#`"));
    }
    match State::from_link(link.trim()).map_err(Failure::bad_input)? {
        State::Cubically(work) if work.shows_python && work.compiled.is_empty() => {
            Err(Failure::bad_input("the link has Python that is not compiled"))
        }
        State::Cubically(work) if work.shows_python => {
            let code = work.compiled.clone();
            Ok(Some(Cubically { code, template: false, cube: String::new(), ..work }))
        }
        State::Cubically(work) => Ok(Some(work)),
        _ => Err(Failure::bad_input("the link is for another machine than Cubically")),
    }
}

pub(super) fn size(work: &Cubically) -> Outcome<Option<Size>> {
    let size = given(&work.size).map(parse_size).transpose();
    size.map_err(|error| Failure::reading("the link", error))
}

pub(super) fn number(text: &str, what: &str) -> Outcome<Option<u64>> {
    let number = given(text).map(u64::from_str).transpose();
    number.map_err(|_| Failure::reading("the link", format_args!("its {what} is not a number")))
}

/// A field, unless it is blank.
pub(super) fn given(field: &str) -> Option<&str> {
    Some(field.trim()).filter(|text| !text.is_empty())
}
