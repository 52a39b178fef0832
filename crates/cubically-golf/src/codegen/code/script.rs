//! What the beam must do for a draft, step by step.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::literals::{self, Site};
use super::meetings::{self, Exit, Visit};
use super::ranking::{HORIZON, Hint};
use super::step::{Place, Step};
use super::tools::Tools;
use crate::codegen::draft::facts::{Facts, Machine};
use crate::codegen::draft::flow::Flow;
use crate::codegen::draft::needs::Needs;
use crate::codegen::draft::{Action, Draft, Item, Parts};
use crate::target::state::Known;
use oddball_cubically::language::token::{LOAD, STORE, SWAP};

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
    /// Whether an unknown cube may be turned and turned back.
    pub(super) may_probe: bool,
}

impl Script {
    pub(in crate::codegen) fn of(draft: &Draft, start: &Facts, tools: &mut Tools) -> Script {
        let context = std::sync::Arc::clone(&tools.context);
        let flow = Flow::of(draft);
        let needs = Needs::of(draft, &flow);
        let facts = Machine { start, model: &context.model }.facts(draft, &flow, Some(&needs));
        let is_reached: Vec<_> = facts.iter().map(Option::is_some).collect();
        let visits = meetings::visits(draft, &flow, &is_reached);
        let may_probe = !draft.is_watched && context.model.layers != 0;
        let order = visits.iter().map(|visit| visit.block).collect();
        let script = Script { lines: Vec::new(), hints: Vec::new(), order, may_probe };
        let is_pinned = draft.uses_cube();
        let max_repeated = literals::max_repeated(draft, &context.model);
        let mut author = Author { draft, needs: &needs, tools, script, is_pinned, max_repeated };
        let named = |visit: &Visit| {
            let exit = match visit.exit {
                Exit::First { meeting, .. } | Exit::Back(meeting) => Some(meeting),
                Exit::Free => None,
            };
            [visit.entry, visit.home, exit].into_iter().flatten()
        };
        let uses =
            visits.iter().flat_map(|visit| named(visit).map(|meeting| (meeting, visit.block)));
        let last_uses: FxHashMap<_, _> = uses.collect();
        for visit in &visits {
            let facts = facts[visit.block].clone().expect("only what is reached is visited");
            author.block(visit, facts, flow.successors[visit.block].is_empty());
            for meeting in named(visit).filter(|meeting| last_uses[meeting] == visit.block) {
                author.push(Step::Release(meeting), None);
            }
        }
        author.script
    }
}

struct Author<'a> {
    draft: &'a Draft,
    needs: &'a Needs,
    tools: &'a mut Tools,
    script: Script,
    /// Whether the template has a cube of its own. Then each literal must leave that as it was.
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

    fn know(&mut self, facts: &Facts) {
        let step = match (facts.notepad, facts.low_byte) {
            (Some(notepad), _) => Step::Know(notepad, Known::Whole),
            (None, Some(byte)) => Step::Know(byte.into(), Known::LowByte),
            (None, None) => Step::Know(0, Known::Nothing),
        };
        self.push(step, None);
    }

    fn block(&mut self, visit: &Visit, mut facts: Facts, stops: bool) {
        let (is_pinned, block) = (self.is_pinned, &self.draft.blocks[visit.block]);
        let own_cube = |facts: &Facts| facts.cube.map(Place::Fixed);
        let home = |facts: &Facts| {
            if is_pinned { own_cube(facts) } else { visit.home.map(Place::Meeting) }
        };
        self.push(Step::Begin, None);
        self.know(&facts);
        let entry = if is_pinned { own_cube(&facts) } else { visit.entry.map(Place::Meeting) };
        self.push(Step::Assume(entry), home(&facts));
        let mut literals = Vec::new();
        for (index, item) in block.items.iter().enumerate() {
            let (before, after) = (facts.clone(), self.needs.at(visit.block, index + 1));
            facts.apply_compiled(&item.action, after, self.tools.model());
            if let Some(step) = plain(&item.action) {
                let touches_cube = item.action.touches_cube();
                if let Some(cube) = own_cube(&before).filter(|_| touches_cube) {
                    self.push(Step::TurnTo(cube), None);
                }
                self.push(step, None);
                if touches_cube {
                    self.push(Step::Assume(own_cube(&facts)), own_cube(&facts));
                }
            } else {
                let knows_cube = !is_pinned || before.cube.is_some();
                let (draft, max_repeated) = (self.draft, self.max_repeated);
                let site = Site { draft, facts: &before, after, knows_cube, max_repeated };
                literals.push(self.script.lines.len());
                self.literal(item, &site, home(&before), visit.may_drift && !is_pinned);
            }
            let is_tracked = match item.action {
                Action::Text(_) => !after.meets(Parts::NOTEPAD),
                Action::LeaveByte(_) => true,
                ref other => !other.writes().meets(Parts::NOTEPAD),
            };
            if !is_tracked {
                self.know(&facts);
            }
        }
        self.close(&literals, visit.exit);
        let step = match visit.exit {
            _ if is_pinned => own_cube(&facts).filter(|_| !stops).map(Step::TurnTo),
            Exit::Free => None,
            Exit::First { meeting, is_revisited } => {
                Some(Step::Choose { meeting, may_turn: is_revisited })
            }
            Exit::Back(meeting) => Some(Step::TurnTo(Place::Meeting(meeting))),
        };
        step.into_iter().for_each(|step| self.push(step, home(&facts)));
    }

    fn literal(&mut self, item: &Item, site: &Site, home: Option<Place>, may_drift: bool) {
        let (step, obstacle) = literals::ways(&item.action, site, self.tools.model());
        let input = site.facts.input();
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

/// The step for an action that is no literal.
fn plain(action: &Action) -> Option<Step> {
    Some(match *action {
        Action::Text(_) | Action::Literal(..) | Action::LeaveByte(_) => return None,
        Action::Compute(operator, location) => Step::Call(operator.token(), location),
        Action::Print(printer, location) => Step::Call(printer, location),
        Action::Store(variable) => Step::variable(STORE, variable),
        Action::Load(variable) => Step::variable(LOAD, variable),
        Action::Swap(variable) => Step::variable(SWAP, variable),
        Action::Turn(turn) => Step::Code(turn.after(Default::default()).bytes().collect()),
        Action::Verbatim(ref verbatim) => Step::Code(verbatim.code.clone()),
    })
}
