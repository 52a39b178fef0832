//! What a loop prints, round by round. This says nothing of how the values are computed.

/// A value for each round of a loop, or `None` where any value will do.
pub type Column = Vec<Option<i32>>;

/// A part of a loop's body.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    /// The same in every round.
    Text(Vec<u8>),
    /// Printed in decimal.
    Number(Column),
    /// Printed as it is.
    Byte(Column),
    /// Printed in some rounds.
    When(Case),
    /// Several of those, with a default.
    Choice(Choice),
    /// A loop in the loop.
    Loop(Loop),
}

/// What only some rounds print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// 1 in the rounds that print it, and 0 in the others.
    pub condition: Column,
    /// What they print.
    pub body: Vec<Piece>,
}

/// Cases, and what is printed in a round that has none of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    /// In the order in which they are tested.
    pub cases: Vec<Case>,
    /// Whether a case is only tested if none before it has been printed.
    pub is_exclusive: bool,
    /// The default.
    pub otherwise: Vec<Piece>,
}

/// Rounds that are printed one after another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loop {
    /// How many rounds it makes in each round of the loop that holds it. Those rounds are a *row*.
    pub counts: Vec<usize>,
    /// Its columns have all the rows, one after another.
    pub body: Vec<Piece>,
    /// Printed between two rounds of a row.
    pub separator: Vec<u8>,
}

impl Piece {
    /// No piece for an empty text, and one for any other.
    pub fn text(bytes: &[u8]) -> Option<Piece> {
        (!bytes.is_empty()).then(|| Piece::Text(bytes.to_vec()))
    }
}

impl Case {
    /// One that is printed in the rounds for which `holds` says so.
    pub fn new(holds: impl IntoIterator<Item = bool>, body: Vec<Piece>) -> Case {
        Case { condition: column(holds.into_iter().map(i32::from)), body }
    }
}

impl Loop {
    /// The row of each round, and its place in that row.
    pub fn rounds(&self) -> impl Iterator<Item = (usize, usize)> {
        let counts = self.counts.iter().enumerate();
        counts.flat_map(|(row, &count)| (0..count).map(move |place| (row, place)))
    }

    /// Its counts, as a column of the loop that holds it.
    pub fn count_column(&self) -> Column {
        column(self.counts.iter().map(|&count| count as i32))
    }
}

/// A column in which every value matters.
pub fn column(values: impl IntoIterator<Item = i32>) -> Column {
    values.into_iter().map(Some).collect()
}

/// Splits one item for each round into rows.
pub fn rows<'a, T>(counts: &[usize], mut items: &'a [T]) -> impl Iterator<Item = &'a [T]> {
    counts.iter().map(move |&count| items.split_off(..count).expect("each round has an item"))
}

/// The same pieces, with each series of texts as one.
pub fn joined(pieces: impl IntoIterator<Item = Piece>) -> Vec<Piece> {
    let mut all = Vec::new();
    for piece in pieces {
        match (all.last_mut(), piece) {
            (Some(Piece::Text(text)), Piece::Text(more)) => text.extend(more),
            (_, piece) => all.push(piece),
        }
    }
    all
}
