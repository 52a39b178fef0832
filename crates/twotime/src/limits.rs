//! The sizes beyond which a job is refused before it starts.

use crate::time::MAX_TIME;
use crate::{Tape, Time};

const MAX_STATE: u64 = 1 << 24;
const MAX_LISTED: u64 = 10_000_000;
const MAX_DRAWN: u64 = 100_000;

/// A job that is too big.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{what} is {found}, but the limit is {limit}")]
pub struct LimitError {
    what: &'static str,
    found: u64,
    limit: u64,
}

fn check(what: &'static str, found: u64, limit: u64) -> Result<(), LimitError> {
    if found <= limit { Ok(()) } else { Err(LimitError { what, found, limit }) }
}

fn check_time(at: Time) -> Result<(), LimitError> {
    check("the longer axis", at.upright().y.into(), MAX_TIME.into())
}

pub(crate) fn check_run(tape: &Tape, at: Time) -> Result<(), LimitError> {
    check_time(at)?;
    check("the shorter axis × cells", u64::from(at.upright().x) * tape.len() as u64, MAX_STATE)
}

pub(crate) fn check_listing(tape: &Tape, at: Time) -> Result<(), LimitError> {
    check_time(at)?;
    check("too much to list: moments × cells", at.moments() * tape.len() as u64, MAX_LISTED)
}

pub(crate) fn check_drawing(tape: &Tape, at: Time) -> Result<(), LimitError> {
    check_time(at)?;
    check("too much to draw: moments × cells", at.moments() * tape.len() as u64, MAX_DRAWN)
}
