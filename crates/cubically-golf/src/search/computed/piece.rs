//! What a loop prints, round by round. This says nothing of how the values are computed.

/// A value for each round of a loop, or `None` where any value will do.
pub(super) type Column = Vec<Option<i32>>;

/// A part of a loop's body.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Piece {
    Text(Vec<u8>),
    /// Printed in decimal.
    Number(Column),
    Byte(Column),
    When(Case),
    Choice(Choice),
    Loop(Loop),
}

/// What only some rounds print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Case {
    /// 1 in the rounds that print it, and 0 in the others.
    pub(super) condition: Column,
    pub(super) body: Vec<Piece>,
}

/// Cases, and what is printed in a round that has none of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Choice {
    pub(super) cases: Vec<Case>,
    /// Whether a case is only tested if none before it has been printed.
    pub(super) is_exclusive: bool,
    pub(super) otherwise: Vec<Piece>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Loop {
    /// How many rounds it makes in each round of the loop that holds it. Those rounds are a *row*.
    pub(super) counts: Vec<usize>,
    /// Its columns have all the rows, one after another.
    pub(super) body: Vec<Piece>,
    /// Printed between two rounds of a row.
    pub(super) separator: Vec<u8>,
}

impl Piece {
    /// No piece for an empty text, and one for any other.
    pub(super) fn text(bytes: &[u8]) -> Option<Piece> {
        (!bytes.is_empty()).then(|| Piece::Text(bytes.to_vec()))
    }
}

impl Case {
    pub(super) fn new(holds: impl IntoIterator<Item = bool>, body: Vec<Piece>) -> Case {
        Case { condition: column(holds.into_iter().map(i32::from)), body }
    }
}

impl Loop {
    /// The row of each round, and its place in that row.
    pub(super) fn rounds(&self) -> impl Iterator<Item = (usize, usize)> {
        let counts = self.counts.iter().enumerate();
        counts.flat_map(|(row, &count)| (0..count).map(move |place| (row, place)))
    }

    pub(super) fn count_column(&self) -> Column {
        column(self.counts.iter().map(|&count| count as i32))
    }
}

/// A column in which every value matters.
pub(super) fn column(values: impl IntoIterator<Item = i32>) -> Column {
    values.into_iter().map(Some).collect()
}

/// Splits one item for each round into rows.
pub(super) fn rows<'a, T>(counts: &[usize], mut items: &'a [T]) -> impl Iterator<Item = &'a [T]> {
    counts.iter().map(move |&count| items.split_off(..count).expect("each round has an item"))
}

/// The same pieces, with each series of texts as one.
pub(super) fn joined(pieces: impl IntoIterator<Item = Piece>) -> Vec<Piece> {
    let mut all = Vec::new();
    for piece in pieces {
        match (all.last_mut(), piece) {
            (Some(Piece::Text(text)), Piece::Text(more)) => text.extend(more),
            (_, piece) => all.push(piece),
        }
    }
    all
}
