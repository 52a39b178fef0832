//! The running program's tokens, into which `¶` and `▦` splice more.
//!
//! Nothing ever moves, so the addresses on the stacks and in compiled code stay right. Spliced code
//! is appended, the command that it replaces becomes a pointer to it, and it ends with a pointer
//! back.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::language::{Command, END, Kind, token};
use crate::program::Program;
use crate::program::literal::Value;

/// Stands where a replaced command was.
const SPLICED: u8 = 0xFC;
/// Ends spliced code. The four bytes after it are the address at which the program goes on.
const LINK: u8 = 0xFB;
/// About what a splice takes in `segments` and `replacements`, with their spare room.
const BYTES_PER_SEGMENT: usize = 32;

/// Code that was appended to the program.
#[derive(Clone, Copy)]
struct Segment {
    start: u32,
    /// The command in a source that led to it, through however many others. It is the segment's
    /// own start if it is a source itself.
    site: u32,
}

#[derive(Clone)]
pub(crate) struct Code {
    tokens: Arc<Vec<u8>>,
    /// The start of the code that replaces each `SPLICED`.
    replacements: FxHashMap<u32, u32>,
    segments: Vec<Segment>,
    /// The source to which places refer, and the address of its first token.
    program: Program,
    start: u32,
    /// The templates among the sources, each with the address of its first token.
    templates: Vec<(u32, Program)>,
    /// The characters that count towards `Program::MAX_LENGTH`.
    length: usize,
}

/// Where skipping leads.
pub(crate) struct Skip {
    pub(crate) to: u32,
    /// Whether the program ended first.
    pub(crate) past_the_end: bool,
    /// How many tokens were passed over.
    pub(crate) tokens: usize,
}

impl Code {
    pub(crate) fn new(program: &Program) -> Code {
        Code {
            tokens: Arc::clone(program.shared_tokens()),
            replacements: FxHashMap::default(),
            segments: Vec::new(),
            program: program.clone(),
            start: 0,
            templates: as_template(0, program).into_iter().collect(),
            length: program.tokens().len() - 1,
        }
    }

    pub(crate) fn program(&self) -> &Program {
        &self.program
    }

    pub(crate) fn start(&self) -> u32 {
        self.start
    }

    /// How many more characters the limit allows.
    pub(crate) fn room(&self) -> usize {
        Program::MAX_LENGTH - self.length
    }

    pub(crate) fn splices(&self) -> usize {
        self.replacements.len()
    }

    /// The bytes that a clone may come to own alone.
    pub(crate) fn weight(&self) -> usize {
        if self.segments.is_empty() {
            0
        } else {
            self.tokens.len() + BYTES_PER_SEGMENT * self.segments.len()
        }
    }

    /// The code that has replaced the command at `address`, as long as none of it has run.
    pub(crate) fn replacement(&self, address: u32) -> Option<String> {
        let tokens = &self.tokens[*self.replacements.get(&address)? as usize..];
        let code = tokens.iter().take_while(|&&token| token != LINK);
        Some(code.map(|&token| token::character(token).unwrap_or('\u{FFFD}')).collect())
    }

    /// Follows the pointers from `address` to a command, or to the end.
    #[inline(always)]
    pub(crate) fn resolve(&self, address: u32) -> u32 {
        if matches!(self.token(address), SPLICED | LINK) { self.follow(address) } else { address }
    }

    fn follow(&self, mut address: u32) -> u32 {
        loop {
            address = match self.tokens[address as usize] {
                SPLICED => self.replacements[&address],
                LINK => self.link(address),
                _ => return address,
            };
        }
    }

    fn link(&self, address: u32) -> u32 {
        u32::from_le_bytes(std::array::from_fn(|byte| self.tokens[address as usize + 1 + byte]))
    }

    /// Whether no command runs from `address`. Unlike `command`, it reads no arguments.
    #[inline]
    pub(crate) fn is_end(&self, address: u32) -> bool {
        self.token(self.resolve(address)) == END
    }

    /// The kind of the command that runs next from `address`, which must not be the end.
    #[inline]
    pub(crate) fn kind(&self, address: u32) -> Kind {
        token::kind(self.token(self.resolve(address)))
    }

