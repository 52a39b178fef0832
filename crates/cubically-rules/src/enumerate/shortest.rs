//! The enumerator on a golfer's usual question, by which it is measured beside other tools.

use oddball_cubically_ir::statements::{Binary, Unary};

use super::grammar::{ATOM, Grammar, Kind, Operator};
use super::{Bank, Goal, TopDown};
use crate::term::{Input, Slot, Term};

/// Python's operators on integers, each with its length and its precedence.
const BINARY: [(Binary, u32, u8); 13] = {
    use Binary::*;
    [
        (Less, 1, 1),
        (LessOrEqual, 2, 1),
        (BitOr, 1, 2),
        (BitXor, 1, 3),
        (BitAnd, 1, 4),
        (ShiftLeft, 2, 5),
        (ShiftRight, 2, 5),
        (Add, 1, 6),
        (Subtract, 1, 6),
        (Multiply, 1, 7),
        (Modulo, 1, 7),
        (Divide, 2, 7),
        (Power, 2, SIGN + 1),
    ]
};
const SIGN: u8 = 8;
/// The bank stops this many characters short of the longest expression. A larger one takes longer to
/// build than it saves.
const FROM_THE_TOP: u32 = 4;

/// The length of the shortest Python expression in `n` that takes each input to the output beside
/// it, if there is one of at most `max_length` characters. There must be at least three pairs.
///
/// It has `< <= | ^ & << >> + - * % // ** ~`, brackets and the numbers from 1 to `max_literal`. No
/// value on the way may leave 32 bits.
pub fn shortest_python(pairs: &[(i32, i32)], max_literal: i32, max_length: u32) -> Option<u32> {
    // The largest output rules out the most.
    let mut pairs = pairs.to_vec();
    pairs.sort_by_key(|&(_, output)| std::cmp::Reverse(output.unsigned_abs()));
    let (inputs, values): (_, Vec<_>) = pairs.iter().map(|&(n, it)| (Input::of(&[n]), it)).unzip();
    let (mut bank, mut top_down) = (Bank::new(python(max_literal), inputs), TopDown::default());
    (1..=max_length).find(|&length| {
        while bank.cost() < length.saturating_sub(FROM_THE_TOP).max(length / 2 + 1)
            || !bank.is_level_complete()
        {
            bank.grow();
        }
        let goal = Goal { values: &values, is_truth: false };
        top_down.find(&bank, goal, length, (&mut 0, u64::MAX), &mut |_| true).is_break()
    })
}

fn python(max_literal: i32) -> Grammar {
    let literals = (1..=max_literal).map(|value| (value.into(), 1 + value.ilog10()));
    let binary = BINARY.map(|(operator, cost, precedence)| {
        let needs = match operator {
            Binary::Power => [ATOM, SIGN],
            // Comparisons would chain.
            _ => [precedence + u8::from(operator.compares()), precedence + 1],
        };
        Operator { kind: Kind::Binary(operator), cost, precedence, needs }
    });
    let unary = [Unary::Negate, Unary::Invert].map(|it| Operator {
        kind: Kind::Unary(it),
        cost: 1,
        precedence: SIGN,
        needs: [SIGN; 2],
    });
    let brackets = Operator { kind: Kind::Brackets, cost: 2, precedence: ATOM, needs: [0; 2] };
    // Of two terms with the same values, the one that binds more tightly should come first.
    let operators = [brackets].into_iter().chain(unary).chain(binary.into_iter().rev());
    Grammar {
        leaves: [(Term::from(Slot::argument(0)), 1)].into_iter().chain(literals).collect(),
        operators: operators.collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::{Bank, Input, python, shortest_python};

    const INPUTS: [i32; 5] = [3, 8, 21, 4, 13];

    fn pairs(formula: fn(i32) -> i32) -> [(i32, i32); 5] {
        INPUTS.map(|n| (n, formula(n)))
    }

    #[test]
    fn brackets_count_only_where_python_needs_them() {
        assert_eq!(shortest_python(&pairs(|n| n * n + 7), 9, 9), Some("n*n+7".len() as u32));
        assert_eq!(shortest_python(&pairs(|n| n * (n ^ 7)), 9, 9), Some("n*(n^7)".len() as u32));
        assert_eq!(shortest_python(&pairs(|n| n * (n ^ 7)), 9, 6), None);
    }

    #[test]
    fn the_search_from_the_top_finds_all_that_a_larger_bank_has() {
        let mut bank = Bank::new(python(5), INPUTS.map(|n| Input::of(&[n])).into());
        while bank.cost() < 7 || !bank.is_level_complete() {
            bank.grow();
        }
        let first = |id| (0..=id).find(|&other| bank.values(other) == bank.values(id));
        for id in bank.level(7).step_by(97).filter(|&id| first(id) == Some(id)) {
            let pairs = Vec::from_iter(INPUTS.into_iter().zip(bank.values(id).iter().copied()));
            assert_eq!(shortest_python(&pairs, 5, 7), Some(7), "{:?}", bank.term(id));
        }
    }
}
