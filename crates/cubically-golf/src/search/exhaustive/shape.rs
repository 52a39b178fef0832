//! What the text of a program's start says: which characters may follow, and which are of no use.
//!
//! A rule drops a program only if another does the same on every case, and is shorter or comes
//! earlier in the order of symbols. So the first of the shortest answers survives them all.
//! docs/golf-proofs.md has the grammar, and docs/internals.md the rules.

use oddball_cubically::language::{Effect, Kind, Parts};

use super::alphabet::Alphabet;
use super::effect;
use super::flow::{Body, Taint};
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
    /// Whether they are all digits.
    is_constant: bool,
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
    pub(super) taint: Taint,
    pub(super) has_printed: bool,
    /// Whether there is a turn that could be deleted, unless something later reads the cube.
    pub(super) has_unread_turn: bool,
}

impl Written {
    #[inline(always)]
    fn new(symbol: Symbol, guard: Guard) -> Written {
        let effect = Effect::NONE;
        Written {
            symbol,
            effect,
            guard,
            arguments: 0,
            integers: 0,
            last_argument: symbol,
            is_constant: true,
        }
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
            effect: effect::of_symbols(symbol, None),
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
            taint: Taint::default(),
            has_printed: false,
            has_unread_turn: false,
        }
    }

    pub(super) fn of(code: &[Symbol], alphabet: &Alphabet) -> Shape {
        code.iter().fold(Shape::new(), |shape, &symbol| match Symbols::ARGUMENTS.has(symbol) {
            true => shape.with_argument(symbol, alphabet),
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

    /// The parts that are the same on every case which makes the last command's next call. Code that
    /// may run again has none.
    #[inline(always)]
    pub(super) fn constants(&self) -> Parts {
        if self.is_in_body() {
            Parts::NONE
        } else {
            Parts::ALL - self.taint.after(self.current.effect)
        }
    }

    /// Whether the last command is a skip or a stop that could go, with whatever it always skips,
    /// if all its tests were of [constants](Shape::constants).
    #[inline(always)]
    pub(super) fn is_plain_test(&self) -> bool {
        let Written { symbol, guard, integers, .. } = self.current;
        Symbols::STOP_AND_SKIPS.has(symbol) && guard == Guard::None && integers == 0
    }

    /// Whether it is such a skip, and its tests so far are of constants.
    #[inline(always)]
    pub(super) fn is_constant_skip(&self) -> bool {
        let Effect { reads, .. } = self.current.effect;
        self.ends_in_skip()
            && self.is_plain_test()
            && reads != Parts::NONE
            && reads.is_within(self.constants())
    }

    /// Whether the notepad stays as it is until a further command changes it, unless the last does.
    #[inline(always)]
    pub(super) fn keeps_notepad(&self) -> bool {
        !(self.is_in_body() && self.body.effect.writes.meets(Parts::NOTEPAD))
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
            alphabet.arguments_after(current.symbol, current.last_argument)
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
    pub(super) fn with_argument(mut self, argument: Symbol, alphabet: &Alphabet) -> Shape {
        self.want(Parts::CUBE, alphabet.spelt_values(self.command()).has(argument));
        let current = &mut self.current;
        current.effect = current.effect | effect::of_symbols(current.symbol, Some(argument));
        current.arguments += 1;
        current.integers += u8::from(argument == Symbol::INTEGER);
        current.last_argument = argument;
        current.is_constant &= Symbols::DIGITS.has(argument);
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
            Kind::CloseLoop => return !self.could_move_condition(),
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

    /// Whether the last command is a `)` whose digits would do the same after its bare `(`.
    #[inline(always)]
    fn could_move_condition(&self) -> bool {
        !self.is_bare() && self.current.is_constant && self.is_only_exit()
    }

    /// Whether the last command is a `)`, and nothing but its own condition can end its loop.
    #[inline(always)]
    pub(super) fn is_only_exit(&self) -> bool {
        self.command().kind() == Kind::CloseLoop
            && self.body.tested == Parts::NONE
            && !(self.body.may_break || self.may_be_skipped())
    }

    #[inline(always)]
    fn may_be_skipped(&self) -> bool {
        self.current.guard != Guard::None || self.blocks > 0
    }

    /// Whether the last command of a finished shape has closed brackets that an answer cannot need.
    /// `must_end` says that every case ends.
    #[inline(always)]
    pub(super) fn closes_in_vain(&self, must_end: bool) -> bool {
        let closes_loop = self.command().kind() == Kind::CloseLoop;
        let closes_body =
            (closes_loop || self.command() == Symbol::CLOSE_REPEAT) && !self.is_in_body();
        closes_loop && self.loops == 0 && must_end && !self.body.can_end()
            || closes_body && self.body.unwritten() != Parts::NONE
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
        if self.is_bare() { effect::of_symbols(self.command(), None) } else { self.current.effect }
    }

    /// The same text, once the last command has ended.
    #[inline(always)]
    pub(super) fn finished(mut self) -> Shape {
        let (effect, kind) = (self.effect(), self.command().kind());
        self.current.effect = effect;
        self.has_printed |= effect.writes.meets(Parts::STDOUT);
        self.has_unread_turn &= !effect.reads.meets(Parts::CUBE);
        self.body.effect = self.body.effect | effect;
        let is_in_body = self.is_in_body();
        let may_be_skipped = self.may_be_skipped();
        let conditional = match (is_in_body, may_be_skipped) {
            (true, _) => self.body.effect.writes,
            (false, true) => effect.writes,
            (false, false) => Parts::NONE,
        };
        self.taint.add(effect, conditional);
        self.taint.is_used |= !Symbols::READS.has(self.command())
            && (self.current.integers > 0
                || effect.reads.meets(Parts::INPUT) && (is_in_body || self.taint.has_read()));
        match kind {
            Kind::Turn(_) => {
                let is_free = self.current.guard == Guard::None && self.current.integers == 0;
                let is_read = is_in_body && self.body.effect.reads.meets(Parts::CUBE);
                self.has_unread_turn |= is_free && !is_read;
            }
            Kind::OpenLoop | Kind::CloseLoop => {
                self.body.tested |= effect.reads;
                self.want(effect.reads, self.current.is_constant && self.current.arguments > 1);
                self.body.may_break |= may_be_skipped;
                if kind == Kind::CloseLoop {
                    self.has_stray_loop |= may_be_skipped;
                    self.loops = self.loops.saturating_sub(1);
                }
            }
            Kind::Stop => {
                self.body.may_break = true;
                self.want(effect.reads, self.current.is_constant && self.is_plain_test());
            }
            _ if self.command() == Symbol::CLOSE_REPEAT => self.repeat = None,
            _ => {}
        }
        self
    }

    /// Has the body write these parts, if they could otherwise be constants and that would be of no use.
    #[inline(always)]
    fn want(&mut self, parts: Parts, condition: bool) {
        if condition && self.is_in_body() {
            self.body.wanted |= parts - self.taint.parts;
        }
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
        // A skip that never changes could go, unless that would leave brackets that do not pair up.
        let could_go = match command.kind() {
            Kind::Syntax => false,
            Kind::CloseLoop if self.loops > 1 || self.body.may_break => false,
            Kind::OpenLoop | Kind::CloseLoop | Kind::OpenBlock => self.repeat.is_none(),
            _ => true,
        };
        let is_plain_skip = last.is_skip() && last.is_constant && self.is_plain_test();
        self.want(last.effect.reads, is_plain_skip && could_go);
        if !self.is_in_body() {
            self.body = Body::default();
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
