//! Cubers' notation, spelled in Cubically for the advice that errors and warnings give.

use crate::cube::{Face, Size};

/// A turn of more layers than this, with a command for each, is too long to read.
pub(crate) const MAX_LAYERS: usize = 10;
/// Nor is more notation than this read, or a longer spelling given. Commutators double as they nest.
const MAX_BYTES: usize = 400;
const PRIMES: [char; 3] = ['\'', '’', '′'];

/// The move, `(group)`, `[A, B]` or `[A: B]` with which `text` starts, with its count and its prime,
/// and the code that does it on a cube of this size.
pub(crate) fn translate(text: &str, size: Size) -> Option<(&str, String)> {
    let text = &text[..text.floor_char_boundary(MAX_BYTES)];
    let mut parser = Parser { rest: text, size };
    let spelling = parser.item()?;
    Some((&text[..text.len() - parser.rest.len()], spelling.forwards))
}

/// The advice for the commutator or conjugate with which `text` starts, and its length in bytes.
pub(crate) fn advice_on_brackets(text: &str, size: Size) -> Option<(usize, String)> {
    let (notation, spelling) = translate(text, size).filter(|(it, _)| it.contains([',', ':']))?;
    Some((notation.len(), advice(notation, &spelling)))
}

pub(crate) fn advice(notation: &str, spelling: &str) -> String {
    format!("for a cuber's `{notation}`, write `{spelling}`")
}

/// Code for some turns, and for their inverse.
#[derive(Clone, Default)]
struct Spelling {
    forwards: String,
    backwards: String,
}

impl Spelling {
    fn inverse(&self) -> Spelling {
        Spelling { forwards: self.backwards.clone(), backwards: self.forwards.clone() }
    }

    fn then(self, next: &Spelling) -> Option<Spelling> {
        let (forwards, backwards) = (self.forwards, self.backwards);
        (forwards.len() + next.forwards.len() <= MAX_BYTES).then(|| Spelling {
            forwards: forwards + &next.forwards,
            backwards: next.backwards.clone() + &backwards,
        })
    }
}

struct Parser<'a> {
    rest: &'a str,
    size: Size,
}

impl Parser<'_> {
    fn take(&mut self, any: &[char]) -> bool {
        self.rest.strip_prefix(any).map(|rest| self.rest = rest).is_some()
    }

    fn number(&mut self) -> Option<usize> {
        let (digits, rest) =
            self.rest.split_at(self.rest.bytes().take_while(u8::is_ascii_digit).count());
        digits.parse().ok().inspect(|_| self.rest = rest)
    }

    /// `2`, `'`, `2'` or `'2`: the number, and whether there is a prime.
    fn amount(&mut self) -> (Option<usize>, bool) {
        let is_primed = self.take(&PRIMES);
        (self.number(), is_primed || self.take(&PRIMES))
    }

    /// At least one item, up to a closing bracket, a comma or a colon.
    fn sequence(&mut self) -> Option<Spelling> {
        let mut all = Spelling::default();
        loop {
            self.rest = self.rest.trim_start();
            if self.rest.starts_with([')', ']', ',', ':']) {
                return Some(all).filter(|all| !all.forwards.is_empty());
            }
            all = all.then(&self.item()?)?;
        }
    }

    fn item(&mut self) -> Option<Spelling> {
        let close = match (self.rest.chars().next()?, self.take(&['(', '['])) {
            (_, false) => return self.turn(),
            ('(', _) => ')',
            _ => ']',
        };
        let mut inside = self.sequence()?;
        let is_commutator = self.rest.starts_with(',');
        if close == ']' && self.take(&[',', ':']) {
            let (undo, second) = (inside.inverse(), self.sequence()?);
            inside = inside.then(&second)?.then(&undo)?;
            if is_commutator {
                inside = inside.then(&second.inverse())?;
            }
        }
        self.take(&[close]).then(|| self.repeated(inside))
    }

    /// Applies what follows a bracket: an amount, or a count after a sign for "times".
    fn repeated(&mut self, group: Spelling) -> Spelling {
        let (mut count, is_primed) = self.amount();
        // After a space, `x2` is a turn of the whole cube.
        let signed = self.rest.trim_start_matches(' ').strip_prefix(['*', '×', '^']);
        let signed =
            signed.map(|rest| rest.trim_start_matches(' ')).or(self.rest.strip_prefix('x'));
        if let (None, Some(rest)) = (count, signed)
            && rest.starts_with(|next: char| next.is_ascii_digit())
        {
            self.rest = rest;
            count = self.number();
        }
        let Spelling { forwards, backwards } = if is_primed { group.inverse() } else { group };
        let repeat = |code: String| count.map_or(code.clone(), |count| format!("[{code}]{count}"));
        Spelling { forwards: repeat(forwards), backwards: repeat(backwards) }
    }

    /// `R2'`, `M`, `x`, the wide turns `r`, `Rw` and `3Rw`, or `3R` for one inner layer.
    fn turn(&mut self) -> Option<Spelling> {
        let depth = self.number();
        let letter = self.rest.chars().next().filter(char::is_ascii_alphabetic)?;
        self.rest = &self.rest[1..];
        let is_wide = letter.is_ascii_lowercase() || self.take(&['w']);
        let (times, is_primed) = self.amount();
        let times = times.or(Some(1)).filter(|times| (1..=3).contains(times))? as u8;
        let quarters = if is_primed { 4 - times } else { times };
        let side = self.size.get();
        let named = |name| Face::ALL.into_iter().find(|face| face.letter() == name);
        let (face, layers) = match (letter, depth, is_wide) {
            ('M' | 'E' | 'S', None, false) => {
                let [forwards, backwards] =
                    [quarters, 4 - quarters].map(|it| format!("{letter}{}", suffix(it)));
                return Some(Spelling { forwards, backwards });
            }
            ('x', None, _) => (Face::Right, 0..side),
            ('y', None, _) => (Face::Up, 0..side),
            ('z', None, _) => (Face::Front, 0..side),
            (_, _, true) => (named(letter.to_ascii_uppercase())?, 0..depth.unwrap_or(2)),
            (_, _, false) => {
                (named(letter)?, depth.unwrap_or(1).checked_sub(1)?..depth.unwrap_or(1))
            }
        };
        let spell =
            |quarters| layers.clone().map(|it| spell(self.size, face, it, quarters)).collect();
        (1..=side.min(MAX_LAYERS))
            .contains(&layers.end)
            .then(|| Spelling { forwards: spell(quarters), backwards: spell(4 - quarters) })
    }
}

