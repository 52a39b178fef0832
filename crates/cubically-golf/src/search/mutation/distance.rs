//! How far a program's output is from passing a case: 0 if it passes, and about 1 if it prints
//! nothing.
//!
//! A mistake costs less if the one before explains it: a byte that is off by the same amount, or a
//! number that is off by the same amount or factor. So a program with the right shape and a wrong
//! constant is near, and the search can find the two one after the other.

use oddball_cubically::cases::{Expected, Tolerance, TrailingNewline, is_separator};

use super::dice::log2;
use crate::eval::{End, Sink};
use crate::spec::Spec;
use crate::spec::tester::Tester;

/// The least distance of output that fails, which rewards passing some cases exactly.
const FAILING: f32 = 0.1;
const FARTHEST: f32 = 1.3;
/// The distance of the wrong truth value, which is nearer than printing nothing.
const WRONG_TRUTH: f32 = 0.8;

// The costs of mistakes. A byte that is missing, or one too many, costs 1.
const EXPLAINED: f32 = 0.15;
const NEAR_BYTE: f32 = 0.55;
const PER_BIT_OF_BYTE: f32 = 0.05;
/// These two are for each digit. The second is in proportion to the bits that are wrong.
const NEAR_NUMBER: f32 = 0.05;
const FAR_NUMBER: f32 = 0.9;
const NO_END: f32 = 2.0;

/// A run is ended at this many bytes too many, and at mistakes that cost this much.
const MAX_EXTRA: u32 = 3;
const MAX_COST: f32 = 12.0;
/// Numbers that start later in a text than this are only compared byte by byte.
const MAX_PARSED: usize = 1 << 12;
/// Stands between the numbers of a list, for whichever separator the program prints.
const SEPARATOR: u8 = b' ';

/// A case, made ready for measuring.
pub(super) struct Sample {
    pub(super) index: usize,
    limit: u64,
    /// One for each output that the case accepts.
    outputs: Vec<Output>,
}

struct Output {
    form: Form,
    text: Vec<u8>,
    /// For each place in the text, the number that starts there and its length, or else 0.
    numbers: Vec<(i32, u8)>,
    tolerance: Tolerance,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Whole,
    Start,
    List,
    Truth(bool),
}

/// The latest wrong byte and wrong number of one program, each as what was printed and what was due.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mistakes {
    pub(super) byte: Option<(u8, u8)>,
    pub(super) number: Option<(i32, i32)>,
    /// The first wrong number too, so that a line can be drawn through the two.
    pub(super) first_number: Option<(i32, i32)>,
}

impl Sample {
    /// A program may make `limit` calls.
    pub(super) fn new(spec: &Spec, index: usize, limit: u64) -> Sample {
        let output = |form, text| Output::new(form, text, spec.cases.tolerance());
        let outputs = match &spec.cases[index].expected {
            Expected::Starts(text) => vec![output(Form::Start, text.clone())],
            Expected::Truthy(truth) => vec![output(Form::Truth(*truth), Vec::new())],
            Expected::Numbers(numbers) => {
                let mut text = Vec::new();
                for &number in numbers {
                    text.extend(itoa::Buffer::new().format(number).bytes().chain([SEPARATOR]));
                }
                text.pop();
                vec![output(Form::List, text)]
            }
            whole => whole.texts().iter().map(|text| output(Form::Whole, text.clone())).collect(),
        };
        Sample { index, limit, outputs }
    }

    /// The distance of the tester's candidate from the nearest output that would pass, or `None` if
    /// it can never be an answer.
    #[inline]
    pub(super) fn distance(&self, tester: &mut Tester, mistakes: &mut Mistakes) -> Option<f32> {
        let before = *mistakes;
        let mut nearest = None;
        for output in &self.outputs {
            let mut made = before;
            let distance = output.distance(self, tester, &mut made)?;
            if nearest.is_none_or(|nearest| distance < nearest) {
                (nearest, *mistakes) = (Some(distance), made);
            }
        }
        nearest
    }
}

impl Output {
    fn new(form: Form, text: Vec<u8>, tolerance: Tolerance) -> Output {
        let numbers = (0..text.len().min(MAX_PARSED))
            .map(|at| number_at(&text[at..]).unwrap_or((0, 0)))
            .collect();
        Output { form, text, numbers, tolerance }
    }

    #[inline]
    fn distance(&self, of: &Sample, tester: &mut Tester, mistakes: &mut Mistakes) -> Option<f32> {
        let mut gauge = Gauge { output: self, mistakes, at: 0, extra: 0, spare: 0, cost: 0.0 };
        let unfinished = match tester.run(of.index, &mut gauge, of.limit) {
            End::Finished | End::Stopped | End::Rejected => 0.0,
            End::Endless | End::OutOfWork => NO_END,
            End::Difference | End::Unsupported | End::Starved => return None,
        };
        if let Form::Truth(_) = self.form {
            let is_clean = gauge.at == 1 && gauge.extra == 0 && unfinished == 0.0;
            return Some(if is_clean { gauge.cost } else { 1.0 });
        }
        let cost = gauge.cost + unfinished + (self.text.len() - gauge.at) as f32;
        let share = cost / (self.text.len() + 1) as f32;
        Some(if cost == 0.0 { 0.0 } else { (FAILING + share).min(FARTHEST) })
    }
}

