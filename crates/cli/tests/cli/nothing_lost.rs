//! No command writes over its own input, loses a search to a signal, or hides a failed write.

use std::fs;
use std::process::{Child, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;
use tempfile::TempDir;

use crate::support::{Run, run, shell};

/// No pair of up to 40 bytes is ever reached, let alone found.
const ENDLESS: &str = "oddball twotime search --threads 1 --max-length 40 --at 20,20 \
    --case '0 0 0 -> 500 -200 99'";
const SIGNALS: [(Signal, i32); 3] = [(Signal::INT, 130), (Signal::TERM, 143), (Signal::HUP, 129)];

struct Folder(TempDir);

impl Folder {
    fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    fn run(&self, script: &str) -> Run {
        run(shell().args(["-c", script]).current_dir(&self.0), "")
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.text(name)).unwrap()
    }

    /// Starts a command with its stderr gone, as after a hang-up, and lets it work a little.
    fn start(&self, command: &str) -> Child {
        // Whoever runs the tests may be ignoring SIGHUP.
        let script = format!("exec env --default-signal=HUP {command}");
        let mut shell = shell();
        shell.args(["-c", &script]).current_dir(&self.0).stdin(Stdio::null());
        let mut child = shell.stderr(Stdio::piped()).spawn().unwrap();
        drop(child.stderr.take());
        wait_for_ticks(&child, 15);
        child
    }

    /// Sends the signal twice, as `timeout` does, and gives the exit code.
    fn stop(&self, command: &str, signal: Signal) -> Option<i32> {
        let mut child = self.start(command);
        (0..2).for_each(|_| kill_process(Pid::from_child(&child), signal).unwrap());
        child.wait().unwrap().code()
    }
}

