//! What is known at one point of a program.

use std::rc::Rc;

use crate::range::Range;
use crate::statements::VariableId;

/// States share the chunks in which they agree, so that a branch costs little in a large program.
const CHUNK: usize = 32;
/// Only the latest orders are kept: they come from the nearest conditions.
const MAX_ORDERS: usize = 10;

/// `greater - lesser >= gap`, which intervals alone cannot say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Order {
    pub(super) greater: VariableId,
    pub(super) lesser: VariableId,
    pub(super) gap: i64,
}

/// A range for each slot, and some orders among variables. The default is unreachable.
#[derive(Clone, Debug, Default)]
pub(super) struct State {
    /// There are none just when no run in the domain comes here.
    chunks: Vec<Rc<[Range; CHUNK]>>,
    orders: Vec<Order>,
}

impl State {
    pub(super) fn filled(slots: usize, range: Range) -> Self {
        let shared = Rc::new([range; CHUNK]);
        Self { chunks: vec![shared; slots / CHUNK + 1], orders: Vec::new() }
    }

    pub(super) fn is_reachable(&self) -> bool {
        !self.chunks.is_empty()
    }

    pub(super) fn get(&self, slot: usize) -> Range {
        self.chunks.get(slot / CHUNK).map_or(Range::EMPTY, |chunk| chunk[slot % CHUNK])
    }

    /// Changes what is known of a value that stays the same.
    pub(super) fn set(&mut self, slot: usize, range: Range) {
        if self.is_reachable() && self.get(slot) != range {
            Rc::make_mut(&mut self.chunks[slot / CHUNK])[slot % CHUNK] = range;
        }
    }

    /// Gives a slot a new value.
    pub(super) fn assign(&mut self, slot: usize, range: Range) {
        self.orders.retain(|order| order.greater.index() != slot && order.lesser.index() != slot);
        self.set(slot, range);
    }

    /// Adds a constant to a variable, which keeps its orders.
    pub(super) fn shift(&mut self, variable: VariableId, by: i64, range: Range) {
        for order in &mut self.orders {
            order.gap +=
                by * (i64::from(order.greater == variable) - i64::from(order.lesser == variable));
        }
        self.set(variable.index(), range);
    }

    /// The least that `greater - lesser` is known to be.
    pub(super) fn gap(&self, greater: VariableId, lesser: VariableId) -> Option<i64> {
        let order = self.orders.iter().find(|o| (o.greater, o.lesser) == (greater, lesser));
        order.map(|order| order.gap).or((greater == lesser).then_some(0))
    }

    pub(super) fn learn(&mut self, order: Order) {
        if order.greater != order.lesser && !self.implies(order) {
            self.orders.retain(|o| (o.greater, o.lesser) != (order.greater, order.lesser));
            if self.orders.len() == MAX_ORDERS {
                self.orders.remove(0);
            }
            self.orders.push(order);
        }
    }

    fn implies(&self, order: Order) -> bool {
        self.gap(order.greater, order.lesser).is_some_and(|gap| gap >= order.gap)
    }

    /// The slots in which two reachable states differ, with what each has there.
    pub(super) fn differences<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = (usize, Range, Range)> + 'a {
        let chunks = self.chunks.iter().zip(&other.chunks).enumerate();
        chunks.filter(|(_, (a, b))| !Rc::ptr_eq(a, b)).flat_map(|(index, (a, b))| {
            (0..CHUNK).filter(|&i| a[i] != b[i]).map(move |i| (index * CHUNK + i, a[i], b[i]))
        })
    }

    /// Whether `other` holds wherever this does.
    pub(super) fn within(&self, other: &Self) -> bool {
        !self.is_reachable()
            || (other.is_reachable()
                && self.differences(other).all(|(_, mine, theirs)| mine.within(theirs))
                && other.orders.iter().all(|&order| self.implies(order)))
    }

    /// Makes it hold wherever `other` does too.
    pub(super) fn join(&mut self, other: Self) {
        if other.is_reachable() {
            self.orders.retain_mut(|order| {
                other
                    .gap(order.greater, order.lesser)
                    .map(|gap| order.gap = order.gap.min(gap))
                    .is_some()
            });
        }
        self.widen(other, |_, old, new| old.join(new));
    }

    /// A join in which `grow` gives each range that differs, and a weakened order is forgotten.
    pub(super) fn widen(&mut self, other: Self, grow: impl Fn(usize, Range, Range) -> Range) {
        if !self.is_reachable() {
            *self = other;
        } else if other.is_reachable() {
            self.orders.retain(|&order| other.implies(order));
            for (index, (mine, theirs)) in self.chunks.iter_mut().zip(&other.chunks).enumerate() {
                for i in 0..if Rc::ptr_eq(mine, theirs) { 0 } else { CHUNK } {
                    if !theirs[i].within(mine[i]) {
                        Rc::make_mut(mine)[i] = grow(index * CHUNK + i, mine[i], theirs[i]);
                    }
                }
            }
        }
    }
}
