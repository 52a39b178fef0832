use oddball_cubically::language::Operator;
use oddball_cubically::{Io, Location, Options, SyntaxError, Template, Vm};

use super::{Bracket, Builder, Command, Commands, Node, Test, Variable};
use crate::range::Range;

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
    code.read_integer()
        .compute(Operator::Set, Location::INPUT)
        .assume(Range::new(0, 9))
        .store(a)
        .call(down);
    code.begin_function(down).print_number().add(-1);
    code.begin_if(Test::NonZero(notepad)).call(down).end().end();
    code.begin_repeat(2).text("\"\n").end().load(a).stop(Test::Zero(notepad)).print_number();
    let commands = code.finish();
    assert_eq!(commands.to_string(), "⇒%+#-1?{f1}\n$:ಠ0 to 9ಠ→ⓐf1[\"\\\"\\n\"]2←ⓐ!{&}%");
    assert_eq!(printed(&commands, "3"), "321\"\n\"\n3");
}

fn read(source: &str) -> Result<Commands, SyntaxError> {
    Commands::read(&Template::parse(source)?)
}

#[test]
fn a_template_is_read_as_it_runs() {
    for (source, displayed) in [
        ("+#1 5%67", "+#1+5%%7"),
        ("$?7%!{\"a\"@#98}", "$?7{%}!{\"a\"\"b\"}"),
        ("⇒%\n[f1;+#1]3", "⇒%\n[f1+#1]3"),
        ("+[#2]3[%?]2+", "+#2+#2+#2%?{%}?{+}"),
        ("$:(%-#1?)%&#0", "$:(%-#1?{)}%&#0"),
        ("R4Ṛ«%𝟠", "R2«7%𝟠"),
    ] {
        let commands = read(source).unwrap();
        assert_eq!(commands.to_string(), displayed);
        let (template, mut output) = (Template::parse(source).unwrap(), Vec::new());
        let mut vm = Vm::new(&template.program().unwrap(), Options::default());
        let _ = vm.run(&mut Io::new(&mut &b"3"[..], &mut output), 10_000).unwrap();
        assert_eq!(printed(&commands, "3").as_bytes(), output, "{source}");
    }
}

#[test]
fn loops_and_functions_are_nodes_where_they_nest() {
    let Commands(all) = read("⇒(%)6\n(?)").unwrap();
    assert!(matches!(all[0].node.body(), [Command { node: Node::Loop { .. }, .. }]));
    assert!(matches!(all[1].node, Node::Unpaired(Bracket::OpenLoop(Test::Always))));
    assert!(read(&("(".repeat(30_000) + &")".repeat(30_000))).is_ok());
}

#[test]
fn what_cannot_mean_what_it_seems_to_is_refused_with_the_cause() {
    for (source, culprit, cause) in [
        ("$:→ⓐ$:+ⓑ%", "ⓑ", "arithmetic cannot read a variable"),
        (":ⓐ", "ⓐ", "cannot read a variable"),
        ("%ⓐ", "ⓐ", "cannot read a variable"),
        ("(%)ⓐ", "ⓐ", "cannot read a variable"),
        ("$ⓐ", "ⓐ", "cannot read into a variable"),
        ("→a", "→", "no variable"),
        ("←1", "1", "not a variable"),
        ("$:*9%", "9", "no location 9"),
        ("$:*#1.8%", ".", "part of a number"),
        ("+#1,000", ",", "part of a number"),
        ("+#1e3", "e", "not a command"),
        ("'Fizz'", "i", "not a command"),
        ("%\\n", "\\", "not a command"),
        ("%\u{200B}", "\u{200B}", "U+200B"),
        ("$:<=#5%", "=", "0 or 1"),
        ("$:>>#2%", ">", "0 or 1"),
        ("[+#1%", "[", "no `]`"),
        ("?%%}", "}", "no `{`"),
        ("$:?\n{%}", "?", "only the newline"),
        ("⇒%f1", "⇒", "no newline"),
        ("⇒%\nf2", "f", "function 2 is not defined"),
        ("f1⇒%\n", "f", "function 1 is not defined"),
        ("f0", "f", "names no function"),
        ("\"a\"¶", "¶", "cannot be compiled"),
        ("+↫%", "↫", "C interpreter"),
        (&"?{".repeat(1002), "?", "deeper"),
    ] {
        let error = read(source).unwrap_err();
        assert_eq!(&source[error.span.clone()], culprit, "{source}");
        assert!(error.message.contains(cause), "{source}: {error}");
    }
}
