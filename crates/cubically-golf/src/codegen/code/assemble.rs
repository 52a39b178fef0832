//! Puts the code of the blocks between their brackets, in the forms that the C interpreter needs.

use oddball_cubically::Location;
use oddball_cubically::language::token::{DEFINE, RETURN, TEXT_LITERAL};
use oddball_cubically::language::{self, Argument, Kind};
use oddball_cubically_ir::commands::Test;
use oddball_text::SyntaxError;

use crate::codegen::draft::flow::Flow;
use crate::codegen::draft::{Block, Control, Draft};
use crate::target::code::call;
use crate::target::repeats::{fits, repeat};
use crate::target::syntax::is_argument;

/// No answer of more bytes than this is of any use, and checking it would take seconds.
const MAX_WRITTEN_OUT: usize = 1 << 20;

/// The whole program. `defined` functions have been defined before it.
pub(in crate::codegen) fn assemble(
    draft: &Draft,
    codes: &[Vec<u8>],
    needless_stops: &[usize],
    defined: usize,
) -> Result<Vec<u8>, SyntaxError> {
    let may_define = Flow::of(draft).is_nested;
    // The bodies that become functions come first, so their number moves that of every other.
    let mut expected = 0;
    loop {
        let mut assembler = Assembler { defined, expected, may_define, bodies: Vec::new() };
        let main = assembler.main(draft, codes, needless_stops)?;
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
    fn main(
        &mut self,
        draft: &Draft,
        codes: &[Vec<u8>],
        needless_stops: &[usize],
    ) -> Result<Vec<u8>, SyntaxError> {
        // Each open skip or repeat has the place in `out` where its body starts.
        let (mut out, mut open) = (Vec::new(), Vec::new());
        for (at, (block, code)) in draft.blocks.iter().zip(codes).enumerate() {
            out.extend(code);
            match &block.end {
                Control::Next => {}
                Control::Stop(_) if needless_stops.binary_search(&at).is_ok() => {}
                Control::Skip(_) | Control::OpenRepeat => open.push((out.len(), block)),
                Control::EndSkip | Control::CloseRepeat(_) => {
                    let (start, opening) = open.pop().expect("skips and repeats nest");
                    let body = out.split_off(start);
                    out.extend(match block.end {
                        Control::CloseRepeat(count) => {
                            self.repeat(body, count as usize).ok_or_else(|| too_long(opening))?
                        }
                        _ => skip(opening, body)?,
                    });
                }
                Control::OpenLoop(_) => out.extend(tested(b'(', block)?),
                Control::CloseLoop(_) => out.extend(tested(b')', block)?),
                Control::Stop(_) => out.extend(tested(b'&', block)?),
                Control::Define => out.push(DEFINE),
                Control::Return => out.push(RETURN),
                Control::Call(number) => {
                    out.extend(call(self.defined + self.expected + *number as usize))
                }
            }
        }
        Ok(out)
    }

    fn repeat(&mut self, body: Vec<u8>, count: usize) -> Option<Vec<u8>> {
        // The C interpreter reads input for an `𝕀` that it passes over in a function.
        let reads = |token: &u8| language::kind(*token) == Kind::Argument(Argument::Integer);
        Some(if body.is_empty() {
            body
        } else if fits(&body) {
            repeat(&body, count)
        } else if self.may_define && !body.iter().any(reads) {
            self.bodies.push(body);
            repeat(&call(self.defined + self.bodies.len()), count)
        } else {
            (body.len().saturating_mul(count) <= MAX_WRITTEN_OUT).then(|| body.repeat(count))?
        })
    }
}

fn too_long(repeat: &Block) -> SyntaxError {
    let message = "this repeat is too long for the C interpreter, and too long to write out";
    SyntaxError::new(message, repeat.span.clone())
        .with_help("its body becomes a function unless it has `𝕀`, or some brackets do not nest")
}

/// The command that makes the test of a block's end.
fn tested(command: u8, block: &Block) -> Result<Vec<u8>, SyntaxError> {
    Ok(match block.end.test().expect("this end has a test") {
        Test::Always => vec![command],
        Test::NonZero(Location::NOTEPAD) if command == b'?' => vec![b'?'],
        Test::Zero(Location::NOTEPAD) => vec![b'!'],
        Test::NonZero(location) => vec![command, location.digit()],
        Test::Zero(location) => vec![b'!', location.digit()],
        Test::Verbatim(verbatim) => verbatim.code.clone(),
        Test::Never => {
            let message = "no code was found for this literal: its test never passes, but the brackets around it do not nest, so the test cannot be left out";
            return Err(SyntaxError::new(message, block.span.clone()));
        }
    })
}

fn skip(opening: &Block, body: Vec<u8>) -> Result<Vec<u8>, SyntaxError> {
    let test = opening.end.test().expect("a skip has a test");
    if *test == Test::Always || body.is_empty() && test.is_silent() {
        return Ok(body);
    }
    let test = tested(b'?', opening)?;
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
