//! The record of which lowering each construct took, so that a search can try the others.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};

use crate::statements::{Expression, ExpressionKind};

/// How much of an expression names a choice. Constructs that are alike so far choose alike.
const KEY_DEPTH: u32 = 3;

/// A question together with the construct that asks it. It does not change with other answers.
pub(super) type Key = u64;

#[derive(Clone, Debug, Default)]
pub(super) struct Choices {
    /// The answers that are not the first.
    answers: FxHashMap<Key, usize>,
    /// The questions that were asked, in order, and how many answers each has.
    pub asked: Vec<(Key, usize)>,
    /// The program's own variables. Later ones are temporaries, whose numbers vary.
    variables: usize,
}

impl Choices {
    pub(super) fn new(variables: usize) -> Choices {
        Choices { variables, ..Choices::default() }
    }

    /// The same answers, for another lowering.
    pub(super) fn again(&self) -> Choices {
        Choices { answers: self.answers.clone(), ..Choices::new(self.variables) }
    }

    /// The same answers but one.
    pub(super) fn with(&self, key: Key, answer: usize) -> Choices {
        let mut choices = self.again();
        choices.answers.insert(key, answer);
        choices
    }

    pub(super) fn answer(&self, key: Key) -> usize {
        self.answers.get(&key).copied().unwrap_or(0)
    }

    /// One of the options. The first is the one to take when there is no time to search.
    pub(super) fn pick<T: Clone>(
        &mut self,
        question: impl Hash,
        about: &Expression,
        options: &[T],
    ) -> T {
        if let [only] = options {
            return only.clone();
        }
        let mut hasher = FxHasher::default();
        question.hash(&mut hasher);
        self.hash(about, KEY_DEPTH, &mut hasher);
        let key = hasher.finish();
        self.asked.push((key, options.len()));
        options.get(self.answer(key)).unwrap_or(&options[0]).clone()
    }

    /// Whether to do something that is not done at first.
    pub(super) fn tries(&mut self, question: impl Hash, about: &Expression) -> bool {
        self.pick(question, about, &[false, true])
    }

    fn hash(&self, expression: &Expression, depth: u32, hasher: &mut FxHasher) {
        expression.range.hash(hasher);
        match expression.kind {
            ExpressionKind::Variable(v) if v.index() < self.variables => v.hash(hasher),
            ExpressionKind::Unary(operator, _) => operator.hash(hasher),
            ExpressionKind::Binary(operator, ..) => operator.hash(hasher),
            _ => {}
        }
        if depth > 0 {
            expression.operands().for_each(|operand| self.hash(operand, depth - 1, hasher));
        }
    }
}
