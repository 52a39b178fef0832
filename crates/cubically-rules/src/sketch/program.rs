//! Writes a sketch whose holes have been filled as statements.

use oddball_cubically_ir::range::Range;
use oddball_cubically_ir::statements::StatementKind::{self, *};
use oddball_cubically_ir::statements::{
    Binary, Block, Expression, FunctionId, Program, Span, Statement, VariableId,
};

use super::input::Reading;
use super::{HoleId, Part, Rounds, Sketch};
use crate::term::{Assignment, Loop, Over, Slot, Term};

/// The names of several numbers of input, and of the counters of loops in loops.
const NUMBERS: &str = "abcdef";
const COUNTERS: &str = "ijk";

/// What each slot of a term stands for.
type Names = [Option<Expression>; Slot::COUNT];

/// One of the ways to write a sketch out.
#[derive(Clone, Copy)]
pub(crate) struct Form {
    /// Printing a separator after the last round too saves a test.
    pub(crate) ends_with_separator: bool,
    /// Whether helpers take their [shorter](Loop::shorter) way.
    pub(crate) is_slow: bool,
    /// Whether a number before a text is read as the machine can, and not digit by digit as Python must.
    pub(crate) is_streamed: bool,
}

struct Writer<'a> {
    sketch: &'a Sketch,
    terms: &'a [Term],
    form: Form,
    program: Program,
    /// The function that is being written.
    owner: Option<FunctionId>,
    /// The input's item. All terms that go through the input share one loop, which comes first.
    item: VariableId,
    before_items: Block,
    for_each_item: Block,
    /// The number before the text, until the loop that reads both has been written.
    unread: Option<(VariableId, Range)>,
}

impl Sketch {
    /// With a term for each hole.
    pub(crate) fn program(&self, terms: &[Term], form: Form) -> Program {
        let mut program = Program::default();
        let item = program.add_variable(if self.reading.has_text() { "c" } else { "x" }, None);
        let (before_items, for_each_item) = Default::default();
        let mut writer = Writer {
            sketch: self,
            terms,
            form,
            program,
            owner: None,
            item,
            before_items,
            for_each_item,
            unread: None,
        };
        let (mut main, mut scope) = (Vec::new(), Vec::new());
        let mut names = if self.reading.arguments() == 1 { "n" } else { NUMBERS }.chars();
        for line in &self.reading.lines {
            let own = Vec::from_iter(
                names.by_ref().take(line.len()).map(|it| writer.variable(&it.to_string())),
            );
            main.push(statement(ReadLine(own.clone())));
            main.extend(
                own.iter().zip(line).filter_map(|(&variable, &range)| assertion(variable, range)),
            );
            scope.extend(own);
        }
        if let Some((range, name)) = self.reading.before_text.zip(names.next()) {
            let number = writer.variable(&name.to_string());
            if form.is_streamed {
                let space = ReadByte(writer.variable("space"), Range::only(b' '.into()));
                main.extend([ReadNumber(number, range), space].map(statement));
            } else {
                writer.unread = Some((number, range));
            }
            scope.push(number);
        }
        let printing = writer.parts(&self.parts, &scope);
        main.append(&mut writer.before_items);
        let body = std::mem::take(&mut writer.for_each_item);
        if !body.is_empty() || writer.unread.is_some() {
            writer.over_items(body, &mut main);
        }
        main.extend(printing);
        Program { main, ..writer.program }
    }
}

