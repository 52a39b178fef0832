//! Finds each `split` whose words all go to `int`. Input like that can be read as numbers, and then
//! no word has to be stored.

use super::tree::{Expr, ExprKind, Name, Piece, Stmt, StmtKind};

/// Marks `words` if it is a `split`, and `later` is sure to call `int` on each of `targets`.
pub(super) fn mark(words: &mut Expr, targets: &[Expr], later: &[Stmt]) {
    let is_split = matches!(&words.kind, ExprKind::Call(call)
        if matches!(&call.function.kind, ExprKind::Attribute(_, method) if &**method == "split"));
    let is_converted = |target: &Expr| matches!(&target.kind, ExprKind::Name(name) if starts_by_converting(later, name));
    if is_split && targets.iter().all(is_converted) {
        let kind = std::mem::replace(&mut words.kind, ExprKind::None);
        words.kind = ExprKind::Numerals(Box::new(Expr { kind, span: words.span }));
    }
}

/// The same for each assignment like `a, b = input().split()`.
pub(super) fn mark_unpacked(mut block: &mut [Stmt]) {
    while let Some(statement) = block.split_off_first_mut() {
        if let StmtKind::Assign(targets, words) = &mut statement.kind
            && let [Expr { kind: ExprKind::Tuple(names) | ExprKind::List(names), .. }] =
                &targets[..]
        {
            mark(words, names, block);
        }
    }
}

/// Whether `int(name)` comes before any branch, and before the name is bound again.
fn starts_by_converting(block: &[Stmt], name: &Name) -> bool {
    let keeps = |target: &Expr| !target.bound_names().contains(&name);
    for statement in block {
        let (first, goes_on) = match &statement.kind {
            StmtKind::Expr(value) | StmtKind::Assert(value) => (value, true),
            StmtKind::Assign(targets, value) => (value, targets.iter().all(keeps)),
            StmtKind::Update(target, _, value) => (value, keeps(target)),
            StmtKind::Return(value) | StmtKind::Yield(value) => (value, false),
            StmtKind::If(branches, _) => (&branches[0].0, false),
            StmtKind::Loop(inner) => (&inner.head, false),
            StmtKind::Delete(_) | StmtKind::Break | StmtKind::Continue | StmtKind::Raise => break,
        };
        if converts(first, name) {
            return &**name != "int";
        } else if !goes_on {
            break;
        }
    }
    false
}

/// Whether evaluating `expr` always calls `int(name)`.
fn converts(expr: &Expr, name: &Name) -> bool {
    let inner = |part: &Expr| converts(part, name);
    let is_named =
        |part: &Expr, name: &str| matches!(&part.kind, ExprKind::Name(it) if **it == *name);
    match &expr.kind {
        ExprKind::Call(call) => match (&call.arguments[..], &call.keywords[..]) {
            ([word], []) if is_named(&call.function, "int") && is_named(word, name) => true,
            (arguments, _) => inner(&call.function) || arguments.iter().any(inner),
        },
        ExprKind::Unary(_, only)
        | ExprKind::Walrus(_, only)
        | ExprKind::Attribute(only, _)
        | ExprKind::Comprehension { iterable: only, .. } => inner(only),
        ExprKind::Chain(first, rest) => inner(first) || rest.iter().any(|it| inner(&it.1)),
        ExprKind::Compare(first, rest) => inner(first) || inner(&rest[0].1),
        ExprKind::Logic(_, operands) => inner(&operands[0]),
        ExprKind::If(parts) => inner(&parts[0]),
        ExprKind::Tuple(items) | ExprKind::List(items) => items.iter().any(inner),
        ExprKind::Index(items, at) => inner(items) || inner(at),
        ExprKind::Format(pieces) => {
            pieces.iter().any(|piece| matches!(piece, Piece::Field { value, .. } if inner(value)))
        }
        _ => false,
    }
}
