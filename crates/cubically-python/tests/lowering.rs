//! Each program in `lowering/` says in comments what its shortest lowering `has` and `lacks`, or
//! why it is `refused`. Every lowering of it must also print what the Python does.

use std::path::Path;

use oddball_cubically::{Io, Options, Status, Vm};
use oddball_cubically_ir::lower::{Lowered, lower};
use oddball_cubically_ir::statements::{Domain, Example, optimise};

const MAX_STEPS: u64 = 1_000_000;

/// Whether it ends in time on all the examples. Where it ends, it must be right.
fn is_quick(lowered: &Lowered, examples: &[Example], steps: u64) -> bool {
    let program = lowered.commands.template().unwrap().program().unwrap();
    examples.iter().all(|example| {
        let (mut vm, mut output) = (Vm::new(&program, Options::default()), Vec::new());
        let status = vm.run(&mut Io::new(&mut &example.input[..], &mut output), steps).unwrap();
        let is_wrong = status == Status::Finished && output != example.output;
        assert!(!is_wrong, "{} printed {output:?} for {example:?}", lowered.commands);
        status == Status::Finished
    })
}

fn check(path: &Path) {
    let (name, source) = (path.display(), std::fs::read_to_string(path).unwrap());
    let stated =
        |prefix: &'static str| source.lines().filter_map(move |line| line.strip_prefix(prefix));
    let translation = oddball_cubically_python::read(&source).unwrap();
    let lowered = lower(&optimise(&translation.streamed).unwrap(), MAX_STEPS);
    if let Some(reason) = stated("# refused: ").next() {
        let message = lowered.unwrap_err().message;
        return assert!(message.contains(reason), "{name}: {message}");
    }

    let (lowered, examples) =
        (lowered.unwrap(), Domain::new(&translation.reference).samples(1, 12));
    assert!(!examples.is_empty(), "{name} has no inputs");
    let quick = lowered.iter().filter(|lowered| is_quick(lowered, &examples, MAX_STEPS)).count();
    assert!(quick > 0, "no lowering of {name} ends in time");
    let template = lowered[0].commands.to_string();
    stated("# has: ").for_each(|part| assert!(template.contains(part), "{name}: {template}"));
    stated("# lacks: ").for_each(|part| assert!(!template.contains(part), "{name}: {template}"));
}

#[test]
fn programs_lower_as_their_comments_say() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/lowering");
    std::fs::read_dir(folder).unwrap().for_each(|entry| check(&entry.unwrap().path()));
}

#[test]
fn what_many_callers_keep_is_not_counted_at_once() {
    let mut source = "a = int(input())\nb = int(input())\nc = int(input())\n".to_owned();
    source.extend((0..120).map(|n| format!("a = (a * b + {n}) % c\nb ^= a\nprint(a)\n")));
    let translation = oddball_cubically_python::read(&source).unwrap();
    let lowered = lower(&optimise(&translation.streamed).unwrap(), MAX_STEPS).unwrap();
    let input = b"3\n5\n7\n".to_vec();
    let output = Domain::new(&translation.reference).run(&input).unwrap();
    let examples = [Example { input, output }];
    assert!(lowered.iter().any(|lowered| is_quick(lowered, &examples, 100 * MAX_STEPS)));
}
