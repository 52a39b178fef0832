//! Mutations that choose a constant as if the language had literals, and then find turns for it.
//!
//! Changing a turn changes every constant at once, so plain edits seldom get two of them right.

use oddball_cubically::Location;
use oddball_cubically::language::token;

use super::dice::{Dice, weighted};
use super::distance::Mistakes;
use super::edits::{HOLE, insert, place, stretch};
use crate::target::constants::{self, Constant, NearCubes, digit_of};
use crate::target::start::Start;
use crate::target::syntax;

/// Stands for a new constant until its face is known.
const ANY_FACE: u8 = b'0';
/// The commands that most often take a constant, by weight.
const TAKERS: [u8; 16] = {
    let mut takers = *b"+++--**//_:@<>=&";
    takers[15] = token::of('⊕');
    takers
};
/// Factors, divisors and steps are mostly no greater.
const SMALL: i32 = 12;
/// The percentage of corrections that print the byte that was due, and do no arithmetic.
const PRINTED_CORRECTIONS: usize = 25;
/// The percentage of lines that have a whole slope, and of those that are shifted before scaling.
const WHOLE_SLOPES: usize = 30;
const SHIFTED_FIRST: usize = 30;
/// A number is added in up to about this many parts. More would be too long to survive.
const MAX_PARTS: i32 = 3;

#[derive(Clone, Copy)]
enum Change {
    Constant,
    AddCommand,
    Correct,
    FitLine,
    AddCountingLoop,
    /// The constants stay, and only their turns are found afresh.
    Turns,
}

/// Changes that suit any program are drawn more often than those that need a certain mistake.
const WEIGHTS: [(Change, usize); 6] = [
    (Change::Constant, 5),
    (Change::AddCommand, 5),
    (Change::Correct, 4),
    (Change::FitLine, 2),
    (Change::AddCountingLoop, 3),
    (Change::Turns, 1),
];

/// Changes the constants of programs.
pub(super) struct Tuner<'a> {
    start: &'a Start,
    cubes: &'a NearCubes,
    changes: Vec<Change>,
    constants: Vec<Constant>,
    unturned: Vec<u8>,
}

