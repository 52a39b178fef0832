//! Every moment in turn, with its whole tape and both of its steps.

use crate::{Axis, Half, Instruction, LimitError, Program, Tape, Time, limits};

/// What one half does at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// The half's instruction pointer, from 0. Comments are not counted.
    pub position: usize,
    /// The instruction there, unless the half has ended.
    pub instruction: Option<Instruction>,
}

/// One point of time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moment {
    /// When it is.
    pub time: Time,
    /// The tape that both halves see.
    pub tape: Tape,
    /// The step that leads to (x + 1, y).
    pub x: Step,
    /// The step that leads to (x, y + 1).
    pub y: Step,
}

/// A step of a half that has not ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Action {
    /// The moment at which it is taken.
    pub time: Time,
    /// The half that takes it.
    pub axis: Axis,
    /// What it does.
    pub instruction: Instruction,
    /// The cell that the pointer is on at that moment.
    pub cell: usize,
}

impl Action {
    /// Whether its effect is part of the tape at `time`.
    pub fn feeds(&self, time: Time) -> bool {
        time.includes(self.time)
            && match self.axis {
                Axis::X => self.time.x < time.x,
                Axis::Y => self.time.y < time.y,
            }
    }
}

impl Tape {
    /// Adds an action's effect. The actions that feed a moment, in any order, give its tape.
    ///
    /// # Panics
    ///
    /// If the action comes from a longer tape, and its cell is not on this one.
    pub fn apply(&mut self, action: &Action) {
        self.cells[action.cell] += action.instruction.change();
        self.pointer = self.cell_at(action.instruction.shift());
    }
}

impl Moment {
    /// What the half on `axis` does here, unless it has ended.
    pub fn action(&self, axis: Axis) -> Option<Action> {
        let instruction = [self.x, self.y][axis as usize].instruction?;
        Some(Action { time: self.time, axis, instruction, cell: self.tape.pointer })
    }

    /// The x action and then the y action, as far as there are any.
    pub fn actions(&self) -> impl Iterator<Item = Action> + use<> {
        Axis::BOTH.map(|axis| self.action(axis)).into_iter().flatten()
    }
}

/// The moments from (0, 0) to an end, a row at a time with x rising. It keeps only one row's state.
#[derive(Clone, Debug)]
pub struct Moments<'a> {
    program: &'a Program,
    start: &'a Tape,
    end: Time,
    /// The next moment.
    time: Time,
    /// The tape to the left of the next moment.
    tape: Tape,
    x_position: usize,
    columns: Vec<Column>,
    /// For each column and cell, the sum of the changes that have led into the column.
    changes: Vec<i32>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Column {
    y_position: u32,
    /// The sum of the pointer's moves that have led into the column.
    shift: i32,
}

impl<'a> Moments<'a> {
    /// Starts at (0, 0). The limit on moments × cells is 10^7.
    pub fn new(program: &'a Program, start: &'a Tape, end: Time) -> Result<Self, LimitError> {
        limits::check_listing(start, end)?;
        // The last x step of each row leads into a column that is never read.
        let width = end.x as usize + 2;
        Ok(Moments {
            program,
            start,
            end,
            time: Time::new(0, 0),
            tape: start.clone(),
            x_position: 0,
            columns: vec![Column::default(); width],
            changes: vec![0; width * start.len()],
        })
    }

    /// Takes a step that leads into `column`, and gives the half's next position with it.
    fn step(&mut self, half: &Half, position: usize, column: usize) -> (Step, usize) {
        let instruction = half.instructions().get(position).copied();
        let pointer = self.tape.pointer;
        if let Some(instruction) = instruction {
            self.changes[column * self.tape.len() + pointer] += instruction.change() as i32;
            self.columns[column].shift += instruction.shift() as i32;
        }
        (Step { position, instruction }, half.next(position, self.tape.cells[pointer] == 0))
    }
}

impl Iterator for Moments<'_> {
    type Item = Moment;

    fn next(&mut self) -> Option<Moment> {
        let (time, column) = (self.time, self.time.x as usize);
        if time.y > self.end.y {
            return None;
        }
        if column == 0 {
            self.tape.cells.copy_from_slice(&self.start.cells);
            (self.tape.pointer, self.x_position) = (self.start.pointer, 0);
        }
        let changes = &self.changes[column * self.tape.len()..];
        for (cell, &change) in self.tape.cells.iter_mut().zip(changes) {
            *cell += i64::from(change);
        }
        let Column { y_position, shift } = self.columns[column];
        self.tape.pointer = self.tape.cell_at(shift.into());

        let (x, x_next) = self.step(&self.program.x, self.x_position, column + 1);
        let (y, y_next) = self.step(&self.program.y, y_position as usize, column);
        (self.x_position, self.columns[column].y_position) = (x_next, y_next as u32);
        self.time = if time.x < self.end.x {
            Time::new(time.x + 1, time.y)
        } else {
            Time::new(0, time.y + 1)
        };
        Some(Moment { time, tape: self.tape.clone(), x, y })
    }
}
