//! Writes random programs over the whole subset, each with inputs of the form that it reads.
//!
//! Every program ends. Most of its inputs are in the domain, but some raise an exception or
//! overflow, so that the edge of the domain is compared too.

mod expression;
mod sequence;
mod statement;

use fastrand::Rng;

const INPUTS: usize = 5;
const RANGES: [(i64, i64); 10] = [
    (0, 9),
    (1, 20),
    (1, 100),
    (-5, 5),
    (-40, 40),
    (-20, -1),
    (0, 1000),
    (-50_000, 50_000),
    (0, MAX),
    (MIN, MAX),
];
const MIN: i64 = i32::MIN as i64;
const MAX: i64 = i32::MAX as i64;
const LETTERS: &[u8] = b"abzAZ09 -m@[";

/// A program and some inputs.
#[derive(Clone, Debug)]
pub struct Sample {
    /// The Python.
    pub source: String,
    /// Not all need be in the domain.
    pub inputs: Vec<String>,
}

/// The names that are sure to have a value.
#[derive(Clone, Default)]
struct Scope {
    /// Those that may be assigned.
    numbers: Vec<String>,
    /// Those that count a loop.
    counters: Vec<String>,
    lists: Vec<String>,
    texts: Vec<String>,
    characters: Vec<String>,
    in_loop: bool,
    /// How many results the enclosing function has.
    returns: Option<usize>,
}

struct Function {
    name: String,
    parameters: usize,
    results: usize,
    /// Its first argument bounds its depth, and must be small.
    is_recursive: bool,
}

struct Generator {
    random: Rng,
    source: String,
    inputs: Vec<String>,
    depth: usize,
    names: usize,
    scope: Scope,
    functions: Vec<Function>,
    /// Whether this program stores lists and texts. The machine has room for few of them.
    stores: bool,
}

/// The sample of a seed.
pub fn sample(seed: u64) -> Sample {
    let mut random = Rng::with_seed(seed);
    let mut generator = Generator {
        stores: random.u8(..5) < 2,
        random,
        source: "import sys\nfrom math import factorial, gcd, isqrt\n".to_owned(),
        inputs: vec![String::new(); INPUTS],
        depth: 0,
        names: 0,
        scope: Scope::default(),
        functions: Vec::new(),
    };
    generator.program();
    let Generator { source, mut inputs, .. } = generator;
    for input in inputs.iter_mut().step_by(2) {
        *input = input.strip_suffix('\n').unwrap_or(input).to_owned();
    }
    Sample { source, inputs }
}

impl Generator {
    fn below(&mut self, bound: usize) -> usize {
        self.random.u32(..bound as u32) as usize
    }

    fn one_in(&mut self, chances: usize) -> bool {
        self.below(chances) == 0
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    /// One of the names of some kind, if there is any.
    fn name_of(&mut self, kind: fn(&Scope) -> &Vec<String>) -> Option<String> {
        let names = kind(&self.scope).clone();
        (!names.is_empty()).then(|| self.pick(&names))
    }

    fn fresh(&mut self, stem: char) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }

    fn line(&mut self, line: impl AsRef<str>) {
        self.source += &format!("{}{}\n", "    ".repeat(self.depth), line.as_ref());
    }

    /// A heading with an indented body, whose names end with it.
    fn suite(&mut self, heading: impl AsRef<str>, body: impl FnOnce(&mut Self)) {
        let scope = self.scope.clone();
        self.line(format!("{}:", heading.as_ref()));
        self.depth += 1;
        body(self);
        self.depth -= 1;
        self.scope = scope;
    }

    fn program(&mut self) {
        for _ in 0..self.pick(&[0, 1, 1, 1, 2, 2]) {
            self.read();
        }
        for _ in 0..self.pick(&[0, 0, 0, 1, 1, 2]) {
            if self.one_in(2) { self.function() } else { self.recursive_function() }
        }
        self.block();
        if self.one_in(5) {
            self.read_rest();
        }
        self.print();
    }

