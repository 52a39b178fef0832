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

/// For one half of the vectors, the bytes of which each face's four add up to its sum.
fn addends(code: &mut Emitter<'_>, half: usize) -> Value {
    let [corners, edges] = Field::CUBE.map(|halves| code.get(halves[half]));
    let mask = code.func.dfg.immediates.push(
        Packed::SPREAD_CENTRES[half * HALF..][..HALF].iter().map(|it| it % HALF as u8).collect(),
    );
    let centres = code.ins().shuffle(corners, corners, mask);
    let bytes = code.ins().iadd(corners, edges);
    code.ins().iadd(bytes, centres)
}

fn word(code: &mut Emitter<'_>, face: Face) -> Value {
    let start = Packed::start_of(face);
    let (bytes, order) =
        (addends(code, start / HALF), MemFlagsData::new().with_endianness(Endianness::Little));
    let words = code.ins().bitcast(I32X4, order, bytes);
    code.ins().extractlane(words, (start % HALF / 4) as u8)
}

fn sum(code: &mut Emitter<'_>, face: Face) -> Value {
    let word = word(code, face);
    // The product's top byte is the sum of the word's four, and no sum is large enough to carry.
    let [ones, top] = [0x0101_0101, 24].map(|number| code.int(number));
    let product = code.ins().imul(word, ones);
    code.ins().ushr(product, top)
}

/// A cube that is being turned is seldom solved, and one quarter of it nearly always shows that. The
/// processor then goes on with the 1 before it has the stickers.
fn differs(code: &mut Emitter<'_>, other: &Packed) -> Value {
    let halves = other.vectors().as_flattened().chunks(HALF);
    let mut parts = Field::CUBE.as_flattened().iter().zip(halves);
    let difference = |code: &mut Emitter<'_>, (&field, half): (&Field, &[u8])| {
        let half = code.func.dfg.constants.insert(half.into());
        let (stickers, half) = (code.get(field), code.ins().vconst(I8X16, half));
        code.ins().bxor(stickers, half)
    };
    let first = difference(code, parts.next().expect("a cube has stickers"));
    let (result, one) = (code.declare_var(I32), code.int(1));
    code.def_var(result, one);
    let differs = code.ins().vany_true(first);
    let compare_the_rest = |code: &mut Emitter<'_>| {
        let any = parts.fold(first, |any, part| {
            let more = difference(code, part);
            code.ins().bor(any, more)
        });
        let differs = code.ins().vany_true(any);
        let differs = code.ins().uextend(I32, differs);
        code.def_var(result, differs);
    };
    code.unless_rare(differs, compare_the_rest);
    code.use_var(result)
}
