//! The `cubically` binary, which takes the C interpreter's arguments and always dumps.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::Path;

use oddball_cubically::{Cube, Echo, FileForm, Io, Options, Program, Size, codepage};

use super::arguments::{self, Encoding};
use super::drive::{self, Differences, Engine};
use crate::failure::{Failure, Outcome};
use crate::input::Source;
use crate::output;

const USAGE: &str = "\
Usage: cubically FLAGS (FILE | CODE) [SIZE]

FLAGS are letters, in either case except for `s` and `p`:
  f  the program is in FILE (the default)    s  the program is CODE
  u  it is UTF-8 (the default)               c  it is in the code page
  r  read the cube from stdin first          S  stop once solved, as after `s`
  p  echo turns, as after `p`                P  echo them prettily, as after `P`
  d  trace each command on stderr

SIZE is the side of the cube: 3 unless it is given. Arguments after it are ignored.
`oddball cubically` can do much more.

Example:
  cubically su 'RD3F2%5'
";

pub(crate) fn run(words: &[OsString]) -> Outcome {
    let (flags, program, size) = match words {
        [only] if only == "--version" || only == "-V" => {
            return output::print(concat!("cubically ", env!("CARGO_PKG_VERSION"), "\n"));
        }
        [only] if only.as_encoded_bytes().contains(&b'h') => return output::print(USAGE),
        [flags, program] => (flags, program, Size::default()),
        [flags, program, size, ..] => (flags, program, parse_size(size)?),
        _ => return Err(Failure::bad_input_rendered(USAGE.trim_end().into())),
    };
    let fold =
        |flag: char| if matches!(flag, 'S' | 'P') { flag } else { flag.to_ascii_lowercase() };
    let flags: String = flags.to_string_lossy().chars().map(fold).collect();
    if let Some(flag) = flags.chars().find(|&flag| !"-fsucrSpPdh".contains(flag)) {
        return Err(Failure::bad_input(format_args!(
            "{flag:?} is not a flag: see `cubically --help`"
        )));
    }
    // Of two flags that contradict each other, the later one holds.
    let prefers = |this: char, that: char| flags.rfind(this) > flags.rfind(that);
    let encoding = if prefers('c', 'u') { Encoding::Sbcs } else { Encoding::Utf8 };
    let (source, form) = match prefers('s', 'f') {
        true => (Source::argument("CODE", &decode(program, encoding)?), FileForm::Utf8),
        false => arguments::read_source_and_form(Some(Path::new(program)), encoding, SBCS_FLAG)?,
    };
    let program = source.parse(Program::parse)?;

    let mut input = io::stdin().lock();
    let cube = match flags.contains('r') {
        true => Io::new(&mut input, &mut io::sink()).read_net(size).map_err(Failure::bad_input)?,
        false => Cube::solved(size),
    };
    let mut options = Options::new(cube);
    options.seed = arguments::fresh_seed();
    options.stop_when_solved = flags.contains('S');
    if flags.contains(['p', 'P']) {
        options.echo = if flags.contains('P') { Echo::Pretty } else { Echo::Plain };
    }
    let mut engine = Engine::new(&program, options, flags.contains('d'));
    let mut differences = Differences::new(&program, form);
    let outcome = drive::to_the_end(&mut engine, &source, &mut input, &mut differences);
    if !outcome.as_ref().is_err_and(Failure::is_quiet_success) {
        drive::dump(engine.memory());
    }
    outcome
}

const SBCS_FLAG: &str = "the flag `c` (`--encoding sbcs` in oddball)";

fn decode(code: &OsStr, encoding: Encoding) -> Outcome<String> {
    let bytes = code.as_encoded_bytes();
    match encoding {
        Encoding::Sbcs => codepage::decode(bytes).map_err(|error| Failure::reading("CODE", error)),
        Encoding::Utf8 => oddball_text::decode(bytes).map_err(|error| {
            Failure::reading(
                "CODE",
                format_args!("{error}; if it is in the code page, use {SBCS_FLAG}"),
            )
        }),
    }
}

/// Reads the digits at the start of the word, as C's `atoi` does. A negative size counts as
/// positive, and one below 2, or none, as 3.
fn parse_size(word: &OsStr) -> Outcome<Size> {
    let word = word.to_string_lossy();
    let number = word.trim_start_matches([' ', '\t', '\n', '\x0B', '\x0C', '\r']);
    let unsigned = number.strip_prefix(['+', '-']).unwrap_or(number);
    let digits = unsigned.split(|character: char| !character.is_ascii_digit()).next().unwrap_or("");
    if matches!(digits.trim_start_matches('0'), "" | "1") {
        return Ok(Size::default());
    }
    arguments::parse_size(digits)
        .map_err(|error| Failure::bad_input(format_args!("{error}, not {word:?}")))
}
