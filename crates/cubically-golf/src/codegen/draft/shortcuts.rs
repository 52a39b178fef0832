//! Rewrites that often pay, but not always, so that a draft with them races one without.

use super::facts::{Facts, INPUT, Machine};
use super::flow::Flow;
use super::{Action, Block, Control, Draft, Item, Test};
use oddball_cubically::Location;
use oddball_cubically::language::Operator;

/// How many blocks are followed to see whether a run prints no more.
const LOOK_AHEAD: usize = 256;

impl Draft {
    /// Ends a skip's body with `&` if it prints a text and nothing can print after it. The text
    /// may then spoil everything.
    pub(in crate::codegen) fn stop_early(&mut self, machine: Machine) {
        let flow = Flow::of(self);
        for (at, facts) in machine.facts(self, &flow, None).into_iter().enumerate().rev() {
            let block = &self.blocks[at];
            let prints = block.items.iter().any(|item| matches!(item.action, Action::Text(_)));
            if let Some(mut facts) = facts.filter(|_| prints && block.end == Control::EndSkip) {
                block.items.iter().for_each(|item| facts.apply(&item.action, machine.model));
                if self.ends_silently(at + 1, facts, machine) {
                    self.blocks[at].end = Control::Stop(Test::Always);
                    self.blocks.insert(at + 1, Block::ending(Control::EndSkip));
                }
            }
        }
    }

    /// For each `&` of a compiled program, whether it can go. That is so where the text before it
    /// happens to leave a notepad and a cube with which every later skip skips.
    pub(in crate::codegen) fn idle_stops(&self, machine: Machine) -> Vec<bool> {
        let all = machine.facts(self, &Flow::of(self), None);
        let stops = self
            .blocks
            .iter()
            .zip(all)
            .enumerate()
            .filter(|(_, (block, _))| matches!(block.end, Control::Stop(_)));
        let is_idle = |(at, (block, facts)): (usize, (&Block, Option<Facts>))| {
            // No silent run passes a block that prints, so none relies on an `&` that goes.
            let prints = !block.items.iter().all(|item| item.action.is_silent());
            facts.filter(|_| prints && block.end == Control::Stop(Test::Always)).is_some_and(
                |mut facts| {
                    block.items.iter().for_each(|item| facts.apply(&item.action, machine.model));
                    self.ends_silently(at + 1, facts, machine)
                },
            )
        };
        stops.map(is_idle).collect()
    }

    /// Whether a run that starts a block with these facts surely ends with no input or output.
    fn ends_silently(&self, from: usize, mut facts: Facts, machine: Machine) -> bool {
        // How many skips deep the run is passing over code.
        let mut skipping = 0;
        for block in self.blocks[from..].iter().take(LOOK_AHEAD) {
            if skipping > 0 {
                skipping += i32::from(matches!(block.end, Control::Skip(_)));
                skipping -= i32::from(block.end == Control::EndSkip);
                continue;
            }
            if !block.items.iter().all(|item| item.action.is_silent()) {
                return false;
            }
            block.items.iter().for_each(|item| facts.apply(&item.action, machine.model));
            let outcome = block.end.test().and_then(|test| facts.decide(test, machine.model));
            match (&block.end, outcome) {
                (Control::Next, _) | (Control::Stop(_), Some(true)) => return true,
                (Control::Skip(_), Some(enters)) => skipping = i32::from(!enters),
                (Control::EndSkip, _) | (Control::Stop(_), Some(false)) => {}
                _ => return false,
            }
        }
        false
    }

    /// Goes on from what the notepad holds, in place of loading it anew: after `:-#67`, the next
    /// `:-#68` becomes `-#1`.
    pub(in crate::codegen) fn reuse_notepad(&mut self, machine: Machine) {
        let all = machine.facts(self, &Flow::of(self), None);
        for (block, facts) in self.blocks.iter_mut().zip(all) {
            let Some(mut facts) = facts else { continue };
            let items = block.items.clone();
            for (index, item) in items.iter().enumerate() {
                if let Some(change) = change_in_place_of(&items[index..], &facts) {
                    block.items[index].action = Action::Literal(Operator::Add, change);
                }
                facts.apply(&item.action, machine.model);
            }
        }
    }
}

/// What to add in place of the first item, if that loads the notepad and less is then added in all.
fn change_in_place_of(items: &[Item], facts: &Facts) -> Option<i32> {
    let excess = match items[0].action {
        Action::Load(variable) => facts.excess[variable]?,
        Action::Compute(Operator::Set, Location::INPUT) => facts.excess[INPUT]?,
        Action::Literal(Operator::Set, value) => return (facts.notepad? == value).then_some(0),
        _ => return None,
    };
    let added = match items.get(1).map(|item| &item.action) {
        Some(&Action::Literal(Operator::Add, amount)) => amount,
        _ => 0,
    };
    let in_all = added.wrapping_sub(excess);
    (in_all.unsigned_abs() <= added.unsigned_abs() / 2).then_some(excess.wrapping_neg())
}