/// The number at the start of a text, if `%` could print it, and its length.
fn number_at(text: &[u8]) -> Option<(i32, u8)> {
    const LONGEST: usize = "-2147483648".len();
    let sign = usize::from(text[0] == b'-');
    let digits = text[sign..].iter().take(LONGEST).take_while(|byte| byte.is_ascii_digit()).count();
    let length = sign + if text.get(sign) == Some(&b'0') { 1 } else { digits };
    let number: i32 = str::from_utf8(&text[..length]).ok()?.parse().ok()?;
    (sign == 0 || number != 0).then_some((number, length as u8))
}

/// Follows one run's output.
struct Gauge<'a> {
    output: &'a Output,
    mistakes: &'a mut Mistakes,
    /// How much of the text is accounted for, or for a truth value whether one has been printed.
    at: usize,
    /// The bytes printed after the end.
    extra: u32,
    /// The bytes in a row that were let pass as a separator or a last newline.
    spare: u32,
    cost: f32,
}

impl Gauge<'_> {
    #[inline]
    fn goes_on(&self) -> bool {
        let has_passed = self.output.form == Form::Start && self.at == self.output.text.len();
        !has_passed && self.extra < MAX_EXTRA && self.cost < MAX_COST
    }

    fn truth(&mut self, wanted: bool, printed: Option<bool>) -> bool {
        match printed {
            Some(printed) if self.at == 0 => {
                self.at = 1;
                self.cost = if printed == wanted { 0.0 } else { WRONG_TRUTH };
            }
            _ => self.extra = 1,
        }
        self.extra == 0
    }

    /// Takes a byte of a list's separator, if one may stand here.
    fn separator(&mut self, byte: u8) -> bool {
        let Output { text, .. } = self.output;
        let is_due = text.get(self.at) == Some(&SEPARATOR);
        let may_stand = is_due || self.spare == 1 || [0, text.len()].contains(&self.at);
        let is_taken = may_stand && self.spare < 2 && is_separator(byte);
        self.at += usize::from(is_taken && is_due);
        self.spare = if is_taken { self.spare + 1 } else { 0 };
        is_taken
    }

    fn wrong_byte(&mut self, printed: u8, due: u8) {
        let offset = due.wrapping_sub(printed);
        let before = self.mistakes.byte.replace((printed, due));
        self.cost += match before {
            Some((printed, due)) if due.wrapping_sub(printed) == offset => EXPLAINED,
            _ => NEAR_BYTE + PER_BIT_OF_BYTE * log2((offset as i8).unsigned_abs().into()),
        };
    }

    fn wrong_number(&mut self, printed: i32, due: i32, digits: u8) {
        self.mistakes.first_number.get_or_insert((printed, due));
        let before = self.mistakes.number.replace((printed, due));
        let (printed, due) = (printed as f32, due as f32);
        let all_bits = 1.0 + log2(1.0 + due.abs());
        let wrong = |guess: f32| (log2(1.0 + (due - guess).abs()) / all_bits).min(1.0);
        let as_printed = wrong(printed);
        let mut share = as_printed;
        if let Some((printed_before, due_before)) = before {
            let (printed_before, due_before) = (printed_before as f32, due_before as f32);
            share = share.min(wrong(printed + due_before - printed_before));
            if printed_before != 0.0 {
                share = share.min(wrong(printed * due_before / printed_before));
            }
        }
        share += EXPLAINED * (as_printed - share);
        self.cost += f32::from(digits) * (NEAR_NUMBER + FAR_NUMBER * share);
    }
}

impl Sink for Gauge<'_> {
    #[inline]
    fn byte(&mut self, byte: u8) -> bool {
        let Output { text, form, tolerance, .. } = self.output;
        let may_add_newline = tolerance.newline == TrailingNewline::Optional;
        let is_at_end = self.at >= text.len().max(matches!(form, Form::Truth(_)).into());
        if is_at_end && byte == b'\n' && may_add_newline && self.spare == 0 {
            self.spare = 1;
            return true;
        }
        let is_at_line_end = is_at_end || text.get(self.at) == Some(&b'\n');
        if is_at_line_end && tolerance.allows_blank(byte) {
            return true;
        }
        match (*form, text.get(self.at)) {
            (Form::Truth(wanted), _) => {
                return self.truth(wanted, byte.is_ascii_digit().then_some(byte != b'0'));
            }
            (Form::List, _) if self.separator(byte) => {}
            (Form::Start, None) => {}
            (_, None) => {
                self.extra += 1;
                self.cost += 1.0;
            }
            (_, Some(&due)) => {
                self.at += 1;
                if byte != due {
                    self.wrong_byte(byte, due);
                }
            }
        }
        self.goes_on()
    }

    #[inline]
    fn number(&mut self, number: i32) -> bool {
        if let Form::Truth(wanted) = self.output.form {
            return self.truth(wanted, Some(number != 0));
        }
        let (due, length) = self.output.numbers.get(self.at).copied().unwrap_or((0, 0));
        if length == 0 || number != due {
            let mut buffer = itoa::Buffer::new();
            let digits = buffer.format(number).as_bytes();
            if length == 0 || self.output.text[self.at..].starts_with(digits) {
                return digits.iter().all(|&byte| self.byte(byte));
            }
            self.wrong_number(number, due, length);
        }
        self.at += usize::from(length);
        self.spare = 0;
        self.goes_on()
    }
}
