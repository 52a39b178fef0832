//! A command with its arguments, read from tokens.

use std::convert::Infallible;

use super::calls::{Call, Decoder, Written};
use crate::language::{self, Kind};

/// The token after a program's last.
pub(crate) const END: u8 = 0xFD;

/// One command as it is written.
#[derive(Clone, Copy, Debug)]
pub struct Command<'a> {
    /// The index of its own token.
    pub address: u32,
    pub(crate) token: u8,
    pub kind: Kind,
    argument_tokens: &'a [u8],
}

impl<'a> Command<'a> {
    #[inline]
    pub fn at(tokens: &'a [u8], address: u32) -> Command<'a> {
        let (token, rest) = (tokens[address as usize], &tokens[address as usize + 1..]);
        let count = rest.iter().take_while(|&&token| language::kind(token).is_argument()).count();
        Command { address, token, kind: language::kind(token), argument_tokens: &rest[..count] }
    }

    /// The address just after its last argument.
    pub fn end(&self) -> u32 {
        self.address + 1 + self.argument_tokens.len() as u32
    }

    pub fn arguments(&self) -> impl ExactSizeIterator<Item = Kind> + Clone + use<'a> {
        self.argument_tokens.iter().map(|&token| language::kind(token))
    }

    pub(crate) fn argument_tokens(&self) -> &'a [u8] {
        self.argument_tokens
    }

    /// Its calls, as far as the text says what they are.
    #[inline(always)]
    pub fn each_written_call(&self, mut visit: impl FnMut(Call<Written>)) {
        let mut decoder = Decoder::new();
        for argument in self.arguments() {
            let Ok(call) =
                decoder.take(argument, |source| Ok::<_, Infallible>(Some(Written::of(source))));
            call.map(&mut visit);
        }
        decoder.finish().map(visit);
    }

    /// Whether it has arguments, but only layer marks and `𝕀`, which may be passed over.
    pub(crate) fn may_make_no_call(&self) -> bool {
        let is_no_call = |argument: Kind| argument.is_layer_mark() || argument == Kind::Integer;
        !self.argument_tokens.is_empty() && self.arguments().all(is_no_call)
    }

    /// The function that this `f` names. It is `None` unless all the arguments are digits.
    pub fn function_number(&self) -> Option<u32> {
        let append = |number: u32, argument| match argument {
            Kind::Number(digit @ 0..10) => {
                Some(number.saturating_mul(10).saturating_add(digit.into()))
            }
            _ => None,
        };
        self.arguments().try_fold(0, append).filter(|_| !self.argument_tokens.is_empty())
    }
}

/// The commands of tokens that start with one.
pub fn all(tokens: &[u8]) -> impl Iterator<Item = Command<'_>> {
    let at = |address: u32| {
        tokens
            .get(address as usize)
            .filter(|&&token| token != END)
            .map(|_| Command::at(tokens, address))
    };
    std::iter::successors(at(0), move |command| at(command.end()))
}
