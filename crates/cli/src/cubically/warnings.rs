//! Shows what `check`, `test` and `run` find.

use oddball_cubically::Warning;
use oddball_text::Positions;

use crate::excerpt::{self, Excerpt};
use crate::failure::note;
use crate::input::Source;

/// Writes the warnings on stderr, and counts them.
pub(super) fn show<'a>(source: &Source, warnings: impl IntoIterator<Item = &'a Warning>) -> usize {
    let positions = Positions::new(&source.text);
    let render = |warning: &Warning| {
        let (name, text, message) = (&source.name, &source.text, &warning.to_string());
        if warning.span.is_empty() {
            return excerpt::warning(message);
        }
        let help = warning.help.as_deref();
        let excerpt = Excerpt { name, text, span: warning.span.clone(), message, help };
        excerpt.warning_at(positions.of(warning.span.start))
    };
    warnings.into_iter().inspect(|warning| note(render(warning) + "\n")).count()
}
