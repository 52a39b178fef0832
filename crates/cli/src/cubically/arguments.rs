//! The arguments that several subcommands share: which program, and how it starts.

use std::ffi::{OsStr, OsString};
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use oddball_cubically::{Cube, FileForm, Memory, Options, Program, Size, Template, codepage};
use oddball_link::Cubically;
use oddball_text::ReadError;

use super::linked;
use crate::failure::{Failure, Outcome};
use crate::input::{DASH, Source, Stream, check_stdin_is_read_once};

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub(super) enum Encoding {
    /// UTF-8, or UTF-16 with a byte-order mark
    #[default]
    Utf8,
    /// The code page, one byte per character
    Sbcs,
}

#[derive(Args)]
pub(super) struct ProgramArguments {
    /// The program, or a link to it on Try It Online or in the playground [default: stdin]
    pub(super) file: Option<PathBuf>,
    /// The program itself, in place of a file
    #[arg(short = 'e', long = "eval", value_name = "CODE", conflicts_with = "file")]
    pub(super) code: Option<String>,
    /// The file's encoding
    #[arg(long, value_enum, default_value_t, conflicts_with = "code")]
    pub(super) encoding: Encoding,
}

impl ProgramArguments {
    /// Refuses to read stdin for more than one of the program, its cube and these other files.
    pub(super) fn check_stdin(
        &self,
        start: &StartArguments,
        others: &[(&str, Option<&Path>)],
    ) -> Outcome {
        let program = self.code.is_none().then(|| self.file.as_deref().unwrap_or(Path::new(DASH)));
        let own = [("the program", program), ("--cube", start.cube.as_deref())];
        check_stdin_is_read_once(&[&own, others].concat())
    }

    /// The work that comes with the program, if that is given as a link.
    pub(super) fn linked(&self) -> Outcome<Option<Cubically>> {
        linked::open(self.file.as_deref())
    }

    /// The input that comes with the program. A link with none leaves stdin to be read.
    pub(super) fn linked_input(&self) -> Outcome<Option<String>> {
        Ok(self.linked()?.map(|work| work.input).filter(|input| !input.is_empty()))
    }

    /// The program's text, which need not parse.
    pub(super) fn source(&self) -> Outcome<Source> {
        Ok(self.source_and_form()?.0)
    }

    pub(super) fn source_and_form(&self) -> Outcome<(Source, FileForm)> {
        match &self.code {
            Some(code) => Ok((Source::argument("-e", code), FileForm::Utf8)),
            None => read_source_and_form(self.file.as_deref(), self.encoding, "--encoding sbcs"),
        }
    }
}

#[derive(Args)]
pub(super) struct TemplateSwitch {
    /// The program is a template, with literals such as "text" and #100
    #[arg(long)]
    pub(super) template: bool,
}

impl TemplateSwitch {
    /// It is also on if the program's link says so.
    pub(super) fn or_linked(&self, program: &ProgramArguments) -> Outcome<TemplateSwitch> {
        let is_linked = program.linked()?.is_some_and(|work| work.template);
        Ok(TemplateSwitch { template: self.template || is_linked })
    }

    pub(super) fn load(&self, arguments: &ProgramArguments) -> Outcome<(Source, Program)> {
        let source = arguments.source()?;
        let program = self.parse(&source)?;
        Ok((source, program))
    }

    pub(super) fn parse(&self, source: &Source) -> Outcome<Program> {
        match self.template {
            true => source.parse(|text| Template::parse(text)?.program()),
            false => source.parse(Program::parse),
        }
    }
}

/// Reads a program's text. `sbcs_flag` is how the user asks for the code page.
pub(super) fn read_source(
    path: Option<&Path>,
    encoding: Encoding,
    sbcs_flag: &str,
) -> Outcome<Source> {
    Ok(read_source_and_form(path, encoding, sbcs_flag)?.0)
}

pub(super) fn read_source_and_form(
    path: Option<&Path>,
    encoding: Encoding,
    sbcs_flag: &str,
) -> Outcome<(Source, FileForm)> {
    if let Some(work) = linked::open(path)? {
        return Ok((Source::argument(linked::NAME, &work.code), FileForm::Utf8));
    }
    let stream = Stream::open(path)?;
    let name = stream.name.clone();
    let (text, form) = match encoding {
        Encoding::Sbcs => {
            let text = codepage::decode(&stream.bytes(Program::MAX_SOURCE_BYTES)?);
            (text.map_err(|error| Failure::reading(&name, error))?, FileForm::CodePage)
        }
        Encoding::Utf8 => {
            let read = oddball_text::read_with_mark(stream.reader, Program::MAX_SOURCE_BYTES);
            let (text, mark) = read.map_err(|error| match error {
                ReadError::Io(_) | ReadError::TooLong { .. } => Failure::reading(&name, error),
                ReadError::NotText { .. } | ReadError::HalfCharacter(_) => Failure::reading(
                    &name,
                    format_args!("{error}; if it is in the code page, use {sbcs_flag}"),
                ),
            })?;
            (text, mark.into())
        }
    };
    Ok((Source { name, text }, form))
}

