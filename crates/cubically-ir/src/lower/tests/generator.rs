//! Random programs with loops, jumps, arrays, tables and recursion, and small numbers.

use super::{Random, check, seeds};
use crate::statements::StatementKind::*;
use crate::statements::{
    ArrayId, Binary, Block, Expression, FunctionId, Label, Program, Span, Statement, StatementKind,
    TableId, Unary, VariableId, optimise,
};

const CELLS: i32 = 5;
const ENTRIES: i32 = 9;

struct Generator<'a> {
    random: &'a mut Random,
    program: Program,
    array: ArrayId,
    table: TableId,
    function: FunctionId,
    /// In a function, the parameter that ends the recursion.
    fuel: Option<VariableId>,
    assignable: Vec<VariableId>,
    counters: Vec<VariableId>,
    /// Those of the enclosing statements, and whether each is a loop.
    labels: Vec<(Label, bool)>,
}

impl Generator<'_> {
    fn expression(&mut self, depth: u32) -> Expression {
        let operand = |this: &mut Self| {
            let depth = this.random.below(depth as usize) as u32;
            this.expression(depth)
        };
        match self.random.below(12) {
            0..=3 if depth == 0 => self.random.among(&[-3, -1, 0, 0, 1, 1, 2, 5, 50]).into(),
            _ if depth == 0 => {
                self.random.among(&[&self.assignable[..], &self.counters].concat()).into()
            }
            0 => Expression::unary(self.random.among(&Unary::ALL), operand(self)),
            1 => Expression::select(operand(self), operand(self), operand(self)),
            2 => Expression::cell(
                self.array,
                Expression::binary(Binary::Modulo, operand(self), CELLS),
            ),
            3 => Expression::entry(
                self.table,
                Expression::binary(Binary::Modulo, operand(self), ENTRIES),
            ),
            4..=6 => Expression::binary(Binary::Add, operand(self), operand(self)),
            _ => Expression::binary(self.random.among(&Binary::ALL), operand(self), operand(self)),
        }
    }

    fn small(&mut self, modulus: i32) -> Expression {
        Expression::binary(Binary::Modulo, self.expression(1), modulus)
    }

    /// Prints sums and products of a loop's counter, for strength reduction. One may end at 0.
    fn polynomial(&mut self, counter: VariableId, stop: &Expression) -> Statement {
        let polynomial =
            (0..=self.random.below(3)).fold(counter.into(), |so_far: Expression, _| {
                let others = [stop.clone(), counter.into(), self.expression(0), self.expression(0)];
                let operator =
                    self.random.among(&[Binary::Add, Binary::Subtract, Binary::Multiply]);
                Expression::binary(operator, self.random.among(&others), so_far)
            });
        PrintNumber(polynomial).at(Span::default())
    }

    /// A loop that looks for a divisor, which may be sure to find one at its limit.
    fn search(&mut self, flag: VariableId) -> StatementKind {
        let variable = self.program.add_variable("d", self.fuel.map(|_| self.function));
        let label = self.program.add_label();
        let condition = Expression::binary(Binary::Modulo, self.expression(0), variable);
        let mut found = vec![Assign(flag, self.random.among(&[0, 1, 5]).into())];
        let labels = Vec::from_iter(self.labels.iter().map(|it| it.0).chain([label]));
        found.extend((self.random.below(3) > 0).then(|| Break(self.random.among(&labels))));
        let body = placed(vec![If { condition, then: Vec::new(), otherwise: placed(found) }]);
        let (first, other) = (self.random.among(&[1, 2, 2]).into(), self.expression(0));
        let step = self.random.among(&[1, -1]);
        let (start, stop) = if step > 0 { (first, other) } else { (other, first) };
        For { label, variable, start, stop, step, body }
    }

    fn block(&mut self, depth: u32) -> Block {
        let count = 1 + self.random.below(3);
        let mut kinds: Vec<_> = (0..count).flat_map(|_| self.statement(depth)).collect();
        match (self.random.below(8), &self.labels[..]) {
            (0..=2, labels @ [_, ..]) => {
                let (label, is_loop) = self.random.among(labels);
                kinds.push(if is_loop && self.random.below(3) == 0 {
                    Continue(label)
                } else {
                    Break(label)
                });
            }
            (3, _) if self.fuel.is_some() => kinds.push(Return(vec![self.expression(1)])),
            (4, _) if depth == 0 => kinds.push(Exit),
            _ => {}
        }
        placed(kinds)
    }

    fn labelled(&mut self, is_loop: bool, depth: u32) -> (Label, Block) {
        let label = self.program.add_label();
        self.labels.push((label, is_loop));
        let body = self.block(depth - 1);
        self.labels.pop();
        (label, body)
    }

    fn statement(&mut self, depth: u32) -> Vec<StatementKind> {
        let target = self.random.among(&self.assignable);
        vec![match self.random.below(if depth == 0 { 7 } else { 15 }) {
            0 => Assign(target, self.expression(2)),
            1 => Assign(target, self.expression(0)),
            2 => Assign(target, Expression::binary(Binary::Add, target, self.small(7))),
            3 => return vec![PrintNumber(self.expression(1)), PrintText(b" ".to_vec())],
            4 => PrintText(self.random.among(&[&b"a,"[..], b"b,", b"\n"]).to_vec()),
            5 => {
                let value = Expression::binary(Binary::Subtract, self.small(9), 2);
                Store { array: self.array, index: self.small(CELLS), value }
            }
            6 => {
                let (fuel, other) =
                    (self.fuel.map_or(3.into(), Expression::from), self.expression(1));
                let arguments = vec![Expression::binary(Binary::Subtract, fuel, 1), other];
                Call { function: self.function, arguments, results: vec![target] }
            }
            7..=9 => {
                let (condition, then) = (self.expression(2), self.block(depth - 1));
                let otherwise =
                    if self.random.below(2) == 0 { self.block(depth - 1) } else { Vec::new() };
                If { condition, then, otherwise }
            }
            10 => {
                let (label, body) = self.labelled(false, depth);
                Labelled { label, body }
            }
            11 => {
                let (label, mut body) = self.labelled(true, depth);
                body.insert(
                    0,
                    Assign(target, Expression::binary(Binary::Add, target, 1)).at(Span::default()),
                );
                While {
                    label,
                    condition: Expression::binary(Binary::Less, target, self.small(9)),
                    body,
                }
            }
            12 => self.search(target),
            _ => {
                let variable = self.program.add_variable("i", self.fuel.map(|_| self.function));
                let [start, stop] = [(); 2].map(|()| match self.random.below(2) {
                    0 => self.random.among(&[0, 1, 4]).into(),
                    1 if self.random.below(2) == 0 => self.expression(0),
                    _ => self.small(6),
                });
                self.counters.push(variable);
                let (label, mut body) = self.labelled(true, depth);
                body.insert(self.random.below(body.len()), self.polynomial(variable, &stop));
                self.counters.pop();
                For {
                    label,
                    variable,
                    start,
                    stop,
                    step: self.random.among(&[1, 1, 1, -1, 2, -3]),
                    body,
                }
            }
        }]
    }
}

