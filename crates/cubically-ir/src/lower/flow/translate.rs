//! Goes through the statements, and turns each into steps.

use rustc_hash::FxHashMap;

use super::step::{Call, Origin, Step, Target};
use super::{branches, counters, jumps, loops};
use crate::lower::choices::Choices;
use crate::lower::code::{Code, Format};
use crate::lower::ranged::holds;
use crate::lower::{Argument, Source};
use crate::range::Range;
use crate::statements::{
    Expression, ExpressionKind, FunctionId, Label, Place, Statement, StatementKind, VariableId,
};

/// The most statements that are copied so that a jump can finish the program by itself.
const LONGEST_ENDING: usize = 3;
/// How many assignments back a loop's guard can look.
const REMEMBERED: usize = 8;

/// All that is left to do before the program ends, where that is a few simple statements.
type Ending = Option<Vec<Statement>>;

pub(super) struct Translator<'a> {
    pub source: &'a Source<'a>,
    pub choices: &'a mut Choices,
    pub code: &'a mut Code,
    /// Where the function that is being translated leaves its results.
    results: Vec<VariableId>,
    /// The labels whose `break` finishes the program, with what it does first.
    endings: FxHashMap<Label, Vec<Statement>>,
    /// The ranges that variables were last given. In a loop's condition they have wider ones.
    assigned: Vec<(VariableId, Range)>,
    /// The arguments of a fragment that have yet to be read.
    arguments: std::slice::Iter<'a, Argument>,
}

impl<'a> Translator<'a> {
    pub(super) fn new(
        source: &'a Source<'a>,
        choices: &'a mut Choices,
        code: &'a mut Code,
    ) -> Self {
        let (results, endings, assigned) = Default::default();
        let arguments = source.arguments.unwrap_or_default().iter();
        Translator { source, choices, code, results, endings, assigned, arguments }
    }

    pub(super) fn main(&mut self) -> Vec<Step> {
        let ending = (!self.code.is_fragment).then(Vec::new);
        self.block_before(&self.source.program.main, &ending)
    }

    pub(super) fn function(&mut self, function: FunctionId, results: &[VariableId]) -> Vec<Step> {
        self.results = results.to_vec();
        self.assigned.clear();
        let mut body = self.block_before(&self.source.program[function].body, &None);
        jumps::resolve(&mut body, Target::Return, &[]);
        body
    }

    /// A loop's body, with each `continue` resolved.
    pub(super) fn body(&mut self, label: Label, body: &[Statement]) -> Vec<Step> {
        self.forget_what_changes(body);
        let mut steps = self.nested(body, &None);
        jumps::resolve(&mut steps, Target::Continue(label), &[]);
        steps
    }

    /// What `break` does.
    pub(super) fn leave(&mut self, label: Label) -> Vec<Step> {
        let Some(ending) = self.endings.get(&label).cloned() else {
            return vec![Step::Jump(Target::Break(label))];
        };
        let mut steps = self.nested(&ending, &None);
        steps.push(Step::Stop);
        steps
    }

    /// A loop's condition as it is first tested, with the ranges that it has just then.
    pub(super) fn on_entry(&self, condition: &Expression) -> Expression {
        let mut condition = condition.clone();
        condition.walk_mut(&mut |node| {
            let range = match &node.kind {
                ExpressionKind::Variable(variable) => self.last_range(*variable),
                ExpressionKind::Unary(operator, a) => operator.range(a.range),
                ExpressionKind::Binary(operator, a, b) => operator.range(a.range, b.range),
                _ => Range::ALL,
            };
            // An operand that is not evaluated has no range, which says nothing of the whole.
            if !node.range.meet(range).is_empty() {
                node.range = node.range.meet(range);
            }
        });
        condition
    }

    /// The range that a variable was last given, if that was not long ago.
    pub(super) fn last_range(&self, variable: VariableId) -> Range {
        self.assigned.iter().find(|entry| entry.0 == variable).map_or(Range::ALL, |entry| entry.1)
    }

    fn forget_what_changes(&mut self, statements: &[Statement]) {
        if !self.assigned.is_empty() {
            let effect = self.source.effects.of(statements);
            self.assigned.retain(|entry| !effect.may_write(Place::Variable(entry.0)));
        }
    }

    fn nested(&mut self, block: &[Statement], ending: &Ending) -> Vec<Step> {
        let outside = self.assigned.clone();
        let steps = self.block_before(block, ending);
        self.assigned = outside;
        steps
    }

