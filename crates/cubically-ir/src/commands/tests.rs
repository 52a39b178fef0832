use oddball_cubically::language::Operator;
use oddball_cubically::{Io, Location, Options, Vm};

use super::{Builder, Commands, Test, Variable};

fn printed(commands: &Commands, input: &str) -> String {
    let program = commands.template().unwrap().program().unwrap();
    let mut output = Vec::new();
    let mut vm = Vm::new(&program, Options::default());
    let _ = vm.run(&mut Io::new(&mut input.as_bytes(), &mut output), 10_000).unwrap();
    String::from_utf8(output).unwrap()
}

#[test]
fn what_is_built_runs_as_a_template() {
    let (a, notepad) = (Variable::new(0).unwrap(), Location::NOTEPAD);
    let mut code = Builder::new();
    let down = code.declare_function();
    code.read_integer().compute(Operator::Set, Location::INPUT).assume(0..=9).store(a).call(down);
    code.begin_function(down).print_number().add(-1);
    code.begin_if(Test::NonZero(notepad)).call(down).end().end();
    code.begin_repeat(2).text("\"\n").end().load(a).stop(Test::Zero(notepad)).print_number();
    let commands = code.finish();
    assert_eq!(commands.to_string(), "⇒%+#-1?{f1}\n$:ಠ0 to 9ಠ→ⓐf1[\"\\\"\\n\"]2←ⓐ!{&}%");
    assert_eq!(printed(&commands, "3"), "321\"\n\"\n3");
}
