//! Shows what `check` and `run --portable` find.

use oddball_cubically::Warning;
use oddball_text::Positions;

use super::arguments::Encoding;
use crate::excerpt::{self, Excerpt};
use crate::failure::note;
use crate::input::Source;

/// Writes the warnings on stderr, with the one that the file's encoding earns, and counts them.
pub(super) fn show<'a>(
    source: &Source,
    encoding: Encoding,
    warnings: impl IntoIterator<Item = &'a Warning>,
) -> usize {
    let mut count = 0;
    if encoding == Encoding::Sbcs {
        note(
            excerpt::warning("difference 5: the C interpreter does not run code-page files") + "\n",
        );
        count += 1;
    }
    let positions = Positions::new(&source.text);
    for warning in warnings {
        let (name, text, message) = (&source.name, &source.text, &warning.to_string());
        let help = warning.help.as_deref();
        let excerpt = Excerpt { name, text, span: warning.span.clone(), message, help };
        note(excerpt.warning_at(positions.of(warning.span.start)) + "\n");
        count += 1;
    }
    count
}