    fn block_before(&mut self, block: &[Statement], ending: &Ending) -> Vec<Step> {
        let mut pieces = Vec::new();
        for (at, statement) in block.iter().enumerate() {
            pieces.push(self.statement(statement, &self.ending(&block[at + 1..], ending)));
            self.forget_what_changes(std::slice::from_ref(statement));
            self.assigned.extend(match statement.kind {
                StatementKind::Assign(variable, ref value) => Some((variable, value.range)),
                StatementKind::ReadNumber(variable, range)
                | StatementKind::ReadByte(variable, range) => Some((variable, range)),
                _ => None,
            });
            self.assigned.drain(..self.assigned.len().saturating_sub(REMEMBERED));
        }
        jumps::sequence(self.code, pieces)
    }

    /// The ending of a place that has `rest` after it in a block with the ending `outer`.
    fn ending(&self, rest: &[Statement], outer: &Ending) -> Ending {
        use StatementKind::*;
        let is_simple = |statement: &&Statement| {
            matches!(statement.kind, Assign(..) | PrintNumber(_) | PrintByte(_) | PrintText(_))
        };
        let simple = rest.iter().take(LONGEST_ENDING).take_while(is_simple).count();
        let last = match rest.get(simple).map(|statement| &statement.kind) {
            None => outer.as_ref()?,
            Some(Break(label)) => self.endings.get(label)?,
            Some(Exit) => &Vec::new(),
            Some(_) => return None,
        };
        (simple + last.len() <= LONGEST_ENDING).then(|| [&rest[..simple], last].concat())
    }

    fn statement(&mut self, statement: &Statement, ending: &Ending) -> Vec<Step> {
        use StatementKind::*;
        if let (Some(label), Some(ending)) = (statement.label(), ending)
            && self.choices.tries(("stop", label), &0.into()) != ending.is_empty()
        {
            self.endings.insert(label, ending.clone());
        }
        vec![match statement.kind {
            Assign(variable, ref value) => Step::Assign(variable, value.clone()),
            Store { array, ref index, ref value } => {
                Step::Store { array, index: index.clone(), value: value.clone() }
            }
            PrintNumber(ref value) => Step::Print(Format::Number, value.clone()),
            PrintByte(ref value) => Step::Print(Format::Byte, value.clone()),
            PrintText(ref text) => Step::Text(text[..].into()),
            ReadNumber(variable, range) => {
                let argument = self.arguments.next().copied().map(Origin::Argument);
                Step::Read(argument.unwrap_or(Origin::Stdin(Format::Number)), variable, range)
            }
            ReadByte(variable, range) => Step::Read(Origin::Stdin(Format::Byte), variable, range),
            Call { function, ref arguments, ref results } => Step::Call(self::Call {
                function,
                arguments: arguments.clone(),
                results: results.clone(),
                saved: Vec::new(),
                recovered: Vec::new(),
            }),
            Exit => Step::Stop,
            Continue(label) => Step::Jump(Target::Continue(label)),
            Break(label) => return self.leave(label),
            Return(ref values) => {
                let results = self.results.iter().zip(values);
                let assigned = results.map(|(&result, value)| Step::Assign(result, value.clone()));
                return assigned.chain([Step::Jump(Target::Return)]).collect();
            }
            If { ref condition, ref then, ref otherwise } => {
                if let Some(holds) = holds(condition) {
                    return self.nested(if holds { then } else { otherwise }, ending);
                }
                let arms = [then, otherwise].map(|block| self.nested(block, ending));
                let is_last = ending.as_ref().is_some_and(Vec::is_empty);
                return branches::join(self.choices, condition, arms, is_last);
            }
            Labelled { label, ref body } => {
                let mut steps = self.nested(body, ending);
                jumps::resolve(&mut steps, Target::Break(label), &[]);
                return steps;
            }
            While { label, ref condition, ref body } => {
                return loops::while_loop(self, label, condition, body);
            }
            For { label, variable, ref start, ref stop, step, ref body } => {
                let (start, stop) = (start.clone(), stop.clone());
                let counter = counters::Counter { variable, start, stop, step };
                return counters::for_loop(self, label, counter, body);
            }
            Assert(_) => return Vec::new(),
            ReadLine(_) | ForInput { .. } | ForLines { .. } => {
                unreachable!("optimising leaves only the machine's input")
            }
        }]
    }
}
