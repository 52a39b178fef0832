//! Reading input. The usual ways to read numbers are recognised, since they need no text.

use std::rc::Rc;

use oddball_cubically_ir::statements::{Block, Items, Statement, StatementKind};

use super::call::{self, builtin_name};
use super::context::Context;
use super::integer::add;
use super::loops::{self, Consumer};
use super::sequence::{Kind, Sequence, Stored};
use super::stop::{Flow, Stop};
use super::value::{Generator, ListId, Unusable, Value};
use super::{expression, output, scope, storage};
use crate::syntax::tree::{Call, Expr, ExprKind, StmtKind};

/// How far `for line in sys.stdin` has got with a line that it has not read as a text.
pub(super) enum Line {
    None,
    /// It may be read only where every round gets to: at this nesting, and after no jump.
    Unread {
        nesting: usize,
        edges: usize,
    },
    /// What reads it, which goes first in the round.
    Read(Block),
}

/// An expression that gives input as a text.
#[derive(Clone, Copy, PartialEq)]
enum Source<'a> {
    /// The next line, after a prompt.
    Line(&'a str),
    UnreadLine,
    All,
}

/// The function or method that `expr` calls, and its arguments, if it has no keywords.
fn as_call(expr: &Expr) -> Option<(&Expr, &[Expr])> {
    let ExprKind::Call(call) = &expr.kind else { return None };
    let Call { function, arguments, keywords } = &**call;
    keywords.is_empty().then_some((function, arguments))
}

fn as_method(expr: &Expr) -> Option<(&Expr, &str, &[Expr])> {
    let (function, arguments) = as_call(expr)?;
    let ExprKind::Attribute(receiver, name) = &function.kind else { return None };
    Some((receiver, name, arguments))
}

fn is(cx: &Context, expr: &Expr, builtin: &str) -> bool {
    builtin_name(cx, expr).as_deref() == Some(builtin)
}

fn is_text(arguments: &[Expr], text: &str) -> bool {
    matches!(arguments, [Expr { kind: ExprKind::Text(only), .. }] if **only == *text)
}

/// The input that `expr` is, white space at its ends apart.
fn source<'a>(cx: &Context, expr: &'a Expr) -> Option<Source<'a>> {
    if let ExprKind::Name(name) = &expr.kind {
        let unread = scope::peek(cx, name) == Value::Unusable(Unusable::UnreadLine);
        return unread.then_some(Source::UnreadLine);
    }
    if let Some((text, "strip" | "lstrip" | "rstrip", arguments)) = as_method(expr)
        && (arguments.is_empty() || is_text(arguments, "\n"))
    {
        return source(cx, text);
    }
    let (function, arguments) = as_call(expr)?;
    match (&*builtin_name(cx, function)?, arguments) {
        ("input" | "sys.stdin.readline", []) => Some(Source::Line("")),
        ("input", [Expr { kind: ExprKind::Text(prompt), .. }]) => Some(Source::Line(prompt)),
        ("sys.stdin.read", []) => Some(Source::All),
        _ => None,
    }
}

/// The input whose words `expr` turns into integers, and whether it must have any.
fn numbers<'a>(cx: &Context, expr: &'a Expr) -> Option<(Source<'a>, bool)> {
    let words = match (&expr.kind, as_call(expr)) {
        (ExprKind::Numerals(words), _) => {
            (scope::peek(cx, &"int".into()) == Value::Builtin("int".into())).then_some(&**words)?
        }
        (ExprKind::Comprehension { function, iterable, .. }, _) => {
            let StmtKind::Loop(each) = &function.body[0].kind else { return None };
            let StmtKind::Yield(item) = &each.body[0].kind else { return None };
            let (convert, [word]) = as_call(item)? else { return None };
            let (ExprKind::Name(word), ExprKind::Name(target)) =
                (&word.kind, &each.target.as_ref()?.kind)
            else {
                return None;
            };
            return (word == target && is(cx, convert, "int") && is_text_of_numbers(iterable))
                .then(|| numbers(cx, iterable))?;
        }
        (_, Some((function, [convert, words])))
            if is(cx, function, "map") && is(cx, convert, "int") =>
        {
            words
        }
        (_, Some((function, [inner]))) if is(cx, function, "list") => return numbers(cx, inner),
        _ => return None,
    };
    let (text, "split", separator) = as_method(words)? else { return None };
    let source = source(cx, text)?;
    let spaces = is_text(separator, " ") && source != Source::All;
    (separator.is_empty() || spaces).then_some((source, spaces))
}

