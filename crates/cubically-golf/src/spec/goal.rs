//! What a golfer asks for.

use std::sync::Arc;

use oddball_cubically::cases::{Case, Cases, Tolerance, Trial};
use oddball_cubically::{Size, Template};
use oddball_cubically_ir::statements::{self, Domain};

use super::wanted::Wanted;

/// What the code must do. All that is given must hold, and the default asks for no output.
#[derive(Clone, Debug)]
pub struct Goal {
    /// The cases to pass. A text is one case with no input.
    pub cases: Option<Cases>,
    /// A program that says what to do on every input. The cases then only check it.
    pub source: Option<Source>,
    /// A program that meets the goal. No answer is longer, but for a last `&` that it lacks.
    pub from: Option<String>,
    /// The values to leave in memory.
    pub state: Wanted,
    /// The size of the cube.
    pub size: Size,
    /// Code that runs first. The answer is what to write after it.
    pub after: String,
    /// The most steps that the answer may take on a case.
    pub max_steps: u64,
    /// Whether passing the cases is enough. Otherwise the answer does what its source does, and
    /// agrees with [`Goal::from`] or a filled template on many inputs like the cases'.
    pub fit_cases: bool,
    /// Whether inputs of numbers come only as the cases give them. Otherwise the answer passes
    /// both with and without a newline after them.
    pub exact_input: bool,
}

/// A program in another language than plain Cubically.
#[derive(Clone, Debug)]
pub enum Source {
    /// It may have holes only if there are cases.
    Template(Template),
    /// The answer prints what these do, on every input in their domain.
    Statements {
        /// They have been [optimised](statements::optimise).
        program: statements::Program,
        /// That of the program as it was written.
        domain: Arc<Domain>,
    },
}

impl Source {
    /// Whether it says what to do on every input, as a template with a hole does not.
    pub fn is_whole(&self) -> bool {
        match self {
            Source::Template(template) => !template.has_holes(),
            Source::Statements { .. } => true,
        }
    }
}

impl Goal {
    /// The longest text.
    pub const MAX_TEXT_BYTES: usize = 1 << 20;

    /// Printing exactly these bytes, with empty input.
    pub fn text(text: impl Into<Vec<u8>>) -> Goal {
        Goal::text_within(text, Tolerance::default())
    }

    /// As [`Goal::text`], but the output may have some more white space.
    pub fn text_within(text: impl Into<Vec<u8>>, tolerance: Tolerance) -> Goal {
        Goal::cases(Cases::new(vec![Case::output("", text)], tolerance).expect("one case agrees"))
    }

    /// Passing these cases, on the cube that they ask for.
    pub fn cases(cases: Cases) -> Goal {
        Goal { size: cases.size().unwrap_or_default(), cases: Some(cases), ..Goal::default() }
    }

    /// Leaving these values in memory.
    pub fn state(state: Wanted) -> Goal {
        Goal { state, ..Goal::default() }
    }

    /// Printing what this template does, on every input.
    pub fn template(template: Template) -> Goal {
        Goal { source: Some(Source::Template(template)), ..Goal::default() }
    }
}

impl Default for Goal {
    fn default() -> Goal {
        Goal {
            cases: None,
            source: None,
            from: None,
            state: Wanted::default(),
            size: Size::THREE,
            after: String::new(),
            max_steps: Trial::DEFAULT_MAX_STEPS,
            fit_cases: false,
            exact_input: false,
        }
    }
}
