//! What the text of a program's start says: which characters may follow, and which are of no use.
//!
//! A rule drops a program only if another does the same on every input, and is shorter or comes
//! earlier in the order of symbols. So the first of the shortest answers survives them all.
//! docs/golf-proofs.md has the grammar and the reason for each rule.

use oddball_cubically::language::{Effect, Kind, Parts};

use super::alphabet::Alphabet;
use super::effect;
use super::lanes::MAX_LOOPS;
use super::symbol::{Symbol, Symbols};

/// Whether a command may be skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Guard {
    None,
    /// By the command before, which does nothing else.
    Plain,
    /// By a command that reads input, or from the other side of a repeat's bracket.
    Other,
}

/// One command, as far as it has been written.
#[derive(Clone, Copy, Debug)]
struct Written {
    symbol: Symbol,
    /// That of its arguments so far, and once it has ended, of all its calls.
    effect: Effect,
    guard: Guard,
    arguments: u8,
    /// How many of them are `𝕀`.
    integers: u8,
    last_argument: Symbol,
}

/// What the code that may run again has so far. That is all since the outermost open `(` or `[`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Body {
    pub(super) prints: bool,
    /// Whether it has a skip, a stop or a loop bracket with a condition.
    pub(super) may_exit: bool,
    reads_cube: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    current: Written,
    previous: Written,
    /// How many `(` still need a `)`.
    pub(super) loops: u8,
    pub(super) blocks: u8,
    /// For an open repeat, how many loops and blocks were open before it.
    pub(super) repeat: Option<(u8, u8)>,
    /// Whether a `)` may have been skipped, which leaves its loop open for a later one.
    pub(super) has_stray_loop: bool,
    pub(super) body: Body,
    pub(super) has_read: bool,
    pub(super) has_printed: bool,
    /// Whether there is a turn that could be deleted, unless something later reads the cube.
    pub(super) has_unread_turn: bool,
}

impl Written {
    #[inline(always)]
    fn new(symbol: Symbol, guard: Guard) -> Written {
        let effect = Effect::NONE;
        Written { symbol, effect, guard, arguments: 0, integers: 0, last_argument: symbol }
    }

    #[inline(always)]
    fn is_skip(&self) -> bool {
        const { Symbols::of(&['?', '!']) }.has(self.symbol)
    }

    #[inline(always)]
    fn has_only(&self, argument: Symbol) -> bool {
        self.arguments == 1 && self.last_argument == argument
    }
}

impl Shape {
    /// The empty program. It stands as if after a `}`, to which no rule applies.
    pub(super) fn new() -> Shape {
        let symbol = const { Symbol::of('}') };
        let nothing = Written {
            effect: effect::of_call(symbol.kind(), None),
            ..Written::new(symbol, Guard::None)
        };
        Shape {
            current: nothing,
            previous: nothing,
            loops: 0,
            blocks: 0,
            repeat: None,
            has_stray_loop: false,
            body: Body::default(),
            has_read: false,
            has_printed: false,
            has_unread_turn: false,
        }
    }

    pub(super) fn of(code: &[Symbol]) -> Shape {
        code.iter().fold(Shape::new(), |shape, &symbol| match Symbols::ARGUMENTS.has(symbol) {
            true => shape.with_argument(symbol),
            false => shape.finished().with_command(symbol),
        })
    }

    /// The last command.
    #[inline(always)]
    pub(super) fn command(&self) -> Symbol {
        self.current.symbol
    }

    #[inline(always)]
    pub(super) fn is_bare(&self) -> bool {
        self.current.arguments == 0
    }

    /// Whether code that has been written may run again.
    #[inline(always)]
    pub(super) fn is_in_body(&self) -> bool {
        self.loops > 0 || self.repeat.is_some() || self.has_stray_loop
    }

    /// Whether a `{` may follow.
    #[inline(always)]
    pub(super) fn ends_in_skip(&self) -> bool {
        self.current.is_skip()
    }

    /// Whether the next command may be skipped. A repeat may end in a skip.
    #[inline(always)]
    pub(super) fn may_skip_next(&self) -> bool {
        self.ends_in_skip() || self.command() == Symbol::CLOSE_REPEAT
    }

