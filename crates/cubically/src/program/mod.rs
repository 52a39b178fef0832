//! A parsed program: its tokens with the comments dropped and the repeats written out.
//!
//! A token is one byte, so the longest program takes 64 MB and is ready at the speed of a copy.
//! Where each token came from is only worked out when somebody asks.

pub(crate) mod lex;
pub(crate) mod literal;
pub(crate) mod piece;
pub(crate) mod repeats;
pub(crate) mod rounds;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use literal::Literal;
use oddball_text::SyntaxError;
use piece::Piece;
use repeats::{BadRepeat, Problem, Repeats};

use crate::cube::Size;
use crate::cubers;
use crate::language::{self, Command, END};

/// Written out, more would be too long to give as advice.
const MAX_NESTED_COMMUTATORS: usize = 8;

/// A program that is ready to run. A clone shares its memory.
#[derive(Clone)]
pub struct Program {
    source: Arc<str>,
    /// What the lexer reads: the source, with a template's literals [masked](literal::masked).
    plain: Arc<str>,
    /// In the order of the source.
    literals: Arc<[Literal]>,
    /// They start with a command, and end with `END`.
    tokens: Arc<Vec<u8>>,
    /// How many arguments the source has before its first command.
    lead: usize,
    /// For each token, the byte of the source at which it starts.
    origins: Arc<OnceLock<Vec<u32>>>,
}

impl Program {
    /// The longest source, in bytes.
    pub const MAX_SOURCE_BYTES: usize = 64 << 20;
    /// The most characters, once repeats and the lines that `¶` reads are written out.
    pub const MAX_LENGTH: usize = 1 << 26;

    /// Parses a program. Only a repeat can be malformed: an unknown command does nothing.
    pub fn parse(source: &str) -> Result<Program, SyntaxError> {
        if source.len() > Program::MAX_SOURCE_BYTES {
            return Err(SyntaxError::new("the program is longer than the limit of 64 MiB", 0..0));
        }
        Program::with_literals(source, None, Vec::new())
    }

    /// Parses a template whose literals have been found. The lexer reads it as `typed`, if that is
    /// given, which has each character at the same place.
    pub(crate) fn with_literals(
        source: &str,
        typed: Option<&str>,
        literals: Vec<Literal>,
    ) -> Result<Program, SyntaxError> {
        let source: Arc<str> = source.into();
        let plain = match typed {
            None => Arc::clone(&source),
            Some(typed) => literal::masked(typed, &literals).into(),
        };
        let (mut tokens, lead) = Unexpanded::with_literals(&plain, &literals)
            .map_err(|bad| with_advice(bad, &plain))?
            .tokens();
        tokens.push(END);
        Ok(Program {
            source,
            plain,
            literals: literals.into(),
            tokens: Arc::new(tokens),
            lead,
            origins: Arc::default(),
        })
    }

    /// The text that was parsed.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// The source as the lexer must read it. Places in the two are the same.
    pub(crate) fn plain_source(&self) -> &str {
        &self.plain
    }

    /// The literals of a template, in the order of the source.
    pub fn literals(&self) -> &[Literal] {
        &self.literals
    }

    /// The literal that starts at this byte of the source.
    pub fn literal_at(&self, offset: usize) -> Option<&Literal> {
        let index = self.literals.binary_search_by_key(&offset, |literal| literal.span.start);
        Some(&self.literals[index.ok()?])
    }

    /// A number among the arguments that stand before the first command.
    pub(crate) fn literal_before_commands(&self) -> Option<&Literal> {
        let first = self.commands().next().map_or(usize::MAX, |_| self.origin(0));
        self.literals.first().filter(|literal| {
            literal.span.start < first && language::kind(literal.token()).is_argument()
        })
    }

    /// Whether arguments stand before the first command.
    pub(crate) fn starts_with_arguments(&self) -> bool {
        self.lead > 0
    }

    /// Its tokens with the repeats written out, for [`language::commands`] to read.
    pub fn tokens(&self) -> &[u8] {
        &self.tokens
    }

    pub(crate) fn shared_tokens(&self) -> &Arc<Vec<u8>> {
        &self.tokens
    }

