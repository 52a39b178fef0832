//! Which function each name belongs to, gathered while the tree is built.

use std::collections::BTreeSet;
use std::rc::Rc;

use oddball_cubically_ir::statements::Span;
use oddball_text::SyntaxError;
use ruff_python_ast as ast;
use ruff_text_size::TextRange;

use super::liveness;
use super::source::Source;
use super::tree::{Function, Name, Refusal, Stmt};
use crate::MAX_NESTING;

/// What is known so far of one function.
#[derive(Default)]
pub(super) struct Scope {
    /// The names read that no statement has claimed yet, in order.
    pub reads: Vec<Name>,
    /// Every name read.
    used: BTreeSet<Name>,
    /// Every name assigned, in order.
    pub writes: Vec<Name>,
    /// The places in `writes` of the assignments that update a name.
    pub updates: Vec<usize>,
    pub globals: BTreeSet<Name>,
    pub nonlocals: BTreeSet<Name>,
    /// The names that functions within it take from outside themselves.
    used_within: BTreeSet<Name>,
    pub yields: bool,
    comprehension: bool,
    /// How many loops are open.
    pub loops: usize,
    /// Its first statement that is outside the subset.
    pub refused: Option<(Refusal, Span)>,
}

impl Scope {
    pub(super) fn comprehension() -> Scope {
        Scope { yields: true, comprehension: true, ..Scope::default() }
    }
}

/// The functions that are open, the module first.
pub(super) struct Scopes<'a> {
    pub source: &'a Source,
    pub open: Vec<Scope>,
    /// How many expressions are open.
    pub depth: usize,
    built_in: bool,
    /// The names read so far in any function, and those read more than once.
    read: BTreeSet<Name>,
    repeated: BTreeSet<Name>,
}

impl<'a> Scopes<'a> {
    pub(super) fn new(source: &'a Source, built_in: bool) -> Self {
        let (read, repeated) = Default::default();
        Scopes { source, open: vec![Scope::default()], depth: 0, built_in, read, repeated }
    }

    pub(super) fn span(&self, range: TextRange) -> Span {
        self.source.span(range)
    }

    pub(super) fn error(&self, message: &str, range: TextRange) -> SyntaxError {
        let span = self.span(range);
        SyntaxError::new(message, span.start..span.end)
    }

    pub(super) fn too_deep(&self, range: TextRange) -> SyntaxError {
        self.error(&format!("this is nested more than {MAX_NESTING} deep"), range)
            .with_help("move a part of it into a variable or a function")
    }

    pub(super) fn current(&mut self) -> &mut Scope {
        self.open.last_mut().expect("the module is closed last")
    }

    /// Notes that `name` is read here.
    pub(super) fn read(&mut self, name: &str) -> Name {
        let name = Name::from(name);
        self.current().reads.push(name.clone());
        self.current().used.insert(name.clone());
        self.repeated.extend(self.read.replace(name.clone()));
        name
    }

    /// Takes the names read since `mark`.
    pub(super) fn claim_reads(&mut self, mark: usize) -> Vec<Name> {
        self.current().reads.split_off(mark)
    }

    /// Notes that `name` is assigned here.
    pub(super) fn write(&mut self, name: &str) -> Name {
        let name = Name::from(name);
        self.current().writes.push(name.clone());
        name
    }

    /// Notes that the last assignment builds on the name's old value.
    pub(super) fn note_update(&mut self) {
        let scope = self.current();
        scope.updates.push(scope.writes.len() - 1);
    }

    /// Notes that `:=` assigns `name`, which it does outside any comprehension.
    pub(super) fn write_outside_comprehensions(&mut self, name: &str) -> Name {
        let name = Name::from(name);
        for scope in self.open.iter_mut().rev() {
            if !scope.comprehension {
                scope.writes.push(name.clone());
                break;
            }
            scope.nonlocals.insert(name.clone());
        }
        name
    }

    /// Ends the innermost function.
    pub(super) fn close(
        &mut self,
        name: &str,
        range: TextRange,
        parameters: Option<&ast::Parameters>,
        body: Vec<Stmt>,
    ) -> Rc<Function> {
        let scope = self.open.pop().expect("each function is opened before it is closed");
        let none = ast::Parameters::default();
        let list = parameters.unwrap_or(&none);
        let mut parameters: Vec<Name> =
            list.iter_non_variadic_params().map(|p| p.name().as_str().into()).collect();
        if scope.comprehension {
            parameters.push(ITERABLE.into());
        }
        let rest = list.vararg.as_ref().map(|p| Name::from(p.name.as_str()));

        let declared: BTreeSet<Name> = scope.globals.union(&scope.nonlocals).cloned().collect();
        let locals: BTreeSet<Name> = (scope.writes.iter())
            .filter(|name| self.open.is_empty() || !declared.contains(*name))
            .chain(parameters.iter().chain(&rest))
            .cloned()
            .collect();
        let captured = locals.intersection(&scope.used_within).cloned().collect();
        let used = scope.used.iter().chain(&scope.used_within).chain(&declared);
        let free: BTreeSet<Name> = used.filter(|name| !locals.contains(*name)).cloned().collect();
        let repeated = if self.open.is_empty() { self.repeated.clone() } else { BTreeSet::new() };
        if let Some(module) = self.open.first_mut() {
            module
                .writes
                .extend(scope.writes.iter().filter(|n| scope.globals.contains(*n)).cloned());
            module.used_within.extend(scope.globals.iter().cloned());
            self.current().used_within.extend(free.iter().cloned());
        }
        let mut writes = scope.writes;
        writes.sort_unstable();
        let once = writes.chunk_by(PartialEq::eq).filter(|same| same.len() == 1);
        let function = Function {
            assigned_once: once.map(|only| only[0].clone()).collect(),
            name: name.into(),
            span: self.span(range),
            positional: parameters.len() - list.kwonlyargs.len(),
            parameters,
            rest,
            body,
            locals,
            globals: scope.globals,
            captured,
            free,
            repeated,
            yields: scope.yields,
            refused: scope.refused,
            built_in: self.built_in,
        };
        liveness::find_dead_names(&function);
        Rc::new(function)
    }
}

/// The parameter of a comprehension's function. No program can write this name.
pub(super) const ITERABLE: &str = "the iterable";
