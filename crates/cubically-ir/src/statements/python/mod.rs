//! Prints statements as a Python program that does the same.

mod expression;

use std::fmt;

use rustc_hash::{FxHashMap, FxHashSet};

use super::effects::{Effects, Place};
use super::{
    Block, Expression, FunctionId, Items, Label, Program, Statement, StatementKind, TableId,
    VariableId,
};

/// Names that the printed program needs for itself, or that Python keeps.
const RESERVED: &str = "_ abs bool chr end input int jump line map max min ord print range sys \
    read_byte read_number False None True and as assert async await break class continue def del \
    elif else except finally for from global if import in is lambda nonlocal not or pass raise \
    return try while with yield";

/// The program in Python. The machine's own reads, which only optimising brings in, appear as
/// calls of `read_number()` and `read_byte()`.
impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut printer = Printer::new(self);
        let effects = Effects::new(self);
        for &function in &effects.callees_first {
            printer.function(function, &effects);
        }
        printer.statements(&self.main);
        if printer.uses_sys {
            f.write_str("import sys\n")?;
        }
        write!(f, "{}{}", printer.declarations, printer.text)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Named {
    Place(Place),
    Table(TableId),
    Function(FunctionId),
}

/// A jump: its label, and whether it leaves that statement.
type Jump = (Label, bool);

struct Printer<'a> {
    program: &'a Program,
    text: String,
    /// The tables and arrays, which go first.
    declarations: String,
    uses_sys: bool,
    depth: usize,
    names: FxHashMap<Named, String>,
    /// Each name that is taken, and the last number that was put after it.
    taken: FxHashMap<String, usize>,
    /// The open loops, each with the jumps that pass through it to an outer one.
    loops: Vec<(Label, Vec<Jump>)>,
    /// The next line of input is already in `line`.
    has_line: bool,
}

impl<'a> Printer<'a> {
    fn new(program: &'a Program) -> Self {
        Self {
            program,
            text: String::new(),
            declarations: String::new(),
            uses_sys: false,
            depth: 0,
            names: FxHashMap::default(),
            taken: RESERVED.split(' ').map(|name| (name.to_owned(), 1)).collect(),
            loops: Vec::new(),
            has_line: false,
        }
    }

    /// A name that nothing else has. A table or an array is declared when it gets its name.
    fn name(&mut self, named: Named) -> String {
        if let Some(name) = self.names.get(&named) {
            return name.clone();
        }
        let (wish, value) = match named {
            Named::Place(Place::Variable(variable)) => (&self.program[variable].name[..], None),
            Named::Function(function) => (&self.program[function].name[..], None),
            Named::Table(table) => ("table", Some(format!("{:?}", self.program[table].entries))),
            Named::Place(Place::Array(array)) => {
                let cells = self.program[array].capacity.map(|cells| format!("[0] * {cells}"));
                (&self.program[array].name[..], cells.or(Some("{}".to_owned())))
            }
        };
        let mut stem = wish.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        if !stem.starts_with(|c: char| !c.is_ascii_digit()) {
            stem.insert(0, 't');
        }
        let mut name = stem.clone();
        while self.taken.contains_key(&name) {
            let number = self.taken.entry(stem.clone()).and_modify(|n| *n += 1).or_default();
            name = format!("{stem}{number}");
        }
        self.declarations.extend(value.map(|value| format!("{name} = {value}\n")));
        self.taken.insert(name.clone(), 1);
        self.names.insert(named, name.clone());
        name
    }

    fn variables(&mut self, variables: &[VariableId]) -> String {
        let names = variables.iter().map(|&v| self.name(Named::Place(Place::Variable(v))));
        Vec::from_iter(names).join(", ")
    }

    fn values(&mut self, values: &[Expression]) -> String {
        Vec::from_iter(values.iter().map(|value| self.value(value))).join(", ")
    }

    fn line(&mut self, line: impl AsRef<str>) {
        self.text += &format!("{}{}\n", "    ".repeat(self.depth), line.as_ref().trim_end());
    }

    /// A heading, and what `body` prints under it.
    fn suite(&mut self, heading: String, body: impl FnOnce(&mut Self)) {
        self.line(heading + ":");
        self.depth += 1;
        let before = self.text.len();
        body(self);
        if self.text.len() == before {
            self.line("pass");
        }
        self.depth -= 1;
    }

    fn function(&mut self, id: FunctionId, effects: &Effects) {
        let function = &self.program[id];
        let (name, parameters) =
            (self.name(Named::Function(id)), self.variables(&function.parameters));
        let globals = effects.of_call(id).writes.iter().filter_map(|place| match place {
            Place::Variable(variable) => Some(*variable),
            Place::Array(_) => None,
        });
        let globals = self.variables(&Vec::from_iter(globals));
        self.suite(format!("def {name}({parameters})"), |printer| {
            if !globals.is_empty() {
                printer.line(format!("global {globals}"));
            }
            printer.statements(&function.body);
        });
    }

    fn statements(&mut self, mut block: &[Statement]) {
        while let [statement, rest @ ..] = block {
            block = rest;
            match (&statement.kind, rest.first().map(|next| &next.kind)) {
                (StatementKind::PrintNumber(value), Some(StatementKind::PrintText(end))) => {
                    let value = self.value(value);
                    self.line(match &end[..] {
                        b"\n" => format!("print({value})"),
                        _ => format!("print({value}, end={})", quoted(end)),
                    });
                    block = &rest[1..];
                }
                _ => self.statement(statement),
            }
        }
    }

