//! The functions of a program, and how they are joined to its main code.

use std::ops::Range;

use oddball_cubically::language::token::{CALL, DEFINE, LOAD, RETURN, STORE, SWAP};

use crate::target::code::{self, DEFINITION_BYTES};
use crate::target::detour::Detour;
use crate::target::state::{Known, State};

/// Code that prints a phrase.
#[derive(Clone, Debug)]
pub(super) struct Function {
    pub(super) number: usize,
    /// The occurrence for which it was written. It may rely on variables stored before that.
    pub(super) place: Range<usize>,
    pub(super) code: Vec<u8>,
    /// The state that it leaves. If nothing is known of the notepad, it has not touched it.
    pub(super) exit: State,
}

impl Function {
    /// Whether it works on any cube. Otherwise the cube must be at home.
    pub(super) fn is_for_any_cube(&self) -> bool {
        self.exit.detour == Detour::ANY_CUBE
    }

    /// Makes the changes of a call, if one may be made in this state.
    pub(super) fn call(&self, state: &mut State) -> Option<()> {
        state.open = 0;
        match self.exit.known {
            Known::Nothing => Some(()),
            known => state.replace_notepad(self.exit.notepad, known),
        }
    }
}

#[derive(Clone)]
pub(super) struct Functions {
    functions: Vec<Function>,
    /// The indices of the functions, by the first byte of their phrases.
    by_first_byte: Vec<Vec<u16>>,
}

impl Functions {
    pub(super) fn new() -> Functions {
        Functions { functions: Vec::new(), by_first_byte: vec![Vec::new(); 256] }
    }

    /// Adds a function. It may call those added before it.
    pub(super) fn add(&mut self, text: &[u8], function: Function) {
        self.by_first_byte[usize::from(text[function.place.start])]
            .push(self.functions.len() as u16);
        self.functions.push(function);
    }

    pub(super) fn numbered(&self, number: usize) -> Option<&Function> {
        self.functions.iter().find(|function| function.number == number)
    }

    /// The functions that print a start of `text[range]`, which is not empty.
    pub(super) fn matches<'a>(
        &'a self,
        text: &'a [u8],
        range: Range<usize>,
    ) -> impl Iterator<Item = &'a Function> {
        let indices = self.by_first_byte[usize::from(text[range.start])].iter();
        indices.map(|&index| &self.functions[usize::from(index)]).filter(move |function| {
            function.place.start <= range.start
                && text[range.clone()].starts_with(&text[function.place.clone()])
        })
    }

    /// The whole program. Functions that do not pay are written out where they are called, the
    /// rest are numbered from `first_number` with the busiest first, and stores that nothing reads
    /// are dropped.
    pub(super) fn link(&self, main: &[u8], first_number: usize) -> Vec<u8> {
        let mut slots =
            vec![
                Slot::default();
                self.functions.iter().map(|function| function.number + 1).max().unwrap_or(0)
            ];
        // How often each variable is read, by its name.
        let mut recalls = [0; 256];
        tally(main, &mut slots, &mut recalls);
        // Callers come after what they call, so going backwards each count is complete in time.
        for function in self.functions.iter().rev() {
            let slot = &mut slots[function.number];
            slot.code = &function.code;
            if slot.calls > 0 {
                let length = function.code.len();
                let kept =
                    length + DEFINITION_BYTES + slot.calls * code::call(function.number).len();
                slot.is_inline = !slot.is_repeated && slot.calls * length <= kept;
                for _ in 0..if slot.is_inline { slot.calls } else { 1 } {
                    tally(&function.code, &mut slots, &mut recalls);
                }
            }
        }
        let mut kept: Vec<_> =
            (0..slots.len()).filter(|&at| slots[at].calls > 0 && !slots[at].is_inline).collect();
        kept.sort_by_key(|&at| std::cmp::Reverse(slots[at].calls));
        for (&at, number) in kept.iter().zip(first_number..) {
            slots[at].number = number;
        }
        let mut program = Vec::new();
        for at in kept {
            program.push(DEFINE);
            write(slots[at].code, &slots, &recalls, &mut program);
            program.push(RETURN);
        }
        write(main, &slots, &recalls, &mut program);
        program
    }
}

/// What linking has learnt of a function.
#[derive(Clone, Default)]
struct Slot<'a> {
    code: &'a [u8],
    calls: usize,
    /// Whether it is called inside a repeat, where there may be no room to write it out.
    is_repeated: bool,
    is_inline: bool,
    number: usize,
}

fn tally(code: &[u8], slots: &mut [Slot], recalls: &mut [usize]) {
    let mut depth = 0;
    for (at, &byte) in code.iter().enumerate() {
        match byte {
            b'[' => depth += 1,
            b']' => depth -= 1,
            LOAD | SWAP => recalls[usize::from(code[at + 1])] += 1,
            CALL => {
                let slot = &mut slots[code::split_number(&code[at + 1..]).0];
                slot.calls += 1;
                slot.is_repeated |= depth > 0;
            }
            _ => {}
        }
    }
}

fn write(mut code: &[u8], slots: &[Slot], recalls: &[usize], program: &mut Vec<u8>) {
    while let [byte, rest @ ..] = code {
        code = rest;
        match *byte {
            CALL => {
                let (number, rest) = code::split_number(rest);
                code = rest;
                match &slots[number] {
                    slot if slot.is_inline => write(slot.code, slots, recalls, program),
                    slot => program.extend(code::call(slot.number)),
                }
            }
            STORE if recalls[usize::from(rest[0])] == 0 => code = &rest[1..],
            byte => program.push(byte),
        }
    }
}
