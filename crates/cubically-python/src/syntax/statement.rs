//! Builds the tree's statements from the parser's.

use std::rc::Rc;

use oddball_text::SyntaxError;
use ruff_python_ast as ast;
use ruff_text_size::{Ranged, TextRange};

use super::expression::{self, expression, optional};
use super::numerals;
use super::scope::Scopes;
use super::tree::{Expr, ExprKind, Loop, Name, Refusal, Stmt, StmtKind};

pub(super) type Built<T> = Result<T, SyntaxError>;

/// The names that `from module import *` gives, of those that can matter. Any other module might
/// replace a built-in function.
const STAR_IMPORTS: &[(&str, &str)] = &[
    ("math", "ceil comb factorial floor gcd isqrt lcm perm pow prod sqrt trunc"),
    ("sys", "exit maxsize setrecursionlimit stdin stdout"),
    ("functools", "reduce"),
    ("itertools", "accumulate chain count"),
    ("string", "ascii_letters ascii_lowercase ascii_uppercase digits"),
    ("collections", ""),
    ("typing", ""),
];

pub(super) fn block(scopes: &mut Scopes, source: &[ast::Stmt]) -> Built<Vec<Stmt>> {
    let mut block = Vec::new();
    for statement in source {
        let mark = scopes.current().reads.len();
        for kind in kinds(scopes, statement)? {
            block.push(finish(scopes, kind, statement.range(), mark));
        }
    }
    numerals::mark_unpacked(&mut block);
    Ok(block)
}

/// Makes a statement that reads the names noted since `mark` and not claimed by one within it.
pub(super) fn finish(scopes: &mut Scopes, kind: StmtKind, range: TextRange, mark: usize) -> Stmt {
    Stmt { kind, span: scopes.span(range), reads: scopes.claim_reads(mark) }
}

