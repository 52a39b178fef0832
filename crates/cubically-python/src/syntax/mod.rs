//! From source text to a [tree](tree).

mod expression;
mod liveness;
mod numerals;
mod scope;
mod source;
mod statement;
mod substitution;
pub(crate) mod tree;

use std::rc::Rc;

use oddball_text::SyntaxError;
use ruff_python_ast::token::TokenKind;
use ruff_text_size::Ranged;

use self::scope::Scopes;
use self::source::Source;
use crate::MAX_NESTING;

/// Parses a module, as a function with no parameters.
pub(crate) fn parse(text: &str, built_in: bool) -> Result<Rc<tree::Function>, SyntaxError> {
    let source = Source::new(text);
    let module = ruff_python_parser::parse_module(&source.text).map_err(|e| source.explain(&e))?;
    let mut scopes = Scopes::new(&source, built_in);

    let (mut brackets, mut indents) = (0, 0);
    for token in module.tokens() {
        match token.kind() {
            TokenKind::Lpar | TokenKind::Lsqb | TokenKind::Lbrace => brackets += 1,
            TokenKind::Rpar | TokenKind::Rsqb | TokenKind::Rbrace => brackets -= 1,
            TokenKind::Indent => indents += 1,
            TokenKind::Dedent => indents -= 1,
            _ => {}
        }
        if usize::max(brackets, indents) > MAX_NESTING {
            return Err(scopes.too_deep(token.range()));
        }
    }

    let module = substitution::substituted(module, &source.text);
    let body = statement::block(&mut scopes, &module.body)?;
    Ok(scopes.close("the program", module.range(), None, body))
}
