//! Rounds that take one of a few forms, such as a word in place of every third number.

use super::numbers::{common_ends, distinct, numbers};
use super::piece::{Case, Choice, Column, Piece, joined};

/// Five words make this many forms.
const MAX_FORMS: usize = 32;
/// Each word or form takes a test, so with more than this the text golfer does as well.
const MAX_CASES: usize = 12;

/// A byte, or `None` for the round's number.
type Symbol = Option<u8>;

/// The rounds, without what they all start and end with.
struct Forms<'a> {
    /// The different ones, the rarest first.
    all: Vec<&'a [Symbol]>,
    /// Each round's, as a place in `all`.
    of_round: Vec<usize>,
    numbers: &'a Column,
}

pub(super) fn bodies(rounds: &[&[u8]]) -> Vec<Vec<Piece>> {
    let mut seen = Vec::new();
    let read = rounds.iter().map(|round| {
        let (form, number) = form(round);
        if !seen.contains(&form) {
            (seen.len() < MAX_FORMS.min(rounds.len() / 2)).then(|| seen.push(form.clone()))?;
        }
        Some((form, number))
    });
    let Some((whole, numbers)) =
        read.collect::<Option<(Vec<_>, Column)>>().filter(|_| seen.len() > 1)
    else {
        return Vec::new();
    };
    let (start, end) = common_ends(&seen);
    let middles: Vec<_> = whole.iter().map(|form| &form[start..form.len() - end]).collect();
    let mut all: Vec<_> = seen.iter().map(|form| &form[start..form.len() - end]).collect();
    all.sort_by_cached_key(|form| {
        (form.contains(&None), middles.iter().filter(|it| *it == form).count())
    });
    let of_round = middles.iter().filter_map(|form| all.iter().position(|it| it == form)).collect();
    let forms = Forms { all, of_round, numbers: &numbers };
    let ends = [&seen[0][..start], &seen[0][seen[0].len() - end..]];
    let [before, after] = ends.map(|symbols| forms.pieces(symbols, |_| true));
    let middles = forms.by_words().into_iter().chain(forms.by_forms()).flatten();
    middles.map(|middle| [&before[..], &middle, &after].concat()).collect()
}

/// A round with its first number taken out, and that number. Digits after a letter are a word's.
fn form(round: &[u8]) -> (Vec<Symbol>, Option<i32>) {
    let mut symbols: Vec<_> = round.iter().copied().map(Some).collect();
    let mut found = numbers(round, true).into_iter();
    let number =
        found.find(|(place, _)| !round[..place.start].last().is_some_and(u8::is_ascii_alphabetic));
    let number = number.map(|(place, number)| {
        symbols.splice(place, [None]);
        number
    });
    (symbols, number)
}

impl Forms<'_> {
    /// The form that is printed if no test holds: the one with the number, or else the commonest.
    fn default(&self) -> usize {
        self.all.len() - 1
    }

    /// What prints `symbols` in the rounds whose forms pass `is_in`.
    fn pieces(&self, symbols: &[Symbol], is_in: impl Fn(usize) -> bool) -> Vec<Piece> {
        let rounds = self.numbers.iter().zip(&self.of_round);
        let numbers =
            || rounds.clone().map(|(number, &form)| number.filter(|_| is_in(form))).collect();
        joined(symbols.iter().map(|symbol| match symbol {
            Some(byte) => Piece::Text(vec![*byte]),
            None => Piece::Number(numbers()),
        }))
    }

    fn case(&self, symbols: &[Symbol], is_in: impl Fn(usize) -> bool) -> Case {
        Case::new(self.of_round.iter().map(|&form| is_in(form)), self.pieces(symbols, &is_in))
    }

    /// Bodies that test for each case, and print the default by a test of its own or by a flag.
    fn with_default(
        &self,
        cases: Vec<Case>,
        flagged: Vec<Case>,
        is_exclusive: bool,
    ) -> Vec<Vec<Piece>> {
        let default = self.case(self.all[self.default()], |form| form == self.default());
        let otherwise = default.body.clone();
        let tested = cases.into_iter().chain([default]).filter(|case| !case.body.is_empty());
        let mut bodies = vec![tested.map(Piece::When).collect()];
        if flagged.len() > 1 {
            bodies.push(vec![Piece::Choice(Choice { cases: flagged, is_exclusive, otherwise })]);
        }
        bodies
    }

    /// A case for each form. The rarest is tested first, so the later tests may hold in its rounds.
    fn by_forms(&self) -> Option<Vec<Vec<Piece>>> {
        (self.all.len() <= MAX_CASES).then_some(())?;
        let forms = 0..self.default();
        let cases: Vec<_> =
            forms.map(|index| self.case(self.all[index], |form| form == index)).collect();
        let mut flagged = cases.clone();
        for (index, case) in flagged.iter_mut().enumerate() {
            let rounds = case.condition.iter_mut().zip(&self.of_round);
            rounds.filter(|&(_, &form)| form < index).for_each(|(holds, _)| *holds = None);
        }
        Some(self.with_default(cases, flagged, true))
    }

    /// A case for each word, where some forms are several words in a row.
    fn by_words(&self) -> Option<Vec<Vec<Piece>>> {
        let mut by_length: Vec<_> = (0..self.default()).collect();
        by_length.sort_by_key(|&form| self.all[form].len());
        let (mut words, mut spellings) = (Vec::new(), vec![Vec::new(); self.all.len()]);
        for form in by_length {
            spellings[form] = spell(self.all[form], &words);
            words = distinct(words.iter().chain(&spellings[form]).copied(), MAX_CASES)?;
        }
        let is_spelt = |form: usize| !spellings[form].is_empty();
        (spellings.iter().any(|it| it.len() > 1) && (0..self.default()).all(is_spelt))
            .then_some(())?;
        let mut cases = Vec::new();
        while !words.is_empty() {
            // A word comes next if it follows no word that is left, not even itself.
            let follows = |spelling: &[&[Symbol]], word: &&[Symbol]| {
                spelling
                    .iter()
                    .filter(|other| words.contains(other))
                    .skip(1)
                    .any(|other| other == word)
            };
            let next =
                words.iter().position(|word| !spellings.iter().any(|it| follows(it, word)))?;
            let word = words.remove(next);
            cases.push(self.case(word, |form| spellings[form].contains(&word)));
        }
        Some(self.with_default(cases.clone(), cases, false))
    }
}

/// `form` as a series of `words`, and of new words for whatever lies between those.
fn spell<'a>(mut form: &'a [Symbol], words: &[&'a [Symbol]]) -> Vec<&'a [Symbol]> {
    let known = |rest: &[Symbol]| {
        words.iter().filter(|word| rest.starts_with(word)).map(|it| it.len()).max()
    };
    let mut spelling = Vec::new();
    while !form.is_empty() {
        let unknown =
            || (1..form.len()).find(|&at| known(&form[at..]).is_some()).unwrap_or(form.len());
        let (word, rest) = form.split_at(known(form).unwrap_or_else(unknown));
        spelling.push(word);
        form = rest;
    }
    spelling
}
