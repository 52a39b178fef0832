//! Which registers cannot share a variable, and which would gain by it.

use oddball_cubically::language::Operator;
use rustc_hash::FxHashSet;

use super::{Access, Code, Crowded, Op, Operand, Register, liveness};

pub(super) struct Interference {
    /// For each register, those that are live where it is written, and the other way round.
    pub neighbours: Vec<FxHashSet<Register>>,
    /// Pairs of which one is copied to the other.
    pub copies: Vec<(Register, Register)>,
    pub exchanges: Vec<Exchange>,
    /// The live registers where they take the most variables.
    pub peak: Vec<Register>,
}

/// `→a←b`, which is `↔a` if the two share a variable.
pub(super) struct Exchange {
    pub registers: (Register, Register),
    /// Whether what it stores is a literal 0.
    pub clears: bool,
}

impl Interference {
    /// With `swaps`, a store and the load after it count as simultaneous.
    pub(super) fn of(code: &mut Code, swaps: bool) -> Result<Interference, Crowded> {
        let widths = code.widths.clone();
        let mut graph = Interference {
            neighbours: vec![FxHashSet::default(); widths.len()],
            copies: Vec::new(),
            exchanges: Vec::new(),
            peak: Vec::new(),
        };
        let mut most = 0;
        // The last load that was seen, if it was its register's last use.
        let mut last_use = None;
        liveness::visit(code, &mut |ops, at, live| {
            let taken: u64 = live.registers.iter().map(|r| u64::from(widths[r.index()])).sum();
            if taken > most {
                (most, graph.peak) = (taken, live.registers.clone());
            }
            let (mut copied, mut exchanged) = (None, None);
            let written = match ops[at] {
                Op::Load(r) => return last_use = (!live.has(r)).then_some(r),
                Op::Store(r) => {
                    if let [.., Op::Load(source) | Op::Store(source)] = ops[..at] {
                        copied = Some(source);
                        graph.copies.push((r, source));
                    }
                    if let (Some(Op::Load(_)), Some(next), true) =
                        (ops.get(at + 1), last_use, swaps)
                    {
                        exchanged = Some(next);
                        let clears =
                            ops[..at].ends_with(&[Op::Apply(Operator::Set, Operand::Literal(0))]);
                        graph.exchanges.push(Exchange { registers: (r, next), clears });
                    }
                    r
                }
                Op::Swap(r)
                | Op::Array(r, Access::Store(_) | Access::SwapFirst | Access::Rotate) => r,
                _ => return,
            };
            for &other in &live.registers {
                if ![Some(written), copied, exchanged].contains(&Some(other)) {
                    graph.neighbours[written.index()].insert(other);
                    graph.neighbours[other.index()].insert(written);
                }
            }
        })?;
        Ok(graph)
    }
}
