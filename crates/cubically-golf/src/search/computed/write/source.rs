//! The commands for a part of a text, with an estimate of what they compile to.

use oddball_cubically::Location;
use oddball_cubically::language::Operator;
use oddball_cubically_ir::commands::{Command, Commands, Node, Operation, Test, Variable};
use oddball_cubically_ir::range::Range;

use crate::search::computed::formula::Formula;
use crate::target::cost::{self, BYTE, Costs};

#[derive(Clone, Debug, Default)]
pub(in crate::search::computed) struct Source {
    pub(in crate::search::computed) commands: Commands,
    pub(in crate::search::computed) price: i32,
    /// About how many steps its counting loops take in a whole run.
    pub(in crate::search::computed) steps: u64,
    /// The price that it would have with its repeats written out.
    pub(super) written_out: i32,
    /// Its texts, one after another.
    printed: Vec<u8>,
}

impl Source {
    /// The command that prints `bytes`.
    pub(in crate::search::computed) fn printing(bytes: &[u8]) -> Source {
        let mut source = Source { printed: bytes.to_vec(), ..Source::default() };
        if !bytes.is_empty() {
            source.add(Node::Do(Operation::Text(bytes.to_vec())), Costs::USUAL.text(bytes));
        }
        source
    }

    /// The price once the compiler has shared the phrases that recur.
    pub(in crate::search::computed) fn shared_price(&self) -> i32 {
        self.price - Costs::USUAL.saving(&self.printed)
    }

    /// Adds `%` or `@`.
    pub(super) fn print(&mut self, printer: fn(Location) -> Operation) {
        self.add(Node::Do(printer(Location::NOTEPAD)), BYTE);
    }

    pub(super) fn load(&mut self, variable: Variable) {
        self.add(Node::Do(Operation::Load(variable)), 2 * BYTE);
    }

    pub(super) fn store(&mut self, variable: Variable) {
        self.add(Node::Do(Operation::Store(variable)), 2 * BYTE);
    }

    pub(super) fn swap(&mut self, variable: Variable) {
        self.add(Node::Do(Operation::Swap(variable)), 2 * BYTE);
    }

    /// Promises that the notepad is in this range, which shortens a comparison.
    fn assume(&mut self, range: Range) {
        self.add(Node::Do(Operation::Assume(range)), 0);
    }

    /// Adds a formula, for a notepad that will hold `inputs`. They matter only to `<` and `>`.
    pub(super) fn formula(&mut self, formula: &Formula, inputs: &[i32]) {
        for (at, &call) in formula.0.iter().enumerate() {
            if let (Operator::Less | Operator::Greater, _) = call {
                let before = Formula(formula.0[..at].to_vec());
                let values = inputs.iter().map(|&input| before.apply(input));
                if let Some((least, most)) = values.clone().min().zip(values.max()) {
                    self.assume(Range::new(least, most));
                }
            }
            let operation = match call {
                (operator, Some(number)) => Operation::Literal(operator, number),
                (operator, None) => Operation::Compute(operator, Location::NOTEPAD),
            };
            self.add(Node::Do(operation), cost::literal(call.0, call.1));
        }
    }

    /// Adds a call with a literal, unless it would change nothing.
    pub(super) fn call(&mut self, operator: Operator, literal: i32) {
        self.formula(&Formula::of(operator, literal), &[]);
    }

    pub(in crate::search::computed) fn append(&mut self, other: &Source) {
        self.commands.0.extend_from_slice(&other.commands.0);
        self.account_for(other);
    }

    /// Adds `body`, to run only if the notepad's truth is `when`.
    pub(super) fn skip(&mut self, when: bool, body: &Source) {
        let test = if when { Test::NonZero } else { Test::Zero }(Location::NOTEPAD);
        let needs_braces = !matches!(body.commands.0[..], [Command { node: Node::Do(_), .. }]);
        self.enclose(body, if needs_braces { 3 } else { 1 }, |body| Node::If(test, body));
    }

    /// Adds a loop that goes on until `body` leaves 0.
    pub(super) fn until_zero(&mut self, body: &Source) {
        let (open, close) = (Test::Always, Test::NonZero(Location::NOTEPAD));
        self.enclose(body, 3, |body| Node::Loop { open, body, close });
    }

    pub(super) fn repeat(&mut self, body: &Source, count: usize) {
        self.enclose(body, 3 + count.ilog10() as i32, |body| Node::Repeat(count as u32, body));
        self.written_out =
            self.written_out.saturating_add(body.written_out.saturating_mul(count as i32 - 1));
    }

    /// Adds a node round `body`, whose brackets take so many bytes.
    fn enclose(&mut self, body: &Source, bytes: i32, node: impl FnOnce(Vec<Command>) -> Node) {
        self.add(node(body.commands.0.clone()), bytes * BYTE);
        self.account_for(body);
    }

    fn account_for(&mut self, other: &Source) {
        self.price += other.price;
        self.steps += other.steps;
        self.written_out = self.written_out.saturating_add(other.written_out);
        self.printed.extend(&other.printed);
    }

    fn add(&mut self, node: Node, price: i32) {
        self.commands.0.push(Command { node, span: 0..0 });
        self.price += price;
        self.written_out = self.written_out.saturating_add(price);
    }
}
