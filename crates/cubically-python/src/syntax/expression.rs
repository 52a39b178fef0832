//! Builds the tree's expressions from the parser's.

use ruff_python_ast as ast;
use ruff_text_size::{Ranged, TextRange};

use super::numerals;
use super::scope::{ITERABLE, Scope, Scopes};
use super::statement::{Built, finish, make_loop};
use super::tree::{Call, CmpOp, Expr, ExprKind, Piece, Refusal, Stmt, StmtKind};
use crate::MAX_NESTING;

/// One level of brackets can hold a call, an operator, a comparison and a sign.
const MAX_DEPTH: usize = 4 * MAX_NESTING;

pub(super) fn expression(scopes: &mut Scopes, source: &ast::Expr) -> Built<Expr> {
    scopes.depth += 1;
    if scopes.depth > MAX_DEPTH {
        return Err(scopes.too_deep(source.range()));
    }
    let kind = kind(scopes, source)?;
    scopes.depth -= 1;
    Ok(Expr { kind, span: scopes.span(source.range()) })
}

pub(super) fn all(scopes: &mut Scopes, sources: &[ast::Expr]) -> Built<Vec<Expr>> {
    sources.iter().map(|source| expression(scopes, source)).collect()
}

/// The expression, or `None` at `range` where it is left out.
pub(super) fn optional(
    scopes: &mut Scopes,
    source: Option<&ast::Expr>,
    range: TextRange,
) -> Built<Expr> {
    match source {
        Some(source) => expression(scopes, source),
        None => Ok(Expr { kind: ExprKind::None, span: scopes.span(range) }),
    }
}

fn boxed(scopes: &mut Scopes, source: &ast::Expr) -> Built<Box<Expr>> {
    expression(scopes, source).map(Box::new)
}

fn refused(message: &'static str, help: &'static str) -> ExprKind {
    ExprKind::Refused(Refusal(message, help))
}

fn kind(scopes: &mut Scopes, source: &ast::Expr) -> Built<ExprKind> {
    use ast::Expr as E;
    Ok(match source {
        E::NoneLiteral(_) => ExprKind::None,
        E::BooleanLiteral(e) => ExprKind::Boolean(e.value),
        E::NumberLiteral(e) => match &e.value {
            ast::Number::Int(value) => match value.as_u64() {
                Some(value) => ExprKind::Integer(value.into()),
                None => ExprKind::Refused(Refusal::TOO_WIDE),
            },
            ast::Number::Float(value) => ExprKind::Float(*value),
            ast::Number::Complex { .. } => refused("complex numbers are outside the subset", ""),
        },
        E::StringLiteral(e) => ExprKind::Text(e.value.to_str().into()),
        E::FString(e) => {
            let mut all = Vec::new();
            for part in &e.value {
                match part {
                    ast::FStringPart::Literal(text) => all.push(Piece::Literal(text.value.clone())),
                    ast::FStringPart::FString(text) => all.extend(pieces(scopes, &text.elements)?),
                }
            }
            ExprKind::Format(all)
        }
        E::Name(e) if e.ctx.is_load() => ExprKind::Name(scopes.read(&e.id)),
        E::Name(e) => ExprKind::Name(scopes.write(&e.id)),
        E::Named(e) => match &*e.target {
            E::Name(target) => {
                let name = scopes.write_outside_comprehensions(&target.id);
                ExprKind::Walrus(name, boxed(scopes, &e.value)?)
            }
            _ => refused("`:=` can assign only a name", ""),
        },
        E::UnaryOp(e) => ExprKind::Unary(e.op, boxed(scopes, &e.operand)?),
        E::BinOp(_) => {
            let (mut first, mut rest) = (source, Vec::new());
            while let E::BinOp(e) = first {
                rest.push((e.op, expression(scopes, &e.right)?));
                first = &e.left;
            }
            rest.reverse();
            ExprKind::Chain(boxed(scopes, first)?, rest)
        }
        E::Compare(e) => {
            let mut rest = Vec::new();
            for (at, (&operator, right)) in e.ops.iter().zip(&e.comparators).enumerate() {
                let searched = matches!(operator, CmpOp::In | CmpOp::NotIn);
                let right = match right {
                    E::Set(set) if searched && at + 1 == e.ops.len() => {
                        let kind = ExprKind::Tuple(all(scopes, &set.elts)?);
                        Expr { kind, span: scopes.span(set.range) }
                    }
                    _ => expression(scopes, right)?,
                };
                rest.push((operator, right));
            }
            ExprKind::Compare(boxed(scopes, &e.left)?, rest)
        }
        E::BoolOp(e) => ExprKind::Logic(e.op, all(scopes, &e.values)?),
        E::If(e) => ExprKind::If(Box::new([
            expression(scopes, &e.test)?,
            expression(scopes, &e.body)?,
            expression(scopes, &e.orelse)?,
        ])),
        E::Tuple(e) => ExprKind::Tuple(all(scopes, &e.elts)?),
        E::List(e) => ExprKind::List(all(scopes, &e.elts)?),
        E::Starred(e) => ExprKind::Starred(boxed(scopes, &e.value)?),
        E::Subscript(e) => match &*e.slice {
            E::Slice(slice) => {
                let bounds = [
                    optional(scopes, slice.lower.as_deref(), slice.range)?,
                    optional(scopes, slice.upper.as_deref(), slice.range)?,
                    optional(scopes, slice.step.as_deref(), slice.range)?,
                ];
                ExprKind::Slice(boxed(scopes, &e.value)?, Box::new(bounds))
            }
            index => ExprKind::Index(boxed(scopes, &e.value)?, boxed(scopes, index)?),
        },
        E::Attribute(e) => ExprKind::Attribute(boxed(scopes, &e.value)?, e.attr.as_str().into()),
        E::Call(e) => {
            let mut keywords = Vec::new();
            for keyword in &e.arguments.keywords {
                let Some(name) = &keyword.arg else { return Ok(ExprKind::Refused(KEYWORDS)) };
                keywords.push((name.as_str().into(), expression(scopes, &keyword.value)?));
            }
            let (function, arguments) =
                (expression(scopes, &e.func)?, all(scopes, &e.arguments.args)?);
            ExprKind::Call(Box::new(Call { function, arguments, keywords }))
        }
        E::Lambda(e) => function(scopes, "lambda", e.range, e.parameters.as_deref(), |scopes| {
            let result = StmtKind::Return(expression(scopes, &e.body)?);
            Ok(vec![finish(scopes, result, e.body.range(), 0)])
        })?,
        E::ListComp(e) => comprehension(scopes, &e.elt, &e.generators, e.range, true)?,
        E::Generator(e) => comprehension(scopes, &e.elt, &e.generators, e.range, false)?,
        E::Dict(_) | E::DictComp(_) => ExprKind::Refused(Refusal::DICTIONARY),
        E::Set(_) | E::SetComp(_) => ExprKind::Refused(Refusal::SET),
        E::BytesLiteral(_) => refused("bytes are outside the subset", "write a text, and `ord`"),
        E::Yield(_) | E::YieldFrom(_) => {
            let refusal = Refusal("the value of `yield` is outside the subset", "");
            let span = scopes.span(source.range());
            scopes.current().refused.get_or_insert((refusal, span));
            ExprKind::Refused(refusal)
        }
        E::Await(_)
        | E::TString(_)
        | E::EllipsisLiteral(_)
        | E::Slice(_)
        | E::IpyEscapeCommand(_) => refused("this expression is outside the subset", ""),
    })
}

