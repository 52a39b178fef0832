//! Edges and samples of a domain.

use std::cmp::Reverse;

use oddball_cubically::interpreter::Random;
use rustc_hash::FxHashSet;

use super::style::{Numbers, Style};
use super::{Domain, Example, example, write};
use crate::statements::interpreter::{Request, Supply};
use crate::statements::{Interpreter, Stop};

/// The steps that one call spends, beside a few for each sample.
const STEPS: u64 = 30_000_000;
const STEPS_FOR_A_SAMPLE: u64 = 20_000;
/// The steps that one run may take at first. They are halved whenever a run takes more, so that
/// the slow inputs of a domain do not crowd out the rest.
const FIRST_BUDGET: u64 = 4_000_000;
/// What choosing an item costs, in steps.
const STEPS_FOR_AN_ITEM: u64 = 10;
/// How often an input that is outside the domain is changed before it is given up.
const REPAIRS: usize = 30;
/// The search ends when this many tries in a row find nothing new.
const PATIENCE: usize = 300;
const EDGE_TRIES: u64 = 40;
/// So many of an input's numbers are pushed outwards, to where the domain really ends.
const PUSHED: usize = 4;
/// The inputs and the steps in which the largest numbers are looked for: some milliseconds.
const TRIES_FOR_LARGEST: usize = 500;
const STEPS_FOR_LARGEST: u64 = 3_000_000;

/// The items that each request of a run was given.
type Tape = Vec<(Request, Vec<i32>)>;

/// Supplies a tape while the run asks for what is on it, and then makes up the rest.
struct Player<'a, 'b> {
    style: &'a mut Style<'b>,
    tape: &'a mut Tape,
    used: usize,
}

impl Supply for Player<'_, '_> {
    fn supply(&mut self, request: &Request, text: &mut Vec<u8>) -> bool {
        if self.tape.get(self.used).is_none_or(|(recorded, _)| recorded != request) {
            self.tape.truncate(self.used);
            self.tape.push((request.clone(), self.style.items(request)));
        }
        let items = &self.tape[self.used].1;
        self.used += 1;
        write(request, items, b" \n"[self.style.below(2)], text);
        !(matches!(request, Request::More(_)) && items.is_empty())
    }
}

struct Search<'a> {
    domain: &'a Domain,
    interpreter: Interpreter,
    found: Vec<Example>,
    seen: FxHashSet<Vec<u8>>,
    steps_left: u64,
    budget: u64,
    /// Why the first input that was outside the domain was so.
    first_stop: Option<Stop>,
}

impl<'a> Search<'a> {
    fn new(domain: &'a Domain, steps: u64) -> Self {
        Self {
            domain,
            interpreter: domain.interpreter(),
            found: Vec::new(),
            seen: FxHashSet::default(),
            steps_left: steps,
            budget: FIRST_BUDGET,
            first_stop: None,
        }
    }

    fn play(&mut self, style: &mut Style, tape: &mut Tape) -> Result<Example, Stop> {
        let mut player = Player { style, tape, used: 0 };
        let run = self.interpreter.run_supplied(&mut player, self.budget.min(self.steps_left));
        let run =
            run.map(|(input, output)| Example { input: input.to_vec(), output: output.to_vec() });
        let used = player.used;
        tape.truncate(used);
        let items: usize = tape.iter().map(|(_, items)| items.len() + 1).sum();
        let steps = self.interpreter.steps() + STEPS_FOR_AN_ITEM * items as u64;
        self.steps_left = self.steps_left.saturating_sub(steps);
        if let Err(Stop::OutOfSteps) = run {
            // A program with no input has only one run, however slow.
            self.budget =
                if tape.is_empty() { STEPS } else { (self.budget / 2).max(STEPS_FOR_A_SAMPLE) };
        }
        run.inspect_err(|&stop| _ = self.first_stop.get_or_insert(stop))
    }

    /// Finds an input in a style. One that is outside the domain is changed a little at a time,
    /// and a change is kept if no fewer assertions then hold.
    fn find(&mut self, style: &mut Style) -> Option<(Example, Tape)> {
        let (mut best, mut most) = (Tape::new(), 0);
        for _ in 0..REPAIRS {
            let mut tape = best.clone();
            self.change(style, &mut tape);
            match self.play(style, &mut tape) {
                Ok(example) => return Some((example, tape)),
                Err(Stop::Outside(..)) if self.interpreter.assertions() >= most => {
                    (best, most) = (tape, self.interpreter.assertions());
                }
                Err(Stop::Outside(..)) => {}
                Err(_) => break,
            }
        }
        None
    }

    fn change(&self, style: &mut Style, tape: &mut Tape) {
        let Some(last) = tape.len().checked_sub(1) else { return };
        let at = if style.below(2) == 0 { last } else { style.below(tape.len()) };
        let (request, items) = &mut tape[at];
        let (place, is_list) =
            (style.below(items.len().max(1)), matches!(request, Request::Items(..)));
        match style.below(6) {
            _ if items.is_empty() => *items = style.items(request),
            0 => *items = style.items(request),
            1 if is_list && items.len() as i32 > self.domain.lengths(request).low => {
                _ = items.remove(place)
            }
            2 if is_list => items.insert(place, style.item(request, place)),
            _ => items[place] = style.item(request, place),
        }
    }

    /// Whether it is new.
    fn keep(&mut self, example: Example) -> bool {
        let is_new = self.seen.insert(example.input.clone());
        self.found.extend(is_new.then_some(example));
        is_new
    }

