//! Builds commands in the order in which they run.

use oddball_cubically::Location;
use oddball_cubically::language::Operator;

use super::{Command, Commands, Node, Operation, Span, Test, Variable};
use crate::range::Range;

/// Appends commands. Each `begin_…` needs its end, and calls can be chained.
#[derive(Clone, Debug, Default)]
pub struct Builder {
    /// The bodies of functions 1, 2 and so on, which come before the rest.
    functions: Vec<Command>,
    /// The body that is being built.
    body: Vec<Command>,
    /// What is open round it, outermost first, each with the commands that come before it.
    open: Vec<(Vec<Command>, Open, Span)>,
    span: Span,
}

#[derive(Clone, Debug)]
enum Open {
    If(Test),
    Loop,
    Repeat(u32),
    Function(u32),
}

impl Builder {
    /// A builder with no commands.
    pub fn new() -> Builder {
        Builder::default()
    }

    /// Says where the commands that follow come from.
    pub fn at(&mut self, span: Span) -> &mut Builder {
        self.span = span;
        self
    }

    /// Appends any node.
    pub fn node(&mut self, node: Node) -> &mut Builder {
        self.body.push(Command { node, span: self.span.clone() });
        self
    }

    /// Appends any operation.
    pub fn push(&mut self, operation: Operation) -> &mut Builder {
        self.node(Node::Do(operation))
    }

    /// Appends commands that were built apart, with their own spans.
    pub fn append(&mut self, commands: Commands) -> &mut Builder {
        self.body.extend(commands.0);
        self
    }

    /// `"text"`.
    pub fn text(&mut self, text: impl AsRef<[u8]>) -> &mut Builder {
        self.push(Operation::Text(text.as_ref().to_vec()))
    }

    /// Combines the notepad with a number, as in `*#10`.
    pub fn literal(&mut self, operator: Operator, number: i32) -> &mut Builder {
        self.push(Operation::Literal(operator, number))
    }

    /// `:#number`.
    pub fn set(&mut self, number: i32) -> &mut Builder {
        self.literal(Operator::Set, number)
    }

    /// `+#number`.
    pub fn add(&mut self, number: i32) -> &mut Builder {
        self.literal(Operator::Add, number)
    }

    /// Combines the notepad with a location, as in `*7`.
    pub fn compute(&mut self, operator: Operator, location: Location) -> &mut Builder {
        self.push(Operation::Compute(operator, location))
    }

    /// `%`: prints the notepad in decimal.
    pub fn print_number(&mut self) -> &mut Builder {
        self.push(Operation::PrintNumber(Location::NOTEPAD))
    }

    /// `@`: prints the notepad's low byte.
    pub fn print_byte(&mut self) -> &mut Builder {
        self.push(Operation::PrintByte(Location::NOTEPAD))
    }

    /// `$`: reads an integer into location 7.
    pub fn read_integer(&mut self) -> &mut Builder {
        self.push(Operation::ReadInteger)
    }

    /// `~`: reads a byte into location 7.
    pub fn read_byte(&mut self) -> &mut Builder {
        self.push(Operation::ReadByte)
    }

    /// `→`.
    pub fn store(&mut self, variable: Variable) -> &mut Builder {
        self.push(Operation::Store(variable))
    }

    /// `←`.
    pub fn load(&mut self, variable: Variable) -> &mut Builder {
        self.push(Operation::Load(variable))
    }

    /// `←𝟞`: see [`Operation::load_indexed`].
    pub fn load_indexed(&mut self, variables: &[Variable]) -> &mut Builder {
        self.push(Operation::load_indexed(variables))
    }

    /// `↔`.
    pub fn swap(&mut self, variable: Variable) -> &mut Builder {
        self.push(Operation::Swap(variable))
    }

    /// Promises that the notepad is in this range here. See [`Operation::Assume`].
    pub fn assume(&mut self, range: Range) -> &mut Builder {
        self.push(Operation::Assume(range))
    }

    /// Ends the program if the test holds.
    pub fn stop(&mut self, test: Test) -> &mut Builder {
        match test {
            Test::Zero(_) => self.begin_if(test).stop(Test::Always).end(),
            _ => self.node(Node::Stop(test)),
        }
    }

    /// Gives the number of a new function, which may be called before it has a body.
    pub fn declare_function(&mut self) -> u32 {
        self.functions.push(Command { node: Node::Function(Vec::new()), span: self.span.clone() });
        self.functions.len() as u32
    }

    /// Calls a function.
    pub fn call(&mut self, function: u32) -> &mut Builder {
        self.node(Node::Call(function))
    }

    /// Begins the body of a declared function. Wherever it is built, it goes before the program.
    pub fn begin_function(&mut self, function: u32) -> &mut Builder {
        self.begin(Open::Function(function))
    }

    /// Begins commands that run only if the test holds.
    pub fn begin_if(&mut self, test: Test) -> &mut Builder {
        self.begin(Open::If(test))
    }

    /// Begins commands that run `count` times.
    pub fn begin_repeat(&mut self, count: u32) -> &mut Builder {
        self.begin(Open::Repeat(count))
    }

    /// Begins a loop, whose body runs at least once. [`Builder::end_loop`] ends it.
    pub fn begin_loop(&mut self) -> &mut Builder {
        self.begin(Open::Loop)
    }

    /// Ends a loop, which goes round again if the test holds. That cannot be [`Test::Zero`].
    pub fn end_loop(&mut self, close: Test) -> &mut Builder {
        assert!(!matches!(close, Test::Zero(_)), "a loop cannot go on while a location is 0");
        let (Open::Loop, body, span) = self.close() else { panic!("no loop is open") };
        self.body.push(Command { node: Node::Loop { open: Test::Always, body, close }, span });
        self
    }

    /// Ends a skip, a repeat or a function.
    pub fn end(&mut self) -> &mut Builder {
        match self.close() {
            (Open::If(test), body, span) => {
                self.body.push(Command { node: Node::If(test, body), span });
            }
            (Open::Repeat(0), ..) => {}
            (Open::Repeat(1), body, _) => self.body.extend(body),
            (Open::Repeat(count), body, span) => {
                self.body.push(Command { node: Node::Repeat(count, body), span });
            }
            (Open::Function(number), body, span) => {
                self.functions[number as usize - 1] = Command { node: Node::Function(body), span };
            }
            (Open::Loop, ..) => panic!("a loop ends with `end_loop`"),
        }
        self
    }

    /// Takes the program: the functions, then the rest.
    pub fn finish(&mut self) -> Commands {
        let Builder { mut functions, body, open, .. } = std::mem::take(self);
        assert!(open.is_empty(), "something was begun and not ended");
        functions.extend(body);
        Commands(functions)
    }

    fn begin(&mut self, open: Open) -> &mut Builder {
        self.open.push((std::mem::take(&mut self.body), open, self.span.clone()));
        self
    }

    fn close(&mut self) -> (Open, Vec<Command>, Span) {
        let (before, open, span) = self.open.pop().expect("something is open");
        (open, std::mem::replace(&mut self.body, before), span)
    }
}