fn kinds(scopes: &mut Scopes, statement: &ast::Stmt) -> Built<Vec<StmtKind>> {
    use ast::Stmt as S;
    let range = statement.range();
    let span = scopes.span(range);
    let refuse = |message, help| {
        StmtKind::Expr(Expr { kind: ExprKind::Refused(Refusal(message, help)), span })
    };
    let bind = |scopes: &mut Scopes, name: &str, kind| {
        let target = Expr { kind: ExprKind::Name(scopes.write(name)), span };
        StmtKind::Assign(vec![target], Expr { kind, span })
    };
    let kind = match statement {
        S::Expr(s) => match &*s.value {
            ast::Expr::Yield(_) | ast::Expr::YieldFrom(_) if scopes.open.len() == 1 => {
                return Err(scopes.error("`yield` is outside a function", range));
            }
            ast::Expr::Yield(e) => {
                scopes.current().yields = true;
                StmtKind::Yield(optional(scopes, e.value.as_deref(), range)?)
            }
            ast::Expr::YieldFrom(e) => {
                scopes.current().yields = true;
                let head = expression(scopes, &e.value)?;
                let name = scopes.write("the item");
                let item = || Expr { kind: ExprKind::Name(name.clone()), span };
                let body = vec![Stmt { kind: StmtKind::Yield(item()), span, reads: Vec::new() }];
                let mark = scopes.current().writes.len() - 1;
                make_loop(scopes, mark, Some(item()), head, body, &[])?
            }
            ast::Expr::EllipsisLiteral(_) | ast::Expr::StringLiteral(_) => return Ok(Vec::new()),
            value => StmtKind::Expr(expression(scopes, value)?),
        },
        S::Assign(s) => {
            let value = expression(scopes, &s.value)?;
            let targets = expression::all(scopes, &s.targets)?;
            if let ([target], ExprKind::Chain(first, _)) = (&targets[..], &value.kind)
                && matches!((&target.kind, &first.kind), (ExprKind::Name(a), ExprKind::Name(b)) if a == b)
            {
                scopes.note_update();
            }
            StmtKind::Assign(targets, value)
        }
        S::AnnAssign(s) => match (expression(scopes, &s.target)?, &s.value) {
            (target, Some(value)) => StmtKind::Assign(vec![target], expression(scopes, value)?),
            (_, None) => return Ok(Vec::new()),
        },
        S::AugAssign(s) => {
            let target = expression(scopes, &s.target)?;
            if let ExprKind::Name(name) = &target.kind {
                scopes.read(name);
                scopes.note_update();
            }
            StmtKind::Update(target, s.op, expression(scopes, &s.value)?)
        }
        S::Delete(s) => {
            let targets = expression::all(scopes, &s.targets)?;
            return Ok(targets.into_iter().map(StmtKind::Delete).collect());
        }
        S::If(s) => {
            let mut branches = vec![(expression(scopes, &s.test)?, block(scopes, &s.body)?)];
            let mut otherwise = Vec::new();
            for clause in &s.elif_else_clauses {
                let body = block(scopes, &clause.body)?;
                match &clause.test {
                    Some(test) => branches.push((expression(scopes, test)?, body)),
                    None => otherwise = body,
                }
            }
            StmtKind::If(branches, otherwise)
        }
        S::While(s) => {
            let mark = scopes.current().writes.len();
            let head = expression(scopes, &s.test)?;
            let body = loop_body(scopes, &s.body)?;
            make_loop(scopes, mark, None, head, body, &s.orelse)?
        }
        S::For(s) if !s.is_async => {
            let head = expression(scopes, &s.iter)?;
            let mark = scopes.current().writes.len();
            let target = expression(scopes, &s.target)?;
            let body = loop_body(scopes, &s.body)?;
            make_loop(scopes, mark, Some(target), head, body, &s.orelse)?
        }
        S::Break(_) | S::Continue(_) if scopes.current().loops == 0 => {
            return Err(scopes.error("this is outside a loop", range));
        }
        S::Break(_) => StmtKind::Break,
        S::Continue(_) => StmtKind::Continue,
        S::Return(_) if scopes.open.len() == 1 => {
            let error = scopes.error("`return` is outside a function", range);
            return Err(error.with_help("write `exit()` to end the program"));
        }
        S::Return(s) => StmtKind::Return(optional(scopes, s.value.as_deref(), range)?),
        S::Assert(s) => StmtKind::Assert(expression(scopes, &s.test)?),
        S::Raise(s) => {
            let raised = s.exc.as_deref().map(|e| e.as_call_expr().map_or(e, |call| &call.func));
            if raised.and_then(ast::Expr::as_name_expr).is_some_and(|e| e.id == "SystemExit") {
                refuse("`raise SystemExit` is outside the subset", "write `exit()`")
            } else {
                StmtKind::Raise
            }
        }
        S::FunctionDef(s) if s.is_async || !s.decorator_list.is_empty() => {
            let help = "remove it; in place of a cache, fill a list in a loop";
            let refusal = Refusal("decorators and `async` are outside the subset", help);
            bind(scopes, &s.name, ExprKind::Refused(refusal))
        }
        S::FunctionDef(s) => {
            let body = |scopes: &mut Scopes| block(scopes, &s.body);
            let (name, parameters) = (&s.name, Some(&*s.parameters));
            let function = expression::function(scopes, name, name.range, parameters, body)?;
            bind(scopes, name, function)
        }
        S::Import(s) => {
            let import = |alias: &ast::Alias| {
                let name = alias.asname.as_ref().unwrap_or(&alias.name);
                bind(scopes, name, ExprKind::Imported(alias.name.as_str().into()))
            };
            return Ok(s.names.iter().map(import).collect());
        }
        S::ImportFrom(s) => {
            let module = s.module.as_ref().map_or("", |module| module.as_str());
            let mut names: Vec<(&str, &str)> = (s.names.iter())
                .map(|a| (a.name.as_str(), a.asname.as_ref().unwrap_or(&a.name).as_str()))
                .collect();
            if names == [("*", "*")] {
                let Some((_, all)) = STAR_IMPORTS.iter().find(|(name, _)| *name == module) else {
                    return Ok(vec![refuse("this module is outside the subset", "remove it")]);
                };
                names = all.split_whitespace().map(|name| (name, name)).collect();
            }
            let import = |(name, alias)| {
                bind(scopes, alias, ExprKind::Imported(format!("{module}.{name}").into()))
            };
            return Ok(names.into_iter().map(import).collect());
        }
        S::Global(s) => {
            scopes.current().globals.extend(s.names.iter().map(|n| Name::from(n.as_str())));
            return Ok(Vec::new());
        }
        S::Nonlocal(s) => {
            scopes.current().nonlocals.extend(s.names.iter().map(|n| Name::from(n.as_str())));
            return Ok(Vec::new());
        }
        S::Pass(_) => return Ok(Vec::new()),
        S::ClassDef(_) => refuse("classes are outside the subset", "write plain functions"),
        S::Try(_) => refuse(
            "`try` is outside the subset",
            "test with `if` first; to read until the input ends, write `for line in sys.stdin`",
        ),
        S::Match(_) => refuse("`match` is outside the subset", "write `if` and `elif`"),
        S::With(_) => refuse("`with` is outside the subset", "read with `input()` or `sys.stdin`"),
        S::For(_) | S::TypeAlias(_) | S::IpyEscapeCommand(_) => {
            refuse("this statement is outside the subset", "")
        }
    };
    // A refused statement may hold a `yield` or an assignment that changes what the rest means, so
    // it is refused at once, unless it is in a function that is never called.
    if let StmtKind::Expr(Expr { kind: ExprKind::Refused(refusal), .. }) = kind {
        scopes.current().refused.get_or_insert((refusal, span));
    }
    Ok(vec![kind])
}

fn loop_body(scopes: &mut Scopes, body: &[ast::Stmt]) -> Built<Vec<Stmt>> {
    scopes.current().loops += 1;
    let body = block(scopes, body);
    scopes.current().loops -= 1;
    body
}

/// Makes a loop that assigns the names noted since `mark`.
pub(super) fn make_loop(
    scopes: &mut Scopes,
    mark: usize,
    target: Option<Expr>,
    mut head: Expr,
    body: Vec<Stmt>,
    otherwise: &[ast::Stmt],
) -> Built<StmtKind> {
    if target.is_some() {
        numerals::mark(&mut head, target.as_slice(), &body);
    }
    let scope = scopes.current();
    let assigned = scope.writes[mark..].iter().cloned().collect();
    let updates = scope.updates.iter().rev().take_while(|&&at| at >= mark);
    let updated = updates.map(|&at| scope.writes[at].clone()).collect();
    let otherwise = block(scopes, otherwise)?;
    let dead = Default::default();
    Ok(StmtKind::Loop(Rc::new(Loop { target, head, body, otherwise, assigned, updated, dead })))
}