const KEYWORDS: Refusal = Refusal("`**` arguments are outside the subset", "name each argument");

pub(super) fn function(
    scopes: &mut Scopes,
    name: &str,
    range: TextRange,
    parameters: Option<&ast::Parameters>,
    body: impl FnOnce(&mut Scopes) -> Built<Vec<Stmt>>,
) -> Built<ExprKind> {
    if parameters.is_some_and(|list| list.kwarg.is_some()) {
        return Ok(ExprKind::Refused(KEYWORDS));
    }
    let mut defaults = Vec::new();
    for parameter in parameters.iter().flat_map(|list| list.iter_non_variadic_params()) {
        if let Some(default) = &parameter.default {
            defaults.push((parameter.name().as_str().into(), expression(scopes, default)?));
        }
    }
    scopes.open.push(Scope::default());
    let body = body(scopes)?;
    Ok(ExprKind::Lambda(scopes.close(name, range, parameters, body), defaults))
}

fn comprehension(
    scopes: &mut Scopes,
    item: &ast::Expr,
    clauses: &[ast::Comprehension],
    range: TextRange,
    list: bool,
) -> Built<ExprKind> {
    if clauses.iter().map(|clause| 1 + clause.ifs.len()).sum::<usize>() > MAX_NESTING {
        return Err(scopes.too_deep(range));
    }
    let mut iterable = boxed(scopes, &clauses[0].iter)?;
    scopes.open.push(Scope::comprehension());
    let result = StmtKind::Yield(expression(scopes, item)?);
    let mut inner = finish(scopes, result, item.range(), 0);
    for (at, clause) in clauses.iter().enumerate().rev() {
        for test in clause.ifs.iter().rev() {
            let kind = StmtKind::If(vec![(expression(scopes, test)?, vec![inner])], Vec::new());
            inner = finish(scopes, kind, test.range(), 0);
        }
        let head = match at {
            0 => Expr { kind: ExprKind::Name(scopes.read(ITERABLE)), span: iterable.span },
            _ => expression(scopes, &clause.iter)?,
        };
        let target = expression(scopes, &clause.target)?;
        let body = vec![inner];
        if at == 0 {
            numerals::mark(&mut iterable, std::slice::from_ref(&target), &body);
        }
        let kind = make_loop(scopes, 0, Some(target), head, body, &[])?;
        inner = finish(scopes, kind, range, 0);
    }
    let function = scopes.close("a comprehension", range, None, vec![inner]);
    Ok(ExprKind::Comprehension { function, iterable, list })
}

fn pieces(scopes: &mut Scopes, source: &ast::InterpolatedStringElements) -> Built<Vec<Piece>> {
    let mut all = Vec::new();
    for element in source {
        let field = match element {
            ast::InterpolatedStringElement::Literal(text) => {
                all.push(Piece::Literal(text.value.clone()));
                continue;
            }
            ast::InterpolatedStringElement::Interpolation(field) => field,
        };
        let mut value = expression(scopes, &field.expression)?;
        let plain = field.conversion.is_none();
        if field.debug_text.is_some() || !(plain || field.conversion.is_repr()) {
            value.kind = refused("`=`, `!s` and `!a` in a field are outside the subset", "");
        }
        let spec = match &field.format_spec {
            Some(spec) => pieces(scopes, &spec.elements)?,
            None => Vec::new(),
        };
        all.push(Piece::Field { value, repr: !plain, spec });
    }
    Ok(all)
}
