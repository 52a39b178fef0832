//! Reads a template into commands.

mod mistakes;
mod pieces;
mod written;

use oddball_cubically::language::Kind;
use oddball_cubically::syntax::Piece;
use oddball_cubically::{SyntaxError, Template};
use written::Written;

use super::{Bracket, Command, Commands, Node, Span, Test};

/// The tree is walked by recursion, so its depth must suit the stack.
const MAX_DEPTH: usize = 1000;

impl Commands {
    /// The commands of a template. An error points at what cannot be compiled, or cannot mean what
    /// it seems to.
    pub fn read(template: &Template) -> Result<Commands, SyntaxError> {
        let program = template.with_holes();
        let pieces = pieces::pieces(program)?;
        let mut reader = Reader::default();
        let mut mistakes = mistakes::Checker::default();
        for group in pieces.chunk_by(|_, next| next.is_argument()) {
            match group[0] {
                Piece::Open(at) => reader.begin(Open::Repeat, at..at + 1),
                Piece::Close(count, _) => reader.end_repeat(count),
                Piece::Token(..) => {
                    let command = Written::new(program, group)?;
                    mistakes.check(&command, program.source())?;
                    reader.take(command)?;
                }
            }
        }
        let commands = reader.finish()?;
        mistakes.finish(&commands)?;
        Ok(commands)
    }
}

/// What a body belongs to, until its end is read.
enum Open {
    If(Test),
    Repeat,
}

#[derive(Default)]
struct Reader<'a> {
    /// The body that is being read. Its loops and functions are paired at the end.
    body: Vec<Command>,
    /// What is open round it, outermost first, each with the commands that come before it.
    open: Vec<(Vec<Command>, Open, Span)>,
    /// For each open `{`, whether a skip may pass over it.
    braces: Vec<bool>,
    /// The skips that have just been read. Each but the last may skip the next.
    skips: Vec<Written<'a>>,
}

impl<'a> Reader<'a> {
    fn take(&mut self, command: Written<'a>) -> Result<(), SyntaxError> {
        if self.open.len() > MAX_DEPTH {
            let message = format!("skips and repeats nest deeper than the limit of {MAX_DEPTH}");
            return Err(SyntaxError::new(message, command.span()));
        }
        if command.kind.is_skip() {
            self.skips.push(command);
            return Ok(());
        }
        let is_skipped = self.begin_skip()?;
        let node = match command.kind {
            Kind::OpenBlock => {
                self.braces.push(is_skipped);
                return Ok(());
            }
            Kind::CloseBlock => {
                match self.braces.pop() {
                    Some(true) => self.end_skip(),
                    Some(false) => {}
                    None => return Err(SyntaxError::new("this `}` has no `{`", command.span())),
                }
                None
            }
            Kind::OpenLoop => Some(Node::Unpaired(Bracket::OpenLoop(command.test()?))),
            Kind::CloseLoop => Some(Node::Unpaired(Bracket::CloseLoop(command.test()?))),
            Kind::Define => Some(Node::Unpaired(Bracket::Define)),
            Kind::Return => Some(Node::Unpaired(Bracket::Return)),
            Kind::Stop => Some(Node::Stop(command.test()?)),
            Kind::Call => Some(Node::Call(command.function_number()?)),
            _ => {
                for call in command.calls() {
                    let node = call.operation()?.map(Node::Do);
                    self.body.extend(node.map(|node| Command { node, span: call.span() }));
                }
                None
            }
        };
        self.body.extend(node.map(|node| Command { node, span: command.span() }));
        if is_skipped {
            self.end_skip();
        }
        Ok(())
    }

    /// Begins a skip if the command that comes next has one, and says whether it has.
    fn begin_skip(&mut self) -> Result<bool, SyntaxError> {
        let skips = std::mem::take(&mut self.skips);
        let test = match &skips[..] {
            [] => return Ok(false),
            [skip] => skip.test()?,
            chain => Test::Verbatim(Written::chain(chain)?),
        };
        self.begin(Open::If(test), skips[0].span());
        Ok(true)
    }

    fn begin(&mut self, open: Open, span: Span) {
        self.open.push((std::mem::take(&mut self.body), open, span));
    }

    fn end(&mut self, node: impl FnOnce(Open, Vec<Command>) -> Node) {
        let (before, open, span) = self.open.pop().expect("skips and repeats nest");
        let body = std::mem::replace(&mut self.body, before);
        self.body.push(Command { node: node(open, body), span });
    }

    fn end_skip(&mut self) {
        self.end(|open, body| match open {
            Open::If(test) => Node::If(test, body),
            Open::Repeat => unreachable!("a repeat that cuts a skip has been written out"),
        });
    }

    fn end_repeat(&mut self, count: u32) {
        self.end(|_, body| Node::Repeat(count, body));
    }

    fn finish(mut self) -> Result<Commands, SyntaxError> {
        self.begin_skip()?;
        while !self.open.is_empty() {
            self.end_skip();
        }
        Ok(Commands(paired(self.body, 0)))
    }
}

/// A body that lies `depth` deep, with its loops and functions as nodes wherever both their
/// brackets are in it. Those that would lie too deep stay unpaired, which means the same.
fn paired(commands: Vec<Command>, depth: usize) -> Vec<Command> {
    // The place in `body` of each bracket that is still open.
    let (mut body, mut open) = (Vec::<Command>::new(), Vec::new());
    for Command { node, mut span } in commands {
        let inside = depth + open.len() + 1;
        let first = open.last().filter(|_| inside < MAX_DEPTH).map(|&at: &usize| &body[at].node);
        let first = first.and_then(|node| match node {
            Node::Unpaired(bracket) => Some(bracket.clone()),
            _ => None,
        });
        let mut close = || {
            let mut inner = body.split_off(open.pop().expect("a bracket is open"));
            span = inner.remove(0).span;
            inner
        };
        let node = match (node, first) {
            (Node::If(test, inner), _) => Node::If(test, paired(inner, inside)),
            (Node::Repeat(count, inner), _) => Node::Repeat(count, paired(inner, inside)),
            (Node::Unpaired(Bracket::CloseLoop(last)), Some(Bracket::OpenLoop(first))) => {
                Node::Loop { open: first, body: close(), close: last }
            }
            (Node::Unpaired(Bracket::Return), Some(Bracket::Define)) => Node::Function(close()),
            (node, _) => node,
        };
        if let Node::Unpaired(Bracket::OpenLoop(_) | Bracket::Define) = node {
            open.push(body.len());
        }
        body.push(Command { node, span });
    }
    body
}
