//! The translator's working state, and the ways to emit statements and errors.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use oddball_cubically_ir::statements::{
    Binary, Block, Expression, ExpressionKind, FunctionId, Label, Program, Span, StatementKind,
    TableId, Unary, VariableId,
};
use oddball_text::SyntaxError;

use super::header::Changes;
use super::input::Line;
use super::integer::is_atom;
use super::iteration::Counter;
use super::join::Edge;
use super::list::Aliases;
use super::notes::Notes;
use super::prelude::Prelude;
use super::recursion::Recursion;
use super::scope::{Frame, Scope, State};
use super::sharing::Shared;
use super::stop::{Flow, Stop};
use super::value::{ListId, Number, Serial, Unusable, Value};
use crate::syntax::tree::{Function, Name, Refusal};

/// The steps that a translation may take. The longest source without calls takes about a fifth.
const FUEL: usize = 1_500_000;
/// With less fuel than this, nothing is tried at compile time that could be left to run time.
const RESERVE: usize = FUEL / 3 * 2;
/// The statements that it may emit: several times what the longest source gives without calls.
const MAX_STATEMENTS: usize = 200_000;
/// How deep expressions, statements and calls may nest together.
const MAX_DEPTH: usize = 1_500;
/// How many nodes a value may have, and how deep they may nest.
const MAX_VALUE: (usize, usize) = (40_000, 200);
/// Copying this many entries of the state or nodes of a value takes about as long as a step.
const COPIES_IN_A_STEP: usize = 8;

/// What earlier attempts have learnt, by the place in the source. Without it, each level of nesting
/// would double the attempts.
#[derive(Default)]
pub(super) struct Hints {
    /// How each loop changes the lists that are older than it.
    pub lists: HashMap<usize, Changes>,
    /// The calls for which a shortcut does not hold.
    pub no_shortcut: HashSet<usize>,
}

/// A point to go back to, if an attempt fails.
pub(super) struct Snapshot {
    state: State,
    statements: usize,
    edges: usize,
    emitted: usize,
    effects: usize,
}

pub(super) struct Context {
    pub program: Program,
    pub notes: Notes,
    pub block: Block,
    pub state: State,
    /// The globals that will not be assigned again, which are kept out of the state.
    pub settled: HashMap<Name, Value>,
    /// The first name that each list was given, for errors.
    pub list_names: HashMap<ListId, Name>,
    pub hints: Hints,
    pub scope: Rc<Scope>,
    /// The innermost part of the user's source that is being translated.
    pub span: Span,
    /// The jumps to joins that are still open.
    pub edges: Vec<Edge>,
    pub counters: Vec<Counter>,
    pub aliases: Aliases,
    /// The functions known to call themselves, and the calls of them being translated.
    pub recursive: Vec<Rc<Function>>,
    pub recursions: Vec<Recursion>,
    /// The names that are read in several places, and the functions tried as one body for them all.
    pub repeated: BTreeSet<Name>,
    pub shared: Vec<Shared>,
    pub prelude: Prelude,
    /// Whether a list made from another is copied at once.
    pub copy_views: bool,
    /// Whether loops of known length are unrolled even though they emit statements.
    pub unroll: bool,
    /// While a loop is tried at compile time: `emitted` at its start, and the fuel it must leave.
    pub constant_only: Option<(usize, usize)>,
    pub line: Line,
    /// How many statements have been emitted, jumps and labels apart.
    pub emitted: usize,
    /// How many of them read, print or store.
    pub effects: usize,
    /// How many times the user's code has printed or exited.
    pub prints: usize,
    /// How many conditional or repeated blocks are open.
    pub nesting: usize,
    pub fuel: usize,
    pub exits: bool,
    pub last_exception: Option<SyntaxError>,
    pub natural: HashSet<VariableId>,
    tables: BTreeMap<Vec<i32>, TableId>,
    serial: Serial,
    depth: usize,
}

impl Context {
    pub(super) fn new(module: &Rc<Function>, prelude: Prelude, copy_views: bool) -> Context {
        let frame =
            Frame { serial: 0, function: module.clone(), parent: None, ended: Cell::new(false) };
        Context {
            program: Program::default(),
            notes: Notes::default(),
            block: Block::new(),
            state: State::default(),
            settled: HashMap::new(),
            list_names: HashMap::new(),
            hints: Hints::default(),
            scope: Rc::new(Scope {
                frame: Rc::new(frame),
                caller: None,
                on_return: None,
                on_break: None,
                on_continue: None,
                consumer: None,
            }),
            span: Span::default(),
            edges: Vec::new(),
            counters: Vec::new(),
            aliases: Aliases::default(),
            recursive: Vec::new(),
            recursions: Vec::new(),
            repeated: module.repeated.clone(),
            shared: Vec::new(),
            prelude,
            copy_views,
            unroll: false,
            constant_only: None,
            line: Line::None,
            emitted: 0,
            effects: 0,
            prints: 0,
            nesting: 0,
            fuel: FUEL,
            exits: false,
            last_exception: None,
            natural: HashSet::new(),
            tables: BTreeMap::new(),
            serial: 0,
            depth: 0,
        }
    }