fn suffix(quarters: u8) -> &'static str {
    ["0", "", "2", "'"][usize::from(quarters % 4)]
}

/// Turns one layer. The far one is turned from its own face, because the C interpreter gets it wrong
/// from the other side.
fn spell(size: Size, face: Face, layer: usize, quarters: u8) -> String {
    let (forwards, backwards) = (suffix(quarters), suffix(4 - quarters));
    match layer {
        0 => format!("{}{forwards}", face.letter()),
        _ if layer == size.get() - 1 => format!("{}{backwards}", face.opposite().letter()),
        _ if size == Size::THREE => match face {
            Face::Left => format!("M{forwards}"),
            Face::Right => format!("M{backwards}"),
            Face::Down => format!("E{forwards}"),
            Face::Up => format!("E{backwards}"),
            Face::Front => format!("S{forwards}"),
            Face::Back => format!("S{backwards}"),
        },
        _ => {
            let mark = ('₀'..='₉').nth(layer).expect("deeper layers are not spelled");
            format!("{}{mark}{forwards}", face.letter())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::translate;
    use crate::{Cube, Face, Io, Options, Program, Size, Turn, Vm};

    #[test]
    fn each_wide_turn_turns_those_layers() {
        let sizes = [2, 3, 4, 10].map(|side| Size::new(side).unwrap());
        for (size, face) in sizes.into_iter().flat_map(|size| Face::ALL.map(|face| (size, face))) {
            for (layers, quarters) in [(2, 1), (2, 2), (2, 3), (size.get(), 1), (size.get(), 3)] {
                let mut expected = Cube::solved(size);
                (0..layers).for_each(|layer| expected.turn(Turn { face, layer, quarters }));
                let notation = format!("{layers}{}w{quarters}", face.letter());
                let program = Program::parse(&translate(&notation, size).unwrap().1).unwrap();
                let mut vm = Vm::new(&program, Options::new(Cube::solved(size)));
                let _ = vm.run(&mut Io::new(&mut &[][..], &mut Vec::new()), 100).unwrap();
                assert_eq!(vm.memory().cube, expected, "{program:?}");
            }
        }
    }

    #[test]
    fn deep_nesting_gets_no_spelling() {
        let commutators = "[".repeat(60) + "R" + &",U]".repeat(60);
        for text in [commutators, "(".repeat(100_000)] {
            assert_eq!(translate(&text, Size::THREE), None);
        }
    }
}
