//! The test that an answer must pass: on some inputs it prints what its template does, and meets no
//! difference from the C interpreter that the template does not. The compiler is right by
//! construction, so this only guards against its faults.

use crate::spec::start::Start;
use oddball_cubically::differences::Cause;
use oddball_cubically::language::{self, Argument, Kind, Parts};
use oddball_cubically::program::literal::Value;
use oddball_cubically::{
    Difference, Io, Options, Program, Size, Status, Stepper, SyntaxError, Template, Warning,
};

/// The steps of a template on one input. A longer run is compared as far as it has come.
const TEMPLATE_STEPS: u64 = 20_000;
/// An answer takes several steps for each literal, and thousands for a few.
const ANSWER_WORK: u64 = 2_000_000;
/// Less is enough for a run that is only compared as far as it comes.
const PARTIAL_WORK: u64 = 100_000;
const INPUTS: [&str; 6] = ["", "0 0 0 0", "1 2 3 4 5", "7\n", "-5 100 31 2", "Hello, World!\n"];
/// How many of the template's numbers are tried as input, in decimal and as a byte.
const NUMBERS: usize = 16;
/// Each run reads the whole program, so a long template gets only as many as it fits into this.
const BYTES_IN_ALL_RUNS: usize = 3 * Template::MAX_BYTES;

/// What a template does on one input.
pub(super) struct Sample {
    pub(super) input: Vec<u8>,
    pub(super) printed: Vec<u8>,
    /// Whether that is all that it prints.
    pub(super) has_ended: bool,
    differences: Vec<Difference>,
}

fn numbers(program: &Program) -> impl Iterator<Item = i32> {
    program.literals().iter().filter_map(|literal| match literal.value {
        Value::Number(number) => Some(number),
        _ => None,
    })
}

fn differences(stepper: &Stepper) -> impl Iterator<Item = Difference> {
    stepper.differences().filter_map(|warning| warning.difference)
}

/// Whether a program neither reads input nor makes a random choice, so that it always does the same.
pub(super) fn is_self_contained(program: &Program) -> bool {
    let mut kinds = program.unexpanded().tokens.into_iter().map(language::kind);
    !kinds.any(|kind| {
        let effect = kind.argument().map_or(kind.effect(), Argument::effect);
        effect.reads.meets(Parts::STDIN)
            || matches!(kind, Kind::Scramble | Kind::Argument(Argument::Random))
    })
}

/// A difference from the C interpreter that shows in `answer`: one that is written in the template
/// and that compiling has not taken out, or a limit that the answer is beyond.
pub(super) fn lasting_difference(
    template: &Template,
    answer: &str,
    size: Size,
) -> Option<SyntaxError> {
    let mut left = Program::parse(answer).ok()?.check(size);
    left.retain(|warning| warning.difference.is_some());
    let lasts = |own: &Warning| left.iter().any(|other| other.message == own.message);
    if let Some(Warning { message, span, .. }) = template.check(size).into_iter().find(lasts) {
        return Some(SyntaxError::new(format!("this cannot be compiled: {message}"), span));
    }
    // All the C interpreter's limits are one difference.
    let limits = Cause::LONG_TEXT.number();
    let limit = left.iter().find(|it| it.difference.is_some_and(|one| one.number() == limits))?;
    Some(SyntaxError::new(format!("the compiled program is too large: {}", limit.message), 0..0))
}

/// Runs a template on a few inputs, or on one if they make no difference.
pub(super) fn samples(program: &Program, start: &Start) -> Vec<Sample> {
    let mut numbers = Vec::from_iter(numbers(program));
    numbers.sort_by_key(|&number| number);
    numbers.dedup();
    let numbers = numbers.into_iter().take(NUMBERS);
    let own = numbers.flat_map(|number| [number.to_string().into_bytes(), vec![number as u8]]);
    let inputs = INPUTS.into_iter().map(Vec::from).chain(own);
    let count = if is_self_contained(program) {
        1
    } else {
        BYTES_IN_ALL_RUNS / program.source().len().max(1)
    };
    inputs.take(count).map(|input| Sample::new(program, start, input)).collect()
}

impl Sample {
    pub(super) fn new(template: &Program, start: &Start, input: Vec<u8>) -> Sample {
        let options = Options { memory: start.memory.clone(), ..Options::default() };
        let mut stepper = Stepper::with_differences(template, options);
        let compares = template.plain_source().contains(['<', '>']);
        let (mut printed, mut rest) = (Vec::new(), &input[..]);
        let mut io = Io::new(&mut rest, &mut printed);
        let mut status = Ok(Status::Paused);
        while matches!(status, Ok(Status::Paused))
            && stepper.steps() < TEMPLATE_STEPS
            && stepper.work() < ANSWER_WORK
            && !(compares && may_overflow(&stepper))
        {
            status =
                stepper.run_within(&mut io, if compares { 1 } else { TEMPLATE_STEPS }, ANSWER_WORK);
        }
        let has_ended = matches!(status, Ok(Status::Finished));
        Sample { input, printed, has_ended, differences: differences(&stepper).collect() }
    }

    pub(super) fn is_met_by(&self, answer: &Program, start: &Start) -> bool {
        let Some(mut stepper) = start.stepper_for(answer) else { return false };
        let mut printed = Vec::new();
        let work = if self.has_ended { ANSWER_WORK } else { PARTIAL_WORK };
        let status = stepper.advance(&mut Io::new(&mut &self.input[..], &mut printed), work);
        let has_ended = matches!(status, Ok(Status::Finished));
        let shared = printed.len().min(self.printed.len());
        printed[..shared] == self.printed[..shared]
            && (printed.len() == shared || !self.has_ended)
            && (self.printed.len() == shared || !has_ended)
            && (!self.has_ended
                || status.is_ok()
                    && differences(&stepper).all(|met| self.differences.contains(&met)))
    }
}

/// Whether the next command compares with a literal where the answer may be wrong.
fn may_overflow(stepper: &Stepper) -> bool {
    let Some(place) = stepper.next_command().filter(|place| place.text.starts_with(['<', '>']))
    else {
        return false;
    };
    let Ok(command) = Template::parse(&place.text) else { return false };
    let notepad = stepper.memory().notepad;
    // Each call after the first compares 0 or 1.
    let later: &[i32] = if command.with_holes().tokens().len() > 3 { &[0, 1] } else { &[] };
    let overflows =
        |number| later.iter().chain([&notepad]).any(|value| value.checked_sub(number).is_none());
    numbers(command.with_holes()).any(overflows)
}