    /// Adds to each input.
    fn supply(&mut self, mut text: impl FnMut(&mut Self) -> String) {
        for index in 0..INPUTS {
            let text = text(self);
            self.inputs[index] += &text;
        }
    }

    fn value(&mut self, (low, high): (i64, i64)) -> i64 {
        let near = self.random.i64(-3..=3);
        let any = self.random.i64(low..=high);
        let scaled = any >> self.below(31);
        self.pick(&[low, high, near, near, any, any, scaled, scaled]).clamp(low, high)
    }

    fn values(&mut self, count: usize, range: (i64, i64), separator: &str) -> String {
        Vec::from_iter((0..count).map(|_| self.value(range).to_string())).join(separator)
    }

    fn letters(&mut self, least: usize, most: usize) -> String {
        (0..least + self.below(most - least + 1)).map(|_| char::from(self.pick(LETTERS))).collect()
    }

    fn bound(&mut self, name: &str, (low, high): (i64, i64)) {
        match self.below(6) {
            _ if (low, high) == (MIN, MAX) => {}
            0 => self.line(format!("assert {name} >= {low} and not {name} > {high}")),
            1 => self
                .suite(format!("if {name} < {low} or {high} < {name}"), |g| g.line("assert False")),
            _ => self.line(format!("assert {low} <= {name} <= {high}")),
        }
    }

    fn read(&mut self) {
        let (range, least, most) = (self.pick(&RANGES), self.below(2), 2 + self.below(3));
        let (low, high) = range;
        let numbers = |g: &mut Self| {
            let count = least + g.below(most - least + 1);
            g.values(count, range, " ") + "\n"
        };
        match self.below(10) {
            0..=2 if self.stores => {
                let name = self.fresh('a');
                self.line(format!("{name} = list(map(int, input().split()))"));
                self.line(format!("assert {least} <= len({name}) <= {most}"));
                self.line(format!("assert all({low} <= x <= {high} for x in {name})"));
                self.supply(numbers);
                self.scope.lists.push(name);
            }
            3 | 4 if self.stores => {
                let name = self.fresh('s');
                self.line(format!("{name} = input()"));
                self.line(format!("assert {least} <= len({name}) <= {most}"));
                self.supply(|g| g.letters(least, most) + "\n");
                self.scope.texts.push(name);
            }
            5 => {
                self.stream("map(int, input().split())", Some(range));
                self.supply(numbers);
            }
            6 => {
                self.stream("input()", None);
                self.supply(|g| g.letters(0, 6) + "\n");
            }
            kind => {
                let names =
                    Vec::from_iter((0..1 + usize::from(kind == 7)).map(|_| self.fresh('n')));
                let reader = if kind == 7 { "map(int, input().split())" } else { "int(input())" };
                self.line(format!("{} = {reader}", names.join(", ")));
                names.iter().for_each(|name| self.bound(name, range));
                self.supply(|g| g.values(names.len(), range, " ") + "\n");
                self.scope.numbers.extend(names);
            }
        }
    }

    /// A loop over numbers in a range, or over characters, with a variable for it to change.
    fn stream(&mut self, source: &str, range: Option<(i64, i64)>) {
        let (total, item) = (self.fresh('n'), self.fresh('x'));
        self.line(format!("{total} = 0"));
        self.scope.numbers.push(total);
        self.suite(format!("for {item} in {source}"), |g| {
            g.scope.in_loop = true;
            match range {
                Some(range) => {
                    g.bound(&item, range);
                    g.scope.counters.push(item);
                }
                None => g.scope.characters.push(item),
            }
            g.block();
        });
    }

