//! Sketches: programs that read and print in the right form, with a hole for each value.

mod alignment;
mod input;
mod output;
mod program;

use std::ops::Range;

use input::Reading;
use oddball_cubically::cases::{Case, Expected};
use output::{Builder, Style};
pub(crate) use program::Form;

use crate::cost;
use crate::describe::piece::{Piece, joined};
use crate::describe::split::{self, MIN_ROUNDS};
use crate::describe::{self, Placed, distinct};
use crate::solve::Problem;
use crate::term::{Input, Term};

/// Later sketches get so little of the work that more would come to nothing.
const MAX_SKETCHES: usize = 12;
/// A loop must print this share of a text, or the text golfer does as well.
const LEAST_PERCENT: usize = 40;
/// A title or a last line may stand apart from the rounds.
const TRIMS: [(usize, usize); 4] = [(0, 0), (1, 0), (0, 1), (1, 1)];

#[derive(Debug)]
pub(crate) struct Sketch {
    reading: Reading,
    parts: Vec<Part>,
    pub(crate) holes: Vec<Hole>,
}

/// A value that is yet to be found.
#[derive(Debug, PartialEq)]
pub(crate) struct Hole {
    pub(crate) problem: Problem,
    /// Which of the variables in scope its arguments are.
    arguments: Vec<usize>,
    /// Whether it has its values only because the sketch was made to fit them. They then say nothing.
    pub(crate) is_implied: bool,
}

/// A place among the holes.
type HoleId = usize;

#[derive(Debug)]
enum Part {
    Text(Vec<u8>),
    Number(HoleId),
    Byte(HoleId),
    If {
        test: HoleId,
        then: Vec<Part>,
        otherwise: Vec<Part>,
    },
    /// Only the rounds that pass the test print anything, with the separator between them.
    Loop {
        over: Rounds,
        test: Option<HoleId>,
        body: Vec<Part>,
        separator: Vec<u8>,
    },
}

/// What a loop goes through. Its variables come into scope after the others.
#[derive(Debug)]
enum Rounds {
    /// The numbers from one on, and below a hole's.
    Counted(i32, HoleId),
    Below(i32, Term),
    /// The input's items, each with its place and the one before it.
    Items,
    /// The same, but with what the round before has printed in place of its item.
    Running,
    /// A first value, and for as long as one passes a test, the next from it.
    Iterated {
        first: HoleId,
        goes_on: HoleId,
        next: HoleId,
    },
}

impl Sketch {
    /// The likeliest come first.
    pub(crate) fn for_cases(cases: &[&Case]) -> Vec<Sketch> {
        let outputs = Vec::from_iter(cases.iter().map(|case| case.expected.example()));
        let is_truth = cases.iter().all(|case| matches!(case.expected, Expected::Truthy(_)));
        let mut bodies = describe::outputs(&Vec::from_iter(outputs.iter().map(Vec::as_slice)));
        // One number is not worth taking apart into its digits.
        let number = bodies.iter().position(|it| {
            matches!(it[..], [Piece::Number(_)] | [Piece::Number(_), Piece::Text(_)])
        });
        if let Some(at) = number {
            bodies = vec![bodies.remove(at)];
        }
        let mut all = Vec::new();
        for (reading, inputs) in
            input::readings(&Vec::from_iter(cases.iter().map(|it| &it.input[..])), number.is_some())
        {
            let like = Problem { is_truth, has_text: reading.has_text(), ..Problem::default() };
            all.extend(
                bodies.iter().flat_map(|body| in_each_style(&reading, &inputs, body, &like)),
            );
        }
        likeliest(all)
    }

    pub(crate) fn for_text(text: &[u8]) -> Vec<Sketch> {
        let like = Problem { is_whole: true, ..Problem::default() };
        let mut all = Vec::new();
        for cut in split::cuts(text) {
            let trimmed = TRIMS.iter().filter_map(|&(start, end)| cut.get(start..cut.len() - end));
            let mut found = trimmed.map(|rounds| loops(text, rounds));
            for Placed { place, the_loop } in found.find(|it| !it.is_empty()).unwrap_or_default() {
                let [head, tail] = [&text[..place.start], &text[place.end..]].map(Piece::text);
                let body = joined(head.into_iter().chain([Piece::Loop(the_loop)]).chain(tail));
                all.extend(in_each_style(&Reading::default(), &[Input::default()], &body, &like));
            }
            if all.len() >= MAX_SKETCHES {
                break;
            }
        }
        likeliest(all)
    }

    pub(crate) fn is_for_text(&self) -> bool {
        self.holes.iter().all(|hole| hole.problem.is_whole)
    }

    /// The bytes of a text that its loop leaves to be spelt out. Each counts as one unit of cost.
    pub(crate) fn leftover(&self) -> u32 {
        let bytes = |part: &Part| if let Part::Text(text) = part { text.len() as u32 } else { 0 };
        self.parts.iter().filter(|_| self.is_for_text()).map(bytes).sum()
    }

    /// The bits that it takes to list the values of all holes.
    pub(crate) fn bits(&self) -> f64 {
        self.holes.iter().filter(|hole| !hole.is_implied).map(|hole| hole.problem.bits()).sum()
    }
}

/// The loops over just these rounds of a text.
fn loops(text: &[u8], rounds: &[Range<usize>]) -> Vec<Placed> {
    if rounds.len() < MIN_ROUNDS || 100 * describe::span(rounds).len() < LEAST_PERCENT * text.len()
    {
        return Vec::new();
    }
    let bodies = describe::bodies(&Vec::from_iter(rounds.iter().map(|it| &text[it.clone()])));
    let place = |body: &Vec<_>| describe::place(text, &(0..text.len()), rounds, body).pop();
    bodies.iter().filter_map(place).collect()
}

fn in_each_style(
    reading: &Reading,
    inputs: &[Input],
    body: &[Piece],
    like: &Problem,
) -> Vec<Sketch> {
    let sketch = |style| {
        let mut builder = Builder::new(style, like);
        let parts = builder.program(body, inputs, reading.arguments())?;
        Some(Sketch { reading: reading.clone(), parts, holes: builder.holes })
    };
    Style::ALL.into_iter().filter_map(sketch).collect()
}

/// Those with the least to explain come first. Of several with the same holes, one is enough.
fn likeliest(all: Vec<Sketch>) -> Vec<Sketch> {
    let bits = |sketch: &Sketch| sketch.bits() + cost::bits(sketch.leftover());
    let mut all = Vec::from_iter(all.into_iter().map(|sketch| (bits(&sketch), sketch)));
    all.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut all =
        distinct(all.into_iter().map(|(_, sketch)| sketch), usize::MAX).unwrap_or_default();
    all.truncate(MAX_SKETCHES);
    all
}

impl PartialEq for Sketch {
    fn eq(&self, other: &Sketch) -> bool {
        self.holes == other.holes
    }
}
