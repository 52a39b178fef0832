//! The fewest bytes that could complete a program. Each duty below takes characters of its own, so
//! their counts add up.

use oddball_cubically::Location;
use oddball_cubically::cases::{Cases, Expected};
use oddball_cubically::interpreter::Integer;
use oddball_cubically::language::{DEFAULT, Parts};

use super::shape::Shape;
use super::symbol::Symbols;
use crate::eval::input;

/// What all the cases together ask of any answer.
#[derive(Clone, Copy, Debug)]
pub(super) struct Demands {
    /// It has a `$`, a `~` or an `𝕀` that names no location. An `𝕀` that does could also give a
    /// loop its condition, or a print its value.
    read: bool,
    /// It ends on every case.
    pub(super) end: bool,
}

impl Demands {
    pub(super) fn of(cases: &Cases) -> Demands {
        let must_end = |expected: &Expected| !matches!(expected, Expected::Starts(_));
        // Until the first read, every case is at the same command.
        let first_integer_fails =
            cases.iter().filter(|case| must_end(&case.expected)).any(|case| {
                match input::integer(&case.input, &mut 0) {
                    Integer::Number(number) => number != DEFAULT && Location::new(number).is_none(),
                    Integer::OtherText => true,
                    Integer::End => false,
                }
            });
        Demands {
            read: cases.depend_on_input() && first_integer_fails,
            end: cases.iter().all(|case| must_end(&case.expected)),
        }
    }
}

/// The output that is still due.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Due {
    pub(super) is_any: bool,
    /// Some case needs at least this many more calls of `%` and `@`.
    pub(super) calls: usize,
}

/// The duties of the code that follows a finished command.
#[derive(Clone, Copy, Debug)]
pub(super) struct Debt {
    /// The bytes for closing brackets, and for the four duties below.
    pub(super) bytes: usize,
    pub(super) print: bool,
    pub(super) read: bool,
    /// There is too much to print without a loop or a repeat.
    new_loop: bool,
    /// A loop needs a condition, a stop, a skip over its `)`, or a turn for its condition on the cube.
    exit: bool,
    /// A body must turn the cube, or a turn would do for its exit.
    turn: bool,
    /// Whether it takes one more byte for a body to change the notepad.
    pub(super) notepad: bool,
    /// Whether it takes one more byte to use the input, which may be the same as for the cube.
    pub(super) input: bool,
    /// Whether it takes one more byte, an argument, to read the cube that has been turned.
    pub(super) cube: bool,
    /// Whether those bytes alone would print the notepad as it is now, on every lane that is
    /// running. If that is wrong it takes one more, which may be the same as for the cube.
    pub(super) prints_notepad: bool,
    /// Whether no code can run twice.
    pub(super) is_straight: bool,
}

impl Debt {
    #[inline(always)]
    pub(super) fn of(shape: &Shape, due: Due, left: usize, demands: Demands) -> Debt {
        let is_in_body = shape.is_in_body();
        let repeats = usize::from(shape.repeat.is_some());
        let loops = usize::from(shape.loops);
        let must_loop = due.calls > left;
        let print = due.is_any && !(is_in_body && shape.body.prints());
        let read = demands.read && !shape.taint.has_read();
        let new_loop = must_loop && !is_in_body;
        // The bytes that change the notepad or the buffer may be those of other duties.
        let may_exit = shape.body.can_end()
            || shape.body.tested.meets(Parts::NOTEPAD | Parts::INPUT)
            || shape.may_skip_next()
            || shape.blocks > 0;
        let exit = demands.end && (new_loop || loops > 0 && !may_exit);
        let closers = loops + usize::from(shape.blocks) + "]2".len() * repeats;
        let unwritten = if is_in_body { shape.body.unwritten() } else { Parts::NONE };
        let must_turn = unwritten.meets(Parts::CUBE);
        let exits_by_turn = exit && loops > 0 && shape.body.tested.meets(Parts::CUBE);
        let duties =
            [print, read, exit, must_turn && !exits_by_turn].map(usize::from).iter().sum::<usize>();
        // Then the print comes before the only bracket that could run code again.
        let prints_in_first_round = must_loop && loops + repeats == 1 && !shape.has_stray_loop;
        Debt {
            bytes: closers + duties + "()".len() * usize::from(new_loop),
            print,
            read,
            new_loop,
            exit,
            turn: must_turn || exits_by_turn,
            notepad: unwritten.meets(Parts::NOTEPAD),
            input: demands.read && !shape.taint.is_used && !exit && !must_turn,
            // A loop's condition may read it.
            cube: shape.has_unread_turn && !exit,
            prints_notepad: print && (!is_in_body || prints_in_first_round),
            is_straight: !is_in_body && !new_loop,
        }
    }

    /// Whether the text asks for a byte beyond [`Debt::bytes`]. One may do for all such duties.
    #[inline(always)]
    pub(super) fn takes_more(&self) -> bool {
        self.cube || self.input || self.notepad
    }

    /// The commands that count towards [`Debt::bytes`].
    #[inline(always)]
    pub(super) fn commands(&self) -> Symbols {
        (const { Symbols::of(&[')', '}', ']']) })
            | Symbols::PRINTS.when(self.print)
            | Symbols::READS.when(self.read)
            | const { Symbols::of(&['(', '[']) }.when(self.new_loop)
            | Symbols::STOP_AND_SKIPS.when(self.exit)
            | Symbols::TURNS.when(self.turn)
    }
}