impl<'a> Tuner<'a> {
    pub(super) fn new(start: &'a Start, cubes: &'a NearCubes) -> Tuner<'a> {
        let changes = weighted(WEIGHTS);
        Tuner { start, cubes, changes, constants: Vec::new(), unturned: Vec::new() }
    }

    /// Makes one change, unless no near cube serves. `mistakes` are those that the code makes.
    pub(super) fn tune(
        &mut self,
        code: &mut Vec<u8>,
        mistakes: &Mistakes,
        dice: &mut Dice,
    ) -> Option<()> {
        match dice.pick(&self.changes) {
            Change::Constant => self.change_constant(code, mistakes, dice)?,
            Change::AddCommand => self.add_command(code, dice)?,
            Change::Correct => self.correct(code, mistakes, dice)?,
            Change::FitLine => self.fit_line(code, mistakes, dice)?,
            Change::AddCountingLoop => self.add_counting_loop(code, dice)?,
            Change::Turns => self.read(code)?,
        }
        self.find_turns(code)
    }

    fn read(&mut self, code: &[u8]) -> Option<()> {
        let (context, cells) = (&self.start.context, &self.start.state.cells);
        constants::read(&context.model, *cells, code, &mut self.constants).map(drop)
    }

    /// The code outside the holes, with each constant's value in place of its face and its turns.
    pub(super) fn outline(&mut self, code: &[u8]) -> Vec<(u8, i32)> {
        let is_followed = self.read(code).is_some();
        let (mut outline, mut is_in_hole) = (Vec::new(), false);
        for command in syntax::commands(code) {
            let first = code[command.start];
            is_in_hole &= first != HOLE[1];
            // Where the turns cannot be followed, they must all stay as they are.
            let counts = if syntax::is_turn(first) { !is_followed } else { !is_in_hole };
            if counts {
                let value =
                    |at| self.constants.iter().find(|it| it.at == at).filter(|_| is_followed);
                outline
                    .extend(command.map(|at| value(at).map_or((code[at], 0), |it| (0, it.value))));
            }
            is_in_hole |= first == HOLE[0];
        }
        outline
    }

    /// Inserts commands whose faces are all [`ANY_FACE`], and gives those these values.
    fn write(
        &mut self,
        commands: &[u8],
        values: &[i32],
        at: usize,
        code: &mut Vec<u8>,
    ) -> Option<()> {
        insert(commands, at, code);
        self.read(code)?;
        let written = self.constants.iter_mut().filter(|constant| constant.at > at);
        written.zip(values).for_each(|(constant, &value)| constant.value = value);
        Some(())
    }

    fn any_value(&self, dice: &mut Dice) -> i32 {
        let most = if dice.chance(50) { SMALL } else { self.start.context.model.max_sum };
        dice.within(1..=most)
    }

    fn change_constant(&mut self, code: &[u8], mistakes: &Mistakes, dice: &mut Dice) -> Option<()> {
        self.read(code)?;
        let index = dice.below(self.constants.len());
        let old = self.constants.get(index)?.value;
        self.constants[index].value = match (dice.below(3), offset(mistakes, dice)) {
            (0, Some(offset)) => old.wrapping_add(offset.wrapping_mul(dice.pick(&[1, -1]))),
            (1, _) => old + dice.pick(&[-2, -1, 1, 2]),
            _ => self.any_value(dice),
        };
        Some(())
    }

    fn add_command(&mut self, code: &mut Vec<u8>, dice: &mut Dice) -> Option<()> {
        self.write(
            &[dice.pick(&TAKERS), ANY_FACE],
            &[self.any_value(dice)],
            place(code, dice),
            code,
        )
    }

    /// Adds what the output was off by, or prints the byte that was due.
    fn correct(&mut self, code: &mut Vec<u8>, mistakes: &Mistakes, dice: &mut Dice) -> Option<()> {
        let at = place(code, dice);
        if let Some((_, due)) = mistakes.byte.filter(|_| dice.chance(PRINTED_CORRECTIONS)) {
            return self.write(&[token::PRINT_BYTE, ANY_FACE], &[due.into()], at, code);
        }
        let mut commands = Commands::default();
        commands.add(offset(mistakes, dice)?, self.start.context.model.max_sum, dice)?;
        self.write(&commands.tokens, &commands.values, at, code)
    }

    /// Scales and shifts a number that is printed, by a line through two of its mistakes.
    fn fit_line(&mut self, code: &mut Vec<u8>, mistakes: &Mistakes, dice: &mut Dice) -> Option<()> {
        let [(x, y), (other_x, other_y)] =
            [mistakes.number?, mistakes.first_number?].map(|(x, y)| (x as f32, y as f32));
        let slope = (y - other_y) / (x - other_x);
        let divisor = if dice.chance(WHOLE_SLOPES) { 1 } else { self.any_value(dice) };
        let factor = (slope * divisor as f32).round();
        let max_sum = self.start.context.model.max_sum;
        (1.0..=max_sum as f32).contains(&factor).then_some(())?;
        // Division rounds, so the shift is found only roughly.
        let shift = y - (x * factor / divisor as f32).trunc();
        let shifts_first = dice.chance(SHIFTED_FIRST);
        let mut commands = Commands::default();
        if shifts_first {
            let shift = ((shift / slope) as i32).saturating_add(dice.within(-1..=1));
            commands.add(shift, max_sum, dice)?;
        }
        commands.scale(b'*', factor as i32);
        commands.scale(b'/', divisor);
        if !shifts_first {
            commands.add(shift as i32, max_sum, dice)?;
        }
        let mut at = code.iter().rposition(|&token| token == token::PRINT_NUMBER)?;
        // What is printed has to pass through the notepad.
        if code.get(at + 1) == Some(&Location::INPUT.digit()) {
            code[at..at + 2].copy_from_slice(b":%");
            at += 1;
        }
        self.write(&commands.tokens, &commands.values, at, code)
    }

    /// Wraps code in a loop that counts the notepad to 0, from a number that it may read first.
    fn add_counting_loop(&mut self, code: &mut Vec<u8>, dice: &mut Dice) -> Option<()> {
        let body = stretch(code, dice);
        let opening = dice.pick(&[&b"("[..], b":(", b"$:("]);
        insert(b")6", body.end, code);
        insert(opening, body.start, code);
        self.write(
            &[b'-', ANY_FACE],
            &[1],
            dice.pick(&[body.start, body.end]) + opening.len(),
            code,
        )
    }

    /// Replaces all turns by one run of them, as late as it can stand outside any bracket, so that
    /// the code before it may use the cube as it starts.
    fn find_turns(&mut self, code: &mut Vec<u8>) -> Option<()> {
        let unturned = self.cubes.unturned();
        let needs_turns = |constant: &&Constant| digit_of(constant.value, unturned).is_none();
        let first = self.constants.iter().find(needs_turns).map_or(code.len(), |first| first.at);
        let mut turns_at = 0;
        let mut depth = 0;
        let mut may_be_skipped = false;
        for command in syntax::commands(code).take_while(|command| command.start <= first) {
            let token = code[command.start];
            if depth == 0 && !may_be_skipped {
                turns_at = command.start;
            }
            depth += syntax::nesting(token);
            may_be_skipped = syntax::is_skip(token) || may_be_skipped && syntax::is_turn(token);
        }
        let before = self.constants.partition_point(|constant| constant.at < turns_at);
        let (turns, turned) = self.cubes.holding(&self.constants[before..])?;
        for constant in &self.constants {
            let values = if constant.at < turns_at { unturned } else { turned };
            code[constant.at] = digit_of(constant.value, values)?;
        }
        self.unturned.clear();
        for command in syntax::commands(code) {
            if command.start == turns_at {
                self.unturned.extend(turns.bytes());
            }
            if !syntax::is_turn(code[command.start]) {
                self.unturned.extend_from_slice(&code[command]);
            }
        }
        std::mem::swap(code, &mut self.unturned);
        Some(())
    }
}