    /// The command that runs next from `address`.
    #[inline(always)]
    pub(crate) fn command(&self, address: u32) -> Option<Command<'_>> {
        let address = self.resolve(address);
        (self.tokens[address as usize] != END).then(|| Command::at(&self.tokens, address))
    }

    #[inline]
    pub(crate) fn token(&self, address: u32) -> u8 {
        self.tokens[address as usize]
    }

    /// The literal at `address`, with its text as written.
    pub(crate) fn literal(&self, address: u32) -> Option<(&Value, &str)> {
        if !matches!(self.token(address), token::NUMBER_LITERAL | token::TEXT_LITERAL) {
            return None;
        }
        let (start, template) = self.templates.iter().rfind(|(start, _)| *start <= address)?;
        let literal = template.literal_at(template.origin(address - start))?;
        Some((&literal.value, &template.source()[literal.span.clone()]))
    }

    /// A command and its arguments, with `�` for a character outside the code page.
    pub(crate) fn text(&self, command: &Command<'_>) -> String {
        let mut text = String::new();
        for address in command.address..command.end() {
            let token = self.token(address);
            if token.is_ascii_digit() && self.token(address - 1) == token::NUMBER_LITERAL {
                text.push(' ');
            }
            match self.literal(address) {
                Some((_, written)) => text += written,
                None => text.push(token::character(token).unwrap_or('\u{FFFD}')),
            }
        }
        text
    }

    /// Passes over commands from `address` up to and including the one that `is_last` picks.
    fn pass(&self, mut address: u32, mut is_last: impl FnMut(Kind) -> bool) -> Skip {
        let mut tokens = 0;
        while let Some(command) = self.command(address) {
            address = command.end();
            tokens += 1 + command.arguments().len();
            if is_last(command.kind) {
                return Skip { to: address, past_the_end: false, tokens };
            }
        }
        Skip { to: address, past_the_end: true, tokens }
    }

    /// Passes over one command, or one `{…}`.
    pub(crate) fn skip(&self, address: u32) -> Skip {
        self.pass(address, ends_skip())
    }

    /// Passes over the next newline.
    pub(crate) fn skip_line(&self, address: u32) -> Skip {
        self.pass(address, |kind| kind == Kind::Return)
    }

    /// Replaces the command at `address` with `tokens`, for which there must be room.
    pub(crate) fn splice(&mut self, address: u32, tokens: &[u8]) {
        let mut back = Command::at(&self.tokens, address).end();
        if self.token(back) == LINK {
            // Without this short cut, leaving a `¶` that a `¶` read would pass through them all.
            back = self.link(back);
        }
        let start = self.append(tokens, Some(self.site(address)));
        let all = Arc::make_mut(&mut self.tokens);
        all.push(LINK);
        all.extend(back.to_le_bytes());
        all[address as usize] = SPLICED;
        self.replacements.insert(address, start);
    }

    /// Adds another program, for which there must be room. Places refer to it from now on.
    pub(crate) fn extend(&mut self, program: &Program) {
        let tokens = program.tokens();
        self.start = self.append(&tokens[..tokens.len() - 1], None);
        Arc::make_mut(&mut self.tokens).push(END);
        self.program = program.clone();
        self.templates.extend(as_template(self.start, program));
    }

    fn append(&mut self, tokens: &[u8], site: Option<u32>) -> u32 {
        let start = self.tokens.len() as u32;
        self.segments.push(Segment { start, site: site.unwrap_or(start) });
        Arc::make_mut(&mut self.tokens).extend_from_slice(tokens);
        self.length += tokens.len();
        start
    }

    /// The command in a source that `address` is, or was spliced in for.
    fn site(&self, address: u32) -> u32 {
        let before = self.segments.partition_point(|segment| segment.start <= address);
        match self.segments[..before].last() {
            Some(segment) if segment.site != segment.start => segment.site,
            _ => address,
        }
    }

    pub(crate) fn is_spliced(&self, address: u32) -> bool {
        self.site(address) != address
    }

    /// The address in the latest program of the command at `address`, or of the one that it was
    /// spliced in for.
    pub(crate) fn source_address(&self, address: u32) -> Option<u32> {
        self.site(address).checked_sub(self.start)
    }

    /// Where the command at `address` starts in the source, unless it is from an earlier one.
    pub(crate) fn offset(&self, address: u32) -> Option<usize> {
        Some(self.program.origin(self.source_address(address)?))
    }

    /// As `offset`, but up to the end of its arguments.
    pub(crate) fn span(&self, address: u32) -> Option<Range<usize>> {
        Some(self.program.span(self.source_address(address)?))
    }
}

/// Is given the commands after a skip in turn, and says of each whether it is the last one skipped.
fn ends_skip() -> impl FnMut(Kind) -> bool {
    let mut depth = 0u32;
    move |kind| {
        match kind {
            Kind::OpenBlock => depth += 1,
            Kind::CloseBlock => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0
    }
}

/// How many of these commands a skip passes over, unless it needs more.
pub(crate) fn skipped_among(mut commands: impl Iterator<Item = Kind>) -> Option<usize> {
    commands.position(ends_skip()).map(|last| last + 1)
}

fn as_template(start: u32, program: &Program) -> Option<(u32, Program)> {
    (!program.literals().is_empty()).then(|| (start, program.clone()))
}
