//! The race between the drafts of a template.

use std::sync::Arc;

use oddball_text::SyntaxError;

use super::code::assemble::assemble;
use super::code::beam::{Choices, Effort, Memo};
use super::code::refold::refold;
use super::code::script::Script;
use super::code::tools::Tools;
use super::draft::facts::{Facts, Machine};
use super::draft::share::Phrases;
use super::draft::{Draft, Folding};
use crate::run::task::{self, Meter};
use crate::spec::start::Start;
use oddball_cubically::{Program, Template, codepage};

/// Each round's beam is this many times as wide as the last.
const GROWTH: usize = 3;
/// More nodes than this take over a hundred megabytes, and gain next to nothing.
const MAX_NODES: usize = 1 << 17;
/// While cubes are chosen, one node in this many goes on through a short text, with a beam of this
/// width times the fourth root of the nodes.
const NODES_PER_START: usize = 4;
const NARROW: usize = 6;
/// The widths of the text golfer's first and last wide beam.
const FIRST_TEXT_WIDTH: usize = 12;
const MAX_TEXT_WIDTH: usize = 1 << 19;
/// The nodes of the pass that keeps the best cubes, and golfs their texts with a wide beam.
const POLISHING_NODES: usize = 64;
/// What a phrase must save to get a function, in bytes, and the uses for which a byte gets a
/// variable. Each pair makes a draft.
const SHARING: [(Option<usize>, Option<usize>); 7] = [
    (Some(1), None),
    (Some(3), None),
    (Some(6), None),
    (Some(12), None),
    (None, Some(6)),
    (Some(3), Some(6)),
    (Some(12), Some(4)),
];

/// A template's compilation, which goes on for as long as it is asked to.
pub(crate) struct Compiler {
    written: Draft,
    start: Facts,
    /// How many functions the code before has defined.
    functions: usize,
    tools: Tools,
    entrants: Vec<Entrant>,
    /// That of the last round.
    width: usize,
    /// That of the text golfer's next wide beam.
    text_width: usize,
    best: Vec<u8>,
}

struct Entrant {
    draft: Draft,
    script: Script,
    memo: Memo,
    /// Its shortest program so far, and the cubes of that.
    length: usize,
    choices: Choices,
}

impl Compiler {
    /// Finds a first answer. An error points at a literal or a command that cannot be compiled.
    pub(crate) fn new(template: &Template, start: &Start) -> Result<Compiler, SyntaxError> {
        let mut compiler = Compiler {
            written: Draft::read(
                template.with_holes(),
                start.context.model.layers,
                &start.free_variables,
            )?,
            start: Facts::at_start(start),
            functions: start.functions,
            tools: Tools::new(start),
            entrants: Vec::new(),
            width: 1,
            text_width: FIRST_TEXT_WIDTH,
            best: Vec::new(),
        };
        let effort = Effort { nodes: 1, text_starts: 1, text_width: 1, is_first: true };
        let mut attempt = |folding| {
            compiler.entrants.clear();
            compiler.enter(compiler.simplified(folding));
            task::finish(async |meter| compiler.pass(0, effort, false, meter).await)
        };
        compiler.best =
            attempt(Folding::All).or_else(|error| attempt(Folding::Literals).or(Err(error)))?;
        Ok(compiler)
    }

    /// The shortest program so far, in the code page. Each hole is a `TEXT_LITERAL` in it.
    pub(crate) fn best(&self) -> &[u8] {
        &self.best
    }

    /// Does one more round, of about three times the work of the last, unless that had the width
    /// `last_width`. It shows `found` each program, shorter or not.
    pub(crate) async fn widen(
        &mut self,
        last_width: usize,
        found: impl Fn(&[u8]),
        meter: &mut Meter,
    ) -> bool {
        if self.width >= last_width {
            return false;
        }
        if self.width == 1 {
            self.enter_rivals(meter).await;
        }
        self.width = (self.width * GROWTH).min(last_width);
        let nodes = self.width.min(MAX_NODES);
        let (text_starts, text_width) =
            (nodes.div_ceil(NODES_PER_START), NARROW * nodes.isqrt().isqrt());
        let broad = Effort { nodes, text_starts, text_width, is_first: false };
        let choosing = self.passes(broad, false, &found, meter).await;
        let (nodes, text_width) =
            (nodes.min(POLISHING_NODES), self.text_width.min(last_width.max(text_width)));
        let deep = Effort { nodes, text_starts: 1, text_width, is_first: false };
        let polishing = self.passes(deep, true, &found, meter).await;
        // The wide beam catches up until it does as much work as the search for cubes.
        let growth = if polishing < choosing { 2 * GROWTH } else { GROWTH };
        self.drop_stragglers();
        self.text_width = (self.text_width * growth).min(MAX_TEXT_WIDTH);
        true
    }

