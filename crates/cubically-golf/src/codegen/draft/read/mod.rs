//! Reads a template's commands into blocks.

mod command;

use oddball_text::SyntaxError;

use super::repeats::{self, Piece};
use super::{Action, Block, Control, Draft, Item, Parts, Test, Verbatim};
use command::{Command, Setting};
use oddball_cubically::Program;
use oddball_cubically::language::token::FIRST_VARIABLE;
use oddball_cubically::language::{self, Kind};

impl Draft {
    /// The template as it is written. It may follow the turns of `layers`, and use the `free`
    /// variables. An error points at what cannot be compiled at all.
    pub(in crate::codegen) fn read(
        program: &Program,
        layers: u16,
        free: &[u8],
    ) -> Result<Draft, SyntaxError> {
        let pieces = repeats::pieces(program)?;
        let has =
            |wanted: fn(Kind) -> bool| pieces.iter().filter_map(|piece| piece.kind()).any(wanted);
        let turns = has(|kind| {
            matches!(kind, Kind::Turn(_) | Kind::Dotted(..) | Kind::Scramble | Kind::ReadNet)
        });
        let is_watched = turns && has(|kind| kind == Kind::StopWhenSolved);
        let layers = if is_watched { 0 } else { layers };
        let setting = Setting { layers, turns, is_watched };
        let mut reader = Reader {
            setting,
            blocks: vec![Block::default()],
            braces: Vec::new(),
            skips: Vec::new(),
        };
        for group in pieces.chunk_by(|_, next| next.is_argument()) {
            match group[0] {
                Piece::Open => reader.end_block(Control::OpenRepeat),
                Piece::Close(count, _) => reader.end_block(Control::CloseRepeat(count)),
                Piece::Token(..) => reader.take(Command::new(program, group)?)?,
            }
        }
        let blocks = reader.finish()?;
        let own = named_variables(&blocks);
        let free = free.iter().map(|name| usize::from(name - FIRST_VARIABLE));
        let spare = free.fold(Parts::NONE, |all, index| all | Parts::variable(index)).without(own);
        let mut draft =
            Draft { blocks, spare, own, shared: Parts::NONE, has_phrases: false, is_watched };
        draft.settle_brackets();
        Ok(draft)
    }
}

fn named_variables(blocks: &[Block]) -> Parts {
    let parts = blocks.iter().flat_map(|block| &block.items).map(|item| match item.action {
        Action::Load(variable) => Parts::variable(variable),
        // A hole has its own search, which sees what the code round it uses.
        Action::Verbatim(ref hole) if hole.code == [language::token::TEXT_LITERAL] => Parts::NONE,
        Action::Verbatim(Verbatim { reads, writes, .. }) => reads | writes,
        ref other => other.writes(),
    });
    parts.fold(Parts::NONE, |all, parts| all | parts).without(Parts::LOCATIONS)
}

struct Reader<'a> {
    setting: Setting,
    blocks: Vec<Block>,
    /// For each open `{`, whether a skip may pass over it.
    braces: Vec<bool>,
    /// The skips that have just been read. Each but the last may skip the next.
    skips: Vec<Command<'a>>,
}

impl<'a> Reader<'a> {
    fn end_block(&mut self, end: Control) {
        self.blocks.last_mut().expect("there is always a block").end = end;
        self.blocks.push(Block::default());
    }

    fn take(&mut self, command: Command<'a>) -> Result<(), SyntaxError> {
        if matches!(command.kind, Kind::SkipIfZero | Kind::SkipUnlessZero) {
            self.skips.push(command);
            return Ok(());
        }
        let is_skipped = self.open_skip()?;
        match command.kind {
            Kind::OpenBlock => {
                self.braces.push(is_skipped);
                return Ok(());
            }
            Kind::CloseBlock => {
                if self.braces.pop() == Some(true) {
                    self.end_block(Control::EndSkip);
                }
            }
            Kind::OpenLoop => self.end_block(Control::OpenLoop(command.test()?)),
            Kind::CloseLoop => self.end_block(Control::CloseLoop(command.test()?)),
            Kind::Stop => self.end_block(Control::Stop(command.test()?)),
            Kind::Define => self.end_block(Control::Define),
            Kind::Return => self.end_block(Control::Return),
            Kind::Call => {
                if let Some(number) = command.function_number() {
                    self.end_block(Control::Call(number));
                }
            }
            _ => {
                let items: Vec<Item> = command.items(self.setting)?;
                self.blocks.last_mut().expect("there is always a block").items.extend(items);
            }
        }
        if is_skipped {
            self.end_block(Control::EndSkip);
        }
        Ok(())
    }

    /// Starts a skip if the command that comes next has one, and says whether it has.
    fn open_skip(&mut self) -> Result<bool, SyntaxError> {
        let skips = std::mem::take(&mut self.skips);
        let test = match &skips[..] {
            [] => return Ok(false),
            [skip] => skip.test()?,
            chain => Test::Verbatim(Command::chain(chain)?),
        };
        self.end_block(Control::Skip(test));
        Ok(true)
    }

    fn finish(mut self) -> Result<Vec<Block>, SyntaxError> {
        let open = usize::from(self.open_skip()?) + self.braces.iter().filter(|&&is| is).count();
        (0..open).for_each(|_| self.end_block(Control::EndSkip));
        Ok(self.blocks)
    }
}
