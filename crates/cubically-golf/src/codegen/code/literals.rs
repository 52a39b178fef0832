//! The ways to compile each kind of literal.

use oddball_cubically::Location;
use oddball_cubically::language::Operator;
use oddball_cubically::language::token::{LOAD, PRINT_BYTE, PRINT_NUMBER, STORE};
use oddball_cubically_ir::commands::{Operation, Variable};
use oddball_cubically_ir::range::Range;

use super::comparisons;
use super::step::Step;
use crate::codegen::draft::Draft;
use crate::codegen::draft::constants::{Constants, INPUT};
use crate::codegen::draft::liveness::Live;
use crate::codegen::operands::factors;
use crate::target::arithmetic::numbers::Use;
use crate::target::arithmetic::sums::MAX_ADDITIONS;
use crate::target::cube::CubeModel;
use crate::target::value::Recall;

/// A text of up to this many values is tried straight from the cube, with the notepad left alone.
const MAX_SHOWN: usize = 4;
/// The first pass golfs a longer text in parts of this size, so that it can stop when it is late.
pub(super) const FIRST_PART: usize = 4096;
/// Up to this much is always added by a repeat, on any cube. More may need a cube of `products`.
pub(super) const ALWAYS_REPEATED: u32 = 1 << 14;
/// For each repeat, the C interpreter asks for its count times the size of the program so far. That
/// nears its limit when the largest count, times all the counts together, is this.
const MAX_COUNTS_PRODUCT: u64 = 1 << 28;

const UNKNOWN_CUBE: &str =
    "the template turns the cube itself, so the face sums here are not known";
const NO_VARIABLE: &str =
    "printing it needs the notepad, and no variable is free to save the notepad in";
const NO_FACTORS: &str = "the divisor must be a product of possible face sums";
const NO_SUM: &str =
    "this command needs a face whose sum is the number, and no such cube was found";
const NO_CUBE: &str = "no turns were found that give the sums for it";

/// Where a literal stands.
pub(super) struct Site<'a> {
    pub(super) draft: &'a Draft,
    /// What is known before it, and what is live after it.
    pub(super) constants: &'a Constants,
    pub(super) notepad: Range,
    pub(super) after: Live,
    pub(super) knows_cube: bool,
    /// See [`max_repeated`].
    pub(super) max_repeated: u32,
}

/// The most that a repeat may add. It is less in a draft that has many large numbers.
pub(super) fn max_repeated(draft: &Draft, model: &CubeModel) -> u32 {
    use Operator::*;
    let most = MAX_ADDITIONS.saturating_mul(model.max_sum as u32);
    let (mut largest, mut total) = (0, 0);
    for item in draft.items() {
        if let Operation::Literal(Add | Equal | Less | Greater, number) = item.operation {
            // The code for a still larger number is about as long as that for this one.
            let size = Some(number.unsigned_abs()).filter(|&size| size <= most);
            let count = u64::from(size.unwrap_or(ALWAYS_REPEATED) / model.max_sum as u32);
            (largest, total) = (count.max(largest), total + count);
        }
    }
    if largest * total > MAX_COUNTS_PRODUCT { ALWAYS_REPEATED } else { most }
}

/// The step for a literal, and the reason to give if that finds no code.
pub(super) fn ways(operation: &Operation, site: &Site, model: &CubeModel) -> (Step, &'static str) {
    let ways = Ways { site, model };
    let (step, obstacle) = match *operation {
        Operation::Text(ref text) => ways.text(text),
        Operation::Literal(..) if !site.after.notepad() => (all([]), NO_CUBE),
        Operation::Literal(operator, number) => ways.arithmetic(operator, number),
        _ => unreachable!("{operation:?} is no literal"),
    };
    (step, if site.knows_cube || obstacle == NO_VARIABLE { obstacle } else { UNKNOWN_CUBE })
}

/// These steps, one after the other.
fn all(steps: impl IntoIterator<Item = Step>) -> Step {
    Step::First(vec![steps.into_iter().collect()])
}

pub(super) struct Ways<'a> {
    pub(super) site: &'a Site<'a>,
    pub(super) model: &'a CubeModel,
}

