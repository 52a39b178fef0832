//! The arguments that give cases, the command that prints them, and how a case that fails is shown.

use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use oddball_cubically::cases::{
    self, Case, Cases, Excerpt, Format, Inputs, ReadOptions, Tolerance, TrailingNewline, Verdict,
};
use oddball_cubically::{Cube, Options, Size};
use oddball_text::Position;
use unicode_width::UnicodeWidthStr;

use super::arguments::StartArguments;
use crate::failure::{Failure, Outcome, note};
use crate::input::{DASH, Source};
use crate::output;
use crate::style::{BAD, Brush};

#[derive(Args)]
pub(super) struct CaseArguments {
    /// An input and its output, such as '6 7 -> 42' or '4 -> truthy'; give it once for each case
    #[arg(long, value_name = "'IN -> OUT'")]
    pub(super) case: Vec<String>,
    /// A file of test cases: a list pasted from a challenge, or TOML
    #[arg(long, value_name = "FILE")]
    pub(super) cases: Option<PathBuf>,
    /// Whether the output may end with an extra newline [default: exact]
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

    /// Those of the file, and then those of `--case`. It says how a list was read.
    pub(super) fn load(&self) -> Outcome<Cases> {
        Self::join(&self.texts()?, true)
    }

    /// As [`CaseArguments::load`], but there may be no outputs at all.
    pub(super) fn load_cases_or_inputs(&self) -> Outcome<Given> {
        let texts = self.texts()?;
        if let [only] = &texts[..]
            && let Some(inputs) = Inputs::alone_in(&only.source.text, only.options)
        {
            return Ok(Given::Inputs(inputs));
        }
        Self::join(&texts, true).map(Given::Cases)
    }

    /// The cases in one text: as they were written if that reads the same, and otherwise in TOML.
    pub(super) fn text(&self) -> Outcome<String> {
        let texts = self.texts()?;
        let cases = Self::join(&texts, false)?;
        let written = match &texts[..] {
            [file, typed] => format!("{}\n{}", file.source.text.trim_end(), typed.source.text),
            _ => texts[0].source.text.clone(),
        };
        let options =
            ReadOptions { trailing_newline: self.trailing_newline, ..ReadOptions::default() };
        let is_same = |read: Cases| read[..] == cases[..] && read.tolerance() == cases.tolerance();
        Ok(if Cases::parse(&written, options).is_ok_and(is_same) {
            written
        } else {
            cases.to_toml()
        })
    }

    /// The file, and all of `--case` as one list, so that `1, 2` means the same in each.
    fn texts(&self) -> Outcome<Vec<Text>> {
        let CaseArguments { trailing_newline, trailing_spaces, .. } = *self;
        let options = ReadOptions { format: None, trailing_newline, trailing_spaces };
        let file = self.cases.as_deref().map(|path| Text::of_file(path, options));
        let typed = (!self.case.is_empty()).then(|| Text::of_arguments(&self.case, options));
        file.into_iter().chain(typed).collect()
    }

    fn join(texts: &[Text], says_how: bool) -> Outcome<Cases> {
        match texts {
            [] => Err(Failure::bad_input("give cases with --case 'IN -> OUT' or --cases FILE")),
            [first, others @ ..] => others.iter().try_fold(first.parse(says_how)?, |all, text| {
                all.with_more(text.parse(says_how)?.to_vec()).map_err(Failure::bad_input)
            }),
        }
    }
}

/// What `test` can be given.
pub(super) enum Given {
    Cases(Cases),
    Inputs(Inputs),
}

/// Cases that have yet to be read.
struct Text {
    source: Source,
    options: ReadOptions,
}

impl Text {
    fn of_file(path: &Path, options: ReadOptions) -> Outcome<Text> {
        let format = Format::of_file(&path.to_string_lossy());
        let source = Source::read(Some(path), Cases::MAX_BYTES)?;
        Ok(Text { source, options: ReadOptions { format, ..options } })
    }

    fn of_arguments(cases: &[String], options: ReadOptions) -> Outcome<Text> {
        if cases.iter().any(|case| case.trim().contains(['\n', '\r'])) {
            return Err(Failure::bad_input(
                r#"a --case is one line: write a newline in double quotes, as in "a\nb""#,
            ));
        }
        let lines = cases.iter().map(|case| case.trim());
        let lines = Vec::from_iter(lines.map(|line| if line.is_empty() { r#""""# } else { line }));
        let options = ReadOptions { format: Some(Format::Typed), ..options };
        Ok(Text { source: Source::argument("--case", &lines.join("\n")), options })
    }

    /// A `--case` that means just what it says is not remarked on.
    fn parse(&self, says_how: bool) -> Outcome<Cases> {
        let cases = self.source.parse(|text| Cases::parse(text, self.options))?;
        let is_typed = self.options.format == Some(Format::Typed);
        if let Some(reading) =
            cases.reading().filter(|it| says_how && !(is_typed && it.is_literal()))
        {
            note(format_args!("Read {reading}."));
        }
        Ok(cases)
    }
}

#[derive(Args)]
pub(crate) struct Arguments {
    /// A challenge's list of cases, or TOML [default: stdin]
    file: Option<PathBuf>,
}

/// `oddball cubically cases`.
pub(super) fn run(arguments: &Arguments) -> Outcome {
    let path = arguments.file.as_deref().unwrap_or(Path::new(DASH));
    output::print(Text::of_file(path, ReadOptions::default())?.parse(true)?.to_toml())
}

/// How each case's run starts. The command line's cube wins over the size in the file of cases.
pub(super) fn options(start: &StartArguments, cases: &Cases) -> Outcome<Options> {
    options_for_size(start, cases.size())
}

pub(super) fn options_for_size(start: &StartArguments, size: Option<Size>) -> Outcome<Options> {
    let mut options = start.options()?;
    if let (None, false, Some(size)) = (start.size, start.has_cube(), size) {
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
