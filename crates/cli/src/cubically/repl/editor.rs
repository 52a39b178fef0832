//! Where the prompt's lines come from: a line editor with history and completion, or a pipe.

use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::PathBuf;

use oddball_cubically::Program;
use rustyline::completion::{Completer, Pair};
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Context, Editor};

use super::OWN_COMMANDS;
use super::names::NAMES;
use crate::failure::{Failure, Outcome};

pub(super) enum Lines {
    Typed { editor: Box<Editor<Completion, FileHistory>>, history: Option<PathBuf> },
    Piped(Box<dyn BufRead>),
}

impl Lines {
    pub(super) fn open() -> Outcome<Lines> {
        if !io::stdin().is_terminal() {
            return Ok(Lines::Piped(Box::new(BufReader::new(oddball_text::as_utf8(io::stdin())))));
        }
        let open = || {
            let config = Config::builder().completion_type(CompletionType::List);
            Editor::with_config(config.auto_add_history(true).max_history_size(1000)?.build())
        };
        let mut editor = open().map_err(|error| Failure::reading("the terminal", error))?;
        editor.set_helper(Some(Completion));
        // The prompt works without its history, so a missing or read-only file is no error.
        let history = history_file().inspect(|path| drop(editor.load_history(path)));
        Ok(Lines::Typed { editor: Box::new(editor), history })
    }

    /// The next line, without its end.
    pub(super) fn next(&mut self) -> Outcome<Option<String>> {
        match self {
            Lines::Typed { editor, history } => match editor.readline("> ") {
                Ok(line) => {
                    history.iter().for_each(|path| drop(editor.append_history(path)));
                    Ok(Some(line))
                }
                Err(ReadlineError::Interrupted) => Ok(Some(String::new())),
                Err(ReadlineError::Eof) => Ok(None),
                Err(error) => Err(Failure::reading("the terminal", error)),
            },
            Lines::Piped(reader) => {
                let (mut bytes, limit) = (Vec::new(), Program::MAX_SOURCE_BYTES);
                let count = reader.take(limit as u64 + 1).read_until(b'\n', &mut bytes);
                let count = count.map_err(|error| Failure::reading("stdin", error))?;
                let line = oddball_text::read(&bytes[..], limit)
                    .map_err(|error| Failure::reading("a line of stdin", error))?;
                Ok((count > 0).then(|| line.trim_end_matches(['\r', '\n']).into()))
            }
        }
    }
}

fn history_file() -> Option<PathBuf> {
    let state = std::env::var_os("XDG_STATE_HOME").map(PathBuf::from);
    let state = state.filter(|path| path.is_absolute());
    let folder =
        state.or_else(|| Some(std::env::home_dir()?.join(".local/state")))?.join("oddball");
    std::fs::create_dir_all(&folder).ok()?;
    Some(folder.join("cubically-history"))
}

/// Turns the start of a name into its character.
pub(super) struct Completion;

impl Completer for Completion {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        at: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        Ok(line[..at].rfind('\\').map_or((at, Vec::new()), |start| {
            (start, candidates(&line[start + 1..at], start == 0))
        }))
    }
}

fn candidates(typed: &str, starts_line: bool) -> Vec<Pair> {
    let is_wanted =
        |(name, character): &&(String, char)| !character.is_ascii() && name.starts_with(typed);
    let characters: Vec<_> = NAMES.iter().filter(is_wanted).collect();
    let own = OWN_COMMANDS.iter().map(|command| command.0);
    let own: Vec<_> = own.filter(|name| starts_line && name.starts_with(typed)).collect();
    let pair = |display, replacement| Pair { display, replacement };
    if let ([(_, only)], []) = (&characters[..], &own[..]) {
        return vec![pair(only.to_string(), only.to_string())];
    }
    // While there is a choice, completion extends the name as far as the candidates agree.
    let characters =
        characters.iter().map(|(name, c)| pair(format!("{c} \\{name}"), format!("\\{name}")));
    own.iter()
        .map(|name| pair(format!("\\{name}"), format!("\\{name}")))
        .chain(characters)
        .collect()
}

impl rustyline::Helper for Completion {}
impl rustyline::highlight::Highlighter for Completion {}
impl rustyline::validate::Validator for Completion {}
impl rustyline::hint::Hinter for Completion {
    type Hint = String;
}

#[cfg(test)]
mod tests {
    use super::candidates;

    #[test]
    fn a_name_completes_to_its_character_once_it_is_the_only_one() {
        let complete = |typed, starts_line| -> Vec<String> {
            candidates(typed, starts_line).into_iter().map(|pair| pair.replacement).collect()
        };
        assert_eq!(complete("x", true), ["⊕"]);
        assert_eq!(complete("layer2", false), ["₂"]);
        assert_eq!(complete("s", false), ["\\scramble", "\\solve", "\\store", "\\swap"]);
        assert_eq!(complete("un", true), ["\\undo"]);
        assert!(complete("un", false).is_empty());
    }
}