/// Waits for work done rather than time passed, since the machine may be busy.
fn wait_for_ticks(child: &Child, ticks: u32) {
    loop {
        let status = fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
        let fields = Vec::from_iter(status.split(' '));
        assert_ne!(fields[2], "Z", "the search ended by itself");
        if fields[13].parse::<u32>().unwrap() >= ticks {
            return;
        }
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn no_command_writes_over_its_input() {
    let shard = "oddball twotime search --case '0 -> 0' --json";
    for (make, command) in [
        ("echo '1 -> 1'", "cubically golf --cases IN -o"),
        ("echo Hi", "cubically golf --file IN -o"),
        ("echo '\"Hi\"'", "cubically golf --template IN -o"),
        ("echo %0", "cubically golf --text 0 --from IN --json -o"),
        ("echo %", "cubically run IN --svg"),
        ("echo 1", "cubically run -e '$%7' --svg"),
        ("oddball cubically run -e ■", "cubically run -e % --cube IN --svg"),
        ("echo %", "cubically encode IN -o"),
        ("printf %%", "cubically decode IN -o"),
        ("echo %", "cubically link --base https://example.org/ IN -o"),
        ("echo 'x: +'", "twotime run IN -o"),
        ("echo 'cases = [\"0 -> 0\"]'", "twotime search --at 1,1 --puzzle IN -o"),
        ("echo 'cases = [\"0 -> 0\"]'", "twotime search --at 1..2 --puzzle IN -o"),
        (shard, "twotime merge IN -o"),
        ("echo TE", "slide orbit IN -o"),
        ("echo TE", "slide shove up IN --format svg -o"),
        ("echo TE", "slide build IN --blocks perl -o"),
        ("echo TE | oddball slide build --blocks perl", "slide read IN --blocks perl -o"),
        ("echo E >e; echo TE >b; echo T", "slide shove up b --tile IN --empty e -o"),
    ] {
        let folder = Folder::new();
        folder.run(&format!("{make} > file; ln -s file soft; ln file hard")).success();
        let before = folder.text("file");
        for (input, output) in [("file", "./file"), ("soft", "hard"), ("-", "soft")] {
            let script = format!("oddball {} {output} < file", command.replace("IN", input));
            folder.run(&script).assert_fails(2, &format!("will not overwrite {output}"));
            assert_eq!(folder.text("file"), before, "{script}");
        }
    }
}

#[test]
fn shrinking_and_shoving_in_place_stay() {
    let folder = Folder::new();
    folder.run("echo 'RRRR%0' > p; echo TE > b; cp b c; cp b d").success();
    folder.run("oddball cubically golf --text 0 --from p --width 1 --threads 1 -o ./p").success();
    assert_eq!(folder.text("p"), "%\n");
    let shove = "oddball slide shove right";
    folder.run(&format!("{shove} b -o ./b && {shove} -o c < c")).success();
    // Stdin is no input of a command that does not read it.
    folder.run("oddball slide orbit b -o d < d").success();
    assert_eq!([folder.text("b"), folder.text("c")], ["ET\n"; 2]);
}

#[test]
fn golf_saves_its_answer_on_every_signal() {
    let text = "A signal ends a search that would take minutes";
    for (signal, _) in SIGNALS {
        let folder = Folder::new();
        let golf = format!("oddball cubically golf --text '{text}' --time 1e5 --threads 1 -o p");
        assert_eq!(folder.stop(&golf, signal), Some(0));
        assert_eq!(folder.run("oddball cubically run p").success(), text);
    }
}

#[test]
fn a_golf_shard_saves_how_far_it_got() {
    let folder = Folder::new();
    let golf = "oddball cubically golf --case '1 -> 7919' --case '2 -> 104729' --case '3 -> 5' \
        --max-length 20 --threads 1";
    for shard in 1..=2 {
        let command = format!("{golf} --shard {shard}/2 -o {shard}.json");
        assert_eq!(folder.stop(&command, Signal::TERM), Some(0));
    }
    folder.run("oddball cubically merge 1.json 2.json").assert_fails(1, "no program was found");
}

#[test]
fn a_two_time_search_saves_how_far_it_got_on_every_signal() {
    for (signal, code) in SIGNALS {
        let folder = Folder::new();
        assert_eq!(folder.stop(&format!("{ENDLESS} --json -o r"), signal), Some(code));
        let result = folder.json("r");
        assert_eq!((&result["version"], &result["length"]), (&2.into(), &Value::Null));
        assert!(result["stopped_at"].as_u64().unwrap() > 1, "{result}");
    }
    let folder = Folder::new();
    assert_eq!(folder.stop(&format!("{ENDLESS} > r"), Signal::INT), Some(130));
    assert!(folder.text("r").starts_with("Interrupted. Every pair of up to "));
    let each = ENDLESS.replace("20,20", "2..20");
    assert_eq!(folder.stop(&format!("{each} -o r"), Signal::TERM), Some(143));
    let rows = folder.text("r");
    assert!(rows.starts_with("(2, 2)    no solution") && rows.contains("Interrupted"), "{rows}");
}

#[test]
fn interrupted_shards_merge_into_an_unfinished_result() {
    let folder = Folder::new();
    for shard in 1..=2 {
        folder.stop(&format!("{ENDLESS} --shard {shard}/2 -o {shard}"), Signal::TERM);
    }
    folder.run("oddball twotime merge 1 2 -o all").assert_fails(2, "shards again: 1/2, 2/2");
    let stopped_at = |name| folder.json(name)["stopped_at"].as_u64().unwrap();
    assert_eq!(stopped_at("all"), stopped_at("1").min(stopped_at("2")));

    // A result that had got further is kept.
    let mut further = folder.json("1");
    further["stopped_at"] = 39.into();
    fs::write(folder.0.path().join("1"), further.to_string()).unwrap();
    folder.stop(&format!("{ENDLESS} --shard 1/2 -o 1"), Signal::TERM);
    assert_eq!(folder.json("1"), further);
}

#[test]
fn nohup_is_obeyed() {
    let folder = Folder::new();
    let mut child = folder.start(&format!("nohup {ENDLESS} > r"));
    kill_process(Pid::from_child(&child), Signal::HUP).unwrap();
    wait_for_ticks(&child, 40);
    kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(143));
}

#[test]
fn test_against_ends_its_child() {
    let folder = Folder::new();
    let peer = "#!/bin/sh\necho $$ > \"$HOME/pid\"; kill -TERM $PPID; exec sleep 60";
    fs::write(folder.0.path().join("script"), peer).unwrap();
    let test = "cp script peer; chmod +x peer; HOME=$PWD exec oddball cubically test -e % \
        --case ' -> 0' --against ./peer --against-time 50";
    assert_eq!(folder.run(test).code, Some(143));
    assert!(!fs::exists(format!("/proc/{}", folder.text("pid").trim())).unwrap());
}

#[test]
fn a_failed_write_outranks_a_failed_check() {
    let folder = Folder::new();
    for command in [
        "oddball cubically test -e % --case ' -> 1'",
        "oddball cubically test -e % --case ' -> 1' --json",
        "oddball cubically run -e '%()' --max-steps 9",
        "echo x | cubically su %r",
        "printf '\\\\undo\\n%%\\n' | oddball cubically repl",
        "oddball twotime check -x + --case '0 -> 0'",
        "oddball twotime search --case '0 -> 99' --max-length 1 --json",
        "oddball slide verify --blocks perl --run true",
    ] {
        assert_eq!(folder.run(command).code, Some(1), "{command}");
        folder.run(&format!("{command} > /dev/full")).assert_fails(2, "cannot write stdout");
    }
}