impl Writer<'_> {
    fn variable(&mut self, name: &str) -> VariableId {
        self.program.add_variable(name, self.owner)
    }

    fn over_items(&mut self, mut body: Block, block: &mut Block) {
        let Reading { items, needs_an_item, .. } = self.sketch.reading;
        let (items, range) = items.expect("only items are gone through");
        let mut seen = needs_an_item.then(|| self.variable("has_items"));
        let first = assertion(self.item, range).into_iter().chain(seen.map(|it| assign(it, 1)));
        body.splice(..0, first);
        block.extend(seen.map(|it| assign(it, 0)));
        if let Some(number) = self.unread.take() {
            let in_text = *seen.insert(self.variable("in_text"));
            block.extend([assign(number.0, -1), assign(in_text, 0)]);
            body = vec![self.after_number(number, in_text, body)];
        }
        let (label, variable) = (self.program.add_label(), self.item);
        block.push(statement(ForInput { label, variable, items, body }));
        block.extend(seen.map(|it| statement(Assert(it.into()))));
    }

    /// A round that adds the item to a number's digits, or else is `body` once a space has come. The
    /// number is −1 until it has a digit.
    fn after_number(
        &self,
        (number, range): (VariableId, Range),
        in_text: VariableId,
        body: Block,
    ) -> Statement {
        let tens =
            Expression::binary(Binary::Multiply, Expression::binary(Binary::Max, number, 0), 10);
        let digit = Expression::binary(Binary::Subtract, self.item, i32::from(b'0'));
        let longer = assign(number, Expression::binary(Binary::Add, tens, digit));
        let is_digit = assertion(self.item, Range::new(b'0'.into(), b'9'.into()));
        let before_text = If {
            condition: Expression::binary(Binary::Equal, self.item, i32::from(b' ')),
            then: assertion(number, range).into_iter().chain([assign(in_text, 1)]).collect(),
            otherwise: is_digit.into_iter().chain([longer]).collect(),
        };
        statement(If {
            condition: in_text.into(),
            then: body,
            otherwise: vec![statement(before_text)],
        })
    }

    fn over_range(
        &mut self,
        variable: VariableId,
        [start, stop]: [Expression; 2],
        body: Block,
    ) -> Statement {
        statement(For { label: self.program.add_label(), variable, start, stop, step: 1, body })
    }

    fn parts(&mut self, parts: &[Part], scope: &[VariableId]) -> Block {
        let mut block = Vec::new();
        for part in parts {
            let kind = match part {
                Part::Text(text) => PrintText(text.clone()),
                Part::Number(hole) => PrintNumber(self.hole(*hole, scope, &mut block)),
                Part::Byte(hole) => PrintByte(self.hole(*hole, scope, &mut block)),
                Part::If { test, then, otherwise } => If {
                    condition: self.hole(*test, scope, &mut block),
                    then: self.parts(then, scope),
                    otherwise: self.parts(otherwise, scope),
                },
                Part::Loop { over, test, body, separator } => {
                    self.printing_loop(over, *test, (body, separator), scope, &mut block);
                    continue;
                }
            };
            block.push(statement(kind));
        }
        block
    }

    fn printing_loop(
        &mut self,
        over: &Rounds,
        test: Option<HoleId>,
        (parts, separator): (&[Part], &[u8]),
        scope: &[VariableId],
        block: &mut Block,
    ) {
        let depth = (scope.len() - self.sketch.reading.arguments()).min(COUNTERS.len() - 1);
        let counter = self.variable(&COUNTERS[depth..=depth]);
        let previous = self.variable("previous");
        let own = if let Rounds::Items | Rounds::Running = over {
            vec![self.item, counter, previous]
        } else {
            vec![counter]
        };
        let inner = [scope, &own].concat();
        let mut body = self.parts(parts, &inner);
        if let Rounds::Running = over {
            keep_printed(previous, &mut body);
        }
        let (print, mut between) = (statement(PrintText(separator.to_vec())), Vec::new());
        match (over, separator.is_empty()) {
            (_, true) => {}
            // Only the last thing printed can have a separator to spare.
            _ if self.form.ends_with_separator && depth == 0 => body.push(print),
            (Rounds::Iterated { .. }, _) => between.push(print),
            (Rounds::Counted(first, _), _) => {
                body.insert(
                    0,
                    when(Expression::binary(Binary::Greater, counter, *first), vec![print]),
                );
            }
            _ => {
                let started = self.variable("started");
                block.push(assign(started, 0));
                body.splice(..0, [when(started.into(), vec![print]), assign(started, 1)]);
            }
        }
        if let Some(test) = test {
            let then = std::mem::take(&mut body);
            let condition = self.hole(test, &inner, &mut body);
            body.push(when(condition, then));
        }
        let range = match over {
            Rounds::Counted(first, stop) => [(*first).into(), self.hole(*stop, scope, block)],
            Rounds::Below(first, stop) => {
                [(*first).into(), self.value(stop, &names(scope.iter().copied()), block)]
            }
            Rounds::Items | Rounds::Running => {
                let next = Expression::binary(Binary::Add, counter, 1);
                let item = matches!(over, Rounds::Items).then(|| self.item.into());
                for (variable, next) in [(counter, Some(next)), (previous, item)] {
                    let reads = &mut |it: &Statement| it.expressions().any(|it| it.reads(variable));
                    if body.iter().any(|it| it.any(reads)) {
                        block.push(assign(variable, 0));
                        body.extend(next.map(|next| assign(variable, next)));
                    }
                }
                return self.over_items(body, block);
            }
            &Rounds::Iterated { first, goes_on, next } => {
                let (first, label) = (self.hole(first, scope, block), self.program.add_label());
                let ends = self.terms[goes_on].clone().negated();
                let ends = self.value(&ends, &self.arguments(goes_on, &inner), &mut body);
                body.push(when(ends, vec![statement(Break(label))]));
                body.append(&mut between);
                let next = self.hole(next, &inner, &mut body);
                body.push(assign(counter, next));
                let repeat = statement(While { label, condition: 1.into(), body });
                return block.extend([assign(counter, first), repeat]);
            }
        };
        block.push(self.over_range(counter, range, body));
    }

    fn hole(&mut self, hole: HoleId, scope: &[VariableId], block: &mut Block) -> Expression {
        self.value(&self.terms[hole], &self.arguments(hole, scope), block)
    }

    fn arguments(&self, hole: HoleId, scope: &[VariableId]) -> Names {
        names(self.sketch.holes[hole].arguments.iter().map(|&at| scope[at]))
    }

    /// A term's value, once what this adds to `block` has run.
    fn value(&mut self, term: &Term, names: &Names, block: &mut Block) -> Expression {
        if let Some(select) = as_select(term).filter(|it| it[1..].iter().any(Term::has_call)) {
            let result = self.variable("r");
            self.branch(result, &select, names, block);
            return result.into();
        }
        let operands =
            Vec::from_iter(term.operands().iter().map(|it| self.value(it, names, block)));
        let operand = |at: usize| operands[at].clone();
        match term {
            Term::Constant(value) => (*value).into(),
            Term::Variable(slot) => {
                names[slot.index()].clone().expect("a term reads only what is in scope")
            }
            Term::Unary(operator, _) => Expression::unary(*operator, operand(0)),
            Term::Binary(operator, _) => Expression::binary(*operator, operand(0), operand(1)),
            Term::Select(_) => Expression::select(operand(0), operand(1), operand(2)),
            Term::Call(function, _) => self.call(function, operands, block),
            Term::Body => unreachable!("a term that has been found has its body"),
        }
    }

    fn assign(&mut self, target: VariableId, term: &Term, names: &Names, block: &mut Block) {
        match term {
            Term::Select(select) => self.branch(target, select, names, block),
            _ => {
                let value = self.value(term, names, block);
                block.extend((value.as_variable() != Some(target)).then(|| assign(target, value)));
            }
        }
    }

    fn branch(
        &mut self,
        target: VariableId,
        [test, then, otherwise]: &[Term; 3],
        names: &Names,
        block: &mut Block,
    ) {
        let [then, otherwise] = [then, otherwise].map(|term| {
            let mut own = Vec::new();
            self.assign(target, term, names, &mut own);
            own
        });
        let (test, then, otherwise) = match then.is_empty() {
            true => (test.clone().negated(), otherwise, then),
            false => (test.clone(), then, otherwise),
        };
        let condition = self.value(&test, names, block);
        block.push(statement(If { condition, then, otherwise }));
    }

    fn call(
        &mut self,
        function: &Loop,
        arguments: Vec<Expression>,
        block: &mut Block,
    ) -> Expression {
        let Some(name) = function.name else { return self.run(function, names(arguments), block) };
        let known = self.program.functions.iter().position(|it| it.name == name);
        let function = known.map_or_else(
            || self.define(name, function, arguments.len()),
            |at| FunctionId(at as u32),
        );
        let result = self.variable("r");
        block.push(statement(Call { function, arguments, results: vec![result] }));
        result.into()
    }

    fn define(&mut self, name: &str, function: &Loop, arguments: usize) -> FunctionId {
        let id = self.program.add_function(name, Span::default());
        let caller = self.owner.replace(id);
        let function =
            function.shorter.as_deref().filter(|_| self.form.is_slow).unwrap_or(function);
        let parameters =
            Vec::from_iter(["p", "q"][..arguments].iter().map(|name| self.variable(name)));
        let mut body = Vec::new();
        let result = self.run(function, names(parameters.iter().copied()), &mut body);
        body.push(statement(Return(vec![result])));
        let defined = &mut self.program[id];
        (defined.parameters, defined.results, defined.body) = (parameters, 1, body);
        self.owner = caller;
        id
    }

    /// Writes a loop in place, and gives its result.
    fn run(&mut self, function: &Loop, mut names: Names, block: &mut Block) -> Expression {
        let item = if let Over::Items = function.over {
            self.item
        } else {
            self.variable(Slot::ITEM.name())
        };
        names[Slot::ITEM.index()] = Some(item.into());
        for (slot, _) in function.start.iter().chain(&function.step) {
            names[slot.index()].get_or_insert_with(|| self.variable(slot.name()).into());
        }
        let [start, mut body] = [&function.start, &function.step].map(|all: &Vec<Assignment>| {
            let mut own = Vec::new();
            for (slot, value) in all.iter().filter(|(slot, _)| function.needs(*slot)) {
                let target = names[slot.index()].as_ref().and_then(Expression::as_variable);
                self.assign(target.expect("it has just been named"), value, &names, &mut own);
            }
            own
        });
        if let Over::Items = function.over { &mut self.before_items } else { &mut *block }
            .extend(start);
        match &function.over {
            Over::Nothing => {}
            Over::Items => self.for_each_item.append(&mut body),
            Over::Range(start, stop) => {
                let range = [start, stop].map(|term| self.value(term, &names, block));
                block.push(self.over_range(item, range, body));
            }
            Over::While(test) => {
                let (label, mut first) = (self.program.add_label(), Vec::new());
                let condition = match test.has_call() {
                    false => self.value(test, &names, block),
                    true => {
                        let ends = self.value(&test.clone().negated(), &names, &mut first);
                        first.push(when(ends, vec![statement(Break(label))]));
                        1.into()
                    }
                };
                block.push(statement(While { label, condition, body: [first, body].concat() }));
            }
        }
        self.value(&function.result, &names, block)
    }
}

