//! Arrays, as neighbouring variables that may each hold several cells.
//!
//! `←𝟞` loads a computed variable, but nothing stores to one. So a store turns the whole array
//! round once, and replaces the cell as it comes by.

use super::Context;
use super::routines::{self, Routine};
use super::value::{kept, value};
use crate::lower::code::{Access, Op, Register, When};
use crate::lower::ranged::{binary, bits, constant, minus, narrowed, plus, times, within};
use crate::range::Range;
use crate::statements::{Array, ArrayId, Binary, Expression};

/// The variables that an array takes with one cell in each.
pub(in crate::lower) fn plain_width(array: &Array) -> u32 {
    array.capacity.unwrap_or(u32::MAX).max(1)
}

/// The variables that it takes with as many cells in each as fit.
pub(in crate::lower) fn packed_width(array: &Array) -> u32 {
    plain_width(array).div_ceil(32 / cell_bits(array))
}

fn cell_bits(array: &Array) -> u32 {
    let spread = array.values.count().max(2) - 1;
    let biased = spread.ilog2() + 1;
    // Without a bias is shorter, if it packs as many.
    let from_zero = bits(array.values);
    if 32 / from_zero == 32 / biased { from_zero } else { biased }
}

/// Where a cell is.
struct Cell {
    register: Register,
    /// Which of the array's variables.
    word: Expression,
    /// For a packed array, the bits below the cell.
    shift: Option<Expression>,
    /// One more than the largest number that its bits hold.
    modulus: i32,
    /// What those bits stand for when they are 0.
    bias: i32,
}

impl Cell {
    fn of(cx: &mut Context<'_>, id: ArrayId, index: &Expression) -> Cell {
        let array = &cx.source.program[id];
        let is_packed = cx.settings.packed.contains(&id);
        let width = if is_packed { packed_width(array) } else { plain_width(array) };
        let register = *cx.arrays.entry(id).or_insert_with(|| cx.code.add_register(width));
        if cx.source.zeroed.contains(&id) && !cx.code.zeroed.contains(&register) {
            cx.code.zeroed.push(register);
        }
        let index = narrowed(index, Range::clamped(0, i64::from(plain_width(array)) - 1));
        if !is_packed {
            return Cell { register, word: index, shift: None, modulus: 0, bias: 0 };
        }
        let (bits, index) = (cell_bits(array) as i32, kept(cx, &index));
        let part = |operator| binary(operator, index.clone(), 32 / bits);
        let (word, shift) = (part(Binary::Divide), Some(times(part(Binary::Modulo), bits)));
        let bias =
            if array.values.within(Range::new(0, (1 << bits) - 1)) { 0 } else { array.values.low };
        Cell { register, word, shift, modulus: 1 << bits, bias }
    }

    fn load_word(&self, cx: &mut Context<'_>) {
        if let Some(word) = constant(&self.word) {
            cx.push(Op::Array(self.register, Access::Load(word as u32)));
            return;
        }
        value(cx, &self.word);
        cx.push(Op::Array(self.register, Access::Address));
        cx.push(Op::Array(self.register, Access::LoadAddressed));
    }

    fn store_word(&self, cx: &mut Context<'_>, new: &Expression) {
        if let Some(word) = constant(&self.word) {
            value(cx, new);
            cx.push(Op::Array(self.register, Access::Store(word as u32)));
            return;
        }
        value(cx, new);
        let spare = cx.keep();
        value(cx, &self.word);
        cx.repeat(cx.code.widths[self.register.index()], |cx| {
            cx.when(When::Zero, |cx| {
                cx.swap(spare).push(Op::Array(self.register, Access::SwapFirst)).swap(spare);
            });
            cx.push(Op::Array(self.register, Access::Rotate)).add(-1);
        });
    }

    /// The bits of a packed cell within its word.
    fn bits(&self, word: &Expression, shift: &Expression) -> Expression {
        binary(
            Binary::Modulo,
            binary(Binary::ShiftRight, word.clone(), shift.clone()),
            self.modulus,
        )
    }
}

/// The cell's value is in `range`.
pub(super) fn load(cx: &mut Context<'_>, array: ArrayId, index: &Expression, range: Range) {
    if cx.settings.packed.contains(&array) && routines::is_shared(cx, Routine::Load(array)) {
        return routines::call(cx, Routine::Load(array), &[index], range);
    }
    let cell = Cell::of(cx, array, index);
    cell.load_word(cx);
    if let Some(shift) = &cell.shift {
        let word = cx.keep_within(Range::ALL);
        value(cx, &plus(cell.bits(&word, shift), cell.bias));
    }
}

pub(super) fn store(cx: &mut Context<'_>, array: ArrayId, index: &Expression, new: &Expression) {
    let is_direct = constant(index).is_some() && !cx.settings.packed.contains(&array);
    if !is_direct && routines::is_shared(cx, Routine::Store(array)) {
        return routines::call(cx, Routine::Store(array), &[index, new], Range::ALL);
    }
    let cell = Cell::of(cx, array, index);
    let Some(shift) = &cell.shift else { return cell.store_word(cx, new) };
    // Adding the difference changes this cell alone, whatever it held.
    let new = kept(cx, &narrowed(new, cx.source.program[array].values));
    cell.load_word(cx);
    let word = cx.keep_within(Range::ALL);
    let difference = minus(minus(new, cell.bias), cell.bits(&word, shift));
    let shifted =
        within(Expression::binary(Binary::ShiftLeft, difference, shift.clone()), Range::ALL);
    cell.store_word(cx, &plus(word, shifted));
}
