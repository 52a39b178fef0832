//! The operators, and what each computes.

/// An operator with one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    /// `-x`
    Negate,
    /// `~x`
    Invert,
    /// `not x`, which is 0 or 1.
    Not,
    /// `abs(x)`
    Abs,
}

impl Unary {
    /// Every one.
    pub const ALL: [Self; 4] = [Self::Negate, Self::Invert, Self::Not, Self::Abs];

    /// The result, unless it is beyond 32 bits.
    pub fn apply(self, x: i32) -> Option<i32> {
        match self {
            Self::Negate => x.checked_neg(),
            Self::Invert => Some(!x),
            Self::Not => Some((x == 0).into()),
            Self::Abs => x.checked_abs(),
        }
    }
}

/// An operator with two operands. Comparisons give 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    /// `a + b`
    Add,
    /// `a - b`
    Subtract,
    /// `a * b`
    Multiply,
    /// `a // b`, rounded down.
    Divide,
    /// `a % b`, with the sign of `b`.
    Modulo,
    /// `a ** b`, where `b` is not negative.
    Power,
    /// `a << b`, where `b` is not negative. It may be 32 or more if `a` is 0.
    ShiftLeft,
    /// `a >> b`, where `b` is not negative. It may be 32 or more.
    ShiftRight,
    /// `a & b`
    BitAnd,
    /// `a | b`
    BitOr,
    /// `a ^ b`
    BitXor,
    /// `min(a, b)`
    Min,
    /// `max(a, b)`
    Max,
    /// `a == b`
    Equal,
    /// `a != b`
    NotEqual,
    /// `a < b`
    Less,
    /// `a <= b`
    LessOrEqual,
    /// `a > b`
    Greater,
    /// `a >= b`
    GreaterOrEqual,
    /// `bool(a and b)`: 0 or 1, and `b` is not evaluated if `a` is 0.
    And,
    /// `bool(a or b)`: 0 or 1, and `b` is evaluated only if `a` is 0.
    Or,
}

impl Binary {
    /// Every one, in the order above.
    pub const ALL: [Self; 21] = [
        Self::Add,
        Self::Subtract,
        Self::Multiply,
        Self::Divide,
        Self::Modulo,
        Self::Power,
        Self::ShiftLeft,
        Self::ShiftRight,
        Self::BitAnd,
        Self::BitOr,
        Self::BitXor,
        Self::Min,
        Self::Max,
        Self::Equal,
        Self::NotEqual,
        Self::Less,
        Self::LessOrEqual,
        Self::Greater,
        Self::GreaterOrEqual,
        Self::And,
        Self::Or,
    ];

    /// The result, unless it is an exception, a fraction or beyond 32 bits.
    // The enumerator's inner loops each have a constant operator, which leaves one arm of this.
    #[inline(always)]
    pub fn apply(self, a: i32, b: i32) -> Option<i32> {
        let rounds_up = |remainder: i32| remainder != 0 && (remainder < 0) != (b < 0);
        Some(match self {
            Self::Add => a.checked_add(b)?,
            Self::Subtract => a.checked_sub(b)?,
            Self::Multiply => a.checked_mul(b)?,
            Self::Divide => a.checked_div(b)? - i32::from(rounds_up(a % b)),
            Self::Modulo if b == 0 => return None,
            Self::Modulo => match a.wrapping_rem(b) {
                remainder if rounds_up(remainder) => remainder + b,
                remainder => remainder,
            },
            Self::Power => a.checked_pow(b.try_into().ok()?)?,
            Self::ShiftLeft => (i64::from(a) << u32::try_from(b).ok()?.min(32)).try_into().ok()?,
            Self::ShiftRight => a >> u32::try_from(b).ok()?.min(31),
            Self::BitAnd => a & b,
            Self::BitOr => a | b,
            Self::BitXor => a ^ b,
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Equal => (a == b).into(),
            Self::NotEqual => (a != b).into(),
            Self::Less => (a < b).into(),
            Self::LessOrEqual => (a <= b).into(),
            Self::Greater => (a > b).into(),
            Self::GreaterOrEqual => (a >= b).into(),
            Self::And => (a != 0 && b != 0).into(),
            Self::Or => (a != 0 || b != 0).into(),
        })
    }

    /// For a comparison, the one that holds just when it does not.
    pub fn negated(self) -> Option<Self> {
        Some(match self {
            Self::Equal => Self::NotEqual,
            Self::NotEqual => Self::Equal,
            Self::Less => Self::GreaterOrEqual,
            Self::LessOrEqual => Self::Greater,
            Self::Greater => Self::LessOrEqual,
            Self::GreaterOrEqual => Self::Less,
            _ => return None,
        })
    }

    /// The operator that gives the same result with the operands swapped, if there is one.
    pub fn swapped(self) -> Option<Self> {
        use Binary::*;
        Some(match self {
            Add | Multiply | BitAnd | BitOr | BitXor | Min | Max | Equal | NotEqual => self,
            Less => Greater,
            LessOrEqual => GreaterOrEqual,
            Greater => Less,
            GreaterOrEqual => LessOrEqual,
            Subtract | Divide | Modulo | Power | ShiftLeft | ShiftRight | And | Or => return None,
        })
    }

    /// Whether it is one of the six comparisons.
    pub fn compares(self) -> bool {
        self.negated().is_some()
    }
}
