//! Which characters are worth trying next, given the text, the run and the bytes that are left.

use oddball_cubically::language::Kind;

use super::alphabet::Alphabet;
use super::constants;
use super::debt::{Debt, Demands, Due};
use super::goal::Outlook;
use super::lanes::Run;
use super::shape::Shape;
use super::symbol::{Symbol, Symbols};

pub(super) struct Choices<'r, 'a> {
    pub(super) alphabet: &'r Alphabet,
    pub(super) demands: Demands,
    pub(super) outlook: Outlook<'r, 'a>,
}

impl Choices<'_, '_> {
    /// What is sure to be due after the last command, whatever arguments it gets.
    #[inline(always)]
    pub(super) fn due_after(&self, shape: &Shape) -> Due {
        let Outlook { goal, runner, run } = self.outlook;
        if Symbols::PRINTS.has(shape.command()) {
            Due { is_any: run.incomplete & !run.active != 0, calls: 0 }
        } else if const { Symbols::of(&[')', ']']) }.has(shape.command()) && shape.body.prints() {
            Due::default()
        } else {
            goal.due(runner, run)
        }
    }

    /// The arguments after which `left` bytes may be enough.
    #[inline(always)]
    pub(super) fn arguments(&self, shape: &Shape, due: Due, left: usize) -> Symbols {
        let Choices { alphabet, demands, ref outlook } = *self;
        let run = outlook.run;
        let arguments = shape.arguments(alphabet);
        if arguments.is_empty() {
            return arguments;
        }
        // This one may read any location, and gives a condition, so only `𝕀` can leave less to do.
        let at_best = shape.with_argument(const { Symbol::of('𝟞') }, alphabet).finished();
        let debt = Debt::of(&at_best, due, left, demands);
        let integer = arguments & Symbols::INTEGER;
        if debt.bytes > left {
            return integer.when(debt.read && debt.bytes == left + 1);
        }
        let arguments =
            arguments - constants::needless_arguments(alphabet, outlook.runner, (run, shape), left);
        let (command, is_tight) = (shape.command().kind(), debt.bytes == left);
        if is_tight
            && !Symbols::SET_OR_SHOW_NOTEPAD.has(shape.command())
            && self.lacks_value(shape, &debt)
        {
            return integer.when(debt.read);
        }
        let keeps_notepad = match command {
            Kind::PrintNumber | Kind::PrintByte => {
                let is_only = is_tight && shape.is_bare() && !debt.read;
                return outlook.arguments(run.active, command, arguments, is_only);
            }
            _ if !is_tight && command.takes_locations() => {
                return outlook.locations(run.active, arguments);
            }
            _ if !is_tight => return arguments,
            Kind::Arithmetic(_) if debt.prints_notepad => {
                return outlook.arguments(run.active, command, arguments, shape.is_bare());
            }
            Kind::Turn(_) if debt.cube && !debt.read => return integer,
            Kind::Turn(_) | Kind::ReadInteger | Kind::ReadByte | Kind::Store => true,
            Kind::Stop | Kind::SkipIfZero | Kind::SkipUnlessZero => must_all_print(run, &debt),
            _ => false,
        };
        if keeps_notepad && debt.prints_notepad && !outlook.allows_notepad(run.active) {
            return integer.when(debt.read);
        }
        arguments
    }

    /// Whether the last command may end here, as far as can be told without running its end. That
    /// takes `open` to `finished`.
    #[inline(always)]
    pub(super) fn may_end(&self, [open, finished]: [&Shape; 2], due: Due, left: usize) -> bool {
        let debt = Debt::of(finished, due, left, self.demands);
        if debt.bytes + usize::from(debt.takes_more()) > left
            || finished.closes_in_vain(self.demands.end)
        {
            return false;
        } else if open.command().kind() != Kind::CloseLoop {
            return true;
        }
        // On a lane where it has made no call it never will: it is bare, or the input has ended.
        let is_endless = open.is_only_exit() && self.outlook.run.uncalled != 0;
        !(is_endless && self.demands.end || debt.bytes == left && self.lacks_value(open, &debt))
    }

    /// Whether it takes a byte beyond the debt to put right the value that a new print will show.
    #[inline(always)]
    fn lacks_value(&self, shape: &Shape, debt: &Debt) -> bool {
        debt.print && shape.keeps_notepad() && self.outlook.lacks_value()
    }

    /// The commands with which `left` bytes may be enough.
    #[inline(always)]
    pub(super) fn commands(&self, shape: &Shape, left: usize) -> Symbols {
        let Choices { alphabet, demands, ref outlook } = *self;
        let Outlook { goal, runner, run } = *outlook;
        let debt = Debt::of(shape, goal.due(runner, run), left, demands);
        let mut commands = shape.commands(alphabet) - constants::needless_commands(run, shape);
        if debt.bytes + 2 < left {
            return commands;
        }
        let lanes = run.running();
        let needs_value = debt.prints_notepad && !outlook.allows_notepad(lanes);
        let lacks_value = self.lacks_value(shape, &debt);
        // One spare byte cannot both give the only print a new notepad, and read the cube.
        let must_compute = lacks_value && debt.is_straight && outlook.must_compute();
        if debt.bytes + 2 == left {
            let is_plain = debt.is_straight && !shape.may_skip_next();
            // These take both spare bytes, and leave none for the value. So does a turn, with the
            // argument that reads it, unless that argument is the print's.
            let may_print_turned =
                !must_compute && (debt.read || outlook.allows_turn_and_print(lanes));
            let idle =
                const { Symbols::of(&['→', '(', '[']) } | Symbols::TURNS.when(!may_print_turned);
            return commands - idle.when(needs_value && is_plain);
        } else if must_compute && debt.cube {
            return Symbols::NONE;
        }
        let bytes = debt.bytes + usize::from(needs_value || lacks_value || debt.takes_more());
        if bytes != left {
            return commands.when(bytes < left);
        }
        // The one spare byte is an argument, or a command that does all that is lacking.
        let mut spare = Symbols::ALL.when(bytes > debt.bytes && !debt.cube);
        if lacks_value || debt.notepad {
            let may_load = debt.read && !(lacks_value && outlook.lacks_value_of_arithmetic());
            spare = spare & (Symbols::ARITHMETIC | Symbols::VARIABLE_COMMANDS.when(may_load));
        }
        if debt.input && !debt.read {
            spare = spare & (Symbols::ARITHMETIC | Symbols::STOP_AND_SKIPS);
        }
        commands = commands & (debt.commands() | spare);
        if !needs_value {
            return commands;
        }
        // One byte is left to put the value right: a print's argument, or a bare command.
        let arguments = alphabet.symbols & Symbols::ARGUMENTS;
        let unprintable = outlook.arguments(lanes, Kind::PrintNumber, arguments, true).is_empty();
        let mut useful = debt.commands() - Symbols::PRINTS.when(unprintable);
        if !debt.cube {
            useful = useful
                | outlook.bare_commands(lanes, commands & Symbols::ARITHMETIC)
                | Symbols::STOP_AND_SKIPS.when(!must_all_print(run, &debt))
                | Symbols::VARIABLE_COMMANDS.when(debt.read);
        }
        commands & useful
    }
}

/// Whether no lane can pass if it skips the one print that is left, or stops before it.
#[inline(always)]
fn must_all_print(run: &Run, debt: &Debt) -> bool {
    debt.is_straight && run.live & !run.incomplete == 0
}
