//! `oddball cubically check`.

use clap::Args;
use oddball_cubically::{FileForm, Program, Size, Template};

use super::arguments::{ProgramArguments, TemplateSwitch, parse_size};
use super::{linked, warnings};
use crate::failure::{Failure, Outcome, note};
use crate::plural::counted;

#[derive(Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    program: ProgramArguments,
    #[command(flatten)]
    dialect: TemplateSwitch,
    /// The side of the cube that the program is meant for [default: 3]
    #[arg(long, value_name = "N", value_parser = parse_size)]
    size: Option<Size>,
    /// Exit 1 if there is any warning
    #[arg(long)]
    strict: bool,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let (source, form) = arguments.program.source_and_form()?;
    let linked_size = linked::size(&arguments.program.linked()?.unwrap_or_default())?;
    let size = arguments.size.or(linked_size).unwrap_or_default();
    let found = match arguments.dialect.or_linked(&arguments.program)?.template {
        true => source.parse(Template::parse)?.check(size),
        false => {
            let program = source.parse(Program::parse)?;
            // The text of a UTF-16 file is as good as any to post.
            let of_file = form.difference(&program).filter(|_| form != FileForm::Utf16);
            of_file.into_iter().chain(program.check(size)).collect()
        }
    };
    let count = warnings::show(&source, &found);
    note(match count {
        0 => "No warnings.".into(),
        Program::MAX_LIKE_WARNINGS.. => {
            format!("{count} warnings, with at most {} of a kind.", Program::MAX_LIKE_WARNINGS)
        }
        _ => format!("{}.", counted(count, "warning")),
    });
    note("Differences that depend on run-time values are reported by `oddball cubically run`.");
    if arguments.strict && count > 0 {
        return Err(Failure::failed_rendered(String::new()));
    }
    Ok(())
}
