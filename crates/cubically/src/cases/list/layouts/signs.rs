//! A sign or a word between input and output. Texts have these too, so each needs values beside it.

use crate::cases::list::draft::{Attempt, Draft, Layout, Row};
use crate::cases::list::lines::List;
use crate::cases::list::{comment, scan, value};

pub(super) struct Sign {
    text: &'static str,
    /// Whether it needs white space before it, and after it.
    gaps: (bool, bool),
    needs: Needs,
}

/// Which sides must be values, on most lines.
#[derive(Clone, Copy)]
enum Needs {
    /// Either, or in a list of some length neither.
    Either,
    Input,
    Output,
    /// Both, and not as in `12:30`.
    NoTime,
}

pub(super) const ALL: [Sign; 16] = [
    Sign { text: ":", gaps: (false, true), needs: Needs::Either },
    Sign { text: ":", gaps: (false, false), needs: Needs::NoTime },
    Sign { text: "=", gaps: (false, false), needs: Needs::Input },
    Sign { text: "==", gaps: (false, false), needs: Needs::Input },
    Sign { text: "===", gaps: (false, false), needs: Needs::Input },
    Sign { text: ">>", gaps: (true, true), needs: Needs::Either },
    Sign { text: "=", gaps: (true, true), needs: Needs::Output },
    Sign { text: ">", gaps: (true, true), needs: Needs::Either },
    Sign { text: "-", gaps: (true, true), needs: Needs::Either },
    Sign { text: "—", gaps: (true, true), needs: Needs::Either },
    Sign { text: "gives", gaps: (true, true), needs: Needs::Either },
    Sign { text: "returns", gaps: (true, true), needs: Needs::Either },
    Sign { text: "yields", gaps: (true, true), needs: Needs::Either },
    Sign { text: "outputs", gaps: (true, true), needs: Needs::Either },
    Sign { text: "becomes", gaps: (true, true), needs: Needs::Either },
    Sign { text: "should return", gaps: (true, true), needs: Needs::Either },
];

/// So many lines of bare texts with one sign each are no accident.
const ENOUGH_TEXTS: usize = 4;

impl Sign {
    pub(super) fn read<'a>(&self, list: &List<'a>) -> Attempt<'a> {
        let is_long = || {
            list.content().filter(|line| self.split(line.text).is_some()).count()
                >= ENOUGH_TEXTS.max(list.content().count())
        };
        let resembles = list.mostly(|line| {
            self.split(line)
                .is_some_and(|sides| self.suits(sides, list.content().count() >= ENOUGH_TEXTS))
        }) || matches!(self.needs, Needs::Either) && is_long();
        resembles.then(|| {
            let mut draft = Draft::new(Layout::Sign(self.text));
            for line in &list.lines {
                match self.split(line.text).filter(|_| !line.is_decoration) {
                    Some((input, output)) => draft.rows.push(Row::new(line, input, output)),
                    None => draft.spare.push(*line),
                }
            }
            if self.text == "=" {
                remove_function(&mut draft.rows);
            }
            Ok(draft)
        })
    }

    /// The sides of a line that has the sign once, or has it again only in a comment.
    fn split<'a>(&self, line: &'a str) -> Option<(&'a str, &'a str)> {
        line.contains(self.text).then_some(())?;
        let found =
            scan::signs(line, |rest| rest.starts_with(self.text).then_some(self.text.len()));
        let mut found = found.filter(|sign| {
            let (before, after) = (&line[..sign.start], &line[sign.end..]);
            // `==` is no part of `===`.
            let is_part =
                self.text.starts_with('=') && (before.ends_with('=') || after.starts_with('='));
            let lacks_gap = self.gaps.0 && !before.ends_with(scan::is_space)
                || self.gaps.1 && !after.starts_with(scan::is_space);
            !is_part && !lacks_gap
        });
        let first = found.next()?;
        let (input, output) = (scan::trim(&line[..first.start]), scan::trim(&line[first.end..]));
        let is_only = found.next().is_none_or(|second| {
            comment::split(output, "")
                .is_some_and(|it| it.comment.len() >= line.len() - second.start)
        });
        (is_only && !input.is_empty() && !output.is_empty()).then_some((input, output))
    }

    fn suits(&self, (input, output): (&str, &str), is_long: bool) -> bool {
        let is_input = value::is_value(input) || value::call(input).is_some();
        let is_output = comment::starts_with_value(output);
        match self.needs {
            // A few lines such as `Checksum: 12` may each name a part of one case.
            Needs::Either => is_input || is_output && is_long,
            Needs::Input => is_input,
            Needs::NoTime => {
                is_input && is_output && !output.starts_with(|c: char| c.is_ascii_digit())
            }
            // A single letter is a name.
            Needs::Output => is_output && input.chars().nth(1).is_some(),
        }
    }
}

/// In `f 3 = 7`, as Haskell writes a call, the input is what follows the name.
fn remove_function<'a>(rows: &mut [Row<'a>]) {
    let split = |row: &Row<'a>| {
        row.input.split_once(' ').filter(|(name, _)| name.chars().all(char::is_alphabetic))
    };
    let name = rows.first().and_then(split).map(|(name, _)| name);
    if rows.len() > 1 && name.is_some() && rows.iter().all(|row| split(row).map(|it| it.0) == name)
    {
        rows.iter_mut()
            .for_each(|row| row.input = split(row).map_or(row.input, |it| scan::trim(it.1)));
    }
}
