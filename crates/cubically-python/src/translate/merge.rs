//! Merges the states and values of the edges into a join.

use std::collections::BTreeSet;
use std::rc::Rc;

use oddball_cubically_ir::statements::{Block, Expression, StatementKind};

use super::context::Context;
use super::join::Edge;
use super::scope::{Content, State};
use super::sequence::{Node, Sequence, Stored};
use super::stop::{Flow, Stop};
use super::value::{Number, Value};

/// Continues after a join, and gives its value.
pub(super) fn edges(cx: &mut Context, mut edges: Vec<Edge>) -> Flow<Value> {
    if edges.len() < 2 {
        let edge = edges.pop().ok_or(Stop::Diverged)?;
        cx.state = edge.state;
        return Ok(edge.value);
    }
    let states: Vec<&State> = edges.iter().map(|edge| &edge.state).collect();
    let mut state = states[0].clone();
    let mut merger = Merger { cx, moves: vec![Block::new(); edges.len()], made: Vec::new() };

    if states.iter().any(|other| !Rc::ptr_eq(&other.variables, &state.variables)) {
        let keys: BTreeSet<_> = states.iter().flat_map(|state| state.variables.keys()).collect();
        merger.cx.spend(keys.len() * states.len())?;
        for key in keys {
            if states.iter().any(|other| other.variables.get(key) != states[0].variables.get(key)) {
                let values: Vec<_> = states.iter().map(|state| state.variable(key)).collect();
                let value = merger.values(&key.name, &values);
                state.set_variable(key.clone(), merger.cx.keep(value)?);
            }
        }
    }
    if states.iter().any(|other| !Rc::ptr_eq(&other.lists, &state.lists)) {
        let lists: BTreeSet<_> = states.iter().flat_map(|state| state.lists.keys()).collect();
        merger.cx.spend(lists.len() * states.len())?;
        for list in lists {
            let contents: Vec<_> = states.iter().map(|state| state.lists.get(list)).collect();
            state.set_list(*list, merger.contents(&contents));
        }
    }
    for other in &states[1..] {
        if other.spent != state.spent {
            Rc::make_mut(&mut state.spent).extend(other.spent.iter());
        }
        if other.natural != state.natural {
            Rc::make_mut(&mut state.natural).retain(|variable| other.natural.contains(variable));
        }
    }
    let values: Vec<_> = edges.iter().map(|edge| edge.value.clone()).collect();
    let value = merger.values("t", &values);
    for (edge, moves) in edges.iter().zip(merger.moves) {
        cx.emitted += moves.len();
        cx.notes.holes.insert(edge.hole, moves);
    }
    cx.state = state;
    Ok(value)
}

/// Each of its methods takes one thing for each edge.
struct Merger<'a> {
    cx: &'a mut Context,
    moves: Vec<Block>,
    /// The last few variables made, with what each gets, so that tags can be shared.
    made: Vec<(Vec<Expression>, Expression)>,
}