    pub(super) fn finish(mut self) -> (Program, Notes) {
        self.program.main = self.block;
        (self.program, self.notes)
    }

    pub(super) fn serial(&mut self) -> Serial {
        self.serial += 1;
        self.serial
    }

    /// Numbers a new filling of an array.
    pub(super) fn filling(&mut self) -> Serial {
        let serial = self.serial();
        if let Some(recursion) = self.recursions.last_mut() {
            recursion.fillings.push(serial);
        }
        serial
    }

    pub(super) fn in_prelude(&self) -> bool {
        self.scope.frame.function.built_in
    }

    fn error(&self, message: &str) -> SyntaxError {
        SyntaxError::new(message, self.span.start..self.span.end)
    }

    pub(super) fn refuse(&self, message: &str, help: &str) -> Stop {
        let error = self.error(message);
        Stop::Refused(Rc::new(if help.is_empty() { error } else { error.with_help(help) }))
    }

    pub(super) fn refusal(&self, Refusal(message, help): Refusal) -> Stop {
        self.refuse(message, help)
    }

    pub(super) fn unusable(&self, reason: Unusable) -> Stop {
        match reason {
            Unusable::Refused(refusal) => self.refusal(refusal),
            Unusable::StaleView => Stop::StaleView,
            Unusable::UnreadLine => Stop::UnreadLine,
        }
    }

    /// Python raises an exception here, so an input that gets here is outside the domain.
    pub(super) fn raise(&mut self, reason: &str) -> Stop {
        self.emit(StatementKind::Assert(0.into()));
        let error = self.error(&format!("the program fails on every input: {reason}"));
        // Later attempts at a loop know more than earlier ones, and the last failure on the way
        // to the end is the one that nothing gets past.
        self.last_exception = Some(error);
        Stop::Diverged
    }

    /// Python raises an exception unless `condition` holds.
    pub(super) fn require(&mut self, condition: Expression, reason: &str) -> Flow<()> {
        match condition.as_constant() {
            Some(0) => return Err(self.raise(reason)),
            Some(_) => {}
            None => self.emit(StatementKind::Assert(condition)),
        }
        Ok(())
    }

    /// Accounts for copying or walking this many entries or nodes.
    pub(super) fn spend(&mut self, copies: usize) -> Flow<()> {
        self.fuel = self.fuel.saturating_sub(1 + copies / COPIES_IN_A_STEP);
        if self.constant_only.is_some_and(|(at, floor)| self.emitted != at || self.fuel < floor) {
            return Err(Stop::NotConstant);
        }
        if self.fuel == 0 || self.emitted > MAX_STATEMENTS {
            let message = "the program is too large once its calls are inlined";
            return Err(self.refuse(message, "call a large function in a loop, not in many places"));
        }
        Ok(())
    }

    /// Whether there is fuel to spare for computing things at compile time.
    pub(super) fn may_fold(&self) -> bool {
        self.fuel > RESERVE
    }

    /// Takes one step deeper, into the part of the source at `span`.
    pub(super) fn step<T>(&mut self, span: Span, f: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        /// More than any one step needs, even unoptimised, and how much to add when it is not left.
        const STACK: (usize, usize) = (512 << 10, 4 << 20);
        self.spend(0)?;
        if self.depth == MAX_DEPTH {
            return Err(self.refuse("calls or values are nested too deeply here", ""));
        }
        let outer = self.span;
        if !self.in_prelude() {
            self.span = span;
        }
        self.depth += 1;
        let result = stacker::maybe_grow(STACK.0, STACK.1, || f(self));
        self.depth -= 1;
        self.span = outer;
        result
    }