fn placed(kinds: Vec<StatementKind>) -> Block {
    kinds.into_iter().map(|kind| kind.at(Span::default())).collect()
}

fn program(random: &mut Random) -> Program {
    let mut program = Program::default();
    let array = program.add_array("cells", None, Span::default());
    // Most of it is progressions.
    let mut step = 0;
    let entries = (0..ENTRIES).scan(random.among(&[-2, 0, 60]), |entry, _| {
        step = if random.below(4) == 0 { random.among(&[-3, -1, 0, 1, 7]) } else { step };
        *entry += step;
        Some(*entry)
    });
    let table = program.add_table(entries.collect());
    let function = program.add_function("f", Span::default());
    let [n, x, y] = ["n", "x", "y"].map(|name| program.add_variable(name, Some(function)));
    let globals = ["a", "b", "c"].map(|name| program.add_variable(name, None));
    let (fuel, assignable, counters, labels) =
        (Some(n), vec![x, y, globals[2]], vec![n], Vec::new());
    let mut generator =
        Generator { random, program, array, table, function, fuel, assignable, counters, labels };

    let then = placed(vec![Return(vec![x.into()])]);
    let stop =
        If { condition: Expression::binary(Binary::Less, n, 1), then, otherwise: Vec::new() };
    let mut body = placed(vec![stop, Assign(y, 1.into())]);
    body.extend(generator.block(2));
    body.extend(placed(vec![Return(vec![generator.expression(1)])]));
    let defined = &mut generator.program[function];
    (defined.parameters, defined.results, defined.body) = (vec![n, x], 1, body);

    (generator.fuel, generator.assignable, generator.counters) =
        (None, globals.to_vec(), Vec::new());
    let mut start =
        Vec::from_iter((0..CELLS).map(|at| Store { array, index: at.into(), value: at.into() }));
    start.push(Assign(globals[2], 0.into()));
    for &variable in &globals[..2] {
        start.push(ReadLine(vec![variable]));
        start.push(Assert(Expression::binary(Binary::Less, -4, variable)));
        start.push(Assert(Expression::binary(Binary::Less, variable, 10)));
    }
    let mut main = placed(start);
    main.extend(generator.block(3));
    main.extend(placed(vec![PrintNumber(generator.expression(1))]));
    Program { main, ..generator.program }
}

#[test]
fn random_programs_print_the_same() {
    let compare = |seed| {
        let mut random = Random::new(seed);
        let program = optimise(&program(&mut random)).unwrap();
        let mut number = || random.below(13) as i32 - 3;
        let inputs = [(); 6].map(|()| format!("{}\n{}\n", number(), number()));
        check(&program, &inputs, &mut random)
    };
    assert!(seeds(150).map(compare).sum::<usize>() > 600);
}
