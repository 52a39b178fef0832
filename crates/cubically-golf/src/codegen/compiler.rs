//! The compilation of one draft, with wider and wider beams.

use std::collections::HashSet;
use std::sync::Arc;

use oddball_cubically::SyntaxError;
use oddball_cubically::language::token::FIRST_VARIABLE;
use oddball_cubically::language::{Operator, Parts};
use oddball_cubically_ir::commands::{Commands, Operation};

use super::code::assemble::assemble;
use super::code::beam::{Beam, Effort, Memo};
use super::code::script::Script;
use super::code::tools::Tools;
use super::draft::constants::{Constants, Propagation};
use super::draft::simplify::{Folding, simplify};
use super::draft::{Draft, expand, flatten, share, shortcuts};
use super::operands::{MAX_OPERAND, factors};
use crate::meter::{self, Meter};
use crate::target::repeats;
use crate::target::start::Start;

/// Each beam is this many times as wide as the last.
const GROWTH: usize = 3;
/// More nodes than this take over a hundred megabytes, and gain next to nothing.
const MAX_NODES: usize = 1 << 17;
/// One node in this many goes on through a short text, with a beam of this width times the fourth
/// root of the nodes.
const NODES_PER_START: usize = 4;
const NARROW: usize = 6;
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

/// A factor that is no product of sums takes 3 ms to find, so more would delay the first answer.
const MAX_HARD_FACTORS: usize = 400;

fn check_factors(draft: &Draft) -> Result<(), SyntaxError> {
    let mut hard = HashSet::new();
    for item in draft.items() {
        if let Operation::Literal(Operator::Multiply, factor) = item.operation
            && factors(factor.unsigned_abs(), MAX_OPERAND).is_none()
            && hard.insert(factor)
            && hard.len() > MAX_HARD_FACTORS
        {
            let message = format!(
                "the limit is {MAX_HARD_FACTORS} different factors that are not products of 1 to {MAX_OPERAND}"
            );
            return Err(SyntaxError::new(message, item.span.clone()));
        }
    }
    Ok(())
}

/// What all the drafts of one program have in common.
struct Original {
    /// The commands as they are written.
    draft: Draft,
    start: Constants,
    /// How many functions the code before has defined.
    functions: usize,
}

impl Original {
    fn propagation<'a>(&'a self, tools: &'a Tools) -> Propagation<'a> {
        Propagation { start: &self.start, model: &tools.context.model, liveness: None }
    }

    fn simplified(&self, mut draft: Draft, folding: Folding, tools: &Tools) -> Draft {
        simplify(&mut draft, self.propagation(tools), folding);
        draft
    }

    /// `draft` with the literals expanded that no face can show, if it has any.
    fn expanded(&self, draft: &Draft, tools: &Tools) -> Result<Option<Draft>, SyntaxError> {
        let expanded = expand::literals(draft, self.propagation(tools))?;
        Ok(expanded.map(|draft| self.simplified(draft, Folding::Literals, tools)))
    }
}

/// The compilation of one draft of a program, which goes on for as long as it is asked to.
pub(crate) struct Compiler {
    original: Arc<Original>,
    draft: Draft,
    script: Script,
    tools: Tools,
    memo: Memo,
    /// That of the last beam.
    width: usize,
    /// The shortest program so far.
    best: Vec<u8>,
}

impl Compiler {
    /// Finds a first answer, from the plainest draft that has one. An error points at a literal that
    /// cannot be compiled.
    pub(crate) fn new(commands: &Commands, start: &Start) -> Result<Compiler, SyntaxError> {
        let free = start.free_variables.iter().map(|name| usize::from(name - FIRST_VARIABLE));
        let free = free.fold(Parts::NONE, |all, index| all | Parts::variable(index));
        let original = Arc::new(Original {
            draft: flatten::draft(&commands.0, start.context.model.layers, free),
            start: Constants::at_start(start),
            functions: start.functions,
        });
        let tools = Tools::new(start);
        let compile = |draft| {
            meter::finish(async |meter| Compiler::of_draft(&original, draft, &tools, meter).await)
        };
        let attempt = |folding| {
            let draft = original.simplified(original.draft.clone(), folding, &tools);
            check_factors(&draft)?;
            // Two faces together, or a larger cube, may serve a literal as it stands.
            compile(draft.clone())
                .or_else(|error| original.expanded(&draft, &tools)?.map_or(Err(error), compile))
        };
        attempt(Folding::All).or_else(|error| attempt(Folding::Literals).or(Err(error)))
    }

