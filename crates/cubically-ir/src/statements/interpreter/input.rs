//! Reads input in the form that the statements ask for.

use crate::statements::{Items, Label, VariableId};

/// What a statement is about to read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Request {
    /// A `ReadLine` into these variables.
    Line(Vec<VariableId>),
    /// The `ForInput` with this label and variable.
    Items(Label, VariableId, Items),
    /// Whether this `ForLines` has another line: one item if so, or else none.
    More(Label),
}

impl Request {
    pub(crate) fn takes_bytes(&self) -> bool {
        matches!(self, Self::Items(.., items) if !items.are_numbers())
    }
}

/// Makes up input while a program runs.
pub(crate) trait Supply {
    /// Appends what is to be read next, or says that there is nothing. For `More` it only says.
    fn supply(&mut self, request: &Request, text: &mut Vec<u8>) -> bool;
}

#[derive(Clone, Debug, Default)]
pub(super) struct Input {
    text: Vec<u8>,
    at: usize,
    /// What is left of the last request, in reverse.
    items: Vec<i32>,
    /// The end has been seen, so that nothing more may be supplied.
    has_ended: bool,
}

impl Input {
    pub(super) fn start(&mut self, text: &[u8]) {
        self.text.clear();
        self.text.extend(text);
        (self.at, self.has_ended) = (0, false);
    }

    pub(super) fn text(&self) -> &[u8] {
        &self.text
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.at == self.text.len()
    }

    /// Reads all the items of a request, and counts them. Fails on input of another form.
    pub(super) fn open(
        &mut self,
        request: &Request,
        supply: Option<&mut (dyn Supply + '_)>,
    ) -> Option<usize> {
        let supply = supply.filter(|_| !self.has_ended);
        let is_supplied = supply.map(|supply| supply.supply(request, &mut self.text));
        self.items.clear();
        let items = match *request {
            Request::More(_) => {
                self.has_ended = !is_supplied.unwrap_or(!self.is_at_end());
                self.items.extend((!self.has_ended).then_some(1));
                return Some(0);
            }
            _ if is_supplied == Some(false) => return None,
            Request::Line(_) => Items::LineNumbers,
            Request::Items(.., items) => items,
        };
        let mut text = &self.text[self.at..];
        if items.is_one_line() {
            text = text.split_inclusive(|&byte| byte == b'\n').next()?;
        } else {
            self.has_ended = true;
        }
        self.at += text.len();
        let line = text.strip_suffix(b"\n").unwrap_or(text);
        match items {
            Items::LineBytes => self.items.extend(line.iter().map(|&byte| i32::from(byte))),
            Items::LineBytesAndEnd | Items::AllBytes => {
                self.items.extend(text.iter().map(|&byte| i32::from(byte)));
            }
            Items::LineNumbers if line.is_empty() => {}
            Items::LineNumbers => {
                for word in line.split(|&byte| byte == b' ') {
                    self.items.push(number(word)?);
                }
            }
            Items::AllNumbers => {
                for word in text.split(|byte| b" \n".contains(byte)).filter(|w| !w.is_empty()) {
                    self.items.push(number(word)?);
                }
            }
        }
        self.items.reverse();
        match request {
            Request::Line(variables) if variables.len() != self.items.len() => None,
            _ => Some(self.items.len()),
        }
    }

    pub(super) fn next_item(&mut self) -> Option<i32> {
        self.items.pop()
    }

    /// As `$`, but it fails before anything other than a number or the end.
    pub(super) fn number(&mut self) -> Option<i32> {
        self.at += self.text[self.at..].iter().take_while(|b| b.is_ascii_whitespace()).count();
        let rest = &self.text[self.at..];
        let length = rest.iter().take_while(|byte| !byte.is_ascii_whitespace()).count();
        self.at += length;
        if length == 0 { Some(0) } else { number(&rest[..length]) }
    }

    /// As `~`.
    pub(super) fn byte(&mut self) -> i32 {
        let Some(&byte) = self.text.get(self.at) else { return -1 };
        self.at += 1;
        byte.into()
    }
}

/// The number that `print` writes as this word.
pub fn number(word: &[u8]) -> Option<i32> {
    let value: i32 = std::str::from_utf8(word).ok()?.parse().ok()?;
    (itoa::Buffer::new().format(value).as_bytes() == word).then_some(value)
}
