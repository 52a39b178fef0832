//! Writes `line = input()` into the next statement, if nothing else uses the name. The usual ways to
//! read numbers are then seen whole, and need no stored text.

use std::collections::HashMap;

use ruff_python_ast::token::TokenKind;
use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_python_parser::Parsed;
use ruff_text_size::{Ranged, TextRange};

/// Where each name stands in the source.
type Places<'a> = HashMap<&'a str, Vec<TextRange>>;

pub(super) fn substituted(parsed: Parsed<ast::ModModule>, text: &str) -> ast::ModModule {
    let mut places = Places::default();
    for name in parsed.tokens().iter().filter(|token| token.kind() == TokenKind::Name) {
        places.entry(&text[name.range()]).or_default().push(name.range());
    }
    let mut module = parsed.into_syntax();
    in_block(&mut module.body, &places);
    module
}

fn in_block(mut block: &mut [Stmt], places: &Places) {
    while let Some(statement) = block.split_off_first_mut() {
        match statement {
            Stmt::FunctionDef(ast::StmtFunctionDef { body, .. })
            | Stmt::If(ast::StmtIf { body, .. })
            | Stmt::For(ast::StmtFor { body, .. })
            | Stmt::While(ast::StmtWhile { body, .. }) => in_block(body, places),
            _ => {}
        }
        if let Stmt::Assign(assignment) = statement
            && let ([Expr::Name(name)], Some(next)) = (&assignment.targets[..], block.first_mut())
            && reads_text(&assignment.value)
            && is_last_use(name.id.as_str(), next, places)
            && let Some(place) = first_expression(next).and_then(|it| first_use(it, &name.id))
        {
            std::mem::swap(place, &mut assignment.value);
            let (range, node_index) = (assignment.range, Default::default());
            *statement = Stmt::Pass(ast::StmtPass { range, node_index });
        }
    }
}

/// Whether it is like `input()` or `sys.stdin.read()`, perhaps with methods called on that.
fn reads_text(value: &Expr) -> bool {
    match value.as_call_expr().map(|call| &*call.func) {
        Some(Expr::Name(function)) => function.id == "input",
        Some(Expr::Attribute(method)) => {
            matches!(method.attr.as_str(), "read" | "readline") || reads_text(&method.value)
        }
        _ => false,
    }
}

/// Whether the name is new, and `next` either binds it again from one use or has its only use.
fn is_last_use(name: &str, next: &Stmt, places: &Places) -> bool {
    let all = places.get(name).map_or(&[][..], Vec::as_slice);
    let before = |end| all.partition_point(|place| place.start() < end);
    let binds_again = matches!(next, Stmt::Assign(next)
        if matches!(&next.targets[..], [Expr::Name(target)] if target.id == name));
    before(next.start()) == 1 && if binds_again { before(next.end()) == 3 } else { all.len() == 2 }
}

fn first_expression(statement: &mut Stmt) -> Option<&mut Expr> {
    match statement {
        Stmt::Assign(ast::StmtAssign { value, .. })
        | Stmt::Expr(ast::StmtExpr { value, .. })
        | Stmt::For(ast::StmtFor { iter: value, .. }) => Some(value),
        _ => None,
    }
}

/// The name in an expression, if nothing but other names is evaluated before it.
fn first_use<'a>(expr: &'a mut Expr, name: &str) -> Option<&'a mut Expr> {
    let is_other = |part: &Expr| part.as_name_expr().is_some_and(|it| it.id != name);
    let first = match expr {
        Expr::Name(_) => return (!is_other(expr)).then_some(expr),
        Expr::Attribute(attribute) => &mut attribute.value,
        Expr::Call(ast::ExprCall { func, arguments, .. }) => {
            [&mut **func].into_iter().chain(&mut arguments.args).find(|part| !is_other(part))?
        }
        Expr::ListComp(ast::ExprListComp { generators, .. })
        | Expr::Generator(ast::ExprGenerator { generators, .. }) => &mut generators[0].iter,
        _ => return None,
    };
    first_use(first, name)
}
