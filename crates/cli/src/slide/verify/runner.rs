//! Puts one trial through the user's command in a folder of its own, and looks at what it wrote.

use std::collections::HashSet;
use std::sync::Mutex;
use std::time::Duration;
use std::{fs, io};

use oddball_slide::{Blocks, Board};

use super::folder::{Dated, Folder, Written};
use super::process::{Ending, Process};
use super::shell::Shell;
use super::trials::Trial;

/// To see what a command does without input, it gets a few times as long as its whole run took, and
/// a margin for a busy machine.
const PATIENCE_FACTOR: u32 = 3;
const PATIENCE_MARGIN: Duration = Duration::from_secs(1);

/// The rule that a run broke.
#[derive(PartialEq)]
pub(super) enum Problem {
    Hung,
    WroteNothing,
    /// These files have the right text, but were there before the program had its input.
    OnlyCopied(Vec<String>),
    /// It wrote these files, which are all programs, and not the same one.
    WroteSeveral(Vec<String>),
    WroteWrong(Written),
    IgnoredInput,
}

/// A failed trial, cut down to the moves that were made.
pub(super) struct Fault {
    pub(super) trial: Trial,
    /// What the last move should have given.
    pub(super) expected: Board,
    pub(super) problem: Problem,
    pub(super) ending: Ending,
}

pub(super) enum Attempt {
    Passed,
    /// It timed out on a board for which that is no fault.
    TooSlow,
    Failed(Box<Fault>),
}

pub(super) struct Runner<'a> {
    pub(super) blocks: &'a Blocks,
    pub(super) shell: Shell,
    pub(super) command: &'a str,
    pub(super) file_name: &'a str,
    pub(super) timeout: Duration,
    /// Names of files that have been seen to appear only after the input.
    pub(super) result_names: Mutex<HashSet<String>>,
}

/// One run of one program.
struct Run<'a> {
    source: String,
    input: String,
    stop: &'a dyn Fn() -> bool,
}

impl Runner<'_> {
    /// If `stop` cuts a run short, that run counts as timed out.
    pub(super) fn attempt(&self, trial: &Trial, stop: &dyn Fn() -> bool) -> io::Result<Attempt> {
        let folder = Folder::new(self.file_name)?;
        let mut board = trial.board.clone();
        for (step, &direction) in trial.moves.iter().enumerate() {
            let source = self.blocks.build(&board);
            let run = Run { source, input: format!("{}\n", direction.number()), stop };
            board.shove(direction);
            let saved = folder.save_program(&run.source)?;
            let ending = self.finish(self.start(&folder)?, &run)?;
            let problem = match self.find_result(&folder, &run, &saved, &ending) {
                Err(problem) => Some(problem),
                Ok(result) if result.text != self.blocks.build(&board) => {
                    Some(Problem::WroteWrong(result))
                }
                Ok(_) if !ending.read_input => Some(Problem::IgnoredInput),
                Ok(result) => {
                    let is_proved = result.text != run.source || result.path == saved.path;
                    let may_have_crashed = !is_proved && !ending.is_success();
                    let copies = if may_have_crashed { folder.copies(&run.source) } else { vec![] };
                    // It becomes the next program. Whatever else the run left behind stays.
                    fs::remove_file(result.path)?;
                    self.check_copies(copies, &run, ending.elapsed)?
                }
            };
            match problem {
                None => {}
                Some(Problem::Hung) if trial.may_time_out => return Ok(Attempt::TooSlow),
                Some(problem) => {
                    let trial = Trial { moves: trial.moves[..=step].into(), ..trial.clone() };
                    let fault = Fault { trial, expected: board, problem, ending };
                    return Ok(Attempt::Failed(Box::new(fault)));
                }
            }
        }
        Ok(Attempt::Passed)
    }

    fn start(&self, folder: &Folder) -> io::Result<Process> {
        Process::start(self.shell.command(self.command, self.file_name, folder.path()))
    }

    fn finish(&self, process: Process, run: &Run<'_>) -> io::Result<Ending> {
        process.finish(&run.input, &|elapsed| elapsed >= self.timeout || (run.stop)())
    }

    /// The program's file if it changed, or else the new file that is made of blocks.
    fn find_result(
        &self,
        folder: &Folder,
        Run { source, .. }: &Run<'_>,
        saved: &Dated,
        ending: &Ending,
    ) -> Result<Written, Problem> {
        ending.status.ok_or(Problem::Hung)?;
        let own = folder.program(source);
        if let Some(own) = own.as_ref().filter(|own| own.text != *source) {
            return Ok(own.clone());
        }
        let others = folder.others(source).into_iter().filter(|file| !file.text.contains('\0'));
        let (programs, texts): (Vec<_>, Vec<_>) =
            others.partition(|file| self.blocks.read(&file.text).is_ok());
        // A command may copy the program before it runs it.
        let (copies, changed): (Vec<_>, Vec<_>) =
            programs.into_iter().partition(|file| file.text == *source);
        if changed.iter().any(|file| file.text != changed[0].text) {
            return Err(Problem::WroteSeveral(changed.into_iter().map(|file| file.name).collect()));
        }
        let (rewritten, untouched) = if saved.was_rewritten() { (own, None) } else { (None, own) };
        // Where nothing moves, leaving the file alone is right too, unless the program crashed.
        let left_on_purpose = untouched.filter(|_| ending.is_success() && texts.is_empty());
        let unchanged = rewritten.into_iter().chain(copies).chain(left_on_purpose);
        changed.into_iter().chain(unchanged).chain(texts).next().ok_or(Problem::WroteNothing)
    }

    /// Where nothing moves, a copy that the command made looks just like a result. So the program
    /// is run again with its input held back, and only what is written after that counts.
    fn check_copies(
        &self,
        copies: Vec<Written>,
        run: &Run<'_>,
        elapsed: Duration,
    ) -> io::Result<Option<Problem>> {
        let result_names = || self.result_names.lock().expect("no panic");
        if copies.is_empty() || copies.iter().any(|copy| result_names().contains(&copy.name)) {
            return Ok(None);
        }
        let folder = Folder::new(self.file_name)?;
        folder.save_program(&run.source)?;
        let mut process = self.start(&folder)?;
        let patience = (elapsed * PATIENCE_FACTOR + PATIENCE_MARGIN).min(self.timeout);
        let all_are_there = || folder.copies(&run.source).len() >= copies.len();
        process.wait(&|waited| waited >= patience || (run.stop)() || all_are_there());
        let early = folder.copies(&run.source);
        let early: Vec<_> = early.iter().filter_map(|it| Dated::backdate(&it.path).ok()).collect();
        if self.finish(process, run)?.status.is_none() {
            return Ok(Some(Problem::Hung));
        }
        for copy in folder.copies(&run.source) {
            match early.iter().find(|dated| dated.path == copy.path) {
                Some(dated) if !dated.was_rewritten() => continue,
                Some(_) => {}
                None => drop(result_names().insert(copy.name)),
            }
            return Ok(None);
        }
        Ok(Some(Problem::OnlyCopied(copies.into_iter().map(|copy| copy.name).collect())))
    }
}
