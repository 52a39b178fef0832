//! What the beam must do for a draft, step by step.

use std::ops::Range;

use oddball_cubically::language::Parts;
use oddball_cubically::language::token::{LOAD, PRINT_BYTE, PRINT_NUMBER, STORE, SWAP};
use oddball_cubically_ir::commands::Operation;
use rustc_hash::FxHashMap;

use super::joins::{self, Exit, Visit};
use super::literals::{self, Site};
use super::ranking::{HORIZON, Hint};
use super::step::{Place, Step};
use super::tools::Tools;
use crate::codegen::draft::constants::{Constants, Propagation};
use crate::codegen::draft::flow::Flow;
use crate::codegen::draft::liveness::Liveness;
use crate::codegen::draft::{Draft, Item};
use crate::target::state::Known;
use crate::target::turn::LayerTurn;

/// A step, and where it stands.
pub(super) struct Line {
    pub(super) step: Step,
    pub(super) input: Option<i32>,
    /// The cube to which the code must come back.
    pub(super) home: Option<Place>,
    /// See [`Visit::may_drift`].
    pub(super) may_drift: bool,
    /// Whether the cube that it leaves serves nothing else, since its block then goes home or stops.
    pub(super) is_last: bool,
    /// The hints for the literals after it. There may be fewer.
    pub(super) hints: Range<usize>,
    /// The literal that it is for, and what to say if no code is found.
    pub(super) span: Range<usize>,
    pub(super) obstacle: &'static str,
}

pub(in crate::codegen) struct Script {
    pub(super) lines: Vec<Line>,
    pub(super) hints: Vec<Hint>,
    /// The block that each [`Step::Begin`] starts.
    pub(super) order: Vec<usize>,
    /// How many blocks the draft has, with those that are never reached.
    pub(super) blocks: usize,
    /// Whether an unknown cube may be turned and turned back.
    pub(super) may_probe: bool,
}

impl Script {
    pub(in crate::codegen) fn of(draft: &Draft, start: &Constants, tools: &mut Tools) -> Script {
        let context = std::sync::Arc::clone(&tools.context);
        let flow = Flow::of(draft);
        let liveness = Liveness::of(draft, &flow);
        let constants = Propagation { start, model: &context.model, liveness: Some(&liveness) }
            .run(draft, &flow);
        let is_reached: Vec<_> = constants.iter().map(Option::is_some).collect();
        let visits = joins::visits(draft, &flow, &is_reached);
        let may_probe = !draft.is_watched && context.model.layers != 0;
        let order = visits.iter().map(|visit| visit.block).collect();
        let script = Script {
            lines: Vec::new(),
            hints: Vec::new(),
            order,
            blocks: draft.blocks.len(),
            may_probe,
        };
        let is_pinned = draft.uses_cube();
        let max_repeated = literals::max_repeated(draft, &context.model);
        let mut author =
            Author { draft, liveness: &liveness, tools, script, is_pinned, max_repeated };
        let named = |visit: &Visit| {
            let exit = match visit.exit {
                Exit::First { join, .. } | Exit::Back(join) => Some(join),
                Exit::Free => None,
            };
            [visit.entry, visit.home, exit].into_iter().flatten()
        };
        let uses = visits.iter().flat_map(|visit| named(visit).map(|join| (join, visit.block)));
        let last_uses: FxHashMap<_, _> = uses.collect();
        for visit in &visits {
            let constants =
                constants[visit.block].clone().expect("only what is reached is visited");
            author.block(visit, constants, flow.successors[visit.block].is_empty());
            for join in named(visit).filter(|join| last_uses[join] == visit.block) {
                author.push(Step::Release(join), None);
            }
        }
        author.script
    }
}

struct Author<'a> {
    draft: &'a Draft,
    liveness: &'a Liveness,
    tools: &'a mut Tools,
    script: Script,
    /// Whether the program has a cube of its own. Then each literal must leave that as it was.
    is_pinned: bool,
    max_repeated: u32,
}