    /// Makes a pass for each draft, and returns the work done.
    async fn passes(
        &mut self,
        effort: Effort,
        is_guided: bool,
        found: &impl Fn(&[u8]),
        meter: &mut Meter,
    ) -> u64 {
        let before = meter.spent();
        for at in 0..self.entrants.len() {
            let Ok(program) = self.pass(at, effort, is_guided, meter).await else { continue };
            found(&program);
            if program.len() < self.best.len() {
                self.best = program;
            }
        }
        meter.spent() - before
    }

    /// A narrow beam says little about a draft, so at first only those far behind are given up. It
    /// flatters sharing, so the best draft without that keeps its place longest.
    fn drop_stragglers(&mut self) {
        self.entrants.sort_by_key(|entrant| entrant.length);
        let best = self.entrants[0].length;
        // How many bytes a draft may lag, and how many drafts go on, as the beam widens.
        let (lag, most) = match self.text_width {
            ..100 => (4 + best / 8, usize::MAX),
            100..1000 => (3 + best / 20, 3),
            1000..10_000 => (1 + best / 50, 1),
            _ => (0, 1),
        };
        let plain = self.entrants.iter().position(|entrant| !entrant.draft.shares());
        let mut places = 0..;
        self.entrants.retain(|entrant| {
            let place = places.next();
            entrant.length - best <= lag && (place < Some(most) || place == plain)
        });
    }

    async fn pass(
        &mut self,
        at: usize,
        effort: Effort,
        is_guided: bool,
        meter: &mut Meter,
    ) -> Result<Vec<u8>, SyntaxError> {
        let Entrant { draft, script, memo, choices, .. } = &mut self.entrants[at];
        let guide = if is_guided { &*choices } else { &Choices::default() };
        let found = script.search(effort, guide, memo, &mut self.tools, meter).await?;
        let program = assemble(draft, &found.blocks, self.functions)?;
        let program = refold(&self.without_idle_stops(&program).unwrap_or(program));
        let entrant = &mut self.entrants[at];
        if program.len() <= entrant.length {
            (entrant.length, entrant.choices) = (program.len(), found.choices);
        }
        Ok(program)
    }

    /// Reads a compiled program back, now that all its values are known, to see which `&` can go.
    fn without_idle_stops(&self, program: &[u8]) -> Option<Vec<u8>> {
        let stops = program.iter().filter(|&&token| token == b'&').count();
        // The functions of the code before would be taken for the program's own.
        if stops == 0 || self.functions > 0 {
            return None;
        }
        let parsed = Program::parse(&codepage::decode(program).ok()?).ok()?;
        let draft = Draft::read(&parsed, self.machine().model.layers, &[]).ok()?;
        let mut is_idle =
            Some(draft.idle_stops(self.machine())).filter(|all| all.len() == stops)?.into_iter();
        Some(
            program
                .iter()
                .copied()
                .filter(|&token| token != b'&' || is_idle.next() == Some(false))
                .collect(),
        )
    }

    fn machine(&self) -> Machine<'_> {
        Machine { start: &self.start, model: &self.tools.context.model }
    }

    fn simplified(&self, folding: Folding) -> Draft {
        let mut draft = self.written.clone();
        draft.simplify(self.machine(), folding);
        draft
    }

    fn enter(&mut self, draft: Draft) {
        if self.entrants.iter().all(|entrant| entrant.draft != draft) {
            let script = Script::of(&draft, &self.start, &mut self.tools);
            let (memo, choices) = Default::default();
            self.entrants.push(Entrant { draft, script, memo, length: usize::MAX, choices });
        }
    }

    /// Enters the drafts that may beat the plain one.
    async fn enter_rivals(&mut self, meter: &mut Meter) {
        let context = Arc::clone(&self.tools.context);
        let plain = self.entrants[0].draft.clone();
        let mut clever = plain.clone();
        clever.stop_early(self.machine());
        self.enter(clever.clone());
        clever.reuse_notepad(self.machine());
        clever.simplify(self.machine(), Folding::All);
        self.enter(clever.clone());
        self.enter(self.simplified(Folding::Literals));
        for (least_gain, least_uses) in SHARING {
            let mut draft = Some(clever.clone());
            if let Some(least_gain) = least_gain {
                let phrases = Phrases::find(&clever, least_gain, &context.model, meter).await;
                draft = clever.with_functions(&phrases, &context.model);
            }
            if let Some(least_uses) = least_uses {
                draft = draft.and_then(|draft| draft.with_variables(least_uses, self.machine()));
            }
            draft.into_iter().for_each(|draft| self.enter(draft));
        }
    }
}
