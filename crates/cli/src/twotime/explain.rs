//! `--explain` as text: the actions that feed a moment, with their running total.

use std::io::{self, Write};

use oddball_twotime::{Action, Moments, Tape, Time};

use super::style;
use crate::style::{BOLD, Brush, GOOD};

pub(super) struct Explanation<'a> {
    pub(super) start: &'a Tape,
    pub(super) time: Time,
    /// The moments up to `time`.
    pub(super) moments: Moments<'a>,
}

impl Explanation<'_> {
    pub(super) fn actions(&self) -> impl Iterator<Item = Action> {
        let actions = self.moments.clone().flat_map(|moment| moment.actions());
        actions.filter(|action| action.feeds(self.time))
    }

    pub(super) fn write(&self, out: &mut impl Write, brush: Brush) -> io::Result<()> {
        let when = self.time.to_string().len();
        let what =
            format!("cell {} +1", self.start.cells().len() - 1).len().max("pointer +1".len());
        let header = format!("{:when$}  half  action  {:what$}  running total", "moment", "effect");
        writeln!(out, "\n{}", brush.paint(BOLD, header))?;
        let mut total = self.start.clone();
        let before_total = when + "  half  action  ".len() + what;
        writeln!(out, "{:before_total$}  {total}", "start")?;
        for action in self.actions() {
            total.apply(&action);
            let effect = match (action.instruction.change(), action.instruction.shift()) {
                (0, 0) => "none".into(),
                (0, shift) => format!("pointer {shift:+}"),
                (change, _) => format!("cell {} {change:+}", action.cell),
            };
            let step = format_args!("{:4}  {:6}", action.axis, action.instruction.symbol());
            let (time, step) =
                (action.time.to_string(), brush.paint(style::of_half(action.axis), step));
            writeln!(out, "{time:when$}  {step}  {effect:what$}  {total}")?;
        }
        let sum = format_args!("{:before_total$}  {total}", format!("tape at {}", self.time));
        writeln!(out, "{}", brush.paint(GOOD, sum))
    }
}