    fn statement(&mut self, statement: &Statement) {
        use StatementKind::*;
        let targets = self.variables(statement.targets());
        let line = match &statement.kind {
            Assign(_, value) => format!("{targets} = {}", self.value(value)),
            Store { array, index, value } => {
                let array = self.name(Named::Place(Place::Array(*array)));
                format!("{array}[{}] = {}", self.value(index), self.value(value))
            }
            If { .. } => return self.branch("if", statement),
            While { label, condition, body } => {
                let heading = format!("while {}", self.condition(condition));
                return self.repeat(heading, *label, body);
            }
            For { label, start, stop, step, body, .. } => {
                let bounds = match (start.as_constant(), step) {
                    (Some(0), 1) => self.value(stop),
                    (_, 1) => format!("{}, {}", self.value(start), self.value(stop)),
                    _ => format!("{}, {}, {step}", self.value(start), self.value(stop)),
                };
                return self.repeat(format!("for {targets} in range({bounds})"), *label, body);
            }
            Labelled { label, body } => {
                return self.repeat("for _ in range(1)".to_owned(), *label, body);
            }
            ForInput { label, items, body, .. } => {
                let heading = format!("for {targets} in {}", self.items(*items));
                return self.repeat(heading, *label, body);
            }
            ForLines { label, body } => {
                (self.uses_sys, self.has_line) = (true, true);
                return self.repeat("for line in sys.stdin".to_owned(), *label, body);
            }
            Break(label) => return self.jump((*label, true)),
            Continue(label) => return self.jump((*label, false)),
            Assert(condition) => format!("assert {}", self.condition(condition)),
            Exit => "exit()".to_owned(),
            Call { function, arguments, results } => {
                let name = self.name(Named::Function(*function));
                let equals = if results.is_empty() { "" } else { " = " };
                format!("{targets}{equals}{name}({})", self.values(arguments))
            }
            Return(results) => format!("return {}", self.values(results)),
            PrintNumber(value) => format!("print({}, end=\"\")", self.value(value)),
            PrintByte(value) => format!("print(chr({}), end=\"\")", self.value(value)),
            PrintText(text) => match &text[..] {
                b"\n" => "print()".to_owned(),
                [text @ .., b'\n'] => format!("print({})", quoted(text)),
                _ => format!("print({}, end=\"\")", quoted(text)),
            },
            ReadLine(all) if all.len() == 1 => format!("{targets} = int({})", self.next_line()),
            ReadLine(_) => format!("{targets} = {}", self.items(Items::LineNumbers)),
            ReadNumber(..) => format!("{targets} = read_number()"),
            ReadByte(..) => format!("{targets} = read_byte()"),
        };
        self.line(line);
    }

    fn branch(&mut self, keyword: &str, statement: &Statement) {
        let StatementKind::If { condition, then, otherwise } = &statement.kind else { return };
        let heading = format!("{keyword} {}", self.condition(condition));
        self.suite(heading, |printer| printer.statements(then));
        match &otherwise[..] {
            [] => {}
            [only @ Statement { kind: StatementKind::If { .. }, .. }] => self.branch("elif", only),
            _ => self.suite("else".to_owned(), |printer| printer.statements(otherwise)),
        }
    }

    fn next_line(&mut self) -> &'static str {
        if std::mem::take(&mut self.has_line) { "line" } else { "input()" }
    }

    fn items(&mut self, items: Items) -> String {
        self.uses_sys |= !matches!(items, Items::LineNumbers | Items::LineBytes);
        let text = match (items, self.next_line()) {
            (Items::AllNumbers | Items::AllBytes, _) => "sys.stdin.read()",
            (Items::LineBytes, "line") => "line.rstrip(\"\\n\")",
            (Items::LineBytesAndEnd, "input()") => "sys.stdin.readline()",
            (_, line) => line,
        };
        if items.are_numbers() {
            format!("map(int, {text}.split())")
        } else {
            format!("map(ord, {text})")
        }
    }

    /// Python's jumps reach only the innermost loop. For another, the variable `jump` says which
    /// is under way, and is tested after each loop that it leaves.
    fn repeat(&mut self, heading: String, label: Label, body: &Block) {
        let start = self.text.len();
        self.loops.push((label, Vec::new()));
        self.suite(heading, |printer| printer.statements(body));
        let (_, mut passing) = self.loops.pop().expect("it was pushed above");
        if !passing.is_empty() {
            self.text.insert_str(start, &format!("{}jump = 0\n", "    ".repeat(self.depth)));
        }
        let mut seen = FxHashSet::default();
        passing.retain(|&jump| seen.insert(jump));
        for jump in passing {
            self.suite(format!("if jump == {}", number(jump)), |printer| {
                if printer.loops.last().is_some_and(|open| open.0 == jump.0) {
                    printer.line("jump = 0");
                }
                printer.jump(jump);
            });
        }
    }

    fn jump(&mut self, jump @ (label, leaves): Jump) {
        match self.loops.last_mut() {
            Some((innermost, passing)) if *innermost != label => {
                passing.push(jump);
                self.line(format!("jump = {}", number(jump)));
                self.line("break");
            }
            _ => self.line(if leaves { "break" } else { "continue" }),
        }
    }
}

/// What the variable `jump` holds during a jump.
fn number((label, leaves): Jump) -> u32 {
    2 * label.0 + 1 + u32::from(leaves)
}

fn quoted(text: &[u8]) -> String {
    match std::str::from_utf8(text) {
        Ok(text) => {
            let escaped = text.chars().map(|c| match c {
                '\'' | '\u{80}'.. => c.to_string(),
                _ => (c as u8).escape_ascii().to_string(),
            });
            format!("\"{}\"", String::from_iter(escaped))
        }
        Err(_) => format!("\"{}\"", text.escape_ascii()),
    }
}