/// Makes the first number or byte that a round prints go through a variable.
fn keep_printed(variable: VariableId, body: &mut Block) {
    for at in 0..body.len() {
        if let PrintNumber(value) | PrintByte(value) = &mut body[at].kind {
            let value = std::mem::replace(value, variable.into());
            return body.insert(at, assign(variable, value));
        }
    }
}

/// A term that evaluates only some of its operands, as a condition and two values.
fn as_select(term: &Term) -> Option<[Term; 3]> {
    let truth = |term: &Term| {
        if term.is_test() { term.clone() } else { term.clone().binary(Binary::NotEqual, 0) }
    };
    match term {
        Term::Select(all) => Some((**all).clone()),
        Term::Binary(Binary::And, both) => Some([both[0].clone(), truth(&both[1]), 0.into()]),
        Term::Binary(Binary::Or, both) => Some([both[0].clone(), 1.into(), truth(&both[1])]),
        _ => None,
    }
}

fn names(arguments: impl IntoIterator<Item = impl Into<Expression>>) -> Names {
    let mut arguments = arguments.into_iter().map(Into::into);
    std::array::from_fn(|_| arguments.next())
}

fn assertion(variable: VariableId, range: Range) -> Option<Statement> {
    let low = (range.low > i32::MIN)
        .then(|| Expression::binary(Binary::LessOrEqual, range.low, variable));
    let high = (range.high < i32::MAX)
        .then(|| Expression::binary(Binary::LessOrEqual, variable, range.high));
    let both =
        low.into_iter().chain(high).reduce(|low, high| Expression::binary(Binary::And, low, high));
    both.map(|condition| statement(Assert(condition)))
}

fn assign(target: VariableId, value: impl Into<Expression>) -> Statement {
    statement(Assign(target, value.into()))
}

fn when(condition: Expression, then: Block) -> Statement {
    statement(If { condition, then, otherwise: Vec::new() })
}

fn statement(kind: StatementKind) -> Statement {
    kind.at(Span::default())
}