    /// The arguments that may follow.
    #[inline(always)]
    pub(super) fn arguments(&self, alphabet: &Alphabet) -> Symbols {
        let current = &self.current;
        let arguments = alphabet.arguments(current.symbol);
        if current.symbol == Symbol::CLOSE_REPEAT {
            let leading_zero = Symbols::one(Symbol::digit(0)).when(self.is_bare());
            arguments - leading_zero
        } else if self.is_bare() {
            if self.could_join_previous(alphabet) {
                arguments & Symbols::INTEGER
            } else {
                arguments
            }
        } else {
            // Two constant turns of one layer are one.
            let adds_up = Symbols::TURNS.has(current.symbol)
                && Symbols::CONSTANTS.has(current.last_argument)
                && alphabet.symbols.has_all(const { Symbols::between('0', '3') });
            arguments - Symbols::CONSTANTS.when(adds_up)
        }
    }

    /// Whether the command before is the same one, and could take this one's arguments.
    #[inline(always)]
    fn could_join_previous(&self, alphabet: &Alphabet) -> bool {
        let previous = &self.previous;
        previous.symbol == self.current.symbol
            && previous.guard == Guard::None
            && previous.integers == 0
            && !previous.effect.writes.meets(Parts::CONTROL)
            && (previous.arguments > 0 || self.can_write_default(alphabet))
    }

    #[inline(always)]
    fn can_write_default(&self, alphabet: &Alphabet) -> bool {
        let default = self.command().kind().default();
        default >= 0 && alphabet.symbols.has(Symbol::digit(default))
    }

    #[inline(always)]
    pub(super) fn with_argument(mut self, argument: Symbol) -> Shape {
        let current = &mut self.current;
        current.effect =
            current.effect | effect::of_call(current.symbol.kind(), argument.kind().argument());
        current.arguments += 1;
        current.integers += u8::from(argument == Symbol::INTEGER);
        current.last_argument = argument;
        self
    }

    /// Whether the last command may end here.
    #[inline(always)]
    pub(super) fn may_finish(&self, alphabet: &Alphabet) -> bool {
        let (current, kind) = (&self.current, self.command().kind());
        let does_nothing = match kind {
            Kind::Syntax if current.symbol == Symbol::CLOSE_REPEAT => {
                return !self.is_bare() && !current.has_only(Symbol::digit(1));
            }
            // The C interpreter does not stop if these are all passed over.
            Kind::Stop => return self.is_bare() || current.integers < current.arguments,
            Kind::Store | Kind::Load | Kind::Swap => self.is_bare(),
            Kind::Turn(_) | Kind::ReadInteger | Kind::ReadByte => {
                current.has_only(Symbol::digit(0))
            }
            _ => false,
        };
        !(does_nothing && current.guard != Guard::Other
            || self.spells_out_default()
            || self.previous.guard == Guard::None && self.improves_with_previous(alphabet))
    }

    #[inline(always)]
    fn spells_out_default(&self) -> bool {
        let default = self.command().kind().default();
        // A bare `«` is a difference, so `«7` is needed.
        default >= 0
            && self.current.has_only(Symbol::digit(default))
            && self.command() != const { Symbol::of('«') }
    }

    /// Whether the last two commands can be written as one, or in an earlier order.
    #[inline(always)]
    fn improves_with_previous(&self, alphabet: &Alphabet) -> bool {
        let (previous, current, effect) = (&self.previous, &self.current, self.effect());
        let is_out_of_order = current.symbol < previous.symbol;
        let joins = self.is_bare() && self.could_join_previous(alphabet);
        if let (Kind::Turn(first), Kind::Turn(second)) =
            (previous.symbol.kind(), current.symbol.kind())
        {
            let is_parallel =
                first.face() == second.face() || first.face() == second.face().opposite();
            let is_constant = previous.effect.reads | effect.reads == Parts::NONE;
            let has_shorter = match previous.arguments {
                0 => alphabet.symbols.has(Symbol::digit(2)),
                _ => self.can_write_default(alphabet),
            };
            return joins && has_shorter || is_out_of_order && is_parallel && is_constant;
        }
        let overwrites = previous.effect.writes == Parts::NOTEPAD
            && effect.writes.meets(Parts::NOTEPAD)
            && !effect.reads.meets(Parts::NOTEPAD);
        joins && previous.arguments > 0 && self.can_write_default(alphabet)
            || overwrites
            || is_out_of_order && effect.commutes_with(previous.effect)
    }

