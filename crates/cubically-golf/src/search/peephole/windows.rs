//! Tries all shorter code in place of a few tokens.

use std::ops::Range;

use oddball_cubically::language::token;

use super::draft::{Edit, Trials};
use super::straight::{self, Outcome, Printing};
use crate::eval::{Feed, Machine, Sink};
use crate::target::syntax;

/// A window is longer than the code that replaces it by at most this many tokens.
const MAX_GAIN: usize = 4;
/// The same for [`any`], where each further window costs a run of the whole program.
const MAX_GAIN_OF_ANY: usize = 2;
const STRAIGHT_COMMANDS: &str = "+-*/_^=<>|⊕·«»:%@RLUDFBMES";
const OTHER_TOKENS: &str = "$~&?!(){}𝕀𝟞𝟟";
const DIGITS: &str = "012345678";
const VARIABLE_COMMANDS: &str = "→←↔";
/// The tokens of straight code that are tried at each effort. One more costs thirty times as much,
/// so one step of effort is left to the other passes.
const DEPTHS: [Option<usize>; 4] = [Some(3), Some(4), None, Some(5)];
/// The same in calls, where they are those of the window itself. There are a third as many of them.
const DEPTHS_IN_CALLS: [Option<usize>; 4] = [Some(4), Some(5), None, Some(6)];
/// The tokens that [`any`] may run at one place at the least effort, and their growth with it.
const FIRST_BUDGET: usize = 20_000;
const GROWTH: usize = 16;
/// Code that does the same on the machines seen may fail elsewhere. After this many, it gives up.
const MAX_FAILURES: usize = 200;

/// The tokens of some characters, and those for variables if the window has any.
fn alphabet(groups: &[&str], window: &[u8]) -> Vec<u8> {
    let mut variables: Vec<u8> =
        window.iter().copied().filter(|&name| name >= token::FIRST_VARIABLE).collect();
    variables.sort_by_key(|&name| name);
    variables.dedup();
    let commands = if variables.is_empty() { "" } else { VARIABLE_COMMANDS };
    let characters = groups.iter().chain([&commands]).flat_map(|group| group.chars());
    characters.filter_map(token::byte).chain(variables).collect()
}

/// Tries any tokens at all, each time on the whole program. So it goes far only in a short one.
pub(super) async fn any(at: usize, effort: u32, trials: &mut Trials<'_, '_>) -> Option<Edit> {
    let code = trials.code;
    let alphabet = alphabet(&[STRAIGHT_COMMANDS, DIGITS, OTHER_TOKENS], code);
    let depth =
        |effort: u32| (FIRST_BUDGET * GROWTH.pow(effort) / code.len()).max(1).ilog(alphabet.len());
    let first = effort.checked_sub(1).map_or(1, |less| depth(less) + 1);
    let mut new = Vec::new();
    for length in (first..=depth(effort)).filter(|_| trials.are_quick()).collect::<Vec<_>>() {
        let ends =
            at + length as usize + 1..=code.len().min(at + length as usize + MAX_GAIN_OF_ANY);
        for number in 0..if ends.is_empty() { 0 } else { alphabet.len().pow(length) } {
            let digit = |place| alphabet[number / alphabet.len().pow(place) % alphabet.len()];
            new.clear();
            new.extend((0..length).map(digit));
            for end in ends.clone() {
                if let Some(edit) = trials.attempt(at..end, &new).await {
                    return Some(edit);
                }
            }
        }
    }
    None
}

/// Straight code from one place on, with what it does and how much of that matters.
struct Window {
    range: Range<usize>,
    /// One for each machine on which it was seen to start.
    outcomes: Vec<Outcome>,
    keeps_notepad: bool,
    keeps_cube: bool,
}

impl Window {
    #[inline]
    fn may_end_on(&self, machine: &Machine, outcome: &Outcome) -> bool {
        (!self.keeps_notepad || machine.notepad() == outcome.machine.notepad())
            && (!self.keeps_cube || machine.shows_the_cube_of(&outcome.machine))
            && machine.variables == outcome.machine.variables
    }

    fn may_become(&self, code: &[u8], machines: &[Machine]) -> bool {
        machines.iter().zip(&self.outcomes).all(|(machine, old)| {
            Outcome::of(code, machine)
                .is_some_and(|new| new.printed == old.printed && self.may_end_on(&new.machine, old))
        })
    }
}

/// What is left to print. Any other byte ends the run.
#[derive(Clone, Copy)]
struct Due<'a>(&'a [u8]);

impl Sink for Due<'_> {
    #[inline]
    fn byte(&mut self, byte: u8) -> bool {
        self.0.split_off_first() == Some(&byte)
    }
}

