//! The debugger and the prompt in a real terminal.

use std::process::Command;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::cubically;
use crate::support::run;

/// A shell in a tmux server of its own, in a scratch folder.
struct Tmux(TempDir);

impl Tmux {
    fn start() -> Tmux {
        let tmux = Tmux(tempfile::tempdir().unwrap());
        tmux.call(&["new-session", "-d", "-x", "80", "-y", "24", "env ENV= PS1='$ ' sh -i"]);
        tmux.enter("stty -g > settings; echo ready$?").shows("ready0");
        tmux
    }

    fn command(&self) -> Command {
        let mut tmux = Command::new("tmux");
        tmux.args(["-u", "-f", "/dev/null", "-S", "socket"]).current_dir(&self.0);
        tmux.env("ODDBALL", env!("CARGO_BIN_EXE_oddball")).env("XDG_STATE_HOME", self.0.path());
        tmux.env("LC_ALL", "C.UTF-8").env_remove("NO_COLOR").env_remove("TMUX");
        tmux
    }

    fn call(&self, arguments: &[&str]) -> String {
        run(self.command().args(arguments), "").success().into()
    }

    fn keys(&self, keys: &[&str]) -> &Tmux {
        self.call(&[&["send-keys"], keys].concat());
        self
    }

    fn enter(&self, line: &str) -> &Tmux {
        self.keys(&["-l", line]).keys(&["Enter"])
    }

    /// Waits for the screen to pass a test. The deadline is only there to end a failure.
    #[track_caller]
    fn waits_for(&self, what: &str, is_there: impl Fn(&str) -> bool) -> &Tmux {
        let start = Instant::now();
        loop {
            let screen = self.call(&["capture-pane", "-p"]);
            if is_there(&screen) {
                return self;
            }
            assert!(start.elapsed() < Duration::from_secs(60), "no {what:?} in:\n{screen}");
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    #[track_caller]
    fn shows(&self, text: &str) -> &Tmux {
        self.waits_for(text, |screen| screen.contains(text))
    }

    #[track_caller]
    fn prompts(&self, prompt: &str) -> &Tmux {
        self.waits_for(prompt, |screen| screen.trim_end().lines().last() == Some(prompt))
    }

    /// Requires the shell's own screen, cursor and settings, and this exit code.
    #[track_caller]
    fn is_restored(&self, code: i32) {
        self.prompts("$");
        assert_eq!(self.call(&["display", "-p", "#{alternate_on} #{cursor_flag}"]), "0 1\n");
        self.enter("code=$?; stty -g | cmp - settings && echo \"restored $code.\"");
        self.shows(&format!("restored {code}.")).enter("clear");
        self.waits_for("an empty screen", |screen| screen.trim() == "$");
    }
}

impl Drop for Tmux {
    fn drop(&mut self) {
        let _ = self.command().arg("kill-server").status();
    }
}

#[test]
fn the_debugger_says_what_it_needs() {
    cubically(&["debug", "-e", "R"], "").assert_fails(2, "needs a terminal");
    cubically(&["debug", "--input", "-"], "R").assert_fails(2, "the program and --input cannot");
    cubically(&["debug"], "R]").assert_fails(2, "has no `[`");
    let with_case =
        |more: &[&str]| cubically(&[&["debug", "--case", "1 -> 2"], more].concat(), "%");
    with_case(&["--case-number", "2"]).assert_fails(2, "no case 2 among 1 case");
    with_case(&["--input-text", "1"]).assert_fails(2, "cannot be used with");
    with_case(&["--cases", "-"]).assert_fails(2, "the program and --cases cannot");
    cubically(&["debug", "--case-number", "1"], "%").assert_fails(2, "--cases");
}

#[test]
#[ignore = "needs tmux"]
fn the_debugger_steps_runs_and_survives_a_resize() {
    let tmux = Tmux::start();
    tmux.enter("printf hi > in; printf '~@7(R+1)' | \"$ODDBALL\" cubically debug --input in");
    tmux.shows("step 0").keys(&["s", "s", "s", "s"]).shows("step 4").shows("1 of 2 read");
    assert!(tmux.call(&["capture-pane", "-p", "-e"]).contains("48;5;208m"), "no orange sticker");
    tmux.keys(&["p"]).shows("step 3").keys(&["u", "6=900", "Enter"]).shows("step 302");
    tmux.keys(&["c"]).shows("running").call(&["resize-window", "-x", "30", "-y", "8"]);
    tmux.shows("7=104").keys(&["C-c"]).shows("paused");
    tmux.call(&["resize-window", "-x", "100", "-y", "30"]);
    tmux.shows("Variables").keys(&["r"]).shows("step 0").keys(&["q"]).is_restored(0);
}

#[test]
#[ignore = "needs tmux"]
fn the_debugger_restores_the_terminal_on_every_way_out() {
    let tmux = Tmux::start();
    tmux.enter("\"$ODDBALL\" cubically debug").shows("no program to debug").is_restored(2);

    tmux.enter("sh -c 'echo $$ > pid; exec \"$ODDBALL\" cubically debug -e \"(R)\"'");
    tmux.shows("step 0").keys(&["C-z"]).shows("Stopped").prompts("$").enter("fg");
    tmux.shows("Locations").keys(&["c"]).shows("running");
    run(Command::new("sh").args(["-c", "kill $(cat pid)"]).current_dir(&tmux.0), "").success();
    tmux.is_restored(143);

    // The second step here would take hours, and is paused partway.
    tmux.enter(
        "printf 'R\\207[1]999999' | \"$ODDBALL\" cubically debug --encoding sbcs --size 999",
    );
    tmux.shows("step 0").keys(&["s"]).shows("step 1").keys(&["s"]).shows("running");
    tmux.keys(&["C-c"]).shows("Partway through: ■").keys(&["C-c"]).is_restored(0);
}

#[test]
#[ignore = "needs tmux"]
fn the_prompt_completes_interrupts_and_remembers() {
    let tmux = Tmux::start();
    tmux.enter("\"$ODDBALL\" cubically repl").prompts(">");
    tmux.keys(&[":5\\xo", "Tab"]).prompts("> :5⊕").enter("1").shows("Notepad  36").prompts(">");
    // The second time shows that the first has not used Ctrl-C up.
    for (line, sign) in [("%(R)", "\n36"), ("%1(U)", "\n9")] {
        tmux.enter(line).shows(sign).keys(&["C-c"]).shows("interrupted").prompts(">");
        tmux.enter("\\undo").shows("> \\undo").prompts(">").keys(&["C-l"]);
        tmux.waits_for("an empty screen", |screen| screen.trim() == ">");
    }
    tmux.enter("@7").shows("\\xFF").shows("Unsolved  0").prompts(">").keys(&["C-d"]).is_restored(0);
    tmux.enter("\"$ODDBALL\" cubically repl").prompts(">").keys(&["Up"]).prompts("> @7");
}
