//! Puts the code of the blocks between their brackets, in the forms that the C interpreter needs.

use oddball_text::SyntaxError;

use super::refold::{overflows, repeat};
use crate::codegen::draft::flow::Flow;
use crate::codegen::draft::{Control, Draft, Test};
use crate::target::code::call;
use crate::target::syntax::is_argument;
use oddball_cubically::Location;
use oddball_cubically::language::token::{DEFINE, RETURN, TEXT_LITERAL};
use oddball_cubically::language::{self, Argument, Kind};

/// The whole program. `defined` functions have been defined before it.
pub(in crate::codegen) fn assemble(
    draft: &Draft,
    blocks: &[(usize, Vec<u8>)],
    defined: usize,
) -> Result<Vec<u8>, SyntaxError> {
    let mut codes = vec![&[][..]; draft.blocks.len()];
    blocks.iter().for_each(|(block, code)| codes[*block] = code);
    let may_define = Flow::of(draft).is_nested;
    // The bodies that become functions come first, so their number moves that of every other.
    let mut expected = 0;
    loop {
        let mut assembler = Assembler { defined, expected, may_define, bodies: Vec::new() };
        let main = assembler.main(draft, &codes)?;
        if assembler.bodies.len() <= expected {
            assembler.bodies.resize(expected, Vec::new());
            let functions =
                assembler.bodies.iter().flat_map(|body| [&[DEFINE], &body[..], &[RETURN]]);
            return Ok(functions.flatten().copied().chain(main).collect());
        }
        expected = assembler.bodies.len();
    }
}

struct Assembler {
    defined: usize,
    /// How many `bodies` there are taken to be.
    expected: usize,
    may_define: bool,
    /// The bodies of repeats that are too long for the C interpreter's buffer.
    bodies: Vec<Vec<u8>>,
}

impl Assembler {
    fn main(&mut self, draft: &Draft, codes: &[&[u8]]) -> Result<Vec<u8>, SyntaxError> {
        // Each open skip or repeat has the place in `out` where its body starts.
        let (mut out, mut open) = (Vec::new(), Vec::new());
        for (block, code) in draft.blocks.iter().zip(codes) {
            out.extend(*code);
            match &block.end {
                Control::Next => {}
                Control::Skip(test) => open.push((out.len(), Some(test))),
                Control::OpenRepeat => open.push((out.len(), None)),
                Control::EndSkip | Control::CloseRepeat(_) => {
                    let (start, test) = open.pop().expect("skips and repeats nest");
                    let body = out.split_off(start);
                    out.extend(match (&block.end, test) {
                        (&Control::CloseRepeat(count), _) => self.repeat(body, count as usize),
                        (_, test) => skip(test.expect("a skip has a test"), body)?,
                    });
                }
                Control::OpenLoop(test) => out.extend(tested(b'(', test)?),
                Control::CloseLoop(test) => out.extend(tested(b')', test)?),
                Control::Stop(test) => out.extend(tested(b'&', test)?),
                Control::Define => out.push(DEFINE),
                Control::Return => out.push(RETURN),
                Control::Call(number) => {
                    out.extend(call(self.defined + self.expected + *number as usize))
                }
            }
        }
        Ok(out)
    }

    fn repeat(&mut self, body: Vec<u8>, count: usize) -> Vec<u8> {
        // The C interpreter reads input for an `𝕀` that it passes over in a function.
        let reads = |token: &u8| language::kind(*token) == Kind::Argument(Argument::Integer);
        if body.is_empty() {
            body
        } else if !overflows(&repeat(&body, count)) {
            repeat(&body, count)
        } else if self.may_define && !body.iter().any(reads) {
            self.bodies.push(body);
            repeat(&call(self.defined + self.bodies.len()), count)
        } else {
            body.repeat(count)
        }
    }
}

/// A command that makes a test.
fn tested(command: u8, test: &Test) -> Result<Vec<u8>, SyntaxError> {
    Ok(match test {
        Test::Always => vec![command],
        Test::NonZero(Location::NOTEPAD) if command == b'?' => vec![b'?'],
        Test::Zero(Location::NOTEPAD) => vec![b'!'],
        Test::NonZero(location) => vec![command, location.digit()],
        Test::Zero(location) => vec![b'!', location.digit()],
        Test::Verbatim(verbatim) => verbatim.code.clone(),
        Test::Never(span) => {
            let message = "no code was found for this literal: its test never passes, but the brackets round it do not nest, so the test cannot be left out";
            return Err(SyntaxError::new(message, span.clone()));
        }
    })
}

fn skip(test: &Test, body: Vec<u8>) -> Result<Vec<u8>, SyntaxError> {
    if *test == Test::Always || body.is_empty() && test.is_silent() {
        return Ok(body);
    }
    let test = tested(b'?', test)?;
    let is_bare = !test.last().copied().is_some_and(is_argument);
    // After a skip with arguments, the C interpreter still runs a bracket or a later argument.
    let needs_no_braces = body.split_first().is_some_and(|(&command, arguments)| {
        let is_bracket = matches!(language::kind(command), Kind::OpenLoop | Kind::CloseLoop);
        command != TEXT_LITERAL
            && arguments.iter().copied().all(is_argument)
            && (is_bare || !is_bracket && arguments.len() < 2)
    });
    Ok(if needs_no_braces {
        [test, body].concat()
    } else {
        [&test, &b"{"[..], &body, b"}"].concat()
    })
}