impl Ways<'_> {
    fn is_exact(&self) -> bool {
        self.site.after.whole_notepad
    }

    fn arithmetic(&self, operator: Operator, number: i32) -> (Step, &'static str) {
        use Operator::*;
        let step = match operator {
            Set => self.set(number),
            Add => self.add(number, self.is_exact()),
            Multiply => self.multiply(number),
            ShiftLeft => self.multiply(1 << (number & 31)),
            Divide => return (self.divide(number), NO_FACTORS),
            Equal => comparisons::equal(self, number),
            Less | Greater => comparisons::order(self, operator, number),
            ShiftRight => return (Step::Number(Use::Apply(operator, number & 31)), NO_SUM),
            _ => return (Step::Number(Use::Apply(operator, number)), NO_SUM),
        };
        (step, NO_CUBE)
    }

    fn set(&self, value: i32) -> Step {
        Step::Number(Use::Set { value, exact: self.is_exact() })
    }

    pub(super) fn add(&self, amount: i32, exact: bool) -> Step {
        let short = Step::Number(Use::Add { amount, exact });
        let may_be_short = !exact || amount.unsigned_abs() <= self.site.max_repeated;
        let ways = may_be_short.then_some(short).into_iter().chain([Step::LongAddition(amount)]);
        Step::First(ways.map(|step| vec![step]).collect())
    }

    pub(super) fn multiply(&self, factor: i32) -> Step {
        let by = |factor| Step::Number(Use::Multiply(factor));
        let sign = (factor < 0).then_some(-1);
        let mut ways = vec![vec![by(factor)]];
        if let Some(factors) =
            factors(factor.unsigned_abs(), self.model.max_sum).filter(|all| all.len() > 1)
        {
            ways.push(factors.into_iter().chain(sign).map(by).collect());
        }
        if let (..0, Some(excess)) = (factor, self.site.constants.excess[INPUT]) {
            // The notepad is location 7 and a constant, so taking that off twice negates it.
            let minus = || Step::Call(Operator::Subtract.token(), Location::INPUT);
            let negation = [minus(), minus(), self.add(excess.wrapping_mul(-2), true)];
            let rest = factor.checked_neg().map(|size| self.multiply(size));
            ways.splice(..0, rest.map(|rest| negation.into_iter().chain([rest]).collect()));
        }
        let twos = factor.trailing_zeros().min(31);
        let long = vec![by(1 << twos), Step::LongMultiplication(factor >> twos)];
        Step::First(vec![vec![Step::Any(ways)], long])
    }

    pub(super) fn divide(&self, divisor: i32) -> Step {
        let by = |divisor| Step::Number(Use::Divide(divisor));
        let whole = divisor.checked_abs().map(|divisor| vec![divisor]);
        let ways = [
            whole,
            factors(divisor.unsigned_abs(), self.model.max_sum).filter(|all| all.len() > 1),
        ];
        let ways = ways.into_iter().flatten().map(|factors| factors.into_iter().map(by).collect());
        let negation = || {
            Step::First(vec![
                vec![Step::Number(Use::Multiply(-1))],
                vec![Step::LongMultiplication(-1)],
            ])
        };
        all([Step::Any(ways.collect())].into_iter().chain((divisor < 0).then(negation)))
    }

    fn text(&self, text: &[u8]) -> (Step, &'static str) {
        let clobbering = self.keeping_notepad(|| self.golf(text));
        let obstacle = if clobbering.is_empty() { NO_VARIABLE } else { NO_CUBE };
        let step = match self.shown(text) {
            Some(shown) if shown.len() <= MAX_SHOWN => {
                Step::Any([shown].into_iter().chain(clobbering).collect())
            }
            shown => Step::First([vec![Step::Any(clobbering)]].into_iter().chain(shown).collect()),
        };
        (step, obstacle)
    }

    /// Prints a text, and clobbers the notepad.
    fn golf(&self, text: &[u8]) -> Step {
        let Site { draft, constants, after, knows_cube, .. } = *self.site;
        let held = Variable::among(after.parts | draft.shared).filter_map(|variable| {
            Some(Recall { name: variable.token(), byte: constants.stored[variable.index()]? as u8 })
        });
        let may_golf = knows_cube || constants.input().is_some();
        let golfed = vec![Step::Text { text: text.to_vec(), held: held.collect() }];
        if text.len() > FIRST_PART {
            let parts = text.chunks(FIRST_PART).map(|part| self.golf(part)).collect();
            return Step::First(may_golf.then_some(golfed).into_iter().chain([parts]).collect());
        }
        let by_bytes = text.iter().flat_map(|&byte| {
            let set = Use::Set { value: byte.into(), exact: false };
            [Step::Number(set), Step::Call(PRINT_BYTE, Location::NOTEPAD)]
        });
        Step::First(may_golf.then_some(golfed).into_iter().chain([by_bytes.collect()]).collect())
    }

    /// Prints a text from the cube alone, if a face can show each part of it.
    fn shown(&self, mut text: &[u8]) -> Option<Vec<Step>> {
        let may_show =
            |value: i32| value <= self.model.max_sum || Some(value) == self.site.constants.input();
        let mut steps = Vec::new();
        while let [first, rest @ ..] = text {
            let digit = |byte: u8| i32::from(byte - b'0');
            let (show, rest) = match (*first, rest) {
                (b'1'..=b'3', [second @ b'0'..=b'9', rest @ ..])
                    if may_show(10 * digit(*first) + 9) =>
                {
                    (Use::Show(PRINT_NUMBER, 10 * digit(*first) + digit(*second)), rest)
                }
                (b'0'..=b'9', _) => (Use::Show(PRINT_NUMBER, digit(*first)), rest),
                _ if may_show(i32::from(*first)) => {
                    (Use::Show(PRINT_BYTE, i32::from(*first)), rest)
                }
                _ => return None,
            };
            steps.push(Step::Number(show));
            text = rest;
        }
        Some(steps)
    }

    /// The ways to take a step that clobbers the notepad, and still have what is live of that.
    fn keeping_notepad(&self, step: impl Fn() -> Step) -> Vec<Vec<Step>> {
        let Site { draft, constants, after, .. } = *self.site;
        if !after.notepad() {
            return vec![vec![step()]];
        }
        if constants.excess[INPUT] == Some(0) {
            return vec![vec![step(), Step::Call(b':', Location::INPUT)]];
        }
        let value =
            constants.notepad.or(constants.low_byte.filter(|_| !self.is_exact()).map(i32::from));
        let by_value = value.map(|value| vec![step(), self.set(value)]);
        let copy = Variable::among(after.parts)
            .find(|variable| constants.excess[variable.index()] == Some(0));
        let free = Variable::among(draft.spare)
            .next_back()
            .or(Variable::among(draft.own - after.parts).next());
        let by_variable = match (copy, free) {
            (Some(copy), _) => Some(vec![step(), Step::Variable(LOAD, copy)]),
            (_, Some(free)) => {
                Some(vec![Step::Variable(STORE, free), step(), Step::Variable(LOAD, free)])
            }
            _ => None,
        };
        by_value.into_iter().chain(by_variable).collect()
    }
}
