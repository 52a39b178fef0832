//! Numbers and conditions. `size` bounds the depth of each.

use super::{Generator, MAX, MIN};

const EDGES: [i64; 10] = [MAX, MIN, MAX - 1, MIN + 1, 1 << 30, 65_536, 46_341, 1000, 255, -128];

impl Generator {
    pub(super) fn constant(&mut self) -> String {
        let value = match self.below(16) {
            0 => self.pick(&EDGES),
            1..=3 => self.random.i64(-9..0),
            4 | 5 => self.random.i64(10..130),
            _ => self.random.i64(0..10),
        };
        if value < 0 { format!("({value})") } else { value.to_string() }
    }

    fn atom(&mut self) -> String {
        let mut names = [&self.scope.numbers[..], &self.scope.counters].concat();
        names.extend(self.scope.characters.iter().map(|name| format!("ord({name})")));
        match names.last().cloned() {
            Some(latest) if self.one_in(4) => latest,
            Some(_) if !self.one_in(3) => self.pick(&names),
            _ => self.constant(),
        }
    }

    /// A number from 0 to just below `bound`.
    pub(super) fn small(&mut self, bound: usize) -> String {
        match self.below(4) {
            0 => self.below(bound).to_string(),
            1 => format!("min(abs({}), {})", self.atom(), bound - 1),
            _ => format!("({} % {bound})", self.number(1)),
        }
    }

    pub(super) fn divisor(&mut self) -> String {
        match self.below(6) {
            0 => self.number(1),
            1 | 2 => format!("({} or {})", self.atom(), self.pick(&[1, -3, 7])),
            _ => self
                .pick(&["2", "2", "3", "10", "(-2)", "(-7)", "16", "47", "100", "1000003"])
                .into(),
        }
    }

    /// A call of a function that has this many results, if there is one.
    pub(super) fn call(&mut self, results: usize) -> Option<String> {
        let all = self.functions.iter().filter(|function| function.results == results);
        let all = Vec::from_iter(all.map(|f| (f.name.clone(), f.parameters, f.is_recursive)));
        let (name, parameters, is_recursive) = (!all.is_empty()).then(|| self.pick(&all))?;
        let mut arguments = Vec::from_iter((0..parameters).map(|_| self.atom()));
        if is_recursive {
            arguments[0] = format!("({} % 6)", arguments[0]);
        }
        Some(format!("{name}({})", arguments.join(", ")))
    }

    pub(super) fn number(&mut self, size: usize) -> String {
        let Some(size) = size.checked_sub(1) else { return self.atom() };
        if self.one_in(3)
            && let Some(call) = self.call(1)
        {
            return call;
        } else if self.one_in(if self.stores { 3 } else { 10 }) {
            return self.number_of_sequence(size);
        }
        let (a, b) = (self.number(size), self.atom());
        let (a, b) = if self.one_in(3) { (b, a) } else { (a, b) };
        match self.below(32) {
            0..=2 => a,
            3..=7 => format!("({a} + {b})"),
            8..=11 => format!("({a} - {b})"),
            12..=14 => format!("({a} * {b})"),
            15..=19 => format!("({a} {} {})", self.pick(&["//", "%"]), self.divisor()),
            20 | 21 => format!("({a} {} {b})", self.pick(&["&", "|", "^"])),
            22 => match self.below(4) {
                0 => format!("({a} << {})", self.small(8)),
                1 => format!("({a} ** {})", self.small(4)),
                _ => format!("({a} >> {})", self.small(40)),
            },
            23 | 24 => format!("({}({a}))", self.pick(&["-", "~", "abs", "+"])),
            25 | 26 => format!("{}({a}, {b})", self.pick(&["min", "max"])),
            27 => format!("({a} if {} else {b})", self.condition(size)),
            28 => format!("({a} {} {b})", self.pick(&["and", "or"])),
            29 | 30 => format!("int({})", self.condition(size)),
            _ => match self.below(5) {
                0 => format!("gcd({a}, {b})"),
                1 => format!("isqrt(abs({a}))"),
                2 => format!("factorial({})", self.small(9)),
                3 => format!("pow({a}, {}, {})", self.small(6), self.divisor()),
                _ => format!("divmod({a}, {})[{}]", self.divisor(), self.below(2)),
            },
        }
    }

    /// An expression that is `True` or `False`.
    pub(super) fn condition(&mut self, size: usize) -> String {
        let inner = size.saturating_sub(1);
        if let Some(character) = self.name_of(|scope| &scope.characters).filter(|_| self.one_in(2))
        {
            let tests =
                [".isdigit()", ".isalpha()", ".isupper()", ".islower()", " in 'az '", " < 'a'"];
            return format!("({character}{})", self.pick(&tests));
        } else if size > 0 && self.one_in(if self.stores { 4 } else { 12 }) {
            return self.condition_of_sequence(inner);
        }
        let (a, b) = (self.number(size), self.atom());
        let signs = ["<", "<=", "==", "!=", ">", ">="];
        match self.below(12) {
            0 | 1 if size > 0 => {
                let (a, b) = (self.condition(inner), self.condition(inner));
                format!("({a} {} {b})", self.pick(&["and", "or", "and not"]))
            }
            2 => format!("(not {a})"),
            3 => format!("bool({a})"),
            4 => format!("({b} {} {a} {} {})", self.pick(&signs), self.pick(&signs), self.atom()),
            5 => {
                let set = self.pick(&["(1, 2, 5)", "[0, -1]", "range(3, 9)", "range(9, -9, -3)"]);
                format!("({a} {} {set})", self.pick(&["in", "not in"]))
            }
            _ => format!("({a} {} {b})", self.pick(&signs)),
        }
    }
}
