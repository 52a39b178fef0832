//! Which reads an answer may have.

use oddball_cubically::cases::Case;
use oddball_cubically::language::{self, Argument, Kind, Parts};
use oddball_cubically::syntax::{self, Repeats};

use super::goal::{Goal, Source};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reads {
    /// One case with no input stands for every input.
    None,
    /// A repeat may read at most so many of each. One that reads beyond the shortest case stands
    /// for a loop, and fails on any input that is longer than its count: `[$+7]9%` is no sum.
    Repeated {
        bytes: usize,
        integers: usize,
    },
    Any,
}

impl Reads {
    /// There is no limit for an answer that follows a source, or where the golfer's own code is
    /// beyond it.
    pub(crate) fn for_goal(goal: &Goal) -> Reads {
        let template = match &goal.source {
            Some(Source::Template(template)) if template.has_holes() => Some(template.source()),
            Some(_) => return Reads::Any,
            None => None,
        };
        let mut own = template.into_iter().chain(goal.from.as_deref());
        let limit = goal.cases.as_deref().filter(|_| !goal.fit_cases).map(Reads::for_cases);
        limit.filter(|limit| own.all(|code| limit.allow_text(code))).unwrap_or(Reads::Any)
    }

    /// Where all inputs have the same length, there is no sign that any other will come.
    fn for_cases(cases: &[Case]) -> Reads {
        let limit = |count: fn(&[u8]) -> usize| {
            let counts = cases.iter().map(|case| count(&case.input));
            let least = counts.clone().min().filter(|&least| Some(least) < counts.max());
            least.map_or(usize::MAX, |least| least.max(1))
        };
        match (limit(<[u8]>::len), limit(most_integers)) {
            (usize::MAX, usize::MAX) => Reads::Any,
            (bytes, integers) => Reads::Repeated { bytes, integers },
        }
    }

    pub(super) fn allow_text(self, code: &str) -> bool {
        self.allow(&Vec::from_iter(syntax::tokens(code).map(|(_, token)| token)))
    }

    /// The tokens' repeats have not been written out.
    #[inline]
    pub(super) fn allow(self, tokens: &[u8]) -> bool {
        match self {
            Reads::None => !reads_input(tokens),
            Reads::Repeated { bytes, integers } if tokens.contains(&b']') => {
                repeated(tokens).all(|(kind, times)| {
                    !reads(kind) || times <= if reads_integer(kind) { integers } else { bytes }
                })
            }
            Reads::Repeated { .. } | Reads::Any => true,
        }
    }
}

/// Whether code has a command or an argument that reads input.
pub(super) fn reads_input(tokens: &[u8]) -> bool {
    tokens.iter().any(|&token| reads(language::kind(token)))
}

/// Each try at an integer that gets anywhere uses up a run of digits, or a sign that has none.
pub(crate) fn most_integers(input: &[u8]) -> usize {
    let is_last = |at: usize| !input.get(at + 1).is_some_and(u8::is_ascii_digit);
    (0..input.len())
        .filter(|&at| matches!(input[at], b'0'..=b'9' | b'+' | b'-') && is_last(at))
        .count()
}

fn reads(kind: Kind) -> bool {
    reads_integer(kind) || kind.effect().reads.meets(Parts::STDIN)
}

fn reads_integer(kind: Kind) -> bool {
    matches!(kind, Kind::ReadInteger | Kind::Argument(Argument::Integer))
}

/// Each token, and how many times it stands once the repeats are written out.
fn repeated(tokens: &[u8]) -> impl Iterator<Item = (Kind, usize)> {
    let repeats = Repeats::of(tokens, usize::MAX).map_or(Vec::new(), |it| it.list().to_vec());
    let (mut repeats, mut open) = (repeats.into_iter().peekable(), Vec::<usize>::new());
    tokens.iter().zip(0..).map(move |(&token, at)| {
        let times = open.last().copied().unwrap_or(1);
        if let Some(repeat) = repeats.next_if(|repeat| repeat.open == at) {
            open.push(times.saturating_mul(repeat.count as usize));
        } else if token == b']' {
            open.pop();
        }
        (language::kind(token), times)
    })
}

#[cfg(test)]
mod tests {
    use super::{Case, Reads};

    fn allowed(inputs: &[&str], code: &str) -> bool {
        let cases = Vec::from_iter(inputs.iter().map(|&input| Case::output(input, "")));
        Reads::for_cases(&cases).allow_text(code)
    }

    #[test]
    fn a_repeat_may_read_only_what_every_input_has() {
        let lists = ["1 2 3", "10 20 30 40 50"];
        for code in ["[$+7]3%", "[~@7]5", "($[+7]99)7%", "[R]99$[[$]1]3", "[[ $"] {
            assert!(allowed(&lists, code), "{code}");
        }
        for code in ["[$+7]4%", "[~@7]6", "[+𝕀]9", "[[$+7]2]2", "[[R]2$]4"] {
            assert!(!allowed(&lists, code), "{code}");
        }
        assert!(allowed(&["", "abc"], "(~[@7]2)7"));
    }

    #[test]
    fn inputs_of_one_length_set_no_limit() {
        assert!(allowed(&["1 2", "30 400"], "[$+7]9%") && !allowed(&["1 2", "30 400"], "[~+7]9%"));
        assert!(allowed(&["ab", "cd"], "[~+7]9%"));
    }
}