impl Merger<'_> {
    fn integers(&mut self, name: &str, all: Vec<Expression>) -> Expression {
        /// Looking further back would make a join of many variables quadratic.
        const REMEMBERED: usize = 8;
        if all.iter().all(|e| *e == all[0]) {
            return all[0].clone();
        }
        if let Some((_, made)) = self.made.iter().rev().take(REMEMBERED).find(|m| m.0 == all) {
            return made.clone();
        }
        let variable = self.cx.variable(name);
        for (moves, e) in self.moves.iter_mut().zip(&all) {
            moves.push(StatementKind::Assign(variable, e.clone()).at(self.cx.span));
        }
        self.made.push((all, variable.into()));
        variable.into()
    }

    /// The different ones among `all`, and a tag that chooses among them.
    fn distinct<T: Clone + PartialEq>(&mut self, all: &[T]) -> (Expression, Vec<T>) {
        let mut distinct: Vec<T> = Vec::new();
        let mut place = |item: &T| {
            let at = distinct.iter().position(|other| other == item).unwrap_or_else(|| {
                distinct.push(item.clone());
                distinct.len() - 1
            });
            Expression::from(at as i32)
        };
        let places = all.iter().map(&mut place).collect();
        (self.integers("which", places), distinct)
    }

    fn values(&mut self, name: &str, all: &[Value]) -> Value {
        if all.iter().all(|value| *value == all[0]) {
            return all[0].clone();
        }
        if let Some(unusable) = all.iter().find(|value| matches!(value, Value::Unusable(_))) {
            return unusable.clone();
        }
        if let Some(texts) =
            every(all, |v| if let Value::Text(t) = v { Some(t.clone()) } else { None })
        {
            return Value::Text(self.sequences(name, &texts));
        }
        let items =
            |value: &Value| if let Value::Tuple(t) = value { Some(t.clone()) } else { None };
        if let Some(tuples) = every(all, items)
            && tuples.iter().all(|tuple| tuple.len() == tuples[0].len())
        {
            let rows: Vec<&[Value]> = tuples.iter().map(|tuple| &tuple[..]).collect();
            return Value::tuple(self.columns(name, &rows));
        }

        let number =
            |value: &Value| if let Value::Number(n) = value { Some(n.clone()) } else { None };
        let mut all = all.to_vec();
        if let Some(first) = all.iter().find_map(number) {
            // The numbers become one. Other edges give it 0, as it must never be unassigned.
            let boolean = first.boolean.map(|b| b.as_constant().unwrap_or(0).into());
            let zero = Number { value: 0.into(), boolean };
            let numbers: Vec<_> = all.iter().map(|v| number(v).unwrap_or(zero.clone())).collect();
            let value = self.integers(name, numbers.iter().map(|n| n.value.clone()).collect());
            let boolean = every(&numbers, |n| n.boolean.clone());
            let boolean = boolean.map(|all| self.integers("is_bool", all));
            for slot in all.iter_mut().filter(|value| matches!(value, Value::Number(_))) {
                *slot = Value::Number(Number { value: value.clone(), boolean: boolean.clone() });
            }
        }
        match self.distinct(&all) {
            (_, mut only) if only.len() == 1 => only.remove(0),
            (tag, distinct) => Value::Choice(tag, Rc::new(distinct)),
        }
    }

    fn columns(&mut self, name: &str, rows: &[&[Value]]) -> Vec<Value> {
        let column = |at: usize| rows.iter().map(|row| row[at].clone()).collect::<Vec<_>>();
        (0..rows[0].len()).map(|at| self.values(name, &column(at))).collect()
    }

    /// Merges the items of a list, which an edge lacks if the list was made on another path.
    fn contents(&mut self, all: &[Option<&Content>]) -> Content {
        let first = all.iter().flatten().next().expect("some edge has the list");
        let first = first.as_ref().map_err(|reason| *reason)?;
        // Later moves read the list on every path, so it needs a value where it was never made.
        let absent = match (&*first.node, first.as_stored()) {
            (Node::Items(items), _)
                if items
                    .iter()
                    .all(|item| item.is_constant() || matches!(item, Value::List(_))) =>
            {
                first.clone()
            }
            (_, Some(stored)) => Sequence::stored(0, stored),
            _ => Sequence::empty(),
        };
        let content = |content: &Option<&Content>| content.cloned().unwrap_or(Ok(absent.clone()));
        let all = all.iter().map(content).collect::<Result<Vec<_>, _>>()?;
        Ok(self.sequences("item", &all))
    }

    fn sequences(&mut self, name: &str, all: &[Sequence]) -> Sequence {
        let first = &all[0];
        if all.iter().all(|other| other == first) {
            return first.clone();
        }
        let lengths: Vec<_> = all.iter().map(|sequence| sequence.length.clone()).collect();
        let same_length = lengths.iter().all(|length| *length == first.length);
        if let Some(codes) = every(all, Sequence::as_short) {
            let code = self.integers(name, codes);
            let exact = same_length && first.length.as_constant() == Some(1);
            return if exact { Sequence::character(code) } else { Sequence::short(code) };
        }
        if let Some(stored) = every(all, Sequence::as_stored)
            && stored.iter().all(|s| (s.array, s.serial) == (stored[0].array, stored[0].serial))
            && let Some(kind) = stored.iter().try_fold(stored[0].kind, |kind, s| kind.join(s.kind))
        {
            return Sequence::stored(self.length(lengths), Stored { kind, ..stored[0] });
        }
        let rows =
            all.iter().map(|s| if let Node::Items(i) = &*s.node { Some(&i[..]) } else { None });
        if same_length && let Some(rows) = rows.collect::<Option<Vec<_>>>() {
            return Sequence::items(self.columns(name, &rows));
        }

        // Parts that all of them start or end with stay outside the choice. Otherwise each
        // `if c: s += x` would double the size of `s`.
        let parts: Vec<&[Sequence]> = all.iter().map(Sequence::parts).collect();
        let shortest = parts.iter().map(|parts| parts.len()).min().unwrap_or(0);
        let head =
            (0..shortest).take_while(|&at| parts.iter().all(|p| p[at] == parts[0][at])).count();
        let from_end = |parts: &[Sequence], at: usize| parts[parts.len() - 1 - at].clone();
        let tail = (0..shortest - head)
            .take_while(|&at| parts.iter().all(|p| from_end(p, at) == from_end(parts[0], at)))
            .count();
        let middles: Vec<_> =
            parts.iter().map(|p| Sequence::concatenate(&p[head..p.len() - tail])).collect();
        let length = self.length(middles.iter().map(|middle| middle.length.clone()).collect());
        let (tag, distinct) = self.distinct(&middles);
        let choice = Sequence::new(length, Node::Choice(tag, distinct));
        let (before, after) = (&parts[0][..head], &parts[0][parts[0].len() - tail..]);
        Sequence::concatenate(before.iter().chain([&choice]).chain(after))
    }

    fn length(&mut self, all: Vec<Expression>) -> Expression {
        let new = all.iter().any(|length| *length != all[0]);
        let length = self.integers("length", all);
        self.cx.natural.extend(length.as_variable().filter(|_| new));
        length
    }
}

/// What `f` gives for each, if it gives something for every one.
pub(super) fn every<T, U>(all: &[T], f: impl FnMut(&T) -> Option<U>) -> Option<Vec<U>> {
    all.iter().map(f).collect()
}