impl Author<'_> {
    fn push(&mut self, step: Step, home: Option<Place>) {
        let hints = self.script.hints.len()..self.script.hints.len() + HORIZON;
        self.script.lines.push(Line {
            step,
            input: None,
            home,
            may_drift: false,
            is_last: false,
            hints,
            span: 0..0,
            obstacle: "",
        });
    }

    fn know(&mut self, constants: &Constants) {
        let step = match (constants.notepad, constants.low_byte) {
            (Some(notepad), _) => Step::Know(notepad, Known::Whole),
            (None, Some(byte)) => Step::Know(byte.into(), Known::LowByte),
            (None, None) => Step::Know(0, Known::Nothing),
        };
        self.push(step, None);
    }

    fn block(&mut self, visit: &Visit, mut constants: Constants, stops: bool) {
        let (is_pinned, block) = (self.is_pinned, &self.draft.blocks[visit.block]);
        let own_cube = |constants: &Constants| constants.cube.map(Place::Fixed);
        let home = |constants: &Constants| {
            if is_pinned { own_cube(constants) } else { visit.home.map(Place::Join) }
        };
        self.push(Step::Begin, None);
        self.know(&constants);
        let entry = if is_pinned { own_cube(&constants) } else { visit.entry.map(Place::Join) };
        self.push(Step::Assume(entry), home(&constants));
        let mut literals = Vec::new();
        for (index, item) in block.items.iter().enumerate() {
            let (before, after) = (constants.clone(), self.liveness.at(visit.block, index + 1));
            constants.apply_compiled(&item.operation, after, self.tools.model());
            if let Some(step) = plain(&item.operation) {
                let touches_cube = item.touches_cube();
                if let Some(cube) = own_cube(&before).filter(|_| touches_cube) {
                    self.push(Step::TurnTo(cube), None);
                }
                self.push(step, None);
                if touches_cube {
                    self.push(Step::Assume(own_cube(&constants)), own_cube(&constants));
                }
            } else {
                let knows_cube = !is_pinned || before.cube.is_some();
                let (draft, max_repeated) = (self.draft, self.max_repeated);
                let site = Site {
                    draft,
                    constants: &before,
                    notepad: item.notepad,
                    after,
                    knows_cube,
                    max_repeated,
                };
                literals.push(self.script.lines.len());
                self.literal(item, &site, home(&before), visit.may_drift && !is_pinned);
            }
            let is_tracked = match item.operation {
                Operation::Text(_) => !after.notepad(),
                ref other => !other.effect().writes.meets(Parts::NOTEPAD),
            };
            if !is_tracked {
                self.know(&constants);
            }
        }
        self.close(&literals, visit.exit);
        let step = match visit.exit {
            _ if is_pinned => own_cube(&constants).filter(|_| !stops).map(Step::TurnTo),
            Exit::Free => None,
            Exit::First { join, is_revisited } => {
                Some(Step::Choose { join, may_turn: is_revisited })
            }
            Exit::Back(join) => Some(Step::TurnTo(Place::Join(join))),
        };
        step.into_iter().for_each(|step| self.push(step, home(&constants)));
    }

    fn literal(&mut self, item: &Item, site: &Site, home: Option<Place>, may_drift: bool) {
        let (step, obstacle) = literals::ways(&item.operation, site, self.tools.model());
        let input = site.constants.input();
        if !self.is_pinned {
            Hint::collect(&step, input, home.is_some(), self.tools, &mut self.script.hints);
        }
        self.push(step, home);
        let line = self.script.lines.last_mut().expect("it has just been added");
        (line.input, line.may_drift) = (input, may_drift);
        (line.span, line.obstacle) = (item.span.clone(), obstacle);
    }

    /// Tells the lines of a block's literals that no later block takes over their cube.
    fn close(&mut self, literals: &[usize], exit: Exit) {
        let Script { lines, hints, .. } = &mut self.script;
        if let (Some(&last), Exit::Free | Exit::Back(_)) = (literals.last(), exit) {
            lines[last].is_last = true;
        }
        for &at in literals.iter().filter(|_| exit == Exit::Free) {
            lines[at].hints.end = lines[at].hints.end.min(hints.len());
        }
    }
}

/// The step for an operation that is no literal.
fn plain(operation: &Operation) -> Option<Step> {
    Some(match *operation {
        Operation::Text(_) | Operation::Literal(..) => return None,
        Operation::Compute(operator, location) => Step::Call(operator.token(), location),
        Operation::PrintNumber(location) => Step::Call(PRINT_NUMBER, location),
        Operation::PrintByte(location) => Step::Call(PRINT_BYTE, location),
        Operation::ReadInteger => Step::Code(b"$".into()),
        Operation::ReadByte => Step::Code(b"~".into()),
        Operation::Store(variable) => Step::Variable(STORE, variable),
        Operation::Load(variable) => Step::Variable(LOAD, variable),
        Operation::Swap(variable) => Step::Variable(SWAP, variable),
        Operation::Turn(letter, quarters) => {
            let turn = LayerTurn::of_letter(letter, quarters.into()).expect("it is 1 to 3");
            Step::Code(turn.after(Default::default()).bytes().collect())
        }
        Operation::Verbatim(ref verbatim) => Step::Code(verbatim.code.clone()),
        Operation::Assume(_) | Operation::Hole => unreachable!("no draft has {operation:?}"),
    })
}