    pub(super) fn within<T>(&mut self, scope: Scope, f: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope, Rc::new(scope));
        let result = f(self);
        self.scope = outer;
        result
    }

    pub(super) fn emit(&mut self, kind: StatementKind) {
        use StatementKind::*;
        self.emitted += usize::from(!matches!(kind, Break(_) | Labelled { .. }));
        self.effects += usize::from(!matches!(
            kind,
            Break(_)
                | Labelled { .. }
                | Assign(..)
                | Assert(_)
                | If { .. }
                | For { .. }
                | While { .. }
        ));
        self.block.push(kind.at(self.span));
    }

    /// Emits an empty labelled block, to mark this place.
    pub(super) fn mark(&mut self) -> Label {
        let label = self.program.add_label();
        self.emit(StatementKind::Labelled { label, body: Block::new() });
        label
    }

    /// Gathers what `f` emits into a block that runs conditionally or repeatedly.
    pub(super) fn nested<T>(&mut self, f: impl FnOnce(&mut Self) -> T) -> (Block, T) {
        let outer = std::mem::take(&mut self.block);
        self.nesting += 1;
        let result = f(self);
        self.nesting -= 1;
        (std::mem::replace(&mut self.block, outer), result)
    }

    pub(super) fn snapshot(&self) -> Snapshot {
        let (statements, edges) = (self.block.len(), self.edges.len());
        let (emitted, effects) = (self.emitted, self.effects);
        Snapshot { state: self.state.clone(), statements, edges, emitted, effects }
    }

    pub(super) fn restore(&mut self, snapshot: &Snapshot) {
        self.state = snapshot.state.clone();
        self.block.truncate(snapshot.statements);
        self.edges.truncate(snapshot.edges);
        (self.emitted, self.effects) = (snapshot.emitted, snapshot.effects);
    }

    pub(super) fn function(&self) -> Option<FunctionId> {
        self.recursions.last().map(|recursion| recursion.id)
    }

    pub(super) fn variable(&mut self, name: &str) -> VariableId {
        self.program.add_variable(name, self.function())
    }

    pub(super) fn table(&mut self, entries: Vec<i32>) -> TableId {
        let program = &mut self.program;
        *self.tables.entry(entries).or_insert_with_key(|e| program.add_table(e.clone()))
    }

    /// Evaluates `value` here, into a constant or a variable that keeps it.
    pub(super) fn pin(&mut self, value: Expression) -> Expression {
        self.pin_as("t", value)
    }

    pub(super) fn pin_as(&mut self, name: &str, value: Expression) -> Expression {
        if is_atom(&value) {
            return value;
        }
        let variable = self.variable(name);
        if self.is_natural(&value) {
            self.natural.insert(variable);
        }
        self.emit(StatementKind::Assign(variable, value));
        variable.into()
    }

    /// Pins a value that is known not to be negative here.
    pub(super) fn pin_length(&mut self, length: Expression) -> Expression {
        // A variable that is there already may be negative on other paths.
        let new = !is_atom(&length);
        let length = self.pin_as("length", length);
        self.natural.extend(length.as_variable().filter(|_| new));
        length
    }

    /// Makes `value` fit to be kept or used more than once.
    pub(super) fn keep(&mut self, value: Value) -> Flow<Value> {
        self.keep_as("t", value)
    }

    pub(super) fn keep_as(&mut self, name: &str, value: Value) -> Flow<Value> {
        if let Value::Number(Number { value, boolean }) = value {
            let (value, boolean) = (self.pin_as(name, value), boolean.map(|b| self.pin(b)));
            return Ok(Value::Number(Number { value, boolean }));
        }
        let mut budget = MAX_VALUE.0;
        if !value.fits(&mut budget, MAX_VALUE.1) {
            return Err(self.refuse("this value has too many parts", "build it in a loop"));
        }
        self.spend(MAX_VALUE.0 - budget)?;
        Ok(value)
    }

    /// Whether it is plain that `e` is not negative.
    pub(super) fn is_natural(&self, e: &Expression) -> bool {
        use Binary::*;
        match &e.kind {
            ExpressionKind::Constant(value) => *value >= 0,
            ExpressionKind::Variable(v) => {
                self.natural.contains(v) || self.state.natural.contains(v)
            }
            ExpressionKind::Unary(operator, _) => matches!(operator, Unary::Abs | Unary::Not),
            ExpressionKind::Binary(operator, a, b) => match operator {
                Subtract => false,
                Modulo => self.is_natural(b),
                Power | ShiftLeft | ShiftRight => self.is_natural(a),
                Max | BitAnd => self.is_natural(a) || self.is_natural(b),
                Add | Multiply | Divide | Min | BitOr | BitXor => {
                    self.is_natural(a) && self.is_natural(b)
                }
                _ => true,
            },
            ExpressionKind::Select(_, a, b) => self.is_natural(a) && self.is_natural(b),
            ExpressionKind::Cell(..) | ExpressionKind::Entry(..) => false,
        }
    }
}
