//! Statements.

use super::Generator;

/// Blocks are nested no deeper than this.
const MAX_DEPTH: usize = 3;

impl Generator {
    pub(super) fn block(&mut self) {
        for _ in 0..1 + self.below(if self.depth == 0 { 4 } else { 2 }) {
            self.statement();
        }
    }

    pub(super) fn statement(&mut self) {
        match self.below(if self.depth < MAX_DEPTH { 16 } else { 10 }) {
            0..=2 if self.stores => self.store(),
            0..=5 => self.assign(),
            6 | 7 => self.print(),
            8 => match self.call(0) {
                Some(call) => self.line(call),
                None if self.one_in(4) => {
                    let condition = self.condition(1);
                    self.line(format!("assert {condition}"));
                }
                None => self.assign(),
            },
            9 => self.jump(),
            10 | 11 => self.branch(),
            12..=14 => self.repeat(false),
            _ => self.repeat(true),
        }
    }

    /// A variable to assign, which is in scope from now on.
    fn target(&mut self) -> String {
        let old = self.name_of(|scope| &scope.numbers).filter(|_| self.depth > 0 || self.one_in(2));
        old.unwrap_or_else(|| {
            let name = self.fresh('n');
            self.scope.numbers.push(name.clone());
            name
        })
    }

    fn assign(&mut self) {
        let (value, old) = (self.number(2), self.name_of(|scope| &scope.numbers));
        let line = match (self.below(8), old) {
            (0..=2, Some(old)) => {
                format!("{old} {}= {value}", self.pick(&["+", "+", "-", "*", "^"]))
            }
            (3, Some(old)) => format!("{old} {}= {}", self.pick(&["//", "%"]), self.divisor()),
            (4, _) => {
                let pair = self.call(2).unwrap_or_else(|| format!("{}, {value}", self.number(0)));
                format!("{}, {} = {pair}", self.target(), self.target())
            }
            _ => format!("{} = {value}", self.target()),
        };
        self.line(line);
    }

    fn store(&mut self) {
        let (value, choice) = (self.number(1), self.below(9));
        let Some(list) = self.name_of(|scope| &scope.lists).filter(|_| choice > 1) else {
            let name = self.fresh('a');
            if choice == 0 {
                let text = self.text(1);
                self.line(format!("{name} = {text}"));
                return self.scope.texts.push(name);
            }
            let list = self.list(1);
            self.line(format!("{name} = {list}"));
            return self.scope.lists.push(name);
        };
        let (i, j) = (self.index(&list), self.index(&list));
        match choice {
            2 | 3 => {
                let sign = self.pick(&["=", "=", "+="]);
                self.line(format!("{list}[{i}] {sign} {value}"));
            }
            4 => self.line(format!("{list}[{i}], {list}[{j}] = {list}[{j}], {list}[{i}]")),
            5 | 6 => self.suite(format!("if len({list}) < 5"), |g| {
                g.line(format!("{list}.append({value})"))
            }),
            7 => self.suite(format!("if {list}"), |g| {
                let target = g.target();
                g.line(format!("{target} = {list}.pop()"));
            }),
            _ => self.line(format!("{list}.sort()")),
        }
    }

    pub(super) fn print(&mut self) {
        let arguments = match self.below(14) {
            0 => self.condition(1),
            1 => self.text(1),
            2 => {
                format!("{}, {}, sep={}", self.number(1), self.text(0), self.pick(&["''", "', '"]))
            }
            3 => {
                let width = self.pick(&["", ":3", ":>4", ":<3", ":03", ":2d"]);
                format!("f\"[{{{}{width}}}]\"", self.number(0))
            }
            4 => format!("' '.join(map(str, {}))", self.numbers(1)),
            5 => format!("*{}", self.numbers(1)),
            6 => format!("{} if {} else 'no'", self.number(0), self.condition(0)),
            7 | 8 if self.stores => format!("*{}", self.list(1)),
            9..=11 if !self.scope.numbers.is_empty() => self.scope.numbers.join(", "),
            _ => self.number(2),
        };
        let end = self.pick(&["", "", "", ", end=''", ", end=' '"]);
        self.line(format!("print({arguments}{end})"));
    }

    pub(super) fn leave(&mut self) {
        let results = Vec::from_iter((0..self.scope.returns.unwrap_or(0)).map(|_| self.number(1)));
        self.line(format!("return {}", results.join(", ")).trim_end());
    }

    fn jump(&mut self) {
        let condition = self.condition(1);
        self.suite(format!("if {condition}"), |g| {
            if g.one_in(3) {
                g.assign();
            }
            match g.below(8) {
                0..=2 if g.scope.in_loop => g.line("break"),
                3 | 4 if g.scope.in_loop => g.line("continue"),
                0..=6 if g.scope.returns.is_some() => g.leave(),
                7 => g.line("exit()"),
                _ => g.line("pass"),
            }
        });
    }

    fn branch(&mut self) {
        for keyword in ["if", "elif"].into_iter().take(self.pick(&[1, 1, 1, 2])) {
            let condition = if self.one_in(4) { self.number(1) } else { self.condition(1) };
            self.suite(format!("{keyword} {condition}"), Self::block);
        }
        if self.one_in(2) {
            self.suite("else", Self::block);
        }
    }

    /// A `while` changes its counter first, so that `continue` cannot make it endless.
    fn repeat(&mut self, is_while: bool) {
        let (scope, k) = (self.scope.clone(), self.fresh('k'));
        let (heading, step) = if is_while {
            let (small, any) = (self.small(6), format!("abs({})", self.number(1)));
            let (start, test, step) = match self.below(5) {
                0 => (small, k.clone(), format!("{k} -= 1")),
                1 => (any, format!("{k} > 0"), format!("{k} //= {}", self.pick(&[10, 16]))),
                2 => (small, format!("{k} < 7 and {}", self.condition(1)), format!("{k} += 2")),
                3 => ("0".to_owned(), format!("{k} < {small} and {k} != 9"), format!("{k} += 1")),
                _ => (small, "True".to_owned(), format!("{k} += 1")),
            };
            self.line(format!("{k} = {start}"));
            self.scope.counters.push(k.clone());
            (format!("while {test}"), Some(step))
        } else {
            (self.iteration(1), None)
        };
        let is_endless = heading == "while True";
        self.suite(heading, |g| {
            g.scope.in_loop = true;
            if is_endless {
                g.suite(format!("if {k} > 4"), |g| g.line("break"));
            }
            step.into_iter().for_each(|step| g.line(step));
            g.block();
        });
        self.scope = scope;
        if self.one_in(5) {
            self.suite("else", Self::block);
        }
        self.scope.counters.extend(is_while.then_some(k));
    }
}