    /// That of the last command, if it ends here.
    #[inline(always)]
    fn effect(&self) -> Effect {
        if self.is_bare() {
            effect::of_call(self.command().kind(), None)
        } else {
            self.current.effect
        }
    }

    /// The same text, once the last command has ended.
    #[inline(always)]
    pub(super) fn finished(mut self) -> Shape {
        let (effect, kind) = (self.effect(), self.command().kind());
        self.current.effect = effect;
        self.has_read |= effect.writes.meets(Parts::STDIN);
        self.has_printed |= effect.writes.meets(Parts::STDOUT);
        self.has_unread_turn &= !effect.reads.meets(Parts::CUBE);
        self.body.reads_cube |= effect.reads.meets(Parts::CUBE);
        match kind {
            Kind::Turn(_) => {
                let is_free = self.current.guard == Guard::None && self.current.integers == 0;
                self.has_unread_turn |= is_free && !(self.is_in_body() && self.body.reads_cube);
            }
            Kind::OpenLoop => self.body.may_exit |= !self.is_bare(),
            Kind::CloseLoop => {
                self.body.may_exit |= !self.is_bare();
                self.has_stray_loop |= self.current.guard != Guard::None || self.blocks > 0;
                self.loops = self.loops.saturating_sub(1);
            }
            Kind::Stop | Kind::SkipIfZero | Kind::SkipUnlessZero => self.body.may_exit = true,
            _ if self.command() == Symbol::CLOSE_REPEAT => self.repeat = None,
            _ => self.body.prints |= effect.writes.meets(Parts::STDOUT),
        }
        self
    }

    /// The commands that may follow a finished shape.
    #[inline(always)]
    pub(super) fn commands(&self, alphabet: &Alphabet) -> Symbols {
        let (loops, blocks) = self.repeat.unwrap_or_default();
        let may_close_loop = self.loops > loops || self.has_stray_loop && self.repeat.is_none();
        let may_close_repeat =
            self.repeat == Some((self.loops, self.blocks)) && self.command() != Symbol::OPEN_REPEAT;
        let commands = const { Symbols::between('%', '!') }
            | const { Symbols::of(&['{']) }.when(self.ends_in_skip())
            | const { Symbols::of(&['}']) }.when(self.blocks > blocks)
            | const { Symbols::of(&['(']) }.when(usize::from(self.loops) < MAX_LOOPS)
            | const { Symbols::of(&[')']) }.when(may_close_loop)
            | const { Symbols::of(&['[']) }.when(self.repeat.is_none())
            | const { Symbols::of(&[']']) }.when(may_close_repeat);
        commands & alphabet.symbols
    }

    /// A finished shape with one more command.
    #[inline(always)]
    pub(super) fn with_command(mut self, command: Symbol) -> Shape {
        let last = self.current;
        let guard = match last.symbol {
            Symbol::OPEN_REPEAT => Guard::Other,
            Symbol::CLOSE_REPEAT if last.guard != Guard::None => Guard::Other,
            _ if !last.is_skip() => Guard::None,
            _ if last.integers == 0 => Guard::Plain,
            _ => Guard::Other,
        };
        if !self.is_in_body() {
            self.body = Body { may_exit: guard != Guard::None, ..Body::default() };
        }
        match command.kind() {
            Kind::OpenLoop => self.loops += 1,
            Kind::OpenBlock => self.blocks += 1,
            Kind::CloseBlock => self.blocks -= 1,
            _ if command == Symbol::OPEN_REPEAT => self.repeat = Some((self.loops, self.blocks)),
            _ => {}
        }
        Shape { previous: last, current: Written::new(command, guard), ..self }
    }
}