/// What straight code is put together from.
#[derive(Clone, Copy)]
pub(super) enum Words {
    Tokens,
    /// The calls that the window has, and loads, stores and swaps of its variables. These reach
    /// further, and find `-6↔ⓐ%` for `←ⓐ%-6→ⓐ`.
    OwnCalls,
}

impl Words {
    /// The most of them in new code at an effort, and the tokens that those may come to.
    fn depth(self, effort: u32) -> Option<(usize, usize)> {
        let (depths, tokens) = match self {
            Words::Tokens => (DEPTHS, 1),
            Words::OwnCalls => (DEPTHS_IN_CALLS, 2),
        };
        depths.get(effort as usize).copied()?.map(|depth| (depth, depth * tokens))
    }

    fn of(self, window: &[u8]) -> Vec<Vec<u8>> {
        if let Words::Tokens = self {
            return alphabet(&[STRAIGHT_COMMANDS, DIGITS], window)
                .chunks(1)
                .map(Vec::from)
                .collect();
        }
        let mut calls = Vec::new();
        for command in window.chunk_by(|_, &next| syntax::is_argument(next)) {
            let commands = match command {
                [_, first, ..] if *first >= token::FIRST_VARIABLE => {
                    alphabet(&[VARIABLE_COMMANDS], &[])
                }
                _ => vec![command[0]],
            };
            calls.extend((command.len() == 1).then(|| command.to_vec()));
            calls.extend(
                command[1..].iter().flat_map(|&n| commands.iter().map(move |&it| vec![it, n])),
            );
        }
        calls.retain(|call| syntax::nesting(call[0]) == 0);
        calls.sort();
        calls.dedup();
        calls
    }
}

/// Tries straight code, first by itself on one machine, so the program's length hardly matters.
pub(super) async fn straight(
    at: usize,
    words: Words,
    effort: u32,
    trials: &mut Trials<'_, '_>,
) -> Option<Edit> {
    let (depth, tokens) = words.depth(effort)?;
    let (machines, windows) = windows(at, tokens, trials).await?;
    let longest = windows.last()?;
    let all_printed = &longest.outcomes[0].printed[..];
    let words = words.of(&trials.code[longest.range.clone()]);

    let mut failures = 0;
    let mut code = Vec::new();
    // For each start of `code`: its length, the state after it, and the words still to be tried there.
    let mut stack = vec![(0, Feed::new(machines[0].clone()), Due(all_printed), words.iter())];
    while let Some((start, feed, due, rest)) = stack.last_mut() {
        let Some(word) = rest.next() else {
            stack.pop();
            trials.meter.spend(words.len() as u64).await;
            continue;
        };
        code.truncate(*start);
        // A second call of one command takes only its argument.
        let open = code.iter().rposition(|&token| !syntax::is_argument(token));
        let goes_on =
            word.len() > 1 && open.is_some_and(|at| code[at] == word[0] && at + 1 < *start);
        code.extend(&word[usize::from(goes_on)..]);
        let (mut feed, mut due, length) = (feed.clone(), Printing(*due), code.len());
        if length >= longest.range.len() || feed.push(&code[*start..], &mut due).is_err() {
            continue;
        }
        if stack.len() < depth && length + 1 < longest.range.len() {
            stack.push((length, feed.clone(), due.0, words.iter()));
        }
        if feed.finish(&mut due).is_ok() {
            let printed = all_printed.len() - due.0.0.len();
            for window in windows.iter().rev().take_while(|window| window.range.len() > length) {
                if window.outcomes[0].printed.len() == printed
                    && window.may_end_on(&feed.machine, &window.outcomes[0])
                    && window.may_become(&code, &machines)
                {
                    let edit = trials.attempt(window.range.clone(), &code).await;
                    failures += 1;
                    if edit.is_some() || failures > MAX_FAILURES {
                        return edit;
                    }
                }
            }
        }
    }
    None
}

/// The machines at `at`, and the windows from there that `depth` tokens could replace, shortest first.
async fn windows(
    at: usize,
    depth: usize,
    trials: &mut Trials<'_, '_>,
) -> Option<(Vec<Machine>, Vec<Window>)> {
    let code = trials.code;
    let ends = straight::pieces_from(code, at).map(|piece| piece.end);
    let ends: Vec<_> =
        ends.take_while(|end| end - at <= depth + MAX_GAIN).filter(|end| end - at > 1).collect();
    ends.first()?;
    let machines = trials.machines_at(at).await;
    machines.first()?;
    let mut windows = Vec::new();
    for end in ends {
        let outcomes = machines.iter().map(|machine| Outcome::of(&code[at..end], machine));
        windows.push(Window {
            range: at..end,
            outcomes: outcomes.collect::<Option<_>>()?,
            keeps_notepad: !trials.ignores_notepad(end).await,
            keeps_cube: !trials.ignores_cube(end).await,
        });
    }
    Some((machines, windows))
}
