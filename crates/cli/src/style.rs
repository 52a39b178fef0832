//! Colours that the subcommands share.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

pub(crate) const DIM: Style = Style::new().dimmed();
pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();

/// Applies styles, or does not.
#[derive(Clone, Copy)]
pub(crate) struct Brush {
    pub(crate) has_colour: bool,
}

impl Brush {
    pub(crate) fn paint(self, style: Style, text: impl Display) -> String {
        if self.has_colour { format!("{style}{text}{style:#}") } else { text.to_string() }
    }
}
