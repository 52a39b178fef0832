//! Commands: Cubically with literals, as a tree.
//!
//! A template is read into it, and the other producers use a [`Builder`]. It displays as a template,
//! so the engines are its interpreter.
//!
//! ```
//! use oddball_cubically::{Location, language::Operator};
//! use oddball_cubically_ir::commands::{Builder, Test};
//!
//! let mut code = Builder::new();
//! code.set(3).begin_loop().print_number().text(" ").literal(Operator::Subtract, 1);
//! code.end_loop(Test::NonZero(Location::NOTEPAD));
//! assert_eq!(code.finish().to_string(), r#":#3(%" "-#1)6"#);
//! ```

mod builder;
mod operation;
mod print;
mod read;
#[cfg(test)]
mod tests;
mod variable;

use std::ops::Range;

pub use builder::Builder;
use oddball_cubically::{SyntaxError, Template};
pub use operation::{Operation, Test, Verbatim};
pub use variable::Variable;

/// The bytes of a source that something came from.
pub type Span = Range<usize>;

/// A whole program.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Commands(pub Vec<Command>);

/// A node of the tree, and the place that an error about it points to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Command {
    /// What it does.
    pub node: Node,
    /// Where it came from.
    pub span: Span,
}

/// What a command does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Node {
    /// Something that does not jump.
    Do(Operation),
    /// `?{…}` or `!{…}`: runs the body if the test holds.
    If(Test, Vec<Command>),
    /// `(…)`: runs the body, and again for as long as both tests hold at its end.
    Loop {
        /// The test of the `(`, which is usually [`Test::Always`].
        open: Test,
        /// The commands between the brackets.
        body: Vec<Command>,
        /// The test of the `)`.
        close: Test,
    },
    /// `[…]n`: runs the body that many times.
    Repeat(u32, Vec<Command>),
    /// `⇒…` and a newline: gives the body the next number, from 1. There is no early return.
    Function(Vec<Command>),
    /// `f`: calls the function with this number.
    Call(u32),
    /// `&`: ends the program if the test holds.
    Stop(Test),
    /// A bracket whose partner only a run can tell, such as a skipped `)`. Loops and calls use
    /// stacks, so in a program that has one, any other bracket may meet another partner too.
    Unpaired(Bracket),
}

/// One end of a loop or of a function.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Bracket {
    /// `(`.
    OpenLoop(Test),
    /// `)`.
    CloseLoop(Test),
    /// `⇒`.
    Define,
    /// A newline.
    Return,
}

impl Commands {
    /// The template that it displays as, which the engines can run. It fails beyond a template's limits.
    pub fn template(&self) -> Result<Template, SyntaxError> {
        Template::parse(&self.to_string())
    }

    /// Every node, each before those within it.
    pub fn nodes(&self) -> impl Iterator<Item = &Node> {
        let mut pending = Vec::from_iter(self.0.iter().rev());
        std::iter::from_fn(move || {
            let node = &pending.pop()?.node;
            pending.extend(node.body().iter().rev());
            Some(node)
        })
    }

    /// The same with other commands in place of each hole. Their functions go first, so there are
    /// none if both have functions.
    pub fn filled(&self, filling: &Commands) -> Option<Commands> {
        fn fill(body: &mut Vec<Command>, filling: &[Command]) {
            for mut command in std::mem::take(body) {
                match &mut command.node {
                    Node::Do(Operation::Hole) => {
                        body.extend_from_slice(filling);
                        continue;
                    }
                    Node::If(_, inner) | Node::Loop { body: inner, .. } => fill(inner, filling),
                    Node::Repeat(_, inner) | Node::Function(inner) => fill(inner, filling),
                    Node::Do(_) | Node::Call(_) | Node::Stop(_) | Node::Unpaired(_) => {}
                }
                body.push(command);
            }
        }
        let defines =
            |node: &Node| matches!(node, Node::Function(_) | Node::Unpaired(Bracket::Define));
        let (functions, filling) =
            filling.0.split_at(filling.0.partition_point(|it| defines(&it.node)));
        let mut body = self.0.clone();
        fill(&mut body, filling);
        (functions.is_empty() || !self.nodes().any(defines))
            .then(|| Commands([functions, &body].concat()))
    }
}

impl Node {
    /// The commands inside it.
    pub fn body(&self) -> &[Command] {
        match self {
            Node::If(_, body) | Node::Loop { body, .. } => body,
            Node::Repeat(_, body) | Node::Function(body) => body,
            Node::Do(_) | Node::Call(_) | Node::Stop(_) | Node::Unpaired(_) => &[],
        }
    }
}
