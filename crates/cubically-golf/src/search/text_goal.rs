//! A text with all that the options add to it: a newline that may follow, and a program to shrink.

use crate::run::judge::Judge;
use crate::run::options::{GolfError, Options};
use crate::run::search::Search;
use crate::run::task::{Meter, Stage};
use crate::search::peephole::{self, Subject};
use crate::spec::after::MAX_WORK_IN_ALL;
use crate::spec::problem::Problem;
use crate::spec::start::Start;
use oddball_cubically::cases::{Case, Cases, TrailingNewline};
use oddball_cubically::{Cube, Io, Program, Size, Stepper};

pub(crate) struct TextGoal<S> {
    /// A search for each text that would do.
    searches: Vec<S>,
    /// Whether the text with a newline is worth a search, or is only accepted.
    races_newline: bool,
    shrinking: Option<Shrinking>,
}

struct Shrinking {
    subject: Subject,
    after: String,
    size: Size,
    max_states: u64,
}

impl<S: Search> TextGoal<S> {
    /// `search` sets up the search for one exact text.
    pub(crate) fn new(
        text: Vec<u8>,
        options: &Options,
        search: impl Fn(Vec<u8>, &Options) -> Result<S, GolfError>,
    ) -> Result<TextGoal<S>, GolfError> {
        let mut searches = vec![search(text.clone(), options)?];
        if options.trailing_newline == TrailingNewline::Optional {
            // Only the longest text fails here, and it has to do without the newline.
            searches.extend(search([&text[..], b"\n"].concat(), options).ok());
        }
        let shrinking = options.from.as_ref().map(|code| Shrinking::new(&text, code, options));
        // A last newline can only save bytes by making the last line like the others.
        Ok(TextGoal {
            searches,
            races_newline: text.contains(&b'\n'),
            shrinking: shrinking.transpose()?,
        })
    }
}

impl Shrinking {
    fn new(text: &[u8], code: &str, options: &Options) -> Result<Shrinking, GolfError> {
        if options.after.is_empty() {
            let cases = Cases::new(vec![Case::output("", text)], options.trailing_newline);
            let problem = Problem::new(cases.expect("one case has no conflict"), options)?;
            problem.check(code).map_err(|error| match error {
                GolfError::FromFails { reason, .. } => GolfError::FromFails { case: None, reason },
                other => other,
            })?;
        }
        Ok(Shrinking {
            subject: Subject::of_text(&Start::new(options)?, text, options.trailing_newline),
            after: options.after.clone(),
            size: options.size,
            max_states: options.max_states(),
        })
    }

    /// Whether code that prints the text meets no difference from the C interpreter. A search for a
    /// text writes no other, but what is left of the user's program could.
    fn is_portable(&self, code: &str) -> bool {
        let Ok(program) = Program::parse(&format!("{}{code}", self.after)) else { return false };
        let options = oddball_cubically::Options::new(Cube::solved(self.size));
        let mut stepper = Stepper::with_differences(&program, options);
        let (mut input, mut output) = (std::io::empty(), std::io::sink());
        stepper.advance(&mut Io::new(&mut input, &mut output), MAX_WORK_IN_ALL).is_ok()
            && stepper.differences().all(|difference| difference.span.start < self.after.len())
    }
}

impl<S: Search> Search for TextGoal<S> {
    fn accepts(&self, code: &str) -> bool {
        self.searches.iter().any(|search| search.accepts(code))
            && self.shrinking.as_ref().is_none_or(|shrinking| shrinking.is_portable(code))
    }

    fn first_answer(&self) -> Option<Vec<u8>> {
        self.searches[0].first_answer()
    }

    async fn run(&self, judge: &Judge, meter: &mut Meter) {
        let mut stages = Vec::new();
        for search in self.searches.iter().take(1 + usize::from(self.races_newline)) {
            stages.push(Stage::new(1, meter, |mut meter| async move {
                search.run(judge, &mut meter).await;
            }));
        }
        if let Some(Shrinking { subject, max_states, .. }) = &self.shrinking {
            stages.push(Stage::new(1, meter, |mut meter| async move {
                peephole::search(subject, *max_states, judge, &mut meter).await;
            }));
        }
        meter.take_turns(stages, |_| false).await;
    }
}