    fn read_rest(&mut self) {
        let (range, kind) = (self.pick(&RANGES), self.below(6));
        let lines = |g: &mut Self, line: &dyn Fn(&mut Self) -> String| {
            String::from_iter((0..g.below(4)).map(|_| line(g) + "\n"))
        };
        match kind {
            0 => self.stream("sys.stdin.read()", None),
            1 => self.stream("map(int, sys.stdin.read().split())", Some(range)),
            _ => self.suite("for line in sys.stdin", |g| {
                g.scope.in_loop = true;
                match kind {
                    2 => g.stream("line", None),
                    3 => g.stream("map(int, line.split())", Some(range)),
                    _ => {
                        let names = Vec::from_iter((3..kind).map(|_| g.fresh('n')));
                        let reader = if kind == 4 { "int(line)" } else { "map(int, line.split())" };
                        g.line(format!("{} = {reader}", names.join(", ")));
                        names.iter().for_each(|name| g.bound(name, range));
                        g.scope.numbers.extend(names);
                    }
                }
                g.print();
                g.statement();
            }),
        }
        self.supply(|g| {
            lines(g, &|g| match kind {
                0 | 2 => g.letters(0, 4),
                _ => {
                    let count = if kind < 4 { g.below(4) } else { kind - 3 };
                    g.values(count, range, " ")
                }
            })
        });
    }

    /// Starts the scope of a function, which sees the globals but assigns only one at most.
    fn enter(&mut self, parameters: &[String], results: usize) {
        let mut globals = std::mem::replace(&mut self.scope.numbers, parameters.to_vec());
        if let Some(global) = globals.pop_if(|_| self.random.u8(..3) == 0) {
            self.line(format!("global {global}"));
            self.scope.numbers.push(global);
        }
        self.scope.counters.extend(globals);
        (self.scope.in_loop, self.scope.returns) = (false, Some(results));
    }

    fn function(&mut self) {
        let (name, results) = (self.fresh('f'), self.pick(&[0, 1, 1, 1, 2]));
        let parameters = Vec::from_iter((0..1 + self.below(2)).map(|_| self.fresh('p')));
        let default =
            if self.one_in(3) { format!(", d={}", self.constant()) } else { String::new() };
        self.suite(format!("def {name}({}{default})", parameters.join(", ")), |g| {
            g.enter(&parameters, results);
            g.scope.counters.extend((!default.is_empty()).then(|| "d".to_owned()));
            g.block();
            g.leave();
        });
        let parameters = parameters.len();
        self.functions.push(Function { name, parameters, results, is_recursive: false });
    }

    fn recursive_function(&mut self) {
        let (name, depth, other) = (self.fresh('f'), self.fresh('p'), self.fresh('p'));
        let results = usize::from(!self.one_in(4));
        self.suite(format!("def {name}({depth}, {other})"), |g| {
            g.enter(std::slice::from_ref(&other), results);
            g.scope.counters.push(depth.clone());
            let test = g.pick(&["<= 0", "< 2", "== 0"]);
            g.suite(format!("if {depth} {test}"), Self::leave);
            if g.one_in(3) {
                g.statement();
            }
            let [first, second] = [(); 2].map(|()| {
                let argument = if g.one_in(2) { other.clone() } else { g.number(1) };
                format!("{name}({depth} {}, {argument})", g.pick(&["- 1", "- 1", "// 2"]))
            });
            let (term, operator) = (g.number(1), g.pick(&["+", "+", "*", "-", "^", "|"]));
            match (results, g.below(4)) {
                (0, order) => {
                    let shown = format!("print({term}, end=' ')");
                    let lines = [[&shown, &first], [&first, &shown], [&first, &second]];
                    lines[order % 3].iter().for_each(|line| g.line(line));
                }
                (_, 0) => g.line(format!("return {first}")),
                (_, 1) => g.line(format!("return {term} {operator} {first}")),
                (_, 2) => g.line(format!("return {first} {operator} {second}")),
                _ => {
                    let test = g.condition(1);
                    g.line(format!("return {first} {operator} {term} if {test} else {second}"));
                }
            }
        });
        self.functions.push(Function { name, parameters: 2, results, is_recursive: true });
    }
}
