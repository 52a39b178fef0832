//! Lists, texts, ranges and generators, and what is computed from them.

use super::Generator;

const TEXTS: [&str; 6] = ["'a'", "'Hi'", "'abc'", "''", "'0 9'", "'Zz, b'"];
const SLICES: [&str; 7] = ["[::-1]", "[1:]", "[:-1]", "[:2]", "[::2]", "[-2:]", "[:]"];

impl Generator {
    pub(super) fn range(&mut self) -> String {
        let (start, length) = (self.number(0), self.small(6));
        match self.below(7) {
            0..=2 => format!("range({length})"),
            3 => format!("range(1, {length} + 1)"),
            4 => format!("range({length}, {}, {})", self.pick(&[0, -1]), self.pick(&[-1, -1, -2])),
            5 => format!("range({start}, {start} + {length}, {})", self.pick(&[1, 1, 2, 3])),
            _ => format!("range(-2, {length}, {} + 1)", self.small(2)),
        }
    }

    fn table(&mut self) -> String {
        Vec::from_iter((0..2 + self.below(4)).map(|_| self.constant())).join(", ")
    }

    /// Something to go through once, whose items are numbers.
    pub(super) fn numbers(&mut self, size: usize) -> String {
        match self.below(8) {
            0..=3 if self.stores => self.list(size),
            4 => format!("({})", self.table()),
            5 if size > 0 => format!("({})", self.comprehension(size - 1)),
            6 => format!("map(ord, {})", self.text(size)),
            _ => self.range(),
        }
    }

    /// The heading of a loop over numbers or characters, whose names come into scope.
    pub(super) fn iteration(&mut self, size: usize) -> String {
        let (item, other) = (self.fresh('i'), self.fresh('i'));
        if self.one_in(5) {
            let text = self.text(size);
            self.scope.characters.push(item.clone());
            return format!("for {item} in {text}");
        }
        let numbers = self.numbers(size);
        let pairs = match self.below(10) {
            0 => Some(format!("enumerate({numbers})")),
            1 => Some(format!("zip({numbers}, {})", self.numbers(0))),
            2 => Some(format!("[(1, {}), ({}, 2), (3, -4)]", self.constant(), self.constant())),
            _ => None,
        };
        self.scope.counters.push(item.clone());
        let Some(pairs) = pairs else { return format!("for {item} in {numbers}") };
        self.scope.counters.push(other.clone());
        format!("for {item}, {other} in {pairs}")
    }

    /// `element for … if …`, without brackets.
    fn generator(&mut self, size: usize, element: fn(&mut Self) -> String) -> String {
        let scope = self.scope.clone();
        let iteration = self.iteration(size);
        let filter =
            if self.one_in(3) { format!(" if {}", self.condition(0)) } else { String::new() };
        let element = element(self);
        self.scope = scope;
        format!("{element} {iteration}{filter}")
    }

    fn comprehension(&mut self, size: usize) -> String {
        self.generator(size, |g| {
            format!("({} {} {})", g.number(0), g.pick(&["+", "-", "*"]), g.number(0))
        })
    }

    pub(super) fn list(&mut self, size: usize) -> String {
        let Some(size) = size.checked_sub(1) else {
            let name = self.name_of(|scope| &scope.lists);
            return name.unwrap_or_else(|| format!("[{}, {}]", self.number(0), self.number(0)));
        };
        let list = self.list(size);
        match self.below(12) {
            0 => format!("sorted({list}{})", self.pick(&["", "", ", reverse=True"])),
            1 => format!("list(reversed({list}))"),
            2 | 3 => format!("{list}{}", self.pick(&SLICES)),
            4 => format!("{list}[{}:{} - 1]", self.small(3), self.small(5)),
            5 => format!("({list} + [{}])", self.number(0)),
            6 | 7 => format!("[{}]", self.comprehension(size)),
            8 => format!("([{}] * {})", self.number(0), self.small(4)),
            _ => list,
        }
    }

    fn character(&mut self) -> String {
        match (self.name_of(|scope| &scope.characters), self.below(4)) {
            (Some(name), 0..=2) => format!("{name}{}", self.pick(&["", ".upper()", ".lower()"])),
            (_, 0 | 1) => format!("'xyz'[{}]", self.small(3)),
            _ => format!("chr(97 + {})", self.small(26)),
        }
    }

    pub(super) fn text(&mut self, size: usize) -> String {
        let Some(size) = size.checked_sub(1) else {
            return match self.name_of(|scope| &scope.texts) {
                Some(name) if !self.one_in(4) => name,
                _ if !self.scope.characters.is_empty() => self.character(),
                _ => self.pick(&TEXTS).to_owned(),
            };
        };
        let text = self.text(size);
        match self.below(12) {
            0 => format!("{text}.{}()", self.pick(&["upper", "lower"])),
            1 => format!("{text}{}", self.pick(&SLICES)),
            2 => format!("({text} + {})", self.text(0)),
            3 => format!("({text} * {})", self.small(3)),
            4 | 5 => format!("str({})", self.number(0)),
            6 => self.character(),
            7 => format!("''.join({})", self.generator(size, Self::character)),
            8 => format!("['one', 'b', ''][{}]", self.small(3)),
            9 => format!("({text} if {} else {})", self.condition(0), self.text(0)),
            10 if self.stores => format!("''.join({}({text}))", self.pick(&["sorted", "reversed"])),
            _ => text,
        }
    }

    pub(super) fn index(&mut self, sequence: &str) -> String {
        match self.below(5) {
            0 => self.pick(&["0", "-1", "1"]).to_owned(),
            1 => format!("{} - 2", self.small(4)),
            _ => format!("{} % len({sequence})", self.number(0)),
        }
    }

    pub(super) fn number_of_sequence(&mut self, size: usize) -> String {
        match self.below(if self.stores { 12 } else { 7 }) {
            0 | 1 => format!("sum({})", self.comprehension(size)),
            2 => format!("{}({})", self.pick(&["sum", "min", "max"]), self.numbers(size + 1)),
            3 => format!("len({})", self.text(size + 1)),
            4 => format!("[{}][{} - 1]", self.table(), self.small(3)),
            5 => format!("((1, 2), (3, -4), (50, 6))[{}][{}]", self.small(3), self.small(2)),
            6 => format!("{}.count('a')", self.text(size)),
            7 => format!("len({})", self.list(size + 1)),
            8 => format!("{}.count({})", self.list(size), self.number(0)),
            9 => {
                let text = self.text(0);
                format!("ord({text}[{}])", self.index(&text))
            }
            _ => {
                let list = self.list(0);
                format!("{list}[{}]", self.index(&list))
            }
        }
    }

    pub(super) fn condition_of_sequence(&mut self, size: usize) -> String {
        let sign = self.pick(&["==", "!="]);
        match self.below(if self.stores { 7 } else { 3 }) {
            0..=2 => {
                let tests = self.generator(size, |g| g.condition(0));
                format!("{}({tests})", self.pick(&["any", "all"]))
            }
            3 => format!("({} {sign} {})", self.list(0), self.list(1)),
            4 => format!("({} {sign} {})", self.text(0), self.text(1)),
            5 => format!("({} in {})", self.number(0), self.list(size)),
            _ => format!("{}.{}()", self.text(0), self.pick(&["isdigit", "isalpha", "islower"])),
        }
    }
}