    async fn of_draft(
        original: &Arc<Original>,
        draft: Draft,
        tools: &Tools,
        meter: &mut Meter,
    ) -> Result<Compiler, SyntaxError> {
        let mut tools = tools.clone();
        let mut compiler = Compiler {
            original: Arc::clone(original),
            script: Script::of(&draft, &original.start, &mut tools),
            draft,
            tools,
            memo: Memo::default(),
            width: 1,
            best: Vec::new(),
        };
        let effort = Effort { nodes: 1, text_starts: 1, text_width: 1, is_first: true };
        compiler.pass(effort, meter).await?;
        Ok(compiler)
    }

    /// The shortest program so far, in the code page. Each hole is a `TEXT_LITERAL` in it.
    pub(crate) fn best(&self) -> &[u8] {
        &self.best
    }

    /// Whether its texts share functions or variables, which a narrow beam flatters.
    pub(crate) fn shares(&self) -> bool {
        self.draft.shares()
    }

    /// Compiles the draft again with about three times the work, unless the last beam had the width
    /// `last_width`.
    pub(crate) async fn widen(&mut self, last_width: usize, meter: &mut Meter) -> bool {
        if self.width >= last_width {
            return false;
        }
        self.width = (self.width * GROWTH).min(last_width);
        let nodes = self.width.min(MAX_NODES);
        let (text_starts, text_width) =
            (nodes.div_ceil(NODES_PER_START), NARROW * nodes.isqrt().isqrt());
        // A beam that keeps no way back may lose every node. Then the answer stays as it is.
        let _ = self.pass(Effort { nodes, text_starts, text_width, is_first: false }, meter).await;
        true
    }

    /// One pass of a beam.
    async fn pass(&mut self, effort: Effort, meter: &mut Meter) -> Result<(), SyntaxError> {
        let beam = Beam::new(&self.script, effort, &mut self.memo, &mut self.tools);
        let codes = beam.run(meter).await?;
        let propagation = self.original.propagation(&self.tools);
        let stops = shortcuts::needless_stops(&self.draft, &codes, propagation);
        let program =
            repeats::fold(&assemble(&self.draft, &codes, &stops, self.original.functions)?);
        if effort.is_first || program.len() <= self.best.len() {
            self.best = program;
        }
        Ok(())
    }

    /// The other drafts that may beat this first one, each with its first answer.
    pub(crate) async fn rivals(&self, meter: &mut Meter) -> Vec<Compiler> {
        let (original, tools) = (&self.original, &self.tools);
        let propagation = original.propagation(tools);
        let mut clever = self.draft.clone();
        shortcuts::stop_early(&mut clever, propagation);
        let mut drafts = vec![clever.clone()];
        shortcuts::reuse_notepad(&mut clever, propagation);
        simplify(&mut clever, propagation, Folding::All);
        // Folding may peel a round off a repeat, which does not always pay.
        let unfolded = original.simplified(original.draft.clone(), Folding::Literals, tools);
        drafts.extend([clever.clone(), unfolded]);
        for (least_gain, least_uses) in SHARING {
            let mut draft = Some(clever.clone());
            if let Some(least_gain) = least_gain {
                let phrases = share::phrases(&clever, least_gain, propagation.model, meter).await;
                draft = share::with_functions(&clever, &phrases, propagation.model);
            }
            if let Some(least_uses) = least_uses {
                draft = draft.and_then(|it| share::with_variables(&it, least_uses, propagation));
            }
            drafts.extend(draft);
        }
        let mut rivals = Vec::new();
        for (at, draft) in drafts.iter().enumerate() {
            if *draft != self.draft && !drafts[..at].contains(draft) {
                // A draft that folds less may have a literal that cannot be compiled.
                rivals.extend(Compiler::of_draft(original, draft.clone(), tools, meter).await);
            }
        }
        rivals
    }
}
