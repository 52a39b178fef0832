//! Writes the pieces of a body, other than loops.

use oddball_cubically_ir::commands::Operation;
use oddball_cubically_rules::describe::piece::{Case, Choice, Column, Loop, Piece};

use super::lowering::{Lowering, Route};
use super::source::Source;
use crate::search::computed::formula::Demand;

/// Writes an inner loop.
pub(super) type WriteLoop<'a, 'b> = &'b mut dyn FnMut(&mut Lowering<'a>, &'a Loop) -> Option<()>;

impl<'a> Lowering<'a> {
    pub(super) fn pieces(
        &mut self,
        pieces: &'a [Piece],
        write_loop: WriteLoop<'a, '_>,
    ) -> Option<()> {
        for (index, piece) in pieces.iter().enumerate() {
            match piece {
                Piece::Text(text) => self.print(text),
                Piece::Number(column) | Piece::Byte(column) => {
                    self.compute(column)?;
                    self.source.print(match piece {
                        Piece::Number(_) => Operation::PrintNumber,
                        _ => Operation::PrintByte,
                    });
                }
                Piece::When(case) => {
                    if self.test(&case.condition).is_none()
                        && self.prepare(&negated(&case.condition), Demand::Truth).is_none()
                    {
                        // Padding is easiest to decide from the number that it pads.
                        let number = pieces[index..].iter().find_map(|piece| match piece {
                            Piece::Number(column) => Some(column),
                            _ => None,
                        });
                        self.compute(number?)?;
                    }
                    self.when(&case.condition, |lowering| lowering.pieces(&case.body, write_loop))?;
                }
                Piece::Choice(choice) => self.choose(choice, write_loop)?,
                Piece::Loop(inner) => write_loop(self, inner)?,
            }
        }
        Some(())
    }

    /// Writes code that runs in the rounds where a condition is not 0.
    pub(super) fn when(
        &mut self,
        condition: &Column,
        body: impl FnOnce(&mut Self) -> Option<()>,
    ) -> Option<()> {
        let (route, truth) = self.test(condition)?;
        self.follow(route);
        self.under_skip(truth, body)
    }

    /// The cheapest test of a condition, and the notepad's truth where that holds.
    fn test(&self, condition: &Column) -> Option<(Route, bool)> {
        let tests = [(condition, true), (&negated(condition), false)];
        let routes = tests
            .into_iter()
            .filter_map(|(it, truth)| Some((self.cheapest(it, Demand::Truth)?, truth)));
        routes.min_by_key(|(route, _)| route.price)
    }

    /// Writes code that runs if the notepad has this truth.
    pub(super) fn under_skip(
        &mut self,
        truth: bool,
        body: impl FnOnce(&mut Self) -> Option<()>,
    ) -> Option<()> {
        let (before, notepad) = (std::mem::take(&mut self.source), self.notepad.clone());
        let always_runs = std::mem::replace(&mut self.always_runs, false);
        body(self)?;
        let skipped: Source = std::mem::replace(&mut self.source, before);
        self.source.skip(truth, &skipped);
        self.always_runs = always_runs;
        if self.notepad != notepad {
            self.notepad = None;
        }
        Some(())
    }

    /// A flag starts as anything but 0, often the number to print. Each case's test leaves 0 where
    /// it holds, and storing that clears the flag.
    fn choose(&mut self, choice: &'a Choice, write_loop: WriteLoop<'a, '_>) -> Option<()> {
        let rounds = choice.cases.first()?.condition.len();
        self.follow(self.cheapest(&vec![Some(1); rounds], Demand::Truth)?);
        let (flag, values) = (self.new_variable()?, self.notepad.clone());
        self.source.store(flag);
        let while_flagged = |lowering: &mut Self, body: &mut dyn FnMut(&mut Self) -> Option<()>| {
            lowering.source.load(flag);
            lowering.notepad = values.clone();
            lowering.under_skip(true, body)?;
            lowering.notepad = None;
            Some(())
        };
        for (index, Case { condition, body }) in choice.cases.iter().enumerate() {
            let mut write_case = |lowering: &mut Self| {
                lowering.follow(lowering.cheapest(&negated(condition), Demand::Truth)?);
                lowering.under_skip(false, |lowering| {
                    lowering.source.store(flag);
                    lowering.pieces(body, write_loop)
                })
            };
            match choice.is_exclusive && index > 0 {
                true => while_flagged(self, &mut write_case)?,
                false => write_case(self)?,
            }
        }
        while_flagged(self, &mut |lowering| lowering.pieces(&choice.otherwise, write_loop))
    }
}

fn negated(condition: &Column) -> Column {
    condition.iter().map(|holds| holds.map(|holds| i32::from(holds == 0))).collect()
}
