//! Turns and sums. A sum is worked out where it is read, and Cranelift shares and hoists those.

use cranelift_codegen::ir::types::{I8X16, I32, I32X4};
use cranelift_codegen::ir::{Endianness, InstBuilder, MemFlagsData, Value};
use oddball_cubically::Face;
use oddball_cubically::backend::{CubeForm, Packed, Register};

use super::emitter::{Emitter, Field};

const HALF: usize = 16;

/// A [`CubeForm`] at one point of the code.
pub(super) enum Cube<'a> {
    Registers,
    Stickers { solved: &'a Packed },
    Known { now: Packed, solved: &'a Packed },
}

impl<'a> Cube<'a> {
    pub(super) fn at_node(form: &'a CubeForm, node: u32) -> Cube<'a> {
        match form {
            CubeForm::Registers => Cube::Registers,
            CubeForm::Stickers { solved } => Cube::Stickers { solved },
            CubeForm::Known { at_nodes, solved } => {
                Cube::Known { now: at_nodes[node as usize], solved }
            }
        }
    }

    /// The fields that an action which turns it reads and changes.
    pub(super) fn fields(&self) -> &'static [Field] {
        if matches!(self, Cube::Stickers { .. }) { Field::CUBE.as_flattened() } else { &[] }
    }

    pub(super) fn permute(&mut self, code: &mut Emitter<'_>, permutation: &Packed) {
        if let Cube::Known { now, .. } = self {
            return *now = now.permuted(permutation);
        }
        for (fields, sources) in Field::CUBE.into_iter().zip(permutation.vectors()) {
            let [low, high] = fields.map(|field| code.get(field));
            for (field, sources) in fields.into_iter().zip(sources.chunks(HALF)) {
                let mask = code.func.dfg.immediates.push(sources.into());
                let half = code.ins().shuffle(low, high, mask);
                code.set(field, half);
            }
        }
    }

    /// The value at one of the cube's locations, if it is always the same here.
    pub(super) fn constant(&self, location: Register) -> Option<i32> {
        let Cube::Known { now, solved } = self else { return None };
        Some(face(location).map_or((now != *solved).into(), |face| now.sum(face)))
    }

    /// The value at one of the cube's locations that is no constant.
    pub(super) fn read(&self, code: &mut Emitter<'_>, location: Register) -> Value {
        match (self, face(location)) {
            (Cube::Stickers { .. }, Some(face)) => sum(code, face),
            (Cube::Stickers { solved }, None) => differs(code, solved),
            _ => code.load(Field::register(location)),
        }
    }
}

fn face(location: Register) -> Option<Face> {
    Face::ALL.get(usize::from(location)).copied()
}

fn sum(code: &mut Emitter<'_>, face: Face) -> Value {
    let (start, centre) = Packed::bytes_of(face);
    let [corners, edges] = Field::CUBE.map(|halves| code.get(halves[start / HALF]));
    let bytes = code.ins().iadd(corners, edges);
    let order = MemFlagsData::new().with_endianness(Endianness::Little);
    let words = code.ins().bitcast(I32X4, order, bytes);
    let word = code.ins().extractlane(words, (start % HALF / 4) as u8);
    let centres = code.get(Field::CUBE[0][centre / HALF]);
    let centre = code.ins().extractlane(centres, (centre % HALF) as u8);
    let centre = code.ins().uextend(I32, centre);
    let word = code.ins().iadd(word, centre);
    // The product's top byte is the sum of the word's four, and no sum is large enough to carry.
    let [ones, top] = [0x0101_0101, 24].map(|number| code.int(number));
    let product = code.ins().imul(word, ones);
    code.ins().ushr(product, top)
}

fn differs(code: &mut Emitter<'_>, other: &Packed) -> Value {
    let mut any = None;
    let halves = other.vectors().as_flattened().chunks(HALF);
    for (&field, half) in Field::CUBE.as_flattened().iter().zip(halves) {
        let half = code.func.dfg.constants.insert(half.into());
        let (stickers, half) = (code.get(field), code.ins().vconst(I8X16, half));
        let difference = code.ins().bxor(stickers, half);
        any = Some(any.map_or(difference, |any| code.ins().bor(any, difference)));
    }
    let differs = code.ins().vany_true(any.expect("a cube has stickers"));
    code.ins().uextend(I32, differs)
}