/// Arithmetic on constants, before their faces are known.
#[derive(Default)]
struct Commands {
    tokens: Vec<u8>,
    values: Vec<i32>,
}

impl Commands {
    /// Adds a number in a few parts, none above `max_sum`.
    fn add(&mut self, number: i32, max_sum: i32, dice: &mut Dice) -> Option<()> {
        let mut left = number.checked_abs().filter(|&size| size <= MAX_PARTS * max_sum)?;
        self.tokens.extend((number != 0).then_some(if number > 0 { b'+' } else { b'-' }));
        // Equal parts need fewer different faces.
        let part = dice.within(max_sum / 2..=max_sum);
        while left > 0 {
            let value = if left <= max_sum { left } else { part };
            self.tokens.push(ANY_FACE);
            self.values.push(value);
            left -= value;
        }
        Some(())
    }

    fn scale(&mut self, command: u8, by: i32) {
        if by != 1 {
            self.tokens.extend([command, ANY_FACE]);
            self.values.push(by);
        }
    }
}

/// What must be added to a wrong number or byte to make it right.
fn offset(mistakes: &Mistakes, dice: &mut Dice) -> Option<i32> {
    let number = mistakes.number.map(|(printed, due)| due.wrapping_sub(printed));
    let byte = mistakes.byte.map(|(printed, due)| i32::from(due.wrapping_sub(printed) as i8));
    if dice.chance(50) { number.or(byte) } else { byte.or(number) }
}
