//! `oddball cubically bytes`, `encode` and `decode`. None of them needs the program to parse.

use std::io::IsTerminal;
use std::path::PathBuf;

use clap::Args;
use oddball_cubically::cases::Cases;
use oddball_cubically::{Template, answer, codepage};
use oddball_link::State;

use super::arguments::{Encoding, ProgramArguments, StartArguments, read_source};
use super::cases::CaseArguments;
use super::python::Python;
use super::{comparison, link};
use crate::failure::{Failure, Outcome, note};
use crate::post::PostArguments;
use crate::{excerpt, output};

#[derive(Args)]
#[command(mut_arg("base", |argument| argument.requires("post")))]
#[command(mut_arg("case", |argument| argument.requires("post")))]
#[command(mut_arg("cases", |argument| argument.requires("post")))]
pub(crate) struct BytesArguments {
    #[command(flatten)]
    program: ProgramArguments,
    /// Print a Code Golf answer in Markdown, with the score
    #[arg(long)]
    post: bool,
    #[command(flatten)]
    link: PostArguments,
    #[command(flatten)]
    start: StartArguments,
    /// The input that the post's links give the program
    #[arg(long, value_name = "TEXT", requires = "post")]
    input_text: Option<String>,
    /// Check the program against this Python, and add the Python and its valid inputs to the post
    #[arg(long, value_name = "FILE", requires = "post")]
    python: Option<PathBuf>,
    /// Skip the comparison, and say in the post that only samples were checked
    #[arg(long, requires = "python")]
    fit_cases: bool,
    #[command(flatten)]
    cases: CaseArguments,
}

pub(super) fn bytes(arguments: &BytesArguments) -> Outcome {
    let files =
        [("--python", arguments.python.as_deref()), ("--cases", arguments.cases.cases.as_deref())];
    arguments.program.check_stdin(&arguments.start, &files)?;
    let source = arguments.program.source()?;
    let text = &source.text;
    if !arguments.post {
        output::print(format!("{}\n", codepage::score(text)))?;
        answer::last_newline_warning(text).inspect(|warning| note(excerpt::warning(warning)));
        return Ok(());
    }
    source.parse(Template::check_is_compiled)?;
    let start = arguments.start.or_linked(&arguments.program)?;
    let cases = arguments.cases.are_given().then(|| arguments.cases.load()).transpose()?;
    let options = super::cases::options_for_size(&start, cases.as_ref().and_then(Cases::size))?;
    let memory = options.memory.clone();
    let mut post = answer::post(text, &memory);
    let mut work = link::work(&answer::code(text), &start, &memory);
    if let Some(cases) = &cases {
        post = answer::with_cases(post, text, &memory, cases);
    }
    if let Some(path) = &arguments.python {
        let python = Python::load(path, None)?;
        if !arguments.fit_cases {
            comparison::require_agreement(&python, &source, &options)?;
        }
        let domain = python.domain.to_string();
        post = post.with_python(&python.source.text, &domain, arguments.fit_cases);
        work.python = python.source.text;
    }
    let input = arguments.input_text.clone().or(arguments.program.linked_input()?);
    work.input = input.unwrap_or_default();
    let post = post.with_tio_link(link::to_tio(&work, &memory));
    arguments.link.print(post, || Ok(State::Cubically(work)))
}

#[derive(Args)]
pub(crate) struct EncodeArguments {
    #[command(flatten)]
    program: ProgramArguments,
    /// Write the bytes to this file [default: stdout]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub(super) fn encode(arguments: &EncodeArguments) -> Outcome {
    let bytes = arguments.program.source()?.parse(codepage::encode)?;
    output::save(arguments.output.as_deref(), bytes)
}

#[derive(Args)]
pub(crate) struct DecodeArguments {
    /// The program, in the code page [default: stdin]
    file: Option<PathBuf>,
    /// The bytes themselves, in place of a file
    #[arg(short = 'e', long = "eval", value_name = "BYTES", conflicts_with = "file")]
    code: Option<std::ffi::OsString>,
    /// Write the text to this file [default: stdout]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub(super) fn decode(arguments: &DecodeArguments) -> Outcome {
    let mut text = match &arguments.code {
        Some(code) => codepage::decode(code.as_encoded_bytes())
            .map_err(|error| Failure::reading("-e", error))?,
        None => read_source(arguments.file.as_deref(), Encoding::Sbcs, "")?.text,
    };
    // A newline is a command, so one is added only to keep the shell's prompt off the line.
    if arguments.output.is_none() && std::io::stdout().is_terminal() && !text.ends_with('\n') {
        text.push('\n');
    }
    output::save(arguments.output.as_deref(), text)
}
