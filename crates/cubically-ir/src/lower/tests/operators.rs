//! Every operator, between constants, variables and location 7, in ranges up to the edges of 32 bits.

use super::{Random, check, seeds};
use crate::range::Range;
use crate::statements::{Binary, Expression, Program, Span, StatementKind, Unary};

pub(super) const NUMBERS: [i32; 25] = [
    i32::MIN,
    -i32::MAX,
    -65536,
    -100,
    -47,
    -8,
    -2,
    -1,
    0,
    0,
    1,
    1,
    2,
    3,
    10,
    31,
    32,
    47,
    100,
    255,
    256,
    0xff00,
    1_000_000_007,
    1 << 30,
    i32::MAX,
];

pub(super) fn range(random: &mut Random) -> Range {
    Range::only(random.among(&NUMBERS)).join(Range::only(random.among(&NUMBERS)))
}

fn expression(random: &mut Random, variables: &[Expression], depth: u32) -> Expression {
    let (mut expression, range) = match random.below(12) {
        0..=2 if depth == 0 => return random.among(&NUMBERS).into(),
        _ if depth == 0 => return random.among(variables),
        0 => {
            let (operator, a) =
                (random.among(&Unary::ALL), expression(random, variables, depth - 1));
            (Expression::unary(operator, a.clone()), operator.range(a.range))
        }
        1 => {
            let [c, a, b] = [(); 3].map(|()| expression(random, variables, depth - 1));
            (Expression::select(c, a.clone(), b.clone()), a.range.join(b.range))
        }
        kind => {
            let operator = random.among(if kind < 5 { &Binary::ALL[..3] } else { &Binary::ALL });
            let mut depths = [depth - 1, random.below(depth as usize) as u32];
            depths.rotate_left(random.below(2));
            let [a, b] = depths.map(|depth| expression(random, variables, depth));
            (Expression::binary(operator, a.clone(), b.clone()), operator.range(a.range, b.range))
        }
    };
    expression.range = range;
    expression
}

fn compare(seed: u64, depth: u32) -> usize {
    let mut random = Random::new(seed);
    let (mut program, mut variables) = (Program::default(), Vec::new());
    for name in ["a", "b", "c"] {
        let (variable, range) = (program.add_variable(name, None), range(&mut random));
        program.main.push(StatementKind::ReadNumber(variable, range).at(Span::default()));
        variables.push(Expression { range, ..variable.into() });
    }
    let printed = expression(&mut random, &variables, depth);
    program.main.push(StatementKind::PrintNumber(printed).at(Span::default()));
    let mut input = |_| variables.iter().map(|v| format!("{}\n", random.within(v.range))).collect();
    let inputs: Vec<String> = (0..12).map(&mut input).collect();
    check(&program, &inputs, &mut random)
}

#[test]
fn single_operators_are_exact() {
    assert!(seeds(400).map(|seed| compare(seed, 1)).sum::<usize>() > 4_000);
}

#[test]
fn nested_operators_are_exact() {
    assert!(seeds(150).map(|seed| compare(seed, 2 + seed as u32 % 2)).sum::<usize>() > 1_000);
}