    /// Every command, in order.
    pub(crate) fn commands(&self) -> impl Iterator<Item = Command<'_>> {
        language::commands(&self.tokens)
    }

    /// Its tokens and repeats as they are written, without blanks and comments.
    pub fn pieces(&self) -> Vec<Piece> {
        let code = self.unexpanded();
        let starts: Vec<_> = lex::tokens(self.plain_source()).map(|(span, _)| span.start).collect();
        let tokens = code.tokens.iter().zip(&starts);
        let mut pieces: Vec<_> = tokens
            .map(|(&token, &at)| (token != lex::BLANK).then_some(Piece::Token(token, at)))
            .collect();
        for repeat in &code.repeats.list {
            let close = repeat.close as usize;
            pieces[repeat.open as usize] = Some(Piece::Open(starts[repeat.open as usize]));
            pieces[close..repeat.end as usize].fill(None);
            pieces[close] = Some(Piece::Close(repeat.count, starts[close]));
        }
        pieces.into_iter().flatten().collect()
    }

    pub(crate) fn unexpanded(&self) -> Unexpanded {
        Unexpanded::with_literals(&self.plain, &self.literals).expect("it has been parsed before")
    }

    /// The byte of the source at which a token starts.
    pub(crate) fn origin(&self, address: u32) -> usize {
        let origins = self.origins.get_or_init(|| {
            let starts: Vec<u32> =
                lex::tokens(&self.plain).map(|(span, _)| span.start as u32).collect();
            let Unexpanded { tokens, repeats } = self.unexpanded();
            let mut origins = repeats.expand(&tokens, |index| starts[index]);
            origins[..=self.lead].rotate_right(1);
            origins
        });
        origins[address as usize] as usize
    }

    /// The bytes of the source from the command at `address` to its last argument.
    pub(crate) fn span(&self, address: u32) -> Range<usize> {
        let addresses = address..Command::at(&self.tokens, address).end();
        let last = addresses.max_by_key(|&address| self.origin(address)).unwrap_or(address);
        self.origin(address)..self.token_span(last).end
    }

    /// The bytes of the source that one token came from.
    pub(crate) fn token_span(&self, address: u32) -> Range<usize> {
        self.span_at(self.origin(address))
    }

    /// The bytes of the token that starts at this byte of the source.
    pub fn span_at(&self, start: usize) -> Range<usize> {
        let length = lex::characters(&self.source[start..]).next().map_or(0, |(span, _)| span.end);
        self.literal_at(start).map_or(start..start + length, |literal| literal.span.clone())
    }
}

impl std::fmt::Debug for Program {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Program").field(&self.source).finish()
    }
}

/// A text that is known to be a program, before its repeats are written out.
pub(crate) struct Unexpanded {
    pub(crate) tokens: Vec<u8>,
    pub(crate) repeats: Repeats,
}

impl Unexpanded {
    /// `limit` is how long it may be, written out.
    pub(crate) fn new(source: &str, limit: usize) -> Result<Unexpanded, BadRepeat> {
        let tokens = lex::bare_tokens(source);
        match Repeats::find(&tokens, limit) {
            Ok(repeats) => Ok(Unexpanded { tokens, repeats }),
            Err((problem, tokens)) => Err(BadRepeat { problem, span: span_of(source, tokens) }),
        }
    }

    fn with_literals(plain: &str, literals: &[Literal]) -> Result<Unexpanded, BadRepeat> {
        let mut code = Unexpanded::new(plain, Program::MAX_LENGTH)?;
        let mut places = lex::tokens(plain).map(|(span, _)| span.start).zip(&mut code.tokens);
        for literal in literals {
            if let Some((_, token)) = places.find(|&(start, _)| start == literal.span.start) {
                *token = literal.token();
            }
        }
        Ok(code)
    }

    /// The tokens written out, and how many arguments stood before the first command. That
    /// command has been moved to the front.
    pub(crate) fn tokens(&self) -> (Vec<u8>, usize) {
        let mut tokens = self.repeats.expand(&self.tokens, |index| self.tokens[index]);
        let Some(lead) = tokens.iter().position(|&token| !language::kind(token).is_argument())
        else {
            return (Vec::new(), 0);
        };
        tokens[..=lead].rotate_right(1);
        (tokens, lead)
    }
}

/// The error, with the spelling if its brackets are a cuber's commutator or conjugate.
fn with_advice(bad: BadRepeat, source: &str) -> SyntaxError {
    let (has_no_count, mut error) = (bad.problem == Problem::NoCount, SyntaxError::from(bad));
    let close = error.span.start;
    // The outermost brackets that are all notation.
    let opens = source[..close].rmatch_indices('[').take(MAX_NESTED_COMMUTATORS);
    let advice = opens.filter(|_| has_no_count).filter_map(|(open, _)| {
        let advise = |size| cubers::advice_on_brackets(&source[open..], size);
        let (length, help) = advise(Size::THREE).filter(|(length, _)| open + length > close)?;
        let is_for_any_size = Size::new(4).ok().and_then(advise).is_some_and(|it| it.1 == help);
        Some((
            open..open + length,
            if is_for_any_size { help } else { help + " on the 3×3×3 cube" },
        ))
    });
    if let Some((span, help)) = advice.last() {
        let message = "square brackets are a repeat: Cubically has no commutators or conjugates";
        error = SyntaxError::new(message, span).with_help(help);
    }
    error
}

/// The bytes of the source that some of its tokens cover.
pub(crate) fn span_of(source: &str, tokens: Range<usize>) -> Range<usize> {
    let spans = lex::tokens(source).map(|(span, _)| span).take(tokens.end).skip(tokens.start);
    spans.reduce(|first, last| first.start..last.end).unwrap_or_default()
}
