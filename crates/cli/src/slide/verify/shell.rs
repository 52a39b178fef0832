//! The shell that runs the user's command: `sh`, or on a Windows that has none, `cmd`.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

/// `cmd` has no way to quote a `%`, but it leaves alone what it takes from a variable.
const NAME_VARIABLE: &str = "ODDBALL_PROGRAM";

/// The commands of `cmd` itself with which a run may start. No file has their names.
const BUILT_IN: &str = "call cd chdir copy del echo erase exit for if md mkdir move pushd rem ren rename set start type";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Shell {
    Sh,
    Cmd,
}

impl Shell {
    pub(super) fn find() -> Shell {
        let path = std::env::var_os("PATH").unwrap_or_default();
        let has_sh = || std::env::split_paths(&path).any(|folder| folder.join("sh.exe").is_file());
        if cfg!(windows) && !has_sh() { Shell::Cmd } else { Shell::Sh }
    }

    /// A shipped pair's command, which is written for `sh`, as this shell needs it.
    pub(super) fn translate(self, command: &str) -> String {
        match self {
            Shell::Sh => command.into(),
            Shell::Cmd => {
                command.replace("-o p && ./p", r"-o p.exe && .\p.exe").replace("python3", "python")
            }
        }
    }

    /// The program with which `command` starts, if it is not on the path. `cmd` reports that with
    /// exit code 1, as any program might, so it has to be looked up. `sh` has a code of its own.
    pub(super) fn missing_program<'a>(
        self,
        command: &'a str,
        path: &OsStr,
        endings: &str,
    ) -> Option<&'a str> {
        let name = command.split_whitespace().next().filter(|_| self == Shell::Cmd)?;
        let is_bare = name.chars().all(|it| it.is_alphanumeric() || "-_+.".contains(it));
        let is_in = |folder: &Path| {
            endings.split(';').chain([""]).any(|end| folder.join(format!("{name}{end}")).is_file())
        };
        let is_found = BUILT_IN.split(' ').any(|it| it.eq_ignore_ascii_case(name))
            || std::env::split_paths(path).any(|folder| is_in(&folder));
        (is_bare && !is_found).then_some(name)
    }

    /// Whether this is the exit code with which the shell says that it could not start a command.
    pub(super) fn gave_up(self, code: i32) -> bool {
        match self {
            Shell::Sh => matches!(code, 126 | 127),
            // From the stand-in for a Python that is not installed.
            Shell::Cmd => code == 9009,
        }
    }

    /// Prepares to run `command` in `folder`, with the program's file in place of each `{}`.
    pub(super) fn command(self, command: &str, file_name: &str, folder: &Path) -> Command {
        let script = self.script(command, file_name);
        let mut shell = Command::new(if self == Shell::Sh { "sh" } else { "cmd" });
        shell.current_dir(folder);
        match self {
            Shell::Sh => shell.args(["-c", "--", &script]),
            Shell::Cmd => {
                // With /S, `cmd` takes off the outer quotes and leaves the rest as it is.
                shell.env(NAME_VARIABLE, file_name).args(["/D", "/S", "/C"]);
                add_verbatim(&mut shell, &format!("\"{script}\""))
            }
        };
        shell
    }

    fn script(self, command: &str, file_name: &str) -> String {
        // With the folder in front, the name cannot be taken for an option.
        let quoted = match self {
            Shell::Sh => format!("'./{}'", file_name.replace('\'', r"'\''")),
            Shell::Cmd => format!(r#"".\%{NAME_VARIABLE}%""#),
        };
        // Quotes of the user's own would undo ours.
        command.replace("'{}'", "{}").replace("\"{}\"", "{}").replace("{}", &quoted)
    }
}

fn add_verbatim<'a>(command: &'a mut Command, argument: &str) -> &'a mut Command {
    #[cfg(windows)]
    return std::os::windows::process::CommandExt::raw_arg(command, argument);
    #[cfg(not(windows))]
    command.arg(argument)
}

#[cfg(test)]
mod tests {
    use oddball_slide::Solution;

    use super::*;

    #[test]
    fn cmd_gets_the_name_through_a_variable() {
        let command = Shell::Cmd.command(r#"cc "{}" && a"#, "50%&.c", Path::new("."));
        let arguments = Vec::from_iter(command.get_args());
        assert_eq!(arguments, ["/D", "/S", "/C", r#""cc ".\%ODDBALL_PROGRAM%" && a""#]);
        let variables = Vec::from_iter(command.get_envs());
        assert_eq!(variables, [(NAME_VARIABLE.as_ref(), Some("50%&.c".as_ref()))]);
    }

    #[test]
    fn for_cmd_the_program_is_looked_up() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("perl.EXE"), "").unwrap();
        let missing = |shell: Shell, command| {
            shell.missing_program(command, folder.path().as_os_str(), ".COM;.EXE")
        };
        assert_eq!(missing(Shell::Cmd, "gcc {} && a"), Some("gcc"));
        for command in ["perl {}", "perl.EXE {}", "COPY {} a.c", "{}", r"C:\tools\gcc {}"] {
            assert_eq!(missing(Shell::Cmd, command), None, "{command}");
        }
        assert_eq!(missing(Shell::Sh, "gcc {}"), None);
    }

    #[test]
    fn no_shipped_command_needs_sh_once_translated() {
        for solution in Solution::ALL {
            let command = Shell::Cmd.translate(solution.command());
            assert!(!command.contains(['/', '\'', '$', ';']), "{command}");
        }
    }
}
