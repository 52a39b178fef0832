//! A command with its arguments, read from tokens.

use std::convert::Infallible;

use super::argument::Argument;
use super::effect::Effect;
use super::kind::Kind;
use super::operation::{Decoder, Operation, Written};
use super::token::kind;

/// The token after a program's last.
pub(crate) const END: u8 = 0xFD;

/// One command as it is written.
#[derive(Clone, Copy, Debug)]
pub struct Command<'a> {
    /// The index of its own token.
    pub address: u32,
    pub(crate) token: u8,
    /// What that token means.
    pub kind: Kind,
    argument_tokens: &'a [u8],
}

impl<'a> Command<'a> {
    /// The command whose token is at `address`.
    #[inline]
    pub fn at(tokens: &'a [u8], address: u32) -> Command<'a> {
        let (token, rest) = (tokens[address as usize], &tokens[address as usize + 1..]);
        let count = rest.iter().take_while(|&&token| kind(token).is_argument()).count();
        Command { address, token, kind: kind(token), argument_tokens: &rest[..count] }
    }

    /// The address just after its last argument.
    pub fn end(&self) -> u32 {
        self.address + 1 + self.argument_tokens.len() as u32
    }

    /// Its arguments, layer marks included.
    #[inline]
    pub fn arguments(&self) -> impl ExactSizeIterator<Item = Argument> + Clone + use<'a> {
        self.argument_tokens
            .iter()
            .map(|&token| kind(token).argument().expect("`at` took only arguments"))
    }

    pub(crate) fn argument_tokens(&self) -> &'a [u8] {
        self.argument_tokens
    }

    /// Its calls, as far as the text says what they are.
    #[inline(always)]
    pub fn each_operation(&self, mut visit: impl FnMut(Operation<Written>)) {
        let mut decoder = Decoder::new(self.kind);
        for argument in self.arguments() {
            let Ok(call) =
                decoder.take(argument, |source| Ok::<_, Infallible>(Some(Written::of(source))));
            call.map(&mut visit);
        }
        decoder.finish().map(visit);
    }

    /// That of all its arguments and calls.
    pub fn effect(&self) -> Effect {
        let mut effect = self.arguments().fold(Effect::NONE, |all, one| all | one.effect());
        self.each_operation(|operation| effect = effect | operation.effect());
        effect
    }

    /// Whether it has arguments, but only layer marks and `𝕀`, which may be passed over.
    pub(crate) fn may_make_no_call(&self) -> bool {
        let is_no_call =
            |argument: Argument| argument.is_layer_mark() || argument == Argument::Integer;
        !self.argument_tokens.is_empty() && self.arguments().all(is_no_call)
    }

    /// The function that this `f` names. It is `None` unless all the arguments are digits.
    pub fn function_number(&self) -> Option<u32> {
        let append = |number: u32, argument| match argument {
            Argument::Number(digit @ 0..10) => {
                Some(number.saturating_mul(10).saturating_add(digit.into()))
            }
            _ => None,
        };
        self.arguments().try_fold(0, append).filter(|_| !self.argument_tokens.is_empty())
    }
}

/// The commands of tokens that start with one.
pub fn commands(tokens: &[u8]) -> impl Iterator<Item = Command<'_>> {
    let at = |address: u32| {
        tokens
            .get(address as usize)
            .filter(|&&token| token != END)
            .map(|_| Command::at(tokens, address))
    };
    std::iter::successors(at(0), move |command| at(command.end()))
}
