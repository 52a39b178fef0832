//! Shell completions and man pages, made from the command line's own definition.

use std::path::{Path, PathBuf};

use clap::{Args, Command};
use clap_complete::Shell;
use clap_mangen::Man;

use crate::failure::{Failure, Outcome};
use crate::output;

#[derive(Args)]
pub(crate) struct CompletionsArguments {
    /// The shell to complete for
    shell: Shell,
    /// Write to this file instead of stdout, and make its folder if need be
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub(crate) fn completions(arguments: &CompletionsArguments, mut command: Command) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut command, "oddball", &mut script);
    let path = arguments.output.as_deref();
    path.and_then(Path::parent).map_or(Ok(()), make_folder)?;
    output::save(path, script)
}

#[derive(Args)]
pub(crate) struct ManArguments {
    /// Save a page for every command in this folder
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,
}

pub(crate) fn man(arguments: &ManArguments, command: Command) -> Outcome {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let Some(folder) = &arguments.output else {
        return output::print(render(&Man::new(command)));
    };
    make_folder(folder)?;
    save_pages(&command, folder)
}

fn make_folder(folder: &Path) -> Outcome {
    std::fs::create_dir_all(folder).map_err(|error| Failure::writing(folder.display(), &error))
}

fn save_pages(command: &Command, folder: &Path) -> Outcome {
    let page = Man::new(command.clone());
    output::save(Some(&folder.join(page.get_filename())), render(&page))?;
    command.get_subcommands().try_for_each(|inner| save_pages(inner, folder))
}

fn render(page: &Man) -> Vec<u8> {
    let mut roff = Vec::new();
    page.render(&mut roff).expect("writing to memory cannot fail");
    roff
}
