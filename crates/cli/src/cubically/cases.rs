//! The arguments that give cases, and how a case that fails is shown.

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use oddball_cubically::cases::{
    self, Case, Cases, Excerpt, Format, ReadOptions, Tolerance, TrailingNewline, Verdict,
};
use oddball_cubically::{Cube, Options};
use oddball_text::Position;
use unicode_width::UnicodeWidthStr;

use super::arguments::StartArguments;
use crate::failure::{Failure, Outcome};
use crate::input::Source;
use crate::style::{BAD, Brush};

#[derive(Args)]
pub(super) struct CaseArguments {
    /// An input and its output, such as '6 7 -> 42' or '4 -> truthy'; give it once for each case
    #[arg(long, value_name = "'IN -> OUT'")]
    pub(super) case: Vec<String>,
    /// A list of such cases, one to a line, or TOML if the name ends in .toml
    #[arg(long, value_name = "FILE")]
    pub(super) cases: Option<PathBuf>,
    /// Whether the output may have one more newline at its end [default: exact]
    #[arg(long, value_name = "RULE", value_parser = rule())]
    pub(super) trailing_newline: Option<TrailingNewline>,
    /// Whether lines of the output may end in spaces, as on code.golf [default: exact]
    #[arg(long, value_name = "RULE", value_parser = rule().map(|rule| rule == TrailingNewline::Optional))]
    pub(super) trailing_spaces: Option<bool>,
}

fn rule() -> impl TypedValueParser<Value = TrailingNewline> {
    PossibleValuesParser::new(["exact", "optional"]).try_map(|rule| rule.parse())
}

impl CaseArguments {
    pub(super) fn are_given(&self) -> bool {
        self.cases.is_some() || !self.case.is_empty()
    }

    /// What the command line tolerates, whatever a file says.
    pub(super) fn tolerance(&self) -> Tolerance {
        let newline = self.trailing_newline.unwrap_or_default();
        Tolerance { newline, spaces: self.trailing_spaces.unwrap_or_default() }
    }

    /// Those of the file, and then those of `--case`.
    pub(super) fn load(&self) -> Outcome<Cases> {
        self.join(self.file()?.as_ref())
    }

    /// The cases as they were written, in one text, once they are known to be sound.
    pub(super) fn text(&self) -> Outcome<String> {
        let file = self.file()?;
        self.join(file.as_ref())?;
        match file {
            None => Ok(self.case.join("\n")),
            Some((file, _)) if self.case.is_empty() => Ok(file.text),
            Some((file, Format::List)) => {
                Ok(format!("{}\n{}", file.text.trim_end(), self.case.join("\n")))
            }
            Some(_) => Err(Failure::bad_input("a link cannot hold both TOML and --case")),
        }
    }

    fn file(&self) -> Outcome<Option<(Source, Format)>> {
        let Some(path) = &self.cases else { return Ok(None) };
        let file = Source::read(Some(path), Cases::MAX_BYTES)?;
        let format = Format::of_file(&path.to_string_lossy());
        let format = format.unwrap_or_else(|| Format::of_text(&file.text));
        Ok(Some((file, format)))
    }

    fn join(&self, file: Option<&(Source, Format)>) -> Outcome<Cases> {
        if !self.are_given() {
            return Err(Failure::bad_input("give cases with --case 'IN -> OUT' or --cases FILE"));
        }
        let parse = |line: &String| Source::argument("--case", line).parse(Case::parse);
        let more = self.case.iter().map(parse).collect::<Outcome<Vec<_>>>()?;
        let cases = match file {
            None => Cases::new(more, self.tolerance()),
            Some((file, format)) => {
                let CaseArguments { trailing_newline, trailing_spaces, .. } = *self;
                let options =
                    ReadOptions { format: Some(*format), trailing_newline, trailing_spaces };
                file.parse(|text| Cases::parse(text, options))?.with_more(more)
            }
        };
        cases.map_err(Failure::bad_input)
    }
}

/// How each case's run starts. The command line's cube wins over the size in the file of cases.
pub(super) fn options(start: &StartArguments, cases: &Cases) -> Outcome<Options> {
    let mut options = start.options()?;
    if let (None, None, Some(size)) = (start.size, &start.cube, cases.size()) {
        options.memory.cube = Cube::solved(size);
    }
    Ok(options)
}

/// `case 2`, with its line if that is another number.
pub(super) fn name(cases: &Cases, index: usize) -> String {
    match cases.line(index).filter(|&line| line != index + 1) {
        Some(line) => format!("case {} (line {line})", index + 1),
        None => format!("case {}", index + 1),
    }
}

/// The index of the first wrong byte, if that is how a case has failed.
pub(super) fn wrong_byte(verdict: &Verdict) -> Option<usize> {
    matches!(verdict.outcome, cases::Outcome::WrongByte { .. }).then(|| verdict.focus())
}

/// Some lines that say how the program in `source` fails the case at `index`.
pub(super) fn failure(
    cases: &Cases,
    index: usize,
    verdict: &Verdict,
    source: &Source,
    brush: Brush,
) -> String {
    let span = match &verdict.outcome {
        cases::Outcome::WrongByte { span, .. } => span.as_ref(),
        cases::Outcome::Fault(fault) => fault.span.as_ref(),
        _ => None,
    };
    let place = span.map(|span| Position::of(&source.text, span.start));
    let place = place.map(|at| format!(" ({}:{}:{})", source.name, at.line, at.column));
    let heading = brush.paint(BAD, format_args!("{} fails:", name(cases, index)));
    let comparison = comparison(&cases[index], &verdict.printed, wrong_byte(verdict), brush);
    format!("{heading} {}{}\n{comparison}", verdict.outcome, place.unwrap_or_default())
}

/// The case above what was printed, with a mark under the byte at `wrong`.
pub(super) fn comparison(
    case: &Case,
    printed: &[u8],
    wrong: Option<usize>,
    brush: Brush,
) -> String {
    let focus = wrong.unwrap_or(printed.len());
    let expected = case.expected.around(focus);
    let input = Excerpt::around(&case.input, 0);
    let printed = Excerpt::around(printed, focus);
    let column = printed.before.width();
    let mut text = format!("  input     {input}\n  expected  {expected}\n  printed   {printed}\n");
    if wrong.is_some() {
        text += &format!("            {:column$}{}\n", "", brush.paint(BAD, '^'));
    }
    text
}
