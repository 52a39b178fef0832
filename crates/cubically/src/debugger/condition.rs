//! What "run until" waits for, such as `6=100`, `notepad>5` or `a!=0`.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use oddball_text::SyntaxError;

use crate::Memory;

/// Longer signs come first, since they begin with shorter ones.
const SIGNS: [(&str, &[Ordering]); 7] = [
    ("!=", &[Less, Greater]),
    ("<=", &[Less, Equal]),
    (">=", &[Greater, Equal]),
    ("==", &[Equal]),
    ("=", &[Equal]),
    ("<", &[Less]),
    (">", &[Greater]),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Subject {
    Location(usize),
    Variable(usize),
}

/// A comparison of a location or a variable with a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Condition {
    subject: Subject,
    orderings: &'static [Ordering],
    value: i32,
}

impl Condition {
    /// Reads a location's number or name or a variable's letter, then one of `= != < <= > >=`, and
    /// then a number.
    pub fn parse(text: &str) -> Result<Condition, SyntaxError> {
        let error = |message: String| SyntaxError::new(message, 0..text.len());
        let split = |&(sign, orderings)| Some((text.split_once::<&str>(sign)?, orderings));
        let ((name, value), orderings) = (SIGNS.iter().find_map(split))
            .ok_or_else(|| error("a condition is like 6=100, notepad>5 or a!=0".into()))?;
        let name = name.trim();
        let subject = subject(name).ok_or_else(|| {
            error(format!("{name:?} is not a location (0 to 8) or a variable (a to z)"))
        })?;
        let value = (value.trim().replace('−', "-").parse())
            .map_err(|_| error(format!("{:?} is not a 32-bit number", value.trim())))?;
        Ok(Condition { subject, orderings, value })
    }

    /// Whether it is true of this memory.
    pub fn holds(self, memory: &Memory) -> bool {
        let found = match self.subject {
            Subject::Location(location) => memory.location(location as i32),
            Subject::Variable(index) => memory.variables[index],
        };
        self.orderings.contains(&found.cmp(&self.value))
    }
}

fn subject(name: &str) -> Option<Subject> {
    let from = |first: char, character: char| character as usize - first as usize;
    match name.parse::<char>() {
        Ok(digit @ '0'..='8') => Some(Subject::Location(from('0', digit))),
        Ok(letter @ 'a'..='z') => Some(Subject::Variable(from('a', letter))),
        Ok(letter @ 'ⓐ'..='ⓩ') => Some(Subject::Variable(from('ⓐ', letter))),
        _ => Memory::NAMES
            .iter()
            .position(|own| own.eq_ignore_ascii_case(name))
            .map(Subject::Location),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_sign_and_subject_means_what_it_says() {
        let mut memory = Memory::default();
        (memory.notepad, memory.variables[25]) = (5, -2);
        let holds = |text| Condition::parse(text).unwrap().holds(&memory);
        for text in ["6=5", "6==5", " Notepad >= 5", "6<=5", "left<10", "7!=0", "z=-2", "ⓩ>−3"]
        {
            assert!(holds(text), "{text}");
        }
        for text in ["6=4", "6!=5", "6>5", "6<5", "6>=6", "6<=4", "a=-2"] {
            assert!(!holds(text), "{text}");
        }
        for text in ["", "6", "9=1", "=1", "6=", "6=x", "6=9999999999"] {
            assert!(Condition::parse(text).is_err(), "{text}");
        }
    }
}
