//! What statements read and write, through the functions that they call.

use super::{
    ArrayId, Expression, ExpressionKind, FunctionId, Label, Program, Statement, StatementKind,
    VariableId,
};

/// Something that holds values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Place {
    /// A variable.
    Variable(VariableId),
    /// All the cells of an array.
    Array(ArrayId),
}

impl Place {
    /// Its number among all places, in a program with so many variables.
    pub(crate) fn slot(self, variables: usize) -> usize {
        match self {
            Self::Variable(variable) => variable.index(),
            Self::Array(array) => variables + array.index(),
        }
    }

    /// The place that the root of an expression reads.
    pub fn of(expression: &Expression) -> Option<Self> {
        match expression.kind {
            ExpressionKind::Variable(variable) => Some(Self::Variable(variable)),
            ExpressionKind::Cell(array, _) => Some(Self::Array(array)),
            _ => None,
        }
    }
}

/// What running some statements may do. The lists are sorted, and have no repeats.
#[derive(Clone, Debug, Default)]
pub struct Effect {
    /// What they may read.
    pub reads: Vec<Place>,
    /// What they may write.
    pub writes: Vec<Place>,
    /// Whether they may read input.
    pub takes_input: bool,
    /// Whether they may print.
    pub prints: bool,
    /// Whether they hold an assertion.
    pub asserts: bool,
    /// Whether they may end the program.
    pub exits: bool,
    /// Whether they may leave their function.
    pub returns: bool,
    /// The jumps to labels outside the statements, and whether each leaves what it names.
    pub jumps: Vec<(Label, bool)>,
}

impl Effect {
    /// Adds what a statement does itself, apart from its blocks and what it calls.
    fn add_own(&mut self, statement: &Statement) {
        use StatementKind::*;
        for expression in statement.expressions() {
            expression.walk(&mut |node| self.reads.extend(Place::of(node)));
        }
        self.writes.extend(statement.targets().iter().copied().map(Place::Variable));
        match statement.kind {
            Store { array, .. } => self.writes.push(Place::Array(array)),
            PrintNumber(_) | PrintByte(_) | PrintText(_) => self.prints = true,
            ReadLine(_) | ForInput { .. } | ForLines { .. } | ReadNumber(..) | ReadByte(..) => {
                self.takes_input = true;
            }
            Assert(_) => self.asserts = true,
            Return(_) => self.returns = true,
            Break(_) | Continue(_) => self.jumps.extend(statement.jump()),
            Exit => self.exits = true,
            _ => {}
        }
    }

    /// Adds the effect of a call.
    fn add(&mut self, other: &Self) {
        self.reads.extend(&other.reads);
        self.writes.extend(&other.writes);
        self.takes_input |= other.takes_input;
        self.prints |= other.prints;
        self.asserts |= other.asserts;
        self.exits |= other.exits;
    }

    fn sorted(mut self) -> Self {
        for places in [&mut self.reads, &mut self.writes] {
            places.sort_unstable();
            places.dedup();
        }
        self
    }

    /// Whether they may write `place`.
    pub fn may_write(&self, place: Place) -> bool {
        self.writes.binary_search(&place).is_ok()
    }

    /// Whether they may read `place`.
    pub fn may_read(&self, place: Place) -> bool {
        self.reads.binary_search(&place).is_ok()
    }

    /// Whether they may read or write `place`.
    pub fn touches(&self, place: Place) -> bool {
        self.may_read(place) || self.may_write(place)
    }

    /// Whether the statements may end other than by running on.
    pub fn may_leave(&self) -> bool {
        self.exits || self.returns || !self.jumps.is_empty()
    }

    /// Whether the order of these statements and the others can matter, in the domain.
    pub fn conflicts_with(&self, other: &Self) -> bool {
        self.may_leave() || other.may_leave() || self.shares_with(other)
    }

    /// Whether one writes what the other uses, or both print, or both read input.
    pub fn shares_with(&self, other: &Self) -> bool {
        (self.prints && other.prints)
            || (self.takes_input && other.takes_input)
            || self.writes.iter().any(|&place| other.touches(place))
            || self.reads.iter().any(|&place| other.may_write(place))
    }

    /// Whether it may change the value of an expression.
    pub(crate) fn changes(&self, expression: &Expression) -> bool {
        Place::of(expression).is_some_and(|place| self.may_write(place))
            || expression.operands().any(|operand| self.changes(operand))
    }
}

