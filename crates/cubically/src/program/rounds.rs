//! Says in which round of which repeats a token of the written-out program is.

use std::ops::Range;

use super::Program;
use super::lex::{self, BLANK};

/// How far a run has come in a `[…]n`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    /// The round, counted from 1.
    pub number: u32,
    /// How many rounds there are.
    pub count: u32,
    /// The bytes of the source from the `[` to the end of the count.
    pub span: Range<usize>,
    /// The positions of all its rounds in the written-out program.
    positions: Range<u32>,
}

/// A repeat that is written out to at least one token.
#[derive(Debug)]
struct Node {
    /// Where it starts in one round of the repeat that holds it, or else in the program.
    start: u32,
    /// The length of one round.
    body: u32,
    count: u32,
    span: Range<usize>,
    inner: Vec<Node>,
}

/// A program's repeats as a tree.
#[derive(Debug)]
pub(crate) struct Rounds {
    outermost: Vec<Node>,
    /// Where the first command was before it was moved ahead of the arguments that led it.
    first_command: u32,
}

impl Rounds {
    pub(crate) fn of(program: &Program) -> Rounds {
        let unexpanded = program.unexpanded();
        let mut upcoming = unexpanded.repeats.list.iter().peekable();
        let mut outermost = Vec::new();
        let mut open = Vec::new();
        let mut position = 0u32;
        for (index, (span, token)) in (0..).zip(lex::tokens(program.plain_source())) {
            if let Some(repeat) = upcoming.next_if(|repeat| repeat.open == index) {
                let start = std::mem::take(&mut position);
                let (body, count) = (repeat.body, repeat.count);
                open.push((repeat, Node { start, body, count, span, inner: Vec::new() }));
            } else if let Some((_, mut node)) = open.pop_if(|(repeat, _)| repeat.end == index + 1) {
                // Inside a `[…]0`, lengths may be beyond all limits.
                position = node.start.saturating_add(node.body.saturating_mul(node.count));
                node.span.end = span.end;
                if position > node.start {
                    open.last_mut()
                        .map_or(&mut outermost, |(_, outer)| &mut outer.inner)
                        .push(node);
                }
            } else if token != BLANK {
                position = position.saturating_add(1);
            }
        }
        Rounds { outermost, first_command: program.lead as u32 }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.outermost.is_empty()
    }

    /// The rounds that the command at `address` is in, innermost first.
    pub(crate) fn at(&self, address: u32) -> Vec<Round> {
        let position = self.position(address);
        let mut rounds = Vec::new();
        let mut nodes = &self.outermost[..];
        let mut base = 0;
        while let Some(node) =
            nodes[..nodes.partition_point(|node| base + node.start <= position)].last()
        {
            let start = base + node.start;
            let done = (position - start) / node.body;
            if done >= node.count {
                break;
            }
            let positions = start..start + node.body * node.count;
            let span = node.span.clone();
            rounds.push(Round { number: done + 1, count: node.count, span, positions });
            base = start + done * node.body;
            nodes = &node.inner;
        }
        rounds.reverse();
        rounds
    }

    /// Whether the command at `address` is in any round of the same repeat.
    pub(crate) fn is_inside(&self, round: &Round, address: u32) -> bool {
        round.positions.contains(&self.position(address))
    }

    fn position(&self, address: u32) -> u32 {
        address.max(self.first_command)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each command, with its rounds from the outermost.
    fn rounds(source: &str) -> String {
        let program = Program::parse(source).unwrap();
        let rounds = Rounds::of(&program);
        let code = crate::Stepper::new(&program, crate::Options::default()).state.code;
        let describe = |command: crate::language::Command<'_>| {
            let numbers = rounds.at(command.address).into_iter().rev();
            code.text(&command)
                + &String::from_iter(numbers.map(|round| format!(".{}", round.number)))
        };
        Vec::from_iter(program.commands().map(describe)).join(" ")
    }

    #[test]
    fn each_command_knows_its_rounds() {
        assert_eq!(rounds("R[U [F]2]2 D"), "R U.1 F.1.1 F.1.2 U.2 F.2.1 F.2.2 D");
        assert_eq!(rounds("[[R]99999999]0[]5ಠ[ಠ[U]02[F"), "U.1 U.2 [ F");
        assert_eq!(rounds("1[2]2[R]2+[1]2"), "R122.1 R.2 +11");
    }

    #[test]
    fn a_round_has_its_place_in_the_source() {
        let rounds = Rounds::of(&Program::parse("⊕[U [F]12]2").unwrap()).at(2);
        assert_eq!(Vec::from_iter(rounds.into_iter().map(|round| round.span)), [6..11, 3..13]);
    }
}
