//! What each pass does. A file has pairs of lines: a template, and what the pass makes of it. `¬`
//! stands for a newline, and a line that starts with `//` is a remark.

use oddball_cubically::Template;
use oddball_cubically::language::Parts;
use oddball_cubically_ir::commands::{Bracket, Commands, Node, Operation};
use oddball_cubically_ir::range::Range;

use super::start;
use crate::codegen::draft::constants::{Constants, Propagation};
use crate::codegen::draft::ranges;
use crate::codegen::draft::simplify::{self, Folding};
use crate::codegen::draft::{Control, Draft, flatten, shortcuts};

/// A draft as a template. With `shows_ranges`, a comment gives each interval that is known.
fn display(draft: &Draft, shows_ranges: bool) -> String {
    let mut text = String::new();
    for block in &draft.blocks {
        for item in &block.items {
            if shows_ranges && item.notepad != Range::ALL {
                text += &Operation::Assume(item.notepad).to_string();
            }
            text += &item.operation.to_string();
        }
        text += &match block.end.clone() {
            Control::Next => String::new(),
            Control::Skip(test) => Node::If(test, Vec::new()).to_string().replace('}', ""),
            Control::EndSkip => "}".into(),
            Control::OpenLoop(test) => Node::Unpaired(Bracket::OpenLoop(test)).to_string(),
            Control::CloseLoop(test) => Node::Unpaired(Bracket::CloseLoop(test)).to_string(),
            Control::OpenRepeat => "[".into(),
            Control::CloseRepeat(count) => format!("]{count}"),
            Control::Define => "⇒".into(),
            Control::Call(number) => Node::Call(number).to_string(),
            Control::Return => "¬".into(),
            Control::Stop(test) => Node::Stop(test).to_string(),
        };
    }
    text
}

#[track_caller]
fn check(file: &str, pass: impl Fn(&mut Draft, Propagation)) {
    let start = start(3);
    let (constants, model) = (Constants::at_start(&start), &start.context.model);
    let lines = Vec::from_iter(file.lines().filter(|it| !it.is_empty() && !it.starts_with("//")));
    for pair in lines.chunks(2) {
        let commands = Commands::read(&Template::parse(&pair[0].replace('¬', "\n")).unwrap());
        let mut draft = flatten::draft(&commands.unwrap().0, model.layers, Parts::VARIABLES);
        pass(&mut draft, Propagation { start: &constants, model, liveness: None });
        assert_eq!(display(&draft, file.contains('ಠ')), pair[1], "from {}", pair[0]);
    }
}

#[test]
fn flatten() {
    check(include_str!("flatten.txt"), |_, _| {});
}

#[test]
fn fold_constants() {
    check(include_str!("fold_constants.txt"), |draft, propagation| {
        simplify::fold_constants(draft, propagation, Folding::All);
    });
}

#[test]
fn remove_dead_code() {
    check(include_str!("remove_dead_code.txt"), |draft, _| simplify::remove_dead_code(draft));
}

#[test]
fn move_texts() {
    check(include_str!("move_texts.txt"), |draft, _| simplify::move_texts(draft));
}

#[test]
fn infer_ranges() {
    check(include_str!("infer_ranges.txt"), |draft, it| ranges::infer(draft, it.start));
}

#[test]
fn shortcuts() {
    check(include_str!("shortcuts.txt"), |draft, propagation| {
        shortcuts::stop_early(draft, propagation);
        shortcuts::reuse_notepad(draft, propagation);
    });
}