/// Whether the program sees what [`numbers`] reads as words.
fn is_text_of_numbers(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Numerals(_))
}

pub(super) fn reads_numbers(cx: &Context, expr: &Expr) -> bool {
    numbers(cx, expr).is_some()
}

/// Evaluates `expr`, if it is one of the ways to read that need no text to be stored first.
pub(super) fn read(cx: &mut Context, expr: &Expr) -> Flow<Option<Value>> {
    if let Some((function, [text])) = as_call(expr)
        && is(cx, function, "int")
        && let Some(source) = source(cx, text)
    {
        return Ok(read_line(cx, source, 1)?.pop());
    }
    if let Some((line, "rstrip" | "strip", newline)) = as_method(expr)
        && is_text(newline, "\n")
        && matches!(line.kind, ExprKind::Name(_))
        && source(cx, line).is_some()
    {
        let text = reading(cx, Source::UnreadLine, |cx| store_items(cx, Items::LineBytes, None))?;
        return Ok(Some(Value::Text(text)));
    }
    let Some((source, not_empty)) = numbers(cx, expr) else { return Ok(None) };
    let items = if source == Source::All { Items::AllNumbers } else { Items::LineNumbers };
    let list = ListId { serial: cx.serial(), tuple: false };
    let content = reading(cx, source, |cx| store_items(cx, items, Some(list)))?;
    if not_empty {
        cx.require(content.length.clone(), "the line is empty")?;
    }
    cx.state.set_list(list, Ok(content));
    if is_text_of_numbers(expr) {
        return call::prelude(cx, "_numerals", vec![Value::List(list)]).map(Some);
    }
    let is_list = match &expr.kind {
        ExprKind::Comprehension { list, .. } => *list,
        _ => as_call(expr).is_some_and(|(function, _)| is(cx, function, "list")),
    };
    Ok(Some(if is_list { Value::List(list) } else { iterator(cx, Value::List(list)) }))
}

/// An iterator over `items`, which can be gone through once.
pub(super) fn iterator(cx: &mut Context, items: Value) -> Value {
    let generator =
        Generator { serial: cx.serial(), closure: None, arguments: vec![items], words: false };
    Value::Generator(Rc::new(generator))
}

/// The value for `a, b = map(int, input().split())`, if the assignment is like that.
pub(super) fn read_fixed(cx: &mut Context, targets: &[Expr], value: &Expr) -> Flow<Option<Value>> {
    if let [Expr { kind: ExprKind::Tuple(names) | ExprKind::List(names), .. }] = targets
        && !names.is_empty()
        && !names.iter().any(|name| matches!(name.kind, ExprKind::Starred(_)))
        && let Some((source @ (Source::Line(_) | Source::UnreadLine), _)) = numbers(cx, value)
    {
        let items = Value::tuple(read_line(cx, source, names.len())?);
        return match is_text_of_numbers(value) {
            true => call::prelude(cx, "_unpacked_numerals", vec![items]).map(Some),
            false => Ok(Some(items)),
        };
    }
    Ok(None)
}

