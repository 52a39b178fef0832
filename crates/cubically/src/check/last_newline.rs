//! Whether a program's last newline can matter. Answers neither count it nor show it.
//!
//! A newline does something only while a call is open, so it takes a function that can be left in
//! some other way than by its own newline.

use crate::language::Kind;
use crate::program::Program;
use crate::warning::Warning;

pub(crate) fn warning(program: &Program) -> Option<Warning> {
    let newline = program.source().trim_end_matches('\r').strip_suffix('\n')?.len();
    let last = program.commands().last()?;
    (can_end_in_a_call(program) && program.origin(last.address) == newline).then(|| {
        let message = "this last newline may return from a call, but is not counted or posted";
        Warning::new(message, newline..newline + 1)
            .with_help("if the program needs it, add a second newline, so that the first counts")
    })
}

/// What has been seen of the function that is being read.
#[derive(Default)]
struct Body {
    open_loops: u32,
    open_blocks: u32,
    can_be_left: bool,
}

fn can_end_in_a_call(program: &Program) -> bool {
    let mut body: Option<Body> = None;
    let mut previous = Kind::Nothing;
    let mut calls = false;
    let mut has_open_function = false;
    // How many commands have followed the latest newline that a call cannot get past.
    let mut since_barrier = 0u32;
    let mut line_defines = false;
    let mut commands = program.commands().peekable();
    // The last command is the newline in question.
    while let Some(command) = commands.next().filter(|_| commands.peek().is_some()) {
        let may_be_skipped =
            matches!(previous, Kind::SkipIfZero | Kind::SkipUnlessZero | Kind::Evaluate);
        since_barrier += 1;
        calls |= matches!(command.kind, Kind::Call | Kind::Evaluate);
        line_defines |= matches!(command.kind, Kind::Define | Kind::Evaluate);
        match (command.kind, &mut body) {
            (Kind::Return, _) => {
                has_open_function |= body
                    .take()
                    .is_some_and(|body| may_be_skipped || body.can_be_left || body.open_blocks > 0);
                if !std::mem::take(&mut line_defines) && !may_be_skipped {
                    since_barrier = 0;
                }
            }
            (Kind::Define, None) => body = Some(Body::default()),
            (Kind::Evaluate, _) | (Kind::Define, Some(_)) => {
                body.get_or_insert_default().can_be_left = true;
            }
            (Kind::OpenLoop, Some(body)) if !may_be_skipped => body.open_loops += 1,
            (Kind::CloseLoop, Some(body)) if body.open_loops == 0 => body.can_be_left = true,
            (Kind::CloseLoop, Some(body)) => body.open_loops -= 1,
            (Kind::OpenBlock, Some(body)) => body.open_blocks += 1,
            (Kind::CloseBlock, Some(body)) => body.open_blocks = body.open_blocks.saturating_sub(1),
            _ => {}
        }
        previous = command.kind;
    }
    calls && has_open_function && since_barrier > 0
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::{Io, Options, Program, Status, Stepper};

    fn is_warned_of(source: &str) -> bool {
        super::warning(&Program::parse(source).unwrap()).is_some()
    }

    /// What a program prints, if it ends soon.
    fn output(source: &str) -> Option<Vec<u8>> {
        let mut stepper = Stepper::new(&Program::parse(source).unwrap(), Options::default());
        let mut output = Vec::new();
        let status = stepper.run(&mut Io::new(&mut &b"f1?\n"[..], &mut output), 300);
        matches!(status, Ok(Status::Finished)).then_some(output)
    }

    #[test]
    fn only_a_function_that_can_be_left_earns_the_warning() {
        assert!(is_warned_of("⇒:1?0\n!f1%\n") && is_warned_of("⇒:1?0\r\n!f1%\r\n"));
        for source in ["⇒:1?0\n!f1%", "⇒:1?0\n!f1%\n\n", "⇒(R)8?6{%}\nf1\n", "¶%\n", "%?6\n"]
        {
            assert!(!is_warned_of(source), "{source:?}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(3000))]

        #[test]
        fn without_a_warning_it_makes_no_difference(
            code in "\\(?⇒(:1|[?!(){}%⇒¶]|\\)6){0,4}\n(!f1|f[12]|:1|[?!(){}%⇒\n]){1,6}"
        ) {
            let source = format!("{code}\n");
            if let (false, Some(with), Some(without)) =
                (is_warned_of(&source), output(&source), output(&code))
            {
                prop_assert_eq!(with, without);
            }
        }
    }
}
