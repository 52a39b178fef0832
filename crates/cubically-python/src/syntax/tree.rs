//! The syntax tree that the translator walks: Python with its sugar taken out.
//!
//! A comprehension is a generator function, `def` and `import` are assignments, and whatever is
//! outside the subset is a node that refuses when it is reached, so unused code does no harm.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use oddball_cubically_ir::statements::Span;
pub(crate) use ruff_python_ast::{BoolOp, CmpOp, Operator, UnaryOp};

/// An identifier.
pub(crate) type Name = Rc<str>;

/// Why something is outside the subset, and what to write instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Refusal(pub &'static str, pub &'static str);

impl Refusal {
    pub(crate) const FLOAT: Refusal = Refusal(
        "floats are outside the subset",
        "work in integers: write `//` for `/`, `math.isqrt(n)` for a root, and `10**9` for `1e9`",
    );
    pub(crate) const DICTIONARY: Refusal =
        Refusal("dictionaries are outside the subset", "use a list, or `if` and `elif`");
    pub(crate) const SET: Refusal =
        Refusal("sets are outside the subset", "use a list, or the bits of an integer");
    pub(crate) const BEYOND_ASCII: Refusal = Refusal(
        "this works only on ASCII, and the character may be beyond it",
        "assert that the argument of `chr` is below 128, or compare codes with `ord`",
    );
    pub(crate) const TOO_WIDE: Refusal = Refusal(
        "this integer does not fit in 32 signed bits",
        "keep every integer from -2147483648 to 2147483647",
    );
}

/// A function, a lambda, a comprehension or the whole module.
#[derive(Debug)]
pub(crate) struct Function {
    pub name: Name,
    pub span: Span,
    pub parameters: Vec<Name>,
    /// How many of the parameters can be given by position.
    pub positional: usize,
    /// The `*rest` parameter.
    pub rest: Option<Name>,
    pub body: Vec<Stmt>,
    pub locals: BTreeSet<Name>,
    /// The names that it declares `global`.
    pub globals: BTreeSet<Name>,
    /// Its locals that a function within it uses.
    pub captured: BTreeSet<Name>,
    /// The names that it, or a function within it, takes from outside.
    pub free: BTreeSet<Name>,
    /// For the module, the names that the whole program reads in more than one place.
    pub repeated: BTreeSet<Name>,
    /// The locals that only one place assigns.
    pub assigned_once: BTreeSet<Name>,
    pub yields: bool,
    /// Its first statement that is outside the subset.
    pub refused: Option<(Refusal, Span)>,
    /// Whether it comes from the prelude, so that its spans mean nothing to the user.
    pub built_in: bool,
}

#[derive(Debug)]
pub(crate) struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
    /// The names that its own expressions read.
    pub reads: Vec<Name>,
}

#[derive(Debug)]
pub(crate) enum StmtKind {
    Expr(Expr),
    Assign(Vec<Expr>, Expr),
    /// An augmented assignment.
    Update(Expr, Operator, Expr),
    Delete(Expr),
    /// Each condition with its block, and then the `else` block.
    If(Vec<(Expr, Vec<Stmt>)>, Vec<Stmt>),
    Loop(Rc<Loop>),
    Break,
    Continue,
    Return(Expr),
    Yield(Expr),
    Assert(Expr),
    Raise,
}

#[derive(Debug)]
pub(crate) struct Loop {
    /// What a `for` assigns. A `while` has none.
    pub target: Option<Expr>,
    /// The iterable of a `for`, or the condition of a `while`.
    pub head: Expr,
    pub body: Vec<Stmt>,
    pub otherwise: Vec<Stmt>,
    /// The names that a round may assign.
    pub assigned: BTreeSet<Name>,
    /// Those of them that it updates, as in `s += c` or `s = s + c`.
    pub updated: BTreeSet<Name>,
    /// Those of them whose value no later round, and nothing after the loop, can read.
    pub dead: RefCell<BTreeSet<Name>>,
}

#[derive(Debug)]
pub(crate) struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) enum ExprKind {
    None,
    Boolean(bool),
    Integer(i128),
    Float(f64),
    Text(Box<str>),
    /// An f-string.
    Format(Vec<Piece>),
    Name(Name),
    /// What an `import` gives, such as `math` or `math.gcd`.
    Imported(Name),
    Unary(UnaryOp, Box<Expr>),
    /// Binary operators applied from left to right. A list keeps a long sum shallow.
    Chain(Box<Expr>, Vec<(Operator, Expr)>),
    Compare(Box<Expr>, Vec<(CmpOp, Expr)>),
    Logic(BoolOp, Vec<Expr>),
    /// The condition, then the two results.
    If(Box<[Expr; 3]>),
    Walrus(Name, Box<Expr>),
    Tuple(Vec<Expr>),
    List(Vec<Expr>),
    Starred(Box<Expr>),
    Index(Box<Expr>, Box<Expr>),
    Slice(Box<Expr>, Box<[Expr; 3]>),
    Attribute(Box<Expr>, Name),
    Call(Box<Call>),
    /// A function, with its default arguments.
    Lambda(Rc<Function>, Vec<(Name, Expr)>),
    /// A comprehension: a generator function, and the first iterable, which is its argument.
    Comprehension {
        function: Rc<Function>,
        iterable: Box<Expr>,
        list: bool,
    },
    /// A call of `split`, each of whose words is sure to be passed to a function named `int`.
    Numerals(Box<Expr>),
    Refused(Refusal),
}

#[derive(Debug)]
pub(crate) struct Call {
    pub function: Expr,
    pub arguments: Vec<Expr>,
    pub keywords: Vec<(Name, Expr)>,
}

/// A part of an f-string.
#[derive(Debug)]
pub(crate) enum Piece {
    Literal(Box<str>),
    Field { value: Expr, repr: bool, spec: Vec<Piece> },
}

impl Expr {
    /// The names that assigning to it binds.
    pub(crate) fn bound_names(&self) -> Vec<&Name> {
        match &self.kind {
            ExprKind::Name(name) => vec![name],
            ExprKind::Tuple(items) | ExprKind::List(items) => {
                items.iter().flat_map(Expr::bound_names).collect()
            }
            ExprKind::Starred(inner) => inner.bound_names(),
            _ => Vec::new(),
        }
    }
}
