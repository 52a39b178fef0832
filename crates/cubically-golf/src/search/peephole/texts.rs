//! Golfs afresh the text that a stretch of straight code prints.

use std::ops::Range;

use oddball_cubically::Location;

use super::draft::{Edit, Trials};
use super::straight::{self, Outcome};
use crate::target::context::Context;
use crate::target::detour::Detour;
use crate::target::state::{Known, State};
use crate::target::syntax;
use crate::text::{Request, fragments};

/// The width of the beam at the least effort, and its growth with each step of effort.
const FIRST_WIDTH: usize = 64;
const GROWTH: usize = 8;

pub(super) async fn afresh(at: usize, effort: u32, trials: &mut Trials<'_, '_>) -> Option<Edit> {
    let range = printing_from(trials.code, at)?;
    let old = &trials.code[range.clone()];
    let machines = trials.machines_at(at).await;
    let outcomes = machines.iter().map(|machine| Outcome::of(old, machine));
    let outcomes = outcomes.collect::<Option<Vec<_>>>()?;
    let (entry, Outcome { machine: exit, printed }) = machines.first().zip(outcomes.first())?;
    // A text that depends on the input is no constant.
    outcomes.iter().all(|outcome| outcome.printed == *printed).then_some(())?;

    let keeps_notepad = !trials.ignores_notepad(range.end).await;
    let keeps_cube = !trials.ignores_cube(range.end).await;
    // If the cube matters, the new code brings it back, and the old turns are made after that.
    let is_turn = |command: &&[u8]| {
        keeps_cube && !entry.shows_the_cube_of(exit) && syntax::is_turn(command[0])
    };
    let flat = straight::flat(old)?;
    let turns = syntax::commands(&flat).map(|command| &flat[command]).filter(is_turn);
    let turns = turns.collect::<Vec<_>>().concat();

    let input = entry.location(Location::INPUT);
    let seed = trials.tester.spec.start.context.seed;
    let (context, cells) = Context::new(&entry.cube.to_cube(), input, true, seed);
    let detour = if keeps_cube { Detour::HOME } else { Detour::FREE };
    let request = Request {
        width: FIRST_WIDTH * GROWTH.pow(effort),
        count: 1,
        notepad: keeps_notepad.then(|| exit.notepad()),
        held: &[],
    };
    // The code may run again with other values, so each try that fails relies on less.
    for (known, knows_input) in
        [(Known::Whole, true), (Known::Whole, false), (Known::Nothing, false)]
    {
        let from = State { knows_input, ..State::new(cells, entry.notepad(), known, detour) };
        let found = fragments(&context, from, printed, request, &mut trials.meter).await;
        let code = [&found.first()?.code[..], &turns].concat();
        (code.len() < old.len()).then_some(())?;
        if let Some(edit) = trials.attempt(range.clone(), &code).await {
            return Some(edit);
        }
    }
    None
}

/// The straight code from `at` to its last print, if a text may start there: where straight code or
/// a repeat's starts, or after its first print, which is often of something computed.
fn printing_from(code: &[u8], at: usize) -> Option<Range<usize>> {
    (!syntax::is_argument(code[at])).then_some(())?;
    let before = |at: usize| Some(syntax::command_at(code, at.checked_sub(1)?));
    let earlier = std::iter::successors(before(at), |command| before(command.start));
    let earlier = earlier.map(|command| &code[command]).enumerate();
    let opens_repeat = |distance, command: &[u8]| distance == 0 && command[0] == b'[';
    let mut prints = earlier
        .take_while(|&(distance, command)| {
            straight::is_straight(command) && !opens_repeat(distance, command)
        })
        .map(|(_, command)| straight::prints(command));
    prints
        .next()
        .is_none_or(|follows_print| follows_print && !prints.any(|prints| prints))
        .then_some(())?;
    let pieces = straight::pieces_from(code, at);
    Some(at..pieces.filter(|piece| straight::prints(&code[piece.clone()])).last()?.end)
}