/// The call graph, with the effect that each function has on its callers.
pub struct Effects {
    functions: Vec<Effect>,
    recursive: Vec<bool>,
    alone: Vec<bool>,
    /// For each function, the number of its strongly connected component.
    cycles: Vec<usize>,
    /// The functions that can be reached, each after those that it calls unless they call it too.
    pub(crate) callees_first: Vec<FunctionId>,
}

impl Effects {
    /// Finds the effects of all the functions.
    pub fn new(program: &Program) -> Self {
        let count = program.functions.len();
        let calls: Vec<_> = program.functions.iter().map(|f| callees(&f.body)).collect();
        let mut callers = vec![Vec::new(); count];
        let callees_first = postorder(&callees(&program.main), &calls, &mut vec![false; count]);
        for &caller in &callees_first {
            calls[caller.index()].iter().for_each(|callee| callers[callee.index()].push(caller));
        }
        // Kosaraju's method gives the strongly connected components, callers first.
        let mut seen = vec![false; count];
        let components: Vec<_> =
            callees_first.iter().rev().map(|&f| postorder(&[f], &callers, &mut seen)).collect();

        let (mut functions, mut recursive) = (vec![Effect::default(); count], vec![false; count]);
        let (mut alone, mut cycles) = (vec![false; count], vec![0; count]);
        for (cycle, component) in components.iter().enumerate().rev() {
            let mut effect = Effect::default();
            for &function in component {
                program[function].body.iter().for_each(|s| s.walk(&mut |s| effect.add_own(s)));
                calls[function.index()].iter().for_each(|f| effect.add(&functions[f.index()]));
            }
            for places in [&mut effect.reads, &mut effect.writes] {
                places.retain(|&p| !matches!(p, Place::Variable(v) if program[v].owner.is_some()));
            }
            let effect = Effect { returns: false, jumps: Vec::new(), ..effect.sorted() };
            for &function in component {
                functions[function.index()] = effect.clone();
                cycles[function.index()] = cycle;
                alone[function.index()] = component.len() == 1;
                recursive[function.index()] =
                    component.len() > 1 || calls[function.index()].contains(&function);
            }
        }
        Self { functions, recursive, alone, cycles, callees_first }
    }

    pub(crate) fn of_call(&self, function: FunctionId) -> &Effect {
        &self.functions[function.index()]
    }

    pub(crate) fn is_recursive(&self, function: FunctionId) -> bool {
        self.recursive[function.index()]
    }

    /// Whether no other function that it calls can call it.
    pub(crate) fn is_alone(&self, function: FunctionId) -> bool {
        self.alone[function.index()]
    }

    /// For a call, whether it may come back into its caller.
    pub(crate) fn in_one_cycle(&self, caller: FunctionId, callee: FunctionId) -> bool {
        self.cycles[caller.index()] == self.cycles[callee.index()]
    }

    /// As [`Effects::of`], for one statement.
    pub fn of_one(&self, statement: &Statement) -> Effect {
        self.of(std::slice::from_ref(statement))
    }

    /// The effect of statements, with all that is in them and all that they call.
    pub fn of(&self, statements: &[Statement]) -> Effect {
        let (mut effect, mut labels) = (Effect::default(), Vec::new());
        for statement in statements {
            statement.walk(&mut |statement| {
                effect.add_own(statement);
                labels.extend(statement.label());
            });
        }
        callees(statements).into_iter().for_each(|function| effect.add(self.of_call(function)));
        labels.sort_unstable();
        effect.jumps.retain(|(label, _)| labels.binary_search(label).is_err());
        effect.jumps.sort_unstable();
        effect.jumps.dedup();
        effect.sorted()
    }
}

/// The functions that some statements call directly.
fn callees(statements: &[Statement]) -> Vec<FunctionId> {
    let mut all = Vec::new();
    for statement in statements {
        statement.walk(&mut |statement| {
            if let StatementKind::Call { function, .. } = statement.kind {
                all.push(function);
            }
        });
    }
    all.sort_unstable();
    all.dedup();
    all
}

/// A depth-first search with a stack of its own, since a chain of calls can be long.
fn postorder(
    roots: &[FunctionId],
    edges: &[Vec<FunctionId>],
    seen: &mut [bool],
) -> Vec<FunctionId> {
    let (mut order, mut stack) = (Vec::new(), Vec::from_iter(roots.iter().map(|&f| (f, false))));
    while let Some((function, is_done)) = stack.pop() {
        if is_done {
            order.push(function);
        } else if !std::mem::replace(&mut seen[function.index()], true) {
            stack.push((function, true));
            stack.extend(edges[function.index()].iter().map(|&next| (next, false)));
        }
    }
    order
}