pub(super) fn parse_size(text: &str) -> Result<Size, String> {
    let range = || format!("the size must be a number from {} to {}", Size::MIN, Size::MAX);
    text.parse().ok().and_then(|side| Size::new(side).ok()).ok_or_else(range)
}

#[derive(Args)]
pub(super) struct StartArguments {
    /// The side of the cube, from 2 to 4096 [default: 3, or that of --cube]
    #[arg(long, value_name = "N", value_parser = parse_size)]
    pub(super) size: Option<Size>,
    /// Start from the cube in this file: a net, a dump, or a URFDLB letter for each sticker
    #[arg(long, value_name = "FILE")]
    pub(super) cube: Option<PathBuf>,
    /// The random seed for `↫` and `↬`
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
    /// Stop with an error after this many steps
    #[arg(long, value_name = "N")]
    pub(super) max_steps: Option<u64>,
    /// The text of a starting cube that came in a link.
    #[arg(skip)]
    linked_cube: Option<String>,
}

impl StartArguments {
    /// What they leave out comes from the program's link, if it has one.
    pub(super) fn or_linked(&self, program: &ProgramArguments) -> Outcome<StartArguments> {
        let mut work = program.linked()?.unwrap_or_default();
        if self.cube.is_some() {
            work.size.clear();
        }
        Ok(StartArguments {
            size: self.size.map_or_else(|| linked::size(&work), |size| Ok(Some(size)))?,
            cube: self.cube.clone(),
            seed: self.seed.or(linked::number(&work.seed, "seed")?),
            max_steps: self.max_steps.or(linked::number(&work.max_steps, "step limit")?),
            linked_cube: linked::given(&work.cube).map(|_| work.cube.clone()),
        })
    }

    pub(super) fn has_cube(&self) -> bool {
        self.cube.is_some() || self.linked_cube.is_some()
    }

    pub(super) fn options(&self) -> Outcome<Options> {
        let net = match &self.cube {
            Some(path) => Some(Source::read(Some(path), Cube::MAX_NET_BYTES)?),
            None => self.linked_cube.as_ref().map(|text| Source::argument(linked::NAME, text)),
        };
        let options = Options {
            memory: match net {
                None => Memory::new(Cube::solved(self.size.unwrap_or_default())),
                Some(net) => net.parse(|text| Memory::parse(text, self.size))?,
            },
            seed: self.seed.unwrap_or_else(fresh_seed),
            max_steps: self.max_steps,
            ..Options::default()
        };
        Ok(options)
    }
}

#[derive(Args)]
pub(super) struct InputText {
    /// The program's input, exactly as it is given here
    #[arg(long, value_name = "TEXT")]
    input_text: Option<OsString>,
}

impl InputText {
    pub(super) fn bytes(&self) -> Option<&[u8]> {
        self.input_text.as_deref().map(OsStr::as_encoded_bytes)
    }
}

/// The input of a command that has stdin for other uses.
#[derive(Args)]
pub(super) struct InputArguments {
    /// The program's input [default: none]
    #[arg(long = "input", value_name = "FILE", conflicts_with = "input_text")]
    pub(super) input_file: Option<PathBuf>,
    #[command(flatten)]
    text: InputText,
}

impl InputArguments {
    /// Going back means reading the input again, so all of it is held in memory.
    const MAX_BYTES: usize = 256 << 20;

    /// The bytes that are given, or else those in the program's link.
    pub(super) fn read_or_linked(&self, program: &ProgramArguments) -> Outcome<Vec<u8>> {
        match (&self.input_file, self.text.bytes(), program.linked_input()?) {
            (None, None, Some(input)) => Ok(input.into()),
            _ => self.read(),
        }
    }

    /// The bytes, exactly as they are.
    pub(super) fn read(&self) -> Outcome<Vec<u8>> {
        match &self.input_file {
            Some(path) => Stream::open(Some(path))?.bytes(InputArguments::MAX_BYTES),
            None => Ok(self.text.bytes().unwrap_or_default().into()),
        }
    }
}

/// A different number on every run: the standard library keys its hashers at random.
pub(super) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(())
}