fn read_line(cx: &mut Context, source: Source, count: usize) -> Flow<Vec<Value>> {
    if let (Source::UnreadLine, Line::Read(block)) = (source, &cx.line)
        && let [Statement { kind: StatementKind::ReadLine(earlier), .. }] = &block[..]
        && earlier.len() == count
    {
        return Ok(earlier.iter().copied().map(Value::integer).collect());
    }
    let variables: Vec<_> = (0..count).map(|_| cx.variable("")).collect();
    reading(cx, source, |cx| cx.emit(StatementKind::ReadLine(variables.clone())))?;
    Ok(variables.into_iter().map(Value::integer).collect())
}

/// Runs `emit` where the statements that read `source` belong.
fn reading<T>(cx: &mut Context, source: Source, emit: impl FnOnce(&mut Context) -> T) -> Flow<T> {
    match (source, &cx.line) {
        (Source::UnreadLine, &Line::Unread { nesting, edges })
            if (nesting, edges) == (cx.nesting, cx.edges.len()) && cx.constant_only.is_none() =>
        {
            let (block, result) = cx.nested(emit);
            cx.line = Line::Read(block);
            return Ok(result);
        }
        (Source::UnreadLine, _) | (_, Line::Unread { .. }) => return Err(Stop::UnreadLine),
        (Source::Line(prompt), _) if !prompt.is_empty() => {
            let prompt = expression::literal(cx, prompt);
            output::print(cx, prompt)?;
        }
        _ => {}
    }
    Ok(emit(cx))
}

/// Reads a text.
pub(super) fn text(cx: &mut Context, items: Items) -> Flow<Value> {
    reading(cx, Source::All, |cx| Value::Text(store_items(cx, items, None)))
}

/// Reads into a new array, which loop fusion removes if it can.
fn store_items(cx: &mut Context, items: Items, owner: Option<ListId>) -> Sequence {
    let (length, variable) = (cx.variable("length"), cx.variable("item"));
    let (array, label) = (cx.program.add_array("", None, cx.span), cx.program.add_label());
    cx.natural.insert(length);
    storage::start(cx, array);
    cx.emit(StatementKind::Assign(length, 0.into()));
    let (body, ()) = cx.nested(|cx| {
        cx.emit(StatementKind::Store { array, index: length.into(), value: variable.into() });
        cx.emit(StatementKind::Assign(length, add(length, 1)));
    });
    cx.emit(StatementKind::ForInput { label, variable, items, body });
    let kind = if owner.is_some() { Kind::Integer } else { Kind::Character };
    Sequence::stored(length, Stored { array, kind, owner, serial: cx.filling() })
}

/// `for line in sys.stdin`
pub(super) fn lines(cx: &mut Context, consumer: &Consumer) -> Flow<()> {
    // In a loop in such a loop, a name could be that of either's line.
    if !matches!(cx.line, Line::None) {
        return Err(Stop::UnreadLine);
    }
    let snapshot = cx.snapshot();
    let mut body = Err(Stop::UnreadLine);
    if let Consumer::Body(source, _) = consumer
        && let Some(Expr { kind: ExprKind::Name(line), .. }) = &source.target
        && source.dead.borrow().contains(line)
    {
        let mut read = None;
        body = loops::repeat(cx, consumer, &mut |cx| {
            cx.line = Line::Unread { nesting: cx.nesting, edges: cx.edges.len() };
            let result = loops::consume(cx, consumer, Value::Unusable(Unusable::UnreadLine));
            let Line::Read(block) = std::mem::replace(&mut cx.line, Line::None) else {
                return Err(Stop::UnreadLine);
            };
            read = Some(block);
            result
        })
        .map(|body| read.into_iter().flatten().chain(body).collect());
    }
    if matches!(body, Err(Stop::UnreadLine)) {
        cx.restore(&snapshot);
        body = loops::repeat(cx, consumer, &mut |cx| {
            let line = text(cx, Items::LineBytesAndEnd)?;
            loops::consume(cx, consumer, line)
        });
    }
    let label = cx.program.add_label();
    cx.emit(StatementKind::ForLines { label, body: body? });
    Ok(())
}
