//! The operations that templates borrow.

use oddball_cubically::language::Operator;

use super::operators::{NUMBERS, range};
use super::{Random, run, seeds};
use crate::commands::{Builder, Command, Node, Operation, Variable};
use crate::lower::expand_literal;
use crate::lower::literals::is_direct;
use crate::range::Range;

fn are_direct(commands: &[Command]) -> bool {
    commands.iter().all(|command| match command.node {
        Node::Do(Operation::Literal(operator, number)) => is_direct(operator, number),
        ref node => are_direct(node.body()),
    })
}

#[test]
fn every_literal_is_exact_with_four_spare_variables() {
    let spare: Vec<_> = Variable::all().skip(3).step_by(2).take(4).collect();
    for seed in seeds(300) {
        let mut random = Random::new(seed);
        let operator = random.among(&Operator::ALL);
        let number = if seed % 3 == 0 { random.within(Range::ALL) } else { random.among(&NUMBERS) };
        let range = if seed % 2 == 0 { Range::ALL } else { range(&mut random) };
        let expanded = expand_literal(operator, number, range, &spare);
        let expanded = expanded.unwrap_or_else(|| panic!("{operator:?} {number} from {range}"));
        assert!(are_direct(&expanded.0), "{expanded}");

        let mut code = Builder::new();
        spare.iter().for_each(|&variable| _ = code.set(random.within(Range::ALL)).store(variable));
        code.read_integer().compute(Operator::Set, oddball_cubically::Location::INPUT);
        let commands = code.append(expanded).print_number().finish();
        for notepad in [(); 8].map(|()| random.within(range)) {
            let output = run(&commands, &[notepad.to_string().as_bytes()], 50_000).remove(0);
            let expected = operator.apply(notepad, number).to_string();
            assert_eq!(
                output,
                Some(expected.into_bytes()),
                "{notepad} {operator:?} {number}: {commands}"
            );
        }
    }
}

#[test]
fn too_few_variables_give_nothing() {
    assert_eq!(expand_literal(Operator::Remainder, 47, Range::ALL, &[]), None);
    let masked = expand_literal(Operator::And, 255, Range::ALL, &[]).unwrap();
    assert_eq!(masked.to_string(), "-#128«#24»#24+#128");
}