    fn without_newline(&mut self, whole: &Example) -> Option<Example> {
        let short = example(&mut self.interpreter, whole.input.strip_suffix(b"\n")?, FIRST_BUDGET);
        self.steps_left = self.steps_left.saturating_sub(self.interpreter.steps());
        short.ok()?
    }

    /// Moves one number of an input towards `end` by bisection, as far as the domain goes.
    fn push(&mut self, tape: &Tape, (line, place): (usize, usize), end: i32) {
        let (mut inside, end) = (i64::from(tape[line].1[place]), i64::from(end));
        let (mut outside, mut farthest) = (end + (end - inside).signum(), None);
        // Doubling the stride meets fewer of the slow inputs than halving the gap does.
        let mut stride = 1;
        while (outside - inside).abs() > 1 {
            let reach = (outside - inside).abs() / 2;
            let (value, mut tape) =
                (inside + (outside - inside).signum() * stride.min(reach), tape.clone());
            tape[line].1[place] = value as i32;
            match self.play(&mut Style::new(self.domain, Numbers::Least, 0), &mut tape) {
                Ok(example) => {
                    (inside, farthest, stride) = (value, Some(example), stride.min(reach) * 2)
                }
                Err(Stop::Outside(..)) => outside = value,
                Err(_) => return,
            }
        }
        farthest.map(|example| self.keep(example));
    }

    fn sorted(mut self) -> Vec<Example> {
        self.found.sort_unstable();
        self.found
    }
}

impl Domain {
    /// Inputs at the ends of the ranges and lengths, and around zero, smallest first. Each comes
    /// with and without its last newline.
    pub fn edges(&self) -> Vec<Example> {
        let mut search = Search::new(self, STEPS);
        let mut start = None;
        let styles =
            [Numbers::Least, Numbers::Small, Numbers::Greatest, Numbers::Small].into_iter();
        for (seed, numbers) in (0..EDGE_TRIES).zip(styles.chain(std::iter::repeat(Numbers::Edges)))
        {
            if let Some((example, tape)) = search.find(&mut Style::new(self, numbers, seed)) {
                search.keep(example);
                start = start.or((numbers == Numbers::Small).then_some(tape));
            }
        }
        let tape = start.unwrap_or_default();
        let lines = tape.iter().enumerate().filter(|(_, line)| matches!(line.0, Request::Line(_)));
        let places =
            lines.flat_map(|(line, (_, items))| (0..items.len()).map(move |at| (line, at)));
        for place in places.take(PUSHED) {
            let range = self.values(&tape[place.0].0, place.1);
            [range.low, range.high].into_iter().for_each(|end| search.push(&tape, place, end));
        }
        for whole in search.found.clone() {
            search.without_newline(&whole).map(|short| search.keep(short));
        }
        search.sorted()
    }

    /// Different inputs chosen by a seed, smallest first. There are fewer than `count` if the
    /// domain is small, slow or hard to hit.
    pub fn samples(&self, seed: u64, count: usize) -> Vec<Example> {
        self.search(seed, count).sorted()
    }

    /// Those of many samples on which the program computes the largest numbers, the largest first.
    /// They need not be edges, which may overflow or cancel out.
    pub fn largest(&self, count: usize) -> Vec<Example> {
        let mut search = Search::new(self, STEPS_FOR_LARGEST);
        let (mut random, mut found) = (Random(0), Vec::new());
        for _ in 0..TRIES_FOR_LARGEST {
            if search.steps_left > 0
                && let Some((example, _)) = search.find(&mut Style::at_random(self, random.word()))
            {
                found.push((Reverse(search.interpreter.magnitude()), example));
            }
        }
        found.sort_unstable();
        found.dedup();
        found.into_iter().take(count).map(|(_, example)| example).collect()
    }

    /// The greatest input, if even the statements take more than so many steps on it. No sample
    /// shows that, since such runs are given up. A limit that takes long to reach is not tried.
    pub fn slower_than(&self, steps: u64) -> Option<Vec<u8>> {
        let mut search = Search { budget: steps, ..Search::new(self, steps) };
        let (mut style, mut tape) = (Style::new(self, Numbers::Greatest, 0), Tape::new());
        let is_slow = steps <= STEPS && search.play(&mut style, &mut tape) == Err(Stop::OutOfSteps);
        let mut input = Vec::new();
        tape.iter().for_each(|(request, items)| write(request, items, b' ', &mut input));
        (is_slow && !tape.is_empty()).then_some(input)
    }

    /// If no input of the domain can be found, why the first that was tried is not one.
    pub fn why_empty(&self) -> Option<Stop> {
        let search = self.search(0, 1);
        search.first_stop.filter(|_| search.found.is_empty() && self.edges().is_empty())
    }

    fn search(&self, seed: u64, count: usize) -> Search<'_> {
        let mut search = Search::new(self, STEPS + STEPS_FOR_A_SAMPLE * count as u64);
        let (mut random, mut misses) = (Random(seed), 0);
        while search.found.len() < count && search.steps_left > 0 && misses < PATIENCE {
            let mut style = Style::at_random(self, random.word());
            let Some((whole, tape)) = search.find(&mut style) else {
                misses += 1;
                continue;
            };
            let short = if style.below(4) == 0 { search.without_newline(&whole) } else { None };
            misses = if search.keep(short.unwrap_or(whole)) { 0 } else { misses + 1 };
            if tape.is_empty() {
                break;
            }
        }
        search
    }
}
